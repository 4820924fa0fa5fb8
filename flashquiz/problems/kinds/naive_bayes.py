"""Classify a document with naive Bayes."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Literal

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens, vocabulary
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.classes import Training, labelled
from flashquiz.problems.working import PROBABILITY, Working, common_slip, slip
from flashquiz.question.answers import Number
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real

_SETTINGS = (  # each class's keywords, and then those that suit any of them
    ({"comedy": "fun laugh couple", "action": "fast chase fight", "horror": "dark scream ghost"}, "night friends"),
    ({"spam": "free win offer", "work": "meeting report agenda", "family": "dinner photos gran"}, "today please"),
    ({"sport": "goal team match", "politics": "vote party law", "science": "lab cell theory"}, "result race"),
    ({"positive": "great fun moving", "negative": "dull slow weak", "neutral": "average okay fair"}, "plot cast"),
    ({"food": "rice spicy soup", "travel": "train hotel beach", "music": "band song live"}, "cheap local"),
)


@dataclass(frozen=True)
class Givens:
    example: tuple[str, ...] = given((), 'A training document after its class, such as "pos: great fun".')
    test: str = given("", "The document to classify.", needs="example")
    add_k: Fraction = given(Fraction(1), "Add this to every count.")
    binary: bool = given(False, "Count a word at most once in each document.")
    unknown: Literal["drop", "smooth"] = given("drop", "For a test word that is in no example. V stays as it is.")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require(self.example and self.test, "give an `example` or more of each class, and the `test` document.")
        inputs.require(self.add_k >= 0, "`add-k` cannot be below 0.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 tests one word, and level 2 a short document. Level 3 has three classes, or binary counts."""
    if "example" in pinned:
        words = vocabulary(list(chain(*labelled(pinned["example"], inputs.pinned_tokens(pinned)).values())))
        return {"test": " ".join(rng.sample(words, level))}
    keywords, shared = rng.choice(_SETTINGS)
    binary = pinned.get("binary", level == 3 and rng.chance(0.5))
    names = list(keywords)[: 3 if level == 3 and not binary else 2]

    def document(name: str, size: int) -> list[str]:
        return [rng.choice((keywords[name] if rng.chance(0.7) else shared).split()) for _ in range(size)]

    classes = [*names, *(rng.choice(names) for _ in range((1, 3, 3 if binary else 2)[level - 1]))]
    examples = [(name, document(name, rng.between(2, 3 if level == 1 else 4))) for name in rng.shuffled(classes)]
    known = [word for _, words in examples for word in words]
    test = [rng.choice(known) for _ in range(1 if level == 1 else 3)]
    if level > 1 and rng.chance(0.3):
        test.insert(rng.between(0, 3), rng.choice(("new", "big", "old")))
    lines = tuple(f"{name}: {', '.join(words)}" for name, words in examples)
    return {"example": lines, "test": ", ".join(test), "binary": binary}


def is_instructive(givens: Givens, question: Question) -> bool:
    scores = question.answers[0].numbers()
    is_clear = scores.count(max(scores)) == 1 and (not givens.binary or question.exposes("not-binary"))
    return is_clear and (not givens.add_k or question.exposes("v-per-class"))


def solve(givens: Givens) -> Question:
    classes = labelled(givens.example, givens.tokens)
    (test,) = inputs.documents((givens.test,), givens.tokens)
    inputs.require(len(test) <= limits.SENTENCE_TOKENS, f"the `test` is over {limits.SENTENCE_TOKENS} tokens long.")
    inputs.require_small(len(classes), len(set(test)), "Give fewer classes.")
    training = Training(classes, givens.binary)
    solved = Solved(partial(calculate, givens, training, test))
    inputs.require(any(solved.answers[0].numbers()), "every class scores 0, so none wins. Smooth with `add-k`.")

    smoothing = f"add-{phrases.number(givens.add_k)} smoothing" if givens.add_k else "no smoothing"
    model = (
        "binary naive Bayes, in which a word counts once in a document," if givens.binary else "multinomial naive Bayes"
    )
    unknown = ""
    if not training.words.issuperset(test):
        unknown = (
            " Drop a word that no example has." if givens.unknown == "drop" else " An unknown word has a count of 0."
        )
    lines = [f"{name}: {phrases.joined(document)}" for name, documents in classes.items() for document in documents]
    return solved.question(
        prompt=(
            para(f"Train {model} with {smoothing} on these documents."),
            para(phrases.lines(lines)),
            para(
                f'For the document "{phrases.joined(test)}", find each class\'s prior × likelihoods, '
                "in the order above, and then its class."
                f"{unknown} {solved.instruction}"
            ),
        ),
        approach=phrases.approach(
            f"{counted(len(lines), 'document')} in {len(classes)} classes.",
            "Each class's score, and the best.",
            r"P(c) \prod_w \frac{C(w, c) + k}{N_c + kV}",
            "The words are taken to be independent, given the class. N counts the class's tokens, and V the different "
            "words of all the classes. k is what smoothing adds to every count.",
        ),
    )


def calculate(givens: Givens, training: Training, test: list[str], work: Working) -> None:
    names, sizes = list(training.classes), [len(documents) for documents in training.classes.values()]
    binary = work.unless(givens.binary, {NOT_BINARY: False} if givens.binary else {})
    counts = training.counts if binary == givens.binary else Training(training.classes, binary).counts
    tokens = [each.total() for each in counts]
    hint = "What share of the documents does each class have?"
    shares = [ratio(size, sum(sizes)) for size in sizes]
    priors = work.vector("Priors", names, shares, hint, notation=PROBABILITY, slips={
        NO_PRIORS: [Fraction(1)] * len(names),
        PRIORS_FROM_TOKENS: lambda: [ratio(count, sum(tokens)) for count in tokens],
    })  # fmt: skip
    work.step(
        "Find the priors",
        lambda: phrases.joined([f"{it}: {n}/{sum(sizes)}" for it, n in zip(names, sizes, strict=True)]),
    )

    hint = "Count the words in each class's documents" + (", once in each." if givens.binary else ", repeats too.")
    totals = work.vector("Tokens", names, tokens, hint, {DOCUMENTS_FOR_TOKENS: sizes})
    v = work.number("V", len(training.words), "Count the different words of every class.") if givens.add_k else 0
    each_total = phrases.joined([f"{name} has {total}" for name, total in zip(names, totals, strict=True)])
    work.step(
        "Count tokens",
        lambda: (
            f"{'With repeats in a document dropped, ' if givens.binary else ''}{each_total}."
            + (f" V is {v}." if v else "")
        ),
    )

    keeps = work.unless(givens.unknown == "smooth", {UNKNOWN_HANDLED: givens.unknown != "smooth"})
    words = [word for word in dict.fromkeys(test) if keeps or word in training.words]
    extra: Sequence[Real] = work.unless(
        [v] * len(names), {V_PER_CLASS: list(map(len, counts)), V_LEFT_OUT: [0] * len(names)}
    )
    k = work.unless(givens.add_k, {NOT_SMOOTHED: Fraction(0)})
    bottoms = [total + k * size for total, size in zip(totals, extra, strict=True)]
    rows = [[ratio(own[word] + k, bottom or 1) for word in words] for own, bottom in zip(counts, bottoms, strict=True)]
    hint = "How often does the class have the word? Smooth that, and what it is divided by."
    likelihoods = work.matrix("Likelihoods", names, words, rows, hint, notation=PROBABILITY) if words else rows
    places = [(i, j) for i in range(len(names)) for j in range(len(words))]

    def estimated(place: tuple[int, int]) -> str:
        i, j = place
        added = phrases.factor(k)
        worked = f"({counts[i][words[j]]} + {added}) / ({totals[i]} + {v if k == 1 else f'{added} × {v}'})"
        return (
            f"P({words[j]} | {names[i]}) = {worked if k else f'{counts[i][words[j]]}/{totals[i]}'} = "
            f"{likelihoods[i][j]}"
        )

    work.step(
        "Estimate each word", lambda: phrases.lines(places, estimated) or "No word is known, so the priors decide."
    )

    if dropped := [word for word in dict.fromkeys(test) if word not in words]:
        work.step("Drop unknown words", lambda: f"No example has {phrases.quoted(dropped, 'or')}.")
    once, always = Counter(set(test)), Counter(test)
    repeats = work.unless(once if binary else always, {TEST_NOT_BINARY: always} if binary else {REPEATS_DROPPED: once})
    factors = [[p for word, p in zip(words, row, strict=True) for _ in range(repeats[word])] for row in likelihoods]
    products = [prior * math.prod(row) for prior, row in zip(priors, factors, strict=True)]
    slips = {ADDED: lambda: [prior * sum(row) for prior, row in zip(priors, factors, strict=True)]}
    slips[NORMALISED] = lambda: [ratio(each, sum(products)) for each in products]
    scores = work.vector(
        "Scores", names, products, "Every token has a factor.", slips, asked=True, notation=PROBABILITY
    )

    def multiplied(at: int) -> str:
        return f"{phrases.joined((priors[at], *factors[at]), ' × ')} = {Number('', scores[at]).in_full()}"

    work.step("Multiply", lambda: phrases.named_lines(names, multiplied))
    best, *tied = (name for name, score in zip(names, scores, strict=True) if score == max(scores))
    work.word("Class", best, "Which class makes the document likeliest?", asked=True, also=tied)
    work.step("Pick the largest", lambda: f"{phrases.quoted((best, *tied))} {'are tied' if tied else 'wins'}.")


V_PER_CLASS = common_slip("v-per-class", "You took each class's own vocabulary. V counts the words of all of them.")
V_LEFT_OUT = common_slip("v-left-out", "You added to the counts but not to the denominators, which gain k × V.")
NO_PRIORS = common_slip("no-priors", "You left out the priors.")
NOT_BINARY = common_slip("not-binary", "You counted repeats. Here a word counts once in each document.")
PRIORS_FROM_TOKENS = slip("priors-from-tokens", "You took the priors from tokens. They are shares of the documents.")
DOCUMENTS_FOR_TOKENS = slip("documents-for-tokens", "You divided by the class's documents. Divide by its tokens.")
NOT_SMOOTHED = slip("not-smoothed", "You forgot the smoothing. Add k to each count, and k × V underneath.")
UNKNOWN_HANDLED = slip("unknown-word", "You treated the unknown word the other way. The question says which.")
REPEATS_DROPPED = slip("repeats-dropped", "You counted a repeated word once. Each token has its own factor.")
TEST_NOT_BINARY = slip("test-not-binary", "You counted the test document's repeats. There too a word counts once.")
ADDED = slip("added", "You added the likelihoods. Multiply them.")
NORMALISED = slip("normalised", "Those are the posteriors. The question asks for the scores, before any division.")

EXAMPLE = '--example "pos: great fun" --example "pos: fun plot" --example "neg: dull plot" --test "fun plot"'
KIND = Kind(16, EXAMPLE, Givens, sample, solve, is_instructive)
