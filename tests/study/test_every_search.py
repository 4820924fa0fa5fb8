"""Whatever the kind, right steps are never blamed for a wrong answer."""

import json
from collections import Counter
from datetime import datetime

import pytest

from flashquiz.problems import registry
from flashquiz.study.history import log as history
from flashquiz.study.schedule.built_in import with_built_in
from flashquiz.study.schedule.plan import units_of
from flashquiz.study.sitting import Manner, Sitting
from flashquiz.study.terminal.finding import FindTheStep


class Student(FindTheStep):
    """Gets the first answer wrong, and whatever is asked after it right."""

    has_erred = False

    def _field(self, answer):
        def reply():
            wrong, self.has_erred = not self.has_erred, True
            return (answer.with_value(answer.kept(lambda number: number + 97)) if wrong else answer).in_brief()

        return reply


@pytest.mark.parametrize("kind", [kind.name for kind in registry.by_number().values()])
def test_a_wrong_number_ends_as_one_recorded_answer(kind, capsys):
    units = units_of(with_built_in([], [kind], [])[0])
    for key in units:
        with history.opened() as log:
            standing = log.standing([""])._replace(all_open=True)
            sitting = Sitting(log, units, standing, [key], 1, lambda: datetime.now().astimezone(), Manner())
            turn = sitting.current()
            first = sitting.question(turn).answers[0]
            Student(sitting, turn, None, Counter()).run()
            ((_, attempt),) = sitting.answers
            assert log.last_answer()[1:] == (key, attempt.grade)
        output = capsys.readouterr().out
        if first.numbers():
            assert attempt.grade in (1, 2) and ("counts as Hard" in output) == (attempt.grade == 2)
        if attempt.checkpoints:
            assert [step["label"] for step in json.loads(attempt.checkpoints) if step["outcome"] == "wrong"] == [
                first.label
            ]
