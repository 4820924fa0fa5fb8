"""The steps through a hidden Markov model: along one path, or across its trellis. Also the slips in them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from flashquiz.nlp.ngrams import END, START
from flashquiz.nlp.trellis import Pool, Transitions
from flashquiz.problems import phrases
from flashquiz.problems.phrases import brief
from flashquiz.problems.topics.tagger import Tagger
from flashquiz.problems.working import DECIMAL_PROBABILITY, Slips, Working, common_slip, slip
from flashquiz.question.answers import Cells, as_cells
from flashquiz.question.blocks import Block, Strong, Table, Text
from flashquiz.question.rounding import Real

DRAWN_STATES, DRAWN_WORDS = 6, 8  # a larger trellis is not printed
_POOLS: dict[bool, Pool] = {True: max, False: sum}  # by whether it is Viterbi


def along(model: Tagger, path: list[int], work: Working) -> None:
    """The joint probability of the words and this path."""
    states = [model.states[at] for at in path]
    table = work.chosen(model.transitions, {TRANSPOSED: lambda: _transposed(model)})
    moves = [model.start[path[0]], *(table[a][b] for a, b in pairwise(path))]
    if model.end:
        moves.append(model.end[path[-1]])
    names = phrases.distinct([f"{a} to {b}" for a, b in pairwise((START, *states, END))][: len(moves)])
    hint = "Look up each move, from the start on."
    moves = list(work.vector("Transitions", names, moves, hint, notation=DECIMAL_PROBABILITY))
    work.step(
        "Look up the transitions",
        lambda: phrases.joined([f"{it}: {brief(p)}" for it, p in zip(names, moves, strict=True)]),
    )

    words = phrases.distinct(model.words)
    said = [model.emissions[word][state] for word, state in zip(model.words, path, strict=True)]
    said = list(
        work.vector("Emissions", words, said, "Look up each word under its state.", notation=DECIMAL_PROBABILITY)
    )
    pairs = list(zip(model.words, states, said, strict=True))
    work.step("Look up the emissions", lambda: phrases.joined([f"P({w} | {s}) is {brief(p)}" for w, s, p in pairs]))

    chance = _answer(
        work,
        math.prod((*moves, *said)),
        "Every move and every word must happen.",
        {
            START_LEFT_OUT: math.prod((*moves[1:], *said)),
            EMISSIONS_LEFT_OUT: math.prod(moves),
            TRANSITIONS_LEFT_OUT: math.prod(said),
            END_LEFT_OUT: math.prod((*moves[: len(path)], *said)),
        },
    )
    work.step("Multiply", lambda: f"{phrases.joined((*moves, *said), ' × ', show=brief)} = {brief(chance)}")


class Trellis:
    """The true columns, filled once. Every run that keeps to them takes them from here."""

    def __init__(self, model: Tagger, is_viterbi: bool) -> None:
        self.model, self.is_viterbi, self.transitions = model, is_viterbi, Transitions(model.transitions)
        self.columns: list[Sequence[Real]] = [_first_column(model, model.start)]
        for word in model.words[1:]:
            self.columns.append(self.transitions.step(self.columns[-1], model.emissions[word], _POOLS[is_viterbi]))

    def has_tie(self) -> bool:
        """Whether another path is as likely as the best one."""
        finals = _finals(self.columns[-1], self.model.end)
        return any(len(states) > 1 for states in _best_states(self.transitions, self.columns, finals))


def across(true: Trellis, work: Working) -> None:
    """The best path and its probability, or the total of every path."""
    model, is_viterbi = true.model, true.is_viterbi
    pool = _POOLS[work.unless(is_viterbi, {SUM_FOR_MAX if is_viterbi else MAX_FOR_SUM: not is_viterbi})]
    transitions = work.chosen(true.transitions, {TRANSPOSED: lambda: Transitions(_transposed(model))})
    ones = [Fraction(1)] * len(model.states)
    columns: list[Sequence[Real]] = []
    for at, (word, name) in enumerate(zip(model.words, phrases.distinct(model.words), strict=True)):
        if columns:
            before = work.chosen(columns[-1], {GREEDY: lambda: _only_best(columns[-1])} if is_viterbi else {})
            emissions = work.unless(model.emissions[word], {LATER_EMISSIONS_LEFT_OUT: ones})
            is_true = work.slip is None and before == true.columns[at - 1]
            column = true.columns[at] if is_true else transitions.step(before, emissions, pool)
            hint = f"For each state, {'take the best way' if is_viterbi else 'add up the ways'} in, and give the word."
        else:
            column = _first_column(model, work.unless(model.start, {START_LEFT_OUT: ones}))
            hint = "Each state must be started in, and give the first word."
        columns.append(work.vector(f'At "{name}"', model.states, column, hint, notation=DECIMAL_PROBABILITY))
        if at < DRAWN_WORDS:
            work.step(f'Score "{name}"', partial(_worked, model, columns, at, is_viterbi))

    end = work.unless(model.end, {END_LEFT_OUT: ()}) if model.end else ()
    finals = _finals(columns[-1], end)
    if is_viterbi and any(finals):
        _trace_back(model, transitions, columns, finals, work)
    elif _is_drawn(model):
        work.step(
            "The trellis", lambda: "Each cell covers every path into it.", lambda: _drawn(model, columns, [], None)
        )
    total = max(finals) if pool is max else sum(finals)
    slips = {LAST_COLUMN_SUMMED: sum(finals)} if is_viterbi else {LAST_COLUMN_BEST: max(finals)}
    chance = _answer(work, total, "Look at the last column" + (", and the end state." if end else "."), slips)
    terms = list(zip(columns[-1], end, strict=True)) if end else [(score,) for score in finals]
    work.step("Finish", lambda: f"{_pooled(terms, is_viterbi)} = {brief(chance)}")


def _first_column(model: Tagger, start: Sequence[Real]) -> tuple[Real, ...]:
    return tuple(Fraction(a * b) for a, b in zip(start, model.emissions[model.words[0]], strict=True))


def _finals(column: Sequence[Real], end: Sequence[Real]) -> Sequence[Real]:
    return [score * stop for score, stop in zip(column, end or [Fraction(1)] * len(column), strict=True)]


def _best_states(transitions: Transitions, columns: list[Sequence[Real]], finals: Sequence[Real]) -> list[list[int]]:
    """For each word, its state on the best path, and then any that tie with it."""
    best = max(finals)
    choices = [[at for at, score in enumerate(finals) if score == best]]
    for before in reversed(columns[:-1]):
        choices.append(transitions.best_before(before, choices[-1][0]))
    return choices[::-1]


def _trace_back(
    model: Tagger, transitions: Transitions, columns: list[Sequence[Real]], finals: Sequence[Real], work: Working
) -> None:
    choices = _best_states(transitions, columns, finals)
    path = [each[0] for each in choices]
    if _is_drawn(model):
        how = "After ← is the back-pointer: the state that the best way came from. Brackets mark the best path."
        work.step("The trellis", lambda: how, lambda: _drawn(model, columns, path, transitions))
    states = [model.states[at] for at in path]
    hint = "Start from the best last cell, and follow where each came from."
    slips: Slips[Sequence[str]] = {
        COLUMN_MAXIMA: lambda: [model.states[column.index(max(column))] for column in columns],
        BACKWARDS: states[::-1],
    }
    work.ordered("Path", states, hint, slips, asked=True)
    tie = " Another path is as likely." if any(len(each) > 1 for each in choices) else ""
    work.step("Trace back", lambda: f"From the best last cell, the back-pointers give {phrases.joined(states)}.{tie}")


def _transposed(model: Tagger) -> Cells:
    return as_cells(zip(*model.transitions, strict=True))


def _only_best(column: Sequence[Real]) -> list[Real]:
    best = column.index(max(column))
    return [score if at == best else 0 for at, score in enumerate(column)]


def _answer(work: Working, value: Real, hint: str, slips: Slips[Real]) -> Real:
    return work.number("Probability", Fraction(value), hint, slips, asked=True, notation=DECIMAL_PROBABILITY)


def _pooled(terms: Sequence[Sequence[Real]], is_viterbi: bool) -> str:
    """Each term is a product. Only those that are shown are written out, since a long one is slow to write."""

    def product(factors: Sequence[Real]) -> str:
        return " × ".join(map(brief, factors))

    if len(terms) == 1:
        return product(terms[0])
    if is_viterbi:
        return f"max({phrases.joined(terms, ', ', DRAWN_STATES, product)})"
    return f"({phrases.joined(terms, ' + ', DRAWN_STATES, product)})"


def _worked(model: Tagger, columns: list[Sequence[Real]], at: int, is_viterbi: bool) -> str:
    def line(state: int) -> str:
        emission, score = model.emissions[model.words[at]][state], brief(columns[at][state])
        if not at:
            return f"{brief(model.start[state])} × {brief(emission)} = {score}"
        ways = [(p, row[state]) for p, row in zip(columns[at - 1], model.transitions, strict=True) if p]
        return f"{_pooled(ways, is_viterbi)} × {brief(emission)} = {score}" if emission and ways else "0"

    return phrases.named_lines(model.states, line)


def _is_drawn(model: Tagger) -> bool:
    return len(model.states) <= DRAWN_STATES and len(model.words) <= DRAWN_WORDS


def _drawn(model: Tagger, columns: list[Sequence[Real]], path: list[int], transitions: Transitions | None) -> Block:
    def cell(state: int, at: int) -> Text:
        score = columns[at][state]
        text: Text = Strong(f"[{brief(score)}]") if path and path[at] == state else brief(score)
        if not (transitions and at and score):
            return text
        return text, f"\n← {model.states[transitions.best_before(columns[at - 1], state)[0]]}"

    rows = tuple((name, *(cell(i, at) for at in range(len(columns)))) for i, name in enumerate(model.states))
    header: tuple[Text, ...] = ("", *model.words)
    if len(columns) > 3:  # downwards, to fit a phone
        header, *turned = zip(header, *rows, strict=True)
        return Table(header, tuple(turned), labelled=True)
    return Table(header, rows, labelled=True)


SUM_FOR_MAX = common_slip(
    "sum-for-max", "You added the ways in, as the forward algorithm does. Viterbi takes the best."
)
MAX_FOR_SUM = common_slip("max-for-sum", "You took the best way in, as Viterbi does. Add up all of them.")
START_LEFT_OUT = common_slip("start-left-out", "You left out the start probability.")
TRANSPOSED = common_slip(
    "transposed", "You read the transitions backwards. Check which state is left, and which is entered."
)
EMISSIONS_LEFT_OUT = common_slip(
    "emissions-left-out", "You left out the emissions. Each state must also give its word."
)
LATER_EMISSIONS_LEFT_OUT = slip("emissions-left-out", "You left out the emissions after the first word.")
TRANSITIONS_LEFT_OUT = slip("transitions-left-out", "You left out the transitions. Each move has its probability too.")
END_LEFT_OUT = slip("end-left-out", f"You left out the move to {END}.")
GREEDY = common_slip("greedy", "You kept only the best state at each word. Another may lead to a better path later.")
COLUMN_MAXIMA = slip("column-maxima", "You took the best cell of each column. Follow the back-pointers from the last.")
BACKWARDS = slip("backwards", "That is the order in which it is traced. Give the path from the first word.")
LAST_COLUMN_SUMMED = slip("last-column-summed", "You added up the last column. The best path ends in one of its cells.")
LAST_COLUMN_BEST = slip("last-column-best", "You took the best cell of the last column. Add them all.")
