"""For each type of answer: how its box reads a reply, and the patterns that a reply may match."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from flashquiz.errors import InputError
from flashquiz.export.checking import spans
from flashquiz.export.checking.spans import Spans
from flashquiz.question import diagnosis
from flashquiz.question.answers import Answer, Choice, Grid, Items, Number, Ordered, Symbolic, Tree, Word, shape
from flashquiz.question.answers.number import Notation
from flashquiz.question.answers.symbolic import ALIKE, EQUAL
from flashquiz.question.answers.word import NUMERAL
from flashquiz.question.numerals import read_number
from flashquiz.question.rounding import Real

Test: TypeAlias = diagnosis.Test | Literal["too few digits", "enough for a step"]
Pattern: TypeAlias = tuple[Any, ...]  # empty if no reply can match

_NUMBER_TESTS: dict[Test, Callable[[Number], Spans]] = {
    "accepted": spans.accepted,
    "to the digit": spans.to_the_digit,
    "close": spans.close,
    "too few digits": lambda number: spans.accepted(number) + spans.rounded_further(number),
    "enough for a step": lambda number: spans.accepted(number) + spans.rounded_further(number, 2),
}


def box(answer: Answer) -> dict[str, object]:
    """What the script needs to draw this answer's box and to read what is typed in it."""
    match answer:
        case Number(notation=notation):
            reading = {"unit": notation.unit, "percent": notation.is_percentage, "whole": answer.value % 1 == 0}
            return {"type": "number", "log": notation.log_base} | reading
        case Grid(notation=notation):
            names = {"rows": answer.rows, "columns": answer.columns, "counts": answer.holds_counts}
            return {"type": "grid", "log": notation.log_base, "unit": notation.unit} | names
        case Word():
            return {"type": "word", "words": (answer.value, *answer.accept), "finer": _finer(answer.value)}
        case Items():
            return {"type": "items", "form": answer.form, "how": answer.how_to_type}
        case Ordered():
            return {"type": "ordered", "how": answer.how_to_type}
        case Tree():
            return {"type": "tree", "how": answer.how_to_type}
        case Choice():
            return {"type": "choice", "count": len(answer.options), "one": answer.takes_one}
        case Symbolic():
            return {"type": "formula", "symbols": answer.symbols, "how": answer.how_to_type}
    return {}


def has_box(answer: Answer) -> bool:
    return answer.is_typed and all(map(spans.fits_a_script, _numbers(answer)))


class Patterns:
    """Those of one card. `share` stores a value once, and returns its place."""

    def __init__(self, share: Callable[[Any], int]) -> None:
        self.share = share

    def of(self, answer: Answer, test: Test, right: Answer) -> Pattern:
        """The replies that pass a test against the right answer, or against a wrong one."""
        match answer:
            case Number() | Grid():
                return self._of_numbers(answer, test, right)
            case Word():
                return _of_word(answer, test)
            case Symbolic():
                points = tuple((*point.values(), value) for point, value in answer.samples)
                is_loose = test in ("too few digits", "enough for a step")
                return (ALIKE if is_loose else EQUAL, is_loose, self.share(points)) if points else ()
            case _ if test == "too few digits":
                return ()
            case Items():
                return answer.value
            case Ordered():
                return tuple((word,) for word in answer.value)
            case Tree():
                return answer.value, *answer.also
            case _:
                return (tuple(sorted(answer.value)),)

    def _of_numbers(self, answer: Number | Grid, test: Test, right: Answer) -> Pattern:
        """For each cell, its value and the place of its spans."""
        if isinstance(answer, Grid) and shape(answer.value) != shape(right.value):
            return ()  # it cannot be typed in these boxes
        if answer is right:
            cells = [_cell(number, test) for number in _numbers(answer)]
        else:
            cells = [_wrong_cell(value, answer.places, answer.notation, test) for value in answer.numbers()]
        pattern: list[object] = []
        for cell in cells:
            if not cell:
                return ()
            pattern += cell[0], self.share(cell[1])
        return tuple(pattern)


def _cell(number: Number, test: Test) -> tuple[str | float, Spans] | None:
    return (spans.centre(number), _NUMBER_TESTS[test](number)) if spans.fits_a_script(number) else None


@lru_cache(maxsize=20_000, typed=True)  # most wrong values come again and again
def _wrong_cell(value: Real, places: int | None, notation: Notation, test: Test) -> tuple[str | float, Spans] | None:
    return _cell(Number("", value, places, notation=notation), test)


def _numbers(answer: Answer) -> list[Number]:
    if isinstance(answer, Grid):
        return answer.all_cells()
    return [answer] if isinstance(answer, Number) else []


def _of_word(answer: Word, test: Test) -> Pattern:
    """Each text, and if it is a numeral the value and spans by which a reply that is a number is judged."""
    if test == "too few digits":
        number = _numeral(answer.value)
        return ((None, spans.centre(number), spans.rounded_further(number)),) if number else ()
    return tuple((text, *_same_number(text)) for text in (answer.value, *answer.accept))


def _numeral(text: str) -> Number | None:
    if NUMERAL.fullmatch(text):
        with suppress(InputError):
            value = Fraction(read_number(text))
            number = Number("", int(value) if value.denominator == 1 else value)
            return number if spans.fits_a_script(number) else None
    return None


def _same_number(text: str) -> Pattern:
    if not (number := _numeral(text)):
        return ()
    return spans.centre(number), spans.accepted(number) if "/" in text else ("=", (-1e-15, 1e-15, "x"))


def _finer(text: str) -> Pattern:
    """Such as 3.1416, where the author wrote 3.14."""
    number, places = _numeral(text), len(text.partition(".")[2])
    if not (number and places) or "%" in text:
        return ()
    return spans.centre(number), spans.accepted(Number("", Fraction(number.value), places))
