"""Sentences made from patterns, for kinds that need to say which words repeat and how often.

In a shape, each capital letter is a slot, and any other word stands for itself:

    A B C   agents                  M N     what agents do to each other
    V O Q   a verb and two objects  W R     another verb and its object
    J K     adjectives              D       an adverb
    P L     a preposition and place X       a word that joins two clauses
"""

import re
from collections.abc import Iterable, Sequence

from flashquiz.problems.rng import Rng
from flashquiz.problems.themes import ADVERBS, THEMES

CLAUSES = ("A V O", "A M B", "B V O", "B M A", "B V Q", "C M A", "A W R", "B M C")

# These repeat a word. With the first group's few words, a matrix of counts is small and full.
FEW_WORDS = (
    "A M B X B M A", "A M B X B V O", "A V O X B M A", "A M B that M A", "A V O X B V Q", "A that V O M B that V Q",
    "A M B that V O X B V Q",
)  # fmt: skip
REPEATING = (
    *FEW_WORDS, "the A V the O", "J A M J B", "A M B that N A", "A M B that M C", "A M B X B N A", "A M B X B M C",
    "A M B X C M A", "A M B X C N B", "A M B because B V O", "A that V O D V Q", "A that M B M C",
    "J A and J B V O", "A M the B and the C",
)  # fmt: skip

# By the number of times that they have A.
_MENTIONS = (
    ("B V O", "C W R", "B M C", "B V Q P L", "J C V O", "C N B that W R"),
    ("A V O", "B M A", "A N C", "A W R P L", "C M A that V Q", "A V O X C W R"),
    ("B M A because A V O", "A M B X C M A", "J A V O X K A W R", "A V Q X C N A", "A M B that N A", "A N C X C N A"),
    (
        "A M B X B N A because A V O",
        "C M A because J A V O X K A W R",
        "B M A X C N A because A W R",
        "J A V O X K A M B that N A",
    ),
)

# Each adds a word or more, and leaves the sentence sound.
_PADDINGS = (
    (r"^(the )?([ABC])", r"\1J \2"),
    (r"(?<=[MN] )([ABC])$", r"K \1"),
    (r"^((?:the )?(?:J )?[ABC]) ([MV])", r"\1 D \2"),
    (r"((?:[JK] )?[ABC])", r"the \1"),
)


def slots(rng: Rng) -> dict[str, str]:
    """A different word of one theme for each slot."""
    theme = rng.choice(THEMES)
    (verb, objects), (other_verb, others) = rng.sample(theme.actions, 2)
    objects = tuple(rng.sample(objects, 2))
    spare = [noun for noun in others if noun not in objects]
    if not spare:  # the two verbs share their objects
        return slots(rng)
    words = (
        *rng.sample(theme.agents, 3), *rng.sample(theme.mutual, 2), verb, *objects, other_verb, rng.choice(spare),
        *rng.sample(theme.adjectives, 2), rng.choice(ADVERBS), *rng.choice(theme.places).split(),
        rng.choice(("while", "but")),
    )  # fmt: skip
    return dict(zip("ABCMNVOQWRJKDPLX", words, strict=True))


def filled(words: dict[str, str], shapes: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(words.get(slot, slot) for slot in shape.split()) for shape in shapes)


def of_length(rng: Rng, shapes: Sequence[str], tokens: int) -> str:
    """One of the shapes that are short enough, padded towards so many tokens."""
    shape = rng.choice([shape for shape in shapes if len(shape.split()) <= tokens])
    for pattern, replacement in rng.shuffled(_PADDINGS):
        longer = re.sub(pattern, replacement, shape)
        if len(longer.split()) <= tokens and "the the" not in longer:
            shape = longer
    return f"{shape} P L" if len(shape.split()) + 2 <= tokens else shape


def corpus(rng: Rng, words: dict[str, str], long: Sequence[str], short: int) -> tuple[str, ...]:
    """These shapes and so many single clauses, in any order. In each long one, A and B may change places."""
    swapped = [shape.translate(str.maketrans("AB", "BA")) if rng.chance(0.5) else shape for shape in long]
    return filled(words, rng.shuffled((*swapped, *rng.sample(CLAUSES, short))))


def mentioning(rng: Rng, counts: Sequence[int]) -> tuple[str, tuple[str, ...]]:
    """A word, and for each count from 0 to 3, a sentence that has it so many times."""
    words = slots(rng)
    chosen: list[str] = []
    for count in counts:
        chosen.append(rng.choice([shape for shape in _MENTIONS[count] if shape not in chosen] or _MENTIONS[count]))
    return words["A"], filled(words, chosen)
