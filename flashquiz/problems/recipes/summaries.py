"""Statistics of lists, exact where their numbers are."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from flashquiz.errors import InputError
from flashquiz.question.expression import checked, number, plus, sqrt

Number: TypeAlias = Fraction | float
Numbers: TypeAlias = Sequence[Number]


def total(values: Iterable[Number]) -> Number:
    """Checked at each step, since a sum of fractions can grow without bound."""
    so_far: Number = Fraction(0)
    for value in values:
        so_far = number(checked(plus(so_far, value)))
    return so_far


def product(values: Numbers) -> Number:
    so_far: Number = Fraction(1)
    for value in values:
        so_far = number(checked(so_far * value))
    return so_far


def dot(xs: Numbers, ys: Numbers) -> Number:
    if len(xs) != len(ys):
        raise InputError(f"the lists differ in length: {len(xs)} numbers and {len(ys)}.")
    return total(x * y for x, y in zip(xs, ys, strict=True))


def mean(xs: Numbers) -> Number:
    return total(xs) / len(xs)


def covariance(xs: Numbers, ys: Numbers) -> Number:
    x_mean, y_mean = mean(xs), mean(ys)
    return dot([plus(x, -x_mean) for x in xs], [plus(y, -y_mean) for y in ys]) / (len(xs) - 1)


def correlation(xs: Numbers, ys: Numbers) -> Number:
    return number(covariance(xs, ys) / sqrt(covariance(xs, xs) * covariance(ys, ys)))


def quantile(xs: Numbers, share: Number) -> Number:
    """By straight lines between the sorted values, as R and numpy have it."""
    if not (xs and 0 <= share <= 1):
        raise ValueError
    ordered, place = sorted(xs), share * (len(xs) - 1)
    low, high = ordered[math.floor(place)], ordered[math.ceil(place)]
    return low + (high - low) * (place - math.floor(place))


OF_ONE_LIST: dict[str, Callable[[Numbers], Any]] = {
    "sum": total,
    "prod": product,
    "mean": mean,
    "median": lambda xs: quantile(xs, Fraction(1, 2)),
    "var": lambda xs: covariance(xs, xs),
    "sd": lambda xs: sqrt(covariance(xs, xs)),
    "norm": lambda xs: sqrt(dot(xs, xs)),
    "min": min,
    "max": max,
    "all": all,
    "any": any,
}
OF_TWO_LISTS: dict[str, Callable[[Numbers, Numbers], Number]] = {"dot": dot, "cov": covariance, "cor": correlation}
