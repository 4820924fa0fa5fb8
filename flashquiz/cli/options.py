"""Arguments that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flashquiz.cli.output import tell

if TYPE_CHECKING:
    from flashquiz.deck.cards import Card

Decks = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[DECK]...",
        help="YAML files or folders of them. Default: the NLP course.",
        show_default=False,
        readable=False,
    ),
]
Tags = Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="Only cards with this tag. Repeats.")]
Kinds = Annotated[
    list[str] | None,
    typer.Option("--kind", metavar="KIND", help="Only this kind of problem or type of card. Repeats."),
]
Levels = Annotated[
    list[int] | None,
    typer.Option("--level", metavar="N", min=1, max=3, help="Only problems of this level. Repeats."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make the same random choices again.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's encoding, such as cp1251. Default: found from its text."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def chosen_cards(
    decks: list[Path] | None,
    tags: Tags = None,
    kinds: Kinds = None,
    levels: Levels = None,
    *,
    write_ids: bool = False,
    for_history: bool = True,
) -> "list[Card]":
    from flashquiz.deck.load import load
    from flashquiz.deck.select import select

    cards = load(decks or [], write_ids=tell if write_ids else None, for_history=for_history)
    return select(cards, tags or (), kinds or (), levels or ())
