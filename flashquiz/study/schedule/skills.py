"""What a student's answers say about one skill, and so what help its next problem needs."""

from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from flashquiz.deck.cards import Card
from flashquiz.study.schedule.memory import TRIES_A_DAY, Day, Key

PROOFS = 2  # right answers with no help, on different numbers, that pass a skill
MISSES_BEFORE_HELP = 2
MOST_TURNS = 6  # in a day, at a skill that is not passed
RECENT = 5  # the problems by which a skill is judged

Help: TypeAlias = Literal["example", "steps", "none"]


class Skill(NamedTuple):
    """A kind at a level, in whatever deck. A recipe is a skill by itself, under its id and namespace."""

    name: str
    level: int = 0
    namespace: str = ""


def skill_of(key: Key, kind: str | None, level: int | None) -> Skill:
    return Skill(kind, level or 0) if kind else Skill(key[1], namespace=key[0])


def skill_on(card: Card) -> Skill:
    return skill_of((card.deck.namespace, card.id, ""), card.kind, card.level)


class Try(NamedTuple):
    key: Key
    day: Day
    event: str  # review, practice or mock
    missed: bool
    unaided: bool  # right at once, with no hint and no steps asked for
    guided: bool
    given: str | None


class Record(NamedTuple):
    """Every try at a skill, oldest first."""

    tries: tuple[Try, ...] = ()

    @property
    def proofs(self) -> int:
        return len({each.given for each in self.tries if each.unaided})

    @property
    def accuracy(self) -> float:
        """The share solved unaided, of the latest problems that were asked without their steps."""
        recent = [each.unaided for each in self.tries if not each.guided][-RECENT:]
        return sum(recent) / max(1, len(recent))

    @property
    def misses_in_a_row(self) -> int:
        return sum(1 for _ in takewhile(lambda each: each.missed, reversed(self.tries)))

    @property
    def is_spent(self) -> bool:
        """Whether tries like these are enough for one day."""
        return self.misses_in_a_row >= TRIES_A_DAY or (len(self.tries) >= MOST_TURNS and self.proofs < PROOFS)

    def in_quiz_on(self, day: Day) -> "Record":
        return Record(tuple(each for each in self.tries if each.day == day and each.event == "review"))

    def has_met(self, key: Key | None = None) -> bool:
        """The skill, or this card of it. A question failed in a mock has taught nothing."""
        return any(key in (None, each.key) and not (each.event == "mock" and each.missed) for each in self.tries)

    @property
    def help(self) -> Help:
        if not self.has_met() or self.misses_in_a_row >= TRIES_A_DAY:
            return "example"
        if self.tries[-1].missed and self.tries[-1].guided:
            return "steps"
        if self.misses_in_a_row >= MISSES_BEFORE_HELP:
            return "steps" if self.proofs else "example"
        return "none"
