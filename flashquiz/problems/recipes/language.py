"""A recipe's expressions: the calculator, with lists, matrices, rows and their functions."""

import ast
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, repeat
from typing import Any, TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError, suggestion
from flashquiz.problems.recipes import matrices, summaries
from flashquiz.problems.recipes.distributions import DISTRIBUTIONS
from flashquiz.problems.recipes.matrices import OF_A_MATRIX, is_matrix
from flashquiz.problems.recipes.recipe import Snippet
from flashquiz.problems.recipes.spelling import listed_values
from flashquiz.problems.recipes.summaries import OF_ONE_LIST, OF_TWO_LISTS
from flashquiz.question.expression import FUNCTIONS, Calculator, bits, checked, compared, number

Scope: TypeAlias = dict[str, Any]  # a list is a tuple, a matrix a tuple of them, and a linked row a dict

_OTHERS = ("len", "sort", "quantile", "solve", "seq", "outer")
_TRUTHS = {"true": True, "false": False}
_COSTS = {"p": 100, "d": 10, "q": 5_000}  # of a distribution's functions, by their first letter


class Meter:
    """Bounds the work that is done on lists."""

    def __init__(self, limit: int = limits.RECIPE_WORK) -> None:
        self.limit, self.spent = limit, 0

    def spend(self, operations: int) -> None:
        self.spent += operations
        if self.spent > self.limit:
            raise TooMuchWork(f"this recipe needs over {self.limit:,} operations. Use smaller lists, or fewer.")


class TooMuchWork(InputError):
    pass


def value_of(source: Snippet, values: Mapping[str, Any], meter: Meter) -> Any:
    try:
        return Language(values, meter).evaluate(source.text)
    except InputError as error:
        raise placed(error, source, values) from None


def placed(error: InputError, source: Snippet, values: Mapping[str, Any]) -> InputError:
    known = f"\n  The values were: {listed_values(values)}" if values else ""
    return error if error.line else type(error)(error.message + known, line=source.line)


def cells_of(value: Any) -> list[Any]:
    if is_matrix(value):
        return list(chain(*value))
    return list(value) if isinstance(value, tuple) else [value]


def mapped(function: Callable[..., Any], *values: Any) -> Any:
    """By element. A single value goes with every element of the others."""
    lists = [value for value in values if isinstance(value, tuple)]
    if not lists:
        return function(*values)
    if len({(len(each), is_matrix(each)) for each in lists}) > 1:
        sizes = (f"{len(it)} × {len(it[0])}" if is_matrix(it) else str(len(it)) for it in lists)
        raise InputError(f"the sizes do not match: {' and '.join(sizes)}.")
    columns = (value if isinstance(value, tuple) else repeat(value) for value in values)
    return tuple(mapped(function, *each) for each in zip(*columns, strict=False))


class Language(Calculator):
    def __init__(self, names: Mapping[str, Any], meter: Meter) -> None:
        super().__init__(names)
        self.meter = meter

    def step(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(id=name) if name in _TRUTHS and name not in self.names:
                return _TRUTHS[name]
            case ast.List(items):
                return self._listed(tuple(map(self.value, items)))
            case ast.Attribute(owner, name) if isinstance(row := self.value(owner), dict):
                if name not in row:
                    raise InputError(f'that row has no "{name}". {suggestion(name, row)}')
                return row[name]
            case ast.Subscript(owner, index):
                value = self.value(owner)
                for place in index.elts if isinstance(index, ast.Tuple) else [index]:
                    value = self._item(value, self.value(place))
                return value
            case ast.BinOp(left, ast.MatMult(), right):
                a, b = self._numbers(self.value(left)), self._numbers(self.value(right))
                self._charge(a, times=len(b[0]) if is_matrix(b) else 1)
                return self._kept(matrices.times(a, b))
        return super().step(node)

    def apply(self, function: Callable[..., Any], *operands: Any) -> Any:
        self._charge(*operands)
        return mapped(partial(super().apply, function), *operands)

    def compare(self, operators: list[ast.cmpop], operands: list[Any]) -> Any:
        self._charge(*operands)
        return mapped(lambda *values: compared(operators, *map(checked, values)), *operands)

    def is_true(self, node: ast.expr) -> bool:
        return truth(self.value(node))

    def call(self, name: str, arguments: list[Any]) -> Any:
        if name in DISTRIBUTIONS:
            self.meter.spend(_COSTS[name[0]] * max(map(len, map(cells_of, arguments)), default=1))
            return self.apply(DISTRIBUTIONS[name], *arguments)
        if name in FUNCTIONS and not (name in OF_ONE_LIST and len(arguments) == 1):
            return super().call(name, arguments)
        known = [*FUNCTIONS, *OF_ONE_LIST, *OF_TWO_LISTS, *OF_A_MATRIX, *DISTRIBUTIONS, *_OTHERS]
        if name not in known:
            raise InputError(f'there is no function "{name}". {suggestion(name, known)}')
        self._charge(*arguments, times=len(arguments[0]) if arguments and is_matrix(arguments[0]) else 4)
        return self._kept(self._of_lists(name, arguments))

    def _of_lists(self, name: str, arguments: list[Any]) -> Any:
        match name, arguments:
            case "len", [tuple() as items]:
                return len(items)
            case "sort", [tuple() as items] if not is_matrix(items):
                return tuple(sorted(items))
            case "seq", [Fraction() as first, Fraction() as last]:
                return self._listed(
                    tuple(first + at for at in range(min((last - first) // 1 + 1, limits.LIST_ITEMS + 1)))
                )
            case "quantile", [items, shares]:
                self._charge(items, times=len(cells_of(shares)))
                return self.apply(partial(summaries.quantile, cells_of(self._numbers(items))), shares)
            case "solve", [rows, *wanted] if is_matrix(rows) and len(wanted) <= 1:
                return matrices.solved(self._numbers(rows), *map(self._numbers, wanted))
            case "outer", [xs, ys] if not (is_matrix(xs) or is_matrix(ys)):
                column, row = self._numbers(xs), self._numbers(ys)
                self._charge(column, times=len(row))
                return matrices.times(matrices.transposed((column,)), (row,))
            case _, [items] if name in OF_ONE_LIST and isinstance(items, tuple):
                return OF_ONE_LIST[name](list(map(number, cells_of(items))))
            case _, [xs, ys] if name in OF_TWO_LISTS and not (is_matrix(xs) or is_matrix(ys)):
                return OF_TWO_LISTS[name](self._numbers(xs), self._numbers(ys))
            case _, [rows] if name in OF_A_MATRIX and (is_matrix(rows) or name == "transpose"):
                return OF_A_MATRIX[name](self._numbers(rows) if is_matrix(rows) else (self._numbers(rows),))
        raise InputError(f"{name} takes {_arguments_of(name)}, and got something else.")

    def _listed(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        widths = {len(item) if isinstance(item, tuple) else None for item in items}
        if len(widths) > 1 or 0 in widths or any(is_matrix(item) or isinstance(item, dict) for item in items):
            raise InputError("a list holds single values, or else rows that are all as long.")
        return self._kept(items)  # type: ignore[no-any-return]

    def _item(self, items: Any, place: Any) -> Any:
        if not isinstance(items, tuple):
            raise InputError("only a list or a matrix has numbered items.")
        if isinstance(place, tuple) and all(isinstance(each, bool) for each in place) and len(place) == len(items):
            self._charge(items)
            return tuple(item for item, is_wanted in zip(items, place, strict=True) if is_wanted)
        if number(place) % 1 or not 1 <= place <= len(items):
            raise InputError(f"there is no item {place}: they count from 1 to {len(items)}.")
        return items[int(place) - 1]

    def _numbers(self, value: Any) -> Any:
        if not (isinstance(value, tuple) and value):
            raise InputError("a list of numbers is needed here.")
        return mapped(number, value)

    def _kept(self, value: Any) -> Any:
        if len(cells_of(value)) > limits.LIST_ITEMS:
            raise InputError(f"a list or a matrix can have at most {limits.LIST_ITEMS:,} items.")
        self._charge(value)
        return mapped(checked, value)

    def _charge(self, *values: Any, times: int = 1) -> None:
        """Single numbers are free, and long ones cost more."""
        cells: Sequence[Any] = [cell for value in values if isinstance(value, tuple) for cell in cells_of(value)]
        self.meter.spend(times * sum(1 + bits(it) ** 2 // 100_000 if isinstance(it, Fraction) else 1 for it in cells))


def _arguments_of(name: str) -> str:
    if name == "seq":
        return "two numbers"
    if name in (*OF_TWO_LISTS, "outer"):
        return "two lists"
    return "a matrix" if name in (*OF_A_MATRIX, "solve") else "a list"


def truth(value: Any) -> bool:
    if isinstance(value, tuple):
        raise InputError("a list is neither true nor false. Put it in all(...) or any(...).")
    return bool(value)
