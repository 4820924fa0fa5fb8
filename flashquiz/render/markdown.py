"""Blocks as Markdown that reads well as it is, and means the same to GitHub and to pandoc."""

import re
from base64 import b64encode
from urllib.parse import quote

from flashquiz.question.blocks import (
    Blank,
    Block,
    Blocks,
    Bullets,
    Code,
    Emphasis,
    Formula,
    Image,
    Link,
    Listing,
    Math,
    Paragraph,
    Quote,
    Sound,
    Strong,
    Table,
    Text,
)
from flashquiz.question.plot import Plot
from flashquiz.render.latex import to_latex
from flashquiz.render.plots.picture import to_picture
from flashquiz.render.plots.svg import svg_file
from flashquiz.render.tex import TexError

WIDEST = 60  # pandoc shares a page between columns by their rules, so one long cell would squeeze the rest
NOTHING = "<!-- -->"  # parts two things that would otherwise be read as one

# Only what could be read as markup is escaped, so that P(a | b), x_1 and [1, 2] stay as they are.
_MARKUP = re.compile(
    r"""[\\`*$^~@] | (?<![^\W_])_ | _(?![^\W_]) | <(?![ =\d]) | &(?=\#?\w+;)
      | \[(?![-−\d][-−\d.,;/ ]*\](?![(\[{:])(?!$)) | \](?=[(\[{:]|$) | (?<=-)- | (?<=\.\.)\. | !$
      | ^\{ | \{(?=\s*(?:[\#.=}-]|[\w-]+=)) | \#(?=\#*\s*$)""",
    re.VERBOSE,
)
_LINE_START = re.compile(
    r"""^(?: (?=[#>|:=%] | [-+](?![\d.]))
           | \(? (?:\d+|[a-zA-Z]|[ivxlcdm]+|[IVXLCDM]+) (?=[.)](?:\s|$))
           | [Tt]able(?=:) )""",
    re.VERBOSE,
)


def to_markdown(blocks: Blocks) -> str:
    """A formula that cannot be set is shown as code."""
    written: list[str] = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if isinstance(before, Bullets) and isinstance(block, Bullets):
            written.append(NOTHING)
        written.append(_block(block))
    return "\n\n".join(filter(None, written))


def one_line(text: Text, *, in_table: bool = False) -> str:
    """Text for a heading or a cell."""
    return _text(text, in_table).replace("\n", " ").strip()


def _block(block: Block) -> str:
    match block:
        case Paragraph(text):
            lines = [_LINE_START.sub(r"\g<0>\\", line.strip(" ")) for line in _text(text).strip().split("\n")]
            written = "  \n".join(line or "&nbsp;" for line in lines) if any(lines) else ""
            # pandoc would float an image that is alone in its paragraph away from its question.
            return written + "&nbsp;" if written.startswith("![") else written
        case Formula(tex):
            try:
                # On a line of its own, "+ x" or "> 0" would open a list or a quotation.
                return "$$\n" + re.sub(r"^(?=[+>|:=]|\w+[.)] )", "{}", to_latex(tex)) + "\n$$"
            except TexError:
                return _block(Listing(tex))
        case Table():
            return _table(block)
        case Bullets(items, start):
            marks = ["- " if start is None else f"{start + at}. " for at in range(len(items))]
            bodies = [_indented(to_markdown(item), mark) for item, mark in zip(items, marks, strict=True)]
            return ("\n\n" if any("\n\n" in body for body in bodies) else "\n").join(bodies)
        case Plot():
            return _plot(block)
        case Listing(source):
            fence = _ticks(source, 3)
            return f"{fence}\n{source}\n{fence}"
        case Quote(blocks):
            return "\n".join(f"> {line}" if line else ">" for line in to_markdown(blocks).split("\n"))


def _plot(plot: Plot) -> str:
    """A viewer shows the image and folds the rest away. pandoc drops the HTML, and has LaTeX draw the same."""
    image = f'<img alt="A plot" src="data:image/svg+xml;base64,{b64encode(svg_file(plot).encode()).decode()}">'
    return f"{image}\n\n<details>\n\n```{{=latex}}\n{to_picture(plot)}\n```\n\n</details>"


def _indented(body: str, mark: str) -> str:
    return mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), body or "&nbsp;")


def _table(table: Table) -> str:
    rows = [[one_line(cell, in_table=True) for cell in row] for row in (table.header, *table.rows)]
    widths = [min(WIDEST, max(3, *map(len, column))) for column in zip(*rows, strict=True)]
    left = [not table.labelled or at == 0 for at in range(len(widths))]

    def line(cells: list[str]) -> str:
        sized = zip(cells, widths, left, strict=True)
        return f"| {' | '.join(cell.ljust(w) if is_left else cell.rjust(w) for cell, w, is_left in sized)} |"

    rule = ["-" * w if is_left else "-" * (w - 1) + ":" for w, is_left in zip(widths, left, strict=True)]
    return "\n".join(map(line, (rows[0], rule, *rows[1:])))


def _text(text: Text, in_table: bool = False) -> str:
    match text:
        case str():
            escaped = _MARKUP.sub(r"\\\g<0>", re.sub(r"[\0-\t\v-\x1f\x7f]", " ", text))
            return escaped.replace("|", r"\|") if in_table else escaped
        case tuple():
            return _run([_text(piece, in_table) for piece in _merged(text)])
        case Math(tex):
            try:
                return f"${to_latex(tex, in_table=in_table)}$"
            except TexError:
                return _text(Code(tex), in_table)
        case Code(source):  # GitHub and pandoc disagree on a bar inside code in a table
            parts = source.split("|") if in_table else [source]
            return r"\|".join(_code(part.replace("\n", " ")) for part in parts)
        case Strong() | Emphasis():
            mark, inner = "**" if isinstance(text, Strong) else "*", _text(text.text, in_table)
            core = inner.strip()
            return inner.replace(core, mark + core + mark, 1) if core else inner
        case Link():
            url = quote(text.url, safe="/:?=&#%+,;@")
            return f"[{_label(text.text, in_table)}]({url})"
        case Image(path, alt):
            return f"![{_label(alt, in_table)}]({quote(path.as_posix())})"
        case Sound():
            return _text(text.named, in_table)
        case Blank():
            return r"\_" * 12


def _label(text: Text, in_table: bool) -> str:
    return re.sub(
        r"(\\.|`[^`]*`|\$[^$]*\$)|[\[\]]", lambda it: it[1] or "\\" + it[0], one_line(text, in_table=in_table)
    )


def _merged(pieces: tuple[Text, ...]) -> list[Text]:
    """The pieces with no nested runs, and neighbouring strings as one: markup may span them."""
    merged: list[Text] = []
    for piece in pieces:
        for part in _merged(piece) if isinstance(piece, tuple) else [piece]:
            if isinstance(part, str) and merged and isinstance(merged[-1], str):
                merged[-1] += part
            else:
                merged.append(part)
    return merged


def _run(pieces: list[str]) -> str:
    written: list[str] = []
    for piece in filter(None, pieces):
        joint = written[-1][-1] + piece[0] if written else ""
        written += [NOTHING, piece] if re.fullmatch(r"\$[\d$]|``|\*\*", joint) else [piece]
    return "".join(written)


def _code(source: str) -> str:
    if not source.strip():
        return source
    ticks, pad = _ticks(source, 1), " " if "`" in source[0] + source[-1] else ""
    return f"{ticks}{pad}{source}{pad}{ticks}"


def _ticks(source: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", source))])
