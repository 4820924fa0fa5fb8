"""Measure how surprised a language model is by a text."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal, TypeAlias

from flashquiz import limits
from flashquiz.nlp.ngrams import END, START
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import mixing
from flashquiz.problems.topics.gram_sources import name_of, unpadded
from flashquiz.problems.topics.language_model import LanguageModel, ModelGivens
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.blocks import Blocks, Math, para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real

Factors: TypeAlias = Callable[[Working], Sequence[Real]]

_BASES = {"2": (2, "log₂", "log2", "bits"), "e": (math.e, "ln", "ln", "nats"), "10": (10, "log₁₀", "log10", "digits")}


@dataclass(frozen=True)
class Givens(ModelGivens):
    base: Literal["2", "e", "10"] = given("2", "Of the cross-entropy's logarithm.")
    length: int | None = given(None, "N. Default: the number of factors.", needs="probabilities sentence")
    entropy: Fraction | None = given(None, "Instead: the cross-entropy itself.", needs="length")

    def __post_init__(self) -> None:
        inputs.require(self.length is None or self.length > 0, "`length` must be at least 1.")
        if self.entropy is not None:
            inputs.require(0 <= self.entropy <= 100, "the `entropy` must be from 0 to 100.")
            inputs.require(
                not (self.text or self.probabilities or self.sentence), "with `entropy`, give only its `base`."
            )
            return
        self.check()
        inputs.require(self.bare_factors or self.sentence, "give the `sentence`, or several, to test the model on.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 has powers of two, level 2 any probabilities, and level 3 estimates them from a corpus first."""
    if pinned.keys() & {"sentence", "probabilities"}:
        return {}
    if level < 3 and not pinned.keys() & {"text", "n", "add_k", "interpolate", "backoff"}:
        powers = [Fraction(1, 2 ** rng.between(1, 6)) for _ in range(rng.between(3, 5))]
        decimals = [
            Fraction(rng.choice((1, 2, 4, 5, 8, 10, 15, 20, 25, 30, 40, 60)), 100) for _ in range(rng.between(4, 5))
        ]
        return {
            "probabilities": (tuple(powers if level == 1 else decimals),),
            "base": "2" if level == 1 else rng.choice("22e"),
        }
    actors = cast(rng, agents=2, verbs=2, objects=2)
    text = pinned.get("text") or actors.corpus(rng, 5, adjectives=0.3)
    k = Fraction(rng.between(0, 1) if pinned.keys().isdisjoint(("interpolate", "backoff")) else 0)
    is_smoothed = pinned.get("add_k", k) or pinned.keys() & {"interpolate", "backoff"}
    sentence = actors.sentence(rng, adjectives=0.2) if is_smoothed and "text" not in pinned else rng.choice(text)
    return {"text": text, "sentence": sentence, "add_k": k}


def is_instructive(givens: Givens, question: Question) -> bool:
    return question.exposes("not-averaged", "mean-probability")


def solve(givens: Givens) -> Question:
    _, log, log_base, unit = _BASES[givens.base]
    if givens.entropy is not None:
        solved = Solved(partial(_raise, givens, float(givens.entropy)), log_base=log_base)
        shown: Blocks = (para(f"A model's cross-entropy is {phrases.number(givens.entropy)} {unit} a token."),)
        task = "Find its perplexity."
    else:
        shown, factors, count = _given(givens) if givens.bare_factors else _from_model(givens)
        solved = Solved(partial(calculate, givens, factors, count), log_base=log_base)
        per = f"Count {givens.length} tokens" if givens.length else "Count the tokens that are predicted"
        task = f"Find the cross-entropy per token in {unit} ({log}), and then the perplexity. {per}."
    return solved.question(
        prompt=(*shown, para(f"{task} {solved.instruction}")),
        approach=phrases.approach(
            "A language model, and a text.",
            "The perplexity.",
            rf"H = -\frac{{1}}{{N}} \sum_i \log_{{{givens.base}}} p_i, \quad \mathrm{{PP}} = {givens.base}^H",
            "H is the mean surprise at a token. Perplexity is the number of equal choices that would surprise as much.",
        ),
    )


def _given(givens: Givens) -> tuple[Blocks, Factors, int]:
    chances = givens.bare_factors
    inputs.require_probabilities(chances, "probabilities")
    inputs.require(
        not (givens.interpolate or givens.backoff), "to mix orders, give the probabilities with their words."
    )
    listed = phrases.joined(chances, show=_as_given(chances))
    return (
        (para(f"A model gives the tokens of a text these probabilities, in turn: {listed}."),),
        lambda _: chances,
        len(chances),
    )


def _as_given(chances: Sequence[Real]) -> Callable[[Real], str]:
    are_shares = all(isinstance(each, Fraction) and each.numerator == 1 for each in chances)
    return str if are_shares else phrases.number


def _from_model(givens: Givens) -> tuple[Blocks, Factors, int]:
    model, sentences = LanguageModel(givens), unpadded((givens.sentence,), givens.tokens)
    grams = [gram for sentence in sentences for gram in model.grams(sentence)]
    inputs.require(0 < len(grams) <= limits.WEIGHTS, f"the `sentence` needs from 1 to {limits.WEIGHTS:,} tokens.")
    known = model.defined(grams)
    inputs.require(known == grams, _INFINITE)

    def factors(work: Working) -> Sequence[Real]:
        return mixing.factors(
            model, work, grams, partial(work.vector, "Factors", list(map(name_of, grams)), notation=PROBABILITY)
        )

    quoted = phrases.quoted(phrases.joined(sentence, " ") for sentence in sentences)
    return (*model.shown(), para(f"Test it on {quoted}{model.scope()}.")), factors, len(grams)


def calculate(givens: Givens, factors: Factors, count: int, work: Working) -> None:
    chances, (base, log, _, _) = factors(work), _BASES[givens.base]
    inputs.require(all(chances), _INFINITE)
    used = work.unless(base, {LOG_BASE: math.e if base == 2 else 2} | ({LOG_BASE_10: 10} if base != 10 else {}))
    names = phrases.numbered("token ", count)
    logs = [0.0 - math.log2(chance) / math.log2(used) for chance in chances]
    surprises = work.vector("Surprises", names, logs, "Take each logarithm, and drop its minus sign.")
    written = _as_given(chances)
    work.step(
        "Find each surprise",
        lambda: phrases.lines(range(count), lambda at: f"−{log}({written(chances[at])}) = {surprises[at]}"),
    )

    n = givens.length or count
    slips = {NOT_AVERAGED: 1} | ({START_COUNTED: n + 1, END_NOT_COUNTED: n - 1} if givens.sentence else {})
    entropy = work.number("Cross-entropy", math.fsum(surprises) / work.unless(n, slips), "Take their mean.", {
        MINUS_KEPT: -math.fsum(surprises) / n,
        WEIGHTED: math.fsum(p * each for p, each in zip(chances, surprises, strict=True)),
        MEAN_PROBABILITY: -math.log(sum(chances) / count, base),
    }, asked=True)  # fmt: skip
    work.step("Average", lambda: f"H = ({phrases.joined(surprises, ' + ')}) / {n} = {entropy}")
    _raise(givens, entropy, work)


def _raise(givens: Givens, entropy: Real, work: Working) -> None:
    base = _BASES[givens.base][0]
    inputs.require(entropy * math.log10(base) < 300, "the perplexity is too large to write. Check the `length`.")
    perplexity = work.number("Perplexity", float(base**entropy), "Undo the logarithm.", asked=True, slips={
        OTHER_POWER: lambda: float((math.e if base == 2 else 2) ** entropy),
        NOT_INVERTED: float(base**-entropy),
    })  # fmt: skip
    work.step("Raise the base", lambda: (Math(f"{givens.base}^{{{entropy}}}"), f" = {perplexity}"))


_INFINITE = "a token has probability 0, so the perplexity is infinite. With counts, try `add-k`."

NOT_AVERAGED = common_slip("not-averaged", "You did not divide by N. The cross-entropy is per token.")
LOG_BASE = common_slip("log-base", "You took the logarithm in another base. Use the one that the question gives.")
START_COUNTED = common_slip(
    "start-counted", f"Your N was 1 too large. {START} is never predicted, so it does not count."
)
OTHER_POWER = common_slip("other-power", "You raised another base. It must be the base of the logarithm.")
END_NOT_COUNTED = slip("end-not-counted", f"Your N was 1 too small. Every factor counts, any for {END} too.")
LOG_BASE_10 = slip("log-base-10", "You took log₁₀. Use the base that the question gives.")
MINUS_KEPT = slip("minus-kept", "You left out the minus sign. Surprise is −log p.")
WEIGHTED = slip("weighted", "You took the sum of −p log p, an entropy. Here each token's surprise counts the same.")
MEAN_PROBABILITY = slip("mean-probability", "You averaged the probabilities. Average their logarithms.")
NOT_INVERTED = slip("not-inverted", "That is the mean probability of a token. Perplexity is its inverse.")

EXAMPLE = '--probabilities "0.1 0.2 0.25 0.5"'
KIND = Kind(20, EXAMPLE, Givens, sample, solve, is_instructive)
