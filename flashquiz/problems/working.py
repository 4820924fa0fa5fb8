"""A calculation is written once, and passes each value that a student would write down through a checkpoint.

A checkpoint records the value and returns it, or returns another in its place. So one function gives:

- with the true values, the answers and the checkpoints;
- with each value rounded, the printed steps and the tolerance;
- with one slip in place, the wrong answer that it leads to;
- with a student's own values, the credit for work that follows from them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from flashquiz.question.answers import Answer, Examples, Grid, Items, Number, Ordered, Word, as_cells
from flashquiz.question.answers.items import Form
from flashquiz.question.answers.number import PLAIN, Notation
from flashquiz.question.blocks import Block, Blocks, Paragraph, Text, titled
from flashquiz.question.model import Slip, Step, Values
from flashquiz.question.rounding import Real, Rounding

T = TypeVar("T")

# What each slip would put in a value's place. One that is costly, or may fail, is a function that returns it.
Slips: TypeAlias = Mapping[Slip, T | Callable[[], T]] | None

MOST_CHECKPOINTS = 7  # of one sort, such as the contexts of each target
PROBABILITY = Notation(is_probability=True)
DECIMALS = Notation(in_decimals=True)
DECIMAL_PROBABILITY = Notation(is_probability=True, in_decimals=True)


@dataclass(frozen=True)
class WorkedStep(Step):
    """A printed step that knows which checkpoints it works out. `by_line` may have a line for each."""

    labels: tuple[str, ...] = ()
    by_line: tuple[str, ...] = ()


def working_for(label: str, steps: Iterable[Step]) -> Blocks:
    """The part of a solution that leads to this checkpoint, if one is known to."""
    for step in steps:
        if isinstance(step, WorkedStep) and label in step.labels:
            if step.by_line:
                return (Paragraph(step.by_line[step.labels.index(label)]),)
            return titled(f"{step.title}.", step.body) if step.title else step.body
    return ()


@dataclass
class Working:
    """One run of a calculation. Each method that takes a label is a checkpoint, and `asked` makes it an answer."""

    slip: Slip | None = None
    rounding: Rounding | None = None
    carried: Values = field(default_factory=dict)
    shows_steps: bool = False

    values: dict[str, Any] = field(default_factory=dict)  # of the checkpoints, by label
    found: list[Answer] = field(default_factory=list)  # the checkpoints themselves, unless this is a slip's run
    asked: list[str] = field(default_factory=list)
    slips: dict[Slip, object] = field(default_factory=dict)  # all that it met, in order
    steps: list[Step] = field(default_factory=list)
    stepped: int = 0  # how many checkpoints came before the last step

    def unless(self, right: T, slips: Mapping[Slip, T]) -> T:
        """Something that the calculation uses, such as a formula or a window's width, or what a slip makes it."""
        if self.slip is None:
            self.slips.update(slips)
            return right
        return slips.get(self.slip, right)

    def chosen(self, right: T, slips: Slips[T]) -> T:
        """As `unless`, for a value. A slip may give a function, which is called only in that slip's run."""
        chosen = self.unless(right, slips) if slips else right
        return chosen() if callable(chosen) else chosen

    def rounded(self, value: Real) -> Real:
        """A value within a step, which a student may write as a decimal on the way."""
        return self.rounding(value) if self.rounding else value

    def step(
        self,
        title: str,
        text: Callable[[], Text],
        then: Callable[[], Block] | None = None,
        *,
        of: Sequence[str] = (),
        by_line: bool = False,
    ) -> None:
        """A printed step. Its text is made only in the run that is shown, whose decimals print as they were rounded.

        It works out the checkpoints since the last step, unless `of` names others. With `by_line`, each has one line.
        """
        if self.shows_steps:
            made = text()
            labels = tuple(of) or tuple(each.label for each in self.found[self.stepped :])
            lines = tuple(made.split("\n")) if by_line and isinstance(made, str) else ()
            self.stepped = len(self.found)
            if isinstance(made, str) and "\n" in made and not made.partition("\n")[0].endswith("."):
                made = f"\n{made}"  # like lines start below the title, to stand in a column
            body = (Paragraph(made), then()) if then else (Paragraph(made),)
            self.steps.append(WorkedStep(title, body, labels, lines))

    def checkpoint(self, answer: Answer, *, asked: bool = False) -> Any:
        return self._passed(answer.label, answer.value, lambda: answer, asked)

    def _passed(self, label: str, value: Any, describe: Callable[[], Answer], asked: bool) -> Any:
        """Most runs are slips', and describing their checkpoints would take a third of their time."""
        self.values[label] = value
        if self.slip is None:
            self.found.append(answer := describe())
            if asked:
                self.asked.append(label)
            if self.rounding:
                value = answer.kept(self.rounding)
        return self.carried.get(label, value)

    def number(
        self,
        label: str,
        value: Real,
        hint: str,
        slips: Slips[Real] = None,
        *,
        asked: bool = False,
        notation: Notation = PLAIN,
    ) -> Real:
        """An int is a count, a Fraction is exact, and a float is asked for to 3 places."""
        chosen = self.chosen(value, slips) if slips else value
        passed: Real = self._passed(label, chosen, lambda: Number(label, chosen, hint=hint, notation=notation), asked)
        return passed

    def vector(
        self,
        label: str,
        names: Sequence[str],
        values: Sequence[Real],
        hint: str,
        slips: Slips[Sequence[Real]] = None,
        *,
        asked: bool = False,
        notation: Notation = PLAIN,
    ) -> Sequence[Real]:
        """A number for each name. On the way to an answer, a single one is asked for as a number."""
        chosen = self.chosen(values, slips)
        if len(chosen) == len(names) == 1 and not asked:
            return (self.number(label, chosen[0], hint, notation=notation),)
        return self.matrix(label, (), names, (chosen,), hint, asked=asked, notation=notation)[0]

    def matrix(
        self,
        label: str,
        rows: Sequence[str],
        columns: Sequence[str],
        cells: Sequence[Sequence[Real]],
        hint: str,
        slips: Slips[Sequence[Sequence[Real]]] = None,
        *,
        asked: bool = False,
        notation: Notation = PLAIN,
        places: int | None = None,
    ) -> Sequence[Sequence[Real]]:
        """With `places`, a tiny cell does not lengthen all the others."""
        chosen = as_cells(self.chosen(cells, slips) if slips else cells)

        def grid() -> Grid:
            return Grid(label, chosen, tuple(rows), tuple(columns), places, hint=hint, notation=notation)

        passed: Sequence[Sequence[Real]] = self._passed(label, chosen, grid, asked)
        return passed

    def word(
        self,
        label: str,
        value: str,
        hint: str,
        slips: Slips[str] = None,
        *,
        asked: bool = False,
        also: Iterable[str] = (),
    ) -> str:
        """`also` has any others that are as right."""
        return str(self.checkpoint(Word(label, self.chosen(value, slips), tuple(also), hint=hint), asked=asked))

    def words(
        self, label: str, value: Sequence[str], hint: str, slips: Slips[Sequence[str]] = None, *, asked: bool = False
    ) -> list[str]:
        """In any order, repeats included."""
        each = tuple((word,) for word in self.chosen(value, slips))
        return [word for (word,) in self.items(label, each, "words", hint, asked=asked)]

    def items(
        self, label: str, value: Examples, form: Form, hint: str, slips: Slips[Examples] = None, *, asked: bool = False
    ) -> Examples:
        chosen = self.chosen(value, slips)
        passed: Examples = self._passed(label, chosen, lambda: Items(label, chosen, form, hint=hint), asked)
        return passed

    def ordered(
        self, label: str, value: Sequence[str], hint: str, slips: Slips[Sequence[str]] = None, *, asked: bool = False
    ) -> list[str]:
        return list(self.checkpoint(Ordered(label, tuple(self.chosen(value, slips)), hint=hint), asked=asked))


def slip(name: str, say: str) -> Slip:
    """`name` is stored in histories, so it never changes. `say` tells what was done, and then what to do."""
    return Slip(name, say)


def common_slip(name: str, say: str) -> Slip:
    """One of the few that are printed under the solution, and that a drawn problem tells apart."""
    return Slip(name, say, common=True)
