"""Changing some keys of a deck's text and adding cards to it, with every other character left as it is."""

from typing import TypeAlias

from flashquiz.deck.entries import read_tags
from flashquiz.deck.parse import DECK_KEYS, card_nodes
from flashquiz.deck.yaml.editing import Edit, comments, entry_end
from flashquiz.deck.yaml.fields import SYNONYMS, Fields
from flashquiz.deck.yaml.pieces import Piece, by_pieces
from flashquiz.deck.yaml.tree import Mapping, YamlNode, top_of
from flashquiz.errors import InputError
from flashquiz.importers.deck import writer
from flashquiz.importers.deck.writer import Values

Changes: TypeAlias = dict[str, tuple[Values, Values]]  # by id, a card's old keys and its new ones


def edits_for(source: str, changes: Changes, added: dict[str, Values]) -> list[Edit]:
    def in_piece(piece: Piece) -> list[Edit]:
        is_last = piece.shift + len(piece.source) == len(source)
        return piece.placed(_Editor(piece.source).edits(changes, added if is_last else {}))

    return [edit for edits in by_pieces(source, in_piece) for edit in edits]


class _Editor:
    def __init__(self, source: str) -> None:
        self._source, self._top = source, Fields(top_of(source), source, DECK_KEYS)
        self._tags = read_tags(self._top)
        self._edits: list[Edit] = []

    def edits(self, changes: Changes, added: dict[str, Values]) -> list[Edit]:
        cards = self._top.nodes["cards"]
        if cards.style == "flow":
            raise InputError('its cards are in [brackets]. Start each with "- ", on a line of its own.')
        for node in card_nodes(self._top.node):
            if "id" in (pairs := _pairs(node)) and (name := pairs["id"][1].value.strip()) in changes:
                self._change(node, name, *changes[name])
        margin = self._margin(last := cards.value[-1])
        end = entry_end(self._source, last, margin)
        entries = (writer.entry(name, writer.without_tags(new, self._tags), margin) for name, new in added.items())
        # New cards come last, after any key that the last card gains at the same place.
        return [*self._edits, Edit(end, end, "".join("\n\n" + entry.rstrip("\n") for entry in entries))]

    def _change(self, node: YamlNode, card: str, old: Values, new: Values) -> None:
        old, new = (writer.without_tags(values, self._tags) for values in (old, new))
        margin, pairs = self._margin(node), _pairs(node)
        if node.style == "flow":  # which cannot hold a | block, so it is written anew
            others = (pair for name, pair in pairs.items() if name not in ("id", *old, *new))
            lines = [writer.entry(card, new, margin)[margin:].rstrip("\n")]
            lines += (f"{key.value}: {self._source[value.start : value.end]}" for key, value in others)
            self._replace(node.start, node, lines, margin)
            return
        for name in (name for name in {**old, **new} if old.get(name) != new.get(name)):
            lines = [writer.pair(name, new, margin)] if name in new else []
            if name in pairs:
                key, value = pairs[name]
                self._replace(key.start, value, lines, margin)
            elif lines:
                end = entry_end(self._source, node, margin)
                self._edits.append(Edit(end, end, f"\n{' ' * margin}{lines[0]}"))

    def _replace(self, start: int, node: YamlNode, lines: list[str], margin: int) -> None:
        """From `start` to the end of the node. Its comments move above what takes its place."""
        end = entry_end(self._source, node, margin)
        text = f"\n{' ' * margin}".join([*comments(self._source, start, end, node), *lines])
        if not text and self._source[start - margin : start].isspace():  # its line goes too
            start -= margin + (2 if self._source.endswith("\r\n", 0, start - margin) else 1)
        self._edits.append(Edit(start, end, text))

    def _margin(self, node: YamlNode) -> int:
        return node.start - self._source.rfind("\n", 0, node.start) - 1


def _pairs(card: YamlNode) -> dict[str, tuple[YamlNode, YamlNode]]:
    """Each key with its value, under the key's usual name."""
    pairs = card.pairs() if isinstance(card, Mapping) else []
    return {SYNONYMS.get(name := key.value.strip().lower(), name): (key, value) for key, value in pairs}
