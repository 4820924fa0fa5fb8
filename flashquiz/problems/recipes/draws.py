"""Drawing all the values of a recipe, so that they meet its requirements."""

from collections.abc import Iterator
from typing import NamedTuple

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.problems.recipes.language import Meter, Scope, TooMuchWork, placed, truth, value_of
from flashquiz.problems.recipes.recipe import Part, Recipe, Snippet
from flashquiz.problems.recipes.spelling import listed_values
from flashquiz.problems.recipes.variables import Drawer
from flashquiz.problems.rng import Rng
from flashquiz.question.expression import names_in

TRIES = 5_000
ALL_TRIES = 4 * limits.RECIPE_WORK  # operations


class Draw(NamedTuple):
    spelling: Scope  # of each variable
    values: Scope  # of the variables, of `let`, and of named parts
    work: int


def in_order(recipe: Recipe) -> Iterator[str | Part]:
    """The names of `let` in their order, with each part just after the last of them that it needs."""
    waiting = list(recipe.let)
    for part in recipe.parts:
        texts = (*part.expressions, *(wrong for wrong, _ in part.mistakes))
        used = {name for text in texts for name in names_in(text.text)}
        count = max((at for at, name in enumerate(waiting, 1) if name in used), default=0)
        yield from waiting[:count]
        yield part
        del waiting[:count]
    yield from waiting


def draw(recipe: Recipe, rng: Rng) -> Draw:
    unmet: dict[Snippet, int] = dict.fromkeys(recipe.require, 0)
    formulas = [
        (it, recipe.let[it]) if isinstance(it, str) else (it.name, it.answer)
        for it in in_order(recipe)
        if isinstance(it, str) or (it.name and it.is_computed)
    ]
    work = tries = 0
    while tries < TRIES and work < ALL_TRIES:
        spelling: Scope = {}
        values: Scope = {}
        meter = Meter()
        drawer = Drawer(recipe.variables, values, rng, meter)
        for name, variable in recipe.variables.items():
            spelling[name], values[name] = drawer.draw(variable)
        failed = _unmet(recipe, formulas, values, meter)
        work, tries = work + meter.spent, tries + 1
        if not failed:
            return Draw(spelling, values, work)
        unmet[failed] += 1
    worst = max(unmet, key=unmet.__getitem__)
    message = f'no draw in {tries:,} met the requirements, and "{worst.text}" failed most often.'
    raise InputError(f"{message}\n  The last values were: {listed_values(values)}", line=worst.line)


def _unmet(recipe: Recipe, formulas: list[tuple[str, Snippet]], values: Scope, meter: Meter) -> Snippet | None:
    """Works out the formulas. One that fails is harmless if a requirement rules this draw out."""
    failures = []
    try:
        for name, source in formulas:
            values[name] = value_of(source, values, meter)
    except TooMuchWork:
        raise
    except InputError as error:
        failures.append(error)
    for requirement in recipe.require:
        try:
            if not truth(value_of(requirement, values, meter)):
                return requirement
        except InputError as error:
            failures.append(placed(error, requirement, values))
    if failures:
        raise failures[0]
    return None
