"""Formulas as people write them: read with their unwritten × signs, tidied, and set as TeX or as text."""

import ast
import re
import unicodedata
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.question.expression import CONSTANTS, FUNCTIONS, checked, explained, parse
from flashquiz.question.rounding import exact

_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e-?\d+(?![\w(]))?|[^\W\d]\w*(?:\.[^\W\d]\w*|\[[^\[\]]*\])*|\*\*|\S")
_GREEK = [
    "alpha",
    "beta",
    "gamma",
    "delta",
    "epsilon",
    "theta",
    "lambda",
    "mu",
    "nu",
    "rho",
    "sigma",
    "tau",
    "phi",
    "omega",
    "pi",
]
_TEX_FUNCTIONS = {"log10": r"\log_{10}", "log2": r"\log_2", "asin": r"\arcsin", "acos": r"\arccos", "atan": r"\arctan"}


def explicit(text: str, known: Collection[str] = ()) -> str:
    """With every * written. A run of letters such as 2xy is parted if `known` names make it up."""
    if len(text) > limits.EXPRESSION_CHARACTERS:
        raise InputError(f"a formula can have at most {limits.EXPRESSION_CHARACTERS} characters.")
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text).replace("π", " pi ").replace("√", " sqrt ")
    text = re.sub(r"\|([^|]+)\|", r" abs(\1)", unicodedata.normalize("NFKC", text)).replace("{", "(").replace("}", ")")
    tokens = [part for token in _TOKEN.findall(text.replace("−", "-")) for part in _parted(token, known)]
    written: list[str] = []
    is_open = False  # within a function that has no brackets, as in sin 2x
    for token, following in zip(tokens, (*tokens[1:], ""), strict=False):
        if written and _ends_a_value(written[-1]) and (token == "(" or _is_atom(token)):
            written.append("*")
        written.append(token)
        if token in FUNCTIONS and _is_atom(following) and following not in FUNCTIONS and not is_open:
            written.append("(")
            is_open = True
        elif is_open and not (token[0].isdigit() and following[:1].isalpha() and following not in FUNCTIONS):
            if following in ("^", "**"):
                raise InputError("put brackets round what a function takes, as in sin(x^2) or sin(x)^2.")
            written.append(")")
            is_open = False
    return " ".join(written)


def _is_atom(token: str) -> bool:
    return bool(re.match(r"[\w.]", token))


def _ends_a_value(token: str) -> bool:
    return token == ")" or (_is_atom(token) and token not in FUNCTIONS and token != "log")


def _parted(token: str, known: Collection[str]) -> list[str]:
    if not (known and token[0].isalpha()):
        return [token]
    names = sorted({*known, *FUNCTIONS, *CONSTANTS}, key=len, reverse=True)
    parts = re.findall("|".join((*map(re.escape, names), r"(?<=sin|cos|tan)\d+")), token)
    return parts if "".join(parts) == token else [token]


class Term(NamedTuple):
    """A number times some factors, over others."""

    number: Fraction
    above: tuple["Factor", ...] = ()
    below: tuple["Factor", ...] = ()


class Factor(NamedTuple):
    """A symbol, a function of its arguments, a bracket ("") or a power ("^")."""

    name: str
    arguments: tuple["Sum", ...] = ()


Sum: TypeAlias = tuple[Term, ...]
Lookup: TypeAlias = Callable[[str], Fraction | None]  # the value of a name, unless it stays a symbol


def tidied(text: str, look_up: Lookup) -> Sum:
    """With values in place of their names, and with no 1x, 0x or x^1. Terms stay in their order."""
    with explained(text):
        return _sum(parse(explicit(text)), look_up)


def _constant(terms: Sum) -> Fraction | None:
    return None if any(term.above or term.below for term in terms) else sum((it.number for it in terms), Fraction(0))


def _of(number: Fraction) -> Sum:
    checked(number)
    return (Term(number),) if number else ()


def _term(terms: Sum) -> Term:
    if not terms:
        return Term(Fraction(0))
    return terms[0] if len(terms) == 1 else Term(Fraction(1), (Factor("", (terms,)),))


def _sum(node: ast.expr, look_up: Lookup) -> Sum:
    match node:
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            return _of(Fraction(repr(value)))
        case ast.Name() | ast.Attribute() | ast.Subscript():
            found = look_up(name := ast.unparse(node))
            return (Term(Fraction(1), (Factor(name),)),) if found is None else _of(found)
        case ast.UnaryOp(ast.USub() | ast.UAdd() as op, operand):
            term = _term(_sum(operand, look_up))
            return _product(term, Term(Fraction(-1 if isinstance(op, ast.USub) else 1)))
        case ast.BinOp(left, op, right):
            return _combined(_sum(left, look_up), op, _sum(right, look_up))
        case ast.Call(ast.Name(id=name), [argument], []) if name in FUNCTIONS:
            return (Term(Fraction(1), (Factor(name, (_sum(argument, look_up),)),)),)
    raise TypeError


def _combined(left: Sum, op: ast.operator, right: Sum) -> Sum:
    match op:
        case ast.Add() | ast.Sub():
            terms = left + (right if isinstance(op, ast.Add) else _product(Term(Fraction(-1)), _term(right)))
            return terms if (value := _constant(terms)) is None else _of(value)
        case ast.Mult():
            return _product(_term(left), _term(right))
        case ast.Div():
            number, above, below = _term(right)
            return _product(_term(left), Term(1 / number, below, above))
        case ast.Pow():
            base, exponent = _constant(left), _constant(right)
            if exponent in (0, 1):
                return left if exponent else _of(Fraction(1))
            if base is not None and exponent is not None and exponent.denominator == 1 and abs(exponent) < 100:
                return _of(base**exponent.numerator)
            return (Term(Fraction(1), (Factor("^", (left, right)),)),)
    raise TypeError


def _product(first: Term, second: Term) -> Sum:
    term = Term(first.number * second.number, first.above + second.above, first.below + second.below)
    checked(term.number)
    is_one_bracket = term.number == 1 and not term.below and [each.name for each in term.above] == [""]
    if is_one_bracket:
        return term.above[0].arguments[0]
    return (term,) if term.number else ()


def written(terms: Sum, *, tex: bool) -> str:
    """As text it can be read back."""
    signed = "".join(f" {'-' if term.number < 0 else '+'} {_unsigned(term, tex)}" for term in terms)
    return re.sub(r"^ - ", "-", signed).removeprefix(" + ") or "0"


def _unsigned(term: Term, tex: bool) -> str:
    size = abs(term.number)
    is_decimal = "." in exact(size) and size.denominator not in (2, 4, 8)
    top, bottom = (exact(size), "1") if is_decimal else (str(size.numerator), str(size.denominator))
    is_over = bool(term.below) or bottom != "1"
    above, below = _run(top, term.above, tex, is_over), _run(bottom, term.below, tex, is_over)
    if not is_over:
        return above
    if tex:
        return rf"\frac{{{above}}}{{{below}}}"
    return f"{above}/{below}" if len(term.below) + (bottom != "1") == 1 else f"{above}/({below})"


def _run(number: str, factors: tuple[Factor, ...], tex: bool, is_over: bool) -> str:
    if tex and is_over and number == "1" and [each.name for each in factors] == [""]:
        return written(factors[0].arguments[0], tex=True)
    number = re.sub(r"e(-?\d+)", r"\\times10^{\1}", number) if tex else number
    text = "" if number == "1" and factors else number
    for shown in (_factor(each, tex) for each in factors):
        if text and shown[0].isdigit():
            text += r" \cdot " if tex else "*"
        elif text and (tex or text != number):
            text += " "
        text += shown
    return text


def _factor(factor: Factor, tex: bool) -> str:
    name, inner = factor.name, [written(each, tex=tex) for each in factor.arguments]
    opening, closing = (r"\left(", r"\right)") if tex and any("frac" in each for each in inner) else "()"
    if name == "^":
        base = (
            inner[0]
            if re.fullmatch(r"\\?\w+", inner[0]) and not re.match(r"\d+\D", inner[0])
            else f"{opening}{inner[0]}{closing}"
        )
        return f"{base}^{{{inner[1]}}}" if tex else f"{base}^{inner[1] if inner[1].isdigit() else f'({inner[1]})'}"
    if not inner:
        return _symbol(name) if tex else name
    if tex and name in (forms := {"sqrt": r"\sqrt{%s}", "abs": r"\left|%s\right|", "exp": "e^{%s}"}):
        return forms[name] % inner[0]
    if tex and name:
        name = _TEX_FUNCTIONS.get(name) or (
            f"\\{name}" if name in ("sin", "cos", "tan", "tanh", "ln") else rf"\mathrm{{{name}}}"
        )
    return f"{name}{opening}{inner[0]}{closing}"


def _symbol(name: str) -> str:
    stem, digits = name.rstrip("0123456789_"), re.sub(r".*?_?(\d*)$", r"\1", name, count=1)
    shown = f"\\{stem}" if stem in _GREEK else stem if len(stem) <= 2 else rf"\mathrm{{{stem.replace('_', ' ')}}}"
    return f"{shown}_{{{digits}}}" if digits else shown


def symbols_in(terms: Sum) -> set[str]:
    factors = [factor for term in terms for factor in term.above + term.below]
    return {it.name for it in factors if not it.arguments}.union(
        *(symbols_in(each) for it in factors for each in it.arguments)
    )
