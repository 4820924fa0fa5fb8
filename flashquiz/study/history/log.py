"""Every query on the study history. Each change is one transaction, committed before it returns."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, NamedTuple

from flashquiz.files.transactions import transaction
from flashquiz.study.history.database import connected
from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.memory import AGAIN, Day, Key, Memory, reviewed, study_day
from flashquiz.study.schedule.standing import Standing

_UNIT = "namespace = ? AND card = ? AND side = ?"
_MEMORY = ", ".join(Memory._fields)


class Attempt(NamedTuple):
    """One answer, as the log keeps it."""

    grade: int
    seconds: float | None = None
    hints: int = 0
    reply: str | None = None
    slip: str | None = None
    advice: str | None = None  # the sentence on the slip
    kind: str | None = None
    level: int | None = None
    code: str | None = None
    given: str | None = None  # JSON
    checkpoints: str | None = None  # JSON


class LoggedSlip(NamedTuple):
    key: Key
    kind: str | None
    level: int | None
    name: str
    advice: str


class WrongStep(NamedTuple):
    key: Key
    kind: str | None
    level: int | None
    place: tuple[int, int]  # such as 2 of 5
    label: str
    marks: int


@contextmanager
def opened(*, create: bool = True) -> Iterator["History"]:
    with connected(create=create) as database:
        yield History(database)


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._run = database.execute

    def standing(self, namespaces: Iterable[str]) -> Standing:
        exams = {row[0]: Exam(*row[1:]) for row in self._run("SELECT namespace, day, announced FROM exams")}
        memories: dict[Key, Memory] = {}
        for name in namespaces:
            found = self._run(f"SELECT card, side, {_MEMORY} FROM memories WHERE namespace = ?", (name,))
            memories |= {(name, row[0], row[1]): Memory._make(row[2:]) for row in found}
        return Standing(memories, set(self._run("SELECT namespace, card, side FROM suspended")), exams)

    def memory(self, key: Key) -> Memory | None:
        row = self._run(f"SELECT {_MEMORY} FROM memories WHERE {_UNIT}", key).fetchone()
        return Memory._make(row) if row else None

    def record(self, key: Key, attempt: Attempt, now: datetime, *, practice: bool = False) -> int:
        """Log an answer, and schedule the card unless it is practice. Returns the event's number."""
        with transaction(self._database):
            return self._record("practice" if practice else "review", key, attempt, now)

    def undo(self, event: int, now: datetime, instead: Attempt | None = None) -> int:
        """Take an answer back, perhaps putting another in its place. The log keeps both."""
        with transaction(self._database):
            kind, *unit = self._run("SELECT event, namespace, card, side FROM log WHERE id = ?", (event,)).fetchone()
            key = tuple(unit)
            if not self._run("SELECT 1 FROM log WHERE undoes = ?", (event,)).fetchone():
                event = self._append("undo", key, now, undoes=event)
                self._replay(key)
            return self._record(kind, key, instead, now) if instead else event

    def last_answer(self) -> tuple[int, Key, int] | None:
        """The number, card and grade of the latest answer that stands."""
        query = "SELECT id, namespace, card, side, grade FROM answers ORDER BY id DESC LIMIT 1"
        row = self._run(query).fetchone()
        return (row[0], row[1:4], row[4]) if row else None

    def suspend(self, key: Key, now: datetime) -> None:
        with transaction(self._database):
            self._append("suspend", key, now)
            self._run("INSERT OR IGNORE INTO suspended VALUES (?, ?, ?)", key)

    def unsuspend(self, keys: Iterable[Key], now: datetime) -> None:
        with transaction(self._database):
            for key in keys:
                self._append("unsuspend", key, now)
                self._run(f"DELETE FROM suspended WHERE {_UNIT}", key)

    def set_exam(self, namespaces: Iterable[str], day: Day | None, now: datetime) -> None:
        with transaction(self._database):
            for namespace in namespaces:
                self._append("exam", (namespace, "", ""), now, reply=_iso(day) if day else "none")
                self._run("DELETE FROM exams WHERE namespace = ? AND day IS NOT ?", (namespace, day))
                if day:
                    self._run("INSERT OR IGNORE INTO exams VALUES (?, ?, ?)", (namespace, day, study_day(now)))

    def practised(self) -> dict[Key, tuple[Day, int]]:
        """The day and grade of each card's latest practice."""
        query = "SELECT namespace, card, side, day, grade FROM answers WHERE event = 'practice' ORDER BY id"
        return {row[:3]: (_day(row[3]), row[4]) for row in self._run(query)}

    def solved_unaided(self, key: Key, latest: int) -> float:
        """The share of the card's latest answers, practice included, that were right with no hint."""
        query = f"SELECT grade, hints FROM answers WHERE {_UNIT} ORDER BY id DESC LIMIT ?"
        rights = [grade != AGAIN and not hints for grade, hints in self._run(query, (*key, latest))]
        return sum(rights) / max(1, len(rights))

    def answers_by_day(self, namespaces: Collection[str], since: Day) -> dict[Day, int]:
        query = "SELECT day, namespace, count(*) FROM answers WHERE day >= ? GROUP BY day, namespace"
        counts: dict[Day, int] = {}
        for day, namespace, count in self._run(query, (_iso(since),)):
            if namespace in namespaces:
                counts[_day(day)] = counts.get(_day(day), 0) + count
        return counts

    def slips(self) -> Iterator[LoggedSlip]:
        query = "SELECT namespace, card, side, kind, level, slip, advice FROM answers WHERE slip NOT NULL"
        return (LoggedSlip(row[:3], *row[3:]) for row in self._run(f"{query} ORDER BY id"))

    def wrong_steps(self) -> Iterator[WrongStep]:
        """Only where the step before was typed too, since otherwise the error may lie there."""
        query = "SELECT namespace, card, side, kind, level, checkpoints FROM answers WHERE checkpoints NOT NULL"
        for row in self._run(f"{query} ORDER BY id"):
            steps = json.loads(row[5])
            for at, step in enumerate(steps):
                if step["outcome"] == "wrong" and (at == 0 or steps[at - 1]["outcome"] != "blank"):
                    yield WrongStep(row[:3], row[3], row[4], (at + 1, len(steps)), step["label"], step["marks"])

    def log(self) -> Iterator[tuple[Any, ...]]:
        """The names of the columns, then every event. It reads in batches, so that no quiz is locked out."""
        query = "SELECT * FROM log WHERE id > ? ORDER BY id LIMIT 10000"
        cursor = self._run(query, (0,))
        rows = cursor.fetchall()
        yield tuple(column[0] for column in cursor.description)
        while rows:
            yield from rows
            rows = self._run(query, (rows[-1][0],)).fetchall()

    def _record(self, event: str, key: Key, attempt: Attempt, now: datetime) -> int:
        if event == "review":
            self._remember(key, reviewed(self.memory(key), attempt.grade, study_day(now)))
        return self._append(event, key, now, **attempt._asdict())

    def _append(self, event: str, key: Key, now: datetime, **details: object) -> int:
        values = (event, now.isoformat(timespec="seconds"), _iso(study_day(now)), *key, *details.values())
        columns = ", ".join(("event, time, day, namespace, card, side", *details))
        cursor = self._run(f"INSERT INTO log ({columns}) VALUES ({', '.join('?' * len(values))})", values)
        assert cursor.lastrowid
        return cursor.lastrowid

    def _replay(self, key: Key) -> None:
        query = f"SELECT grade, day FROM answers WHERE {_UNIT} AND event = 'review' ORDER BY id"
        memory = None
        for grade, day in self._run(query, key).fetchall():
            memory = reviewed(memory, grade, _day(day))
        self._remember(key, memory)

    def _remember(self, key: Key, memory: Memory | None) -> None:
        if memory:
            self._run("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*key, *memory))
        else:
            self._run(f"DELETE FROM memories WHERE {_UNIT}", key)


def _iso(day: Day) -> str:
    return date.fromordinal(day).isoformat()


def _day(iso: str) -> Day:
    return date.fromisoformat(iso).toordinal()
