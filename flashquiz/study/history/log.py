"""Every query on the study history. Each change is one transaction, committed before it returns."""

import json
import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from heapq import merge
from pathlib import Path
from typing import Any, NamedTuple

from flashquiz.errors import InputError
from flashquiz.files.transactions import transaction
from flashquiz.study.history.attempts import Attempt, share_earned
from flashquiz.study.history.database import connected
from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.memory import AGAIN, GOOD, Day, Key, Memory, recall, reviewed, study_day
from flashquiz.study.schedule.readiness import Evidence
from flashquiz.study.schedule.skills import Record, Skill, Try, skill_of
from flashquiz.study.schedule.standing import Standing

_UNIT = "namespace = ? AND card = ? AND side = ?"
_MEMORY = ", ".join(Memory._fields)
_IN_TIME = "julianday(time), id"  # since answers from Anki are logged late
LATEST = 500  # answers, by which pace and memory are judged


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
        suspended = set(self._run("SELECT namespace, card, side FROM suspended"))
        return Standing(memories, suspended, exams, self.records())

    def records(self, only: Skill | None = None) -> dict[Skill, Record]:
        """Of every skill, or at least of this one."""
        query = (
            "SELECT namespace, card, side, kind, level, day, event, grade, hints, guided, "
            "coalesce(given, CASE WHEN anki THEN day END) FROM answers "  # in Anki, the day picks the numbers
            f"WHERE level NOT NULL AND (:name IS NULL OR coalesce(kind, card) = :name) ORDER BY {_IN_TIME}"
        )
        tries: dict[Skill, list[Try]] = {}
        for row in self._run(query, {"name": only.name if only else None}):
            kind, level, day, event, grade, hints, guided, given = row[3:]
            unaided = grade >= GOOD and not hints and not guided
            found = Try(row[:3], _day(day), event, grade == AGAIN, unaided, bool(guided), given)
            tries.setdefault(skill_of(row[:3], kind, level), []).append(found)
        return {skill: Record(tuple(each)) for skill, each in tries.items()}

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
        """The number, card and grade of the latest answer that stands, and was given here."""
        query = "SELECT id, namespace, card, side, grade FROM answers WHERE anki IS NULL ORDER BY id DESC LIMIT 1"
        row = self._run(query).fetchone()
        return (row[0], row[1:4], row[4]) if row else None

    def suspend(self, key: Key, now: datetime) -> None:
        with transaction(self._database):
            self._suspend(key, now)

    def _suspend(self, key: Key, now: datetime) -> None:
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
        """The day and grade of each card's latest answer in practice or a mock."""
        query = "SELECT namespace, card, side, day, grade, id FROM answers WHERE event = ?"
        rows = self._run(f"{query} UNION ALL {query} ORDER BY day, id", ("practice", "mock"))
        return {row[:3]: (_day(row[3]), row[4]) for row in rows}

    def timed(self) -> dict[int | None, list[float]]:
        """The seconds that the latest answers took, by level. Anki stops its clock at a minute."""
        query = "SELECT level, seconds FROM answers WHERE seconds NOT NULL AND anki IS NULL ORDER BY id DESC LIMIT ?"
        seconds: dict[int | None, list[float]] = {}
        for level, taken in self._run(query, (LATEST,)):
            seconds.setdefault(level, []).append(taken)
        return seconds

    def evidence(self, namespaces: Collection[str]) -> Evidence:
        return Evidence(self._predictions(namespaces), self._mock_grades(), self._credit())

    def _credit(self) -> float:
        query = (
            "SELECT checkpoints FROM answers WHERE level NOT NULL AND grade < ? AND NOT coalesce(guided, 0) "
            "AND NOT coalesce(hints, 0) AND anki IS NULL ORDER BY id DESC LIMIT ?"
        )
        shares = [share_earned(working) for (working,) in self._run(query, (GOOD, LATEST))]
        return sum(shares) / max(1, len(shares))

    def _predictions(self, namespaces: Collection[str]) -> list[tuple[float, bool]]:
        """One for each concept, since the hard ones come up most."""
        query = "SELECT namespace, card, side, level, predicted, grade FROM answers ORDER BY id DESC LIMIT ?"
        rows = reversed(self._run(query, (LATEST,)).fetchall())
        spaced = (row for row in rows if row[0] in namespaces and row[4] and not row[3])
        return list({row[:3]: (row[4], row[5] != AGAIN) for row in spaced}.values())

    def _mock_grades(self) -> dict[Key, tuple[Day, int]]:
        """The day and grade of each card's answer in a mock, where no review has followed it."""
        query = (
            "SELECT namespace, card, side, day, grade FROM answers AS mock WHERE event = 'mock' AND NOT EXISTS ("
            "SELECT 1 FROM answers WHERE (namespace, card, side) = (mock.namespace, mock.card, mock.side) "
            "AND event = 'review' AND (julianday(time), id) > (julianday(mock.time), mock.id)) ORDER BY id"
        )
        return {row[:3]: (_day(row[3]), row[4]) for row in self._run(query)}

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
        latest = {row[:3]: row[3:] for row in self._run(query)}
        return {key: reason for key, (event, reason) in latest.items() if event == "flag"}

    def collections(self) -> list[Path]:
        """Those of Anki's whose reviews are counted."""
        return [Path(os.fsdecode(path)) for (path,) in self._run("SELECT DISTINCT collection FROM pulls")]

    def open_mock(self, subject: str) -> str | None:
        row = self._run("SELECT script FROM mocks WHERE subject = ?", (subject,)).fetchone()
        return str(row[0]) if row else None

    def save_mock(self, subject: str, script: str, instead_of: str | None) -> None:
        with transaction(self._database):
            self._claim_mock(subject, instead_of)
            self._run("REPLACE INTO mocks VALUES (?, ?)", (subject, script))

    def close_mock(self, subject: str, script: str, answers: Iterable[tuple[Key, Attempt]], now: datetime) -> None:
        with transaction(self._database):
            self._claim_mock(subject, script)
            self._run("DELETE FROM mocks WHERE subject = ?", (subject,))
            for key, attempt in answers:
                self._record("mock", key, attempt, now)

    def _claim_mock(self, subject: str, script: str | None) -> None:
        if self.open_mock(subject) != script:
            raise InputError("this mock has been carried on in another window, so that last reply was not saved.")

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
        memory, today = self.memory(key), study_day(now)
        if event == "review":
            self._remember(key, reviewed(memory, attempt.grade, today))
        return self._append(event, key, now, **attempt._asdict(), predicted=predicted(memory, today))

    def _append(self, event: str, key: Key, now: datetime, **details: object) -> int:
        values = (event, now.isoformat(timespec="seconds"), _iso(study_day(now)), *key, *details.values())
        columns = ", ".join(("event, time, day, namespace, card, side", *details))
        cursor = self._run(f"INSERT INTO log ({columns}) VALUES ({', '.join('?' * len(values))})", values)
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
        for second, grade, day, anki in self._run(query, key):
            (ankis if anki else ours).append((int(second), grade, _day(day)))
        return merge(ours, ankis, key=lambda review: review[0])

    def _remember(self, key: Key, memory: Memory | None) -> None:
        if memory:
            self._run("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*key, *memory))
        else:
            self._run(f"DELETE FROM memories WHERE {_UNIT}", key)


def predicted(memory: Memory | None, today: Day) -> float | None:
    return round(recall(memory, today), 4) if memory and memory.last < today else None


def _iso(day: Day) -> str:
    return date.fromordinal(day).isoformat()


def _day(iso: str) -> Day:
    return date.fromisoformat(iso).toordinal()
