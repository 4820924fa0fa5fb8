"""Changing one of our SQLite files, whole or not at all."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Takes the write lock before reading, so that two runs take turns."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        yield
