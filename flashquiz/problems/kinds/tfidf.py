"""Weight a term by its use in one document and its rarity in all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens
from flashquiz.nlp.weights import IDF_WRITTEN, TF_WRITTEN, Idf, Tf
from flashquiz.problems import inputs, phrases, shapes
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Matrix, Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.selection import Selection, select
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import collection, weighting
from flashquiz.problems.topics.weighting import Weighing
from flashquiz.problems.working import Working, slip
from flashquiz.question.answers import Grid
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real

# By level, the chance of a term whose idf is 0. Once dull draws are turned down, each comes to about 1 in 8.
_IN_EVERY_DOCUMENT = {1: 0.11, 2: 0.09, 3: 0.16}


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("document")
    counts: Matrix = given((), 'Instead of text: counts, terms by documents, such as "1 0; 4 2".')
    row_names: str = given("", "The terms of those rows.", needs="counts")
    df: Vector = given((), "Each term's document frequency. Default: from the counts.", needs="counts")
    n: int | None = given(None, "N, the number of documents. Default: from the counts.", needs="counts")
    length: Vector = given((), "Each document's number of tokens. Default: from the counts.", needs="counts")
    tf: Tf = given("log", "log10(1+c), c/length, c, or 1+log10 c.")
    idf: Idf = given("log10", "The base of log(N/df); smooth: ln((1+N)/(1+df))+1; plus-one: ln(N/df)+1.")
    norm: Literal["none", "l2"] = given("none", "l2 scales each document's vector to length 1.")
    term: str = given("", "Ask only for this term.", needs="text counts")
    document: int | None = given(None, "Ask only for this document, counted from 1.", needs="text counts")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_one(text=self.text, counts=self.counts)
        extras = self.df or self.length or self.row_names or self.n is not None
        inputs.require(self.counts or not extras, "`df`, `n`, `length` and `row-names` go with `counts`.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 gives the counts. Level 2 asks for a term's weights in a text, and level 3 for a document's vector."""
    tf, idf = rng.choice((("log", "log10"), ("length", "ln")))
    drawn: dict[str, object] = {"tf": tf, "idf": idf}
    if level == 3 and "counts" not in pinned:
        drawn["norm"] = rng.choice(("none", "l2"))
    is_everywhere, scales = rng.chance(_IN_EVERY_DOCUMENT[level]), pinned.get("norm") == "l2"
    if "counts" in pinned:
        return drawn
    if "text" in pinned:
        return drawn | _part_of_text(rng, level, pinned)
    if level == 3:
        return drawn | _one_document(rng, is_everywhere)
    if level == 2 or scales:
        return drawn | _one_term(rng, is_everywhere, is_one_cell=is_everywhere or scales or rng.chance(0.2))
    return drawn | _one_count(rng, is_everywhere, needs_length=pinned.get("tf", tf) == "length")


def _one_count(rng: Rng, is_everywhere: bool, *, needs_length: bool) -> dict[str, object]:
    n = rng.choice((20, 40, 50, 80, 100, 200, 500, 1000))
    term = rng.choice(("the", "of", "and")) if is_everywhere else shapes.slots(rng)["A"]
    return {
        "counts": ((rng.between(2, 8),),),
        "df": (n if is_everywhere else rng.between(2, n // 3),),
        "n": n,
        "length": (rng.choice((25, 40, 50, 80, 100)),) if needs_length else (),
        "row_names": term,
        "term": term,
        "document": 1,
    }


def _one_term(rng: Rng, is_everywhere: bool, *, is_one_cell: bool) -> dict[str, object]:
    n = rng.between(4, 6)
    df = n if is_everywhere else rng.between(2, min(4, n - 1))
    # Two repeats at least, or counting occurrences for df would tie with adding 1 to it.
    most = rng.between(2, 3)
    present = [most, rng.between(4 - most, 2), *(rng.choice((1, 1, 2, 3)) for _ in range(df - 2))]
    counts = rng.shuffled(present + [0] * (n - df))
    term, text = shapes.mentioning(rng, counts)
    return {"text": text, "term": term, "document": counts.index(most) + 1 if is_one_cell else None}


def _one_document(rng: Rng, is_everywhere: bool) -> dict[str, object]:
    """A long document among short ones, with at most eight words in all."""
    long = rng.choice(shapes.FEW_WORDS)
    short = ["A V O", "A V Q", "A M B", "B M A", "C M A", "A M C"]
    if is_everywhere:
        others = rng.sample(short, rng.between(3, 4))
    else:
        apart = rng.choice((("A M B", "C V O"), ("C M A", "B V Q"), ("B M C", "A V O")))  # these share no word
        others = [*apart, *rng.sample([it for it in (*short, "B V O", "C V Q") if it not in apart], rng.between(1, 2))]
    chosen = rng.shuffled((long, *others))
    return {"text": shapes.filled(shapes.slots(rng), chosen), "document": chosen.index(long) + 1}


def _part_of_text(rng: Rng, level: int, pinned: Pinned) -> dict[str, object]:
    document = pinned.get("document") or rng.between(1, len(pinned["text"]))
    if level == 3:
        return {"document": document}
    tokens = inputs.documents(pinned["text"][document - 1 : document], inputs.pinned_tokens(pinned))[0]
    repeated = [word for word in tokens if word != "and" and tokens.count(word) > 1]
    return {"document": document, "term": rng.choice(repeated or tokens)}


def is_instructive(givens: Givens, question: Question) -> bool:
    (answer,) = question.answers
    is_document = isinstance(answer, Grid) and givens.text and not givens.term
    weights = answer.numbers()
    if is_document and (len(weights) > 8 or sum(map(bool, weights)) < 3):  # long, or mostly zeros
        return False
    if any(weights) and not question.exposes("idf-only"):
        return False
    return question.exposes("tf-only", "occurrences-as-df" if givens.text else "idf-no-log")


def solve(givens: Givens) -> Question:
    if givens.text:
        data = collection.from_text(givens.text, givens.tokens)
    else:
        table = givens.counts, givens.row_names, givens.df, givens.n, givens.length
        data = collection.from_counts(*table, needs_lengths=givens.tf == "length")
    asked = _selection(givens, data)
    scales = givens.norm == "l2"
    places = [
        (term, at)
        for at in asked.documents
        if not asked.term or data.counts[at][asked.term]
        for term in (data.counts[at] if scales and asked.term else asked.terms)
        if data.counts[at][term]
    ]
    needed = max(len(places), len(asked.terms) * len(asked.documents))
    advice = "Ask for one `term` in one `document`."
    inputs.require(
        needed <= limits.WEIGHTS, f"this needs {needed:,} weights, and the limit is {limits.WEIGHTS:,}. {advice}"
    )
    places.sort(key=lambda place: place[0] != asked.term)
    cells = Weighing(data, places or [(asked.terms[0], asked.documents[0])], givens.tf, givens.idf, scales)
    solved = Solved(partial(calculate, cells, asked), log_base=cells.log_base)

    what = asked.description("tf-idf weight")
    tf = TF_WRITTEN[givens.tf].format(c="count", length="tokens in the document")
    zero = " (0 for a count of 0)" if givens.tf == "sublinear" else ""
    scaling = ", then scale each document to Euclidean length 1" if scales else ""
    rule = f"Use tf = {tf}{zero} and idf = {IDF_WRITTEN[givens.idf].format(n='N', df='df')}{scaling}."
    return solved.question(
        prompt=(para(f"Find {what}. {solved.instruction}\n{rule}{asked.order}"), data.shown),
        approach=phrases.approach(
            f"{counted(data.n, 'document')}, so N = {data.n}.",
            phrases.sentence(what),
            r"w = \mathrm{tf} \times \mathrm{idf}",
            "tf rewards use in this document, and idf discounts a word that many documents share.",
        ),
    )


def _selection(givens: Givens, data: collection.Collection) -> Selection:
    terms, term, document = list(data.df), givens.term, givens.document
    if term and givens.text:
        term = inputs.word(term, data.df, givens.tokens)
    elif term:
        term = terms[inputs.position(term, terms, "among the rows")]
    if len(terms) == len(data.counts) == 1:
        term, document = terms[0], 1 if document is None else document
    return select(terms, len(data.counts), term, document)


def calculate(cells: Weighing, asked: Selection, work: Working) -> None:
    counts = weighting.counts(work, cells)
    df = weighting.document_frequencies(work, cells)
    tf = weighting.term_frequencies(work, cells, counts)
    idf = weighting.inverse_document_frequencies(work, cells, df)

    pairs = list(zip(tf, idf, strict=True))
    weights: Sequence[Real] = [float(a * b) for a, b in pairs]
    weights = work.chosen(weights, {
        TF_ONLY: lambda: list(map(float, tf)),
        IDF_ONLY: lambda: idf,
        ADDED: lambda: [a + b for a, b in pairs],
        DIVIDED: lambda: [a / b for a, b in pairs],
    })  # fmt: skip
    hint = "Each weight combines the term's tf with its idf."
    products = work.vector("tf × idf", cells.names, weights, hint) if cells.scales else list(map(work.rounded, weights))
    has_zeros = len(cells.places) < len(asked.terms) * len(asked.documents)
    absent = "\nA term that a document lacks has weight 0." if has_zeros else ""
    labels = ["tf × idf"] if cells.scales else ["Weight", "Weights"]
    work.step("Multiply", lambda: cells.lines(lambda at: f"{tf[at]} × {idf[at]} = {products[at]}") + absent, of=labels)

    if cells.scales:
        weights, hint = weighting.scaled(work, cells, products, asked.term), "Scale by the length of the document."
    by_place = dict(zip(cells.places, weights, strict=True))
    asked.answer(work, "Weight", asked.cells(lambda term, at: by_place.get((term, at), 0.0)), hint)


TF_ONLY = slip("tf-only", "That is tf alone. Multiply it by idf.")
IDF_ONLY = slip("idf-only", "That is idf alone. Multiply it by tf.")
ADDED = slip("added", "You added tf and idf. The weight is their product.")
DIVIDED = slip("divided-by-idf", "You divided by idf. It is already an inverse, so multiply.")

EXAMPLE = '--text "cats chase mice and cats eat" --text "dogs chase balls" --term cats --document 1'
KIND = Kind(24, EXAMPLE, Givens, sample, solve, is_instructive)
