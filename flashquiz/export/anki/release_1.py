"""Notes from release 1.0.0 have no stamp. Its ledger has only a digest, against which guesses can be tried."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, islice, product

from flashquiz.export.anki.notes import Note, digest_of

MOST_GUESSES = 256
SPARES = ("", "")
FOR_SCRIPTS = {"Variant questions", "Variant solutions", "Key"}


def is_corrected(note: Note, digest: bytes) -> bool:
    """Unless only tags were added. A problem always differs, since that release drew other numbers."""
    return not note.is_drawn and not as_exported(note, digest, note.fields, note.tags)


def as_exported(
    note: Note, digest: bytes, fields: Sequence[str], tags: Sequence[str]
) -> tuple[Sequence[str], Sequence[str]] | None:
    """The fields and tags that have this digest. Each field is as we have it now, or as a user's copy has it."""
    either = [
        dict.fromkeys((ours, theirs, _undirected(ours))) for ours, theirs in zip(note.fields[:-2], fields, strict=False)
    ]
    guesses = (
        ((*guessed, *SPARES), some_tags)
        for some_tags in _subsets(sorted({*note.tags, *tags}), first=note.tags)
        for guessed in product(*either)
    )
    return next((guess for guess in islice(guesses, MOST_GUESSES) if digest_of(*guess) == digest), None)


def _undirected(field: str) -> str:
    """That release gave no paragraph a direction."""
    return re.sub(r' dir="...">', ">", re.sub(r'\A<div dir="...">(.*)</div>\Z', r"\1", field))


def _subsets(tags: Sequence[str], first: Sequence[str]) -> Iterator[Sequence[str]]:
    yield first
    for kept in product((True, False), repeat=len(tags)):
        yield list(compress(tags, kept))
