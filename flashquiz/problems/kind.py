"""What a kind of problem is made of. Each module in `kinds/` ends by naming its parts in `KIND`."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from flashquiz.errors import InputError, suggestion
from flashquiz.problems.options import Option, options_of
from flashquiz.problems.rng import Rng
from flashquiz.question.model import Question

G = TypeVar("G")
Pinned: TypeAlias = Mapping[str, Any]  # values for some fields of a kind's givens


@dataclass(frozen=True)
class Kind(Generic[G]):
    number: int  # in printed codes, so it never changes. Below 997, and no other kind's.
    example: str  # the arguments of a `solve` that runs
    givens: type[G]  # a frozen dataclass of `given` fields, which validates itself
    sample: Callable[[Rng, int, Pinned], Pinned]  # draws values for those fields, at a level
    solve: Callable[[G], Question]
    is_instructive: Callable[[G, Question], bool]  # turns down a trivial draw

    @property
    def name(self) -> str:
        return self.givens.__module__.rpartition(".")[2].replace("_", "-")

    @property
    def summary(self) -> str:
        """The first line of its module's docstring, which says what it drills."""
        return str(sys.modules[self.givens.__module__].__doc__).partition("\n")[0]

    @cached_property
    def options(self) -> dict[str, Option]:
        return options_of(self.givens)

    def read(self, typed: Mapping[str, Sequence[str]]) -> dict[str, object]:
        """Values for its fields, from what was typed for each option."""
        for name in typed:
            if name not in self.options:
                raise InputError(f'{self.name} has no given called "{name}". {suggestion(name, self.options)}')
        return {self.options[name].field: self.options[name].read(texts) for name, texts in typed.items() if texts}

    def respelt(self, error: InputError, spell: Callable[[Option], str]) -> InputError:
        """A kind's messages name an option as `add-k`. Each interface spells that as its users type it."""
        message = error.message
        for name, option in self.options.items():
            message = message.replace(f"`{name}`", spell(option))
        return InputError(message, error.file, error.line)
