"""A vector or a matrix, with named rows and columns."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Self, TypeAlias

from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.question.answers import cell_names
from flashquiz.question.answers.base import Answer
from flashquiz.question.answers.number import PLAIN, Notation, Number, carried, has_exact_form, is_usable, json_number
from flashquiz.question.blocks import Blocks, Paragraph, Table, Text, para
from flashquiz.question.lazy import LazySequence, cached
from flashquiz.question.numerals import Typed, TypedCells, read_matrix, read_number
from flashquiz.question.rounding import Real

Cells: TypeAlias = tuple[tuple[Real, ...], ...]
AnyCells: TypeAlias = Sequence[Sequence[Typed | Real]]

GLANCE, GLANCE_CHARACTERS = 8, 30  # a larger wrong answer is known by its first wrong cell
SPARSE = 6  # the fewest cells that are quicker to name
NAMED = 4  # wrong cells that a correction spells out


def as_cells(rows: Iterable[Iterable[Real]]) -> Cells:
    return tuple(map(tuple, rows))


def shape(cells: Sequence[Sequence[object]]) -> tuple[int, int]:
    return len(cells), len(cells[0]) if cells else 0


@dataclass(frozen=True)
class Grid(Answer):
    """A matrix, or with no `rows` a vector, whose `value` then holds one row."""

    value: Cells
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    places: int | None = None
    rough: Sequence[Cells] = field(default=(), compare=False, repr=False)
    _: KW_ONLY
    notation: Notation = PLAIN

    def cell(self, row: int, column: int) -> Number:
        """One cell, labelled with its words."""
        if (row, column) not in self._cells:
            label = f"({self.rows[row]}, {self.columns[column]})" if self.rows else self.columns[column]
            rough = LazySequence(lambda: (it[row][column] for it in self.rough if shape(it) == shape(self.value)))
            self._cells[row, column] = Number(
                label, self.value[row][column], self.places, rough, notation=self.notation
            )
        return self._cells[row, column]

    @cached
    def _cells(self) -> dict[tuple[int, int], Number]:
        """Each keeps its tolerance, which every slip is tried against."""
        return {}

    def is_in_range(self, reply: TypedCells) -> bool:
        cells = ((self.cell(i, j), typed) for i, row in enumerate(reply) for j, typed in enumerate(row))
        return shape(reply) == shape(self.value) and all(cell.is_in_range(typed) for cell, typed in cells)

    def number(self, value: Real) -> Number:
        """A value as a cell would hold it, with no label and no tolerance."""
        return Number("", value, self.places, notation=self.notation)

    def _parse(self, text: str) -> TypedCells:
        text = text.rstrip().removesuffix(self.notation.unit)
        if cells := self.by_name(text):
            return cells
        if self.holds_counts and re.fullmatch(rf"\d{{{len(self.numbers())}}}", text.strip()):  # typed as 0100
            text = " ".join(text.strip())
        cells = read_matrix(cell_names.without_row_names(text, self.rows), self.notation.log_base)
        height, width = shape(self.value)
        if shape(cells) == (1, 1) and len(factors := re.split("[*×]", text)) == width > 1:  # typed as their product
            cells = (tuple(read_number(factor, self.notation.log_base) for factor in factors),)
        flat = [cell for row in cells for cell in row]
        if 1 in shape(cells) and len(flat) == height * width:  # typed in one run, or a vector typed downwards
            return tuple(tuple(flat[at : at + width]) for at in range(0, len(flat), width))
        return cells

    def by_name(self, text: str) -> TypedCells:
        """The cells, if the text names them. Those that it leaves out are 0, except among a few decimals."""
        height, width = shape(self.value)
        bare = cell_names.without_row_names(text, self.rows)
        if not re.search(r"[^\W\d]", bare) and (self._is_whole(bare) or bare == text or height == 1):
            return ()
        found = cell_names.in_matrix(text, self.rows, self.columns) if self.rows else {}
        if not found and height == 1:
            found = cell_names.in_vector(text, self.columns)
        if not found:
            return ()
        cells = [[found.get((i, j)) for j in range(width)] for i in range(height)]
        if height * width < SPARSE and not self.holds_counts:
            missing = [self.cell(i, j) for i in range(height) for j in range(width) if not cells[i][j]]
            if missing:
                raise InputError(f'There is no number for "{missing[0].label}".')
        return tuple(tuple(read_number(cell or "0", self.notation.log_base) for cell in row) for row in cells)

    @property
    def holds_counts(self) -> bool:
        return all(isinstance(value, int) and value >= 0 for value in self.numbers())

    @property
    def instruction(self) -> str:
        return self.number(0).instruction

    def _is_whole(self, text: str) -> bool:
        with suppress(InputError):
            return shape(read_matrix(text)) == shape(self.value)
        return False

    @property
    def how_to_type(self) -> str:
        if len(self.value) == 1:
            return f"Type {len(self.columns)} numbers with spaces between them."
        return "Type the rows like 0 1; 1 0 or one on each line."

    @property
    def how_to_type_less(self) -> str:
        """For counts that are mostly 0."""
        numbers, has_words = self.numbers(), cell_names.are_words(self.columns)
        if len(numbers) < SPARSE or not self.holds_counts or 2 * sum(map(bool, numbers)) > len(numbers):
            return ""
        if len(self.value) == 1:
            return f"Or name those that are not 0: {self.columns[0]} 2, {self.columns[1]} 1" if has_words else ""
        if not cell_names.are_words(self.rows):
            return ""
        first, second = self.columns[0], self.columns[-1]
        if not has_words:
            return f"Or give the columns that hold a 1: {self.rows[0]}: {first} {second}; {self.rows[1]}: ..."
        return f"Or only what is not 0: {self.rows[0]}: {first} 2, {second} 1; {self.rows[1]}: ..."

    def is_unfinished(self, text: str) -> bool:
        if text.count("[") > text.count("]"):
            return True
        with suppress(InputError):
            rows, columns = shape(read_matrix(text))
            is_closed = re.search(r";.*\d\W*$|\]\s*\]", text) and not text.rstrip().endswith(";")
            return columns == len(self.columns) and rows < len(self.value) and not is_closed
        return False

    def accepts(self, reply: AnyCells) -> bool:
        return shape(reply) == shape(self.value) and not any(self.wrong_cells(reply))

    def wrong_cells(self, reply: AnyCells) -> Iterator[tuple[int, int]]:
        """The row and column of each. The shapes must agree."""
        return (
            (i, j)
            for i, row in enumerate(reply)
            for j, typed in enumerate(row)
            if typed != self.value[i][j] and not self.cell(i, j).accepts(typed)
        )

    def _pairs(self, reply: AnyCells) -> Iterator[tuple[Number, Typed | Real]]:
        return (
            (self.number(value), typed)
            for values, row in zip(self.value, reply, strict=True)
            for value, typed in zip(values, row, strict=True)
        )

    def is_close(self, reply: AnyCells) -> bool:
        return shape(reply) == shape(self.value) and all(cell.is_close(typed) for cell, typed in self._pairs(reply))

    def is_rounded_further(self, reply: AnyCells, figures: int = 1) -> bool:
        wrong = self.wrong_cells(reply) if shape(reply) == shape(self.value) else ()
        verdicts = (self.cell(i, j).is_rounded_further(reply[i][j], figures) for i, j in wrong)
        return next(verdicts, False) and all(verdicts)

    def is_nearly(self, reply: AnyCells) -> bool:
        is_alike = shape(reply) == shape(self.value)
        return is_alike and all(self.cell(i, j).is_nearly(reply[i][j]) for i, j in self.wrong_cells(reply))

    def objection(self, reply: AnyCells) -> str:
        if shape(reply) == shape(self.value):
            return ""
        height, width = shape(self.value)
        wanted = f"{height} rows of {width} numbers" if height > 1 else f"{width} numbers"
        if height == 1 and width <= GLANCE and self.columns[0] != "1":
            wanted += f", for {', '.join(self.columns)}"
        rows, columns = shape(reply)
        return f"That is {counted(columns, 'number') if height == rows == 1 else f'{rows} × {columns}'}. Give {wanted}."

    def wrong_parts(self, reply: AnyCells) -> list[str]:
        return [] if self.objection(reply) else [self.cell(*at).label for at in self.wrong_cells(reply)]

    def with_value(self, value: Cells) -> Self:
        rows, columns = self.rows, self.columns
        if shape(value) != shape(self.value):  # so our names are not its names
            rows, columns = (tuple(map(str, range(1, size + 1))) for size in shape(value))
        return type(self)(self.label, value, rows if self.rows else (), columns, self.places, notation=self.notation)

    def written(self) -> tuple[tuple[Typed | Real, ...], ...]:
        places, notation = self.places, self.notation
        return tuple([tuple([_written(value, places, notation) for value in row]) for row in self.value])

    def carried(self, reply: TypedCells) -> Cells | None:
        if self.objection(reply) or not all(map(is_usable, chain(*reply))):
            return None
        rows = zip(reply, self.value, strict=True)
        return as_cells(map(carried, typed, values) for typed, values in rows)

    def all_cells(self) -> list[Number]:
        return [self.cell(i, j) for i, row in enumerate(self.value) for j in range(len(row))]

    def numbers(self) -> Sequence[Real]:
        return list(chain.from_iterable(self.value))

    def kept(self, keep: Callable[[Real], Real]) -> Cells:
        return as_cells(map(keep, row) for row in self.value)

    def with_tolerance(self, rough: Sequence[Cells]) -> Self:
        return replace(self, rough=rough)

    def _printed(self, show: Callable[[Number], str] = str) -> list[tuple[str, ...]]:
        texts = {value: show(self.number(value)) for value in set(chain(*self.value))}  # few differ
        return [tuple(map(texts.__getitem__, row)) for row in self.value]

    def labelled(self, cells: Sequence[Sequence[str]]) -> Table:
        """These cells under our labels."""
        if not self.rows:
            return Table(self.columns, tuple(map(tuple, cells)))
        rows = tuple((name, *row) for name, row in zip(self.rows, cells, strict=True))
        return Table(("", *self.columns), rows, labelled=True)

    def in_brief(self) -> str:
        return _on_one_line(self._printed())

    def shown(self) -> Blocks:
        return (Paragraph(f"{self.label}:" if self.label else ""), self.labelled(self._printed(Number.in_full)))

    def at_a_glance(self, right: Self) -> Iterator[str]:
        height, width = shape(self.value)
        texts = self._printed(lambda cell: next(cell.at_a_glance(right.cell(0, 0)), ""))
        if not all(chain(*texts)):
            return
        if height * width <= GLANCE and len(_on_one_line(texts)) <= GLANCE_CHARACTERS:
            yield _on_one_line(texts)
        elif shape(right.value) != (height, width):
            yield f"a {height} × {width} matrix" if height > 1 else f"[{', '.join(texts[0][:4])}, ...]"
        else:
            yield from (f"{texts[i][j]} for {self.cell(i, j).label}" for i, j in right.wrong_cells(self.written()))

    def correction(self, reply: TypedCells) -> tuple[Text, Blocks]:
        if self.objection(reply):
            return "That is {} × {}, and the answer is {} × {}.".format(*shape(reply), *shape(self.value)), ()
        wrong = list(self.wrong_cells(reply))
        typed = [[f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in row] for row in reply]
        total = len(typed) * len(typed[0])
        right = total - len(wrong)
        sentences = [f"{right} of {total} cells {'is' if right == 1 else 'are'} right."]
        for i, j in wrong[:NAMED]:
            cell = self.cell(i, j)
            name = cell.label if self.rows else f'"{cell.label}"'
            sentences.append(f"{name} is {cell}, not {typed[i][j]}.")
        if len(wrong) > NAMED:
            sentences.append(f"{len(wrong) - NAMED} more {'is' if len(wrong) == NAMED + 1 else 'are'} wrong.")
        for i, j in wrong:
            typed[i][j] = f"[{typed[i][j]}]"
        more = (para("Your answer, with the wrong cells in brackets:"), self.labelled(typed))
        return (" " if len(wrong) == 1 else "\n").join(sentences), more

    def to_json(self) -> dict[str, object]:
        def listed(show: Callable[[Real], object]) -> object:
            rows = [list(map(show, row)) for row in self.value]
            return rows if self.rows else rows[0]

        record = {"label": self.label, "value": listed(json_number)}
        fractions = [cell for cell in self.numbers() if isinstance(cell, Fraction)]
        if fractions and all(map(has_exact_form, fractions)) and self.places is None:
            record["exact"] = listed(str)
        if self.rows:
            record["rows"] = list(self.rows)
        return record | {"columns": list(self.columns)}


@lru_cache(maxsize=4096, typed=True)
def _written(value: Real, places: int | None, notation: Notation) -> Typed | Real:
    """Most cells of a slip's answer are also cells of another's."""
    return value if isinstance(value, int) or not value else Number("", value, places, notation=notation).written()


def _on_one_line(rows: Sequence[Sequence[str]]) -> str:
    return "; ".join(map(" ".join, rows)) if len(rows) > 1 else f"[{', '.join(rows[0])}]"
