"""A recipe as its author wrote it."""

from typing import NamedTuple


class Snippet(NamedTuple):
    """An expression or a text, with its line for error messages."""

    text: str
    line: int


class Recipe(NamedTuple):
    question: Snippet
    variables: dict[str, Snippet | tuple[str, ...]]  # a range, or a list
    let: dict[str, Snippet]
    require: tuple[Snippet, ...]
    answer: Snippet
    places: int | None
    steps: tuple[Snippet, ...]
    mistakes: tuple[tuple[Snippet, Snippet], ...]  # the wrong answer, and what to say
    level: int
