"""Notes as numbered lines, with code and maths hidden so that no label or separator is found in them."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent
from typing import NamedTuple

from flashquiz import limits
from flashquiz.question import spans

LONGEST_FORMULA = 40  # lines; two $$ further apart are not a pair

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+) *\n(?!(?i:q|question|c) *:)(?=[\w-]+ *[:=])(?:.+\n){1,50}?\1 *$", re.MULTILINE
)
_NAME = re.compile(r"^(?:title|name|deck) *[:=](.*)", re.MULTILINE | re.IGNORECASE)
_FENCE = re.compile(r"(?:[^`]*+(?=`)|[ \t]*+)(`{3,}+|~{3,}+)[^`]*")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_RULE = re.compile(r"\s*+([-*_=])(?: *+\1){2,}+")
_SPACING = re.compile(rf"(?!=){_RULE.pattern}|(?:\s|<br ?/?>|&nbsp;)*+")


class Line(NamedTuple):
    number: int
    text: str
    mask: str  # as long as the text; never empty inside a block of code or maths

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.mask))

    @property
    def is_spacing(self) -> bool:
        return bool(_SPACING.fullmatch(self.mask))

    @property
    def heading(self) -> tuple[int, str] | None:
        """Its level and its words, if it is a Markdown heading."""
        if match := _HEADING.match(self.mask):
            return len(match[1]), re.sub(r" #+$", "", self.text[match.start(2) :]).strip()
        return None

    def after(self, index: int) -> "Line":
        index = len(self.text) - len(self.text[index:].lstrip())
        return Line(self.number, self.text[index:], self.mask[index:])

    def before(self, index: int) -> "Line":
        text = self.text[:index].rstrip()
        return Line(self.number, text, self.mask[: len(text)])


def split_lines(text: str) -> list[Line]:
    """The lines, without front matter and comments."""
    texts = [line.rstrip() for line in text.split("\n")]
    masks = [_masked(line) if re.search(r"[`$\\]", line) else line for line in texts]
    for first, last in _blocks(texts):
        masks[first + 1 : last + 1] = ("x" * (len(line) or 1) for line in texts[first + 1 : last + 1])
    start = matter[0].count("\n") + 1 if (matter := _FRONT_MATTER.match(text)) else 0
    lines = list(map(Line, range(1, len(texts) + 1), texts, masks))[start:]
    return _without_comments(lines) if "<!--" in text else lines


def declared_title(text: str) -> str:
    name = (matter := _FRONT_MATTER.match(text)) and _NAME.search(matter[0])
    return name[1].strip(" \"'") if name else ""


def joined(lines: Sequence[Line]) -> str:
    """The text of some lines, without the spacing round them or the margin that they share."""
    if len(lines) == 1:
        return "" if lines[0].is_spacing and not lines[0].is_rule else lines[0].text.strip()
    filled = [at for at, line in enumerate(lines) if not line.is_spacing]
    return dedent("\n".join(line.text for line in lines[filled[0] : filled[-1] + 1])) if filled else ""


def _masked(line: str) -> str:
    """A line too long for any card is not worth masking to its end."""
    return spans.masked(line[: limits.FIELD_CHARACTERS]) + line[limits.FIELD_CHARACTERS :]


def _blocks(texts: list[str]) -> Iterator[tuple[int, int]]:
    """The first and last line of each block of code or maths. One that is never closed hides nothing."""
    marks = [(at, mark) for at, text in enumerate(texts) if (mark := _mark(text))]
    closers: dict[int, int] = {}
    latest: dict[str, int] = {}
    for at, mark in marks:
        if (opener := latest.get(mark)) is not None:
            closes = at - opener <= LONGEST_FORMULA if mark == "$$" else texts[at].lstrip(" \t>") == mark
            closers.update({opener: at} if closes else {})
        latest[mark] = at
    end = -1
    for first, last in sorted(closers.items()):
        is_code = _mark(texts[first]) != "$$"
        if first > end and (is_code or all(texts[first:last])):
            end = last
            yield first, last


def _mark(text: str) -> str:
    if ("```" in text or "~~~" in text) and (fence := _FENCE.fullmatch(text)):
        return fence[1]
    alone = text.count("$$") == 1 and (text.endswith("$$") or text.lstrip().startswith("$$"))
    return "$$" if alone else ""


def _without_comments(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    opened: int | None = None
    for line in lines:
        if opened is None and line.mask.lstrip().startswith("<!--"):
            opened = len(kept)
        schedule = line.mask.find("<!--SR:")  # where Obsidian keeps a card's due date
        kept.append(line.before(schedule) if schedule > 0 else line)
        if opened is not None and "-->" in line.mask:
            if line.mask.endswith("-->"):
                del kept[opened:]
            opened = None
    return kept
