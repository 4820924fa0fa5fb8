"""Standing in full: topics, the days studied, the coming load and the commonest slips."""

import shlex
from datetime import date
from itertools import accumulate, pairwise

from flashquiz.messages import counted
from flashquiz.question.blocks import Block, Blocks, Bullets, Code, Listing, Strong, Table, para
from flashquiz.study.history.figures import LoggedSlip
from flashquiz.study.schedule.memory import Day
from flashquiz.study.stats import CALENDAR_WEEKS, KNOWN_DAYS, Stats, Tally
from flashquiz.study.terminal.voice import topic

BAR = 12
LOAD_BAR = 30
SHADES = ((60, "█"), (20, "▓"), (1, "▒"), (0, "░"))  # by the least number of answers


def details(stats: Stats, practice: str, width: int) -> Blocks:
    """`practice` is the command that drills these decks."""
    table = (topics(stats),) if stats.skills else ()  # otherwise the overview has it
    return (*table, *_key(stats), *_calendar(stats, width), *_load(stats, width), *_slips(stats, practice))


def topics(stats: Stats) -> Table:
    examined = stats.total.exam is not None
    short = [topic(tally.title) for tally in stats.topics]
    names = short if len(set(short)) == len(short) else [tally.title for tally in stats.topics]
    tallies = list(zip(names, stats.topics, strict=True))
    if len(names) > 1:
        tallies.append(("All", stats.total))
    header = ("Topic", "", "Known", "Learning", "New", "Today", *(["Exam"] if examined else []))
    rows = tuple(
        (
            name,
            _bar(tally),
            *(f"{count:,}" for count in (tally.known, tally.learning, tally.new)),
            *map(percent, [tally.recall, tally.exam_recall] if examined else [tally.recall]),
        )
        for name, tally in tallies
    )
    return Table(header, rows, labelled=True)


def _key(stats: Stats) -> Blocks:
    examined = stats.total.exam is not None
    meaning = "Today and Exam are predicted recall if you studied no more" if examined else "Today is predicted recall"
    key = f"█ known (keeps for {KNOWN_DAYS} days or more)   ▒ learning   ░ new"
    zero = "New cards count as 0, and so do calculations that you have not lately solved unaided."
    return (para(f"{key}\n{meaning}. {zero}"),)


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


def _bar(tally: Tally) -> str:
    counts = (tally.known, tally.learning, tally.new)
    edges = [round(BAR * edge / max(1, sum(counts))) for edge in accumulate(counts, initial=0)]
    return "".join(shade * (end - start) for shade, (start, end) in zip("█▒░", pairwise(edges), strict=True))


def _calendar(stats: Stats, width: int) -> Blocks:
    today, studied = stats.today, stats.studied
    if not studied:
        return ()
    weeks = max(1, min(CALENDAR_WEEKS, (width - 8) // 2))
    monday = today - date.fromordinal(today).weekday()
    mondays = range(monday - 7 * (weeks - 1), monday + 1, 7)
    months = ""
    for at, start in enumerate(map(date.fromordinal, mondays)):
        if start.day <= 7:
            months = f"{months:<{2 * at}}{start:%b}"
    lines = [f"    {months}"]
    for offset in range(7):
        days = (start + offset for start in mondays if start + offset <= today)
        shades = (next(shade for least, shade in SHADES if studied.get(day, 0) >= least) for day in days)
        lines.append(f"{date.fromordinal(monday + offset):%a} {' '.join(shades)}")
    count = sum(mondays[0] <= day <= today for day in studied)
    run = _streak(studied, today)
    summary = f" {count} in {counted(weeks, 'week')}{f', and the last {run} in a row' if run > 1 else ''}."
    key = "Answers: ░ none   ▒ 1 to 19   ▓ 20 to 59   █ 60 or more"
    return para(Strong("Days studied."), summary), Listing("\n".join(lines)), para(key)


def _streak(studied: dict[Day, int], today: Day) -> int:
    end = day = today if today in studied else today - 1
    while day in studied:
        day -= 1
    return end - day


def _load(stats: Stats, width: int) -> Blocks:
    most = max(due + new for _, due, new in stats.load)
    if not most:
        return (para(Strong("Coming up."), f" Nothing in the next {len(stats.load)} days."),)
    scale = min(1, max(4, min(LOAD_BAR, width - 36)) / most)
    rows = tuple(
        (
            "today" if day == stats.today else f"{date.fromordinal(day):%a %d %b}",
            f"{due:,}",
            f"{new:,}",
            "█" * round(due * scale) + "░" * round(new * scale) + (" exam" if day in stats.exams else ""),
        )
        for day, due, new in stats.load
    )
    title = para(Strong("Coming up,"), " if you study daily and get everything right.")
    return title, Table(("Day", "Reviews", "New", ""), rows, labelled=True)


def _slips(stats: Stats, practice: str) -> tuple[Block, ...]:
    items = tuple(
        (para(Strong(f"{counted(count, 'time')}:"), f" {slip.advice}\n", Code(f"{practice} {_drill(slip)}")),)
        for slip, count in stats.slips
    )
    return (para(Strong("Your commonest slips,"), " and how to drill them."), Bullets(items)) if items else ()


def _drill(slip: LoggedSlip) -> str:
    in_no_deck = not slip.key[0]
    return f"--kind {slip.kind} --level {slip.level}" if in_no_deck else f"--card {shlex.quote(slip.key[1])}"
