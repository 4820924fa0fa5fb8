"""The replies that pass one of a number's tests, listed so that a script can look a reply up.

Spans are measured from the number's value, so that most numbers share theirs. A span is one of:

- "=", the value exactly, or "0", which no other span holds;
- [low, high], any reply that lies so far from the value;
- [low, high, places], the same for a decimal typed with just so many places;
- [low, high, forms], the same for some forms of reply: a whole number (w), a decimal (d), or arithmetic that is
  not exact (x).
"""

import math
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from flashquiz.question.answers import Number
from flashquiz.question.answers.number import CLOSE
from flashquiz.question.rounding import Real, as_float, in_units, size

Span: TypeAlias = str | tuple[float, float] | tuple[float, float, str | int]
Spans: TypeAlias = tuple[Span, ...]

SMALLEST, LARGEST = 1e-290, 1e290
FIGURES = 12  # that may be asked for, leaving a float room for the ends of a span
FINER = 6  # places past the last that is asked for, to which a value is kept
OVER, UNDER = 1.000_001, 0.999_999  # for an end that is inside a span, and one that is not


def fits_a_script(number: Number) -> bool:
    """Scripts compare floats, which have limits."""
    magnitude = abs(as_float(number.value))
    if number.is_count or not number.value:
        return magnitude < LARGEST
    return SMALLEST < magnitude < LARGEST and math.log10(magnitude) + number.digits <= FIGURES


def centre(number: Number) -> str | float:
    """Its value, as text where that is exact."""
    value = number.value
    return round(value, number.digits + FINER) + 0.0 if isinstance(value, float) else str(value)


def accepted(number: Number) -> Spans:
    """As `Number.accepts`."""
    value, digits, tolerance = number.value, number.digits, number.notation.tolerance
    if tolerance is not None:
        reach = float(tolerance * (size(value) if number.notation.is_relative else 1)) * OVER
        written, noise = float(number.written()) - value, 10.0 ** -(digits + FINER)
        return (-reach, reach), (written - noise, written + noise), *(("0",) if number.accepts(0) else ())
    if value == 0:
        return ("0",)
    if number.is_count:
        return "=", *(_rounded_to(places, value) for places in range(digits, 0) if in_units(value, places))
    middle = float(value)
    ranges = _joined([(_short(low - middle, digits), _short(high - middle, digits)) for low, high in number.intervals])
    if number.places is None and isinstance(value, Fraction):  # a fraction is meant exactly
        return "=", *((low, high, "dx" if digits > 0 else "wdx") for low, high in ranges)
    return (*ranges, "0") if not in_units(value, digits) else tuple(ranges)


def rounded_further(number: Number, figures: int = 1) -> Spans:
    """As `Number.is_rounded_further`."""
    found, value, places = [], number.value, number.digits - 1
    while (places > 0 or number.digits < 0) and (units := in_units(value, places)) >= 10 ** (figures - 1):
        found.append(_rounded_to(places, value, either_way=figures > 1 and units > 10 and _is_half(value, places)))
        places -= 1
    return tuple(found)


def close(number: Number) -> Spans:
    """As `Number.is_close`."""
    spans = [*accepted(number), *rounded_further(number, 2)]
    if not number.is_count:
        if in_units(number.value, 0) >= (10 if number.places else 2):
            spans.append((*_rounded_to(0, number.value)[:2], "w"))
        if number.digits:
            reach = _short(CLOSE * 10.0**-number.digits, number.digits)
            spans.append((-reach, reach, "dx"))
    return tuple(spans)


def to_the_digit(number: Number) -> Spans:
    """Those of `accepted` that would be written as the number is."""
    value, written = number.value, number.written()
    if number.places is None and not isinstance(value, float):
        return ("=",) if written == value else ()
    # The replies that round to what is written lie the other way from the values to which a reply rounds.
    above, below, _ = _rounded_to(number.digits, value)
    low, high = (_short(float(written) - value - end, number.digits + 1) for end in (below, above))
    return tuple(
        span if isinstance(span, str) else (max(low, span[0]), min(high, span[1])) for span in accepted(number)
    )


def _rounded_to(places: int, value: Real, *, either_way: bool = False) -> tuple[float, float, int]:
    """A half rounds away from 0."""
    away, towards = _half_unit(places, OVER), _half_unit(places, OVER if either_way else UNDER)
    return (-towards, away, places) if value > 0 else (-away, towards, places)


@cache
def _half_unit(places: int, end: float) -> float:
    return _short(10.0**-places / 2 * end, places + 1)


def _joined(ranges: list[tuple[float, float]]) -> list[tuple[float, float]]:
    joined: list[tuple[float, float]] = []
    for low, high in sorted(ranges):
        if joined and low <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return joined


def _short(distance: Real, digits: int) -> float:
    return round(float(distance), digits + FINER)


def _is_half(value: Real, places: int) -> bool:
    top, bottom = value.as_integer_ratio()
    top, bottom = top * 10 ** max(0, places), bottom * 10 ** max(0, -places)
    return bool(2 * (top % bottom) == bottom)
