"""A quick and generous estimate of how tall a part is, to tell which may be split over pages."""

from collections.abc import Iterable

from flashquiz.export.paper.document import AnswerLine, Boxes, Ending, Options, Part, Room
from flashquiz.question.blocks import (
    Bullets,
    Formula,
    Image,
    Listing,
    Math,
    Paragraph,
    Quote,
    Table,
    Text,
    leaves,
    plain,
)
from flashquiz.question.plot import Plot

PAGE_LINES = 38  # well within a page of 11-point type
PICTURE_LINES = 14
LINE = 80  # bytes of UTF-8, which counts the wide scripts as wide
_TALL_MATHS = (r"\\", "frac", "brace", "set{", "\\over", "\\cr", "\\newline")


def may_overflow(part: Part) -> bool:
    return _part(part, LINE) > PAGE_LINES


def _lines(parts: Iterable[Part], width: int) -> float:
    return sum(0.3 + _part(part, max(width, 8)) for part in parts)


def _part(part: Part, width: int) -> float:
    match part:
        case Paragraph(text):
            return _text(text, width)
        case Formula(tex):
            return 3 + 2 * _storeys(tex)
        case Table(header, rows):
            return sum(0.1 + max(_text(it, max(4, width // len(row))) for it in row) for row in (header, *rows))
        case Bullets(items) | Options(items):
            return sum(_lines(item, width - 6) for item in items)
        case Listing(source):
            return _text(source, width * 3 // 4)
        case Quote(blocks):
            return _lines(blocks, width - 4)
        case Plot():
            return PICTURE_LINES
        case Room(lines):
            return 1.6 * lines
        case AnswerLine() | Ending():
            return 2
        case Boxes(rows):
            return 1.5 * len(rows) + 4


def _text(text: Text, width: int) -> float:
    lines = sum(1 + len(line.encode()) // width for line in plain(text).split("\n"))
    if isinstance(text, str):
        return lines
    for leaf in leaves(text):
        if isinstance(leaf, Math):
            lines += _storeys(leaf.tex)
        elif isinstance(leaf, Image):
            lines += PICTURE_LINES
    return lines


def _storeys(tex: str) -> int:
    return sum(tex.count(command) for command in _TALL_MATHS)
