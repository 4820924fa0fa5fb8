"""One part of a recipe, as a checkpoint of the right type."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.problems.recipes.character import character_of
from flashquiz.problems.recipes.language import cells_of, mapped, placed, value_of
from flashquiz.problems.recipes.matrices import is_matrix
from flashquiz.problems.recipes.recipe import Part, Recipe, Snippet
from flashquiz.problems.recipes.slots import Filler
from flashquiz.problems.recipes.spelling import is_tidy
from flashquiz.question import algebra
from flashquiz.question.answers import Answer, Array, Number, Ordered, Symbolic, Word
from flashquiz.question.answers.number import Notation
from flashquiz.question.expression import CONSTANTS
from flashquiz.question.numerals import read_number
from flashquiz.question.rounding import PLACES, Real, instruction

_ASKS_FOR_PERCENTAGE = re.compile(r"percentage|\b(?:what|in|as a|many) (?:per ?cent\b|%)|\(%\)", re.IGNORECASE)


def as_answer(label: str, value: Any, places: int | None, notation: Notation) -> Answer:
    """A number, a word, or a list or a matrix of them."""
    if not isinstance(value, tuple):
        return Word(label, value) if isinstance(value, str) else Number(label, value, places, notation=notation)
    if isinstance(value[0], str):
        return Ordered(label, value)
    cells = value if is_matrix(value) else (value,)
    rows, columns = (tuple(map(str, range(1, len(each) + 1))) for each in (cells, cells[0]))
    return Array(label, cells, rows if is_matrix(value) else (), columns, places, notation=notation)


def as_value(answer: Answer, passed: Any) -> Any:
    """What a checkpoint passes on, as an expression takes it."""
    value = passed[0] if isinstance(answer, Array) and not answer.rows else passed
    return mapped(exactly, value)


def exactly(value: Real) -> Real:
    return Fraction(value) if isinstance(value, int) else value


class Maker:
    """Makes a part's answer from any formula for it, the right one or a mistake's."""

    def __init__(self, recipe: Recipe, part: Part, label: str, filler: Filler) -> None:
        self.recipe, self.part, self.label = recipe, part, label
        self.accept = tuple(map(filler.text, part.accept))
        self.places, figures, tolerance = part.precision
        self.character = "measure" if part.symbols or figures or tolerance else character_of(recipe, part)
        asking = re.split(r"(?<=[.!])\s+(?=.*\?)", (part.ask or recipe.question).text, flags=re.DOTALL)[-1]
        self.notation = Notation(
            in_figures=True,
            is_percentage=part.unit == "%" or bool(not part.unit and _ASKS_FOR_PERCENTAGE.search(asking)),
            figures=figures or PLACES,
            unit=part.unit,
            tolerance=Fraction(read_number(tolerance)) if tolerance else None,
            is_relative=tolerance.endswith("%"),
            advice=self._precision(),
        )

    def _precision(self) -> str:
        _, figures, tolerance = self.part.precision
        if self.places is not None:
            return instruction(self.places)
        if tolerance and not figures:
            return f"Answer to within {tolerance}{'' if '%' in tolerance else f' {self.part.unit}'.rstrip()}."
        if self.character == "measure":
            return f"Round to {counted(figures or PLACES, 'significant figure')}."
        return instruction(None) if self.character == "fraction" else ""

    def instruction(self, answer: Answer) -> str:
        if not isinstance(answer, Number | Array):
            return ""
        is_stated = re.search(rf"\bin {re.escape(self.part.unit)}(?!\w)", (self.part.ask or self.recipe.question).text)
        unit = f"Give it in {self.part.unit}. " if self.part.unit and not is_stated else ""
        return (unit + self.notation.advice).strip()

    def made(self, formula: Snippet, filler: Filler) -> Answer:
        if self.part.symbols:
            return self._formula(formula, filler)
        value = value_of(formula, filler.values, filler.meter)
        cells = cells_of(value)
        are_words = all(isinstance(cell, str) for cell in cells) and not is_matrix(value)
        are_numbers = all(isinstance(cell, Fraction | float) and -1e100 < cell < 1e100 for cell in cells)
        if not (cells and (are_words or are_numbers)):
            message = f'the answer "{formula.text}" must be a word, or a number below 1e100, or a list of either.'
            raise InputError(message, line=formula.line)
        answer = as_answer(self.label, value if are_words else mapped(self._number, value), self.places, self.notation)
        if isinstance(answer, Word) and formula is self.part.answer:
            answer = replace(answer, accept=self.accept)
        return self._named(answer, formula) if self.part.rows or self.part.columns else answer

    def _named(self, answer: Answer, formula: Snippet) -> Answer:
        if isinstance(answer, Array):
            rows, columns = self.part.rows or answer.rows, self.part.columns or answer.columns
            if (len(rows), len(columns)) == (len(answer.rows), len(answer.columns)):
                return replace(answer, rows=rows, columns=columns)
        if formula is not self.part.answer:  # a mistake may have another shape
            return answer
        raise InputError(
            '"rows" and "columns" must name each of the answer\'s. A list has only columns.', line=formula.line
        )

    def _number(self, value: Fraction | float) -> Real:
        """It stays exact where it is rounded to places, or where a person would write it so."""
        if isinstance(value, float) and abs(value) < 1e9 and abs(value - round(value, 3)) < 1e-13 * abs(value):
            value = Fraction(str(round(value, 3)))  # 10 sin 30° is 5, and not 4.999999999999999
        if self.places is not None:
            return value
        if self.character == "count" and isinstance(value, Fraction) and value.denominator == 1 and is_tidy(value):
            return int(value)
        is_measured = self.part.unit or self.part.precision.figures or self.part.precision.tolerance
        return value if is_tidy(value) and not is_measured else float(value)

    def _formula(self, formula: Snippet, filler: Filler) -> Symbolic:
        symbols = self.part.symbols
        look_up: Callable[[str], Fraction | None] = partial(filler.look_up, symbols=symbols)
        try:
            terms = algebra.tidied(formula.text, look_up)
            if unknown := algebra.symbols_in(terms) - {*symbols, *CONSTANTS}:
                raise InputError(f'"{min(unknown)}" has no value. If it is to stay a symbol, list it under "in:".')
            answer = Symbolic(self.label, algebra.written(terms, tex=False), symbols)
            if not answer.samples:
                raise InputError(f'"{formula.text}" is undefined wherever it was tried.')
        except InputError as error:
            raise placed(error, formula, filler.values) from None
        return answer
