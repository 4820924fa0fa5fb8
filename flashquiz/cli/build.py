"""The `build` command."""

from pathlib import Path
from typing import Annotated

import typer

from flashquiz.cli.options import Collection, Decks, ExportSeed, NoCollection, loaded
from flashquiz.cli.output import progress, tell
from flashquiz.messages import printable


def register(app: typer.Typer) -> None:
    app.command()(build)


def build(
    decks: Decks = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")] = Path("build"),
    seed: ExportSeed = 0,
    collection: Collection = None,
    no_collection: NoCollection = False,
) -> None:
    """Write an Anki package, a practice page, a practice sheet and its key."""
    from flashquiz.export.anki.package import write_package
    from flashquiz.export.cards import default_name
    from flashquiz.export.paper import pdf
    from flashquiz.export.paper.worksheets import write_worksheets
    from flashquiz.export.web.page import write_page

    cards = loaded(decks, write_ids=True)
    package = out / default_name(cards, ".apkg")
    compared = not no_collection and (collection or True)
    report = write_package(cards, package, seed=seed, progress=progress, tell=tell, collection=compared)
    print(printable(f"Anki:  {package} ({report.totals})"))
    write_page(cards, page := package.with_suffix(".html"), seed=seed, progress=progress)
    print(printable(f"Web:   {page}"))
    for form in ("md", "pdf") if pdf.available() else ("md",):
        sheet, key = write_worksheets(cards, out, format=form, seed=seed, codes=True, tell=tell)
        print(printable(f"Sheet: {sheet}\nKey:   {key}"))
    for paragraph in report.advice():
        print(printable(f"\n{paragraph}"))
