"""Some cells of a table of words by contexts, with the sums of the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from flashquiz.nlp.tokens import Tokens
from flashquiz.nlp.windows import Windows
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Exact, Matrix
from flashquiz.problems.topics.contexts import Window
from flashquiz.problems.working import Working
from flashquiz.question.blocks import Blocks, para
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
    sentences = inputs.sentences(text, mode)
    windows = Windows(sentences, width)
    sums = windows.totals()
    rows, columns = ([inputs.word(word, sums, mode)] if word else list(sums) for word in (target, column))
    inputs.require_small(len(rows), len(columns), _ADVICE)
    cells = windows.matrix(rows, columns, "symmetric").tolist()
    row_sums, column_sums = ([sums[word] for word in words] for words in (rows, columns))
    shown = (phrases.corpus(sentences), para(f"Count every word with every word. {Window(width)}"))
    return Margins(rows, columns, cells, row_sums, column_sums, sum(sums.values()), len(sums), len(sums), shown)
