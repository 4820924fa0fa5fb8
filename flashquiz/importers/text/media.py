"""Finding the images that notes show, and bringing them to where the deck can show them too."""

import hashlib
import os
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import quote, unquote

from flashquiz import files
from flashquiz.deck.images import SUFFIXES

FOLDERS_SEARCHED = 2_000


class Pictures:
    def __init__(self, notes: Path, deck: Path, copies: dict[Path, Path]) -> None:
        self.copies = copies  # the source of each, to be made along with the deck
        self.folder, self.deck = notes.parent.resolve(), deck.parent.resolve() / deck.name

    def target(self, written: str) -> str | None:
        """The path from the deck to an image, which is to be copied if it lies outside the deck's folder."""
        if (path := self.find(written)) is None:
            return None
        if not path.is_relative_to(self.deck.parent):
            data = files.read_bytes(path)
            copy = self.deck.with_name(f"{self.deck.stem}-images") / path.name
            rival = self.copies.get(copy, copy)
            if rival.exists() and files.read_bytes(rival) != data:
                copy = copy.with_stem(f"{path.stem}-{hashlib.sha256(data).hexdigest()[:8]}")
            self.copies[copy] = path
            path = copy
        return quote(path.relative_to(self.deck.parent).as_posix())

    def find(self, written: str) -> Path | None:
        decoded = unquote(written).replace("\\", "/").replace("\0", "")
        if not decoded.lower().endswith(SUFFIXES):
            return None
        for name in (written, decoded):
            if path := self.permitted(self.folder / name):
                return path
        # Obsidian and Anki give only a name, and keep the file in a folder of their own.
        namesakes = self.by_name.get(written) or self.by_name.get(decoded, [])
        return self.permitted(namesakes[0]) if len(namesakes) == 1 else None

    def permitted(self, path: Path) -> Path | None:
        """Someone else's notes must not pull a private picture from elsewhere on the disk into a deck."""
        real = Path(os.path.realpath(path))
        near = any(map(real.is_relative_to, (self.folder, self.deck.parent, Path.cwd().resolve())))
        return real if near and real.suffix.lower() in SUFFIXES and os.path.isfile(real) else None  # noqa: PTH113

    @cached_property
    def by_name(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for parent, folders, names in islice(os.walk(self.folder), FOLDERS_SEARCHED):
            folders[:] = sorted(name for name in folders if name[0] != "." and not name.endswith("-images"))
            for name in names:
                if name.lower().endswith(SUFFIXES):
                    found.setdefault(name, []).append(Path(parent, name))
        return found
