"""The decks that release 1.0.0 cached in the data folder: the only record that it kept of their text and places.

Each entry is a pickle. It is read as inert tuples, so nothing in it can run, and is removed once the register has
what it held.
"""

import io
import pickle
import shutil
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from flashquiz import files
from flashquiz.deck.cache import DeckFile
from flashquiz.deck.cards import Card, Cloze, Content, Deck, MultipleChoice, Problem, Written
from flashquiz.problems.recipes.recipe import Part, Precision, Recipe, Snippet

_HEADER = 96  # three digests, of which the first is the deck file's


def _recipe(*fields: Any) -> Recipe:
    """It had one answer."""
    question, variables, let, require, answer, places, steps, mistakes, level = fields
    part = Part(answer, precision=Precision(places), mistakes=mistakes)
    return Recipe(question, variables, let, require, (part,), steps, level)


_CLASSES = {
    "Deck": Deck,
    "Written": Written,
    "Cloze": Cloze,
    "MultipleChoice": MultipleChoice,
    "Problem": Problem,
    "Recipe": _recipe,
    "Source": Snippet,
    "Fraction": Fraction,
}


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return _CLASSES[name]


def cached_decks() -> Iterator[DeckFile]:
    """The latest first, each with its real path. A deck that was used only once has no ids yet."""
    for entry in sorted(_folder().glob("[!.]*"), key=lambda entry: entry.lstat().st_mtime, reverse=True):
        with suppress(Exception):  # whatever is wrong with it, the history and the ledger are still there
            data = entry.read_bytes()
            columns = _Reader(io.BytesIO(data[_HEADER:])).load()
            columns["content"] = [_content(*each) for each in zip(*columns["content"], strict=True)]
            cards = [Card(*fields) for fields in zip(*columns.values(), strict=True)]
            path = _real_path(cards[0].deck)
            if not _is_bundled(path):
                deck = cards[0].deck._replace(file=str(path))
                yield DeckFile([card._replace(deck=deck) for card in cards], data[:32].hex())


def remove() -> None:
    shutil.rmtree(_folder(), ignore_errors=True)
    with suppress(OSError):
        _folder().parent.rmdir()


def _folder() -> Path:
    return files.home() / "cache" / "decks"


def _content(kind: Any, fields: tuple[Any, ...]) -> Content:
    content: Content = kind(*fields)
    if isinstance(content, Problem) and content.pinned:
        return content._replace(as_typed=str(sorted(content.pinned.items())))
    return content


def _real_path(deck: Deck) -> Path:
    """It kept the path as typed, and the real folder in which that ends."""
    parts, root = Path(deck.file).parts, Path(deck.root)
    inside = (root.joinpath(*parts[at:]) for at in range(len(parts)))
    return next((path for path in inside if path.is_relative_to(root) and path.is_file()), root / parts[-1])


def _is_bundled(path: Path) -> bool:
    above = path.parent.parent
    return path.parent.name == "content" and (above.name == "flashquiz" or (above / "flashquiz").is_dir())
