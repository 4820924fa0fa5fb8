"""A choice among options, of which one or several are right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from flashquiz.errors import InputError
from flashquiz.question.answers.base import Answer
from flashquiz.question.blocks import Blocks, Strong, para, plain, titled


@dataclass(frozen=True)
class Choice(Answer):
    """Options in the order to show them. `value` holds the positions of the right ones."""

    value: frozenset[int]
    options: tuple[Blocks, ...]
    may_shuffle: bool = True  # not where one of them refers to the places of others
    any_number: bool = False  # the student is not told that just one is right

    is_telling: ClassVar[bool] = False

    @property
    def keys(self) -> list[str]:
        return [letter(at) for at in range(len(self.options))]

    @property
    def takes_one(self) -> bool:
        return len(self.value) == 1 and not self.any_number

    def _parse(self, text: str) -> frozenset[int]:
        positions = {key: at for at, name in enumerate(self.keys) for key in (name, str(at + 1))}
        for key, option in zip(self.keys, self.options, strict=True):
            if text.casefold().split() == [f"{key})", *plain(option).casefold().split()]:
                text = key
        typed = re.findall(r"\d+|[^\s,;()&]", text.lower().replace(" and ", " "))
        if not typed or not positions.keys() >= set(typed):
            raise InputError(f"Choose from a to {self.keys[-1]}.")
        chosen = frozenset(positions[key] for key in typed)
        if len(chosen) > 1 and self.takes_one:
            raise InputError("Choose just one.")
        return chosen

    @property
    def how_to_type(self) -> str:
        return "" if self.takes_one else "Type their letters, then Enter."

    def as_logged(self, text: str) -> str:
        """By its words, since its letter changes each time."""
        return " | ".join(plain(self.options[at]) for at in sorted(self.read(text)))

    def in_brief(self) -> str:
        return ", ".join(map(letter, sorted(self.value)))

    def shown(self) -> Blocks:
        right = tuple(block for at in sorted(self.value) for block in lettered(at, self.options[at]))
        return titled(f"{self.label}:", right) if self.label else right

    def at_a_glance(self, right: Self) -> Iterator[str]:
        yield f"{self.in_brief()})"

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "value": list(map(letter, sorted(self.value)))}


@dataclass(frozen=True)
class Statements(Choice):
    """Each is true or false, and `value` holds the true ones. There may be none."""

    any_number: bool = True

    def _parse(self, text: str) -> frozenset[int]:
        if text.strip().lower() in ("none", "-"):
            return frozenset()
        in_turn = re.findall(r"(\w)\) *(?:true|false|t|f)\b", text.lower()) == self.keys
        verdicts = re.findall(r"true|false|[^\s,;]", re.sub(r"\w\)", "", text.lower()) if in_turn else text.lower())
        if len(verdicts) == len(self.options) and set(verdicts) <= {"t", "f", "true", "false"}:
            return frozenset(at for at, verdict in enumerate(verdicts) if verdict[0] == "t")
        return super()._parse(text)

    @property
    def how_to_type(self) -> str:
        return "Type the letters of the true ones, or none."

    @property
    def terms(self) -> int:
        return len(self.options)

    def wrong_parts(self, reply: frozenset[int]) -> list[str]:
        return list(map(letter, sorted(reply ^ self.value)))

    def in_brief(self) -> str:
        return super().in_brief() or "none"

    def as_logged(self, text: str) -> str:
        return super().as_logged(text) or "none"

    def shown(self) -> Blocks:
        verdicts = (f"{letter(at)}) {str(at in self.value).lower()}" for at in range(len(self.options)))
        return (para(f"{self.label}: " if self.label else "", Strong(", ".join(verdicts))),)


def letter(position: int) -> str:
    return chr(ord("a") + position)


def lettered(position: int, option: Blocks) -> Blocks:
    """An option with its key."""
    return titled(f"{letter(position)})", option)
