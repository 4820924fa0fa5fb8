"""Reading numbers and matrices as people type them. What cannot be read raises `InputError`."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.question.expression import evaluate

# A Decimal remembers how many places were typed, a Fraction is meant exactly, and a float is neither.
Typed: TypeAlias = Decimal | Fraction | float
TypedCells: TypeAlias = tuple[tuple[Typed, ...], ...]

_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?")
_MIXED = re.compile(r"(-?)(\d+) +(\d+ */ *\d+)")
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
_GROUPED = re.compile(r"\s*+[-−]?[1-9]\d{0,2}(?:,\d{3})++\s*+")
_SUPERSCRIPTS = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_RESULT = re.compile(r"(?<![<>=!])[=≈](?!=)")


def ungrouped(text: str) -> str:
    """Where the answer is a whole count, the comma of 75,600 can only mark thousands."""
    return text.replace(",", "") if _GROUPED.fullmatch(text) else text


def read_number(text: str, log_base: str = "") -> Typed:
    """`log_base` is the function that a bare "log" means. Of "1200/3 = 400", only the result counts."""
    typed = text.strip()
    if len(typed) > limits.EXPRESSION_CHARACTERS:
        raise InputError(f"A number can have at most {limits.EXPRESSION_CHARACTERS} characters.")
    text = typed if _DECIMAL.fullmatch(typed) else _tidied(typed)
    if _DECIMAL.fullmatch(body := text.removesuffix("%").rstrip()):
        if body != text:
            return Decimal(body).scaleb(-2)
        return Decimal(body) if "." in body or "e" in body else Fraction(int(body))
    if mixed := _MIXED.fullmatch(text):
        text = "{}({} + {})".format(*mixed.groups())
    try:
        value = evaluate(_spelt_out(text, log_base))
    except InputError as error:
        if re.search(r"[a-z]", re.sub(r"\w+ *\(", "", text)):
            raise InputError(f'"{typed}" is not a number. Leave out words and units.') from error
        raise
    if isinstance(value, bool | str):
        raise InputError(f'"{typed}" is not a number.')
    inexact = "." in text and -1e300 < value < 1e300
    return float(value) if inexact else value


def _tidied(typed: str) -> str:
    """In plain characters, with a decimal point, and with no currency or working."""
    text = _VULGAR.sub(r" \g<0>", _SUPERSCRIPTS.sub(r"^(\g<0>)", typed))
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("⁄", "/").strip(" =≈~")
    text = re.sub("[$£€] *", "", _RESULT.split(text)[-1].strip(" ~"))
    text = re.sub(r"^([-+]?[\d.]+) *[*×x·] *10 *\^ *(\()?(-?\d+)(?(2)\))$", r"\1e\3", text)
    if _THOUSANDS.search(text):
        raise InputError(f'"{typed}" could be thousands or a decimal. Use a point, or leave the comma out.')
    if not re.search("(min|max|comb|gcd|round) *[(]", text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return text


def _spelt_out(text: str, log_base: str) -> str:
    """Arithmetic as it is written by hand, with the brackets and signs that a parser needs."""
    text = re.sub(r"√ *([\d.]+)", r" sqrt(\1)", text).replace("√", " sqrt")
    text = re.sub(r"\b(ln|log10|log2|log) +([\d.]+)", r"\1(\2)", text.replace("log_", "log"))
    text = re.sub(r"\blog(?= *\()", log_base or "log", text)
    text = re.sub(r"(?<=[\d)]) *x *(?=[\d(.]|[a-z]+\d*\()", "*", re.sub(r"([\d.]+) *%", r"(\1/100)", text))
    # Side by side is multiplied. After a division it would be ambiguous, as in 1/2(3), and is left to be refused.
    text = re.sub(r"(?<![\w./])([\d.]+) *(?=\(|[a-z]+\d* *\()", r"\1*", text)
    if not re.search(r"/ *\w*\([^()]*\) *[\w(]", text):
        text = re.sub(r"\) *(?=[\d(]|[a-z]+\d* *\()", ")*", text)
    return text


@lru_cache(maxsize=16)  # a grid tries one text in several ways
def read_matrix(text: str, log_base: str = "") -> TypedCells:
    """Rows of numbers, from `0 1; 1 0`, nested lists, numpy's print-out or a row per line."""
    text = re.sub(r"^\s*(?:np\.)?array\((.*?)(?:, *dtype=\w+)?\)\s*$", r"\1", text, flags=re.DOTALL)
    if not re.search(r"[\w√*/^]\(|\)[*/^]", text):  # no arithmetic, so round brackets enclose rows
        text = text.replace("(", "[").replace(")", "]")
    if "[" in text and ";" not in text and "]" in text.strip().rstrip("]"):
        text = text.replace("\n", " ")  # numpy wraps a long row
    rows = [row.strip(" \t\r,") for row in re.split(r"[;\n\]]", text.replace("[", " "))]
    cells = tuple(tuple(read_number(cell, log_base) for cell in _split_row(row)) for row in rows if row)
    if not cells:
        raise InputError("There are no numbers here. Type rows such as 0 1; 1 0.")
    for number, row in enumerate(cells, 1):
        if len(row) != len(cells[0]):
            raise InputError(f"The rows are ragged: row 1 has {len(cells[0])} numbers and row {number} has {len(row)}.")
    return cells


def _split_row(row: str) -> list[str]:
    cells = re.sub(r" ?([/*×^]) ?", r"\1", " ".join(row.split())).split(" ")
    decimal_commas = len(cells) > 1 and all(re.fullmatch(r"[^,]*(\d,\d[^,]*)?", cell) for cell in cells)
    return cells if decimal_commas else [part for cell in cells for part in cell.split(",") if part]
