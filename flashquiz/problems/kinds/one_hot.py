"""Encode a text as a one-hot matrix, words by positions."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import chain

from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens, vocabulary
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases, shapes
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.blocks import Bullets, para
from flashquiz.question.model import Question
from flashquiz.question.rounding import PLACES, instruction

_TOKENS = {1: (5, 8), 2: (6, 8), 3: (9, 12)}  # the fewest and the most, at each level


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("sentence")
    compare: tuple[str, ...] = given((), "Give two words to ask for their distance too.", needs="text")
    vocabulary_size: int | None = given(None, "Also ask for the number of cells with this many words.")
    target: str = given("", "Ask only for this word's row of the matrix.", needs="text")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require(len(self.compare) in (0, 2), "give `compare` twice, once for each word.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 asks for one row, and level 2 for the matrix. Level 3 has a longer text, a distance and a real size."""
    shape = shapes.of_length(rng, shapes.REPEATING, rng.between(*_TOKENS[level]))
    text = pinned.get("text") or shapes.filled(shapes.slots(rng), [shape])
    if level == 2:
        return {"text": text}
    counts = Counter(chain.from_iterable(inputs.documents(text, inputs.pinned_tokens(pinned))))
    target = rng.choice([word for word in counts if counts[word] > 1] or list(counts))
    drawn = {"text": text, "target": "" if "text" in pinned else target}  # an author's own text is encoded whole
    if level == 1:
        return drawn
    # With a repeated word in the pair, comparing rows gives another distance than comparing columns.
    compare = (target, *rng.sample([word for word in counts if word != target], 1))
    return drawn | {"compare": compare, "vocabulary_size": rng.choice((100, 1000, 20_000, 50_000))}


def is_instructive(givens: Givens, question: Question) -> bool:
    return question.exposes("tokens-by-tokens", "first-only")


def solve(givens: Givens) -> Question:
    tokens = list(chain.from_iterable(inputs.documents(givens.text, givens.tokens)))
    words, larger = vocabulary([tokens]), givens.vocabulary_size
    inputs.require_small(len(words), len(tokens), "Encode a sentence or two.")
    pair = [inputs.word(word, words, givens.tokens) for word in givens.compare]
    target = givens.target and inputs.word(givens.target, words, givens.tokens)
    wanted = f'the row of "{target}"' if target else "the matrix"
    tasks = [
        "How many rows has the matrix, and how many columns?",
        f"What share of its cells are 0? {instruction(None)}",
    ]
    if pair:
        inputs.require(pair[0] != pair[1], "compare two different words.")
        vectors = f"the one-hot vectors (columns) of {phrases.quoted(pair)}"
        tasks.append(f"What is the Euclidean distance between {vectors}? {instruction(PLACES)}")
    if larger is not None:
        inputs.require(larger >= len(words), f"the vocabulary size is {larger}, but the text has {len(words)} words.")
        tasks.append(f"How many cells would the matrix have with a vocabulary of {larger} words?")
    return Solved(partial(calculate, tokens, pair, larger, target)).question(
        prompt=(
            para(
                "One-hot encode this text, with a row per word in order of first appearance and a column per position."
            ),
            phrases.corpus([tokens]),
            Bullets(tuple((para(task),) for task in (*tasks, f"Give {wanted}."))),
        ),
        approach=phrases.approach(
            f"A text of {counted(len(tokens), 'token')}.",
            f"The shape of its one-hot matrix, its share of zeros, and {wanted}.",
            r"M_{wp} = 1 \text{ if token } p \text{ is } w \text{, else } 0",
            "Each position holds exactly one word, so each column is that word's one-hot vector.",
        ),
    )


def calculate(tokens: list[str], pair: list[str], larger: int | None, target: str, work: Working) -> None:
    types = vocabulary([tokens])
    hint = "Read the text from the left, and note each word when it first appears."
    words = work.ordered("Vocabulary", types, hint, {TOKENS_BY_TOKENS: tokens, ALPHABETICAL: sorted(types)})
    rows = work.number("Rows", len(words), "What does each row stand for?", asked=True)
    hint, slips = "What does each column stand for?", {TRANSPOSED: len(words), TYPES_BY_TYPES: len(words)}
    columns = work.number("Columns", len(tokens), hint, slips, asked=True)
    listed = f"There are {len(tokens)} tokens, and {len(words)} different words: {phrases.joined(words)}."
    work.step("Count types and tokens", lambda: f"{listed} So the matrix is {rows} × {columns}.")

    cells = rows * columns
    zeros = work.number("Zeros", cells - columns, "How many ones are there in each column?", {
        ONE_IN_EACH_ROW: cells - rows,
        TYPES_BY_TYPES: cells - rows,
    })  # fmt: skip
    hint = "Compare the zeros with all the cells."
    share = work.number("Share of zeros", ratio(zeros, cells), hint, asked=True, notation=PROBABILITY, slips={
        SHARE_OF_ONES: ratio(cells - zeros, cells),
        ZEROS_TO_ONES: lambda: ratio(zeros, cells - zeros),
    })  # fmt: skip
    held = f"Each column holds one 1, so of {rows} × {columns} = {cells} cells"
    work.step("Count the zeros", lambda: f"{held}, {cells} − {columns} = {zeros} are 0. That is {share} of them.")

    if pair:
        hint = "In which places do the two columns differ?"
        distance = work.number("Distance", math.sqrt(2), hint, asked=True, slips={
            NO_ROOT: 2.0,
            ONE_PLACE: 1.0,
            DOT_PRODUCT: 0.0,
            ROWS_COMPARED: math.sqrt(sum(map(tokens.count, pair))),
        })  # fmt: skip
        apart = f"The two vectors differ by 1 in two places: √(1² + 1²) = {distance}."
        work.step("Measure the distance", lambda: f"{apart} Every pair of words is that far apart.")
    if larger is not None:
        hint = "Which side of the matrix grows with the vocabulary, and which stays?"
        slips = {V_BY_V: larger**2, V_BY_TYPES: larger * len(words), V_ALONE: larger}
        size = work.number(f"Cells with {larger} words", larger * columns, hint, slips, asked=True)
        work.step("Grow the vocabulary", lambda: f"Each word adds a row: {larger} × {columns} = {size} cells.")

    if target:
        _row(tokens, target, work)
    else:
        _matrix(tokens, words, work)


def _row(tokens: list[str], target: str, work: Working) -> None:
    row, positions = [int(token == target) for token in tokens], phrases.numbered("", len(tokens))
    hint = "Go along the text, and mark each position that holds this word."
    work.vector(f'Row of "{target}"', positions, row, hint, asked=True, slips={
        FIRST_ONLY: [int(at == row.index(1)) for at in range(len(row))],
        COUNTS: [cell * sum(row) for cell in row],
        COLUMN_FOR_ROW: lambda: [int(word == target) for word in vocabulary([tokens])],
    })  # fmt: skip
    places = [place for place, cell in zip(positions, row, strict=True) if cell]
    work.step("Place the ones", lambda: f'The row has a 1 wherever "{target}" stands: {phrases.listed(places)}.')


def _matrix(tokens: list[str], words: list[str], work: Working) -> None:
    matrix = [[int(word == token) for token in tokens] for word in words]
    positions = phrases.numbered("", len(tokens))
    hint = "Go along the text. Each position marks its word's row."
    work.matrix("Matrix", words, positions, matrix, hint, asked=True, slips={
        TOKENS_BY_TOKENS: lambda: _identity(len(tokens)),
        TYPES_BY_TYPES: lambda: _identity(len(words)),
        TRANSPOSED: lambda: list(zip(*matrix, strict=True)),
        FIRST_ONLY: lambda: [[int(at == row.index(1)) for at in range(len(row))] for row in matrix],
        COUNTS: lambda: [[cell * sum(row) for cell in row] for row in matrix],
    })  # fmt: skip

    def ones(at: int) -> str:
        return (
            f"{words[at]}: {phrases.listed([place for place, cell in zip(positions, matrix[at], strict=True) if cell])}"
        )

    work.step(
        "Place the ones",
        lambda: f"A word's row has a 1 at each of its positions.\n{phrases.lines(range(len(words)), ones)}",
    )


def _identity(size: int) -> list[list[int]]:
    return [[int(row == column) for column in range(size)] for row in range(size)]


TOKENS_BY_TOKENS = common_slip("tokens-by-tokens", "You gave every token a row. A repeated word shares one.")
SHARE_OF_ONES = common_slip("share-of-ones", "That is the share of ones. Take it from 1.")
NO_ROOT = common_slip("no-root", "You left out the square root.")
FIRST_ONLY = common_slip("first-only", "You marked each word once. Every occurrence gets a 1.")
TRANSPOSED = slip("transposed", "You put positions in the rows. Here rows are words.")
TYPES_BY_TYPES = slip("types-by-types", "You gave each different word one column. Every position has its own.")
ALPHABETICAL = slip("alphabetical", "You sorted the words. Here they go in order of first appearance.")
ONE_IN_EACH_ROW = slip("one-in-each-row", "You counted a single 1 in each row. It is each column that has one.")
ZEROS_TO_ONES = slip("zeros-to-ones", "You divided the zeros by the ones. Divide by all the cells.")
COUNTS = slip("counts", "You wrote each word's count. A one-hot vector holds only a 1.")
COLUMN_FOR_ROW = slip("column-for-row", "That is the word's vector, a column. Its row has a cell for each position.")
ROWS_COMPARED = slip("rows-compared", "You compared rows. A word's vector is a column.")
ONE_PLACE = slip("one-place", "You counted one difference. Each vector has a 1 where the other has a 0.")
DOT_PRODUCT = slip("dot-product", "That is their dot product, or their cosine. The question asks for the distance.")
V_BY_V = slip("v-by-v", "You made the matrix square. The columns are still the text's positions.")
V_BY_TYPES = slip("v-by-types", "You multiplied by the different words. There is a column for every token.")
V_ALONE = slip("v-alone", "That is one column. Multiply by the number of positions.")

EXAMPLE = '--text "the bat ate the food dog"'
KIND = Kind(19, EXAMPLE, Givens, sample, solve, is_instructive)
