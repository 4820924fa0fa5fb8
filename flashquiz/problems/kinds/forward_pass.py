"""Run a tiny CBOW, skip-gram or Bengio model to its softmax and its loss."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations

from flashquiz.errors import InputError
from flashquiz.nlp.vectors import dot, plus, softmax_shift
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Exact, Matrix, Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.network import ACTIVATION_NAMES, Activation, Model, Network
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.answers import Cells, as_cells
from flashquiz.question.blocks import para
from flashquiz.question.model import Question, Slip
from flashquiz.question.rounding import Real

_MODELS = {
    "skip-gram": ("A skip-gram model", "the centre word's embedding"),
    "cbow": ("A CBOW model", "the mean of the input embeddings"),
    "bengio": ("Bengio's model", "the input embeddings concatenated in that order"),
}
_SHORTCUTS = (
    "sum-for-mean", "first-input-only", "inputs-reversed", "tanh-left-out", "relu-left-out", "sigmoid-left-out",
    "weights-as-embeddings", "embeddings-as-weights", "matrices-swapped", "sigmoid", "minus-dropped",
)  # fmt: skip
_DEFINITIONS = {"tanh": "", "relu": ", where ReLU(z) = max(0, z)", "sigmoid": ", where sigmoid(z) = 1 / (1 + exp(−z))"}


@dataclass(frozen=True)
class Givens:
    model: Model = given("skip-gram", "The model to run.")
    words: str = given("", "The vocabulary, in the order of the rows. Default: w1, w2 and so on.", needs="embeddings")
    embeddings: Matrix = given((), 'The input embeddings, a row per word, such as "1 0; 0 1".', needs="weights")
    weights: Matrix = given((), "The output matrix U, a row per word.", needs="embeddings")
    bias: Vector = given((), "The output bias b, a number per word.", needs="embeddings")
    hidden: Matrix = given((), "For bengio, or cbow with a hidden layer: H, a row per unit.", needs="embeddings")
    hidden_bias: Vector = given((), "The bias d, a number per hidden unit.", needs="embeddings")
    activation: Activation = given("tanh", "The function of the hidden layer, if there is one.")
    input: tuple[str, ...] = given((), "An input word.", needs="embeddings")
    target: tuple[str, ...] = given((), "A word to predict. Only skip-gram takes several.", needs="embeddings")

    def __post_init__(self) -> None:
        inputs.require(self.embeddings and self.weights, "give the `embeddings` and the `weights`.")
        inputs.require(self.input and self.target, "give an `input` word and a `target` word.")
        if self.model == "skip-gram":
            inputs.require(len(self.input) == 1, "skip-gram takes one `input`. For several, the `model` is cbow.")
        else:
            inputs.require(len(self.target) == 1, f"{self.model} predicts one `target`.")
        inputs.require(self.model != "bengio" or self.hidden, "bengio needs `hidden`.")
        inputs.require(self.model != "skip-gram" or not self.hidden, "only bengio and cbow have `hidden`.")
        inputs.require(self.hidden or not self.hidden_bias, "`hidden-bias` goes with `hidden`.")
        inputs.require(self.hidden or self.activation == "tanh", "`activation` is for a model with `hidden`.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 runs skip-gram on two words, level 2 CBOW, and level 3 Bengio's model."""
    if "embeddings" in pinned:
        return {}
    needs_layer = pinned.get("activation", "tanh") != "tanh"
    model = pinned.get("model") or ("bengio" if needs_layer else ("skip-gram", "cbow", "bengio")[level - 1])
    words = first, middle, last = cast(rng).sentence(rng, adjectives=0).split()

    def rows(count: int, *values: Exact) -> Cells:
        return as_cells(rng.sample([(x, y) for x in values for y in values if x or y], count))

    if model == "skip-gram" and level == 1:
        small = {"embeddings": rows(2, -1, 0, 1, 2), "weights": rows(2, -1, 0, Fraction(1, 2), 1)}
        centre, target = rng.shuffled((middle, last))
        return small | {"model": model, "words": f"{middle} {last}", "input": (centre,), "target": (target,)}
    embeddings = rows(3, -1, 0, 1, 2)
    drawn = {"model": model, "words": " ".join(words), "embeddings": embeddings, "weights": rows(3, -1, 0, 1)}
    if model == "skip-gram":
        return drawn | {"input": (middle,), "target": (first, last)}
    if model == "cbow":
        hidden = _hidden(rng, plus(embeddings[0], embeddings[2])) if needs_layer else ()
        return drawn | {"input": (first, last), "target": (middle,), "hidden": hidden}
    return drawn | {"input": (first, middle), "target": (last,), "hidden": _hidden(rng, embeddings[0] + embeddings[1])}


def _hidden(rng: Rng, x: Sequence[Real]) -> Cells:
    """Two rows that take x to opposite sides of 0, and to different sizes, so that the units do different work."""
    halves = [[rng.choice((-2, -1, 0, 0, 1, 2)) for _ in x] for _ in range(8)]
    for first, second in combinations(halves, 2):
        one, other = dot(first, x), dot(second, x)
        if one * other < 0 and one != -other and max(one, other, -one, -other) <= 4:  # beyond that, tanh is flat
            return as_cells([Fraction(half, 2) for half in row] for row in (first, second))
    raise InputError("no hidden layer suits this input.")


def is_instructive(givens: Givens, question: Question) -> bool:
    even = 1 / len(givens.embeddings)
    chances = [answer.value for answer in question.answers[:-1]]
    if not all(0.05 < chance < 0.95 and abs(chance - even) > 0.001 for chance in chances):
        return False
    return question.exposes(*(slip.name for slip in question.slips if slip.name in _SHORTCUTS))


def solve(givens: Givens) -> Question:
    words = inputs.names(givens.words, len(givens.embeddings), "words", "w")
    sources, targets = (
        [inputs.position(word, words, "in the vocabulary") for word in typed] for typed in (givens.input, givens.target)
    )
    inputs.require(len(set(targets)) == len(targets), "a `target` is given twice.")
    layers = givens.embeddings, givens.hidden, givens.hidden_bias, givens.weights, givens.bias
    network = Network(words, *layers, sources, givens.model == "bengio", givens.activation)
    try:
        solved = Solved(partial(calculate, network, targets), log_base="ln")
    except (ValueError, OverflowError):
        raise InputError("the scores are so far apart that a probability vanishes. Use smaller numbers.") from None
    labels = phrases.listed([answer.label for answer in solved.answers[:-1]])
    name, combined = _MODELS[givens.model]
    hidden = f"h is {combined}"
    if givens.hidden:
        layer = f"{ACTIVATION_NAMES[givens.activation]}(Hx{' + d' if givens.hidden_bias else ''})"
        hidden = f"x is {combined}, and h = {layer}{_DEFINITIONS[givens.activation]}"
    given_words, predicted = (phrases.quoted(words[at] for at in places) for places in (sources, targets))
    return solved.question(
        prompt=(
            para(f"{name} has the input {given_words} and must predict {predicted}."),
            *network.shown(),
            para(
                f"{hidden}. A word's score is its output weights · h{', plus its bias' if givens.bias else ''}. "
                f"Find the softmax probability {labels}, then the cross-entropy loss"
                f"{', summed,' if len(targets) > 1 else ''} using ln. {solved.instruction}"
            ),
        ),
        approach=phrases.approach(
            f"A vocabulary of {len(words)} words, with their embeddings and weights.",
            f"{labels}, and the loss.",
            r"P(w_i) = \frac{\exp(z_i)}{\sum_j \exp(z_j)}",
            "Softmax turns the scores z into probabilities. The loss, −ln P, is small when the right word is likely.",
        ),
    )


def calculate(network: Network, targets: list[int], work: Working) -> None:
    words = network.words
    scores = network.scores(work, network.hidden_layer(work))

    shift = softmax_shift(scores)
    power = work.unless(math.exp, _POWERS)
    hint = "Softmax first makes every score positive." + (" Take the top score from each." if shift else "")
    powers = work.vector("Exponentials", words, [power(float(score - shift)) for score in scores], hint)
    less = f" − {phrases.factor(shift)}" if shift else ""
    note = "\nTaking the top score from each keeps these small, and cancels out." if shift else ""
    work.step(
        "Exponentiate",
        lambda: phrases.named_lines(words, lambda at: f"exp({phrases.number(scores[at])}{less}) = {powers[at]}") + note,
    )

    total = work.number("Sum", math.fsum(powers), "The probabilities of the whole vocabulary must add up to one.", {
        TARGET_LEFT_OUT: lambda: math.fsum(powers) - powers[targets[0]],
        INPUT_LEFT_OUT: lambda: math.fsum(each for at, each in enumerate(powers) if at not in network.sources),
        EXP_OF_SUM: lambda: math.exp(sum(scores)),
        SCORES_SUMMED: lambda: float(sum(scores)),
    })  # fmt: skip

    def probability(at: int) -> Real:
        slips = {SIGMOID: lambda: 1 / (1 + math.exp(-scores[at])), NOT_NORMALISED: lambda: powers[at]}
        slips[LIKELIEST] = lambda: max(powers) / total
        hint = "What share of that sum is this word's?"
        return work.number(f"P({words[at]})", powers[at] / total, hint, slips, asked=True, notation=PROBABILITY)

    chances = list(map(probability, targets))
    shares = (f"P({words[at]}) = {powers[at]} / {total} = {p}" for at, p in zip(targets, chances, strict=True))
    work.step(
        "Normalise", lambda: "\n".join((f"sum = {phrases.joined(powers, ' + ', phrases.LINES)} = {total}", *shares))
    )

    loss: Real = 0.0 - sum(map(math.log, chances))
    others = [each / total for at, each in enumerate(powers) if at not in targets]
    hint = "The loss is the surprise at the right word: small when it is likely."
    loss = work.number("Loss", loss, hint, asked=True, slips={
        MINUS_DROPPED: -loss,
        LOG_BASE: loss / math.log(10),
        LOG_BASE_2: loss / math.log(2),
        MEAN_LOSS: loss / len(chances),
        FIRST_TARGET_ONLY: lambda: -math.log(chances[0]),
        CHANCES_ADDED: lambda: -math.log(sum(chances)),
        ERROR_AS_LOSS: sum(1 - p for p in chances),
        ENTROPY_TERM: lambda: -sum(p * math.log(p) for p in chances),
        COMPLEMENT: lambda: -sum(math.log(1 - p) for p in chances),
        EVERY_WORD: lambda: loss - sum(map(math.log, others)),
        BINARY_LOSS: lambda: loss - sum(math.log(1 - p) for p in others),
    })  # fmt: skip
    work.step("Take the loss", lambda: f"−{' − '.join(f'ln({p})' for p in chances)} = {loss}")


MINUS_DROPPED = common_slip("minus-dropped", "You left out the minus sign. The loss is −ln P.")
LOG_BASE = common_slip("log-base", "You took log₁₀. This loss uses ln.")
NO_EXP = common_slip("no-exp", "You normalised the raw scores. Softmax exponentiates them first.")
LOG_BASE_2 = slip("log-base-2", "You took log₂. This loss uses ln.")
BASE_10 = slip("exp-base", "You raised 10 to each score. exp raises e.")
BASE_2 = slip("exp-base", "You raised 2 to each score. exp raises e.")
TARGET_LEFT_OUT = slip("target-left-out", "You left the target out of the sum. It has every word.")
INPUT_LEFT_OUT = slip("input-left-out", "You left the input out of the sum. It has every word.")
EXP_OF_SUM = slip("exp-of-sum", "You took exp of the scores' sum. Take exp of each, and then add.")
SCORES_SUMMED = slip("scores-summed", "You divided by the sum of the scores. Add their exponentials.")
SIGMOID = slip("sigmoid", "You took the sigmoid of the score. Softmax compares it with every word's.")
NOT_NORMALISED = slip("not-normalised", "That is exp of the score. Divide by the sum over all the words.")
LIKELIEST = slip("likeliest", "That is for the likeliest word. Use the word that must be predicted.")
MEAN_LOSS = slip("mean-loss", "You took the mean of the losses. Here they are summed.")
FIRST_TARGET_ONLY = slip("first-target-only", "That is the loss for one target. Add the other's.")
CHANCES_ADDED = slip("chances-added", "You added the probabilities before the logarithm. Add their losses.")
ERROR_AS_LOSS = slip("error-as-loss", "You took 1 − P. Cross-entropy is −ln P.")
ENTROPY_TERM = slip("entropy-term", "You multiplied by P. The true label is 1, so the loss is just −ln P.")
COMPLEMENT = slip("complement", "You took −ln(1 − P). Use the probability of the right word.")
EVERY_WORD = slip("every-word", "You added −ln P for every word. Only the target has a true label of 1.")
BINARY_LOSS = slip("binary-loss", "You added −ln(1 − P) for the other words. With softmax only the target counts.")
_POWERS: dict[Slip, Callable[[float], float]] = {NO_EXP: float, BASE_10: lambda z: 10**z, BASE_2: lambda z: 2**z}

EXAMPLE = (
    '--model cbow --words "cats eat fish" --embeddings "1 0; 0 1; 1 2" --weights "1 0; 1 1; 0 -1" '
    "--input cats --input fish --target eat"
)
KIND = Kind(14, EXAMPLE, Givens, sample, solve, is_instructive)
