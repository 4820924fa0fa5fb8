"""The exam plan. It only adds to a day's work and stores no due dates, so it ends with the exam."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from flashquiz.study.schedule.memory import Day, Key, Memory, days_above

STRONG = 0.98  # the recall wanted of each card on the day
FINAL_DAYS = 6  # the least over which the last round of reviews is spread
SETTLING_DAYS = 7  # new cards are met this long before the exam, where there is time
LAST_EVENING = 0.5  # its share of the last round, against 1 for the days before it

_HOLDS = days_above(STRONG, 1)


class Exam(NamedTuple):
    day: Day
    announced: Day

    def days_for_new_cards(self, today: Day) -> int:
        """Over how many days, from today, the cards not yet met are spread."""
        deadline = self.day - min(SETTLING_DAYS, math.ceil((self.day - self.announced) / 3))
        return deadline - today if today < deadline else math.ceil((self.day - today) / 2)

    def finds_weak(self, memory: Memory) -> bool:
        """Whether the card needs another review to be strong on the day."""
        return self.day - memory.last > max(1, _HOLDS * memory.stability)

    def brought_forward(self, memories: Mapping[Key, Memory], today: Day, new: int) -> list[Key]:
        """Today's share of the last round: the strongest cards first, since they keep longest.

        What is due, new or done today counts towards the share, so that asking twice gives no more.
        """
        left = self.day - today
        busy, ready = new, []
        for key, memory in memories.items():
            if memory.last >= today or memory.due <= today:
                busy += 1
            elif left <= max(FINAL_DAYS, _HOLDS * memory.stability) and self.finds_weak(memory):
                ready.append(key)
        share = math.ceil((busy + len(ready)) / max(1, left - 1 + LAST_EVENING))
        return sorted(ready, key=lambda key: -memories[key].stability)[: max(0, share - busy)]
