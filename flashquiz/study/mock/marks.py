"""Marking a mock, and putting its answers in the history."""

from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from flashquiz.question.credit import earned_of, mark_script
from flashquiz.question.judging import judge
from flashquiz.question.marking import Marking
from flashquiz.question.model import Question
from flashquiz.study.history.attempts import Attempt, attempt_at
from flashquiz.study.mock.script import Item, Mock
from flashquiz.study.schedule.memory import AGAIN, GOOD, HARD


class Result(NamedTuple):
    item: Item
    question: Question
    earned: Fraction
    marking: Marking | None  # unless the student marked it

    @property
    def is_right(self) -> bool:
        if self.marking:
            return all(self.marking.outcomes[answer.label] == "right" for answer in self.question.answers)
        return self.earned == self.item.marks


def needs_own_marking(item: Item, question: Question) -> bool:
    """Prose does, and so does a near miss."""
    answer = question.answers[-1]
    if not (text := item.typed.get(answer.label)):
        return False
    if not answer.is_typed:
        return True
    verdict = judge(question, len(question.answers) - 1, reply := answer.read(text))
    is_near = verdict.outcome == "near" and len(question.checkpoints) == 1
    return is_near or (verdict.outcome == "wrong" and not verdict.mistake and answer.typo(reply) is not None)


def marked(item: Item, question: Question) -> Result:
    if not question.answers[-1].is_typed or item.own_marks:
        return Result(item, question, Fraction(item.own_marks or 0), None)
    marking = mark_script(question, item.typed)
    return Result(item, question, earned_of(question, item.marks, marking), marking)


def record(mock: Mock, results: list[Result], now: datetime) -> None:
    """A question that was never reached says nothing of what the student knows."""
    assert mock.stored
    answers = [(result.item.key, _attempt(mock, result)) for result in results if result.item.is_seen]
    mock.history.close_mock(mock.subject, mock.stored, answers, now)


def _attempt(mock: Mock, result: Result) -> Attempt:
    item, question, earned, marking = result
    grade = GOOD if result.is_right else HARD if not marking and 2 * earned >= item.marks else AGAIN
    replies = [answer.as_logged(item.typed[answer.label]) for answer in question.answers if answer.label in item.typed]
    mistake = marking.mistake if marking else None
    attempt = attempt_at(mock.units[item.key], question, grade, item.seconds, replies, mistake)
    if not item.typed:  # the time taken to skip it is no guide to pace
        return attempt._replace(seconds=None)
    has_working = len(item.typed) > len(replies)
    if not (marking and has_working):
        return attempt
    # The log holds only what was typed, and not the steps that a slip stands for.
    outcomes = {label: outcome if label in item.typed else "blank" for label, outcome in marking.outcomes.items()}
    return attempt.with_working(question, outcomes, item.typed)
