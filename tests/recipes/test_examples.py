"""The decks in examples/, against scipy, numpy and sympy."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy import constants, optimize, spatial, stats
from sklearn.metrics import precision_recall_fscore_support

from flashquiz import api
from flashquiz.deck import check
from flashquiz.deck.ask import ask
from flashquiz.deck.load import load
from flashquiz.question.answers import Choice, Symbolic
from flashquiz.question.blocks import plain

EXAMPLES = Path(__file__).parents[2] / "examples"
x, y = sympy.symbols("x y")


@cache
def cards():
    return {card.id: card for card in load([EXAMPLES])}


class Given:
    """The variables as numbers, arrays and rows, read from their text."""

    def __init__(self, given):
        for name, text in given.items():
            if text.startswith("{"):
                setattr(self, name, dict(pair.split(": ") for pair in text[1:-1].split(", ")))
            else:
                setattr(self, name, text if re.search("[a-df-z]", text) else np.array(eval(text)))


def slope_at(formula, point):
    return float(sympy.diff(formula, x).subs(x, float(point)))


def regression(g, base, rise):
    xs = np.sort(g.picked)
    return stats.linregress(xs, base + rise * xs + g.noise)


def t_test(g):
    t, p = stats.ttest_1samp(g.xs, g.mu)
    return [t, p, "reject" if p < 0.05 else "keep"]


def regression_test(g):
    fit = regression(g, 60, -g.fall)
    verdict = "does not change significantly" if fit.pvalue > 0.05 else "rises" if fit.slope > 0 else "falls"
    return [fit.rvalue, fit.slope / fit.stderr, verdict]


def anova(g):
    test = stats.f_oneway(g.A, g.B, g.C)
    return [pytest.approx(test.statistic, rel=0.03), None]


def fourfold(g):
    joint = np.array([[g.spam], [100 - g.spam]]) * np.array([[g.hit, 100 - g.hit], [g.alarm, 100 - g.alarm]]) / 1e4
    return [joint, joint[0, 0] / joint[:, 0].sum()]


def tagger(g):
    counts = [int(g.tp), int(g.fn), int(g.fp)]
    gold, said = np.repeat([1, 1, 0], counts), np.repeat([1, 0, 1], counts)
    return precision_recall_fscore_support(gold, said, average="binary")[:3]


def lagrange(g):
    best = optimize.minimize_scalar(lambda it: g.a * it + g.b * g.q / it, bounds=(0.1, 99), options={"xatol": 1e-9})
    return [best.x, best.fun]


def cholesky(g):
    lower = np.array([[g.a, 0], [g.b, g.c]])
    found = np.linalg.cholesky(lower @ lower.T).round(9)
    return [[found[0, 0] > g.k, found[1, 0] < 0, found[1, 1] <= g.k]]


def scatter(g):
    ys = 30 + g.slope * g.xs + g.noise
    return [[(r := stats.pearsonr(g.xs, ys)[0]) > 0.5, r < -0.5, ys.mean() > 25]]


def two_samples(g):
    t, p = stats.ttest_ind(g.A, g.B)
    return [[t > 0, p < 0.05, np.median(g.B) > np.median(g.A)]]


def shares(g):
    table, share = g.counts, g.share / 100
    return [[table[0, 0] / table[0].sum() > share, table[1, 2] > table[0, 2], table[:, 1].sum() / table.sum() < share]]


INDEPENDENT = {
    "mean-and-sd": lambda g: [g.xs.mean(), g.xs.std(ddof=1)],
    "t-statistic": lambda g: [stats.ttest_ind_from_stats(g.mu + g.shift, g.s, g.n, g.mu, 0, 2, equal_var=False)[0]],
    "t-statistic-choices": lambda g: [stats.ttest_ind_from_stats(g.m, g.v**0.5, g.n, g.mu, 0, 2, equal_var=False)[0]],
    "z-interval": lambda g: [
        stats.norm.interval(g.level / 100)[1],
        *stats.norm.interval(g.level / 100, g.m, g.sigma / g.n**0.5),
    ],
    "t-interval": lambda g: [stats.ttest_1samp(g.xs, 0).confidence_interval()],
    "t-test": t_test,
    "two-samples": two_samples,
    "anova": anova,
    "boxplots": lambda g: [
        [
            np.median(g.south) > np.median(g.north),
            stats.iqr(g.north) > stats.iqr(g.south),
            g.north.max() > g.south.max(),
        ]
    ],
    "histogram-and-box": lambda g: [np.percentile(g.xs, [25, 50, 75]), (g.xs > 15).sum()],
    "scatterplot": scatter,
    "prediction": lambda g: [
        (fit := regression(g, 35, g.rise)).slope,
        fit.intercept,
        fit.intercept + fit.slope * g.new,
    ],
    "regression-test": regression_test,
    "fourfold": fourfold,
    "relative-frequencies": shares,
    "precision-recall": tagger,
    "entropy": lambda g: [stats.entropy(g.counts, base=2)],
    "binomial": lambda g: [stats.binom.sf(g.k - 1, g.n, g.p)],
    "force": lambda g: [g.mass * g.v / g.t],
    "photon": lambda g: [
        pytest.approx(each, rel=1e-4, abs=0) for each in constants.lambda2nu(g.nm * 1e-9) * np.array([1, constants.h])
    ],
    "reading-a-graph": lambda g: [
        g.top / g.t1,
        sympy.Polygon((0, 0), (10, 0), (int(g.t2), int(g.top)), (int(g.t1), int(g.top))).area,
    ],
    "molar-mass": lambda g: [g.element["symbol"], g.grams / float(g.element["mass"])],
    "si-units": lambda g: [g.it["unit"]],
    "what-a-unit-measures": lambda g: [g.it["quantity"]],
    "two-resistors": lambda g: [g.a + g.b if g.circuit["file"] == "circuit-1.png" else 1 / (1 / g.a + 1 / g.b)],
    "exchange": lambda g: [pytest.approx(g.pounds * float(g.money["usual"]) * g.drift, rel=0.005)],
    "matrix-product": lambda g: [g.A @ g.B],
    "linear-system": lambda g: [np.linalg.solve(g.A, g.A @ g.unknowns)],
    "fruit-prices": lambda g: [np.linalg.solve(g.A, g.A @ g.prices)],
    "basket-choices": lambda g: [np.linalg.solve([[2, 1], [1, 1]], [2 * g.a + g.p, g.a + g.p]) @ [1, 2]],
    "three-distances": lambda g: [spatial.distance.minkowski(g.p, g.q, n) for n in (1, 2, np.inf)],
    "distance-choices": lambda g: [spatial.distance.euclidean(g.p, g.q)],
    "cholesky": cholesky,
    "sum-and-difference": lambda g: [np.linalg.solve([[1, 1], [1, -1]], [g.a + g.b, g.a - g.b])[0]],
    "derivative-at-a-point": lambda g: [slope_at(x ** int(g.a) * sympy.exp(int(g.b) * x), g.c)],
    "derivative-choices": lambda g: [slope_at(int(g.a) * x**3 + int(g.b) * x, g.k)],
    "symbolic-derivative": lambda g: [sympy.diff(int(g.a) * x ** int(g.n) + int(g.b) * sympy.sin(int(g.k) * x), x)],
    "hessian": lambda g: [sympy.hessian(int(g.a) * x**2 * y + int(g.b) * x * y, (x, y))[0, 1].subs(x, int(g.p[0]))],
    "lagrange": lagrange,
    "name-the-curve": lambda g: [None],
}


@pytest.mark.parametrize("name", INDEPENDENT)
def test_an_example_agrees_with_an_independent_solution(name):
    for seed in range(12):
        question = ask(cards()[name], seed=seed)
        for part, (answer, theirs) in enumerate(
            zip(question.answers, INDEPENDENT[name](Given(question.given)), strict=True)
        ):
            if theirs is not None:
                assert_agrees(question, part, answer, theirs)
        marked = api.mark(question, {each.label: each.in_brief() for each in question.checkpoints})
        assert marked.earned == marked.out_of and marked.first_wrong is None


def assert_agrees(question, part, answer, theirs):
    if isinstance(answer, Symbolic):
        assert api.grade(question, str(theirs)).outcome == "right" != api.grade(question, str(theirs + 1)).outcome
    elif isinstance(answer, Choice) and isinstance(theirs, list):
        assert api.grade(question, " ".join("T" if each else "F" for each in theirs), part).outcome == "right"
    elif isinstance(answer, Choice):
        (text,) = (plain(answer.options[at]) for at in answer.value)
        assert text == theirs or float(text.split()[0].replace("−", "-")) == pytest.approx(float(theirs), abs=0.00501)
    elif isinstance(theirs, str) or type(theirs).__name__.startswith("Approx"):
        assert (answer.value if isinstance(theirs, str) else float(answer.value)) == theirs
    else:
        np.testing.assert_allclose(
            np.array(answer.numbers(), float), np.array(theirs, float).ravel(), rtol=1e-6, atol=1e-9
        )


def test_the_right_curve_is_the_one_that_is_plotted():
    for seed in range(12):
        question = ask(cards()["name-the-curve"], seed=seed)
        (plot,), (choice,) = question.prompt[1:], question.answers
        (right,) = (plain(choice.options[at]) for at in choice.value)
        formula = sympy.sympify(right.removeprefix("y = ").replace("^{2}", "**2"))
        assert all(float(formula.subs(x, across)) == pytest.approx(up) for across, up in plot.lines[0][::9])


def test_every_recipe_there_is_tested_and_sound(monkeypatch):
    monkeypatch.setattr(check, "RECIPE_DRAWS", 40)
    found, faults = check.check_decks([EXAMPLES])
    assert faults + check.cautions_in(found) == []
    assert {card.id for card in found if card.generated} == set(INDEPENDENT)


def test_its_list_of_counterparts_names_cards_that_exist():
    named = re.findall(r"`([a-z-]+)`", (EXAMPLES / "README.md").read_text(encoding="utf-8").partition("| R/exams")[2])
    assert len(named) >= 30 and set(named) <= set(cards())


def test_an_error_in_the_mean_is_carried_into_the_standard_deviation():
    question = ask(cards()["mean-and-sd"], seed=1)
    xs = Given(question.given).xs
    wrong = Fraction(round(xs.mean()) + 3)
    followed = np.sqrt(((xs - float(wrong)) ** 2).sum() / (len(xs) - 1))
    marked = api.mark(question, {"m": wrong, "s": f"{followed:.3g} cm"})
    assert (marked.earned, marked.out_of, dict(marked.outcomes)) == (2, 3, {"m": "wrong", "s": "followed"})
