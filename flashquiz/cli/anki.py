"""The `anki` command."""

from pathlib import Path
from typing import Annotated

import typer

from flashquiz import limits
from flashquiz.cli.options import Decks, Ids, Kinds, Levels, Tags, TopicWords, loaded, picked
from flashquiz.cli.output import progress, tell
from flashquiz.messages import printable


def register(app: typer.Typer) -> None:
    app.command()(anki)


def anki(
    decks: Decks = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The package to write. Default: build/COURSE.apkg.", readable=False),
    ] = None,
    variants: Annotated[
        int, typer.Option(metavar="N", min=1, max=limits.VARIANTS, help="Different problems on each card.")
    ] = 30,
    static: Annotated[
        bool, typer.Option("--static", help="Write a note for each variant, which needs no script.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another number draws other problems.")] = 0,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
) -> None:
    """Write an Anki package. Importing it again updates the cards and keeps their history."""
    from flashquiz.export.anki.package import default_name, write_package

    course = loaded(decks, write_ids=True)
    cards = picked(course, topic, tag, kind, level, card)
    out = out or Path("build", default_name(cards))
    counts = write_package(
        cards, out, variants=variants, static=static, seed=seed, progress=progress, course=course, tell=tell
    )
    print(printable(f"Wrote {out}: {counts}. In Anki, choose File > Import."))
