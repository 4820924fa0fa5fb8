"""Commands for studying: `quiz`, `practice`, `mock`, `exam` and `stats`."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from flashquiz import limits
from flashquiz.cli.options import (
    Decks,
    Ids,
    Json,
    Kinds,
    Levels,
    Seed,
    Tags,
    TopicWords,
    loaded,
    paper_among,
    picked,
    studied,
)
from flashquiz.cli.output import tell
from flashquiz.messages import printable

Steps = Annotated[bool, typer.Option("--steps", help="Ask for every step of a problem, and mark each.")]
Minutes = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=limits.MINUTES, help="Fit the sitting to this time, at your pace.")
]


def register(app: typer.Typer) -> None:
    for command in (quiz, practice, mock, exam, stats):
        app.command()(command)


def now() -> datetime:
    return datetime.now().astimezone()


def quiz(
    decks: Decks = None,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Ask at most this many cards. A miss still returns."),
    ] = None,
    new: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="New cards a day. Default: 20, or more if an exam needs it."),
    ] = None,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
    steps: Steps = False,
    minutes: Minutes = None,
    seed: Seed = None,
) -> None:
    """Review what is due, meet new cards, and record it."""
    from flashquiz.study import modes

    cards = picked(studied(decks), topic, tag, kind, level, card)
    wishes = modes.Wishes(_seed(seed), limit, minutes, steps, all_open=bool(level or card))
    modes.quiz(cards, now, wishes, partial(loaded, decks), new, _command(decks, "practice"))


def practice(
    decks: Decks = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=100_000, help="Ask this many. Default: 10.")
    ] = None,
    code: Annotated[
        str | None,
        typer.Option("--code", metavar="CODE", help="Open the problem with this code from a sheet."),
    ] = None,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
    steps: Steps = False,
    minutes: Minutes = None,
    seed: Seed = None,
) -> None:
    """Drill anything, weakest first. The schedule is left alone."""
    from flashquiz.study import modes
    from flashquiz.study.schedule.built_in import from_code, with_built_in

    reload, wishes = partial(loaded, decks), modes.Wishes(_seed(seed), limit, minutes, steps, bool(level or card))
    if code is not None:
        found, question = from_code(code, studied(decks))
        modes.practise([found], now, wishes, reload, question)
        return
    cards, kinds = with_built_in(studied(decks), kind or (), level or ())
    modes.practise(picked(cards, topic, tag, kinds, level, card), now, wishes, reload)


def mock(
    decks: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="DECK or PAPER", help="Decks, or one paper. Default: nlp.", show_default=False, readable=False
        ),
    ] = None,
    minutes: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=limits.MINUTES, help="The time allowed. Default: 45, or the paper's."),
    ] = None,
    restart: Annotated[bool, typer.Option("--restart", help="Give up an unfinished mock, and set a new one.")] = False,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
    seed: Seed = None,
) -> None:
    """Sit a timed exam, which is marked at the end."""
    from flashquiz.deck.paper import read_paper
    from flashquiz.study.mock.sit import Setting, sit

    seed = _seed(seed)
    if path := paper_among(decks, "sat", topic, tag, kind, level, card):
        paper = read_paper(path, seed, write_ids=tell)
        setting, decks = Setting(paper.cards, (), seed, minutes, (path, paper)), paper.sources
    else:
        cards = studied(decks)
        setting = Setting(cards, picked(cards, topic, tag, kind, level, card), seed, minutes)
    sit(setting, now, _command(decks, "practice"), restart=restart)


def exam(
    when: Annotated[str, typer.Argument(metavar="DATE", help='Such as "25 Jan" or 2027-05-14, or none to clear it.')],
    decks: Decks = None,
) -> None:
    """Set a course's exam date, so that the quiz plans for it."""
    from flashquiz.study import modes
    from flashquiz.study.schedule.dates import read_date

    day = None if when.lower() == "none" else read_date(when, now().date())
    print(printable(modes.set_exam(studied(decks), day, now())))


def stats(
    decks: Decks = None,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
    full: Annotated[bool, typer.Option("--full", help="Add topics, slips, the calendar and the forecast.")] = False,
    as_json: Json = False,
) -> None:
    """Show the marks that you can expect, each skill's level, and what to do next."""
    import json
    import shutil

    from flashquiz.render.terminal import print_blocks, screen
    from flashquiz.study import stats as figures
    from flashquiz.study.history.log import opened
    from flashquiz.study.schedule.memory import study_day
    from flashquiz.study.schedule.plan import units_of
    from flashquiz.study.terminal.details import details
    from flashquiz.study.terminal.overview import overview

    units = units_of(picked(studied(decks, write_ids=False), topic, tag, kind, level, card))
    with opened(create=False) as log:
        found = figures.gather(log, units, study_day(now()))
    if as_json:
        print(json.dumps(figures.as_json(found)))
        return
    command = partial(_command, decks)
    page = overview(found, command, screen(), None if full else shutil.get_terminal_size().lines)
    print_blocks((*page, *details(found, command("practice"), screen().width)) if full else page)


def _seed(seed: int | None) -> int:
    from flashquiz.problems.rng import fresh_seed

    return fresh_seed() if seed is None else seed


def _command(decks: list[Path] | None, name: str) -> str:
    import shlex

    return shlex.join(("flashquiz", name, *(deck.as_posix() for deck in decks or ())))
