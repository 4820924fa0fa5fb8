"""Complete a : b :: c : ? by arithmetic on word vectors."""

from dataclasses import dataclass
from functools import partial

from flashquiz.nlp.vectors import dot, length, minus, plus
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Exact, Matrix, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.answers import as_cells
from flashquiz.question.answers.number import Notation
from flashquiz.question.blocks import para
from flashquiz.question.model import Question

_ANALOGIES = (
    "man woman king", "dog puppy cat", "big bigger small", "bird nest bee", "painter brush writer", "car road ship",
    "hot cold fast", "france paris italy", "walk walked swim", "doctor hospital teacher",
)  # fmt: skip
# The candidates are made up, so that only arithmetic finds the answer and no false analogy is learnt.
_MADE_UP = ("dax", "wug", "fep", "blick", "toma", "zup", "kiv", "lorp")
_CLEAR_LEAD = 0.02
_DECIMALS = Notation(in_decimals=True)


@dataclass(frozen=True)
class Givens:
    words: str = given("", "The words, in the order of the rows.", needs="vectors")
    vectors: Matrix = given((), 'Their vectors, a row per word, such as "1 0; 1 2".', needs="words")
    a: str = given("", "a in a : b :: c : ?. Default: the first word.", needs="words")
    b: str = given("", "b. Default: the second word.", needs="words")
    c: str = given("", "c. Default: the third word.", needs="words")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Each level has one more candidate, and level 3 has three dimensions."""
    if "words" in pinned:
        return {}
    a, b, c = rng.choice(_ANALOGIES).split()
    words = [a, b, c, *rng.sample(_MADE_UP, level + 1)]
    vectors = [[rng.between(1 - level, 5) for _ in range(3 if level == 3 else 2)] for _ in words]
    return {"words": " ".join(words), "vectors": as_cells(vectors), "a": a, "b": b, "c": c}


def is_instructive(givens: Givens, question: Question) -> bool:
    *_, second, best = (-1.0, *sorted(question.checkpoints[-2].numbers()))
    distinct = len(set(givens.vectors)) == len(givens.vectors) and all(map(any, givens.vectors))
    return distinct and best > 0.7 and best - second > _CLEAR_LEAD and question.exposes("backwards")


def solve(givens: Givens) -> Question:
    inputs.require(len(givens.vectors) > 3, "give the `vectors` of at least four words: a, b, c and a candidate.")
    words = inputs.names(givens.words, len(givens.vectors), "vectors", "w")
    typed = (givens.a or words[0], givens.b or words[1], givens.c or words[2])
    a, b, c = (words[inputs.position(word, words, "among the words")] for word in typed)
    axes = [f"x{at + 1}" for at in range(len(givens.vectors[0]))]
    vectors = dict(zip(words, givens.vectors, strict=True))
    return Solved(partial(calculate, vectors, axes, (a, b, c))).question(
        prompt=(
            para(f"Complete the analogy {a} : {b} :: {c} : ? with these toy vectors."),
            phrases.table(words, axes, givens.vectors),
            para(
                f"Give the vector that it points to, then the word nearest to it by cosine, "
                f"other than {phrases.listed([a, b, c])}."
            ),
        ),
        approach=phrases.approach(
            f"Vectors for {len(words)} words.",
            f"The word that stands to {c} as {b} does to {a}.",
            r"d \approx b - a + c",
            "In a : b :: c : d, the relation makes the step b − a. Take the same step from c.",
        ),
    )


def calculate(vectors: dict[str, tuple[Exact, ...]], axes: list[str], asked: tuple[str, ...], work: Working) -> None:
    a, b, c = (vectors[word] for word in asked)
    hint = "Which step leads from the first word to the second?"
    offset = work.vector(
        "Step", axes, minus(b, a), hint, {BACKWARDS: minus(a, b), ALL_ADDED: plus(a, b)}, notation=_DECIMALS
    )
    hint = "Take that step from the third word."
    point = work.vector("Vector", axes, plus(offset, c), hint, asked=True, notation=_DECIMALS, slips={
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
    for name, vector in ((sum_of(*asked), point), *((word, vectors[word]) for word in names)):
        inputs.require(any(vector), f"{name} is a zero vector. It has no direction, so the cosine is undefined.")

    def cosine(word: str) -> float:
        return dot(point, vectors[word]) / (length(point) * length(vectors[word]))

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
KIND = Kind(569, EXAMPLE, Givens, sample, solve, is_instructive)
