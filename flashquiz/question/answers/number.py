"""A number: a count, an exact fraction, or a decimal to so many places."""

import math
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Self

from flashquiz import limits
from flashquiz.question.answers.base import Answer
from flashquiz.question.blocks import Blocks, Strong, Text, para
from flashquiz.question.lazy import cached
from flashquiz.question.numerals import Typed, read_number, ungrouped
from flashquiz.question.rounding import (
    PLACES,
    Real,
    as_float,
    briefly,
    decimal,
    exact,
    figures,
    fraction,
    in_units,
    instruction,
    is_long,
    nearest,
    places_for,
    rounded,
    size,
    with_powers_of_ten,
)
from flashquiz.question.units import without_unit

LARGEST = 1e100
CLOSE = 1.49995  # units of the last place: under 1.5, whatever a float makes of that
GLANCE = 7  # characters; a longer fraction is shown as a decimal among the wrong answers


class Notation(NamedTuple):
    """What a question says about its numbers."""

    is_probability: bool = False
    in_decimals: bool = False  # its steps write 0.35, and not 7/20
    in_figures: bool = False  # even a float is asked for to 3 significant figures, and not to places
    is_percentage: bool = False  # so a % sign is only its unit
    figures: int = PLACES  # the significant figures of a number that has no places
    unit: str = ""  # which a reply may repeat
    tolerance: Fraction | None = None
    is_relative: bool = False  # whether the tolerance is a share of the value
    advice: str = ""  # how to write it, where an author has said
    log_base: str = ""  # the function that a bare "log" means: log10, log2 or ln


PLAIN = Notation()


@dataclass(frozen=True)
class Number(Answer):
    """With `places`, a rounded number. Without, an int is a count, and any other has 3 figures or is a fraction."""

    value: Real
    places: int | None = None
    rough: Sequence[Real] = field(default=(), compare=False, repr=False)  # where sensibly rounded steps lead
    _: KW_ONLY
    notation: Notation = PLAIN

    @cached
    def digits(self) -> int:
        """The decimal places to which a typed decimal must agree."""
        if self.places is not None:
            return self.places
        count = self.notation.figures
        return figures(self.value if count == PLACES else rounded(self.value, figures(self.value, count)), count)

    @property
    def is_count(self) -> bool:
        return self.places is None and isinstance(self.value, int)

    def _parse(self, text: str) -> Typed:
        text = without_unit(text, self.notation.unit)
        if self.notation.is_percentage:
            text = text.strip().removesuffix("%")
        return read_number(ungrouped(text) if self.value % 1 == 0 else text, self.notation.log_base)

    @property
    def instruction(self) -> str:
        return self.notation.advice or instruction(self.places)

    def accepts(self, reply: Typed | Real) -> bool:
        if (tolerance := self.notation.tolerance) is not None and is_usable(reply):
            reach = tolerance * abs(Fraction(self.value)) if self.notation.is_relative else tolerance
            is_near = abs(Fraction(reply) - Fraction(self.value)) <= reach * Fraction(1_000_001, 1_000_000)
            return is_near or float(reply) == float(self.written())
        if reply == self.value or self.value == 0:
            return reply == self.value
        if self.is_count:  # 4.56e5 says how exact it is, and 456000 does not
            return self.digits <= _places(reply) < 0 and self._is_rounding(reply)
        is_fraction = isinstance(reply, int | Fraction) and (reply.denominator > 1 or self.digits > 0)
        if is_fraction and self.places is None and isinstance(self.value, Fraction):
            return False  # it is meant exactly
        if reply == 0:
            return rounded(self.value, self.digits) == 0
        lowest, highest = self._bounds
        return lowest <= reply <= highest and any(low <= reply <= high for low, high in self.intervals)

    @cached
    def _bounds(self) -> tuple[Real, Real]:
        """Steps that lead more than 2% and 20 units away could not sensibly be rounded."""
        value, unit = self._real(self.value), self._real(10) ** -self.digits
        reach = max(size(value) / 50, 20 * unit) + unit / 2
        return value - reach, value + reach

    @cached
    def intervals(self) -> list[tuple[Real, Real]]:
        """The decimals that are right: those to which the true value leads, or rounded steps do.

        Rounding only some steps lands between the two, so a small gap is accepted whole.
        """
        value, unit = self._real(self.value), self._real(10) ** -self.digits
        half = unit * 5001 / 10_000
        found = [(value - half, value + half)]
        for reached in dict.fromkeys(map(self._real, self.rough)):
            if self._bounds[0] + unit / 2 <= reached <= self._bounds[1] - unit / 2:
                found.append((reached - half, reached + half))
            if size(reached - value) <= 3 * unit:
                found.append((min(value, reached), max(value, reached)))
        return found

    def accepted_range(self) -> tuple[Fraction, Fraction] | None:
        """For a marker: from the least right decimal to the greatest, to one more place than is asked."""
        value, unit = Fraction(self.value), Fraction(10) ** -(self.digits + 1)
        if (tolerance := self.notation.tolerance) is not None:
            reach = tolerance * abs(value) if self.notation.is_relative else tolerance
            ends = [value - reach, value + reach]
        else:
            ends = [] if self.is_count or not value else [Fraction(end) for each in self.intervals for end in each]
        return (math.ceil(min(ends) / unit) * unit, math.floor(max(ends) / unit) * unit) if ends else None

    def is_in_range(self, reply: Typed | Real) -> bool:
        ends = self.accepted_range() if isinstance(reply, Decimal) and is_usable(reply) else None
        return self.accepts(reply) or bool(ends and ends[0] <= Fraction(reply) <= ends[1])

    def _real(self, number: Real) -> Real:
        return float(number) if self._fits_a_float else Fraction(number)

    @cached
    def _fits_a_float(self) -> bool:
        return abs(self.digits) < 200 and abs(as_float(self.value)) < 10.0 ** (13 - self.digits)

    def is_close(self, reply: Typed | Real) -> bool:
        """A student who slips rounds their steps too, so the last digit may be one out."""
        if self.accepts(reply) or self.is_rounded_further(reply, 2):
            return True
        if isinstance(reply, int | Fraction):  # a whole number may be a rounded count
            return size(reply) >= (10 if self.places else 2) and rounded(self.value, 0) == reply
        off = abs(Fraction(reply) - Fraction(self.value))
        return not self.is_count and self.digits != 0 and reply != 0 and off < CLOSE * Fraction(10) ** -self.digits

    def is_rounded_further(self, reply: Typed | Real, figures: int = 1) -> bool:
        if not isinstance(reply, Decimal) or reply == 0 or len(reply.as_tuple().digits) < figures:
            return False
        places = _places(reply)
        is_half_down = figures > 1 and 2 * abs(Fraction(reply) - Fraction(self.value)) == Fraction(10) ** -places
        return (places > 0 or self.digits < 0) and places < self.digits and (self._is_rounding(reply) or is_half_down)

    def is_nearly(self, reply: Typed | Real) -> bool:
        """A whole number of two digits or more, or a last digit that is one out among three."""
        if self.is_count or not is_usable(reply) or not self.is_close(reply):
            return False
        return size(reply) >= 10 if isinstance(reply, int | Fraction) else in_units(self.value, self.digits) >= 100

    def _is_rounding(self, reply: Typed | Real) -> bool:
        return Fraction(reply) == rounded(self.value, _places(reply))

    def with_value(self, value: Real) -> Self:
        places = self.places
        if places is not None and value and not rounded(value, places):
            places = places_for(value, places)
        return type(self)(self.label, value, places, notation=self.notation)

    def written(self) -> Typed | Real:
        if self.places is None and not isinstance(self.value, float):
            is_decimal = self.notation.in_decimals and "." in str(self)
            return Decimal(str(self).replace("−", "-")) if is_decimal else self.value
        return nearest(self.value, self.digits) if self._fits_a_float else rounded(self.value, self.digits)

    def carried(self, reply: Typed) -> Real | None:
        return carried(reply, self.value) if is_usable(reply) else None

    def numbers(self) -> Sequence[Real]:
        return (self.value,)

    def kept(self, keep: Callable[[Real], Real]) -> Real:
        return keep(self.value)

    def with_tolerance(self, rough: Sequence[Real]) -> Self:
        return replace(self, rough=rough)

    def __str__(self) -> str:
        if self.places is None and not isinstance(self.value, float):
            return briefly(self.value) if self.notation.in_decimals or is_long(self.value) else fraction(self.value)
        return "0" if self.value == 0 else decimal(self.value, self.digits)

    def in_brief(self) -> str:
        return str(self)

    def in_full(self) -> str:
        """The value, with the decimal beside a fraction."""
        if "/" not in str(self):
            return str(self)
        assert isinstance(self.value, Fraction)
        if 10**4 % self.value.denominator == 0:
            return f"{self} = {exact(self.value)}"
        is_exact = rounded(self.value, self.digits) == self.value
        return f"{self} {'=' if is_exact else '≈'} {decimal(self.value, self.digits)}"

    def _to_read(self, text: str) -> str:
        unit = self.notation.unit
        return with_powers_of_ten(text) + (unit if unit in ("%", "°", "") else f" {unit}")

    def shown(self) -> Blocks:
        return (para(f"{self.label} = " if self.label else "", Strong(self._to_read(self.in_full()))),)

    def at_a_glance(self, right: Self) -> Iterator[str]:
        if self.notation.is_probability and not 0 <= self.value <= 1:
            return
        text = str(self)
        if "/" in text and (len(text) > GLANCE or right.is_count or self.notation.in_decimals):
            text = decimal(self.value, max(0, self.digits))
        yield self._to_read(re.sub(r"\.0+$", "", text))

    def correction(self, reply: Typed) -> tuple[Text, Blocks]:
        return f"The answer is {self._to_read(self.in_full())}.", ()

    def to_json(self) -> dict[str, object]:
        record: dict[str, object] = {"label": self.label, "value": json_number(self.value)}
        if self.notation.unit:
            record["unit"] = self.notation.unit
        return (
            record
            if isinstance(self.value, float) or not has_exact_form(self.value)
            else record | {"exact": str(self.value)}
        )


def is_usable(number: Typed | Real) -> bool:
    """Whether a calculation can go on from it."""
    return abs(as_float(number)) < LARGEST


def carried(reply: Typed, like: Real) -> Real:
    """A typed number, as the sort of number that the calculation had there."""
    if isinstance(like, float):
        return float(Decimal(reply.numerator) / reply.denominator if isinstance(reply, Fraction) else reply)
    value = Fraction(str(reply))
    return int(value) if isinstance(like, int) and value.denominator == 1 else value


def has_exact_form(value: Real) -> bool:
    """Python refuses to print a number of many thousand digits."""
    return not isinstance(value, Fraction) or value.denominator.bit_length() < 3 * limits.NUMBER_BITS


def json_number(value: Real) -> int | float | str:
    """A number too small for a float is given as text, such as "1.57e-400", rather than as 0."""
    if isinstance(value, Fraction) and value and not sys.float_info.min < abs(value) < sys.float_info.max:
        return decimal(value, figures(value))
    return value if isinstance(value, int) else float(value) + 0.0


def _places(reply: Typed | Real) -> int:
    return -int(reply.as_tuple().exponent) if isinstance(reply, Decimal) else 0
