"""When each note last changed.

Anki updates a note only if the package's copy is newer, in whole seconds, and then it overwrites the user's own
edits and tags. So a correction is dated now, and replaces any note. A lesser change is dated a second after the
last export, and replaces only a note that nobody has touched since.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from flashquiz import files
from flashquiz.errors import InputError
from flashquiz.export.anki import release_1
from flashquiz.export.anki.notes import Note

PATIENCE = 120  # seconds to wait for another export

_UPGRADES = (
    "CREATE TABLE notes (guid TEXT PRIMARY KEY, digest BLOB NOT NULL, changed INTEGER NOT NULL) WITHOUT ROWID",
    """
    ALTER TABLE notes ADD COLUMN issued INTEGER; ALTER TABLE notes ADD COLUMN says TEXT;
    ALTER TABLE notes ADD COLUMN namespace TEXT; ALTER TABLE notes ADD COLUMN card TEXT;
    ALTER TABLE notes ADD COLUMN unstamped BLOB;
    UPDATE notes SET issued = changed, unstamped = digest
    """,
)
VERSION = len(_UPGRADES)


class Entry(NamedTuple):
    guid: str
    digest: bytes
    changed: int
    issued: int  # its time in the last package, which is earlier where that spared the user's work
    says: str | None
    namespace: str | None  # None once it is known to have left its deck
    card: str | None
    unstamped: bytes | None  # its digest as release 1.0.0 last exported it


class Ledger:
    def __init__(self, entries: dict[str, Entry], now: int) -> None:
        self.entries, self.now = entries, now
        self.changes: list[Entry] = []
        self.dated: set[str] = set()
        self.edited = 0  # notes that differ from when they were last exported
        self.corrected: list[str] = []  # the cards of those that say something else

    def date(self, note: Note, *, after: int | None = None, by: int | None = None) -> int:
        """The note's time in the package. To replace a copy it must be `after` that one's, and to spare it `by`."""
        old, digest = self.entries.get(note.guid), note.digest
        is_changed = old is not None and old.digest != digest
        if old is None:  # it may have been corrected, so losing the ledger loses no correction
            changed = self.now
        elif is_changed:
            is_corrected = _is_corrected(note, old)
            changed = max(old.changed + 1, self.now if is_corrected else 0)
            if is_corrected:
                self.corrected.append(note.stamp.card)
        else:
            changed = old.changed
        issued = changed = changed if after is None else max(changed, after + 1)
        if by is not None and by < changed:  # as early as will still reach other people's untouched copies
            issued = min(by, old.issued + is_changed) if old else by
        stamp, unstamped = note.stamp, old.unstamped if old else None
        entry = Entry(note.guid, digest, changed, issued, stamp.says, stamp.namespace, stamp.card, unstamped)
        if entry != old:
            self.changes.append(entry)
        self.entries[note.guid] = entry
        self.dated.add(note.guid)
        self.edited += is_changed
        return issued

    def drop(self, guid: str) -> None:
        """Its time is kept, in case it comes back."""
        if guid in self.entries:
            self.changes.append(self.entries[guid]._replace(namespace=None, card=None))


def _is_corrected(note: Note, old: Entry) -> bool:
    return old.says != note.stamp.says if old.says else release_1.is_corrected(note, old.digest)


def path() -> Path:
    return files.home() / "anki-ledger.sqlite"


@contextmanager
def dating(now: int) -> Iterator[Ledger]:
    """The dates are recorded if the block succeeds. Until then other exports wait."""
    with _transaction() as database:
        ledger = Ledger({row[0]: Entry._make(row) for row in database.execute("SELECT * FROM notes")}, now)
        yield ledger
        database.executemany("REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ledger.changes)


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
            for upgrade in _UPGRADES[version:]:
                for statement in (*upgrade.split(";"), f"PRAGMA user_version = {VERSION}"):
                    ledger.execute(statement)
            yield ledger
            ledger.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise _unusable(str(error)) from error
    except sqlite3.DatabaseError as error:
        raise InputError(
            "the export ledger is damaged. Restore it, or move it away. Without it no history is lost, but unless "
            "Anki's collection is on this machine, the next import replaces any edits and tags made in Anki.",
            path(),
        ) from error


def _unusable(reason: str) -> InputError:
    message = f"cannot use the export ledger: {reason}. Mend that, or set FLASHQUIZ_HOME to another folder."
    return InputError(message, path())
