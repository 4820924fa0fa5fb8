"""How much work a problem takes, so that the versions of a question take about the same."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from flashquiz.question.answers import Answer, Grid
from flashquiz.question.answers.grid import shape
from flashquiz.question.model import Question

SLACK = 0.15  # the share by which the terms may differ from the standard, or by one term if that is more


class Work(NamedTuple):
    shape: tuple[tuple[int, ...], ...]  # of each answer
    terms: tuple[int, int]  # in all the checkpoints, and in the answers

    def distance(self, other: "Work") -> tuple[bool, bool, int]:
        """All of it is zero if the two are fair."""
        gaps = ((abs(own - theirs), max(1, SLACK * own)) for own, theirs in zip(self.terms, other.terms, strict=True))
        excess = sum(gap for gap, allowed in gaps if gap > allowed)
        return len(self.shape) != len(other.shape), self.shape != other.shape, excess

    def is_matched_by(self, question: Question) -> bool:
        return not any(self.distance(work_of(question)))


def work_of(question: Question) -> Work:
    terms = sum(it.terms for it in question.checkpoints), sum(it.terms for it in question.answers)
    return Work(tuple(map(_shape, question.answers)), terms)


def typical(questions: Sequence[Question]) -> Question:
    """Of those with the commonest shape, the middle one. Others like it are soon drawn."""
    ((commonest, _),) = Counter(work_of(each).shape for each in questions).most_common(1)
    alike = sorted((each for each in questions if work_of(each).shape == commonest), key=work_of)
    return alike[len(alike) // 2]


def _shape(answer: Answer) -> tuple[int, ...]:
    if isinstance(answer, Grid):
        return shape(answer.value)
    return (len(answer.value),) if isinstance(answer.value, tuple) else ()
