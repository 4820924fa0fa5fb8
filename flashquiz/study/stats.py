"""Standing in figures."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from flashquiz.study.history import figures
from flashquiz.study.history.figures import LoggedSlip, Loss
from flashquiz.study.history.log import History
from flashquiz.study.schedule.forecast import play
from flashquiz.study.schedule.levels import Levels, State
from flashquiz.study.schedule.memory import Day, Key, to_iso
from flashquiz.study.schedule.pace import Pace
from flashquiz.study.schedule.plan import Units, namespaces_of, plan_day
from flashquiz.study.schedule.practice import BUILT_IN
from flashquiz.study.schedule.readiness import PROBLEM_MARKS, Readiness, Shortfall, marks_of, shortfall
from flashquiz.study.schedule.skills import Skill

KNOWN_DAYS = 7  # the stability from which a card counts as known
CALENDAR_WEEKS = 16
LOAD_DAYS = 14
SLIPS = 5

Logged = TypeVar("Logged", LoggedSlip, Loss)


class Tally(NamedTuple):
    """Of one topic, or of all. Recall is a mean in which a card not yet met counts as 0."""

    title: str
    cards: int
    new: int
    learning: int
    known: int
    suspended: int
    due: int
    reviews: int
    recall: float
    exam: str | None
    exam_recall: float | None  # with no more study


class Expected(NamedTuple):
    """Shares of the marks, today. None where there is no such card."""

    marks: float | None
    concepts: float | None
    calculations: float | None
    at_exam: float | None  # with no more study


class Progress(NamedTuple):
    skill: Skill
    level: int
    attempts: int
    accuracy: float
    state: State
    is_resting: bool


class Stats(NamedTuple):
    today: Day
    total: Tally
    topics: list[Tally]
    expected: Expected
    skills: list[Progress]
    to_do: int  # cards in today's quiz
    flagged: int
    exams: list[Day]
    shortfall: Shortfall | None
    studied: dict[Day, int]
    load: list[tuple[Day, int, int]]  # reviews and new cards, if every answer is Good
    slips: list[tuple[LoggedSlip, int]]
    costliest: tuple[Loss, int] | None  # with the marks lost there


def gather(history: History, units: Units, today: Day) -> Stats:
    namespaces = namespaces_of(units)
    standing = history.standing(namespaces)
    levels, plan = Levels(units, standing), plan_day(units, standing, today)
    readiness = Readiness(levels, figures.evidence(history, namespaces))
    topics: dict[str, list[Key]] = defaultdict(list)
    for key, card in units.items():
        topics[card.deck.title].append(key)
    days, due = range(today, today + LOAD_DAYS), set(plan.due)
    plans = play(units, standing._replace(memories=dict(standing.memories), records=dict(standing.records)), days)
    # One slip of a built-in kind is the same on every card. A step's label may hold the words of one problem.
    slips = _commonest(figures.slips(history), units, lambda slip: (slip.name, 1))
    losses = _commonest(figures.losses(history), units, lambda loss: ((loss.level, loss.place), _cost(loss, units)))
    return Stats(
        today,
        _tally("All", list(units), readiness, due, today),
        [_tally(title, keys, readiness, due, today) for title, keys in topics.items()],
        _expected(readiness, today),
        [_progress(levels, skill, today) for skill in levels.cards],
        len(plan.due) + len(plan.new),
        len(history.flagged().keys() & units.keys()),
        sorted({exam.day for namespace, exam in standing.exams.items() if namespace in namespaces}),
        shortfall(levels, Pace(figures.timed(history)), today),
        figures.answers_by_day(history, namespaces | {BUILT_IN}, today - 7 * CALENDAR_WEEKS),
        [(day, len(plan.due), len(plan.new)) for day, plan in zip(days, plans, strict=True)],
        slips[:SLIPS],
        losses[0] if losses else None,
    )


def _expected(readiness: Readiness, today: Day) -> Expected:
    levels, standing = readiness.levels, readiness.levels.standing
    active = [key for key in levels.units if key not in standing.suspended]
    exams = {name: exam.day for name, exam in standing.exams.items() if exam.day >= today}
    day = min((exams[key[0]] for key in active if key[0] in exams), default=None)
    shares = (
        readiness.marks(active, today),
        readiness.marks((key for key in active if key not in levels.skills), today),
        readiness.marks((key for key in active if key in levels.skills), today),
        readiness.marks((key for key in active if exams.get(key[0]) == day), day) if day else None,
    )
    return Expected(*(None if share is None else round(share, 4) for share in shares))


def _progress(levels: Levels, skill: Skill, today: Day) -> Progress:
    record, key = levels.record(skill), levels.cards[skill][0]
    level = levels.units[key].level or 1
    accuracy = round(record.accuracy, 4)
    return Progress(skill, level, len(record.tries), accuracy, levels.state(skill), levels.is_resting(key, today))


def _tally(title: str, keys: list[Key], readiness: Readiness, due: set[Key], today: Day) -> Tally:
    levels, standing = readiness.levels, readiness.levels.standing
    active = [key for key in keys if key not in standing.suspended]
    met = {key: standing.memories[key] for key in active if key in standing.memories}
    lasting = (key for key, memory in met.items() if memory.stability >= KNOWN_DAYS)
    known = sum(key not in levels.skills or readiness.chance(key, today) > 0 for key in lasting)
    exams = {namespace: exam.day for namespace, exam in standing.exams.items() if exam.day >= today}
    examined = [key for key in active if key[0] in exams]
    on_the_day = sum(readiness.chance(key, exams[key[0]]) for key in examined)
    return Tally(
        title,
        cards=len(keys),
        new=len(active) - len(met),
        learning=len(met) - known,
        known=known,
        suspended=len(keys) - len(active),
        due=len(due.intersection(keys)),
        reviews=sum(standing.memories[key].reviews for key in keys if key in standing.memories),
        recall=round(sum(readiness.chance(key, today) for key in active) / max(1, len(active)), 4),
        exam=to_iso(min(exams[key[0]] for key in examined)) if examined else None,
        exam_recall=round(on_the_day / len(examined), 4) if examined else None,
    )


def _cost(loss: Loss, units: Units) -> int:
    if loss.place:
        return loss.marks
    return marks_of(units[loss.key]) if loss.key in units else PROBLEM_MARKS


def _commonest(
    logged: Iterable[Logged], units: Units, weigh: Callable[[Logged], tuple[Hashable, int]]
) -> list[tuple[Logged, int]]:
    """The latest of each sort, with its total. `weigh` gives the sort, within a kind or a card, and the weight."""
    totals: Counter[Hashable] = Counter()
    latest: dict[Hashable, Logged] = {}
    for each in logged:
        if each.key in units or each.key[0] == BUILT_IN:
            sort, weight = weigh(each)
            totals[each.kind or each.key, sort] += weight
            latest[each.kind or each.key, sort] = each
    return [(latest[same], total) for same, total in totals.most_common()]


def as_json(stats: Stats) -> dict[str, object]:
    step, marks = stats.costliest or (None, 0)
    return {
        **{name: value for name, value in stats.total._asdict().items() if name != "title"},
        "expected": stats.expected._asdict(),
        "skills": [
            {"kind": skill.name, "level": level, "attempts": attempts, "accuracy": accuracy, "state": state}
            for skill, level, attempts, accuracy, state, _ in stats.skills
        ],
        "shortfall": stats.shortfall._asdict() if stats.shortfall else None,
        "topics": [topic._asdict() for topic in stats.topics],
        "studied": {to_iso(day): count for day, count in sorted(stats.studied.items())},
        "load": [{"day": to_iso(day), "due": due, "new": new} for day, due, new in stats.load],
        "slips": [
            {"slip": slip.name, "say": slip.advice, "count": count, "kind": slip.kind, "card": slip.key[1]}
            for slip, count in stats.slips
        ],
        "costliest": step and {"label": step.label, "marks": marks, "kind": step.kind, "card": step.key[1]},
    }
