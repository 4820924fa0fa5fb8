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

AS_IF_TOUCHED = 10  # seconds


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
    retyped: list[str] = field(default_factory=list)  # cards whose notes were given another type in Anki
    says: dict[tuple[str, str], str] = field(default_factory=dict)  # of each card in this export
    held_back: int = 0  # corrections that the usual package dates too early for other people's touched notes

    def date(self, note: Note) -> int:
        """The note's time in the usual package."""
        theirs, entry = self.theirs.notes.get(note.guid), self.ledger.entries.get(note.guid)
        self.says[note.stamp.namespace, note.stamp.card] = note.stamp.says
        if theirs is None:
            self.retyped += [note.stamp.card] if note.guid in self.theirs.of_other_types else []
            return self.ledger.date(note)
        if note.type in self.theirs.reshaped or len(theirs.fields) != len(note.fields):
            return self.ledger.date(note, by=theirs.changed)
        merged = merge(note, theirs, entry)
        if merged.is_current:
            return self.ledger.date(note, by=theirs.changed)
        if not merged.is_personal:
            return self.ledger.date(note, after=theirs.changed)
        date = self.ledger.date(note, by=theirs.changed)
        # It must count as touched since the last change, or a later package that knows nothing of it would replace it.
        changed = max(theirs.changed + 1, self.ledger.entries[note.guid].changed + AS_IF_TOUCHED)
        self.mine.append(Mine(note.guid, merged.fields, merged.tags, changed))
        self.replaced += merged.replaced
        self.held_back += bool(theirs.stamp and theirs.stamp.says != note.stamp.says)
        return date

    def departed(self, course: Sequence[Card], has_collection: bool) -> list[Departed]:
        """Those that no card has any more, and static ones that a correction did not reach.

        With no collection to look in, each is listed once.
        """
        namespaces = {card.deck.namespace for card in course}
        exported = [each for each in self._exported() if each[1][0] in namespaces and each[0] not in self.ledger.dated]
        if not exported:
            return []
        ours = cards_by_guid(course)
        gone = {guid: names for guid, names, says in exported if guid not in ours or self.says.get(names, says) != says}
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

    def _exported(self) -> Iterator[tuple[str, tuple[str, str], str | None]]:
        for entry in self.ledger.entries.values():
            if entry.namespace and entry.card:
                yield entry.guid, (entry.namespace, entry.card), entry.says
        for note in self.theirs.notes.values():
            if note.guid not in self.ledger.dated and (stamp := note.stamp):
                yield stamp.guid, (stamp.namespace, stamp.card), stamp.says
