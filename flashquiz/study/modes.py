"""Studying from start to finish: a quiz, practice, and setting an exam."""

from collections.abc import Sequence
from datetime import date, datetime

from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.question.model import Question
from flashquiz.render.terminal import YELLOW
from flashquiz.study.history import log as history
from flashquiz.study.schedule.memory import Day, study_day
from flashquiz.study.schedule.plan import Units, exams_ahead, in_order, namespaces_of, next_day, plan_day, units_of
from flashquiz.study.schedule.practice import weakest_first
from flashquiz.study.schedule.standing import Standing
from flashquiz.study.sitting import Clock, Sitting
from flashquiz.study.terminal.editing import Reload
from flashquiz.study.terminal.tutor import conduct
from flashquiz.study.terminal.voice import named_day, say


def quiz(
    cards: Sequence[Card],
    clock: Clock,
    seed: int,
    *,
    reload: Reload,
    limit: int | None = None,
    new: int | None = None,
    steps: bool = False,
    practice_command: str = "flashquiz practice",
) -> None:
    """Ask up to `limit` of today's cards, and record the answers."""
    units, today = units_of(cards), study_day(clock())
    namespaces = namespaces_of(units)
    with history.opened() as log:
        standing = log.standing(namespaces)
        latest = max((memory.last for memory in standing.memories.values()), default=today)
        if latest > today + 1:  # a day's difference may be travel
            say(f"Check the clock: you last studied {named_day(latest, today)}.", YELLOW)
        keys = in_order(plan_day(units, standing, today, new), units, standing, seed)[:limit]
        for day in {exam.day for name, exam in exams_ahead(standing, today).items() if name in namespaces}:
            say(f"The exam is {named_day(day, today)}.")
        if keys:
            sitting = Sitting(log, units, standing, keys, seed, clock)
            conduct(sitting, reload, steps=steps)
            units = {key: card for key, card in units.items() if key not in sitting.gone}
        standing = log.standing(namespaces)  # another quiz may have been at work too
    today = study_day(clock())
    if left := sum(map(len, plan_day(units, standing, today, new))):
        say(f"{counted(left, 'card')} still to do today.")
        return
    say(f"{'Nothing more' if keys else 'Nothing'} is due today. {_what_is_next(units, standing, today, new)}")
    say(f"To keep going, with the schedule left alone: {practice_command}")


def _what_is_next(units: Units, standing: Standing, today: Day, new: int | None) -> str:
    if coming := next_day(units, standing, today, new):
        return f"Next: {counted(coming[1], 'card')} {named_day(coming[0], today)}."
    if standing.suspended >= units.keys():
        return 'Every card is suspended: "flashquiz unsuspend" brings them back.'
    return "No card has been started yet."


def practise(
    cards: Sequence[Card],
    clock: Clock,
    seed: int,
    limit: int,
    only: Question | None = None,
    *,
    reload: Reload,
    steps: bool = False,
) -> None:
    """Drill the weakest cards, or `only` this question of the one card. The schedule is left alone."""
    units = units_of(cards)
    with history.opened() as log:
        standing = log.standing(namespaces_of(units))
        if only:
            keys = list(units)
            standing.suspended.clear()
        elif not (keys := weakest_first(units, standing, log.practised(), study_day(clock()), seed, limit)):
            raise InputError('all of those cards are suspended. "flashquiz unsuspend" brings them back.')
        conduct(Sitting(log, units, standing, keys, seed, clock, practice=True, only=only), reload, steps=steps)


def set_exam(cards: Sequence[Card], when: date | None, now: datetime) -> str:
    """Set or clear the exam date of these cards' courses, and say what follows from it."""
    units, today = units_of(cards), study_day(now)
    if when and when < now.date():
        raise InputError(f"{when} has passed. Give a date from today on, or none to clear it.")
    with history.opened() as log:
        log.set_exam(namespaces_of(units), when.toordinal() if when else None, now)
        standing = log.standing(namespaces_of(units))
    if not when:
        return "No exam is set, so scheduling is back to normal."
    due, new = map(len, plan_day(units, standing, today))
    unseen = sum(key not in standing.memories and key not in standing.suspended for key in units)
    course = ", ".join(list(dict.fromkeys(card.deck.title.split("::")[0] for card in cards))[:5])
    return (
        f"The exam in {course} is {named_day(when.toordinal(), today)}. {unseen:,} of {counted(len(units), 'card')} "
        f"{'is' if unseen == 1 else 'are'} new.\nToday's quiz has {counted(due, 'review')} and "
        f"{counted(new, 'new card')}."
    )
