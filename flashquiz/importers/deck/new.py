"""Writing a new deck."""

from pathlib import Path

from flashquiz import files, limits
from flashquiz.deck.cards import Card, Deck
from flashquiz.errors import InputError
from flashquiz.importers.deck import imported, writer
from flashquiz.importers.deck.gathering import Gathering
from flashquiz.importers.deck.identity import Identity, identify, remember
from flashquiz.messages import counted


def write_deck(gathering: Gathering, title: str) -> tuple[list[Card], str]:
    """Returns its cards in the order gathered, and a line on what was done."""
    out, found = gathering.deck, list(gathering.found.values())
    deck, cards = Deck(title, "", str(out), str(out.parent.resolve())), [each.card for each in found]
    fresh = Identity(f"deck-{gathering.content.hexdigest()[:12]}", list(gathering.found))
    identity = identify(deck, cards, fresh)
    if not identity.namespace and any(each.note.reviews for each in found):  # which need ids to belong to
        identity = fresh
    values = [writer.values_of(each.note) for each in found]
    shared = [tag for tag in cards[0].tags if all(tag in card.tags for card in cards)]
    entries = (
        writer.entry(name, writer.without_tags(each, shared)) for name, each in zip(identity.ids, values, strict=True)
    )
    data = (writer.header(title, identity.namespace, shared) + "\n".join(entries)).encode()
    require_room(data, out)
    with files.batch(out.parent.resolve(), out) as batch:
        bring_in(gathering, batch)
        batch.file(out.name, lambda _: False).write_bytes(data)
    deck = deck._replace(namespace=identity.namespace)
    cards = [card._replace(deck=deck, id=name) for card, name in zip(cards, identity.ids, strict=True)]
    if identity.namespace:
        remember(cards, data)
        bases = (imported.Base(each.source, each.note.name, keys) for each, keys in zip(found, values, strict=True))
        imported.save(deck, dict(zip(identity.ids, bases, strict=True)))
    return cards, f"Wrote {counted(len(cards), 'card')} to {out}. {identity.news}".rstrip()


def bring_in(gathering: Gathering, batch: files.Batch) -> None:
    for copy, contents in gathering.copies.items():
        batch.copy(copy.relative_to(batch.folder), contents())


def require_room(data: bytes, deck: Path) -> None:
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the deck would be over {limits.FILE_BYTES // 10**6} MB. Split the notes.", deck)
