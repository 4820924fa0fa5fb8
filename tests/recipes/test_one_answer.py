"""An author's own problems, and what `check` finds in them."""

from fractions import Fraction

import pytest

from flashquiz import api
from flashquiz.deck.ask import ask, variants
from flashquiz.deck.check import check_decks
from flashquiz.deck.load import load
from flashquiz.question.blocks import plain

DIE = """
- question: A fair die has <<n>> sides. What is the chance of rolling at most <<k>>?   # the author's own
  variables: {n: 4..20, k: 1..19}
  let: {p: k / n}
  require: [k < n]
  answer: p
  steps: ["<<k>> of <<n>> equally likely faces qualify, so the chance is <<p>>."]
  mistakes: [{answer: (k - 1) / n, say: '"At most" includes <<k>> itself.'}]
"""


def recipe(write, variables, answer="x", more=""):
    return write(f"- question: Take <<x>>.\n  variables: {{{variables}}}\n  answer: {answer}\n  {more}\n")


def test_a_recipe_is_drawn_solved_and_diagnosed(write):
    (card,) = load([write(DIE)])
    for seed in range(100):
        question = ask(card, seed=seed)
        n, k = (int(question.given[name]) for name in "nk")
        assert 4 <= n <= 20 and 1 <= k < n
        assert plain(question.prompt).startswith(
            f"A fair die has {n} sides. What is the chance of rolling at most {k}?"
        )
        assert question.answers[0].value == Fraction(k, n)
        assert api.grade(question, f"{k - 1}/{n}").mistake.say == f'"At most" includes {k} itself.'


@pytest.mark.parametrize(
    ("variables", "values"),
    [
        ("x: 0.1..0.3", {"0.1", "0.2", "0.3"}),
        ("x: -10..11 step 10", {"-10", "0", "10"}),
        ("x: [1/3, 2.5]", {"1/3", "2.5"}),
        ("x: [red, no, 007]", {"red", "no", "007"}),
        ("x: 1/4..3/4", {"0.25", "0.5", "0.75"}),
        ("x: 1e-3..2e-3", {"0.001", "0.002"}),
        ("n: 3, x: n..n+1", {"3", "4"}),
    ],
)
def test_variables_take_just_their_values(write, variables, values):
    (card,) = load([recipe(write, variables)])
    assert {question.given["x"] for question in variants(card, 1)} == values


def test_rounding_is_stated_and_steps_lead_to_the_answer(write):
    more = "round: 2\n  let: {third: x / 3, big: third * 1000}\n  steps: ['<<third>> * 1000 = <<big>>']"
    question = ask(load([recipe(write, "x: 1", "big", more)])[0])
    assert "Round to 2 decimal places." in plain(question.prompt)
    assert str(question.answers[0]) == "333.33"
    assert plain(question.steps[0].body) == "0.33333 * 1000 = 333.33"
    assert api.grade(question, "333.4").outcome == "wrong"


def test_0_is_right_only_where_the_author_rounds_to_it(write):
    question = ask(load([recipe(write, "x: 7", "x / 100000", "round: 2")])[0])
    assert (str(question.answers[0]), api.grade(question, "0.00").outcome) == ("0.00", "right")
    question = ask(load([recipe(write, "x: 7", "x / 100000000")])[0])
    assert (str(question.answers[0]), api.grade(question, "0").outcome) == ("7.00e-8", "wrong")


@pytest.mark.parametrize(
    ("variables", "answer", "more", "right", "wrong"),
    [
        (
            "x: 30",
            "1000 * g^(12*x)",
            "let: {g: 1 + 5/1200}\n  round: 2",
            ["4467.74"],
            ["4250", "4500", "4321.94", "4208.59"],
        ),
        ("x: 3650", "1000 * g^x", "let: {g: 1 + 0.05/365}\n  round: 2", ["1648.66"], ["1648.72"]),
        ("x: 90", "cos(x * pi / 180)", "", ["0"], ["6.1e-17"]),
        ("x: 2", "sqrt(x) * sqrt(x) - x", "", ["0"], []),
        ("x: 243", "floor(ln(x) / ln(3))", "", ["5"], ["4"]),
        ("x: 1234", "round(x, -2)", "", ["1200", "1,200"], ["1234"]),
        ("x: 6", "p^3", "let: {p: 1/x}", ["1/216", "0.00463", "0.00466"], ["0.0047"]),
        ("x: 1.602e-19", "3 * x", "", ["4.81e-19", "4.806e-19", "4.81*10^-19"], ["4.82e-19", "0"]),
        ("x: 6.02e23", "2.5 * x", "", ["1.51e24", "1.505e24", "1.51 × 10^24"], ["1.52e24"]),
        ("x: 1234", "x / 7", "", ["176", "176.3", "1234/7", "v = 176", "$176.29"], ["177"]),
        ("x: 64", "2^x + 1", "round: 0", ["18446744073709551617"], ["18446744073709551616"]),
        ("x: 2, µ: 3", "x * µ", "", ["6"], []),
    ],
)
def test_answers(write, variables, answer, more, right, wrong):
    question = ask(load([recipe(write, variables, answer, more)])[0])
    assert [api.grade(question, reply).outcome for reply in (*right, *wrong)] == ["right"] * len(right) + [
        "wrong"
    ] * len(wrong)
    assert api.grade(question, str(question.answers[0])).outcome == "right"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$<<a>>^2 + 3<<b>>$", "(-3)^2 + 3(2)"),
        ("$<<b>>x <<+a>> = 4 - <<a>>$", "2x - 3 = 4 - (-3)"),
        ("$<<third>>x + 10^<<a>> + x<<a>>$", "(1/3)x + 10^{-3} + x(-3)"),
        ("$q = <<tiny>>$", r"q = 1.6\times10^{-19}"),
        (
            "From <<a>> to <<price>>, or 1 / <<third>> in 19<<b>>0, at <<tiny>>",
            "From −3 to 2.50, or 1 / (1/3) in 1920, at 1.6 × 10⁻¹⁹",
        ),
    ],
)
def test_values_are_shown_so_that_the_maths_keeps_its_meaning(write, text, shown):
    deck = write(
        f"- q: |\n    {text}\n  a: b\n  variables: {{a: -3, b: 2, third: 1/3, tiny: [1.6e-19], price: 2.50..2.50}}\n"
    )
    assert plain(ask(load([deck])[0]).prompt) == shown


def test_a_requirement_may_guard_a_division(write):
    assert check_decks([recipe(write, "x: 0..3", "y", "let: {y: 1 / x}\n  require: x != 0")])[1] == []


@pytest.mark.parametrize(
    ("variables", "answer", "more", "line", "causes"),
    [
        ("x: 1..5", "x", "require: [x > 0, x > 9]", 4, ['"x > 9"', "values were: x = "]),
        ("x: 1..30", "1 / (x - 7)", "", 3, ["divides by zero", "x = 7"]),
        ("x: 1..5, total: 2", "totl", "", 3, ['"totl" has no value. Did you mean "total"']),
        ("x: 1..5", "x", "steps: [<<y>>]", 4, ['"y" has no value']),
        ("x: 5..1", "x", "", 2, ["empty"]),
        ("x: 1-5", "x", "", 2, ["not a range"]),
        ("x: 1..5", "x > 2", "", 3, ["word, or a number"]),
        ("x: 1..5", "__import__('os').system('id')", "", 3, ["not arithmetic"]),
        ("x: 9..10", "x ^ x ^ x", "", 3, ["too large"]),
        ("x: [a]", "x * 1000000", "", 3, ["not arithmetic"]),
        ("x: 1..5", "x", r"steps: ['$\frac{<<x>>}{$']", 4, ["will not typeset"]),
    ],
)
def test_check_reports_the_line_and_the_values(write, variables, answer, more, line, causes):
    _, (fault,) = check_decks([recipe(write, variables, answer, more)])
    assert fault.line == line
    assert all(cause in fault.message for cause in causes), fault.message
