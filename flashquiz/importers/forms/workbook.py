"""Every sheet of an .xlsx, .xls or .ods workbook, with its cells as the sheet shows them."""

import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias, TypeVar
from xml.etree.ElementTree import Element, fromstring

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.importers.record import Reading, too_many_cards
from flashquiz.importers.tables import columns
from flashquiz.importers.tables.formats import as_shown
from flashquiz.importers.tables.rows import USUAL, WIDEST, Row, is_html

T = TypeVar("T")
Sheets: TypeAlias = Iterator[tuple[str, Iterable[list[str]]]]  # each with its name and its rows

MOST_ROWS = 2**20  # that a sheet can have, empty ones included
_TABLE, _TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text"))


def read(sheets: Sheets, has_header: bool | None) -> list[Reading]:
    found = []
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we have no use for
            for name, cells in sheets:
                rows = (Row(line, [cell.strip() for cell in row]) for line, row in enumerate(cells, 1) if any(row))
                found.append((name, list(islice(rows, limits.CARDS + columns.TITLE_ROWS + 1))))
    except InputError:
        raise
    except Exception as error:  # the libraries raise all sorts on a damaged file
        raise InputError("this cannot be read as a workbook. Save it again, with no password.") from error
    if sum(len(rows) for _, rows in found) > limits.CARDS + columns.TITLE_ROWS:
        raise InputError(too_many_cards())
    filled = [(name, rows) for name, rows in found if rows] or [("", [])]
    return [_reading(name if len(filled) > 1 else "", rows, has_header) for name, rows in filled]


def _reading(sheet: str, rows: list[Row], has_header: bool | None) -> Reading:
    lines = {row.line: " ".join("\t".join(row.cells).split()) for row in rows}
    source = "\n".join(lines.get(line, "") for line in range(1, max(lines, default=0) + 1))
    reading = Reading("columns", "html" if is_html(source) else "plain", sheet=sheet, source=source)
    if rows:
        width = max(at + 1 for row in rows for at, cell in enumerate(row.cells) if cell or not at)
        columns.fill(reading, [Row(row.line, (row.cells + [""] * width)[:width]) for row in rows], USUAL[0], has_header)
    return reading


def xlsx(data: bytes) -> Sheets:
    from openpyxl import load_workbook

    def shown(cell: Any) -> str:
        return as_shown(cell.value, lambda: cell.number_format)

    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
        sheet.reset_dimensions()  # some programs write the wrong ones
        rows = islice(sheet.iter_rows(), MOST_ROWS)
        yield sheet.title, (list(map(shown, row[:WIDEST])) for row in rows)


def xls(data: bytes) -> Sheets:
    import xlrd

    _refuse_endless_streams(data)
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO(), ragged_rows=True)

    def shown(cell: xlrd.sheet.Cell) -> str:
        value = cell.value
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code.get(value)
        return as_shown(value, lambda: book.format_map[book.xf_list[cell.xf_index].format_key].format_str)

    for sheet in book.sheets():
        yield sheet.name, (list(map(shown, row)) for row in sheet.get_rows())


def _refuse_endless_streams(data: bytes) -> None:
    """xlrd follows a damaged file's circle of short sectors until the memory is full."""
    from xlrd.compdoc import CompDoc

    container = CompDoc(data, io.StringIO())
    for stream in container.dirlist:
        is_book = stream.name.lower() in ("workbook", "book")
        sector, seen = stream.first_SID, set()
        while is_book and stream.tot_size < container.min_size_std_stream and sector >= 0:
            if sector in seen:
                raise ValueError("its sectors form a circle")
            seen.add(sector)
            sector = container.SSAT[sector]


def ods(content: bytes) -> Sheets:
    """It keeps the text that each cell shows. A row that repeats very often is the empty rest of its sheet."""
    for table in fromstring(content).iter(f"{_TABLE}table"):
        rows = (_repeated(row, "rows", _cells(row)) for row in table.iter(f"{_TABLE}table-row"))
        yield table.get(f"{_TABLE}name", ""), islice((each for same in rows for each in same), MOST_ROWS)


def _cells(row: Element) -> list[str]:
    texts = (_repeated(cell, "columns", "\n".join(map(_words, cell.findall(f"{_TEXT}p")))) for cell in row)
    cells = list(islice((each for same in texts for each in same), WIDEST))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _repeated(element: Element, what: str, value: T) -> list[T]:
    return [value] * min(WIDEST, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _words(element: Element) -> str:
    own = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_words(child) + (child.tail or "") for child in element)
