"""Parts of a question that are worked out when first used. Most draws are turned down before any of them is."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class cached(Generic[T]):
    """`functools.cached_property`, without the lock that makes it four times as slow before Python 3.12."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = instance.__dict__[self._make.__name__] = self._make(instance)
        return value


class LazySequence(Sequence[T]):
    def __init__(self, make: Callable[[], Iterable[T]]) -> None:
        self._make = make

    @cached
    def _items(self) -> tuple[T, ...]:
        return tuple(self._make())

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._items == tuple(other)

    def __repr__(self) -> str:
        return repr(self._items)


class LazyMapping(Mapping[K, T]):
    def __init__(self, keys: Iterable[K], make: Callable[[K], T]) -> None:
        self._keys, self._make = tuple(keys), make
        self._made: dict[K, T] = {}

    def __getitem__(self, key: K) -> T:
        if key not in self._made:
            self._made[key] = self._make(key)
        return self._made[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
