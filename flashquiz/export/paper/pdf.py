"""Setting PDFs with Typst, which sees only a temporary folder of our own."""

import json
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from flashquiz import render
from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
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
from flashquiz.export.paper.images import Images
from flashquiz.question.blocks import Paragraph, Strong, plain
from flashquiz.render.tex import TexError
from flashquiz.render.typst import array, joined, to_typst
from flashquiz.render.typst_maths import literal

if TYPE_CHECKING:
    import typst

TYPST = "typst>=0.15.2,<0.16"
PAPERS = {"a4": "a4", "letter": "us-letter"}
DENSE_SIZES = (9, 8, 7, 6)  # points


def available() -> bool:
    return find_spec("typst") is not None


def require() -> None:
    if not available():
        # Never our own name: on the package index it belongs to another program.
        command = shlex.join((sys.executable, "-m", "pip", "install", TYPST))
        raise InputError(
            f"PDFs need Typst. Install it with: {command}\n"
            'With pipx or uv, install ".[pdf]" from the flashquiz folder again, adding --force.'
        )


def is_ours(path: Path, title: str = "") -> bool:
    """Set by Typst with our fixed date, and not added to since, as by a reader's notes."""
    data = path.read_bytes()
    marks = (rb"/Creator ?\(Typst ", rb"/CreationDate ?\(D:19700101", rb"/Title ?\(" + title.encode() if title else b"")
    return all(re.search(mark, data) for mark in marks) and data.count(b"%%EOF") == 1


class Press:
    """One compiler for a whole run: it remembers its fonts, and every question that it has set."""

    def __init__(self, folder: Path, paper: Paper) -> None:
        self.folder, self.paper = folder, PAPERS[paper]
        self.system_fonts = False

    @cached_property
    def compiler(self) -> "typst.Compiler":
        import typst

        return typst.Compiler(root=self.folder, ignore_system_fonts=not self.system_fonts)

    def typeset(self, layout: str, data: Mapping[str, object], *, archival: bool = True) -> bytes:
        """Raises InputError, with no place. PDF/A makes a missing glyph an error, and not a box."""
        import typst

        try:
            pdf = self.compiler.compile(
                self.folder / layout,
                sys_inputs={"data": json.dumps({**data, "paper": self.paper})},
                pdf_standards=["a-2b"] if archival else [],
                timestamp=0,  # the same input gives the same bytes
                pdf_tags=False,
            )
        except typst.TypstError as error:
            glyph = re.search(r'the text `?"(.*)"`? could not be displayed', error.message)
            if glyph and not self.system_fonts:  # they are slow to load, and differ between machines
                self.system_fonts = True
                del self.compiler
                return self.typeset(layout, data)
            if glyph:
                raise InputError(f'no font on this computer has "{glyph[1]}". Install one that does.') from None
            reason = error.message.removeprefix("panicked with: ").strip('"')
            raise InputError(f"printing failed: {reason}.") from None
        assert isinstance(pdf, bytes)
        return pdf

    def document(self, document: Document) -> bytes:
        try:
            return self._fitted(_data(document, document.sections))
        except InputError:  # each part alone, to find the one that fails
            self._fitted(_data(document, ()))
            for section in document.sections:
                with naming(section.card):
                    self._fitted(_data(document, [section]))
            raise

    def _fitted(self, data: Mapping[str, object]) -> bytes:
        """A dense document has the largest type that leaves it on one page."""
        for size in DENSE_SIZES:
            pdf = self.typeset("sheet.typ", {**data, "dense-size": size})
            if not data["dense"] or _pages(pdf) == 1:
                break
        return pdf

    def bundle(self, title: str, pdfs: Sequence[bytes], *, apart: bool = True) -> bytes:
        """Finished PDFs as one, with no second typesetting. If `apart`, each starts a new sheet of paper."""
        listed = []
        for number, pdf in enumerate(pdfs):
            (self.folder / f"{number}.pdf").write_bytes(pdf)
            listed.append((f"{number}.pdf", _pages(pdf)))
        return self.typeset("bundle.typ", {"title": title, "files": listed, "apart": apart}, archival=False)


def _pages(pdf: bytes) -> int:
    return int(re.findall(rb"/Type ?/Pages\s*/Count (\d+)", pdf)[0])


def press(paper: Paper, images: Images, scratch: Path) -> Press:
    folder = scratch.resolve() / "typst"
    (folder / "images").mkdir(parents=True)
    for layout in (Path(render.__file__).with_name("blocks.typ"), *Path(__file__).parent.glob("*.typ")):
        shutil.copyfile(layout, folder / layout.name)
    for name, data in images.contents():
        (folder / name).write_bytes(data)
    return Press(folder, paper)


@contextmanager
def naming(card: Card | None) -> Iterator[None]:
    """Places a failure to typeset at its card."""
    try:
        yield
    except (TexError, InputError) as error:
        if card is None or (isinstance(error, InputError) and error.file):
            raise
        message = f'in the card "{card.id}", {str(error).removesuffix(".")}.'
        raise InputError(message, card.deck.file, card.line) from None


def _data(document: Document, sections: Sequence[Section]) -> dict[str, object]:
    return {
        "title": document.title,
        "subtitle": document.subtitle,
        "stamp": document.stamp,
        "total": document.total,
        "student": document.student,
        "rubric": document.rubric,
        "dense": document.is_dense,
        "sections": [_section(section) for section in sections],
    }


def _section(section: Section) -> dict[str, object]:
    with naming(section.card):
        parts = [(joined(map(_part, run)), any(map(may_overflow, run))) for run in _runs(section.parts)]
    return {name: getattr(section, name) for name in ("above", "heading", "marks", "code")} | {"parts": parts}


def _runs(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """Each part, with the title that leads into it: no page may end between them."""
    run: list[Part] = []
    for part in parts:
        run.append(part)
        leads = isinstance(part, Paragraph) and (isinstance(part.text, Strong) or plain(part).endswith(":"))
        if not leads or len(run) > 1:
            yield run
            run = []
    if run:
        yield run


def _part(part: Part) -> str:
    match part:
        case Room(lines, ruled):
            return f"{'ruled' if ruled else 'room'}({lines})"
        case AnswerLine(label):
            return f"answer-line({literal(label)})"
        case Boxes(rows, columns):
            return f"boxes({array(map(literal, rows))},{array(map(literal, columns))})"
        case Options(options, takes_one):
            return f"options({array(map(to_typst, options))},{str(takes_one).lower()})"
        case Ending():
            return "ending"
        case _:
            return to_typst((part,))
