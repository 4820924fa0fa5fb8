"""Judging one reply, once it has been read."""

from dataclasses import dataclass
from typing import Any, Literal

from flashquiz.question.diagnosis import diagnose
from flashquiz.question.model import Mistake, Question


@dataclass(frozen=True)
class Verdict:
    """A `near` miss is for the student to judge. An `unclear` reply is asked again, with `hint`."""

    outcome: Literal["right", "wrong", "near", "unclear"]
    mistake: Mistake | None = None
    hint: str = ""


def judge(question: Question, part: int, reply: Any) -> Verdict:
    answer = question.answers[part]
    if answer.accepts(reply):
        return Verdict("right")
    if answer.is_rounded_further(reply):  # before any slip that happens to give the same digits
        return Verdict("unclear", hint=f"That needs more digits. {answer.instruction}")
    if mistake := diagnose(question, answer, reply, {}):
        return Verdict("wrong", mistake)
    if objection := answer.objection(reply):
        return Verdict("unclear", hint=objection)
    return Verdict("near" if answer.is_arguable(reply) else "wrong")
