"""The words that stand near a word."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

Context: TypeAlias = Literal["symmetric", "left", "right", "split", "sentence"]


def neighbours(sentence: Sequence[str], at: int, width: int) -> tuple[Sequence[str], Sequence[str]]:
    """The tokens to the left and to the right of a position."""
    return sentence[max(0, at - width) : at], sentence[at + 1 : at + 1 + width]
