"""What Anki knows our notes and cards by. None of it may ever change."""

import hashlib

from flashquiz.deck.cards import REVERSE, Card, Cloze

CARD_TYPE, CLOZE_TYPE = 1_767_201_437_100, 1_767_201_437_200


def guid(card: Card, variant: int = 0) -> str:
    """Anki refuses a known guid with a new note type, so the type is part of it. Static notes have a `variant`."""
    note_type = CLOZE_TYPE if isinstance(card.content, Cloze) else CARD_TYPE
    return hashlib.sha256(f"{card.deck.namespace}\0{card.id}\0{note_type}\0{variant}".encode()).hexdigest()[:20]


def ordinal(side: str) -> int:
    """The place of a side's card among those of its note."""
    return 1 if side == REVERSE else int(side[1:]) - 1 if side else 0
