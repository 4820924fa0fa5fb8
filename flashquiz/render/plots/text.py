"""A plot in characters. Every tick has a row or a column of its own, so that values can be read off."""

from itertools import pairwise

from flashquiz.question.plot import Axis, Plot, Point
from flashquiz.render.characters import width

ROWS, COLUMNS = 10, 60  # at most, where the ticks allow


def to_lines(plot: Plot, room: int) -> list[str]:
    x, y = plot.x, plot.y
    margin = max(width(text) for _, text in y.ticks)
    columns, rows = _steps(x, min(COLUMNS, room - margin - 8)), len(y.ticks) - 1 if y.names else _steps(y, ROWS)

    def cell(point: Point) -> tuple[int, int]:
        up = round(point[1]) - round(y.ticks[0][0]) if y.names else round(y.share(point[1]) * rows)
        return round(x.share(point[0]) * columns), up

    marks = {cell((across, up)): "·" for across, _ in x.ticks for up, _ in y.ticks}
    for box in plot.boxes:
        (left, bottom), (right, top) = cell((box.left, box.bottom)), cell((box.right, box.top))
        # An upright bar starts a row above 0, and leaves a gap before the next. A flat one starts at its tick.
        across = range(left, right + 1) if y.names else range(left + 1, right)
        marks |= {(i, j): "▒" for i in across for j in range(bottom + (not y.names), top + 1)}
    for start, end in (map(cell, ends) for line in plot.lines for ends in pairwise(line)):
        count = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
        mark = "*" if not y.names else "─" if count else "│"
        for step in range(count + 1):
            i, j = (round(a + (b - a) * step / (count or 1)) for a, b in zip(start, end, strict=True))
            marks[i, j] = mark
    marks |= {cell(dot): "o" for dot in plot.dots}

    names = {cell((x.low, value))[1]: text for value, text in y.ticks}
    body = [
        f"{' ' * (margin - width(names.get(j, '')))}{names.get(j, '')} {'┤' if j in names else '│'}"
        + "".join(marks.get((i, j), " ") for i in range(columns + 1))
        for j in range(rows, -1, -1)
    ]
    places = {cell((value, y.low))[0]: text for value, text in x.ticks}
    axis = " " * (margin + 1) + "└" + "".join("┬" if i in places else "─" for i in range(columns + 1))
    numbers = ""
    for i, text in places.items():
        if (start_at := margin + 2 + i - len(text) // 2) > len(numbers):
            numbers = numbers.ljust(start_at) + text
    foot = [f"{numbers}  {x.label}"] if len(numbers) + 2 + width(x.label) <= room else [numbers, x.label[:room]]
    return [*([y.label[:room]] if y.label else ()), *body, axis, *foot]


def _steps(axis: Axis, most: int) -> int:
    """The cells along an axis: the same number between any two ticks, and if it can, a whole number for each unit."""
    gaps = len(axis.ticks) - 1
    each, span = max(1, most // gaps), (axis.high - axis.low) / gaps
    if span % 1 == 0 and span <= each:
        each -= each % int(span)
    return gaps * each
