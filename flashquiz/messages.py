"""What every layer needs for its messages: counts in words, safe text, and progress."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

Progress: TypeAlias = Callable[[Iterable[Any], int, str], Iterable[Any]]  # items, their number and a label


def quietly(items: Iterable[Any], length: int, label: str) -> Iterable[Any]:
    """The progress that shows nothing."""
    return items


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else noun + 's'}"


def brief(text: str, most: int = 60) -> str:
    words = " ".join(text[: 10 * most].split())
    return words if len(words) <= most else f"{words[: most - 3]}..."


def printable(text: str) -> str:
    """The text without control characters, so that no deck or file name can send escape codes.

    The stray bytes of a name that is not UTF-8 go too.
    """
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)
