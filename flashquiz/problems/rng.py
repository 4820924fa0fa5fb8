"""Random draws that are the same on every platform and Python version."""

import hashlib
import random
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Built on `random.random()` alone, the one stream that Python promises to keep."""

    def __init__(self, *key: int | str) -> None:
        digest = hashlib.sha256("\0".join(map(str, key)).encode()).digest()
        self.random = random.Random(int.from_bytes(digest[:8])).random

    def between(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        return low + int(self.random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """Up to `count` different options, in random order."""
        pool = list(options)
        count = min(count, len(pool))
        for at in range(count):
            other = at + int(self.random() * (len(pool) - at))
            pool[at], pool[other] = pool[other], pool[at]
        return pool[:count]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))

    def shares(self, total: int, count: int) -> list[int]:
        """So many whole numbers, each at least 1, that sum to the total."""
        cuts = sorted(self.sample(range(1, total), count - 1))
        return [high - low for low, high in pairwise((0, *cuts, total))]


def fresh_seed() -> int:
    """A seed for a run that was given none: too long to find by trying seeds until a sheet comes out."""
    return random.SystemRandom().randrange(10**19, 10**20)
