"""Marking as a good marker would. Every expected value here was worked by hand."""

import json
import math
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from flashquiz import api
from flashquiz.errors import InputError

PETS = ["cats chase mice and cats chase birds", "dogs chase cats", "birds eat seeds", "mice eat cheese"]
TFIDF = api.solve("tfidf", text=PETS, term="cats", document=1)
WILD = ["0", "-1", "1e400", "1e99", "1e-400", "0.5", "7"]
UNSEEN = json.loads(Path(__file__).with_name("unseen_slips.json").read_text(encoding="utf-8"))


def outcomes(question, replies):
    return list(api.mark(question, replies).outcomes.values())


def test_one_wrong_step_costs_one_mark():
    marked = api.mark(TFIDF, {"count": "2", "df": "2", "tf": "0.477", "idf": "0.201", "Weight": "0.096"})
    assert list(marked.outcomes.values()) == ["right", "right", "right", "wrong", "followed"]
    assert (marked.earned, marked.out_of, marked.first_wrong, marked.mistake) == (4, 5, "idf", None)


def test_an_error_is_followed_through_steps_that_are_not_written():
    marked = api.mark(TFIDF, {"df": "3", "tf": " ", "Weight": "0.060"})  # 0.4771 × log(4/3)
    assert list(marked.outcomes.values()) == ["blank", "wrong", "blank", "blank", "followed"]
    assert (marked.earned, marked.mistake.slip) == (4, "occurrences-as-df")


def test_a_second_error_costs_a_second_mark():
    marked = api.mark(TFIDF, {"count": "2", "df": "1", "tf": "0.477", "idf": "0.602", "Weight": "0.387"})
    assert (marked.earned, marked.first_wrong, marked.outcomes["Weight"]) == (3, "df", "wrong")


def test_answers_alone_earn_everything_or_nothing():
    assert [api.mark(TFIDF, replies).earned for replies in ({"Weight": "0.144"}, {"Weight": "0.5"}, {})] == [5, 0, 0]


def test_a_blank_step_is_earned_only_by_an_answer_that_rests_on_it():
    question = api.solve("conditional", counts="2 1; 11 6", event="r1", condition="c1", ask="joint")
    assert api.mark(question, {"P(c1 | r1)": "2/3"}).earned == 3  # with its own two counts
    question = api.solve("forward-pass", embeddings="1; 0", weights="1; 0", input="w1", target="w1")
    assert api.mark(question, {"P(w1)": "0.5", "Loss": "0.693"}).earned == 1


def test_a_slip_that_the_working_rules_out_is_not_offered():
    assert "occurrences-as-df" in api.mark(TFIDF, {"Weight": "0.060"}).mistake.slip
    assert api.mark(TFIDF, {"df": "2", "idf": "0.301", "Weight": "0.060"}).mistake is None


def test_a_value_that_leads_nowhere_is_still_marked():
    assert outcomes(TFIDF, {"df": "0", "idf": "0.301", "Weight": "1"})[1:] == ["wrong", "blank", "right", "wrong"]
    assert api.mark(TFIDF, {"count": "1e400", "df": "-1", "Weight": "3"}).earned == 0


@pytest.mark.parametrize("kind", api.kinds())
def test_wild_values_are_marked_or_refused(kind):
    rng = random.Random(kind)
    for question in api.generate(kind, 6, level=2, seed=1) + api.generate(kind, 6, level=3, seed=1):
        for _ in range(8):
            replies = {
                each.label: re.sub(r"[\d./]+", lambda _: rng.choice(WILD), each.in_brief())
                for each in question.checkpoints
            }
            with suppress(InputError):
                marked = api.mark(question, dict(rng.sample(sorted(replies.items()), 2)))
                assert 0 <= marked.earned <= marked.out_of


@pytest.mark.parametrize(
    ("kind", "givens", "replies", "expected"),
    [
        ("one-hot", {"text": "a b a"}, {"Columns": "4", "Zeros": "4"}, "wrong followed"),
        ("ppmi", {"counts": "4 1; 1 4"}, {"Row sum": "6 5", "Total": "11"}, "wrong followed"),
        ("chain-rule", {"urn": "a=2 b=3", "draw": "a b"}, {"Balls": "6", "P(a)": "2/6", "P(a, b)": "1/5"},
         "wrong followed followed"),
        ("chain-rule", {"urn": "a=2 b=3", "draw": "a a", "replacement": True}, {"P(a)": "1/3", "P(a | a)": "1/3"},
         "wrong followed"),
        ("ngram", {"text": ["a b", "a"], "sentence": "a"}, {"Factors": "2/2 × 1/2"}, "right"),
        ("cooccurrence", {"text": "a b a c", "target": "a"}, {'Contexts of "a"': "b: 2, c: 1"}, "right"),
        ("bayes", {"priors": "1/4 3/4", "likelihoods": "1/4 1"}, {"Joint probabilities": "0.062 0.75"}, "right"),
    ],
)  # fmt: skip
def test_working_as_students_write_it(kind, givens, replies, expected):
    assert [each for each in outcomes(api.solve(kind, **givens), replies) if each != "blank"] == expected.split()


def test_a_step_with_other_cells_is_asked_again():
    with pytest.raises(InputError, match=r"count: .* Give 2 numbers, for a, b"):
        api.mark(api.solve("tfidf", text=["a a b", "c"], document=1), {"count": "2 1 0"})


def test_a_wrong_cell_is_named_and_followed():
    question = api.solve("bayes", priors="0.2 0.8", likelihoods="0.5 0.25", hypotheses="spam ham")
    marked = api.mark(question, {"Joint probabilities": "0.1 0.3", "P(E)": "0.4", "Posteriors": "0.25 0.75"})
    assert list(marked.outcomes.values()) == ["wrong", "followed", "followed"]
    assert marked.wrong_parts == {"Joint probabilities": ["ham"]}


def test_a_miscounted_context_is_followed_into_a_cosine():
    question = api.solve("cosine", text=["cats eat fish", "dogs eat meat"], word=["cats", "dogs"], window=2)
    replies = {'Contexts of "cats"': "eat", "Dot product": "1", "|cats|": "1", "|dogs|": "√2", "Cosine": "0.707"}
    assert outcomes(question, replies) == ["wrong", "blank", "right", "followed", "right", "followed"]


def test_steps_may_have_few_digits_but_the_answer_may_not_suffer():
    question = api.solve("cosine", vector=["1 2 3", "3 1 1"])  # 8 / (3.7417 × 3.3166) = 0.645
    assert api.mark(question, {"|u|": "3.74", "|v|": "3.32", "Cosine": "0.645"}).earned == 4
    marked = api.mark(question, {"|u|": "3.7", "|v|": "3.3", "Cosine": "0.655"})
    assert (marked.first_wrong, marked.mistake.slip) == ("Cosine", "rounded-early")


@pytest.mark.parametrize(("replies", "message"), [({"weigth": "1"}, 'mean "Weight"'), ({"df": "two"}, "df: .* not a")])
def test_what_cannot_be_read_is_not_a_wrong_answer(replies, message):
    with pytest.raises(InputError, match=message):
        api.mark(TFIDF, replies)


def test_a_recipes_let_values_are_its_checkpoints(write):
    (card,) = api.load(write("""
        - question: A <<volts>> V battery drives <<a>> Ω and <<b>> Ω in parallel, <<both>> Ω in all. Find the current.
          variables: {volts: [12], a: [3], b: [6]}
          let: {both: a + b, unused: a - b, resistance: a * b / both, current: volts / resistance}
          answer: current
          round: 2
    """))  # fmt: skip
    question = api.ask(card)
    assert [(each.label, each.value) for each in question.checkpoints] == [("resistance", 2), ("", 6)]
    assert question.checkpoints[1].hint == "Find the answer from 12 and resistance."
    assert outcomes(question, {"resistance": "9", "": "1.33"}) == ["wrong", "followed"]


def test_slips_listed_by_someone_who_had_not_seen_ours():
    """A language model listed and worked them from the prompts alone, and `named` is model-labelled."""
    for case in UNSEEN:
        question = api.solve(case["kind"], **case["given"])
        part = [answer.label for answer in question.answers].index(case["label"])
        mistake = api.grade(question, case["reply"], part).mistake
        assert ([mistake.slip, *mistake.others[:1]] if mistake else []) == case["named"], case["slip"]
    assert sum(bool(case["named"]) for case in UNSEEN) >= 0.85 * len(UNSEEN)


def test_two_slips_that_fit_are_both_said():
    question = api.solve("one-hot", text="a b a b", compare=["a", "b"])
    mistake = api.grade(question, "2", 3).mistake
    assert "square root" in mistake.say and "compared rows" in mistake.say


def test_a_short_rounding_is_not_put_down_to_a_slip():
    question = api.solve("conditional", counts="2 1; 11 6", event="r1", condition="c1")  # P(r1) is 3/20
    assert api.grade(question, "0.15").outcome == "unclear"
    assert api.grade(question, "3/20").mistake.slip == "condition-ignored"


def test_slips_of_any_problem():
    question = api.solve("tfidf", counts="2", df=2, n=83)  # 0.4771 × 1.6180 = 0.772
    assert api.grade(question, "0.778").mistake.slip == "rounded-early"  # 0.48 × 1.62
    question = api.solve("forward-pass", embeddings="1; 0", weights="1; 0", input="w1", target="w1")
    assert api.grade(question, "0.731").mistake.slip == "answers-swapped"
    assert api.grade(question, "3.718").mistake.slip == "stopped-early"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_loss_from_a_probability_rounded_as_asked_is_right(level):
    for question in api.generate("forward-pass", 100, level=level, seed=2):
        *chances, loss = question.answers
        by_hand = -sum(math.log(float(chance.in_brief())) for chance in chances)
        assert api.grade(question, f"{by_hand:.{loss.places}f}").outcome == "right"


def test_a_slip_of_arithmetic_is_seldom_taken_for_a_wrong_method():
    rng, verdicts = random.Random(1), []
    for kind in ("tfidf", "cosine", "ppmi", "forward-pass"):
        for question in api.generate(kind, 50, level=2, seed=3):
            if isinstance(value := question.answers[-1].value, float) and value:
                verdicts.append(api.grade(question, f"{value * rng.uniform(1.1, 1.9):.3f}"))
    assert sum(bool(verdict.mistake) for verdict in verdicts) <= len(verdicts) / 10
