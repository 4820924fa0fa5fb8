"""Predict a frequency or a rank from Zipf's law."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise

from flashquiz.messages import counted
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.blocks import Blocks, Table, para
from flashquiz.question.model import Question, Slip
from flashquiz.question.rounding import Real

# How far each word's own k is from the mean. None is 0, so no one word gives the answer.
_WOBBLES = ((-3, 1, 2), (-2, -1, 3), (-4, 1, 3), (-3, -1, 4))
_MOST_FREQUENT = 50_000


@dataclass(frozen=True)
class Givens:
    rank: tuple[int, ...] = given((), "The rank of a known word.", needs="frequency")
    frequency: tuple[int, ...] = given((), "The frequency of that word.", needs="rank")
    at_rank: int | None = given(None, "Ask for the frequency at this rank. Default: ask for k.", needs="rank")
    at_frequency: int | None = given(None, "Ask for the rank with this frequency.", needs="rank")

    def __post_init__(self) -> None:
        inputs.require(self.rank and len(self.rank) == len(self.frequency), "give one `frequency` for each `rank`.")
        asked = [value for value in (self.at_rank, self.at_frequency) if value is not None]
        inputs.require(len(asked) < 2, "give either `at-rank` or `at-frequency`, not both.")
        inputs.require(min(*self.rank, *self.frequency, *asked) >= 1, "ranks and frequencies start at 1.")
        inputs.require(len(set(self.rank)) == len(self.rank), "a rank is given twice.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 asks for k, level 2 for a frequency or a rank, and level 3 first estimates k from rough data."""
    if "rank" in pinned:
        return {} if pinned.keys() & {"at_rank", "at_frequency"} or level == 1 else {"at_rank": rng.between(1, 20)}
    wanted, *ranks = rng.sample(range(2, 21 if level < 3 else 11), 2 if level < 3 else 4)
    ranks.sort()
    unit = math.lcm(wanted, *ranks)
    step, fewest, most = (10 * unit, 2, 90) if level < 3 else (5 * unit, 8, 40)
    k = step * rng.between(fewest, max(fewest, min(most, _MOST_FREQUENT * ranks[0] // step)))
    wobble = rng.shuffled(rng.choice(_WOBBLES)) if level == 3 else [0]
    drift = math.lcm(*ranks)
    known = {"rank": tuple(ranks), "frequency": tuple((k + w * drift) // r for r, w in zip(ranks, wobble, strict=True))}
    if level == 1:
        return dict(known)
    return known | ({"at_rank": wanted} if rng.chance(0.6) else {"at_frequency": k // wanted})


def is_instructive(givens: Givens, question: Question) -> bool:
    falls = all(
        more > fewer for (_, more), (_, fewer) in pairwise(sorted(zip(givens.rank, givens.frequency, strict=True)))
    )
    return falls and question.exposes(*{slip.name for slip in question.slips})


def solve(givens: Givens) -> Question:
    task = "the constant k"
    if givens.at_rank:
        task = f"the frequency of the word at rank {givens.at_rank}"
    elif givens.at_frequency:
        task = f"the rank of a word that occurs {phrases.times(givens.at_frequency)}"
    solved = Solved(partial(calculate, givens))
    rounding = "" if isinstance(solved.answers[-1].value, int) else f" {solved.instruction}"
    return solved.question(
        prompt=(*_known(givens), para(f"By Zipf's law, what is {task}?{rounding}")),
        approach=phrases.approach(
            f"The rank r and frequency f of {counted(len(givens.rank), 'word')}.",
            phrases.sentence(task),
            r"f \times r = k",
            "Frequency falls in inverse proportion to rank, so the product is about the same for every word.",
        ),
    )


def _known(givens: Givens) -> Blocks:
    if len(givens.rank) == 1:
        return (para(f"In a corpus, the word at rank {givens.rank[0]} occurs {phrases.times(givens.frequency[0])}."),)
    rows = tuple(zip(map(str, givens.rank), map(str, givens.frequency), strict=True))
    rule = "These words follow Zipf's law only roughly. Take k as the mean of their own values of k."
    return para(rule), Table(("Rank", "Frequency"), rows)


def calculate(givens: Givens, work: Working) -> None:
    k = _constant(givens, work)
    if not (divisor := givens.at_rank or givens.at_frequency):
        return
    rank, frequency = givens.rank[0], givens.frequency[0]
    slips: dict[Slip, Real] = {
        INVERTED: Fraction(frequency * divisor, rank) if givens.at_rank else Fraction(rank * divisor, frequency),
        MULTIPLIED: k * divisor,
        K_UNDERNEATH: ratio(divisor, k or 1),
    }
    if givens.at_rank and abs(divisor - rank) <= 20:
        slips[HALVING] = frequency * Fraction(2) ** (rank - divisor)
        slips[RANKS_SUBTRACTED] = Fraction(frequency, abs(divisor - rank) or 1)
        slips[SQUARED] = Fraction(frequency * rank**2, divisor**2)
    label, hint = "Frequency" if givens.at_rank else "Rank", "The wanted word has the same k. Solve f × r = k for it."
    value = _answer(work, label, work.unless(ratio(k, divisor), slips), hint)
    work.step("Divide", lambda: f"{phrases.factor(k)} / {divisor} = {value}")


def _constant(givens: Givens, work: Working) -> Real:
    is_asked, count = not (givens.at_rank or givens.at_frequency), len(givens.rank)
    known: list[Sequence[Real]] = list(zip(givens.frequency, givens.rank, strict=True))
    if is_asked and count == 1:
        known = [work.vector("f and r", ("f", "r"), known[0], "Which number is the frequency, and which the rank?")]
    products: Sequence[Real] = [frequency * rank for frequency, rank in known]
    if count > 1:
        names = [f"rank {rank}" for rank in givens.rank]
        products = work.vector("f × r", names, products, "Each known word gives its own value of k.")
    labels = ["f × r"] if count > 1 else ["f and r", "k"]
    work.step(
        "Find k",
        lambda: phrases.lines(range(count), lambda at: "{} × {} = {}".format(*known[at], products[at])),
        of=labels,
    )

    frequency, rank = known[0]
    slips: dict[Slip, Real] = {TAKEN_AS_RANK_1: frequency}
    slips[INVERTED if is_asked else K_DIVIDED] = ratio(sum(ratio(f, r or 1) for f, r in known), count)
    if count > 1:
        slips |= {SUM_FOR_MEAN: sum(products), FIRST_WORD_ONLY: products[0], LAST_WORD_ONLY: products[-1]}
        slips[MEANS_MULTIPLIED] = Fraction(sum(givens.rank) * sum(givens.frequency), count**2)
        slips[MEAN_FREQUENCY] = Fraction(sum(givens.frequency), count)
    else:
        slips[ADDED] = frequency + rank
    k = work.unless(ratio(sum(products), count), slips)
    hint = "Take the mean of those values." if count > 1 else "Which combination of f and r stays the same?"
    k = _answer(work, "k", k, hint) if is_asked else work.number("k", _whole(k), hint)
    if count > 1:
        work.step("Take the mean", lambda: f"k = ({phrases.joined(products, ' + ')}) / {count} = {phrases.number(k)}")
    return k


def _whole(value: Real) -> Real:
    return int(value) if value % 1 == 0 else value


def _answer(work: Working, label: str, value: Real, hint: str) -> Real:
    """A whole number where it is one, and otherwise a decimal."""
    return work.number(label, int(value) if value % 1 == 0 else float(value), hint, asked=True)


TAKEN_AS_RANK_1 = common_slip("taken-as-rank-1", "You took a known frequency as k. Multiply it by its rank first.")
INVERTED = common_slip("inverted", "You turned the ratio over. As rank goes up, frequency goes down.")
SUM_FOR_MEAN = common_slip("sum-for-mean", "You added the values of k. Divide by how many there are.")
K_DIVIDED = slip("k-divided", "You divided frequency by rank for k. It is their product.")
MULTIPLIED = slip("multiplied", "You multiplied by k. It is the product of f and r, so divide.")
K_UNDERNEATH = slip("k-underneath", "You divided by k. It goes on top.")
HALVING = slip("halving", "You halved at each rank. Frequency halves only when rank doubles.")
RANKS_SUBTRACTED = slip("ranks-subtracted", "You divided by the gap between the ranks. Use their ratio.")
SQUARED = slip("squared", "You squared the ranks. Frequency goes as 1/r.")
FIRST_WORD_ONLY = slip("one-word-only", "You took k from the first word alone. Take the mean over all of them.")
LAST_WORD_ONLY = slip("one-word-only", "You took k from the last word alone. Take the mean over all of them.")
MEANS_MULTIPLIED = slip("means-multiplied", "You multiplied mean rank by mean frequency. Find each word's k first.")
MEAN_FREQUENCY = slip("mean-frequency", "You took the mean frequency as k. Multiply each by its rank first.")
ADDED = slip("added", "You added rank and frequency. k is their product.")

EXAMPLE = "--rank 3 --frequency 2000 --at-rank 12"
KIND = Kind(27, EXAMPLE, Givens, sample, solve, is_instructive)
