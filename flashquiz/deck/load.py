"""From the paths that a user names to their cards, in course order."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from flashquiz.deck.cache import DeckFile, Use, read_deck
from flashquiz.deck.cards import Card
from flashquiz.deck.folders import deck_files
from flashquiz.deck.identity import register
from flashquiz.deck.identity.settle import Ruling, Settled, Settling
from flashquiz.errors import Faults, InputError
from flashquiz.files.in_place import mend_torn_files
from flashquiz.messages import counted

Announce = Callable[[str], None]


def load(
    paths: Sequence[Path], *, write_ids: Announce | None = None, choice: Ruling = None, for_history: bool = True
) -> list[Card]:
    """The cards of these files and folders, or of the bundled course.

    With `write_ids`, missing ids are written into the files, and it is told so. Without, nothing is written, and
    the ids are the same. Unless they are `for_history`, a doubt about whose they are does not matter.
    """
    if write_ids:
        mend_torn_files()
    cards, faults = _load(paths, "write" if write_ids else "read", write_ids, choice, for_history)
    if faults:
        raise Faults(faults)
    if not cards:
        raise InputError('this paper has no cards of its own. "flashquiz mock" sits it.', paths[0])
    return cards


def survey(paths: Sequence[Path]) -> tuple[list[Card], list[InputError]]:
    """The sound cards and every fault, read afresh."""
    return _load(paths, "none", None, None, for_history=True)


def _load(
    paths: Sequence[Path], cache: Use, announce: Announce | None, choice: Ruling, for_history: bool
) -> tuple[list[Card], list[InputError]]:
    faults: list[InputError] = []
    with _collector_paused():
        folders = [_read(found, root, cache, faults) for found, root in deck_files(paths, faults)]
        with register.opened(create=bool(announce) and not faults) as known:
            settling = Settling(known, folders, choice)
            doubts = settling.doubts() if for_history else []
            faults += doubts or _duplicates(settling.files)
            if announce and not faults:
                _write(settling, announce)
        return [card for file in settling.files for card in file.cards], faults


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes many small objects and no cycles. Collecting them would treble its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(paths: list[Path], root: Path, cache: Use, faults: list[InputError]) -> list[DeckFile]:
    folder = []
    for path in paths:
        try:
            file, found = read_deck(path, root, cache)
        except InputError as fault:
            faults.append(fault)
            continue
        faults += found
        folder += [file] if file.cards else []
    return folder


def _write(settling: Settling, announce: Announce) -> None:
    if incomplete := [file for file in settling.files if not file.is_complete]:
        from flashquiz.deck.identity.stamp import stamp  # loads YAML, which a cached deck does without

        for file in incomplete:
            stamped = stamp(file.read, file.cards)
            if stamped:
                file.cards, file.known.digest, file.is_unchanged = stamped.cards, stamped.digest, False
            elif file.read.deck.namespace not in ("", file.namespace):
                raise InputError("its namespace cannot be changed, because it cannot be written.", file.read.deck.file)
            if not file.is_unchanged:
                announce(f"{file.read.deck.file}: {_news(file, bool(stamped))}")
    settling.save()


def _news(file: Settled, is_stamped: bool) -> str:
    if file.recognised:
        is_same_file = file.recognised.name == file.known.name
        deck = "the deck that was here before" if is_same_file else f"a version of {file.recognised.name}"
        return f"recognised as {deck}, so its cards keep their history."
    if not is_stamped:
        return "ids could not be written here, so its cards will be recognised by their text."
    if file.read.deck.namespace not in ("", file.namespace):
        return f'now a course of its own. Its namespace was "{file.read.deck.namespace}".'
    count = sum(not card.id for card in file.read.cards)
    added = [counted(count, "id")] if count else []
    if not file.read.deck.namespace:
        added.append("a namespace")
    return f"added {' and '.join(added)}, so that your edits keep their history."


def _duplicates(files: list[Settled]) -> Iterator[InputError]:
    cards = [card for file in files for card in file.cards]
    if len({card.id for card in cards}) == len(cards):
        return
    first: dict[tuple[str, str], Card] = {}
    for file in files:
        pairs = ((card, first.setdefault((card.deck.namespace, card.id), card)) for card in file.cards)
        clashes = [(card, other) for card, other in pairs if other is not card]
        name = file.read.deck.file
        if len(clashes) > 1 and 2 * len(clashes) > len(file.cards) and clashes[0][1].deck.file != name:
            card, other = clashes[0]
            message = (
                f"{counted(len(clashes), 'id')} here are already used, the first at {other.deck.file}:{other.line}. "
                'If they are versions of one deck, name only one. If not, run "flashquiz fork" on the copy.'
            )
            yield InputError(message, name, card.line)
            continue
        for card, other in clashes:
            message = f'the id "{card.id}" is already used at {other.deck.file}:{other.line}. Delete one id.'
            yield InputError(message, name, card.line)
