"""Commands for deck files: `list`, `check`, `new`, `adopt` and `fork`."""

from pathlib import Path
from typing import Annotated

import typer

from flashquiz.cli.options import Decks, Ids, Json, Kinds, Levels, Tags, TopicWords, loaded, picked
from flashquiz.cli.output import tell
from flashquiz.errors import Faults
from flashquiz.messages import counted, printable


def register(app: typer.Typer) -> None:
    app.command("list")(list_cards)
    app.command()(check)
    app.command()(new)
    app.command()(adopt)
    app.command()(fork)


def list_cards(
    decks: Decks = None,
    search: Annotated[str, typer.Option(metavar="TEXT", help="Only cards that hold all of these words.")] = "",
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
    as_json: Json = False,
) -> None:
    """Show the cards as they were read."""
    from flashquiz.deck import listing

    cards = picked(loaded(decks, for_history=False), topic, tag, kind, level, card, search)
    print(listing.as_json(cards) if as_json else printable(listing.as_text(cards)))


def check(decks: Decks = None) -> None:
    """Report every fault in the decks. Writes nothing."""
    from flashquiz.deck.check import cautions_in, check_decks

    cards, faults = check_decks(decks or [])
    if faults:
        raise Faults(faults)
    count = len({card.deck.file for card in cards})
    cautions = cautions_in(cards)
    for caution in cautions:
        print(printable(str(caution)))
    verdict = f"with {counted(len(cautions), 'caution')}" if cautions else "and no faults"
    print(f"{counted(len(cards), 'card')} in {counted(count, 'file')}, {verdict}.")


def new(file: Annotated[Path, typer.Argument(metavar="FILE", help="The deck to write.")]) -> None:
    """Write a starter deck with one card of each type."""
    from flashquiz.deck.starter import write_starter

    write_starter(file)
    print(printable(f"Wrote {file}. Edit it, then try: flashquiz quiz {file}"))


def adopt(decks: Decks = None) -> None:
    """Make this the version of a deck that counts. It takes over the history and the notes in Anki."""
    from flashquiz.deck.load import load

    cards = load(decks or [], write_ids=tell, choice="adopt")
    print(f"This is now the current version of {counted(len(cards), 'card')}.")


def fork(
    decks: Annotated[list[Path], typer.Argument(metavar="DECK", help="YAML files or folders.", readable=False)],
) -> None:
    """Make a copy of a deck a course of its own, with no history."""
    from flashquiz.deck.load import load

    cards = load(decks, write_ids=tell, choice="fork")
    print(f"This is now a new course of {counted(len(cards), 'card')}. Its history and notes are its own.")
