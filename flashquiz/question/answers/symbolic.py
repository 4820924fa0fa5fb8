"""A formula, which is right if it has the answer's value wherever we try it."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from flashquiz.errors import InputError
from flashquiz.question import algebra
from flashquiz.question.answers.base import Answer
from flashquiz.question.blocks import Blocks, Math, para
from flashquiz.question.expression import CONSTANTS, evaluate

POINTS, FEWEST_POINTS = 20, 6
EQUAL, ALIKE = 1e-7, 0.02  # relative differences: the second is of a formula whose numbers were rounded
SPANS = ((-5, 5), (0, 1), (5, 100), (-100, -5))  # in turn, until the formula is defined at enough points
_STRIDES = (0.618_034, 0.414_214, 0.732_051, 0.236_068, 0.645_751)  # which spread points evenly, and apart by symbol


@dataclass(frozen=True)
class Symbolic(Answer):
    """`value` is the formula as text, in these `symbols`."""

    value: str
    symbols: tuple[str, ...]

    def _parse(self, text: str) -> str:
        text = text.rpartition("=")[2].strip()
        formula = algebra.explicit(text, self.symbols)
        if unknown := algebra.symbols_in(algebra.tidied(formula, _nothing)) - {*self.symbols, *CONSTANTS}:
            raise InputError(f'"{min(unknown)}" has no meaning here. Write it in {", ".join(self.symbols)}.')
        return formula

    @property
    def how_to_type(self) -> str:
        return f"Type a formula, like this: 3{self.symbols[0]}^2 + sqrt({self.symbols[0]})"

    @property
    def instruction(self) -> str:
        return "Write its numbers exactly, as in 1/3."

    @cached_property
    def samples(self) -> list[tuple[dict[str, float], float]]:
        found: list[tuple[dict[str, float], float]] = []
        formula = algebra.explicit(self.value)
        for low, high in SPANS:
            if len(found) >= FEWEST_POINTS:
                break
            for at in range(1, POINTS + 1):
                shares = (
                    (at * _STRIDES[n % len(_STRIDES)] * (1 + n // len(_STRIDES))) % 1 for n in range(len(self.symbols))
                )
                point = {name: low + (high - low) * share for name, share in zip(self.symbols, shares, strict=True)}
                with suppress(InputError, OverflowError):
                    found.append((point, float(evaluate(formula, point))))
        return found

    def _agrees(self, reply: str, tolerance: float) -> bool:
        formula = algebra.explicit(reply, self.symbols)
        with suppress(InputError, OverflowError):
            return bool(self.samples) and all(
                math.isclose(float(evaluate(formula, point)), value, rel_tol=tolerance, abs_tol=0 if value else 1e-9)
                for point, value in self.samples
            )
        return False

    def accepts(self, reply: str) -> bool:
        return self._agrees(reply, EQUAL)

    def is_rounded_further(self, reply: str, figures: int = 1) -> bool:
        return bool(re.search(r"\.\d\d", reply)) and not self.accepts(reply) and self._agrees(reply, ALIKE)

    def shown(self) -> Blocks:
        formula = Math(algebra.written(algebra.tidied(self.value, _nothing), tex=True))
        return (para(f"{self.label}: " if self.label else "", formula),)

    def at_a_glance(self, right: Self) -> Iterator[str]:
        yield self.value.replace("-", "−")

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "value": self.value, "in": list(self.symbols)}


def _nothing(name: str) -> None:
    return None
