"""What FSRS knows of one card, counted in study days as Anki counts them."""

from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import NamedTuple, TypeAlias

import fsrs

Day: TypeAlias = int  # as `date.toordinal` counts
Key: TypeAlias = tuple[str, str, str]  # what is scheduled: a namespace, a card's id and its side

AGAIN, HARD, GOOD, EASY = 1, 2, 3, 4
GRADES = {AGAIN: "Again", HARD: "Hard", GOOD: "Good", EASY: "Easy"}
ROLLOVER = timedelta(hours=4)
TRIES_A_DAY = 3

# FSRS's forgetting curve, for plans that look at every card on many days.
_DECAY: float = fsrs.Scheduler().parameters[-1]
_FACTOR: float = 0.9 ** (-1 / _DECAY) - 1


class Memory(NamedTuple):
    stability: float  # the days until recall falls to 90%
    difficulty: float
    first: Day
    last: Day
    due: Day
    reviews: int
    misses: int  # in a row, on the last day


def study_day(now: datetime) -> Day:
    """The local date, where the small hours count as the evening before."""
    return (now - ROLLOVER).toordinal()


def to_iso(day: Day) -> str:
    return date.fromordinal(day).isoformat()


def from_iso(text: str) -> Day:
    return date.fromisoformat(text).toordinal()


def recall(memory: Memory, day: Day) -> float:
    """The chance of a right answer on that day, with no review before it."""
    return float((1 + _FACTOR * max(0, day - memory.last) / memory.stability) ** -_DECAY)


def days_above(chance: float, stability: float) -> float:
    """For how long after a review recall stays above this chance."""
    return float(stability * (chance ** (-1 / _DECAY) - 1) / _FACTOR)


def reviewed(memory: Memory | None, grade: int, day: Day) -> Memory:
    """The memory after an answer. A missed card stays due that day, for a few tries."""
    card = fsrs.Card(card_id=1)
    first, reviews, misses = day, 0, 0
    if memory:
        day = max(day, memory.last)  # the clock may have been set back
        card.state, card.step, card.last_review = fsrs.State.Review, None, _midnight(memory.last)
        card.stability, card.difficulty = memory.stability, memory.difficulty
        first, reviews, misses = memory.first, memory.reviews, memory.misses if day == memory.last else 0
    card, _ = scheduler().review_card(card, fsrs.Rating(grade), _midnight(day))
    assert card.stability and card.difficulty
    misses = misses + 1 if grade == AGAIN else 0
    due = day if 0 < misses < TRIES_A_DAY else card.due.toordinal()
    return Memory(card.stability, card.difficulty, first, day, due, reviews + 1, misses)


@cache
def scheduler() -> fsrs.Scheduler:
    # A sitting repeats missed cards itself, and the library's fuzz cannot be seeded.
    return fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def _midnight(day: Day) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
