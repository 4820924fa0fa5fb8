"""Entering a vector or a matrix: typed or pasted as text, or cell by cell in a labelled grid.

Typing starts on a line below the grid, which fills in to match. An arrow or Tab moves into the grid.
"""

import re

from flashquiz.errors import InputError
from flashquiz.question.answers import Grid, shape
from flashquiz.question.blocks import para
from flashquiz.render.characters import legible, width
from flashquiz.render.terminal import Screen, render, screen
from flashquiz.stand_ins import CURSOR
from flashquiz.study.terminal.keys import COMMAND_KEYS


class Entry:
    """What has been entered so far. It outlasts a hint, and being asked again."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.height, self.width = shape(grid.value)
        self.cells = [""] * (self.height * self.width)
        self.text = ""
        self.at: int | None = None  # the cell with the cursor, if it is not on the line
        self.overtype = False
        self.encoding = screen().encoding

    def is_unfinished(self, text: str) -> bool:
        """Whether more lines of this matrix are to come. An empty line ends it."""
        is_ended = not text.rpartition("\n")[2].strip() or text.startswith(COMMAND_KEYS)
        return not is_ended and self.grid.is_unfinished(text)

    def press(self, name: str, text: str) -> str | None:
        """Take a key, and return the reply if that completes it."""
        if name == "paste":
            text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
        if self.at is not None and name in ("text", "paste"):
            if name == "paste" and re.search(r"[\s;\[]", text.strip()):
                self.at, self.text = None, ""
            elif text in COMMAND_KEYS:
                self.at = None
        elif text == ":" and not re.search(r"[^\W\d]", self.text):  # after a name it is no command
            self.keep()
        if self.at is None:
            return self._press_on_line(name, text)
        return self._press_in_cell(self.at, name, text)

    def keep(self) -> None:
        """Move what is on the line into the cells, where it can be mended or typed over."""
        if self._named() != []:
            self.cells, self.text = self._shown(), ""

    def _named(self) -> list[str] | None:
        """The cells, if the text gives them by name. While a name is unknown there are none, and the text stays."""
        try:
            return [f"{float(cell):g}" for row in self.grid.by_name(self.text) for cell in row] or None
        except InputError:
            return []

    def _press_on_line(self, name: str, text: str) -> str | None:
        if name in ("text", "paste"):
            self.text += text
        elif name in ("backspace", "clear"):
            self.text = self.text[:-1] if name == "backspace" else ""
        elif name == "enter" and self.is_unfinished(self.text):
            self.text += "\n"
        elif name == "enter" and self.text.startswith(COMMAND_KEYS):
            command, self.text = self.text, ""
            self.at = self._next_empty(-1) if any(self.cells) else None
            return command
        elif name == "enter" and not self._is_one_cell():
            return self.text
        elif not self.text.startswith(COMMAND_KEYS):
            self._enter_grid(name)
        return None

    def _is_one_cell(self) -> bool:
        return len(self.cells) > 1 and bool(re.fullmatch(r"[-−\d./]+", self.text.strip()))

    def _enter_grid(self, name: str) -> None:
        self.keep()
        filled = [at for at, cell in enumerate(self.cells) if cell]
        self.at, self.overtype = max(filled, default=0), True
        if filled:
            self._press_in_cell(self.at, "tab" if name == "enter" else name, "")

    def _press_in_cell(self, at: int, name: str, text: str) -> str | None:
        if text in (" ", ";") and name == "text":
            if not self.cells[at] or self.overtype:
                return None
            name = "tab"
        moves = {"tab": 1, "right": 1, "back-tab": -1, "left": -1, "down": self.width, "up": -self.width}
        if name in moves:
            self.at, self.overtype = (at + moves[name]) % len(self.cells), True
        elif name == "enter":
            self.cells[at] = self.cells[at] or "0"
            if (empty := self._next_empty(at)) is None:
                self.overtype = True
                return "; ".join(" ".join(row) for row in self._rows(self.cells))
            self.at = empty
        elif name == "backspace" and not self.cells[at]:
            self.at = max(0, at - 1)
        else:
            typed = "" if name == "clear" else text.strip()
            kept = "" if self.overtype or name == "clear" else self.cells[at]
            self.cells[at] = self.cells[at][:-1] if name == "backspace" else kept + typed
            self.overtype = False
        return None

    def _next_empty(self, after: int) -> int | None:
        order = (*range(after + 1, len(self.cells)), *range(after + 1))
        return next((at for at in order if not self.cells[at]), None)

    def _rows(self, cells: list[str]) -> list[list[str]]:
        return [cells[at : at + self.width] for at in range(0, len(cells), self.width)]

    def _shown(self) -> list[str]:
        """The cells, or as much of the typed text as fits them."""
        if not self.text or self.text.startswith(COMMAND_KEYS):
            return self.cells
        if (named := self._named()) is not None:
            return named or self.cells
        listed = re.search(r"[\[;]|,\d+,", self.text)  # otherwise 0,5 may be a half
        rows = re.split(r"[;\n\]]", re.sub(r"(np\.)?array\(|\[|\]\)", " ", self.text))
        cells: list[str] = []
        for row in rows:
            typed = row.replace(",", " ").split() if listed else [cell.strip(",") for cell in row.split()]
            cells += [""] * (-len(cells) % self.width if typed else 0) + typed
        return (cells + [""] * len(self.cells))[: len(self.cells)]

    @property
    def rows_needed(self) -> int:
        return len(self.view(screen().width, done=False))

    def blank(self) -> list[str]:
        """The empty grid, and how to type it."""
        table = self.grid.labelled(self._rows(["."] * len(self.cells)))
        return render((table, para(self.grid.how_to_type)), screen()).split("\n")

    def view(self, columns: int, done: bool) -> list[str]:
        """The grid as lines, showing the columns near the cursor where not all of them fit."""
        cells = [legible(cell, self.encoding) or "." for cell in self._shown()]
        last = max((at for at, cell in enumerate(cells) if cell != "."), default=0)
        column = (last if self.at is None else self.at) % self.width
        cells = [
            f"[{cell.strip('.') and cell}{CURSOR}]" if at == self.at and not done else cell + " "
            for at, cell in enumerate(cells)
        ]
        lines = self._lines(self._rows(cells), column, columns)
        if not done:
            advice = f"{self.grid.how_to_type} Tab moves into the grid.\n{self.grid.how_to_type_less}".strip()
            if self.at is not None:
                advice = "Arrows and Tab move. Enter puts 0 in an empty cell, and sends a full grid."
            lines += render((para(advice),), Screen(columns - 1, self.encoding)).split("\n")
        if self.at is None:
            lines.append("> " + legible(self.text, self.encoding).replace("\n", "\n  ") + CURSOR)
        return lines

    def _lines(self, rows: list[list[str]], column: int, room: int) -> list[str]:
        table = [[legible(name, self.encoding) + " " for name in self.grid.columns], *rows]
        names = [legible(name, self.encoding) for name in ("", *(self.grid.rows or ("",)))]
        lead = max(map(width, names))
        sizes = [1 + max(3, *(_size(row[at]) for row in table)) for at in range(self.width)]
        room -= lead + 5  # the indent, and a mark at each side for columns out of sight
        first, last = 0, self.width
        while sum(sizes[first:last]) > room and last - first > 1:
            first, last = (first, last - 1) if last - 1 - column > min(1, column - first) else (first + 1, last)
        lines = []
        for name, row in zip(names, table, strict=True):
            shown = "".join(" " * (sizes[at] - _size(row[at])) + row[at] for at in range(first, last))
            label = name + " " * (lead - width(name))
            lines.append(f"  {label}{'<' if first else ''}{shown}{'>' if last < self.width else ''}")
        return lines


def _size(cell: str) -> int:
    return width(cell.replace(CURSOR, ""))
