"""Find a sentence's probability under an n-gram model, by the chain rule."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, takewhile

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.nlp import ngrams
from flashquiz.nlp.ngrams import END, START, Factor, Gram
from flashquiz.nlp.tokens import Tokens, tokenise
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.working import rough_shares
from flashquiz.question.answers import Number
from flashquiz.question.blocks import para
from flashquiz.question.model import Mistake, Question, Step
from flashquiz.question.rounding import instruction
from flashquiz.telling import counted

EXAMPLE = '--text "I am Sam" --text "Sam I am" --sentence "I am Sam" --add-k 1'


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


def sample(rng: Rng, level: int, pinned: inputs.Pinned) -> dict[str, object]:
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
    tested = ["v-left-out"] * bool(givens.add_k)
    if givens.gram:
        tested += ["word-count"] * (givens.n > 1)
    else:
        tested += ["end-left-out"]
    dull = (0, 1, Fraction(1, 2))  # a half would be right too often
    return question.answers[-1].value not in dull and question.tests(*tested)


def _unpadded(text: tuple[str, ...], mode: Tokens) -> list[list[str]]:
    """The sentences without any marks that were typed in, since the model adds its own."""
    bare = ([word for word in line if word not in (START, END)] for line in inputs.sentences(text, mode))
    return [line for line in bare if line]


def _gram(typed: str, mode: Tokens) -> Gram:
    """The tokens in reading order, whether typed as "the cat sat" or as "P(sat | the cat)"."""
    inner = re.sub(r"^[Pp]\s*\((.*)\)$", r"\1", typed.strip())
    word, _, history = (tokenise(part, mode) for part in inner.replace("∣", "|").partition("|"))
    if not (word and history):
        return tuple(tokenise(inner, mode))
    inputs.require(len(word) == 1, 'put one word before the |, as in "sat | the cat".')
    return (*history, *word)


def _wanted(givens: Givens) -> list[Gram]:
    if givens.gram:
        gram = _gram(givens.gram, givens.tokens)
        inputs.require(len(gram) == givens.n, f"with n = {givens.n}, --gram needs {counted(givens.n, 'token')}.")
        inputs.require(gram[-1] != START, f"{START} is never predicted.")
        return [gram]
    sentences = _unpadded((givens.sentence,), givens.tokens)
    inputs.require(len(sentences) == 1, "--sentence must be one sentence.")
    inputs.require(
        len(sentences[0]) <= limits.SENTENCE_TOKENS, f"the sentence is over {limits.SENTENCE_TOKENS} tokens long."
    )
    return ngrams.grams(sentences[0], givens.n)


def solve(givens: Givens) -> Question:
    corpus, wanted, k = _unpadded(givens.text, givens.tokens), _wanted(givens), givens.add_k
    words = Counter(chain(*corpus, [END] * len(corpus)))
    unknown = sorted({word for gram in wanted for word in gram} - words.keys() - {START})
    size = len(words) if givens.vocabulary_size is None else givens.vocabulary_size
    inputs.require(size >= len(words) - 1, f"V = {size}, but the text alone has {len(words) - 1} different words.")
    if unknown and k and givens.vocabulary_size is None:
        raise InputError(f'the word "{unknown[0]}" is not in the text, so V is unknown. Give --vocabulary-size.')
    factors = ngrams.factors(corpus, wanted)
    if givens.sentence and not k:  # a history that never occurs follows a factor of 0, which settles the product
        factors = list(takewhile(lambda factor: factor.history_count, factors))
    for factor in factors:
        history = " ".join(factor.history)
        inputs.require(
            k or factor.history_count,
            f'the history "{history}" never occurs, so {_name(factor)} is 0/0. Try --add-k 1.',
        )
    chances = [factor.probability(k, size) for factor in factors]
    value = math.prod(chances, start=Fraction(1))
    inputs.require(
        value.denominator.bit_length() < 3 * limits.NUMBER_BITS, "the exact answer is too long. Shorten the sentence."
    )

    sentence = " ".join(gram[-1] for gram in wanted[:-1])
    label = _name(factors[0]) if givens.gram else "P(sentence)"
    answer = Number(label, value, rough=rough_shares(lambda keep: math.prod(keep(float(p)) for p in chances)))
    model = {1: "unigram", 2: "bigram", 3: "trigram"}.get(givens.n, f"{givens.n}-gram")
    padding = f"Pad each sentence with {f'{START} ' * (givens.n - 1)}{'before it and ' * (givens.n > 1)}{END} after it."
    smoothing = f"Use add-{phrases.number(k)} smoothing with V = {size}." if k else "Use no smoothing."
    task = label if givens.gram else f'the probability of the sentence "{sentence}", including its {END}'
    formula = r"\frac{C(h, w) + k}{C(h) + kV}" if k else r"\frac{C(h, w)}{C(h)}"
    return Question(
        prompt=(
            para(f"Train a {model} model on this corpus. {padding} {smoothing}"),
            phrases.corpus(corpus),
            para(f"Find {task}. {instruction(None)}"),
        ),
        answers=(answer,),
        approach=phrases.approach(
            f"{counted(len(corpus), 'sentence')}. {smoothing.replace('Use add', 'Add').replace('Use no', 'No')}",
            f"{label}.",
            rf"P(w \mid h) = {formula}",
            f"The history h of a word w is the {counted(givens.n - 1, 'token')} before it, and C counts."
            + " By the chain rule, a sentence's probability is the product of these." * bool(givens.sentence),
        ),
        steps=_steps(factors, k, size, answer),
        mistakes=_mistakes(factors, k, size, words),
    )


def _name(factor: Factor) -> str:
    return f"P({factor.word} | {' '.join(factor.history)})" if factor.history else f"P({factor.word})"


def _steps(factors: list[Factor], k: Fraction, size: int, answer: Number) -> tuple[Step, ...]:
    def tallied(factor: Factor) -> str:
        history = f"C({' '.join(factor.history)})" if factor.history else "all tokens"
        return f"C({' '.join((*factor.history, factor.word))}) = {factor.count}, {history} = {factor.history_count}"

    def divided(factor: Factor) -> str:
        added, probability = phrases.factor(k), factor.probability(k, size)
        worked = f"{factor.count}/{factor.history_count}"
        if k:
            worked = f"({factor.count} + {added}) / ({factor.history_count} + {f'{added} × ' * (k != 1)}{size})"
        return f"{_name(factor)} = {worked}" + f" = {probability}" * (worked != str(probability))

    steps = [
        phrases.each("Count", phrases.lines(factors, tallied)),
        phrases.each("Divide", phrases.lines(factors, divided)),
    ]
    if len(factors) > 1:
        product = phrases.joined([factor.probability(k, size) for factor in factors], " × ")
        steps.append(phrases.step("Multiply", f"{product} = {answer}"))
    if not answer.value:
        unseen = next(" ".join((*factor.history, factor.word)) for factor in factors if not factor.count)
        steps.append(phrases.step("Why 0", f'"{unseen}" never occurs in the corpus, and nothing smooths its count.'))
    return tuple(steps)


def _mistakes(factors: list[Factor], k: Fraction, size: int, words: Counter[str]) -> tuple[Mistake, ...]:
    def over(counts: Iterable[int], added: Fraction | int = k * size) -> Fraction:
        """The product of as many factors as there are counts, with these in their denominators."""
        scale, extra = k.denominator, int(added * k.denominator)
        pairs = [
            (factor.count * scale + k.numerator, count * scale + extra)
            for factor, count in zip(factors, counts, strict=False)
        ]
        return Fraction(math.prod(top for top, _ in pairs), math.prod(bottom or 1 for _, bottom in pairs))

    histories, slips = [factor.history_count for factor in factors], []
    if len(factors) > 1 and factors[-1].word == END:
        say = f"You left out {_name(factors[-1])}: the sentence must also end."
        slips.append(("end-left-out", over(histories[:-1]), say))
    if k:
        say = "You added to the counts but not to the denominators, which gain k × V."
        slips.append(("v-left-out", over(histories, 0), say))
        slips.append(("v-for-kv", over(histories, size), "You added V to the denominators. They gain k × V."))
    if factors[0].history:
        say = "You divided by the word's own count. Divide by its history's."
        slips.append(("word-count", over(words[factor.word] for factor in factors), say))
        say = "You divided by the number of tokens. Divide by the history's count."
        slips.append(("token-total", over([words.total() - words[END]] * len(factors)), say))
    return tuple(Mistake(*slip) for slip in slips)
