"""Naming the likely cause of a wrong value."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from flashquiz.question.answers import Answer
from flashquiz.question.model import Mistake, Question, Slip, Values
from flashquiz.question.rounding import EARLY_ROUNDINGS

STOPPED_EARLY = "stopped-early"
ROUNDED_EARLY = Slip("rounded-early", "You rounded too early. Keep four digits in each step, and round at the end.")


class _Suspect(NamedTuple):
    slip: Slip
    wrong: Answer
    is_inherited: bool  # from an earlier answer, which is asked for by itself


def known_mistakes(question: Question) -> tuple[Mistake, ...]:
    """Each wrong answer that the slips lead to, once, and the likeliest first."""
    found: list[list[_Suspect]] = []
    for answer in question.answers:
        alike: dict[Hashable, list[_Suspect]] = {}
        for suspect in _suspects(question, answer):
            alike.setdefault(suspect.wrong.written(), []).append(suspect)
        found += [_likeliest(each) for each in alike.values() if answer.is_missed_by(each[0].wrong.value)]
    order = {slip: at for at, slip in enumerate(likeliest_first(question))}
    return tuple(_mistake(question, suspects) for suspects in sorted(found, key=lambda each: order[each[0].slip]))


def likeliest_first(question: Question) -> list[Slip]:
    return sorted(question.slips, key=lambda slip: not slip.common)


def first_wrong_answer(question: Question, slip: Slip) -> tuple[Answer, Answer] | None:
    """The first answer that a slip spoils, as it should be and as it then is."""
    values = question.slips[slip]
    spoilt = (answer for answer in question.answers if answer.is_missed_by(values.get(answer.label, answer.value)))
    return (right, right.with_value(values[right.label])) if (right := next(spoilt, None)) else None


def has_tie(question: Question) -> bool:
    """Whether the first wrong answer of a common slip is also another slip's."""
    taken: dict[tuple[str, Hashable], str] = {}
    for slip in likeliest_first(question):
        values = question.slips[slip]
        for answer in question.answers:
            if (value := values.get(answer.label, answer.value)) != answer.value:
                key = answer.label, answer.with_value(value).written()
                if taken.get(key, slip.name) != slip.name:
                    return True
                if slip.common and answer.is_missed_by(value):
                    taken[key] = slip.name
                break
    return False


def diagnose(question: Question, checkpoint: Answer, reply: Any, earlier: Mapping[str, Any]) -> Mistake | None:
    """`earlier` holds the replies to checkpoints before this one. A slip that they rule out is not offered."""
    suspects = [each for each in _suspects(question, checkpoint) if _agrees(question, each.slip, earlier)]
    fits = [each for each in suspects if each.wrong.accepts(reply)]
    fits = [each for each in fits if _is_to_the_digit(each.wrong, reply)] or fits
    if not fits and checkpoint.is_telling:
        general = (_Suspect(slip, wrong, False) for slip, wrong in _any_problem(question, checkpoint))
        fits = list(islice((each for each in general if each.wrong.accepts(reply)), 1))
        if not checkpoint.is_close(reply):
            fits += [each for each in suspects if each.wrong.is_close(reply)]
    return _mistake(question, _likeliest(fits)) if fits else None


def mistake_of(question: Question, slip: Slip, wrong: Answer) -> Mistake:
    return _mistake(question, [_Suspect(slip, wrong, False)])


def _suspects(question: Question, checkpoint: Answer) -> Iterator[_Suspect]:
    before = question.answers[: question.part_of(checkpoint)]
    for slip, values in question.slips.items():
        value = values.get(checkpoint.label, checkpoint.value)
        if value != checkpoint.value and value != ():
            is_inherited = any(values.get(answer.label) != answer.value for answer in before)
            if checkpoint.is_telling or not is_inherited:
                yield _Suspect(slip, checkpoint.with_value(value), is_inherited)


def _is_to_the_digit(wrong: Answer, reply: Any) -> bool:
    value = wrong.carried(reply)
    return value is not None and wrong.with_value(value).written() == wrong.written()


def _agrees(question: Question, slip: Slip, replies: Mapping[str, Any]) -> bool:
    values = question.slips[slip]
    given = (each for each in question.checkpoints if each.label in replies and each.label in values)
    return all(
        values[each.label] == each.value or each.with_value(values[each.label]).is_close(replies[each.label])
        for each in given
    )


def _any_problem(question: Question, checkpoint: Answer) -> Iterator[tuple[Slip, Answer]]:
    """The slips that no kind needs to list: another of its values given for an answer, and rounding early."""
    label = checkpoint.label
    if checkpoint in question.answers:
        for other in question.checkpoints:
            if other is not checkpoint and type(other) is type(checkpoint):
                yield _confused(question, other), checkpoint.with_value(other.value)
    for rounding in EARLY_ROUNDINGS:
        one_each: list[Values] = [{each.label: each.kept(rounding)} for each in question.checkpoints]
        for values in (question.rework({}, rounding), *(question.rework(carried, None) for carried in one_each)):
            if values.get(label, checkpoint.value) != checkpoint.value:
                yield ROUNDED_EARLY, checkpoint.with_value(values[label])


def _confused(question: Question, other: Answer) -> Slip:
    if other in question.answers:
        return Slip("answers-swapped", f'That is the answer for "{other.label}". Check which is asked for where.')
    return Slip(STOPPED_EARLY, f'That is "{other.label}", a step on the way. Carry on from there.')


def _likeliest(suspects: list[_Suspect]) -> list[_Suspect]:
    own = [each for each in suspects if not each.is_inherited] or suspects
    return sorted(own, key=lambda each: not each.slip.common)


def _mistake(question: Question, suspects: list[_Suspect]) -> Mistake:
    slip, wrong, _ = suspects[0]
    others = {each.slip.name: each.slip.say for each in suspects if each.slip.name != slip.name}
    say = " Or else: ".join((slip.say, *list(others.values())[:1]))
    return Mistake(slip.name, wrong.value, say, question.part_of(wrong), wrong.label, tuple(others))
