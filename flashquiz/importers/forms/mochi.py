"""Mochi: `---` parts the sides of a card, and `>>>` or its front matter starts the next."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from flashquiz.deck import cloze
from flashquiz.errors import InputError
from flashquiz.importers.forms.archive import Archive
from flashquiz.importers.notes.lines import Line, joined, split_lines
from flashquiz.importers.record import NotesFile, Reading, Record, paragraphs
from flashquiz.question import spans

MARKS = re.compile(r"^---[ \t]*\ncard_id *:|^(?:>>>|@@@|%%%)[ \t]*$(?=(?s:.{0,5000}?)^---[ \t]*$)", re.MULTILINE)

_DIVIDERS = (">>>", "@@@", "%%%")  # Mochi lets people choose
_MATTER = re.compile(r"^---[ \t]*\n((?:[\w-]+:.*\n){1,20})---[ \t]*$", re.MULTILINE)
_GAP = re.compile(r"\{\{(?!c\d+::)(?:(?!\{\{|\}\}).)+\}\}")


def read(source: NotesFile) -> Reading:
    reading, names = Reading("Mochi's Markdown", "markdown"), dict[int, str]()

    def as_divider(matter: re.Match[str]) -> str:
        """Lines stay in place."""
        name = re.search(r"^(?:card_)?id: *(\S+)", matter[1], re.MULTILINE)
        if name or not matter.start():
            names[len(names) + 1] = name[1] if name else ""
            return f">>>{len(names)}" + "\n" * matter[0].count("\n")
        return matter[0]

    name = ""
    for is_divider, group in groupby(split_lines(_MATTER.sub(as_divider, source.text)), _is_divider):
        lines = list(group)
        if is_divider:
            name = names.get(int(lines[-1].mask[3:] or 0), "")
        elif joined(lines):
            reading.notes.append(_note(lines)._replace(name=name))
    return reading


def read_export(archive: Archive) -> Reading:
    """A .mochi file. Its cards have no lines, so each has its number."""
    reading = Reading("Mochi's export", "markdown", is_guess=False)
    reading.media = {name.rpartition("/")[2]: archive.contents(name) for name in archive.names}
    try:
        data = json.loads(archive.contents("data.json")())
        for number, (deck, card) in enumerate(_cards(data, ""), 1):
            note = _note(split_lines(card["~:content"].replace("](@media/", "](")))
            reading.notes.append(note._replace(line=number, tags=(deck,), name=str(card.get("~:id", ""))))
    except (ValueError, RecursionError):
        raise InputError("this export cannot be read. In Mochi, export it as Markdown.") from None
    return reading


def _cards(data: Any, deck: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(data, dict) and isinstance(data.get("~:content"), str) and "~:cards" not in data:
        yield from () if data.get("~:trashed?") else [(deck, data)]
    elif isinstance(data, dict):
        for value in (value for key, value in data.items() if key != "~:templates"):
            yield from _cards(value, str(data.get("~:name", deck)))
    elif isinstance(data, list):
        for value in data:
            yield from _cards(value, deck)


def _is_divider(line: Line) -> bool:
    return line.mask in _DIVIDERS or (line.mask[:3] == ">>>" and line.mask[3:].isdecimal() and len(line.mask) < 12)


def _note(lines: list[Line]) -> Record:
    first = next((line.number for line in lines if not line.is_spacing), 1)
    sides = [joined(list(side)) for is_rule, side in groupby(lines, lambda line: line.is_rule) if not is_rule]
    question, answer, *more = *filter(None, sides), "", ""
    return Record(first, _with_gaps(re.sub(r"\A#+ +", "", question)), answer, paragraphs(*more))


def _with_gaps(text: str) -> str:
    """Gaps with no number are hidden together."""

    def numbered(gap: str) -> str:
        number, colons, hidden = gap[2:-2].partition("::")
        return cloze.marked(number, hidden) if colons and number.isdecimal() else cloze.marked(1, gap[2:-2])

    return spans.replaced_outside(text, _GAP, numbered)
