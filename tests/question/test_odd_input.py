"""Replies and expressions that nobody would type on purpose, which must still be read or refused."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashquiz.errors import InputError
from flashquiz.question.answers import Grid, Items, Number, Word
from flashquiz.question.judging import judge
from flashquiz.question.model import Question


def outcome(answer, text):
    return judge(Question((), (answer,)), 0, answer.read(text)).outcome


@pytest.mark.parametrize(("text", "count"), [("75,600", 75_600), (" 400,000 ", 400_000), ("1,234,567", 1_234_567)])
def test_in_a_whole_count_a_comma_marks_thousands(text, count):
    assert outcome(Number("", count), text) == outcome(Word("", str(count)), text) == "right"
    assert outcome(Number("", count + 1), text) == "wrong"


def test_elsewhere_a_comma_may_be_a_decimal_point():
    with pytest.raises(InputError, match="thousands or a decimal"):
        Number("", 75.6, 3).read("75,600")
    assert Number("", 2).read("1,5") == Decimal("1.5")


def test_spaces_round_a_slash_do_not_part_an_item():
    assert Items("", (), "words").read("cats  /  nsubj eat") == (("cats/nsubj",), ("eat",))


ANSWERS = [Number("", 3), Number("", Fraction(1, 3)), Grid("", ((0.5, 1),), (), ("a", "b"), 2), Word("", "12")]
MARKS = [*"()[]+-*/^%,.;e019 √²½", "1e999", "sqrt(", "factorial(", "**"]


@given(st.sampled_from(ANSWERS), st.lists(st.sampled_from(MARKS), max_size=12).map("".join))
def test_any_reply_is_judged_or_refused(answer, text):
    with suppress(InputError):
        assert outcome(answer, text) in ("right", "wrong", "near", "unclear")
