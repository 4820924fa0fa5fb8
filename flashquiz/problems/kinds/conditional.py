"""Find a conditional or joint probability from counts or equally likely outcomes."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Matrix, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import events
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.answers import as_cells
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real

# Rows and columns. The first row goes most with the first column, and so on.
_TABLES = (
    ("spam personal work", "link photo report"),
    ("positive negative neutral", "great awful average"),
    ("determiner verb noun", "first middle last"),
    ("news fiction law", "reported whispered hereby"),
    ("greeting question complaint", "short medium long"),
)


@dataclass(frozen=True)
class Givens:
    counts: Matrix = given((), 'A table of counts, such as "8 2; 5 15".')
    row_names: str = given("", "The names of its rows.", needs="counts", goes_with="counts")
    column_names: str = given("", "The names of its columns.", needs="counts", goes_with="counts")
    outcomes: str = given("", 'Instead of counts: equally likely outcomes, such as "1..6" or "HH HT TH TT".')
    event: str = given("", "A: some outcomes, or names of rows or columns.", needs="counts outcomes")
    condition: str = given("", "B, in the same form. Without it, the answer is P(A).", needs="counts outcomes")
    ask: Literal["conditional", "joint"] = given("conditional", "P(A | B), or P(A and B) in both orders.")

    def __post_init__(self) -> None:
        inputs.require_one(counts=self.counts, outcomes=self.outcomes)
        inputs.require(self.event.strip(), "name the event with `event`.")
        inputs.require(self.condition or self.ask == "conditional", "a joint probability needs `condition` too.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 has equally likely outcomes, level 2 a 2 × 2 table, and level 3 a 3 × 3 one and the joint too."""
    if "counts" in pinned or "outcomes" in pinned:
        return {}
    if level == 1:
        size, step = rng.between(10, 24), rng.between(2, 5)
        multiples, cut = range(step, size + 1, step), rng.between(3, size - 3)
        events = rng.shuffled((" ".join(map(str, multiples)), rng.choice((f"1..{cut}", f"{cut}..{size}"))))
        return {"outcomes": f"1..{size}", "event": events[0], "condition": events[1]}
    rows, columns = (names.split()[:level] for names in rng.choice(_TABLES))
    event, condition = rng.shuffled((rows, columns))
    counts = [[rng.between(13, 30) if i == j else rng.between(1, 12) for j in range(level)] for i in range(level)]
    return {
        "counts": as_cells(counts),
        "row_names": " ".join(rows),
        "column_names": " ".join(columns),
        "event": rng.choice(event),
        "condition": rng.choice(condition),
        "ask": "joint" if level == 3 else "conditional",
    }


def is_instructive(givens: Givens, question: Question) -> bool:
    shortcuts = ("reversed", "not-divided", "condition-ignored", "condition-alone", "whole-event", "complement")
    return question.answers[0].value not in (0, 1) and question.exposes(*shortcuts)


def solve(givens: Givens) -> Question:
    if givens.counts:
        space = events.from_counts(givens.counts, givens.row_names, givens.column_names, givens.event, givens.condition)
    else:
        space = events.from_outcomes(givens.outcomes, givens.event, givens.condition)
    inputs.require(
        sum(space.b), f"the condition has probability 0, so P({space.a_name} | {space.b_name}) is undefined."
    )
    inputs.require(
        sum(space.a) or givens.ask == "conditional", "the event has probability 0, so one order is undefined."
    )
    if givens.condition:
        solved = Solved(partial(calculate, space, givens.ask == "joint"))
        formula = r"P(A \mid B) = \frac{P(A \cap B)}{P(B)}"
        why = "Once the condition is known to hold, only its share of the outcomes is left to choose from."
    else:
        solved = Solved(partial(_one_event, space))
        formula, why = r"P(A) = \frac{\mathrm{count}(A)}{\mathrm{total}}", "Every item is equally likely to be picked."
    wanted = phrases.listed([answer.label for answer in solved.answers])
    return solved.question(
        prompt=(*space.shown, para(f"Find {wanted}. {solved.instruction}")),
        approach=phrases.approach(f"{space.total} equally likely picks.", f"{wanted}.", formula, why),
    )


def calculate(space: events.Space, with_joint: bool, work: Working) -> None:
    first, second, total = space.a_name, space.b_name, space.total
    b = _count(work, "Count the condition", second, space.b, total, "Which picks are still possible, once it holds?")
    both = _count(work, "Count both together", f"{first} and {second}", space.both, total, "Which picks meet both?")
    forward = _conditional(work, "Divide", f"P({first} | {second})", both, b, sum(space.a), total)
    if not with_joint:
        return

    a = _count(work, "Turn the condition round", first, space.a, total, "Now the other event is the condition.")
    backward = _conditional(work, "Divide again", f"P({second} | {first})", both, a, b, total)
    p_a, p_b = work.rounded(ratio(a, total)), work.rounded(ratio(b, total))
    hint = "Multiply one event's chance by the other's, given the first."
    joint = work.number(f"P({first} and {second})", p_b * forward, hint, asked=True, notation=PROBABILITY, slips={
        ASSUMED_INDEPENDENT: p_a * p_b,
        CONDITIONALS_MULTIPLIED: forward * backward,
        WRONG_MARGINAL: p_a * forward,
        OTHER_WRONG_MARGINAL: p_b * backward,
        ADDED: p_a + p_b,
        EITHER: ratio(a + b - both, total),
    })  # fmt: skip
    orders = ((second, first, b, forward), (first, second, a, backward))
    work.step(
        "Multiply, in either order",
        lambda: "\n".join(f"P({x}) × P({y} | {x}) = {size}/{total} × {p} = {joint}" for x, y, size, p in orders),
    )


def _one_event(space: events.Space, work: Working) -> None:
    count = _count(work, "Count", space.a_name, space.a, space.total, "Which picks belong to the event?")
    hint, odds = "What share of all the picks is that?", {ODDS: lambda: ratio(count, space.total - count)}
    work.number(f"P({space.a_name})", ratio(count, space.total), hint, odds, asked=True, notation=PROBABILITY)


def _count(work: Working, title: str, event: str, parts: list[int], total: int, hint: str) -> Real:
    count = work.number(f"count({event})", sum(parts), hint)
    added = f"{phrases.joined(parts, ' + ')} = " if len(parts) > 1 else ""
    work.step(title, lambda: f"{added}{count} of {total}, so P({event}) = {count}/{total}.")
    return count


def _conditional(work: Working, title: str, label: str, both: Real, given: Real, event: Real, total: int) -> Real:
    """`given` counts the condition, and `event` what stands before the bar."""
    value = work.rounded(ratio(both, total)) / work.rounded(ratio(given, total))
    hint = "Among the picks that meet the condition, what share meet both?"
    value = work.number(label, value, hint, asked=True, notation=PROBABILITY, slips={
        REVERSED: lambda: ratio(both, event),
        NOT_DIVIDED: ratio(both, total),
        CONDITION_IGNORED: ratio(event, total),
        CONDITION_ALONE: ratio(given, total),
        WHOLE_EVENT: ratio(event, given),
        COMPLEMENT: 1 - value,
        ODDS: lambda: ratio(both, given - both),
        OVER_EITHER: ratio(both, event + given - both),
        OVER_BOTH_SUMS: ratio(both, event + given),
        MARGINALS_MULTIPLIED: ratio(event * given, total**2),
        INVERTED: lambda: 1 / value,
    })  # fmt: skip
    work.step(title, lambda: f"{label} = ({both}/{total}) / ({given}/{total}) = {value}")
    return value


REVERSED = common_slip("reversed", "You turned the condition round. Divide by what follows the bar.")
NOT_DIVIDED = common_slip("not-divided", "That is the chance of both. Divide it by the condition's chance.")
CONDITION_IGNORED = common_slip("condition-ignored", "You ignored the condition. Count only where it holds.")
ASSUMED_INDEPENDENT = common_slip("assumed-independent", "You multiplied the two chances. One must be conditional.")
MARGINALS_MULTIPLIED = slip("marginals-multiplied", "You multiplied the two chances. Count the picks that meet both.")
CONDITION_ALONE = slip("condition-alone", "That is the chance of the condition. It goes underneath.")
WHOLE_EVENT = slip("whole-event", "You put the whole event on top. Count only its part inside the condition.")
COMPLEMENT = slip("complement", "That is the chance that the event does not happen.")
ODDS = slip("odds", "Those are odds. Divide by all the possible picks, with the event's own.")
OVER_EITHER = slip("over-either", "You divided by the picks that meet either. Divide by the condition's.")
OVER_BOTH_SUMS = slip("over-both-sums", "You divided by both counts added up. Divide by the condition's.")
INVERTED = slip("inverted", "You put the condition on top. It goes underneath.")
CONDITIONALS_MULTIPLIED = slip("conditionals-multiplied", "You multiplied both conditionals. One factor has no bar.")
WRONG_MARGINAL = slip("wrong-marginal", "You multiplied by the chance of what is before the bar. Use the condition's.")
OTHER_WRONG_MARGINAL = slip("wrong-marginal", "You paired the second conditional with the first one's condition.")
ADDED = slip("added", "You added the two chances. Events that must both happen multiply.")
EITHER = slip("either", "That is the chance of one or the other. The question asks for both.")

EXAMPLE = '--outcomes 1..6 --event "2 4 6" --condition 4..6'
KIND = Kind(8, EXAMPLE, Givens, sample, solve, is_instructive)
