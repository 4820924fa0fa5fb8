"""Score a translation by the n-grams that it shares with references."""

import math
import operator
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Literal

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.ngrams import Gram
from flashquiz.nlp.tokens import Sentences, Tokens
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.themes import ADVERBS
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real


@dataclass(frozen=True)
class Givens:
    candidate: str = given("", "The translation to score.", needs="reference")
    reference: tuple[str, ...] = given((), "A good translation.", needs="candidate")
    n: int = given(2, "The longest n-grams. Each order has the same weight.")
    length: Literal["closest", "shortest"] = given("closest", "Which reference's length the penalty uses.")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require(self.candidate and self.reference, "give the `candidate` and a `reference`.")
        inputs.require(1 <= self.n <= 9, "`n` must be from 1 to 9.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 has unigrams alone, level 2 adds bigrams, and level 3 has two references and perhaps trigrams."""
    n = (1, 2, rng.choice((2, 3)))[level - 1]
    if "candidate" in pinned:
        return {"n": n}
    actors = cast(rng, mutual=0)
    theme, (verb, noun) = actors.theme, actors.phrases[0]
    adjectives, adverbs, places = (rng.sample(words, 2) for words in (theme.adjectives, ADVERBS, theme.places))

    def wording(chance: float) -> str:
        """One account of the same event. Each of its optional parts is there with this chance."""

        def perhaps(first: str, second: str) -> str:
            if not rng.chance(chance):
                return ""
            return second if rng.chance(0.3) else first

        subject = (perhaps("the", "these"), perhaps(*adjectives), actors.agents[1 if rng.chance(0.15) else 0])
        parts = [*subject, perhaps(*adverbs), verb, perhaps("the", "their"), noun]
        parts.insert(0 if rng.chance(0.3) else len(parts), perhaps(*places))
        return " ".join(filter(None, parts))

    candidate = wording(rng.choice((0.4, 0.6, 0.9))).split()
    if rng.chance(0.75):  # a system that stutters, which is what clipping is for
        at = rng.between(0, len(candidate) - 1)
        candidate[at:at] = candidate[at : at + rng.between(1, 2)]
    references = {wording(0.8): None for _ in range(2 if level == 3 else 1)}
    return {"candidate": " ".join(candidate), "reference": tuple(references), "n": n}


def is_instructive(givens: Givens, question: Question) -> bool:
    wrong = {round(values.get("BLEU", 0), 3) for values in question.slips.values()}
    shows_a_slip = question.exposes("not-clipped") or question.exposes("no-penalty")
    return 0.1 < question.answers[-1].value < 1 and shows_a_slip and len(wrong) > 2


def solve(givens: Givens) -> Question:
    candidate, *references = inputs.documents((givens.candidate, *givens.reference), givens.tokens)
    inputs.require(candidate and all(references), "the `candidate` and each `reference` need some words.")
    size = len(candidate) + sum(map(len, references))
    inputs.require(size <= limits.WEIGHTS, f"there are {size:,} tokens, and the limit is {limits.WEIGHTS:,}.")
    solved = Solved(partial(calculate, givens, candidate, references), log_base="ln")
    names = ["Candidate", *(f"Reference {at + 1}" if references[1:] else "Reference" for at in range(len(references)))]
    texts = list(zip(names, (candidate, *references), strict=True))
    orders = {1: "unigrams alone", 2: "unigrams and bigrams, equally weighted"}.get(
        givens.n, f"1-grams to {givens.n}-grams, equally weighted"
    )
    which = {
        "closest": " It uses the closest reference length, or the shorter on a tie.",
        "shortest": " It uses the shortest reference.",
    }
    return solved.question(
        prompt=(
            para(f"Find BLEU, from 0 to 1, with {orders}. {solved.instruction}"),
            para(phrases.lines(texts, lambda text: f"{text[0]}: {phrases.joined(text[1], ' ')}")),
            para(f"Use no smoothing, and include the brevity penalty.{which[givens.length] if references[1:] else ''}"),
        ),
        approach=phrases.approach(
            f"A candidate of {counted(len(candidate), 'token')}, and {counted(len(references), 'reference')}.",
            "Its BLEU score.",
            r"\mathrm{BLEU} = \mathrm{BP} \times (p_1 \times \dots \times p_n)^{1/n}",
            "Each p is the share of the candidate's n-grams that match, each at most as often as in one reference. "
            "A candidate of c tokens that is shorter than the reference's r has BP = exp(1 − r/c). Otherwise BP is 1.",
        ),
    )


def calculate(givens: Givens, candidate: Sequence[str], references: Sentences, work: Working) -> None:
    orders, c = range(1, givens.n + 1), len(candidate)
    names, pool = [f"{n}-grams" for n in orders], work.unless(operator.or_, {REFERENCES_SUMMED: operator.add})
    own = [_grams(candidate, n) for n in orders]
    allowed = [reduce(pool, (_grams(reference, n) for reference in references)) for n in orders]
    clipped = [mine & theirs for mine, theirs in zip(own, allowed, strict=True)]
    hint = "Count the candidate's n-grams that a reference has, but none more often than it has them."
    matches = work.vector("Matches", names, [each.total() for each in clipped], hint, {
        NOT_CLIPPED: [sum(mine[gram] for gram in each) for mine, each in zip(own, clipped, strict=True)],
        TYPES_COUNTED: list(map(len, clipped)),
    })  # fmt: skip
    work.step("Match and clip", lambda: phrases.named_lines(names, lambda at: _matched(own[at], clipped[at])))

    lengths = sorted(map(len, references))
    r: Real = lengths[0] if givens.length == "shortest" else min(lengths, key=lambda each: abs(each - c))
    totals = work.unless([each.total() for each in own], {
        BY_TOKENS: [c for _ in orders],
        RECALL: [max(0, int(r) - n + 1) for n in orders],
    })  # fmt: skip
    shares = [ratio(count, total or 1) for count, total in zip(matches, totals, strict=True)]
    hint = "What share of the candidate's n-grams is that?"
    precisions = work.vector("Precisions", names, shares, hint, notation=PROBABILITY)
    work.step("Divide", lambda: ", ".join(f"p{n} = {matches[n - 1]}/{totals[n - 1]}" for n in orders))

    if len(references) > 1:
        r = work.number("Reference length", r, "Which reference does the question say to use?", {LONGEST: lengths[-1]})
        work.step(
            "Choose the reference length",
            lambda: f"Of {phrases.listed(list(map(str, lengths)))}, the {givens.length} is {r}.",
        )
    exponent = float(1 - ratio(r, c))
    penalty = work.number("Penalty", math.exp(min(0, exponent)), "Is the candidate the shorter?", {
        NO_PENALTY: 1.0,
        PENALTY_ALWAYS: math.exp(exponent),
        PENALTY_INVERTED: math.exp(1 - c / r) if c < r else 1.0,
        PLAIN_RATIO: min(1.0, float(c / r)),
    })  # fmt: skip
    short = f"c = {c} is less than r = {r}, so BP = exp(1 − {r}/{c}) = {penalty}"
    work.step("Penalise brevity", lambda: short if c < r else f"c = {c} is not less than r = {r}, so BP = 1")

    product = float(math.prod(precisions))
    mean = work.unless(
        math.pow(product, 1 / givens.n), {ARITHMETIC: float(sum(precisions) / givens.n), NO_ROOT: product}
    )
    score = work.number("BLEU", penalty * mean, "Combine the precisions, and then penalise.", asked=True)
    terms = " × ".join(map(phrases.factor, precisions))
    rooted = {1: terms, 2: f"√({terms})"}.get(
        givens.n, f"the {'cube' if givens.n == 3 else f'{givens.n}th'} root of ({terms})"
    )
    work.step("Combine", lambda: f"{penalty} × {rooted} = {score}")


def _grams(tokens: Sequence[str], n: int) -> Counter[Gram]:
    return Counter(tuple(tokens[at : at + n]) for at in range(len(tokens) - n + 1))


def _matched(own: Counter[Gram], clipped: Counter[Gram]) -> str:
    def shown(gram: Gram) -> str:
        if own[gram] > clipped[gram]:
            return f'"{" ".join(gram)}" ({own[gram]} clipped to {clipped[gram]})'
        return f'"{" ".join(gram)}"' + (f" {phrases.times(own[gram])}" if own[gram] > 1 else "")

    return f"{phrases.joined(list(clipped), show=shown) or 'none'}, which makes {clipped.total()} of {own.total()}."


NOT_CLIPPED = common_slip("not-clipped", "You did not clip. An n-gram counts only as often as a reference has it.")
NO_PENALTY = common_slip("no-penalty", "You left out the brevity penalty, and the candidate is short.")
ARITHMETIC = common_slip("arithmetic-mean", "You averaged the precisions. BLEU takes their geometric mean.")
NO_ROOT = common_slip("no-root", "You multiplied the precisions, and left out the root.")
REFERENCES_SUMMED = slip("references-summed", "You added the references' counts. Clip to the most in any one of them.")
TYPES_COUNTED = slip("types-counted", "You counted each n-gram once. It counts as often as a reference has it.")
BY_TOKENS = slip("by-tokens", "You divided by the number of tokens. There are fewer n-grams than tokens.")
RECALL = slip("recall", "You divided by the reference's n-grams. Precision divides by the candidate's.")
LONGEST = slip("longest", "You took the longest reference. Use the one that the question names.")
PENALTY_ALWAYS = slip("penalty-always", "You used exp(1 − r/c) for a candidate that is long enough. There BP is 1.")
PENALTY_INVERTED = slip("penalty-inverted", "You took exp(1 − c/r). The reference's length goes on top.")
PLAIN_RATIO = slip("plain-ratio", "You took c/r as the penalty. It is exp(1 − r/c).")

EXAMPLE = '--candidate "the the cat sat" --reference "the cat sat on the mat"'
KIND = Kind(5, EXAMPLE, Givens, sample, solve, is_instructive)
