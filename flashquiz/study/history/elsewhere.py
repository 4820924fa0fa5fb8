"""Answers that were given in Anki, and ours on their way there. Each is counted once, in its place in time."""

import os
from collections.abc import Iterable, Iterator
from datetime import datetime
from heapq import merge
from pathlib import Path
from typing import NamedTuple

from flashquiz.anki.reviews import Review
from flashquiz.deck.cards import Card
from flashquiz.files.transactions import transaction
from flashquiz.study.history.log import History, predicted
from flashquiz.study.schedule.memory import Key, reviewed, study_day


class Pulled(NamedTuple):
    key: Key
    card: Card
    review: Review

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.review.id // 1000).astimezone()


class Elsewhere(History):
    def is_pulled(self, collection: Path, cards: str, state: str) -> bool:
        query = "SELECT 1 FROM pulls WHERE (collection, cards, state) = (?, ?, ?)"
        return bool(self.run(query, (os.fsencode(collection), cards, state)).fetchone())

    def suspend_all(self, keys: Iterable[Key], now: datetime) -> None:
        with transaction(self._database):
            for key in keys:
                self._suspend(key, now)

    def stop_pulling(self) -> None:
        with transaction(self._database):
            self.run("DELETE FROM pulls")

    def add(self, found: Iterable[Pulled], source: tuple[Path, str, str] | None = None) -> int:
        """Returns how many were new. `source` is a collection to follow, as `is_pulled` takes it."""
        by_key: dict[Key, list[Pulled]] = {}
        for each in found:
            by_key.setdefault(each.key, []).append(each)
        with transaction(self._database):
            new = [each for key, reviews in by_key.items() for each in self._unknown(key, reviews)]
            for each, chance in sorted(new, key=lambda pair: pair[0].review.id):
                card, review = each.card, each.review
                details = {"grade": review.grade, "seconds": review.seconds, "kind": card.kind, "level": card.level}
                event = "practice" if review.is_practice else "review"
                self._append(event, each.key, each.time, **details, predicted=chance, anki=review.id)
            for key in {each.key for each, _ in new}:
                self._replay(key)
            if source:
                self.run("REPLACE INTO pulls VALUES (?, ?, ?)", (os.fsencode(source[0]), *source[1:]))
        return len(new)

    def _unknown(self, key: Key, reviews: list[Pulled]) -> Iterator[tuple[Pulled, float | None]]:
        """Each with the chance of a right answer that FSRS would have given then."""
        query = "SELECT anki, strftime('%s', time), grade FROM log WHERE (namespace, card, side) = (?, ?, ?)"
        logged = self.run(query, key).fetchall()
        known = {anki for anki, _, _ in logged}
        ours = {(int(second), grade) for anki, second, grade in logged if not anki}  # which may have gone to Anki
        new = [
            it for it in reviews if it.review.id not in known and (it.review.id // 1000, it.review.grade) not in ours
        ]
        if not new:
            return
        memory = None
        old = ((second, grade, day, None) for second, grade, day in self._reviews(key))
        added = ((it.review.id // 1000, it.review.grade, study_day(it.time), it) for it in new)
        for _, grade, day, each in merge(old, added, key=lambda answer: answer[0]):
            if each:
                yield each, predicted(memory, day)
            if not (each and each.review.is_practice):
                memory = reviewed(memory, grade, day)

    def answers(self) -> dict[Key, list[tuple[int, int, float]]]:
        """Each card's reviews as Anki logs them, where a time in milliseconds is also a review's id."""
        query = (
            "SELECT namespace, card, side, grade, coalesce(seconds, 0), anki, strftime('%s', time) * 1000 "
            "FROM answers WHERE event = 'review' ORDER BY julianday(time), id"
        )
        found: dict[Key, list[tuple[int, int, float]]] = {}
        latest = 0
        for row in self.run(query):
            grade, seconds, anki, moment = row[3:]
            latest = max(moment, latest + 1)
            found.setdefault(row[:3], []).append((anki or latest, grade, seconds))
        return found
