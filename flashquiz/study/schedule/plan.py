"""Which cards a day brings, and in what order."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import groupby, islice, zip_longest
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from flashquiz.deck.cards import Card
from flashquiz.problems.rng import Rng
from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.schedule.memory import Day, Key
from flashquiz.study.schedule.skills import Skill
from flashquiz.study.schedule.standing import Standing

NEW_A_DAY = 20

Units: TypeAlias = dict[Key, Card]  # every side of every card, in course order


class Plan(NamedTuple):
    due: list[Key]
    new: list[Key]


def units_of(cards: Iterable[Card]) -> Units:
    return {(card.deck.namespace, card.id, side): card for card in cards for side in card.sides}


def namespaces_of(units: Units) -> set[str]:
    return {key[0] for key in units}


def exams_ahead(standing: Standing, today: Day) -> dict[str, Exam]:
    return {namespace: exam for namespace, exam in standing.exams.items() if today < exam.day}


def plan_day(units: Units, standing: Standing, today: Day, new_a_day: int | None = None) -> Plan:
    """What is still to do on this day. Each course with an exam is planned alone, and the rest together.

    It includes levels that will open if the day's earlier problems go well.
    """
    exams, levels = exams_ahead(standing, today), Levels(units, standing)
    resting = {key for key in levels.skills if levels.is_resting(key, today)}
    left_out, unfinished = standing.suspended | resting, set(levels.unfinished())
    coming: set[Skill] = set()
    courses: dict[str | None, list[Key]] = defaultdict(list)
    active = [key for key in units if key not in left_out] if left_out else units
    for name, run in groupby(active, itemgetter(0)):
        courses[name if name in exams else None] += run
    plan = Plan([], [])
    for namespace, keys in courses.items():
        exam = None if namespace is None else exams[namespace]
        memories = {key: memory for key in keys if (memory := standing.memories.get(key))}
        due = [key for key, memory in memories.items() if memory.due <= today or key in unfinished]
        due = list(levels.within_reach(_easiest_first(due, levels), coming))
        unseen = [key for key in keys if key not in memories] if memories else keys
        new = _new_cards(unseen, due, levels, today, exam, new_a_day, coming) if unseen else []
        if exam:
            asked = set(due)
            open_ones = {key: memory for key, memory in memories.items() if not levels.is_locked(key)}
            due += [key for key in exam.brought_forward(open_ones, today, len(new)) if key not in asked]
        plan.due.extend(due)
        plan.new.extend(new)
    return plan


def _easiest_first(keys: list[Key], levels: Levels) -> list[Key]:
    """Concepts, and then problems by level."""
    problems = sorted((key for key in keys if key in levels.skills), key=lambda key: levels.units[key].level or 0)
    return [key for key in keys if key not in levels.skills] + problems if problems else keys


def _new_cards(
    unseen: list[Key],
    due: list[Key],
    levels: Levels,
    today: Day,
    exam: Exam | None,
    limit: int | None,
    coming: set[Skill],
) -> list[Key]:
    units, standing = levels.units, levels.standing
    namespaces = set(map(itemgetter(0), unseen))
    done = [key for key, memory in standing.memories.items() if memory.last == today]
    met = [key for key in done if standing.memories[key].first == today and key[0] in namespaces]
    if limit is None:
        needed = math.ceil((len(unseen) + len(met)) / exam.days_for_new_cards(today)) if exam else 0
        limit = max(NEW_A_DAY, needed)
    # A second sitting carries on round the topics from where the first stopped.
    started = Counter(units[key].deck.title for key in met if key in units)
    in_turn = _interleaved(_easiest_first(unseen, levels), lambda key: units[key].deck.title, started)
    candidates = _once_within_reach(in_turn, levels, coming)
    if not exam:  # one side gives the others away, so they wait for another day if there is time
        candidates = _one_side_each(candidates, done + due)
    return list(islice(candidates, max(0, min(limit - len(met), len(unseen)))))


def _once_within_reach(keys: Iterable[Key], levels: Levels, coming: set[Skill]) -> Iterator[Key]:
    """A level may come before the one below it, if they are in different topics. Then it goes to the back."""
    later = []
    for key in keys:
        if any(levels.within_reach((key,), coming)):
            yield key
        else:
            later.append(key)
    yield from levels.within_reach(_easiest_first(later, levels), coming)


def _one_side_each(keys: Iterable[Key], others: Collection[Key]) -> Iterator[Key]:
    taken = {key[:2] for key in others}
    for key in keys:
        if key[:2] not in taken:
            taken.add(key[:2])
            yield key


def _interleaved(
    keys: Iterable[Key], group: Callable[[Key], str], started: Counter[str] | None = None
) -> Iterator[Key]:
    """A card from each group in turn."""
    groups: dict[str, list[Key | None]] = defaultdict(list)
    for key in keys:
        groups[group(key)].append(key)
    for name, count in (started or {}).items():
        groups[name][:0] = [None] * count
    return (key for turn in zip_longest(*groups.values()) for key in turn if key)


def in_order(plan: Plan, units: Units, standing: Standing, seed: int) -> list[Key]:
    """Reviews, the longest overdue first and with topics and kinds mixed, and then new cards."""
    random = Rng(seed, "order").random
    due = sorted(plan.due, key=lambda key: standing.memories[key].due + random())
    mixed = _interleaved(due, lambda key: units[key].kind or units[key].deck.title)
    concepts = siblings_apart(key for key in plan.new if not units[key].generated)
    return siblings_apart(mixed) + concepts + [key for key in plan.new if units[key].generated]


def siblings_apart(keys: Iterable[Key]) -> list[Key]:
    """Every card's first side, then the second sides, and so on."""
    rounds: dict[int, list[Key]] = defaultdict(list)
    counts: dict[tuple[str, str], int] = {}
    for key in keys:
        card = key[:2]
        counts[card] = number = counts.get(card, 0) + 1
        rounds[number].append(key)
    return [key for number in sorted(rounds) for key in rounds[number]]


def next_day(units: Units, standing: Standing, today: Day, new_a_day: int | None = None) -> tuple[Day, int] | None:
    """The first day after today that brings any cards, and how many."""
    levels = Levels(units, standing)
    active = [standing.memories.get(key) for key in units if not (key in standing.suspended or levels.is_locked(key))]
    days = [memory.due if memory else today for memory in active if memory or new_a_day != 0]
    days += [today for _ in levels.unfinished()]
    if not days:
        return None
    latest = max(today + 1, min(days))
    last_exam = max((exam.day for exam in standing.exams.values()), default=today)
    for day in (*range(today + 1, min(latest, last_exam)), latest):
        if count := sum(map(len, plan_day(units, standing, day, new_a_day))):
            return day, count
    return None
