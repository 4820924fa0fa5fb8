"""What to drill when the schedule is not in charge."""

from itertools import chain, cycle, islice

from flashquiz.problems.rng import Rng
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.schedule.memory import AGAIN, Day, Key, recall
from flashquiz.study.schedule.plan import Units, siblings_apart
from flashquiz.study.schedule.standing import Standing

BUILT_IN = ""  # the namespace of problems that are in no deck
UNSEEN = 0.7  # ranks a card never met after those missed, and before those known


def weakest_first(
    units: Units, standing: Standing, practised: dict[Key, tuple[Day, int]], today: Day, seed: int, limit: int
) -> list[Key]:
    """Up to `limit` turns. Problems come round again to fill them, as their numbers change."""
    random = Rng(seed, "practice").random

    def strength(key: Key) -> tuple[float, int, float]:
        memory = standing.memories.get(key)
        # A week ahead, since any card just answered is at 100% today.
        chance = recall(memory, today + 7) if memory else UNSEEN
        day, grade = practised.get(key, (0, 0))
        if grade and not (memory and memory.last > day):
            chance = 0 if grade == AGAIN else chance + 1 / (1 + max(0, today - day))
        return chance, units[key].level or 0, random()

    keys = sorted((key for key in units if key not in standing.suspended), key=strength)
    keys = list(Levels(units, standing).within_reach(keys, set()))
    problems = [key for key in keys if units[key].generated]
    return list(islice(chain(siblings_apart(keys[:limit]), cycle(problems)), limit))
