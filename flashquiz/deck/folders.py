"""Finding the deck files of the paths that a user names."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from flashquiz import files
from flashquiz.errors import InputError

COURSES = {"nlp": "content", "nlp-more": "content-more"}  # a file or folder with such a name comes first
DEFAULT_COURSE = "nlp"


def course_folder(name: str = DEFAULT_COURSE) -> Path:
    """A bundled course: inside the package once installed, and beside it in a checkout."""
    package, folder = Path(__file__).parent.parent, COURSES[name]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def is_bundled(file: Path) -> bool:
    return any(file.resolve().parent == course_folder(name).resolve() for name in COURSES)


def deck_files(paths: Sequence[Path], faults: list[InputError]) -> Iterator[tuple[list[Path], Path]]:
    """The deck files of each folder, each file once, with the folder that the user named."""
    seen: set[str] = set()
    for named in paths or [course_folder()]:
        path = course_folder(str(named)) if str(named) in COURSES and not os.path.lexists(named) else named
        is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a very long name)
        before = len(faults)
        groups = _walk(path, faults) if is_folder else [[path]]
        if not any(groups) and len(faults) == before:
            faults.append(InputError("this folder holds no .yaml files.", path))
        for group in groups:
            fresh = {real: file for file in group if (real := os.path.realpath(file)) not in seen}
            seen.update(fresh)
            yield list(fresh.values()), Path(os.path.realpath(path if is_folder else path.parent))


def _walk(folder: Path, faults: list[InputError]) -> list[list[Path]]:
    def report(error: OSError) -> None:
        faults.append(InputError(f"cannot read this folder: {files.reason(error)}.", error.filename))

    groups, entered = [], set()
    above = {str(parent) for parent in folder.resolve().parents}
    for parent, folders, names in os.walk(folder, onerror=report, followlinks=True):
        if (real := os.path.realpath(parent)) in entered or real in above:  # a link that leads round in a circle
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted((name for name in folders if name[0] != "."), key=_natural)
        decks = (name for name in names if name[0] != "." and name.lower().endswith((".yaml", ".yml")))
        group = []
        for path in (Path(parent, name) for name in sorted(decks, key=_natural)):
            if os.path.exists(path) and not path.is_file():  # noqa: PTH110 (never raises)
                faults.append(InputError("this is not an ordinary file, so it cannot be read as a deck.", path))
            else:
                group.append(path)
        groups.append(group)
    return groups


def _natural(name: str) -> str:
    """Sorts week2 before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.lower())
