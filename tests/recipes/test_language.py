"""A recipe's expressions, beside numpy and scipy."""

import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from flashquiz.errors import InputError
from flashquiz.problems.recipes.language import Language, Meter
from flashquiz.question.numerals import read_number
from tests.recipes.fuzz import expression, survives


def value(text, **names):
    language = Language({}, Meter())
    language.names = {name: language.evaluate(str(np.array(each).tolist())) for name, each in names.items()}
    return language.evaluate(text)


@pytest.mark.parametrize("seed", range(20))
def test_lists_and_matrices(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(2, 6)
    xs, ys, a, b = (rng.integers(-99, 99, shape) / 10 for shape in (size, size, (size, size), (size, 2)))
    expected = {
        "[len(xs), sum(xs), prod(xs), mean(xs), median(xs)]": [size, xs.sum(), xs.prod(), xs.mean(), np.median(xs)],
        "[var(xs), sd(xs), norm(xs), min(xs), max(xs)]": [
            xs.var(ddof=1),
            xs.std(ddof=1),
            np.linalg.norm(xs),
            xs.min(),
            xs.max(),
        ],
        "[cor(xs, ys), cov(xs, ys), dot(xs, ys), xs @ ys]": [
            np.corrcoef(xs, ys)[0, 1],
            np.cov(xs, ys)[0, 1],
            xs @ ys,
            xs @ ys,
        ],
        "quantile(xs, [0, 0.3, 1])": np.quantile(xs, [0, 0.3, 1]),
        "sort(xs) * ys - 2 / exp(xs)": np.sort(xs) * ys - 2 / np.exp(xs),
        "[xs[1], A[1, 2], A[2][1], sum(xs[xs > ys]), sum(A > 0)]": [
            xs[0],
            a[0, 1],
            a[1, 0],
            xs[xs > ys].sum(),
            (a > 0).sum(),
        ],
        "[det(A), trace(A)]": [np.linalg.det(a), a.trace()],
        "inverse(A) + transpose(A)^2": np.linalg.inv(a) + a.T**2,
        "outer(rowsums(A), xs) / sum(A * A)": np.outer(a.sum(axis=1), xs) / (a * a).sum(),
        "solve(A, xs) + A @ xs - xs @ A + rowsums(A) - 2 * colsums(A)": np.linalg.solve(a, xs)
        + a @ xs
        - xs @ a
        + a.sum(1)
        - 2 * a.sum(0),
        "solve(A, B) + A @ B": np.linalg.solve(a, b) + a @ b,
    }
    for text, theirs in expected.items():
        np.testing.assert_allclose(
            np.array(value(text, xs=xs, ys=ys, A=a, B=b), float), theirs, rtol=1e-8, atol=1e-9, err_msg=text
        )


def test_what_can_be_exact_is():
    found = value(
        "[mean([1, 2, 2]), sd([1, 3, 5]), inverse([[2, 1], [1, 2]])[1, 2], dbinom(1, 3, 1/3), pbinom(1, 2, 0.5)]"
    )
    assert found == tuple(map(Fraction, ("5/3", "2", "-1/3", "4/9", "3/4"))) and {type(it) for it in found} == {
        Fraction
    }


@pytest.mark.parametrize("seed", range(60))
def test_distributions(seed):
    rng = random.Random(seed)
    q, p = round(rng.uniform(-6, 6), 3), rng.choice((0.001, 0.025, 0.3, 0.5, 0.9, 0.9999))
    df, other, n = (rng.choice((1, 2, 2.5, 7, 30, 1000, 100_000)) for _ in range(3))
    n, at = int(n), round(df * abs(q) / 3, 3)
    k = round(n * p) - rng.randint(0, 1)
    expected = {
        f"pnorm({q}, 1, 2)": stats.norm.cdf(q, 1, 2),
        f"qnorm({p})": stats.norm.ppf(p),
        f"pt({q}, {df})": stats.t.cdf(q, df),
        f"qt({p}, {df})": stats.t.ppf(p, df),
        f"pchisq({at}, {df})": stats.chi2.cdf(at, df),
        f"qchisq({p}, {df})": stats.chi2.ppf(p, df),
        f"pf({abs(q)}, {df}, {other})": stats.f.cdf(abs(q), df, other),
        f"qf({p}, {df}, {other})": stats.f.ppf(p, df, other),
        f"dbinom({k}, {n}, {p})": stats.binom.pmf(k, n, p),
        f"pbinom({k}, {n}, {p})": stats.binom.cdf(k, n, p),
        f"dpois({k}, {n * p})": stats.poisson.pmf(k, n * p),
        f"ppois({k}, {n * p})": stats.poisson.cdf(k, n * p),
    }
    assert {text: float(value(text)) for text in expected} == pytest.approx(expected, rel=1e-7, abs=1e-14)


@pytest.mark.parametrize(
    "reply", ["mean([1, 2])", "solve([[1]], [2])", "qnorm(0.5)", "[1, 2][1]", "sum(1, 2)", "len('ab')"]
)
def test_a_reply_has_only_a_calculator(reply):
    with pytest.raises(InputError):
        read_number(reply)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1, 2] + [1, 2, 3]", "sizes do not match: 2 and 3"),
        ("[1, 2][0]", "count from 1 to 2"),
        ("inverse([[1, 2], [2, 4]])", "singular"),
        ("[[1, 2]] @ [[1, 2]]", "must match"),
        ("mean(3)", "takes a list"),
        ("meen([1])", 'Did you mean "mean"'),
        ("1 if [1] > 0 else 2", r"all\(...\)"),
        ("seq(1, 10^9)", "at most 1,000"),
        ("qt(seq(1, 99) / 100, 3)", "operations"),
        ("sum(1 / (10^300 + seq(1, 999)))", "too large"),
        ("(1).real", "not arithmetic"),
        ("[x for x in [1]]", "not arithmetic"),
        ("pt(1, 0)", "undefined"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        value(text)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=False))
def test_no_expression_ends_in_a_traceback(rng):
    assert survives(expression(rng)) in ("answered", "refused")


def test_quoted_words_are_kept_as_typed():
    assert value("""['# of m^2', "a − b's"][2^0]""") == "# of m^2"
    assert value("""['# of m^2', "a − b's"][2^1]""") == "a − b's"
    with pytest.raises(InputError):
        value("'a' # 'b'")


def test_a_sequence_never_passes_its_end():
    assert [value(f"seq(3, {end})") for end in (2, 2.5, 3, 4.5)] == [(), (), (3,), (3, 4)]
