"""Tag a sentence with a hidden Markov model, or find its probability."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.ngrams import END
from flashquiz.nlp.tokens import Tokens, fold, tokenise
from flashquiz.problems import inputs, phrases, taggings
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Matrix, Vector, given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import paths, tagger
from flashquiz.problems.topics.tagger import Tagger
from flashquiz.problems.working import Working
from flashquiz.question.answers import Cells, as_cells
from flashquiz.question.blocks import Blocks, para
from flashquiz.question.model import Question

_TASKS = {
    "viterbi": (
        "the likeliest path",
        r"v_t(j) = \max_i v_{t-1}(i)\,a_{ij}\,b_j(w_t)",
        "Only the best way into a state can be part of the best path.",
    ),
    "forward": (
        "the probability of the sentence",
        r"\alpha_t(j) = \sum_i \alpha_{t-1}(i)\,a_{ij}\,b_j(w_t)",
        "Any path could have given the words, so the ways into a state are added.",
    ),
    "path": (
        "the probability of the words and that path",
        r"P = \prod_t P(s_t \mid s_{t-1})\,P(w_t \mid s_t)",
        "A state depends only on the one before, and a word only on its state.",
    ),
}


@dataclass(frozen=True)
class Givens:
    states: str = given("", "Their names.", needs="start")
    start: Vector = given((), 'The chance of starting in each state, such as "0.6 0.4".', needs="transitions")
    transitions: Matrix = given(
        (), "A row for each state left, and a column for each state entered.", needs="emissions"
    )
    sentence: str = given("", "The words that were seen.", needs="emissions tagged")
    emissions: Matrix = given((), "A row for each state, and a column for each different word.", needs="sentence")
    end: Vector = given((), "The chance of ending after each state. Default: no end state.", needs="start")
    left_in: Literal["rows", "columns"] = given("rows", "Where the transitions have the state that is left.")
    tagged: tuple[str, ...] = given(
        (), 'Instead of tables: a sentence to count from, such as "the/D dog/N".', needs="sentence"
    )
    stop: bool = given(False, "Count an end state from the tagged text too.")
    find: Literal["viterbi", "forward", "path"] = given("viterbi", "The best path, the total, or one path's chance.")
    path: str = given("", "The states of that one path.", needs="sentence")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require(self.sentence.strip(), "give the `sentence`.")
        has_tables = self.start or self.transitions or self.emissions or self.end
        inputs.require(not (self.tagged and has_tables), "give either tables or `tagged` text, not both.")
        inputs.require(self.tagged or not self.stop, "`stop` is for `tagged` text. With tables, give `end`.")
        inputs.require(
            not self.tagged or (not self.states and self.left_in == "rows"),
            "`states` and `left-in` describe tables, and `tagged` text has none.",
        )
        inputs.require(self.path or self.find != "path", "give the `path`, with a state for each word.")
        inputs.require(
            not self.path or self.find != "forward", "the forward algorithm takes every path, and no `path`."
        )
        if self.path:  # it can mean nothing else
            object.__setattr__(self, "find", "path")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 scores one path. Level 2 runs Viterbi or forward with two states, and level 3 Viterbi with three."""
    if "sentence" in pinned:
        return {}
    find = pinned.get("find") or ("path", rng.choice(("viterbi", "viterbi", "forward")), "viterbi")[level - 1]
    size = rng.choice((2, 3)) if level == 1 else level + 1
    model = taggings.invented(rng, size, "NVA" if level == 3 else "NV", needs_viterbi=find == "viterbi")

    def tenths(rows: Iterable[Iterable[int]]) -> Cells:
        return as_cells((Fraction(each, 10) for each in row) for row in rows)

    is_turned = pinned.get("left_in") == "columns"
    return {
        "states": " ".join(model.states),
        "start": tenths([model.start])[0],
        "transitions": tenths(zip(*model.transitions, strict=True) if is_turned else model.transitions),
        "sentence": " ".join(model.words),
        "emissions": tenths(model.emissions),
        "find": find,
        "path": " ".join(model.states[tag] for tag in model.tags) if find == "path" else "",
    }


def is_instructive(givens: Givens, question: Question) -> bool:
    return question.exposes("transposed") and (givens.find != "viterbi" or question.exposes("greedy"))


def solve(givens: Givens) -> Question:
    model, shown = _model(givens)
    path = [inputs.position(state, model.states, "a state") for state in givens.path.replace(",", " ").split()]
    inputs.require(
        len(path) in (0, len(model.words)), f"the `path` needs {len(model.words)} states, one for each word."
    )
    trellis = None if path else paths.Trellis(model, givens.find == "viterbi")
    solved = Solved(partial(calculate, givens, model, path, trellis))
    goal, formula, why = _TASKS[givens.find]
    sentence = f'"{phrases.joined(model.words, " ")}"'
    task = {
        "viterbi": (
            f"Use Viterbi to find the likeliest states for {sentence}, "
            "and the joint probability of that path and the words."
        ),
        "forward": f"Use the forward algorithm to find the probability of {sentence}.",
        "path": (
            f"Find the joint probability of {sentence} and the states "
            f"{phrases.joined([model.states[at] for at in path])}."
        ),
    }[givens.find]
    is_tied = trellis and len(solved.answers) > 1 and trellis.has_tie()
    tie = " In a tie take the state listed first, working back from the last word." if is_tied else ""
    ending = f"The path ends in {END}." if model.end else "There is no end state."
    if givens.states in ("N V", "N V A") and not givens.tagged:
        ending += " Other words are not shown."
    return solved.question(
        prompt=(para(f"{task} {ending}{tie} {solved.instruction}"), *shown),
        approach=phrases.approach(
            f"A model with {counted(len(model.states), 'state')}, and {counted(len(model.words), 'word')}.",
            phrases.sentence(goal),
            formula,
            why if path else f"a is a transition, and b an emission. {why}",
        ),
    )


def _model(givens: Givens) -> tuple[Tagger, Blocks]:
    # In tagged text, punctuation has tags too.
    words = tokenise(fold(givens.sentence, givens.tokens), "spaces" if givens.tagged else givens.tokens)
    inputs.require(
        0 < len(words) <= limits.SENTENCE_TOKENS, f"the `sentence` needs 1 to {limits.SENTENCE_TOKENS} words."
    )
    if not givens.tagged:
        moves = givens.transitions if givens.left_in == "rows" else Matrix(tuple(zip(*givens.transitions, strict=True)))
        model = tagger.from_tables(givens.states, words, givens.start, moves, givens.end, givens.emissions)
        return model, model.shown()
    sentences = tagger.read_tagged(givens.tagged, givens.tokens)
    below = "the tag's count" if givens.stop else "the times that the tag is followed by another"
    rule = f"Estimate the model from this text, with no smoothing. Divide a transition's count by {below}."
    corpus = phrases.corpus([[f"{word}/{tag}" for word, tag in sentence] for sentence in sentences])
    return tagger.from_tagged(sentences, words, has_end=givens.stop), (para(rule), corpus)


def calculate(givens: Givens, model: Tagger, path: list[int], trellis: paths.Trellis | None, work: Working) -> None:
    if givens.tagged:
        work.step("Count transitions", lambda: "Each row is P(next tag | tag).", lambda: model.tables()[0])
        work.step("Count emissions", lambda: "Each is C(word, tag) / C(tag).", lambda: model.tables()[1])
    if trellis:
        paths.across(trellis, work)
    else:
        paths.along(model, path, work)


EXAMPLE = (
    '--states "N V" --start "0.7 0.3" --transitions "0.4 0.6; '
    '0.8 0.2" --sentence "fish swim" --emissions "0.4 0.1; 0.2 0.5"'
)
KIND = Kind(15, EXAMPLE, Givens, sample, solve, is_instructive)
