"""A class's replies, read from the spreadsheet that its teacher filled in, and marked."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flashquiz.errors import InputError
from flashquiz.export.paper.roster import Student, tidy
from flashquiz.export.paper.sets import Paperwork
from flashquiz.files.spreadsheets import Rows, readings
from flashquiz.marking.other_sets import require_same_paper, set_behind
from flashquiz.marking.scripts import Script, marked
from flashquiz.messages import Progress
from flashquiz.question.model import Question

_COLUMN = re.compile(r"q *(\d{1,4}) *([a-z]|\.\d{1,3})?", re.IGNORECASE)
_WHO = ("name", "number", "version")


class Class(NamedTuple):
    scripts: list[Script]
    absent: list[Student]  # who have a version, and no replies
    doubts: list[InputError]  # for the teacher to settle


def mark_class(paperwork: Paperwork, path: Path, progress: Progress) -> Class:
    header, rows = _table(paperwork, path)
    sat = set_behind(path, paperwork)
    scripts: dict[str, Script] = {}
    doubts: list[InputError] = []

    @cache
    def questions(version: int) -> list[Question]:
        asked = list(paperwork.questions(version))
        if sat:
            require_same_paper(sat, paperwork, version, asked)
        return asked

    for line, row in progress(rows, len(rows), "Marking"):
        cells = {name: cell.removeprefix("'") for name, cell in zip(header, row, strict=False) if name and cell}
        if cells.keys() <= set(_WHO):
            continue
        try:
            student, version = _whose(paperwork, cells)
            if len(row) > len(header):
                raise InputError(
                    f"the row of {student} has more cells than the header. Put a reply with commas in quotes."
                )
            if student.key in scripts:
                raise InputError(
                    f"{student} is also on line {scripts[student.key].line}. Keep one, or tell them apart."
                )
        except InputError as error:
            doubts.append(error.at(path, line))
            continue
        asked = enumerate(zip(questions(version), paperwork.marks, strict=True), 1)
        results = [marked(number, question, marks, cells) for number, (question, marks) in asked]
        scripts[student.key] = Script(student, version, line, results)
        doubts += (InputError(f"{student}, question {it.number}: {it.doubt}", path, line) for it in results if it.doubt)
    if not (scripts or doubts):
        raise InputError("no replies have been filled in.", path)
    absent = [student for student in paperwork.students.values() if student and student.key not in scripts]
    return Class(list(scripts.values()), absent, doubts)


def _table(paperwork: Paperwork, path: Path) -> tuple[list[str], Rows]:
    """The names of the columns, with "" for those that are the teacher's own, and the rows below them."""
    headers = ((list(map(_name, row)), rows[at:]) for rows in readings(path) for at, (_, row) in enumerate(rows[:30]))
    header, rows = max(headers, key=lambda it: sum(map(bool, it[0])), default=([], []))
    asked = {int(found[1]) for name in header if (found := _COLUMN.fullmatch(name))}
    if not asked or not set(header) & set(_WHO):
        raise InputError('no row names the columns, as "name", "version", "Q1" and so on.', path)
    if fault := next(_faults(header, asked, paperwork), None):
        raise InputError(f"{fault} Are these the replies to this set?", path, rows[0][0])
    return header, rows[1:]


def _faults(header: list[str], asked: set[int], paperwork: Paperwork) -> Iterator[str]:
    count = len(paperwork.marks)
    yield from (f"there are two columns called {name}." for name in header if name and header.count(name) > 1)
    yield from (f"the paper has no question {number}." for number in sorted(asked) if not 0 < number <= count)
    yield from (f"there is no column for {name}." for name in paperwork.columns if name not in header)


def _name(cell: str) -> str:
    if found := _COLUMN.fullmatch(cell):
        return f"Q{int(found[1])}{(found[2] or '').lower()}"
    return cell.lower() if cell.lower() in _WHO else ""


def _whose(paperwork: Paperwork, cells: dict[str, str]) -> tuple[Student, int]:
    """A row's own version stands, since a student may have sat a spare paper."""
    typed = Student(tidy(cells.get("name", "")), tidy(cells.get("number", "")))
    listed = [(student, version) for version, student in paperwork.students.items() if student]
    found = [it for it in listed if typed.key in (it[0].key, it[0].name.casefold())]
    text = cells.get("version", "").lower().lstrip("v0")
    version = next((number for number in paperwork.students if str(number) == text), None)
    if version is None and (text or (len(found) != 1 and len(paperwork.students) > 1)):
        raise InputError(
            f'this set has no version "{text[:20]}".' if text else f'the row of "{typed}" needs a version.'
        )
    if len(found) == 1:
        return found[0][0], version or found[0][1]
    version = version or next(iter(paperwork.students))
    owner = paperwork.students[version]
    if owner and (not typed.key or (owner, version) in found):
        return owner, version
    return typed if typed.key else Student(f"Version {version}"), version
