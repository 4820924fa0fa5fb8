"""Counting the words that stand near each other, in a corpus of any size.

Import this only where it is used. numpy is slow to load, and its threads stop a job from being shared among cores.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from flashquiz.nlp.tokens import Sentences, vocabulary
from flashquiz.nlp.windows import Context

Counts: TypeAlias = NDArray[np.int64]


class Windows:
    """The window round every token of a corpus. Counting takes no longer for a wide one."""

    def __init__(self, sentences: Sentences, width: int) -> None:
        self.index = {word: at for at, word in enumerate(vocabulary(sentences))}
        self.tokens = np.array([self.index[word] for sentence in sentences for word in sentence])
        lengths = np.array([len(sentence) for sentence in sentences])
        ends = lengths.cumsum()
        self.here = np.arange(len(self.tokens))
        self.start = np.maximum(self.here - width, (ends - lengths).repeat(lengths))
        self.stop = np.minimum(self.here + 1 + width, ends.repeat(lengths))

    def right(self, targets: Sequence[str], columns: Sequence[str]) -> Counts:
        """How often each column's word stands within the window to the right of each target."""
        if len(targets) <= len(columns):
            return self._seen(targets, self.start, self.here, columns)
        return self._seen(columns, self.here + 1, self.stop, targets).T

    def left(self, targets: Sequence[str], columns: Sequence[str]) -> Counts:
        return self.right(columns, targets).T

    def matrix(self, targets: Sequence[str], columns: Sequence[str], context: Context) -> Counts:
        """For `split`, the left counts and then the right ones."""
        if context in ("left", "right"):
            return (self.left if context == "left" else self.right)(targets, columns)
        left, right = self.left(targets, columns), self.right(targets, columns)
        return np.hstack((left, right)) if context == "split" else left + right

    def totals(self) -> dict[str, int]:
        """Each word's row sum in the symmetric matrix, without building the matrix."""
        sums = np.bincount(self.tokens, self.stop - self.start - 1).astype(np.int64)
        return dict(zip(self.index, sums.tolist(), strict=True))

    def _seen(self, words: Sequence[str], start: Counts, stop: Counts, viewers: Sequence[str]) -> Counts:
        """How often each word lies between `start` and `stop`, summed over the tokens of each viewer."""
        rows = np.empty((len(words), len(viewers)), np.int64)
        before = np.zeros(len(self.tokens) + 1, np.int64)
        wanted = [self.index[viewer] for viewer in viewers]
        for row, word in enumerate(words):
            (self.tokens == self.index[word]).cumsum(out=before[1:])
            rows[row] = np.bincount(self.tokens, before[stop] - before[start])[wanted]
        return rows
