"""Notes as numbered lines, with code and maths hidden so that no label or separator is found in them."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent
from typing import NamedTuple

from flashquiz import limits
from flashquiz.importers.notes.structure import structure_of
from flashquiz.question import spans

LONGEST_FORMULA = 40  # lines; two $$ further apart are not a pair

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+) *\n(?!(?i:q|question|c) *:)(?=[\w-]+ *[:=])(?:.+\n){1,50}?\1 *$", re.MULTILINE
)
_NAME = re.compile(r"^(?:title|name|deck) *[:=](.*)", re.MULTILINE | re.IGNORECASE)
_BLANK = re.compile(r"(?:\s|<br ?/?>|&nbsp;)*+")


class Line(NamedTuple):
    number: int
    text: str
    mask: str  # as long as the text; never empty inside a block of code or maths
    level: int = 0  # of a heading
    is_rule: bool = False

    @property
    def is_spacing(self) -> bool:
        return (self.is_rule and self.mask[-1] != "=") or bool(_BLANK.fullmatch(self.mask))

    @property
    def heading(self) -> tuple[int, str] | None:
        """Its level and its words."""
        if not self.level:
            return None
        words = self.text.strip().lstrip("#").strip()
        bare = words.rstrip("#")
        return self.level, bare.strip() if bare.endswith(" ") else words

    def after(self, index: int) -> "Line":
        index = len(self.text) - len(self.text[index:].lstrip())
        return Line(self.number, self.text[index:], self.mask[index:])

    def before(self, index: int) -> "Line":
        text = self.text[:index].rstrip()
        return self._replace(text=text, mask=self.mask[: len(text)])


def split_lines(text: str) -> list[Line]:
    """The lines, without front matter and comments."""
    texts = [line.rstrip() for line in text.split("\n")]
    found = structure_of("\n".join(texts))
    code = {at for block in found.code for at in block[1:]}
    hidden = code | {at for block in _formulas(texts, code) for at in block[1:]}
    dropped = {at for block in found.comments for at in block}
    lines = []
    for at in range(matter[0].count("\n") + 1 if (matter := _FRONT_MATTER.match(text)) else 0, len(texts)):
        line = texts[at]
        if at in hidden:
            lines.append(Line(at + 1, line, "x" * (len(line) or 1)))
        elif at not in dropped:
            is_rule = at in found.rules or (line.endswith("===") and not line.strip("= "))
            lines.append(_without_schedule(Line(at + 1, line, _masked(line), found.headings.get(at, 0), is_rule)))
    return lines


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


def _formulas(texts: list[str], code: set[int]) -> Iterator[range]:
    """Those that have lines of their own. They hold no blank line."""
    opened = None
    for at, text in enumerate(texts):
        if at in code or not text or (opened is not None and at - opened > LONGEST_FORMULA):
            opened = None
        if at not in code and text.count("$$") == 1 and (text.endswith("$$") or text.lstrip().startswith("$$")):
            if opened is not None:
                yield range(opened, at + 1)
            opened = at if opened is None else None


def _without_schedule(line: Line) -> Line:
    """Obsidian keeps a card's due date in a comment."""
    return line.before(at) if (at := line.mask.find("<!--SR:")) > 0 else line
