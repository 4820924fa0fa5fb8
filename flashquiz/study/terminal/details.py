"""Standing as a page for the terminal."""

import shlex
from datetime import date
from itertools import accumulate, pairwise

from flashquiz.messages import counted
from flashquiz.question.blocks import Block, Blocks, Bullets, Code, Listing, Strong, Table, para
from flashquiz.study.history.log import LoggedSlip, WrongStep
from flashquiz.study.schedule.memory import Day
from flashquiz.study.stats import CALENDAR_WEEKS, KNOWN_DAYS, Stats, Tally
from flashquiz.study.terminal.voice import named_day, topic

BAR = 12
LOAD_BAR = 30
SHADES = ((60, "█"), (20, "▓"), (1, "▒"), (0, "░"))  # by the least number of answers


def report(stats: Stats, practice: str, width: int) -> Blocks:
    """`practice` is the command that drills these decks."""
    return (
        *_headline(stats),
        *_topics(stats),
        *_calendar(stats, width),
        *_load(stats, width),
        *_costliest(stats, practice),
        *_slips(stats, practice),
    )


def _headline(stats: Stats) -> Blocks:
    total = stats.total
    counts = f" {total.new:,} new, {total.learning:,} learning, {total.known:,} known"
    lines = [f"{total.due:,} due today. {counted(total.reviews, 'review')} so far."]
    if total.suspended:
        lines.append(f'{total.suspended:,} suspended, which "flashquiz unsuspend" brings back.')
    lines += (f"The exam {'is' if day >= stats.today else 'was'} {named_day(day, stats.today)}." for day in stats.exams)
    return (para(Strong(f"{counted(total.cards, 'card')}:"), f"{counts}.\n", "\n".join(lines)),)


def _topics(stats: Stats) -> Blocks:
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
            *map(_percent, [tally.recall, tally.exam_recall] if examined else [tally.recall]),
        )
        for name, tally in tallies
    )
    meaning = "Today and Exam are predicted recall if you studied no more" if examined else "Today is predicted recall"
    key = f"█ known (keeps for {KNOWN_DAYS} days or more)   ▒ learning   ░ new"
    zero = "New cards count as 0, and so do calculations that you have not lately solved unaided."
    return Table(header, rows, labelled=True), para(f"{key}\n{meaning}. {zero}")


def _percent(share: float | None) -> str:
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


def _costliest(stats: Stats, practice: str) -> Blocks:
    if not stats.costliest:
        return ()
    step, marks = stats.costliest
    where = f", step {step.place[0]} of {step.kind or step.key[1]}: {counted(marks, 'mark')} so far.\n"
    title = Strong(f"You lose most marks at {step.label or 'the answer'}")
    return (para(title, where, Code(f"{practice} {_drill(step)} --steps")),)


def _slips(stats: Stats, practice: str) -> tuple[Block, ...]:
    items = tuple(
        (para(Strong(f"{counted(count, 'time')}:"), f" {slip.advice}\n", Code(f"{practice} {_drill(slip)}")),)
        for slip, count in stats.slips
    )
    return (para(Strong("Your commonest slips,"), " and how to drill them."), Bullets(items)) if items else ()


def _drill(slip: LoggedSlip | WrongStep) -> str:
    in_no_deck = not slip.key[0]
    return f"--kind {slip.kind} --level {slip.level}" if in_no_deck else f"--card {shlex.quote(slip.key[1])}"
