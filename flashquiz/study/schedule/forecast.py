"""Playing the plan forward, for the coming load and for simulations."""

from collections.abc import Callable, Iterable, Iterator

from flashquiz.study.schedule.memory import GOOD, Day, Memory, reviewed
from flashquiz.study.schedule.plan import Plan, Units, plan_day
from flashquiz.study.schedule.skills import PROOFS, Record, Try, skill_on
from flashquiz.study.schedule.standing import Standing

Student = Callable[[Memory | None, Day], int]  # the grade that a card gets on a day


def play(
    units: Units, standing: Standing, days: Iterable[Day], student: Student = lambda memory, day: GOOD
) -> Iterator[Plan]:
    """Each day's plan, once the student has worked through it and passed its skills. `standing` is changed to match."""
    memories = standing.memories
    for day in days:
        plan = plan_day(units, standing, day)
        for key in plan.due + plan.new:
            while True:
                memory = memories.get(key)
                memories[key] = reviewed(memory, student(memory, day), day)
                if memories[key].due > day:
                    break
            if units[key].generated:
                proofs = (Try(key, day, "review", False, True, False, str(number)) for number in range(PROOFS))
                standing.records[skill_on(units[key])] = Record(tuple(proofs))
        yield plan
