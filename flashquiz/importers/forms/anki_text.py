"""Anki's "Notes in Plain Text" export, with its `#` header lines."""

import re
from itertools import takewhile

from flashquiz.importers import columns
from flashquiz.importers.record import NotesFile, Reading, Record, Remark
from flashquiz.importers.rows import Row, Separator, guess, is_html, named, split_rows

_KEYS = r"separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column"
HEADER = re.compile(rf"\s*+# ?({_KEYS}) *:([^\n]*)\n?", re.IGNORECASE)

_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")
_SPECIAL = ("guid", "notetype", "deck", "tags")


def read(source: NotesFile) -> Reading:
    header, start = {}, 0
    while entry := HEADER.match(source.text, start):
        header[entry[1].lower()], start = entry[2], entry.end()
    text, line = source.text[start:], source.text.count("\n", 0, start) + 1
    # A spreadsheet pads each header line with empty cells.
    settings = {key: value.strip().rstrip(",;").strip() for key, value in header.items()}
    chosen = source.separator or named(settings.get("separator") or header.get("separator", "")[:1])
    resaved = not source.separator and chosen not in text  # with another separator than its header names
    separator = Separator(chosen) if chosen and not resaved else guess(text)[0]
    in_html = settings["html"].lower() == "true" if "html" in settings else is_html(text)
    reading = Reading("Anki's plain text", "html" if in_html or not header else "plain")
    names = next(split_rows(header.get("columns", ""), separator), Row(0, [])).cells
    places = {key: int(n) - 1 for key in _SPECIAL if re.fullmatch("[0-9]{1,4}", n := settings.get(f"{key} column", ""))}
    named_columns = columns.by_name(names) if columns.is_header(Row(0, names)) else None
    decks = []
    for row in split_rows(text, separator, line):
        if len(row.cells) == 1 and row.cells[0].startswith("#"):  # a comment
            reading.unread.append(row.line)
            continue
        about = settings | {key: row.cells[at] for key, at in places.items() if 0 <= at < len(row.cells)}
        row = _without_sounds(row, reading)
        if named_columns:
            note = columns.note_of(row, named_columns | {"tags": []})
        else:
            note = _note(row.line, [cell for at, cell in enumerate(row.cells) if at not in places.values()], about)
        tags = f"{settings.get('tags', '')} {about.get('tags', '')}".split()
        reading.notes.append(_of_type(note._replace(tags=tuple(tags)), about.get("notetype", "").lower()))
        decks.append(about.get("deck", "").split("::"))
    _file_under(decks, reading)
    return reading


def _without_sounds(row: Row, reading: Reading) -> Row:
    cells = [_SOUND.sub("", cell).strip() for cell in row.cells]
    if cells != row.cells:
        reading.remarks.append(Remark(row.line, "left out a sound, which a card cannot play."))
    return Row(row.line, cells)


def _note(line: int, fields: list[str], about: dict[str, str]) -> Record:
    question, answer, *others = *fields, "", ""
    reverse = "optional reversed" in about.get("notetype", "").lower() and bool(others and others.pop(0))
    return Record(line, question, answer, "\n\n".join(filter(None, others)), reverse=reverse)


def _of_type(note: Record, notetype: str) -> Record:
    if "image-occlusion:" in note.question:
        return note._replace(fault="image occlusion has no counterpart here.")
    return note._replace(reverse=note.reverse or "and reversed" in notetype, typed="type in" in notetype)


def _file_under(decks: list[list[str]], reading: Reading) -> None:
    """The deck that holds them all is the title, and each note's own deck below that is a tag."""
    shared = [names[0] for names in takewhile(lambda names: len(set(names)) == 1, zip(*decks, strict=False))]
    reading.title = "::".join(shared)
    for at, (note, deck) in enumerate(zip(reading.notes, decks, strict=True)):
        if below := "::".join(deck[len(shared) :]):
            reading.notes[at] = note._replace(tags=(*note.tags, below))
