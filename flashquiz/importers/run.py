"""From files of notes to a deck that passes `check`, with an account of everything that was left out."""

import hashlib
import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from urllib.parse import quote

from flashquiz import files, limits
from flashquiz.deck.cards import Card, Deck
from flashquiz.deck.check import card_faults
from flashquiz.deck.identity.derived import derived_id
from flashquiz.deck.parse import parse_deck
from flashquiz.errors import FAULTS_SHOWN, InputError
from flashquiz.importers import writer
from flashquiz.importers.detect import checked_options, read_notes
from flashquiz.importers.identity import Identity, identify, remember
from flashquiz.importers.mend import as_tag, clean, mended
from flashquiz.importers.pictures import Pictures
from flashquiz.importers.record import Reading, Record, Remark, too_many_cards
from flashquiz.importers.report import FileReport, Report, no_cards
from flashquiz.messages import Progress, quietly

_OTHER_FILES = (
    dict.fromkeys((".apkg", ".colpkg"), 'In Anki, export "Notes in Plain Text".')
    | dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "Save it as CSV.")
    | dict.fromkeys((".docx", ".doc", ".odt", ".rtf", ".pdf"), "Save it as plain text.")
    | dict.fromkeys((".yaml", ".yml"), 'If it is a deck already, try "flashquiz check".')
)


def import_notes(
    paths: Sequence[Path],
    out: Path | None = None,
    *,
    form: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    progress: Progress = quietly,
) -> Report:
    """Write the cards in these files as one new deck, by default named after the first file."""
    form = checked_options(form, separator)
    if not paths:
        raise InputError("name a file of notes to import.")
    out = out or Path(f"{files.safe_name(paths[0].stem)}.yaml")
    readings = [_read(path, form, separator, encoding) for path in paths]
    if os.path.lexists(out) and not (out.is_file() and out.stat().st_size == 0):
        raise InputError("this exists already, and has been left as it is. Name a new file with --out.", out)
    if sum(len(reading.notes) for reading in readings) > limits.CARDS:
        raise InputError(too_many_cards(), paths[-1])
    deck = _Deck(out, progress)
    reports = [deck.add(path, reading, tagged=len(paths) > 1) for path, reading in zip(paths, readings, strict=True)]
    if empty := [report for report in reports if not report.cards and not report.repeats]:
        raise no_cards(empty)
    title = (readings[0].title or paths[0].stem) if len(paths) == 1 else out.stem
    title = " ".join(clean(title[:200]).split()) or "Notes"
    header = Deck(title, "", str(out), str(out.parent.resolve()))
    identity = identify(header, deck.cards, Identity(f"deck-{deck.content.hexdigest()[:12]}", list(deck.notes)))
    data = deck.text(title, identity).encode()
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the deck would be over {limits.FILE_BYTES // 10**6} MB. Split the notes.", out)
    folder = out.parent.resolve()
    with files.batch(folder, out) as batch:
        for copy, source in deck.copies.items():
            batch.copy(copy.relative_to(folder), files.read_bytes(source))
        batch.file(out.name, lambda _: False).write_bytes(data)
    if identity.namespace:
        remember(header, deck.cards, identity, data)
    return Report(out, tuple(reports), identity.news)


def _read(path: Path, form: str | None, separator: str | None, encoding: str | None) -> Reading:
    if advice := _OTHER_FILES.get(path.suffix.lower()):
        raise InputError(f"this kind of file cannot be imported. {advice}", path)
    text = files.read_text(path, encoding, has_option=True)
    try:
        return read_notes(text, path.suffix.lower(), form, separator)
    except InputError as error:
        raise InputError(error.message, path, error.line) from None


@dataclass
class _Deck:
    path: Path
    progress: Progress
    notes: dict[str, Record] = field(default_factory=dict)  # by id
    cards: list[Card] = field(default_factory=list)  # the same, as the loader reads them
    copies: dict[Path, Path] = field(default_factory=dict)  # images to bring in, and where each is
    seen: dict[object, str] = field(default_factory=dict)  # where each was first met
    content: "hashlib._Hash" = field(default_factory=hashlib.sha256)

    def add(self, path: Path, reading: Reading, *, tagged: bool) -> FileReport:
        report = FileReport(path, reading.form, remarks=reading.remarks, unread=reading.unread)
        file_tag = (as_tag(reading.title or path.stem),) if tagged else ()
        for note, card, loaded in self.sound(reading, report):
            same = card._replace(line=0, tags=())
            if first := self.seen.get(same):
                report.skip(note, f"it repeats {first}.")
                report.repeats += 1
                continue
            self.seen[same] = f"{path.name}:{note.line}" if tagged else f"line {note.line}"
            # Ids come from the words as typed, which no setting and no place on the disk can change.
            typed = unicodedata.normalize("NFKC", " \0 ".join((note.question, note.answer, *note.choices)))
            words = " ".join(typed.lower().split())
            self.content.update(words.encode(errors="replace"))
            name = derived_id((card if reading.markup == "html" else note).question)
            if name in self.notes:  # the same question again
                name = f"{name}-{self.content.hexdigest()[:12]}"
            self.notes[name] = card._replace(tags=tuple(filter(None, dict.fromkeys(file_tag + card.tags))))
            self.cards.append(loaded._replace(tags=self.notes[name].tags))
            report.cards += 1
        return report

    def sound(self, reading: Reading, report: FileReport) -> Iterator[tuple[Record, Record, Card]]:
        """Each note that can be a card, with that card as it is written and as it is read."""
        pictures, batch = Pictures(report.path, self.path, self.copies), []
        for note in self.progress(reading.notes, len(reading.notes), "Importing"):
            said: list[str] = []
            try:
                batch.append((note, mended(note, reading.markup, pictures, said.append)))
            except InputError as error:
                report.skip(note, error.message)
            else:
                report.remarks += (Remark(note.line, message) for message in dict.fromkeys(said))
            if len(batch) == FAULTS_SHOWN:  # the most that the loader reports on
                yield from self.tried(batch, report)
                batch = []
        yield from self.tried(batch, report)

    def tried(self, batch: list[tuple[Record, Record]], report: FileReport) -> Iterator[tuple[Record, Record, Card]]:
        """Those that the real loader reads and `check` passes."""
        entries = [writer.entry("trial", card) for _, card in batch]
        lines = list(accumulate((entry.count("\n") for entry in entries), initial=1))
        text, place = "".join(entries), (str(self.path), str(self.path.parent.resolve()))
        cards, faults = parse_deck(text, *place)
        shown = cards
        if self.copies:  # which are not there yet, so they are tried as links
            shown = parse_deck(
                re.sub(rf"\]\((?={re.escape(quote(self.path.stem))}-images/)", "](https://", text), *place
            )[0]
        found = [(fault.line or 1, fault) for fault in faults]
        found += [(card.line, fault) for card in shown for fault in card_faults(card)]
        loaded = {card.line: card for card in cards}
        reasons = {bisect_right(lines, line) - 1: fault.message for line, fault in reversed(found)}
        for at, (note, card) in enumerate(batch):
            if at in reasons:
                report.skip(note, reasons[at].partition("\n")[0])
            else:
                yield note, card, loaded[lines[at]]

    def text(self, title: str, identity: Identity) -> str:
        notes = list(self.notes.values())
        shared = [tag for tag in notes[0].tags if all(tag in note.tags for note in notes)]
        entries = (writer.entry(name, note, shared) for name, note in zip(identity.ids, notes, strict=True))
        return writer.header(title, identity.namespace, shared) + "\n".join(entries)
