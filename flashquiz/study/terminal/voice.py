"""How the tutor's own words look."""

from datetime import date

from flashquiz.question.blocks import Blocks, Text, para
from flashquiz.render.terminal import print_blocks, render, screen
from flashquiz.study.schedule.memory import Day


def say(text: Text, style: str = "", *, mark: str = "") -> None:
    """A paragraph, which hangs from its mark if it has one."""
    on = screen()
    lead = on.span(f"{mark} " if mark else "")[0]
    print(render((para(text),), on, style=style, indent=len(lead)).replace(" " * len(lead), lead, 1))


def show(blocks: Blocks, style: str = "", *, indent: int = 0) -> None:
    """Blocks, after a blank line."""
    if blocks:
        print()
        print_blocks(blocks, style=style, indent=indent)


def topic(title: str) -> str:
    return title.rpartition("::")[2]


def named_day(day: Day, today: Day) -> str:
    """A day as it follows a verb: tomorrow, or on Fri 2027-05-14, in 9 days."""
    if day - today in (0, 1):
        return "today" if day == today else "tomorrow"
    named = f"on {date.fromordinal(day):%a} {date.fromordinal(day)}"
    return f"{named}, in {day - today:,} days" if day > today else named
