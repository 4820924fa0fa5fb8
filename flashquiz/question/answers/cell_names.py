"""Reading a vector or a matrix that is typed with the names of its rows or columns."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from flashquiz.errors import InputError, suggestion

Names: TypeAlias = Sequence[str]
Found: TypeAlias = dict[tuple[int, int], str]  # what was typed for each cell, by its row and column

_NUMBER = r"[-−]?[\d.]+(?:/\d+)?"


def are_words(names: Names) -> bool:
    return len({name.casefold() for name in names}) == len(names) and all(re.search(r"[^\W\d]", it) for it in names)


def without_row_names(text: str, rows: Names) -> str:
    """Rows may start with their own names, in order."""
    lines = re.split("[;\n]", text.strip())
    if len(lines) != len(rows) or not all(re.search(r"[^\W\d]", name) for name in rows):
        return text
    named = zip(rows, lines, strict=True)
    return ";".join(re.sub(rf"(?i)^\s*{re.escape(name)}(?!\w)\s*[:=]?", "", line) for name, line in named)


def in_vector(text: str, columns: Names) -> Found:
    """Such as "news 0.176, fiction 0.824", in any order. A name with no number stands for 1."""
    if not are_words(columns):
        return {}
    names = [name.casefold() for name in columns]
    _, *pieces = re.split(rf"(?:p\()?(?<!\w)({_any_of(names)})(?!\w)(?: *\|[^)]*)?\)?", text.casefold())
    found: Found = {}
    for name, rest in zip(pieces[::2], pieces[1::2], strict=True):
        _add(found, (0, names.index(name)), re.sub(r"\band\s*$", "", rest).strip(" \t\r\n:=,;[]{}'\""))
    return found


def in_matrix(text: str, rows: Names, columns: Names) -> Found:
    """Such as "cats: eat 2, fish 1; dogs: eat 1", or "(cats, eat) 2, (cats, fish) 1". Empty if it is neither."""
    if not are_words(rows):
        return {}
    row_names, column_names = ([name.casefold() for name in names] for names in (rows, columns))
    row, column = (rf"(?<![\w.])({_any_of(names)})(?![\w.])" for names in (row_names, column_names))
    # Where columns are numbered, "cats: 1 3" lists two of them.
    value = rf"(?:\s*[=:]?\s*({_NUMBER}))?" if are_words(columns) else rf"(?:\s*=\s*({_NUMBER}))?"
    one_cell = rf"\(?\s*{row}[\s,]+{column}\s*\)?(?:\s*[=:]?\s*({_NUMBER}))?"
    found: Found = {}
    for line in re.split("[;\n]", text.casefold()):
        if head := re.match(rf"\s*{row}\s*:", line):
            pattern, line = column + value, line[head.end() :]
            cells = [(head[1], *cell) for cell in re.findall(pattern, line)]
        else:
            pattern, cells = one_cell, re.findall(one_cell, line)
        if rest := re.sub(pattern, "", line).strip(" ,\t\r"):
            if (found or (head and cells)) and (word := re.search(r"[^\W\d][^\s,:]*", rest)):
                raise InputError(f'"{word[0]}" is not in the table. {suggestion(word[0], [*columns, *rows])}')
            return {}
        for row_name, column_name, number in cells:
            _add(found, (row_names.index(row_name), column_names.index(column_name)), number)
    return found


def _any_of(names: Names) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _add(found: Found, cell: tuple[int, int], number: str) -> None:
    """A name that comes twice with no number is a tally."""
    found[cell] = number or (f"{found[cell]}+1" if cell in found else "1")
