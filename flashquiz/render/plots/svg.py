"""A plot as SVG. It takes the colour of the text around it, so it suits both day and night."""

from collections.abc import Callable, Iterable
from html import escape

from flashquiz.question.plot import Plot, Point
from flashquiz.render.plots.layout import WIDTH, laid_out


def to_svg(plot: Plot, escaped: Callable[[str], str], attributes: str = "") -> str:
    page = laid_out(plot)
    labels = (
        f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escaped(text.replace(chr(92), "⧵"))}</text>'
        for (x, y), text, anchor in page.labels  # MathJax would take \( for the start of a formula
    )
    boxes = (f"M{left:g} {bottom:g}V{top:g}H{right:g}V{bottom:g}Z" for left, bottom, right, top in page.boxes)
    dots = (f'<circle cx="{x:g}" cy="{y:g}" r="3"/>' for x, y in page.dots)
    return (
        f'<svg class="plot" role="img" viewBox="0 0 {WIDTH} {page.height:g}"{attributes}>'
        f'<g fill="none" stroke="currentColor"><path d="{_path(page.grid)}" opacity="0.2"/>'
        f'<path d="{_path([page.axes])}"/></g><g fill="currentColor" font-size="12">{"".join(labels)}</g>'
        f'<g class="data" fill="currentColor" stroke="currentColor"><path d="{"".join(boxes)}" fill-opacity="0.3"/>'
        f'<path d="{_path(page.lines)}" fill="none" stroke-width="2"/>{"".join(dots)}</g></svg>'
    )


def svg_file(plot: Plot) -> str:
    """One that stands alone, in black on white."""
    size = f' width="{WIDTH}" height="{laid_out(plot).height:g}" style="background:#fff"'
    return to_svg(plot, escape, f' xmlns="http://www.w3.org/2000/svg" font-family="Libertinus Serif, serif"{size}')


def _path(lines: Iterable[Iterable[Point]]) -> str:
    return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in line) for line in lines)
