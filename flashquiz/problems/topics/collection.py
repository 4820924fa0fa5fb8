"""Documents as tf-idf sees them, from their text or from a table of counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from flashquiz.nlp.tokens import Tokens
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Matrix, Vector
from flashquiz.question.blocks import Block, para


@dataclass(frozen=True)
class Collection:
    counts: list[Counter[str]]
    lengths: list[int]
    df: dict[str, int]  # every term, in order
    n: int
    shown: Block
    is_text: bool  # so that the counting is still to be done

    def occurrences(self, term: str) -> int:
        return sum(document[term] for document in self.counts)


def from_text(text: Sequence[str], mode: Tokens) -> Collection:
    documents = inputs.documents(text, mode)
    counts = list(map(Counter, documents))
    df = Counter(chain.from_iterable(counts))
    return Collection(counts, list(map(len, documents)), df, len(documents), phrases.corpus(documents, "d"), True)


def from_counts(
    rows: Matrix, names: str, given_df: Vector, given_n: int | None, length: Vector, *, needs_lengths: bool
) -> Collection:
    """What is not given is taken from the table, which must then be whole."""
    for name, numbers in (("counts", chain(*rows)), ("df", given_df), ("length", length)):
        inputs.require_counts(numbers, name)
    columns = [list(map(int, column)) for column in zip(*rows, strict=True)]
    terms = inputs.names(names, len(rows), "rows", "t")
    present = [sum(map(bool, row)) for row in rows]
    n = len(columns) if given_n is None else given_n
    inputs.require(given_df or n == len(columns), "with `n`, give each term's `df` too.")
    inputs.require(given_n is not None or not given_df or len(columns) > 1, "with `df`, give `n` too.")
    is_whole = len(rows) > 1 and not given_df  # an excerpt of a table does not show how long its documents are
    inputs.require(length or not needs_lengths or is_whole, "this tf needs `length` here.")
    df, lengths = list(map(int, given_df)) or present, list(map(int, length)) or list(map(sum, columns))
    inputs.require(len(df) == len(rows), f"there are {len(rows)} terms, but df has {len(df)} numbers.")
    inputs.require(len(lengths) == len(columns), f"there are {len(columns)} documents, but {len(lengths)} lengths.")
    for term, least, frequency in zip(terms, present, df, strict=True):
        inputs.require(frequency, f'"{term}" has df = 0, so its idf is undefined.')
        inputs.require(
            least <= frequency <= n, f'"{term}" has df = {frequency}, but it must be from {least} to N = {n}.'
        )
    fits = all(sum(column) <= size for column, size in zip(columns, lengths, strict=True))
    inputs.require(fits, "a document is shorter than its counts.")

    shown: Block
    if len(rows) == len(columns) == 1:
        size = f", which has {lengths[0]} tokens" if needs_lengths else ""
        occurs = phrases.times(columns[0][0])
        shown = para(f'"{terms[0]}" occurs {occurs} in d1{size}. It is in {df[0]} of the {n} documents.')
    else:
        header = [*phrases.numbered("d", len(columns)), f"df (N = {n})"]
        body: list[tuple[object, ...]] = [(*row, frequency) for row, frequency in zip(rows, df, strict=True)]
        shown = phrases.table([*terms, "(tokens)"] if needs_lengths else terms, header, [*body, (*lengths, "")])
    counts = [Counter(dict(zip(terms, column, strict=True))) for column in columns]
    return Collection(counts, lengths, dict(zip(terms, df, strict=True)), n, shown, False)
