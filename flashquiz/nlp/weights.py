"""tf and idf, under each convention in use."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

from flashquiz.question.rounding import Real

Tf: TypeAlias = Literal["log", "length", "raw", "sublinear"]
Idf: TypeAlias = Literal["log10", "ln", "log2", "smooth", "plus-one"]
Weighting: TypeAlias = Callable[[Real, Real], Real]

TF: dict[Tf, Weighting] = {
    "log": lambda count, length: math.log10(1 + count),
    "length": lambda count, length: float(count / length),
    "raw": lambda count, length: count,
    "sublinear": lambda count, length: 1 + math.log10(count) if count else 0.0,
}
IDF: dict[Idf, Weighting] = {
    "log10": lambda n, df: math.log10(n / df),
    "ln": lambda n, df: math.log(n / df),
    "log2": lambda n, df: math.log2(n / df),
    "smooth": lambda n, df: math.log((1 + n) / (1 + df)) + 1,
    "plus-one": lambda n, df: math.log(n / df) + 1,
}
TF_WRITTEN = {"log": "log₁₀(1 + {c})", "length": "{c} / {length}", "raw": "{c}", "sublinear": "1 + log₁₀({c})"}
IDF_WRITTEN = {
    "log10": "log₁₀({n}/{df})",
    "ln": "ln({n}/{df})",
    "log2": "log₂({n}/{df})",
    "smooth": "ln((1 + {n}) / (1 + {df})) + 1",
    "plus-one": "ln({n}/{df}) + 1",
}
