"""The steps from counts to P(word | history), with add-k smoothing, and the slips in them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from flashquiz.nlp.ngrams import END, START, Gram
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import phrases
from flashquiz.problems.options import Exact
from flashquiz.problems.topics.gram_sources import Corpus, count_name, name_of
from flashquiz.problems.topics.language_model import LanguageModel
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.model import Slip
from flashquiz.question.rounding import Real

Checkpoint: TypeAlias = Callable[[list[Real], str], Sequence[Real]]  # takes values and their hint
Counting: TypeAlias = Callable[[Gram], Exact]


def estimated(model: LanguageModel, work: Working, grams: list[Gram], checkpoint: Checkpoint) -> Sequence[Real]:
    """Passes them through the caller's `checkpoint`."""
    if not model.is_counted:
        look_up = work.unless(model.source.count, {REVERSED: lambda gram: model.source.count(gram[::-1])})
        found = checkpoint(list(map(look_up, grams)), "Each word's history comes first in the text.")
        work.step(
            "Look up",
            lambda: phrases.lines(range(len(grams)), lambda at: f"{name_of(grams[at])} = {phrases.number(found[at])}"),
        )
        return found
    tops, bottoms = _counts(model, work, grams)
    k, size = model.k, model.size
    chances = smoothed(model, work, tops, bottoms)
    hint = "Smooth both the count and what it is divided by." if k else "How often does the word follow its history?"
    passed = checkpoint(chances, hint)

    def divided(at: int) -> str:
        worked, added = f"{tops[at]}/{bottoms[at]}", phrases.factor(k)
        if k:
            worked = f"({tops[at]} + {added}) / ({bottoms[at]} + {size if k == 1 else f'{added} × {size}'})"
        elif not bottoms[at]:
            return f"{name_of(grams[at])} counts as 0, since its history never occurs."
        return " = ".join(dict.fromkeys((name_of(grams[at]), worked, str(passed[at]))))

    work.step("Divide", lambda: phrases.lines(range(len(grams)), divided))
    return passed


def smoothed(model: LanguageModel, work: Working, tops: Sequence[Real], bottoms: Sequence[Real]) -> list[Real]:
    on_top, underneath = work.unless((model.k, model.k * model.size), _smoothing_slips(model))
    counts = list(zip(tops, bottoms, strict=True))
    chances = [ratio(top + on_top, bottom + underneath or 1) for top, bottom in counts]
    if not model.k:
        return chances
    return work.chosen(
        chances, {UNSEEN_ONLY: lambda: [ratio(c, h) if c else p for (c, h), p in zip(counts, chances, strict=True)]}
    )


def _counts(model: LanguageModel, work: Working, grams: list[Gram]) -> tuple[Sequence[Real], Sequence[Real]]:
    source = model.source
    top, bottom = ({}, {}) if model.is_mixed else _counting_slips(model, len(grams))
    count: Counting = work.unless(source.count, top)
    count_history: Counting = work.unless(lambda gram: source.count_history(gram[:-1]), bottom)
    names, histories = [count_name(gram) for gram in grams], [count_name(gram[:-1]) for gram in grams]
    labels = (names[0], histories[0]) if len(grams) == 1 else ("Gram counts", "History counts")
    hint = "Pad the corpus, then find each place where these tokens stand together, in this order."
    tops = work.vector(labels[0], names, list(map(count, grams)), hint if isinstance(source, Corpus) else "Look it up.")
    hint = "Count the history alone, whatever follows it."
    bottoms = work.vector(labels[1], histories, list(map(count_history, grams)), hint)
    places = range(len(grams))
    work.step(
        "Count", lambda: phrases.lines(places, lambda at: f"{names[at]} = {tops[at]}, {histories[at]} = {bottoms[at]}")
    )
    return tops, bottoms


def _counting_slips(model: LanguageModel, wanted: int) -> tuple[dict[Slip, Counting], dict[Slip, Counting]]:
    """What each takes as a gram's count, and as its history's."""
    source = model.source
    top: dict[Slip, Counting] = {}
    bottom: dict[Slip, Counting] = {}
    if not isinstance(source, Corpus):
        if model.n > 1:
            top[REVERSED] = lambda gram: source.count(gram[::-1])
            bottom[WORD_COUNT] = lambda gram: source.count_history(gram[-1:])
            bottom[ROW_SUM] = lambda gram: sum(
                n for other, n in source.numbers.items() if other and other[:-1] == gram[:-1]
            )
        return top, bottom
    bottom[TOKEN_TOTAL] = lambda _: source.tokens
    if model.n > 1:
        top[REVERSED] = lambda gram: source.count(gram[::-1])
        top[NO_HISTORY] = top[UNIGRAMS] = bottom[WORD_COUNT] = bottom[REVERSED] = lambda gram: source.words[gram[-1]]
        bottom[UNIGRAMS] = lambda _: source.tokens
        bottom[GRAM_TOTAL] = lambda _: source.words.total()
        bottom[PADDED_TOTAL] = lambda _: source.tokens + model.n * len(source.sentences)
        bottom[SENTENCE_TOTAL] = lambda _: len(source.sentences)
    if model.n > 2:
        top[LOWER_ORDER] = lambda gram: source.count(gram[1:])
        bottom[LOWER_ORDER] = lambda gram: source.count_history(gram[1:-1])
        if wanted == 1:  # over a sentence it gives the same product as the words' own counts
            bottom[SHORT_HISTORY] = bottom[LOWER_ORDER]
    return top, bottom


def _smoothing_slips(model: LanguageModel) -> dict[Slip, tuple[Real, Real]]:
    """What each adds to a count, and to its history's."""
    k, size = model.k, model.size
    if not k:
        return {} if model.is_mixed else {SMOOTHED: (1, size), SMOOTHED_WITHOUT_END: (1, size - 1)}
    slips: dict[Slip, tuple[Real, Real]] = {
        V_LEFT_OUT: (k, 0),
        NOT_SMOOTHED: (0, 0),
        K_FOR_KV: (k, k),
        K_LEFT_OUT: (0, k * size),
        V_TOO_SMALL if model.has_end else V_ONE_SHORT: (k, k * (size - 1)),
        V_TOO_LARGE: (k, k * (size + 1)),
    }
    if isinstance(model.source, Corpus):
        slips[TOKENS_AS_V] = k, k * model.source.tokens
    return slips if k == 1 else slips | {V_FOR_KV: (k, size), ADD_ONE: (1, size), ONE_ON_TOP: (1, k * size)}


WORD_COUNT = common_slip("word-count", "You divided by the word's own count. Divide by its history's.")
V_LEFT_OUT = common_slip("v-left-out", "You added to the counts but not to the denominators, which gain k × V.")
V_FOR_KV = common_slip("v-for-kv", "You added V to the denominators. They gain k × V.")
NOT_SMOOTHED = slip("not-smoothed", "You forgot the smoothing. Add k to each count, and k × V underneath.")
ADD_ONE = slip("add-one", "You used add-1. Add the k that the question gives.")
ONE_ON_TOP = slip("one-on-top", "You added 1 to the counts. Add k there too.")
K_FOR_KV = slip("k-for-kv", "You added k to the denominators. They gain k for every word, so k × V.")
K_LEFT_OUT = slip("k-left-out", "You added to the denominators but not to the counts, which gain k.")
V_TOO_SMALL = slip("v-too-small", f"Your V was 1 too small. Use the one given, which counts {END}.")
V_TOO_LARGE = slip("v-too-large", f"Your V was 1 too large. Use the one given: {START} is never predicted.")
TOKENS_AS_V = slip("tokens-as-v", "You took the number of tokens as V. It counts different words.")
UNSEEN_ONLY = slip("unseen-only", "You smoothed only what was never seen. Every count gains k.")
SMOOTHED = slip("smoothed", "You used add-1 smoothing. This question has none.")
SMOOTHED_WITHOUT_END = slip("smoothed", "You added 1 to each count. This question has no smoothing.")
TOKEN_TOTAL = slip("token-total", "You divided by the number of words. Divide by the history's count.")
GRAM_TOTAL = slip("gram-total", "You divided by the number of all n-grams. Divide by the history's count.")
PADDED_TOTAL = slip("token-total", "You divided by the number of padded tokens. Divide by the history's count.")
SENTENCE_TOTAL = slip("sentence-total", "You divided by the number of sentences. Divide by the history's count.")
REVERSED = slip("reversed", "You read the gram backwards. The history comes first in the text.")
NO_HISTORY = slip("word-on-top", "You counted the word wherever it stands. Count it only after its history.")
UNIGRAMS = slip("unigrams", "You took each word's share of the corpus. Each depends on its history.")
LOWER_ORDER = slip("lower-order", "Your histories were a token too short. Use the n that the question gives.")
SHORT_HISTORY = slip("short-history", "You divided by the count of part of the history. Count the whole of it.")
V_ONE_SHORT = slip("v-too-small", "Your V was 1 too small. Use the one given.")
ROW_SUM = slip("row-sum", "You divided by the sum of the counts shown. The history occurs before other words too.")
