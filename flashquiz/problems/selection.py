"""The part of a terms-by-documents table that a problem asks for: a cell, a row, a column or all of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from flashquiz.problems import inputs, phrases
from flashquiz.problems.working import Working
from flashquiz.question.answers import Cells

T = TypeVar("T")


@dataclass(frozen=True)
class Selection:
    term: str  # "" for every term
    document: int | None  # from 1; None for every document
    terms: Sequence[str]
    documents: Sequence[int]  # from 0

    @property
    def is_one_cell(self) -> bool:
        return bool(self.term) and self.document is not None

    @property
    def labels(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The rows and columns of the answer. A vector has no rows."""
        names = tuple(f"d{at + 1}" for at in self.documents)
        if self.document is not None:
            return (), tuple(self.terms)
        return () if self.term else tuple(self.terms), names

    @property
    def order(self) -> str:
        return "" if self.term else f" Terms, in order: {phrases.joined(self.terms)}."

    def cells(self, value: Callable[[str, int], T]) -> tuple[tuple[T, ...], ...]:
        if self.document is not None:
            return (tuple(value(term, self.document - 1) for term in self.terms),)
        return tuple(tuple(value(term, at) for at in self.documents) for term in self.terms)

    def answer(self, work: Working, noun: str, cells: Cells, hint: str) -> None:
        """Ask for these cells, or for the number if there is only one."""
        if self.is_one_cell:
            work.number(noun, cells[0][0], hint, asked=True)
        else:
            work.matrix(f"{noun}s", *self.labels, cells, hint, asked=True)

    def description(self, noun: str) -> str:
        if self.is_one_cell:
            return f'the {noun} of "{self.term}" in d{self.document}'
        if self.term:
            return f'the vector of {noun}s for the word "{self.term}"'
        if self.document is not None:
            return f"the vector of {noun}s for the document d{self.document}"
        return f"the matrix of {noun}s, terms by documents"


def select(terms: Sequence[str], count: int, term: str, document: int | None) -> Selection:
    if document is not None:
        inputs.require(1 <= document <= count, f"there is no document {document}: they run from 1 to {count}.")
    documents = range(count) if document is None else [document - 1]
    asked = Selection(term, document, [term] if term else terms, documents)
    inputs.require_small(len(asked.terms), len(documents), "Choose a row with `term` or a column with `document`.")
    return asked
