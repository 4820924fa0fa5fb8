"""Turn priors and likelihoods into posteriors."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial

from flashquiz.nlp.vectors import dot, ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import DECIMAL_PROBABILITY, Working, common_slip, slip
from flashquiz.question.answers import Number
from flashquiz.question.answers.number import Notation
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import PLACES, Real

_FIGURES = Notation(is_probability=True, in_figures=True)

# A word, and three sorts of document, from the one that is likeliest to have it down.
_SETTINGS = (
    "free spam personal work", "offer spam work personal", "meeting work personal spam", "birthday personal spam work",
    "team sport science politics", "vote politics sport science", "theory science politics sport",
    "great positive neutral negative", "boring negative neutral positive", "average neutral negative positive",
    "shall law fiction news", "smiled fiction news law", "yesterday news fiction law",
    "loan finance travel cookery", "oven cookery travel finance", "flight travel finance cookery",
)  # fmt: skip
# A typing error, and the words that may have been meant, from the commonest down.
_TYPOS = (
    "acress across access actress caress", "thew the they threw thaw", "wal was wall wail wad",
    "bure sure pure bore burr", "cort court sort cart cork", "stap step stop stamp strap",
)  # fmt: skip


@dataclass(frozen=True)
class Givens:
    priors: Vector = given((), 'P(H) for each hypothesis, such as "0.3 0.7".', needs="likelihoods")
    likelihoods: Vector = given((), "P(evidence | H) for each.", needs="priors")
    hypotheses: str = given("", "Their names.", needs="priors")
    evidence: str = given("E", "The name of what was seen.", needs="priors")
    partial: bool = given(False, "The hypotheses are candidates whose priors need not sum to 1.")

    def __post_init__(self) -> None:
        priors, likelihoods = self.priors, self.likelihoods
        inputs.require(0 < len(priors) == len(likelihoods), "give `priors` and `likelihoods`, one for each hypothesis.")
        inputs.require(len(priors) <= 100, "give at most 100 hypotheses.")
        inputs.require(all(0 <= p <= 1 for p in (*priors, *likelihoods)), "a probability must lie between 0 and 1.")
        advice = "Write thirds and the like as 1/3. If these are only some candidates, give `partial`."
        inputs.require(self.partial or sum(priors) == 1, f"the priors sum to {_written(sum(priors))}, not 1. {advice}")
        inputs.require(dot(priors, likelihoods), "the evidence is impossible under every hypothesis.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Levels 1 and 2 have two hypotheses, in tenths and in twentieths. Level 3 has three."""
    if "priors" in pinned:
        return {}
    if pinned.get("partial"):
        return _spelling(rng, level + 1)
    word, likeliest, *others = rng.choice(_SETTINGS).split()
    count, parts = 3 if level == 3 else 2, 10 if level == 1 else 20
    classes = [likeliest, *others[3 - count :]]
    priors = [Fraction(share, parts) for share in rng.shares(parts, count)]
    tops = dict(zip(classes, sorted(rng.sample(range(1, parts), count), reverse=True), strict=True))
    classes = rng.shuffled(classes)
    return {
        "priors": tuple(priors),
        "likelihoods": tuple(Fraction(tops[name], parts) for name in classes),
        "hypotheses": " ".join(classes),
        "evidence": f'"{word}"',
    }


def _spelling(rng: Rng, count: int) -> Pinned:
    typo, *words = rng.choice(_TYPOS).split()
    priors = dict(zip(words, sorted(rng.sample(range(2, 100), len(words)), reverse=True), strict=True))
    words = rng.sample(words, count)
    return {
        "priors": tuple(Fraction(priors[word], 10**6) for word in words),
        "likelihoods": tuple(Fraction(top, 10**5) for top in rng.sample(range(2, 60), count)),
        "hypotheses": " ".join(words),
        "evidence": f'"{typo}"',
    }


def is_instructive(givens: Givens, question: Question) -> bool:
    return question.exposes("reversed", "not-divided", "equal-priors", "order-swapped")


def solve(givens: Givens) -> Question:
    names, seen = inputs.names(givens.hypotheses, len(givens.priors), "hypotheses", "H"), givens.evidence
    what = f"The word {seen} is seen in a document." if seen.startswith('"') else f"{seen} is observed."
    solved = Solved(partial(calculate, givens, names))
    setting, task = f"Exactly one of these hypotheses H is true. {what}", f"Find P(H | {seen}) for each, in this order."
    instruction = solved.instruction
    if givens.partial:
        setting = f"{what} Consider only these candidates H, whose priors need not sum to 1."
        task = f"Score each as prior × likelihood, and normalise the scores to find P(H | {seen}), in this order."
        instruction = f"Give {PLACES} significant figures."
    rows = [list(map(_written, pair)) for pair in zip(givens.priors, givens.likelihoods, strict=True)]
    return solved.question(
        prompt=(para(setting), phrases.table(names, ("P(H)", f"P({seen} | H)"), rows), para(f"{task} {instruction}")),
        approach=phrases.approach(
            f"A prior and a likelihood for each of {len(names)} hypotheses.",
            "The posterior of each.",
            r"P(H \mid E) = \frac{P(H)\,P(E \mid H)}{P(E)}",
            "The table gives the evidence's probability under each hypothesis, and we need the reverse.",
        ),
    )


def _written(value: Real) -> str:
    """A tiny decimal has an exponent, so that nobody has to count zeros."""
    if isinstance(value, float) or not 0 < value < Fraction(1, 1000) or 10**30 % value.denominator:
        return phrases.number(value)
    return f"{(Decimal(value.numerator) / value.denominator).normalize():e}"


def calculate(givens: Givens, names: list[str], work: Working) -> None:
    # The exact fractions of a spelling model's tiny numbers would be too long to read.
    real, notation = (float, _FIGURES) if givens.partial else (Fraction, DECIMAL_PROBABILITY)
    priors: list[Real] = list(map(real, givens.priors))
    likelihoods: list[Real] = list(map(real, givens.likelihoods))
    pairs = list(zip(priors, likelihoods, strict=True))
    label = "Scores" if givens.partial else "Joint probabilities"
    hint = "For each hypothesis, find the chance that it is true and the evidence is seen."
    joints = work.vector(label, names, [p * e for p, e in pairs], hint, notation=notation, slips={
        EQUAL_PRIORS: lambda: [e / len(names) for e in likelihoods],
        ADDED: lambda: [p + e for p, e in pairs],
        MISMATCHED: lambda: [p * e for p, e in zip(priors, reversed(likelihoods), strict=True)],
        COMPLEMENTS: lambda: [p * (1 - e) for p, e in pairs],
    })  # fmt: skip

    def multiplied(at: int) -> str:
        return f"{_written(givens.priors[at])} × {_written(givens.likelihoods[at])} = {phrases.number(joints[at])}"

    work.step("Multiply prior by likelihood", lambda: phrases.named_lines(names, multiplied))

    label = "Sum of scores" if givens.partial else f"P({givens.evidence})"
    hint = "The evidence can come about under any one of the hypotheses."
    evidence = work.number(label, sum(joints), hint, notation=notation, slips={
        LIKELIHOODS_SUMMED: sum(likelihoods),
        LIKELIHOODS_AVERAGED: sum(likelihoods) / len(names),
        LIKELIHOODS_MULTIPLIED: math.prod(likelihoods),
        JOINTS_MULTIPLIED: math.prod(joints),
    })  # fmt: skip
    number, factor = phrases.number, phrases.factor
    work.step("Add up", lambda: f"{label} = {phrases.joined(joints, ' + ', show=number)} = {number(evidence)}")

    posteriors = [ratio(joint, evidence) for joint in joints]
    hint = "What share of the evidence's probability does each hypothesis account for?"
    work.vector("Posteriors", names, posteriors, hint, asked=True, notation=notation, slips={
        REVERSED: likelihoods,
        NOT_DIVIDED: joints,
        PRIORS_KEPT: priors,
        ORDER_SWAPPED: posteriors[::-1],
        PRIOR_LEFT_OUT: [ratio(e, evidence) for e in likelihoods],
        OWN_JOINT_LEFT_OUT: lambda: [ratio(joint, evidence - joint) for joint in joints],
    })  # fmt: skip

    def divided(at: int) -> str:
        share = work.rounded(posteriors[at]) if givens.partial else Number("", posteriors[at]).in_full()
        return f"{factor(joints[at])} / {factor(evidence)} = {share}"

    work.step("Divide", lambda: phrases.named_lines(names, divided))


REVERSED = common_slip("reversed", "Those are the likelihoods. The question asks the reverse.")
NOT_DIVIDED = common_slip("not-divided", "Those are the joint probabilities. Divide each by their sum.")
EQUAL_PRIORS = common_slip("equal-priors", "You left out the priors. Multiply by them first.")
LIKELIHOODS_SUMMED = common_slip("likelihoods-summed", "You divided by the likelihoods' sum. Weight each by its prior.")
LIKELIHOODS_AVERAGED = slip("likelihoods-averaged", "You divided by the mean likelihood. Weight each by its prior.")
LIKELIHOODS_MULTIPLIED = slip("likelihoods-multiplied", "You divided by the likelihoods' product. Add the joints.")
JOINTS_MULTIPLIED = slip("joints-multiplied", "You multiplied the joint probabilities. They are alternatives: add.")
PRIORS_KEPT = slip("priors-kept", "Those are the priors. The evidence changes them.")
ADDED = slip("added", "You added each prior to its likelihood. Multiply them.")
MISMATCHED = slip("mismatched", "You paired each prior with another hypothesis's likelihood.")
COMPLEMENTS = slip("complements", "You used the chance of not seeing the evidence. It was seen.")
ORDER_SWAPPED = slip("order-swapped", "Those are in the reverse order. Keep the table's.")
PRIOR_LEFT_OUT = slip("prior-left-out", "You left the prior out of the top. It is prior × likelihood there too.")
OWN_JOINT_LEFT_OUT = slip("odds", "Those are odds. The sum underneath has every hypothesis, this one too.")

EXAMPLE = '--priors "1/2 1/2" --likelihoods "1/3 1/4" --hypotheses "urn1 urn2" --evidence black'
KIND = Kind(4, EXAMPLE, Givens, sample, solve, is_instructive)
