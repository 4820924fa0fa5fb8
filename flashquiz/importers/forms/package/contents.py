"""The note types, decks and media of a package, in Anki's older layout or its newer one."""

import json
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from flashquiz.anki.copies import has_table
from flashquiz.importers.forms.archive import Archive
from flashquiz.importers.record import Contents


class NoteType(NamedTuple):
    is_cloze: bool
    fields: list[str]
    templates: dict[int, tuple[str, str]]  # the front and the back, by ordinal


def note_types(database: sqlite3.Connection) -> dict[int, NoteType]:
    if not has_table(database, "notetypes"):
        return {
            int(number): NoteType(
                each["type"] == 1,
                [field["name"] for field in each["flds"]],
                {at: (template["qfmt"], template["afmt"]) for at, template in enumerate(each["tmpls"])},
            )
            for number, each in json.loads(database.execute("SELECT models FROM col").fetchone()[0]).items()
        }
    found = {
        number: NoteType(dict(_protobuf(config)).get(1) == b"\1", [], {})
        for number, config in database.execute("SELECT id, config FROM notetypes")
    }
    for number, name in database.execute(
        "SELECT ntid, fields.name FROM fields JOIN notetypes ON id = ntid ORDER BY ntid, ord"
    ):
        found[number].fields.append(name)
    for number, ordinal, config in database.execute(
        "SELECT ntid, ord, templates.config FROM templates JOIN notetypes ON id = ntid"
    ):
        sides = dict(_protobuf(config))
        found[number].templates[ordinal] = sides.get(1, b"").decode(), sides.get(2, b"").decode()
    return found


def deck_names(database: sqlite3.Connection) -> dict[int, list[str]]:
    if has_table(database, "decks"):
        return {number: name.split("\x1f") for number, name in database.execute("SELECT id, name FROM decks")}
    decks = json.loads(database.execute("SELECT decks FROM col").fetchone()[0])
    return {int(number): each["name"].split("::") for number, each in decks.items()}


def media(archive: Archive) -> dict[str, Contents]:
    """By the names that notes use. In the package each file has only a number."""
    listed = archive.contents("media")() if "media" in archive.names else b""
    if listed.lstrip().startswith(b"{"):
        names = json.loads(listed)
    else:
        names = {str(at): dict(_protobuf(entry))[1].decode() for at, (_, entry) in enumerate(_protobuf(listed))}
    return {str(name): archive.contents(number) for number, name in names.items() if number in archive.names}


def _protobuf(message: bytes) -> Iterator[tuple[int, bytes]]:
    """The number and bytes of each field. We read so few that a schema would be more code."""
    at = 0
    while at < len(message):
        key, start = _varint(message, at)
        value, after = _varint(message, start) if key & 7 in (0, 2) else (0, start)
        extents = {0: (start, after), 1: (start, start + 8), 2: (after, after + value), 5: (start, start + 4)}
        start, at = extents[key & 7]
        yield key >> 3, message[start:at]


def _varint(message: bytes, start: int) -> tuple[int, int]:
    end = next((at for at in range(start, start + 10) if message[at] < 128), start + 9) + 1
    return sum((byte & 127) << (7 * place) for place, byte in enumerate(message[start:end])), end
