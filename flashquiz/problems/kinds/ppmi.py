"""Measure how much more often two words meet than chance would have it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens, vocabulary
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Matrix, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import margins
from flashquiz.problems.topics.margins import add_up
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.answers import Grid, as_cells
from flashquiz.question.blocks import para
from flashquiz.question.model import Question, Slip
from flashquiz.question.rounding import PLACES, Real

_BELOW_CHANCE = 1 / 8  # how often the one cell that is asked for has a negative PMI


@dataclass(frozen=True)
class Givens:
    counts: Matrix = given((), 'Counts, words by contexts, such as "2 1; 0 6".')
    row_names: str = given("", "The words of those rows.", needs="counts", goes_with="counts")
    column_names: str = given("", "The context words of those columns.", needs="counts", goes_with="counts")
    text: tuple[str, ...] = inputs.text_field("sentence, to count from instead")
    window: int = inputs.window_field()
    add_k: Fraction = given(Fraction(0), "Add this to every count first.")
    target: str = given("", "Ask only for this row, by name or number.", needs="text counts")
    column: str = given("", "Ask only for this column, by name or number.", needs="text counts")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_one(counts=self.counts, text=self.text)
        inputs.require_window(self.window)
        inputs.require(self.add_k >= 0, "add-k cannot be below 0.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Levels 1 and 2 ask for a cell, of a 2 × 2 and a 3 × 3 table. Level 3 asks for a smoothed matrix."""
    if "counts" in pinned or "text" in pinned:
        return {}
    actors = cast(rng, agents=3 if level == 2 else 2, verbs=3, objects=2)
    contexts = [word for word in vocabulary(actors.phrases) if word not in actors.agents]
    contexts = rng.sample(contexts, 2 if level == 1 else 3)
    counts = [[rng.between(1 if level == 1 else 0, 9) for _ in contexts] for _ in actors.agents]
    table = {
        "counts": as_cells(counts),
        "row_names": " ".join(actors.agents),
        "column_names": " ".join(contexts),
    }
    if level == 3:
        return table | {"add_k": Fraction(rng.between(1, 2))}
    total, column_sums = sum(map(sum, counts)), list(map(sum, zip(*counts, strict=True)))
    ratios = {
        (word, context): count * total / (sum(row) * column_sum)
        for word, row in zip(actors.agents, counts, strict=True)
        for context, count, column_sum in zip(contexts, row, column_sums, strict=True)
        if count
    }
    is_below = rng.chance(_BELOW_CHANCE)
    cells = [cell for cell, value in ratios.items() if (value < 0.93 if is_below else value > 1.08)]
    inputs.require(cells, "every pair meets about as often as chance would have it.")
    target, column = rng.choice(cells)
    return table | {"target": target, "column": column}


def is_instructive(givens: Givens, question: Question) -> bool:
    (answer,) = question.answers
    if not isinstance(answer, Grid):
        return bool(answer.value > 0.1) or question.exposes("negatives-kept")
    is_smoothing_shown = not givens.add_k or question.exposes("old-marginals")
    return answer.places == PLACES and question.exposes("log-base", "negatives-kept") and is_smoothing_shown


def solve(givens: Givens) -> Question:
    if givens.text:
        table = margins.from_text(givens.text, givens.tokens, givens.window, givens.target, givens.column)
    else:
        table = margins.from_counts(givens.counts, givens.row_names, givens.column_names, givens.target, givens.column)
    inputs.require(table.total or givens.add_k, "every count is 0, so there are no probabilities.")
    solved = Solved(partial(calculate, table, givens.add_k), log_base="log2")
    what = "every cell"
    if givens.target or givens.column:
        contexts = f"the context {phrases.quoted(table.columns)}" if givens.column else "each context"
        what = f"{phrases.quoted(table.rows) if givens.target else 'each word'} with {contexts}"
    smoothing = f" First add {phrases.number(givens.add_k)} to every count." if givens.add_k else ""
    return solved.question(
        prompt=(para(f"Find the PPMI of {what}, using log₂.{smoothing} {solved.instruction}"), *table.shown),
        approach=phrases.approach(
            f"Counts for {counted(table.height, 'word')} and {counted(table.width, 'context')}.",
            f"The positive pointwise mutual information of {what}.",
            r"\mathrm{PPMI} = \max\left(0, \log_2 \frac{P(w, c)}{P(w)\,P(c)}\right)",
            "The ratio compares how often they meet with how often they would by chance. Each probability is a "
            "count over the total, so the ratio is count × total / (row sum × column sum).",
        ),
    )


def calculate(table: margins.Margins, add_k: Fraction, work: Working) -> None:
    counts, row_sums, column_sums, total = add_up(table, add_k, work)
    places = [(i, j) for i in range(len(table.rows)) for j in range(len(table.columns))]

    def each(value: Callable[[int, int], Real]) -> list[list[Real]]:
        return [[value(i, j) for j in range(len(table.columns))] for i in range(len(table.rows))]

    def lines(line: Callable[[int, int], str]) -> str:
        names = [f"({table.rows[i]}, {table.columns[j]})" for i, j in places]
        return phrases.named_lines(names, lambda at: line(*places[at]))

    compare = work.unless(_by_chance, _COMPARISONS)

    def against_chance(i: int, j: int) -> float:
        joint, word, context = (
            work.rounded(ratio(count, total)) for count in (counts[i][j], row_sums[i], column_sums[j])
        )
        return float(counts[i][j] and compare(joint, word, context, total))

    def compared(i: int, j: int) -> str:
        count, whole, row, column = map(phrases.factor, (counts[i][j], total, row_sums[i], column_sums[j]))
        return f"{count} × {whole} / ({row} × {column}) = {ratios[i][j]}" if counts[i][j] else "0, as they never meet"

    hint = "Compare the pair's probability with the product of the word's and the context's."
    ratios = table.checkpoint(work, "Ratio", each(against_chance), hint)
    work.step("Compare with chance", lambda: lines(compared))

    def logarithm(i: int, j: int) -> str:
        if not ratios[i][j]:
            return "they never meet, so PPMI = 0"
        if ratios[i][j] < 1:
            return f"log₂({ratios[i][j]}) = {work.rounded(math.log2(ratios[i][j]))}, so PPMI = 0"
        return f"log₂({ratios[i][j]}) = {passed[i][j]}"

    measure, hint = work.unless(_positive, _MEASURES), "Take the logarithm, and remember what the first P stands for."
    values = each(lambda i, j: float(ratios[i][j] and measure(ratios[i][j])))
    values = work.chosen(values, {WEIGHTED: lambda: each(lambda i, j: values[i][j] * counts[i][j] / total)})
    passed = table.checkpoint(work, "PPMI", values, hint, asked=True)
    work.step("Take the logarithm", lambda: lines(logarithm))


def _by_chance(joint: Real, word: Real, context: Real, total: Real) -> Real:
    return joint / (word * context)


def _positive(value: Real) -> float:
    return max(0, math.log2(value))


WEIGHTED = slip("weighted", "You multiplied by P(w, c), as mutual information does. PMI is the logarithm alone.")
TOTAL_LEFT_OUT = slip("total-left-out", "You left out the total. Each count must become a probability first.")
CLIPPED_AFTER_TOTAL_LEFT_OUT = slip("total-left-out", "You used counts, so the ratio fell below 1. Use probabilities.")
_COMPARISONS: dict[Slip, Callable[[Real, Real, Real, Real], Real]] = {
    TOTAL_LEFT_OUT: lambda joint, word, context, total: joint / (word * context * total),
    CLIPPED_AFTER_TOTAL_LEFT_OUT: lambda joint, word, context, total: joint / (word * context * total),
    slip("count-on-top", "You put the count on top. It must be a probability too."): (
        lambda joint, word, context, total: joint * total / (word * context)
    ),
    slip("marginals-added", "You added P(w) and P(c). Chance is their product."): (
        lambda joint, word, context, _: joint / (word + context)
    ),
    slip("conditional-on-top", "You put P(c | w) on top. The joint probability is the count over the total."): (
        lambda joint, word, context, _: joint / (word * word * context)
    ),
    slip("conditional-on-top", "You put P(w | c) on top. The joint probability is the count over the total."): (
        lambda joint, word, context, _: joint / (word * context * context)
    ),
    slip("one-marginal", "You divided by P(w) alone. Divide by P(c) too."): lambda joint, word, *_: joint / word,
    slip("one-marginal", "You divided by P(c) alone. Divide by P(w) too."): lambda joint, _, context, n: (
        joint / context
    ),
    slip("own-cell-left-out", "You left the cell out of its row and column sums. It counts in both."): (
        lambda joint, word, context, _: joint / ((word - joint) * (context - joint))
    ),
    slip("inverted", "You put chance on top. The joint probability goes there."): (
        lambda joint, word, context, _: word * context / joint
    ),
}
_MEASURES: dict[Slip, Callable[[Real], Real]] = {
    common_slip("log-base", "You took log₁₀. PPMI uses log₂ here."): lambda value: max(0, math.log10(value)),
    common_slip("log-base-e", "You took ln. PPMI uses log₂ here."): lambda value: max(0, math.log(value)),
    common_slip("negatives-kept", "That is PMI. PPMI replaces a negative value with 0."): math.log2,
    common_slip("no-log", "That is the ratio. Take its logarithm."): lambda value: value,
    slip("absolute", "You dropped the minus signs. A negative value becomes 0."): lambda value: abs(math.log2(value)),
    TOTAL_LEFT_OUT: math.log2,
}

EXAMPLE = '--counts "2 1 0; 1 6 4" --row-names "digital information" --target information --column 2'
KIND = Kind(21, EXAMPLE, Givens, sample, solve, is_instructive)
