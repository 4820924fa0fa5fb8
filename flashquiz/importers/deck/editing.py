"""Changing some keys of a deck file and adding cards to it, with every other byte left as it is."""

from pathlib import Path

from flashquiz import files
from flashquiz.deck.cards import Card
from flashquiz.deck.entries import read_tags
from flashquiz.deck.load import load
from flashquiz.deck.parse import DECK_KEYS, card_nodes, parse_deck
from flashquiz.deck.yaml.editing import Edit, comments, edited, entry_end
from flashquiz.deck.yaml.fields import SYNONYMS, Fields
from flashquiz.deck.yaml.tree import Mapping, YamlNode, top_of
from flashquiz.errors import InputError
from flashquiz.files.in_place import rewrite
from flashquiz.importers.deck import writer
from flashquiz.importers.deck.new import require_room
from flashquiz.importers.deck.writer import Values


class DeckText:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError("--into takes a deck file that exists. For a new one, use --out.", path)
        self.path, self.deck = path, load([path], write_ids=lambda _: None)[0].deck
        self._bytes = files.read_bytes(path)
        self._decoded = files.decode(self._bytes, path)
        self._source = self._decoded.text
        cards, faults = parse_deck(self._source, self.deck.file, self.deck.root)
        if faults or not all(card.id and card.deck.namespace for card in cards):
            raise InputError("this deck cannot be written to just now, and has been left as it is.", path)
        top = Fields(top_of(self._source), self._source, DECK_KEYS)
        self._tags, self._list = read_tags(top), top.nodes["cards"]
        self.cards = {card.id: card for card in cards}
        self._nodes = dict(zip(self.cards, card_nodes(top.node), strict=True))
        self._edits: list[Edit] = []
        self._added: list[str] = []
        self._expected: dict[str, str] = {card.id: card.question for card in cards}

    def add(self, name: str, values: Values) -> None:
        margin = self._margin(self._list.value[-1])
        self._added.append("\n\n" + writer.entry(name, writer.without_tags(values, self._tags), margin).rstrip("\n"))
        self._expected[name] = _question(values)

    def change(self, card: Card, old: Values, new: Values) -> None:
        node = self._nodes[card.id]
        self._expected[card.id] = _question(new)
        old, new = (writer.without_tags(values, self._tags) for values in (old, new))
        margin, pairs = self._margin(node), _pairs(node)
        if node.style == "flow":  # which cannot hold a | block, so it is written anew
            others = (pair for name, pair in pairs.items() if name not in ("id", *old, *new))
            lines = [writer.entry(card.id, new, margin)[margin:].rstrip("\n")]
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

    def checked(self) -> bytes:
        """The file as it should become. It is read again, to be sure that it holds what was meant."""
        if not (self._edits or self._added):
            return self._bytes
        if self._list.style == "flow":
            raise InputError('its cards are in [brackets]. Start each with "- ", on a line of its own.', self.path)
        last = self._list.value[-1]
        end = entry_end(self._source, last, self._margin(last))
        # New cards come last, after any key that the last card gains at the same place.
        text = edited(self._source, [*self._edits, Edit(end, end, "".join(self._added))])
        cards, faults = parse_deck(text, self.deck.file, self.deck.root)
        if faults or {card.id: card.question for card in cards} != self._expected:
            reason = faults[0].message.partition("\n")[0] if faults else "its layout is unusual."
            raise InputError(f"this deck cannot be brought up to date, and has been left as it is: {reason}", self.path)
        try:
            data = self._decoded.encoded(text)
        except UnicodeError:
            raise InputError("its encoding lacks some of the new text. Save it as UTF-8.", self.path) from None
        require_room(data, self.path)
        return data

    def write(self, data: bytes) -> None:
        try:
            is_written = data == self._bytes or (
                self.path.stat().st_mode & 0o222 and rewrite(self.path, self._bytes, data)
            )
        except OSError as error:
            raise InputError(f"cannot write this file: {files.reason(error)}.", self.path) from error
        if not is_written:
            raise InputError("this deck is read-only, or was being saved. It has been left as it is.", self.path)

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
    assert isinstance(card, Mapping)  # it was read as a card
    return {SYNONYMS.get(name := key.value.strip().lower(), name): (key, value) for key, value in card.pairs()}


def _question(values: Values) -> str:
    return str(values.get("question") or values.get("cloze"))
