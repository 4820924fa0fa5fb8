"""A plot in LaTeX's own picture environment, which needs only the xcolor that pandoc loads."""

from itertools import pairwise

from flashquiz.question.plot import Plot, Point
from flashquiz.render.latex import literal
from flashquiz.render.plots.layout import WIDTH, laid_out

_ANCHORS = {"start": "l", "middle": "c", "end": "r"}


def to_picture(plot: Plot) -> str:
    page = laid_out(plot)

    def at(point: Point) -> str:
        return f"({point[0]:g},{round(page.height - point[1], 1):g})"

    def line(start: Point, end: Point) -> str:
        middle = (round((start[0] + end[0]) / 2, 2), (start[1] + end[1]) / 2)
        return rf"\qbezier{at(start)}{at(middle)}{at(end)}"

    frames = [[(a, b), (a, d), (c, d), (c, b), (a, b)] for a, b, c, d in page.boxes]
    pieces = [r"\color{black!15}", *(line(*ends) for ends in page.grid), r"\color{black!25}"]
    pieces += [
        rf"\put{at((left, bottom))}{{\rule{{{right - left:.1f}\unitlength}}{{{bottom - top:.1f}\unitlength}}}}"
        for left, bottom, right, top in page.boxes
    ]
    pieces += [r"\color{black}", *(line(*ends) for ends in pairwise(page.axes))]
    pieces += [rf"\put{at(it.at)}{{\makebox[0pt][{_ANCHORS[it.anchor]}]{{{literal(it.text)}}}}}" for it in page.labels]
    pieces += [r"\thicklines", *(line(*ends) for each in (*frames, *page.lines) for ends in pairwise(each))]
    pieces += [rf"\put{at(dot)}{{\circle*{{6}}}}" for dot in page.dots]
    opening = rf"\par\noindent{{\small\setlength{{\unitlength}}{{0.8pt}}\begin{{picture}}({WIDTH},{page.height:g})"
    return "\n".join((opening, *pieces, r"\end{picture}}\par"))
