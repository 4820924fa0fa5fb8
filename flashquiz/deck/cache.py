"""Parsed decks, kept as JSON so that a quiz starts at once. The cache can be deleted at any time."""

import hashlib
import json
import os
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from flashquiz import files
from flashquiz.deck.cards import Card, Cloze, Deck, MultipleChoice, Problem, Written
from flashquiz.errors import InputError
from flashquiz.problems.recipes.recipe import Choices, Part, Precision, Recipe, Snippet

Use: TypeAlias = Literal["none", "read", "write"]

_CLASSES = (Written, Cloze, MultipleChoice, Problem, Recipe, Snippet, Part, Precision, Choices)
_RECORDS: dict[str, Any] = {each.__name__: each for each in _CLASSES}


class DeckFile(NamedTuple):
    """The sound cards of a file, and a digest of its bytes."""

    cards: list[Card]
    digest: str

    @property
    def deck(self) -> Deck:
        return self.cards[0].deck


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_deck(path: Path, root: Path, use: Use) -> tuple[DeckFile, list[InputError]]:
    """A file's cards and its faults."""
    data = files.read_bytes(path)
    digest, entry = digest_of(data), files.cache_folder() / digest_of(os.fsencode(path.absolute()))
    if use != "none":
        with suppress(OSError, ValueError, TypeError, LookupError):
            seal, _, stored = entry.read_bytes().partition(b"\n")
            if seal == _seal(digest, stored):
                return DeckFile(_cards(stored, path, root), digest), []

    from flashquiz.deck.parse import parse_deck  # loads YAML, which a cached deck does without

    cards, faults = parse_deck(files.decode(data, path).text, str(path), str(root))
    if use == "write" and cards and not faults:
        stored = _stored(cards)
        with suppress(InputError):
            files.write_atomically(entry, _seal(digest, stored) + b"\n" + stored, lambda _: True)
    return DeckFile(cards, digest), faults


def _seal(digest: str, stored: bytes) -> bytes:
    """An entry counts only if it is whole, and was made from these very bytes by this very code."""
    return digest_of(f"{digest}{_code()}".encode() + stored).encode()


@cache
def _code() -> str:
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return digest_of(b"".join(source.name.encode() + source.read_bytes() for source in sources))


def _stored(cards: list[Card]) -> bytes:
    rows = [(card.id, card.line, card.tags, card.sides, _plain(card.content), card.note) for card in cards]
    return json.dumps((cards[0].deck.title, cards[0].deck.namespace, rows)).encode()


def _cards(stored: bytes, path: Path, root: Path) -> list[Card]:
    title, namespace, rows = json.loads(stored)
    deck = Deck(title, namespace, str(path), str(root))
    return [
        Card(deck, name, line, tuple(tags), tuple(sides), _restored(content), note)
        for name, line, tags, sides, content, note in rows
    ]


def _plain(value: Any) -> Any:
    """What JSON has no type for is a list that starts with the name of its type."""
    if isinstance(value, tuple):
        return [type(value).__name__, *map(_plain, value)]
    if isinstance(value, dict):
        return ["dict", *map(_plain, value.items())]
    return ["Fraction", value.numerator, value.denominator] if isinstance(value, Fraction) else value


def _restored(value: list[Any]) -> Any:
    name, *items = [_restored(item) if isinstance(item, list) else item for item in value]
    match name:
        case "tuple":
            return tuple(items)
        case "dict":
            return dict(items)
        case "Fraction":
            return Fraction(*items)
        case _:
            return _RECORDS[name](*items)
