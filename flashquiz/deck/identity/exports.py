"""Two versions of a deck share their notes in Anki, so exporting one replaces what the other said."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from flashquiz.deck.cards import Card
from flashquiz.deck.identity import register
from flashquiz.deck.identity.register import BUNDLED, Known
from flashquiz.errors import InputError
from flashquiz.messages import counted


@contextmanager
def exporting(cards: Sequence[Card], tell: Callable[[str], None]) -> Iterator[None]:
    """Refuses to undo another file's edits, and says when it replaces another file's cards."""
    places = {deck: register.place_of(deck) for deck in {card.deck for card in cards}}
    typed = {place: deck.file for deck, place in places.items()}
    courses: dict[str, dict[str, str]] = {}
    for card in cards:
        courses.setdefault(card.deck.namespace, {})[card.id] = places[card.deck]
    with register.opened(create=True) as known:
        for namespace, sources in courses.items():
            before = known.exported_from(namespace)
            moves: dict[tuple[str, str], set[str]] = {}
            for name, place in sources.items():
                if before.get(name, place) != place:
                    moves.setdefault((place, before[name]), set()).add(name)
            decks = {deck.place: deck for deck in known.decks(namespace)} if moves else {}
            for (place, other), ids in moves.items():
                if place in decks and other in decks:
                    _compare(decks[place], decks[other], ids, typed[place], tell)
            courses[namespace] = {name: place for name, place in sources.items() if before.get(name) != place}
        yield
        for namespace, sources in courses.items():
            if sources:
                known.note_exports(namespace, sources)


def held_elsewhere(cards: Sequence[Card]) -> set[tuple[str, str]]:
    """The namespace and id of each card in the other files of these cards' courses.

    A file that shares most of its cards with these is another version of them, and does not count.
    """
    decks, loaded = {card.deck for card in cards}, {(card.deck.namespace, card.id) for card in cards}
    places, found = set(map(register.place_of, decks)), set()
    with register.opened(create=False) as known:
        for namespace in {deck.namespace for deck in decks}:
            for other in (deck for deck in known.decks(namespace) if deck.place not in places):
                held = {(namespace, name) for name in other.still_held}
                found |= held if 2 * len(held & loaded) < len(held) else set()
    return found


def _compare(new: Known, old: Known, ids: set[str], file: str, tell: Callable[[str], None]) -> None:
    theirs = {card.id: card for card in old.cards}
    differing = [card for card in new.cards if card.id in ids and theirs.get(card.id, card) != card]
    is_bundled = new.place.startswith(BUNDLED)
    passed, former = set(new.former), set(old.former)
    undone = [card for card in differing if is_bundled or (card in former and theirs[card.id] not in passed)]
    if any(card.id in old.still_held for card in undone):
        ours = "flashquiz adopt" if is_bundled else f"flashquiz adopt {shlex.quote(file)}"
        raise InputError(
            f"exporting this would undo in Anki the edits to {counted(len(undone), 'card')} that came from "
            f"{old.name}, such as {undone[0].id}. Nothing was written."
            "\n  To keep those edits, export that deck instead."
            f"\n  To go back to this version:  {ours}",
            new.name if is_bundled else file,
        )
    if differing:
        tell(f"{file}: in Anki this replaces the text of {counted(len(differing), 'card')} from {old.name}.")
