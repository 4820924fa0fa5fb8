"""Find skip-gram's loss with negative sampling, and take one step of gradient descent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from flashquiz.nlp.vectors import dot, settled
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.themes import THEMES
from flashquiz.problems.working import DECIMALS, PROBABILITY, Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import PLACES, Real, places_for

_LARGEST_SCORE = 500


@dataclass(frozen=True)
class Givens:
    centre: Vector = given((), 'The centre word\'s vector, such as "1 2 -1".', needs="positive")
    positive: Vector = given((), "The true context word's vector.", needs="negative")
    negative: tuple[Vector, ...] = given((), "A noise word's vector.", needs="centre")
    words: str = given("", "Their names, in that order.", needs="centre")
    rate: Fraction | None = given(None, "The learning rate, to take one step of gradient descent.")

    def __post_init__(self) -> None:
        inputs.require(self.centre and self.positive and self.negative, "give the `centre`, `positive` and `negative`.")
        inputs.require(len({len(each) for each in self.vectors}) == 1, "the vectors must all be equally long.")
        inputs.require(self.rate is None or self.rate > 0, "the `rate` must be above 0.")
        inputs.require_small(len(self.vectors), len(self.centre), "Give fewer vectors.")
        fits = all(-_LARGEST_SCORE < dot(self.centre, each) < _LARGEST_SCORE for each in self.vectors[1:])
        inputs.require(fits, f"a dot product is beyond ±{_LARGEST_SCORE}, where a sigmoid vanishes.")

    @property
    def vectors(self) -> tuple[Vector, ...]:
        return self.centre, self.positive, *self.negative


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 has one noise word and level 2 has two. Level 3 updates the vectors too."""
    rate = {"rate": rng.choice((Fraction(1, 10), Fraction(1, 5), Fraction(1, 2)))} if level == 3 else {}
    if "centre" in pinned:
        return rate
    theme, other = rng.sample(THEMES, 2)
    noise = rng.sample(other.agents, 2 if level == 2 else 1)
    words = (rng.choice(theme.agents), rng.choice(theme.actions)[0], *noise)
    halves = range(-4, 5, 2) if level == 1 else range(-3, 5)
    vectors = [tuple(Fraction(rng.choice(halves), 2) for _ in range(3 if level == 2 else 2)) for _ in words]
    return {
        "centre": vectors[0],
        "positive": vectors[1],
        "negative": tuple(vectors[2:]),
        "words": " ".join(words),
    } | rate


def is_instructive(givens: Givens, question: Question) -> bool:
    are_tame = all(-4 <= score <= 4 for score in question.checkpoints[0].numbers())
    return (
        are_tame
        and all(map(any, (*givens.vectors, *zip(*givens.vectors, strict=True))))
        and question.exposes("sign-kept")
    )


def solve(givens: Givens) -> Question:
    plain = ["centre", "positive", *phrases.numbered("negative", len(givens.negative))]
    names = inputs.names(givens.words or " ".join(plain), len(plain), "vectors", "w")
    solved = Solved(partial(calculate, givens, names), log_base="ln")
    roles = ["centre word, w", "true context, c", *["noise word, n"] * len(givens.negative)]
    cells = [(role, phrases.vector(vector)) for role, vector in zip(roles, givens.vectors, strict=True)]
    step = ""
    if givens.rate:
        step = (
            f" Then take one step of gradient descent with a learning rate of {phrases.number(givens.rate)}, "
            "moving every vector from the old values."
        )
    return solved.question(
        prompt=(
            para("Skip-gram with negative sampling is trained on this example."),
            phrases.table(names, ("role", "vector"), cells),
            para(f"Find the loss, which is to be minimised, using ln.{step} {_instruction(givens, solved)}"),
        ),
        approach=phrases.approach(
            "A centre word, its true context and some noise.",
            "The loss, and the new vectors." if givens.rate else "The loss.",
            r"L = -\ln \sigma(c \cdot w) - \sum_n \ln \sigma(-n \cdot w)",
            "σ(x) = 1 / (1 + exp(−x)) is the chance that a pair is real. The loss is small when the true pair looks "
            "real and the noise does not."
            + (" A vector's gradient is each partner's vector, times their pair's error." if givens.rate else ""),
        ),
    )


def _places(rate: Fraction) -> int:
    """Enough to show that the vectors moved."""
    return places_for(rate, PLACES, PLACES)


def _instruction(givens: Givens, solved: Solved) -> str:
    if givens.rate and _places(givens.rate) > PLACES:
        return f"Give the loss to {PLACES} decimal places, and the vectors to {_places(givens.rate)}."
    return solved.instruction


def calculate(givens: Givens, names: list[str], work: Working) -> None:
    centre, *contexts = givens.vectors
    others, hint = names[1:], "Compare the centre word with each of the others."
    scores = work.vector("Dot products", others, [dot(centre, each) for each in contexts], hint, notation=DECIMALS)

    def compared(at: int) -> str:
        return f"{phrases.products(centre, contexts[at])} = {phrases.number(scores[at])}"

    work.step("Take the dot products", lambda: phrases.named_lines(others, compared))
    flip = work.unless((1, -1), {SIGN_KEPT: (1, 1), SIGNS_SWAPPED: (-1, 1)})
    signed = [flip[0] * scores[0], *(flip[1] * score for score in scores[1:])]
    hint = "Find the chance that the true pair is called real, and that each noise pair is not."
    sigmoids = [1 / (1 + math.exp(-each)) for each in signed]
    chances = work.vector("Chances of being right", others, sigmoids, hint, notation=PROBABILITY)

    def squashed(at: int) -> str:
        return f"σ({phrases.number(signed[at])}) = 1 / (1 + exp({phrases.number(-signed[at])})) = {chances[at]}"

    work.step("Apply σ, with the sign flipped for noise", lambda: phrases.named_lines(others, squashed))
    loss: Real = 0.0 - sum(map(math.log, chances))
    loss = work.number("Loss", loss, "Add up the surprise at each.", asked=True, slips={
        MINUS_DROPPED: -loss,
        LOG_BASE: loss / math.log(10),
        NOISE_LEFT_OUT: -math.log(chances[0]),
        MEAN_LOSS: loss / len(chances),
        SOFTMAX: lambda: math.log(sum(map(math.exp, scores))) - scores[0],
    })  # fmt: skip
    work.step("Take the loss", lambda: f"−{phrases.joined(chances, ' − ', show=lambda p: f'ln({p})')} = {loss}")
    if givens.rate:
        _descend(givens, givens.rate, names, chances, work)


def _descend(givens: Givens, rate: Fraction, names: list[str], chances: Sequence[Real], work: Working) -> None:
    centre, *contexts = givens.vectors
    others, axes = names[1:], phrases.numbered("x", len(centre))
    hint = "Take each pair's label, which says whether it is real, from σ of its dot product."
    errors = work.vector("Errors", others, [chances[0] - 1, *(1 - chance for chance in chances[1:])], hint)
    labelled = partial(
        phrases.named_lines, others, lambda at: f"{f'1 − {chances[at]}' if at else f'{chances[0]} − 1'} = {errors[at]}"
    )
    work.step("Find each error: the chance of looking real, less 1 if it is real", labelled)

    stride, shown = work.unless(rate, {STEP_ADDED: -rate, RATE_LEFT_OUT: Fraction(1)}), phrases.number(rate)
    columns = list(zip(*work.unless(contexts, {OWN_GRADIENT: [centre] * len(contexts)}), strict=True))
    moved = [[settled(float(w - stride * dot(errors, column))) for w, column in zip(centre, columns, strict=True)]]
    hint = "Its gradient is the other vectors, each weighted by its error."
    (new,) = work.matrix("New centre", (), axes, moved, hint, asked=True, places=_places(rate))

    def pulled(at: int) -> str:
        return f"{phrases.number(centre[at])} − {shown} × ({phrases.products(errors, columns[at])}) = {new[at]}"

    work.step("Move the centre word against its gradient", lambda: phrases.named_lines(axes, pulled))
    base = work.unless(centre, {NEW_CENTRE_USED: new})
    moved = [
        [settled(float(old - stride * error * w)) for old, w in zip(vector, base, strict=True)]
        for vector, error in zip(contexts, errors, strict=True)
    ]
    hint = "Each one's gradient is the old centre vector, weighted by its own error."
    rows = work.matrix("New context and noise", others, axes, moved, hint, asked=True, places=_places(rate))

    def pushed(at: int) -> str:
        step = f"{shown} × {phrases.factor(errors[at])} × {phrases.vector(centre)}"
        return f"{phrases.vector(contexts[at])} − {step} = {phrases.vector(rows[at])}"

    work.step("Move the others", lambda: phrases.named_lines(others, pushed))


SIGN_KEPT = common_slip("sign-kept", "You kept the sign for the noise. It should look unreal, so take σ(−n · w).")
MINUS_DROPPED = common_slip("minus-dropped", "That is the objective. The loss is its negative.")
LOG_BASE = common_slip("log-base", "You took log₁₀. This loss uses ln.")
STEP_ADDED = common_slip("step-added", "You added the gradient. Descent subtracts it.")
SIGNS_SWAPPED = slip("signs-swapped", "You flipped the true pair's sign, or took exp(x) in σ. It is exp(−x).")
NOISE_LEFT_OUT = slip("noise-left-out", "You left out the noise words. Each adds a term.")
MEAN_LOSS = slip("mean-loss", "You took the mean of the terms. They are summed.")
SOFTMAX = slip("softmax", "You took a softmax over the words. Here each pair has its own sigmoid.")
RATE_LEFT_OUT = slip("rate-left-out", "You left out the learning rate.")
OWN_GRADIENT = slip("own-gradient", "You put the centre vector in its own gradient. That holds the other vectors.")
NEW_CENTRE_USED = slip("new-centre-used", "You used the new centre vector. Every gradient comes from the old values.")

EXAMPLE = '--centre "1 2 -1" --positive "2 -1 1" --negative "-1 1 0.5" --rate 0.1'
KIND = Kind(17, EXAMPLE, Givens, sample, solve, is_instructive)
