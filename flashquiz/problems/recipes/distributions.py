"""Probability distributions, with R's names and its order of arguments."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import NormalDist
from typing import Any

from flashquiz.question.expression import whole

LARGEST = 10**6  # degrees of freedom, trials or events
EXACT_TRIALS = 100
_TERMS, _TINY = 20_000, 1e-300


def _continued(first: float, term: Callable[[int], tuple[float, float]]) -> float:
    """1 / (first + a1 / (b1 + a2 / (b2 + ...))), by Lentz's method."""
    value = upper = first or _TINY
    lower = 0.0
    for a, b in map(term, range(1, _TERMS)):
        lower, upper = 1 / ((b + a * lower) or _TINY), (b + a / upper) or _TINY
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return 1 / value


def _beta(x: float, rest: float, a: float, b: float) -> float:
    """The regularised incomplete beta function. `rest` is 1 − x, without the digits that subtracting would lose."""
    if x <= 0 or rest <= 0:
        return float(x > 0)
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta(rest, x, b, a)

    def term(n: int) -> tuple[float, float]:
        m = n // 2
        return x * (-(a + m) * (a + b + m) if n % 2 else m * (b - m)) / ((a + n - 1) * (a + n)), 1

    scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b) + a * math.log(x) + b * math.log(rest)
    return math.exp(scale) / a * _continued(1, term)


def _gamma(x: float, a: float, *, upper: bool = False) -> float:
    """The regularised incomplete gamma function."""
    if x <= 0:
        return float(upper)
    scale = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x > a + 1:
        tail = scale * _continued(x + 1 - a, lambda n: (n * (a - n), x + 2 * n + 1 - a))
        return tail if upper else 1 - tail
    head = scale * _continued(a, lambda n: (x * (-(a + n // 2) if n % 2 else n // 2), a + n))
    return 1 - head if upper else head


def _size(value: Any) -> float:
    if not 0 < value <= LARGEST:
        raise ValueError
    return float(value)


def _chance(value: Any) -> Any:
    if not 0 <= value <= 1:
        raise ValueError
    return value


def pnorm(q: float, mean: float = 0, sd: float = 1) -> float:
    return math.erfc(-(q - mean) / math.sqrt(2) / NormalDist(mean, sd).stdev) / 2


def pt(q: float, df: float) -> float:
    square = float(q) ** 2
    tail = _beta(df / (df + square), square / (df + square), _size(df) / 2, 0.5) / 2
    return 1 - tail if q > 0 else tail


def pchisq(q: float, df: float) -> float:
    return _gamma(float(q) / 2, _size(df) / 2)


def pf(q: float, top: float, bottom: float) -> float:
    scaled = _size(top) * max(0, q)
    return _beta(scaled / (scaled + bottom), bottom / (scaled + bottom), top / 2, _size(bottom) / 2)


def _inverse(distribution: Callable[..., float], p: float, *sizes: float) -> float:
    """Of a distribution on the positive numbers, by halving its logarithm's range."""
    if not 0 < p < 1:
        raise ValueError
    low, high = -200.0, 200.0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if distribution(math.exp(middle), *sizes) < p else (low, middle)
    return math.exp(high)


def qt(p: float, df: float) -> float:
    if p == 0.5:
        _size(df)  # which must still be valid
        return 0.0
    return math.copysign(_inverse(lambda q: 1 - 2 * pt(-q, df), float(abs(2 * p - 1))), p - 0.5)


def dbinom(k: Any, n: Any, p: Any) -> Any:
    k, n, p = whole(k, LARGEST), whole(n, LARGEST), _chance(p)
    if n < 0:
        raise ValueError
    if not 0 <= k <= n or p in (0, 1):
        return int(k == n * p)
    if n <= EXACT_TRIALS and Fraction(p).denominator <= 1000:
        return math.comb(n, k) * p**k * (1 - p) ** (n - k)
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(ways + k * math.log(p) + (n - k) * math.log1p(-p))


def pbinom(k: Any, n: Any, p: Any) -> Any:
    k, n, p = math.floor(k), whole(_size(n), LARGEST), _chance(p)
    if not 0 <= k < n:
        return int(k >= n)
    if n <= EXACT_TRIALS:
        return sum(dbinom(each, n, p) for each in range(k + 1))
    return _beta(float(1 - p), float(p), n - k, k + 1)


def dpois(k: Any, rate: float) -> float:
    count = whole(k, LARGEST)
    return math.exp(count * math.log(_size(rate)) - rate - math.lgamma(count + 1)) if count >= 0 else 0.0


DISTRIBUTIONS: dict[str, Callable[..., Any]] = {
    "pnorm": pnorm,
    "qnorm": lambda p, mean=0, sd=1: NormalDist(mean, sd).inv_cdf(float(p)),
    "pt": pt,
    "qt": qt,
    "pchisq": pchisq,
    "qchisq": partial(_inverse, pchisq),
    "pf": pf,
    "qf": partial(_inverse, pf),
    "dbinom": dbinom,
    "pbinom": pbinom,
    "dpois": dpois,
    "ppois": lambda k, rate: _gamma(_size(rate), _size(math.floor(k) + 1), upper=True) if k >= 0 else 0.0,
}
