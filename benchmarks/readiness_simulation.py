"""A seeded simulation: do the marks that `stats` expects match those of a mock?

Students follow the real quiz for some days, and then sit real mocks. They learn and forget by rules of their own,
which are not FSRS's. The figures are not measurements of people.

    python benchmarks/readiness_simulation.py [--students 3] [--mocks 10] [--seed 0]
"""

import argparse
import math
import os
import random
import tempfile
from collections import Counter
from datetime import UTC, datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from flashquiz.deck.ask import ask
from flashquiz.deck.load import load
from flashquiz.question.marking import mark
from flashquiz.study import stats
from flashquiz.study.history import database
from flashquiz.study.history.attempts import Attempt
from flashquiz.study.history.log import History
from flashquiz.study.mock.choose import choose
from flashquiz.study.schedule.memory import AGAIN, GOOD, HARD, study_day
from flashquiz.study.schedule.plan import in_order, namespaces_of, plan_day, units_of
from flashquiz.study.sitting import Manner, Sitting

START = datetime(2027, 3, 1, 10, tzinfo=UTC)
EXAM = 21


class Talent(NamedTuple):
    first_sight: float  # the chance of knowing a concept already
    half_life: float  # days, after one look at a concept
    growth: float  # of the half-life, on each further day that it is seen
    gain: float  # in a kind's log-odds, from each problem or example
    care: float  # the chance of no slip, where the method is known
    attendance: float


TALENTS = {
    "weak": Talent(0.1, 1, 1.3, 0.06, 0.75, 0.6),
    "middling": Talent(0.25, 3, 1.6, 0.2, 0.85, 0.8),
    "strong": Talent(0.6, 12, 2.6, 1.0, 0.96, 1),
}


class Student:
    """Concepts fade exponentially. A kind grows with practice, fades when left, and is harder at each level."""

    def __init__(self, talent, seed):
        self.talent, self.rng = talent, random.Random(seed)
        self.half_lives, self.seen, self.practice = {}, {}, Counter()

    def chance(self, key, card, day):
        talent, subject = self.talent, card.kind or key
        gap = day - self.seen.get(subject, day)
        if card.generated:
            odds = talent.gain * self.practice[subject] * 0.985**gap + 3 * talent.first_sight - 1.2 - 0.8 * card.level
            return talent.care / (1 + math.exp(-odds))
        if key not in self.half_lives:
            return talent.first_sight
        return max(talent.first_sight, (1 + talent.care) / 2 * 0.5 ** (gap / self.half_lives[key]))

    def study(self, key, card, day):
        if card.generated:
            self.practice[card.kind] += 1
        elif key not in self.half_lives:
            self.half_lives[key] = self.talent.half_life * self.rng.lognormvariate(0, 0.5)
        elif day > self.seen[key]:
            self.half_lives[key] *= self.talent.growth
        self.seen[card.kind or key] = day

    def quiz(self, history, units, day):
        now = START + timedelta(day)
        standing = history.standing(namespaces_of(units))
        keys = in_order(plan_day(units, standing, study_day(now)), units, standing, day)
        sitting = Sitting(history, units, standing, keys, day, lambda: now, Manner(teaches=True))
        while turn := sitting.current():
            card, support = units[turn.key], sitting.help(turn)
            if support == "example":
                self.study(turn.key, card, day)
            chance, guided = self.chance(turn.key, card, day), support != "none"
            is_right = self.rng.random() < (math.sqrt(chance) if guided else chance)
            grade = AGAIN if not is_right else HARD if guided else GOOD
            attempt = Attempt(grade, kind=card.kind, level=card.level, given=str(self.rng.random()), guided=guided)
            if not is_right and card.generated:
                question = sitting.question(turn)
                typed = self.working(question)
                attempt = attempt.with_working(question, mark(question, typed).outcomes, typed)
            sitting.answer(attempt)
            self.study(turn.key, card, day)

    def working(self, question):
        """Half of the problems that they get wrong come with working, which is right as far as some step."""
        steps = question.checkpoints[: self.rng.randrange(len(question.checkpoints))]
        return {each.label: each.in_brief() for each in steps} if self.rng.random() < 0.5 else {}

    def mock(self, units, day):
        earned = out_of = 0
        for key in choose(units, 45, self.rng.randrange(10**9)):
            question = ask(units[key], key[2], self.rng.randrange(10**9))
            marks = sum(each.marks for each in question.checkpoints)
            out_of += marks
            if self.rng.random() < self.chance(key, units[key], day):
                earned += marks
            elif units[key].generated and self.practice[units[key].kind]:
                earned += mark(question, self.working(question)).earned
        return earned / out_of


def simulate(units, talent, days, mocks, seed):
    """The expected marks on the morning after each of these days, and those of so many mocks."""
    student, results = Student(talent, seed), []
    with database.connected(create=False) as connection:
        history = History(connection)
        history.set_exam(namespaces_of(units), study_day(START) + EXAM, START)
        for day in range(max(days)):
            if student.rng.random() < talent.attendance:
                student.quiz(history, units, day)
            if day + 1 in days:
                expected = stats.gather(history, units, study_day(START) + day + 1).expected.marks
                results.append((expected, [student.mock(units, day + 1) for _ in range(mocks)]))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--students", type=int, default=3)
    parser.add_argument("--mocks", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as empty:
        os.environ["FLASHQUIZ_HOME"] = empty  # so the history is one in memory
        units, days = units_of(load([])), (7, 14, EXAM)
        print("Simulation. Expected marks, the mean of the mocks, the worst student's gap, and single mocks within 10")
        for name, talent in TALENTS.items():
            seeds = range(options.seed, options.seed + options.students)
            runs = [simulate(units, talent, days, options.mocks, seed) for seed in seeds]
            for day, results in zip(days, zip(*runs, strict=True), strict=True):
                expected, got = fmean(each for each, _ in results), fmean(fmean(marks) for _, marks in results)
                worst = max((each - fmean(marks) for each, marks in results), key=abs)
                near = fmean(abs(each - mock) <= 0.1 for each, marks in results for mock in marks)
                print(f"{name:9} day {day:2}  {expected:4.0%} {got:4.0%} {100 * worst:+4.0f} {near:5.0%}")


if __name__ == "__main__":
    main()
