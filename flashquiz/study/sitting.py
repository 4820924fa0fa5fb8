"""One sitting: what each answer does to the history, and which turn follows from it. It prints nothing."""

import time
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple, TypeAlias

from flashquiz.deck.ask import ask, like
from flashquiz.problems.rng import Rng
from flashquiz.question.model import Question
from flashquiz.study.history.attempts import Attempt
from flashquiz.study.history.log import History
from flashquiz.study.queue import Queue, Turn
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.schedule.memory import AGAIN, GOOD, HARD, TRIES_A_DAY, Key, study_day
from flashquiz.study.schedule.plan import Units
from flashquiz.study.schedule.skills import MOST_TURNS, Help, Record, Skill
from flashquiz.study.schedule.standing import Standing

REDRAWS = 20
FEWEST_RETURNS = 6  # a longer sitting has room for one return of each card

Clock: TypeAlias = Callable[[], datetime]  # the local time, with its offset


class Manner(NamedTuple):
    """How a sitting is run."""

    practice: bool = False  # the schedule is left alone
    teaches: bool = False  # with examples, and help that fades
    steps: bool = False  # every checkpoint is asked, always
    minutes: int | None = None


class Done(NamedTuple):
    """An answer, or without `attempt` a suspension."""

    turn: Turn
    attempt: Attempt | None = None
    event: int = 0
    sequel: Turn | None = None


class Sitting:
    def __init__(
        self,
        history: History,
        units: Units,
        standing: Standing,
        keys: Sequence[Key],
        seed: int,
        clock: Clock,
        manner: Manner,
        only: Question | None = None,
    ) -> None:
        """`standing` is kept up to date. With `only`, the sitting is that one question, asked once."""
        self.history, self.units, self.standing, self.seed = history, units, standing, seed
        self.clock, self.manner, self.only = clock, manner, only
        self.levels = Levels(units, standing)
        self.queue = Queue(keys)
        self.done: list[Done] = []
        self.gone: set[Key] = set()  # deleted from their decks meanwhile
        self._returns = max(FEWEST_RETURNS, len(keys))
        self._started = time.monotonic()
        self._tries_before = {skill: len(record.tries) for skill, record in standing.records.items()}
        self._questions = {Turn(keys[0], 1): only} if only else {}

    @property
    def answers(self) -> list[tuple[Turn, Attempt]]:
        return [(each.turn, each.attempt) for each in self.done if each.attempt]

    @property
    def is_out_of_time(self) -> bool:
        return self.manner.minutes is not None and time.monotonic() - self._started > 60 * self.manner.minutes

    def current(self) -> Turn | None:
        """The turn to ask now, passing over any card that another quiz has answered meanwhile."""
        while turn := self.queue.front(self.levels.is_locked):
            key = turn.key
            is_changed = not self.manner.practice and self.history.memory(key) != self.standing.memories.get(key)
            if not (is_changed or key in self.standing.suspended or self._is_needless(turn)):
                return turn
            self._refresh(key)
            self.queue.pop()
        return None

    def _is_needless(self, turn: Turn) -> bool:
        """Another card of its skill may have passed it meanwhile, or put it to rest."""
        if turn.key not in self.levels.skills or turn.reason == "easier":
            return False
        return self.is_resting(turn.key) or (turn.reason == "proof" and self._is_proved(self.levels.skills[turn.key]))

    def _is_proved(self, skill: Skill) -> bool:
        return self.levels.is_passed(skill) and not self.levels.record(skill).tries[-1].guided

    def question(self, turn: Turn) -> Question:
        if turn not in self._questions:
            card, rng = self.units[turn.key], Rng(self.seed, *turn.key, turn.number, turn.tries)
            asked = [old.wording for other, old in self._questions.items() if other.key == turn.key]
            for _ in range(REDRAWS if card.generated else 1):
                question = ask(card, turn.key[2], rng.between(0, 2**48))
                if question.wording not in asked and not self._is_too_special(turn.key, question):
                    break
            self._questions[turn] = question
        return self._questions[turn]

    def example(self, turn: Turn) -> Question | None:
        """Another problem to show worked, if the student needs one and the card has one."""
        if not (turn.key in self.levels.skills and self.manner.teaches) or self.only:
            return None
        if self.help(turn) != "example" and not self.levels.is_unmet_convention(turn.key):
            return None
        problem, rng = self.question(turn), Rng(self.seed, "example", *turn.key, turn.number, turn.tries)
        card = like(self.units[turn.key], problem)
        examples = (ask(card, seed=rng.between(0, 2**48)) for _ in range(REDRAWS if problem.steps else 0))
        others = (example for example in examples if example.wording != problem.wording)
        return next((example for example in others if not self._is_too_special(turn.key, example)), None)

    def _is_too_special(self, key: Key, question: Question) -> bool:
        """An answer of 0 neither shows a method nor proves it, so it waits until the skill is passed."""
        card, numbers = self.units[key], question.answers[-1].numbers()
        if not (card.kind and numbers) or any(numbers):
            return False
        return key in self.levels.skills and not self.levels.is_passed(self.levels.skills[key])

    def help(self, turn: Turn) -> Help:
        skill = self.levels.skills.get(turn.key)
        return self.levels.record(skill).help if skill and self.manner.teaches and not self.only else "none"

    def has_met(self, turn: Turn) -> bool:
        return turn.key in self.levels.skills and self.levels.record(self.levels.skills[turn.key]).has_met()

    def is_resting(self, key: Key) -> bool:
        if not self.manner.practice:
            return self.levels.is_resting(key, study_day(self.clock()))
        skill = self.levels.skills[key]
        here = Record(self.levels.record(skill).tries[self._tries_before.get(skill, 0) :])
        return here.misses_in_a_row >= TRIES_A_DAY

    def answer(self, attempt: Attempt) -> None:
        """Save the answer to the current turn."""
        turn = self.current_turn
        is_practice = self.manner.practice or turn.reason == "easier"
        event = self.history.record(turn.key, attempt, self.clock(), practice=is_practice)
        self.queue.pop()
        self._go_on_from(turn, attempt, event)

    @property
    def current_turn(self) -> Turn:
        turn = self.queue.front(self.levels.is_locked)
        assert turn
        return turn

    def skip(self) -> None:
        self.queue.pop()

    def suspend(self) -> None:
        turn = self.current_turn
        self.history.suspend(turn.key, self.clock())
        self.standing.suspended.add(turn.key)
        self.levels = Levels(self.units, self.standing)
        self.done.append(Done(self.queue.pop()))

    def revise(self, edited: Units) -> None:
        """Go on with the cards as they are now. One that has left its deck is asked no more."""
        self.gone = {key for key, card in self.units.items() if key not in edited and card.deck.file}
        self.units |= {key: edited[key] for key in self.units.keys() & edited.keys()}
        self.levels = Levels({key: card for key, card in self.units.items() if key not in self.gone}, self.standing)
        if not self.only:
            self._questions.clear()  # an unchanged card draws the same numbers again
        self.queue.drop(self.gone.__contains__)

    def undo(self) -> None:
        """Take back the last answer or suspension, and ask its question again."""
        turn, attempt, event, sequel = self.done[-1]
        if attempt:
            self.history.undo(event, self.clock())
        else:
            self.history.unsuspend([turn.key], self.clock())
            self.standing.suspended.discard(turn.key)
            self.levels = Levels(self.units, self.standing)
        self.done.pop()
        self._refresh(turn.key)
        self.queue.withdraw(sequel)
        self.queue.add(turn, at_once=True)

    @property
    def can_overrule(self) -> bool:
        attempt = self.done[-1].attempt if self.done else None
        return attempt is not None and attempt.grade == AGAIN

    def overrule(self) -> None:
        """Count the last answer as right after all."""
        attempt = self.done[-1].attempt
        assert attempt
        grade = HARD if attempt.hints or attempt.guided else GOOD
        self.amend(attempt._replace(grade=grade, slip=None, advice=None, checkpoints=None))

    def amend(self, attempt: Attempt) -> None:
        """Put this in the place of the last answer, which was a miss, if it adds anything."""
        turn, saved, event, sequel = self.done[-1]
        assert saved
        if (attempt.grade, attempt.checkpoints) == (saved.grade, saved.checkpoints):
            return
        event = self.history.undo(event, self.clock(), instead=attempt)
        if attempt.grade == AGAIN:
            self.done[-1] = Done(turn, attempt, event, sequel)
            self._refresh(turn.key)
        else:
            self.done.pop()
            self.queue.withdraw(sequel)
            self._go_on_from(turn, attempt, event)

    def _go_on_from(self, turn: Turn, attempt: Attempt, event: int) -> None:
        self._refresh(turn.key)
        sequel = None if self.only or turn.reason == "easier" else self._sequel(turn, attempt)
        self.done.append(Done(turn, attempt, event, sequel))
        # Help fades while it is fresh. Everything else is kept apart from its like, so that skills are mixed.
        at_once = sequel is not None and (sequel.reason == "easier" or bool(attempt.guided))
        if sequel:
            self.queue.add(sequel, at_once=at_once)
        if not at_once:
            self.queue.bring_forward(lambda other: not self._are_alike(turn.key, other.key))

    def _sequel(self, turn: Turn, attempt: Attempt) -> Turn | None:
        key, skill, tries = turn.key, self.levels.skills.get(turn.key), turn.tries + 1
        if attempt.grade != AGAIN:
            wanted = skill and tries < MOST_TURNS and not self.is_resting(key) and self._needs_proof(turn, skill)
            return turn._replace(tries=tries, reason="proof") if wanted else None
        if sum(each.sequel is not None and each.sequel.reason != "proof" for each in self.done) >= self._returns:
            return None
        if skill and self.is_resting(key):
            easier = self._easier(key, skill)
            return Turn(easier, turn.number, tries, "easier") if easier else None
        is_due = self.manner.practice or self.standing.memories[key].due <= study_day(self.clock())
        has_tries = tries < (MOST_TURNS if skill else TRIES_A_DAY)
        return turn._replace(tries=tries, reason="again") if is_due and has_tries else None

    def _needs_proof(self, turn: Turn, skill: Skill) -> bool:
        if self.manner.steps or self._is_proved(skill) or not (self.manner.teaches or self.levels.holds_up(skill)):
            return False
        if self.question(turn._replace(tries=turn.tries + 1, reason="proof")).wording == self.question(turn).wording:
            return False
        return not self.manner.practice or self.queue.drop_last()  # practice asks the number that it was told to

    def _easier(self, key: Key, skill: Skill) -> Key | None:
        """A card of the level below, with the same conventions if there is one."""
        below = self.levels.below(skill)
        keys = [each for each in self.levels.cards[below] if not self.is_resting(each)] if below else []
        pinned = getattr(self.units[key].content, "pinned", None)
        return min(keys, key=lambda each: getattr(self.units[each].content, "pinned", None) != pinned, default=None)

    def _are_alike(self, first: Key, second: Key) -> bool:
        kind = self.units[first].kind
        return (first[:2] == second[:2] and first != second) or bool(kind and kind == self.units[second].kind)

    def _refresh(self, key: Key) -> None:
        if memory := self.history.memory(key):
            self.standing.memories[key] = memory
        else:
            self.standing.memories.pop(key, None)
        if skill := self.levels.skills.get(key):
            self.standing.records[skill] = self.history.records(skill).get(skill, Record())
