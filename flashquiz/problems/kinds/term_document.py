"""Count each term in each document, and read off a word's or a document's vector."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain

from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens, vocabulary
from flashquiz.problems import inputs, phrases, shapes
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.selection import Selection, select
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import MOST_CHECKPOINTS, Working, common_slip, slip
from flashquiz.question.answers import Cells, as_cells
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("document")
    term: str = given("", "Ask only for this word's row.", needs="text")
    document: int | None = given(None, "Ask only for this document's column, counted from 1.", needs="text")
    tokens: Tokens = inputs.tokens_field()


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 asks for a word's row, level 2 for a document's column, and level 3 for the matrix."""
    if level == 1 and "text" not in pinned:
        term, text = shapes.mentioning(rng, rng.shuffled((rng.between(2, 3), 0, rng.between(1, 2), rng.between(0, 2))))
        return {"text": text, "term": term}
    text = pinned.get("text") or _documents(rng, level)
    if level == 3 or "term" in pinned or "document" in pinned:
        return {"text": text}
    documents = inputs.documents(text, inputs.pinned_tokens(pinned))
    if level == 1:
        return {"text": text, "term": rng.choice(vocabulary(documents))}
    repeating = [at for at, words in enumerate(documents, 1) if len(set(words)) < len(words)]
    return {"text": text, "document": rng.choice(repeating or range(1, len(text) + 1))}


def _documents(rng: Rng, level: int) -> tuple[str, ...]:
    """They share most of their words, so that few counts are 0."""
    if level == 3:
        return shapes.corpus(rng, shapes.slots(rng), rng.sample(shapes.FEW_WORDS, 3), 0)
    return shapes.corpus(rng, shapes.slots(rng), [shapes.of_length(rng, shapes.REPEATING, rng.between(7, 9))], 2)


def is_instructive(givens: Givens, question: Question) -> bool:
    counts = question.answers[-1].numbers()
    is_full = givens.term or 2 * counts.count(0) <= len(counts)
    return bool(is_full) and question.exposes("presence")


def solve(givens: Givens) -> Question:
    documents = inputs.documents(givens.text, givens.tokens)
    counts, words = list(map(Counter, documents)), vocabulary(documents)
    term = givens.term and inputs.word(givens.term, words, givens.tokens)
    asked = select(words, len(documents), term, givens.document)
    return Solved(partial(calculate, counts, words, asked)).question(
        prompt=(
            para("A term-document matrix has a row per term and a column per document, and holds raw counts."),
            phrases.corpus(documents, "d"),
            para(f"Give {asked.description('count')}.{asked.order}"),
        ),
        approach=phrases.approach(
            f"{counted(len(documents), 'document')} with {counted(len(words), 'different word')}.",
            phrases.sentence(asked.description("count")),
            r"M_{td} = \mathrm{count}(t, d)",
            "A row describes a word by the documents that use it, and a column describes a document by its words.",
        ),
    )


def calculate(counts: list[Counter[str]], words: list[str], asked: Selection, work: Working) -> None:
    cells = _row(counts, asked, work) if asked.term else _columns(counts, asked, work)

    def each(count: Callable[[str, int], Real]) -> Callable[[], Cells]:
        return lambda: asked.cells(count)

    slips = {
        PRESENCE: lambda: as_cells((min(count, 1) for count in row) for row in cells),
        WHOLE_CORPUS: each(lambda word, _: sum(document[word] for document in counts)),
        DOCUMENT_FREQUENCY: each(lambda word, _: sum(word in document for document in counts)),
        SHARES: each(lambda word, at: Fraction(counts[at][word], counts[at].total())),
        ZEROS_LEFT_OUT: lambda: (tuple(filter(None, chain(*cells))),) if len(cells) == 1 else cells,
        ALPHABETICAL: lambda: replace(asked, terms=sorted(asked.terms)).cells(lambda word, at: counts[at][word]),
    }
    if asked.document is not None:
        slips[COUNTED_FROM_0] = each(lambda word, at: counts[at + 1][word])
    if not asked.term and asked.document is None:
        slips[TRANSPOSED] = lambda: tuple(zip(*cells, strict=True))
    elif not asked.term:
        slips[ROW_FOR_COLUMN] = lambda: (tuple(document[words[asked.documents[0]]] for document in counts),)
    elif asked.document is None:
        slips[COLUMN_FOR_ROW] = lambda: (tuple(counts[words.index(asked.term)][word] for word in words),)
    asked.answer(
        work, "Count", work.chosen(cells, slips), "Count every occurrence, and keep the zeros in their places."
    )


def _row(counts: list[Counter[str]], asked: Selection, work: Working) -> Cells:
    found = [f"d{at + 1}" for at in asked.documents for _ in range(counts[at][asked.term])]
    if 0 < len(found) <= phrases.WORDS and not asked.is_one_cell:
        hint = f'Name the document of each "{asked.term}" that you find, repeats too.'
        found = work.words(f'Where "{asked.term}" occurs', found, hint)
    tally = Counter(found)
    work.step(
        f'Count "{asked.term}" in each document',
        lambda: phrases.joined(asked.documents, show=lambda at: f"d{at + 1}: {tally[f'd{at + 1}']}"),
    )
    return asked.cells(lambda _, at: tally[f"d{at + 1}"])


def _columns(counts: list[Counter[str]], asked: Selection, work: Working) -> Cells:
    columns = {at: _tally(counts[at], at, len(asked.terms), work) for at in asked.documents[:MOST_CHECKPOINTS]}
    if len(asked.documents) > MOST_CHECKPOINTS:
        work.step("The rest", lambda: f"The other {len(asked.documents) - MOST_CHECKPOINTS:,} columns go the same way.")
    return asked.cells(lambda word, at: columns.get(at, counts[at]).get(word, 0))


def _tally(document: Counter[str], at: int, size: int, work: Working) -> dict[str, Real]:
    tally: dict[str, Real] = dict(document)
    if 0 < len(document) <= phrases.WORDS:
        hint = f"Go through d{at + 1} a token at a time, and keep a tally for each word."
        tally = dict(
            zip(tally, work.vector(f"Tally of d{at + 1}", list(tally), list(tally.values()), hint), strict=True)
        )
    rest = "" if len(tally) == size else " Every other term is 0."
    work.step(
        f"Count in d{at + 1}", lambda: f"{phrases.joined([f'{w} {n}' for w, n in tally.items()]) or 'No words'}.{rest}"
    )
    return tally


PRESENCE = common_slip("presence", "You marked presence. Count every occurrence.")
TRANSPOSED = common_slip("row-for-column", "You put documents in the rows. Here rows are terms.")
ROW_FOR_COLUMN = slip("row-for-column", "That is a row, which is a word. A document is a column.")
COLUMN_FOR_ROW = slip("row-for-column", "That is a column, which is a document. A word is a row.")
ZEROS_LEFT_OUT = slip("zeros-left-out", "You left out the zeros. Every position keeps its meaning, so write them.")
WHOLE_CORPUS = slip("whole-corpus", "You counted in the whole corpus. Each cell counts in one document.")
DOCUMENT_FREQUENCY = slip("document-frequency", "You counted documents. Each cell counts the term's occurrences.")
SHARES = slip("shares", "You divided by the document's length. This matrix holds raw counts.")
ALPHABETICAL = slip("alphabetical", "You sorted the terms. Keep the order that the question gives.")
COUNTED_FROM_0 = slip("next-document", "That is the next document. They are numbered from 1.")

EXAMPLE = '--text "cats chase mice and cats eat" --text "dogs chase cats" --term cats'
KIND = Kind(23, EXAMPLE, Givens, sample, solve, is_instructive)
