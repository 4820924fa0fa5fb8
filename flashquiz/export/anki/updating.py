"""Dating each note so that an import brings every change and spares the user's work, and saying what it will do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flashquiz.anki.profiles import cards_by_guid
from flashquiz.deck.cards import Card
from flashquiz.deck.identity.exports import held_elsewhere
from flashquiz.export.anki.ledger import Ledger
from flashquiz.export.anki.merging import Replaced, merge
from flashquiz.export.anki.notes import Note
from flashquiz.export.anki.theirs import Theirs


class Mine(NamedTuple):
    """A note with the user's work merged in."""

    guid: str
    fields: Sequence[str]
    tags: Sequence[str]
    changed: int


class Departed(NamedTuple):
    card: str
    guid: str
    id: int | None  # in the user's collection


@dataclass
class Update:
    ledger: Ledger
    theirs: Theirs
    mine: list[Mine] = field(default_factory=list)
    replaced: list[Replaced] = field(default_factory=list)
    held_back: int = 0  # corrections that the usual package dates too early for other people's touched notes

    def date(self, note: Note) -> int:
        """The note's time in the usual package."""
        theirs, entry = self.theirs.notes.get(note.guid), self.ledger.entries.get(note.guid)
        if theirs is None:
            return self.ledger.date(note)
        if note.type in self.theirs.reshaped or len(theirs.fields) != len(note.fields):
            return self.ledger.date(note, by=theirs.changed)
        merged = merge(note, theirs, entry.unstamped if entry else None)
        if merged.is_current:
            return self.ledger.date(note, by=theirs.changed)
        if not merged.is_personal:
            return self.ledger.date(note, after=theirs.changed)
        # A second later replaces their copy only as it is now, and spares what they do before they import.
        self.mine.append(Mine(note.guid, merged.fields, merged.tags, theirs.changed + 1))
        self.replaced += merged.replaced
        self.held_back += bool(theirs.stamp and theirs.stamp.says != note.stamp.says)
        return self.ledger.date(note, by=theirs.changed)

    def departed(self, course: Sequence[Card], has_collection: bool) -> list[Departed]:
        """Those that no card of the course has any more. With no collection to look in, each is listed once."""
        namespaces = {card.deck.namespace for card in course}
        exported = {guid: (namespace, card) for guid, namespace, card in self._exported() if namespace in namespaces}
        if not exported:
            return []
        ours = cards_by_guid(course)
        gone = {guid: names for guid, names in exported.items() if guid not in ours}
        elsewhere = held_elsewhere(course) if gone else set()
        found = []
        for guid in (guid for guid, names in gone.items() if names not in elsewhere):
            if note := self.theirs.notes.get(guid):
                found.append(Departed(gone[guid][1], guid, note.id))
                continue
            self.ledger.drop(guid)
            if not has_collection:
                found.append(Departed(gone[guid][1], guid, None))
        return sorted(found)

    def _exported(self) -> Iterator[tuple[str, str, str]]:
        for entry in self.ledger.entries.values():
            if entry.namespace and entry.card:
                yield entry.guid, entry.namespace, entry.card
        for note in self.theirs.notes.values():
            if stamp := note.stamp:
                yield stamp.guid, stamp.namespace, stamp.card
