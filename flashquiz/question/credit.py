"""What a script earns on a question that a paper has given its own marks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from flashquiz.errors import InputError
from flashquiz.question.answers import Answer
from flashquiz.question.diagnosis import ROUNDED_EARLY, STOPPED_EARLY, diagnose
from flashquiz.question.marking import NEARLY, TOO_FEW_DIGITS, Marking, mark
from flashquiz.question.model import Mistake, Question, Slip

_ROUNDING = (TOO_FEW_DIGITS.name, ROUNDED_EARLY.name, NEARLY.name)  # the method was right, so one mark is lost at most


def shares(question: Question, marks: int) -> dict[str, Fraction]:
    """The marks of each checkpoint, by its weight: whole, or else halves. The last answer takes what is over."""
    total, unit = sum(each.marks for each in question.checkpoints), Fraction(1)
    while True:
        found = {each.label: marks * each.marks // (total * unit) * unit for each in question.checkpoints}
        over = marks - sum(found.values())
        if (over <= 1 or unit < 1) and all(found[each.label] for each in question.checkpoints if each.marks):
            found[question.answers[-1].label] += over
            return found
        unit /= 2


def earned_of(question: Question, marks: int, marking: Marking) -> Fraction:
    worth = shares(question, marks)
    wrong = (it for it in question.checkpoints if it.label in marking.wrong_parts)
    partly = sum(_partly(it, worth[it.label], len(marking.wrong_parts[it.label])) for it in wrong)
    if marking.mistake and marking.mistake.slip in _ROUNDING and marking.mistake.label not in marking.wrong_parts:
        partly += max(0, int(worth[marking.mistake.label]) - 1)
    return sum((worth[label] for label in marking.credited), Fraction(partly))


def _partly(checkpoint: Answer, worth: Fraction, wrong_parts: int) -> int:
    """A matrix or a list earns whole marks for its share that is right. Zeros are too easy to count."""
    return max(0, worth * (checkpoint.terms - wrong_parts) // max(1, checkpoint.terms))


def mark_script(question: Question, typed: Mapping[str, str]) -> Marking:
    """As `mark`, but by the printed ranges, and an answer that a known slip leads to stands for its working."""
    typed = {**typed, **{it.label: it.in_brief() for it in question.answers if _is_let_pass(question, it, typed)}}
    marking = mark(question, typed)
    if marking.mistake and (working := dict(_working_behind(question, marking.mistake, typed))):
        with suppress(InputError):  # a slip may give a step another shape
            fuller = mark(question, {**typed, **working}, marking.mistake)
            if fuller.earned >= marking.earned:
                return fuller
    return marking


def _is_let_pass(question: Question, answer: Answer, typed: Mapping[str, str]) -> bool:
    if not typed.get(answer.label) or answer.accepts(reply := answer.read(typed[answer.label])):
        return False
    if not answer.is_in_range(reply):
        return False
    cause = diagnose(question, answer, reply, {})
    return not cause or cause.slip in _ROUNDING or answer.is_rounded_further(reply)


def _working_behind(question: Question, mistake: Mistake, typed: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Nothing if any step was written, or if the answer is one that a guess could hit."""
    answer = question.answers[mistake.part]
    steps = [it for it in question.checkpoints if it not in question.answers and question.part_of(it) == mistake.part]
    if not answer.is_telling or any(typed.get(step.label) for step in steps):
        return
    if mistake.slip in _ROUNDING:
        yield from ((step.label, step.in_brief()) for step in steps)
    if mistake.slip == STOPPED_EARLY:
        yield from [(step.label, typed[answer.label]) for step in steps if step.value == mistake.value][:1]
    for slip, values in question.slips.items():
        if slip.name == mistake.slip and values.get(answer.label) == mistake.value:
            for step in (step for step in steps if step.label in values):
                theirs = step.with_value(values[step.label])
                if theirs.value != step.value or _rests_on(question, slip, answer, theirs):
                    yield step.label, theirs.in_brief()
            return


def _rests_on(question: Question, slip: Slip, answer: Answer, step: Answer) -> bool:
    """A right step is no part of the working if the slip's answer does not need it."""
    return bool(
        question.retrace(slip, {step.label: step.altered()}).get(answer.label) != question.slips[slip][answer.label]
    )
