"""Some cells of a table of words by contexts, with the sums of the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from flashquiz.nlp.tokens import Tokens
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Exact, Matrix
from flashquiz.problems.topics.contexts import Window
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.blocks import Blocks, Table, para
from flashquiz.question.rounding import Real

_ADVICE = "Choose a row with `target` or a column with `column`."


@dataclass(frozen=True)
class Margins:
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Exact]]
    row_sums: Sequence[Exact]
    column_sums: Sequence[Exact]
    total: Exact
    height: int
    width: int
    shown: Blocks

    def checkpoint(
        self, work: Working, label: str, values: list[list[Real]], hint: str, *, asked: bool = False
    ) -> Sequence[Sequence[Real]]:
        """A value for each cell, as a number where there is only one."""
        if len(self.rows) == len(self.columns) == 1:
            return [[work.number(label, values[0][0], hint, asked=asked)]]
        return work.matrix(label, self.rows, self.columns, values, hint, asked=asked)


def from_counts(counts: Matrix, row_names: str, column_names: str, target: str, column: str) -> Margins:
    inputs.require_counts(chain(*counts), "counts")
    words = inputs.names(row_names, len(counts), "rows", "w")
    contexts = inputs.names(column_names, len(counts[0]), "columns", "c")
    rows = [inputs.position(target, words, "among the rows")] if target else range(len(words))
    columns = [inputs.position(column, contexts, "among the columns")] if column else range(len(contexts))
    inputs.require_small(len(rows), len(columns), _ADVICE)
    return Margins(
        rows=[words[i] for i in rows],
        columns=[contexts[j] for j in columns],
        cells=[[counts[i][j] for j in columns] for i in rows],
        row_sums=[sum(counts[i]) for i in rows],
        column_sums=[sum(row[j] for row in counts) for j in columns],
        total=sum(map(sum, counts)),
        height=len(words),
        width=len(contexts),
        shown=(para("The table holds all the counts, words by contexts."), phrases.table(words, contexts, counts)),
    )


def from_text(text: Sequence[str], mode: Tokens, width: int, target: str, column: str) -> Margins:
    from flashquiz.nlp.counting import Windows

    sentences = inputs.sentences(text, mode)
    windows = Windows(sentences, width)
    sums = windows.totals()
    rows, columns = ([inputs.word(word, sums, mode)] if word else list(sums) for word in (target, column))
    inputs.require_small(len(rows), len(columns), _ADVICE)
    cells = windows.matrix(rows, columns, "symmetric").tolist()
    row_sums, column_sums = ([sums[word] for word in words] for words in (rows, columns))
    shown = (phrases.corpus(sentences), para(f"Count every word with every word. {Window(width)}"))
    return Margins(rows, columns, cells, row_sums, column_sums, sum(sums.values()), len(sums), len(sums), shown)


def add_up(
    table: Margins, add_k: Fraction, work: Working
) -> tuple[Sequence[Sequence[Real]], Sequence[Real], Sequence[Real], Real]:
    k: Real = int(add_k) if add_k.denominator == 1 else add_k
    counts: Sequence[Sequence[Real]] = table.cells
    in_sums = in_total = k
    if k:
        k = work.unless(k, {NOT_SMOOTHED: 0, ADD_ONE: 1})
        in_sums, in_total = work.unless((k, k), {OLD_MARGINALS: (0, 0), OLD_TOTAL: (k, 0), OLD_SUMS: (0, k)})
        smoothed = [[count + k for count in row] for row in counts]
        counts = table.checkpoint(work, "Smoothed count", smoothed, "Every cell gains the same, whatever it held.")
    across, down = work.unless((table.width, table.height), {K_ADDED_ONCE: (1, 1)})
    row_sums: Sequence[Real] = [count + in_sums * across for count in table.row_sums]
    column_sums: Sequence[Real] = [count + in_sums * down for count in table.column_sums]
    row_sums = work.vector("Row sum", table.rows, row_sums, "Add up the word's counts with every context.")
    column_sums = work.vector("Column sum", table.columns, column_sums, "Add up the context's counts with every word.")
    total: Real = table.total + in_total * across * down
    if len(row_sums) == table.height and in_total == in_sums and across == table.width:
        total = sum(row_sums)
    total = work.number("Total", total, "Add up every cell of the table.")

    def with_sums() -> Table:
        body = [(*row, count) for row, count in zip(counts, row_sums, strict=True)]
        return phrases.table([*table.rows, "column sum"], [*table.columns, "row sum"], [*body, (*column_sums, total)])

    added = f"With {phrases.number(add_k)} added to every cell, the" if add_k else "The"
    work.step("Add up", lambda: f"{added} whole table totals {phrases.number(total)}.", with_sums)
    return counts, row_sums, column_sums, total


NOT_SMOOTHED = slip("not-smoothed", "You forgot the smoothing. Add k to every count first.")
ADD_ONE = slip("add-one", "You added 1. Add the k that the question gives.")
OLD_MARGINALS = common_slip("old-marginals", "You kept the old sums. After adding k, add up the table again.")
OLD_TOTAL = slip("old-total", "You kept the old total. It gains k for every cell.")
OLD_SUMS = slip("old-sums", "You kept the old row and column sums. They gain k for each of their cells.")
K_ADDED_ONCE = slip("k-added-once", "You added k once to each sum. A sum gains k for each of its cells.")
