"""Turn priors and likelihoods into posteriors."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from flashquiz.nlp.vectors import dot, ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.answers import Number
from flashquiz.question.answers.number import Notation
from flashquiz.question.blocks import para
from flashquiz.question.model import Question

_DECIMALS = Notation(is_probability=True, in_decimals=True)
_SETTINGS = (
    ("spam work personal", "offer free meeting urgent"),
    ("sport politics science", "record race team field"),
    ("positive negative neutral", "long funny cheap slow"),
    ("news fiction law", "said shall night court"),
    ("finance rivers aviation", "bank flow steep current"),
)


@dataclass(frozen=True)
class Givens:
    priors: Vector = given((), 'P(H) for each hypothesis, such as "0.3 0.7".', needs="likelihoods")
    likelihoods: Vector = given((), "P(evidence | H) for each.", needs="priors")
    hypotheses: str = given("", "Their names.", needs="priors")
    evidence: str = given("E", "The name of what was seen.", needs="priors")

    def __post_init__(self) -> None:
        priors, likelihoods = self.priors, self.likelihoods
        inputs.require(0 < len(priors) == len(likelihoods), "give `priors` and `likelihoods`, one for each hypothesis.")
        inputs.require(len(priors) <= 100, "give at most 100 hypotheses.")
        inputs.require(all(0 <= p <= 1 for p in (*priors, *likelihoods)), "a probability must lie between 0 and 1.")
        total = phrases.number(sum(priors))
        inputs.require(sum(priors) == 1, f"the priors sum to {total}, not 1. Write thirds and the like as 1/3.")
        inputs.require(dot(priors, likelihoods), "the evidence is impossible under every hypothesis.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Levels 1 and 2 have two hypotheses, in tenths and in twentieths. Level 3 has three."""
    if "priors" in pinned:
        return {}
    classes, words = rng.choice(_SETTINGS)
    count, parts = 3 if level == 3 else 2, 10 if level == 1 else 20
    cuts = [0, *sorted(rng.sample(range(1, parts), count - 1)), parts]
    priors = [Fraction(cuts[at + 1] - cuts[at], parts) for at in range(count)]
    likelihoods = [Fraction(top, parts) for top in rng.sample(range(1, parts), count)]
    return {
        "priors": tuple(priors),
        "likelihoods": tuple(likelihoods),
        "hypotheses": " ".join(classes.split()[:count]),
        "evidence": f'"{rng.choice(words.split())}"',
    }


def is_instructive(givens: Givens, question: Question) -> bool:
    return question.exposes("reversed", "not-divided", "equal-priors")


def solve(givens: Givens) -> Question:
    names, seen = inputs.names(givens.hypotheses, len(givens.priors), "hypotheses", "H"), givens.evidence
    what = f"The word {seen} is seen in a document." if seen.startswith('"') else f"{seen} is observed."
    solved = Solved(partial(calculate, givens, names))
    return solved.question(
        prompt=(
            para(f"Exactly one of these hypotheses H is true. {what}"),
            phrases.table(names, ("P(H)", f"P({seen} | H)"), list(zip(givens.priors, givens.likelihoods, strict=True))),
            para(f"Find P(H | {seen}) for each, in this order. {solved.instruction}"),
        ),
        approach=phrases.approach(
            f"A prior and a likelihood for each of {len(names)} hypotheses.",
            "The posterior of each.",
            r"P(H \mid E) = \frac{P(H)\,P(E \mid H)}{P(E)}",
            "The table gives the evidence's probability under each hypothesis, and we need the reverse.",
        ),
    )


def calculate(givens: Givens, names: list[str], work: Working) -> None:
    number, factor = phrases.number, phrases.factor
    priors, likelihoods = (list(map(Fraction, each)) for each in (givens.priors, givens.likelihoods))
    pairs = list(zip(priors, likelihoods, strict=True))
    hint = "For each hypothesis, find the chance that it is true and the evidence is seen."
    joints = work.vector("Joint probabilities", names, [p * e for p, e in pairs], hint, notation=_DECIMALS, slips={
        EQUAL_PRIORS: lambda: [e / len(names) for e in likelihoods],
        ADDED: lambda: [p + e for p, e in pairs],
        MISMATCHED: lambda: [p * e for p, e in zip(priors, reversed(likelihoods), strict=True)],
        COMPLEMENTS: lambda: [p * (1 - e) for p, e in pairs],
    })  # fmt: skip
    work.step(
        "Multiply prior by likelihood",
        lambda: phrases.named_lines(names, lambda at: f"{' × '.join(map(number, pairs[at]))} = {number(joints[at])}"),
    )

    label, hint = f"P({givens.evidence})", "The evidence can come about under any one of the hypotheses."
    evidence = work.number(label, sum(joints), hint, notation=_DECIMALS, slips={
        LIKELIHOODS_SUMMED: sum(likelihoods),
        LIKELIHOODS_AVERAGED: sum(likelihoods) / len(names),
        LIKELIHOODS_MULTIPLIED: math.prod(likelihoods),
        JOINTS_MULTIPLIED: math.prod(joints),
    })  # fmt: skip
    work.step("Add up", lambda: f"{label} = {phrases.joined(joints, ' + ', show=number)} = {number(evidence)}")

    posteriors = [ratio(joint, evidence) for joint in joints]
    hint = "What share of the evidence's probability does each hypothesis account for?"
    work.vector("Posteriors", names, posteriors, hint, asked=True, notation=_DECIMALS, slips={
        REVERSED: likelihoods,
        NOT_DIVIDED: joints,
        PRIORS_KEPT: priors,
        ORDER_SWAPPED: posteriors[::-1],
        PRIOR_LEFT_OUT: [ratio(e, evidence) for e in likelihoods],
        OWN_JOINT_LEFT_OUT: lambda: [ratio(joint, evidence - joint) for joint in joints],
    })  # fmt: skip

    def divided(at: int) -> str:
        return f"{factor(joints[at])} / {factor(evidence)} = {Number('', posteriors[at]).in_full()}"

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
KIND = Kind(965, EXAMPLE, Givens, sample, solve, is_instructive)
