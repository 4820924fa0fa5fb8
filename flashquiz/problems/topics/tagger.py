"""A hidden Markov model for one sentence, from tables or from tagged text."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, pairwise
from typing import NamedTuple

from flashquiz import limits
from flashquiz.nlp.ngrams import END, START
from flashquiz.nlp.tokens import Tokens, fold
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Matrix, Vector
from flashquiz.question.answers import Cells, as_cells, shape
from flashquiz.question.blocks import Blocks, Table, para
from flashquiz.question.rounding import Real


class Tagger(NamedTuple):
    states: list[str]
    words: list[str]  # of the sentence
    start: Sequence[Real]
    transitions: Cells  # a row for each state left
    end: Sequence[Real]  # empty with no end state
    emissions: dict[str, Sequence[Real]]  # for each word, from each state

    def tables(self) -> tuple[Table, Table]:
        ends = [(each,) for each in (0, *self.end)] if self.end else [()] * (len(self.states) + 1)
        rows = [(*row, *end) for row, end in zip((self.start, *self.transitions), ends, strict=True)]
        moves = phrases.table([START, *self.states], [*self.states, *([END] if self.end else ())], rows)
        said = phrases.table(self.states, list(self.emissions), list(zip(*self.emissions.values(), strict=True)))
        return moves, said

    def shown(self) -> Blocks:
        """A small model is one narrow table, which fits both a phone and a terminal."""
        moves, said = self.tables()
        if len(moves.header) + len(said.header) > 10:
            return para("P(column | row), for the next state:"), moves, para("P(word | state):"), said
        into, given = (list(zip(table.header, *table.rows, strict=True))[1:] for table in (moves, said))
        rows = [(f"to {name}", *cells) for name, *cells in into] + [(f'"{word}"', "", *cells) for word, *cells in given]
        return (Table(("P(row | column)", START, *self.states), tuple(rows), labelled=True),)


def from_tables(
    names: str, words: list[str], start: Vector, transitions: Matrix, end: Vector, emissions: Matrix
) -> Tagger:
    """Exams print parts of larger tables, so no row need sum to 1."""
    inputs.require(
        start and transitions and emissions, "give the `start`, `transitions` and `emissions`, or `tagged` text."
    )
    size, distinct = len(start), list(dict.fromkeys(words))
    inputs.require(size <= limits.STATES, f"a model can have at most {limits.STATES} states.")
    inputs.require(shape(transitions) == (size, size), f"with {size} states, `transitions` must be {size} × {size}.")
    inputs.require(len(end) in (0, size), f"`end` needs {size} numbers, one for each state.")
    inputs.require(
        shape(emissions) == (size, len(distinct)),
        f"`emissions` needs {size} rows, one for each state, and {len(distinct)} columns, "
        f"for {phrases.quoted(distinct)}.",
    )
    for name, rows in {"start": [start], "transitions": transitions, "end": [end], "emissions": emissions}.items():
        inputs.require_probabilities(chain(*rows), name)
    by_word = dict(zip(distinct, zip(*emissions, strict=True), strict=True))
    return Tagger(inputs.names(names, size, "states", "s"), words, start, transitions, end, dict(by_word))


def read_tagged(lines: Sequence[str], mode: Tokens) -> list[list[tuple[str, str]]]:
    inputs.require_short(" ".join(lines))
    sentences = [[token.rpartition("/") for token in line.split()] for line in lines if line.strip()]
    for word, slash, tag in chain(*sentences):
        inputs.require(word and tag, f'"{word}{slash}{tag}" needs a word and its tag, as in dog/N.')
    inputs.require(sentences, "there are no words in `tagged`.")
    return [[(fold(word, mode), tag) for word, _, tag in sentence] for sentence in sentences]


def from_tagged(sentences: list[list[tuple[str, str]]], words: list[str], *, has_end: bool) -> Tagger:
    """By maximum likelihood. With no end state, a tag's transitions are shared among those that it does make."""
    pairs, tags = Counter(chain(*sentences)), Counter(tag for sentence in sentences for _, tag in sentence)
    inputs.require(len(tags) <= limits.STATES, f"a model can have at most {limits.STATES} tags.")
    moves = Counter(move for sentence in sentences for move in pairwise(tag for _, tag in sentence))
    firsts, lasts = (Counter(sentence[at][1] for sentence in sentences) for at in (0, -1))
    leaving, known = tags if has_end else tags - lasts, {word for word, _ in pairs}
    for word in words:
        inputs.require(word in known, f'"{word}" is not in the `tagged` text, so no tag gives it.')
    return Tagger(
        list(tags),
        words,
        [Fraction(firsts[tag], len(sentences)) for tag in tags],
        as_cells([ratio(moves[tag, after], leaving[tag] or 1) for after in tags] for tag in tags),
        [Fraction(lasts[tag], tags[tag]) for tag in tags] if has_end else (),
        {word: [Fraction(pairs[word, tag], tags[tag]) for tag in tags] for word in words},
    )
