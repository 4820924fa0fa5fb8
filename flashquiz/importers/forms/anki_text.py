"""Anki's "Notes in Plain Text" export, with its `#` header lines."""

import re
from itertools import takewhile

from flashquiz.importers.record import NotesFile, Reading, Record, Remark, paragraphs
from flashquiz.importers.tables import columns
from flashquiz.importers.tables.rows import Row, Separator, guess, is_html, named, split_rows

_KEYS = r"separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column"
HEADER = re.compile(rf"\s*+# ?({_KEYS}) *:([^\n]*)\n?", re.IGNORECASE)

OCCLUSION = "image occlusion has no counterpart here."

_PLAIN = (
    "basic", "einfach", "basique", "básico", "básica", "basilare", "basis", "podstawowy", "простая", "基本", "问答题",
)  # fmt: skip
_OPTIONAL = ("option", "opcion", "opcjon", "opzion", "facult", "выбор", "任意", "可选")
_REVERSED = (
    "revers", "invers", "deux sens", "invert", "umgekehr", "richtung", "omgekeerd", "odwr", "обратн", "裏表", "反転",
    "翻转",
)  # fmt: skip
_TYPED = ("type in", "eintipp", "sais", "taper", "tecle", "escrib", "digit", "typ ", "wpis", "ввод", "入力", "输入")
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
    reading = Reading("Anki's plain text", "html" if in_html or not header else "plain", is_table=True)
    names = next(split_rows(header.get("columns", ""), separator), Row(0, [])).cells
    places = {key: int(n) - 1 for key in _SPECIAL if re.fullmatch("[0-9]{1,4}", n := settings.get(f"{key} column", ""))}
    named_columns = columns.by_name(names) if columns.is_header(Row(0, names)) else None
    decks, types = [], dict[str, int]()
    for row in split_rows(text, separator, line):
        if len(row.cells) == 1 and row.cells[0].startswith("#"):  # a comment
            reading.unread.append(row.line)
            continue
        about = settings | {key: row.cells[at] for key, at in places.items() if 0 <= at < len(row.cells)}
        if named_columns:
            note = columns.note_of(row, named_columns | {"tags": []})
        else:
            note = _note(row.line, [cell for at, cell in enumerate(row.cells) if at not in places.values()], about)
        tags = f"{settings.get('tags', '')} {about.get('tags', '')}".split()
        reading.notes.append(_of_type(note._replace(tags=tuple(tags)), about.get("notetype", "")))
        if "{{c" not in note.question:
            types.setdefault(about.get("notetype", ""), row.line)
        decks.append(about.get("deck", "").split("::"))
    file_under(decks, reading)
    _warn_of_other_cards(types, reading)
    return reading


def _note(line: int, fields: list[str], about: dict[str, str]) -> Record:
    question, answer, *others = *fields, "", ""
    is_optional = _is(_OPTIONAL, about.get("notetype", ""))
    reverse = is_optional and bool(others and others.pop(0))
    return Record(line, question, answer, paragraphs(*others), reverse=reverse)


def _of_type(note: Record, notetype: str) -> Record:
    if "image-occlusion:" in note.question:
        return note._replace(fault=OCCLUSION)
    reverse = note.reverse or (_is(_REVERSED, notetype) and not _is(_OPTIONAL, notetype))
    return note._replace(reverse=reverse, typed=_is(_TYPED, notetype))


def _is(words: tuple[str, ...], notetype: str) -> bool:
    """Anki translates its names, and gives what sets a type apart in brackets."""
    return any(word in notetype.casefold().replace("（", "(").partition("(")[2] for word in words)


def _warn_of_other_cards(types: dict[str, int], reading: Reading) -> None:
    """Only a package has the templates that say which cards a note makes."""
    for name, line in types.items():
        if name.casefold() not in _PLAIN and not _is(_REVERSED + _OPTIONAL + _TYPED, name):
            which = f'of the type "{name[:60]}"' if name else "whose type is not given"
            message = f"a note {which} becomes one card. If Anki makes others of it, export an .apkg instead."
            reading.remarks.append(Remark(line, message))


def file_under(decks: list[list[str]], reading: Reading) -> None:
    """The deck that holds them all is the title, and each note's own deck below that is a tag."""
    shared = [names[0] for names in takewhile(lambda names: len(set(names)) == 1, zip(*decks, strict=False))]
    reading.title = "::".join(shared)
    for at, (note, deck) in enumerate(zip(reading.notes, decks, strict=True)):
        if below := "::".join(deck[len(shared) :]):
            reading.notes[at] = note._replace(tags=(*note.tags, below))
