"""A long deck cut into short ones, so that every core can read some, and its nodes need not all be held at once."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeVar

import yaml

from flashquiz.cores import on_all_cores
from flashquiz.deck.yaml.editing import Edit
from flashquiz.deck.yaml.syntax import card_start

T = TypeVar("T")

PIECE = 50_000  # characters
FEWEST_TO_SHARE = 8  # pieces

# Before the first card: nothing that matters, or keys of which the last is "cards".
_HEADER = re.compile(r"(?:(?s:.*)^cards *:)?(?:\s|#[^\r\n]*+|^---)*+", re.MULTILINE | re.IGNORECASE)


class Piece(NamedTuple):
    """The deck's header and some of its cards. Those have their true lines if it starts on `first_line`."""

    source: str
    first_line: int = 1
    shift: int = 0  # from a card's place in this source to its place in the deck's

    def placed(self, edits: Iterable[Edit]) -> list[Edit]:
        """Edits to its cards, as edits to the deck."""
        return [Edit(start + self.shift, end + self.shift, text) for start, end, text in edits]


def by_pieces(source: str, work: Callable[[Piece], T], is_sound: Callable[[T], bool] = lambda _: True) -> list[T]:
    """The result for each piece. If any fails, a cut may be the cause, so there is one result for the whole."""

    def attempt(piece: Piece) -> list[T]:
        with suppress(yaml.YAMLError):
            return list(filter(is_sound, [work(piece)]))
        return []

    pieces, results = _pieces(source), list[T]()
    for result in on_all_cores(attempt, pieces, is_long=len(pieces) >= FEWEST_TO_SHARE):
        if not result:
            results.clear()
            break
        results += result
    return results or [work(Piece(source))]


def _pieces(source: str) -> list[Piece]:
    """There are none if it is short, or has anything but cards after the first."""
    first = card_start(source) if len(source) > 2 * PIECE else None
    if not first or first.start() > PIECE or not _HEADER.fullmatch(header := source[: first.start()]):
        return []
    if source.count("\r") != source.count("\r\n") or any(map(source.__contains__, "\x85\u2028\u2029")):
        return []  # YAML counts these as line ends too
    dash = rf"\n{first[1]}-[ \t]"
    if re.compile(rf"(?!{dash})\n {{0,{len(first[1])}}}[^\s#]").search(source, first.start()):
        return []
    cuts, next_card = [first.start()], re.compile(dash)
    while found := next_card.search(source, cuts[-1] + PIECE):
        cuts.append(found.start() + 1)
    pieces, line = [], 1
    for start, end in pairwise((*cuts, len(source))):
        pieces.append(Piece(header + source[start:end], line, start - len(header)))
        line += source.count("\n", start, end)
    return pieces
