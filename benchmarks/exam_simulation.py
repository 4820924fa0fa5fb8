"""A seeded simulation of studying the course for an exam, with the exam plan and with plain FSRS.

The simulated student studies every day, and remembers a card with the chance that FSRS predicts. So the
figures say what the plan does if FSRS is right. They are not measurements of people.

    python benchmarks/exam_simulation.py [--days 21] [--students 20]
"""

import argparse
import random
from statistics import fmean
from typing import NamedTuple

from flashquiz.deck.load import load
from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.forecast import play
from flashquiz.study.schedule.memory import AGAIN, EASY, GOOD, HARD, recall
from flashquiz.study.schedule.plan import namespaces_of, units_of
from flashquiz.study.schedule.standing import Standing

START = 740_000
RIGHT_WHEN_NEW = 0.6
RIGHT_ON_A_RETRY = 0.85


class Outcome(NamedTuple):
    forgotten: float  # the expected share on exam day. A card never met counts as forgotten.
    load: list[float]  # answers on each day, retries included


def study(units, days, planned, seed):
    rng = random.Random(seed)
    load = [0] * days

    def student(memory, day):
        load[day - START] += 1
        chance = RIGHT_WHEN_NEW if not memory else RIGHT_ON_A_RETRY if memory.last == day else recall(memory, day)
        return rng.choices((HARD, GOOD, EASY), (15, 80, 5))[0] if rng.random() < chance else AGAIN

    exams = dict.fromkeys(namespaces_of(units) if planned else (), Exam(START + days, START))
    standing = Standing({}, set(), exams, {})
    list(play(units, standing, range(START, START + days), student))
    remembered = sum(recall(memory, START + days) for memory in standing.memories.values())
    return Outcome(1 - remembered / len(units), load)


def simulate(units, days, planned, students):
    outcomes = [study(units, days, planned, seed) for seed in range(students)]
    loads = zip(*(outcome.load for outcome in outcomes), strict=True)
    return Outcome(fmean(outcome.forgotten for outcome in outcomes), list(map(fmean, loads)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--days", type=int, default=21)
    parser.add_argument("--students", type=int, default=20)
    options = parser.parse_args()
    units = units_of(load([]))
    print(f"Simulation: {len(units)} cards, {options.days} days, mean of {options.students} students")
    for name, planned in (("plain FSRS", False), ("exam plan", True)):
        forgotten, answers = simulate(units, options.days, planned, options.students)
        print(f"\n{name}: {forgotten:.2%} forgotten on exam day, {sum(answers):.0f} reviews")
        print("  each day:", *(f"{count:.0f}" for count in answers))


if __name__ == "__main__":
    main()
