"""Complete a : b :: c : ? by arithmetic on word vectors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from flashquiz.errors import InputError
from flashquiz.nlp.vectors import dot, length, minus, plus
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Exact, Matrix, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import DECIMALS, Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real

# a, b and c, the word that completes them, and three related words that do not.
_ANALOGIES = (
    "man woman king queen prince throne castle",
    "dog puppy cat kitten mouse lion whisker",
    "big bigger small smaller smallest tiny large",
    "bird nest bee hive honey wasp flower",
    "painter brush writer pen novel reader poet",
    "car road train track station ticket driver",
    "hot cold fast slow quick speed race",
    "france paris italy rome milan spain pasta",
    "walk walked swim swam swims swimmer pool",
    "doctor hospital teacher school pupil lesson nurse",
    "hand glove foot sock toe leg ankle",
    "mouse mice goose geese duck swan gosling",
)
_CLOSE = 0.9  # the least cosine of the word that wins
_CLEAR_LEAD = 0.02
_POOLS = {
    level: [vector for vector in product(range(1 - level, 6), repeat=size) if any(vector)]
    for level, size in ((1, 2), (2, 2), (3, 3))
}


@dataclass(frozen=True)
class Givens:
    words: str = given("", "The words, in the order of the rows.", needs="vectors")
    vectors: Matrix = given(
        (), 'A row per word, such as "1 0; 1 2; 4 1". With only three, ask for b - a + c.', needs="words"
    )
    a: str = given("", "a in a : b :: c : ?. Default: the first word.", needs="words")
    b: str = given("", "b. Default: the second word.", needs="words")
    c: str = given("", "c. Default: the third word.", needs="words")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Each level has one more candidate, and level 3 has three dimensions."""
    if "words" in pinned:
        return {}
    a, b, c, answer, *related = rng.choice(_ANALOGIES).split()
    pool = _POOLS[level]
    given_vectors = rng.sample(pool, 3)
    point = plus(minus(given_vectors[1], given_vectors[0]), given_vectors[2])
    inputs.require(any(point), "the analogy points nowhere.")
    others = [vector for vector in rng.sample(pool, 60) if vector not in given_vectors]
    candidates = zip((answer, *rng.sample(related, level)), _candidates(rng, point, others, level), strict=True)
    words, vectors = zip(*rng.shuffled(list(candidates)), strict=True)
    return {"words": " ".join((a, b, c, *words)), "vectors": (*given_vectors, *vectors), "a": a, "b": b, "c": c}


def _candidates(rng: Rng, point: Sequence[Real], pool: list[tuple[int, ...]], losers: int) -> list[tuple[int, ...]]:
    """The winner by cosine comes first. The next beats it by dot product and by distance, so only the cosine works."""
    cosines = {vector: _cosine(point, vector) for vector in pool}
    for winner in (vector for vector in pool if cosines[vector] > _CLOSE):
        behind = [vector for vector in pool if cosines[vector] < cosines[winner] - _CLEAR_LEAD]
        for decoy in behind:
            if dot(point, decoy) > dot(point, winner) and math.dist(point, decoy) < math.dist(point, winner) - 1e-9:
                rest = rng.sample([vector for vector in behind if vector != decoy], losers - 1)
                if len(rest) == losers - 1:
                    return [winner, decoy, *rest]
    raise InputError("no candidates suit these vectors.")


def _cosine(u: Sequence[Real], v: Sequence[Real]) -> float:
    return dot(u, v) / (length(u) * length(v))


def is_instructive(givens: Givens, question: Question) -> bool:
    return question.exposes("backwards", "all-added", "third-subtracted")


def solve(givens: Givens) -> Question:
    inputs.require(len(givens.vectors) >= 3, "give the `vectors` of a, b and c, and of any candidates.")
    words = inputs.names(givens.words, len(givens.vectors), "vectors", "w")
    typed = (givens.a or words[0], givens.b or words[1], givens.c or words[2])
    a, b, c = (words[inputs.position(word, words, "among the words")] for word in typed)
    axes = phrases.numbered("x", len(givens.vectors[0]))
    vectors = dict(zip(words, givens.vectors, strict=True))
    task, wanted = "Give the vector that it points to.", f"The vector that stands to {c} as {b} does to {a}."
    if vectors.keys() - {a, b, c}:
        task = f"{task[:-1]}, then the word nearest to it by cosine, other than {phrases.listed([a, b, c])}."
        wanted = f"The word that stands to {c} as {b} does to {a}."
    return Solved(partial(calculate, vectors, axes, (a, b, c))).question(
        prompt=(
            para(f"Complete the analogy {a} : {b} :: {c} : ? with these toy vectors."),
            phrases.table(words, axes, givens.vectors),
            para(task),
        ),
        approach=phrases.approach(
            f"Vectors for {len(words)} words.",
            wanted,
            r"d \approx b - a + c",
            "In a : b :: c : d, the relation makes the step b − a. Take the same step from c.",
        ),
    )


def calculate(vectors: dict[str, tuple[Exact, ...]], axes: list[str], asked: tuple[str, ...], work: Working) -> None:
    a, b, c = (vectors[word] for word in asked)
    hint = "Which step leads from the first word to the second?"
    offset = work.vector(
        "Step", axes, minus(b, a), hint, {BACKWARDS: minus(a, b), ALL_ADDED: plus(a, b)}, notation=DECIMALS
    )
    hint = "Take that step from the third word."
    point = work.vector("Vector", axes, plus(offset, c), hint, asked=True, notation=DECIMALS, slips={
        STEP_ONLY: offset,
        THIRD_SUBTRACTED: minus(plus(a, b), c),
        BOTH_SUBTRACTED: minus(offset, c),
        FIRST_LEFT_OUT: plus(b, c),
    })  # fmt: skip
    sum_of = "{1} − {0} + {2}".format
    work.step(
        "Take the step",
        lambda: f"{sum_of(*asked)} = {sum_of(*map(phrases.vector, (a, b, c)))} = {phrases.vector(point)}",
    )

    names = [word for word in vectors if word not in asked]
    if not names:
        return
    for name, vector in ((sum_of(*asked), point), *((word, vectors[word]) for word in names)):
        inputs.require(any(vector), f"{name} is a zero vector. It has no direction, so the cosine is undefined.")

    def cosine(word: str) -> float:
        return _cosine(point, vectors[word])

    def compared(at: int) -> str:
        vector = vectors[names[at]]
        roots = " × ".join(f"√{phrases.factor(dot(each, each))}" for each in (point, vector))
        return f"{names[at]}: {phrases.factor(dot(point, vector))} / ({roots}) = {cosines[at]}"

    cosines = work.vector(
        "Cosines", names, list(map(cosine, names)), "Compare that vector with each of the other words."
    )
    work.step("Find each cosine: dot product over lengths", lambda: phrases.lines(range(len(names)), compared))

    best, *tied = (word for word, value in zip(names, cosines, strict=True) if max(cosines) - value < 1e-12)
    work.word("Nearest word", best, "Which cosine shows the closest direction?", asked=True, also=tied, slips={
        DOT_ONLY: lambda: max(names, key=lambda word: dot(point, vectors[word])),
        EUCLIDEAN: lambda: min(names, key=lambda word: length(minus(point, vectors[word]))),
        SMALLEST: lambda: min(names, key=cosine),
        INPUT_WORD: lambda: max(vectors, key=cosine),
    })  # fmt: skip
    verdict = "are tied" if tied else "has the largest cosine"
    work.step("Pick the largest", lambda: f"{phrases.quoted((best, *tied))} {verdict}.")


BACKWARDS = common_slip("backwards", "You took the step backwards. It goes from the first word to the second.")
ALL_ADDED = common_slip("all-added", "You added all three vectors. Subtract the first.")
THIRD_SUBTRACTED = common_slip("third-subtracted", "You subtracted the third word. Subtract the first.")
STEP_ONLY = slip("step-only", "That is the step alone. Add it to the third word.")
BOTH_SUBTRACTED = slip("both-subtracted", "You subtracted the third word too. Add it.")
FIRST_LEFT_OUT = slip("first-left-out", "You added the second and third words. Subtract the first too.")
DOT_ONLY = slip("dot-only", "That has the largest dot product. Divide by the lengths.")
EUCLIDEAN = slip("euclidean", "That is the nearest by Euclidean distance. The question asks for the cosine.")
SMALLEST = slip("smallest", "That has the smallest cosine. Unlike a distance, it is largest for the nearest.")
INPUT_WORD = slip("input-word", "That is one of the given words. Leave those out.")

EXAMPLE = '--words "man woman king queen prince" --vectors "1 0; 1 2; 4 1; 4 3; 3 0" --a man --b woman --c king'
KIND = Kind(2, EXAMPLE, Givens, sample, solve, is_instructive)
