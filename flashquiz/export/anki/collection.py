"""The database inside a package, written by genanki's own classes with the few changes that we need."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from itertools import count, groupby
from pathlib import Path

import genanki

from flashquiz.export.anki.note_types import CARD, CLOZE
from flashquiz.export.anki.notes import Note


class _DatedNote(genanki.Note):
    """genanki gives every note the package's time, and misses nested clozes."""

    sort_field = ""  # Anki works it out as it imports the note

    def __init__(self, note: Note, changed: int, position: int) -> None:
        super().__init__(note.type.model, list(note.fields), "", note.tags, note.guid, due=position)
        self.changed, self.cards = changed, list(map(genanki.Card, note.ordinals))

    def write_to_db(self, cursor: sqlite3.Cursor, timestamp: float, deck_id: int, id_gen: Iterator[int]) -> None:
        super().write_to_db(cursor, self.changed, deck_id, id_gen)

    def _check_invalid_html_tags_in_fields(self) -> None:
        """Our renderer escapes all text, and this check takes quadratic time on a long line."""


class _Deck(genanki.Deck):
    """Its notes are written as they are made, since a few thousand problems would fill the memory."""

    def __init__(self, deck_id: int, name: str, notes: Iterable[_DatedNote]) -> None:
        super().__init__(deck_id, name)
        self.notes = notes

    def write_to_db(self, cursor: sqlite3.Cursor, timestamp: float, id_gen: Iterator[int]) -> None:
        """genanki would also rewrite the list of all decks, which takes seconds once there are hundreds."""
        for note in self.notes:
            note.write_to_db(cursor, timestamp, self.deck_id, id_gen)


def write_collection(
    file: Path, dated: Iterable[tuple[Note, int]], names: Mapping[str, str], now: int
) -> tuple[int, int]:
    """Each note comes with the time when it changed, and `names` has the Anki deck for each title.

    Returns how many cards and decks it holds.
    """
    decks: dict[str, _Deck] = {}

    def runs() -> Iterator[_Deck]:
        for name, run in groupby(enumerate(dated, 1), lambda each: names[each[1][0].title]):
            # Every collection has a deck 1 called Default, and Anki would rename a second one.
            deck_id = decks[name].deck_id if name in decks else 1 if name.casefold() == "default" else len(decks) + 2
            decks[name] = _Deck(deck_id, name, (_DatedNote(note, changed, at) for at, (note, changed) in run))
            yield decks[name]

    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        genanki.Package(runs()).write_to_db(database.cursor(), now, ids := count(1))
        notes, latest = database.execute("SELECT count(*), max(mod) FROM notes").fetchone()
        cards = next(ids) - 1 - notes
        # An id is a time of creation in milliseconds, and Anki refuses one that lies in the future.
        start = min(now, latest) * 1000 - notes - cards
        database.execute("UPDATE notes SET id = id + ?", (start,))
        database.execute("UPDATE cards SET id = id + ?1, nid = nid + ?1", (start,))
        listed = json.loads(database.execute("SELECT decks FROM col").fetchone()[0])
        listed |= {str(deck.deck_id): deck.to_json() for deck in decks.values()}
        types = {note_type.id: note_type.to_json() for note_type in (CARD, CLOZE)}
        database.execute("UPDATE col SET decks = ?, models = ?", (json.dumps(listed), json.dumps(types)))
        database.commit()
    return cards, len(decks)
