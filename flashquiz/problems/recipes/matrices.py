"""Linear algebra, exact where the numbers are."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.problems.recipes.summaries import Number, dot, total
from flashquiz.question.expression import checked, number, plus
from flashquiz.question.rounding import size as size_of

Matrix: TypeAlias = Sequence[Sequence[Number]]


def is_matrix(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], tuple)


def transposed(rows: Matrix) -> Matrix:
    return tuple(zip(*rows, strict=True))


def times(left: Any, right: Any) -> Any:
    """A list is a row on the left, and a column on the right."""
    rows, columns = left if is_matrix(left) else (left,), transposed(right) if is_matrix(right) else (right,)
    if len(rows[0]) != len(columns[0]):
        raise InputError(
            f"for @, the {len(rows[0])} columns on the left must match the {len(columns[0])} rows on the right."
        )
    cells = tuple(tuple(dot(row, column) for column in columns) for row in rows)
    found = cells if is_matrix(right) else tuple(row[0] for row in cells)
    return found if is_matrix(left) else found[0]


def _square(rows: Matrix) -> int:
    if len(rows) != len(rows[0]) or len(rows) > limits.SQUARE_MATRIX:
        raise InputError(f"this needs a square matrix, of {limits.SQUARE_MATRIX} rows at most.")
    return len(rows)


def _eliminated(rows: Matrix, beside: Matrix) -> tuple[Number, Matrix]:
    """By Gauss and Jordan: the determinant, and what becomes of the columns beside the matrix."""
    size = _square(rows)
    determinant: Number = Fraction(1)
    table = [[*row, *extra] for row, extra in zip(rows, beside, strict=True)]
    for at in range(size):
        best = max(range(at, size), key=lambda row: size_of(table[row][at]))
        if not (pivot := table[best][at]):
            return Fraction(0), ()
        table[at], table[best] = table[best], table[at]
        determinant *= pivot if best == at else -pivot
        unit = [cell / pivot for cell in table[at]]
        table = [[number(checked(plus(a, -row[at] * b))) for a, b in zip(row, unit, strict=True)] for row in table]
        table[at] = unit
    return determinant, tuple(tuple(row[size:]) for row in table)


def solved(rows: Matrix, wanted: Any = None) -> Any:
    """With nothing wanted, the inverse."""
    size = _square(rows)
    if wanted is None:
        wanted = tuple(tuple(Fraction(i == j) for j in range(size)) for i in range(size))
    if len(wanted) != size:
        raise InputError(f"the matrix has {size} rows, and the right-hand side has {len(wanted)}.")
    determinant, found = _eliminated(rows, wanted if is_matrix(wanted) else [(each,) for each in wanted])
    if not determinant:
        raise InputError('the matrix is singular. A "require" such as det(A) != 0 rules that out.')
    return found if is_matrix(wanted) else tuple(row[0] for row in found)


OF_A_MATRIX: dict[str, Callable[[Matrix], Any]] = {
    "transpose": transposed,
    "det": lambda rows: _eliminated(rows, [()] * len(rows))[0],
    "inverse": solved,
    "trace": lambda rows: total(rows[at][at] for at in range(_square(rows))),
    "rowsums": lambda rows: tuple(map(total, rows)),
    "colsums": lambda rows: tuple(map(total, transposed(rows))),
}
