"""Find a sentence's probability under an n-gram model, by the chain rule."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from flashquiz.messages import counted
from flashquiz.nlp import ngrams
from flashquiz.nlp.ngrams import END, START, Gram
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import gram_table, mixing
from flashquiz.problems.topics.gram_sources import Corpus, name_of, read_gram, unpadded
from flashquiz.problems.topics.language_model import DATA, LanguageModel, ModelGivens
from flashquiz.problems.working import DECIMAL_PROBABILITY, PROBABILITY, Slips, Working, common_slip, slip
from flashquiz.question.answers import Number
from flashquiz.question.blocks import para
from flashquiz.question.model import Question, Step
from flashquiz.question.rounding import Real

UNSEEN = 1 / 8  # how often a drawn problem rests on a gram that its corpus lacks, where nothing else makes it so


@dataclass(frozen=True)
class Givens(ModelGivens):
    gram: str = given("", 'Ask for one factor. "am | I" and "I am" both ask for P(am | I).', needs=DATA)
    table: bool = given(False, "Ask for the whole table of probabilities.", needs=DATA)

    def __post_init__(self) -> None:
        gram = read_gram(self.gram, self.tokens)
        self.check(gram)
        asked = sum(map(bool, (self.sentence, self.gram, self.table)))
        inputs.require(asked == 1 or self.bare_factors, "give one of `sentence`, `gram` and `table`.")
        if self.gram:
            inputs.require(len(gram) == self.n, f"with n = {self.n}, `gram` needs {counted(self.order, 'token')}.")
            inputs.require(gram[-1] != START, f"{START} is never predicted.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 asks for one factor and level 2 for a sentence. Level 3 has trigrams or a fractional k."""
    if pinned.keys() & set(DATA.split()) - {"text"}:
        return {}
    is_mixed = bool(pinned.keys() & {"interpolate", "backoff"})
    actors = cast(rng, agents=3 if "markers" in pinned else 2, verbs=2, objects=2, mutual=0.6 if level == 1 else 1)
    text = pinned.get("text") or actors.corpus(rng, rng.between(5, 7), adjectives=0.15 * level)
    n, k = (2, rng.between(0, 1)) if level < 3 else rng.choice(((3, 1.0), (2, 0.5), (3, 0.5)))
    if is_mixed:
        n, k = len(pinned.get("interpolate", ())) or (2 if level == 2 else 3), 0
    drawn, n = {"text": text, "n": n, "add_k": Fraction(k)}, pinned.get("n", n)
    if pinned.keys() & {"sentence", "gram", "table"}:
        return drawn
    if level == 1 and pinned.keys() <= {"add_k"} and rng.chance(0.4):
        return _counted(rng, rng.choice(actors.agents), actors.phrases[0][0]) | {"add_k": Fraction(k)}
    known = inputs.sentences(text, inputs.pinned_tokens(pinned))
    unseen_share = UNSEEN if level == 1 else 1.5 * UNSEEN
    if is_mixed:
        unseen_share = 0.9 if "backoff" in pinned else 0.5
    is_new = "text" not in pinned and rng.chance(unseen_share)
    seen = {gram for line in known for gram in ngrams.grams(line, n)}
    if level == 1 or ("interpolate" in pinned and level == 2):
        grams = ngrams.grams(rng.choice(known), n)
        if is_new:
            others = (gram for _ in range(8) for gram in ngrams.grams(actors.sentence(rng).split(), n))
            grams = [gram for gram in others if gram not in seen] or grams
        markers = {"start": {END}, "none": {START, END}}.get(pinned.get("markers", ""), set())
        return drawn | {"gram": " ".join(rng.choice([gram for gram in grams if markers.isdisjoint(gram)] or grams))}
    if "text" not in pinned and (is_new or pinned.get("add_k", k)):  # smoothing is for sentences never seen
        tries = [actors.sentence(rng, adjectives=0.3 * (level - 2 + is_new)) for _ in range(12 if is_new else 1)]
        unseen = (each for each in tries if not seen.issuperset(ngrams.grams(each.split(), n)))
        return drawn | {"sentence": next(unseen, tries[0])}
    # Where the last word also stands elsewhere, the </s> factor is below 1 and forgetting it shows.
    inner = {word for line in known for word in line[:-1]}
    return drawn | {"sentence": " ".join(rng.choice([line for line in known if line[-1] in inner] or known))}


def _counted(rng: Rng, noun: str, verb: str) -> dict[str, object]:
    """Counts in place of a corpus."""
    together = 0 if rng.chance(UNSEEN) else rng.between(3, 15)
    counts = {noun: 5 * rng.between(4, 16), verb: 5 * rng.between(4, 16), f"{noun} {verb}": together}
    counts[f"{verb} {noun}"] = rng.between(1, 2)
    entries = tuple(f"{gram}={count}" for gram, count in counts.items())
    return {"count": entries, "gram": f"{noun} {verb}", "n": 2, "vocabulary_size": 100 * rng.between(1, 5)}


def is_instructive(givens: Givens, question: Question) -> bool:
    value = question.answers[-1].value
    if givens.interpolate or givens.backoff:
        return bool(value) and question.exposes("weights-reversed" if givens.interpolate else "factor-always")
    if value == 0:
        return question.exposes("smoothed", "reversed" if givens.count else "word-on-top")
    if givens.sentence and givens.markers == "both" and not question.exposes("end-left-out"):
        return False
    if not (givens.sentence or givens.n == 1 or question.exposes("word-count")):
        return False
    return value not in (1, Fraction(1, 2)) and (not givens.add_k or question.exposes("v-left-out"))


def solve(givens: Givens) -> Question:
    if givens.bare_factors:
        return _from_factors(givens)
    model, noun = LanguageModel(givens), "score" if givens.backoff else "probability"
    if givens.table:
        solved, task = Solved(gram_table.calculation(model)), gram_table.task(model)
    elif givens.gram:
        gram = read_gram(givens.gram, givens.tokens)
        task = ("S" if givens.backoff else "P") + name_of(gram)[1:]
        solved = Solved(partial(one_factor, model, model.defined([gram]), task))
    else:
        sentences = unpadded((givens.sentence,), givens.tokens)
        inputs.require(len(sentences) == 1, "`sentence` must be one sentence.")
        solved = Solved(partial(calculate, model, model.defined(model.grams(sentences[0]))))
        task = f'the {noun} of the sentence "{" ".join(sentences[0])}"{model.scope()}'
    return solved.question((*model.shown(), para(f"Find {task}. {solved.instruction}")), _approach(givens, task))


def _approach(givens: Givens, task: str) -> tuple[Step, ...]:
    history = "token" if givens.n == 2 else counted(givens.order - 1, "token")
    why = f"The history h of a word w is the {history} before it, and C counts."
    formula = r"P(w \mid h) = " + (r"\frac{C(h, w) + k}{C(h) + kV}" if givens.add_k else r"\frac{C(h, w)}{C(h)}")
    if givens.add_k:
        why += " k is what smoothing adds to every count, and V is the number of words in the vocabulary."
    if givens.interpolate:
        formula = r"P(w \mid h) = \lambda_n P_n(w \mid h) + \dots + \lambda_1 P_1(w)"
        why = "A long history is precise but rarely seen, and a short one is the opposite. Each order has a weight λ."
    elif givens.backoff:
        formula = r"S(w \mid h) = \frac{C(h, w)}{C(h)} \text{ if seen, or else } \alpha\,S(w \mid h')"
        why = "Backing off drops the first token of h, leaving h′, and multiplies by α. The scores need not sum to 1."
    chained = " By the chain rule, a sentence takes the product of these." if givens.sentence else ""
    return phrases.approach("A language model.", phrases.sentence(task), formula, why + chained)


def _from_factors(givens: Givens) -> Question:
    """Probabilities with no words: a sentence's factors, or one word's estimates by each order."""
    chances = givens.bare_factors
    inputs.require_probabilities(chances, "probabilities")
    listed, is_mixed = phrases.joined(chances, show=phrases.number), givens.interpolate or givens.backoff
    inputs.require(len(givens.interpolate) in (0, len(chances)), "give one of the `probabilities` for each weight.")

    def answer(work: Working, values: list[Real], hint: str) -> list[Real]:
        return [work.number("Probability", Fraction(values[0]), hint, asked=True, notation=DECIMAL_PROBABILITY)]

    def calculation(work: Working) -> None:
        if givens.interpolate:
            mixing.interpolated(work, givens.interpolate, [""], [chances], partial(answer, work))
        elif givens.backoff:
            seen = next((at for at, chance in enumerate(chances, 1) if chance), len(chances))
            mixing.backed_off(work, givens.backoff, [""], [chances[:seen]], partial(answer, work))
        else:
            (product,) = answer(work, [work.unless(math.prod(chances), {ADDED: sum(chances)})], "All must happen.")
            work.step("Multiply", lambda: f"{listed.replace(', ', ' × ')} = {phrases.brief(product)}")

    solved = Solved(calculation)
    task = f"A sentence's factors are {listed}. Find its probability."
    if is_mixed:
        how = (
            f"the weights {phrases.vector(givens.interpolate)}"
            if givens.interpolate
            else f"a factor of {phrases.number(givens.backoff or 0)}"
        )
        task = (
            f"A word's estimates are {listed}, highest order first. "
            f"{'Interpolate' if givens.interpolate else 'Back off'} with {how}."
        )
    return solved.question((para(f"{task} {solved.instruction}"),), _approach(givens, "one number") if is_mixed else ())


def one_factor(model: LanguageModel, grams: list[Gram], label: str, work: Working) -> None:
    (chance,) = mixing.factors(model, work, grams, lambda values, hint: [_answer(work, label, values[0], hint)])
    _explain_zero(model, grams, chance, work)


def calculate(model: LanguageModel, grams: list[Gram], work: Working) -> None:
    names = list(map(name_of, grams))
    factors = mixing.factors(model, work, grams, partial(work.vector, "Factors", names, notation=PROBABILITY))
    slips = {ADDED: lambda: sum(factors), AVERAGED: lambda: ratio(sum(factors), len(factors))}
    if grams[-1][-1] == END:
        slips[END_LEFT_OUT] = lambda: math.prod(factors[:-1])
    if model.has_start:
        slips[START_LEFT_OUT] = lambda: math.prod(factors[1:])
        slips[STARTS_LEFT_OUT] = lambda: math.prod(factors[model.n - 1 :])
    if model.has_start and model.has_end:
        slips[MARKERS_LEFT_OUT] = lambda: math.prod(factors[1:-1])
    if model.has_start and isinstance(source := model.source, Corpus):
        slips[FIRST_AS_UNIGRAM] = lambda: math.prod(factors[1:]) * Fraction(source.words[grams[0][-1]], source.tokens)
    label = "S(sentence)" if model.givens.backoff else "P(sentence)"
    chance = _answer(work, label, math.prod(factors), "Every token must follow its history.", slips)
    if len(factors) > 1:
        shown = partial(phrases.joined, factors, " × ", show=str if model.is_counted else phrases.number)
        work.step(
            "Multiply", lambda: f"{shown()} = {Number('', chance) if model.is_counted else phrases.brief(chance)}"
        )
    _explain_zero(model, grams, chance, work)


def _explain_zero(model: LanguageModel, grams: list[Gram], chance: Real, work: Working) -> None:
    if not chance and model.is_counted and (unseen := [gram for gram in grams if not model.source.count(gram)]):
        work.step("Why 0", lambda: f'"{" ".join(unseen[0])}" never occurs, and nothing smooths its count.')


def _answer(work: Working, label: str, value: Real, hint: str, slips: Slips[Real] = None) -> Real:
    return work.number(label, Fraction(value), hint, slips, asked=True, notation=PROBABILITY)


END_LEFT_OUT = common_slip("end-left-out", f"You left out the factor for {END}. The sentence must also end.")
START_LEFT_OUT = common_slip("start-left-out", f"You left out the first word's factor. It is predicted from {START}.")
MARKERS_LEFT_OUT = slip("markers-left-out", f"You left out the factors for {START} and {END}. Pad the sentence first.")
STARTS_LEFT_OUT = slip("start-left-out", f"You left out the factors whose history has {START}. They count too.")
FIRST_AS_UNIGRAM = slip("first-as-unigram", f"You took the first word's share of all tokens. Predict it from {START}.")
ADDED = slip("added", "You added the factors. The chain rule multiplies them.")
AVERAGED = slip("averaged", "You took the mean of the factors. The chain rule multiplies them.")

EXAMPLE = '--text "I am Sam" --text "Sam I am" --sentence "I am Sam" --add-k 1'
KIND = Kind(18, EXAMPLE, Givens, sample, solve, is_instructive)
