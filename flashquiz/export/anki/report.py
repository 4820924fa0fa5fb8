"""What an export wrote, and what the user should do with it."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from textwrap import indent

from flashquiz import files
from flashquiz.export.anki.merging import Replaced
from flashquiz.export.anki.stamps import FORM
from flashquiz.export.anki.updating import Departed, Update
from flashquiz.messages import brief, counted

LISTED = 10
EDITS_HEADING = "Edits made in Anki that a correction replaced. flashquiz only ever adds to this file.\n"


@dataclass(frozen=True)
class Report:
    package: Path
    cards: int
    decks: int
    scheduled: int  # cards that bring the terminal's progress
    unscheduled: int  # cards with progress that Anki would not take
    has_removed_mine: bool
    departed: Sequence[Departed]
    update: Update

    @property
    def totals(self) -> str:
        summary = f"{counted(self.cards, 'card')} in {counted(self.decks, 'deck')}"
        edits = f", {counted(self.update.ledger.edited, 'note')} changed since the last export"
        return summary + edits if self.update.ledger.edited else summary

    @property
    def has_mine(self) -> bool:
        return bool(self.update.mine or self.scheduled)

    def advice(self) -> Iterator[str]:
        """Paragraphs, for all that goes beyond importing the usual package."""
        if self.has_mine:
            yield self._on_mine()
        if self.has_removed_mine:
            yield f"An earlier {mine_beside(self.package)} is out of date, and has been removed."
        if self.update.retyped:
            yield (
                "In Anki these have another note type, so no import updates them: "
                f"{', '.join(self.update.retyped[:LISTED])}."
                " Change them back, or delete them there."
            )
        if self.unscheduled:
            yield (
                f"Anki already has {counted(self.unscheduled, 'card')} that you studied here, "
                "and takes no progress for such cards. If you have not studied them there, "
                "delete them in Anki and export again."
            )
        if self.update.replaced:
            lines = list(dict.fromkeys(map(_replacement, self.update.replaced)))
            notes = counted(len({each.note.guid for each in self.update.replaced}), "note")
            lead = f"Corrections replace text on {notes} that you edited."
            yield "\n".join((f"{lead} It is kept in {edits_beside(self.package)}.", *_first_of(lines)))
        if self.update.held_back:
            yield "To send the corrections to other people, export with --no-collection."
        if self.update.ledger.corrected and not self.update.theirs.notes:
            yield self._on_corrected()
        if self.departed:
            yield self._on_departed()
        for note_type in self.update.theirs.reshaped:
            yield (
                f'The note type "{note_type.name}" has other fields or card types in Anki, so its notes cannot be '
                f"updated. Under Tools > Manage Note Types, make its fields {', '.join(note_type.field_names)}, "
                f"and its card types {', '.join(note_type.templates)}. Then export again."
            )
        if self.update.theirs.has_own_templates:
            yield (
                'You have restyled the note type "flashquiz", so Anki keeps your templates, '
                "which have no answer boxes. "
                'To take ours in their place, set "Update note types" to "Always" on the import screen.'
            )

    def _on_mine(self) -> str:
        holds = [f"your edits and tags on {counted(len(self.update.mine), 'note')}"] if self.update.mine else []
        holds += [f"your progress on {counted(self.scheduled, 'card')}"] if self.scheduled else []
        tick = ', and tick "Import any learning progress"' if self.scheduled else ""
        return (
            f"{mine_beside(self.package)} has the same cards, with {' and '.join(holds)}.\n"
            f"In Anki, choose File > Import and pick that one{tick}."
        )

    def _on_corrected(self) -> str:
        return "\n".join(
            (
                "A corrected note keeps its history, but replaces any tags and edits that were added in Anki. "
                "No collection with these cards was read: to keep your own, give --collection. Corrected:",
                *_first_of([f"  {card}" for card in dict.fromkeys(self.update.ledger.corrected)]),
                "Anki skips a note that is touched between now and the import, so do not leave that long.",
            )
        )

    def _on_departed(self) -> str:
        ids = [str(each.id) for each in self.departed if each.id]
        by_stamp = " or ".join(f'"Spare 2:{FORM} {each.guid} *"' for each in self.departed)
        names = _first_of([f"  {card}" for card in dict.fromkeys(each.card for each in self.departed)])
        return "\n".join(
            (
                f"The deck no longer has {counted(len(self.departed), 'note')}, which an import cannot remove:",
                *names,
                "This search selects them in Anki's browser:",
                f"  {'nid:' + ','.join(ids) if ids else by_stamp}",
            )
        )


def mine_beside(package: Path) -> Path:
    return package.with_stem(f"{package.stem}-mine")


def edits_beside(package: Path) -> Path:
    return package.with_name(f"{package.stem}-my-edits.txt")


def keep_edits(package: Path, replaced: Sequence[Replaced], today: date) -> None:
    """Each is kept once, however often it is exported before the import."""
    path = edits_beside(package)
    text = files.read_bytes(path).decode(errors="surrogateescape") if path.is_file() else EDITS_HEADING
    for each in replaced:
        entry = f"{each.note.title}, {each.note.stamp.card}, {each.field}:\n{indent(each.theirs, '    ')}\n"
        text += "" if entry in text else f"\n{today} {entry}"
    files.write_atomically(path, text.encode(errors="surrogateescape"), lambda _: True)


def _replacement(each: Replaced) -> str:
    if not each.is_certain:
        return f"  {each.note.stamp.card}: drawn afresh, in place of anything that you wrote on it"
    return f'  {each.note.stamp.card}, {each.field}: "{_brief(each.theirs)}" becomes "{_brief(each.ours)}"'


def _first_of(lines: list[str]) -> list[str]:
    return lines if len(lines) <= LISTED else [*lines[:LISTED], f"  and {len(lines) - LISTED:,} more"]


def _brief(field: str) -> str:
    return brief(" ".join(html.unescape(re.sub(r"<[^<>]*>", " ", field[:2000])).split()))
