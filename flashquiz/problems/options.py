"""A kind's givens as named options: the same for `solve`, for a deck's `given:` and for JSON."""

import dataclasses
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, Literal, NewType, TypeAlias, Union, get_args, get_origin, get_type_hints

from flashquiz import limits
from flashquiz.errors import InputError, suggestion
from flashquiz.question.numerals import Typed, read_matrix, read_number, ungrouped
from flashquiz.question.rounding import exact

Exact: TypeAlias = int | Fraction
Vector = NewType("Vector", tuple[Exact, ...])  # typed as "2 4 6"
Matrix = NewType("Matrix", tuple[tuple[Exact, ...], ...])  # typed as "1 0; 0 1"

LARGEST = 10**15
_LABEL = re.compile(r"^[dD](?=\d)")  # solutions call the second document d2


def given(default: Any, meaning: str, *, needs: str = "", goes_with: str = "") -> Any:
    """A field of a kind's givens. A deck that pins it must also pin one of the fields that it `needs`.

    It has no effect without one of those that it `goes_with`.
    """
    metadata = {"meaning": meaning, "needs": tuple(needs.split()), "goes_with": tuple(goes_with.split())}
    return dataclasses.field(default=default, metadata=metadata)


@dataclasses.dataclass(frozen=True)
class Option:
    field: str
    meaning: str
    needs: tuple[str, ...]
    goes_with: tuple[str, ...]
    default: Any
    type: Any  # of one value: str, int, Fraction, bool, Vector or Matrix
    choices: tuple[str, ...]
    repeats: bool

    @property
    def name(self) -> str:
        return self.field.replace("_", "-")

    @property
    def is_table(self) -> bool:
        return self.type in (Vector, Matrix)

    def read(self, typed: Sequence[str]) -> object:
        """The value for what was typed, once or several times."""
        values = tuple(map(self._read_one, typed))
        return values if self.repeats else values[-1]

    def _read_one(self, text: str) -> object:
        if self.type is bool or self.choices:
            choices = self.choices or ("true", "false")
            word = text.strip().lower()
            if word not in choices:
                raise InputError(f'{self.name} cannot be "{text}". {suggestion(word, choices)}')
            return word if self.choices else word == "true"
        if self.type is str:
            return text
        if self.is_table:
            return self._read_table(text) if text.strip() else ()
        try:
            number = Fraction(read_number(ungrouped(_LABEL.sub("", text)) if self.type is int else text))
        except InputError:
            raise InputError(f'{self.name} must be a number, not "{text}".') from None
        if self.type is int and number.denominator != 1:
            raise InputError(f'{self.name} must be a whole number, not "{text}".')
        if abs(number) > LARGEST or number.denominator > LARGEST:
            raise InputError(f'{self.name} has too many digits: "{text}".')
        return self.type(number)

    def _read_table(self, text: str) -> object:
        if len(text) > 20 * limits.ANSWER_CELLS:
            raise InputError(f"`{self.name}` is too long to be worked by hand.")
        try:
            rows = tuple(tuple(map(_exact, row)) for row in read_matrix(text))
        except InputError as error:
            raise InputError(f"`{self.name}`: {error.message}") from None
        if self.type is Matrix:
            return rows
        if len(rows) > 1 and len(rows[0]) > 1:
            raise InputError(f'`{self.name}` must be one row of numbers, such as "2 4 6".')
        return tuple(cell for row in rows for cell in row)

    def to_json(self, value: Any) -> object:
        return list(map(self._one_to_json, value)) if self.repeats else self._one_to_json(value)

    def _one_to_json(self, value: Any) -> object:
        """In a form that `read` takes."""
        if self.is_table:
            rows = value if self.type is Matrix else (value,)
            return "; ".join(" ".join(map(exact, row)) for row in rows).replace("−", "-")
        if not isinstance(value, Fraction):
            return value
        if value.denominator == 1:
            return int(value)
        return str(value) if "/" in exact(value) else float(value)


def read_exact(text: str) -> Exact:
    return _exact(read_number(ungrouped(text)))


def _exact(number: Typed) -> Exact:
    top, bottom = (Decimal(repr(number)) if isinstance(number, float) else number).as_integer_ratio()
    if not abs(top) <= LARGEST * bottom <= LARGEST**3:
        raise InputError("a number is too large, or has too many digits.")
    return top if bottom == 1 else Fraction(top, bottom)


def options_of(givens: type) -> dict[str, Option]:
    options, hints = [], get_type_hints(givens)
    for field in dataclasses.fields(givens):
        hint = hints[field.name]
        if get_origin(hint) in (Union, UnionType):
            (hint,) = set(get_args(hint)) - {NoneType}
        repeats = get_origin(hint) is tuple
        hint = get_args(hint)[0] if repeats else hint
        choices = get_args(hint) if get_origin(hint) is Literal else ()
        described = {**field.metadata, "default": field.default}
        options.append(Option(field.name, **described, type=str if choices else hint, choices=choices, repeats=repeats))
    return {option.name: option for option in options}
