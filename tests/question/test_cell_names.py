"""Vectors and matrices typed by their non-zero cells."""

import pytest

from flashquiz.errors import InputError
from flashquiz.question.answers import Grid

COUNTS = Grid("", ((0, 2, 0), (1, 0, 1)), ("cats", "eat"), ("cats", "eat", "fish"))
ONE_HOT = Grid("", ((1, 0, 1), (0, 1, 0)), ("cats", "eat"), ("1", "2", "3"))
ROW = Grid("", ((0, 2, 0, 1),), ("cats",), ("cats", "L:eat", "fish", "R:eat"))


@pytest.mark.parametrize(
    ("grid", "text"),
    [
        (COUNTS, "cats: eat 2; eat: cats 1, fish 1"),
        (COUNTS, "EAT: fish cats\ncats: eat eat"),
        (COUNTS, "(cats, eat) = 2, (eat, cats) 1, (eat, fish): 1"),
        (COUNTS, "cats eat 2, eat cats 1, eat fish 1"),
        (COUNTS, "cats: 0 2 0; eat: 1 0 1"),
        (ONE_HOT, "cats: 1 3; eat: 2"),
        (ONE_HOT, "(cats, 1) (eat, 2) (cats, 3)"),
        (ONE_HOT, "cats: 1 0 1; eat: 0 1 0"),
        (ROW, "L:eat 2, R:eat 1"),
        (ROW, "cats: L:eat 2, R:eat"),
        (ROW, "cats: 0 2 0 1"),
    ],
)
def test_ways_to_name_the_cells(grid, text):
    assert grid.accepts(grid.read(text))


def test_a_cell_that_is_left_out_is_wrong():
    assert COUNTS.wrong_parts(COUNTS.read("cats: eat 2; eat: cats 1")) == ["(eat, fish)"]


@pytest.mark.parametrize("text", ["cats: eat 2; eat: cats 1, fihs 1", "dogs: eat 2"])
def test_an_unknown_name_is_asked_again_and_never_dropped(text):
    with pytest.raises(InputError, match=r'"fihs" is not in the table. Did you mean "fish"|"dogs'):
        COUNTS.read(text)
