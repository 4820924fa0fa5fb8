"""The `import` command."""

from pathlib import Path
from typing import Annotated

import typer

from flashquiz.cli.options import Encoding
from flashquiz.cli.output import progress, tell
from flashquiz.messages import printable

Files = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", help="Notes as text, Markdown, CSV or TSV.", readable=False),
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DECK", help="The new deck. Default: the first file's name with .yaml, here."),
]
FormOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="labels, headings, separators, csv or anki. Default: the best fit."),
]
SeparatorOption = Annotated[
    str | None,
    typer.Option(metavar="TEXT", help='What parts question from answer: "tab", ";", " - " or any other text.'),
]


def register(app: typer.Typer) -> None:
    app.command("import")(import_files)


def import_files(
    files: Files, out: Out = None, form: FormOption = None, separator: SeparatorOption = None, encoding: Encoding = None
) -> None:
    """Turn notes, a spreadsheet or an Anki export into a deck."""
    from flashquiz.importers.run import import_notes

    report = import_notes(files, out, form=form, separator=separator, encoding=encoding, progress=progress)
    for file in report.files:
        print(printable(file.summary), flush=True)
        for line in file.details:
            tell(line)
    print(printable(report.summary))
