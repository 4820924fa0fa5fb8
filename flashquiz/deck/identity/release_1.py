"""Finding a deck that was last used with release 1.0.0, which kept no register.

Its cache, where that is still there, holds each deck whole. Otherwise there is less to go on. Its history holds
namespaces and ids, and an id is a hash of a question. Its ledger holds, under a hash of both, a digest of each
note, which shows whether a plain card's answer is still the same. The formulas here are that release's, and stay
as they are.
"""

import hashlib
import html
import re
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from flashquiz import files
from flashquiz.deck.cache import DeckFile
from flashquiz.deck.cards import REVERSE, Card, Written
from flashquiz.deck.identity.derived import FreeIds, derived_id, derived_namespace, hashed, looks_derived
from flashquiz.deck.identity.recognise import Recognition
from flashquiz.deck.identity.release_1_cache import cached_decks

NAME = "a deck that was used with flashquiz 1.0.0"
MOST_GUESSED = 500  # cards; guessing a namespace takes quadratic time

_CARD_TYPE, _CLOZE_TYPE = 1767201437100, 1767201437200
_PLAIN = re.compile(r"[^\W_](?:[^\W_]|[?!.,;'()/+=%-]| (?! )|:(?!:))*")  # which no rendering changes


class Release1:
    def __init__(self, registered: Collection[str]) -> None:
        self.registered = registered

    @cached_property
    def studied(self) -> dict[str, set[str]]:
        """The ids in each namespace that the register lacks, the latest used first."""
        found: dict[str, set[str]] = {}
        query = "SELECT namespace, card FROM log GROUP BY 1, 2 ORDER BY max(id) DESC"
        for namespace, card in _rows("history.sqlite", query):
            if namespace not in self.registered:
                found.setdefault(namespace, set()).add(card)
        return found

    @cached_property
    def ledger(self) -> dict[str, bytes]:
        return dict(_rows("anki-ledger.sqlite", "SELECT guid, digest FROM notes"))

    def decks(self) -> Iterator[tuple[DeckFile, set[str]]]:
        """Each cached deck that has a history or notes, with its namespace and ids, and the ids that went to Anki."""
        cached = list(cached_decks())
        # Files that were first used as a folder took the namespace of one of them.
        guesses = dict.fromkeys(file.deck.namespace or derived_namespace(file.cards) for file in cached)
        for file in cached:
            named = _with_ids(file.cards)
            likely = (derived_namespace(file.cards), _remembered(file.cards), *guesses)
            met = (each for each in ([file.deck.namespace] if file.deck.namespace else likely) if self.met(each, named))
            if namespace := next(met, ""):
                deck = file.deck._replace(namespace=namespace)
                exported = {card.id for card in named if _guid(namespace, card) in self.ledger}
                yield DeckFile([card._replace(deck=deck) for card in named], file.digest), exported

    def recognise(self, cards: list[Card], folder: Sequence[list[Card]]) -> Recognition | None:
        """`folder` has the cards of every file beside it that is also unknown, and its own."""
        if memo := _remembered(cards):
            return Recognition(memo, NAME)
        if not (self.studied or self.ledger):
            return None
        if self.met(derived_namespace(cards), _with_ids(cards)):
            return Recognition(derived_namespace(cards), NAME)
        named, neighbours = _with_ids(cards), {card.id for each in folder for card in _with_ids(each)}
        for namespace in self._guesses(cards):
            if namespace not in self.registered and self.met(namespace, named):
                return Recognition(namespace, NAME)
        if any(looks_derived(card.id) for card in cards):  # a copy whose namespace was deleted on purpose
            return None
        found = [self._by_history(namespace, named, neighbours) for namespace in self.studied]
        return min(filter(None, found), key=lambda recognition: bool(recognition.doubt), default=None)

    def doubt_about(self, cards: list[Card]) -> str:
        """For a file with a namespace and ids, of which the register knows nothing."""
        same, other = self._answers(cards[0].deck.namespace, cards)
        if other > 1 and not same:
            return f"it has the ids of {NAME}, but other text on every card that can be compared"
        return ""

    def ids(self, namespace: str, cards: list[Card]) -> list[str]:
        """The old id of each card that has a history, or else ""."""
        studied, named = self.studied.get(namespace, set()), _with_ids(cards)
        ids = [card.id if card.id in studied or _guid(namespace, card) in self.ledger else "" for card in named]
        # Of two cards with one question, the first had the plain id. The ledger shows which card that was.
        for at, card in enumerate(named):
            plain = card._replace(id=derived_id(card.question))
            if card.id != plain.id and not cards[at].id and self.ledger.get(_guid(namespace, plain)) in _digests(card):
                ids = [plain.id if other == at else "" if name == plain.id else name for other, name in enumerate(ids)]
        words = [set(re.findall("[a-z0-9]+", card.question.lower())) for card in cards]
        common = set[str]().union(*(each for each, name in zip(words, ids, strict=True) if name))
        # A reworded question is known by the words of its old id that no other card has.
        for name in sorted(filter(looks_derived, studied.difference(ids)))[:MOST_GUESSED]:
            telling = set(name.split("-")[:-1]) - common - {"card"}
            fits = [at for at, each in enumerate(words) if telling and not ids[at] and telling <= each]
            is_cut_short = name.count("-") >= 4 and len(telling) < 2  # so its subject may be missing
            if len(fits) == 1 and any(len(word) > 3 for word in telling) and not is_cut_short:
                ids[fits[0]] = name
        return ids

    def _by_history(self, namespace: str, named: list[Card], neighbours: set[str]) -> Recognition | None:
        studied = self.studied[namespace]
        met = self.met(namespace, named)
        if not met or not (2 * met >= len(named) or 2 * len(studied & neighbours) > len(studied)):
            return None
        same, other = self._answers(namespace, named)
        if same and same >= other:
            return Recognition(namespace, NAME)
        if other > 1 and not same:
            return None
        answers = "mostly other answers" if other else "no record shows whether the answers were the same"
        return Recognition(namespace, NAME, f"it has the questions of {NAME}, but {answers}")

    def met(self, namespace: str, named: list[Card]) -> int:
        studied = self.studied.get(namespace, ())
        own = [card for card in named if not card.kind] or named  # unrelated decks ask the same built-in problems
        return sum(card.id in studied or _guid(namespace, card) in self.ledger for card in own)

    def _answers(self, namespace: str, named: list[Card]) -> tuple[int, int]:
        """How many plain cards are as they were last exported, and how many are not."""
        pairs = ((self.ledger.get(_guid(namespace, card)), card) for card in named) if self.ledger else ()
        same = [stored in digests for stored, card in pairs if stored and (digests := _digests(card))]
        return sum(same), len(same) - sum(same)

    def _guesses(self, cards: list[Card]) -> Iterator[str]:
        """The namespaces that it had if cards have since been added at its end, or one anywhere."""
        for at in reversed(range(len(cards))) if 1 < len(cards) <= MOST_GUESSED else ():
            for earlier in (cards[:at], cards[:at] + cards[at + 1 :]):
                if 2 * len(earlier) >= len(cards):
                    yield derived_namespace(earlier)


def _rows(name: str, query: str) -> list[Any]:
    """None if the file is missing or unusable, which the command that needs it reports."""
    try:
        with closing(sqlite3.connect(f"{(files.home() / name).absolute().as_uri()}?mode=ro", uri=True)) as database:
            return database.execute(query).fetchall()
    except sqlite3.Error:
        return []


def _with_ids(cards: list[Card]) -> list[Card]:
    free = FreeIds(card.id for card in cards)
    return [card if card.id else card._replace(id=free.take(card)) for card in cards]


def _guid(namespace: str, card: Card) -> str:
    return hashed(f"{namespace}\0{card.id}\0{_CLOZE_TYPE if card.type == 'cloze' else _CARD_TYPE}\0{0}")[:20]


def _digests(card: Card) -> list[bytes]:
    """What the ledger would hold for a plain card, with or without the tags and note that it has now."""
    if not (isinstance(card.content, Written) and card.content.accept is None):
        return []
    texts = [card.content.question, card.content.answer, card.note]
    if not all(_PLAIN.fullmatch(text) for text in texts if text) or re.match(r"\d+[.)]", card.content.answer):
        return []
    question, answer, note = (html.escape(text, quote=False) for text in texts)
    rest = ["", "", "", "yes" if REVERSE in card.sides else "", "", "", "", "", ""]
    notes = (
        "\x1f".join((f" {' '.join(sorted(tags))} ", question, answer, shown, *rest))
        for tags in (card.tags, ())
        for shown in (note, "")
    )
    return [hashlib.sha256(each.encode()).digest()[:16] for each in notes]


def _remembered(cards: list[Card]) -> str:
    """The namespace kept for a file that could not be written, unless most of its text has gone."""
    try:
        memo = files.home() / "namespaces" / hashed(str(Path(cards[0].deck.file).resolve()))
        namespace, *marks = memo.read_text(encoding="utf-8").split("\n")
    except OSError:
        return ""
    now = {hashed(str(text))[:12] for card in cards for text in (card.question, card.answer) if text}
    return namespace if 2 * len(now.intersection(marks)) > len(set(marks)) else ""
