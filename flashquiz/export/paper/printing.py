"""Documents on their way into a folder, in either format, and the names of their files."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from flashquiz.export.paper import markdown, pdf
from flashquiz.export.paper.document import Document, Paper
from flashquiz.export.paper.images import Images
from flashquiz.files import Batch

Format: TypeAlias = Literal["md", "pdf"]


class Printer:
    def __init__(self, batch: Batch, format: Format, paper: Paper, images: Images) -> None:
        self.batch, self.format, self.paper = batch, format, paper
        self.press = pdf.press(paper, images, batch.scratch) if format == "pdf" else None
        self.printed: dict[int, bytes] = {}  # so that a bundle sets nothing twice
        for name, data in () if self.press else images.contents():
            batch.copy(name, data)

    def prepare(self, document: Document) -> None:
        """Sets it now, for a file that is written later. The caller keeps it until then."""
        if self.press and id(document) not in self.printed:
            self.printed[id(document)] = self.press.document(document)

    def write(self, stem: str, *documents: Document, apart: bool = True) -> Path:
        """If `apart`, each starts a new sheet of paper, so that no two students share one."""
        for document in documents:
            self.prepare(document)
        if self.press:
            pdfs, first = [self.printed[id(document)] for document in documents], documents[0]
            content = self.press.bundle(first.title, pdfs, apart=apart) if pdfs[1:] else pdfs[0]
        else:
            content = markdown.markdown_file(documents, self.paper, apart=apart).encode()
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
