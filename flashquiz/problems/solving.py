"""Running a calculation in each of its ways, to make a question of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

from flashquiz.errors import InputError
from flashquiz.problems import phrases
from flashquiz.problems.working import Working
from flashquiz.question.answers import Answer, Grid, Number
from flashquiz.question.answers.number import is_usable
from flashquiz.question.blocks import Blocks
from flashquiz.question.diagnosis import known_mistakes
from flashquiz.question.lazy import LazyMapping, LazySequence
from flashquiz.question.model import Question, Step, Values
from flashquiz.question.rounding import PLACES, Rounding, as_step, by_hand, instruction, places_for

Calculation: TypeAlias = Callable[[Working], object]

MOST_STEP_PLACES = 14
# What a wrong value can lead to, such as a division by 0, or a row that is not there.
_DEAD_ENDS = (ArithmeticError, ValueError, LookupError, InputError)


class Solved:
    """A calculation, run with its true values. `log_base` names the function that its prompt calls "log"."""

    def __init__(self, calculate: Calculation, *, log_base: str = "") -> None:
        self.calculate = calculate
        self.true = Working()
        calculate(self.true)
        self.checkpoints = [_as_asked(answer, log_base) for answer in self.true.found]
        self.answers = [each for each in self.checkpoints if each.label in self.true.asked]

    @property
    def instruction(self) -> str:
        """The sentence with which the prompt says how to write its answers."""
        places = {answer.places for answer in self.answers if isinstance(answer, Number | Grid)}
        if len(places) == 1:
            return instruction(places.pop())
        return f"Round to {PLACES} decimal places, or a smaller number to 2 significant figures."

    def question(self, prompt: Blocks, approach: tuple[Step, ...] = ()) -> Question:
        rounded = LazySequence(lambda: (self.shown_run.values, *self._rounded_runs()))

        def tolerant(checkpoint: Answer) -> Answer:
            label = checkpoint.label
            return checkpoint.with_tolerance(LazySequence(lambda: (run[label] for run in rounded if label in run)))

        checkpoints = tuple(map(tolerant, self.checkpoints))
        slips = () if phrases.is_abridged(prompt) else self.true.slips  # nobody works that by hand
        question: Question = Question(
            prompt,
            answers=tuple(each for each in checkpoints if each.label in self.true.asked),
            approach=approach,
            steps=LazySequence(lambda: self.shown_run.steps),
            mistakes=LazySequence(lambda: known_mistakes(question)),
            working=checkpoints,
            slips=LazyMapping(slips, lambda slip: self._run(Working(slip=slip))),
            rework=self._rework,
            retrace=lambda slip, carried: self._run(Working(slip=slip, carried=carried)),
        )
        return question

    @cached_property
    def shown_run(self) -> Working:
        """Rounded at each step, with just enough digits to lead to the true answers."""
        for digits in range(PLACES + 1, MOST_STEP_PLACES):
            rounding = Rounding(as_step, digits, fractions=False)
            values = self._run(shown := Working(rounding=rounding, shows_steps=True))
            if all(
                answer.label in values and _leads_to(answer, values[answer.label], rounding) for answer in self.answers
            ):
                return shown
        self.calculate(shown := Working(rounding=Rounding(lambda value, _: value, 0, False), shows_steps=True))
        return shown

    def _rounded_runs(self) -> Iterator[Values]:
        """Where sensible rounding leads, with each answer carried on as it is, and as the prompt has it written."""
        ways = by_hand(value for each in self.checkpoints for value in each.numbers())
        for rounding in (None, *ways) if ways else ():
            values = self._rework({}, rounding)
            yield values
            earlier = (answer for answer in self.answers[:-1] if answer.label in values and _has_places(answer))
            if written := {answer.label: answer.with_value(values[answer.label]).written() for answer in earlier}:
                yield self._rework(written, rounding)

    def _rework(self, carried: Values, rounding: Rounding | None) -> Values:
        work = Working(rounding=rounding, carried=carried)
        self._run(work)
        return {each.label: each.value for each in work.found if all(map(is_usable, each.numbers()))}

    def _run(self, work: Working) -> Values:
        with suppress(*_DEAD_ENDS):
            self.calculate(work)
        return work.values


def _has_places(answer: Answer) -> bool:
    return isinstance(answer, Number | Grid) and (answer.places is not None or answer.notation.figures != PLACES)


def _as_asked(answer: Answer, log_base: str) -> Answer:
    """Floats get the places that show the smallest of them, unless the calculation has settled their precision."""
    if not isinstance(answer, Number | Grid):
        return answer
    floats = [value for value in answer.numbers() if isinstance(value, float)]
    if floats and answer.places is None and not answer.notation.in_figures:
        answer = replace(answer, places=max(map(places_for, floats)))
    return replace(answer, notation=answer.notation._replace(log_base=log_base)) if log_base else answer


def _leads_to(answer: Answer, value: object, rounding: Rounding) -> bool:
    """Whether the last step prints a value that rounds to the answer."""
    printed = answer.with_value(answer.with_value(value).kept(rounding))
    return printed.written() == answer.written() or (not answer.is_telling and answer.accepts(value))
