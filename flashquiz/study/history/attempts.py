"""One answer, as the log keeps it."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flashquiz import limits
from flashquiz.deck.cards import Card
from flashquiz.question.model import Mistake, Question

LONGEST_SECONDS = 900  # beyond this the student was away


class Attempt(NamedTuple):
    grade: int
    seconds: float | None = None
    hints: int = 0
    reply: str | None = None
    slip: str | None = None
    advice: str | None = None  # the sentence on the slip
    kind: str | None = None
    level: int | None = None
    code: str | None = None
    given: str | None = None  # JSON
    checkpoints: str | None = None  # JSON
    guided: bool | None = None  # its steps were asked for from the start

    def with_working(self, question: Question, outcomes: Mapping[str, str], typed: Mapping[str, str]) -> "Attempt":
        checkpoints = [
            {
                "label": each.label,
                "marks": each.marks,
                "outcome": outcomes[each.label],
                "reply": typed.get(each.label, "").strip()[: limits.FIELD_CHARACTERS],
            }
            for each in question.checkpoints
        ]
        return self._replace(checkpoints=json.dumps(checkpoints, ensure_ascii=False))


def attempt_at(
    card: Card, question: Question, grade: int, seconds: float, replies: Sequence[str], mistake: Mistake | None
) -> Attempt:
    return Attempt(
        grade,
        seconds=round(min(LONGEST_SECONDS, seconds), 1),
        reply=" | ".join(replies)[: limits.FIELD_CHARACTERS] or None,
        slip=mistake.slip if mistake else None,
        advice=mistake.say if mistake else None,
        kind=card.kind,
        level=card.level,
        code=question.code or None,
        given=json.dumps(question.given, ensure_ascii=False) if question.given else None,
    )


def share_earned(checkpoints: str | None) -> float:
    """Of the marks, by the steps that were typed."""
    steps = json.loads(checkpoints or "[]")
    earned = sum(step["marks"] for step in steps if step["outcome"] in ("right", "followed"))
    return float(earned / max(1, sum(step["marks"] for step in steps)))
