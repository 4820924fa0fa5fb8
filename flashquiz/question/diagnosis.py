"""Naming the likely cause of a wrong value."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from flashquiz.question.answers import Answer, Number
from flashquiz.question.model import Mistake, Question, Slip

STOPPED_EARLY = "stopped-early"
ROUNDED_EARLY = Slip("rounded-early", "You rounded too early. Keep four digits in each step, and round at the end.")
AS_A_PROPORTION = Slip(
    "as-a-proportion", "That is the proportion. The question asks for a percentage: multiply by 100."
)


# How a reply can match a wrong value. "close" counts only for a reply that is not close to the truth.
Test: TypeAlias = Literal["to the digit", "accepted", "close"]


class Suspect(NamedTuple):
    slip: Slip
    wrong: Answer
    is_inherited: bool  # from an earlier answer, which is asked for by itself


def known_mistakes(question: Question) -> tuple[Mistake, ...]:
    """Each wrong answer that the slips lead to, once, and the likeliest first."""
    found: list[list[Suspect]] = []
    for answer in question.answers:
        alike: dict[Hashable, list[Suspect]] = {}
        for suspect in _suspects(question, answer, question.slips):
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
    slips = [slip for slip in question.slips if _agrees(question, slip, earlier)]
    for lineup in lineups(question, checkpoint, slips):
        if fits := [each for each, test in lineup if _matches(checkpoint, each.wrong, test, reply)]:
            return _mistake(question, fits)
    return None


def lineups(question: Question, checkpoint: Answer, slips: Iterable[Slip]) -> Iterator[list[tuple[Suspect, Test]]]:
    """The causes to try, the likeliest first. The first line-up that has a match explains the reply."""
    suspects = sorted(_suspects(question, checkpoint, slips), key=lambda each: not each.slip.common)
    own = [each for each in suspects if not each.is_inherited]
    inherited = [each for each in suspects if each.is_inherited]
    tests: tuple[Test, ...] = ("to the digit", "accepted")
    for test in tests:
        yield [(each, test) for each in own]
        yield [(each, test) for each in inherited]
    if checkpoint.is_telling:
        lineup: list[tuple[Suspect, Test]] = [(each, "accepted") for each in _any_problem(question, checkpoint)]
        lineup += [(each, "close") for each in own]
        yield sorted(lineup, key=lambda each: not each[0].slip.common)
        yield [(each, "close") for each in inherited]


def _matches(right: Answer, wrong: Answer, test: Test, reply: Any) -> bool:
    if test == "close":
        return wrong.is_close(reply) and not right.is_close(reply)
    return wrong.accepts(reply) and (test == "accepted" or _is_to_the_digit(wrong, reply))


def mistake_of(question: Question, slip: Slip, wrong: Answer) -> Mistake:
    return _mistake(question, [Suspect(slip, wrong, False)])


def _suspects(question: Question, checkpoint: Answer, slips: Iterable[Slip]) -> Iterator[Suspect]:
    before = question.answers[: question.part_of(checkpoint)]
    for slip in slips:
        values = question.slips[slip]
        value = values.get(checkpoint.label, checkpoint.value)
        if value != checkpoint.value and value != ():
            is_inherited = any(values.get(answer.label) != answer.value for answer in before)
            if checkpoint.is_telling or not is_inherited:
                yield Suspect(slip, checkpoint.with_value(value), is_inherited)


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


def _any_problem(question: Question, checkpoint: Answer) -> Iterator[Suspect]:
    """The slips that no kind needs to list: another of its values for an answer, a proportion, and rounding early."""
    label = checkpoint.label
    if checkpoint in question.answers:
        for other in question.checkpoints:
            if other is not checkpoint and type(other) is type(checkpoint):
                yield Suspect(_confused(question, other), checkpoint.with_value(other.value), False)
    if isinstance(checkpoint, Number) and checkpoint.notation.is_percentage and checkpoint.value:
        places = None if checkpoint.places is None else checkpoint.places + 2
        yield Suspect(AS_A_PROPORTION, Number(label, checkpoint.value / Fraction(100), places), False)
    for value in dict.fromkeys(values.get(label, checkpoint.value) for values in question.rounded_early):
        if value not in (checkpoint.value, 0):  # whoever types 0 has not just rounded
            yield Suspect(ROUNDED_EARLY, checkpoint.with_value(value), False)


def _confused(question: Question, other: Answer) -> Slip:
    if other in question.answers:
        return Slip("answers-swapped", f'That is the answer for "{other.label}". Check which is asked for where.')
    return Slip(STOPPED_EARLY, f'That is "{other.label}", a step on the way. Carry on from there.')


def _likeliest(suspects: list[Suspect]) -> list[Suspect]:
    own = [each for each in suspects if not each.is_inherited] or suspects
    return sorted(own, key=lambda each: not each.slip.common)


def _mistake(question: Question, suspects: list[Suspect]) -> Mistake:
    slip, wrong, _ = suspects[0]
    others = {each.slip.name: each.slip.say for each in suspects if each.slip.name != slip.name}
    say = " Or else: ".join((slip.say, *list(others.values())[:1]))
    return Mistake(slip.name, wrong.value, say, question.part_of(wrong), wrong.label, tuple(others))
