"""Replies as students really type them."""

import pytest

from flashquiz import api
from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.question.blocks import plain


def outcome(question, reply):
    try:
        return api.grade(question, reply).outcome
    except InputError:
        return "unreadable"


@pytest.fixture
def asked(write):
    return lambda text, seed=0: api.ask(load([write(text)])[0], seed=seed)


@pytest.mark.parametrize(
    ("answer", "right"),
    [("10 * sin(x * pi / 180)", "5"), ("sin(x * pi / 180)", "1/2"), ("64^(1/3)", "4"), ("x / 7.1", "300/71")],
)
def test_an_exact_reply_to_an_answer_from_floats(asked, answer, right):
    question = asked(f"- {{question: Find it for <<x>>., variables: {{x: [30]}}, answer: {answer}}}")
    assert (outcome(question, right), outcome(question, "3")) == ("right", "wrong")


def test_a_percent_sign_is_the_unit_only_where_a_percentage_is_asked_for(asked):
    deck = "- question: {}\n  variables: {{k: [15], n: [20]}}\n  answer: {}\n"
    question = asked(deck.format("A student scores <<k>> out of <<n>>. What percentage is that?", "100 * k / n"))
    assert [outcome(question, reply) for reply in ("75%", "75", "75 %", "0.75")] == ["right"] * 3 + ["wrong"]
    question = asked(deck.format("A percentage is drawn. What is the chance?", "k / n"))
    assert [outcome(question, reply) for reply in ("75%", "0.75%")] == ["right", "wrong"]


def test_the_precision_of_a_recipe_does_not_depend_on_the_draw(asked):
    deck = "- {question: Take <<v>>., variables: {v: [1350, 1351]}, answer: v^2 / 4}"
    questions = {question.given["v"]: question for question in (asked(deck, seed) for seed in range(9))}
    assert len(questions) == 2
    for question in questions.values():
        assert outcome(question, "4.56e5") == outcome(question, "456000") == "right"
        assert "3 significant figures" in plain(question.prompt)
    whole = asked("- {question: Square <<v>>., variables: {v: [675]}, answer: v^2}")
    assert [outcome(whole, reply) for reply in ("455625", "4.56e5", "456000", "455624")] == ["right"] * 2 + [
        "wrong"
    ] * 2


def test_a_count_needs_three_figures_even_with_an_exponent():
    question = api.solve("zipf", rank=2, frequency=3281)
    assert [outcome(question, reply) for reply in ("6.56e3", "7×10^3", "6560")] == ["right", "unclear", "wrong"]


@pytest.mark.parametrize(
    ("answer", "reply", "expected"),
    [
        ("1/8", "1/2 * 1/4 = 1/8", "right"),
        ("400", "1200/3 = 400", "right"),
        ("0", "log(1) = 0", "right"),
        ("400", "1200/3 = 300", "wrong"),
        ("1/8", "0.13", "unclear"),
        ("1/3", "0.333", "right"),
        ("3.14", "3.1416", "near"),
        ("2", "the previous two", "near"),
        ("1", "they sum to 1", "near"),
        ("a row", "row-wise", "near"),
        ("the likelihood", "class-conditional probability", "near"),
        ("Co", "CO", "near"),
        ("mW", "MW", "near"),
        ("ls -l", "ls l", "near"),
        ("ls -l", "ls -L", "near"),
        ("Lima", "lima", "right"),
        ("No", "no", "right"),
        ("idf", "IDF", "right"),
    ],
)
def test_written_cards(asked, answer, reply, expected):
    assert outcome(asked(f"- {{q: Say., a: {answer}, typed: true}}"), reply) == expected


@pytest.mark.parametrize(
    ("kind", "givens", "reply", "expected"),
    [
        ("chain-rule", {"urn": "a=5 b=4", "draw": "a a"}, "(2.5/4.5)(4/8)", "right"),
        ("cosine", {"vector": ["5 5 5", "3 3 -2"]}, "20/(√75 √22)", "right"),
        ("cosine", {"vector": ["5 5 5", "3 3 -2"]}, "20/(5√3 × √22)", "right"),
        ("cosine", {"vector": ["5 5 5", "3 3 -2"]}, "20/√75 √22", "unreadable"),
        ("tfidf", {"counts": 2, "df": 2, "n": 4}, "log(3) log(2)", "right"),
        ("tfidf", {"counts": 2, "df": 2, "n": 4}, "log₁₀(3) x log 2", "right"),
        ("tfidf", {"counts": 2, "df": 2, "n": 4, "idf": "ln"}, "log(3) * ln(2)", "unreadable"),
        ("ppmi", {"counts": "4 1; 1 4", "target": 1, "column": 1}, "log(40/25)", "right"),
        ("bayes", {"priors": "0.3 0.7", "likelihoods": "0.1 0.2", "hypotheses": "news fiction"},
         "news 0.176, fiction 0.824", "right"),
        ("bayes", {"priors": "0.3 0.7", "likelihoods": "0.1 0.2"}, "P(H2|E) = 14/17 and P(H1|E) = 3/17", "right"),
        ("bayes", {"priors": "0.3 0.7", "likelihoods": "0.1 0.2"}, "H2: 0.176; H1: 0.824", "wrong"),
        ("cooccurrence", {"text": "a b"}, "a: 0 1\nb: 1 0", "right"),
    ],
)  # fmt: skip
def test_arithmetic_and_labels(kind, givens, reply, expected):
    assert outcome(api.solve(kind, **givens), reply) == expected


@pytest.mark.parametrize(
    ("lines", "verdict"), [("(a, b)\n(b, a)\n(b, c)\n(c, b)\n", "✓ Right"), ("a b\nb a\n\n", "You have 2 of 4")]
)
def test_pairs_on_a_line_each(run, write, lines, verdict):
    path = write("- {problem: training-pairs, level: 2, given: {text: [a b c], model: skip-gram}}")
    assert verdict in run("quiz", path, input=lines).stdout


def orders(asked, choices):
    deck = f"- {{q: Which?, choices: {choices}, a: {choices[0]}}}"
    answers = [asked(deck, seed).answers[0] for seed in range(20)]
    return {tuple(map(plain, answer.options)) for answer in answers}, answers[0].may_shuffle


@pytest.mark.parametrize("last", ["All of the above", "None of these.", "Neither", "both of the above are true"])
def test_a_choice_that_sums_up_keeps_its_place(asked, last):
    seen, may_shuffle = orders(asked, ["Iron", "Copper", "Zinc", last])
    assert ({order[-1] for order in seen}, len(seen) > 3, may_shuffle) == ({last}, True, False)


@pytest.mark.parametrize("last", ["Both A and B", "(a) and (c) only", "Neither 1 nor 2"])
def test_choices_that_another_names_keep_their_places(asked, last):
    assert orders(asked, ["Iron", "Copper", "Zinc", last]) == ({("Iron", "Copper", "Zinc", last)}, False)


def test_other_choices_are_shuffled(asked):
    seen, may_shuffle = orders(asked, ["All words", "None are nouns but one", "A and E vitamins", "The sum of squares"])
    assert may_shuffle and len({order[-1] for order in seen}) == 4
