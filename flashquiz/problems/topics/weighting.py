"""The steps from counts to tf, idf and a document of length 1, and the slips in each."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

from flashquiz.nlp.vectors import length
from flashquiz.nlp.weights import IDF, IDF_WRITTEN, TF, TF_WRITTEN, Idf, Tf, Weighting
from flashquiz.problems import phrases
from flashquiz.problems.topics.collection import Collection
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.model import Slip
from flashquiz.question.rounding import Real


class Weighing:
    """The places to be weighted, each a term and a document, and the conventions to use."""

    def __init__(self, data: Collection, places: list[tuple[str, int]], tf: Tf, idf: Idf, scales: bool) -> None:
        self.data, self.places, self.tf, self.idf, self.scales = data, places, tf, idf, scales
        self.terms = list(dict(places))
        self.documents = list(dict.fromkeys(at for _, at in places))
        self.names = self.terms if len(self.documents) == 1 else [f"{term} in d{at + 1}" for term, at in places]
        bases = {"ln" if idf in ("smooth", "plus-one") else idf} | ({"log10"} if tf in ("log", "sublinear") else set())
        self.log_base = bases.pop() if len(bases) == 1 else ""

    def lines(self, line: Callable[[int], str]) -> str:
        return phrases.named_lines(self.names, line)

    @cached_property
    def tf_slips(self) -> dict[Slip, Weighting]:
        rule = f"Here tf = {TF_WRITTEN[self.tf].format(c='count', length='tokens in the document')}."
        others: dict[Tf, Slip] = {
            "raw": common_slip("raw-tf", f"You took the raw count as tf. {rule}"),
            "sublinear": slip("one-outside-log", f"You took 1 + log₁₀(count), as some books do. {rule}"),
            "log": slip("one-inside-log", f"You took log₁₀(1 + count), as some books do. {rule}"),
            "length": slip("tf-by-length", f"You divided the count by the document's length. {rule}"),
        }
        same = (self.tf, "length") if self.scales else (self.tf,)  # once scaled, that is the raw count again
        slips = {others[name]: TF[name] for name in others if name not in same}
        if self.tf in ("log", "sublinear"):
            slips[slip("plus-one-dropped", f"You dropped the 1. {rule}")] = lambda count, _: math.log10(count)
            slips[slip("tf-no-log", f"You left out the logarithm. {rule}")] = lambda count, _: 1 + count
            if self.tf == "sublinear" and self.idf in ("log10", "log2"):  # otherwise it is the same as "log-base"
                slips[slip("tf-log-base", f"You took ln for tf. {rule}")] = _in_base(TF[self.tf], self.tf, math.e)
            slips[ALL_LN], slips[ALL_LOG2] = (_in_base(TF[self.tf], self.tf, base) for base in (math.e, 2))
        return slips

    @cached_property
    def idf_slips(self) -> dict[Slip, Weighting]:
        rule, idf = f"Here idf = {IDF_WRITTEN[self.idf].format(n='N', df='df')}.", IDF[self.idf]
        log = {"log10": math.log10, "log2": math.log2}.get(self.idf, math.log)
        other, name = (math.e, "ln") if self.idf == "log10" else (10, "log₁₀")
        no_log = common_slip("idf-no-log", f"You left out the logarithm. {rule}")
        if all(self.data.df[term] == self.data.n for term in self.terms):  # then many slips give 1, and none stands out
            no_log = slip("idf-no-log", "You took idf as 1. Here N/df is 1, and the logarithm of 1 is 0.")
        slips: dict[Slip, Weighting] = {
            common_slip("log-base", f"You took {name} for idf. {rule}"): _in_base(idf, self.idf, other),
            no_log: lambda n, df: float(n / df),
            slip("log-base-2", f"You took log₂ for idf. {rule}"): _in_base(idf, self.idf, 2),
            slip("idf-inverted", "You took df/N. idf has N on top."): lambda n, df: idf(df, n),
            slip("df-plus-one", f"You added 1 to df, as some books do. {rule}"): lambda n, df: log(n / (1 + df)),
            slip("idf-one-inside", f"You took the logarithm of 1 + N/df. {rule}"): lambda n, df: log(1 + n / df),
            slip("logs-divided", f"You divided log N by log df. {rule}"): lambda n, df: log(n) / log(df),
        }
        if self.idf == "plus-one":
            slips[common_slip("idf-plus-one-dropped", f"You dropped the + 1. {rule}")] = IDF["ln"]
        else:
            slips[slip("idf-plus-one", f"You added 1 after the logarithm. {rule}")] = lambda n, df: log(n / df) + 1
        if self.idf == "smooth":
            slips[slip("idf-plus-one-dropped", f"You dropped the last + 1. {rule}")] = lambda n, df: idf(n, df) - 1
            slips[slip("idf-not-smoothed", f"You took ln(N/df). {rule}")] = IDF["ln"]
        else:
            slips[slip("idf-smoothed", f"You took scikit-learn's smoothed idf. {rule}")] = IDF["smooth"]
        if self.tf in ("log", "sublinear"):
            slips[ALL_LN], slips[ALL_LOG2] = (_in_base(idf, self.idf, base) for base in (math.e, 2))
        return slips


def _in_base(formula: Weighting, convention: str, base: float) -> Weighting:
    """The same formula, with its logarithm in another base."""
    own = {"ln": math.e, "smooth": math.e, "plus-one": math.e, "log2": 2}.get(convention, 10)
    outside = 1 if convention in ("smooth", "plus-one", "sublinear") else 0
    return lambda first, second: (formula(first, second) - outside) * math.log(own, base) + outside


def counts(work: Working, cells: Weighing) -> Sequence[Real]:
    data = cells.data
    found = [data.counts[at][term] for term, at in cells.places]
    if not data.is_text:
        return found
    return work.vector("count", cells.names, found, "How often does the term occur in this document?", {
        CORPUS_COUNT: lambda: [data.occurrences(term) for term, _ in cells.places],
        PRESENCE: lambda: [min(count, 1) for count in found],
    })  # fmt: skip


def document_frequencies(work: Working, cells: Weighing) -> Sequence[Real]:
    data = cells.data
    found = [data.df[term] for term in cells.terms]
    if not data.is_text:
        return found
    return work.vector("df", cells.terms, found, "In how many of the documents does the term appear at all?", {
        OCCURRENCES_AS_DF: lambda: list(map(data.occurrences, cells.terms)),
        OWN_DOCUMENT_LEFT_OUT: lambda: [df - 1 for df in found],
    })  # fmt: skip


def term_frequencies(work: Working, cells: Weighing, counts: Sequence[Real]) -> Sequence[Real]:
    data, formula = cells.data, work.unless(TF[cells.tf], cells.tf_slips)
    sizes: Sequence[Real] = [data.lengths[at] for _, at in cells.places]
    if cells.tf == "length":
        slips = {COUNT_OVER_DF: lambda: [data.df[term] for term, _ in cells.places]}
        slips[COUNT_OVER_N] = lambda: [data.n for _ in cells.places]
        if data.is_text:
            slips[COUNT_OVER_TYPES] = lambda: [len(data.counts[at]) for _, at in cells.places]
            slips[COUNT_OVER_CORPUS] = lambda: [sum(data.lengths) for _ in cells.places]
            slips[COUNT_OVER_LARGEST] = lambda: [max(data.counts[at].values()) for _, at in cells.places]
        sizes = work.chosen(sizes, slips)
    tf: Sequence[Real] = [count and formula(count, size) for count, size in zip(counts, sizes, strict=True)]
    if cells.tf != "raw":
        hint = "Put the count into the formula for tf that the question gives."
        tf = work.vector("tf", cells.names, list(map(float, tf)), hint)

    def line(at: int) -> str:
        is_worked = cells.tf != "raw" and counts[at]
        worked = f"{TF_WRITTEN[cells.tf].format(c=counts[at], length=sizes[at])} = " if is_worked else ""
        return f"count = {counts[at]}, so tf = {worked}{tf[at]}"

    work.step("Count in the document", lambda: cells.lines(line), of=["count", "tf"])
    return tf


def inverse_document_frequencies(work: Working, cells: Weighing, df: Sequence[Real]) -> list[Real]:
    """One for each place."""
    data, formula = cells.data, work.unless(IDF[cells.idf], cells.idf_slips)
    n = work.unless(data.n, {TOKENS_AS_N: sum(data.lengths)}) if data.is_text else data.n
    hint = "Compare the number of all the documents with df, by the formula for idf."
    idf = work.vector("idf", cells.terms, [formula(n, each) for each in df], hint)

    def line(at: int) -> str:
        worked = f"df = {df[at]}, so idf = {IDF_WRITTEN[cells.idf].format(n=n, df=df[at])} = {idf[at]}"
        if len(cells.terms) > 1 or not data.is_text:
            return worked
        found = [f"d{number}" for number, document in enumerate(data.counts, 1) if cells.terms[0] in document]
        return f'"{cells.terms[0]}" is in {phrases.listed(found)}: {worked}'

    work.step("Count documents", lambda: phrases.named_lines(cells.terms, line), of=["df", "idf"])
    by_term = dict(zip(cells.terms, idf, strict=True))
    return [by_term[term] for term, _ in cells.places]


def scaled(work: Working, cells: Weighing, products: Sequence[Real], term: str) -> list[Real]:
    """Each document's weights over its length. Only those of `term` are printed, if one is given."""
    vectors: dict[int, list[Real]] = {at: [] for at in cells.documents}
    for (_, at), product in zip(cells.places, products, strict=True):
        vectors[at].append(product)
    names, each = [f"d{at + 1}" for at in vectors], list(vectors.values())
    sizes = work.vector("Length", names, list(map(length, each)), "Use Pythagoras on all of the document's weights.", {
        SUM_AS_LENGTH: lambda: [sum(vector) for vector in each],
        NO_ROOT: lambda: [length(vector) ** 2 for vector in each],
        LARGEST_AS_LENGTH: lambda: [max(vector) for vector in each],
    })  # fmt: skip
    work.step(
        "Measure the vector",
        lambda: phrases.named_lines(
            names, lambda at: f"√({phrases.joined(each[at], ' + ', show=_squared)}) = {sizes[at]}"
        ),
    )
    size = dict(zip(vectors, work.unless(sizes, {NOT_SCALED: [1.0] * len(sizes)}), strict=True))
    weights = [product and product / size[at] for (_, at), product in zip(cells.places, products, strict=True)]
    wanted = [at for at, (word, document) in enumerate(cells.places) if term in ("", word) and size[document]]

    def line(number: int) -> str:
        at = wanted[number]
        return f"{products[at]} / {size[cells.places[at][1]]} = {work.rounded(weights[at])}"

    if wanted:
        work.step(
            "Divide by its length",
            lambda: phrases.named_lines([cells.names[at] for at in wanted], line),
            of=["Weight", "Weights"],
        )
    return weights


def _squared(value: Real) -> str:
    return f"{value}²"


OCCURRENCES_AS_DF = common_slip("occurrences-as-df", "You counted occurrences for df. It counts documents.")
OWN_DOCUMENT_LEFT_OUT = slip("own-document-left-out", "You left this document out of df. It counts too.")
CORPUS_COUNT = slip("corpus-count-as-tf", "You counted the term in the whole corpus for tf. Count it in this document.")
PRESENCE = slip("presence", "You counted each term once. tf counts every occurrence in the document.")
COUNT_OVER_DF = slip("count-over-df", "You divided the count by df. tf divides it by the document's tokens.")
COUNT_OVER_N = slip("count-over-n", "You divided the count by N. tf divides it by the document's tokens.")
COUNT_OVER_TYPES = slip("count-over-types", "You divided by the different words. Count all the document's tokens.")
COUNT_OVER_CORPUS = slip("count-over-corpus", "You divided by the corpus's tokens. Count this document's alone.")
COUNT_OVER_LARGEST = slip("count-over-largest", "You divided by the largest count. Divide by the document's tokens.")
TOKENS_AS_N = slip("tokens-as-n", "You took the number of tokens as N. It is the number of documents.")
ALL_LN = slip("log-base-both", "You took every logarithm as ln. tf uses log₁₀ here.")
ALL_LOG2 = slip("log-base-2-both", "You took every logarithm as log₂. tf uses log₁₀ here.")
NOT_SCALED = common_slip("not-scaled", "You stopped at tf × idf. Divide by the length of the document's vector.")
SUM_AS_LENGTH = slip("sum-as-length", "You divided by the sum of the weights. The length is √ of their squares' sum.")
NO_ROOT = slip("no-root", "You left out the square root of the length.")
LARGEST_AS_LENGTH = slip("largest-as-length", "You divided by the largest weight. Divide by the vector's length.")
