"""Messages and progress, which go to stderr."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import typer

from flashquiz.messages import printable

T = TypeVar("T")


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    """The items, with a bar on a terminal."""
    hidden = not sys.stderr.isatty()
    steps = max(1, length // 100)
    with typer.progressbar(items, length, label, hidden, file=sys.stderr, update_min_steps=steps) as bar:
        yield from bar
