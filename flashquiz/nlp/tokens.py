"""Text as tokens, in any script."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, TypeAlias

import regex

Tokens: TypeAlias = Literal["words", "spaces"]
Sentences: TypeAlias = Sequence[Sequence[str]]

_DOTTED = r"(?:ph|\p{L})(?:\.\p{L})+\b"  # U.S., e.g., Ph.D.
_SHORTENED = "mr|mrs|ms|dr|prof|rev|st|mt|jr|sr|vs|cf|etc|inc|ltd|corp|dept|approx|et al"
_OPENERS = "I|You|He|She|It|We|They|The|A|An|This|That|These|Those|There|But|And|So|Then|In|If|When|What|My|Our|His|Her"

# A word keeps its combining marks, joiners, inner apostrophes and hyphens. <s>, 3.14 and u.s are one token each.
_WORD = regex.compile(rf"</?\w+>|{_DOTTED}|[\p{{L}}\p{{N}}]\w*(?:(?:['\-]|(?<=\d)[.,](?=\d))\w+)*")
_INNER_STOP = rf"""
    (?<=\d) \. \d
  | (?<=\b(?i:ph|\p{{L}})) \. \p{{L}}\b
  | (?<=\b(?i:fig|no|vol|pp?|eq|ch)) \. \s*\d
  | (?<=\b(?i:{_SHORTENED.replace(" ", "[ ]")}|{_DOTTED})) \. (?!\s+(?:{_OPENERS})\b(?!\.))
  | (?<=\b[A-HJ-Z]) \. \s+ (?:\p{{Lu}}\.\s*){{0,3}} (?!(?:{_OPENERS})\b) \p{{Lu}}\p{{Ll}}  # an initial
"""
_SENTENCE_END = regex.compile(rf"(?:(?=\p{{Sentence_Terminal}})(?!{_INNER_STOP}).)+", regex.VERBOSE)
_MARKER = regex.compile("</?s>", regex.IGNORECASE)
_MARKED_END = regex.compile(r"(?<=</s>)(?!\s*</s>)|(?=<s>)(?<!<s>\s*)", regex.IGNORECASE)


def fold(text: str, mode: Tokens) -> str:
    return text if mode == "spaces" else unicodedata.normalize("NFC", text.lower()).replace("’", "'")


def tokenise(text: str, mode: Tokens) -> list[str]:
    words = text.split()
    if mode == "spaces" or (text.isascii() and text.islower() and all(map(str.isalpha, words))):
        return words
    return _WORD.findall(fold(text, mode))


def sentences(texts: Iterable[str], mode: Tokens) -> list[list[str]]:
    return [tokens for text in texts for piece in _split(text, mode) if (tokens := tokenise(piece, mode))]


def _split(text: str, mode: Tokens) -> list[str]:
    """Where <s> and </s> are typed, they alone say where a sentence ends."""
    if _MARKER.search(text):
        return _MARKED_END.split(text)
    return [text] if mode == "spaces" else _SENTENCE_END.split(text)


def vocabulary(lines: Sentences) -> list[str]:
    """Each word once, in order of first appearance."""
    return list(dict.fromkeys(chain.from_iterable(lines)))
