"""Formatted text as typed blocks. A plain `str` is always literal, and a newline in it is a line break."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from flashquiz.question.plot import Plot


@dataclass(frozen=True)
class Math:
    """A formula within a line."""

    tex: str


@dataclass(frozen=True)
class Code:
    """Code within a line."""

    source: str


@dataclass(frozen=True)
class Strong:
    """Bold text."""

    text: Text


@dataclass(frozen=True)
class Emphasis:
    """Italic text."""

    text: Text


@dataclass(frozen=True)
class Link:
    """`url` is always http, https or mailto."""

    text: Text
    url: str

    @property
    def written_out(self) -> Text:
        """With its address, for where nothing can be clicked."""
        return self.text if plain(self.text) == self.url else (self.text, f" ({self.url})")


@dataclass(frozen=True)
class Image:
    """`path` is an existing image inside the folder that the user named."""

    path: Path
    alt: str


@dataclass(frozen=True)
class Sound:
    """`path` is an existing file, as an image's is."""

    path: Path
    label: str = ""

    @property
    def named(self) -> str:
        """For where nothing can be played."""
        return f"[sound: {self.label + ', ' if self.label else ''}{self.path.name}]"


@dataclass(frozen=True)
class Blank:
    """The gap in a cloze."""


Text: TypeAlias = str | Math | Code | Strong | Emphasis | Link | Image | Sound | Blank | tuple["Text", ...]


@dataclass(frozen=True)
class Paragraph:
    """Running text."""

    text: Text


@dataclass(frozen=True)
class Formula:
    """Maths on a line of its own."""

    tex: str


@dataclass(frozen=True)
class Table:
    """Every row is as long as the header. In a `labelled` table the first cell names its row."""

    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    labelled: bool = False


@dataclass(frozen=True)
class Bullets:
    """A list, numbered from `start` when that is given."""

    items: tuple[Blocks, ...]
    start: int | None = None


@dataclass(frozen=True)
class Listing:
    """Code on lines of its own."""

    source: str


@dataclass(frozen=True)
class Quote:
    """Blocks set in from the margin."""

    blocks: Blocks


Block: TypeAlias = Paragraph | Formula | Table | Bullets | Listing | Quote | Plot
Blocks: TypeAlias = tuple[Block, ...]


def para(*pieces: Text) -> Paragraph:
    return Paragraph(pieces[0] if len(pieces) == 1 else pieces)


def titled(title: str, body: Blocks) -> Blocks:
    """The body with a bold title run into its first paragraph."""
    if body and isinstance(body[0], Paragraph):
        text = body[0].text
        space = "" if isinstance(text, str) and text.startswith("\n") else " "
        return (para(Strong(title), space, text), *body[1:])
    return (Paragraph(Strong(title)), *body)


def leaves(node: Text | Block | Blocks) -> list[str | Math | Formula | Code | Listing | Image | Sound | Blank]:
    """The pieces that hold no others, in reading order."""
    match node:
        case tuple():
            return [leaf for child in node for leaf in leaves(child)]
        case Paragraph() | Strong() | Emphasis() | Link():
            return leaves(node.text)
        case Table():
            return leaves((node.header, node.rows))
        case Bullets():
            return [leaf for item in node.items for leaf in leaves(item)]
        case Quote():
            return leaves(node.blocks)
        case Plot():
            return list(node.words)
        case _:
            return [node]


def plain(node: Text | Block | Blocks) -> str:
    """The characters that a reader would type for this text."""
    return "".join(map(_characters, leaves(node)))


def _characters(leaf: str | Math | Formula | Code | Listing | Image | Sound | Blank) -> str:
    match leaf:
        case str():
            return leaf
        case Math() | Formula():
            return leaf.tex
        case Code() | Listing():
            return leaf.source
        case Image():
            return leaf.alt
        case Sound():
            return leaf.label
        case Blank():
            return "..."
