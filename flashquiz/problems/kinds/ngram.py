"""Find a sentence's probability under an n-gram model, by the chain rule."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp import ngrams
from flashquiz.nlp.ngrams import END, START, Gram
from flashquiz.nlp.tokens import Tokens
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.language_model import LanguageModel, name_of
from flashquiz.problems.working import PROBABILITY, Slips, Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question
from flashquiz.question.rounding import Real


@dataclass(frozen=True)
class Givens:
    text: tuple[str, ...] = inputs.text_field("training sentence")
    sentence: str = given("", "The sentence whose probability is wanted.", needs="text")
    gram: str = given("", 'Instead: ask for one factor. "am | I" and "I am" both ask for P(am | I).', needs="text")
    n: int = given(2, "Tokens in a gram: 2 for bigrams.")
    add_k: Fraction = given(Fraction(0), "Add this to every count. 1 is Laplace smoothing.")
    vocabulary_size: int | None = given(None, "V. Default: the words of the text, plus </s>.")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require_one(sentence=self.sentence, gram=self.gram)
        inputs.require(1 <= self.n <= 9, "n must be from 1 to 9.")
        inputs.require(self.add_k >= 0, "add-k cannot be below 0.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 asks for one factor and level 2 for a sentence. Level 3 has trigrams or a fractional k."""
    actors = cast(rng, agents=2, verbs=2, objects=2, mutual=0.6 if level == 1 else 1)
    text = pinned.get("text") or actors.corpus(rng, 6 if level == 1 else 5, adjectives=0.15 * level)
    n, k = (2, rng.between(0, 1)) if level < 3 else rng.choice(((3, 1.0), (2, 0.5), (3, 0.5)))
    drawn = {"text": text, "n": n, "add_k": Fraction(k)}
    if "sentence" in pinned or "gram" in pinned:
        return drawn
    known = inputs.sentences(text, inputs.pinned_tokens(pinned))
    if level == 1:
        return drawn | {"gram": " ".join(rng.choice(ngrams.grams(rng.choice(known), pinned.get("n", n))))}
    if pinned.get("add_k", k) and "text" not in pinned:  # smoothing is for sentences that were never seen
        return drawn | {"sentence": actors.sentence(rng, adjectives=0.3 * (level - 2))}
    # Where the last word also stands elsewhere, the </s> factor is below 1 and forgetting it shows.
    inner = {word for line in known for word in line[:-1]}
    return drawn | {"sentence": " ".join(rng.choice([line for line in known if line[-1] in inner] or known))}


def is_instructive(givens: Givens, question: Question) -> bool:
    dull = (0, 1, Fraction(1, 2))  # a half would be right too often
    return (
        question.answers[-1].value not in dull
        and (not givens.add_k or question.exposes("v-left-out"))
        and (question.exposes("end-left-out") if givens.sentence else givens.n == 1 or question.exposes("word-count"))
    )


def solve(givens: Givens) -> Question:
    model = LanguageModel(givens.text, givens.tokens, givens.n, givens.add_k, givens.vocabulary_size)
    wanted = [model.gram(givens.gram)] if givens.gram else model.sentence(givens.sentence)
    label = name_of(wanted[0]) if givens.gram else "P(sentence)"
    solved = Solved(partial(calculate, model, model.defined(wanted), label))
    is_short = solved.answers[-1].value.denominator.bit_length() < 3 * limits.NUMBER_BITS
    inputs.require(is_short, "the exact answer is too long. Shorten the sentence.")

    order = {1: "unigram", 2: "bigram", 3: "trigram"}.get(givens.n, f"{givens.n}-gram")
    before = f"{' '.join([START] * (givens.n - 1))} before it and " if givens.n > 1 else ""
    smoothing = f"add-{phrases.number(model.k)} smoothing with V = {model.size}" if model.k else "no smoothing"
    sentence = " ".join(gram[-1] for gram in wanted[:-1])
    task = label if givens.gram else f'the probability of the sentence "{sentence}", including its {END}'
    formula = r"\frac{C(h, w) + k}{C(h) + kV}" if model.k else r"\frac{C(h, w)}{C(h)}"
    history = "token" if givens.n == 2 else counted(givens.n - 1, "token")
    chained = " By the chain rule, a sentence's probability is the product of these." if givens.sentence else ""
    return solved.question(
        prompt=(
            para(
                f"Train a {order} model on this corpus. Pad each sentence with {before}{END} after it. Use {smoothing}."
            ),
            phrases.corpus(model.corpus),
            para(f"Find {task}. {solved.instruction}"),
        ),
        approach=phrases.approach(
            f"{counted(len(model.corpus), 'sentence')}, and {smoothing}.",
            f"{label}.",
            rf"P(w \mid h) = {formula}",
            f"The history h of a word w is the {history} before it, and C counts.{chained}",
        ),
    )


def calculate(model: LanguageModel, wanted: list[Gram], label: str, work: Working) -> None:
    if label != "P(sentence)":
        (chance,) = model.probabilities(work, wanted, lambda values, hint: [_answer(work, label, values[0], hint)])
    else:
        names = list(map(name_of, wanted))
        factors = model.probabilities(work, wanted, partial(work.vector, "Factors", names, notation=PROBABILITY))
        chance = _answer(work, label, math.prod(factors), "Every word must follow its history, and the end too.", {
            END_LEFT_OUT: lambda: math.prod(factors[:-1] if wanted[-1][-1] == END else factors),
            START_LEFT_OUT: lambda: math.prod(factors[1:]),
            MARKERS_LEFT_OUT: lambda: math.prod(factors[1:-1]),
            STARTS_LEFT_OUT: lambda: math.prod(factors[model.n - 1 :]),
            FIRST_AS_UNIGRAM: lambda: math.prod(factors[1:]) * Fraction(model.words[wanted[0][-1]], model.tokens),
            ADDED: lambda: sum(factors),
            AVERAGED: lambda: ratio(sum(factors), len(factors)),
        })  # fmt: skip
        if len(factors) > 1:
            work.step("Multiply", lambda: f"{phrases.joined(factors, ' × ')} = {chance}")
    if not chance and (unseen := [gram for gram in wanted if not model.counts.grams[gram]]):
        work.step(
            "Why 0", lambda: f'"{" ".join(unseen[0])}" never occurs in the corpus, and nothing smooths its count.'
        )


def _answer(work: Working, label: str, value: Real, hint: str, slips: Slips[Real] = None) -> Real:
    return work.number(label, value, hint, slips, asked=True, notation=PROBABILITY)


END_LEFT_OUT = common_slip("end-left-out", f"You left out the factor for {END}. The sentence must also end.")
START_LEFT_OUT = common_slip("start-left-out", f"You left out the first word's factor. It is predicted from {START}.")
MARKERS_LEFT_OUT = slip("markers-left-out", f"You left out the factors for {START} and {END}. Pad the sentence first.")
STARTS_LEFT_OUT = slip("start-left-out", f"You left out the factors whose history has {START}. They count too.")
FIRST_AS_UNIGRAM = slip("first-as-unigram", f"You took the first word's share of all tokens. Predict it from {START}.")
ADDED = slip("added", "You added the factors. The chain rule multiplies them.")
AVERAGED = slip("averaged", "You took the mean of the factors. The chain rule multiplies them.")

EXAMPLE = '--text "I am Sam" --text "Sam I am" --sentence "I am Sam" --add-k 1'
KIND = Kind(123, EXAMPLE, Givens, sample, solve, is_instructive)
