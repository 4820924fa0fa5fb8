"""Writing files so that all of them appear or none does, and no file of the user's is replaced.

Files are made in a hidden folder beside their place. If a run is killed, the next one to write there clears that
folder away, and first moves in the rest of a set that had begun to appear.
"""

import os
import shutil
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, TypeAlias

from flashquiz.errors import InputError
from flashquiz.files.reading import reason

IsOurs: TypeAlias = Callable[[Path], bool]  # whether this command wrote a file that exists

_HIDDEN = ".flashquiz-writing-"


class Draft(NamedTuple):
    """Where to write a file, and a folder for anything else that making it needs."""

    path: Path
    scratch: Path


class Batch:
    """Files on their way into one folder. `scratch` is for anything else that making them needs."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self.scratch = folder, scratch

    def file(self, name: str | Path, is_ours: IsOurs) -> Path:
        """Where to write the file that will have this name."""
        _require_replaceable(self.folder / name, is_ours)
        path = self.scratch / "new" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def copy(self, name: Path, data: bytes) -> None:
        """A file that nothing but its equal may replace."""
        target = self.folder / name
        if not (target.is_file() and target.read_bytes() == data):
            self.file(name, lambda _: False).write_bytes(data)


def _require_replaceable(path: Path, is_ours: IsOurs) -> None:
    try:
        if not path.exists():
            return
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise InputError("cannot write here: it exists and is not an ordinary file.", path)
        if found.st_size and not is_ours(path):
            raise InputError("this file exists, and is not as this command left it. Choose another name.", path)
        if not found.st_mode & 0o222:
            raise InputError("this file is read-only. Choose another name.", path)
    except OSError as error:
        raise InputError(f"cannot write this file: {reason(error)}.", path) from error


@contextmanager
def batch(folder: Path, named: Path | None = None) -> Iterator[Batch]:
    """The files take their places once the block has succeeded. Errors give the `named` path."""
    stage = folder / f"{_HIDDEN}{os.urandom(6).hex()}"
    work = stage / "work"
    made = list(takewhile(lambda path: not os.path.lexists(path), (folder, *folder.parents)))
    try:
        stage.mkdir(parents=True)
        with closing(_lock(stage)) as lock:
            with suppress(sqlite3.Error):  # some network drives have no locks, and then nothing is cleared
                lock.execute("BEGIN EXCLUSIVE")
            _clear_abandoned(folder)
            (work / "new").mkdir(parents=True)
            yield Batch(folder, work)
            for path in _files(work / "new"):
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
            (work / "new").rename(work / "ready")
            try:
                _move_in(work / "ready", folder)
            except KeyboardInterrupt:  # too late to stop: part of the set is there
                _move_in(work / "ready", folder)
                raise
    except (OSError, sqlite3.OperationalError) as error:
        why = reason(error) if isinstance(error, OSError) else error
        raise InputError(f"cannot write {'this file' if named else 'here'}: {why}.", named or folder) from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        with suppress(OSError):  # unless they now hold something
            for path in made:
                path.rmdir()


@contextmanager
def replacing(path: Path, is_ours: IsOurs) -> Iterator[Draft]:
    """A draft that takes the place of `path` once the block has succeeded."""
    _require_replaceable(path, is_ours)
    target = Path(os.path.realpath(path))  # write through a symlink, not over it
    with batch(target.parent, path) as files:
        yield Draft(files.file(target.name, lambda _: True), files.scratch)


def write_atomically(path: Path, data: bytes, is_ours: IsOurs) -> None:
    with replacing(path, is_ours) as draft:
        draft.path.write_bytes(data)


def _sync(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _lock(stage: Path) -> sqlite3.Connection:
    """SQLite's is the one lock in Python's library that works on every system and ends with its process."""
    return sqlite3.connect(stage / "lock", timeout=0, isolation_level=None)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _move_in(ready: Path, folder: Path, *, replace: bool = True) -> None:
    for path in _files(ready):
        target = folder / path.relative_to(ready)
        if target.exists():
            if not replace:
                continue
            shutil.copymode(target, path)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
    _sync(folder)


def _clear_abandoned(folder: Path) -> None:
    for work in folder.glob(f"{_HIDDEN}*/work"):  # which is made only once its lock is held
        if work.parent.is_symlink() or work.is_symlink() or (work / "ready").is_symlink():
            continue
        with suppress(OSError, sqlite3.Error):
            with closing(_lock(work.parent)) as lock:
                lock.execute("BEGIN EXCLUSIVE")
                _move_in(work / "ready", folder, replace=False)
            shutil.rmtree(work.parent)
