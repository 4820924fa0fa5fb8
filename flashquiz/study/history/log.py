"""The log of a student's answers, and where it has led. Each change is one transaction, committed before it returns."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from heapq import merge
from pathlib import Path
from typing import Any

from flashquiz.errors import InputError
from flashquiz.files.transactions import transaction
from flashquiz.study.history.attempts import Attempt
from flashquiz.study.history.database import connected
from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.memory import AGAIN, GOOD, Day, Key, Memory, from_iso, recall, reviewed, study_day, to_iso
from flashquiz.study.schedule.skills import Record, Skill, Try, skill_of
from flashquiz.study.schedule.standing import Standing

_UNIT = "namespace = ? AND card = ? AND side = ?"
_MEMORY = ", ".join(Memory._fields)


@contextmanager
def opened(*, create: bool = True) -> Iterator["History"]:
    with connected(create=create) as database:
        yield History(database)


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.run = database.execute

    def standing(self, namespaces: Iterable[str]) -> Standing:
        exams = {row[0]: Exam(*row[1:]) for row in self.run("SELECT namespace, day, announced FROM exams")}
        memories: dict[Key, Memory] = {}
        for name in namespaces:
            found = self.run(f"SELECT card, side, {_MEMORY} FROM memories WHERE namespace = ?", (name,))
            memories |= {(name, row[0], row[1]): Memory._make(row[2:]) for row in found}
        suspended = set(self.run("SELECT namespace, card, side FROM suspended"))
        return Standing(memories, suspended, exams, self.records())

    def records(self, only: Skill | None = None) -> dict[Skill, Record]:
        """Of every skill, or at least of this one. A grade in Anki is the student's own, so it proves nothing."""
        query = (
            "SELECT namespace, card, side, kind, level, day, event, grade, hints, guided, given FROM answers "
            "WHERE level NOT NULL AND anki IS NULL AND (:name IS NULL OR coalesce(kind, card) = :name) "
            "ORDER BY julianday(time), id"
        )
        tries: dict[Skill, list[Try]] = {}
        for row in self.run(query, {"name": only.name if only else None}):
            kind, level, day, event, grade, hints, guided, given = row[3:]
            unaided = grade >= GOOD and not hints and not guided
            found = Try(row[:3], from_iso(day), event, grade == AGAIN, unaided, bool(guided), given)
            tries.setdefault(skill_of(row[:3], kind, level), []).append(found)
        return {skill: Record(tuple(each)) for skill, each in tries.items()}

    def memory(self, key: Key) -> Memory | None:
        row = self.run(f"SELECT {_MEMORY} FROM memories WHERE {_UNIT}", key).fetchone()
        return Memory._make(row) if row else None

    def record(self, key: Key, attempt: Attempt, now: datetime, *, practice: bool = False) -> int:
        """Log an answer, and schedule the card unless it is practice. Returns the event's number."""
        with transaction(self._database):
            return self._record("practice" if practice else "review", key, attempt, now)

    def undo(self, event: int, now: datetime, instead: Attempt | None = None) -> int:
        """Take an answer back, perhaps putting another in its place. The log keeps both."""
        with transaction(self._database):
            kind, *unit = self.run("SELECT event, namespace, card, side FROM log WHERE id = ?", (event,)).fetchone()
            key = tuple(unit)
            if not self.run("SELECT 1 FROM log WHERE undoes = ?", (event,)).fetchone():
                event = self._append("undo", key, now, undoes=event)
                self._replay(key)
            return self._record(kind, key, instead, now) if instead else event

    def last_answer(self) -> tuple[int, Key, int] | None:
        """The number, card and grade of the latest answer that stands, and was given here."""
        query = "SELECT id, namespace, card, side, grade FROM answers WHERE anki IS NULL ORDER BY id DESC LIMIT 1"
        row = self.run(query).fetchone()
        return (row[0], row[1:4], row[4]) if row else None

    def suspend(self, key: Key, now: datetime) -> None:
        with transaction(self._database):
            self._suspend(key, now)

    def _suspend(self, key: Key, now: datetime) -> None:
        self._append("suspend", key, now)
        self.run("INSERT OR IGNORE INTO suspended VALUES (?, ?, ?)", key)

    def unsuspend(self, keys: Iterable[Key], now: datetime) -> None:
        with transaction(self._database):
            for key in keys:
                self._append("unsuspend", key, now)
                self.run(f"DELETE FROM suspended WHERE {_UNIT}", key)

    def set_exam(self, namespaces: Iterable[str], day: Day | None, now: datetime) -> None:
        with transaction(self._database):
            for namespace in namespaces:
                self._append("exam", (namespace, "", ""), now, reply=to_iso(day) if day else "none")
                self.run("DELETE FROM exams WHERE namespace = ? AND day IS NOT ?", (namespace, day))
                if day:
                    self.run("INSERT OR IGNORE INTO exams VALUES (?, ?, ?)", (namespace, day, study_day(now)))

    def flag(self, key: Key, reason: str, now: datetime) -> None:
        with transaction(self._database):
            self._append("flag", key, now, reply=reason)

    def unflag(self, keys: Iterable[Key], now: datetime) -> None:
        with transaction(self._database):
            for key in keys:
                self._append("unflag", key, now)

    def flagged(self) -> dict[Key, str]:
        """Each with the reason that was given, if any."""
        query = "SELECT namespace, card, side, event, reply FROM log WHERE event IN ('flag', 'unflag') ORDER BY id"
        latest = {row[:3]: row[3:] for row in self.run(query)}
        return {key: reason for key, (event, reason) in latest.items() if event == "flag"}

    def collections(self) -> list[Path]:
        """Those of Anki's whose reviews are counted."""
        return [Path(os.fsdecode(path)) for (path,) in self.run("SELECT DISTINCT collection FROM pulls")]

    def open_mock(self, subject: str) -> str | None:
        row = self.run("SELECT script FROM mocks WHERE subject = ?", (subject,)).fetchone()
        return str(row[0]) if row else None

    def save_mock(self, subject: str, script: str, instead_of: str | None) -> None:
        with transaction(self._database):
            self._claim_mock(subject, instead_of)
            self.run("REPLACE INTO mocks VALUES (?, ?)", (subject, script))

    def close_mock(self, subject: str, script: str, answers: Iterable[tuple[Key, Attempt]], now: datetime) -> None:
        with transaction(self._database):
            self._claim_mock(subject, script)
            self.run("DELETE FROM mocks WHERE subject = ?", (subject,))
            for key, attempt in answers:
                self._record("mock", key, attempt, now)

    def _claim_mock(self, subject: str, script: str | None) -> None:
        if self.open_mock(subject) != script:
            raise InputError("this mock has been carried on in another window, so that last reply was not saved.")

    def log(self) -> Iterator[tuple[Any, ...]]:
        """The names of the columns, then every event. It reads in batches, so that no quiz is locked out."""
        query = "SELECT * FROM log WHERE id > ? ORDER BY id LIMIT 10000"
        cursor = self.run(query, (0,))
        rows = cursor.fetchall()
        yield tuple(column[0] for column in cursor.description)
        while rows:
            yield from rows
            rows = self.run(query, (rows[-1][0],)).fetchall()

    def _record(self, event: str, key: Key, attempt: Attempt, now: datetime) -> int:
        memory, today = self.memory(key), study_day(now)
        if event == "review":
            self._remember(key, reviewed(memory, attempt.grade, today))
        return self._append(event, key, now, **attempt._asdict(), predicted=predicted(memory, today))

    def _append(self, event: str, key: Key, now: datetime, **details: object) -> int:
        values = (event, now.isoformat(timespec="seconds"), to_iso(study_day(now)), *key, *details.values())
        columns = ", ".join(("event, time, day, namespace, card, side", *details))
        cursor = self.run(f"INSERT INTO log ({columns}) VALUES ({', '.join('?' * len(values))})", values)
        assert cursor.lastrowid
        return cursor.lastrowid

    def _replay(self, key: Key) -> None:
        memory = None
        for _, grade, day in self._reviews(key):
            memory = reviewed(memory, grade, day)
        self._remember(key, memory)

    def _reviews(self, key: Key) -> Iterator[tuple[int, int, Day]]:
        """The second, grade and day of each. Ours keep their order whatever the clock said, with Anki's among them."""
        query = (
            "SELECT strftime('%s', time), grade, day, anki FROM answers "
            f"WHERE {_UNIT} AND event = 'review' ORDER BY anki, id"
        )
        ours: list[tuple[int, int, Day]] = []
        ankis: list[tuple[int, int, Day]] = []
        for second, grade, day, anki in self.run(query, key):
            (ankis if anki else ours).append((int(second), grade, from_iso(day)))
        return merge(ours, ankis, key=lambda review: review[0])

    def _remember(self, key: Key, memory: Memory | None) -> None:
        if memory:
            self.run("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*key, *memory))
        else:
            self.run(f"DELETE FROM memories WHERE {_UNIT}", key)


def predicted(memory: Memory | None, today: Day) -> float | None:
    return round(recall(memory, today), 4) if memory and memory.last < today else None
