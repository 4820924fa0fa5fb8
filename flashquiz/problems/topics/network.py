"""The layers of CBOW, skip-gram and Bengio's model: the steps from input words to scores, and the slips in them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Literal, TypeAlias

from flashquiz.nlp.vectors import dot, plus, ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Matrix, Vector
from flashquiz.problems.working import DECIMALS, Working, common_slip, slip
from flashquiz.question.answers import shape
from flashquiz.question.blocks import Blocks, para
from flashquiz.question.model import Slip
from flashquiz.question.rounding import Real

Model: TypeAlias = Literal["skip-gram", "cbow", "bengio"]
Activation: TypeAlias = Literal["tanh", "relu", "sigmoid"]

_FUNCTIONS: dict[Activation, Callable[[Real], float]] = {
    "tanh": math.tanh,
    "relu": lambda z: float(max(0, z)),
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)) if z > 0 else math.exp(z) / (1 + math.exp(z)),  # so exp cannot overflow
}
ACTIVATION_NAMES = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid"}


@dataclass(frozen=True)
class Network:
    """`hidden` is empty unless the model has a hidden layer, and so is a bias that was not given."""

    words: list[str]
    embeddings: Matrix
    hidden: Matrix
    hidden_bias: Vector
    weights: Matrix
    bias: Vector
    sources: list[int]  # the input words
    concatenates: bool  # their embeddings, where the other models take the mean
    activation: Activation

    def __post_init__(self) -> None:
        (size, width), units = shape(self.embeddings), len(self.hidden)
        joined, wanted = width * len(self.sources) if self.concatenates else width, (size, units or width)
        inputs.require(
            shape(self.hidden)[1] in (0, joined), f"x has {joined} numbers, so each row of `hidden` needs that."
        )
        inputs.require(
            shape(self.weights) == wanted, "`weights` must have {} rows, one per word, of {} numbers.".format(*wanted)
        )
        inputs.require(len(self.bias) in (0, size), f"`bias` needs {size} numbers, one per word.")
        inputs.require(len(self.hidden_bias) in (0, units), f"`hidden-bias` needs {units} numbers.")

    def shown(self) -> Blocks:
        columns = {"embedding": self.embeddings, "output weights": self.weights, "bias": [(b,) for b in self.bias]}
        rows = [list(map(phrases.vector, row)) for row in zip(*filter(None, columns.values()), strict=True)]
        table = phrases.table(self.words, [name for name in columns if columns[name]], rows)
        if not self.hidden:
            return (table,)
        bias = f", and d = {phrases.vector(self.hidden_bias)}" if self.hidden_bias else ""
        return table, para(f"H has the rows {phrases.listed(list(map(phrases.vector, self.hidden)))}{bias}.")

    def hidden_layer(self, work: Working) -> Sequence[Real]:
        table = self.embeddings
        if not self.hidden:
            table = work.unless(table, {WEIGHTS_AS_EMBEDDINGS: self.weights, MATRICES_SWAPPED: self.weights})
        rows = [table[at] for at in self.sources]
        if not self.hidden:
            return _mean(work, "h", rows)
        return self._activated(work, _concatenated(work, rows) if self.concatenates else _mean(work, "x", rows))

    def _activated(self, work: Working, x: Sequence[Real]) -> Sequence[Real]:
        units = phrases.numbered("unit ", len(self.hidden))
        hint = "Each row of H gives one number, from the whole of x."
        sums = _layer(
            work, "Multiply by H", "Hx + d" if self.hidden_bias else "Hx", units, self.hidden, self.hidden_bias, x, hint
        )
        name, function = ACTIVATION_NAMES[self.activation], _FUNCTIONS[self.activation]
        function = work.unless(function, _activation_slips(self.activation))
        h = work.vector("h", units, list(map(function, sums)), f"Pass each number through {name}.")
        work.step(f"Apply {name}", lambda: f"h = {name} {phrases.vector(sums)} = {phrases.vector(h)}")
        return h

    def scores(self, work: Working, h: Sequence[Real]) -> Sequence[Real]:
        weights = work.unless(self.weights, {EMBEDDINGS_AS_WEIGHTS: self.embeddings})
        if not self.hidden:
            weights = work.unless(weights, {MATRICES_SWAPPED: self.embeddings})
        hint = "Every word of the vocabulary gets a score, from its output weights and h."
        return _layer(work, "Score each word", "Scores", self.words, weights, self.bias, h, hint)


def _mean(work: Working, label: str, rows: Sequence[Sequence[Real]]) -> Sequence[Real]:
    names, sums = phrases.numbered(label, len(rows[0])), [sum(column) for column in zip(*rows, strict=True)]
    if len(rows) == 1:
        found = work.vector(label, names, sums, "Look up the input word.", notation=DECIMALS)
        work.step("Look up the embedding", lambda: f"{label} = {phrases.vector(found)}")
        return found
    mean = [_as_decimal(ratio(total, len(rows))) for total in sums]
    hint = "Look up each input word, and combine them into one."
    found = work.vector(label, names, mean, hint, {SUM_FOR_MEAN: sums, FIRST_INPUT_ONLY: rows[0]}, notation=DECIMALS)

    def averaged() -> str:
        added = phrases.joined(rows, " + ", show=phrases.vector)
        return f"{label} = ({added}) / {len(rows)} = {phrases.vector(found)}"

    work.step("Average", averaged)
    return found


def _concatenated(work: Working, rows: Sequence[Sequence[Real]]) -> Sequence[Real]:
    joined, hint = list(chain(*rows)), "Look up each input word, and write their numbers end to end."
    slips = {INPUTS_REVERSED: list(chain(*reversed(rows)))}
    x = work.vector("x", phrases.numbered("x", len(joined)), joined, hint, slips, notation=DECIMALS)
    work.step("Concatenate", lambda: f"x = {phrases.vector(x)}")
    return x


@cache
def _activation_slips(activation: Activation) -> dict[Slip, Callable[[Real], float]]:
    name = ACTIVATION_NAMES[activation]
    left_out = common_slip(f"{activation}-left-out", f"You left out {name}. Apply it to Hx before scoring.")
    slips: dict[Slip, Callable[[Real], float]] = {left_out: float}
    for other, function in _FUNCTIONS.items():
        if other != activation:
            slips[slip("other-activation", f"You took {ACTIVATION_NAMES[other]}. This layer uses {name}.")] = function
    if activation == "tanh":
        slips[TAN_FOR_TANH] = math.tan
    elif activation == "relu":
        slips[ABSOLUTE_FOR_RELU] = math.fabs
    else:
        slips[SIGMOID_SIGN] = lambda z: 1 / (1 + math.exp(z))
    return slips


def _layer(
    work: Working, title: str, label: str, names: list[str], weights: Matrix, bias: Vector, x: Sequence[Real], hint: str
) -> Sequence[Real]:
    products = [dot(row, x) for row in weights]
    with_bias = work.unless(plus(products, bias), {BIAS_LEFT_OUT: products}) if bias else products
    results = work.vector(label, names, with_bias, hint, notation=DECIMALS)

    def line(at: int) -> str:
        added = f" + {phrases.factor(bias[at])}" if bias else ""
        return f"{phrases.products(weights[at], x)}{added} = {phrases.number(results[at])}"

    work.step(title, lambda: phrases.named_lines(names, line))
    return results


def _as_decimal(value: Real) -> Real:
    """Exact if it is short, as 0.5 is. A third would fill every later step with fractions."""
    return value if value * 1000 % 1 == 0 else float(value)


SUM_FOR_MEAN = common_slip("sum-for-mean", "You added the embeddings. CBOW takes their mean.")
FIRST_INPUT_ONLY = slip("first-input-only", "You used the first input alone. CBOW takes the mean of them all.")
INPUTS_REVERSED = slip("inputs-reversed", "You concatenated the inputs backwards. Keep their order.")
ABSOLUTE_FOR_RELU = slip("absolute-for-relu", "You dropped the minus signs. ReLU turns a negative number into 0.")
SIGMOID_SIGN = slip("sigmoid-sign", "You took 1 / (1 + exp(z)). The sigmoid has exp(−z).")
TAN_FOR_TANH = slip("other-activation", "You took tan. This layer uses tanh, the hyperbolic one.")
WEIGHTS_AS_EMBEDDINGS = slip(
    "weights-as-embeddings", "You took h from the output weights. It comes from the embeddings."
)
EMBEDDINGS_AS_WEIGHTS = slip("embeddings-as-weights", "You scored with the embeddings. Use the output weights.")
MATRICES_SWAPPED = slip("matrices-swapped", "You swapped the matrices. h is an embedding, and the weights score it.")
BIAS_LEFT_OUT = slip("bias-left-out", "You left out the bias.")
