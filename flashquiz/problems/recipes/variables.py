"""Drawing the values of a recipe."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from flashquiz.errors import InputError
from flashquiz.problems.recipes.recipe import Recipe, Snippet
from flashquiz.problems.rng import Rng
from flashquiz.question.expression import Value, evaluate
from flashquiz.question.rounding import LARGEST_DECIMAL, PLACES, Rounded, as_step, decimal, exact

Scope: TypeAlias = dict[str, Value]

TRIES = 5_000
_RANGE = re.compile(r"(.+?)\.\.(.+?)(?:\s+(?:step|by)\s+(.+))?")
_NUMBER = re.compile(r"[-+−]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+|/[1-9]\d*)?")


class Draw(NamedTuple):
    spelling: dict[str, str]  # of each variable, as its author wrote it: 2.50 stays 2.50
    values: Scope  # of the variables, and then of `let`


def draw(recipe: Recipe, rng: Rng) -> Draw:
    """Scope that meet every requirement."""
    unmet: dict[Snippet, int] = dict.fromkeys(recipe.require, 0)
    for _ in range(TRIES):
        spelling: dict[str, str] = {}
        values: Scope = {}
        for name, options in recipe.variables.items():
            picked = _from_range(options, values, rng) if isinstance(options, Snippet) else _item(rng.choice(options))
            spelling[name], values[name] = picked
        failures = []
        try:
            for name, source in recipe.let.items():
                values[name] = value_of(source, values)
        except InputError as error:  # harmless if a requirement rules this draw out
            failures.append(error)
        for requirement in recipe.require:
            try:
                if not value_of(requirement, values):
                    unmet[requirement] += 1
                    break
            except InputError as error:
                failures.append(error)
        else:
            if failures:
                raise failures[0]
            return Draw(spelling, values)
    worst = max(unmet, key=unmet.__getitem__)
    message = f'no draw in {TRIES:,} met the requirements, and "{worst.text}" failed most often.'
    raise InputError(f"{message}\n  The last values were: {_listed(values)}", line=worst.line)


def value_of(source: Snippet, values: Mapping[str, Value]) -> Value:
    try:
        return evaluate(source.text, values)
    except InputError as error:
        known = f"\n  The values were: {_listed(values)}" if values else ""
        raise InputError(error.message + known, line=source.line) from None


def is_tidy(value: Value) -> bool:
    """Whether it is best written exactly: as a short decimal, or as a fraction that a person would use."""
    if not isinstance(value, Fraction) or abs(value) >= LARGEST_DECIMAL:
        return False
    return 10**6 % value.denominator == 0 or (value.denominator < 10**5 and abs(value.numerator) < 10**5)


def spelt(value: Value) -> str:
    if isinstance(value, bool | str):
        return str(value).lower() if isinstance(value, bool) else value
    if isinstance(value, Fraction) and (is_tidy(value) or not 1e-300 < abs(value) < 1e300):
        return exact(value).replace("−", "-")
    return str(value if isinstance(value, Rounded) else as_step(float(value), PLACES + 1)).replace("−", "-")


def _listed(values: Mapping[str, Value]) -> str:
    return ", ".join(f"{name} = {spelt(value)}" for name, value in values.items())


def _item(text: str) -> tuple[str, Value]:
    return (text.replace("−", "-"), evaluate(text)) if _NUMBER.fullmatch(text) else (text, text)


def _from_range(source: Snippet, earlier: Scope, rng: Rng) -> tuple[str, Value]:
    if _NUMBER.fullmatch(source.text):
        return _item(source.text)
    if not (found := _RANGE.fullmatch(source.text)):
        message = f'"{source.text}" is not a range such as 1..9 or 0.5..2 step 0.25, nor a list such as [2, 5].'
        raise InputError(message, line=source.line)
    low, high, step = (value_of(Snippet(text, source.line), earlier) for text in found.groups("1"))
    if not (isinstance(low, Fraction) and isinstance(high, Fraction) and isinstance(step, Fraction)):
        raise InputError(f'the range "{source.text}" must be made of exact numbers.', line=source.line)
    places = max(map(len, re.findall(r"\.(\d++)(?![eE])", " ".join(found.groups("")))), default=0)
    if not found[3]:  # as fine as its ends are written
        step /= math.lcm(low.denominator, high.denominator, 10**places)
    if step <= 0 or not 0 <= (high - low) / step <= 10**12:
        message = f"the range from {spelt(low)} to {spelt(high)} in steps of {spelt(step)} is empty or endless."
        raise InputError(message, line=source.line)
    value = low + step * rng.between(0, (high - low) // step)
    as_written = places and 10**places % value.denominator == 0
    return decimal(value, places).replace("−", "-") if as_written else spelt(value), value
