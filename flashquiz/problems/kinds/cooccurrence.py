"""Count the words that stand near each target word."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens, vocabulary
from flashquiz.nlp.vectors import plus
from flashquiz.nlp.windows import Context
from flashquiz.problems import inputs, phrases, shapes
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.contexts import Counting, Window
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question, Slip
from flashquiz.question.rounding import Real


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("sentence")
    window: int = inputs.window_field()
    context: Context = given("symmetric", "Which neighbours count. split counts left and right apart.")
    target: tuple[str, ...] = given((), "A row's word. Default: every word.", needs="text")
    column: tuple[str, ...] = given((), "A column's word. Default: every word.", needs="text")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_window(self.window)


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 asks for one row, level 2 for two, and level 3 for the matrix of the four busiest words."""
    contexts: tuple[Context, ...] = ("symmetric", "left", "right", "symmetric", "split", "sentence")
    context: Context = pinned.get("context") or rng.choice(contexts[: (4, 6, 5)[level - 1]])
    width = pinned.get("window") or (1 if level == 1 or context == "sentence" else rng.between(level - 1, 2))
    long = rng.sample(shapes.FEW_WORDS, 3 if level == 3 else 2)
    text = pinned.get("text") or shapes.corpus(rng, shapes.slots(rng), long, 3 - len(long))
    sentences = inputs.sentences(text, inputs.pinned_tokens(pinned))
    words = vocabulary(sentences)
    near: dict[str, Counter[str]] = {word: Counter() for word in words}
    for place in Window(width, context).places(sentences):
        near[place.word].update((*place.left, *place.right))

    if level == 3 and "text" in pinned and context != "split":  # an author's own text is counted whole
        return {"window": width, "context": context}
    if level == 3:
        busiest = sorted(rng.shuffled(words), key=lambda word: -near[word].total())
        targets = columns = busiest[: 3 if context == "split" else 4]
    else:
        # A word with the same neighbour twice has a count above 1, which tells counting from marking presence.
        targets = sorted(rng.shuffled(words), key=lambda word: -min(2, max(near[word].values(), default=0)))[:level]
        met = sum((near[target] for target in targets), Counter[str]())
        inputs.require("text" in pinned or max(met.values(), default=0) > 1, "the corpus repeats nothing.")
        commonest = [word for word, _ in met.most_common(2 if context == "split" else 3)]
        # A target's own column shows whether it was counted in its own window.
        columns = list(dict.fromkeys((*commonest, targets[0], *rng.shuffled(words))))[: 3 if context == "split" else 5]
    return {
        "text": text,
        "window": width,
        "context": context,
        "target": tuple(word for word in words if word in targets),
        "column": tuple(word for word in words if word in columns),
    }


def is_instructive(givens: Givens, question: Question) -> bool:
    rows, cells = question.answers[-1].value, question.answers[-1].numbers()
    is_full = all(map(any, rows)) and (len(rows) < 3 or 2 * cells.count(0) <= len(cells))
    direction = {"symmetric": "right-only", "sentence": "neighbours-only", "split": "sides-swapped"}
    return (
        (is_full or not givens.target)
        and question.exposes("presence", "first-occurrence-only", direction.get(givens.context, "both-sides"))
        and (givens.window == 1 or question.exposes("window-short"))
        and (givens.context == "sentence" or question.exposes("window-long"))
    )


def solve(givens: Givens) -> Question:
    sentences, window = inputs.sentences(givens.text, givens.tokens), Window(givens.window, givens.context)
    words = dict.fromkeys(vocabulary(sentences))
    targets, columns = (
        list(dict.fromkeys(inputs.word(word, words, givens.tokens) for word in chosen)) or list(words)
        for chosen in (givens.target, givens.column)
    )
    inputs.require_small(len(targets), len(columns), "Choose rows with `target` or columns with `column`.")
    counting = Counting(sentences, window, targets, columns)

    labels = f"these columns: {phrases.joined(counting.columns)}"
    if givens.target:
        task = f"Give the {'rows' if len(targets) > 1 else 'row'} of {phrases.quoted(targets)}, with {labels}."
    else:
        labels = "the same columns" if counting.columns == targets else labels
        task = f"Give the matrix, with a row per target ({phrases.joined(targets)}) and {labels}."
    return Solved(partial(calculate, counting)).question(
        prompt=(
            para("Count co-occurrences in this corpus."),
            phrases.corpus(sentences),
            para(f"{window} A token is not its own context.\n{task}"),
        ),
        approach=phrases.approach(
            f"{counted(len(sentences), 'sentence')}. {window}",
            f"A {len(targets):,} × {len(counting.columns):,} table of counts: targets by context words.",
            r"X_{ij} = \text{times } j \text{ is in the context of } i",
            "Each occurrence of a target has its own context, so visit them one by one and add up.",
        ),
    )


def calculate(counting: Counting, work: Working) -> None:
    rows = counting.counts(work)
    slips: dict[Slip, Callable[[], Sequence[Sequence[Real]]]] = {
        PRESENCE: lambda: [[min(count, 1) for count in row] for row in rows],
        DOUBLED: lambda: [[2 * count for count in row] for row in rows],
    }
    if counting.window.context == "split":
        half = len(counting.words)
        slips[SIDES_SWAPPED] = lambda: [[*row[half:], *row[:half]] for row in rows]
        slips[SIDES_MERGED] = lambda: [plus(row[half:], row[:half]) * 2 for row in rows]
    hint = "In each target's row, count how often each column's word is among its contexts."
    work.matrix("Counts", counting.targets, counting.columns, rows, hint, slips, asked=True)


PRESENCE = common_slip("presence", "You marked presence. Each cell counts every time they meet.")
SIDES_SWAPPED = common_slip("sides-swapped", "You swapped the sides. L holds the words before the target.")
SIDES_MERGED = slip("sides-merged", "You counted both sides in each column. Keep left and right apart.")
DOUBLED = slip("doubled", "You counted each meeting twice. It adds 1 to the target's row.")

EXAMPLE = '--text "cats eat fish" --text "dogs eat fish" --window 1'
KIND = Kind(9, EXAMPLE, Givens, sample, solve, is_instructive)
