"""Reading a user's file."""

from pathlib import Path

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.files.encodings import decode


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read this file: {reason(error)}.", path) from error
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is over the limit of {limits.FILE_BYTES // 10**6} MB. Split it.", path)
    return data


def read_text(path: Path, encoding: str | None = None, *, has_option: bool = False) -> str:
    """The text of a file, with every line end as a newline. The options are those of `decode`."""
    return decode(read_bytes(path), path, encoding, has_option=has_option).with_newlines


def reason(error: OSError) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "part of its path is a file, not a folder"
    return (error.strerror or str(error)).lower()
