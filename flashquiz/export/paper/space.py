"""The space for an answer: enough for it, and giving nothing away."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from flashquiz import limits
from flashquiz.export.paper.document import AnswerLine, Boxes, Options, Part, Room
from flashquiz.export.paper.tables import column_runs
from flashquiz.question.answers import Answer, Choice, Gap, Grid, Items, Number, Prose, Word
from flashquiz.question.answers.choice import letter
from flashquiz.question.blocks import Blank, Paragraph, leaves, plain
from flashquiz.question.model import Question

HANDWRITTEN_LINE = 55  # characters
LINES_PER_MARK = 2
PIECE = 22  # lines
GRID_ROWS = 24  # what a page holds
_SHAPE = re.compile(r"\b(rows|columns|shape|size)\b", re.IGNORECASE)


def answer_space(question: Question, marks: int | None, lines: int | None, *, calculated: bool) -> list[Part]:
    """`marks` and `lines` are those that a paper gives it, if any."""
    is_gap = isinstance(question.answers[-1], Gap)
    if isinstance(question.answers[-1], Prose) and (lines is not None or ((marks or 0) > 1 and not is_gap)):
        return _room(LINES_PER_MARK * (marks or 0) if lines is None else lines, ruled=True)
    if lines is None:
        lines = max(_working_lines(question), LINES_PER_MARK * (marks or 0)) if calculated else 0
    parts = _room(lines, ruled=False)
    for at, answer in enumerate(question.answers):
        shape_is_asked = any(isinstance(it, Number) and _SHAPE.search(it.label) for it in question.answers[:at])
        if question.answers[1:]:  # as the mark scheme and the replies call it
            answer = replace(answer, label=f"({letter(at)}) {answer.label}")
        if isinstance(answer, Grid):
            parts += _grid(answer, hide_shape=shape_is_asked)
        else:
            parts += _space(answer, question)
    return parts


def _room(lines: int, *, ruled: bool) -> list[Part]:
    """In pieces that a page can hold."""
    lines = min(lines, limits.LINES)
    return [Room(min(PIECE, lines - first), ruled) for first in range(0, lines, PIECE)]


def _working_lines(question: Question) -> int:
    """Two lines a step. Counts go straight into their grid or list."""
    final = question.answers[-1]
    if all(isinstance(answer, Choice | Word) for answer in question.answers):
        return 2
    if isinstance(final, Items) or (isinstance(final, Grid) and all(isinstance(it, int) for it in final.value[0])):
        return 2
    return min(12, max(4, 2 * len(question.steps), 2 * len(question.answers)))


def _space(answer: Answer, question: Question) -> list[Part]:
    match answer:
        case Choice():
            return [
                *([Paragraph(f"{answer.label}:")] if answer.label else ()),
                Options(answer.options, answer.takes_one),
            ]
        case Items():  # in steps of three lines, so that the space does not count the items
            length = sum(len(word) + 3 for item in answer.value for word in item)
            return [Paragraph(f"{answer.label or 'Answer'}:"), Room(3 * ceil(length / 150 or 1), ruled=True)]
        case Prose():
            length = len(plain(answer.value))
            gaps = sum(isinstance(leaf, Blank) for leaf in leaves(question.prompt))
            if gaps and length <= 16 * gaps:
                return []
            return [Room(min(12, 1 + (length + 20) // HANDWRITTEN_LINE), ruled=True)]
        case Word() if len(answer.value) > HANDWRITTEN_LINE // 2:
            return [Room(ceil(len(answer.value) / HANDWRITTEN_LINE), ruled=True)]
        case Number() if answer.notation.unit:
            return [AnswerLine(f"{answer.label or 'Answer'} ({answer.notation.unit})")]
        case _:
            return [AnswerLine(answer.label or "Answer")]


def _grid(grid: Grid, *, hide_shape: bool) -> Iterator[Part]:
    rows, columns, label = grid.rows, grid.columns, grid.label or "Answer"
    if hide_shape:
        rows, columns = ("",) * _with_spare(len(rows)), ("",) * _with_spare(len(columns))
        label += " (label the rows and columns that you need, and leave the rest empty)"
    yield Paragraph(f"{label}:")
    cell = 2 if all(isinstance(value, int) for row in grid.value for value in row) else 6
    for run in column_runs([[name, "0" * cell] for name in columns], beside=[*rows, "0" * 8] if rows else []):
        for first in range(0, len(rows) or 1, GRID_ROWS):
            yield Boxes(rows[first : first + GRID_ROWS], columns[run])


def _with_spare(count: int) -> int:
    """At least one more, in steps that make most sizes look the same."""
    return next((size for size in (10, 14, 18) if size > count), 6 * (count // 6 + 1))
