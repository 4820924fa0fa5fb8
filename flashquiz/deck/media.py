"""Finding a card's images and sounds, which must lie inside the folder that the user named."""

import os
from pathlib import Path
from urllib.parse import unquote

from flashquiz import limits
from flashquiz.deck.cards import Card
from flashquiz.deck.places import line_of
from flashquiz.errors import InputError

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
SOUNDS = (".mp3", ".wav", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".flac")
SUFFIXES = IMAGES + SOUNDS


def find(card: Card, target: str) -> Path:
    folder, root = Path(card.deck.file).parent, Path(card.deck.root)
    names = (target, unquote(target).replace("\\", "/").replace("\0", ""))
    paths = [Path(os.path.realpath(folder / name)) for name in names]
    path = next(filter(os.path.isfile, paths), paths[-1])
    if not path.is_relative_to(root):
        problem = f"lies outside the folder {root.name}. Copy it in, or name a folder that holds both"
    elif not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a very long name)
        problem = "is missing. Paths start from the deck file"
    elif path.suffix.lower() not in SUFFIXES:
        problem = f"is not one of {', '.join(SUFFIXES)}"
    elif path.stat().st_size > limits.FILE_BYTES:
        problem = f"is over the limit of {limits.FILE_BYTES // 10**6} MB"
    else:
        return path
    sort = "sound" if target.lower().endswith(SOUNDS) else "image"
    raise InputError(f'the {sort} "{target}" {problem}.', card.deck.file, line_of(card, target))
