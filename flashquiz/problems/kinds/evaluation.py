"""Judge a classifier by precision, recall and F1, or a ranking by average precision."""

from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Literal

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Matrix, Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import confusion
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.answers import as_cells, shape
from flashquiz.question.blocks import para
from flashquiz.question.model import Question

_TWO = ("spam other", "toxic harmless", "name other", "positive negative", "urgent routine")
_THREE = ("positive neutral negative", "urgent normal spam", "person place firm", "sport politics science")


@dataclass(frozen=True)
class Givens:
    confusion: Matrix = given((), 'Counts, with the positive class first, such as "3 5; 4 20".')
    classes: str = given("", "Their names.", needs="confusion", goes_with="confusion")
    gold: Literal["rows", "columns"] = given("rows", "Where the true classes are.", goes_with="confusion")
    average: Literal["none", "macro", "micro"] = given(
        "none", "none scores the first class alone.", goes_with="confusion"
    )
    f1_of_means: bool = given(
        False, "Macro F1 comes from the mean precision and recall, and not from each class's F1.", goes_with="average"
    )
    relevant: Vector = given((), 'Instead: 1 or 0 for each result of a ranking, such as "1 0 1".')
    total: int | None = given(
        None, "All the relevant documents. Default: those in the ranking.", needs="relevant", goes_with="relevant"
    )

    def __post_init__(self) -> None:
        inputs.require_one(confusion=self.confusion, relevant=self.relevant)
        if self.relevant:
            inputs.require(set(self.relevant) <= {0, 1}, "`relevant` must hold only 1 and 0.")
            inputs.require(len(self.relevant) <= limits.RANKS, f"a ranking can have at most {limits.RANKS:,} results.")
            found = sum(self.relevant)
            inputs.require(
                self.total is None or self.total >= found, f"the `total` is below the {found} in the ranking."
            )
            inputs.require(self.total or found, "nothing is relevant, so average precision is undefined.")
        else:
            height, width = shape(self.confusion)
            inputs.require(height == width > 1, "`confusion` must be square, with a row and a column for each class.")
            inputs.require_counts(chain(*self.confusion), "`confusion`")
            inputs.require(any(chain(*self.confusion)), "`confusion` holds only zeros.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 scores one class, level 2 a ranking, and level 3 averages over three classes."""
    average = pinned.get("average") or (rng.choice(("macro", "macro", "macro", "micro")) if level == 3 else "none")
    if "confusion" in pinned or "relevant" in pinned:
        return {"average": average}
    if level == 2 and not pinned.keys() & {"average", "gold"}:
        count = rng.between(8, 14)
        hits = rng.sample(range(count), rng.between(3, 5))
        return {
            "relevant": tuple(int(at in hits) for at in range(count)),
            "total": len(hits) + rng.choice((0, 1, 2, 3)),
        }
    if average == "none":
        cells = [[rng.between(4, 18), rng.between(1, 10)], [rng.between(1, 10), rng.between(20, 70)]]
    else:
        cells = [[rng.between(5, 16) if i == j else rng.between(0, 4) for j in range(3)] for i in range(3)]
    classes, gold = rng.choice(_TWO if average == "none" else _THREE), rng.choice(("rows", "rows", "columns"))
    return {"confusion": as_cells(cells), "classes": classes, "gold": gold, "average": average}


def is_instructive(givens: Givens, question: Question) -> bool:
    if givens.relevant:
        return question.exposes("every-rank") and question.answers[-1].value.denominator < 10**4
    return question.exposes("other-average" if givens.average == "micro" else "swapped")


def solve(givens: Givens) -> Question:
    return _ranking(givens) if givens.relevant else _classifier(givens)


def _classifier(givens: Givens) -> Question:
    size = len(givens.confusion)
    names = inputs.names(givens.classes or ("positive negative" if size == 2 else ""), size, "classes", "c")
    cells = givens.confusion if givens.gold == "rows" else as_cells(zip(*givens.confusion, strict=True))
    counts = confusion.Confusion(names, cells, givens.f1_of_means)
    method = {"none": confusion.one_class, "macro": confusion.macro, "micro": confusion.micro}[givens.average]
    solved = Solved(partial(method, counts))
    what = f'precision, recall and F1 for the class "{names[0]}"'
    if givens.average != "none":
        what = f"{givens.average}-averaged precision, recall and F1"
    rule = ""
    if givens.average == "macro":
        rule = (
            " Take F1 from the mean precision and recall."
            if givens.f1_of_means
            else " For F1, average the classes' own F1 scores."
        )
    if not all(map(any, (*cells, *zip(*cells, strict=True)))):
        rule += " Take 0/0 as 0."
    true, said = ("Rows", "columns") if givens.gold == "rows" else ("Columns", "rows")
    return solved.question(
        prompt=(
            para(f"{true} are the true classes, and {said} are what a classifier predicted."),
            phrases.table(names, names, givens.confusion),
            para(f"Find {what}.{rule} {solved.instruction}"),
        ),
        approach=phrases.approach(
            f"A confusion matrix of {size} classes.",
            f"The {what}.",
            r"P = \frac{TP}{TP + FP},\quad R = \frac{TP}{TP + FN},\quad F_1 = \frac{2PR}{P + R}",
            "Precision is the share of predictions that were right, and recall the share of true cases that were found."
            + {"macro": " Macro averages the classes' scores.", "micro": " Micro pools their counts."}.get(
                givens.average, ""
            ),
        ),
    )


def _ranking(givens: Givens) -> Question:
    ranks = [rank for rank, is_relevant in enumerate(givens.relevant, 1) if is_relevant]
    total = givens.total or len(ranks)
    solved = Solved(partial(calculate, ranks, len(givens.relevant), total))
    results = phrases.joined(givens.relevant, " ", show=lambda is_relevant: "R" if is_relevant else "N")
    return solved.question(
        prompt=(
            para("A search returns these results, best first. R is relevant, and N is not."),
            para(results),
            para(
                f"The collection has {counted(total, 'relevant document')} in all. "
                "Find the average precision over them. "
                f"{solved.instruction}"
            ),
        ),
        approach=phrases.approach(
            f"A ranking of {len(givens.relevant)} results.",
            "Its average precision.",
            r"\mathrm{AP} = \frac{1}{R} \sum_{k \text{ relevant}} P@k",
            "Each of the R relevant documents scores the precision down to its rank. One that is never found scores 0.",
        ),
    )


def calculate(ranks: list[int], count: int, total: int, work: Working) -> None:
    names, hint = [f"rank {rank}" for rank in ranks], "At each relevant result, what share so far is relevant?"
    shares = [ratio(found, rank) for found, rank in enumerate(ranks, 1)]
    slips = {RECIPROCALS: [ratio(1, rank) for rank in ranks]}
    precisions = work.vector("Precisions", names, shares, hint, slips, notation=PROBABILITY) if ranks else []
    if ranks:
        work.step("Find the precision at each", lambda: phrases.named_lines(names, lambda at: f"{at + 1}/{ranks[at]}"))
    added = sum(precisions)
    average = work.number("Average precision", ratio(added, total), "Share their sum among all the relevant.", {
        BY_FOUND: lambda: ratio(added, len(ranks)),
        BY_RESULTS: ratio(added, count),
        EVERY_RANK: lambda: ratio(sum(ratio(sum(it <= k for it in ranks), k) for k in range(1, count + 1)), count),
        PLAIN_PRECISION: ratio(len(ranks), count),
    }, asked=True, notation=PROBABILITY)  # fmt: skip
    work.step("Average", lambda: f"({phrases.joined(precisions, ' + ') or 0}) / {total} = {confusion.written(average)}")


EVERY_RANK = common_slip("every-rank", "You averaged the precision at every rank. Only relevant results count.")
BY_FOUND = common_slip("by-found", "You divided by the relevant results found. Divide by all in the collection.")
BY_RESULTS = common_slip("by-results", "You divided by the number of results. Divide by the number of relevant ones.")
RECIPROCALS = slip("reciprocals", "You took 1/rank. Count every relevant result so far on top.")
PLAIN_PRECISION = slip("plain-precision", "That is the precision of the whole list, which ignores its order.")

EXAMPLE = '--confusion "3 5; 4 20"'
KIND = Kind(13, EXAMPLE, Givens, sample, solve, is_instructive)
