"""How long questions take: for this student, and for anyone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median

from flashquiz.deck.cards import Card
from flashquiz.study.schedule.memory import Key

USUAL_SECONDS = {None: 30.0, 1: 90.0, 2: 180.0, 3: 300.0}  # by level, where a concept has none
FEWEST_TIMED = 3


class Pace:
    def __init__(self, timed: Mapping[int | None, Sequence[float]] | None = None) -> None:
        """`timed` has the seconds of recent answers, by level."""
        own = {level: max(1, median(times)) for level, times in (timed or {}).items() if len(times) >= FEWEST_TIMED}
        self._seconds = USUAL_SECONDS | own

    def seconds(self, card: Card) -> float:
        return self._seconds[card.level]


def fitting(keys: Iterable[Key], cost: Callable[[Key], float], seconds: float) -> list[Key]:
    """The keys that fit the time, passing over any that is too long for what is left. There is always one."""
    chosen: list[Key] = []
    for key in keys:
        if (needed := cost(key)) <= seconds or not chosen:
            chosen.append(key)
            seconds -= needed
    return chosen
