"""A recipe as its author wrote it."""

from typing import NamedTuple, TypeAlias


class Snippet(NamedTuple):
    """An expression or a text, with its line for error messages."""

    text: str
    line: int


Row: TypeAlias = dict[str, str]
Variable: TypeAlias = Snippet | tuple[str, ...] | tuple[Row, ...]  # a range or a sample, a list, or linked rows


class Precision(NamedTuple):
    """At most one is set, but for a tolerance beside a rounding."""

    places: int | None = None
    figures: int | None = None
    tolerance: str = ""  # such as 0.05 or 2%


class Choices(NamedTuple):
    """Written `options`, of which the `right` ones may be known. With none, they are made from the mistakes."""

    shown: int
    options: tuple[Snippet, ...] = ()
    right: tuple[int, ...] = ()
    shuffle: bool = True


class Part(NamedTuple):
    """One thing that is asked. With `symbols` its answer is a formula in them."""

    answer: Snippet
    name: str = ""
    ask: Snippet | None = None
    marks: int | None = None
    unit: str = ""
    precision: Precision = Precision()
    mistakes: tuple[tuple[Snippet, Snippet], ...] = ()  # the wrong answer, and what to say
    accept: tuple[Snippet, ...] = ()
    symbols: tuple[str, ...] = ()
    choices: Choices | None = None
    statements: tuple[tuple[Snippet, Snippet], ...] = ()  # what is said, and whether it is true
    hint: Snippet | None = None
    steps: tuple[Snippet, ...] = ()
    rows: tuple[str, ...] = ()  # names for those of a matrix
    columns: tuple[str, ...] = ()  # or for the items of a list

    @property
    def is_computed(self) -> bool:
        """Whether its answer is an expression, which has a value."""
        return not (self.symbols or self.statements or (self.choices and self.choices.right))

    @property
    def expressions(self) -> list[Snippet]:
        return [truth for _, truth in self.statements] or [self.answer]


class Recipe(NamedTuple):
    question: Snippet
    variables: dict[str, Variable]
    let: dict[str, Snippet]
    require: tuple[Snippet, ...]
    parts: tuple[Part, ...]
    steps: tuple[Snippet, ...]
    level: int
    written: str = ""  # its entry in the deck, which a set of papers keeps
