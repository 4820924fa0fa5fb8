"""The questions of one card, as the data by which the script judges replies.

Each checkpoint has a box, a pattern that is right, and line-ups of rules. A rule is a pattern, the place of its
verdict, and whether it is a loose match. Spans and verdicts that come again are stored once, in `shared`.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from flashquiz.export.checking.patterns import Pattern, Patterns, box, has_box
from flashquiz.export.checking.spans import LARGEST
from flashquiz.question import solution
from flashquiz.question.answers import Answer, Grid, Number, shape
from flashquiz.question.diagnosis import lineups
from flashquiz.question.model import Question, Slip
from flashquiz.question.rounding import as_float

VERSION = 1  # notes keep their data while the script moves on, and a script leaves other versions unchecked

Rule = tuple[Pattern, int] | tuple[Pattern, int, int]


class Rules:
    def __init__(self) -> None:
        self._shared: dict[Any, int] = {}
        self._patterns = Patterns(self._share)
        self._questions: list[dict[str, object] | None] = []

    def add(self, question: Question) -> None:
        """A question with an answer that no box can take is left for the student to judge."""
        if not all(map(has_box, question.answers)):
            self._questions.append(None)
            return
        boxed = list(filter(has_box, question.checkpoints))
        parts = [self._part(question, each, apart) for each, apart in zip(boxed, _apart(question, boxed), strict=True)]
        hints = solution.method_starts(question), len(question.approach) + len(question.steps)
        self._questions.append({"parts": parts, "hints": hints})

    def to_json(self) -> str:
        """Empty if there is nothing to check."""
        data = {"version": VERSION, "shared": list(self._shared), "questions": self._questions}
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")) if any(self._questions) else ""

    def _share(self, value: Any) -> int:
        return self._shared.setdefault(value, len(self._shared))

    def _part(self, question: Question, checkpoint: Answer, apart: list[int]) -> dict[str, object]:
        patterns, is_step = self._patterns, checkpoint not in question.answers
        right = patterns.of(checkpoint, "enough for a step" if is_step else "accepted", checkpoint)
        rules = list(self._lineups(question, checkpoint, patterns, right))
        is_loose = any(len(rule) > 2 for lineup in rules for rule in lineup)
        part = box(checkpoint) | {
            "label": checkpoint.label,
            "right": right,
            "close": is_loose and patterns.of(checkpoint, "close", checkpoint),
            "rules": rules,
            "apart": apart,
            "waits": not is_step and _tells_an_earlier_answer(question, checkpoint),
            "step": is_step and (checkpoint.hint, checkpoint.in_brief()),
        }
        return {key: value for key, value in part.items() if value}

    def _lineups(
        self, question: Question, checkpoint: Answer, patterns: Patterns, right: Pattern
    ) -> Iterator[list[Rule]]:
        is_step = checkpoint not in question.answers
        if (coarse := patterns.of(checkpoint, "too few digits", checkpoint)) and coarse != right:
            advice = "That needs more digits." + ("" if is_step else f" {checkpoint.instruction}")
            yield [(coarse, self._share(("unclear", "", advice)))]
        earlier: set[Pattern] = set()  # a reply that matches one of them gets no further
        slips = _starting_at(question, checkpoint) if is_step else question.slips
        found = list(lineups(question, checkpoint, slips))
        if not _may_overlap([suspect.wrong for lineup in found for suspect, test in lineup if test == "to the digit"]):
            found = [[each for each in lineup if each[1] != "to the digit"] for lineup in found]
        for lineup in found:
            rules: dict[Rule, None] = {}
            for (slip, wrong, _), test in lineup:
                if (pattern := patterns.of(wrong, test, checkpoint)) and pattern not in earlier:
                    verdict = self._share(("wrong", slip.name, slip.say))
                    rules[(pattern, verdict, 1) if test == "close" else (pattern, verdict)] = None
            earlier.update(rule[0] for rule in rules if len(rule) == 2)
            if rules:
                yield list(rules)


def rules_of(questions: Iterable[Question]) -> str:
    rules = Rules()
    for question in questions:
        rules.add(question)
    return rules.to_json()


def _apart(question: Question, parts: list[Answer]) -> list[list[int]]:
    """For each, the places of the earlier numbers from whose errors it cannot follow."""
    runs = [question.rework({it.label: it.altered()}, None) if it.numbers() else {} for it in parts[:-1]]
    return [
        [earlier for earlier, run in enumerate(runs[:at]) if part.is_telling and run.get(part.label) == part.value]
        for at, part in enumerate(parts)
    ]


def _tells_an_earlier_answer(question: Question, answer: Answer) -> bool:
    """As the boxes of a matrix do, where its rows are to be counted first."""
    earlier = question.answers[: question.answers.index(answer)]
    return isinstance(answer, Grid) and any(
        isinstance(each, Number) and each.is_count and each.value in shape(answer.value) for each in earlier
    )


def _may_overlap(wrong: list[Answer]) -> bool:
    """Whether one reply might pass for two of them. Only then do its digits decide, which takes much data."""
    sums: dict[float, float] = {}  # of the cells, each with how far from it the sum of a reply may lie
    for each in wrong:
        if isinstance(each, Number | Grid):
            if each.notation.tolerance is not None:
                return True
            cells = [cell for cell in map(as_float, each.numbers()) if abs(cell) < LARGEST]
            unit = 10.0**-each.places if each.places is not None else max(map(abs, cells), default=0) / 100
            sums[sum(cells)] = len(cells) * unit * 0.51
    return any(high - low <= sums[low] + sums[high] for low, high in pairwise(sorted(sums)))


def _starting_at(question: Question, step: Answer) -> list[Slip]:
    """Only the first wrong step is explained, so a slip that shows before this one is no use here."""
    before = question.checkpoints[: question.checkpoints.index(step)]
    return [
        slip
        for slip, values in question.slips.items()
        if all(values.get(each.label, each.value) == each.value for each in before)
    ]
