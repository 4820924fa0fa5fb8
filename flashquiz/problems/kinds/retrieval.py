"""Rank documents by the cosine between their tf-idf vectors and a query's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Literal

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens, fold, tokenise
from flashquiz.nlp.vectors import dot, length, settled
from flashquiz.nlp.weights import IDF, IDF_WRITTEN, TF, TF_WRITTEN, Idf, Tf
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Matrix, Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import collection
from flashquiz.problems.topics.collection import Collection
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.answers import as_cells
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real

_WEIGHTED = {
    "both": "Weight the documents and the query by tf × idf",
    "query": "Weight the query by tf × idf and the documents by tf alone",
    "documents": "Weight the documents by tf × idf and the query by tf alone",
    "neither": "Weight the documents and the query by tf alone",
}


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("document")
    counts: Matrix = given((), 'Instead of text: counts, terms by documents, such as "1 0; 4 2".')
    row_names: str = given("", "The terms of those rows.", needs="counts")
    df: Vector = given((), "Each term's document frequency. Default: from the counts.", needs="counts")
    n: int | None = given(None, "N, the number of documents. Default: from the counts.", needs="counts")
    query: str = given("", "The words to search for.", needs="text counts")
    tf: Tf = given("log", "log10(1+c), c/length, c, or 1+log10 c.")
    idf: Idf = given("log10", "The base of log(N/df), or as in tfidf.")
    idf_on: Literal["both", "query", "documents", "neither"] = given("both", "Which vectors idf weights.")
    norm: Literal["none", "l2"] = given("none", "As in tfidf. It changes no cosine.")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_one(text=self.text, counts=self.counts)
        inputs.require(
            self.counts or not (self.df or self.row_names or self.n), "`df`, `n` and `row-names` go with `counts`."
        )
        inputs.require(self.query.strip(), "give the `query`.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 compares raw counts, level 2 weights them by idf, and level 3 starts from text."""
    drawn = {"tf": "raw", "idf": rng.choice(("log10", "log2")), "idf_on": "neither" if level == 1 else "both"}
    if "text" in pinned or "counts" in pinned:
        words = " ".join(pinned.get("text", ())) or pinned.get("row_names") or "t1"
        return drawn | {"query": " ".join(rng.sample(tokenise(words, inputs.pinned_tokens(pinned)), 2))}
    actors = cast(rng, agents=2, verbs=2, objects=1, mutual=0)
    if level == 3:
        nouns = [*actors.agents, *rng.sample(sorted({noun for _, nouns in actors.theme.actions for noun in nouns}), 3)]
        text = tuple(" ".join(rng.choice(nouns) for _ in range(rng.between(3, 4))) for _ in range(3))  # of keywords
        return drawn | {"text": text, "query": " ".join(rng.sample(nouns, 2))}
    terms = [actors.agents[0], *actors.phrases[0]][: level + 1]
    counts = as_cells([rng.choice((0, 1, 1, 2, 3, 4)) for _ in range(3)] for _ in terms)
    drawn |= {"row_names": " ".join(terms), "query": " ".join(rng.sample(terms, rng.between(level, 2)))}
    if level == 1:
        return drawn | {"counts": counts}
    n, powers = (1000, (10, 100, 250)) if drawn["idf"] == "log10" else (64, (4, 8, 16, 32))
    return drawn | {"counts": counts, "n": n, "df": tuple(rng.sample(powers, 3))}


def is_instructive(givens: Givens, question: Question) -> bool:
    cosines = sorted(question.answers[0].numbers())
    are_apart = all(higher - lower > 0.02 for lower, higher in pairwise(cosines))
    has_length = all(next(each for each in question.checkpoints if each.label == "Lengths").numbers())
    return (
        are_apart and has_length and question.exposes("dot-only", *(("no-idf",) if givens.idf_on != "neither" else ()))
    )


def solve(givens: Givens) -> Question:
    if givens.text:
        data = collection.from_text(givens.text, givens.tokens)
    else:
        data = collection.from_counts(
            givens.counts, givens.row_names, givens.df, givens.n, Vector(()), needs_lengths=False
        )
    known = {fold(term, givens.tokens): term for term in data.df}
    typed = tokenise(givens.query, givens.tokens)
    query = Counter(known[word] for word in typed if word in known)
    inputs.require(query, "no word of the `query` is in the documents, so it has no direction.")
    needed = max(sum(map(len, data.counts)), len(query) * len(data.counts))
    inputs.require(needed <= limits.WEIGHTS, f"this needs {needed:,} weights, and the limit is {limits.WEIGHTS:,}.")
    solved = Solved(partial(calculate, givens, data, query))

    tf = TF_WRITTEN[givens.tf].format(c="count", length="tokens") + (
        " (0 for a count of 0)" if givens.tf == "sublinear" else ""
    )
    idf = "" if givens.idf_on == "neither" else f" and idf = {IDF_WRITTEN[givens.idf].format(n='N', df='df')}"
    dropped = " Drop a query word that no document has." if query.total() < len(typed) else ""
    cosines = solved.answers[0].numbers()
    ties = ", with ties in their own order" if len(set(cosines)) < len(cosines) else ""
    shown = data.shown
    if givens.counts and not idf:
        shown = phrases.table(list(data.df), phrases.numbered("d", len(data.counts)), givens.counts)
    return solved.question(
        prompt=(
            para(
                f'Find each document\'s cosine with the query "{phrases.joined(typed, " ")}", and then rank them, best '
                f"first{ties}. {solved.instruction}\n{_WEIGHTED[givens.idf_on]}, with tf = {tf}{idf}.{dropped}"
            ),
            shown,
        ),
        approach=phrases.approach(
            f"{counted(len(data.counts), 'document')}, and a query.",
            "Their cosines, and their order.",
            r"\cos(q, d) = \frac{q \cdot d}{|q| \times |d|}",
            "The query is one more vector. Only its terms add to a dot product, "
            "but all of a document's add to its length.",
        ),
    )


def calculate(givens: Givens, data: Collection, query: Counter[str], work: Working) -> None:
    names, terms = phrases.numbered("d", len(data.counts)), list(query)
    documents, wanted = _weights(givens, data, query, work)
    shared = [[document.get(term, 0) for term in terms] for document in documents]
    dots = work.vector("Dot products", names, [dot(wanted, each) for each in shared], "Only the query's terms count.")
    work.step(
        "Take the dot products",
        lambda: phrases.named_lines(names, lambda at: f"{phrases.products(wanted, shared[at])} = {dots[at]}"),
    )

    vectors = [list(wanted), *([each for each in document.values() if each] for document in documents)]
    hint = "Use Pythagoras on all of a vector's weights."
    sizes = work.vector("Lengths", ["query", *names], list(map(length, vectors)), hint, {
        SHARED_TERMS: lambda: list(map(length, (wanted, *shared))),
        QUERY_LENGTH_LEFT_OUT: lambda: [1.0, *map(length, vectors[1:])],
        NO_ROOTS: lambda: [length(vector) ** 2 for vector in vectors],
    })  # fmt: skip

    def measured(at: int) -> str:
        return f"√({phrases.joined(vectors[at], ' + ', phrases.LINES, lambda it: f'{it}²') or 0}) = {sizes[at]}"

    work.step("Measure each vector", lambda: phrases.named_lines(["query", *names], measured))
    inputs.require(sizes[0], "every word of the `query` has an idf of 0, so it has no direction.")
    found = [settled(each / (sizes[0] * size)) if size else 0.0 for each, size in zip(dots, sizes[1:], strict=True)]
    hint = "Compare each dot product with both lengths."
    cosines = work.vector("Cosines", names, found, hint, {DOT_ONLY: list(map(float, dots))}, asked=True)

    def divided(at: int) -> str:
        return f"{dots[at]} / ({sizes[0]} × {sizes[at + 1]}) = {cosines[at]}" if sizes[at + 1] else "0, with no weights"

    work.step("Divide", lambda: phrases.named_lines(names, divided))
    order = [names[at] for at in sorted(range(len(names)), key=lambda at: -cosines[at])]
    work.ordered("Ranking", order, "Which is nearest in direction?", {REVERSED: order[::-1]}, asked=True)
    work.step("Rank", lambda: f"From the largest cosine down: {phrases.joined(order)}.")


def _weights(
    givens: Givens, data: Collection, query: Counter[str], work: Working
) -> tuple[list[dict[str, Real]], Sequence[Real]]:
    """Of each document's terms, and of the query's."""
    terms, idf = list(data.df), dict[str, Real]()
    if givens.idf_on != "neither":
        values = [IDF[givens.idf](data.n, df) for df in data.df.values()]
        slips = {NO_IDF: lambda: [1.0] * len(terms), NO_LOG: lambda: [data.n / df for df in data.df.values()]}
        idf = dict(zip(terms, work.vector("idf", terms, values, "How rare is each term?", slips), strict=True))
        formula = IDF_WRITTEN[givens.idf]
        work.step(
            "Find each idf",
            lambda: phrases.lines(terms, lambda it: f"{it}: {formula.format(n=data.n, df=data.df[it])} = {idf[it]}"),
        )

    idf_on = work.unless(givens.idf_on, {QUERY_UNWEIGHTED: "documents"} if givens.idf_on == "both" else {})

    def weighted(counts: Counter[str], side: str) -> dict[str, Real]:
        has_idf, tokens = idf_on in ("both", side), counts.total()
        tf = {term: TF[givens.tf](count, tokens) for term, count in counts.items() if count}
        return {term: work.rounded(each * idf[term] if has_idf else each) for term, each in tf.items()}

    documents, wanted = [weighted(counts, "documents") for counts in data.counts], weighted(query, "query")
    if idf or givens.tf != "raw":
        names = ["query", *phrases.numbered("d", len(documents))]

        def cells() -> list[list[Real]]:
            return [[each.get(term, 0) for each in (wanted, *documents)] for term in terms[: phrases.LINES + 1]]

        work.step("Weight each count", lambda: "Each column is a vector.", lambda: phrases.table(terms, names, cells()))
    return documents, list(wanted.values())


DOT_ONLY = common_slip("dot-only", "Those are the dot products. Divide each by both lengths.")
SHARED_TERMS = common_slip("shared-terms", "You measured the documents on the query's terms. Use all of their own.")
NO_IDF = common_slip("no-idf", "You left out idf.")
QUERY_LENGTH_LEFT_OUT = slip(
    "query-length-left-out", "You left out the query's length. The order holds, but not the cosines."
)
QUERY_UNWEIGHTED = slip("query-unweighted", "You left idf out of the query. It is weighted as the documents are.")
NO_ROOTS = slip("no-roots", "You left out the square roots of the lengths.")
NO_LOG = slip("idf-no-log", "You left the logarithm out of idf.")
REVERSED = slip("reversed", "That is worst first. The largest cosine is the best match.")

EXAMPLE = '--text "cats chase mice" --text "dogs chase cats" --text "mice eat cheese" --query "cats mice"'
KIND = Kind(22, EXAMPLE, Givens, sample, solve, is_instructive)
