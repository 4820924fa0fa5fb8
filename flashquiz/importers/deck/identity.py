"""Notes that are imported again keep the namespace and ids of the deck that they made before."""

from collections.abc import Sequence
from typing import NamedTuple

from flashquiz.deck.cache import DeckFile, digest_of
from flashquiz.deck.cards import Card, Deck
from flashquiz.deck.identity import register
from flashquiz.deck.identity.settle import Settling


class Identity(NamedTuple):
    """With an empty namespace and ids, the deck's first use asks whether it is a new version or a new course."""

    namespace: str
    ids: Sequence[str]
    news: str = ""


def identify(deck: Deck, cards: Sequence[Card], fresh: Identity) -> Identity:
    unnamed = [card._replace(deck=deck, id="") for card in cards]
    with register.opened(create=False) as known:
        (file,) = Settling(known, [[DeckFile(unnamed, "")]], only_recognised=True).files
    if not file.recognised or file.namespace == fresh.namespace:
        return fresh
    if file.doubt:
        return Identity("", [""] * len(cards), f"It has no ids yet, because {file.doubt}.")
    news = f"It is a version of {file.recognised.name}, so its cards keep their history."
    return Identity(file.namespace, [card.id for card in file.cards], news)


def remember(cards: list[Card], data: bytes) -> None:
    with register.opened(create=True) as known:
        Settling(known, [[DeckFile(cards, digest_of(data))]]).save()
