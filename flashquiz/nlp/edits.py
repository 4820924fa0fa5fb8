"""Minimum edit distance: its table, and a way back through it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

Table: TypeAlias = Sequence[Sequence[int]]


class Costs(NamedTuple):
    substitution: int
    match: int = 0
    edge: int = 1  # of each step along the first row and column
    swap: int | None = None  # of two neighbours, where that is allowed


class Edit(NamedTuple):
    name: str  # keep, substitute, delete, insert or swap
    cell: tuple[int, int]  # where it ends
    source: Sequence[str]
    target: Sequence[str]


def fill(source: Sequence[str], target: Sequence[str], costs: Costs) -> list[list[int]]:
    """Cell i, j is the least cost of turning the first i of the source into the first j of the target."""
    substitution, match, edge, swap = costs
    table = [[edge * j for j in range(len(target) + 1)]]
    for i, letter in enumerate(source, 1):
        above, row = table[-1], [cost := edge * i]
        for j, (other, diagonal, up) in enumerate(zip(target, above, above[1:], strict=False), 1):
            cost = min(diagonal + (match if letter == other else substitution), up + 1, cost + 1)
            if swap and _are_swapped(source, target, i, j):
                cost = min(cost, table[-2][j - 2] + swap)
            row.append(cost)
        table.append(row)
    return table


def _are_swapped(source: Sequence[str], target: Sequence[str], i: int, j: int) -> bool:
    return i > 1 and j > 1 and source[i - 1] == target[j - 2] and source[i - 2] == target[j - 1]


def alignment(source: Sequence[str], target: Sequence[str], table: Table, costs: Costs) -> list[Edit]:
    """One cheapest series of edits. It prefers the diagonal."""
    edits, i, j = [], len(source), len(target)
    while i or j:
        is_same = i and j and source[i - 1] == target[j - 1]
        if i and j and table[i][j] == table[i - 1][j - 1] + (0 if is_same else costs.substitution):
            name, taken, given = "keep" if is_same else "substitute", 1, 1
        elif costs.swap and _are_swapped(source, target, i, j) and table[i][j] == table[i - 2][j - 2] + costs.swap:
            name, taken, given = "swap", 2, 2
        elif i and table[i][j] == table[i - 1][j] + 1:
            name, taken, given = "delete", 1, 0
        else:
            name, taken, given = "insert", 0, 1
        edits.append(Edit(name, (i, j), source[i - taken : i], target[j - given : j]))
        i, j = i - taken, j - given
    return edits[::-1]
