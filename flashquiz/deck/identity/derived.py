"""Ids and namespaces for new cards, derived from their text so that every copy gets the same.

These formulas never change: histories from earlier releases are found again by them.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from flashquiz.deck.cards import Card, Problem

_DERIVED = re.compile(r".+-[0-9a-f]{6}(-[0-9a-f]{12}|-\d+)?")


def derived_id(text: str) -> str:
    """A few words to recognise a card by, and a hash to tell it from others."""
    words = unicodedata.normalize("NFKC", text).lower().split()
    slug = re.findall("[a-z0-9]+", re.sub(r"\{\{c\d+::", "", " ".join(words[:8])))[:4]
    return f"{'-'.join(slug)[:30].rstrip('-') or 'card'}-{hashed(' '.join(words))[:6]}"


def looks_derived(name: str) -> bool:
    return bool(_DERIVED.fullmatch(name))


def asked(card: Card) -> str:
    """The question, or for a built-in problem all that settles it."""
    return f"{card.question} {card.content.as_typed}".rstrip() if isinstance(card.content, Problem) else card.question


class FreeIds:
    """Gives out the ids of one namespace that no card has, or has had."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self.twins = Counter[str]()

    def take(self, card: Card) -> str:
        name = derived_id(asked(card))
        if name in self.taken:  # the same question again
            name = f"{name}-{hashed(str(card.answer))[:6]}"
        free = name
        while free in self.taken:
            self.twins[name] += 1
            free = f"{name}-{self.twins[name] + 1}"
        self.taken.add(free)
        return free


def derived_namespace(cards: Iterable[Card]) -> str:
    return "deck-" + hashed("\0".join(f"{card.id}\0{card.question}\0{card.answer}" for card in cards))[:12]


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
