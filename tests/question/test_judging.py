from fractions import Fraction

import numpy as np
import pytest

from flashquiz import api
from flashquiz.errors import InputError
from flashquiz.question.answers import Choice, Grid, Items, Number, Ordered, Word
from flashquiz.question.model import Question
from flashquiz.question.rounding import as_step, decimal

EIGHTH = Number("", Fraction(1, 8))
SWAP = Grid("", ((0, 1), (1, 0)), ("a", "b"), ("a", "b"))


def outcome(answer, reply):
    try:
        return api.grade(Question((), (answer,)), reply).outcome
    except InputError:
        return "unreadable"


@pytest.mark.parametrize(
    "reply",
    ["1/8", "0.125", ".125", "0,125", "12.5%", "1.25e-1", "1/2*1/4", "2/16", "0.5 × 0.25", "⅛", "2^-3", " 0.1250 "],
)
def test_the_ways_to_write_a_number(reply):
    assert outcome(EIGHTH, reply) == "right"


@pytest.mark.parametrize(
    ("answer", "reply", "expected"),
    [
        (Number("", Fraction(3, 2)), "1 1/2", "right"),
        (Number("", Fraction(-3, 2)), "−1 1/2", "right"),
        (Number("", 0.14363, 3), "log10(3)*log10(2)", "right"),
        (Number("", 0.14363, 3), "0.1436", "right"),
        (Number("", 0.14363, 3), "0.143", "wrong"),
        (Number("", 0.14363, 3), "0.140", "wrong"),
        (Number("", 0.14363, 3), "0.14", "unclear"),
        (EIGHTH, "0.13", "unclear"),
        (EIGHTH, "0.12", "wrong"),
        (EIGHTH, "0.126", "wrong"),
        (Number("", Fraction(1, 1250)), "1/1251", "wrong"),
        (Number("", Fraction(1, 10**9)), "0", "wrong"),
        (Number("", Fraction(1, 10**9)), "0.000", "wrong"),
        (Number("", Fraction(1, 10**9)), "1e-9", "right"),
        (Number("", 3), "3.0", "right"),
        (Number("", 3), "3.0001", "wrong"),
        (Number("", Fraction(9, 8)), "1,125", "unreadable"),
        (EIGHTH, "0.125 m/s", "unreadable"),
        (Number("", 0.17, 3, (0.184,)), "0.184", "right"),
        (Number("", 0.17, 3, (0.184,)), "0.177", "wrong"),
        (EIGHTH, "log(2)", "unreadable"),
        (EIGHTH, "one eighth", "unreadable"),
        (EIGHTH, "1/0", "unreadable"),
        (EIGHTH, "9^9^9^9", "unreadable"),
        (EIGHTH, "__import__('os').getpid()", "unreadable"),
        (EIGHTH, "(1).real", "unreadable"),
    ],
)
def test_numbers(answer, reply, expected):
    assert outcome(answer, reply) == expected


def test_a_result_from_steps_rounded_to_three_places_is_right():
    for count in range(1, 12):
        for n, df in ((size, df) for size in range(2, 10) for df in range(1, size)):
            by_hand = round(round(np.log10(1 + count), 3) * round(np.log10(n / df), 3), 3)
            assert api.grade(api.solve("tfidf", counts=count, df=df, n=n), str(by_hand)).outcome == "right"


@pytest.mark.parametrize(
    "reply",
    ["0 1; 1 0", "[[0,1],[1,0]]", "[0,1], [1,0]", "0 1\n1 0", "0\t1\r\n1\t0", "(0, 1) (1, 0)", "0 1 1 0",
     str(np.eye(2)[::-1]), repr(np.eye(2, dtype=np.int8)[::-1])],
)  # fmt: skip
def test_the_ways_to_write_a_matrix(reply):
    assert outcome(SWAP, reply) == "right"


def test_wrong_and_misshapen_matrices():
    assert outcome(SWAP, "0 1; 1 1") == "wrong"
    assert SWAP.wrong_parts(((0, 1), (1, 1))) == ["(b, b)"]
    assert outcome(SWAP, "0 1 0; 1 0 0") == "unclear"
    assert outcome(SWAP, "0 1; 1") == "unreadable"
    assert outcome(Grid("", ((0.5, 0.25),), (), ("x", "y"), 3), "0,5 0,25") == "right"


@pytest.mark.parametrize(
    ("right", "reply", "expected"),
    [
        ("skip-gram", "Skip Gram", "right"),
        ("skip-gram", "skipgram.", "right"),
        ("skip-gram", "skip-grma", "near"),
        ("skip-gram", "not skip-gram", "near"),
        ("skip-gram", "CBOW", "wrong"),
        ("naïve", "naive", "near"),
        ("1", "-1", "wrong"),
        ("12", "1 2", "wrong"),
        ("n-1", "n+1", "wrong"),
        ("1000", "10000", "wrong"),
        ("n-1", "n - 1", "right"),
        ("n-gram", "ngram", "right"),
        ("GPT-2", "gpt 2", "right"),
        ("x-y", "xy", "near"),
        ("10²", "102", "near"),
        ("10²", "10^2", "right"),
        ("0110", "110", "near"),
        ("0.5", "0.50", "right"),
        ("1/4", "25%", "right"),
    ],
)
def test_words(right, reply, expected):
    assert outcome(Word("", right), reply) == expected


def test_items_go_in_any_order_but_keep_their_direction_and_repeats():
    pairs = Items("", (("a", "b"), ("b", "c"), ("a", "b")), "pairs")
    assert outcome(pairs, "(B, c), (a, b), (a, b)") == outcome(pairs, "a b; a->b; b c") == "right"
    assert outcome(pairs, "(b, c), (a, b)") == outcome(pairs, "(c, b), (a, b), (a, b)") == "wrong"
    examples = (("a", "c", "b"), ("b", "a"))
    for reply in ("b -> a; c a -> b", "([c, a], b), ([b], a)", "c a b; b a"):
        assert outcome(Items("", examples, "bags"), reply) == "right"
        assert outcome(Items("", examples, "sequences"), reply) == "wrong"
    assert outcome(Items("", (("1,000", "birds."),), "pairs"), "(1,000, birds.)") == "right"
    assert outcome(Items("", (("x/obj-1",),), "words"), "x / obj⁻¹") == "right"


def test_a_sequence_keeps_its_order():
    path = Ordered("", ("D", "N", "1,000"))
    assert [outcome(path, reply) for reply in ("d n 1,000", "D -> N -> 1,000", "[D, N, 1,000]")] == ["right"] * 3
    assert outcome(path, "N D 1,000") == outcome(path, "D N") == "wrong"
    assert path.wrong_parts(path.read("D V 1,000 N")) == ["place 2", "place 4"]


def test_choices():
    one, two = (Choice("", frozenset(right), ((), (), ())) for right in ([1], [0, 2]))
    assert [outcome(one, reply) for reply in ("B", "2", "a", "d", "a b")] == [
        "right", "right", "wrong", "unreadable", "unreadable",
    ]  # fmt: skip
    assert [outcome(two, reply) for reply in ("c, a", "ac", "a")] == ["right", "right", "wrong"]


@pytest.mark.parametrize(
    ("value", "places", "printed"),
    [(0.125, 2, "0.13"), (Fraction(1, 8), 2, "0.13"), (0.145, 2, "0.15"), (2.5, 0, "3"), (-0.125, 2, "−0.13"),
     (-0.0001, 2, "0.00"), (0.9996, 3, "1.000"), (1.573e-12, 14, "1.57e-12"), (9.996e-12, 14, "1.000e-11")],
)  # fmt: skip
def test_halves_round_up(value, places, printed):
    assert decimal(value, places) == printed


def test_a_kept_value_prints_as_it_was_written_down():
    assert [f"{as_step(value, 4)}" for value in (0.30103, 0.5, 2, 1 / 3000)] == ["0.3010", "0.5", "2", "0.000333"]
