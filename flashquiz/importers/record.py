"""What every form is given, and what every form yields."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from flashquiz import limits
from flashquiz.anki.reviews import Review
from flashquiz.importers.notes.lines import Line, split_lines

Markup: TypeAlias = Literal["plain", "markdown", "html"]
Contents: TypeAlias = Callable[[], bytes]  # of a file, which is read only if a card shows it


@dataclass(frozen=True)
class NotesFile:
    """The text of one file. It is `declared` when the user or the file's name has settled its form."""

    text: str
    markup: Markup
    separator: str | None = None
    declared: bool = False
    has_header: bool | None = None  # if the user has said

    @cached_property
    def lines(self) -> list[Line]:
        return split_lines(self.text)


class Record(NamedTuple):
    """One card to be. The text of a cloze is its `question`."""

    line: int
    question: str
    answer: str = ""
    extra: str = ""  # shown after the answer
    tags: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    right: tuple[int, ...] = ()
    cloze: bool = False
    reverse: bool = False
    typed: bool = False
    fault: str = ""  # why it must be skipped
    accept: tuple[str, ...] = ()
    shuffle: bool = True
    markup: Markup | None = None  # where it is not the file's
    name: str = ""  # by which its own program knows it, however it is edited
    reviews: tuple[Review, ...] = ()
    suspended: tuple[int, ...] = ()  # the ordinals of its cards that are

    @property
    def texts(self) -> tuple[str, ...]:
        return self.question, self.answer, self.extra, *self.choices


class Remark(NamedTuple):
    line: int
    message: str


@dataclass
class Reading:
    form: str  # in words, for the report
    markup: Markup
    notes: list[Record] = field(default_factory=list)
    title: str = ""
    unread: list[int] = field(default_factory=list)  # lines with text that belongs to no note
    remarks: list[Remark] = field(default_factory=list)
    is_guess: bool = True  # or the file's own marks, or the user, settled its form
    is_table: bool = False
    source: str = ""  # the text whose lines those are
    sheet: str = ""
    media: dict[str, Contents] = field(default_factory=dict)  # files that came inside it, by name

    def pass_over(self, lines: Iterable[Line]) -> None:
        self.unread += (line.number for line in lines if not line.is_spacing)


def too_many_cards() -> str:
    return f"a deck can hold at most {limits.CARDS:,} cards. Split the notes."


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text.strip())
