"""LibreOffice saved one workbook in each form, and its first sheet as CSV with the cells as shown."""

import csv
import struct
from pathlib import Path

import pytest

from flashquiz.deck.check import check_decks
from flashquiz.errors import InputError
from flashquiz.importers.run import import_notes

FOLDER = Path(__file__).parents[1] / "fixtures" / "workbooks"


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_sheet_is_read_as_it_is_shown(imported, suffix):
    with (FOLDER / "cells.csv").open(encoding="utf-8", newline="") as file:
        shown = [(question, answer.strip()) for question, answer in csv.reader(file)][1:]
    result = imported((FOLDER / f"cells.{suffix}").read_bytes(), f"book.{suffix}")
    assert result.pairs == [*shown, ("chien", "dog"), ("chat", "cat")]
    assert (result.tags[0], result.tags[-1]) == (("numbers",), ("words",))


def test_a_circle_of_sectors_is_refused(imported):
    """The header is made to call every stream short, and short sector 2, where the book starts, to follow itself."""
    data = bytearray((FOLDER / "cells.xls").read_bytes())
    (table,) = struct.unpack_from("<i", data, 60)
    struct.pack_into("<i", data, 56, 2**20)
    struct.pack_into("<i", data, 512 * (1 + table) + 4 * 2, 2)
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        imported(bytes(data), "book.xls")


def test_text_that_is_only_called_a_workbook_is_read_as_text(write, tmp_path):
    import_notes([write("chien\tdog\nchat\tcat\n", "list.xls")], tmp_path / "out.yaml")
    assert len(check_decks([tmp_path / "out.yaml"])[0]) == 2


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_half_a_workbook_is_refused(imported, suffix):
    with pytest.raises(InputError, match=r"damaged|cannot be read"):
        imported((FOLDER / f"cells.{suffix}").read_bytes()[:2500], f"book.{suffix}")
