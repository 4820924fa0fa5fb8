"""A short typed answer: a word, a phrase, or a number that its author wrote as text."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from fractions import Fraction
from typing import ClassVar

from flashquiz.errors import InputError
from flashquiz.question.answers.base import Answer
from flashquiz.question.answers.number import Number
from flashquiz.question.blocks import Blocks
from flashquiz.question.numerals import Typed, read_number, ungrouped

NEAR_MISS = 0.8
NUMERAL = re.compile(r"[-−]?(?!0\d)[\d.]+(/\d+|%)?")  # 0110 is a code, and not 110
# Co is not CO, mW is not MW, and -l is not -L.
_CASE_MATTERS = re.compile(r"^\W*(?!No\b)(?:[A-Z]?[a-z]|[A-Z])\W*$|[a-zµ][A-ZΩ]|(?:^|\s)-[a-zA-Z]\b")


@dataclass(frozen=True)
class Word(Answer):
    """`formatted` is how the author wrote it."""

    value: str
    accept: tuple[str, ...] = ()
    formatted: Blocks = ()

    is_telling: ClassVar[bool] = False

    def _parse(self, text: str) -> str:
        return ungrouped(text).strip() if re.fullmatch(r"[-−]?\d+", self.value) else text.strip()

    def accepts(self, reply: str) -> bool:
        return any(_is_same(reply, right) for right in (self.value, *self.accept))

    def is_rounded_further(self, reply: str, figures: int = 1) -> bool:
        numbers = _numbers(reply, self.value)
        return numbers is not None and numbers[1].is_rounded_further(numbers[0], figures)

    def is_arguable(self, reply: str) -> bool:
        """No author foresees every phrase. A number, or one word that is unlike the answer, can be judged."""
        if numbers := _numbers(reply, self.value):
            return reply.strip(" %") == self.value.strip("%") or _is_finer(numbers[0], self.value)
        if NUMERAL.fullmatch(self.value) and not re.search(r"[^\W\d]", reply):
            return False
        if NUMERAL.fullmatch(self.value) or re.search(r"\w\w[\s-]+\w|\w[\s-]+\w\w", reply):
            return True
        typed = _folded(reply).casefold()[:200]
        rights = [_folded(right).casefold() for right in (self.value, *self.accept)]
        return any(
            SequenceMatcher(None, typed, right).ratio() >= NEAR_MISS or (len(right) > 2 and right in typed)
            for right in rights
        )

    def shown(self) -> Blocks:
        return self.formatted or super().shown()


def _numbers(reply: str, right: str) -> tuple[Typed, Number] | None:
    """The reply and the answer as numbers, if both are."""
    if NUMERAL.fullmatch(right):
        with suppress(InputError):
            value = Fraction(read_number(right))
            return read_number(reply), Number("", int(value) if value.denominator == 1 else value)
    return None


def _is_same(reply: str, right: str) -> bool:
    if numbers := _numbers(reply, right):
        typed, number = numbers
        return (
            number.accepts(typed)
            if "/" in right
            else abs(Fraction(typed) - Fraction(number.value)) < Fraction(1, 10**15)
        )
    if _CASE_MATTERS.search(right) or _CASE_MATTERS.search(reply):
        return _folded(reply) == _folded(right)
    return _folded(reply).casefold() == _folded(right).casefold()


def _is_finer(typed: Typed, right: str) -> bool:
    """Such as 3.1416, where the author wrote 3.14."""
    places = len(right.partition(".")[2])
    return bool(places) and right[-1] != "%" and Number("", Fraction(read_number(right)), places).accepts(typed)


def _folded(text: str) -> str:
    """The text without spacing, a closing full stop, or hyphens that join words."""
    text = unicodedata.normalize("NFKC", re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text))
    text = re.sub("[‐–−]", "-", text.replace("’", "'").strip().removesuffix("."))
    text = re.sub(r"(?<=[^\W\d]{2})-(?=\w)|(?<=\w)-(?=[^\W\d]{2})", "", text)  # n-1, x-y and ls -l keep theirs
    return re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", text)
