"""Our notes as they are in the user's collection."""

import json
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from flashquiz.anki.copies import copy_of, has_table
from flashquiz.export.anki.note_types import CARD, CLOZE, REVISED, NoteType
from flashquiz.export.anki.stamps import Stamp, read_stamp


class TheirNote(NamedTuple):
    id: int
    guid: str
    type_id: int
    changed: int
    fields: list[str]
    tags: list[str]

    @property
    def stamp(self) -> Stamp | None:
        return read_stamp(self.fields, self.guid)


@dataclass
class Theirs:
    notes: dict[str, TheirNote] = field(default_factory=dict)  # by guid
    of_other_types: set[str] = field(default_factory=set)  # guids that are as long as ours
    reshaped: list[NoteType] = field(default_factory=list)  # their fields or card types were changed
    has_own_templates: bool = False  # which are newer than ours, so Anki keeps them, and which have no answer boxes


def read_theirs(collection: Path | None) -> Theirs:
    if collection is None:
        return Theirs()
    theirs = Theirs()
    with copy_of(collection) as database:
        query = "SELECT id, guid, mid, mod, flds, tags FROM notes WHERE mid IN (?, ?)"
        for number, guid, type_id, changed, fields, tags in database.execute(query, (CARD.id, CLOZE.id)):
            theirs.notes[guid] = TheirNote(number, guid, type_id, changed, fields.split("\x1f"), tags.split())
        query = "SELECT guid FROM notes WHERE mid NOT IN (?, ?) AND length(guid) = 20"
        theirs.of_other_types = {guid for (guid,) in database.execute(query, (CARD.id, CLOZE.id))}
        for ours in (CARD, CLOZE):
            changed, fields, templates = _note_type(database, ours.id)
            if fields and (fields != ours.field_names or len(templates) != len(ours.templates)):
                theirs.reshaped.append(ours)
            if ours is CARD and changed >= REVISED:
                theirs.has_own_templates = not any("{{Spare 1}}" in template for template in templates)
    return theirs


def _note_type(database: sqlite3.Connection, type_id: int) -> tuple[int, list[str], list[str]]:
    """When it changed, its fields' names, and text that holds each of its templates."""
    if not has_table(database, "notetypes"):  # the older layout
        found = json.loads(database.execute("SELECT models FROM col").fetchone()[0]).get(str(type_id), {})
        names, fronts = [it["name"] for it in found.get("flds", ())], [it["qfmt"] for it in found.get("tmpls", ())]
        return found.get("mod", 0), names, fronts

    def column(query: str) -> list[str]:
        return [value for (value,) in database.execute(query, (type_id,))]

    return (
        max(map(int, column("SELECT mtime_secs FROM notetypes WHERE id = ?")), default=0),
        column("SELECT name FROM fields WHERE ntid = ? ORDER BY ord"),
        column("SELECT CAST(config AS TEXT) FROM templates WHERE ntid = ?"),
    )
