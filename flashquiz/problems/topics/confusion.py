"""From a confusion matrix to precision, recall and F1, and the slips on the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from flashquiz.nlp.vectors import dot, ratio
from flashquiz.problems import phrases
from flashquiz.problems.working import PROBABILITY, Slips, Working, common_slip, slip
from flashquiz.question.answers import Cells, Number
from flashquiz.question.rounding import Real


@dataclass(frozen=True)
class Confusion:
    names: list[str]
    cells: Cells  # with the true classes in rows
    f1_of_means: bool

    @property
    def hits(self) -> list[Real]:
        return [row[at] for at, row in enumerate(self.cells)]

    @property
    def true(self) -> list[Real]:
        return [sum(row) for row in self.cells]

    @property
    def predicted(self) -> list[Real]:
        return [sum(column) for column in zip(*self.cells, strict=True)]

    @property
    def accuracy(self) -> Real:
        return _share(sum(self.hits), sum(self.true))

    def scores(self, totals: Sequence[Real]) -> list[Real]:
        return list(map(_share, self.hits, totals))


def written(value: Real) -> str:
    return str(Number("", value))


def one_class(counts: Confusion, work: Working) -> None:
    tp = counts.hits[0]
    fp, fn = counts.predicted[0] - tp, counts.true[0] - tp
    hint = "Which were rightly put in this class, which were wrongly put in it, and which were missed?"
    slips: Slips[Sequence[Real]] = {SWAPPED: (tp, fn, fp)}
    _from_counts(
        work, work.vector("Counts", ("TP", "FP", "FN"), (tp, fp, fn), hint, slips), {ACCURACY: counts.accuracy}
    )


def micro(counts: Confusion, work: Working) -> None:
    tp = sum(counts.hits)
    wrong = sum(counts.true) - tp
    hint = "Add up over the classes. Each error is one class's FP, and another's FN."
    slips: Slips[Sequence[Real]] = {
        ERRORS_TWICE: (tp, 2 * wrong, 2 * wrong),
        FIRST_CLASS: (counts.hits[0], counts.predicted[0] - counts.hits[0], counts.true[0] - counts.hits[0]),
    }
    pooled = work.vector("Pooled counts", ("TP", "FP", "FN"), (tp, wrong, wrong), hint, slips)
    work.step("Pool the classes", lambda: "TP is the diagonal's sum. Every other count is an FP, and an FN too.")
    _from_counts(work, pooled, {OTHER_AVERAGE: _mean(counts.scores(counts.predicted))})


def _from_counts(work: Working, counts: Sequence[Real], slips: Slips[Real]) -> None:
    tp, fp, fn = counts
    work.step("Count", lambda: f"TP = {tp}, FP = {fp}, FN = {fn}")
    precision = _answer(work, "Precision", _share(tp, tp + fp), "How many of the predictions were right?", slips)
    work.step("Precision", lambda: f"{tp} / ({tp} + {fp}) = {written(precision)}" if tp + fp else "0/0 counts as 0.")
    recall = _answer(work, "Recall", _share(tp, tp + fn), "How many of the true cases were found?")
    work.step("Recall", lambda: f"{tp} / ({tp} + {fn}) = {written(recall)}" if tp + fn else "0/0 counts as 0.")
    _f1(work, precision, recall)


def macro(counts: Confusion, work: Working) -> None:
    names = counts.names
    predicted, true = work.unless((counts.predicted, counts.true), {SWAPPED: (counts.true, counts.predicted)})

    def by_class(noun: str, totals: Sequence[Real], whole: str) -> tuple[Sequence[Real], Real]:
        hint = f"For each class, what share of {whole} is on the diagonal?"
        each = work.vector(f"{noun} by class", names, counts.scores(totals), hint, notation=PROBABILITY)
        weighted = _share(dot(each, counts.true), sum(counts.true))
        slips = {OTHER_AVERAGE: counts.accuracy} | ({WEIGHTED: weighted} if noun == "Precision" else {})
        mean = _answer(work, noun, _mean(each), "Every class counts the same.", slips)
        shares = phrases.joined(
            [f"{hit}/{total}" if total else "0" for hit, total in zip(counts.hits, totals, strict=True)], " + "
        )
        work.step(f"Average each class's {noun.lower()}", lambda: f"({shares}) / {len(names)} = {written(mean)}")
        return each, mean

    precisions, precision = by_class("Precision", predicted, "its predictions")
    recalls, recall = by_class("Recall", true, "its true cases")
    if counts.f1_of_means:
        _f1(work, precision, recall)
        return
    own = list(map(_harmonic, precisions, recalls))
    each = work.vector("F1 by class", names, own, "Combine each class's own two scores.", notation=PROBABILITY)
    work.step(
        "Find each class's F1",
        lambda: phrases.named_lines(names, lambda at: _combined(precisions[at], recalls[at], each[at])),
    )
    f1 = _answer(work, "F1", _mean(each), "Every class counts the same.", {F1_OF_MEANS: _harmonic(precision, recall)})
    work.step("Average them", lambda: f"({phrases.joined(each, ' + ')}) / {len(names)} = {written(f1)}")


def _f1(work: Working, precision: Real, recall: Real) -> None:
    f1 = _harmonic(precision, recall)
    slips = {ARITHMETIC: _mean((precision, recall)), TWO_DROPPED: ratio(f1, 2)}
    f1 = _answer(work, "F1", f1, "It is a mean that stays near the lower of the two.", slips)
    work.step("F1", lambda: _combined(precision, recall, f1))


def _combined(precision: Real, recall: Real, f1: Real) -> str:
    p, r = written(precision), written(recall)
    return f"2 × ({p}) × ({r}) / ({p} + {r}) = {written(f1)}" if f1 else "0, since nothing was found."


def _answer(work: Working, label: str, value: Real, hint: str, slips: Slips[Real] = None) -> Real:
    return work.number(label, value, hint, slips, asked=True, notation=PROBABILITY)


def _share(part: Real, whole: Real) -> Real:
    return ratio(part, whole) if whole else Fraction(0)


def _mean(values: Sequence[Real]) -> Real:
    return ratio(sum(values), len(values))


def _harmonic(precision: Real, recall: Real) -> Real:
    return _share(2 * precision * recall, precision + recall)


SWAPPED = common_slip("swapped", "You swapped precision and recall. Check which way the true classes run.")
ARITHMETIC = common_slip("arithmetic-mean", "You averaged precision and recall. F1 is their harmonic mean.")
TWO_DROPPED = common_slip("two-dropped", "You dropped the 2. F1 is 2PR / (P + R).")
OTHER_AVERAGE = common_slip(
    "other-average", "That is the other average. Micro pools counts, and macro averages scores."
)
ACCURACY = slip("accuracy", "That is the accuracy. Precision looks only at this class's predictions.")
ERRORS_TWICE = slip("errors-twice", "Your FP and FN are twice too large. Each is the number of errors.")
FIRST_CLASS = slip("first-class", "That is for the first class alone. Pool them all.")
WEIGHTED = slip("weighted", "You weighted the classes by their sizes. In a macro average they count the same.")
F1_OF_MEANS = slip("f1-of-means", "You combined the mean precision and recall. Average each class's own F1.")
