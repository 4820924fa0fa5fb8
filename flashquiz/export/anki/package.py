"""Writing an Anki package."""

import hashlib
import json
import re
import shutil
import sqlite3
import time
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from flashquiz import files, limits
from flashquiz.deck.cards import Card
from flashquiz.deck.identity.exports import exporting
from flashquiz.errors import Faults, InputError
from flashquiz.export.anki import ledger
from flashquiz.export.anki.collection import write_collection
from flashquiz.export.anki.note_types import CLOZE
from flashquiz.export.anki.notes import Note, notes_of
from flashquiz.export.anki.subdecks import deck_names
from flashquiz.messages import Progress, counted, quietly


@dataclass(frozen=True)
class Totals:
    """`edited` counts the notes that differ from when they were last exported."""

    notes: int
    cards: int
    decks: int
    edited: int

    def __str__(self) -> str:
        summary = f"{counted(self.cards, 'card')} in {counted(self.decks, 'deck')}"
        edits = f", {counted(self.edited, 'note')} changed since the last export"
        return summary + edits if self.edited else summary


def default_name(cards: Sequence[Card]) -> str:
    """A file name for the package: the title that the decks share, or else the name of their folder."""
    decks = {card.deck for card in cards}
    tops, folders = {deck.title.split("::")[0] for deck in decks}, {Path(deck.root).name for deck in decks}
    name = tops.pop() if len(tops) == 1 else folders.pop() if len(folders) == 1 else ""
    return files.safe_name(re.sub(r"[^\w+]+", "-", name)[:60].strip("-").lower() or "flashquiz") + ".apkg"


def write_package(
    cards: Sequence[Card],
    out: Path,
    *,
    variants: int = 30,
    static: bool = False,
    seed: int = 0,
    progress: Progress = quietly,
    course: Sequence[Card] = (),
    tell: Callable[[str], None] = warnings.warn,
) -> Totals:
    """Write the cards, with up to `variants` problems for each generated one.

    If the cards were picked from a `course`, pass that too, so that subdecks are named as in a full export.
    """
    if not cards:
        raise InputError("there are no cards to export.")
    if not 1 <= variants <= limits.VARIANTS:
        raise InputError(f"a problem can have from 1 to {limits.VARIANTS} variants, not {variants}.")
    if out.suffix.lower() != ".apkg":  # nor can a slip of the hand then overwrite a deck
        raise InputError("Anki imports a package only if its name ends in .apkg.", out)

    images = _Images()
    make = partial(notes_of, image_name=images.__getitem__, pool=variants, static=static, seed=seed)
    names = deck_names(card.deck.title for card in (*course, *cards))
    now = int(time.time())
    # The ledger commits before the package takes its place, so no package has a time that it lacks.
    with exporting(cards, tell), files.replacing(out, _is_ours) as draft, ledger.dating(now) as dates:
        notes, database = _all_notes(progress(cards, len(cards), "Writing cards"), make), draft.scratch / "collection"
        try:
            counts = write_collection(database, ((note, dates.of(note)) for note in notes), names, now)
        except sqlite3.OperationalError as error:  # or it would be taken for the ledger's
            raise InputError(f"cannot write this file: {error}.", out) from error
        _zip(draft.path, database, {name: path for path, name in images.items()})
    return Totals(*counts, dates.edited)


def _is_ours(path: Path) -> bool:
    """Anki's own exports have our note types too, but other entries and real dates."""
    try:
        with ZipFile(path) as package:
            first = package.infolist()[0]
            if (first.filename, first.date_time) != ("collection.anki2", ZipInfo().date_time):
                return False
            if not all(name == "media" or name.isdigit() for name in package.namelist()[1:]):
                return False
            with package.open(first) as database:
                return any(str(CLOZE.id).encode() in piece for piece in iter(partial(database.read, 2**20), b""))
    except (BadZipFile, IndexError, RuntimeError, EOFError, zlib.error):
        return False


def _all_notes(cards: Iterable[Card], make: Callable[[Card], list[Note]]) -> Iterator[Note]:
    """Goes on past a faulty card, so that one run reports them all."""
    faults = []
    for card in cards:
        try:
            yield from make(card)
        except InputError as fault:
            faults.append(fault)
    if faults:
        raise Faults(faults)


class _Images(dict[Path, str]):
    """The name of each image used. All of a user's media share one folder, so names come from content."""

    def __missing__(self, path: Path) -> str:
        self[path] = hashlib.sha256(files.read_bytes(path)).hexdigest()[:32] + path.suffix.lower()
        return self[path]


def _zip(file: Path, database: Path, media: Mapping[str, Path]) -> None:
    """Every entry gets zip's earliest date, so that equal input gives equal bytes."""
    huge = database.stat().st_size > 2**30
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as package:
        with database.open("rb") as source, package.open("collection.anki2", "w", force_zip64=huge) as entry:
            shutil.copyfileobj(source, entry)
        package.writestr(ZipInfo("media"), json.dumps(dict(enumerate(media))))
        for number, path in enumerate(media.values()):
            package.writestr(ZipInfo(str(number)), files.read_bytes(path))
