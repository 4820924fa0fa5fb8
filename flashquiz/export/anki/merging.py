"""Bringing a user's copy of a note up to date, with their edits and tags kept."""

from collections.abc import Sequence
from typing import NamedTuple

from flashquiz.export.anki import release_1
from flashquiz.export.anki.ledger import Entry
from flashquiz.export.anki.notes import Note
from flashquiz.export.anki.stamps import FORM, Stamp, checksums
from flashquiz.export.anki.theirs import TheirNote

FIRST_IMPORT = 2  # seconds by which the time of a note from release 1.0.0 may follow its creation


class Replaced(NamedTuple):
    """An edit of the user's that a correction takes the place of."""

    note: Note
    field: str
    theirs: str
    ours: str
    is_certain: bool = True  # that it was an edit, which a problem from release 1.0.0 cannot show


class Merge(NamedTuple):
    is_personal: bool  # their copy has work of theirs
    is_current: bool  # it lacks nothing
    fields: Sequence[str]  # as it should become
    tags: Sequence[str]
    replaced: Sequence[Replaced] = ()


def merge(note: Note, theirs: TheirNote, entry: Entry | None) -> Merge:
    ours, stamp = note.stamp, theirs.stamp
    base = stamp or _guessed_stamp(note, theirs, entry)
    held = checksums(theirs.fields[:-1])
    edited = [at for at, checksum in enumerate(held) if checksum != base.fields[at] and checksum != ours.fields[at]]
    tags = _merged_tags(base.tags, theirs.tags, note.tags)
    in_stamp = [] if theirs.fields[-1].startswith(FORM) or not theirs.fields[-1] else [len(held)]  # their own text
    if not edited and not in_stamp and _caseless(tags) == _caseless(note.tags):
        is_current = stamp == ours and held == ours.fields and _caseless(theirs.tags) == _caseless(tags)
        return Merge(False, is_current, note.fields, note.tags)

    clashes = [at for at in edited if ours.fields[at] != base.fields[at]]
    has_other_numbers = bool(edited) and ours.fields[0] != base.fields[0]  # to which their edit may not apply
    if base.says == ours.says and (clashes or has_other_numbers):  # only a correction replaces an edit
        fields, clashes = [*theirs.fields[:-1], str(base._replace(tags=ours.tags))], []
    else:
        kept = set(edited) - set(clashes)
        fields = [theirs.fields[at] if at in kept else text for at, text in enumerate(note.fields)]
    is_certain = bool(stamp) or not note.is_drawn
    replaced = [
        Replaced(note, note.type.field_names[at], theirs.fields[at], note.fields[at], is_certain)
        for at in (*clashes, *in_stamp)
        if theirs.fields[at]
    ]
    is_current = checksums(fields[:-1]) == held and _caseless(tags) == _caseless(theirs.tags)
    return Merge(True, is_current, fields, tags, replaced)


def _merged_tags(base: Sequence[str], theirs: Sequence[str], ours: Sequence[str]) -> list[str]:
    """A tag that either side added is there, and one that either took off is not."""
    before, mine, now = map(_caseless, (base, theirs, ours))
    wanted = (mine | now) - (before - mine) - (before - now)
    return sorted({tag.casefold(): tag for tag in (*ours, *theirs) if tag.casefold() in wanted}.values())


def _caseless(tags: Sequence[str]) -> set[str]:
    return {tag.casefold() for tag in tags}


def _guessed_stamp(note: Note, theirs: TheirNote, entry: Entry | None) -> Stamp:
    """What a note with no stamp held when it was exported. It may since have been corrected, so it counts as such."""
    digest = entry.unstamped if entry else None
    known = digest and release_1.as_exported(note, digest, theirs.fields, theirs.tags)
    if not known and theirs.changed <= theirs.id // 1000 + FIRST_IMPORT:  # so it was never touched
        known = theirs.fields, theirs.tags
    if known:
        return note.stamp._replace(fields=checksums(known[0][:-1]), tags=tuple(known[1]), says="-")
    # Where the two differ, nothing tells their edit from our correction. It lands, and their text is kept in a file.
    # But text where we have none is theirs, and the fields that were filled for scripts are ours.
    held = zip(note.type.field_names, note.stamp.fields, checksums(theirs.fields), strict=False)
    fields = tuple(mine if name in release_1.FOR_SCRIPTS else ours and "-" for name, ours, mine in held)
    return note.stamp._replace(fields=fields, tags=(), says="-")
