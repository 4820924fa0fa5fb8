"""Choosing a mock's questions. Every card is about as likely as any other, so its marks test those of `stats`."""

from collections.abc import Sequence

from flashquiz.problems.rng import Rng
from flashquiz.study.schedule.memory import Key
from flashquiz.study.schedule.pace import Pace, fitting
from flashquiz.study.schedule.plan import Units

SLACK = 1.25  # for reading, typing and checking


def choose(units: Units, minutes: int, seed: int) -> list[Key]:
    """Concepts, and then problems from easy to hard. An exam does not wait, so the pace is anyone's."""
    rng, pace, budget = Rng("mock", seed), Pace(), 60 * minutes

    def seconds(key: Key) -> float:
        return SLACK * pace.seconds(units[key])

    share = min(1, budget / sum(map(seconds, units)))
    kinds = {kind: at for at, kind in enumerate(dict.fromkeys(card.kind for card in units.values()))}
    problems = [key for key in rng.shuffled(list(units)) if units[key].generated]
    problems.sort(key=lambda key: kinds[units[key].kind])
    problems = rng.shuffled(_evenly(problems, max(1, round(share * len(problems))), rng))
    concepts = [key for key in units if not units[key].generated]
    for_problems = budget - share * sum(map(seconds, concepts)) / 2
    if concepts:
        problems = [key for key in problems if seconds(key) <= for_problems]
    problems = fitting(problems, seconds, for_problems)
    count = int((budget - sum(map(seconds, problems))) / seconds(concepts[0])) if concepts else 0
    one_side_each = {key[:2]: key for key in _evenly(concepts, count, rng)}
    return [*one_side_each.values(), *sorted(problems, key=lambda key: units[key].level or 0)]


def _evenly(keys: Sequence[Key], count: int, rng: Rng) -> list[Key]:
    """One from each of so many equal stretches."""
    count = min(count, len(keys))
    return [rng.choice(keys[at * len(keys) // count : (at + 1) * len(keys) // count]) for at in range(count)]
