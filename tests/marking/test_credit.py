"""The marks that a good marker gives to one question."""

import pytest

from flashquiz import api
from flashquiz.deck.ask import ask
from flashquiz.deck.load import load
from flashquiz.marking.feedback import score
from flashquiz.marking.scripts import marked

T_TEST = """
- question: A sample of 4 has a mean of <<m>> and an sd of 54.15. Test it against 250.
  variables: {m: 318, sd: 54.15}
  parts:
    - {name: se, ask: 'Standard error?', answer: sd / 2, round: 1, marks: 2, mistakes: [{answer: sd, say: Halve it.}]}
    - {name: t, ask: 't?', answer: (m - 250) / se, round: 2, marks: 2}
    - ask: Judge these.
      marks: 3
      statements: [{say: Low., true: m < 250}, {say: High., true: m > 250}, {say: Even., true: m % 2 == 0}]
"""


@pytest.mark.parametrize(
    ("cells", "earned"),
    [
        (("27.1", "2.51", "a) false, b) true, c) true"), 7),
        (("54.2", "1.25", "b and c"), 5),  # 68 / 54.2
        (("54.2", "1.26", "F T T"), 5),  # 68 / 54.15, still in the calculator
        (("27.1", "2.5", "b c"), 6),
        (("27.1", "2.51", "b"), 6),
        (("27.1", "2.51", "a"), 4),
        (("1 mark", "2.51", "b c"), 6),
    ],
)
def test_parts_and_statements(write, cells, earned):
    question = ask(load([write(T_TEST)])[0])
    assert marked(1, question, 7, dict(zip(("Q1a", "Q1b", "Q1c"), cells, strict=True))).earned == earned


def test_too_few_digits_cost_one_mark():
    question = api.solve("cosine", vector=["1 2 2", "2 3 6"])  # 20 / 21
    assert [marked(1, question, 4, {"Q1": reply}).earned for reply in ("0.952", "0.95", "0.13")] == [4, 3, 0]


@pytest.mark.parametrize("seed", range(10))
def test_the_right_decimals_are_one_unbroken_run(seed):
    (question,) = api.generate("ppmi", level=1, seed=seed)
    truth = round(1000 * question.answers[-1].value)
    scores = [marked(1, question, 4, {"Q1": f"{units / 1000:.3f}"}).earned for units in range(truth - 15, truth + 16)]
    right = [at for at, earned in enumerate(scores) if earned == 4]
    assert 15 in right and right == list(range(right[0], right[-1] + 1))


@pytest.mark.parametrize("reply", ["a b: c / d e", "cats -> eat; fsh -> eat", "?"])
def test_pairs_that_may_have_been_misread_are_left_to_the_teacher(reply):
    question = api.solve("training-pairs", text=["cats eat fish"], model="cbow", window=1)
    assert marked(1, question, 3, {"Q1": reply}).earned is None


def test_feedback_gives_a_small_share_of_a_mark_in_full():
    question = api.solve("cosine", vector=["1 2 2", "2 3 6"])
    assert score(marked(1, question, 4, {"Q1": "0.0625 marks"})) == "0.0625 of 4"
