"""The notes of every file, as cards that pass `check`, with an account of those that do not."""

import hashlib
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from flashquiz.cores import on_all_cores
from flashquiz.deck.cards import Card
from flashquiz.deck.check import card_faults
from flashquiz.deck.identity.derived import derived_id
from flashquiz.deck.media import SUFFIXES
from flashquiz.deck.parse import parse_deck
from flashquiz.errors import FAULTS_SHOWN, InputError
from flashquiz.importers.deck import writer
from flashquiz.importers.doubt import doubt_about, markup_in
from flashquiz.importers.forms.archive import Refused
from flashquiz.importers.record import Contents, Reading, Record, Remark
from flashquiz.importers.report import FileReport
from flashquiz.importers.text.media import Media
from flashquiz.importers.text.mend import as_tag, mended
from flashquiz.messages import Progress

_MISREAD = ("it has no answer", "it has no question")  # any other fault is a card's own, and says nothing of the form


class _Sound(NamedTuple):
    """A note that can be a card."""

    note: Record  # as it is written
    card: Card  # as it is read
    markup: str  # another program's, if any is left in it


_Outcome: TypeAlias = tuple[dict[int, _Sound], FileReport]  # by place in the batch


class Found(NamedTuple):
    note: Record  # as it is written
    card: Card  # as the loader reads it
    source: str  # the name of its file


@dataclass
class Gathering:
    deck: Path
    progress: Progress
    found: dict[str, Found] = field(default_factory=dict)  # by the id that it would have in a new deck
    copies: dict[Path, Contents] = field(default_factory=dict)  # images and sounds to bring in
    content: "hashlib._Hash" = field(default_factory=hashlib.sha256)
    _seen: dict[object, tuple[str, str]] = field(default_factory=dict)  # the id of each, and where it was met

    def add(self, report: FileReport, *, tag: str, anyway: bool) -> str:
        """Returns why its cards cannot be trusted, and then takes none."""
        reading, copies = report.reading, dict(self.copies)
        sound = list(self._sound(report, Media(report.path, self.deck, copies, reading.media)))
        if reading.is_guess:
            left_out = [text for _, _, text in report.left_out()] + report.skipped_text
            notes, marked = [each.note for _, each in sound], [each.markup for _, each in sound if each.markup]
            doubt = doubt_about(reading, notes, left_out, marked) if sound else ""
            if doubt and not anyway:
                report.cards = notes
                return doubt
        self.copies, tag = copies, as_tag(tag)
        for typed, each in sound:
            self._take(typed, each, report, tag)
        return ""

    def _take(self, typed: Record, sound: _Sound, report: FileReport, tag: str) -> None:
        note, card, markup = sound
        same = (*note.texts, note.right, note.reverse, note.typed)
        if same in self._seen:
            name, place = self._seen[same]
            report.skip(typed, f"it repeats {place}.")
            report.has_repeats = True
            first = self.found[name]
            self.found[name] = first._replace(note=first.note._replace(reviews=first.note.reviews + note.reviews))
            return
        # Ids come from the words as typed, which no setting and no place on the disk can change.
        words = unicodedata.normalize("NFKC", " \0 ".join((typed.question, typed.answer, *typed.choices)))
        self.content.update(" ".join(words.lower().split()).encode(errors="replace"))
        name = derived_id((note if (typed.markup or report.reading.markup) == "html" else typed).question)
        if name in self.found:  # the same question again
            name = f"{name}-{self.content.hexdigest()[:12]}"
        self._seen[same] = name, f"{report.path.name}:{note.line}" if tag else f"line {note.line}"
        report.cards.append(note)
        if tag:
            note = note._replace(tags=tuple(dict.fromkeys((tag, *note.tags))))
        self.found[name] = Found(note, card._replace(tags=note.tags), report.path.name)
        if markup:
            report.remarks.append(Remark(note.line, f'"{markup}" is left in this card, and will show as text.'))

    def _sound(self, report: FileReport, media: Media) -> Iterator[tuple[Record, _Sound]]:
        """Each with the note as it was typed."""
        notes, size = report.reading.notes, FAULTS_SHOWN  # the most that the loader reports on
        batches = [notes[start : start + size] for start in range(0, len(notes), size)]

        blank = Reading("", report.reading.markup, is_guess=report.reading.is_guess)

        def attempt(batch: list[Record]) -> _Outcome:
            return self._attempt(batch, FileReport(report.path, blank), media)

        # Only this process can bring a file in.
        shared = on_all_cores(
            lambda it: None if _may_have_media(it) else attempt(it), batches, is_long=len(batches) > 5
        )
        for batch, outcome in zip(batches, self.progress(shared, len(batches), "Importing"), strict=True):
            sound, said = outcome or attempt(batch)
            report.skipped += said.skipped
            report.skipped_text += said.skipped_text
            report.remarks += said.remarks
            for at, each in sound.items():  # most need no mending, and copies of them would take 50 MB in 100,000
                yield batch[at], each._replace(note=batch[at]) if each.note == batch[at] else each

    def _attempt(self, batch: list[Record], report: FileReport, media: Media) -> _Outcome:
        mends = {}
        for at, note in enumerate(batch):
            said: list[str] = []
            try:
                mends[at] = mended(note, note.markup or report.reading.markup, media, said.append)
            except Refused as error:
                raise InputError(error.message, report.path) from None
            except InputError as error:
                report.skip(note, error.message)
                report.skipped_text += note.texts if error.message.startswith(_MISREAD) else ()
            else:
                report.remarks += (Remark(note.line, message) for message in dict.fromkeys(said))
        sound = {}
        for (at, note), tried in zip(mends.items(), self._tried(list(mends.values()), media), strict=True):
            if isinstance(tried, str):
                report.skip(batch[at], tried)
            else:
                sound[at] = _Sound(note, tried, markup_in(note) if report.reading.is_guess else "")
        return sound, report

    def _tried(self, notes: list[Record], media: Media) -> list[Card | str]:
        """Each as the real loader reads it, or why `check` would not pass it."""
        entries = [writer.entry("trial", writer.values_of(note)) for note in notes]
        lines = list(accumulate((entry.count("\n") for entry in entries), initial=1))
        text, place = "".join(entries), (str(self.deck), str(self.deck.parent.resolve()))
        cards, faults = parse_deck(text, *place)
        shown = cards
        if media.copies:  # which are not there yet, so they are tried as links
            links = re.sub(rf"\]\((?={re.escape(quote(self.deck.stem))}-images/)", "](https://", text)
            shown = parse_deck(links, *place)[0]
        found = [(fault.line or 1, fault) for fault in faults]
        found += [(card.line, fault) for card in shown for fault in card_faults(card)]
        loaded = {card.line: card for card in cards}
        reasons = {bisect_right(lines, line) - 1: fault.message for line, fault in reversed(found)}
        return [reasons[at].partition("\n")[0] if at in reasons else loaded[lines[at]] for at in range(len(notes))]


def _may_have_media(batch: list[Record]) -> bool:
    text = "".join([text for note in batch for text in note.texts]).lower()
    return any(suffix in text for suffix in SUFFIXES)
