"""The images that go with a worksheet."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar, cast

from flashquiz import files
from flashquiz.deck.cards import Card
from flashquiz.question.blocks import Image
from flashquiz.question.model import Question

T = TypeVar("T")


class Images:
    """Each is named by its content, so that no name collides or gives an answer away."""

    def __init__(self) -> None:
        self.names: dict[Path, Path] = {}  # by source

    def gathered(self, card: Card, question: Question) -> Question:
        """The question with its images under their new names."""
        return _with_images(question, self._renamed) if may_have_images(card) else question

    def _renamed(self, image: Image) -> Image:
        if image.path not in self.names:
            digest = hashlib.sha256(files.read_bytes(image.path)).hexdigest()[:16]
            self.names[image.path] = Path("images", digest + image.path.suffix.lower())
        return Image(self.names[image.path], image.alt)

    def contents(self) -> Iterator[tuple[Path, bytes]]:
        return ((name, files.read_bytes(source)) for source, name in self.names.items())


def may_have_images(card: Card) -> bool:
    return "![" in f"{card.content}{card.note}"


def without_images(node: T) -> T:
    """With each one's description in its place."""
    return _with_images(node, lambda image: image.alt or "(an image)")


def _with_images(node: T, change: Callable[[Image], object]) -> T:
    def changed(node: Any) -> Any:
        if isinstance(node, Image):
            return change(node)
        if isinstance(node, Question):  # a recipe's steps are made when first used
            node = replace(node, steps=tuple(node.steps))
        if type(node) is tuple:
            return tuple(map(changed, node))
        if is_dataclass(node) and not isinstance(node, type):
            return replace(node, **{it.name: changed(getattr(node, it.name)) for it in fields(node)})
        return node

    return cast(T, changed(node))
