"""Arithmetic on short vectors, exact where their numbers are."""

import math
from collections.abc import Sequence
from fractions import Fraction

from flashquiz.question.rounding import Real

_LARGEST_EXPONENT = 10


def dot(u: Sequence[Real], v: Sequence[Real]) -> Real:
    return settled(sum(a * b for a, b in zip(u, v, strict=True)))


def length(u: Sequence[Real]) -> float:
    return math.hypot(*u)


def plus(u: Sequence[Real], v: Sequence[Real]) -> list[Real]:
    return [settled(a + b) for a, b in zip(u, v, strict=True)]


def minus(u: Sequence[Real], v: Sequence[Real]) -> list[Real]:
    return [settled(a - b) for a, b in zip(u, v, strict=True)]


def ratio(top: Real, bottom: Real) -> Real:
    """Exact, where Python would make a float of two ints."""
    return top / bottom if isinstance(top, float) or isinstance(bottom, float) else Fraction(top, bottom)


def softmax_shift(scores: Sequence[Real]) -> Real:
    """What to take from every score to keep its exponential short. That leaves the softmax as it was."""
    top = max(scores)
    return 0 if -_LARGEST_EXPONENT <= top <= _LARGEST_EXPONENT else top


def settled(value: Real) -> Real:
    """Without the noise that would print 0.1 + 0.2 - 0.3 as 5.6e-17."""
    return round(value, 13) if isinstance(value, float) else value
