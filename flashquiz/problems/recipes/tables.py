"""Tables of a recipe's values."""

import ast
from collections.abc import Callable
from typing import Any

from flashquiz.errors import InputError
from flashquiz.problems.recipes.matrices import is_matrix
from flashquiz.question.blocks import Block, Table

ACROSS = 6  # the most values of a table that lies on its side


def table(call: ast.Call, spell: Callable[[ast.expr], Any]) -> Block:
    """Each keyword is a column. A matrix may have `rows` and `columns` to name its own."""
    given = {(it.arg or "").replace("_", " "): spell(it.value) for it in call.keywords}
    if len(call.args) == 1 and is_matrix(cells := spell(call.args[0])):
        rows, columns = given.pop("rows", ()), given.pop("columns", ("",) * len(cells[0]))
        if given or len(rows) not in (0, len(cells)) or len(columns) != len(cells[0]):
            raise InputError("a matrix's table takes only rows and columns, with a name for each.")
        body = tuple((name, *row) for name, row in zip(rows, cells, strict=True)) if rows else cells
        return Table(("", *columns) if rows else tuple(columns), body, labelled=bool(rows))
    given = {ast.unparse(each): spell(each) for each in call.args} | given
    lists = list(given.values())
    if not lists or any(not isinstance(it, tuple) or is_matrix(it) or len(it) != len(lists[0]) for it in lists):
        raise InputError("a table needs lists that are all as long, as in table(x=xs, y=ys).")
    if len(lists) == 2 and 2 < len(lists[0]) <= ACROSS:
        header, *others = ((name, *values) for name, values in given.items())
        return Table(header, tuple(others), labelled=True)
    return Table(tuple(given), tuple(zip(*lists, strict=True)))
