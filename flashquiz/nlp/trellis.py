"""One step along a hidden Markov model's trellis, exactly."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import mul
from typing import TypeAlias

from flashquiz.question.rounding import Real

Pool: TypeAlias = Callable[[Iterable[int]], int]  # max for Viterbi, and sum for the forward algorithm


class Transitions:
    """Kept as whole numbers over one denominator, which multiply some thirty times faster than fractions."""

    def __init__(self, rows: Sequence[Sequence[Real]]) -> None:
        self._into = [_whole(column) for column in zip(*rows, strict=True)]

    def step(self, before: Sequence[Real], emissions: Sequence[Real], pool: Pool) -> tuple[Real, ...]:
        """Each state's score, from those of the word before."""
        scores, below = _whole(before)
        chances = (emission.as_integer_ratio() for emission in emissions)
        return tuple(
            Fraction(top and top * pool(map(mul, scores, column)), below * under * bottom)
            for (column, under), (top, bottom) in zip(self._into, chances, strict=True)
        )

    def best_before(self, before: Sequence[Real], state: int) -> list[int]:
        """The back-pointer of this state, and then any that tie with it."""
        ways = list(map(mul, _whole(before)[0], self._into[state][0]))
        best = max(ways)
        return [at for at, way in enumerate(ways) if way == best]


def _whole(numbers: Sequence[Real]) -> tuple[list[int], int]:
    pairs = [number.as_integer_ratio() for number in numbers]
    below = math.lcm(*(bottom for _, bottom in pairs))
    return [top * (below // bottom) for top, bottom in pairs], below
