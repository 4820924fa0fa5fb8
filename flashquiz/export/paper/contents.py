"""The sheet and the key of a version."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from flashquiz import __version__
from flashquiz.export.paper.document import Document, Ending, Section
from flashquiz.export.paper.parts import with_lettered_parts, with_letters_and_names
from flashquiz.export.paper.prompts import for_print
from flashquiz.export.paper.roster import Student
from flashquiz.export.paper.space import answer_space
from flashquiz.export.paper.tables import narrowed
from flashquiz.export.paper.versions import Item, Sheet
from flashquiz.messages import counted
from flashquiz.question.blocks import Quote
from flashquiz.question.solution import full_solution


class Version(NamedTuple):
    number: int
    student: Student | None
    sheet: Sheet


@dataclass(frozen=True)
class Run:
    """What the files of one run share. `check` tells it from other runs."""

    title: str
    seed: int
    check: str
    is_for_a_class: bool
    codes: bool
    rubric: tuple[str, ...] = ()

    def stamp(self, version: int | None = None) -> str:
        middle = f"Version {version} · " if version else ""
        return f"Set {self.check} · {middle}flashquiz {__version__}"

    def key_stamp(self, version: int) -> str:
        """The seed makes the keys again on any machine, so only they may show it."""
        return f"Seed {self.seed} · {self.stamp(version)}"


def sheet_of(run: Run, version: Version) -> Document:
    """One with a name has no version on it, since that is only its place in the class list."""
    questions = map(with_lettered_parts, version.sheet)
    sections = [
        Section(
            f"Question {number}",
            (
                *for_print(item.card, question.prompt),
                *answer_space(question, item.entry.marks, item.entry.lines, calculated=item.card.generated),
                *([Ending()] if number == len(version.sheet) else []),
            ),
            item.card,
            counted(item.marks, "mark"),
            item.question.code if run.codes else "",
            item.entry.section,
        )
        for number, (item, question) in enumerate(zip(version.sheet, questions, strict=True), 1)
    ]
    return Document(
        run.title,
        f"Version {version.number}" if run.is_for_a_class and not version.student else "",
        run.stamp(None if version.student else version.number),
        tuple(sections),
        sum(item.marks for item in version.sheet),
        str(version.student or ""),
        run.rubric,
    )


def key_of(run: Run, version: Version) -> Document:
    sections = tuple(_solved(number, item) for number, item in enumerate(version.sheet, 1))
    subtitle = f"Key to version {version.number}" if run.is_for_a_class else "Key"
    return Document(run.title, subtitle, run.key_stamp(version.number), sections, student=str(version.student or ""))


def _solved(number: int, item: Item) -> Section:
    """The question stands above its solution, so that need not say what is given or wanted."""
    question = replace(with_letters_and_names(item), approach=item.question.approach[-1:])
    asked = for_print(item.card, question.wording if item.card.generated else question.prompt)
    parts = (Quote(asked), *narrowed(full_solution(question)))
    return Section(
        f"Question {number}", parts, item.card, counted(item.marks, "mark"), question.code, item.entry.section
    )
