"""Opening the history's file: upgrading an older one, and refusing a newer or a damaged one untouched."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from flashquiz import files
from flashquiz.errors import InputError
from flashquiz.files.transactions import transaction

VERSION = 4  # each version has a file in upgrades/
APPLICATION = 0x466C517A  # "FlQz"
PATIENCE = 30  # seconds to wait for another quiz's commit
CHECKED_BYTES = 1_000_000  # checking a larger file would hold up the first card

_DAMAGED = (
    "this history is damaged, and has been left as it is. Put a backup in its place, or move it away to start afresh."
)


@contextmanager
def connected(*, create: bool) -> Iterator[sqlite3.Connection]:
    """The user's database. Without `create`, an empty one in memory stands in for one that is missing."""
    path = files.home() / "history.sqlite"
    try:
        size = _size(path, create)
        place = ":memory:" if size is None else path
        with closing(sqlite3.connect(place, timeout=PATIENCE, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = EXTRA")  # FULL can lose the last commit in a power cut
            _upgrade(database, path)
            if size and size < CHECKED_BYTES and database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise InputError(_DAMAGED, path)
            yield database
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "CORRUPT").endswith(("CORRUPT", "NOTADB", "_ERROR", "_INDEX")):
            raise InputError(_DAMAGED, path) from error
        raise InputError(
            f"cannot save here: {error}. Whatever you just entered was not saved, and everything before it "
            "is safe. Check that the disk has room and that the file can be written.",
            path,
        ) from error


def _size(path: Path, create: bool) -> int | None:
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            return path.stat().st_size
        return 0 if create else None
    except OSError as error:
        message = f"cannot keep history here: {files.reason(error)}. FLASHQUIZ_HOME can name another folder."
        raise InputError(message, path) from error


def _upgrade(database: sqlite3.Connection, path: Path) -> None:
    if _version(database, path) == VERSION:
        return
    with transaction(database):
        for number in range(_version(database, path) + 1, VERSION + 1):  # another quiz may have been first
            script = (Path(__file__).parent / "upgrades" / f"{number}.sql").read_text(encoding="utf-8")
            for statement in script.split(";\n"):  # executescript would commit first
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {number}")
        database.execute(f"PRAGMA application_id = {APPLICATION}")


def _version(database: sqlite3.Connection, path: Path) -> int:
    version, application, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and (application != APPLICATION or version < 1):
        raise InputError("this is not a flashquiz history, and has been left as it is. Move it away.", path)
    if version > VERSION:
        raise InputError("a newer flashquiz wrote this history. Upgrade flashquiz to use it.", path)
    return int(version)
