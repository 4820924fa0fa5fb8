"""LibreOffice saved one workbook in each form, and its first sheet as CSV with the cells as shown."""

import csv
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


def test_text_that_is_only_called_a_workbook_is_read_as_text(write, tmp_path):
    import_notes([write("chien\tdog\nchat\tcat\n", "list.xls")], tmp_path / "out.yaml")
    assert len(check_decks([tmp_path / "out.yaml"])[0]) == 2


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_half_a_workbook_is_refused(imported, suffix):
    with pytest.raises(InputError, match=r"damaged|cannot be read"):
        imported((FOLDER / f"cells.{suffix}").read_bytes()[:2500], f"book.{suffix}")
