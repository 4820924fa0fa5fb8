"""Weight each token's value by how well its key matches a query."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.vectors import dot, softmax_shift
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Matrix, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.working import DECIMALS, PROBABILITY, Working, common_slip, slip
from flashquiz.question.answers import Cells, as_cells
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import PLACES, Real

Rows: TypeAlias = Sequence[Sequence[Real]]


@dataclass(frozen=True)
class Givens:
    queries: Matrix = given((), 'Q, with a row for each token that attends, such as "1 0; 0 1".', needs="keys")
    keys: Matrix = given((), "K, with a row for each token.", needs="values")
    values: Matrix = given((), "V, with a row for each token.", needs="queries")
    words: str = given("", "The tokens' names.", needs="keys")
    unscaled: bool = given(False, "Do not divide the scores by the root of the keys' size.")
    causal: bool = given(False, "A token attends only to itself and those before it.")

    def __post_init__(self) -> None:
        inputs.require(self.queries and self.keys and self.values, "give the `queries`, `keys` and `values`.")
        inputs.require(len(self.keys) == len(self.values), "`keys` and `values` need a row for each token.")
        inputs.require(len(self.keys[0]) == len(self.queries[0]), "a query and a key must be equally long.")
        inputs.require(not self.causal or len(self.queries) == len(self.keys), "`causal` needs a query for each key.")
        cells = len(self.queries) * len(self.keys)
        inputs.require(cells <= limits.ANSWER_CELLS, f"there would be over {limits.ANSWER_CELLS:,} weights.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 has one query, two keys and no scaling. Level 2 scales three keys, and level 3 masks a sentence."""
    if "queries" in pinned:
        return {}
    actors, causal = cast(rng, mutual=0), pinned.get("causal", level == 3)
    words = (actors.agents[0], *actors.phrases[0])[: 2 if level == 1 else 3]

    def rows(count: int, numbers: Sequence[int]) -> Cells:
        return as_cells(rng.sample([(x, y) for x in numbers for y in numbers if x or y], count))

    return {
        "queries": rows(len(words) if causal else 2 if level == 3 else 1, (-1, 0, 1, 2)),
        "keys": rows(len(words), (-1, 0, 1, 2)),
        "values": rows(len(words), (0, 1, 2, 3, 4)),
        "words": " ".join(words),
        "unscaled": level == 1,
        "causal": causal,
    }


def is_instructive(givens: Givens, question: Question) -> bool:
    weights = question.answers[0].numbers()
    is_spread = all(0.015 < weight < 0.97 for weight in weights if weight not in (0, 1))
    return is_spread and question.exposes("keys-for-values", "scaled" if givens.unscaled else "not-scaled")


def solve(givens: Givens) -> Question:
    names = inputs.names(givens.words, len(givens.keys), "tokens", "t")
    is_self = len(givens.queries) == len(names) > 1
    query_names = phrases.numbered("q", len(givens.queries)) if len(givens.queries) > 1 else ["q"]
    askers = names if is_self else query_names
    solved = Solved(partial(calculate, givens, askers, names))

    columns = {"query": givens.queries if is_self else (), "key": givens.keys, "value": givens.values}
    cells = [list(map(phrases.vector, row)) for row in zip(*filter(None, columns.values()), strict=True)]
    queries = [f"{name} = {phrases.vector(row)}" for name, row in zip(askers, givens.queries, strict=True)]
    whose = "each token" if is_self else f"the {'queries' if queries[1:] else 'query'} {phrases.listed(queries)}"
    d = len(givens.keys[0])
    scale = "Do not scale the dot products." if givens.unscaled else f"Divide the dot products by √d, where d = {d}."
    mask = (
        " A token attends only to itself and those before it, so the others have a weight of 0."
        if givens.causal
        else ""
    )
    return solved.question(
        prompt=(
            para(f"Find the attention weights, and then the output, for {whose}."),
            phrases.table(names, [name for name in columns if columns[name]], cells),
            para(f"{scale}{mask} {solved.instruction}"),
        ),
        approach=phrases.approach(
            f"{counted(len(names), 'token')}, with their keys and values.",
            "Each query's weights, and its output.",
            r"\mathrm{softmax}(QK^T)\,V" if givens.unscaled else r"\mathrm{softmax}(QK^T / \sqrt{d})\,V",
            "A dot product says how well a key answers the query. Softmax turns these into weights, "
            "which mix the values.",
        ),
    )


def calculate(givens: Givens, askers: list[str], names: list[str], work: Working) -> None:
    rows = askers if len(askers) > 1 else ()  # one query's numbers are vectors
    seen = [at + 1 if givens.causal else len(names) for at in range(len(askers))]
    scores = _scores(givens, work, askers, names, seen)
    if givens.causal:
        seen = work.unless(seen, {NOT_MASKED: [len(names)] * len(seen), SELF_MASKED: [max(1, n - 1) for n in seen]})

    power = work.unless(math.exp, {NO_EXP: float})
    shifts = [softmax_shift(row[:count]) for row, count in zip(scores, seen, strict=True)]
    powers = [
        [work.rounded(power(float(score - shift))) if at < count else 0 for at, score in enumerate(row)]
        for row, shift, count in zip(scores, shifts, seen, strict=True)
    ]
    sums = [work.rounded(math.fsum(row)) for row in powers]
    shares = [[each / total for each in row] for row, total in zip(powers, sums, strict=True)]
    slips = {DOWN_COLUMNS: lambda: _by_column(powers)} if rows else {}
    hint = "Make a query's scores positive, and then make them sum to one."
    weights = work.matrix("Weights", rows, names, shares, hint, slips, asked=True, notation=PROBABILITY, places=PLACES)

    def softened(at: int) -> str:
        exps, less = phrases.vector(powers[at][: seen[at]]), f" less {phrases.number(shifts[at])}" if shifts[at] else ""
        if seen[at] == 1:
            return f"it sees only one token, so {phrases.vector(weights[at])}"
        return f"exp of the scores{less} is {exps}. Over their sum, {sums[at]}, that is {phrases.vector(weights[at])}"

    work.step("Take the softmax", lambda: phrases.named_lines(askers, softened))

    same_size = len(givens.keys[0]) == len(givens.values[0])
    values = work.unless(givens.values, {KEYS_FOR_VALUES: givens.keys} if same_size else {})
    columns, axes = list(zip(*values, strict=True)), phrases.numbered("x", len(values[0]))
    mixed = [[float(dot(row, column)) for column in columns] for row in weights]
    slips = {TOP_VALUE: lambda: [list(map(float, values[row.index(max(row))])) for row in map(list, weights)]}
    outputs = work.matrix(
        "Outputs" if rows else "Output", rows, axes, mixed, "Mix the values.", slips, asked=True, places=PLACES
    )
    places = [(i, j) for i in range(len(askers)) for j in range(len(axes))]

    def mixing(at: int) -> str:
        i, j = places[at]
        return f"{phrases.products(weights[i][: seen[i]], columns[j][: seen[i]])} = {outputs[i][j]}"

    labels = [f"{askers[i]}, {axes[j]}" if rows else axes[j] for i, j in places]
    work.step("Mix the values", lambda: phrases.named_lines(labels, mixing))


def _scores(givens: Givens, work: Working, askers: list[str], names: list[str], seen: list[int]) -> Rows:
    queries, keys, rows = givens.queries, givens.keys, askers if len(askers) > 1 else ()
    slips = {SWAPPED: lambda: [[dot(k, q) for q in queries] for k in keys]} if askers == names else {}
    hint = "Compare each query with every key" + (", before any mask." if givens.causal else ".")
    products = [[dot(q, k) for k in keys] for q in queries]
    dots = work.matrix("Dot products", rows, names, products, hint, slips, notation=DECIMALS)
    pairs = [(i, j) for i, count in enumerate(seen) for j in range(count)]

    def compared(at: int) -> str:
        i, j = pairs[at]
        return f"{phrases.products(queries[i], keys[j])} = {phrases.number(dots[i][j])}"

    work.step("Compare", lambda: phrases.named_lines([f"{askers[i]} with {names[j]}" for i, j in pairs], compared))
    d = len(keys[0])
    if givens.unscaled:
        scale = work.unless(1.0, {SCALED: math.sqrt(d)})
        return dots if scale == 1 else [[each / scale for each in row] for row in dots]
    scale = work.unless(math.sqrt(d), {NOT_SCALED: 1.0, BY_D: float(d), BY_TOKENS: math.sqrt(len(keys))})
    scaled = [[each / scale for each in row] for row in dots]
    scores = work.matrix("Scaled scores", rows, names, scaled, "Shrink each by the same factor.", places=PLACES)
    work.step(f"Divide by √{d}", lambda: phrases.named_lines(askers, lambda at: phrases.vector(scores[at][: seen[at]])))
    return scores


def _by_column(powers: Rows) -> Rows:
    sums = [sum(column) for column in zip(*powers, strict=True)]
    return [[each / total for each, total in zip(row, sums, strict=True)] for row in powers]


NOT_SCALED = common_slip("not-scaled", "You left out the scaling. Divide the dot products by √d first.")
BY_D = common_slip("by-d", "You divided by d. Divide by its square root.")
SCALED = common_slip("scaled", "You divided by √d. This question has no scaling.")
KEYS_FOR_VALUES = common_slip("keys-for-values", "You mixed the keys. The weights mix the values.")
NOT_MASKED = common_slip("not-masked", "You let a token see those after it. They get a weight of 0.")
SELF_MASKED = slip("self-masked", "You masked a token's own position. It attends to itself too.")
BY_TOKENS = slip("by-tokens", "You took d as the number of tokens. It is the size of a key.")
NO_EXP = slip("no-exp", "You normalised the raw scores. Softmax exponentiates them first.")
DOWN_COLUMNS = slip("down-columns", "You took the softmax down the columns. Each query's own weights sum to 1.")
SWAPPED = slip("swapped", "You swapped the queries and the keys. A row is one query against every key.")
TOP_VALUE = slip("top-value", "You took the value with the top weight. The output mixes them all.")

EXAMPLE = '--queries "1 0" --keys "1 0; 0 1; 1 1" --values "1 0; 0 1; 1 1"'
KIND = Kind(3, EXAMPLE, Givens, sample, solve, is_instructive)
