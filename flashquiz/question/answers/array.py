"""A vector or a matrix whose places have no names, as in linear algebra."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from flashquiz.question.answers.grid import Grid
from flashquiz.question.blocks import Blocks, Math, Strong, para


@dataclass(frozen=True)
class Array(Grid):
    @property
    def how_to_type_less(self) -> str:
        return ""

    def shown(self) -> Blocks:
        shown = Math(matrix_tex(self._printed())) if self.rows else Strong(self.in_brief())
        return (para(f"{self.label} = " if self.label else "", shown, f" {self.notation.unit}".rstrip()),)


def matrix_tex(rows: Iterable[Iterable[str]]) -> str:
    body = r" \\ ".join(" & ".join(map(number_tex, row)) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def number_tex(number: str) -> str:
    return re.sub(r"(?<=\d)[eE]\+?(-?)0*(\d+)", r"\\times10^{\1\2}", number.replace("−", "-"))
