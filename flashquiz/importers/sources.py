"""Reading a file of any form. A file that is no text is known by what it holds, whatever its name."""

import io
import re
import shlex
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from flashquiz import files, limits
from flashquiz.errors import InputError
from flashquiz.files.encodings import CODE_PAGES
from flashquiz.importers.detect import read_notes
from flashquiz.importers.forms import archive, mochi, workbook
from flashquiz.importers.forms.package import notes as package
from flashquiz.importers.record import Reading, Remark
from flashquiz.messages import brief

FEW_WORDS = 30  # with letters beyond ASCII

_ZIPPED = (".apkg", ".colpkg", ".mochi", ".xlsx", ".ods")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Options(NamedTuple):
    """What the user has said, in place of a guess."""

    form: str | None = None
    separator: str | None = None
    encoding: str | None = None
    has_header: bool | None = None


class NoCards(InputError):
    """The file is sound, but not for us. Any others can still be imported."""


def read(path: Path, options: Options, keeping: ExitStack) -> list[Reading]:
    """One for the file, or for each sheet. An archive stays open in `keeping`, for its images and sounds."""
    try:
        start = _start(path)
        if advice := _advice(path, start):
            raise NoCards(advice, path)
        if start.startswith(b"PK\3\4") or (path.suffix.lower() in _ZIPPED and path.is_file()):
            readings = _unzipped(path, keeping.enter_context(archive.opened(path)), options)
        elif start.startswith(_OLD_OFFICE):
            readings = workbook.read(workbook.xls(files.read_bytes(path)), options.has_header)
        else:
            readings = [_from_text(path, options)]
    except InputError as error:
        raise (error if error.file else InputError(error.message, path, error.line)) from None
    for reading in readings:
        reading.is_guess &= not (options.form or options.separator)
    return readings


def _from_text(path: Path, options: Options) -> Reading:
    decoded = files.decode(files.read_bytes(path), path, options.encoding, has_option=True)
    text = decoded.with_newlines
    reading = read_notes(text, path.suffix.lower(), options.form, options.separator, options.has_header)
    if not options.encoding and decoded.encoding in CODE_PAGES:
        reading.remarks += _on_little_evidence(text, decoded.encoding)
    return reading


def _on_little_evidence(text: str, encoding: str) -> list[Remark]:
    """A few words can read well in two encodings, and only the user can tell which was meant."""
    words = list(islice(re.finditer(r"\b\w*?[^\W\0-\x7f]\w*", text), FEW_WORDS))
    if not 0 < len(words) < FEW_WORDS:
        return []
    shown = brief(", ".join(word[0] for word in words))
    message = f'read as {CODE_PAGES[encoding]} text ({encoding}), with "{shown}". If that is misspelt, give --encoding.'
    return [Remark(text.count("\n", 0, words[0].start()) + 1, message)]


def _start(path: Path) -> bytes:
    """A pipe can be read only once, and is text."""
    try:
        with path.open("rb") if path.is_file() else io.BytesIO() as file:
            return file.read(8)
    except OSError:  # which reading it will explain
        return b""


def _unzipped(path: Path, opened: archive.Archive, options: Options) -> list[Reading]:
    if opened.names & set(package.NAMES):
        return [package.read(opened)]
    if "data.json" in opened.names:
        return [mochi.read_export(opened)]
    if opened.stated_size > limits.COLLECTION_BYTES:
        raise InputError(f"unpacked, it is over the limit of {limits.COLLECTION_BYTES // 10**6} MB.")
    if "content.xml" in opened.names:
        return workbook.read(workbook.ods(opened.contents("content.xml")()), options.has_header)
    if any(name.startswith("xl/") for name in opened.names):
        return workbook.read(workbook.xlsx(files.read_bytes(path)), options.has_header)
    raise NoCards("this archive is no package or workbook. Unpack it, and import the notes in it.", path)


def _advice(path: Path, start: bytes) -> str:
    """For a file that another program must first turn into text."""
    suffix, name = path.suffix.lower(), shlex.quote(str(path))
    markdown, text = (shlex.quote(str(path.with_suffix(end))) if path.name else "" for end in (".md", ".txt"))
    if suffix == ".pdf" or start.startswith(b"%PDF-"):
        return f"a PDF must be turned into text first:\n  pdftotext {name} {text}"
    if suffix in (".docx", ".odt", ".rtf", ".epub"):
        return f"a document must be turned into text first:\n  pandoc {name} --to gfm --wrap none --output {markdown}"
    if suffix == ".doc":
        return f"a document must be turned into text first:\n  soffice --headless --convert-to txt {name}"
    if suffix in (".yaml", ".yml"):
        return 'this kind of file cannot be imported. If it is a deck already, try "flashquiz check".'
    return "this kind of file cannot be imported. Save it as .xlsx." if suffix == ".numbers" else ""
