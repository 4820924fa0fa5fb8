"""Blocks as lines that fit a terminal. Only this module writes escape codes, and never from text."""

import os
import re
import shutil
import sys
from functools import cache
from itertools import groupby, zip_longest
from typing import NamedTuple, TypeAlias

from flashquiz.question.blocks import (
    Blank,
    Block,
    Blocks,
    Bullets,
    Code,
    Emphasis,
    Formula,
    Image,
    Link,
    Listing,
    Math,
    Paragraph,
    Quote,
    Sound,
    Strong,
    Table,
    Text,
)
from flashquiz.question.plot import Plot
from flashquiz.render.characters import legible, width
from flashquiz.render.plots.text import to_lines
from flashquiz.render.unicode_maths import to_unicode

BOLD, DIM, ITALIC, RED, GREEN, YELLOW, CYAN = "1", "2", "3", "31", "32", "33", "36"
WIDEST_PROSE = 100
GAP = 2

Span: TypeAlias = tuple[str, str]  # text, and its style
Spans: TypeAlias = list[Span]


class Screen(NamedTuple):
    width: int = 80
    encoding: str = "utf-8"
    colour: bool = False

    def narrowed(self, columns: int) -> "Screen":
        return self._replace(width=max(2, self.width - columns))

    def span(self, text: str, style: str = "") -> Span:
        return legible(text, self.encoding), style


def screen() -> Screen:
    """Standard output as it is now: the window may be resized at any time."""
    terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    colour = terminal and not os.environ.get("NO_COLOR") and _takes_escape_codes()
    return Screen(shutil.get_terminal_size().columns, sys.stdout.encoding or "utf-8", colour)


@cache
def _takes_escape_codes() -> bool:
    if sys.platform == "win32":  # its older console must be asked to
        import ctypes

        console = ctypes.windll.kernel32
        return bool(console.SetConsoleMode(console.GetStdHandle(-11), 7))
    return True


def print_blocks(blocks: Blocks, *, style: str = "", indent: int = 0) -> None:
    """Print the blocks to standard output, with a blank line between them."""
    if blocks:
        print(render(blocks, screen(), style=style, indent=indent))


def render(blocks: Blocks, on: Screen, *, style: str = "", indent: int = 0) -> str:
    lines = _led(_lines(blocks, on.narrowed(indent)), " " * indent)
    return "\n".join(painted(line, on, style) for line in lines)


def painted(line: Spans, on: Screen, style: str = "") -> str:
    """The characters to send for a line, without trailing spaces."""
    line = list(line)
    while line and not line[-1][0].strip(" "):
        line.pop()
    line[-1:] = [(text.rstrip(" "), own) for text, own in line[-1:]]
    text = ""
    for own, spans in groupby(line, key=lambda span: span[1]):
        run, codes = "".join(span[0] for span in spans), ";".join(filter(None, (style, own)))
        text += f"\x1b[{codes}m{run}\x1b[0m" if on.colour and codes and run.strip() else run
    return text


def _lines(blocks: Blocks, on: Screen) -> list[Spans]:
    return [line for block in blocks for line in ([], *_block(block, on))][1:]


def _block(block: Block, on: Screen) -> list[Spans]:
    match block:
        case Paragraph(text):
            return _wrapped(_spans(text, on), min(on.width, WIDEST_PROSE))
        case Formula(tex):
            return _led(_wrapped(_spans(Math(tex), on), on.narrowed(2).width), "  ")
        case Listing(source):
            return _led(_wrapped([on.span(source.expandtabs(4), CYAN)], on.narrowed(2).width), "  ")
        case Plot():
            return [[on.span(line)] for line in to_lines(block, on.width - 1)]
        case Quote(blocks):
            return _led(_lines(blocks, on.narrowed(2)), "  ")
        case Table():
            return _led(_table(block, on.narrowed(2)), "  ")
        case Bullets(items, start):
            lines = []
            for at, item in enumerate(items):
                mark = on.span("• " if start is None else f"{start + at}. ")[0]
                inside = [line for part in item for line in _block(part, on.narrowed(len(mark)))] or [[]]
                lines += _led(inside[:1], mark) + _led(inside[1:], " " * len(mark))
            return lines


def _led(lines: list[Spans], lead: str) -> list[Spans]:
    return [[(lead, ""), *line] for line in lines]


def _spans(text: Text, on: Screen, style: str = "") -> Spans:
    match text:
        case str():
            return [on.span(text, style)]
        case tuple():
            return [span for piece in text for span in _spans(piece, on, style)]
        case Strong(inside) | Emphasis(inside):
            return _spans(inside, on, f"{style};{BOLD if isinstance(text, Strong) else ITALIC}".lstrip(";"))
        case Math(tex):
            return [on.span(to_unicode(tex), style)]
        case Code(source):
            return [on.span(source, CYAN)]
        case Link():
            return _spans(text.written_out, on, style)
        case Image(path, alt):
            return [on.span(f"[image: {alt + ', ' if alt else ''}{path}]", style)]
        case Sound(path, label):
            return [on.span(f"[sound: {label + ', ' if label else ''}{path}]", style)]
        case Blank():
            return [("[...]", f"{BOLD};{YELLOW}")]


def _width(line: Spans) -> int:
    return sum(width(text) for text, _ in line)


def _words(spans: Spans) -> list[Spans]:
    """Words, runs of spaces and line breaks. A word may change its style part of the way through."""
    words: list[Spans] = []
    for text, style in spans:
        for piece in re.findall(r"\n| +|[^ \n]+", text):
            if words and piece[0] not in " \n" and words[-1][0][0][0] not in " \n":
                words[-1].append((piece, style))
            else:
                words.append([(piece, style)])
    return words


def _wrapped(spans: Spans, limit: int) -> list[Spans]:
    lines: list[Spans] = [[]]
    used = 0
    for word in _words(spans):
        size, first = _width(word), word[0][0][0]
        if first == "\n":
            lines.append([])
            used = 0
        elif first == " " or used + size <= limit:
            lines[-1] += word
            used += size
        elif size <= limit:
            lines.append(word)
            used = size
        else:  # longer than a line, as Chinese and Japanese text often is
            for character, style in ((character, style) for text, style in word for character in text):
                if width(character) and used + width(character) > limit:
                    lines.append([])
                    used = 0
                lines[-1].append((character, style))
                used += width(character)
    return lines


def _table(table: Table, on: Screen) -> list[Spans]:
    """The table with its cells wrapped, or where that is not enough, split into several side by side."""
    header = [_spans(cell, on, BOLD) for cell in table.header]
    rows = [[_spans(cell, on) for cell in row] for row in table.rows]
    columns = list(zip(header, *rows, strict=True))
    numeric = [all(map(_is_number, column[1:])) for column in columns]
    labelled = len(columns) > 1 and (table.labelled or (len(rows) > 1 and not numeric[0]))
    widths = _column_widths(columns, on.width)
    if labelled and sum(widths) + GAP * (len(widths) - 1) > on.width:
        widths[0] = min(widths[0], max(2, on.width // 2 - GAP))
    room = max(2, on.width - widths[0] - GAP if labelled else on.width)
    widths[labelled:] = [min(size, room) for size in widths[labelled:]]

    lines: list[Spans] = []
    for part in _parts(widths, int(labelled), room):
        shown = [0, *part] if labelled else part
        layout = [(widths[at], numeric[at]) for at in shown]
        rule = on.span("─" * (sum(widths[at] + GAP for at in shown) - GAP), DIM)
        lines += [[], *_row([header[at] for at in shown], layout), [rule]]
        lines += (line for row in rows for line in _row([row[at] for at in shown], layout))
    return lines[1:]


def _is_number(cell: Spans) -> bool:
    return bool(re.fullmatch(r"[-−+\d\s.,/%e\[\]?]*", "".join(text for text, _ in cell)))


def _column_widths(columns: list[tuple[Spans, ...]], limit: int) -> list[int]:
    """The natural widths, cut down evenly if the table then fits with no word broken."""
    natural = [max(2, *(_width(line) for cell in column for line in _wrapped(cell, 10**6))) for column in columns]
    limit -= GAP * (len(columns) - 1)
    if sum(natural) <= limit:
        return natural
    least = [max([2, *(_width(word) for cell in column for word in _words(cell))]) for column in columns]
    for cap in range(min(limit, max(natural)), 7, -1):
        widths = [max(low, min(size, cap)) for low, size in zip(least, natural, strict=True)]
        if sum(widths) <= limit:
            return widths
    return natural


def _parts(widths: list[int], first: int, room: int) -> list[list[int]]:
    parts: list[list[int]] = []
    used = room
    for at in range(first, len(widths)):
        used += GAP + widths[at]
        if used > room:
            parts.append([])
            used = widths[at]
        parts[-1].append(at)
    return parts


def _row(cells: list[Spans], layout: list[tuple[int, bool]]) -> list[Spans]:
    wrapped = [_wrapped(cell, size) for cell, (size, _) in zip(cells, layout, strict=True)]
    lines = []
    for pieces in zip_longest(*wrapped):
        line: Spans = []
        for piece, (size, to_the_right) in zip(pieces, layout, strict=True):
            while piece and piece[-1][0].isspace():
                piece.pop()
            padding = (" " * (size - _width(piece or [])), "")
            line += (padding, *(piece or ())) if to_the_right else (*(piece or ()), padding)
            line.append((" " * GAP, ""))
        lines.append(line)
    return lines
