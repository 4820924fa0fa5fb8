"""Filling the `<<slots>>` of a recipe's text, so that the maths still says what its author meant."""

import ast
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from flashquiz import limits, stand_ins
from flashquiz.errors import InputError
from flashquiz.problems.recipes import plots, tables
from flashquiz.problems.recipes.language import Language, Meter, Scope, mapped, placed
from flashquiz.problems.recipes.matrices import is_matrix
from flashquiz.problems.recipes.recipe import Snippet
from flashquiz.problems.recipes.spelling import spelt
from flashquiz.question import algebra, spans
from flashquiz.question.answers.array import matrix_tex, number_tex
from flashquiz.question.blocks import Block, Blocks, Paragraph, plain
from flashquiz.question.expression import explained, number, parse
from flashquiz.question.rounding import decimal, rounded, with_powers_of_ten
from flashquiz.question.rounding import figures as places_of

FIGURES = ("table", *plots.NAMES)
_SLOT = re.compile(r"<<(\+?)((?:(?!<<|>>).)+)>>")
_FORMAT = re.compile(r"(.+?): *(?:\.(\d{1,2})f|([1-9]\d?) *sf)")
_RELATION = re.compile(r"(<=|>=|[=<>≤≥≈≠])")
_RELATIONS = {"<=": r"\le", ">=": r"\ge", "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne"}
_IMAGE = re.compile(spans.IMAGE_PATTERN, re.VERBOSE)
_AFTER_OPERATOR = re.compile(r"(?:\S *[-−+*×·/÷]|\\times|\\cdot|\\div) *\Z")
_AFTER_DIVISION = re.compile(r"(?:[/÷^]|\\div) *\Z")
_AFTER_NUMBER = re.compile(r"(?:\d|>>) *\Z")
_AFTER_LETTER = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]\Z|\)\Z")


def expressions(text: str) -> list[str]:
    return [slot[2] for slot in _SLOT.finditer(text)]


def names_shown(text: str) -> list[str]:
    """Each slot's expression, without its format."""
    return [(found[1] if (found := _FORMAT.fullmatch(each)) else each).strip() for each in expressions(text)]


@dataclass
class Filler:
    values: Scope
    spelling: Scope
    parse: Callable[[str], Blocks]  # an author's Markdown
    meter: Meter = field(default_factory=Meter)

    def blocks(self, source: Snippet) -> Blocks:
        drawn: dict[str, Block] = {}
        blocks = self.parse(self._filled(source, drawn))
        found = tuple(drawn.pop(plain(it), it) if isinstance(it, Paragraph) else it for it in blocks)
        if drawn:
            raise InputError(
                "put a plot or a table in a paragraph, and not in a list, a cell or a formula.", line=source.line
            )
        return found

    def text(self, source: Snippet) -> str:
        return plain(self.blocks(source))

    def look_up(self, name: str, symbols: tuple[str, ...] = ()) -> Fraction | None:
        """For a formula: a name's value, unless it is to stay a symbol."""
        if name in symbols or re.split(r"[.\[]", name)[0] not in self.values:
            return None
        value = number(Language(self.values, self.meter).evaluate(name))
        return value if isinstance(value, Fraction) else Fraction(f"{value:.12g}")

    def _filled(self, source: Snippet, drawn: dict[str, Block]) -> str:
        found = list(spans.spans(source.text))
        maths = [edge for span in found if spans.is_maths(span) for edge in span.span()]
        code = [edge for span in found if not spans.is_maths(span) for edge in span.span()]
        paths = [edge for image in _IMAGE.finditer(source.text) for edge in image.span()]

        def fill(slot: re.Match[str]) -> str:
            in_maths, in_code, in_path = (bisect_right(edges, slot.start()) % 2 == 1 for edges in (maths, code, paths))
            self.meter.spend(1)
            with explained(text := slot[2].strip()):
                if text.startswith("tidy:"):
                    return self._tidied(text.removeprefix("tidy:"), in_maths)
                if figure := self._figure(text):
                    drawn[mark := stand_ins.FIGURE + stand_ins.numbered(len(drawn))] = figure
                    return f"\n\n{mark}\n\n"
                value, shown = self._shown(text)
            if isinstance(shown, tuple):
                return self._listed(value, shown, in_maths, is_ascii=in_code or in_path)
            if not isinstance(value, Fraction | float):
                return str(shown)
            sign = ""
            if slot[1]:  # a term with its own sign, as in 3x - 9
                sign, shown = "- " if shown.startswith("-") else "+ ", shown.lstrip("+-")
            before = sign or source.text[max(0, slot.start() - 20) : slot.start()]
            shown = sign + _fitted(shown, before, source.text[slot.end() : slot.end() + 5].lstrip(" "), in_maths)
            return shown if in_maths or in_code or in_path else _typeset(shown)

        try:
            text = _SLOT.sub(fill, source.text)
        except InputError as error:
            raise placed(error, source, self.values) from None
        if len(text) > 10 * limits.FIELD_CHARACTERS:
            raise InputError("with its slots filled, this text is too long.", line=source.line)
        return text

    def _shown(self, text: str) -> tuple[Any, Any]:
        """A slot's value, and the text of each of its items."""
        if not (found := _FORMAT.fullmatch(text)):
            return self._spelt(parse(text))
        value = Language(self.values, self.meter).evaluate(found[1])

        def formatted(each: Any) -> str:
            count = int(found[3] or 0)
            places = places_of(rounded(number(each), places_of(each, count)), count) if count else int(found[2])
            return decimal(number(each), places).replace("−", "-")

        return value, mapped(formatted, value)

    def _spelt(self, node: ast.expr) -> tuple[Any, Any]:
        """A variable, or a piece of one, is spelt as its author wrote it."""
        value = Language(self.values, self.meter).value(node)
        if isinstance(value, dict):
            raise InputError(
                f'that is a whole row. Show one of its values, as in "{ast.unparse(node)}.{next(iter(value))}".'
            )
        root = node
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        if not (isinstance(root, ast.Name) and root.id in self.spelling):
            return value, mapped(spelt, value)
        if isinstance(node, ast.Name):
            return value, self.spelling[node.id]
        whole = self._spelt(node.value)[1] if isinstance(node, ast.Subscript) else None
        if isinstance(node, ast.Attribute):
            return value, self.spelling[root.id][node.attr]
        if not (isinstance(node, ast.Subscript) and isinstance(whole, tuple)):
            return value, mapped(spelt, value)
        return value, Language(self.values | {"_": whole}, self.meter).value(ast.Subscript(ast.Name("_"), node.slice))

    def _listed(self, value: Any, shown: tuple[Any, ...], in_maths: bool, *, is_ascii: bool) -> str:
        self.meter.spend(len(shown) * len(shown[0]) if is_matrix(shown) else len(shown))
        if is_ascii:
            return spelt(shown)
        if is_matrix(shown):
            return matrix_tex(shown) if in_maths else f"${matrix_tex(shown)}$"
        style = number_tex if in_maths else _typeset
        return ", ".join(
            text if isinstance(each, str) else style(text) for each, text in zip(value, shown, strict=True)
        )

    def _tidied(self, text: str, in_maths: bool) -> str:
        pieces = _RELATION.split(text)
        pieces[::2] = (algebra.written(algebra.tidied(side, self.look_up), tex=True) for side in pieces[::2])
        formula = " ".join(_RELATIONS.get(piece, piece) for piece in pieces)
        return formula if in_maths else f"${formula}$"

    def _figure(self, text: str) -> Block | None:
        if text.partition("(")[0].strip() not in FIGURES or not isinstance(call := parse(text), ast.Call):
            return None
        if (name := ast.unparse(call.func)) == "table":
            return tables.table(call, self._cells)
        return plots.plot(name, call, Language(self.values, self.meter)) if name in plots.NAMES else None

    def _cells(self, node: ast.expr) -> Any:
        value, shown = self._spelt(node)
        shown = mapped(spelt, value) if isinstance(value, tuple) and not isinstance(shown, tuple) else shown
        return mapped(lambda each, text: text if isinstance(each, str) else _typeset(text), value, shown)


def _typeset(number: str) -> str:
    return with_powers_of_ten(number).replace("-", "−")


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
        number = number_tex(number)
    number = f"({number})" if any(misread) else number
    return f"{{{number}}}" if in_maths and before.rstrip().endswith(("^", "_")) else number
