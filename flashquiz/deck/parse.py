"""The text of one deck file, read into cards. All its faults are found in one run."""

from functools import partial

import yaml

from flashquiz import limits
from flashquiz.deck.cards import Card, Deck, default_title
from flashquiz.deck.entries import read_card, read_name, read_tags
from flashquiz.deck.yaml import syntax
from flashquiz.deck.yaml.fields import Fields
from flashquiz.deck.yaml.pieces import Piece, by_pieces
from flashquiz.deck.yaml.text import refuse_anchor
from flashquiz.deck.yaml.tree import Mapping, Sequence, YamlNode, compose
from flashquiz.errors import FAULTS_SHOWN, InputError

FORMAT = 1
DECK_KEYS = ("title", "namespace", "tags", "cards", "format", "paper")
REFERENCES = ("section", "use", "pick")  # mark the entries of a paper that are not cards


def parse_deck(source: str, file: str, root: str) -> tuple[list[Card], list[InputError]]:
    """The sound cards and the faults. A missing id or namespace is left as ""."""
    if too_much := _too_much(source):
        return [], [InputError(f"a file can hold at most {too_much}. Split it.", file)]
    deck = Deck(default_title(file), "", file, root)
    read = by_pieces(source, partial(_read, deck), is_sound=lambda result: not result[1])
    return [card for cards, _ in read for card in cards], read[0][1]


def _read(deck: Deck, piece: Piece) -> tuple[list[Card], list[InputError]]:
    reader, source = _Reader(deck), piece.source
    try:
        reader.read(source, piece.first_line)
    except yaml.YAMLError as error:
        whole = syntax.translate(error, source, 1)
        if not reader.read_card_by_card(source):
            reader.faults.append(whole)
    if not (reader.cards or reader.faults or reader.is_paper):
        reader.faults.append(InputError('there are no cards here. "flashquiz new" writes an example.'))
    return reader.cards, [InputError(fault.message, deck.file, fault.line) for fault in reader.faults]


def _too_much(source: str) -> str:
    """The limit that a glance shows the source to be past, since parsing it would take seconds."""
    if source.count("\n") + source.count(",") > limits.YAML_NODES:
        return f"{limits.YAML_NODES:,} lines and commas"
    first = syntax.card_start(source)
    return f"{limits.CARDS:,} cards" if first and source.count(f"\n{first[1]}- ") > limits.CARDS else ""


def card_nodes(top: YamlNode) -> list[YamlNode]:
    """The entries of a deck that has been read without a fault."""
    if isinstance(top, Mapping):
        top = next(value for key, value in top.pairs() if key.value.strip().lower() == "cards")
    return [node for node in top.value if not reference_in(node)]


def reference_in(entry: YamlNode) -> str:
    keys = {str(key.value).strip().lower() for key, _ in entry.pairs()} if isinstance(entry, Mapping) else set()
    return next((name for name in REFERENCES if name in keys), "")


class _Reader:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.tags: tuple[str, ...] = ()
        self.is_paper = False
        self.cards: list[Card] = []
        self.faults: list[InputError] = []

    def read(self, source: str, first_line: int) -> None:
        try:
            documents = [node for node in compose(source, first_line) if node.value]
            if len(documents) > 1:
                raise InputError('a file holds one deck. Remove the "---" above this.', line=documents[1].line)
            entries = self.entries(documents[0], source) if documents else []
        except InputError as fault:
            self.faults.append(fault)
            return
        for entry in entries:
            if self.is_paper and reference_in(entry):
                continue
            try:
                self.cards.append(read_card(entry, source, self.deck, self.tags, on_paper=self.is_paper))
            except InputError as fault:
                self.faults.append(fault)
                if len(self.faults) > FAULTS_SHOWN:
                    return

    def read_card_by_card(self, source: str) -> bool:
        """Read what can be read of a file with bad syntax, and say whether the error was found again."""
        found = False
        for piece, line in syntax.card_by_card(source):
            try:
                self.read(piece, line)
            except yaml.YAMLError as error:
                found = True
                self.faults.append(syntax.translate(error, piece, line))
            if len(self.faults) > FAULTS_SHOWN:
                break
        return found

    def entries(self, top: YamlNode, source: str) -> list[YamlNode]:
        refuse_anchor(top, source)
        if not isinstance(top, Sequence):
            top = self.header(top, source)
        if top.value and not isinstance(top, Sequence):
            raise InputError('each card must start with "- ".', line=top.line)
        if len(top.value) > limits.CARDS:
            raise InputError(f"a file can hold at most {limits.CARDS:,} cards. Split it.", line=top.line)
        return list(top.value)

    def header(self, top: YamlNode, source: str) -> YamlNode:
        """Read the deck's own keys, and return its list of cards."""
        if not isinstance(top, Mapping) or str(top.value[0].value).lower() in ("q", "question", "cloze"):
            message = 'a deck is a list of cards, each starting with "- ". For notes, try "flashquiz import".'
            raise InputError(message, line=top.line)
        fields = Fields(top, source, DECK_KEYS)
        if (fields.whole("format", 1, 10**6) or FORMAT) > FORMAT:
            raise fields.fault("format", "this deck is for a newer flashquiz. Upgrade to read it.")
        self.is_paper = "paper" in fields
        if "cards" not in fields:
            raise fields.fault("cards", '"cards:" is missing here.')
        try:
            title = "::".join(" ".join(part.split()) for part in fields.text("title").split("::") if part.strip())
            self.deck = self.deck._replace(title=title or self.deck.title, namespace=read_name(fields, "namespace"))
            self.tags = read_tags(fields)
        except InputError as fault:
            self.faults.append(fault)
        refuse_anchor(fields.nodes["cards"], source)
        return fields.nodes["cards"]
