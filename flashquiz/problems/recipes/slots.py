"""Filling the `<<slots>>` of a recipe's text, so that the maths still says what its author meant."""

import re
from bisect import bisect_right
from collections.abc import Mapping

from flashquiz.problems.recipes.recipe import Snippet
from flashquiz.problems.recipes.variables import spelt, value_of
from flashquiz.question import spans
from flashquiz.question.expression import Value

_SLOT = re.compile(r"<<(\+?)((?:(?!<<|>>).)+)>>")
_AFTER_OPERATOR = re.compile(r"(?:\S *[-−+*×·/÷]|\\times|\\cdot|\\div) *\Z")
_AFTER_DIVISION = re.compile(r"(?:[/÷^]|\\div) *\Z")
_AFTER_NUMBER = re.compile(r"(?:\d|>>) *\Z")
_AFTER_LETTER = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]\Z|\)\Z")


def expressions(text: str) -> list[str]:
    return [slot[2] for slot in _SLOT.finditer(text)]


def filled(source: Snippet, values: Mapping[str, Value], spelling: Mapping[str, str]) -> str:
    edges = [edge for span in spans.spans(source.text) if spans.is_maths(span) for edge in span.span()]

    def fill(slot: re.Match[str]) -> str:
        name = slot[2].strip()
        value = values[name] if name in values else value_of(Snippet(name, source.line), values)
        text = spelling.get(name) or spelt(value)
        if isinstance(value, bool | str):
            return text
        sign = ""
        if slot[1]:  # a term with its own sign, as in 3x - 9
            sign, text = "- " if value < 0 else "+ ", text.lstrip("+-")
        in_maths = bisect_right(edges, slot.start()) % 2 == 1
        before = sign or source.text[max(0, slot.start() - 20) : slot.start()]
        return sign + _fitted(text, before, source.text[slot.end() : slot.end() + 5].lstrip(" "), in_maths)

    return _SLOT.sub(fill, source.text)


def _fitted(number: str, before: str, after: str, in_maths: bool) -> str:
    """The number, in brackets where -3^2, 1/3x or a 3 beside a 2 would be misread."""
    negative, compound = number.startswith("-"), re.search("[/eE]", number)
    misread = [
        (negative or compound) and after[:1] in ("^", "²", "³"),
        negative and _AFTER_OPERATOR.search(before),
        compound and _AFTER_DIVISION.search(before),
    ]
    if in_maths:  # where things side by side are multiplied
        misread += _AFTER_NUMBER.search(before), negative and _AFTER_LETTER.search(before)
        misread += ["/" in number and after[:1].isalpha()]
        number = re.sub(r"[eE]\+?(-?\d+)", r"\\times10^{\1}", number)
    number = f"({number})" if any(misread) else number
    return f"{{{number}}}" if in_maths and before.rstrip().endswith(("^", "_")) else number
