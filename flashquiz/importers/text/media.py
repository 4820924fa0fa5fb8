"""Finding the images and sounds of notes, and bringing them to where the deck can use them too."""

import hashlib
import os
import re
from collections.abc import Mapping
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from urllib.parse import quote, unquote

from flashquiz import files
from flashquiz.deck.media import SOUNDS, SUFFIXES
from flashquiz.importers.record import Contents

FOLDERS_SEARCHED = 2_000


class Media:
    """`packed` has the files that came inside the notes. `copies` gains those to be made along with the deck."""

    def __init__(self, notes: Path, deck: Path, copies: dict[Path, Contents], packed: Mapping[str, Contents]) -> None:
        self.copies, self.packed = copies, packed
        self.folder, self.deck = notes.parent.resolve(), deck.parent.resolve() / deck.name
        self._taken = {str(copy).casefold(): contents for copy, contents in copies.items()}  # some disks ignore case

    def target(self, written: str) -> str | None:
        """The path from the deck to a file, which is to be copied unless it lies in the deck's folder."""
        decoded = unquote(written).replace("\\", "/").replace("\0", "")
        bare = re.sub("[#?][^/]*$", "", decoded)  # as in leaf.png#dark and leaf.png?raw=true
        names = (written, unquote(written), decoded, bare)
        for name in (name for name in names if name.lower().endswith(SUFFIXES)):
            if name in self.packed:
                path: Path | None = self._copy(name, self.packed[name])
            elif (path := self._find(name)) and not path.is_relative_to(self.deck.parent):
                path = self._copy(path.name, partial(files.read_bytes, path))
            if path:
                return quote(path.relative_to(self.deck.parent).as_posix())
        return None

    def _copy(self, name: str, contents: Contents) -> Path:
        """Only the last part of a name is used, so that nothing lands outside the deck's folder."""
        stem, _, suffix = name.rpartition("/")[2].rpartition(".")
        stem = files.safe_name(re.sub(r"[^\w ()%.+-]", "_", stem)[:60].strip(". ") or "file")
        folder = self.deck.with_name(f"{self.deck.stem}-{'sounds' if name.lower().endswith(SOUNDS) else 'images'}")
        copy, data = folder / f"{stem}.{suffix}", contents()
        rival = self._taken.get(str(copy).casefold()) or (partial(files.read_bytes, copy) if copy.exists() else None)
        if rival and rival is not contents and rival() != data:
            copy = copy.with_stem(f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}")
        self.copies[copy] = self._taken[str(copy).casefold()] = contents
        return copy

    def _find(self, name: str) -> Path | None:
        if self.packed or "\0" in name:  # a package has all that it may show
            return None
        # Obsidian and Anki give only a name, and keep the file in a folder of their own.
        if path := self._permitted(self.folder / name):
            return path
        namesakes = self._by_name.get(name, [])
        return self._permitted(namesakes[0]) if len(namesakes) == 1 else None

    def _permitted(self, path: Path) -> Path | None:
        """Someone else's notes must not pull a private picture from elsewhere on the disk into a deck."""
        real = Path(os.path.realpath(path))
        near = any(map(real.is_relative_to, (self.folder, self.deck.parent, Path.cwd().resolve())))
        return real if near and real.suffix.lower() in SUFFIXES and os.path.isfile(real) else None  # noqa: PTH113

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for parent, folders, names in islice(os.walk(self.folder), FOLDERS_SEARCHED):
            folders[:] = sorted(
                name for name in folders if name[0] != "." and not name.endswith(("-images", "-sounds"))
            )
            for name in names:
                if name.lower().endswith(SUFFIXES):
                    found.setdefault(name, []).append(Path(parent, name))
        return found
