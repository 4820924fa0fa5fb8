"""What is on a sheet, a key, a mark scheme or a report, whichever format prints it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from flashquiz.deck.cards import Card
from flashquiz.question.blocks import Block, Blocks

Paper: TypeAlias = Literal["a4", "letter"]


@dataclass(frozen=True)
class Room:
    """Space to write in. Working is left unruled."""

    lines: int
    ruled: bool = False


@dataclass(frozen=True)
class AnswerLine:
    label: str


@dataclass(frozen=True)
class Boxes:
    """An empty grid. A vector has no `rows`, and an empty name is for the student to fill in."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Options:
    options: tuple[Blocks, ...]
    takes_one: bool = False


@dataclass(frozen=True)
class Ending:
    """Tells a student that no page is missing."""


Part: TypeAlias = Block | Room | AnswerLine | Boxes | Options | Ending


@dataclass(frozen=True)
class Section:
    """On a sheet it is kept on one page, if it fits on one. Errors name its `card`."""

    heading: str
    parts: tuple[Part, ...]
    card: Card | None = None
    marks: str = ""
    code: str = ""
    above: str = ""  # the title of a group of sections that starts here


@dataclass(frozen=True)
class Document:
    """One with a `total` of marks is for a student, and gets a name and date line."""

    title: str
    subtitle: str
    stamp: str  # finds it again
    sections: tuple[Section, ...]
    total: int = 0
    student: str = ""  # whose it is, for every page
    rubric: tuple[str, ...] = ()  # to read before starting
    is_dense: bool = False  # set small, to fit one page
