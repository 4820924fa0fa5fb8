"""Each note says, in its last field, what it held when it was exported.

So a user's edits and tags can be told from ours on any machine, with no ledger. Nothing in a stamp is personal.
"""

import hashlib
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from flashquiz.deck.cards import Card, MultipleChoice, Problem, Written
from flashquiz.problems.recipes.recipe import Recipe, Snippet

FORM = "fq1"


class Stamp(NamedTuple):
    guid: str
    namespace: str
    card: str
    says: str  # see `what_it_says`
    fields: tuple[str, ...]  # a checksum of each of the others
    tags: tuple[str, ...]

    def __str__(self) -> str:
        names = (quote(name, safe="") for name in (self.namespace, self.card))
        return " ".join((FORM, self.guid, *names, self.says, ".".join(self.fields), *map(quote, self.tags)))


def read_stamp(fields: Sequence[str], guid: str) -> Stamp | None:
    """A note from release 1.0.0 has none, and a copy that was made in Anki has its original's."""
    match fields[-1].split(" "):
        case [form, named, namespace, card, says, sums, *tags] if (form, named) == (FORM, guid):
            stamp = Stamp(guid, unquote(namespace), unquote(card), says, tuple(sums.split(".")), (*map(unquote, tags),))
            return stamp if len(stamp.fields) == len(fields) - 1 else None
    return None


def checksums(fields: Iterable[str]) -> tuple[str, ...]:
    """Anki stores text in its composed form."""
    return tuple([text and f"{zlib.crc32(unicodedata.normalize('NFC', text).encode()):x}" for text in fields])


def what_it_says(card: Card, images: Iterable[str]) -> str:
    """A digest of the author's own words and pictures. It has no tags, no drawn numbers and no markup of ours.

    Only what is set counts, so that a later release can give cards more keys and leave this as it is.
    """
    content = card.content
    words = content[:2] if isinstance(content, Written) and content.accept is None else _words(content)
    return hashlib.sha256(repr((*words, card.sides, card.note, *sorted(images))).encode()).hexdigest()[:12]


def _words(content: object) -> tuple[object, ...]:
    match content:
        case Problem(kind, level, _, as_typed):
            return kind, level, as_typed
        case Recipe():
            return (_set_in(content._replace(written="", level=0)),)
        case MultipleChoice(question, choices, right):
            return question, choices, right
        case _:
            return (_set_in(content),)


def _set_in(value: object) -> object:
    """Without line numbers, and without what is left at its default."""
    if isinstance(value, Snippet):
        return value.text
    if isinstance(value, dict):
        return [(key, _set_in(item)) for key, item in value.items()]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        defaults, items = getattr(value, "_field_defaults", {}), zip(value._fields, value, strict=True)
        return [(key, _set_in(item)) for key, item in items if key not in defaults or item != defaults[key]]
    return list(map(_set_in, value)) if isinstance(value, tuple) else value
