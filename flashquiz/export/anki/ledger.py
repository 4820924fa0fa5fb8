"""When each note last changed.

Anki updates a note only if the package's copy is newer, in whole seconds, and then it overwrites the user's
own edits and tags. So a note's time must advance whenever its content changes, and at no other time.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from flashquiz import files
from flashquiz.errors import InputError
from flashquiz.export.anki.notes import Note

VERSION = 1
PATIENCE = 120  # seconds to wait for another export

_SCHEMA = """
    CREATE TABLE notes (guid TEXT PRIMARY KEY, digest BLOB NOT NULL, changed INTEGER NOT NULL) WITHOUT ROWID
"""


class Dates:
    """Gives each note its time, and counts those that differ from when they were last exported."""

    def __init__(self, known: dict[str, tuple[bytes, int]], now: int) -> None:
        self.known, self.now = known, now
        self.changes: list[tuple[str, bytes, int]] = []

    def of(self, note: Note) -> int:
        before, time = self.known.get(note.guid, (None, 0))
        if (digest := note.digest) != before:  # an unknown note counts too, so losing the ledger loses no edit
            time = max(self.now, time + 1)
            self.changes.append((note.guid, digest, time))
        return time

    @property
    def edited(self) -> int:
        return sum(guid in self.known for guid, _, _ in self.changes)


def path() -> Path:
    return files.home() / "anki-ledger.sqlite"


@contextmanager
def dating(now: int) -> Iterator[Dates]:
    """The dates are recorded if the block succeeds. Until then other exports wait."""
    with _transaction() as ledger:
        dates = Dates({guid: (digest, time) for guid, digest, time in ledger.execute("SELECT * FROM notes")}, now)
        yield dates
        ledger.executemany("REPLACE INTO notes VALUES (?, ?, ?)", sorted(dates.changes))


@contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    try:
        path().parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(files.reason(error)) from error
    try:
        with closing(sqlite3.connect(path(), timeout=PATIENCE, isolation_level=None)) as ledger:
            ledger.execute("BEGIN IMMEDIATE")
            (version,) = ledger.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError("this export ledger is from a newer flashquiz. Upgrade to use it.", path())
            if version == 0:
                ledger.execute(_SCHEMA)
                ledger.execute(f"PRAGMA user_version = {VERSION}")
            yield ledger
            ledger.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise _unusable(str(error)) from error
    except sqlite3.DatabaseError as error:
        raise InputError(
            "the export ledger is damaged. Restore it, or move it away. Without it no history is lost, but the next "
            "import replaces any edits and tags made in Anki.",
            path(),
        ) from error


def _unusable(reason: str) -> InputError:
    message = f"cannot use the export ledger: {reason}. Mend that, or set FLASHQUIZ_HOME to another folder."
    return InputError(message, path())
