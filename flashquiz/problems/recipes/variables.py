"""Drawing one variable: from a range, a list or linked rows, or as a sample or a matrix."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from statistics import NormalDist
from typing import Any, NamedTuple

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.problems.recipes.language import Meter, Scope, placed, value_of
from flashquiz.problems.recipes.matrices import is_matrix
from flashquiz.problems.recipes.recipe import Snippet, Variable
from flashquiz.problems.recipes.spelling import spelt
from flashquiz.problems.rng import Rng
from flashquiz.question.expression import evaluate
from flashquiz.question.rounding import decimal

TRIES = 30  # for each item of a sample whose items must differ

_STEP = r"(?:\s+(?:step|by)\s+(.+))?"
_RANGE = re.compile(rf"(.+?)\.\.(.+?){_STEP}")
_NORMAL = re.compile(rf"normal *\((.+?)\){_STEP}")
_SAMPLE = re.compile(r"(.+?)(?:\s+(different|others))?\s+of\s+(.+)")
_SHAPE = re.compile(r"(\d+) *[x×] *(\d+)|(\w+)(?: +x +| *× *)(\w+)")
_NUMBER = re.compile(r"[-+−]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+|/[1-9]\d*)?")
_FACTOR = re.compile(r"[*/] *[\d.]+|(?<![\d.])[\d.]++ *\*")  # whose places say nothing of a range's
_NUMBERS = re.compile(r"\[[-−\[\]\d.,/ ]*\d[\] ]*\]")


class Drawn(NamedTuple):
    """`spelling` has the shape of the value, with each number as its author wrote it: 2.50 stays 2.50."""

    spelling: Any
    value: Any


class Drawer:
    def __init__(self, variables: dict[str, Variable], earlier: Scope, rng: Rng, meter: Meter) -> None:
        self.variables, self.earlier, self.rng, self.meter = variables, earlier, rng, meter

    def draw(self, variable: Variable) -> Drawn:
        if isinstance(variable, Snippet):
            try:
                return self._sample(variable)
            except InputError as error:
                raise placed(error, variable, self.earlier) from None
        item = variable[self.rng.between(0, len(variable) - 1)]
        if isinstance(item, str):
            return self._item(item)
        cells = {name: self._item(text) for name, text in item.items()}
        return Drawn({name: it.spelling for name, it in cells.items()}, {name: it.value for name, it in cells.items()})

    def _item(self, text: str) -> Drawn:
        if _NUMBER.fullmatch(text):
            return Drawn(text.replace("−", "-"), evaluate(text))
        return Drawn(text, self._value(text) if _NUMBERS.fullmatch(text) else text)

    def _value(self, text: str) -> Any:
        return value_of(Snippet(text, 0), self.earlier, self.meter)

    def _sample(self, source: Snippet) -> Drawn:
        if not (found := _SAMPLE.fullmatch(source.text)):
            return self._source(source.text)()
        size, manner, origin = found.groups()
        shape = _SHAPE.fullmatch(size)
        sizes = [self._count(each) for each in (filter(None, shape.groups()) if shape else [size])]
        if (count := math.prod(sizes)) > limits.LIST_ITEMS:
            raise InputError(f"a list or a matrix can have at most {limits.LIST_ITEMS:,} items.")
        one = self._other_rows(origin) if manner == "others" else self._source(origin, may_be_a_list=True)
        items = self._different(one, count, origin) if manner else [one() for _ in range(count)]
        self.meter.spend(4 * count)
        spellings, values = zip(*items, strict=True)
        if any(isinstance(value, tuple) for value in values):
            raise InputError(f'"{origin}" must hold single values.')
        if shape:
            return Drawn(_in_rows(spellings, sizes[1]), _in_rows(values, sizes[1]))
        return Drawn(spellings, values)

    def _count(self, text: str) -> int:
        count = self._value(text)
        if not isinstance(count, Fraction) or count.denominator > 1 or count < 1:
            raise InputError(f'"{text}" must be a whole number of items, from 1 up.')
        return int(count)

    def _different(self, one: Callable[[], Drawn], count: int, origin: str) -> list[Drawn]:
        items: dict[object, Drawn] = {}
        for _ in range(TRIES * count):
            self.meter.spend(4)
            item = one()
            items.setdefault(item.value, item)
            if len(items) == count:
                return list(items.values())
        raise InputError(f'"{origin}" does not hold {count} different values.')

    def _other_rows(self, origin: str) -> Callable[[], Drawn]:
        """One column of some linked rows, without the value that was drawn."""
        own, (name, _, column) = self._value(origin), origin.partition(".")
        rows = [row for row in self.variables.get(name, ()) if isinstance(row, dict) and column in row]
        if not (items := [item for row in rows if (item := self._item(row[column])).value != own]):
            raise InputError('"others" needs a column of linked rows, as in "3 others of country.capital".')
        return lambda: self.rng.choice(items)

    def _source(self, text: str, *, may_be_a_list: bool = False) -> Callable[[], Drawn]:
        if _NUMBER.fullmatch(text):
            return lambda: self._item(text)
        if found := _NORMAL.fullmatch(text):
            return self._normal(found[1], found[2] or "")
        if may_be_a_list and text.startswith("[") and text.endswith("]"):
            items = [self._item(each.strip().strip("'\"")) for each in text[1:-1].split(",")]
            return lambda: self.rng.choice(items)
        if found := _RANGE.fullmatch(text):
            return self._range(found)
        if may_be_a_list and isinstance(values := self._value(text), tuple) and values and not is_matrix(values):
            return lambda: Drawn(spelt(value := self.rng.choice(values)), value)
        raise InputError(
            f'"{text}" is not a range such as 1..9 or 0.5..2 step 0.25, nor a list such as [2, 5], '
            "nor a sample such as 5 of 1..9."
        )

    def _range(self, found: re.Match[str]) -> Callable[[], Drawn]:
        low, high, step = map(self._value, found.groups("1"))
        if not (isinstance(low, Fraction) and isinstance(high, Fraction) and isinstance(step, Fraction)):
            raise InputError(f'the range "{found[0]}" must be made of exact numbers.')
        places = _places(_FACTOR.sub("", " , ".join(found.groups(""))))
        if not found[3]:  # as fine as its ends are written
            step /= math.lcm(low.denominator, high.denominator, 10**places)
        if step <= 0 or not 0 <= (high - low) / step <= 10**12:
            raise InputError(
                f"the range from {spelt(low)} to {spelt(high)} in steps of {spelt(step)} is empty or endless."
            )
        return lambda: _written(low + step * self.rng.between(0, (high - low) // step), places)

    def _normal(self, arguments: str, step_text: str) -> Callable[[], Drawn]:
        """With no step, to about a tenth of its standard deviation."""
        match self._value(f"[{arguments}]"), self._value(step_text or "1"):
            case (Fraction() | float() as mean, Fraction() | float() as sd), Fraction() as step if (
                1e-50 < sd < 1e50 and step > 0
            ):
                step = step if step_text else Fraction(10) ** (math.floor(math.log10(sd)) - 1)
            case _:
                raise InputError('write it as "normal(mean, sd) step 0.1", with an sd and a step above 0.')
        places = _places(step_text or spelt(step))

        def one() -> Drawn:
            deviation = Fraction(NormalDist().inv_cdf(self.rng.random() or 0.5) * float(sd))
            return _written(step * round((Fraction(mean) + deviation) / step), places)

        return one


def _in_rows(items: tuple[Any, ...], width: int) -> tuple[tuple[Any, ...], ...]:
    return tuple(items[at : at + width] for at in range(0, len(items), width))


def _places(text: str) -> int:
    return max(map(len, re.findall(r"\.(\d++)(?![eE])", text)), default=0)


def _written(value: Fraction, places: int) -> Drawn:
    as_written = places and 10**places % value.denominator == 0
    return Drawn(decimal(value, places).replace("−", "-") if as_written else spelt(value), value)
