"""A deck file that is being brought up to date. It is written only once it has been read back as it was meant."""

from pathlib import Path

from flashquiz import files
from flashquiz.deck.cache import digest_of, read_deck
from flashquiz.deck.cards import Card
from flashquiz.deck.load import load
from flashquiz.deck.parse import parse_deck
from flashquiz.deck.yaml.editing import edited
from flashquiz.errors import InputError
from flashquiz.files.in_place import rewrite
from flashquiz.importers.deck.edits import Changes, edits_for
from flashquiz.importers.deck.new import require_room
from flashquiz.importers.deck.writer import Values


class DeckText:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError("--into takes a deck file that exists. For a new one, use --out.", path)
        self.path, self.deck = path, load([path], write_ids=lambda _: None)[0].deck
        self._bytes = files.read_bytes(path)
        read, faults = read_deck(Path(self.deck.file), Path(self.deck.root), "read")
        has_ids = all(card.id and card.deck.namespace for card in read.cards)
        if faults or not has_ids or read.digest != digest_of(self._bytes):
            raise InputError("this deck cannot be written to just now, and has been left as it is.", path)
        self.cards = {card.id: card for card in read.cards}
        self._changes: Changes = {}
        self._added: dict[str, Values] = {}

    def add(self, name: str, values: Values) -> None:
        self._added[name] = values

    def change(self, card: Card, old: Values, new: Values) -> None:
        self._changes[card.id] = old, new

    def checked(self) -> bytes:
        """The file as it should become. It is read again, to be sure that it holds what was meant."""
        if not (self._changes or self._added):
            return self._bytes
        decoded = files.decode(self._bytes, self.path)
        try:
            text = edited(decoded.text, edits_for(decoded.text, self._changes, self._added))
        except InputError as error:
            raise InputError(error.message, self.path) from None
        written = {name: new for name, (_, new) in self._changes.items()} | self._added
        expected = {name: card.question for name, card in self.cards.items()}
        expected |= {name: str(new.get("question") or new.get("cloze")) for name, new in written.items()}
        cards, faults = parse_deck(text, self.deck.file, self.deck.root)
        if faults or {card.id: card.question for card in cards} != expected:
            reason = faults[0].message.partition("\n")[0] if faults else "its layout is unusual."
            raise InputError(f"this deck cannot be brought up to date, and has been left as it is: {reason}", self.path)
        try:
            data = decoded.encoded(text)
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
