"""What an Anki package and a practice page both need of their cards."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from flashquiz import files
from flashquiz.deck.cards import Card
from flashquiz.errors import Faults, InputError

T = TypeVar("T")


def course_title(cards: Sequence[Card]) -> str:
    """The title that the decks share, or else the name of their folder."""
    decks = {card.deck for card in cards}
    tops, folders = {deck.title.split("::")[0] for deck in decks}, {Path(deck.root).name for deck in decks}
    return tops.pop() if len(tops) == 1 else folders.pop() if len(folders) == 1 else ""


def default_name(cards: Sequence[Card], suffix: str) -> str:
    name = re.sub(r"[^\w+]+", "-", course_title(cards))[:60].strip("-").lower()
    return files.safe_name(name or "flashquiz") + suffix


def from_each(cards: Iterable[Card], make: Callable[[Card], Iterable[T]]) -> Iterator[T]:
    """Goes on past a faulty card, so that one run reports them all."""
    faults = []
    for card in cards:
        try:
            yield from make(card)
        except InputError as fault:
            faults.append(fault.at(card.deck.file, card.line))
    if faults:
        raise Faults(faults)


class MediaNames(dict[Path, str]):
    """The name of each file used. All of a user's media in Anki share one folder, so names come from content."""

    def __missing__(self, path: Path) -> str:
        self[path] = hashlib.sha256(files.read_bytes(path)).hexdigest()[:32] + path.suffix.lower()
        return self[path]
