"""Add or average word vectors, or measure the distance between two."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from typing import Literal

from flashquiz.nlp.vectors import dot, length, minus, plus, ratio, settled
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import DECIMALS, Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real, size

_FINDS = {  # what is asked, its formula, and why
    "sum": ("the sum of these vectors", r"s = v_1 + \dots + v_n", "Each position is added by itself."),
    "mean": (
        "the mean of these vectors",
        r"m = \frac{v_1 + \dots + v_n}{n}",
        "n counts the vectors, not their positions.",
    ),
    "euclidean": (
        "the Euclidean distance between {}",
        r"\sqrt{\sum_i (u_i - v_i)^2}",
        "It is the straight line between them.",
    ),
    "manhattan": ("the Manhattan distance between {}", r"\sum_i |u_i - v_i|", "It goes along one axis at a time."),
    "cosine-distance": (
        "the cosine distance, 1 − cosine, between {}",
        r"1 - \frac{u \cdot v}{|u| \times |v|}",
        "It is 0 for vectors that point the same way, whatever their lengths.",
    ),
}


@dataclass(frozen=True)
class Givens:
    vector: tuple[Vector, ...] = given((), 'A vector, such as "2 4 6".')
    words: str = given("", "Their names.", needs="vector")
    find: Literal["sum", "mean", "euclidean", "manhattan", "cosine-distance"] = given("euclidean", "What to find.")

    def __post_init__(self) -> None:
        if self.find in ("sum", "mean"):
            inputs.require(len(self.vector) >= 2, "give `vector` at least twice, once for each vector.")
        else:
            inputs.require(len(self.vector) == 2, "a distance needs `vector` twice. Or `find` their sum or mean.")
        sizes = sorted(set(map(len, self.vector)))
        inputs.require(sizes[0], "a `vector` is empty.")
        inputs.require(len(sizes) == 1, f"the vectors differ in length: {sizes[0]} numbers and {sizes[-1]}.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 makes a sentence's vector, level 2 measures a distance, and level 3 a cosine distance in decimals."""
    finds = (("sum", "mean", "mean"), ("euclidean", "euclidean", "manhattan"), ("cosine-distance",))[level - 1]
    find = pinned.get("find") or rng.choice(finds)
    if "vector" in pinned:
        return {"find": find if len(pinned["vector"]) == 2 or "find" in pinned else "mean"}
    actors, width = cast(rng, mutual=0), (rng.choice((2, 4)), 5, 5)[level - 1]
    words = (actors.agents[0], *actors.phrases[0]) if find in ("sum", "mean") else actors.agents

    def number() -> int | Fraction:
        return Fraction(rng.between(-5, 9), 10) if level == 3 else rng.between(-4, 8)

    return {
        "vector": tuple(tuple(number() for _ in range(width)) for _ in words),
        "words": " ".join(words),
        "find": find,
    }


def is_instructive(givens: Givens, question: Question) -> bool:
    if givens.find == "cosine-distance":  # two words of a theme should be alike
        return 0.02 < question.answers[-1].value < 0.7 and question.exposes("similarity")
    return question.exposes(
        {"sum": "mean", "mean": "by-width", "euclidean": "manhattan"}.get(givens.find, "signs-kept")
    )


def solve(givens: Givens) -> Question:
    is_pooled, count = givens.find in ("sum", "mean"), len(givens.vector)
    names = inputs.names(givens.words or ("" if is_pooled else "u v"), count, "vectors", "v")
    axes = phrases.numbered("x", len(givens.vector[0]))
    if givens.find == "cosine-distance":
        inputs.require(all(map(any, givens.vector)), "a zero vector has no direction, so the cosine is undefined.")
    solved = Solved(partial(calculate, givens, names, axes))
    task, formula, why = _FINDS[givens.find]
    task = task.format(phrases.quoted(names) if givens.words else "u and v")
    is_whole = all(isinstance(number, int) for number in solved.answers[-1].numbers())
    vectors = phrases.lines(range(count), lambda at: f"{names[at]} = {phrases.vector(givens.vector[at])}")
    return solved.question(
        prompt=(para(f"Find {task}.{'' if is_whole else f' {solved.instruction}'}"), para(vectors)),
        approach=phrases.approach(f"{count} vectors of {len(axes)} numbers.", phrases.sentence(task), formula, why),
    )


def calculate(givens: Givens, names: list[str], axes: list[str], work: Working) -> None:
    if givens.find in ("sum", "mean"):
        _pool(givens.vector, axes, givens.find == "mean", work)
    elif givens.find == "cosine-distance":
        _cosine_distance(givens.vector, names, work)
    else:
        _distance(givens.vector, axes, givens.find == "euclidean", work)


def _pool(vectors: Sequence[Vector], axes: list[str], is_mean: bool, work: Working) -> None:
    *first, last = vectors
    so_far: Sequence[Real] = reduce(plus, first[1:], list(first[0]))
    if not is_mean and len(first) > 1:
        so_far = work.vector("All but the last", axes, so_far, "Add them position by position.", notation=DECIMALS)
    columns, whole = list(zip(*vectors, strict=True)), plus(so_far, last)
    slips = {SIGNS_DROPPED: [sum(map(size, column)) for column in columns], LAST_LEFT_OUT: list(so_far)}
    if not is_mean:
        slips[MEAN] = [ratio(each, len(vectors)) for each in whole]
    total = work.vector("Sum", axes, whole, "Add position by position.", slips, asked=not is_mean, notation=DECIMALS)

    def added(at: int) -> str:
        return f"{phrases.joined(columns[at], ' + ', show=phrases.factor)} = {phrases.number(total[at])}"

    work.step("Add each position", lambda: phrases.named_lines(axes, added))
    if is_mean:
        count = work.unless(len(vectors), {BY_WIDTH: len(axes), NOT_DIVIDED: 1})
        mean = [ratio(each, count) for each in total]
        work.vector("Mean", axes, mean, "Share the sum among the vectors.", asked=True, notation=DECIMALS)
        work.step("Divide", lambda: f"{phrases.vector(total)} / {count} = {phrases.vector(mean)}")


def _distance(vectors: Sequence[Vector], axes: list[str], is_straight: bool, work: Working) -> None:
    u, v = vectors
    hint = "How far apart are they in each position? Drop the signs."
    gaps = work.vector("Gaps", axes, list(map(size, minus(u, v))), hint, notation=DECIMALS, slips={
        ADDED: list(map(size, plus(u, v))),
        SIGNS_DROPPED: [size(size(a) - size(b)) for a, b in zip(u, v, strict=True)],
    })  # fmt: skip
    work.step("Subtract", lambda: f"u − v = {phrases.vector(minus(u, v))}, so the gaps are {phrases.vector(gaps)}.")
    if not is_straight:
        slips = {SIGNS_KEPT: size(sum(minus(u, v))), EUCLIDEAN: length(gaps), LARGEST: max(gaps)}
        total = work.number("Distance", sum(gaps), "Walk along each axis.", slips, asked=True, notation=DECIMALS)
        work.step("Add up", lambda: f"{phrases.joined(gaps, ' + ', show=phrases.factor)} = {phrases.number(total)}")
        return
    squares = work.number("Sum of squares", dot(gaps, gaps), "Use Pythagoras.", notation=DECIMALS)
    terms = partial(phrases.joined, gaps, " + ", show=lambda gap: f"{phrases.factor(gap)}²")
    work.step("Square and add", lambda: f"{terms()} = {phrases.number(squares)}")
    distance = work.number("Distance", math.sqrt(squares), "Undo the squaring.", asked=True, slips={
        NO_ROOT: float(squares),
        MANHATTAN: float(sum(gaps)),
        LENGTHS_SUBTRACTED: abs(length(u) - length(v)),
    })  # fmt: skip
    work.step("Take the root", lambda: f"√({phrases.number(squares)}) = {distance}")


def _cosine_distance(vectors: Sequence[Vector], names: list[str], work: Working) -> None:
    u, v = vectors
    product = work.number("Dot product", dot(u, v), "Multiply in each position, and add up.", notation=DECIMALS)
    work.step("Take the dot product", lambda: f"{phrases.products(u, v)} = {phrases.number(product)}")
    slips = {NO_ROOT: [float(dot(each, each)) for each in vectors]}
    lengths = work.vector("Lengths", names, list(map(length, vectors)), "Use Pythagoras on each.", slips)

    def measured(at: int) -> str:
        return f"√({phrases.joined(vectors[at], ' + ', show=lambda it: f'{phrases.factor(it)}²')}) = {lengths[at]}"

    work.step("Measure each vector", lambda: phrases.named_lines(names, measured))
    hint = "Compare the dot product with the two lengths."
    cosine = work.number("Cosine", settled(product / math.prod(lengths)), hint, {NOT_SCALED: float(product)})
    work.step("Divide", lambda: f"{phrases.factor(product)} / ({lengths[0]} × {lengths[1]}) = {cosine}")
    slips_at_end = {SIMILARITY: cosine, EUCLIDEAN: length(minus(u, v))}
    distance = work.number("Distance", settled(1 - cosine), "The more alike, the nearer.", slips_at_end, asked=True)
    work.step("Take it from 1", lambda: f"1 − {phrases.factor(cosine)} = {distance}")


BY_WIDTH = common_slip("by-width", "You divided by the number of positions. Divide by the number of vectors.")
NOT_DIVIDED = common_slip("not-divided", "That is the sum. Divide by the number of vectors.")
MEAN = common_slip("mean", "That is the mean. The question asks for the sum.")
NO_ROOT = common_slip("no-root", "You left out the square root.")
MANHATTAN = common_slip("manhattan", "That is the Manhattan distance. Square the gaps, add, and take the root.")
EUCLIDEAN = common_slip("euclidean", "That is the Euclidean distance, and the question asks for another.")
SIGNS_KEPT = common_slip("signs-kept", "You let the differences cancel. Drop each one's sign before you add.")
SIMILARITY = common_slip("similarity", "That is the cosine similarity. The distance is 1 minus that.")
SIGNS_DROPPED = slip("signs-dropped", "You dropped the minus signs of the vectors. They count.")
LAST_LEFT_OUT = slip("last-left-out", "You left out the last vector.")
ADDED = slip("added", "You added the vectors. A distance comes from their difference.")
LARGEST = slip("largest", "That is the largest gap. Add them all.")
LENGTHS_SUBTRACTED = slip("lengths-subtracted", "You subtracted the lengths. Subtract the vectors, and measure that.")
NOT_SCALED = slip("not-scaled", "You took the dot product as the cosine. Divide it by both lengths.")

EXAMPLE = '--vector "2 4 6" --vector "6 6 6" --find euclidean'
KIND = Kind(26, EXAMPLE, Givens, sample, solve, is_instructive)
