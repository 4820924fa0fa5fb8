"""Where each piece of a plot lies on a page whose origin is at its top left."""

from typing import Literal, NamedTuple

from flashquiz.question.plot import Box, Plot, Point

WIDTH, LETTER, LINE = 320, 7, 13  # in units in which the type is 12 high
TALL, BAND = 170, 30  # the frame of a plot, and that of each name


class Label(NamedTuple):
    at: Point  # on its baseline
    text: str
    anchor: Literal["start", "middle", "end"]


class Layout(NamedTuple):
    height: float
    grid: list[tuple[Point, Point]]
    axes: tuple[Point, ...]
    labels: list[Label]
    boxes: list[Box]
    lines: list[list[Point]]
    dots: list[Point]


def laid_out(plot: Plot) -> Layout:
    x, y = plot.x, plot.y
    left = min(WIDTH / 2, 10 + LETTER * max(len(text) for _, text in y.ticks))
    right, top = WIDTH - 4 - LETTER * len(x.ticks[-1][1]) / 2, 2 * LINE if y.label else LINE
    bottom = top + (min(BAND, 2 * TALL / len(y.ticks)) * len(y.ticks) if y.names else TALL)

    def placed(across: float, up: float) -> Point:
        return round(left + x.share(across) * (right - left), 1), round(bottom - y.share(up) * (bottom - top), 1)

    grid = [(placed(value, y.low), placed(value, y.high)) for value, _ in x.ticks]
    grid += [(placed(x.low, value), placed(x.high, value)) for value, _ in y.ticks if not y.names]
    every = 1 if len(x.ticks) * LETTER * (1 + max(len(text) for _, text in x.ticks)) < right - left else 2
    labels = [Label((placed(value, y.low)[0], bottom + LINE + 2), text, "middle") for value, text in x.ticks[::every]]
    labels += [Label((left - 5, placed(x.low, value)[1] + 4), text, "end") for value, text in y.ticks]
    labels += Label(((left + right) / 2, bottom + 2 * LINE + 5), x.label, "middle"), Label((0, LINE), y.label, "start")
    return Layout(
        bottom + 3 * LINE,
        grid,
        (placed(x.low, y.high), placed(x.low, y.low), placed(x.high, y.low)),
        [label for label in labels if label.text],
        [Box(*placed(box.left, box.bottom), *placed(box.right, box.top)) for box in plot.boxes],
        [[placed(*point) for point in line] for line in plot.lines],
        [placed(*dot) for dot in plot.dots],
    )
