"""The database inside a package.

genanki supplies the schema and the form of decks and note types. The rows are written here, because it gives
every note the same time, misses nested clozes, and is slow on many notes or decks.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import count, islice
from pathlib import Path

import genanki

from flashquiz.export.anki.note_types import CARD, CLOZE
from flashquiz.export.anki.notes import Note

# Anki works out a note's sort field and checksum as it imports it.
_NOTE = "INSERT INTO notes SELECT ?, ?, ?, ?, -1, ?, fields, '', 0, 0, '' FROM waiting WHERE rowid = ?"
_CARD = "INSERT INTO cards VALUES (?, ?, ?, ?, ?, -1, 0, 0, ?, 0, 0, 0, 0, 0, 0, 0, 0, '')"


class Collection:
    """Fields wait on disk until their notes are dated: a few thousand problems would fill the memory."""

    def __init__(self, file: Path, database: sqlite3.Connection) -> None:
        self.file, self.database = file, database
        self.notes: list[Note] = []

    def add(self, notes: Iterable[tuple[Note, str]]) -> None:
        stream = iter(notes)
        while batch := list(islice(stream, 200)):
            self.notes += [note for note, _ in batch]
            self.database.executemany("INSERT INTO waiting VALUES (?)", [(fields,) for _, fields in batch])

    def finish(self, times: Sequence[int], names: Mapping[str, str], now: int) -> None:
        """`times` says when each note changed, and `names` holds the Anki deck for each title."""
        used = dict.fromkeys(names[note.title] for note in self.notes)
        # Every collection has a deck 1 called Default, and Anki would rename a second one.
        decks = {name: 1 if name.casefold() == "default" else at for at, name in enumerate(used, 2)}
        self._describe(decks)
        # An id is a time of creation in milliseconds, and Anki refuses one that lies in the future.
        start = min(now, max(times)) * 1000 - sum(len(note.ordinals) for note in self.notes)
        dated, card_ids = list(zip(count(1), self.notes, times)), count(start)
        notes = ((start + at, note.guid, note.type.id, time, note.tags, at) for at, note, time in dated)
        cards = (
            (next(card_ids), start + at, decks[names[note.title]], ordinal, time, at)
            for at, note, time in dated
            for ordinal in note.ordinals
        )
        self.database.executemany(_NOTE, notes)
        self.database.executemany(_CARD, cards)
        self.database.commit()

    def _describe(self, deck_ids: Mapping[str, int]) -> None:
        decks = json.loads(self.database.execute("SELECT decks FROM col").fetchone()[0])
        decks |= {str(deck_id): genanki.Deck(deck_id, name).to_json() for name, deck_id in deck_ids.items()}
        types = {note_type.id: note_type.to_json() for note_type in (CARD, CLOZE)}
        self.database.execute("UPDATE col SET decks = ?, models = ?", (json.dumps(decks), json.dumps(types)))


@contextmanager
def empty_collection(folder: Path) -> Iterator[Collection]:
    file = folder / "collection"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; CREATE TEMP TABLE waiting (fields TEXT)"
        )
        genanki.Package([]).write_to_db(database.cursor(), timestamp=0, id_gen=None)
        yield Collection(file, database)
