"""The `web` command."""

from pathlib import Path
from typing import Annotated

import typer

from flashquiz import limits
from flashquiz.cli.options import Decks, ExportSeed, Ids, Kinds, Levels, Tags, TopicWords, loaded, picked
from flashquiz.cli.output import progress
from flashquiz.messages import counted, printable


def register(app: typer.Typer) -> None:
    app.command()(web)


def web(
    decks: Decks = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The page to write. Default: build/COURSE.html.", readable=False),
    ] = None,
    variants: Annotated[
        int, typer.Option(metavar="N", min=1, max=limits.VARIANTS, help="Different problems for each card.")
    ] = 15,
    seed: ExportSeed = 0,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
) -> None:
    """Write one page for practice, which checks answers in any browser, offline."""
    from flashquiz.export.cards import default_name
    from flashquiz.export.web.page import write_page

    cards = picked(loaded(decks, for_history=False), topic, tag, kind, level, card)
    out = out or Path("build", default_name(cards, ".html"))
    count = write_page(cards, out, variants=variants, seed=seed, progress=progress)
    size = f"{out.stat().st_size / 1000:,.0f} kB"
    print(printable(f"Wrote {out}: {counted(count, 'question')}, {size}. Open it in a browser, or post it anywhere."))
