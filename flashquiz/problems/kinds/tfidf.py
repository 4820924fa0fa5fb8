"""Weight a term by its use in one document and its rarity in all of them."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from flashquiz import limits
from flashquiz.nlp.tokens import Tokens
from flashquiz.nlp.weights import IDF, TF, Cell, Idf, Tf, Weights, weigh
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.selection import Selection, select
from flashquiz.problems.working import work
from flashquiz.question.answers import Grid
from flashquiz.question.blocks import Block, para
from flashquiz.question.model import Mistake, Question, Step
from flashquiz.telling import counted

EXAMPLE = '--text "cats chase mice and cats eat" --text "dogs chase balls" --term cats --document 1'

_TF = {"log": "log₁₀(1 + {c})", "length": "{c} / {length}", "raw": "{c}", "sublinear": "1 + log₁₀({c})"}
_IDF = {
    "log10": "log₁₀({n}/{df})",
    "ln": "ln({n}/{df})",
    "log2": "log₂({n}/{df})",
    "smooth": "ln((1 + {n}) / (1 + {df})) + 1",
}


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("document")
    counts: str = given("", 'Instead of text: counts, terms by documents, such as "1 0; 4 2".')
    row_names: str = given("", "The terms of those rows.", needs="counts")
    df: str = given("", "Each term's document frequency. Default: from the counts.", needs="counts")
    n: int | None = given(None, "N, the number of documents. Default: from the counts.", needs="counts")
    length: str = given("", "Each document's number of tokens. Default: from the counts.", needs="counts")
    tf: Tf = given("log", "log10(1+c), c/length, c, or 1+log10 c.")
    idf: Idf = given("log10", "The base of log(N/df), or smooth: ln((1+N)/(1+df))+1.")
    norm: Literal["none", "l2"] = given("none", "l2 scales each document's vector to length 1.")
    term: str = given("", "Ask only for this term.", needs="text counts")
    document: int | None = given(None, "Ask only for this document, counted from 1.", needs="text counts")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_one(text=self.text, counts=self.counts)
        extras = self.df or self.length or self.row_names or self.n is not None
        inputs.require(self.counts or not extras, "--df, --n, --length and --row-names go with --counts.")


@dataclass(frozen=True)
class _Collection:
    counts: list[Counter[str]]
    lengths: list[int]
    df: dict[str, int]  # every term, in order
    n: int
    shown: Block


def sample(rng: Rng, level: int, pinned: inputs.Pinned) -> dict[str, object]:
    """Level 1 gives the counts, level 2 asks for one weight from text, and level 3 for a document's vector."""
    tf, idf = rng.choice((("log", "log10"), ("length", "ln")))
    drawn: dict[str, object] = {"tf": tf, "idf": idf}
    words = cast(rng, agents=3, verbs=3 if level == 2 else 2)
    if "counts" in pinned:
        return drawn
    if level == 1 and "text" not in pinned and pinned.get("norm") != "l2":
        n, term = rng.choice((20, 40, 50, 80, 100, 200, 500, 1000)), rng.choice(words.agents)
        counts = {"counts": str(rng.between(2, 12)), "df": str(rng.between(2, n // 3)), "n": n}
        length = str(rng.choice((20, 25, 40, 50))) if pinned.get("tf", tf) == "length" else ""
        return drawn | counts | {"length": length, "row_names": term, "term": term, "document": 1}
    long, others = (words.sentence(rng, 5 - max(level, 2), adjectives=0), words.corpus(rng, rng.between(3, 4), 2))
    text = pinned.get("text") or tuple(rng.shuffled((long, *others)))
    document = pinned.get("document") or (text.index(long) + 1 if long in text else rng.between(1, len(text)))
    if level == 3:
        return drawn | {"text": text, "document": document, "norm": rng.choice(("none", "l2"))}
    tokens = inputs.documents(text[document - 1 : document], inputs.pinned_tokens(pinned))[0]
    repeated = [word for word in tokens if word != "and" and tokens.count(word) > 1]
    return drawn | {"text": text, "document": document, "term": rng.choice(repeated or tokens)}


def is_instructive(givens: Givens, question: Question) -> bool:
    if givens.counts:
        return question.tests("log-base")
    (answer,) = question.answers
    if isinstance(answer, Grid):  # short, and not mostly zeros
        worthwhile = len(answer.columns) <= 8 and sum(map(bool, answer.value[0])) >= 4
    else:
        worthwhile = answer.value != 0
    return worthwhile and question.tests("occurrences-as-df")


def solve(givens: Givens) -> Question:
    data = _from_text(givens) if givens.text else _from_counts(givens)
    terms, term = list(data.df), givens.term
    if term and givens.text:
        term = inputs.word(term, data.df, givens.tokens)
    elif term:
        term = terms[inputs.position(term, terms, "among the rows")]
    document = givens.document
    if len(terms) == len(data.counts) == 1:
        term, document = terms[0], 1 if document is None else document
    asked = select(terms, len(data.counts), term, document)
    normalise = givens.norm == "l2"
    cells = [
        (word, at)
        for at in asked.documents
        if not term or data.counts[at][term]
        for word in (data.counts[at] if normalise and term else asked.terms)
        if data.counts[at][word]
    ]
    needed = max(len(cells), len(asked.terms) * len(asked.documents))
    inputs.require(
        needed <= limits.WEIGHTS,
        f"this needs {needed:,} weights, and the limit is {limits.WEIGHTS:,}. Ask for one --term in one --document.",
    )

    def tf(word: str, at: int) -> float:
        return TF[givens.tf](data.counts[at][word], data.lengths[at])

    def idf(word: str) -> float:
        return IDF[givens.idf](data.n, data.df[word])

    def result(weights: Weights) -> tuple[tuple[float, ...], ...]:
        return asked.cells(lambda word, at: weights.weight.get((word, at), 0.0))

    working = work(lambda keep: weigh(cells, tf, idf, normalise, keep), result)
    what = asked.description("tf-idf weight")
    rule = (
        f"Use tf = {_TF[givens.tf].format(c='count', length='tokens in the document')}"
        f"{' (0 for a count of 0)' * (givens.tf == 'sublinear')} and idf = {_IDF[givens.idf].format(n='N', df='df')}"
        f"{', then scale each document to Euclidean length 1' if normalise else ''}."
    )
    mistakes = (
        Mistake(slip, asked.value(result(weigh(cells, wrong_tf or tf, wrong_idf or idf, normalise))), say)
        for slip, wrong_tf, wrong_idf, say in _slips(givens, data)
    )
    return Question(
        prompt=(para(f"Find {what}. {working.instruction}\n{rule}{asked.order}"), data.shown),
        answers=(working.number("Weight") if asked.is_one_cell else working.grid("Weights", *asked.labels),),
        approach=phrases.approach(
            f"{counted(data.n, 'document')}, so N = {data.n}.",
            f"T{what[1:]}.",
            r"w = \mathrm{tf} \times \mathrm{idf}",
            "tf rewards use in this document, and idf discounts a word that many documents share.",
        ),
        steps=_steps(givens, data, asked, working.shown),
        mistakes=tuple(mistakes),
    )


def _from_text(givens: Givens) -> _Collection:
    documents = inputs.documents(givens.text, givens.tokens)
    counts = list(map(Counter, documents))
    df = Counter(chain.from_iterable(counts))
    return _Collection(counts, list(map(len, documents)), df, len(documents), phrases.corpus(documents, "d"))


def _from_counts(givens: Givens) -> _Collection:
    rows = inputs.counts(givens.counts)
    columns = list(zip(*rows, strict=True))
    terms = inputs.names(givens.row_names, len(rows), "rows", "t")
    present = [sum(map(bool, row)) for row in rows]
    n = len(columns) if givens.n is None else givens.n
    inputs.require(givens.df or n == len(columns), "with --n, give each term's --df too.")
    inputs.require(givens.n is not None or not givens.df or len(columns) > 1, "with --df, give --n too.")
    whole = len(rows) > 1 and not givens.df  # an excerpt of a table does not show how long its documents are
    inputs.require(givens.length or givens.tf != "length" or whole, "--tf length needs --length here.")
    df = [*chain(*inputs.counts(givens.df, "df"))] if givens.df else present
    lengths = [*chain(*inputs.counts(givens.length, "length"))] if givens.length else list(map(sum, columns))
    inputs.require(len(df) == len(rows), f"there are {len(rows)} terms, but df has {len(df)} numbers.")
    inputs.require(len(lengths) == len(columns), f"there are {len(columns)} documents, but {len(lengths)} lengths.")
    for term, least, frequency in zip(terms, present, df, strict=True):
        inputs.require(frequency, f'"{term}" has df = 0, so its idf is undefined.')
        inputs.require(
            least <= frequency <= n, f'"{term}" has df = {frequency}, but it must be from {least} to N = {n}.'
        )
    inputs.require(all(map(int.__le__, map(sum, columns), lengths)), "a document is shorter than its counts.")

    shown: Block
    if len(rows) == len(columns) == 1:
        size = f", which has {lengths[0]} tokens" * (givens.tf == "length")
        shown = para(
            f'"{terms[0]}" occurs {phrases.times(rows[0][0])} in d1{size}. It is in {df[0]} of the {n} documents.'
        )
    else:
        names = [*(f"d{at}" for at in range(1, len(columns) + 1)), f"df of {n}"]
        body: list[tuple[object, ...]] = [(*row, frequency) for row, frequency in zip(rows, df, strict=True)]
        shown = phrases.table([*terms, "(tokens)"] if givens.tf == "length" else terms, names, [*body, (*lengths, "")])
    counts = [Counter(dict(zip(terms, column, strict=True))) for column in columns]
    return _Collection(counts, lengths, dict(zip(terms, df, strict=True)), n, shown)


def _steps(givens: Givens, data: _Collection, asked: Selection, shown: Weights) -> tuple[Step, ...]:
    if not shown.tf:
        return (phrases.step("Count", "The count is 0, so tf = 0 and the weight is 0."),)

    def each(line: Callable[[Cell], str], cells: list[Cell]) -> str:
        """A line per cell, named unless it is the only one."""
        if len(shown.tf) == 1:
            return line(cells[0])
        return phrases.lines(cells, lambda cell: f"{cell[0]} in d{cell[1] + 1}: {line(cell)}")

    def tf(cell: Cell) -> str:
        count = data.counts[cell[1]][cell[0]]
        worked = "" if givens.tf == "raw" else _TF[givens.tf].format(c=count, length=data.lengths[cell[1]]) + " = "
        return f"count = {count}, so tf = {worked}{shown.tf[cell]}"

    def idf(word: str) -> str:
        df = data.df[word]
        return f"df = {df}, so idf = {_IDF[givens.idf].format(n=data.n, df=df)} = {shown.idf[word]}"

    cells = sorted(shown.tf, key=lambda cell: cell[0] != asked.term)
    words = list(dict(cells))
    if len(words) == 1 and givens.text:
        found = [f"d{at}" for at, counts in enumerate(data.counts, 1) if words[0] in counts]
        rarity = f'"{words[0]}" is in {phrases.listed(found)}: {idf(words[0])}'
    else:
        rarity = phrases.lines(words, lambda word: f"{word}: {idf(word)}")
    absent = "\nA term that a document lacks has weight 0." * (len(cells) < len(asked.terms) * len(asked.documents))
    product = each(lambda cell: f"{shown.tf[cell]} × {shown.idf[cell[0]]} = {shown.product[cell]}", cells)
    steps = [
        phrases.each("Count in the document", each(tf, cells)),
        phrases.each("Count documents", rarity),
        phrases.each("Multiply", product + absent),
    ]
    if shown.norm:

        def length(at: int) -> str:
            squares = [f"{shown.product[cell]}²" for cell in cells if cell[1] == at]
            return f"d{at + 1}: √({phrases.joined(squares, ' + ')}) = {shown.norm[at]}"

        wanted = [cell for cell in cells if asked.term in ("", cell[0]) and shown.norm[cell[1]]]
        steps.append(phrases.each("Measure the vector", phrases.lines(list(shown.norm), length)))
        if wanted:
            scaled = each(lambda cell: f"{shown.product[cell]} / {shown.norm[cell[1]]} = {shown.weight[cell]}", wanted)
            steps.append(phrases.each("Divide by its length", scaled))
    return tuple(steps)


_Slip = tuple[str, Callable[[str, int], float] | None, Callable[[str], float] | None, str]


def _slips(givens: Givens, data: _Collection) -> list[_Slip]:
    """Each slip as the tf or the idf that it uses instead."""
    tf, idf, n, df, counts = TF[givens.tf], IDF[givens.idf], data.n, data.df, data.counts
    other: Idf = "ln" if givens.idf == "log10" else "log10"
    slips: list[_Slip] = []
    if givens.text:
        total: Counter[str] = Counter()
        for document in counts:
            total.update(document)
        say = "You counted occurrences for df. It counts the documents that hold the term."
        slips.append(("occurrences-as-df", None, lambda word: idf(n, total[word]), say))
        say = "You counted the term in the whole corpus for tf. Count it in this document only."
        slips.append(("corpus-count-as-tf", lambda word, at: tf(total[word], data.lengths[at]), None, say))
    say = f"You took {_IDF[other].partition('(')[0]} for idf. This problem uses {_IDF[givens.idf].partition('(')[0]}."
    smooth = givens.idf == "smooth"
    slips.append(("log-base", None, lambda word: IDF[other](n + smooth, df[word] + smooth) + smooth, say))
    if givens.tf == "log":
        say = "You took ln for tf and idf. tf uses log₁₀ here."
        slips.append(
            (
                "log-base-both",
                lambda word, at: math.log1p(counts[at][word]),
                lambda word: IDF["smooth" if smooth else "ln"](n, df[word]),
                say,
            )
        )
    if givens.tf in ("log", "sublinear"):
        say = f"You dropped the 1 from tf = {_TF[givens.tf].format(c='count')}."
        slips.append(("plus-one-dropped", lambda word, at: math.log10(counts[at][word]), None, say))
    if smooth:
        say = "You dropped the + 1 that follows the logarithm in idf."
        slips.append(("idf-plus-one-dropped", None, lambda word: idf(n, df[word]) - 1, say))
    if givens.tf == "length":
        say = "You divided the count by df. tf divides it by the number of tokens in the document."
        slips.append(("count-over-df", lambda word, at: counts[at][word] / df[word], None, say))
    slips.append(("idf-inverted", None, lambda word: idf(df[word], n), "You took df/N. idf has N on top."))
    return slips
