"""An n-gram model with add-k smoothing: the steps from a corpus to P(word | history), and the slips in them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, takewhile

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.nlp import ngrams
from flashquiz.nlp.ngrams import END, START, Gram
from flashquiz.nlp.tokens import Tokens, tokenise
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.model import Slip
from flashquiz.question.rounding import Real


def name_of(gram: Gram) -> str:
    return f"P({gram[-1]} | {' '.join(gram[:-1])})" if len(gram) > 1 else f"P({gram[0]})"


class LanguageModel:
    def __init__(self, text: Sequence[str], mode: Tokens, n: int, k: Fraction, size: int | None) -> None:
        self.mode, self.n, self.k, self.is_size_given = mode, n, k, size is not None
        self.corpus = self._unpadded(text)
        self.counts = ngrams.GramCounts(self.corpus, n)
        self.words = Counter(chain(*self.corpus, [END] * len(self.corpus)))
        self.tokens = sum(map(len, self.corpus))
        self.size = len(self.words) if size is None else size
        least = len(self.words) - 1
        inputs.require(self.size >= least, f"V = {self.size}, but the text alone has {least} different words.")

    def _unpadded(self, text: Sequence[str]) -> list[list[str]]:
        """The sentences without any marks that were typed in, since the model adds its own."""
        bare = ([word for word in line if word not in (START, END)] for line in inputs.sentences(text, self.mode))
        return [line for line in bare if line]

    def gram(self, typed: str) -> Gram:
        """The tokens in reading order, whether typed as "the cat sat" or as "P(sat | the cat)"."""
        inner = re.sub(r"^[Pp]\s*\((.*)\)$", r"\1", typed.strip())
        word, _, history = (tokenise(part, self.mode) for part in inner.replace("∣", "|").partition("|"))
        inputs.require(len(word) < 2 or not history, 'put one word before the |, as in "sat | the cat".')
        gram = (*history, *word) if word and history else tuple(tokenise(inner, self.mode))
        inputs.require(len(gram) == self.n, f"with n = {self.n}, `gram` needs {counted(self.n, 'token')}.")
        inputs.require(gram[-1] != START, f"{START} is never predicted.")
        return gram

    def sentence(self, typed: str) -> list[Gram]:
        sentences, most = self._unpadded((typed,)), limits.SENTENCE_TOKENS
        inputs.require(len(sentences) == 1, "`sentence` must be one sentence.")
        inputs.require(len(sentences[0]) <= most, f"the sentence is over {most} tokens long.")
        return ngrams.grams(sentences[0], self.n)

    def defined(self, grams: list[Gram]) -> list[Gram]:
        """Those that have a probability. In a sentence, a history that never occurs follows a factor of 0."""
        unknown = sorted(set(chain(*grams)) - self.words.keys() - {START})
        if unknown and self.k and not self.is_size_given:
            raise InputError(f'the word "{unknown[0]}" is not in the text, so V is unknown. Give `vocabulary-size`.')
        known = list(takewhile(lambda gram: self.k or self.counts.histories[gram[:-1]], grams))
        history = " ".join(grams[0][:-1])
        inputs.require(known, f'the history "{history}" never occurs, so {name_of(grams[0])} is 0/0. Try `add-k`.')
        return known

    def probabilities(
        self, work: Working, grams: list[Gram], checkpoint: Callable[[list[Real], str], Sequence[Real]]
    ) -> Sequence[Real]:
        """Passes them through the caller's `checkpoint`, with their hint."""
        tops, bottoms = self._counts(work, grams)
        k, size = self.k, self.size
        on_top, underneath = work.unless((k, k * size), self._smoothing_slips)
        chances = [ratio(top + on_top, bottom + underneath) for top, bottom in zip(tops, bottoms, strict=True)]
        if k:
            counts = list(zip(tops, bottoms, chances, strict=True))
            chances = work.chosen(chances, {UNSEEN_ONLY: lambda: [ratio(c, h) if c else p for c, h, p in counts]})
        hint = (
            "Smooth both the count and what it is divided by." if k else "How often does the word follow its history?"
        )
        passed = checkpoint(chances, hint)

        def divided(at: int) -> str:
            worked, added = f"{tops[at]}/{bottoms[at]}", phrases.factor(k)
            if k:
                worked = f"({tops[at]} + {added}) / ({bottoms[at]} + {size if k == 1 else f'{added} × {size}'})"
            return " = ".join(dict.fromkeys((name_of(grams[at]), worked, str(passed[at]))))

        work.step("Divide", lambda: phrases.lines(range(len(grams)), divided))
        return passed

    def _counts(self, work: Working, grams: list[Gram]) -> tuple[Sequence[Real], Sequence[Real]]:
        names = [f"C({' '.join(gram)})" for gram in grams]
        histories = [f"C({' '.join(gram[:-1])})" if self.n > 1 else "all tokens" for gram in grams]
        top: dict[Slip, Callable[[Gram], int]] = {}
        bottom: dict[Slip, Callable[[Gram], int]] = {TOKEN_TOTAL: lambda _: self.tokens}
        if self.n > 1:
            top[REVERSED] = lambda gram: self.counts.grams[gram[::-1]]
            top[NO_HISTORY] = top[UNIGRAMS] = bottom[WORD_COUNT] = lambda gram: self.words[gram[-1]]
            bottom[REVERSED] = lambda gram: self.words[gram[-1]]
            bottom[UNIGRAMS] = lambda _: self.tokens
            bottom[GRAM_TOTAL] = lambda _: self.words.total()
            bottom[PADDED_TOTAL] = lambda _: self.tokens + self.n * len(self.corpus)
            bottom[SENTENCE_TOTAL] = lambda _: len(self.corpus)
        if self.n > 2:
            top[LOWER_ORDER] = lambda gram: self._lower.grams[gram[1:]]
            bottom[LOWER_ORDER] = lambda gram: self._lower.histories[gram[1:-1]]
            if len(grams) == 1:  # over a sentence it gives the same product as the words' own counts
                bottom[SHORT_HISTORY] = bottom[LOWER_ORDER]
        count = work.unless(lambda gram: self.counts.grams[gram], top)
        count_history = work.unless(lambda gram: self.counts.histories[gram[:-1]], bottom)

        labels = (names[0], histories[0]) if len(grams) == 1 else ("Gram counts", "History counts")
        hint = "Pad the corpus, then find each place where these tokens stand together, in this order."
        tops = work.vector(labels[0], names, list(map(count, grams)), hint)
        hint = "Count the history alone, whatever follows it."
        bottoms = work.vector(labels[1], histories, list(map(count_history, grams)), hint)
        places = range(len(grams))
        work.step(
            "Count",
            lambda: phrases.lines(places, lambda at: f"{names[at]} = {tops[at]}, {histories[at]} = {bottoms[at]}"),
        )
        return tops, bottoms

    @cached_property
    def _lower(self) -> ngrams.GramCounts:
        return ngrams.GramCounts(self.corpus, self.n - 1)

    @cached_property
    def _smoothing_slips(self) -> dict[Slip, tuple[Real, Real]]:
        """What each adds to a count, and to its history's."""
        k, size = self.k, self.size
        if not k:
            return {SMOOTHED: (1, size), SMOOTHED_WITHOUT_END: (1, size - 1)}
        slips: dict[Slip, tuple[Real, Real]] = {
            V_LEFT_OUT: (k, 0),
            NOT_SMOOTHED: (0, 0),
            K_FOR_KV: (k, k),
            K_LEFT_OUT: (0, k * size),
            V_TOO_SMALL: (k, k * (size - 1)),
            V_TOO_LARGE: (k, k * (size + 1)),
            TOKENS_AS_V: (k, k * self.tokens),
        }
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
