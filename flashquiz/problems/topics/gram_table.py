"""The steps to an n-gram model's whole table of probabilities."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from flashquiz.nlp import ngrams
from flashquiz.nlp.ngrams import START, Gram
from flashquiz.problems import inputs, phrases
from flashquiz.problems.topics.estimates import smoothed
from flashquiz.problems.topics.gram_sources import Corpus
from flashquiz.problems.topics.language_model import LanguageModel
from flashquiz.problems.working import PROBABILITY, Working


def calculation(model: LanguageModel) -> Callable[[Working], None]:
    inputs.require(model.is_counted and not model.is_mixed, "a `table` is made from counts, with `add-k` at most.")
    rows, columns = _histories(model), _columns(model)
    inputs.require(rows, f"no gram has {model.n} tokens.")
    inputs.require_small(len(rows), len(columns), "Ask for one `gram`.")
    return partial(_calculate, model, rows, columns)


def task(model: LanguageModel) -> str:
    columns = f"these columns: {phrases.joined(_columns(model))}"
    if model.n == 1:
        return f"each word's probability, with {columns}"
    rows = phrases.joined([" ".join(history) for history in _histories(model)])
    return f"the table of P(column | row), with the rows {rows} and {columns}"


def _histories(model: LanguageModel) -> list[Gram]:
    source = model.source
    grams = (
        chain(*(ngrams.grams(it, model.n) for it in source.sentences)) if isinstance(source, Corpus) else source.numbers
    )
    histories = dict.fromkeys(gram[:-1] for gram in grams if len(gram) == model.n)
    return [history for history in histories if model.has_start or START not in history]


def _columns(model: LanguageModel) -> list[str]:
    if isinstance(model.source, Corpus):
        return model.vocabulary
    return list(dict.fromkeys(gram[-1] for gram in model.source.numbers if len(gram) == model.n))


def _calculate(model: LanguageModel, histories: list[Gram], columns: list[str], work: Working) -> None:
    rows = [" ".join(history) for history in histories] if model.n > 1 else []
    found = [[model.source.count((*history, word)) for word in columns] for history in histories]
    counts = work.matrix("Counts", rows, columns, found, "How often does each column's word follow each row's?")
    names = rows or ["all tokens"]
    totals = work.vector("History counts", names, list(map(model.source.count_history, histories)), "Count each alone.")
    body = [(total, *row) for total, row in zip(totals, counts, strict=True)]
    work.step("Count", lambda: "A row is the history.", lambda: phrases.table(names, ["(in all)", *columns], body))
    chances = [smoothed(model, work, row, [total] * len(row)) for row, total in zip(counts, totals, strict=True)]
    work.matrix(
        "Probabilities", rows, columns, chances, "Divide each row by its own count.", asked=True, notation=PROBABILITY
    )
    k = phrases.number(model.k)
    rule = f"Add {k} to each count, and divide by the row's count in all plus {k} × {model.size}."
    work.step("Divide", lambda: rule if model.k else "Divide each count by its row's count in all.")
