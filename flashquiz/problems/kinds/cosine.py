"""Measure how alike two vectors are by the angle between them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from flashquiz.errors import InputError
from flashquiz.nlp.tokens import Tokens, vocabulary
from flashquiz.nlp.vectors import dot, length, minus, settled
from flashquiz.problems import inputs, phrases, shapes
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.contexts import Counting, Window
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.blocks import Blocks, para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real

_WHOLE_LENGTHS = ((0, 3, 4), (1, 2, 2), (2, 3, 6), (2, 4, 4), (1, 4, 8), (4, 4, 7), (0, 6, 8), (2, 6, 9))


@dataclass(frozen=True)
class Givens:
    vector: tuple[Vector, ...] = given((), 'One of the two vectors, such as "2 4 6".')
    column_names: str = given("", "The context words of the vectors' positions.", needs="vector", goes_with="vector")
    text: tuple[str, ...] = inputs.text_field("sentence, to count the vectors from")
    word: tuple[str, ...] = given((), "One of the two words.", needs="text vector")
    window: int = inputs.window_field()
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_one(vector=self.vector, text=self.text)
        inputs.require(len(self.vector) in (0, 2), "give `vector` twice, once for each vector.")
        inputs.require(len(self.word) == 2 or (self.vector and not self.word), "give `word` twice, once for each word.")
        inputs.require_window(self.window)


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 has whole lengths, level 2 any counts, and level 3 counts the vectors from text first."""
    if "vector" in pinned:
        return {}
    if "text" in pinned:
        words = vocabulary(inputs.sentences(pinned["text"], inputs.pinned_tokens(pinned)))
        return {"word": tuple(rng.sample(words, 2))}
    if level == 3:
        slots = shapes.slots(rng)
        text = shapes.corpus(rng, slots, rng.sample(shapes.FEW_WORDS, 2), 1)
        return {"text": text, "word": (slots["A"], slots["B"]), "window": rng.between(1, 2)}
    actors = cast(rng, agents=2, verbs=3, objects=2)
    contexts = [word for word in vocabulary(actors.phrases) if word not in actors.agents]
    contexts = rng.sample(contexts, level + 2)
    vectors = [
        rng.shuffled(rng.choice(_WHOLE_LENGTHS)) if level == 1 else [rng.between(0, 7) for _ in contexts]
        for _ in range(2)
    ]
    return {"vector": tuple(map(tuple, vectors)), "word": tuple(actors.agents), "column_names": " ".join(contexts)}


def is_instructive(givens: Givens, question: Question) -> bool:
    shortcuts = ["dot-only", "no-roots", "lengths-added", "distance", "presence"]
    if givens.text:
        shortcuts += ["right-only", "window-long", "whole-sentence"]
    return 0.25 < question.answers[-1].value < 0.99 and question.exposes(*shortcuts)


def solve(givens: Givens) -> Question:
    names, source, shown = _from_text(givens) if givens.text else _from_vectors(givens)
    try:
        solved = Solved(partial(calculate, names, source))
    except ZeroDivisionError:
        raise InputError("one of them is a zero vector. It has no direction, so the cosine is undefined.") from None
    pair = phrases.quoted(names) if givens.word else "u and v"
    return solved.question(
        prompt=(para(f"Find the cosine similarity of {pair}. {solved.instruction}"), *shown),
        approach=phrases.approach(
            "Two words, whose vectors are still to be counted." if givens.text else "Two vectors.",
            "The cosine of the angle between them.",
            r"\cos(u, v) = \frac{u \cdot v}{|u| \times |v|}",
            "Dividing by both lengths compares direction alone, so a frequent word gets no advantage.",
        ),
    )


def _from_vectors(givens: Givens) -> tuple[list[str], Sequence[Vector], Blocks]:
    sizes, names = list(map(len, givens.vector)), list(givens.word or "uv")
    inputs.require(sizes[0] == sizes[1], f"the vectors differ in length: {sizes[0]} numbers and {sizes[1]}.")
    is_one_vector = givens.vector[0] == givens.vector[1]
    inputs.require(names[0] != names[1] or is_one_vector, "the vectors differ, so give each its own `word`.")
    if not givens.column_names:
        written = (f"{name} = {phrases.vector(vector)}" for name, vector in zip(names, givens.vector, strict=True))
        return names, givens.vector, (para("\n".join(written)),)
    table = phrases.table(names, inputs.names(givens.column_names, sizes[0], "positions", "c"), givens.vector)
    return names, givens.vector, (para("Each row counts how often its word occurs with each context word."), table)


def _from_text(givens: Givens) -> tuple[list[str], Counting, Blocks]:
    sentences, window = inputs.sentences(givens.text, givens.tokens), Window(givens.window)
    words = vocabulary(sentences)
    names = [inputs.word(word, words, givens.tokens) for word in givens.word]
    rule = f"A word's vector counts the other tokens around it, even those of the same word. {window}"
    return names, Counting(sentences, window, names, words), (phrases.corpus(sentences), para(rule))


def calculate(names: list[str], source: Counting | Sequence[Vector], work: Working) -> None:
    rows: Sequence[Sequence[Real]] = _counted(source, work) if isinstance(source, Counting) else source
    u, v = work.chosen(rows, {PRESENCE: lambda: [[int(count != 0) for count in row] for row in rows]})
    shared = [pair for pair in zip(u, v, strict=True) if all(pair)]
    u, v = work.chosen((u, v), {SHARED_ONLY: lambda: ([a for a, _ in shared], [b for _, b in shared])})

    product = work.number("Dot product", dot(u, v), "Multiply the numbers in each position, and add up.", {
        POSITIONS_ADDED: lambda: sum(u) + sum(v),
        SUMS_MULTIPLIED: lambda: sum(u) * sum(v),
    })  # fmt: skip
    work.step("Take the dot product", lambda: f"{phrases.products(u, v)} = {phrases.number(product)}")

    measure: Callable[[Sequence[Real]], float] = work.unless(length, {
        NO_ROOTS: lambda vector: float(dot(vector, vector)),
        SUM_AS_LENGTH: lambda vector: math.fsum(map(math.fabs, vector)),
        NO_SQUARES: lambda vector: math.sqrt(sum(vector)),
    })  # fmt: skip
    hint = "Use Pythagoras, with every number of the vector."
    first = work.number(f"|{names[0]}|", measure(u), hint)
    second = work.number(f"|{names[1]}|", measure(v), hint) if names[0] != names[1] else first
    work.step(
        "Measure both vectors",
        lambda: f"{_measured(names[0], u, first)}\n{_measured(names[1], v, second)}",
        by_line=True,
    )

    cosine = product / (first * second)
    cosine = work.number("Cosine", cosine, "Compare the dot product with the two lengths.", asked=True, slips={
        DOT_ONLY: float(product),
        FIRST_LENGTH_ONLY: product / first,
        SECOND_LENGTH_ONLY: product / second,
        LENGTHS_ADDED: product / (first + second),
        DISTANCE: settled(1 - cosine),
        UNDER_ONE_ROOT: lambda: product / math.hypot(first, second),
        NO_BRACKETS: product / first * second,
        INVERTED: lambda: 1 / cosine,
        ANGLE: lambda: math.degrees(math.acos(cosine)),
        RADIANS: lambda: math.acos(cosine),
        COSINE_TAKEN: math.cos(cosine),
        EUCLIDEAN: lambda: length(minus(u, v)),
    })  # fmt: skip
    work.step("Divide", lambda: f"{phrases.factor(product)} / ({first} × {second}) = {cosine}")


def _counted(counting: Counting, work: Working) -> Sequence[Sequence[Real]]:
    rows = counting.counts(work, shows_rows=False)
    used = [at for at, column in enumerate(zip(*rows, strict=True)) if any(column)]
    columns, vectors = [counting.columns[at] for at in used], [[row[at] for at in used] for row in rows]
    table = partial(phrases.table, counting.targets, columns, vectors)
    work.step("Write the vectors", lambda: "Columns that are 0 for both words are left out.", table)
    return vectors


def _measured(name: str, vector: Sequence[Real], size: Real) -> str:
    squares = phrases.joined([x for x in vector if x], " + ", phrases.LINES, lambda x: f"{phrases.factor(x)}²")
    return f"|{name}| = √({squares}) = √{phrases.factor(dot(vector, vector))} = {size}"


DOT_ONLY = common_slip("dot-only", "That is the dot product. Divide it by both lengths.")
NO_ROOTS = common_slip("no-roots", "You left out the lengths' square roots.")
LENGTHS_ADDED = common_slip("lengths-added", "You added the lengths. Divide by their product.")
DISTANCE = common_slip("distance", "That is the cosine distance, 1 minus the similarity.")
FIRST_LENGTH_ONLY = slip("one-norm", "You divided by the first length only. Divide by both.")
SECOND_LENGTH_ONLY = slip("one-norm", "You divided by the second length only. Divide by both.")
SUM_AS_LENGTH = slip("sum-as-length", "You added up each vector for its length. Square, add, then take the root.")
NO_SQUARES = slip("no-squares", "You did not square the numbers under the root.")
UNDER_ONE_ROOT = slip("under-one-root", "You added both vectors' squares under one root. Multiply the two lengths.")
NO_BRACKETS = slip("no-brackets", "You divided by one length and multiplied by the other. Put both in brackets.")
INVERTED = slip("inverted", "You put the lengths on top. The dot product goes there.")
ANGLE = slip("angle", "That is the angle. The similarity is its cosine.")
RADIANS = slip("angle", "That is the angle, in radians. The similarity is its cosine.")
COSINE_TAKEN = slip("cosine-taken", "You took cos of the result. The ratio is the cosine already.")
EUCLIDEAN = slip("euclidean", "That is the Euclidean distance. The cosine compares directions.")
POSITIONS_ADDED = slip("positions-added", "You added the numbers for the dot product. Multiply each pair first.")
SUMS_MULTIPLIED = slip("sums-multiplied", "You multiplied the vectors' sums. Multiply position by position.")
SHARED_ONLY = slip("shared-only", "You measured only the positions that both have. A length has all its numbers.")
PRESENCE = slip("presence", "You marked presence. The vectors hold counts.")

EXAMPLE = '--vector "4 3 0" --vector "2 1 2"'
KIND = Kind(10, EXAMPLE, Givens, sample, solve, is_instructive)
