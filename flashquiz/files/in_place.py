"""Changing a file that its owner may be editing at that moment.

Swapping in a new file would break its hard links, lose its owner, and overwrite a save made since it was read. So
the file itself is written, while other programs wait to open it. A copy in the data folder mends a write that a
power cut tore.
"""

import hashlib
import os
import signal
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

from flashquiz.files.folders import home
from flashquiz.files.writing import write_atomically

SECTOR = 512  # bytes that a disk writes whole


def rewrite(path: Path, old: bytes, new: bytes) -> bool:
    """Put `new` in the file, unless it no longer holds `old` or another program has it open."""
    real = os.fsencode(os.path.realpath(path))
    journal = _journals() / hashlib.sha256(real).hexdigest()
    write_atomically(journal, b"%s\0%d\0%s%s" % (real, len(old), old, new), lambda _: True)
    try:
        written = _swap(path, old, new)
    except OSError:
        if path.read_bytes() == old:
            journal.unlink(missing_ok=True)
        raise
    journal.unlink(missing_ok=True)
    return written


def mend_torn_files() -> None:
    for journal in _journals().glob("[!.]*"):
        with suppress(OSError, ValueError):
            name, length, both = journal.read_bytes().split(b"\0", 2)
            path, old, new = Path(os.fsdecode(name)), both[: int(length)], both[int(length) :]
            found = path.read_bytes()
            if found in (old, new) or (_is_mixture(found, old, new) and _swap(path, found, new)):
                journal.unlink()


def _journals() -> Path:
    return home() / "being-written"


def _swap(path: Path, old: bytes, new: bytes) -> bool:
    with FileIO(path, "r+") as file:
        if not _make_others_wait(file) or file.readall() != old:
            return False
        try:
            _write(file, new[len(old) :])  # the end first, so that a full disk leaves the file as it was
        except OSError:
            file.truncate(len(old))
            raise
        file.seek(0)
        _write(file, new[: len(old)])
        file.truncate(len(new))
        os.fsync(file.fileno())
    return True


def _write(file: FileIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


def _make_others_wait(file: FileIO) -> bool:
    """False if another program has the file open. Where the system cannot say, the write follows the read at once."""
    if sys.platform == "linux":
        import fcntl

        try:
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # the default signal for "someone waits" would end us
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True


def _is_mixture(found: bytes, old: bytes, new: bytes) -> bool:
    """Whether it is part old and part new, with nothing that an editor has put there since."""
    sectors = (slice(at, at + SECTOR) for at in range(0, len(found), SECTOR))
    before = (old + new[len(old) :], old.ljust(len(new), b"\0"))
    is_long_enough = len(found) >= min(len(old), len(new))
    return is_long_enough and all(any(whole[at].startswith(found[at]) for whole in (new, *before)) for at in sectors)
