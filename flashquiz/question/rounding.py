"""All rounding and printing of numbers. Halves round away from zero, as on paper."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from flashquiz.messages import counted

Real: TypeAlias = int | Fraction | float

PLACES = 3
SMALLEST_DECIMAL, LARGEST_DECIMAL = 1e-6, 1e12  # beyond them a number is written with an exponent
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


def size(value: Real) -> Real:
    """`abs`, for type checkers that lose track of it among three types."""
    return -value if value < 0 else value


def as_float(value: Real | Decimal) -> float:
    """To compare with floats, which a fraction does very slowly. One that is too large is infinite."""
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def in_units(value: Real, places: int) -> int:
    """The size of the value in units of its last place. Places below 0 round to tens, hundreds and so on."""
    if isinstance(value, float) and places < 100 and (scaled := math.fabs(value) * 10.0**places) < 1e13:
        # The nudge lifts a half that binary arithmetic left just short, such as 0.145 * 100.
        return math.floor(scaled + 0.500_000_1)
    top, bottom = value.as_integer_ratio()
    top, bottom = abs(top) * 10 ** max(0, places), bottom * 10 ** max(0, -places)
    return int((2 * top + bottom) // (2 * bottom))


def rounded(value: Real, places: int) -> Fraction:
    units = in_units(value, places) * (-1 if value < 0 else 1)
    return Fraction(units, 10**places) if places > 0 else Fraction(units * 10**-places)


def nearest(value: Real, places: int) -> float:
    """`rounded`, as a float, which is quicker to make and to compare."""
    units = in_units(value, places) * (-1 if value < 0 else 1)
    return float(units / 10**places if places > 0 else units * 10**-places)


def places_for(value: Real, places: int = PLACES, significant: int = 2) -> int:
    """At least `places`, and more where a small value would lose its significant digits."""
    if value == 0:
        return places
    if isinstance(value, Fraction):  # may be too small for a float
        order = math.log10(abs(value.numerator)) - math.log10(value.denominator)
    else:
        order = math.log10(abs(value))
    return max(places, significant - 1 - math.floor(order + 1e-12))


def figures(value: Real, count: int = PLACES) -> int:
    """The places that leave so many significant figures."""
    return places_for(value, -400, count) if value else count


def decimal(value: Real, places: int) -> str:
    units = in_units(value, places)
    sign = "−" if value < 0 and units else ""
    digits = str(units)
    magnitude = abs(as_float(value))
    if units and (magnitude < SMALLEST_DECIMAL or (places < 0 and magnitude >= LARGEST_DECIMAL)):
        return f"{sign}{digits[0]}.{digits[1:] or 0}e{len(digits) - 1 - places}"
    digits = digits.rjust(places + 1, "0")
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places > 0 else sign + digits + "0" * -places


def with_powers_of_ten(text: str) -> str:
    """1.6e-19 as 1.6 × 10⁻¹⁹."""
    return re.sub(r"(?<=\d)[eE]\+?([-−]?)0*(\d+)", lambda it: f" × 10{(it[1] + it[2]).translate(_RAISED)}", text)


def fraction(value: int | Fraction) -> str:
    return str(value).replace("-", "−")


@lru_cache(maxsize=4096)  # the cells of a table repeat
def exact(value: int | Fraction) -> str:
    """A short decimal where there is one, and otherwise a fraction."""
    if value.denominator == 1 or 10**10 % value.denominator:
        return fraction(value)
    return decimal(value, next(n for n in range(1, 11) if 10**n % value.denominator == 0))


def is_long(value: Real) -> bool:
    """Whether it is a fraction that nobody would write out."""
    return isinstance(value, Fraction) and value.denominator > 10**30


@lru_cache(maxsize=256)
def briefly(value: int | Fraction) -> str:
    """Exactly, as a decimal if that is short. A long product is given to 4 significant figures."""
    if value.denominator < 10**5:
        return exact(value)
    most = figures(value, 9)
    if rounded(value, most) == value:
        return decimal(value, next(places for places in range(most - 8, most + 1) if rounded(value, places) == value))
    return decimal(value, figures(value, 4))


class Rounded(float):
    """An intermediate result as it is written down, which prints with the digits that it kept."""

    __slots__ = ("places",)
    places: int

    def __str__(self) -> str:
        return decimal(self, self.places)


def as_step(value: float, places: int) -> Rounded:
    """Rounded as by someone who writes each step to so many places, and a small one to so many figures."""
    digits = places
    if not 0.01 <= abs(value) < LARGEST_DECIMAL:
        digits = figures(value, places - 1 if SMALLEST_DECIMAL <= abs(value) < 1 else places)
    kept = Rounded(nearest(value, digits))
    if abs(kept - value) <= 1e-12 * abs(value):  # nothing was cut off, so 0.5 need not print as 0.5000
        units = in_units(value, digits)
        while digits and units % 10 == 0:
            digits, units = digits - 1, units // 10
    kept.places = digits
    return kept


def to_figures(value: float, count: int) -> float:
    return nearest(value, figures(value, count))


def to_places(value: float, places: int) -> float:
    """Or to more, where that would leave under three figures."""
    return nearest(value, places_for(value, places, PLACES))


@dataclass(frozen=True)
class Rounding:
    """One way to round the steps of a calculation. Whole numbers are left as they are."""

    method: Callable[[float, int], float]
    digits: int
    fractions: bool = True  # whether they are written as decimals too
    floats: bool = True

    def __call__(self, value: Real) -> Real:
        if isinstance(value, float):
            return self.method(value, self.digits) if self.floats else value
        if self.fractions and value.denominator > 1 and 1e-300 < abs(as_float(value)) < 1e300:
            return _as_printed(float(self.method(float(value), self.digits)))
        return value


@lru_cache(maxsize=4096)
def _as_printed(value: float) -> Fraction:
    return Fraction(repr(value))


# The ways that are sensible, and so lead to answers that count as right.
BY_HAND = (
    Rounding(as_step, PLACES, fractions=False),
    Rounding(as_step, PLACES + 1, fractions=False),
    Rounding(as_step, PLACES),
    Rounding(as_step, PLACES + 1),
    Rounding(to_figures, PLACES),
)
OF_LARGE_NUMBERS = (Rounding(to_figures, PLACES + 1), Rounding(to_places, 2))  # below 10, the others cover these
EARLY_ROUNDINGS = (
    Rounding(nearest, 2),
    Rounding(nearest, 2, floats=False),
    Rounding(to_figures, 2),
    Rounding(nearest, 1),
)


def by_hand(numbers: Iterable[Real]) -> list[Rounding]:
    """The sensible ways that could change a calculation that has these numbers."""
    numbers = list(numbers)
    types, has_large = set(map(type, numbers)), any(number % 1 and size(number) > 10 for number in numbers)
    ways = [way for way in BY_HAND if float in types or (way.fractions and Fraction in types)]
    return [*ways, *OF_LARGE_NUMBERS] if has_large else ways


def instruction(places: int | None) -> str:
    """The sentence with which a prompt says how to write its answer. `None` asks for an exact one."""
    if places is None:
        return "Give a fraction, or a decimal to 3 significant figures."
    if places == 0:
        return "Round to a whole number."
    return f"Round to {counted(places, 'decimal place')}."
