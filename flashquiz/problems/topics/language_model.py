"""An n-gram model as its givens describe it: its source, its markers, its vocabulary and its smoothing."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, takewhile
from typing import Literal

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp import ngrams
from flashquiz.nlp.ngrams import END, START, Gram
from flashquiz.nlp.tokens import Tokens
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Matrix, Vector, given
from flashquiz.problems.topics import gram_sources
from flashquiz.problems.topics.gram_sources import Corpus, Listed, name_of
from flashquiz.question.blocks import Blocks, para

DATA = "text counts probabilities count probability"


@dataclass(frozen=True)
class ModelGivens:
    text: tuple[str, ...] = inputs.text_field("training sentence")
    sentence: str = given("", "The sentence to score.", needs=DATA)
    n: int | None = given(None, "Tokens in a gram. Default: 2, or what a gram or the weights need.")
    add_k: Fraction = given(Fraction(0), "Add this to every count. 1 is Laplace smoothing.")
    vocabulary_size: int | None = given(None, "V. Default: the words of the text and the question, with any </s>.")
    markers: Literal["both", "start", "none"] = given("both", "Which of <s> and </s> pad a sentence.")
    interpolate: Vector = given((), 'Mix the orders by these weights, highest first, such as "0.5 0.3 0.2".')
    backoff: Fraction | None = given(None, "Stupid backoff: for an unseen gram, this times the order below.")
    counts: Matrix = given((), "Instead of text: bigram counts, with a row for each history.", needs="words")
    probabilities: Matrix = given((), 'Or such a table of probabilities. With no words, the factors: "0.2 0.5".')
    words: str = given(
        "", "The words of that table's columns.", needs="counts probabilities", goes_with="counts probabilities"
    )
    histories: str = given("", "The words of its rows. Default: the same.", needs="words", goes_with="words")
    unigrams: Vector = given(
        (), "How often each row's word occurs. Default: the row's sum.", needs="counts", goes_with="counts"
    )
    count: tuple[str, ...] = given((), 'Or one count of any order, such as "want to=608".')
    probability: tuple[str, ...] = given((), 'Or one probability, such as "to | want = 0.66".')
    total: int | None = given(
        None, "With counts: the number of all tokens.", needs="count counts", goes_with="count counts"
    )
    tokens: Tokens = inputs.tokens_field()

    def check(self, gram: Gram = ()) -> None:
        """Also settles n."""
        sources = [f"`{name}`" for name in DATA.split() if getattr(self, name)]
        inputs.require(sources, "give some `text`, or else `counts` or `probabilities`.")
        inputs.require(len(sources) == 1, f"give only one of {phrases.listed(sources)}.")
        if self.n is None:
            is_one_row = len(self.counts or self.probabilities) == 1 and self.words and not self.histories
            object.__setattr__(self, "n", len(self.interpolate) or len(gram) or (1 if is_one_row else 2))
        inputs.require(1 <= self.order <= 9, "n must be from 1 to 9.")
        inputs.require(self.add_k >= 0, "add-k cannot be below 0.")
        inputs.require(not (self.add_k and (self.probabilities or self.probability)), "`add-k` needs counts to add to.")
        if self.interpolate:
            inputs.require(
                len(self.interpolate) == self.order, f"with n = {self.n}, `interpolate` needs {self.n} weights."
            )
            inputs.require_probabilities(self.interpolate, "interpolate")
            inputs.require(
                sum(self.interpolate) == 1, f"the weights sum to {phrases.number(sum(self.interpolate))}, not 1."
            )
        if self.backoff is not None:
            inputs.require(0 < self.backoff <= 1, "`backoff` must be above 0, and at most 1.")
            inputs.require(
                not (self.interpolate or self.add_k), "`backoff` goes with neither `interpolate` nor `add-k`."
            )

    @property
    def order(self) -> int:
        return 2 if self.n is None else self.n

    @property
    def bare_factors(self) -> list[Fraction]:
        """Probabilities that are given with no words."""
        return [] if self.words else [Fraction(each) for each in chain(*self.probabilities)]


class LanguageModel:
    def __init__(self, givens: ModelGivens) -> None:
        self.givens, self.n, self.k = givens, givens.order, givens.add_k
        self.has_start, self.has_end = givens.markers != "none", givens.markers == "both"
        self.source = self._source()
        if isinstance(self.source, Listed):  # a table that lacks a marker has no use for it
            self.has_start &= self.source.has_start
            self.has_end &= END in self.source.words
        self.vocabulary = [word for word in self.source.words if self.has_end or word != END]
        self.size = givens.vocabulary_size or len(self.vocabulary)
        least = len(set(self.vocabulary) - {END})
        inputs.require(
            givens.vocabulary_size is None or givens.vocabulary_size >= least,
            f"V = {givens.vocabulary_size}, but the text alone has {least} different words.",
        )

    def _source(self) -> Corpus | Listed:
        it = self.givens
        if it.text:
            return Corpus(it.text, it.tokens, has_end=self.has_end)
        if it.count or it.probability:
            return gram_sources.from_list(it.count or it.probability, it.tokens, it.total, are_chances=not it.count)
        inputs.require(it.words, "give the `words` of the table.")
        table = it.counts or it.probabilities, it.words, it.histories, it.unigrams
        return gram_sources.from_table(*table, it.tokens, it.total, are_chances=not it.counts)

    @property
    def is_counted(self) -> bool:
        return not (isinstance(self.source, Listed) and self.source.are_chances)

    @property
    def is_mixed(self) -> bool:
        return bool(self.givens.interpolate or self.givens.backoff)

    def grams(self, sentence: list[str]) -> list[Gram]:
        inputs.require(
            len(sentence) <= limits.SENTENCE_TOKENS, f"the sentence is over {limits.SENTENCE_TOKENS} tokens long."
        )
        grams = ngrams.grams(sentence, self.n)
        if not self.has_start:
            grams = grams[self.n - 1 :]
        if not self.has_end:
            grams = grams[:-1]
        inputs.require(grams, f"with no markers, the `sentence` needs at least {counted(self.n, 'word')}.")
        return grams

    def defined(self, grams: list[Gram]) -> list[Gram]:
        """Those that have a probability. In a sentence, a history that never occurs follows a factor of 0."""
        if self.givens.vocabulary_size is None:
            self.size = len({*self.vocabulary, *chain(*grams)} - {START})
        if self.k or self.is_mixed or not self.is_counted:
            return grams
        known = list(takewhile(lambda gram: self.source.count_history(gram[:-1]), grams))
        history = " ".join(grams[0][:-1])
        inputs.require(known, f'the history "{history}" never occurs, so {name_of(grams[0])} is 0/0. Try `add-k`.')
        return known

    @property
    def smoothing(self) -> str:
        added = f"add-{phrases.number(self.k)} smoothing with V = {self.size}" if self.k else ""
        if self.givens.backoff:
            return f"stupid backoff with a factor of {phrases.number(self.givens.backoff)}"
        if self.givens.interpolate:
            weights = [
                f"{phrases.number(w)} for {order_name(self.n - at)}s" for at, w in enumerate(self.givens.interpolate)
            ]
            return f"interpolation, with weights of {phrases.listed(weights)}" + (
                f", and {added} in each" if added else ""
            )
        return added or "no smoothing"

    def shown(self) -> Blocks:
        """The part of a prompt that states the model."""
        order = order_name(self.n)
        if isinstance(self.source, Listed):
            what = "counts" if self.is_counted else "probabilities"
            rows = " A row is the history." if self.givens.words and self.n > 1 else ""
            use = f" Use {self.smoothing}." if self.is_counted or self.is_mixed else ""
            return para(f"A {order} model has these {what}.{rows}{use}"), self.source.shown
        pads = [f"{' '.join([START] * (self.n - 1))} before it"] if self.has_start and self.n > 1 else []
        if self.has_end:
            pads.append(f"{END} after it")
        rule = f"Pad each sentence with {' and '.join(pads)}." if pads else "Add no markers."
        if not self.has_end and self.n > 1:
            rule += " A history counts wherever it occurs, even last in a sentence."
        if self.is_mixed:
            rule += f" The unigrams are the words{f' and {END}' if self.has_end else ''}."
        if self.givens.interpolate:
            rule += " Take 0/0 as 0."
        return para(f"Train a {order} model on this corpus. {rule} Use {self.smoothing}."), self.source.shown

    def scope(self) -> str:
        """Which factors a sentence has, to follow its words in a prompt."""
        first = (
            ""
            if self.has_start or self.n == 1
            else f", with no factor for its first {'word' if self.n == 2 else counted(self.n - 1, 'word')}"
        )
        return first + (f", including its {END}" if self.has_end else "")


def order_name(n: int) -> str:
    return {1: "unigram", 2: "bigram", 3: "trigram"}.get(n, f"{n}-gram")
