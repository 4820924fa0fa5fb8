"""Reading a spreadsheet as rows of text, and writing CSV that a spreadsheet will not run."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.files.reading import read_bytes, read_text
from flashquiz.messages import printable

Rows: TypeAlias = list[tuple[int, list[str]]]  # those that are not empty, each with its line

WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how they start
_FORMULA = re.compile(r"(?!-[\d.]+\Z)(\s*[=+\-@]|[\t\r])")


def readings(path: Path) -> list[Rows]:
    """Each sheet of a workbook, or a text file as it reads with each separator. Its header tells which is meant."""
    if (data := read_bytes(path)).startswith(WORKBOOKS):  # some registries call their text files .xls
        return [_tidied(enumerate(sheet, 1), path) for sheet in _sheets(io.BytesIO(data), path)]
    text = read_text(path)
    return [_tidied(_split(text, separator, path), path) for separator in ",;\t|"]


def _sheets(data: io.BytesIO, path: Path) -> list[list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(data) and sum(it.file_size for it in zipfile.ZipFile(data).filelist) > limits.FILE_BYTES:
            raise InputError(f"unpacked, this workbook is over {limits.FILE_BYTES // 10**6} MB.", path)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(False, limits.ROWS + 1)
            for name in book.sheet_names
        )
        return [[list(map(_as_shown, row)) for row in sheet] for sheet in sheets]
    except (CalamineError, zipfile.BadZipFile):
        raise InputError("this cannot be read as a workbook. Save it again, with no password.", path) from None


def _as_shown(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _split(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from ((reader.line_num, row) for row in reader)
    except csv.Error:
        raise InputError(
            "a cell is far too long. Look for a quote that is not closed.", path, reader.line_num
        ) from None


def _tidied(rows: Iterable[tuple[int, list[str]]], path: Path) -> Rows:
    trimmed = ((line, [cell.strip() for cell in row]) for line, row in rows)
    found = list(islice(((line, row) for line, row in trimmed if any(row)), limits.ROWS + 1))
    if len(found) > limits.ROWS:
        raise InputError(f"this has over {limits.ROWS:,} rows.", path)
    for _, row in found:
        del row[1 + max(at for at, cell in enumerate(row) if cell) :]
    return found


def safe_cell(cell: object) -> object:
    """Text that a spreadsheet will not run as a formula, nor a terminal as an escape code."""
    if not isinstance(cell, str):
        return cell
    return f"'{printable(cell)}" if _FORMULA.match(cell) else printable(cell)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(safe_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
