"""How the tutor's own words look."""

from datetime import date

from flashquiz.question.blocks import Blocks, Text, para
from flashquiz.question.model import Question
from flashquiz.render.terminal import BOLD, render, screen
from flashquiz.study.schedule.memory import Day
from flashquiz.study.terminal.view import VIEW


def say(text: Text, style: str = "", *, mark: str = "") -> None:
    """A paragraph, which hangs from its mark if it has one."""
    on = screen()
    lead = on.span(f"{mark} " if mark else "")[0]
    VIEW.write(render((para(text),), on, style=style, indent=len(lead)).replace(" " * len(lead), lead, 1), mark)


def show(blocks: Blocks, style: str = "", *, indent: int = 0, spaced: bool = True) -> None:
    """Blocks, after a blank line."""
    if blocks:
        if spaced:
            blank()
        VIEW.write(render(blocks, screen(), style=style, indent=indent))


def blank() -> None:
    VIEW.write("")


def as_asked(question: Question) -> str:
    """The prompt, and any options."""
    on = screen()
    options = [render((block,), on, indent=2) for block in question.options]
    return "\n".join((render(question.prompt, on), *([""] if options else []), *options))


def present(heading: str, asked: str, *, stays: bool) -> None:
    """Start a question. One that `stays` is kept in view until the next."""
    heading = render((para(heading),), screen(), style=BOLD)
    if stays:
        VIEW.open(heading, asked)
    else:
        print("", heading, "", asked, "", sep="\n", flush=True)


def topic(title: str) -> str:
    return title.rpartition("::")[2]


def named_day(day: Day, today: Day) -> str:
    """A day as it follows a verb: tomorrow, or on Fri 2027-05-14, in 9 days."""
    if day - today in (0, 1):
        return "today" if day == today else "tomorrow"
    named = f"on {date.fromordinal(day):%a} {date.fromordinal(day)}"
    return f"{named}, in {day - today:,} days" if day > today else named
