"""Cloze deletions, `{{c1::hidden::hint}}`, which may nest and may hold or lie inside maths and code."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.question import spans
from flashquiz.stand_ins import BLANK, GAP_END, GAP_HINT, GAP_START

MARKER = re.compile(r"\{\{[cC](\d{1,9})::")
_TOKEN = re.compile(rf"{MARKER.pattern}|\}}\}}|::|\\[\\{{}}]|[{{}}]")
_WORDS_OF_HINT = re.compile(r"(?<! )::[^\W\d_]+(?:(?: [^\W_]+)+\??|\?)\}\}")
_TAKES_ARGUMENT = re.compile(r"(?:[\^_}]|\\\\|\\[a-zA-Z]+)\s*$")

Parts: TypeAlias = "list[str | _Gap]"


@dataclass
class _Gap:
    number: int
    within: Literal["text", "maths", "code"]
    parts: Parts = field(default_factory=list)
    hint: str | None = None


def marked(number: int | str, text: str) -> str:
    """The text as a gap."""
    return f"{{{{c{number}::{text}}}}}"


def numbers(text: str) -> list[int]:
    """The numbers of the gaps, each once. A faulty cloze is an error."""
    found = sorted({gap.number for gap in _gaps(_parse(text))})
    if not found:
        raise InputError("this cloze hides nothing. Mark what to hide: {{c1::like this}}.")
    return found


def front(text: str, number: int) -> str:
    """The Markdown with the gaps of this number left blank."""

    def show(gap: _Gap, inside: str) -> str:
        if gap.number != number:
            return inside
        if not gap.hint:
            return BLANK
        return rf"{BLANK}\text{{ ({gap.hint})}}" if gap.within == "maths" else f"{BLANK} ({gap.hint})"

    return _written(_parse(text), show)


def hidden(text: str, number: int) -> list[str]:
    """The Markdown that belongs in each gap of this number."""
    forms = {"text": "{}", "maths": r"\({}\)", "code": "`` {} ``"}
    gaps = (gap for gap in _gaps(_parse(text)) if gap.number == number)
    return [forms[gap.within].format(_written(gap.parts, lambda _, inside: inside).strip()) for gap in gaps]


def with_stand_ins(text: str) -> str:
    """The Markdown with its markers in a form that survives rendering."""

    def show(gap: _Gap, inside: str) -> str:
        hint = rf"\text{{{gap.hint}}}" if gap.hint and gap.within == "maths" else gap.hint
        return GAP_START.format(gap.number) + inside + (GAP_HINT + hint if hint else "") + GAP_END

    return _written(_parse(text), show)


def _gaps(parts: Parts) -> list[_Gap]:
    return [gap for part in parts if isinstance(part, _Gap) for gap in (part, *_gaps(part.parts))]


def _written(parts: Parts, show: Callable[[_Gap, str], str]) -> str:
    pieces = [""]
    for part in parts:
        if isinstance(part, str):
            pieces += [part] if part else []
            continue
        inside = _written(part.parts, show)
        if part.within != "maths":
            pieces.append(show(part, inside))
            continue
        # The gap's braces were TeX's too: x^{{c1::10}} must not become x^10, nor \alpha and x \alphax.
        shown = show(part, inside + (" " if re.search(r"\\[a-zA-Z]+$", inside[-30:]) else ""))
        grouped = _TAKES_ARGUMENT.search(pieces[-1][-30:]) and not re.search(r"&|\\\\", inside)
        pieces.append(f"{{{shown}}}" if grouped else shown)
    return "".join(pieces)


@dataclass
class _Open:
    gap: _Gap
    span: re.Match[str] | None  # the code or maths in which it opened, and in which it must close
    braces: int = 0

    def add(self, text: str) -> None:
        if self.gap.hint is None:
            self.gap.parts.append(text)
        else:
            self.gap.hint += text


def _parse(text: str) -> Parts:
    stack = [_Open(_Gap(0, "text"), None)]
    ahead = list(spans.spans(text))[::-1]
    position = 0
    while token := _TOKEN.search(text, position):
        while ahead and ahead[-1].end() <= token.start():
            ahead.pop()
        span = ahead[-1] if ahead and ahead[-1].start() <= token.start() else None
        top = stack[-1]
        top.add(text[position : token.start()])
        position = token.end()
        ours = len(stack) > 1 and span is top.span
        if token[1]:
            stack.append(_opened(int(token[1]), span, stack))
        elif ours and token[0] == "}}" and not top.braces:
            if not any(isinstance(part, _Gap) or part.strip() for part in stack.pop().gap.parts):
                raise InputError(f"the gap c{top.gap.number} is empty.")
        elif ours and token[0] == "::" and top.gap.hint is None and _starts_hint(top.gap, token):
            top.gap.hint = ""
        else:
            literal = "}" if token[0] == "}}" else token[0]  # its second brace may begin the real end
            if ours:
                top.braces = max(0, top.braces + {"{": 1, "}": -1}.get(literal, 0))
            top.add(literal)
            position = token.start() + len(literal)
    if len(stack) > 1:
        raise InputError(f"the gap {{{{c{stack[-1].gap.number}:: is never closed with }}}}.")
    stack[0].add(text[position:])
    if broken := re.search(r"\{\{c\d+:(?!:)|(?<!\{)\{c\d+::", spans.masked(text)):
        raise InputError(f'"{broken[0]}" is not a gap. Write it as {{{{c1::hidden words}}}}.')
    return stack[0].gap.parts


def _starts_hint(gap: _Gap, colons: re.Match[str]) -> bool:
    """In code, std::move and f :: Int are code. Only plain words after it are a hint there."""
    return gap.within != "code" or bool(_WORDS_OF_HINT.match(colons.string, colons.start()))


def _opened(number: int, span: re.Match[str] | None, stack: list[_Open]) -> _Open:
    if not 1 <= number <= limits.CLOZE_NUMBER:
        raise InputError(f"gaps are numbered from c1 to c{limits.CLOZE_NUMBER}, not c{number}.")
    if len(stack) > limits.MARKDOWN_DEPTH:
        raise InputError(f"gaps are nested more than {limits.MARKDOWN_DEPTH} deep.")
    if stack[-1].gap.hint is not None:
        raise InputError(f"the gap c{number} lies in the hint of another gap.")
    gap = _Gap(number, "text" if span is None else "maths" if spans.is_maths(span) else "code")
    stack[-1].gap.parts.append(gap)
    return _Open(gap, span)
