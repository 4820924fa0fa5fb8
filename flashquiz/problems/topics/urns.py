"""Urns of coloured balls, and the chance of each draw from them."""

import math
import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from flashquiz.errors import InputError
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.rounding import Real


def balls_in(typed: str) -> Counter[str]:
    balls: Counter[str] = Counter()
    for item in re.sub(r"\s*[=:]\s*", "=", typed.lower()).replace(",", " ").split():
        if not (found := re.fullmatch(r"([^=]+)=([0-9]{1,9})", item)):
            raise InputError(f'write an urn as "black=1 white=2", not "{typed}".')
        balls[found[1]] += int(found[2])
    inputs.require(balls.total(), f'the urn "{typed}" is empty.')
    return balls


class Draws(NamedTuple):
    urns: list[Counter[str]]
    pick: int | None  # from 0. None if any of several will do.
    colours: list[str]
    replacement: bool

    @property
    def events(self) -> list[str]:
        return self.colours if self.pick is None or len(self.urns) == 1 else [f"urn {self.pick + 1}", *self.colours]

    @property
    def label(self) -> str:
        between = " and " if len(self.colours) == 1 else ", "
        return f"P({between.join(self.events)})"

    def shares(self, urn: Counter[str], total: int, fewer_of_it: bool, fewer_in_all: bool) -> list[tuple[int, int]]:
        """For each draw, the balls of its colour and all the balls that the urn then holds."""
        return [
            (
                max(0, urn[colour] - self.colours[:at].count(colour)) if fewer_of_it else urn[colour],
                max(1, total - at) if fewer_in_all else total,
            )
            for at, colour in enumerate(self.colours)
        ]

    def within(self, urn: Counter[str]) -> Fraction:
        shares = self.shares(urn, urn.total(), not self.replacement, not self.replacement)
        return math.prod((Fraction(*share) for share in shares), start=Fraction(1))

    def from_any_urn(self) -> Real:
        return ratio(sum(map(self.within, self.urns)), len(self.urns))

    def orders(self) -> int:
        return math.factorial(len(self.colours)) // math.prod(map(math.factorial, Counter(self.colours).values()))


def shares_of(draws: Draws, at: int, work: Working) -> list[tuple[int, int]]:
    """The chance of each event in turn, as so many out of so many."""
    count, shrinks = len(draws.urns), not draws.replacement
    slips = {(NOT_REDUCED if shrinks else REDUCED): (not shrinks, not shrinks)}
    if shrinks:
        slips |= {TOTAL_NOT_REDUCED: (True, False), COUNT_NOT_REDUCED: (False, True)}
    urn = work.unless(draws.urns[at], {OTHER_URN: draws.urns[at - 1]} if count > 1 else {})
    total = urn.total() if draws.pick is None else work.number("Balls", urn.total(), "Count all that this urn holds.")
    shares = draws.shares(urn, int(total), *work.unless((shrinks, shrinks), slips))
    shares = work.chosen(shares, {ODDS: lambda: [(top, size - top) for top, size in shares]})
    by_size = urn.total(), sum(each.total() for each in draws.urns)
    return [work.unless((1, count), {URN_BY_SIZE: by_size}), *shares] if count > 1 else shares


NOT_REDUCED = common_slip("replacement", "You did not reduce the counts. Each ball drawn stays out of the urn.")
REDUCED = common_slip("replacement", "You reduced the counts. Each ball goes back, so they stay the same.")
TOTAL_NOT_REDUCED = common_slip("total-not-reduced", "You did not reduce the total. It falls by 1 at each draw.")
COUNT_NOT_REDUCED = slip("count-not-reduced", "You reduced the total but not the colour's count. Both fall.")
URN_BY_SIZE = slip("urn-by-size", "You weighted the urns by their balls. Each urn is equally likely.")
OTHER_URN = slip("other-urn", "You used the balls of another urn.")
ODDS = slip("odds", "You divided by the other balls. Divide by all of the balls.")
