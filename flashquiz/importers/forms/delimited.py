"""CSV and TSV, from a spreadsheet or Quizlet."""

import re
from dataclasses import replace
from itertools import islice

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.importers.forms import separators
from flashquiz.importers.record import NotesFile, Reading, too_many_cards
from flashquiz.importers.tables import columns
from flashquiz.importers.tables.rows import USUAL, Row, Separator, guess, is_html, split_rows

_ONE_LINE = re.compile(r"(?:[^;,\t\n]++[,\t][^;\t\n]++(?:;|(?=\n|$))){2,}+\s*")  # an option in Quizlet
_LISTED = re.compile(r"^(?:(?:[-*•]|#+|\d+[.)]) |\*\*)", re.MULTILINE)
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')


def read(source: NotesFile) -> Reading:
    text, line, chosen = source.text, 1, source.separator
    if hint := _EXCEL_HINT.match(text):
        text, line, chosen = text[hint.end() :], 2, chosen or hint[1]
    if chosen != ";" and text.count(";") <= limits.CARDS and _ONE_LINE.fullmatch(text):
        rows = [Row(1, [cell.strip() for cell in _halves(card)]) for card in text.split(";") if card.strip()]
        reading = Reading("cards on one line, with semicolons between them", "plain")
        if source.declared or ", " not in text or "\t" in text:
            columns.fill(reading, rows, USUAL[0], False)
        return reading
    candidates = tuple(each for each in USUAL if each.text == chosen) or (Separator(chosen or ""),)
    separator, share = guess(text, candidates if chosen else USUAL)
    reading = Reading(f"columns separated by {separator.name}", "plain")
    if share == 0 or (not source.declared and share < 0.5):
        return reading
    rows = list(islice(split_rows(text, separator, line), most := limits.CARDS + columns.TITLE_ROWS + 1))
    if source.declared or _is_table(rows, separator, share):
        if len(rows) == most:
            raise InputError(too_many_cards())
        if separator.once and not source.declared and _LISTED.search(text):  # a glossary in a list
            return separators.read(replace(source, separator=separator.text))
        if is_html(text):
            reading.form, reading.markup = f"{reading.form}, in HTML", "html"
        columns.fill(reading, rows, separator, source.has_header)
    return reading


def _halves(card: str) -> list[str]:
    return card.split("\t" if "\t" in card else ",", 1)


def _is_table(rows: list[Row], separator: Separator, share: float) -> bool:
    """Whether these are columns, rather than prose that has commas, colons and dashes in it."""
    if any(map(columns.is_header, rows[: columns.TITLE_ROWS])):
        return True
    pairs = [cells for row in rows if len(cells := list(filter(None, row.cells))) > 1]
    if separator.text == "\t" or separator.tight:
        in_numbers = all(cells[0][-1].isdigit() and re.match(r"\d{3}\b", cells[1]) for cells in pairs)
        return 2 * len(pairs) >= len(rows) and (separator.text == "\t" or (share > 0.6 and not in_numbers))
    terms = sum(cells[0].endswith("?") or len(cells[0].split()) <= 5 for cells in pairs)
    sentences = separator.text in ",;" and all(row.cells[-1].endswith(".") for row in rows)
    asked = all(cells[0].endswith("?") for cells in pairs)
    return len(pairs) > 1 and terms >= 0.75 * len(rows) and (asked or not sentences) and separator.text != ":"
