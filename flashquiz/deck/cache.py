"""Parsed decks and drawn problems, kept as JSON to save making them again. The cache can be deleted at any time."""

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
    digest, name = digest_of(data), str(path.absolute())
    if use != "none" and (stored := recall(name, digest)):
        title, namespace, rows = stored
        deck = Deck(title, namespace, str(path), str(root))
        cards = [
            Card(deck, card, line, tuple(tags), tuple(sides), _restored(content), note)
            for card, line, tags, sides, content, note in rows
        ]
        return DeckFile(cards, digest), []

    from flashquiz.deck.parse import parse_deck  # loads YAML, which a cached deck does without

    cards, faults = parse_deck(files.decode(data, path).text, str(path), str(root))
    if use == "write" and cards and not faults:
        rows = [(card.id, card.line, card.tags, card.sides, _plain(card.content), card.note) for card in cards]
        keep(name, digest, (cards[0].deck.title, cards[0].deck.namespace, rows))
    return DeckFile(cards, digest), faults


def recall(name: str, source: str) -> Any:
    """What was kept under this name, or None. It counts only if it is whole, and this very code made it of `source`."""
    with suppress(OSError):
        seal, _, stored = _entry(name).read_bytes().partition(b"\n")
        if seal == _seal(source, stored):
            return json.loads(stored)
    return None


def keep(name: str, source: str, made: object) -> None:
    stored = json.dumps(made).encode()
    with suppress(OSError):  # the seal tells a torn entry, so it needs none of the care that users' files get
        _entry(name).parent.mkdir(parents=True, exist_ok=True)
        _entry(name).write_bytes(_seal(source, stored) + b"\n" + stored)


def _entry(name: str) -> Path:
    return files.cache_folder() / digest_of(os.fsencode(name))


def _seal(source: str, stored: bytes) -> bytes:
    return digest_of(f"{source}{_code()}".encode(errors="replace") + stored).encode()


@cache
def _code() -> str:
    """It differs once any of our files does. Reading them all would delay the first card."""
    sources = sorted(str(source) for source in Path(__file__).parents[1].rglob("*.py"))
    return digest_of(repr([(found.st_size, found.st_mtime_ns) for found in map(os.stat, sources)]).encode())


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
