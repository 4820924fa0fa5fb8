"""Writing an Anki package."""

import json
import shutil
import sqlite3
import time
import warnings
import zlib
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from flashquiz import files
from flashquiz.anki.profiles import find_collection
from flashquiz.deck.cards import Card
from flashquiz.deck.identity.exports import exporting
from flashquiz.errors import InputError
from flashquiz.export.anki import ledger
from flashquiz.export.anki.collection import write_collection
from flashquiz.export.anki.mine import Studied, make_mine
from flashquiz.export.anki.note_types import CLOZE
from flashquiz.export.anki.notes import Note, notes_of
from flashquiz.export.anki.report import Report, keep_edits, mine_beside
from flashquiz.export.anki.subdecks import deck_names
from flashquiz.export.anki.theirs import read_theirs
from flashquiz.export.anki.updating import Update
from flashquiz.export.cards import from_each, require_exportable
from flashquiz.messages import Progress, quietly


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
    collection: Path | bool = True,
    studied: Studied | None = None,
) -> Report:
    """Write the cards, with up to `variants` problems for each generated one.

    If the cards were picked from a `course`, pass that too, so that subdecks are named as in a full export.
    The user's `collection` is compared: one that is named, or the one that is found, or with False none.
    """
    require_exportable(cards, variants)
    if out.suffix.lower() != ".apkg":  # nor can a slip of the hand then overwrite a deck
        raise InputError("Anki imports a package only if its name ends in .apkg.", out)

    course, images = course or cards, dict[Path, str]()
    found = find_collection(None if collection is True else collection, course) if collection else None
    theirs, now = read_theirs(found), int(time.time())
    make = partial(notes_of, pool=variants, static=static, seed=seed)
    names = deck_names(card.deck.title for card in (*course, *cards))
    new = {key: each for key, each in (studied or {}).items() if key[0] not in theirs.notes}
    # The ledger commits before the package takes its place, so no package has a time that it lacks.
    with exporting(cards, tell), files.replacing(out, _is_ours) as draft, ledger.dating(now) as dates:
        notes, database = from_each(cards, make, variants, progress), draft.scratch / "collection"
        update, is_removed = Update(dates, theirs), False

        def dated(note: Note) -> tuple[Note, int]:
            images.update(note.media)
            return note, update.date(note)

        try:
            counts = write_collection(database, map(dated, notes), names, now)
            _zip(draft.path, database, images)
            if update.replaced:
                keep_edits(out, update.replaced, date.fromtimestamp(now))
            if update.mine or new:
                make_mine(database, update.mine, new, (datetime.fromtimestamp(now) - timedelta(hours=4)).toordinal())
                with files.replacing(mine_beside(out), _is_ours) as mine:
                    _zip(mine.path, database, images)
            elif is_removed := bool(found or dates.edited) and _has_mine(out):
                mine_beside(out).unlink()  # or it would be imported again, in place of the one that is up to date
        except sqlite3.OperationalError as error:  # or it would be taken for the ledger's
            raise InputError(f"cannot write this file: {error}.", out) from error
        departed = update.departed(course, has_collection=bool(found))
    return Report(out, *counts, len(new), len(studied or ()) - len(new), is_removed, departed, update)


def _has_mine(package: Path) -> bool:
    return mine_beside(package).is_file() and _is_ours(mine_beside(package))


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


def _zip(file: Path, database: Path, images: Mapping[Path, str]) -> None:
    """Every entry gets zip's earliest date, so that equal input gives equal bytes."""
    media = {name: path for path, name in images.items()}
    huge = database.stat().st_size > 2**30
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as package:
        with database.open("rb") as source, package.open("collection.anki2", "w", force_zip64=huge) as entry:
            shutil.copyfileobj(source, entry)
        package.writestr(ZipInfo("media"), json.dumps(dict(enumerate(media))))
        for number, path in enumerate(media.values()):
            package.writestr(ZipInfo(str(number)), files.read_bytes(path))
