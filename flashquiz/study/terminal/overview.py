"""Standing on one screen: the marks to expect, each skill, and what to do next."""

import shlex
from collections.abc import Callable
from itertools import zip_longest
from typing import TypeAlias

from flashquiz.messages import counted
from flashquiz.question.blocks import Blocks, Code, Strong, Table, Text, para
from flashquiz.render.terminal import Screen, render
from flashquiz.study.history.figures import Loss
from flashquiz.study.schedule.readiness import Shortfall
from flashquiz.study.schedule.skills import RECENT
from flashquiz.study.stats import Progress, Stats
from flashquiz.study.terminal.details import percent, topics
from flashquiz.study.terminal.voice import named_day

Command: TypeAlias = Callable[[str], str]  # spells out a command for the decks that were named

SURE = 0.8  # the accuracy below which a skill is worth a drill
TWO_COLUMNS = 76
LONGEST_NAME = 19


def overview(stats: Stats, command: Command, on: Screen, rows: int | None) -> Blocks:
    """Within so many rows, by leaving out lines of the table. With no limit, it opens the full page."""
    head, foot = _headline(stats), _advice(stats, command, is_full=rows is None)
    table = _skills(stats.skills, on.width) if stats.skills else topics(stats)
    if rows is not None:
        spare = rows - 1 - len(render((*head, table, *foot), on).split("\n"))
        if spare < 0:
            kept = table.rows[: max(1, len(table.rows) + spare - 1)]
            table = Table(table.header, (*kept, ("...", *[""] * (len(table.header) - 1))), table.labelled)
    return (*head, table, *foot)


def warning(shortfall: Shortfall) -> str:
    need = f"What is left needs about {counted(max(1, shortfall.minutes), 'minute')} a day."
    cards = "this card" if shortfall.cards == 1 else f"these {shortfall.cards:,} cards"
    if shortfall.covered is not None:
        return f"At your recent pace you will cover {shortfall.covered:.0%} of {cards} by the exam. {need}"
    return f"{counted(shortfall.days, 'day')} may be too few for {cards}. {need} --topic chooses a part."


def _headline(stats: Stats) -> Blocks:
    expected = stats.expected
    parts = ""
    if expected.concepts is not None and expected.calculations is not None:
        parts = f" Concepts {percent(expected.concepts)}, calculations {percent(expected.calculations)}."
    lines: list[Text] = [Strong(f"Expected marks today: {percent(expected.marks or 0)}."), parts]
    for day in stats.exams:
        lines.append(f"\nThe exam {'is' if day >= stats.today else 'was'} {named_day(day, stats.today)}")
        is_next = expected.at_exam is not None and day == min(each for each in stats.exams if each >= stats.today)
        lines.append(f": {percent(expected.at_exam)} with no more study." if is_next else ".")
    if stats.shortfall:
        lines += "\n", Strong(warning(stats.shortfall))
    return (para(*lines),)


def _skills(skills: list[Progress], width: int) -> Table:
    cells: dict[tuple[str, str], list[str]] = {}
    for each in skills:
        name = each.skill.name if len(each.skill.name) <= LONGEST_NAME else f"{each.skill.name[: LONGEST_NAME - 1]}…"
        cells.setdefault((each.skill.name, each.skill.namespace), [name, "", "", ""])[each.level] = _cell(each)
    rows, header = [tuple(row) for row in cells.values()], ("Skill, by level", "1", "2", "3")
    if len(rows) <= 4 or width < TWO_COLUMNS:
        return Table(header, tuple(rows))
    half = (len(rows) + 1) // 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=("",) * len(header))
    return Table((*header, "", *header[1:]), tuple((*left, f"  {name}", *rest) for left, (name, *rest) in pairs))


def _cell(progress: Progress) -> str:
    share = percent(progress.accuracy)
    if progress.state == "passed":
        return "✓" if progress.accuracy >= SURE else f"✓{share}"
    if progress.state == "locked":
        return "·"
    return share if progress.attempts else "new"


def _advice(stats: Stats, command: Command, *, is_full: bool) -> Blocks:
    lines: list[Text] = []
    if stats.skills:
        lines.append(f"✓ passed   · locked   % is how many of your last {RECENT} you solved unaided\n")
    if stats.costliest:
        lines.append(_costliest(*stats.costliest))
    if stats.slips and not (stats.costliest and stats.costliest[0].place):
        slip, count = stats.slips[0]
        where, advice = f" in {slip.kind}" if slip.kind else "", slip.advice.partition(" Or else: ")[0]
        lines.append(f"Your commonest slip, {counted(count, 'time')}{where}: {advice}\n")
    aside = [f"{stats.flagged:,} flagged. "] if stats.flagged else []
    aside += [f"{stats.total.suspended:,} suspended. "] if stats.total.suspended else []
    aside += [] if is_full else ["--full shows more."]
    lines.append(f"{counted(stats.to_do, 'card')} to do today. {''.join(aside)}".rstrip() + "\n")
    return (para(*lines, Strong("Next: "), Code(_next(stats, command))),)


def _costliest(loss: Loss, marks: int) -> str:
    name = loss.kind or loss.key[1]
    if not loss.place:
        skill = f"{name} level {loss.level}" if loss.kind else name
        return f"You lose most marks at {skill}: about {counted(marks, 'mark')} lately.\n"
    place = f"step {loss.place[0]} of {name}"
    is_particular = any(sign in loss.label for sign in '"(|')  # it names one problem's words
    where = f"{place} (last time, {loss.label})" if is_particular else f"{loss.label or 'the answer'}, {place}"
    return f"You lose most marks at {where}: {counted(marks, 'mark')} lately.\n"


def _next(stats: Stats, command: Command) -> str:
    if stats.to_do:
        return command("quiz")
    ready = [each for each in stats.skills if each.state != "locked" and not each.is_resting and each.accuracy < SURE]
    if not (weakest := min(ready, key=lambda each: (each.state == "new", each.accuracy, each.level), default=None)):
        return command("practice" if stats.total.new else "mock")
    skill = weakest.skill
    option = f"--kind {skill.name} --level {skill.level}" if skill.level else f"--card {shlex.quote(skill.name)}"
    return f"{command('practice')} {option}"
