"""Plots of a recipe's values."""

import ast
import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any

from flashquiz.errors import InputError, suggestion
from flashquiz.problems.recipes.language import Language
from flashquiz.problems.recipes.matrices import is_matrix
from flashquiz.problems.recipes.summaries import quantile
from flashquiz.question.blocks import Block
from flashquiz.question.expression import number
from flashquiz.question.plot import Axis, Box, Plot, Point, bands, bar
from flashquiz.question.rounding import exact, with_powers_of_ten

SAMPLES = 60  # along a curve
MOST_NAMES, LONGEST_LABEL = 20, 60

_KEYWORDS = {"plot": "x y", "scatter": "x y line", "bars": "x y", "histogram": "x y width", "boxplot": "x y names"}
NAMES = tuple(_KEYWORDS)


def plot(name: str, call: ast.Call, language: Language) -> Block:
    options = {it.arg or "": language.value(it.value) for it in call.keywords}
    known = _KEYWORDS[name].split()
    for key in options:
        if key not in known:
            raise InputError(f'{name} has no option "{key}". {suggestion(key, known)}')
    sources = [ast.unparse(each).replace("_", " ") if isinstance(each, ast.Name) else "" for each in call.args]

    def label(key: str, default: str) -> str:
        return str(options.get(key, default))[:LONGEST_LABEL]

    if name == "plot" and len(call.args) == 3:
        return _curve(call.args, language, label("x", "x"), label("y", "y"))
    match name, list(map(language.value, call.args)):
        case "plot" | "scatter", [xs, ys]:
            points = tuple(zip(_floats(xs), _floats(ys, len(xs)), strict=True))
            axis = _roomy_axis if name == "scatter" else _axis
            x, y = (
                axis(label(key, it or key), each)
                for key, it, each in zip("xy", sources, zip(*points, strict=True), strict=True)
            )
            lines = (tuple(sorted(points)),) if name == "plot" else _line(options.get("line"), x, y)
            return Plot(x, y, lines=lines, dots=points if name == "scatter" or len(points) <= MOST_NAMES else ())
        case "bars", [tuple() as names, counts]:
            sizes = _floats(counts, len(names))
            boxes = tuple(bar(at, min(0, size), max(0, size)) for at, size in enumerate(sizes))
            return Plot(_axis(label("x", sources[1] or "count"), (0, *sizes), 10), _bands(label("y", ""), names), boxes)
        case "histogram", [xs]:
            return _histogram(_floats(xs), options.get("width"), label("x", sources[0] or "value"), label("y", "count"))
        case "boxplot", [_, *_] as samples:
            rows = _bands(label("y", ""), options.get("names", tuple(sources) if samples[1:] else ("",)), len(samples))
            return _boxplot(
                list(map(_floats, samples)), label("x", "value" if samples[1:] else sources[0] or "value"), rows
            )
    forms = {"plot": "xs, ys) or plot(x^2, -3, 3", "scatter": "xs, ys", "bars": "names, counts"}
    raise InputError(f"write it as {name}({forms.get(name, 'xs')}).")


def _floats(values: Any, count: int | None = None) -> list[float]:
    if not isinstance(values, tuple) or not values or is_matrix(values) or count not in (None, len(values)):
        raise InputError("a plot needs lists of numbers" + (", all as long." if count else "."))
    return [_plottable(each) for each in values]


def _plottable(value: Any) -> float:
    if not -1e100 < number(value) < 1e100:
        raise OverflowError
    return float(value)


def _stride(span: float, most: int) -> Fraction:
    """The least of 1, 2, 5, 10 and so on that covers the span in so many steps."""
    power = Fraction(10) ** math.floor(math.log10(span / most))
    return next(power * times for times in (1, 2, 5, 10, 20) if power * times * most >= span * (1 - 1e-9))


def _axis(label: str, values: Sequence[float], most: int = 8, stride: Fraction | None = None) -> Axis:
    low, high = min(values), max(values)
    if high - low <= max(1e-100, 1e-9 * abs(high)):
        low, high = low - (abs(low) or 1), high + (abs(high) or 1)
    stride = stride or max(_stride(high - low, most), Fraction(all(value % 1 == 0 for value in values)))
    ticks = [stride * at for at in range(math.floor(low / stride + 1e-9), math.ceil(high / stride - 1e-9) + 1)]
    return Axis(label, float(ticks[0]), float(ticks[-1]), tuple((float(it), _tick(it)) for it in ticks))


def _roomy_axis(label: str, values: Sequence[float]) -> Axis:
    """With one more tick at an end where a dot would touch the frame."""
    axis = _axis(label, values)
    stride = _stride(axis.high - axis.low, len(axis.ticks) - 1)
    margin = (axis.high - axis.low) / 50
    return _axis(label, (min(values) - margin, max(values) + margin), stride=stride)


def _tick(value: Fraction) -> str:
    text = exact(value)
    return with_powers_of_ten(f"{float(value):g}".replace("-", "−") if len(text) > 9 else text)


def _bands(label: str, names: Any, count: int | None = None) -> Axis:
    if not isinstance(names, tuple) or not 0 < len(names) <= MOST_NAMES or count not in (None, len(names)):
        raise InputError(f"give a name for each, and {MOST_NAMES} at most.")
    texts = [name if isinstance(name, str) else _tick(Fraction(str(number(name)))) for name in names]
    return bands(label, [text[:MOST_NAMES] for text in texts])


def _line(coefficients: Any, x: Axis, y: Axis) -> tuple[tuple[Point, ...], ...]:
    """The part of y = a + bx that lies in the frame."""
    if coefficients is None:
        return ()
    intercept, slope = _floats(coefficients, 2)
    crossings = sorted((edge - intercept) / slope for edge in (y.low, y.high)) if slope else [x.low, x.high]
    ends = max(x.low, crossings[0]), min(x.high, crossings[1])
    is_inside = ends[0] < ends[1] and (slope or y.low <= intercept <= y.high)
    return (tuple((end, intercept + slope * end) for end in ends),) if is_inside else ()


def _curve(arguments: list[ast.expr], language: Language, x_label: str, y_label: str) -> Plot:
    """Of a formula in x, which breaks off wherever it is undefined."""
    low, high = (_plottable(language.value(each)) for each in arguments[1:])
    language.meter.spend(SAMPLES * len(list(ast.walk(arguments[0]))))
    points: list[Point | None] = []
    for across in (low + (high - low) * at / SAMPLES for at in range(SAMPLES + 1)):
        points.append(None)
        with suppress(ArithmeticError, ValueError):
            points[-1] = (
                across,
                _plottable(Language({**language.names, "x": across}, language.meter).value(arguments[0])),
            )
    lines = tuple(tuple(filter(None, run)) for is_defined, run in groupby(points, bool) if is_defined)
    if not lines:
        raise InputError("the formula is undefined all along the plot.")
    return Plot(_axis(x_label, (low, high), 10), _axis(y_label, [up for line in lines for _, up in line]), lines=lines)


def _histogram(values: list[float], width: Any, x_label: str, y_label: str) -> Plot:
    """A bin holds its upper edge and not its lower, but the first holds both, as in R."""
    if width is not None and not (isinstance(width, Fraction) and max(values) - min(values) < MOST_NAMES * width):
        raise InputError(f"the width must be above 0, and give {MOST_NAMES} bins at most.")
    x = _axis(x_label, values, 7, width)
    edges, counts = [edge for edge, _ in x.ticks], [0] * (len(x.ticks) - 1)
    for value in values:
        counts[max(0, math.ceil(x.share(value) * len(counts) - 1e-9) - 1)] += 1
    boxes = tuple(Box(edges[at], 0, edges[at + 1], count) for at, count in enumerate(counts) if count)
    return Plot(x, _axis(y_label, (0, *counts), 10), boxes)


def _boxplot(samples: list[list[float]], label: str, rows: Axis) -> Plot:
    """A whisker reaches the last value within one and a half boxes, and any beyond it is a dot."""
    boxes, dots = [], list[Point]()
    lines: list[tuple[Point, ...]] = []
    for at, values in enumerate(samples):
        first, median, third = (float(quantile(values, share)) for share in (0.25, 0.5, 0.75))
        reach = 1.5 * (third - first)
        inside = [value for value in values if first - reach <= value <= third + reach]
        boxes.append(bar(at, first, third))
        lines += ((min(*inside, first), -at), (first, -at)), ((third, -at), (max(*inside, third), -at))
        lines.append(((median, -at - 0.3), (median, 0.3 - at)))
        dots += [(value, -at) for value in values if value not in inside]
    return Plot(
        _axis(label, [value for values in samples for value in values], 10),
        rows,
        tuple(boxes),
        tuple(lines),
        tuple(dots),
    )
