"""What sort of number a part's answer is. That is a property of the recipe, so no one draw gives its answer away."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.problems.recipes.draws import draw
from flashquiz.problems.recipes.language import Meter, cells_of, value_of
from flashquiz.problems.recipes.recipe import Part, Recipe
from flashquiz.problems.recipes.spelling import is_tidy
from flashquiz.problems.rng import Rng

Character: TypeAlias = Literal["count", "fraction", "measure"]

SAMPLES = 20
_WANTS_A_FRACTION = re.compile(r"fraction|probabilit|chance|exact", re.IGNORECASE)
_KNOWN: dict[str, list[Character]] = {}


def character_of(recipe: Recipe, part: Part) -> Character:
    if (key := repr(recipe)) not in _KNOWN:
        found: list[list[Any]] = [[] for _ in recipe.parts]
        work = 0
        for seed in range(SAMPLES):
            with suppress(InputError):
                drawn = draw(recipe, Rng(seed))
                work += drawn.work
                for each, values in zip(recipe.parts, found, strict=True):
                    if each.is_computed:
                        values += cells_of(value_of(each.answer, drawn.values, Meter()))
            if work > limits.RECIPE_WORK:
                break
        _KNOWN[key] = [_character(recipe, each, values) for each, values in zip(recipe.parts, found, strict=True)]
    return _KNOWN[key][recipe.parts.index(part)]


def _character(recipe: Recipe, part: Part, values: list[Any]) -> Character:
    numbers: list[Any] = [value for value in values if isinstance(value, Fraction | float)]
    if all(abs(value - round(value)) < 1e-9 and not 0 < abs(value) < 0.5 for value in numbers):
        return "count"
    wording = recipe.question.text + (part.ask.text if part.ask else "")
    is_share = all(-1 <= value <= 1 for value in numbers) and any(10**6 % Fraction(it).denominator for it in numbers)
    is_fraction = all(map(is_tidy, numbers)) and not part.unit and (is_share or _WANTS_A_FRACTION.search(wording))
    return "fraction" if is_fraction else "measure"
