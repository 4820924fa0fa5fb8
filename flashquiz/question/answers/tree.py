"""A parse tree, written with brackets."""

import re
from dataclasses import dataclass
from typing import ClassVar

from flashquiz.errors import InputError
from flashquiz.question.answers.base import Answer


@dataclass(frozen=True)
class Tree(Answer):
    value: str
    also: tuple[str, ...] = ()  # others that are as right

    is_telling: ClassVar[bool] = False

    def _parse(self, text: str) -> str:
        pieces = _pieces(text)
        if pieces.count("(") != pieces.count(")"):
            raise InputError(f"{pieces.count('(')} brackets open here, and {pieces.count(')')} close.")
        return text.strip()

    @property
    def how_to_type(self) -> str:
        return "Type it like this: (S (NP we) (VP (V like) (NP tea)))"

    def accepts(self, reply: str) -> bool:
        return any(_pieces(reply) == _pieces(tree) for tree in (self.value, *self.also))


def _pieces(text: str) -> list[str]:
    return re.findall(r"[()]|[^\s()]+", text.casefold().replace("[", "(").replace("]", ")"))
