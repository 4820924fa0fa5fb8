"""A recipe, worked out as a built-in kind is. Its `let` values and its parts are its checkpoints."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from flashquiz.errors import InputError
from flashquiz.problems import phrases
from flashquiz.problems.recipes import choices, scheme, slots
from flashquiz.problems.recipes.choices import Collision, Offer
from flashquiz.problems.recipes.draws import Draw, draw, in_order
from flashquiz.problems.recipes.language import Scope, cells_of, mapped, value_of
from flashquiz.problems.recipes.parts import Maker, as_answer, as_value, exactly
from flashquiz.problems.recipes.recipe import Part, Recipe, Snippet
from flashquiz.problems.recipes.slots import Filler
from flashquiz.problems.recipes.spelling import is_tidy, spelt
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import WorkedStep, Working
from flashquiz.question.answers import Answer, Array, Number
from flashquiz.question.answers.number import Notation
from flashquiz.question.blocks import Block, Blocks, Paragraph, para, titled
from flashquiz.question.expression import names_in
from flashquiz.question.model import Question, Slip, Step
from flashquiz.question.rounding import Real

REDRAWS = 30  # for choices that differ
LONGEST_STEP = 12  # numbers; nobody types more on the way

_STEPS = Notation(in_figures=True, in_decimals=True)


def solve(
    recipe: Recipe, rng: Rng, parse: Callable[[str], Blocks], note: Snippet, say: Callable[[Blocks], str]
) -> Question:
    """`parse` reads the author's Markdown, and `say` puts what it gives on one line."""
    for _ in range(REDRAWS - 1):
        try:
            return Calculation(recipe, draw(recipe, rng), rng, parse, say).question(note)
        except Collision:
            continue
    return Calculation(recipe, draw(recipe, rng), rng, parse, say).question(note)


class Calculation:
    def __init__(
        self, recipe: Recipe, drawn: Draw, rng: Rng, parse: Callable[[str], Blocks], say: Callable[[Blocks], str]
    ) -> None:
        self.recipe, self.drawn = recipe, drawn
        self.filler = filler = Filler(drawn.values, drawn.spelling, parse)
        self.order = list(in_order(recipe))
        writable = {name for name in recipe.let if _is_numeric(drawn.values[name], LONGEST_STEP)}
        self.steps = scheme.steps_of(recipe, writable)
        self.makers = {part: Maker(recipe, part, scheme.label_of(recipe, part), filler) for part in recipe.parts}
        self.rights = {
            part: it.made(part.answer, filler) for part, it in self.makers.items() if part.is_computed or part.symbols
        }
        self.slips = {part: self._slips(part, say) for part in recipe.parts}
        self.offers = {part: self._offer(part, rng) for part in recipe.parts if part.choices or part.statements}
        self.is_exact = not any(_is_rounded(answer) for answer in self.rights.values())

    def _slips(self, part: Part, say: Callable[[Blocks], str]) -> dict[Slip, Snippet]:
        slips = {}
        for wrong, advice in part.mistakes:
            if part in self.rights and type(self.makers[part].made(wrong, self.filler)) is not type(self.rights[part]):
                raise InputError(f'"{wrong.text}" is not the same sort of thing as the answer.', line=wrong.line)
            label = self.makers[part].label
            name = f"{label}: {wrong.text}" if self.recipe.parts[1:] else wrong.text
            slips[Slip(name, say(self.filler.blocks(advice)), common=True)] = wrong
        return slips

    def wrongs(self, part: Part) -> dict[Slip, Answer]:
        return {slip: self.makers[part].made(wrong, self.filler) for slip, wrong in self.slips[part].items()}

    def _offer(self, part: Part, rng: Rng) -> Offer:
        label = self.makers[part].label
        if part.statements:
            return choices.statements(part, label, self.filler, rng)
        if part.choices and part.choices.options:
            return choices.written(part, label, self.rights.get(part), self.wrongs(part), self.filler, rng)
        return choices.computed(part, self.rights[part], self.wrongs(part), self.filler, rng)

    def question(self, note: Snippet) -> Question:
        solved, filler = Solved(self), self.filler
        for step in (*self.recipe.steps, *(step for part in self.recipe.parts for step in part.steps)):
            filler.blocks(step)  # a fault in one must be reported, and not taken for a dead end
        prompt: list[Block] = list(filler.blocks(self.recipe.question))
        for part, answer in zip(self.recipe.parts, solved.answers, strict=True):
            asked, advice = filler.blocks(part.ask) if part.ask else (), self._advice(part, answer)
            if advice and asked and isinstance(asked[-1], Paragraph):
                asked = (*asked[:-1], para(asked[-1].text, f" {advice}"))
            elif advice:
                asked = (*asked, para(advice))
            prompt += titled(f"{answer.label}:", asked) if answer.label else asked
        given = {name: spelt(spelling) for name, spelling in self.drawn.spelling.items()}
        return replace(solved.question(tuple(prompt)), note=filler.blocks(note), given=given)

    def _advice(self, part: Part, answer: Answer) -> str:
        if part.statements:
            return "Mark those that are true." if part.ask or self.recipe.parts[1:] else "Which of these are true?"
        if part in self.offers:
            return "" if self.offers[part].choice.takes_one else "Choose all that apply."
        return self.makers[part].instruction(answer)

    def __call__(self, work: Working) -> None:
        values: Scope = {name: self.drawn.values[name] for name in self.recipe.variables}
        unrounded: Scope = {}
        filler, spent = Filler(values, self.drawn.spelling, self.filler.parse), 0
        for item in self.order:
            if isinstance(item, str):
                unrounded[item] = value_of(self.recipe.let[item], values, filler.meter)
                values[item] = self._step(work, item, unrounded[item])
                spent += self.steps.get(item, 0)
            else:
                marks = 1 if scheme.is_open_ended(self.recipe) else max(1, (item.marks or 1) - spent)
                name, spent = item.answer.text.strip(), 0
                own = replace(filler, values=values | {name: unrounded[name]}) if name in unrounded else filler
                passed = self._part(work, item, own, marks)
                if item.name and item.is_computed:
                    values[item.name] = passed
        if work.shows_steps:
            for part in self.recipe.parts:
                work.steps += [self._worked(step, filler) for step in part.steps]
            work.steps += [self._worked(step, filler) for step in self.recipe.steps]

    def _worked(self, step: Snippet, filler: Filler) -> Step:
        """It works out the latest checkpoint that it shows."""
        labels = {name: name for name in self.steps}
        for part, maker in self.makers.items():
            labels |= dict.fromkeys({part.name, part.answer.text.strip()} - {*self.recipe.variables}, maker.label)
        shown = {labels[name] for name in slots.names_shown(step.text) if name in labels}
        in_order = (item if isinstance(item, str) else self.makers[item].label for item in self.order)
        return WorkedStep("", filler.blocks(step), tuple([label for label in in_order if label in shown][-1:]))

    def _part(self, work: Working, part: Part, filler: Filler, marks: int) -> Any:
        """Returns its value, as later parts take it."""
        name = part.answer.text.strip()
        hint = (
            self.filler.text(part.hint)
            if part.hint
            else self._hint(part.name or "the answer", self.recipe.let.get(name, part.answer))
        )
        if offer := self.offers.get(part):
            due = self._option_that_follows(part, filler) if work.carried or work.slip else offer.choice.value
            chosen = offer.choice.with_value(work.unless(due, offer.slips))
            taken = work.checkpoint(replace(chosen, hint=hint if part.hint else "", marks=marks), asked=True)
            if taken != due and offer.values.get(taken) is not None:
                return offer.values[taken]
            return value_of(part.answer, filler.values, filler.meter) if part.is_computed else None
        answer = self.makers[part].made(work.unless(part.answer, self.slips[part]), filler)
        passed = work.checkpoint(replace(answer, hint=hint, marks=marks), asked=True)
        if not isinstance(answer, Number | Array):
            return passed
        value = as_value(answer, passed)
        if not work.rounding or answer.label in work.carried:
            return value
        return mapped(lambda each: exactly(work.rounded(self._written(work, each))), value)

    def _option_that_follows(self, part: Part, filler: Filler) -> frozenset[int]:
        """From a student's own values. Where they lead to no one option, only the true one will do."""
        offer = self.offers[part]
        with suppress(InputError):
            if part.statements:
                return choices.true_ones(offer.conditions, filler)
            if part.is_computed:
                found = choices.saying(offer.choice, self.makers[part].made(part.answer, filler))
                if len(found) == 1:
                    return found
        return offer.choice.value

    def _written(self, work: Working, value: Fraction | float) -> Real:
        """Beside a decimal answer, the steps show decimals too."""
        if isinstance(value, Fraction) and value.denominator == 1:
            return int(value)
        is_short = isinstance(value, Fraction) and is_tidy(value) and 10**6 % value.denominator == 0
        is_kept = is_tidy(value) and (not work.rounding or is_short or self.is_exact)
        return value if is_kept or isinstance(value, float) else float(value)

    def _step(self, work: Working, name: str, value: Any) -> Any:
        """A `let` value, as it is carried on. Unless it is rounded or replaced, it stays exact."""
        if not _is_numeric(value):
            return value
        written = mapped(lambda each: self._written(work, each), value)
        answer = as_answer(name, written, None, _STEPS)
        if name in self.steps:
            hint = self._hint(name, self.recipe.let[name])
            passed = work.checkpoint(replace(answer, hint=hint, marks=self.steps[name]))
        else:
            passed = answer.kept(work.rounded)
        return as_value(answer, passed) if work.rounding or name in work.carried else value

    def _hint(self, wanted: str, formula: Snippet) -> str:
        """The author's own names mean nothing to a student, so a variable goes by its value."""
        used = [name for name in names_in(formula.text) if name in self.drawn.values and name != wanted]
        spelling = {name: text if isinstance(text, str) else "the data" for name, text in self.drawn.spelling.items()}
        shown = list(dict.fromkeys(spelling.get(name) or name.replace("_", " ") for name in used))
        return f"Find {wanted.replace('_', ' ')} from {phrases.listed(shown) or 'what the question gives'}."


def _is_numeric(value: Any, most: float = float("inf")) -> bool:
    cells = cells_of(value)
    return 0 < len(cells) <= most and all(isinstance(it, Fraction | float) and -1e100 < it < 1e100 for it in cells)


def _is_rounded(answer: Answer) -> bool:
    return getattr(answer, "places", None) is not None or any(isinstance(it, float) for it in answer.numbers())
