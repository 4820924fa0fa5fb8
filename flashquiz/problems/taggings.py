"""Sentences whose words could take other tags, and small models that tag them rightly."""

import math
from itertools import pairwise, product
from typing import NamedTuple

from flashquiz.problems.rng import Rng

TRIES = 400

# By their length, and their reading in nouns, verbs and adjectives.
_SENTENCES = {
    2: {
        "N V": "fish swim, plants flower, bears hunt, cooks rest, prices fall",
        "V N": "book flights, water plants, watch plays, train guards",
    },
    3: {
        "N V N": "cooks taste fish, guards watch trains, bears hunt seals, police stop trucks, nurses dress cuts",
        "V N N": "book train rides, watch bike races, check water pipes, plan work visits",
        "N N V": "price cuts help, guard dogs bark, rain storms pass, phone calls end",
    },
    4: {
        "A N V N": "light rains help plants, calm guards watch trains, clean cooks wash fish, free ducks cross roads",
        "N V A N": "cooks serve cool drinks, guards open empty stores, nurses dress clean cuts, banks back free trade",
        "A N V A": "cool drinks taste fine, dry plants look brown, warm rolls smell right, light coats feel cool",
    },
}
_ADJECTIVES = {"light": "NV", "calm": "NV", "brown": "NV", "fine": "NV", "right": "NV"}  # with their other tags
_ADJECTIVES |= dict.fromkeys(("clean", "free", "cool", "empty", "dry", "warm", "open"), "V")


class Tagging(NamedTuple):
    """Every number is in tenths."""

    states: str
    words: list[str]
    tags: list[int]
    start: list[int]
    transitions: list[list[int]]
    emissions: list[list[int]]

    def score(self, path: tuple[int, ...]) -> int:
        moves = math.prod(self.transitions[a][b] for a, b in pairwise(path))
        return self.start[path[0]] * moves * math.prod(self.emissions[state][at] for at, state in enumerate(path))

    @property
    def needs_viterbi(self) -> bool:
        """The true reading is the one best path, and the best state at each word in turn does not lead to it."""
        true, greedy = tuple(self.tags), tuple[int, ...]()
        for _ in self.words:
            greedy = max(((*greedy, state) for state in range(len(self.states))), key=self.score)
        others = (path for path in product(range(len(self.states)), repeat=len(true)) if path != true)
        return greedy != true and all(self.score(path) < self.score(true) for path in others)


def invented(rng: Rng, length: int, states: str, *, needs_viterbi: bool) -> Tagging:
    reading, sentences = rng.choice(list(_SENTENCES[length].items()))
    words, tags = rng.choice(sentences.split(", ")).split(), [states.index(tag) for tag in reading.split()]

    def tenths(likely: list[int]) -> list[int]:
        """They sum to 10, and lean towards what the sentence needs."""
        shares = [1] * len(states)
        for _ in range(10 - len(states)):
            shares[rng.choice(likely if likely and rng.chance(0.4) else range(len(states)))] += 1
        return shares

    def emission(state: int, word: str, tag: int) -> int:
        possible = "A" + _ADJECTIVES[word] if word in _ADJECTIVES else "NV"
        return rng.between(1, 4 if state == tag else 3) if states[state] in possible else 0

    for _ in range(TRIES):
        moves = [tenths([after for before, after in pairwise(tags) if before == state]) for state in range(len(states))]
        said = [[emission(state, *each) for each in zip(words, tags, strict=True)] for state in range(len(states))]
        model = Tagging(states, words, tags, tenths(tags[:1]), moves, said)
        if max(map(sum, said)) <= 10 and (not needs_viterbi or model.needs_viterbi):
            break
    return model
