"""The marks that a student can expect, and whether the days before an exam can cover the course."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from flashquiz.deck.cards import Card
from flashquiz.problems.recipes.recipe import Recipe
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.schedule.memory import AGAIN, GOOD, Day, Key, recall, reviewed
from flashquiz.study.schedule.pace import Pace
from flashquiz.study.schedule.skills import PROOFS

PROBLEM_MARKS = 4  # the mean number of a built-in problem's checkpoints
BENEFIT_OF_DOUBT = 10  # reviews that are taken to have gone as FSRS said
METHOD_DAYS = 7  # the least stability of a method; its misses are in its accuracy, and must not count twice
ANSWERS_PER_CONCEPT = 3  # to meet it, and keep it until the exam
TURNS_PER_SKILL = PROOFS + 3  # with its example, a guided try and a review
LONGEST_DAY = 120  # minutes
FEWEST_DAYS, MOST_DAYS = 3, 7  # by which progress is judged


def marks_of(card: Card) -> int:
    if isinstance(card.content, Recipe):
        from flashquiz.problems.recipes.scheme import is_open_ended  # written cards do not wait for it to load

        recipe = card.content
        steps = min(PROBLEM_MARKS, len(recipe.let)) if is_open_ended(recipe) else 0
        return steps + sum(part.marks or 1 for part in recipe.parts)
    return PROBLEM_MARKS if card.generated else 1


class Evidence(NamedTuple):
    predictions: Sequence[tuple[float, bool]]  # what FSRS expected of recent reviews, and what happened
    mocked: Mapping[Key, tuple[Day, int]]  # the day and grade of answers in a mock, not reviewed since
    credit: float  # the share of a missed problem's marks that the student's working earns


class Readiness:
    def __init__(self, levels: Levels, evidence: Evidence) -> None:
        self.levels, self.mocked, self.credit = levels, evidence.mocked, evidence.credit
        expected, right = (sum(each[at] for each in evidence.predictions) + BENEFIT_OF_DOUBT for at in (0, 1))
        self.trust = min(1, right / expected)  # some people forget faster than FSRS thinks

    def chance(self, key: Key, day: Day) -> float:
        """Of a right answer on that day, with no more study."""
        if key in self.levels.skills:
            return self._solving(key, day)
        memory = self.levels.standing.memories.get(key)
        if key in self.mocked:
            then, grade = self.mocked[key]
            memory = None if grade == AGAIN else reviewed(memory, grade, then)
        # FSRS gives every card full recall on the day of a review, even one that was last answered wrongly.
        return self.trust * recall(memory, day) if memory and not (memory.misses and memory.last >= day) else 0

    def _solving(self, key: Key, day: Day) -> float:
        """Having seen a calculation lately is no sign that one can do it."""
        record = self.levels.record(self.levels.skills[key])
        if not record.accuracy or self.levels.is_unmet_convention(key):
            return 0
        last = record.tries[-1].day
        memory = self.levels.standing.memories.get(key) or reviewed(None, GOOD, last)
        return record.accuracy * recall(memory._replace(last=last, stability=max(memory.stability, METHOD_DAYS)), day)

    def marks(self, keys: Iterable[Key], day: Day) -> float | None:
        """The share of these cards' marks."""
        earned, out_of = 0.0, 0
        for key in keys:
            chance, worth = self.chance(key, day), marks_of(self.levels.units[key])
            partly = self.credit if chance and key in self.levels.skills else 0
            earned, out_of = earned + worth * (chance + (1 - chance) * partly), out_of + worth
        return earned / out_of if out_of else None


class Shortfall(NamedTuple):
    days: int  # before the exam
    cards: int  # that are being studied, which may be only a part of the course
    minutes: int  # a day, to cover what is left
    covered: float | None  # the share that the student's recent progress would reach, if that is too slow


def shortfall(levels: Levels, pace: Pace, today: Day) -> Shortfall | None:
    """For the nearest exam, if its course needs too much of each day, or the student is falling behind."""
    standing = levels.standing
    namespaces = {key[0] for key in levels.units}
    exams = [exam for name, exam in standing.exams.items() if name in namespaces and exam.day > today]
    if not (exam := min(exams, default=None)):
        return None
    keys = [key for key in levels.units if standing.exams.get(key[0]) == exam and key not in standing.suspended]
    covered_on = {key: _covered_on(key, levels) for key in keys}
    left, days = [key for key, day in covered_on.items() if day is None], exam.day - today
    skills = {levels.skills[key]: levels.units[key] for key in left if key in levels.skills}
    seconds = TURNS_PER_SKILL * sum(map(pace.seconds, skills.values()))
    seconds += ANSWERS_PER_CONCEPT * sum(pace.seconds(levels.units[key]) for key in left if key not in levels.skills)
    minutes, covered = round(seconds / 60 / days), None
    if left and (elapsed := min(MOST_DAYS, today - exam.announced)) >= FEWEST_DAYS:
        lately = sum(day is not None and day >= today - elapsed for day in covered_on.values())
        if (missing := len(left) - days * lately / elapsed) > 0:
            covered = 1 - missing / len(keys)
    return Shortfall(days, len(keys), minutes, covered) if minutes > LONGEST_DAY or covered is not None else None


def _covered_on(key: Key, levels: Levels) -> Day | None:
    """When a concept was first met, or a problem's skill was passed."""
    if not (skill := levels.skills.get(key)):
        return memory.first if (memory := levels.standing.memories.get(key)) else None
    solved = [each.day for each in levels.record(skill).tries if each.unaided]
    return solved[PROOFS - 1] if levels.is_passed(skill) else None
