"""The `build` command."""

from pathlib import Path
from typing import Annotated

import typer

from flashquiz.cli.options import Decks, loaded
from flashquiz.cli.output import progress, tell
from flashquiz.messages import printable


def register(app: typer.Typer) -> None:
    app.command()(build)


def build(
    decks: Decks = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")] = Path("build"),
    seed: Annotated[int, typer.Option(metavar="N", help="Another number draws other problems.")] = 0,
) -> None:
    """Write an Anki package, a practice sheet and its key."""
    from flashquiz.export.anki.package import default_name, write_package
    from flashquiz.export.paper import pdf
    from flashquiz.export.paper.worksheets import write_worksheets

    cards = loaded(decks, write_ids=True)
    package = out / default_name(cards)
    counts = write_package(cards, package, seed=seed, progress=progress, tell=tell)
    print(printable(f"Anki:  {package} ({counts})"))
    for form in ("md", "pdf") if pdf.available() else ("md",):
        sheet, key = write_worksheets(cards, out, format=form, seed=seed, codes=True, tell=tell)
        print(printable(f"Sheet: {sheet}\nKey:   {key}"))
