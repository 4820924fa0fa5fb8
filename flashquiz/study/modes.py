"""Studying from start to finish: a quiz, practice, and setting an exam."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.question.model import Question
from flashquiz.render.terminal import YELLOW
from flashquiz.study.history import figures
from flashquiz.study.history import log as history
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.schedule.memory import Day, Key, study_day
from flashquiz.study.schedule.pace import Pace, fitting
from flashquiz.study.schedule.plan import Units, exams_ahead, in_order, namespaces_of, next_day, plan_day, units_of
from flashquiz.study.schedule.practice import weakest_first
from flashquiz.study.schedule.readiness import shortfall
from flashquiz.study.schedule.skills import PROOFS
from flashquiz.study.schedule.standing import Standing
from flashquiz.study.sitting import Clock, Manner, Sitting
from flashquiz.study.terminal.editing import Reload
from flashquiz.study.terminal.keyboard import is_live
from flashquiz.study.terminal.overview import warning
from flashquiz.study.terminal.tutor import conduct
from flashquiz.study.terminal.voice import named_day, say

PRACTICE_TURNS = 10


class Wishes(NamedTuple):
    """What the student asked of a sitting."""

    seed: int
    limit: int | None = None
    minutes: int | None = None
    steps: bool = False
    all_open: bool = False


def quiz(
    cards: Sequence[Card], clock: Clock, wishes: Wishes, reload: Reload, new: int | None, practice_command: str
) -> None:
    """Ask today's cards, and record the answers."""
    units, today = units_of(cards), study_day(clock())
    namespaces = namespaces_of(units)
    with history.opened() as log:
        standing = log.standing(namespaces)._replace(all_open=wishes.all_open)
        latest = max((memory.last for memory in standing.memories.values()), default=today)
        if latest > today + 1:  # a day's difference may be travel
            say(f"Check the clock: you last studied {named_day(latest, today)}.", YELLOW)
        levels, pace = Levels(units, standing), Pace(figures.timed(log))
        keys = in_order(plan_day(units, standing, today, new), units, standing, wishes.seed)
        keys = sorted(keys, key=levels.is_locked)[: wishes.limit]
        if wishes.minutes:
            keys = fitting(keys, lambda key: pace.seconds(units[key]) * _turns(levels, key), 60 * wishes.minutes)
        for day in {exam.day for name, exam in exams_ahead(standing, today).items() if name in namespaces}:
            say(f"The exam is {named_day(day, today)}.")
        if is_live() and (short := shortfall(levels, pace, today)):
            say(warning(short), YELLOW)
        if keys:
            manner = Manner(teaches=is_live(), steps=wishes.steps, minutes=wishes.minutes)
            sitting = Sitting(log, units, standing, keys, wishes.seed, clock, manner)
            conduct(sitting, reload)
            units = {key: card for key, card in units.items() if key not in sitting.gone}
        standing = log.standing(namespaces)._replace(all_open=wishes.all_open)  # another quiz may have been at work
    today = study_day(clock())
    if left := sum(map(len, plan_day(units, standing, today, new))):
        say(f"{counted(left, 'card')} still to do today.")
        return
    say(f"{'Nothing more' if keys else 'Nothing'} is due today. {_what_is_next(units, standing, today, new)}")
    say(f"To keep going, with the schedule left alone: {practice_command}")


def _turns(levels: Levels, key: Key) -> int:
    """A skill that is not passed takes several, and its example is worth one."""
    if not (skill := levels.skills.get(key)) or levels.is_passed(skill):
        return 1
    record = levels.record(skill)
    return max(1, PROOFS - record.proofs) + {"example": 2, "steps": 1, "none": 0}[record.help]


def _what_is_next(units: Units, standing: Standing, today: Day, new: int | None) -> str:
    if coming := next_day(units, standing, today, new):
        return f"Next: {counted(coming[1], 'card')} {named_day(coming[0], today)}."
    if standing.suspended >= units.keys():
        return 'Every card is suspended: "flashquiz unsuspend" brings them back.'
    return "No card has been started yet."


def practise(cards: Sequence[Card], clock: Clock, wishes: Wishes, reload: Reload, only: Question | None = None) -> None:
    """Drill the weakest cards, or `only` this question of the one card. The schedule is left alone."""
    units = units_of(cards)
    limit = wishes.limit or (60 * wishes.minutes if wishes.minutes else PRACTICE_TURNS)
    with history.opened() as log:
        standing = log.standing(namespaces_of(units))._replace(all_open=wishes.all_open)
        if only:
            keys = list(units)
            standing.suspended.clear()
        else:
            keys = weakest_first(units, standing, figures.practised(log), study_day(clock()), wishes.seed, limit)
        if not keys:
            raise InputError('all of those cards are suspended. "flashquiz unsuspend" brings them back.')
        if wishes.minutes and not only:
            pace = Pace(figures.timed(log))
            keys = fitting(keys, lambda key: pace.seconds(units[key]), 60 * wishes.minutes)
        manner = Manner(practice=True, teaches=is_live(), steps=wishes.steps, minutes=wishes.minutes)
        conduct(Sitting(log, units, standing, keys, wishes.seed, clock, manner, only), reload)


def set_exam(cards: Sequence[Card], when: date | None, now: datetime) -> str:
    """Set or clear the exam date of these cards' courses, and say what follows from it."""
    units, today = units_of(cards), study_day(now)
    if when and when < now.date():
        raise InputError(f"{when} has passed. Give a date from today on, or none to clear it.")
    with history.opened() as log:
        log.set_exam(namespaces_of(units), when.toordinal() if when else None, now)
        standing, pace = log.standing(namespaces_of(units)), Pace(figures.timed(log))
    if not when:
        return "No exam is set, so scheduling is back to normal."
    due, new = map(len, plan_day(units, standing, today))
    unseen = sum(key not in standing.memories and key not in standing.suspended for key in units)
    course = ", ".join(list(dict.fromkeys(card.deck.title.split("::")[0] for card in cards))[:5])
    short = shortfall(Levels(units, standing), pace, today)
    return (
        f"The exam in {course} is {named_day(when.toordinal(), today)}. {unseen:,} of {counted(len(units), 'card')} "
        f"{'is' if unseen == 1 else 'are'} new.\nToday's quiz has {counted(due, 'review')} and "
        f"{counted(new, 'new card')}." + (f"\n{warning(short)}" if short else "")
    )
