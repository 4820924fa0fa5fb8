"""Formulas as MathML, which a browser sets with no script."""

import re
from contextlib import suppress
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from flashquiz.errors import InputError
from flashquiz.render.latex import to_latex
from flashquiz.render.tex import TexError
from flashquiz.render.tex_commands import SYMBOLS

LONGEST_WHOLE = 30  # characters of TeX
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_OPENERS, _CLOSERS = ("{", "(", "[", r"\left", r"\begin"), ("}", ")", "]", r"\right", r"\end")
_BREAKS = ("=", "+", r"\approx", r"\times", r"\cdot", r"\quad", r"\qquad")
# These act on all that follows them, so a formula that has one is not parted.
_UNPARTED = re.compile(r"\\(\\|over\b|choose|atop|color|newcommand|def|[a-z]+style|[a-z]{2}\b(?<!ln)(?<!in)(?<!pi))")


@lru_cache(maxsize=4096)
def to_mathml(tex: str, is_display: bool) -> str:
    """Browsers never break a formula's line, so a long one comes in pieces."""
    pieces = [_converted(tex, is_display)]
    if len(parted := _pieces(tex)) > 1:
        with suppress(InputError):
            pieces = [_converted(piece, is_display) for piece in parted]
    shown = "<wbr>".join(f'<span class="maths">{piece}</span>' for piece in pieces)
    return f'<span class="display">{shown}</span>' if is_display else shown


def _converted(tex: str, is_display: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=is_display)
    except LatexError as error:
        with suppress(TexError, LatexError):  # we write a rare command in terms of common ones
            return _CONVERTER.convert_with_local_state(_in_characters(to_latex(tex)), displaystyle=is_display)
        reason = re.sub(r"^\d+: *", "", str(error)).rstrip(".")
        raise InputError(f"the formula ${tex[:80]}$ cannot be set on a web page: {reason}.") from None


def _in_characters(tex: str) -> str:
    return re.sub(
        r"\\([a-zA-Z]+)", lambda name: name[0] if SYMBOLS.get(name[1], "").isascii() else SYMBOLS[name[1]], tex
    )


def _pieces(tex: str) -> list[str]:
    """Each ends in a sign that lies outside all brackets. The empty group after it keeps its spacing."""
    if len(tex) <= LONGEST_WHOLE or _UNPARTED.search(tex):
        return [tex]
    pieces, depth, start = [], 0, 0
    for token in _TOKEN.finditer(tex):
        depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
        if token[0] in _BREAKS and depth == 0 and tex[token.end() :].strip()[:1] not in "^_'":
            pieces.append(tex[start : token.end()] + "{}")
            start = token.end()
    return [*pieces, tex[start:]]
