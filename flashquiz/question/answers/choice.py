"""A choice among options, of which one or several are right."""

import re
from dataclasses import dataclass
from typing import ClassVar

from flashquiz.errors import InputError
from flashquiz.question.answers.base import Answer
from flashquiz.question.blocks import Blocks, plain, titled


@dataclass(frozen=True)
class Choice(Answer):
    """Options in the order to show them. `value` holds the positions of the right ones."""

    value: frozenset[int]
    options: tuple[Blocks, ...]
    may_shuffle: bool = True  # not where one of them refers to the places of others

    is_telling: ClassVar[bool] = False

    @property
    def keys(self) -> list[str]:
        return [letter(at) for at in range(len(self.options))]

    def _parse(self, text: str) -> frozenset[int]:
        positions = {key: at for at, name in enumerate(self.keys) for key in (name, str(at + 1))}
        typed = re.findall(r"\d+|[^\s,;)]", text.lower())
        if not typed or not positions.keys() >= set(typed):
            raise InputError(f"Choose from a to {self.keys[-1]}.")
        chosen = frozenset(positions[key] for key in typed)
        if len(chosen) > 1 == len(self.value):
            raise InputError("Choose just one.")
        return chosen

    @property
    def how_to_type(self) -> str:
        return "Type their letters, then Enter." if len(self.value) > 1 else ""

    def as_logged(self, text: str) -> str:
        """By its words, since its letter changes each time."""
        return " | ".join(plain(self.options[at]) for at in sorted(self.read(text)))

    def in_brief(self) -> str:
        return ", ".join(map(letter, sorted(self.value)))

    def shown(self) -> Blocks:
        return tuple(block for at in sorted(self.value) for block in lettered(at, self.options[at]))

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "value": list(map(letter, sorted(self.value)))}


def letter(position: int) -> str:
    return chr(ord("a") + position)


def lettered(position: int, option: Blocks) -> Blocks:
    """An option with its key."""
    return titled(f"{letter(position)})", option)
