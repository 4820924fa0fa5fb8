"""A class list, as registries and spreadsheets export it."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.files.spreadsheets import Rows, readings

LONGEST = 120  # characters of a name or a number
TITLE_ROWS = 30
_SWALLOWED = re.compile(r"[,;\t|].*\n|\n.*\n")  # rows that an open quote has drawn into one cell

# What a column may be called, in lower case and with no accents, spaces or punctuation. Earlier ones are preferred.
_HEADINGS = {
    "first": (
        "(student|legal)?(first|given|fore)names?|first|vorname|prenoms?|nombres?|nome|voornaam|imie|имя|名",
        "preferred(first)?name",
    ),
    "last": (
        "(student|legal)?(last|family|sur)names?|last|(nach|familien)name|nomdefamille|apellidos?|cognome|sobrenome"
        "|achternaam|nazwisko|фамилия|姓",
    ),
    "name": (
        "(students?|candidate|pupil)?(full)?names?|nom|naam|nom(br)?ecompleto|фио|姓名|氏名|名前|이름|성명|الاسم|שם",
        "students?|candidate|pupil|etudiant|estudiante|alumno|студент",
    ),
    "number": (
        "(student|candidate|matric(ulation)?|reg(istration)?|roll|exam|enroll?ment|id|sisuser)(number|no|nr|num|id)"
        "|sid|matrikel(nummer|nr)|matricul[ae]|(numero|no?)d?etudiant|studentnummer|学号|學號|学籍番号|학번",
        "id|number|numero|nummer|номер",
    ),
}


class Student(NamedTuple):
    name: str
    number: str = ""

    def __str__(self) -> str:
        return " · ".join(filter(None, self))

    @property
    def key(self) -> str:
        """What stays the same when a list is exported again, though a spreadsheet drops leading zeros."""
        return (self.number.lstrip("0") or self.name).casefold()


def read_roster(path: Path, tell: Callable[[str], None]) -> list[Student]:
    tables = [table for rows in readings(path) if (table := _below_header(rows))]
    if not tables:
        raise InputError('no row names the columns. Put "Name" above the names, and "Number" above any numbers.', path)
    columns, width, rows = max(tables, key=lambda table: (len(table[0]), -_overhang(table[1], table[2])))
    lines: dict[str, int] = {}
    students = []
    for line, row in rows:
        student = _student({role: row[at] for role, at in columns.items() if at < len(row)})
        if not student.name or student.name in ("Points Possible", "Student, Test"):  # which Canvas adds
            tell(f"{path}:{line}: this row names no student, and was left out.")
        elif (
            len(row) > width
            or max(map(len, student)) > LONGEST
            or any(map(_SWALLOWED.search, row[: max(columns.values()) + 1]))
        ):
            raise InputError("this row does not fit the header. Look for a stray separator or quote.", path, line)
        elif lines.setdefault(student.key, line) != line:
            advice = "Keep one, or give them different numbers."
            raise InputError(f'"{student}" is also on line {lines[student.key]}. {advice}', path, line)
        else:
            students.append(student)
    if not 0 < len(students) <= limits.VERSIONS:
        raise InputError(f"a class list needs from 1 to {limits.VERSIONS} students.", path)
    return students


def tidy(text: str) -> str:
    """On one line, with no control characters but the joiners that some scripts need."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(it for it in spaced if it.isprintable() or it in "\u200c\u200d")


def _below_header(rows: Rows) -> tuple[dict[str, int], int, Rows] | None:
    """The header is the early row that names the most columns, so that a title such as "Students" is not it."""
    headers = [(_columns(row), at) for at, (_, row) in enumerate(rows[:TITLE_ROWS])]
    named = [(columns, at) for columns, at in headers if columns.keys() - {"number"}]
    if not named:
        return None
    columns, at = max(named, key=lambda it: (len(it[0]), it[1]))
    return columns, len(rows[at][1]), rows[at + 1 :]


def _overhang(width: int, rows: Rows) -> int:
    return sum(len(row) > width for _, row in rows)


def _columns(row: list[str]) -> dict[str, int]:
    words = [unicodedata.normalize("NFKD", re.sub(r"\(.*\)", "", cell).casefold().replace("#", "no")) for cell in row]
    words = [unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", word)) for word in words]
    words = [re.sub(r"[\W_]", "", word) for word in words]
    columns: dict[str, int] = {}
    for role, patterns in _HEADINGS.items():
        for at in (at for pattern in patterns for at, word in enumerate(words) if re.fullmatch(pattern, word)):
            columns.setdefault(role, at)
    return columns


def _student(cells: dict[str, str]) -> Student:
    """Beside one half of a name, a column called "Name" is the other half, unless it holds both."""
    first, last, name = (cells.get(role, "") for role in ("first", "last", "name"))
    if not (name and {*first.split(), *last.split()} <= set(name.replace(",", " ").split())):
        name = f"{first or name} {last}" if last else f"{first} {name}"
    return Student(tidy(name), tidy(cells.get("number", "")))
