"""Arguments that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flashquiz.cli.output import tell
from flashquiz.errors import InputError

if TYPE_CHECKING:
    from flashquiz.deck.cards import Card

Decks = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="DECK",
        help="YAML files, folders, or the bundled courses nlp and nlp-more. Default: nlp.",
        show_default=False,
        readable=False,
    ),
]
Tags = Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="Only cards with this tag. Repeats.")]
Kinds = Annotated[
    list[str] | None,
    typer.Option("--kind", metavar="KIND", help="Only this kind: tfidf, cloze, problem, concept... Repeats."),
]
Levels = Annotated[
    list[int] | None,
    typer.Option("--level", metavar="N", min=1, max=3, help="Only problems of this level. Repeats."),
]
TopicWords = Annotated[
    list[str] | None,
    typer.Option("--topic", metavar="WORDS", help="Only topics with these words in their title. Repeats."),
]
Ids = Annotated[list[str] | None, typer.Option("--card", metavar="ID", help="Only this card. Repeats.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make the same random choices again.")]
ExportSeed = Annotated[int, typer.Option(metavar="N", help="Another number draws other problems.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's encoding, such as cp1251. Default: found from its text."),
]
Collection = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="Your Anki profile's folder. Default: where Anki keeps it.", readable=False),
]
NoCollection = Annotated[
    bool, typer.Option("--no-collection", help="Do not look at your own Anki, as for a package to send out.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def loaded(decks: Decks, *, write_ids: bool = False, for_history: bool = True) -> "list[Card]":
    from flashquiz.deck.load import load

    return load(decks or [], write_ids=tell if write_ids else None, for_history=for_history)


def studied(decks: Decks, *, write_ids: bool = True) -> "list[Card]":
    """The cards, once any new reviews of them in Anki are counted."""
    return caught_up(loaded(decks, write_ids=write_ids))


def caught_up(cards: "list[Card]") -> "list[Card]":
    from flashquiz.study.history.log import opened

    with opened(create=False) as log:
        collections = log.collections()
    if collections:
        from flashquiz.study.pulling import catch_up

        catch_up(cards, collections, tell)
    return cards


def picked(
    cards: "list[Card]", topic: TopicWords, tag: Tags, kind: Kinds, level: Levels, card: Ids, search: str = ""
) -> "list[Card]":
    from flashquiz.deck.select import select

    return select(cards, tag or (), kind or (), level or (), topic or (), card or (), search)


def paper_among(decks: Decks, use: str, *card_options: object) -> Path | None:
    """The paper, if one is named. `use` says what is done with it, for the error."""
    from flashquiz.deck.paper import is_paper

    path = next(filter(is_paper, decks or ()), None)
    if path and (decks != [path] or any(card_options)):
        raise InputError(f"a paper is {use} whole and alone. Name nothing else, and pick no cards.", path)
    return path
