"""The `anki` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flashquiz import limits
from flashquiz.cli.options import (
    Collection,
    Decks,
    ExportSeed,
    Ids,
    Kinds,
    Levels,
    NoCollection,
    Tags,
    TopicWords,
    caught_up,
    loaded,
    picked,
)
from flashquiz.cli.output import progress, tell
from flashquiz.errors import InputError
from flashquiz.messages import printable

if TYPE_CHECKING:
    from flashquiz.deck.cards import Card
    from flashquiz.export.anki.mine import Studied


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
    seed: ExportSeed = 0,
    collection: Collection = None,
    no_collection: NoCollection = False,
    with_history: Annotated[
        bool, typer.Option("--with-history", help="Carry your progress in the quiz into a first import.")
    ] = False,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
) -> None:
    """Write an Anki package. Importing it again updates the cards, and keeps your history, tags and edits."""
    from flashquiz.export.anki.package import write_package
    from flashquiz.export.cards import default_name

    course = loaded(decks, write_ids=True)
    cards = picked(course, topic, tag, kind, level, card)
    out = out or Path("build", default_name(cards, ".apkg"))
    if with_history and static:
        raise InputError("a problem's progress belongs to one card, and --static makes many. Leave one option out.")
    report = write_package(
        cards,
        out,
        variants=variants,
        static=static,
        seed=seed,
        progress=progress,
        course=course,
        tell=tell,
        collection=not no_collection and (collection or True),
        studied=_studied(caught_up(cards)) if with_history else None,
    )
    print(printable(f"Wrote {out}: {report.totals}.{'' if report.has_mine else ' In Anki, choose File > Import.'}"))
    if with_history and not (report.scheduled or report.unscheduled):
        print("None of these cards has been studied in the quiz.")
    for paragraph in report.advice():
        print(printable(f"\n{paragraph}"))


def _studied(cards: "list[Card]") -> "Studied":
    from flashquiz.anki.guids import guid, ordinal
    from flashquiz.export.anki.mine import Progress
    from flashquiz.study.history.database import connected
    from flashquiz.study.history.elsewhere import Elsewhere
    from flashquiz.study.schedule.plan import units_of

    with connected(create=False) as database:
        log = Elsewhere(database)
        standing, answers = log.standing({card.deck.namespace for card in cards}), log.answers()
    return {
        (guid(card), ordinal(key[2])): Progress(
            memory.stability, memory.difficulty, memory.last, memory.due, key in standing.suspended, answers[key]
        )
        for key, card in units_of(cards).items()
        if (memory := standing.memories.get(key))
    }
