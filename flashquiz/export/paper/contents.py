"""The sheet, the key and the marking grid of a set of versions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flashquiz import __version__
from flashquiz.export.paper.document import Document, Ledger, Part, Section
from flashquiz.export.paper.space import answer_space
from flashquiz.export.paper.tables import narrowed, packed
from flashquiz.export.paper.versions import Item, Sheet
from flashquiz.messages import counted
from flashquiz.question.answers import Choice
from flashquiz.question.blocks import Paragraph, Quote, titled
from flashquiz.question.solution import answer_blocks, full_solution

LEDGER_WIDTH = 90  # characters
SHORT = 24  # longer answers follow the rest, in tables of their own


@dataclass(frozen=True)
class Run:
    """What the files of one run share. `check` tells it from other runs."""

    title: str
    seed: int
    check: str
    versions: int
    codes: bool

    def stamp(self, version: int | None = None) -> str:
        middle = f"Version {version} · " if version else ""
        return f"Set {self.check} · {middle}flashquiz {__version__}"

    def key_stamp(self, version: int | None = None) -> str:
        """The seed makes the keys again on any machine, so only they may show it."""
        return f"Seed {self.seed} · {self.stamp(version)}"


def sheet_of(run: Run, version: int, sheet: Sheet) -> Document:
    sections = tuple(
        Section(
            f"Question {number}",
            (*narrowed(item.question.prompt), *answer_space(item.question, calculated=item.card.generated)),
            item.card,
            _marks(item),
            item.question.code if run.codes else "",
        )
        for number, item in enumerate(sheet, 1)
    )
    subtitle = f"Version {version}" if run.versions > 1 else ""
    return Document(run.title, subtitle, run.stamp(version), sections, sum(item.marks for item in sheet))


def key_of(run: Run, version: int, sheet: Sheet) -> Document:
    sections = tuple(
        Section(
            f"Question {number}",
            (
                Quote(narrowed(item.question.wording if item.card.generated else item.question.prompt)),
                *narrowed(full_solution(item.question)),
            ),
            item.card,
            _marks(item),
            item.question.code,
        )
        for number, item in enumerate(sheet, 1)
    )
    subtitle = f"Key to version {version}" if run.versions > 1 else "Key"
    return Document(run.title, subtitle, run.key_stamp(version), sections)


def _marks(item: Item) -> str:
    return counted(item.marks, "mark")


def marking_grid(run: Run, sheets: Sequence[Sheet]) -> Document:
    """Answers that never change are given once, and the others in a row for each version."""
    fixed: list[Part] = []
    columns = []
    for number, items in enumerate(zip(*sheets, strict=True), 1):
        first = items[0]
        if first.card.generated or isinstance(first.question.answers[-1], Choice):
            columns.append((f"Q{number} [{first.marks}]", *(item.question.answers[-1].in_brief() for item in items)))
        else:
            fixed += narrowed(titled(f"Q{number} [{first.marks}]", answer_blocks(first.question)))
    ledgers = [
        *_ledgers([column for column in columns if max(map(len, column)) <= SHORT]),
        *_ledgers([column for column in columns if max(map(len, column)) > SHORT]),
    ]
    total = sum(item.marks for item in sheets[0])
    parted = any(";" in cell for column in columns for cell in column)
    semicolons = " Semicolons part rows or examples." if parted else ""
    legend = Paragraph(f"Marks are in brackets, {total} in all.{semicolons}")
    sections = [Section("In every version", tuple(fixed))] if fixed else []
    sections += [Section("By version", (legend, *ledgers))] if columns else []
    return Document(run.title, "Marking grid", run.key_stamp(), tuple(sections))


def _ledgers(columns: list[tuple[str, ...]]) -> Iterator[Ledger]:
    for run in packed([2 + max(map(len, column)) for column in columns], LEDGER_WIDTH) if columns else ():
        versions = ("Version", *map(str, range(1, len(columns[0]))))
        yield Ledger(tuple(zip(versions, *columns[run], strict=True)))
