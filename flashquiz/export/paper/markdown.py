"""Documents as Markdown. The front matter holds all that only pandoc and LaTeX need."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import cast

from flashquiz.export.paper.document import (
    AnswerLine,
    Boxes,
    Document,
    Ending,
    Options,
    Paper,
    Part,
    Room,
    Section,
)
from flashquiz.export.paper.height import may_overflow
from flashquiz.question.answers import lettered
from flashquiz.question.blocks import Block, Blocks, Formula, Image, Math, Paragraph, Table, leaves
from flashquiz.render.latex import literal, stand_in, to_latex
from flashquiz.render.markdown import one_line, to_markdown
from flashquiz.render.tex import TexError

PREAMBLE = Path(__file__).with_name("preamble.tex")
# Keeps each question on one page. That takes tables that never break, so it is left out if one has to.
WHOLE = Path(__file__).with_name("whole.tex")
_SEAL = "# Written by flashquiz, checksum "
_RULE = r"\_"


def body_of(document: Document) -> str:
    return "\n\n".join(_document(document))


def has_long_part(document: Document) -> bool:
    return any(may_overflow(part) for section in document.sections for part in section.parts)


def markdown_file(bodies: Sequence[str], paper: Paper, *, apart: bool, may_break: bool) -> str:
    """Each document starts a new page, or if `apart` a new sheet of paper."""
    body = "\n\n".join(bodies)
    return _sealed(f"{_front_matter(body, paper, apart and len(bodies) > 1, may_break)}\n{body}\n")


def is_ours(path: Path) -> bool:
    """Whether it is just as it was written. Teachers edit these files."""
    text = path.read_bytes().decode(errors="replace")
    return text == _sealed(re.sub(f"{_SEAL}.*\n", "", text, count=1))


def _sealed(text: str) -> str:
    """With a checksum, as a comment in the front matter."""
    return text.replace("\n", f"\n{_SEAL}{zlib.crc32(text.encode()):08x}\n", 1)


def cautions(section: Section) -> Iterator[str]:
    """What will not print as its author meant."""
    options = [option for part in section.parts if isinstance(part, Options) for option in part.options]
    blocks = tuple(part for part in section.parts if isinstance(part, Block))
    for leaf in leaves(sum(options, blocks)):
        if isinstance(leaf, Math | Formula):
            try:
                to_latex(leaf.tex)
            except TexError as error:
                yield f"a formula is printed as its source, because {error}."
        elif isinstance(leaf, Image) and leaf.path.suffix not in (".png", ".jpg", ".jpeg"):
            yield f"pandoc may not print a {leaf.path.suffix} image. The PDF format does."
        elif isinstance(leaf, str) and not leaf.isascii():
            lacking = [it for it in dict.fromkeys(leaf) if not stand_in(it)]
            if lacking:
                yield f'pandoc\'s default fonts lack "{lacking[0]}". The PDF format uses all of your fonts.'


def _front_matter(body: str, paper: Paper, apart: bool, may_break: bool) -> str:
    stand_ins = {character: stand_in(character) for character in sorted(set(body))}
    defined = [
        f"\\AtBeginDocument{{\\newunicodechar{{{character}}}{{{latex}}}}}\n"  # or xelatex's maths takes primes back
        for character, latex in stand_ins.items()
        if latex not in (None, character)
    ]
    packages = [name for name, used in (("newunicodechar", defined), ("cancel", r"\cancel" in body)) if used]
    latex = [PREAMBLE.read_text(encoding="utf-8"), *(f"\\usepackage{{{it}}}\n" for it in packages), *defined]
    if not may_break:
        latex.append(WHOLE.read_text(encoding="utf-8"))
    header = indent(f"```{{=latex}}\n{''.join(latex)}```\n", "  ")
    sides = "classoption: twoside\n" if apart else ""
    return f"---\npapersize: {paper}\ngeometry: margin=2cm\n{sides}header-includes: |\n{header}---\n"


def _document(document: Document) -> Iterator[str]:
    yield "# " + one_line(": ".join(filter(None, (document.title, document.subtitle))))
    if student := literal(document.student):
        yield f"```{{=latex}}\n\\pagestyle{{myheadings}}\\markboth{{{student}}}{{{student}}}\n```"
    if document.total:
        name = one_line(document.student) + " ·" if student else _RULE * 28
        yield f"Name: {name} Date: {_RULE * 12} Marks: {_RULE * 4} / {document.total}"
    elif student:
        yield one_line(document.student)
    yield f"*{document.stamp}*"
    yield from (to_markdown((Paragraph(text),)) for text in document.rubric)
    if any(section.code for section in document.sections):
        yield "To open a problem again, with its steps: `flashquiz practice --code CODE`"
    for section in document.sections:
        heading = one_line(f"{section.above} · {section.heading}" if section.above else section.heading)
        yield f"## {heading} ({section.marks})" if section.marks else f"## {heading}"
        if section.code:
            yield f"Code: `{section.code}`"
        for are_blocks, group in groupby(section.parts, key=lambda part: isinstance(part, Block)):
            parts = tuple(group)
            yield from [to_markdown(cast(Blocks, parts))] if are_blocks else map(_space, parts)


def _space(part: Part) -> str:
    match part:
        case Room(lines, ruled):
            return "\n\n".join(["&nbsp;  \n" + _RULE * 63 if ruled else "&nbsp;"] * lines)
        case AnswerLine(label):
            return f"&nbsp;  \n{one_line(label)}: {_RULE * 24}"
        case Options(options):
            return to_markdown(tuple(it for at, option in enumerate(options) for it in lettered(at, option)))
        case Boxes(rows, columns):
            cells = ("___",) * len(columns)
            header = tuple(name or "___" for name in columns)
            if not rows:
                return to_markdown((Table(header, (cells,)),))
            body = tuple((name or "______", *cells) for name in rows)
            return to_markdown((Table(("", *header), body, labelled=True),))
        case Ending():
            return "*End of paper*"
        case _:
            return to_markdown((part,))
