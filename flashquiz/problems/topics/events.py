"""Two events among equally likely picks, from a table of counts or a list of outcomes."""

import re
from dataclasses import dataclass
from itertools import chain

from flashquiz import limits
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Matrix
from flashquiz.question.blocks import Blocks, para

_SPAN = r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})"


@dataclass(frozen=True)
class Space:
    """The sizes of the events, and what to call them."""

    shown: Blocks
    a_name: str
    b_name: str
    a: list[int]
    b: list[int]
    both: list[int]
    total: int


def from_counts(table: Matrix, row_names: str, column_names: str, a_typed: str, b_typed: str) -> Space:
    inputs.require_counts(chain(*table), "counts")
    counts = [list(map(int, row)) for row in table]
    rows = inputs.names(row_names, len(counts), "rows", "r")
    columns = inputs.names(column_names, len(counts[0]), "columns", "c")
    inputs.require(set(rows).isdisjoint(columns), "a row and a column have the same name.")
    sizes = {
        (row, column): count
        for row, line in zip(rows, counts, strict=True)
        for column, count in zip(columns, line, strict=True)
    }
    names = [*rows, *columns]

    def event(typed: str) -> tuple[str, list[tuple[str, str]]]:
        named = [names[inputs.position(name, names, "among the rows and columns")] for name in _items(typed)]
        return " or ".join(named), [cell for cell in sizes if not named or not set(cell).isdisjoint(named)]

    (a_name, a), (b_name, b) = event(a_typed), event(b_typed)
    a_name, b_name = (f"({name})" if " " in name else name for name in (a_name, b_name))
    shown = (
        para("The table counts items by two features. One item is picked at random."),
        phrases.table(rows, columns, counts),
    )
    in_a, in_b, in_both = ([sizes[cell] for cell in cells] for cells in (a, b, sorted(set(a) & set(b))))
    return Space(shown, a_name, b_name, in_a, in_b, in_both, sum(sizes.values()))


def from_outcomes(listed: str, a_typed: str, b_typed: str) -> Space:
    outcomes = _items(listed)
    known = dict.fromkeys(outcomes)
    inputs.require(len(outcomes) > 1, 'give at least two outcomes. Write a range as "1..6".')
    inputs.require(len(known) == len(outcomes), "an outcome is listed twice.")
    a, b = (
        list(dict.fromkeys(inputs.word(item, known, "spaces", "among the outcomes") for item in _items(typed)))
        for typed in (a_typed, b_typed)
    )
    span = re.fullmatch(_SPAN, listed.strip())
    picked = f"A whole number from {span[1]} to {span[2]}" if span else f"One of {phrases.joined(outcomes)}"
    events = [f"{name} = {{{phrases.joined(items)}}}" for name, items in (("A", a), ("B", b)) if items]
    shown = (para(f"{picked} is picked, each with the same probability."), para("\n".join(events)))
    return Space(shown, "A", "B", [len(a)], [len(b or outcomes)], [len(set(a) & set(b))], len(outcomes))


def _items(typed: str) -> list[str]:
    """Names between spaces or commas, with 3..5 standing for 3 4 5."""
    items: list[str] = []
    for item in re.sub("[,{}]", " ", typed).split():
        span = re.fullmatch(_SPAN, item)
        inputs.require(span or ".." not in item, f'"{item}" is not a range of whole numbers, such as 1..6.')
        numbers = range(int(span[1]), int(span[2]) + 1) if span else [item]
        inputs.require(numbers, f'"{item}" runs backwards.')
        inputs.require(len(items) + len(numbers) <= limits.ANSWER_CELLS, "there are too many outcomes. Give counts.")
        items += map(str, numbers)
    return items
