"""A package's notes, as a record for each card that Anki shows."""

import sqlite3
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from flashquiz import limits
from flashquiz.anki import copies
from flashquiz.anki.reviews import Review, reviews_in
from flashquiz.errors import InputError
from flashquiz.importers.forms.anki_text import OCCLUSION, file_under
from flashquiz.importers.forms.archive import Archive
from flashquiz.importers.forms.package import contents
from flashquiz.importers.forms.package.contents import NoteType
from flashquiz.importers.forms.package.templates import filled, template
from flashquiz.importers.record import Reading, Record, too_many_cards

NAMES = ("collection.anki21b", "collection.anki21", "collection.anki2")  # beside the first, the last is a decoy
SUSPENDED = -1  # a card's queue

_CARDS = """
    SELECT notes.id, guid, mid, flds, tags, ord, queue, CASE WHEN odid THEN odid ELSE did END
    FROM notes JOIN cards ON nid = notes.id ORDER BY notes.id, ord
"""


class _Card(NamedTuple):
    ordinal: int
    queue: int
    deck: int


def read(archive: Archive) -> Reading:
    reading = Reading("an Anki package", "html", is_guess=False)
    with tempfile.TemporaryDirectory(prefix="flashquiz-") as folder:
        with (copy := Path(folder, "collection")).open("wb") as file:
            archive.unpack(next(filter(archive.names.__contains__, NAMES), ""), file, limits.COLLECTION_BYTES)
        try:
            with copies.opened(copy) as database:
                _read_notes(database, reading)
            reading.media = contents.media(archive)
        except (sqlite3.Error, LookupError, ValueError, TypeError, AttributeError, RecursionError) as error:
            raise InputError("this package is damaged. Export it from Anki again.") from error
    return reading


def _read_notes(database: sqlite3.Connection, reading: Reading) -> None:
    if database.execute("SELECT 1 FROM sqlite_master WHERE type = 'view'").fetchone():  # which could run for ever
        raise sqlite3.DatabaseError
    if database.execute("SELECT count(*) FROM notes").fetchone()[0] > limits.CARDS:
        raise InputError(too_many_cards())
    types, deck_names, decks = contents.note_types(database), contents.deck_names(database), []
    reviews: dict[str, list[Review]] = {}
    for review in reviews_in(database):
        reviews.setdefault(review.guid, []).append(review)
    notes = groupby(database.execute(_CARDS), lambda row: row[:5])
    for number, ((_, guid, type_id, fields, tags), rows) in enumerate(notes, 1):
        cards = [_Card._make(row[5:]) for row in rows]
        note = Record(number, "", tags=tuple(str(tags).split()), name=str(guid), reviews=tuple(reviews.get(guid, ())))
        values = dict(zip(types[type_id].fields, fields.split("\x1f"), strict=False))
        for record, card in _records(note, types[type_id], values, cards):
            reading.notes.append(record)
            decks.append(deck_names.get(card.deck, []))
    file_under(decks, reading)


def _records(
    note: Record, note_type: NoteType, values: dict[str, str], cards: list[_Card]
) -> Iterator[tuple[Record, _Card]]:
    """Two cards that are each other's reverse become one record."""
    if note_type.is_cloze:
        whole = _asked(note, note_type.templates[0], values)
        fault = OCCLUSION if "image-occlusion:" in whole.question else ""
        suspended = tuple(card.ordinal for card in cards if card.queue == SUSPENDED)
        answer = "" if whole.typed else whole.answer
        yield whole._replace(cloze=True, typed=False, answer=answer, fault=fault, suspended=suspended), cards[0]
        return
    asked = {
        card: _asked(note, note_type.templates[card.ordinal], values)
        for card in cards
        if card.ordinal in note_type.templates
    }
    while asked:
        record = asked.pop(card := next(iter(asked)))
        swapped = (record.answer, record.question, record.extra, record.typed)
        twin = next(
            (other for other, it in asked.items() if (it.question, it.answer, it.extra, it.typed) == swapped), None
        )
        sides = [card, twin] if twin and not record.typed else [card]
        if len(sides) == 2:
            del asked[sides[1]]
        places = {side.ordinal: at for at, side in enumerate(sides)}
        record = record._replace(
            reverse=len(sides) == 2,
            name=f"{note.name} {card.ordinal}",
            reviews=tuple(it._replace(ordinal=places[it.ordinal]) for it in note.reviews if it.ordinal in places),
            suspended=tuple(at for at, side in enumerate(sides) if side.queue == SUSPENDED),
        )
        yield record, card


def _asked(note: Record, sides: tuple[str, str], values: dict[str, str]) -> Record:
    front, back, typed = template(*sides)
    question, shown = filled(front, values), filled(back, values)
    if values.get(typed, "").strip():
        return note._replace(question=question, answer=values[typed], extra=shown, typed=True)
    return note._replace(question=question, answer=shown)
