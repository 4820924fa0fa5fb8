"""Making the user's own package from the usual one: their work on notes, and their progress in the terminal."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from datetime import date, datetime, time
from pathlib import Path
from typing import NamedTuple, TypeAlias

from flashquiz.export.anki.updating import Mine

LEARNING, REVIEW, SUSPENDED = 0, 2, -1  # a card's queue, and the first two its type
EASE = 2500  # Anki's own for a new card
ROLLOVER = time(4)


class Progress(NamedTuple):
    """Of one side of a card. Days are as `date.toordinal` counts them."""

    stability: float
    difficulty: float
    last: int
    due: int
    is_suspended: bool
    answers: Sequence[tuple[int, int, float]]  # each with its time in milliseconds, its grade and its seconds


Studied: TypeAlias = Mapping[tuple[str, int], Progress]  # by a note's guid and its card's ordinal


def make_mine(file: Path, notes: Iterable[Mine], studied: Studied, today: int) -> None:
    with closing(sqlite3.connect(file)) as database, database:
        ids = dict(database.execute("SELECT guid, id FROM notes"))
        rows = (("\x1f".join(note.fields), _tags(note.tags), note.changed, ids[note.guid]) for note in notes)
        database.executemany("UPDATE notes SET flds = ?, tags = ?, mod = ? WHERE id = ?", rows)
        if studied:
            _start_today(database, today)
            cards = database.execute("SELECT cards.id, guid, ord FROM cards JOIN notes ON notes.id = nid").fetchall()
            for card, guid, ordinal in cards:
                if progress := studied.get((guid, ordinal)):
                    _schedule(database, card, progress, today)


def _tags(tags: Sequence[str]) -> str:
    """By default Anki drops these two from a package. Only after that does it drop control characters from tags."""
    return " " + "".join(f"{tag}\x7f " if tag.lower() in ("marked", "leech") else f"{tag} " for tag in tags)


def _start_today(database: sqlite3.Connection, today: int) -> None:
    """Days count from a collection's creation. Without a scheduler's version, Anki would change the grades."""
    settings = json.loads(database.execute("SELECT conf FROM col").fetchone()[0]) | {"schedVer": 2}
    created = int(datetime.combine(date.fromordinal(today), ROLLOVER).timestamp())
    database.execute("UPDATE col SET crt = ?, conf = ?", (created, json.dumps(settings)))


def _schedule(database: sqlite3.Connection, card: int, progress: Progress, today: int) -> None:
    interval, grades = max(1, progress.due - progress.last), [grade for _, grade, _ in progress.answers]
    latest = progress.answers[-1][0] // 1000
    memory = json.dumps({"s": round(progress.stability, 4), "d": round(progress.difficulty, 3), "lrt": latest})
    queue = SUSPENDED if progress.is_suspended else REVIEW
    database.execute(
        "UPDATE cards SET type = ?, queue = ?, due = ?, ivl = ?, factor = ?, reps = ?, lapses = ?, "
        "data = ? WHERE id = ?",
        (REVIEW, queue, progress.due - today, interval, EASE, len(grades), grades[1:].count(1), memory, card),
    )
    rows = [
        (moment, card, grade, interval, EASE, round(seconds * 1000), 1 if at else LEARNING)
        for at, (moment, grade, seconds) in enumerate(progress.answers)
    ]
    database.executemany("INSERT OR IGNORE INTO revlog VALUES (?, ?, -1, ?, ?, 0, ?, ?, ?)", rows)
