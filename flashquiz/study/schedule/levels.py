"""Which levels are open. Each waits for the one below it, among the cards that are being studied."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeAlias

from flashquiz.deck.cards import Card, Problem
from flashquiz.study.schedule.memory import Day, Key
from flashquiz.study.schedule.skills import PROOFS, Record, Skill, skill_on
from flashquiz.study.schedule.standing import Standing

State: TypeAlias = Literal["locked", "new", "learning", "passed"]

DRAWS = 10  # that must all be alike for a card to have only one problem


class Levels:
    def __init__(self, units: Mapping[Key, Card], standing: Standing) -> None:
        self.units, self.standing = units, standing
        self.skills = {key: skill_on(card) for key, card in units.items() if card.generated}
        self.cards: dict[Skill, list[Key]] = {}
        for key, skill in self.skills.items():
            if key not in standing.suspended:
                self.cards.setdefault(skill, []).append(key)

    def record(self, skill: Skill) -> Record:
        return self.standing.records.get(skill, Record())

    def below(self, skill: Skill) -> Skill | None:
        lower = (skill._replace(level=level) for level in range(skill.level - 1, 0, -1))
        return next((each for each in lower if each in self.cards), None)

    def is_passed(self, skill: Skill) -> bool:
        record = self.record(skill)
        if record.proofs >= PROOFS or sum(each.unaided for each in record.tries) < PROOFS:
            return record.proofs >= PROOFS
        return not any(_varies(self.units[key]) for key in self.cards.get(skill, ()))

    def is_open(self, skill: Skill) -> bool:
        """Whoever has solved this level unaided, or a higher one, has no need to wait."""
        below = self.below(skill)
        if self.standing.all_open or not below or self.is_passed(below):
            return True
        return any(self.record(skill._replace(level=level)).proofs for level in range(skill.level, 4))

    def is_locked(self, key: Key) -> bool:
        return key in self.skills and not self.is_open(self.skills[key])

    def holds_up(self, skill: Skill) -> bool:
        """Whether another level is waiting for this one to be passed."""
        higher = (skill._replace(level=level) for level in range(skill.level + 1, 4))
        return any(each in self.cards and self.below(each) == skill and not self.is_open(each) for each in higher)

    def state(self, skill: Skill) -> State:
        if self.is_passed(skill):
            return "passed"
        if not self.is_open(skill):
            return "locked"
        return "learning" if self.record(skill).tries else "new"

    def is_resting(self, key: Key, today: Day) -> bool:
        return key in self.skills and self.record(self.skills[key]).in_quiz_on(today).is_spent

    def is_unmet_convention(self, key: Key) -> bool:
        """A card that pins one, such as smoothing, has something to teach even within a skill that is known."""
        content = self.units[key].content
        return isinstance(content, Problem) and bool(content.pinned) and not self.record(self.skills[key]).has_met(key)

    def unfinished(self) -> Iterator[Key]:
        """A card of each level that is begun and holds up another. It comes daily, whatever FSRS says."""
        for skill, keys in self.cards.items():
            begun = [key for key in keys if key in self.standing.memories]
            if begun and self.holds_up(skill) and self.is_open(skill):
                yield min(begun, key=lambda key: self.standing.memories[key].due)

    def within_reach(self, keys: Iterable[Key], coming: set[Skill]) -> Iterator[Key]:
        """Those that are open, or that will be if an earlier one is passed. `coming` gains their skills."""
        for key in keys:
            if skill := self.skills.get(key):
                if not (self.is_open(skill) or self.below(skill) in coming):
                    continue
                coming.add(skill)
            yield key


def _varies(card: Card) -> bool:
    """A card whose givens are all pinned must not lock the next level for ever."""
    from flashquiz.deck.ask import ask  # most plans draw nothing

    if isinstance(card.content, Problem) and not card.content.pinned:
        return True
    first = ask(card).given
    return any(ask(card, seed=seed).given != first for seed in range(1, DRAWS))
