"""Counting n-grams."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from flashquiz.nlp.tokens import Sentences

START, END = "<s>", "</s>"
Gram: TypeAlias = tuple[str, ...]


def grams(sentence: Sequence[str], n: int) -> list[Gram]:
    """The n-grams of a sentence, padded with n - 1 start marks and one end mark."""
    padded = (*[START] * (n - 1), *sentence, END)
    return [padded[at : at + n] for at in range(len(padded) - n + 1)]


class GramCounts:
    """How often each n-gram and each history occurs."""

    def __init__(self, corpus: Sentences, n: int) -> None:
        seen = [gram for sentence in corpus for gram in grams(sentence, n)]
        self.grams, self.histories = Counter(seen), Counter(gram[:-1] for gram in seen)
