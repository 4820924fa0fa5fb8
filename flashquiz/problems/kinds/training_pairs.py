"""List the training examples that skip-gram, CBOW or Bengio's model takes from a text."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.ngrams import START
from flashquiz.nlp.tokens import Sentences, Tokens, vocabulary
from flashquiz.problems import inputs, phrases, shapes
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.contexts import Place, Window
from flashquiz.problems.topics.network import Model
from flashquiz.problems.working import MOST_CHECKPOINTS, Working, common_slip, slip
from flashquiz.question.answers import Examples, Items
from flashquiz.question.answers.items import Form
from flashquiz.question.blocks import para
from flashquiz.question.model import Question, Slip

_FORMS: dict[Model, Form] = {
    "skip-gram": "pairs",
    "cbow": "bags",
    "bengio": "sequences",
}
_ASKED = {
    "skip-gram": "the skip-gram training pairs, each as (input, output)",
    "cbow": "the CBOW training examples, each as input words → output word",
    "bengio": "the training examples of Bengio's model, each as input words, in order → output word",
}
_WHY = {
    "skip-gram": "Skip-gram predicts each context word from the centre word, so every neighbour makes one pair.",
    "cbow": "CBOW predicts the centre word from all its context words at once, so every token makes one example.",
    "bengio": "Bengio's model predicts the next word from the words before it, and their order matters.",
}


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("sentence")
    window: int = given(1, "Tokens on each side; for bengio, tokens before.")
    model: Model = given("skip-gram", "The model to train.")
    target: tuple[str, ...] = given((), "Only this centre word; for bengio, this next word.", needs="text")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_window(self.window)


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 asks about one word, level 2 about a whole text, and level 3 about a wider window too."""
    model: Model = pinned.get("model", rng.choice(list(_FORMS)))
    text = pinned.get("text") or shapes.filled(shapes.slots(rng), _shapes(rng, level, model))
    window = level if model == "bengio" else level - 1
    if level > 1:
        return {"text": text, "model": model, "window": window}
    counts = Counter(chain.from_iterable(inputs.sentences(text, inputs.pinned_tokens(pinned))))
    repeated = [word for word in counts if counts[word] > 1]
    target = rng.choice(repeated if repeated and rng.chance(0.7) else list(counts))
    window = 2 if model == "bengio" else rng.choice((1, 2, 2, 3))
    return {"text": text, "model": model, "window": window, "target": (target,)}


def _shapes(rng: Rng, level: int, model: Model) -> list[str]:
    """One sentence or two, as long as will give few enough examples to type."""
    if level == 1 or model == "bengio":
        return [shapes.of_length(rng, shapes.REPEATING, rng.between(6, 8) + (0 if level == 2 else 1))]
    if rng.chance(0.5):
        most = 6 if (level, model) == (3, "skip-gram") else 7
        return [shapes.of_length(rng, shapes.REPEATING, rng.between(most - 1, most))]
    # With a window of 2, a wider one shows only in a sentence of four tokens.
    lengths = rng.shuffled((3, rng.between(level + 1, 4)))
    clauses = rng.sample(shapes.CLAUSES, 2)
    return [shapes.of_length(rng, [clause], length) for clause, length in zip(clauses, lengths, strict=True)]


def is_instructive(givens: Givens, question: Question) -> bool:
    is_short = not givens.target or len(question.answers[-1].value) <= 7
    return is_short and question.exposes("reversed" if givens.model == "bengio" else "forward-only", "window-long")


def solve(givens: Givens) -> Question:
    sentences, model = inputs.sentences(givens.text, givens.tokens), givens.model
    targets = [inputs.word(word, vocabulary(sentences), givens.tokens) for word in givens.target]
    size = sum(
        min(2 * givens.window, len(line)) for line in sentences for word in line if word in targets or not targets
    )
    inputs.require(
        size <= 10 * limits.ANSWER_CELLS, "there would be too many examples to be of use. Choose a `target`."
    )
    window = Window(givens.window, "left" if model == "bengio" else "symmetric")
    usable = [place for place in window.places(sentences, targets) if _is_usable(model, place, window.width)]
    inputs.require(usable, "there are no examples: no such word has enough tokens beside it in its sentence.")
    labels = _labels(usable, "History" if model == "bengio" else "Context", len(sentences) > 1)
    solved = Solved(partial(calculate, model, sentences, targets, window, labels))

    rule = f"{window} It is cut short at the edges."
    if model == "bengio":
        before = counted(window.width, "token")
        rule = f"The input is the {before} before a word, in the same sentence. Skip a word with fewer before it."
    role = "output" if model == "bengio" else "centre word"
    only = f" Give only those whose {role} is {phrases.quoted(targets, 'or')}." if targets else ""
    return solved.question(
        prompt=(para(f"List {_ASKED[model]}.{only}"), phrases.corpus(sentences), para(rule)),
        approach=phrases.approach(
            f"{counted(sum(map(len, sentences)), 'token')}, and a window of {window.width}.",
            "The training examples, in any order.",
            "",
            _WHY[model],
        ),
    )


def _is_usable(model: Model, place: Place, width: int) -> bool:
    return len(place.left) >= width if model == "bengio" else bool(place.left or place.right)


def _labels(places: list[Place], noun: str, name_sentences: bool) -> dict[tuple[int, int], str]:
    """By sentence and position, for the first few. A word that comes twice is told apart by its place."""
    counts, labels = Counter(place.word for place in places), {}
    for word, _, _, sentence, position in places[:MOST_CHECKPOINTS]:
        where = f"s{sentence + 1}, token {position + 1}" if name_sentences else f"token {position + 1}"
        labels[sentence, position] = f'{noun} of "{word}"' + (f" ({where})" if counts[word] > 1 else "")
    return labels


def calculate(
    model: Model, text: Sentences, targets: list[str], window: Window, labels: dict[tuple[int, int], str], work: Working
) -> None:
    width = window.width
    window = work.unless(window, _window_slips(model, window))
    places = window.places(text, targets)
    usable = [place for place in places if _is_usable(model, place, min(width, window.width))]
    if model == "bengio":
        usable = work.chosen(usable, {
            FOLLOWING: [place for place in places if len(place.right) == width],
            BOTH_SIDES: places,
            EDGES_KEPT: [place for place in places if place.left],
            PADDED: lambda: [it._replace(left=(*[START] * width, *it.left)[-width:]) for it in places],
            REVERSED: lambda: [place._replace(left=place.left[::-1]) for place in usable],
        })  # fmt: skip
    else:
        usable = work.unless(usable, {EDGES_IGNORED: [it for it in places if len(it.left) == len(it.right) == width]})

    def context(place: Place) -> list[str]:
        words = [*place.left, *place.right]
        if not (label := labels.get((place.sentence, place.position))):
            return words
        if model == "bengio":
            return work.ordered(label, words, "Which tokens come just before it? Keep their order.")
        return work.words(label, words, "Which tokens does the window reach, left and right?")

    def examples(word: str, words: list[str]) -> Examples:
        pairs, whole = tuple((word, other) for other in words), ((*words, word),)
        swapped = tuple(pair[::-1] for pair in pairs)
        if model == "skip-gram":
            return work.unless(pairs, {CONTEXT_FIRST: swapped})
        slips = {PAIRS_FOR_CBOW: pairs} if model == "cbow" else {}
        if targets or model == "bengio":  # over a whole text, CBOW's are skip-gram's pairs again
            slips[ONE_AT_A_TIME] = swapped
        return work.unless(whole, slips)

    each = [Items(place.word, examples(place.word, context(place)), _FORMS[model]) for place in usable]
    work.step("Slide the window along", lambda: phrases.lines(each, lambda one: f"{one.label}: {one.in_brief()}"))
    hint = "What does this model take as its input, and what must it predict?"
    found = work.items("Examples", tuple(chain(*(one.value for one in each))), _FORMS[model], hint, asked=True)
    work.step("Count them", lambda: f"That makes {counted(len(found), 'example')}.")


@cache
def _window_slips(model: Model, window: Window) -> dict[Slip, Window]:
    names = {"right-only": FORWARD_ONLY, "transposed": FOLLOWING, "both-sides": BOTH_SIDES}
    unlikely = ("self-counted",) if model == "bengio" else ()
    return {names.get(it.name, it): misread for it, misread in window.slips.items() if it.name not in unlikely}


FORWARD_ONLY = common_slip("forward-only", "You looked only to the right. The window looks left as well.")
CONTEXT_FIRST = common_slip("models-swapped", "You put the context first, as CBOW does. The centre is the input.")
PAIRS_FOR_CBOW = common_slip("models-swapped", "Those are skip-gram's pairs. CBOW goes from the context to the centre.")
EDGES_IGNORED = common_slip("edges-ignored", "You skipped the words near the edges. They have a shorter window.")
REVERSED = common_slip("reversed", "You listed the inputs backwards. Keep the sentence's order.")
BOTH_SIDES = common_slip("both-sides", "You took both sides, as CBOW does. This model looks back only.")
EDGES_KEPT = common_slip("edges-kept", "You kept words with too few tokens before them. Skip those.")
PADDED = slip("padded", f"You padded the start with {START}. Here a word with too few tokens before it is skipped.")
FOLLOWING = slip("following", "You took the words after it. This model predicts a word from those before.")
ONE_AT_A_TIME = slip("one-at-a-time", "You made an example of each input word. This model takes them all at once.")

EXAMPLE = '--text "the quick brown fox" --window 1 --model skip-gram'
KIND = Kind(25, EXAMPLE, Givens, sample, solve, is_instructive)
