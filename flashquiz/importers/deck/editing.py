"""Changing some keys of a deck file and adding cards to it, with every other byte left as it is."""

import re
from pathlib import Path

from flashquiz import files
from flashquiz.deck.cards import Card
from flashquiz.deck.entries import read_tags
from flashquiz.deck.load import load
from flashquiz.deck.parse import DECK_KEYS, card_nodes, parse_deck
from flashquiz.deck.yaml.fields import SYNONYMS, Fields
from flashquiz.deck.yaml.tree import Mapping, YamlNode, compose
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
        top = next(node for node in compose(self._source) if node.value)
        self._tags, nodes = read_tags(Fields(top, self._source, DECK_KEYS)), card_nodes(top)
        self._list = Fields(top, self._source, DECK_KEYS).nodes["cards"]
        self.cards = {card.id: card for card in cards}
        self._nodes = dict(zip(self.cards, nodes, strict=True))
        self._edits: list[tuple[int, int, str]] = []
        self._expected: dict[str, str] = {card.id: card.question for card in cards}

    def add(self, name: str, values: Values) -> None:
        last = self._list.value[-1]
        end, margin = self._line_end(last), self._margin(last.start)
        self._edit(end, end, "\n\n" + writer.entry(name, writer.without_tags(values, self._tags), margin).rstrip("\n"))
        self._expected[name] = _question(values)

    def change(self, card: Card, old: Values, new: Values) -> None:
        node, margin = self._nodes[card.id], self._margin(self._nodes[card.id].start)
        self._expected[card.id] = _question(new)
        old, new = (writer.without_tags(values, self._tags) for values in (old, new))
        if node.style == "flow":
            self._edit(node.start, self._line_end(node), writer.entry(card.id, new, margin)[margin:].rstrip("\n"))
            return
        assert isinstance(node, Mapping)  # it was read as a card
        pairs = {SYNONYMS.get(name := key.value.strip().lower(), name): (key, value) for key, value in node.pairs()}
        for name in (name for name in {**old, **new} if old.get(name) != new.get(name)):
            text = writer.pair(name, new, margin) if name in new else ""
            if name not in pairs:
                self._edit(self._line_end(node), self._line_end(node), text and f"\n{' ' * margin}{text}")
                continue
            key, value = pairs[name]
            start, end = key.start, self._line_end(value)
            if comment := self._source[self._end(value) : end].strip():
                text = f"{comment}\n{' ' * margin}{text}".rstrip()
            if not text and start != node.start:  # its line goes too
                start = len(self._source[:start].rstrip(" ").removesuffix("\n").removesuffix("\r"))
            self._edit(start, end, text)

    def checked(self) -> bytes:
        """The file as it should become. It is read again, to be sure that it holds what was meant."""
        newline, pieces, position = "\r\n" if "\r\n" in self._source else "\n", list[str](), 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[0]):
            pieces += self._source[position:start], text.replace("\n", newline)
            position = end
        text = "".join(pieces) + self._source[position:]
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

    def _edit(self, start: int, end: int, text: str) -> None:
        if self._list.style == "flow":
            raise InputError('its cards are in [brackets]. Start each with "- ", on a line of its own.', self.path)
        self._edits.append((start, end, text))

    def _margin(self, index: int) -> int:
        return index - self._source.rfind("\n", 0, index) - 1

    def _end(self, node: YamlNode) -> int:
        return node.start + len(self._source[node.start : node.end].rstrip())

    def _line_end(self, node: YamlNode) -> int:
        rest = re.compile(r"[^\r\n]*").match(self._source, self._end(node))
        assert rest  # the pattern matches anywhere
        return rest.end()


def _question(values: Values) -> str:
    return str(values.get("question") or values.get("cloze"))
