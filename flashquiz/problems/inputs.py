"""Givens that several kinds share, read and checked in one place."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from flashquiz import limits
from flashquiz.errors import InputError, suggestion
from flashquiz.nlp import tokens
from flashquiz.nlp.tokens import Tokens
from flashquiz.problems import phrases
from flashquiz.problems.kind import Pinned
from flashquiz.problems.options import Exact, given

DEFAULT_TOKENS: Tokens = "words"


def text_field(unit: str) -> Any:
    return given((), f"One {unit}.")


def tokens_field() -> Any:
    return given(DEFAULT_TOKENS, "words: lower case, without punctuation. spaces: split at spaces, change nothing.")


def pinned_tokens(pinned: Pinned) -> Tokens:
    """How the text that a sampler draws from will be split."""
    mode: Tokens = pinned.get("tokens", DEFAULT_TOKENS)
    return mode


def window_field(goes_with: str = "text") -> Any:
    return given(1, "Tokens on each side.", goes_with=goes_with)


def require(condition: object, message: str) -> None:
    if not condition:
        raise InputError(message)


def require_window(window: int) -> None:
    require(window >= 1, f"the window must be at least 1 token wide, not {window}.")


def require_one(**sources: object) -> None:
    """Exactly one of these ways to give the data must be used."""
    first, second = sources
    require(any(sources.values()), f"give either `{first}` or `{second}`.")
    require(not all(sources.values()), f"give either `{first}` or `{second}`, not both.")


def require_small(rows: int, columns: int, advice: str) -> None:
    if min(rows, columns) > 1 and rows * columns > limits.ANSWER_CELLS:
        raise InputError(f"the matrix would be {rows:,} × {columns:,}, too large to be of use. {advice}")


def require_short(text: str) -> None:
    """Refuses at a glance a text that tokenising would take long to refuse."""
    fits = len(text) <= 15 * limits.TOKENS and text.count(" ") + text.count("\n") <= 1.2 * limits.TOKENS
    require(fits, f"the text is over the limit of {limits.TOKENS:,} tokens.")


def sentences(text: Sequence[str], mode: Tokens) -> list[list[str]]:
    return _checked(tokens.sentences(text, mode))


def documents(text: Sequence[str], mode: Tokens) -> list[list[str]]:
    return _checked([tokens.tokenise(line, mode) for line in text])


def _checked(lines: list[list[str]]) -> list[list[str]]:
    count = sum(map(len, lines))
    require(count, "there are no words to work on. Give some `text`.")
    require(count <= limits.TOKENS, f"the text has {count:,} tokens, and the limit is {limits.TOKENS:,}.")
    return lines


def word(typed: str, known: Collection[str], mode: Tokens = "words", within: str = "in the text") -> str:
    """The known word that was meant."""
    for candidate in (typed.strip(), tokens.fold(typed.strip(), mode), " ".join(tokens.tokenise(typed, mode))):
        if candidate in known:
            return candidate
    raise InputError(f'the word "{typed}" is not {within}. {suggestion(typed, known)}')


def position(typed: str, names: Sequence[str], within: str) -> int:
    """The place of a name, which may also be given as a number from 1."""
    if typed not in names and re.fullmatch("[0-9]{1,9}", typed) and 1 <= int(typed) <= len(names):
        return int(typed) - 1
    folded = [tokens.fold(name, "words") for name in names]
    return names.index(typed) if typed in names else folded.index(word(typed, folded, within=within))


def names(typed: str, count: int, what: str, prefix: str) -> list[str]:
    """The names of rows or columns, numbered where none were given."""
    chosen = typed.replace(",", " ").split() or phrases.numbered(prefix, count)
    require(len(chosen) == count, f"there are {count} {what}, but {len(chosen)} names for them.")
    require(len(set(chosen)) == count, f"two of the {what} have the same name.")
    return chosen


def require_probabilities(numbers: Iterable[Exact], name: str) -> None:
    require(all(0 <= number <= 1 for number in numbers), f"each number in `{name}` must lie between 0 and 1.")


def require_counts(numbers: Iterable[Exact], name: str) -> None:
    whole = all(isinstance(number, int) and number >= 0 for number in numbers)
    require(whole, f"{name} must be whole numbers, none below 0.")
