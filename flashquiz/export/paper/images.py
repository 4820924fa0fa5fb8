"""The images that go with a worksheet."""

import hashlib
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, cast

from flashquiz import files
from flashquiz.deck.cards import Card
from flashquiz.question.blocks import Image
from flashquiz.question.model import Question


class Images:
    """Each is named by its content, so that no name collides or gives an answer away."""

    def __init__(self) -> None:
        self.names: dict[Path, Path] = {}  # by source

    def gathered(self, card: Card, question: Question) -> Question:
        """The question with its images under their new names."""
        return cast(Question, self._renamed(question)) if "![" in f"{card.content}{card.note}" else question

    def _renamed(self, node: Any) -> Any:
        if isinstance(node, Image):
            if node.path not in self.names:
                digest = hashlib.sha256(files.read_bytes(node.path)).hexdigest()[:16]
                self.names[node.path] = Path("images", digest + node.path.suffix.lower())
            return Image(self.names[node.path], node.alt)
        if isinstance(node, Question):  # a recipe's steps are made when first used
            node = replace(node, steps=tuple(node.steps))
        if isinstance(node, tuple):
            return tuple(map(self._renamed, node))
        if is_dataclass(node) and not isinstance(node, type):
            return replace(node, **{it.name: self._renamed(getattr(node, it.name)) for it in fields(node)})
        return node

    def contents(self) -> Iterator[tuple[Path, bytes]]:
        return ((name, files.read_bytes(source)) for source, name in self.names.items())
