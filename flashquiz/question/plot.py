"""A plot as data: two axes, and what is drawn between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]


class Axis(NamedTuple):
    """Its ticks are evenly spaced. Those of an axis of `names` stand in the middle of their bands."""

    label: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    names: bool = False

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    boxes: tuple[Box, ...] = ()
    lines: tuple[tuple[Point, ...], ...] = ()
    dots: tuple[Point, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return self.x.label, self.y.label, *(name for _, name in self.y.ticks if self.y.names)


def bands(label: str, names: Sequence[str]) -> Axis:
    """An axis with a band for each name, from the top down."""
    ticks = tuple((float(-at), name) for at, name in enumerate(names))[::-1]
    return Axis(label, 0.5 - len(names), 0.5, ticks, names=True)


def bar(band: int, left: float, right: float) -> Box:
    return Box(left, -band - 0.3, right, 0.3 - band)
