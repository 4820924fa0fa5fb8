"""The answers in a collection's review log."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

FILTERED = 3  # the kind of a review in a filtered deck. Higher kinds are changes to the schedule, and no answers.


class Review(NamedTuple):
    guid: str
    ordinal: int
    id: int  # its time, in milliseconds since 1970
    grade: int
    seconds: float
    is_practice: bool  # in a filtered deck that left the schedule alone


def reviews_in(database: sqlite3.Connection) -> Iterator[Review]:
    """Oldest first."""
    query = """
        SELECT guid, ord, revlog.id, ease, time / 1000.0, revlog.type = :filtered AND revlog.factor = 0
        FROM revlog JOIN cards ON cards.id = cid JOIN notes ON notes.id = nid
        WHERE ease IN (1, 2, 3, 4) AND revlog.type <= :filtered AND revlog.id BETWEEN 1e11 AND 1e13
        ORDER BY revlog.id
    """
    return map(Review._make, database.execute(query, {"filtered": FILTERED}))
