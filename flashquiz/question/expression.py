"""A calculator, for typed answers and beneath recipes: a walk of Python's syntax tree that can run no code."""

import ast
import math
import operator
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from itertools import filterfalse
from typing import Any, TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError, suggestion
from flashquiz.question.rounding import rounded

Value: TypeAlias = Fraction | float | bool | str

LARGEST_FACTORIAL = 400
DEEPEST = 60
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
_SYMBOLS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">="})


def _power(base: Any, exponent: Any) -> Any:
    exact = isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1
    if exact and bits(base) * abs(exponent) <= limits.NUMBER_BITS:
        return base**exponent.numerator
    return math.pow(base, exponent)


def _settled(value: Any) -> Any:
    """Without the noise of floats, which would make floor(ln(243) / ln(3)) come to 4."""
    return float(f"{value:.12g}") if isinstance(value, float) else value


def plus(a: Any, b: Any) -> Any:
    total = a + b
    return 0.0 if isinstance(total, float) and abs(total) < 1e-13 * abs(a) else total


def _circular(function: Callable[[Any], float]) -> Callable[[Any], float]:
    """So that cos(pi / 2) is 0."""
    return lambda angle: 0.0 if abs(value := function(angle)) < 1e-14 * abs(angle) else value


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def whole(value: Any, largest: int = LARGEST_FACTORIAL) -> int:
    if value != int(value):
        raise ValueError
    if abs(value) > largest:
        raise OverflowError
    return int(value)


def sqrt(value: Any) -> Any:
    if isinstance(value, Fraction):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return root
    return math.sqrt(value)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log10": math.log10,
    "log2": math.log2,
    "sin": _circular(math.sin),
    "cos": _circular(math.cos),
    "tan": _circular(math.tan),
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
    "tanh": math.tanh,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": lambda value: math.floor(_settled(value)),
    "ceil": lambda value: math.ceil(_settled(value)),
    "round": lambda value, places=0: rounded(value, whole(places, 100)),
    "factorial": lambda n: math.factorial(whole(n)),
    "comb": lambda n, k: math.comb(whole(n, limits.NUMBER_BITS), whole(k, limits.NUMBER_BITS)),
    "gcd": lambda a, b: math.gcd(whole(a, 10**100), whole(b, 10**100)),
}
CONSTANTS: dict[str, Value] = {"pi": math.pi, "e": math.e}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: plus,
    ast.Sub: lambda a, b: plus(a, -b),
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def evaluate(text: str, names: Mapping[str, Value] | None = None) -> Value:
    """The value of an expression, exact unless a function such as `ln` makes it a float."""
    value: Value = Calculator(names or {}).evaluate(text)
    return value


@contextmanager
def explained(text: str) -> Iterator[None]:
    """Turns a failure to work out this text into a message."""
    try:
        yield
    except ZeroDivisionError:
        raise InputError(f'"{text}" divides by zero.') from None
    except (OverflowError, RecursionError):
        raise InputError(f'"{text}" is too large or too deeply nested to work out.') from None
    except ValueError:
        raise InputError(f'"{text}" is undefined: a function got a value that it cannot take.') from None
    except (TypeError, SyntaxError):
        raise InputError(f'"{text}" is not arithmetic that can be worked out.') from None


def names_in(text: str) -> list[str]:
    """The words of an expression that may be names, each once."""
    return list(dict.fromkeys(re.findall(r"(?<![\w.])[^\W\d]\w*", text)))


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    if len(text) > limits.EXPRESSION_CHARACTERS:
        raise InputError(f"an expression can have at most {limits.EXPRESSION_CHARACTERS} characters.")
    pieces = _QUOTED.split(text)
    pieces[::2] = (piece.translate(_SYMBOLS) for piece in pieces[::2])
    if "#" in "".join(pieces[::2]) or "\0" in text:  # Python would drop the rest as a comment
        raise SyntaxError
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse("".join(pieces).strip(), mode="eval").body
        except (MemoryError, RecursionError):
            raise OverflowError from None


def checked(value: object) -> Value:
    """One value, within bounds."""
    if type(value) is int:
        value = Fraction(value)
    if isinstance(value, Fraction) and bits(value) > limits.NUMBER_BITS:
        raise OverflowError
    if isinstance(value, float) and not math.isfinite(value):
        raise OverflowError
    if not isinstance(value, Fraction | float | bool | str):
        raise TypeError
    return value


def number(value: object) -> Fraction | float:
    if not isinstance(value, Fraction | float | bool):
        raise TypeError
    return Fraction(value) if isinstance(value, bool) else value


def compared(operators: list[ast.cmpop], *values: Any) -> bool:
    if any(isinstance(value, float) for value in values):
        values = tuple(value if isinstance(value, str) else _settled(float(value)) for value in values)
    return all(OPERATORS[type(op)](a, b) for op, a, b in zip(operators, values, values[1:], strict=False))


class Calculator:
    """Knows single numbers and words. Recipes add lists to it, which a student's reply never has."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self.names, self._depth = names, 0

    def evaluate(self, text: str) -> Any:
        with explained(text):
            return self.value(parse(text))

    def value(self, node: ast.expr) -> Any:
        if self._depth == DEEPEST:
            raise OverflowError
        self._depth += 1
        try:
            return self.step(node)
        finally:
            self._depth -= 1

    def apply(self, function: Callable[..., Any], *operands: Any) -> Any:
        return checked(function(*map(number, operands)))

    def compare(self, operators: list[ast.cmpop], operands: list[Any]) -> Any:
        return compared(operators, *operands)

    def is_true(self, node: ast.expr) -> bool:
        return bool(self.value(node))

    def call(self, name: str, arguments: list[Any]) -> Any:
        if name not in FUNCTIONS:
            raise InputError(f'there is no function "{name}". {suggestion(name, FUNCTIONS)}')
        return self.apply(FUNCTIONS[name], *arguments)

    def step(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=float() as value) if math.isfinite(value):
                return Fraction(repr(value))
            case ast.Constant(value=str() as value) if not value.isprintable():  # an escape, such as \ud800
                raise TypeError
            case ast.Constant(value=value):
                return checked(value)
            case ast.Name(id=name):
                return self.names[name] if name in self.names else self._other_name(name)
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return self.apply(OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
                return self.apply(OPERATORS[type(op)], self.value(operand))
            case ast.Compare(left, ops, others) if all(type(op) in OPERATORS for op in ops):
                return self.compare(ops, [self.value(left), *map(self.value, others)])
            case ast.BoolOp(op, operands):
                return (all if isinstance(op, ast.And) else any)(map(self.is_true, operands))
            case ast.IfExp(test, body, otherwise):
                return self.value(body if self.is_true(test) else otherwise)
            case ast.Call(ast.Name(id="log")):
                raise InputError('"log" could have any base: write log10, log2 or ln.')
            case ast.Call(ast.Name(id=name), arguments, []):
                return self.call(name, list(map(self.value, arguments)))
        raise TypeError

    def _other_name(self, name: str) -> Any:
        """A constant, or a name that Python's parser respelt: µ arrives as μ."""
        respelt = {unicodedata.normalize("NFKC", own): self.names[own] for own in filterfalse(str.isascii, self.names)}
        if name not in (known := CONSTANTS | respelt):
            raise InputError(f'"{name}" has no value. {suggestion(name, [*self.names, *CONSTANTS])}')
        return known[name]
