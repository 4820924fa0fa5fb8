"""Writing ids and a namespace into a deck file, and changing nothing else."""

import json
import os
import re
from pathlib import Path

from flashquiz import files
from flashquiz.deck.cache import DeckFile, digest_of
from flashquiz.deck.cards import Card
from flashquiz.deck.parse import card_nodes, parse_deck
from flashquiz.deck.yaml.editing import Edit, edited, line_end, text_end
from flashquiz.deck.yaml.pieces import Piece, by_pieces
from flashquiz.deck.yaml.tree import Mapping, YamlNode, top_of
from flashquiz.errors import InputError
from flashquiz.files.in_place import rewrite

_NAME = "\0"  # stands for an id or a namespace in an edit


def stamp(read: DeckFile, wanted: list[Card]) -> DeckFile | None:
    """Add what the file lacks, and return its cards at their new lines. None if it cannot be done safely."""
    deck, path = wanted[0].deck, Path(wanted[0].deck.file)
    try:
        if not (path.is_file() and os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            return None
        old = files.read_bytes(path)
        if digest_of(old) != read.digest:
            return None  # it was edited since it was read
        source = files.decode(old, path)
        text = _stamped(source.text, read.cards, wanted)
        cards, faults = parse_deck(text, deck.file, deck.root)
        if faults or _without_lines(cards) != _without_lines(wanted) or source.encoded(source.text) != old:
            return None
        new = source.encoded(text)
        return DeckFile(cards, digest_of(new)) if rewrite(path, old, new) else None
    except (InputError, OSError, UnicodeError):
        return None


def _without_lines(cards: list[Card]) -> list[object]:
    return [(card.deck, card.id, card.tags, card.sides, card.question, card.answer, card.note) for card in cards]


def _stamped(source: str, read: list[Card], wanted: list[Card]) -> str:
    namespace = wanted[0].deck.namespace
    found = by_pieces(source, _places)
    places = [place for _, in_piece in found for place in in_piece]
    names = [(found[0][0], namespace)] if read[0].deck.namespace != namespace else []
    names += [(place, new.id) for place, old, new in zip(places, read, wanted, strict=True) if old.id != new.id]
    return edited(source, (Edit(start, end, text.replace(_NAME, _scalar(name))) for (start, end, text), name in names))


def _places(piece: Piece) -> tuple[Edit, list[Edit]]:
    """The edits that would set the namespace, and the id of each card."""
    source, top = piece.source, top_of(piece.source)
    ids = (_replacement(node, source, "id") or _addition(node, source, f"id: {_NAME}") for node in card_nodes(top))
    return _namespace(top, source), piece.placed(ids)


def _scalar(name: str) -> str:
    return name if re.fullmatch("[a-z0-9][a-z0-9-]*", name) else json.dumps(name)


def _replacement(mapping: YamlNode, source: str, name: str) -> Edit | None:
    for key, value in mapping.pairs() if isinstance(mapping, Mapping) else ():
        if key.value.strip().lower() == name:
            return Edit(value.start, text_end(source, value), _NAME)
    return None


def _namespace(top: YamlNode, source: str) -> Edit:
    if edit := _replacement(top, source, "namespace"):
        return edit
    entry = f"namespace: {_NAME}"
    if isinstance(top, Mapping) and top.style == "flow":
        return _addition(top, source, entry)
    start = _line_start(source, top.start)
    if isinstance(top, Mapping):
        return Edit(start, start, f"{source[start : top.start]}{entry}\n")
    return Edit(start, start, f"{entry}\ncards:" + (" " if top.style == "flow" else "\n"))


def _addition(card: YamlNode, source: str, entry: str) -> Edit:
    """A new key goes after the card's last line, so that no line changes."""
    if card.style == "flow":
        return Edit(card.start + 1, card.start + 1, f"{entry}, ")
    indent = " " * (card.start - _line_start(source, card.start))
    end = line_end(source, card)
    return Edit(end, end, f"\n{indent}{entry}")


def _line_start(source: str, index: int) -> int:
    while index and source[index - 1] not in "\r\n":
        index -= 1
    return index
