"""Arithmetic for typed answers and recipes: a walk of Python's syntax tree that can run no code."""

import ast
import math
import operator
import re
import unicodedata
import warnings
from collections.abc import Callable, Mapping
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
_SYMBOLS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">="})


def _power(base: Any, exponent: Any) -> Any:
    exact = isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1
    if exact and _bits(base) * abs(exponent) <= limits.NUMBER_BITS:
        return base**exponent.numerator
    return math.pow(base, exponent)


def _settled(value: Any) -> Any:
    """Without the noise of floats, which would make floor(ln(243) / ln(3)) come to 4."""
    return float(f"{value:.12g}") if isinstance(value, float) else value


def _sum(a: Any, b: Any) -> Any:
    total = a + b
    return 0.0 if isinstance(total, float) and abs(total) < 1e-13 * abs(a) else total


def _circular(function: Callable[[Any], float]) -> Callable[[Any], float]:
    """So that cos(pi / 2) is 0."""
    return lambda angle: 0.0 if abs(value := function(angle)) < 1e-14 * abs(angle) else value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _whole(value: Any, largest: int = LARGEST_FACTORIAL) -> int:
    if value != int(value):
        raise ValueError
    if abs(value) > largest:
        raise OverflowError
    return int(value)


def _sqrt(value: Any) -> Any:
    if isinstance(value, Fraction):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return root
    return math.sqrt(value)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": _sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log10": math.log10,
    "log2": math.log2,
    "sin": _circular(math.sin),
    "cos": _circular(math.cos),
    "tan": _circular(math.tan),
    "tanh": math.tanh,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": lambda value: math.floor(_settled(value)),
    "ceil": lambda value: math.ceil(_settled(value)),
    "round": lambda value, places=0: rounded(value, _whole(places, 100)),
    "factorial": lambda n: math.factorial(_whole(n)),
    "comb": lambda n, k: math.comb(_whole(n, limits.NUMBER_BITS), _whole(k, limits.NUMBER_BITS)),
    "gcd": lambda a, b: math.gcd(_whole(a, 10**100), _whole(b, 10**100)),
}
CONSTANTS: dict[str, Value] = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: _sum,
    ast.Sub: lambda a, b: _sum(a, -b),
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
    try:
        return _value(_parse(text), names or {}, DEEPEST)
    except ZeroDivisionError:
        raise InputError(f'"{text}" divides by zero.') from None
    except OverflowError:
        raise InputError(f'"{text}" is too large or too deeply nested to work out.') from None
    except ValueError:
        raise InputError(f'"{text}" is undefined: a function got a value that it cannot take.') from None
    except (TypeError, SyntaxError):
        raise InputError(f'"{text}" is not arithmetic that can be worked out.') from None


def names_in(text: str) -> list[str]:
    """The words of an expression that may be names, each once."""
    return list(dict.fromkeys(re.findall(r"(?<![\w.])[^\W\d]\w*", text)))


@lru_cache(maxsize=4096)
def _parse(text: str) -> ast.expr:
    if len(text) > limits.EXPRESSION_CHARACTERS:
        raise InputError(f"an expression can have at most {limits.EXPRESSION_CHARACTERS} characters.")
    if "#" in text or "\0" in text:  # Python would drop the rest as a comment
        raise SyntaxError
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(text.translate(_SYMBOLS).strip(), mode="eval").body
        except (MemoryError, RecursionError):
            raise OverflowError from None


def _value(node: ast.expr, names: Mapping[str, Value], depth: int) -> Value:
    """Evaluate a node, and keep its result within bounds."""
    if depth == 0:
        raise OverflowError
    value = _step(node, names, lambda child: _value(child, names, depth - 1))
    if type(value) is int:
        value = Fraction(value)
    if isinstance(value, Fraction) and _bits(value) > limits.NUMBER_BITS:
        raise OverflowError
    if isinstance(value, float) and not math.isfinite(value):
        raise OverflowError
    if not isinstance(value, Fraction | float | bool | str):
        raise TypeError
    return value


def _other_name(name: str, names: Mapping[str, Value]) -> Value:
    """A constant, or a name that Python's parser respelt: µ arrives as μ."""
    known = CONSTANTS | {unicodedata.normalize("NFKC", own): names[own] for own in filterfalse(str.isascii, names)}
    if name not in known:
        raise InputError(f'"{name}" has no value. {suggestion(name, [*names, *CONSTANTS])}')
    return known[name]


def _step(node: ast.expr, names: Mapping[str, Value], value_of: Callable[[ast.expr], Value]) -> object:
    def number(child: ast.expr) -> Fraction | float:
        value = value_of(child)
        if isinstance(value, str):
            raise TypeError
        return Fraction(value) if isinstance(value, bool) else value

    match node:
        case ast.Constant(value=float() as value):
            return Fraction(repr(value)) if math.isfinite(value) else value
        case ast.Constant(value=str() as value) if not value.isprintable():  # an escape, such as \ud800
            raise TypeError
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            return names[name] if name in names else _other_name(name, names)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](number(left), number(right))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](number(operand))
        case ast.Compare(left, ops, others) if all(type(op) in _OPERATORS for op in ops):
            values = [value_of(left), *map(value_of, others)]
            if any(isinstance(value, float) for value in values):
                values = [value if isinstance(value, str) else _settled(float(value)) for value in values]
            return all(_OPERATORS[type(op)](a, b) for op, a, b in zip(ops, values, values[1:], strict=False))
        case ast.BoolOp(op, operands):
            return (all if isinstance(op, ast.And) else any)(map(value_of, operands))
        case ast.IfExp(test, body, otherwise):
            return value_of(body if value_of(test) else otherwise)
        case ast.Call(ast.Name(id="log")):
            raise InputError('"log" could have any base: write log10, log2 or ln.')
        case ast.Call(ast.Name(id=name), arguments, []):
            if name not in FUNCTIONS:
                raise InputError(f'there is no function "{name}". {suggestion(name, FUNCTIONS)}')
            return FUNCTIONS[name](*map(number, arguments))
    raise TypeError
