"""The steps from several orders of n-gram to one number, by interpolation or by stupid backoff."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import chain

from flashquiz.messages import counted
from flashquiz.nlp.ngrams import Gram
from flashquiz.nlp.vectors import dot, ratio
from flashquiz.problems import phrases
from flashquiz.problems.topics.estimates import Checkpoint, estimated
from flashquiz.problems.topics.gram_sources import name_of
from flashquiz.problems.topics.language_model import LanguageModel
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.rounding import Real


def factors(model: LanguageModel, work: Working, grams: list[Gram], checkpoint: Checkpoint) -> Sequence[Real]:
    """Each gram's probability under the model, whatever its smoothing, passed through the caller's `checkpoint`."""
    if not model.is_mixed:
        return estimated(model, work, grams, checkpoint)
    ladders = [_ladder(model, gram) for gram in grams]
    # Backoff needs no count of an unseen gram's history, and an exam may not give it.
    needed = list(dict.fromkeys(chain(*ladders) if model.givens.interpolate else (each[-1] for each in ladders)))
    pass_on = partial(work.vector, "Estimates", list(map(name_of, needed)), notation=PROBABILITY)
    if model.givens.backoff and (unseen := [" ".join(gram) for ladder in ladders for gram in ladder[:-1]]):
        work.step("Look for the longest grams", lambda: f"There is no {phrases.quoted(dict.fromkeys(unseen), 'or')}.")
    found = dict(zip(needed, estimated(model, work, needed, pass_on), strict=True))
    rows, names = [[found.get(gram, 0) for gram in ladder] for ladder in ladders], list(map(name_of, grams))
    if model.givens.backoff:
        return backed_off(work, model.givens.backoff, names, rows, checkpoint)
    return interpolated(work, model.givens.interpolate, names, rows, checkpoint)


def _ladder(model: LanguageModel, gram: Gram) -> list[Gram]:
    """The gram, and each shorter one that is needed."""
    ladder = [gram[at:] for at in range(len(gram))]
    if model.givens.interpolate:
        return ladder
    return ladder[: next((at for at, each in enumerate(ladder, 1) if model.source.count(each)), len(ladder))]


def interpolated(
    work: Working, weights: Sequence[Real], names: list[str], rows: Sequence[Sequence[Real]], checkpoint: Checkpoint
) -> Sequence[Real]:
    order = len(weights)
    used = work.unless(weights, {
        WEIGHTS_REVERSED: weights[::-1],
        EQUAL_WEIGHTS: [Fraction(1, order)] * order,
        HIGHEST_ONLY: [1, *[0] * (order - 1)],
        LOWEST_LEFT_OUT: [*weights[:-1], 0],
    })  # fmt: skip
    mixed = checkpoint([dot(used, row) for row in rows], "Give each order its own weight, and add.")

    def line(at: int) -> str:
        terms = (f"{phrases.factor(w)} × {phrases.factor(p)}" for w, p in zip(weights, rows[at], strict=True))
        return f"{' + '.join(terms)} = {phrases.number(mixed[at])}"

    work.step("Mix the orders", lambda: phrases.named_lines(names, line))
    return mixed


def backed_off(
    work: Working, factor: Fraction, names: list[str], rows: Sequence[Sequence[Real]], checkpoint: Checkpoint
) -> Sequence[Real]:
    """Each row ends with the first order that was seen."""
    drops = [len(row) - 1 for row in rows]
    charged = work.unless(drops, {
        FACTOR_LEFT_OUT: [0] * len(drops),
        FACTOR_ONCE: [min(1, each) for each in drops],
        FACTOR_ALWAYS: [each + 1 for each in drops],
    })  # fmt: skip
    scores = [ratio(row[-1], 1) * factor**times for row, times in zip(rows, charged, strict=True)]
    scores = work.unless(scores, {NO_BACKOFF: [row[0] for row in rows]})
    passed = checkpoint(scores, "Take the longest gram that was seen, and pay for each order dropped.")

    def line(at: int) -> str:
        worked = " × ".join([*[phrases.number(factor)] * drops[at], phrases.factor(rows[at][-1])])
        worked = f"{counted(drops[at], 'longer gram')} unseen, so {worked}"
        return (
            f"{worked} = {phrases.number(passed[at])}" if drops[at] else f"it was seen, so {phrases.number(passed[at])}"
        )

    work.step("Back off", lambda: phrases.named_lines(names, line))
    return passed


WEIGHTS_REVERSED = common_slip("weights-reversed", "You gave the weights to the orders the wrong way round.")
FACTOR_LEFT_OUT = common_slip("factor-left-out", "You left out the backoff factor. Each order dropped costs one.")
FACTOR_ALWAYS = common_slip(
    "factor-always", "You used the factor once too often. Only an order that is dropped costs one."
)
EQUAL_WEIGHTS = slip("equal-weights", "You took the plain mean of the orders. Each has its own weight.")
HIGHEST_ONLY = slip("highest-only", "That is the highest order alone. Interpolation always mixes them all.")
LOWEST_LEFT_OUT = slip("lowest-left-out", "You left out the unigram's term.")
FACTOR_ONCE = slip("factor-once", "You used the factor once. Each order dropped costs one more.")
NO_BACKOFF = slip("no-backoff", "You gave an unseen gram 0. Back off to a shorter one.")
