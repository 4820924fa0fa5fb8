"""A recipe, worked out as a built-in kind is. Its `let` values are its checkpoints."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from flashquiz.errors import InputError
from flashquiz.problems import phrases
from flashquiz.problems.recipes import slots
from flashquiz.problems.recipes.recipe import Recipe, Snippet
from flashquiz.problems.recipes.variables import Draw, Scope, draw, is_tidy, value_of
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import Working, common_slip
from flashquiz.question.answers import Number
from flashquiz.question.answers.number import Notation
from flashquiz.question.blocks import Blocks, para, plain
from flashquiz.question.expression import Value, names_in
from flashquiz.question.model import Question, Step
from flashquiz.question.rounding import Real, size

MOST_CHECKPOINTS = 7  # before the answer
SAMPLES = 20  # draws that show whether an answer is always whole

_ASKS_FOR_PERCENTAGE = re.compile(r"percentage|\b(?:what|in|as a|many) (?:per ?cent\b|%)|\(%\)", re.IGNORECASE)


def solve(recipe: Recipe, rng: Rng, parse: Callable[[str], Blocks], note: Snippet) -> Question:
    calculation = _Calculation(recipe, draw(recipe, rng), parse)
    solved = Solved(calculation)
    for step in recipe.steps:  # a fault in one must be reported, and not taken for a dead end
        calculation.filled(step)
    prompt = calculation.filled(recipe.question)
    if not isinstance(calculation.answer, str | int):
        prompt = (*prompt, para(solved.instruction))
    return replace(solved.question(prompt), note=calculation.filled(note), given=calculation.drawn.spelling)


class _Calculation:
    def __init__(self, recipe: Recipe, drawn: Draw, parse: Callable[[str], Blocks]) -> None:
        self.recipe, self.drawn, self.parse = recipe, drawn, parse
        self.answer = self._result(recipe.answer, drawn.values)
        if recipe.places is None and isinstance(self.answer, Fraction) and _is_a_count(recipe, self.answer):
            self.answer = int(self.answer)
        self.is_exact = recipe.places is None and not isinstance(self.answer, float)
        self.checkpoints = _checkpoints(recipe)
        asking = re.split(r"(?<=[.!])\s+(?=.*\?)", recipe.question.text, flags=re.DOTALL)[-1]
        self.notation = Notation(in_figures=True, is_percentage=bool(_ASKS_FOR_PERCENTAGE.search(asking)))
        self.slips = {}
        for wrong, say in recipe.mistakes:
            value = self._result(wrong, drawn.values)
            if isinstance(value, str) != isinstance(self.answer, str):
                raise InputError(f'"{wrong.text}" is not the same sort of thing as the answer.', line=wrong.line)
            self.slips[common_slip(wrong.text, plain(self.filled(say)))] = value

    def filled(self, text: Snippet, values: Scope | None = None) -> Blocks:
        return self.parse(slots.filled(text, values or self.drawn.values, self.drawn.spelling))

    def __call__(self, work: Working) -> None:
        values: Scope = {name: self.drawn.values[name] for name in self.recipe.variables}
        unrounded: Scope = {}
        for name, formula in self.recipe.let.items():
            unrounded[name] = value_of(formula, values)
            values[name] = self._step(work, name, unrounded[name])
        name = self.recipe.answer.text.strip()
        found = self._result(self.recipe.answer, values | {name: unrounded[name]} if name in unrounded else values)
        value = work.unless(self.answer if found == self.answer else found, self.slips)
        hint = self._hint("the answer", self.recipe.let.get(name, self.recipe.answer))
        if isinstance(value, str):
            work.word("", value, hint, asked=True)
        else:
            work.checkpoint(Number("", value, self.recipe.places, hint=hint, notation=self.notation), asked=True)
        if work.shows_steps:
            work.steps += [Step("", self.filled(step, values)) for step in self.recipe.steps]

    def _step(self, work: Working, name: str, value: Value) -> Value:
        """A `let` value, as it is carried on. Beside a decimal answer, the steps show decimals too."""
        if isinstance(value, bool | str) or not -1e100 < value < 1e100:
            return value
        is_short = isinstance(value, Fraction) and is_tidy(value) and 10**6 % value.denominator == 0
        written: Real = value
        if value % 1 == 0 and isinstance(value, Fraction):
            written = int(value)
        elif not is_tidy(value) or (work.rounding and not (is_short or self.is_exact)):
            written = float(value)
        if name in self.checkpoints:
            notation = Notation(in_figures=True, in_decimals=True)
            passed = work.number(name, written, self._hint(name, self.recipe.let[name]), notation=notation)
        else:
            passed = work.rounded(written)
        if passed is written:
            return value
        return passed if isinstance(passed, float) else Fraction(passed)

    def _hint(self, wanted: str, formula: Snippet) -> str:
        """The author's own names mean nothing to a student, so a variable goes by its value."""
        used = [name for name in names_in(formula.text) if name in self.drawn.values]
        shown = [self.drawn.spelling.get(name) or name.replace("_", " ") for name in used]
        return f"Find {wanted.replace('_', ' ')} from {phrases.listed(shown) or 'what the question gives'}."

    def _result(self, formula: Snippet, values: Scope) -> str | Real:
        """An answer, which stays exact where it is rounded to places or where a person would write it so."""
        value = value_of(formula, values)
        if isinstance(value, bool) or not (isinstance(value, str) or -1e100 < value < 1e100):
            message = f'the answer "{formula.text}" must be a word, or a number below 1e100.'
            raise InputError(message, line=formula.line)
        if isinstance(value, str):
            return value
        if isinstance(value, float) and abs(value) < 1e9 and abs(value - round(value, 3)) < 1e-13 * abs(value):
            return Fraction(str(round(value, 3)))  # 10 sin 30° is 5, and not 4.999999999999999
        return value if self.recipe.places is not None or is_tidy(value) else float(value)


def _checkpoints(recipe: Recipe) -> list[str]:
    """The `let` values on the way to the answer. One that the question shows is given, with all that it came from."""
    given = {name for slot in slots.expressions(recipe.question.text) for name in names_in(slot)}
    needed = set(names_in(recipe.answer.text))
    for name, formula in reversed(recipe.let.items()):
        if name in needed and name not in given:
            needed.update(names_in(formula.text))
    steps = [name for name in recipe.let if name in needed and name not in given and name != recipe.answer.text.strip()]
    return steps[-MOST_CHECKPOINTS:]


_ALWAYS_WHOLE: dict[str, bool] = {}


def _is_a_count(recipe: Recipe, answer: Fraction) -> bool:
    """Whether the answer must be exact. That is a property of the recipe, and never of one draw."""
    if answer.denominator > 1:
        return False
    if (key := repr(recipe)) not in _ALWAYS_WHOLE:
        others = []
        for seed in range(SAMPLES):
            with suppress(InputError):
                others.append(value_of(recipe.answer, draw(recipe, Rng(seed)).values))
        _ALWAYS_WHOLE[key] = all(isinstance(value, str) or size(value - round(value)) < 1e-9 for value in others)
    return _ALWAYS_WHOLE[key]
