"""Which cards a day brings, and in what order."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, islice, zip_longest
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from flashquiz.deck.cards import Card
from flashquiz.problems.rng import Rng
from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.memory import Day, Key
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
    """What is still to do on this day. Each course with an exam is planned alone, and the rest together."""
    exams = exams_ahead(standing, today)
    courses: dict[str | None, list[Key]] = defaultdict(list)
    active = [key for key in units if key not in standing.suspended] if standing.suspended else units
    for name, run in groupby(active, itemgetter(0)):
        courses[name if name in exams else None] += run
    plan = Plan([], [])
    for namespace, keys in courses.items():
        exam = None if namespace is None else exams[namespace]
        memories = {key: memory for key in keys if (memory := standing.memories.get(key))}
        due = [key for key, memory in memories.items() if memory.due <= today]
        unseen = [key for key in keys if key not in memories] if memories else keys
        new = _new_cards(unseen, due, units, standing, today, exam, new_a_day) if unseen else []
        plan.due.extend(due + (exam.brought_forward(memories, today, len(new)) if exam else []))
        plan.new.extend(new)
    return plan


def _new_cards(
    unseen: list[Key],
    due: list[Key],
    units: Units,
    standing: Standing,
    today: Day,
    exam: Exam | None,
    limit: int | None,
) -> list[Key]:
    namespaces = set(map(itemgetter(0), unseen))
    done = [key for key, memory in standing.memories.items() if memory.last == today]
    met = [key for key in done if standing.memories[key].first == today and key[0] in namespaces]
    if limit is None:
        needed = math.ceil((len(unseen) + len(met)) / exam.days_for_new_cards(today)) if exam else 0
        limit = max(NEW_A_DAY, needed)
    # A second sitting carries on round the topics from where the first stopped.
    started = Counter(units[key].deck.title for key in met if key in units)
    candidates = _interleaved(unseen, units, started)
    if not exam:  # one side gives the others away, so they wait for another day if there is time
        candidates = _one_side_each(candidates, done + due)
    return list(islice(candidates, max(0, min(limit - len(met), len(unseen)))))


def _one_side_each(keys: Iterable[Key], others: Collection[Key]) -> Iterator[Key]:
    taken = {key[:2] for key in others}
    for key in keys:
        if key[:2] not in taken:
            taken.add(key[:2])
            yield key


def _interleaved(keys: Iterable[Key], units: Units, started: Counter[str] | None = None) -> Iterator[Key]:
    """A card from each topic in turn."""
    topics: dict[str, list[Key | None]] = defaultdict(list)
    for key in keys:
        topics[units[key].deck.title].append(key)
    for title, count in (started or {}).items():
        topics[title][:0] = [None] * count
    return (key for turn in zip_longest(*topics.values()) for key in turn if key)


def in_order(plan: Plan, units: Units, standing: Standing, seed: int) -> list[Key]:
    """Reviews, the longest overdue first, and then new cards."""
    random = Rng(seed, "order").random
    due = sorted(plan.due, key=lambda key: standing.memories[key].due + random())
    return siblings_apart(_interleaved(due, units)) + siblings_apart(plan.new)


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
    active = [standing.memories.get(key) for key in units if key not in standing.suspended]
    days = [memory.due if memory else today for memory in active if memory or new_a_day != 0]
    if not days:
        return None
    latest = max(today + 1, min(days))
    last_exam = max((exam.day for exam in standing.exams.values()), default=today)
    for day in (*range(today + 1, min(latest, last_exam)), latest):
        if count := sum(map(len, plan_day(units, standing, day, new_a_day))):
            return day, count
    return None
