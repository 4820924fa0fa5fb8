"""The order of a sitting's turns."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from flashquiz.study.schedule.memory import Key

GAP = 3  # other cards between a turn and its sequel


class Turn(NamedTuple):
    key: Key
    number: int  # its place in the sitting's plan, which its sequels share
    tries: int = 0
    reason: Literal["", "again", "proof", "easier"] = ""  # for a sequel


class Queue:
    def __init__(self, keys: Iterable[Key]) -> None:
        self._waiting = deque(keys)
        self._soon: list[Turn] = []  # the front, where cards return and change places
        self._held: list[Turn] = []  # until their level opens
        self._drawn = 0

    def __len__(self) -> int:
        return len(self._soon) + len(self._waiting)

    @property
    def unasked(self) -> int:
        """The cards that are yet to have their first turn."""
        return len(self._waiting) + sum(not turn.tries for turn in (*self._soon, *self._held))

    def front(self, is_locked: Callable[[Key], bool]) -> Turn | None:
        opened = [turn for turn in self._held if not is_locked(turn.key)]
        self._held = [turn for turn in self._held if turn not in opened]
        self._soon += opened
        while True:
            while self._waiting and len(self._soon) <= GAP:
                self._drawn += 1
                self._soon.append(Turn(self._waiting.popleft(), self._drawn))
            if not (self._soon and is_locked(self._soon[0].key)):
                return self._soon[0] if self._soon else None
            self._held.append(self._soon.pop(0))

    def second(self) -> Turn | None:
        return self._soon[1] if len(self._soon) > 1 else None

    def pop(self) -> Turn:
        return self._soon.pop(0)

    def add(self, turn: Turn, *, at_once: bool = False) -> None:
        self._soon.insert(0 if at_once else GAP, turn)

    def bring_forward(self, is_wanted: Callable[[Turn], bool]) -> None:
        if turn := next(filter(is_wanted, self._soon), None):
            self._soon.remove(turn)
            self._soon.insert(0, turn)

    def withdraw(self, turn: Turn | None) -> None:
        self._soon = [other for other in self._soon if other != turn]

    def drop(self, is_unwanted: Callable[[Key], bool]) -> None:
        self._soon, self._held = ([it for it in turns if not is_unwanted(it.key)] for turns in (self._soon, self._held))
        self._waiting = deque(key for key in self._waiting if not is_unwanted(key))

    def drop_last(self) -> bool:
        """Give up the last card that has had no turn, if there is one."""
        if self._waiting:
            self._waiting.pop()
            return True
        unasked = [turn for turn in (*self._soon, *self._held) if not turn.tries]
        if last := max(unasked, key=lambda turn: turn.number, default=None):
            (self._held if last in self._held else self._soon).remove(last)
        return last is not None
