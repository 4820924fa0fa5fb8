"""Documents on their way into a folder, in either format, and the names of their files."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from flashquiz.export.paper import markdown, pdf
from flashquiz.export.paper.document import Document, Paper
from flashquiz.export.paper.images import Images
from flashquiz.files import Batch

Format: TypeAlias = Literal["md", "pdf"]


class Printed(NamedTuple):
    title: str
    content: bytes  # a PDF, or the body of a Markdown file
    may_break: bool = False  # whether a part of that body may be longer than a page


class Printer:
    def __init__(self, batch: Batch, format: Format, paper: Paper, images: Images) -> None:
        self.batch, self.format, self.paper = batch, format, paper
        self.press = pdf.press(paper, images, batch.scratch) if format == "pdf" else None
        if not self.press:
            for name, data in images.contents():
                batch.copy(name, data)

    def printed(self, document: Document) -> Printed:
        """Any core may do this."""
        if self.press:
            return Printed(document.title, self.press.document(document))
        return Printed(document.title, markdown.body_of(document).encode(), markdown.has_long_part(document))

    def write(self, stem: str, *printed: Printed, apart: bool = True) -> Path:
        """If `apart`, each starts a new sheet of paper, so that no two students share one."""
        contents = [each.content for each in printed]
        if self.press:
            content = self.press.bundle(printed[0].title, contents, apart=apart) if contents[1:] else contents[0]
        else:
            bodies, may_break = list(map(bytes.decode, contents)), any(each.may_break for each in printed)
            content = markdown.markdown_file(bodies, self.paper, apart=apart, may_break=may_break).encode()
        name = f"{stem}.{self.format}"
        self.batch.file(name, pdf.is_ours if self.press else markdown.is_ours).write_bytes(content)
        return self.batch.folder / name


def slug(text: str) -> str:
    """Only answers may have "key" in their file's name, so that none is handed out by mistake."""
    words = [word for word in re.findall(r"[^\W_]+", text.lower()) if "key" not in word]
    return "-".join(words)[:40].strip("-")


def distinct_slugs(texts: Sequence[str]) -> list[str]:
    """For texts that differ. No slug is empty, a reserved name or another's twin."""
    slugs = list(map(slug, texts))
    counts = Counter([*slugs, "", "all", "marking", "con", "nul", "aux", "prn"])
    return [
        it if counts[it] == 1 else f"{it}-{hashlib.sha256(text.encode()).hexdigest()[:6]}".lstrip("-")
        for it, text in zip(slugs, texts, strict=True)
    ]
