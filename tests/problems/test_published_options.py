"""Worked examples that need an option beyond a kind's defaults. Each test names the source of its figures.

As in `test_published.py`, a figure is checked to the digits that were printed, and "?" stands for one that the
source misprints or reaches from rounded steps.
"""

import random
from decimal import Decimal

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.feature_extraction.text import TfidfVectorizer

from flashquiz import api
from flashquiz.errors import InputError

ACRESS = {
    "likelihoods": "0.000117 1.44e-06 1.64e-06 2.09e-07 9.3e-06 3.21e-05 3.42e-05",
    "priors": "2.31e-05 5.44e-07 1.7e-06 9.16e-05 0.000299 3.18e-05 3.18e-05",
}


def working(kind, **givens):
    return {each.label: np.array(each.value, float) for each in api.solve(kind, **givens).checkpoints}


def assert_printed(values, printed):
    for value, figure in zip(np.ravel(values), printed.replace(";", " ").split(), strict=True):
        if figure != "?":
            unit = 1e-12 if figure.isdigit() else 10 ** Decimal(figure).as_tuple().exponent
            assert abs(value - float(figure)) <= 0.5001 * unit


def slip_of(question, reply, part=-1):
    mistake = api.grade(question, reply, part).mistake
    return mistake and mistake.slip


def test_stanford_nlp_2012_spelling_correction_slide_26():
    found = working("bayes", **ACRESS, partial=True)
    assert_printed(found["Scores"] * 1e9, "2.7 0.00078 0.0028 0.019 2.8 1.0 ?")
    scores = np.prod([np.array(each.split(), float) for each in ACRESS.values()], axis=0)
    np.testing.assert_allclose(found["Posteriors"][0], scores / scores.sum())


def test_tiny_numbers_are_printed_and_read_with_exponents():
    question = api.solve("bayes", **ACRESS, partial=True)
    text = api.markdown(question)
    assert "2.31e-5 × 1.17e-4 = 2.703e-9" in text and "00000" not in text
    assert api.grade(question, "0.355 1.03e-4 3.66e-4 0.00251 0.365 0.134 0.143").outcome == "right"
    assert slip_of(question, "2.70e-9 7.83e-13 2.79e-12 1.91e-11 2.78e-9 1.02e-9 1.09e-9") == "not-divided"


def test_priors_that_do_not_sum_to_1_point_to_partial(run):
    result = run("solve", "bayes", "--priors", ACRESS["priors"], "--likelihoods", ACRESS["likelihoods"], status=1)
    assert "--partial" in result.stderr


@pytest.mark.parametrize("level", [1, 2, 3])
def test_partial_problems_can_be_drawn(level):
    for question in api.generate("bayes", 20, level=level, seed=1, partial=True):
        assert api.grade(question, question.answers[-1].in_brief()).outcome == "right"
        assert api.solve("bayes", **question.given).answers == question.answers


def test_scikit_learn_user_guide_without_smoothing():
    counts = "3 2 3 4 3 3; 0 0 0 0 2 0; 1 0 0 0 0 2"
    assert_printed(
        working("tfidf", counts=counts, tf="raw", idf="plus-one", norm="l2")["Weights"].T,
        "0.81940995 0 0.57320793; 1 0 0; 1 0 0; 1 0 0; 0.47330339 0.88089948 0; 0.58149261 0 0.81355169",
    )


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("norm", ["l2", None])
def test_plus_one_agrees_with_scikit_learn(seed, norm):
    rng = random.Random(seed)
    text = [
        " ".join(rng.choices(["aa", "bb", "cc", "dd", "ee"], k=rng.randint(1, 9))) for _ in range(rng.randint(2, 5))
    ]
    words = list(dict.fromkeys(" ".join(text).split()))
    theirs = TfidfVectorizer(vocabulary=words, smooth_idf=False, norm=norm).fit_transform(text).toarray()
    ours = working("tfidf", text=text, tf="raw", idf="plus-one", norm=norm or "none")["Weights"]
    np.testing.assert_allclose(ours, theirs.T, atol=1e-12)


def test_the_slips_of_plus_one():
    question = api.solve("tfidf", counts="3", df=2, n=10, tf="raw", idf="plus-one")
    assert "ln(N/df) + 1" in api.markdown(question)
    # 3 ln 5, 3 (log₁₀ 5 + 1) and 3 (ln(11/3) + 1)
    replies = {"4.828": "idf-plus-one-dropped", "5.097": "log-base", "6.898": "idf-smoothed"}
    assert {reply: slip_of(question, reply) for reply in replies} == replies


def test_deeplearning_ai_cbow_lab():
    found = working(
        "forward-pass",
        model="cbow",
        activation="relu",
        words="am because happy i learning",
        embeddings=np.eye(5, dtype=int),
        hidden="0.41687358 0.08854191 -0.23495225 0.28320538 0.41800106;"
        "0.32735501 0.22795148 -0.23951958 0.4117634 -0.23924344;"
        "0.26637602 -0.23846886 -0.37770863 -0.11399446 0.34008124",
        hidden_bias="0.09688219 0.29239497 -0.27364426",
        weights="-0.22182064 -0.43008631 0.13310965; 0.08476603 0.08123194 0.1772054; 0.1871551 -0.06107263 -0.1790735;"
        "0.07055222 -0.02015138 0.36107434; 0.33480474 -0.39423389 -0.43959196",
        bias="0.0352008 -0.36393384 -0.12775555 -0.34802326 -0.07017815",
        input=["i", "am", "because", "i"],
        target="happy",
    )
    assert_printed(found["Scores"], "-0.31973737 -0.28125477 -0.09838369 -0.33512159 -0.19919612")
    assert_printed(found["Exponentials"] / found["Sum"], "0.18519074 0.19245626 0.23107446 0.18236353 0.20891502")
    assert_printed([found["P(happy)"], found["Loss"]], "0.23107446 1.4650152923611")


@pytest.mark.parametrize(("target", "printed"), [("w1", "0.26"), ("w2", "0.33"), ("w3", "0.41")])
def test_bits_pilani_nlp_lecture_5_neural_language_model(target, printed):
    found = working(
        "forward-pass",
        model="bengio",
        activation="sigmoid",
        embeddings="0.1 0.2; 0.3 0.4; 0 0",  # the third word is no input, and the source gives it none
        hidden="0.5 0.2 0.1 0.1; 0.1 0.3 0.5 0.2",
        weights="0.2 0.1; 0.4 0.3; 0.6 0.5",
        input=["w1", "w2"],
        target=target,
    )
    assert_printed([found["Hx"], found["h"]], "0.16 0.30; 0.54 0.57")
    assert_printed(found["Scores"], "0.165 ? ?")
    assert_printed(found[f"P({target})"], printed)


ACTIVATIONS = {"tanh": np.tanh, "relu": lambda z: np.maximum(z, 0), "sigmoid": expit}


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("seed", range(5))
def test_each_activation_agrees_with_scipy_and_the_others_are_diagnosed(activation, seed):
    rng = np.random.default_rng(seed)
    embeddings, hidden, weights = (rng.integers(-9, 10, size) / 10 for size in ((4, 2), (3, 4), (4, 3)))
    layers = {"embeddings": embeddings, "hidden": hidden, "weights": weights}
    question = api.solve("forward-pass", model="bengio", activation=activation, input=[2, 1], target=3, **layers)
    chances = {name: softmax(weights @ f(hidden @ embeddings[[1, 0]].ravel()))[2] for name, f in ACTIVATIONS.items()}
    assert question.answers[0].value == pytest.approx(chances.pop(activation))
    slipped = [values["P(w3)"] for slip, values in question.slips.items() if slip.name == "other-activation"]
    assert slipped[:2] == pytest.approx(list(chances.values()))


def test_an_activation_without_a_hidden_layer_is_refused():
    with pytest.raises(InputError, match="is for a model with"):
        api.solve("forward-pass", embeddings="1; 2", weights="1; 0", input=1, target=2, activation="relu")


def test_an_analogy_without_candidates_asks_for_the_vector():
    question = api.solve("analogy", words="man woman king", vectors="0.2 0.5; 0.3 0.9; 0.8 0.4")
    assert len(question.answers) == 1 and "nearest" not in api.markdown(question)
    assert api.grade(question, "0.9 0.8").outcome == "right"
    assert slip_of(question, "0.7 0") == "backwards"
    assert api.solve("analogy", vectors="1 1; 0 1; 1 0").answers[-1].value == ((0, 0),)
