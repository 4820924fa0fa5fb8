"""Cards as their authors wrote them. Named tuples, because a quiz loads thousands before its first card."""

from pathlib import Path
from typing import NamedTuple, TypeAlias

from flashquiz.messages import printable
from flashquiz.problems.recipes.recipe import Recipe

REVERSE = "reverse"


class Deck(NamedTuple):
    title: str
    namespace: str
    file: str
    root: str  # the folder that the user named; images must lie inside it


def default_title(file: str) -> str:
    return printable(Path(file).stem)


class Written(NamedTuple):
    """Self-graded, or typed when `accept` is not None."""

    question: str
    answer: str
    accept: tuple[str, ...] | None = None


class Cloze(NamedTuple):
    text: str


class MultipleChoice(NamedTuple):
    question: str
    choices: tuple[str, ...]
    right: tuple[int, ...]
    show: int | None = None  # so many of them, drawn each time
    shuffle: bool = True


class Problem(NamedTuple):
    """A built-in kind. `pinned` holds the givens that are not drawn, by field name."""

    kind: str
    level: int
    pinned: dict[str, object]
    as_typed: str = ""  # the same in one line, from which its id is derived


Content: TypeAlias = Written | Cloze | MultipleChoice | Problem | Recipe
_GENERATED = (Problem, Recipe)


class Card(NamedTuple):
    """One entry of a deck. Each of its `sides` is scheduled by (namespace, id, side).

    The sides are "" for the card itself, "reverse" for its answer-to-question twin, and "c1", "c2" and so
    on for the gaps of a cloze.
    """

    deck: Deck
    id: str
    line: int
    tags: tuple[str, ...]
    sides: tuple[str, ...]
    content: Content
    note: str

    @property
    def type(self) -> str:
        match self.content:
            case Written(accept=accept):
                return "basic" if accept is None else "typed"
            case MultipleChoice():
                return "choice"
            case content:
                return type(content).__name__.lower()

    @property
    def generated(self) -> bool:
        """Whether it has new numbers each time."""
        return isinstance(self.content, _GENERATED)

    @property
    def varies(self) -> bool:
        """Whether it reads differently each time, by more than the order of its choices."""
        return self.generated or (isinstance(self.content, MultipleChoice) and self.content.show is not None)

    @property
    def kind(self) -> str | None:
        return self.content.kind if isinstance(self.content, Problem) else None

    @property
    def level(self) -> int | None:
        return self.content.level if isinstance(self.content, _GENERATED) else None

    @property
    def question(self) -> str:
        """The front as the author wrote it, or the name of a built-in problem."""
        match self.content:
            case Problem(kind, level):
                return f"{kind}, level {level}"
            case Recipe(question):
                return question.text
            case Written(text) | MultipleChoice(text) | Cloze(text):
                return text

    @property
    def answer(self) -> str | list[str] | None:
        """The answer as the author wrote it, where the card has one."""
        match self.content:
            case Written(answer=answer):
                return answer
            case Recipe(parts=parts):
                return " | ".join(part.answer.text for part in parts)
            case MultipleChoice(_, choices, right):
                return choices[right[0]] if len(right) == 1 else [choices[at] for at in right]
            case _:
                return None
