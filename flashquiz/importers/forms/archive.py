"""A zip file from anywhere. Its names are never used as paths, and what it unpacks to is counted as it comes."""

import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.importers.record import Contents

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ZSTD = b"\x28\xb5\x2f\xfd"
_DAMAGE = (BadZipFile, zlib.error, zstd.ZstdError, EOFError, RuntimeError, OSError, KeyError, ValueError)


class Archive:
    def __init__(self, file: ZipFile) -> None:
        self.file, self.names = file, set(file.namelist())
        self._sizes: dict[str, int] = {}
        self.stated_size = sum(each.file_size for each in file.infolist())
        _require(self.stated_size <= limits.PACKAGE_BYTES, limits.PACKAGE_BYTES)

    def contents(self, name: str) -> Contents:
        return partial(self._read, name)

    def _read(self, name: str) -> bytes:
        self.unpack(name, data := io.BytesIO(), limits.FILE_BYTES)
        return data.getvalue()

    def unpack(self, name: str, out: IO[bytes], most: int) -> None:
        """A new Anki package compresses each entry once more."""
        size, others = 0, sum(self._sizes.values()) - self._sizes.get(name, 0)
        with _explained(), self.file.open(name) as entry:
            is_compressed = entry.read(len(_ZSTD)) == _ZSTD
            entry.seek(0)
            source = zstd.open(entry) if is_compressed else entry
            while piece := source.read(2**20):
                size += len(piece)
                _require(size <= most, most, "one of its files")
                _require(others + size <= limits.PACKAGE_BYTES, limits.PACKAGE_BYTES)
                out.write(piece)
        self._sizes[name] = size


class Refused(InputError):
    """The whole file is, and not only the card that was being read."""


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    with _explained():
        file = ZipFile(path)
    with file:
        yield Archive(file)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Refused("this file is damaged, or is not what its name says. Export it again.") from error


def _require(fits: bool, most: int, what: str = "it") -> None:
    if not fits:
        raise Refused(f"unpacked, {what} is over the limit of {most // 10**6:,} MB. Export less at a time.")
