"""Figures that are read from the log, for stats, pace and practice. Nothing here changes it."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from flashquiz.study.history.attempts import share_earned
from flashquiz.study.history.log import History
from flashquiz.study.schedule.memory import AGAIN, GOOD, Day, Key, from_iso, to_iso
from flashquiz.study.schedule.readiness import Evidence
from flashquiz.study.schedule.skills import RECENT, Skill, skill_of

LATEST = 500  # answers, by which pace and memory are judged


class LoggedSlip(NamedTuple):
    key: Key
    kind: str | None
    level: int | None
    name: str
    advice: str


class Loss(NamedTuple):
    """A wrong step, or with no `place` a problem that was missed with no working to say where."""

    key: Key
    kind: str | None
    level: int | None
    place: tuple[int, int] | None = None  # such as 2 of 5
    label: str = ""
    marks: int = 0  # of the step


def practised(history: History) -> dict[Key, tuple[Day, int]]:
    """The day and grade of each card's latest answer in practice or a mock."""
    query = "SELECT namespace, card, side, day, grade, id FROM answers WHERE event = ?"
    rows = history.run(f"{query} UNION ALL {query} ORDER BY day, id", ("practice", "mock"))
    return {row[:3]: (from_iso(row[3]), row[4]) for row in rows}


def timed(history: History) -> dict[int | None, list[float]]:
    """The seconds that the latest answers took, by level. Anki stops its clock at a minute."""
    query = "SELECT level, seconds FROM answers WHERE seconds NOT NULL AND anki IS NULL ORDER BY id DESC LIMIT ?"
    seconds: dict[int | None, list[float]] = {}
    for level, taken in history.run(query, (LATEST,)):
        seconds.setdefault(level, []).append(taken)
    return seconds


def evidence(history: History, namespaces: Collection[str]) -> Evidence:
    return Evidence(_predictions(history, namespaces), _mock_grades(history), _credit(history))


def _credit(history: History) -> float:
    query = (
        "SELECT checkpoints FROM answers WHERE level NOT NULL AND grade < ? AND NOT coalesce(guided, 0) "
        "AND NOT coalesce(hints, 0) AND anki IS NULL ORDER BY id DESC LIMIT ?"
    )
    shares = [share_earned(working) for (working,) in history.run(query, (GOOD, LATEST))]
    return sum(shares) / max(1, len(shares))


def _predictions(history: History, namespaces: Collection[str]) -> list[tuple[float, bool]]:
    """One for each concept, since the hard ones come up most."""
    query = "SELECT namespace, card, side, level, predicted, grade FROM answers ORDER BY id DESC LIMIT ?"
    rows = reversed(history.run(query, (LATEST,)).fetchall())
    spaced = (row for row in rows if row[0] in namespaces and row[4] and not row[3])
    return list({row[:3]: (row[4], row[5] != AGAIN) for row in spaced}.values())


def _mock_grades(history: History) -> dict[Key, tuple[Day, int]]:
    """The day and grade of each card's answer in a mock, where no review has followed it."""
    query = (
        "SELECT namespace, card, side, day, grade FROM answers AS mock WHERE event = 'mock' AND NOT EXISTS ("
        "SELECT 1 FROM answers WHERE (namespace, card, side) = (mock.namespace, mock.card, mock.side) "
        "AND event = 'review' AND (julianday(time), id) > (julianday(mock.time), mock.id)) ORDER BY id"
    )
    return {row[:3]: (from_iso(row[3]), row[4]) for row in history.run(query)}


def answers_by_day(history: History, namespaces: Collection[str], since: Day) -> dict[Day, int]:
    query = "SELECT day, namespace, count(*) FROM answers WHERE day >= ? GROUP BY day, namespace"
    counts: dict[Day, int] = {}
    for day, namespace, count in history.run(query, (to_iso(since),)):
        if namespace in namespaces:
            counts[from_iso(day)] = counts.get(from_iso(day), 0) + count
    return counts


def slips(history: History) -> Iterator[LoggedSlip]:
    query = "SELECT namespace, card, side, kind, level, slip, advice FROM answers WHERE slip NOT NULL"
    return (LoggedSlip(row[:3], *row[3:]) for row in history.run(f"{query} ORDER BY id"))


def losses(history: History) -> Iterator[Loss]:
    """In each skill's latest problems. A lesson is left out, since errors are what it is for."""
    query = (
        "SELECT namespace, card, side, kind, level, grade, checkpoints FROM answers "
        "WHERE level NOT NULL AND anki IS NULL AND NOT coalesce(guided, 0) ORDER BY id"
    )
    by_skill: dict[Skill, list[Any]] = {}
    for row in history.run(query):
        by_skill.setdefault(skill_of(row[:3], row[3], row[4]), []).append(row)
    for rows in by_skill.values():
        for row in rows[-RECENT:]:
            kind, level, grade, checkpoints = row[3:]
            whole = Loss(row[:3], kind, level)
            if wrong := list(_wrong_steps(whole, checkpoints)):
                yield from wrong
            elif grade == AGAIN:
                yield whole


def _wrong_steps(whole: Loss, checkpoints: str | None) -> Iterator[Loss]:
    """Only where the step before was typed too, since otherwise the error may lie there."""
    steps = json.loads(checkpoints or "[]")
    for at, step in enumerate(steps):
        if step["outcome"] == "wrong" and (at == 0 or steps[at - 1]["outcome"] != "blank"):
            yield whole._replace(place=(at + 1, len(steps)), label=step["label"], marks=step["marks"])
