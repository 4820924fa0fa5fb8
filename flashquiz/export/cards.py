"""What an Anki package and a practice page both need of their cards."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from flashquiz import files, limits
from flashquiz.cores import on_all_cores
from flashquiz.deck.cards import Card
from flashquiz.errors import Faults, InputError
from flashquiz.messages import Progress

T = TypeVar("T")

PROBLEM_WORK, LONG_WORK = 80, 3_000  # in written cards


def require_exportable(cards: Sequence[Card], variants: int) -> None:
    if not cards:
        raise InputError("there are no cards to export.")
    if not 1 <= variants <= limits.VARIANTS:
        raise InputError(f"a problem can have from 1 to {limits.VARIANTS} variants, not {variants}.")


def course_title(cards: Sequence[Card]) -> str:
    """The title that the decks share, or else the name of their folder."""
    decks = {card.deck for card in cards}
    tops, folders = {deck.title.split("::")[0] for deck in decks}, {Path(deck.root).name for deck in decks}
    return tops.pop() if len(tops) == 1 else folders.pop() if len(folders) == 1 else ""


def default_name(cards: Sequence[Card], suffix: str) -> str:
    name = re.sub(r"[^\w+]+", "-", course_title(cards))[:60].strip("-").lower()
    return files.safe_name(name or "flashquiz") + suffix


def from_each(cards: Sequence[Card], make: Callable[[Card], list[T]], variants: int, progress: Progress) -> Iterator[T]:
    """Goes on past a faulty card, so that one run reports them all."""

    def attempt(card: Card) -> list[T] | InputError:
        try:
            return make(card)
        except InputError as fault:
            return fault.at(card.deck.file, card.line)

    work = len(cards) + PROBLEM_WORK * variants * sum(card.varies for card in cards)
    faults = []
    for made in progress(on_all_cores(attempt, cards, is_long=work > LONG_WORK), len(cards), "Writing cards"):
        if isinstance(made, InputError):
            faults.append(made)
        else:
            yield from made
    if faults:
        raise Faults(faults)


@dataclass
class Media:
    """The images and sounds of a card. All of a user's media in Anki share one folder, so names come from content."""

    names: dict[Path, str] = field(default_factory=dict)

    def name(self, path: Path) -> str:
        if path not in self.names:
            self.names[path] = hashlib.sha256(files.read_bytes(path)).hexdigest()[:32] + path.suffix.lower()
        return self.names[path]
