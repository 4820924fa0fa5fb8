"""The `import` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from flashquiz.cli import study
from flashquiz.cli.options import Encoding
from flashquiz.cli.output import progress, tell
from flashquiz.messages import counted, printable

if TYPE_CHECKING:
    from flashquiz.importers.report import Report

FORMS = "labels, headings, separators, folds, mochi, logseq, csv, anki, gift or moodle"


def register(app: typer.Typer) -> None:
    app.command("import")(import_files)


def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="Notes, spreadsheets, Anki packages or Moodle quizzes.", readable=False),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DECK", help="The new deck. Default: the first file's name with .yaml, here.")
    ] = None,
    into: Annotated[
        Path | None, typer.Option(metavar="DECK", help="Bring this deck up to date with its notes.")
    ] = None,
    prefer: Annotated[
        Literal["deck", "notes"] | None, typer.Option(help="With --into, which to keep where both have changed.")
    ] = None,
    form: Annotated[str | None, typer.Option(metavar="NAME", help=f"{FORMS}. Default: the best fit.")] = None,
    separator: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help='What parts question from answer: "tab", ";", " - " or any other text.'),
    ] = None,
    header: Annotated[
        bool | None, typer.Option("--header/--no-header", help="Whether the first row only names the columns.")
    ] = None,
    encoding: Encoding = None,
    anyway: Annotated[bool, typer.Option("--anyway", help="Take the cards even if the file seems misread.")] = False,
    no_history: Annotated[bool, typer.Option("--no-history", help="Leave out an Anki package's reviews.")] = False,
) -> None:
    """Turn notes, a spreadsheet, an Anki package or a Moodle quiz into a deck."""
    from flashquiz.importers.run import import_notes

    report = import_notes(
        files,
        out,
        into=into,
        prefer=prefer,
        form=form,
        separator=separator,
        encoding=encoding,
        header=header,
        anyway=anyway,
        progress=progress,
    )
    for file in report.files:
        print(printable(file.summary), flush=True)
        for line in file.details:
            tell(line)
    for line in (*report.refusals, *report.notices):
        tell(line)
    print(printable(report.summary))
    if report.studied and not no_history:
        print(f"Counted {counted(_bring_history(report), 'review')} from Anki, so the quiz goes on where it left off.")
    if any(file.reading.form == "an Anki package" for file in report.files):
        print("Exporting this deck back to Anki makes separate notes, beside those that it came from.")


def _bring_history(report: "Report") -> int:
    from flashquiz.anki.guids import ordinal
    from flashquiz.study.history.database import connected
    from flashquiz.study.history.elsewhere import Elsewhere
    from flashquiz.study.pulling import as_ours

    with connected(create=True) as database:
        log = Elsewhere(database)
        count = log.add(as_ours(report.reviews(), {card.id: card for card, _ in report.studied}))
        keys = {
            (card.deck.namespace, card.id, side)
            for card, note in report.studied
            for side in card.sides
            if ordinal(side) in note.suspended
        }
        log.suspend_all(sorted(keys - log.standing(()).suspended), study.now())
    return count
