"""Counting the reviews that were done in Anki."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from flashquiz.anki.copies import copy_of, state_of
from flashquiz.anki.guids import ordinal
from flashquiz.anki.profiles import cards_by_guid
from flashquiz.anki.reviews import Review, reviews_in
from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
from flashquiz.files import reason
from flashquiz.messages import counted
from flashquiz.study.history.database import connected
from flashquiz.study.history.elsewhere import Elsewhere, Pulled


def pull(cards: Sequence[Card], collection: Path) -> tuple[int, int]:
    """Returns how many reviews of these cards Anki has, and how many of them were new."""
    source = _source(cards, collection)  # before the copy, so that a review in between is not missed
    with copy_of(collection) as anki:
        found = list(as_ours(reviews_in(anki), cards_by_guid(cards)))
    with connected(create=True) as database:
        return len(found), Elsewhere(database).add(found, source)


def catch_up(cards: Sequence[Card], collections: Iterable[Path], tell: Callable[[str], None]) -> None:
    """Pulls from each that has changed. One that cannot be read is no reason not to study."""
    for collection in collections:
        try:
            source = _source(cards, collection)
            with connected(create=False) as database:
                is_pulled = Elsewhere(database).is_pulled(*source)
            if not is_pulled and (new := pull(cards, collection)[1]):
                tell(f"Counted {counted(new, 'new review')} from Anki.")
        except InputError as error:
            tell(f'{error} Its reviews were not counted. "flashquiz pull --stop" ends these attempts.')


def as_ours(reviews: Iterable[Review], cards: Mapping[str, Card]) -> Iterator[Pulled]:
    """Those of these cards, which are given by the guids of their notes."""
    for review in reviews:
        if card := cards.get(review.guid):
            for side in card.sides:
                if ordinal(side) == review.ordinal:
                    yield Pulled((card.deck.namespace, card.id, side), card, review)


def _source(cards: Sequence[Card], collection: Path) -> tuple[Path, str, str]:
    names = "\0".join([f"{card.deck.namespace}\0{card.id}\0{card.sides}" for card in cards])
    try:
        return collection, hashlib.sha256(names.encode()).hexdigest()[:16], state_of(collection)
    except OSError as error:
        raise InputError(f"cannot read Anki's collection: {reason(error)}.", collection) from error
