"""Marking a student's working as a good marker would: one error costs one mark, and what follows from it counts."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import tee
from typing import Any, Literal, TypeAlias

from flashquiz.errors import InputError, suggestion
from flashquiz.question.answers import Answer, Choice
from flashquiz.question.diagnosis import ROUNDED_EARLY, diagnose, mistake_of
from flashquiz.question.model import Mistake, Question, Slip, Values
from flashquiz.question.rounding import Rounding, by_hand

Outcome: TypeAlias = Literal["right", "followed", "wrong", "blank"]

TOO_FEW_DIGITS = Slip("too-few-digits", "That is rounded further than the question allows.")
NEARLY = Slip("nearly", "That is close. Keep four digits in each step, and round at the end as the question says.")


@dataclass(frozen=True)
class Marking:
    """`followed` is wrong, but right on the student's earlier values. `mistake` explains the first wrong step."""

    earned: int
    out_of: int
    first_wrong: str | None
    mistake: Mistake | None
    outcomes: Mapping[str, Outcome]
    wrong_parts: Mapping[str, list[str]]  # for each wrong vector, matrix or list, its wrong cells or items
    credited: tuple[str, ...]  # the checkpoints that earn their marks


def mark(question: Question, typed: Mapping[str, str], mistake: Mistake | None = None) -> Marking:
    """`typed` has text for any of the checkpoints, by label. The `mistake` is found, unless it is known."""
    replies = _read(question, typed)
    script = _Script(question, mistake)
    for checkpoint in question.checkpoints:
        if checkpoint.label in replies:
            script.take(checkpoint, replies[checkpoint.label])
    outcomes = {each.label: script.outcomes.get(each.label, "blank") for each in question.checkpoints}
    credited = [each for each in question.checkpoints if script.earns(each)]
    return Marking(
        earned=sum(each.marks for each in credited),
        out_of=sum(each.marks for each in question.checkpoints),
        first_wrong=next((label for label, outcome in outcomes.items() if outcome == "wrong"), None),
        mistake=script.mistake,
        outcomes=outcomes,
        wrong_parts=script.wrong_parts,
        credited=tuple(each.label for each in credited),
    )


def fits(expected: Answer, reply: Any, *, is_step: bool) -> bool:
    """No precision was asked for a step, so two significant figures will do."""
    return expected.accepts(reply) or (is_step and expected.is_rounded_further(reply, figures=2))


def _read(question: Question, typed: Mapping[str, str]) -> dict[str, Any]:
    checkpoints, replies = {each.label: each for each in question.checkpoints}, {}
    for label, text in typed.items():
        if label not in checkpoints:
            raise InputError(f'this question has no checkpoint "{label}". {suggestion(label, checkpoints)}')
        if text.strip():
            try:
                replies[label] = checkpoints[label].read(text)
            except InputError as error:
                raise InputError(f"{label}: {error.message}" if label else error.message) from None
    return replies


class _Script:
    """A student's replies so far, taken in order."""

    def __init__(self, question: Question, mistake: Mistake | None) -> None:
        self.question = question
        self.replies: dict[str, Any] = {}
        self.outcomes: dict[str, Outcome] = {}
        self.written: dict[str, Any] = {}  # every value that they wrote
        self.errors: dict[str, Any] = {}  # those that were wrong
        self.is_coarse = False  # whether they wrote a step with few digits
        self.mistake = mistake
        self.wrong_parts: dict[str, list[str]] = {}
        self._diagnoses: dict[tuple[str, ...], Mistake | None] = {}
        self._runs: dict[Hashable, Values] = {}
        self._roundings = (None, *by_hand(value for each in question.checkpoints for value in each.numbers()))

    def take(self, checkpoint: Answer, reply: Any) -> None:
        to_try, tried = tee(self._on_their_values(checkpoint))  # each costs a run of the calculation
        label, outcome = checkpoint.label, self._outcome(checkpoint, reply, to_try)
        if outcome == "wrong":
            own = list(tried)
            self._refuse_misshapen(checkpoint, reply, own)
            if not self.mistake and "wrong" not in self.outcomes.values():
                self.mistake = self._cause(checkpoint, reply, own)
            if found := [parts for each in (*own, checkpoint) if (parts := each.wrong_parts(reply))]:
                self.wrong_parts[label] = min(found, key=len)
        self.is_coarse |= checkpoint.is_rounded_further(reply) and not checkpoint.accepts(reply)
        self.replies[label], self.outcomes[label] = reply, outcome
        if (value := checkpoint.carried(reply)) is not None:
            self.written[label] = value
            if outcome == "wrong":
                self.errors[label] = value

    def _diagnosis(self, checkpoint: Answer, reply: Any, earlier: Mapping[str, Any]) -> Mistake | None:
        """Diagnosing is slow, and a checkpoint has only one reply, so each result is kept."""
        key = (checkpoint.label, *earlier)
        if key not in self._diagnoses:
            self._diagnoses[key] = diagnose(self.question, checkpoint, reply, earlier)
        return self._diagnoses[key]

    def _rework(self, carried: Values, rounding: Rounding | None) -> Values:
        if (key := (*carried.items(), rounding)) not in self._runs:
            self._runs[key] = self.question.rework(carried, rounding)
        return self._runs[key]

    def _unrounded_errors(self) -> Values:
        """The full values behind their errors, where a slip explains them."""
        wrong = [each for each in self.question.checkpoints if each.label in self.errors]
        causes = {each.label: self._diagnosis(each, self.replies[each.label], {}) for each in wrong}
        return {label: cause.value for label, cause in causes.items() if cause}

    def _refuse_misshapen(self, checkpoint: Answer, reply: Any, own: list[Answer]) -> None:
        """The prompt does not say which cells a step has, so other ones are no error."""
        objections = [each.objection(reply) for each in (checkpoint, *own)]
        is_step = checkpoint not in self.question.answers
        if is_step and all(objections) and not self._diagnosis(checkpoint, reply, self.replies):
            raise InputError(f"{checkpoint.label}: {objections[0]}")

    def earns(self, checkpoint: Answer) -> bool:
        """A step that is not written down is implied by a sound answer that rests on it, and on no error after it."""
        if checkpoint.label in self.outcomes or checkpoint in self.question.answers:
            return self.outcomes.get(checkpoint.label) in ("right", "followed")
        sound = [answer for answer in self.question.answers if self.earns(answer)]
        if not self.errors and len(sound) == len(self.question.answers):
            return True
        ways = (self.errors, self.errors | {checkpoint.label: checkpoint.altered()})
        before, after = (self._rework(way, None) for way in ways)
        worked = (answer for answer in sound if not isinstance(answer, Choice))  # a choice may be a guess
        return any(before.get(answer.label) != after.get(answer.label) for answer in worked)

    def _on_their_values(self, checkpoint: Answer) -> Iterator[Answer]:
        """They may have carried on with what they wrote, or with more digits in their calculator."""
        for carried in self._carried():
            for rounding in self._roundings:
                run = self._rework(carried, rounding)
                if checkpoint.label in run:
                    yield checkpoint.with_value(run[checkpoint.label])

    def _carried(self) -> Iterator[Values]:
        if self.written:
            yield self.written
        if self.errors and self.errors != self.written:
            yield self.errors
        if unrounded := self._unrounded_errors():
            yield {**self.errors, **unrounded}

    def _outcome(self, checkpoint: Answer, reply: Any, own: Iterator[Answer]) -> Outcome:
        is_step = checkpoint not in self.question.answers
        if fits(checkpoint, reply, is_step=is_step):
            return "right"
        if not any(fits(expected, reply, is_step=is_step) for expected in own):
            return "wrong"
        if self.errors:
            return "followed"
        return "right" if is_step or not self.is_coarse else "wrong"

    def _cause(self, checkpoint: Answer, reply: Any, own: list[Answer]) -> Mistake | None:
        if checkpoint.is_rounded_further(reply):
            return mistake_of(
                self.question,
                TOO_FEW_DIGITS if checkpoint in self.question.answers else ROUNDED_EARLY,
                checkpoint.with_value(checkpoint.carried(reply)),
            )
        for expected in own:
            if expected.accepts(reply):
                return mistake_of(self.question, ROUNDED_EARLY, expected)
        if cause := self._diagnosis(checkpoint, reply, self.replies):
            return cause
        if checkpoint in self.question.answers and checkpoint.is_nearly(reply):
            return mistake_of(self.question, NEARLY, checkpoint.with_value(checkpoint.carried(reply)))
        return None
