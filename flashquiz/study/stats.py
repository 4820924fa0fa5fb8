"""Standing in figures."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from flashquiz.study.history.log import History, LoggedSlip, WrongStep
from flashquiz.study.schedule.forecast import play
from flashquiz.study.schedule.memory import Day, Key, Memory, recall
from flashquiz.study.schedule.plan import Units, namespaces_of, plan_day
from flashquiz.study.schedule.practice import BUILT_IN
from flashquiz.study.schedule.standing import Standing

KNOWN_DAYS = 7  # the stability from which a card counts as known
CALENDAR_WEEKS = 16
LOAD_DAYS = 14
SLIPS = 5
RECENT_PROBLEMS = 5  # by which a calculation is judged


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


class Stats(NamedTuple):
    today: Day
    total: Tally
    topics: list[Tally]
    exams: list[Day]
    studied: dict[Day, int]
    load: list[tuple[Day, int, int]]  # reviews and new cards, if every answer is Good
    slips: list[tuple[LoggedSlip, int]]
    costliest: tuple[WrongStep, int] | None  # with the marks lost there


def gather(history: History, units: Units, today: Day) -> Stats:
    namespaces = namespaces_of(units)
    standing = history.standing(namespaces)
    due = set(plan_day(units, standing, today).due)
    topics: dict[str, list[Key]] = defaultdict(list)
    for key, card in units.items():
        topics[card.deck.title].append(key)
    # Having seen a calculation lately is no sign that one can do it.
    solved = {
        key: history.solved_unaided(key, RECENT_PROBLEMS)
        for key, card in units.items()
        if card.generated and key in standing.memories
    }
    days = range(today, today + LOAD_DAYS)
    plans = play(units, standing._replace(memories=dict(standing.memories)), days)
    return Stats(
        today,
        _tally("All", list(units), standing, solved, due, today),
        [_tally(title, keys, standing, solved, due, today) for title, keys in topics.items()],
        sorted({exam.day for namespace, exam in standing.exams.items() if namespace in namespaces}),
        history.answers_by_day(namespaces | {BUILT_IN}, today - 7 * CALENDAR_WEEKS),
        [(day, len(plan.due), len(plan.new)) for day, plan in zip(days, plans, strict=True)],
        _commonest_slips(history, units),
        _costliest_step(history, units),
    )


def _tally(
    title: str, keys: list[Key], standing: Standing, solved: dict[Key, float], due: set[Key], today: Day
) -> Tally:
    def chance(key: Key, day: Day) -> float:
        return recall(standing.memories[key], day) * solved.get(key, 1)

    active = [key for key in keys if key not in standing.suspended]
    met = {key: standing.memories[key] for key in active if key in standing.memories}
    known = sum(memory.stability >= KNOWN_DAYS and solved.get(key, 1) > 0 for key, memory in met.items())
    exams = {namespace: exam.day for namespace, exam in standing.exams.items() if exam.day >= today}
    examined = [key for key in active if key[0] in exams]
    on_the_day = sum(chance(key, exams[key[0]]) for key in examined if key in met)
    return Tally(
        title,
        cards=len(keys),
        new=len(active) - len(met),
        learning=len(met) - known,
        known=known,
        suspended=len(keys) - len(active),
        due=len(due.intersection(keys)),
        reviews=sum(standing.memories[key].reviews for key in keys if key in standing.memories),
        recall=round(
            sum(chance(key, today) for key, memory in met.items() if not _just_missed(memory, today))
            / max(1, len(active)),
            4,
        ),
        exam=date.fromordinal(min(exams[key[0]] for key in examined)).isoformat() if examined else None,
        exam_recall=round(on_the_day / len(examined), 4) if examined else None,
    )


def _commonest_slips(history: History, units: Units) -> list[tuple[LoggedSlip, int]]:
    """Each with its latest occurrence. One slip of a built-in kind is the same on every card."""
    counts: Counter[object] = Counter()
    latest = {}
    for slip in history.slips():
        if slip.key in units or slip.key[0] == BUILT_IN:
            same: object = (slip.kind or slip.key, slip.name)
            counts[same] += 1
            latest[same] = slip
    return [(latest[same], count) for same, count in counts.most_common(SLIPS)]


def _costliest_step(history: History, units: Units) -> tuple[WrongStep, int] | None:
    """A step is known by its place, because its label may hold the words of one problem."""
    lost: Counter[object] = Counter()
    latest = {}
    for step in history.wrong_steps():
        if step.key in units or step.key[0] == BUILT_IN:
            same: object = (step.kind or step.key, step.level, step.place)
            lost[same] += step.marks
            latest[same] = step
    return next(((latest[same], marks) for same, marks in lost.most_common(1)), None)


def as_json(stats: Stats) -> dict[str, object]:
    def iso(day: Day) -> str:
        return date.fromordinal(day).isoformat()

    return {
        **{name: value for name, value in stats.total._asdict().items() if name != "title"},
        "topics": [topic._asdict() for topic in stats.topics],
        "studied": {iso(day): count for day, count in sorted(stats.studied.items())},
        "load": [{"day": iso(day), "due": due, "new": new} for day, due, new in stats.load],
        "slips": [
            {"slip": slip.name, "say": slip.advice, "count": count, "kind": slip.kind, "card": slip.key[1]}
            for slip, count in stats.slips
        ],
    }


def _just_missed(memory: Memory, today: Day) -> bool:
    """FSRS gives every card full recall on the day of a review, even one that was last answered wrongly."""
    return memory.last == today and memory.misses > 0
