"""Find the cheapest way to turn one word into another."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Literal

import regex

from flashquiz import limits
from flashquiz.nlp import edits
from flashquiz.nlp.edits import Costs, Edit
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.spellings import SPELLINGS
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.blocks import Block, Strong, Table, Text, para
from flashquiz.question.model import Question

EMPTY, GAP = "#", "*"
DRAWN = 15  # the most letters of a word whose table is drawn
_DISTANCES = {  # by level, and for a substitution of 1 and of more
    1: ((1, 3, 3, 4), (2, 3, 4, 4, 5, 5, 6, 6)),
    2: ((3, 3, 4, 5), (4, 5, 6, 6, 7, 7, 8, 8, 9)),
    3: ((4, 5, 6, 7), (5, 6, 7, 8, 8, 9, 9, 10, 11)),
}


@dataclass(frozen=True)
class Givens:
    source: str = given("", "The word to start from.", needs="target")
    target: str = given("", "The word to reach.", needs="source")
    substitution: int = given(1, "The cost of a substitution. Inserting and deleting cost 1.")
    transposition: bool = given(False, "Swapping two neighbours is one edit too, which costs 1.")
    unit: Literal["letters", "words"] = given("letters", "What is edited.")

    def __post_init__(self) -> None:
        inputs.require(self.source or self.target, "give the `source` and the `target`.")
        inputs.require(self.substitution >= 1, "a `substitution` must cost at least 1.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """The words have three or four letters at level 1, five or six at level 2, and seven or eight at level 3."""
    cost = pinned.get("substitution") or rng.choice((1, 2, 2))
    if "source" in pinned:
        return {"substitution": cost}
    wanted = rng.choice(_DISTANCES[level][cost > 1])  # chosen first, so that no distance is a good guess
    pairs = (rng.sample(SPELLINGS[level], 2) for _ in range(200))
    for source, target in pairs:
        if set(source) & set(target) and edits.fill(source, target, Costs(cost))[-1][-1] == wanted:
            break
    between = " " if pinned.get("unit") == "words" else ""
    return {"source": between.join(source), "target": between.join(target), "substitution": cost}


def is_instructive(givens: Givens, question: Question) -> bool:
    wrong = {values["Distance"] for values in question.slips.values()} - {question.answers[-1].value}
    return len(wrong) > 1 and (question.exposes("by-position") or question.exposes("other-cost"))


def solve(givens: Givens) -> Question:
    source, target = (_pieces(text, givens.unit) for text in (givens.source, givens.target))
    costs = Costs(givens.substitution, swap=1 if givens.transposition else None)
    solved = Solved(partial(calculate, source, target, edits.fill(source, target, costs), costs))
    between = " " if givens.unit == "words" else ""
    start, end = (phrases.joined(pieces, between) for pieces in (source, target))
    swap = ", and so does swapping two neighbours" if costs.swap else ""
    return solved.question(
        prompt=(
            para(f'Find the minimum edit distance from "{start}" to "{end}"{", word by word" if between else ""}.'),
            para(f"An insertion or a deletion costs 1{swap}. A substitution costs {costs.substitution}."),
        ),
        approach=phrases.approach(
            f"A source of {len(source)} {givens.unit}, and a target of {len(target)}.",
            "The least total cost of edits that turn one into the other.",
            r"D_{i,j} = \min(D_{i-1,j} + 1,\ D_{i,j-1} + 1,\ D_{i-1,j-1} + s)",
            "Each cell turns the start of the source into the start of the target. Its last edit deletes (from above), "
            f"inserts (from the left) or goes diagonally, where s is 0 for a match and otherwise {costs.substitution}."
            + (" A swap comes from two cells up the diagonal." if costs.swap else ""),
        ),
    )


def _pieces(text: str, unit: str) -> list[str]:
    most = limits.EDIT_LETTERS
    text = text[: 50 * most]
    pieces = text.split() if unit == "words" else regex.findall(r"\X", text)  # a letter keeps its accents
    inputs.require(len(pieces) <= most, f"the `source` and the `target` can have at most {most:,} {unit} each.")
    return pieces


def calculate(source: list[str], target: list[str], true: edits.Table, costs: Costs, work: Working) -> None:
    def misread(**changed: int) -> edits.Table:
        return edits.fill(source, target, costs._replace(**changed))

    rows, columns = (phrases.distinct([EMPTY, *pieces]) for pieces in (source, target))
    table = work.chosen(true, {
        OTHER_COST: lambda: misread(substitution=2 if costs.substitution == 1 else 1),
        MATCH_CHARGED: lambda: misread(match=1),
        EDGES_ZERO: lambda: misread(edge=0),
    })  # fmt: skip
    last = table[-1][-1]
    if len(rows) * len(columns) <= limits.ANSWER_CELLS:
        hint = "The first row and column count up. Each other cell is the cheapest of three ways in."
        last = int(work.matrix("Table", rows, columns, table, hint)[-1][-1])

    if work.shows_steps:
        path = edits.alignment(source, target, true, costs)
        if max(len(source), len(target)) <= DRAWN:
            how = "Go row by row. The brackets mark a cheapest path, traced back from the last cell."
            work.step("Fill the table", lambda: how, lambda: _drawn(rows, columns, true, path))
            work.step("Align", lambda: f"{GAP} is a gap. Other alignments may cost the same.", lambda: _aligned(path))
        work.step("Add up", lambda: _total(path, costs), of=["Distance"])

    in_place = sum(costs.substitution if a and b else 1 for a, b in zip_longest(source, target) if a != b)
    work.number("Distance", last, "Which cell covers the whole of both?", {BY_POSITION: in_place}, asked=True)


def _drawn(rows: Sequence[str], columns: Sequence[str], table: edits.Table, path: list[Edit]) -> Block:
    on_path = {(0, 0), *(edit.cell for edit in path)}

    def cell(i: int, j: int) -> Text:
        return Strong(f"[{table[i][j]}]") if (i, j) in on_path else str(table[i][j])

    body = tuple((name, *(cell(i, j) for j in range(len(columns)))) for i, name in enumerate(rows))
    return Table(("", *columns), body, labelled=True)


def _aligned(path: list[Edit]) -> Block:
    marks = {"keep": "", "substitute": "s", "delete": "d", "insert": "i", "swap": "t"}
    top = [" ".join(edit.source) or GAP for edit in path]
    bottom = [" ".join(edit.target) or GAP for edit in path]
    return Table(("from", *top), (("to", *bottom), ("edit", *(marks[edit.name] for edit in path))), labelled=True)


def _total(path: list[Edit], costs: Costs) -> str:
    names = {
        "substitute": "Substitutions (s)",
        "delete": "Deletions (d)",
        "insert": "Insertions (i)",
        "swap": "Swaps (t)",
    }
    counts = Counter(edit.name for edit in path if edit.name != "keep")
    if not counts:
        return "No edit: 0"
    each = {name: costs.substitution if name == "substitute" else 1 for name in counts}
    tally = "".join(f"{names[name]}: {count}\n" for name, count in counts.items())
    terms = " + ".join(f"{count} × {each[name]}" for name, count in counts.items())
    return f"{tally}Cost: {terms} = {sum(count * each[name] for name, count in counts.items())}"


OTHER_COST = common_slip("other-cost", "You took another cost for a substitution. Use the one that the question gives.")
BY_POSITION = common_slip("by-position", "You compared place by place. Inserting or deleting can line the rest up.")
MATCH_CHARGED = slip("match-charged", "You charged for letters that match. That diagonal step is free.")
EDGES_ZERO = slip("edges-zero", "You began the first row and column with zeros. They count up: 0, 1, 2 and so on.")

EXAMPLE = "--source intention --target execution --substitution 2"
KIND = Kind(12, EXAMPLE, Givens, sample, solve, is_instructive)
