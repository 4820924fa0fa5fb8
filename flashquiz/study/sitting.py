"""One sitting: its queue, and what each answer does to the queue and the history. It prints nothing."""

from collections import deque
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple, TypeAlias

from flashquiz.deck.ask import ask
from flashquiz.problems.rng import Rng
from flashquiz.question.model import Question
from flashquiz.study.history.log import Attempt, History
from flashquiz.study.schedule.memory import AGAIN, GOOD, HARD, TRIES_A_DAY, Key, study_day
from flashquiz.study.schedule.plan import Units
from flashquiz.study.schedule.standing import Standing

GAP = 3  # other cards between a miss and its return
REDRAWS = 20

Clock: TypeAlias = Callable[[], datetime]  # the local time, with its offset


class Turn(NamedTuple):
    key: Key
    number: int  # its place in the sitting's plan, which its returns share
    tries: int = 0

    @property
    def again(self) -> "Turn":
        return self._replace(tries=self.tries + 1)


class Done(NamedTuple):
    """An answer, or without `attempt` a suspension."""

    turn: Turn
    attempt: Attempt | None = None
    event: int = 0


class Sitting:
    def __init__(
        self,
        history: History,
        units: Units,
        standing: Standing,
        keys: Iterable[Key],
        seed: int,
        clock: Clock,
        *,
        practice: bool = False,
        only: Question | None = None,
    ) -> None:
        """`standing` is kept up to date. With `only`, the sitting is that one question, asked once."""
        self.history, self.units, self.standing, self.seed = history, units, standing, seed
        self.clock, self.practice, self.only = clock, practice, only
        self.done: list[Done] = []
        self.gone: set[Key] = set()  # deleted from their decks meanwhile
        self._waiting = deque(keys)
        self._soon: list[Turn] = []  # the front of the queue, where cards return and change places
        self._drawn = 0
        self._questions = {Turn(self._waiting[0], 1): only} if only else {}

    @property
    def answers(self) -> list[tuple[Turn, Attempt]]:
        return [(turn, attempt) for turn, attempt, _ in self.done if attempt]

    @property
    def left(self) -> int:
        return len(self._soon) + len(self._waiting)

    def current(self) -> Turn | None:
        """The turn to ask now, passing over any card that another quiz has answered meanwhile."""
        while self._look_ahead():
            key = self._soon[0].key
            if self.practice or self.history.memory(key) == self.standing.memories.get(key):
                return self._soon[0]
            self._refresh(key)
            self.skip()
        return None

    def upcoming(self) -> list[Turn]:
        """The turns that could follow the current one."""
        return self._soon[1:2] or [self._soon[0].again]

    def question(self, turn: Turn) -> Question:
        if turn not in self._questions:
            card, rng = self.units[turn.key], Rng(self.seed, *turn.key, turn.number, turn.tries)
            asked = [old.prompt for other, old in self._questions.items() if other.key == turn.key]
            for _ in range(REDRAWS if card.generated else 1):
                question = ask(card, turn.key[2], rng.between(0, 2**48))
                if question.prompt not in asked:
                    break
            self._questions[turn] = question
        return self._questions[turn]

    def answer(self, attempt: Attempt) -> None:
        """Save the answer to the current turn. A miss comes back, a few times at most."""
        turn, now = self._soon[0], self.clock()
        event = self.history.record(turn.key, attempt, now, practice=self.practice)
        self.done.append(Done(self._soon.pop(0), attempt, event))
        self._refresh(turn.key)
        returns = attempt.grade == AGAIN and turn.tries + 1 < TRIES_A_DAY and not self.only
        if returns and (self.practice or self.standing.memories[turn.key].due <= study_day(now)):
            self._soon.insert(GAP, turn.again)
        self._part_from_sibling(turn)

    def skip(self) -> None:
        self._soon.pop(0)

    def suspend(self) -> None:
        turn = self._soon[0]
        self.history.suspend(turn.key, self.clock())
        self.standing.suspended.add(turn.key)
        self.done.append(Done(self._soon.pop(0)))

    def revise(self, edited: Units) -> None:
        """Go on with the cards as they are now. One that has left its deck is asked no more."""
        self.gone = {key for key, card in self.units.items() if key not in edited and card.deck.file}
        self.units |= {key: edited[key] for key in self.units.keys() & edited.keys()}
        if not self.only:
            self._questions.clear()  # an unchanged card draws the same numbers again
        self._soon = [turn for turn in self._soon if turn.key not in self.gone]
        self._waiting = deque(key for key in self._waiting if key not in self.gone)

    def undo(self) -> None:
        """Take back the last answer or suspension, and ask its question again."""
        turn, attempt, event = self.done[-1]
        if attempt:
            self.history.undo(event, self.clock())
        else:
            self.history.unsuspend([turn.key], self.clock())
            self.standing.suspended.discard(turn.key)
        self.done.pop()
        self._withdraw(turn)
        self._soon.insert(0, turn)

    @property
    def can_overrule(self) -> bool:
        attempt = self.done[-1].attempt if self.done else None
        return attempt is not None and attempt.grade == AGAIN

    def overrule(self) -> None:
        """Count the last answer as right after all."""
        attempt = self.done[-1].attempt
        assert attempt
        self.amend(attempt._replace(grade=HARD if attempt.hints else GOOD, slip=None, advice=None, checkpoints=None))

    def amend(self, attempt: Attempt) -> None:
        """Put this in the place of the last answer, which was a miss, if it adds anything."""
        turn, saved, event = self.done[-1]
        assert saved
        if (attempt.grade, attempt.checkpoints) == (saved.grade, saved.checkpoints):
            return
        self.done[-1] = Done(turn, attempt, self.history.undo(event, self.clock(), instead=attempt))
        self._refresh(turn.key)
        if attempt.grade != AGAIN:
            self._withdraw(turn)

    def _look_ahead(self) -> bool:
        self._soon = [turn for turn in self._soon if turn.key not in self.standing.suspended]
        while self._waiting and len(self._soon) <= GAP:
            self._drawn += 1
            if (key := self._waiting.popleft()) not in self.standing.suspended:
                self._soon.append(Turn(key, self._drawn))
        return bool(self._soon)

    def _part_from_sibling(self, last: Turn) -> None:
        for at, turn in enumerate(self._soon):
            if turn.key[:2] != last.key[:2] or turn.key == last.key:
                self._soon.insert(0, self._soon.pop(at))
                return

    def _withdraw(self, turn: Turn) -> None:
        self._soon = [other for other in self._soon if other != turn.again]
        self._refresh(turn.key)

    def _refresh(self, key: Key) -> None:
        if memory := self.history.memory(key):
            self.standing.memories[key] = memory
        else:
            self.standing.memories.pop(key, None)
