"""Words whose order matters: a vocabulary, a history, a ranking or a path."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import ClassVar

from flashquiz.errors import InputError
from flashquiz.question.answers.base import Answer
from flashquiz.question.answers.items import misspellings, set_aside, words_in
from flashquiz.question.blocks import Blocks, Text


@dataclass(frozen=True)
class Ordered(Answer):
    value: tuple[str, ...]

    is_telling: ClassVar[bool] = False

    def _parse(self, text: str) -> tuple[str, ...]:
        text, hidden = set_aside(text, self.value)
        if not (words := words_in(re.sub(r"->|→|=>|(?<!\S)>(?!\S)", " ", text))):
            raise InputError("There are no words here.")
        if len(words) == 1 < len(self.value) and all(len(word) == 1 for word in self.value):  # tags, typed as NVN
            words = list(words[0])
        return tuple(hidden.get(word, word) for word in words)

    @property
    def how_to_type(self) -> str:
        return "Type them in order, like this: first, second, third"

    def accepts(self, reply: Sequence[str]) -> bool:
        return _folded(reply) == _folded(self.value)

    def _wrong_places(self, reply: Sequence[str]) -> list[int]:
        pairs = zip_longest(_folded(reply), _folded(self.value))
        return [place for place, (typed, right) in enumerate(pairs, 1) if typed != right]

    def typo(self, reply: Sequence[str]) -> tuple[str, str] | None:
        for word, meant in misspellings(reply, self.value):
            if self.accepts([meant if each == word else each for each in reply]):
                return word, meant
        return None

    def wrong_parts(self, reply: Sequence[str]) -> list[str]:
        return [f"place {place}" for place in self._wrong_places(reply)]

    def carried(self, reply: Sequence[str]) -> tuple[str, ...]:
        spelling = dict(zip(_folded(self.value), self.value, strict=True))
        return tuple(spelling.get(word, word) for word in _folded(reply))

    def in_brief(self) -> str:
        return ", ".join(self.value)

    def correction(self, reply: Sequence[str]) -> tuple[Text, Blocks]:
        return f"The answer is {self.in_brief()}. Yours first differs at place {self._wrong_places(reply)[0]}.", ()

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "value": list(self.value)}


def _folded(words: Sequence[str]) -> list[str]:
    return [unicodedata.normalize("NFKC", word).casefold() for word in words]
