"""Writing worksheets, their keys, and the files of a class set."""

import hashlib
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Literal, TypeAlias

from flashquiz import __version__, files, limits
from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
from flashquiz.export.paper import markdown, pdf
from flashquiz.export.paper.choose import choose
from flashquiz.export.paper.contents import Run, key_of, marking_grid, sheet_of
from flashquiz.export.paper.document import Document, Paper
from flashquiz.export.paper.images import Images
from flashquiz.export.paper.versions import Sheet, draw_versions
from flashquiz.messages import Progress, counted, quietly
from flashquiz.problems.rng import fresh_seed

Format: TypeAlias = Literal["md", "pdf"]


def write_worksheets(
    cards: Sequence[Card],
    out: Path,
    *,
    count: int = 10,
    versions: int = 1,
    format: Format = "md",
    seed: int | None = None,
    title: str | None = None,
    paper: Paper = "a4",
    codes: bool = False,
    progress: Progress = quietly,
    tell: Callable[[str], None] = warnings.warn,
) -> list[Path]:
    """Writes each version and then its key, and for a class set the file to print and the marking grid.

    Returns their paths in that order. No file appears unless all of them can be made. `tell` hears of what
    falls short, such as too few cards.
    """
    _validate(cards, count, versions, format, paper)
    seed = fresh_seed() if seed is None else seed
    images = Images()
    sheets = draw_versions(choose(cards, count, seed), versions, seed, images, tell)
    _tell_shortfall(sheets, count, tell)
    heading = "".join(filter(str.isprintable, " ".join((title or "").split()))) or _shared_title(cards)
    run = Run(heading, seed, _check(sheets, seed, heading, paper, codes), versions, codes)
    papers = [sheet_of(run, version, sheet) for version, sheet in enumerate(sheets, 1)]
    keys = [key_of(run, version, sheet) for version, sheet in enumerate(sheets, 1)]
    grid = marking_grid(run, sheets) if versions > 1 else None
    stem = f"{_slug(title or '')}-{run.check}"
    paths = [out / f"{stem}{ending}.{format}" for ending in _endings(versions)]
    with files.batch(out) as batch:
        if format == "pdf":
            contents = _pdfs(papers, keys, grid, pdf.press(paper, images, batch.scratch))
        else:
            contents = _markdowns(papers, keys, grid, paper)
            for name, data in images.contents():
                batch.copy(name, data)
            _tell_cautions([papers[0], keys[0]], tell)
        for path, content in progress(zip(paths, contents, strict=True), len(paths), "Printing"):
            batch.file(path.name, pdf.is_ours if format == "pdf" else markdown.is_ours).write_bytes(content)
    return paths


def _endings(versions: int) -> list[str]:
    if versions == 1:
        return ["", "-key"]
    names = (f"-v{version:0{len(str(versions))}}" for version in range(1, versions + 1))
    return [*(name + key for name in names for key in ("", "-key")), "-all", "-marking-key"]


def _markdowns(papers: list[Document], keys: list[Document], grid: Document | None, paper: Paper) -> Iterator[bytes]:
    singles = [[document] for pair in zip(papers, keys, strict=True) for document in pair]
    for documents in (*singles, papers, [grid]) if grid else singles:
        yield markdown.markdown_file(documents, paper).encode()


def _pdfs(papers: list[Document], keys: list[Document], grid: Document | None, press: pdf.Press) -> Iterator[bytes]:
    printed = []
    for sheet, key in zip(papers, keys, strict=True):
        printed.append(press.document(sheet))
        yield from (printed[-1], press.document(key))
    if grid:
        yield from (press.bundle(grid.title, printed), press.document(grid))


def _validate(cards: Sequence[Card], count: int, versions: int, format: str, paper: str) -> None:
    if not cards:
        raise InputError("there are no cards to make a worksheet from.")
    for name, value, most in (
        ("count", count, limits.SHEET_QUESTIONS),
        ("versions", versions, limits.VERSIONS),
    ):
        if not 1 <= value <= most:
            raise InputError(f"{name} must be from 1 to {most}, not {value}.")
    if count * versions > limits.PAPER_QUESTIONS:
        raise InputError(
            f"{versions} versions of {count} questions are over the limit of {limits.PAPER_QUESTIONS:,} "
            "questions in one run. Ask for fewer."
        )
    for name, chosen, known in (("format", format, ("md", "pdf")), ("paper", paper, tuple(pdf.PAPERS))):
        if chosen not in known:
            raise InputError(f'{name} must be {" or ".join(known)}, not "{chosen}".')
    if format == "pdf":
        pdf.require()


def _check(sheets: list[Sheet], *settings: object) -> str:
    """A digest of the run, for its file names. With the seed in it, no guess at an answer can be tried on it."""
    digest = hashlib.sha256(ascii((__version__, len(sheets), settings)).encode())
    for item in (item for sheet in sheets for item in sheet):
        digest.update(ascii((item.question.code or item.question.prompt, item.question.answers)).encode())
    return digest.hexdigest()[:8]


def _shared_title(cards: Sequence[Card]) -> str:
    """What the decks' titles have in common."""
    titles = [title.split("::") for title in {card.deck.title for card in cards}]
    shared = ": ".join(
        parts[0].strip() for parts in takewhile(lambda it: len(set(it)) == 1, zip(*titles, strict=False))
    )
    return f"{shared} worksheet" if shared else "Worksheet"


def _slug(title: str) -> str:
    """Only answers may have "key" in their file's name, so that none is handed out by mistake."""
    words = [word for word in re.findall(r"[^\W_]+", title.lower()) if "key" not in word]
    return "-".join(words)[:40].strip("-") or "worksheet"


def _tell_shortfall(sheets: list[Sheet], count: int, tell: Callable[[str], None]) -> None:
    if (found := len(sheets[0])) < count:
        tell(f"These cards give only {counted(found, 'different question')}, not {count}.")
    if len(sheets) > 1 and not any(item.card.generated for item in sheets[0]):
        tell("These cards have no numbers to change, so the versions differ only in the order of any choices.")


def _tell_cautions(documents: list[Document], tell: Callable[[str], None]) -> None:
    found = (
        f"{section.card.deck.file}:{section.card.line}: {caution}"
        for document in documents
        for section in document.sections
        if section.card
        for caution in markdown.cautions(section)
    )
    for message in dict.fromkeys(found):
        tell(message)
