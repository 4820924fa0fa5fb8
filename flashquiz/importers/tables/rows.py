"""Delimited text as rows of cells. Python's csv module would merge rows at a stray quote, in silence."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from flashquiz.question import spans

NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
WIDEST = 1_000  # columns; the rest of a longer row is one more
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 200_000

_LINE_END = re.compile(r"\n|\Z")
# Tags that run into the words on both sides, as they never do in notes that are about HTML.
_HTML = re.compile(r"[\w.:)]<br ?/?><?\w|\w&nbsp;|\w</div>|</li><li>|<img src=|\w</(?:b|i|strong|em|su[bp])>")


class Separator(NamedTuple):
    text: str
    tight: bool = False  # one that a space follows is punctuation

    @property
    def name(self) -> str:
        return next((f"{name}s" for name, text in NAMES.items() if text == self.text), f'"{self.text}"')

    @property
    def once(self) -> bool:
        """Whether it parts a term from its definition, which may then hold it freely."""
        return self.text not in ("\t", ",", ";", "|")


# Likeliest first, which settles a tie.
USUAL = (
    Separator("\t"),
    Separator(";", tight=True),
    Separator(",", tight=True),
    *map(Separator, ("|", ";", ",", " - ", " – ", " — ", " = ", " -> ", " → ", ": ", ":")),
)


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_html(text: str) -> bool:
    return bool(_HTML.search(text)) and not re.search(r" <\w+> ", text)


def named(separator: str) -> str:
    return "\t" if separator == r"\t" else NAMES.get(separator.lower(), separator)


def split_rows(text: str, separator: Separator, line: int = 1) -> Iterator[Row]:
    """The rows that hold something. A quote counts only if it encloses a whole cell."""
    position = 0
    while position < len(text):
        cells, end = _row(text, position, separator, quoting=True)
        if len(cells) == 1 and "\n" in cells[0]:  # two stray quotes, lines apart
            cells, end = _row(text, position, separator, quoting=False)
        if any(cells):
            yield Row(line, cells)
        line += text.count("\n", position, end)
        position = end


def guess(text: str, candidates: tuple[Separator, ...] = USUAL) -> tuple[Separator, float]:
    """The separator that gives most rows the same number of columns, and their share of the rows."""
    sample = text[:SAMPLE_CHARACTERS]
    shares = {each: _share(sample, each) for each in candidates if each.text in sample}
    if shares.get(USUAL[0], 0) > 0.5:  # tabs are never punctuation
        return USUAL[0], shares[USUAL[0]]
    # A dash or colon always gives two columns, so it must do clearly better to win.
    best = max(shares, key=lambda each: shares[each] * (0.6 if each.once else 1), default=candidates[0])
    return best, shares.get(best, 0)


def _share(sample: str, separator: Separator) -> float:
    if separator.once or separator.text == "|":
        sample = "\n".join(map(spans.masked, sample.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS]))
    widths = Counter(len(row.cells) for row in islice(split_rows(sample, separator), SAMPLE_ROWS))
    rows = widths.total()
    del widths[1]
    if separator.text == "\t":
        return widths.total() / (rows or 1)
    return max(widths.values(), default=0) / (rows or 1)


@cache
def _patterns(separator: Separator) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A quoted cell with what ends it, and what ends any cell."""
    mark = re.escape(separator.text) + ("(?! [^\n])" if separator.tight else "")
    pad = "" if " " in separator.text else " *+"
    end = rf"(?P<more>{mark})|\n|\Z"
    quoted = rf'{pad}"((?:[^"]++|"")*+)"{pad}(?:(?P<more>{re.escape(separator.text)})|\n|\Z)'
    return re.compile(quoted), re.compile(end)


def _row(text: str, position: int, separator: Separator, *, quoting: bool) -> tuple[list[str], int]:
    quoted, ending = _patterns(separator)
    cells: list[str] = []
    while True:
        is_last = len(cells) >= (1 if separator.once else WIDEST)
        if quoting and len(cells) < WIDEST and (end := quoted.match(text, position)):
            cells.append(end[1].replace('""', '"').strip())
        else:
            end = (_LINE_END if is_last else ending).search(text, position)
            assert end  # the end of the text matches
            cells.append(text[position : end.start()].strip())
        position = end.end()
        if end.lastgroup != "more":
            return cells, position
