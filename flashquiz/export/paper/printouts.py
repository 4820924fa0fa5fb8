"""Printing each version of a run, and writing their files."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from flashquiz.export.paper import markdown, sets
from flashquiz.export.paper.contents import Run, Version, key_of, sheet_of
from flashquiz.export.paper.printing import Printed, Printer, distinct_slugs
from flashquiz.export.paper.roster import Student
from flashquiz.export.paper.schemes import scheme_of
from flashquiz.export.paper.versions import Dealer
from flashquiz.messages import counted
from flashquiz.render.latex import stand_in


class Printout(NamedTuple):
    """All that is needed of a version once it is printed. Unlike its questions, this can pass between cores."""

    number: int
    student: Student | None
    sheet: Printed
    key: Printed
    scheme: Printed | None
    kept: dict[str, Any]  # for the set
    unfair: list[str]


class Written(list[Path]):
    """Each version and then its key, and for a class the file to print and the mark schemes."""

    set: Path
    schemes: Path | None = None
    replies: Path | None = None
    filled_in: Path | None = None  # the replies to the set that this one corrects


def printout(printer: Printer, run: Run, version: Version, dealer: Dealer, *, with_scheme: bool) -> Printout:
    sheet, key = printer.printed(sheet_of(run, version)), printer.printed(key_of(run, version))
    scheme = printer.printed(scheme_of(run, version)) if with_scheme else None
    return Printout(
        version.number, version.student, sheet, key, scheme, sets.as_kept(version), dealer.unfair(version.sheet)
    )


def write_printouts(printer: Printer, stem: str, run: Run, printouts: Sequence[Printout]) -> Written:
    names = [f"{it.student.number} {it.student.name}" for it in printouts if it.student]
    endings = distinct_slugs(names) or [f"v{it.number:0{len(str(len(printouts)))}}" for it in printouts]
    written = Written()
    for each, ending in zip(printouts, endings, strict=True):
        name = f"{stem}-{ending}" if run.is_for_a_class else stem
        written += printer.write(name, each.sheet), printer.write(f"{name}-key", each.key)
    if schemes := [it.scheme for it in printouts if it.scheme]:
        written.schemes = printer.write(f"{stem}-marking-key", *schemes, apart=False)
        if run.is_for_a_class:
            written += printer.write(f"{stem}-all", *(it.sheet for it in printouts)), written.schemes
    return written


def tell_unfair(printouts: Sequence[Printout], tell: Callable[[str], None]) -> None:
    for place, count in Counter(place for each in printouts for place in each.unfair).items():
        tell(
            f"{place}: this card has too few problems of one size, so the work differs in {counted(count, 'version')}."
        )


def keeps_the_problems(earlier: sets.Paperwork, printouts: Sequence[Printout], tell: Callable[[str], None]) -> bool:
    """Whether every student of the earlier set has the same ones. The teacher is told."""

    def drawn(version: dict[str, Any]) -> list[object]:
        return [(question.get("given"), question.get("choices")) for question in version["questions"]]

    before = {version["version"]: drawn(version) for version in earlier.record["versions"]}
    if count := sum(it.number in before and before[it.number] != drawn(it.kept) for it in printouts):
        tell(f"The problems differ from those in {earlier.path} for {counted(count, 'student')}. Print them again.")
    else:
        tell(f"Students keep the problems that they have in {earlier.path}. For a new exam, give another --out.")
    return not count


def tell_cautions(run: Run, version: Version, students: Sequence[Student], tell: Callable[[str], None]) -> None:
    """What pandoc will not print as it was meant."""
    found = (
        f"{section.card.deck.file}:{section.card.line}: {caution}"
        for section in (*sheet_of(run, version).sections, *key_of(run, version).sections)
        if section.card
        for caution in markdown.cautions(section)
    )
    for message in dict.fromkeys(found):
        tell(message)
    names = (f"{student.number} {student.name}".strip() for student in students)
    if name := next((it for it in names if not it.isascii() and not all(map(stand_in, it))), None):
        tell(f'pandoc\'s default fonts cannot print "{name}". The PDF format uses all of your fonts.')
