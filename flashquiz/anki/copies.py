"""Reading a collection through a copy. While Anki is open the file is locked, and even a reader leaves traces."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from flashquiz import files
from flashquiz.errors import InputError

TRIES, PAUSE = 5, 0.2  # seconds


def state_of(collection: Path) -> str:
    """It differs whenever the collection has been written to."""
    return " ".join(f"{(found := part.stat()).st_size}:{found.st_mtime_ns}" for part in _parts(collection))


@contextmanager
def copy_of(collection: Path) -> Iterator[sqlite3.Connection]:
    try:
        with tempfile.TemporaryDirectory(prefix="flashquiz-") as folder:
            copy = _settled_copy(collection, Path(folder))
            with opened(copy) as database:
                yield database
    except OSError as error:
        raise InputError(f"cannot copy Anki's collection to read it: {files.reason(error)}.", collection) from error
    except sqlite3.DatabaseError as error:
        message = f"this is no Anki collection, or it is damaged ({error}). In Anki, try Tools > Check Database."
        raise InputError(message, collection) from error


@contextmanager
def opened(copy: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(copy)) as database:
        database.text_factory = lambda text: text.decode(errors="replace")
        database.create_collation("unicase", lambda a, b: (a.casefold() > b.casefold()) - (a.casefold() < b.casefold()))
        yield database


def has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def _settled_copy(collection: Path, folder: Path) -> Path:
    """One that Anki did not write to meanwhile. Its latest changes are in a second file."""
    for attempt in range(TRIES):
        copy = folder / f"{attempt}.anki2"
        try:
            before = state_of(collection)
            for part in _parts(collection):
                shutil.copyfile(part, f"{copy}{part.name.removeprefix(collection.name)}")
            if state_of(collection) == before:
                return copy
        except FileNotFoundError:  # Anki removes the second file as it closes
            if not collection.exists():
                raise
        time.sleep(PAUSE)
    raise InputError("Anki keeps writing to this collection. Try again when it has finished.", collection)


def _parts(collection: Path) -> list[Path]:
    return [collection, *filter(Path.exists, [Path(f"{collection}-wal")])]
