"""What is remembered of a card, to know it again."""

import re
import zlib
from difflib import SequenceMatcher
from typing import NamedTuple

from flashquiz.deck.cards import Card, Cloze, Problem
from flashquiz.deck.identity.derived import asked
from flashquiz.problems.recipes.recipe import Recipe

GAP = "[…]"
ALIKE = 0.8  # the likeness of a text to itself with a typo mended
COMPARED = 400  # characters; comparing takes quadratic time

_GAP = re.compile(r"\{\{[cC]\d+::(.*?)\}\}")


class Fingerprint(NamedTuple):
    """A built-in problem has no `answer`. `checksum` covers all that the card shows."""

    id: str
    question: str
    answer: str
    checksum: int

    @property
    def text(self) -> tuple[str, str]:
        return self.question, self.answer


def fingerprint(card: Card) -> Fingerprint:
    question, answer = " ".join(asked(card).split()), " ".join(str(card.answer).split())
    shown = repr((tuple(card.content), card.sides, card.note, card.tags))
    match card.content:
        case Cloze():
            question, answer = _GAP.sub(GAP, question), " ".join(_GAP.findall(question))
        case Problem():
            answer = ""
        case Recipe(written=written):  # its lines move when another card is edited
            shown = re.sub(r"line=\d+", "", shown.replace(f", {written!r}", ""))
    return Fingerprint(card.id, question, answer, zlib.crc32(shown.encode(errors="replace")))


def likeness(first: str, second: str) -> float:
    """From 0 to 1."""
    if first == second:
        return 1
    return SequenceMatcher(None, first[:COMPARED].casefold(), second[:COMPARED].casefold(), autojunk=False).ratio()


def is_alike(first: Fingerprint, second: Fingerprint) -> bool:
    """Whether one could be the other with typos mended."""
    return likeness(first.question, second.question) >= ALIKE and likeness(first.answer, second.answer) >= ALIKE
