"""Commands for studying: `quiz`, `practice`, `exam`, `stats`, `undo`, `unsuspend` and `history`."""

import io
import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from flashquiz.cli.options import Decks, Ids, Json, Kinds, Levels, Seed, Tags, TopicWords, loaded, picked
from flashquiz.cli.output import tell
from flashquiz.errors import InputError
from flashquiz.messages import printable

Steps = Annotated[bool, typer.Option("--steps", help="Ask for every step of a problem, and mark each.")]


def register(app: typer.Typer) -> None:
    for command in (quiz, practice, exam, stats, undo, unsuspend, history):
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
    seed: Seed = None,
) -> None:
    """Review what is due, meet new cards, and record it."""
    from flashquiz.study import modes

    cards = picked(loaded(decks, write_ids=True), topic, tag, kind, level, card)
    reload, practice = partial(loaded, decks), _practice_command(decks)
    modes.quiz(cards, now, _seed(seed), reload=reload, limit=limit, new=new, steps=steps, practice_command=practice)


def practice(
    decks: Decks = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="Ask this many.")] = 10,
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
    seed: Seed = None,
) -> None:
    """Drill anything, weakest first. The schedule is left alone."""
    from flashquiz.study import modes
    from flashquiz.study.schedule.practice import from_code, with_built_in

    reload = partial(loaded, decks)
    if code is not None:
        found, question = from_code(code, loaded(decks))
        modes.practise([found], now, _seed(seed), 1, question, reload=reload, steps=steps)
        return
    cards, kinds = with_built_in(loaded(decks, write_ids=True), kind or (), level or ())
    modes.practise(picked(cards, topic, tag, kinds, level, card), now, _seed(seed), limit, reload=reload, steps=steps)


def exam(
    when: Annotated[str, typer.Argument(metavar="DATE", help='Such as "25 Jan" or 2027-05-14, or none to clear it.')],
    decks: Decks = None,
) -> None:
    """Set a course's exam date, so that the quiz plans for it."""
    from flashquiz.study import modes
    from flashquiz.study.schedule.dates import read_date

    day = None if when.lower() == "none" else read_date(when, now().date())
    print(printable(modes.set_exam(loaded(decks, write_ids=True), day, now())))


def stats(
    decks: Decks = None,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
    as_json: Json = False,
) -> None:
    """Show progress, readiness for the exam, and your commonest slips."""
    import json

    from flashquiz.render.terminal import print_blocks, screen
    from flashquiz.study import stats as figures
    from flashquiz.study.history.log import opened
    from flashquiz.study.schedule.memory import study_day
    from flashquiz.study.schedule.plan import units_of
    from flashquiz.study.terminal.report import report

    units = units_of(picked(loaded(decks), topic, tag, kind, level, card))
    with opened(create=False) as log:
        found = figures.gather(log, units, study_day(now()))
    if as_json:
        print(json.dumps(figures.as_json(found)))
    else:
        print_blocks(report(found, _practice_command(decks), screen().width))


def undo() -> None:
    """Take back your latest answer, even from an earlier sitting."""
    from flashquiz.study.history.log import opened
    from flashquiz.study.schedule.memory import GRADES

    with opened(create=False) as log:
        if not (last := log.last_answer()):
            raise InputError("there is no answer to take back.")
        event, key, grade = last
        log.undo(event, now())
    print(printable(f"Took back {GRADES[grade]} for {' '.join(filter(None, key[1:]))}."))


def unsuspend(
    decks: Decks = None,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
) -> None:
    """Bring back suspended cards."""
    from flashquiz.study.history.log import opened
    from flashquiz.study.schedule.practice import BUILT_IN

    chosen = {(each.deck.namespace, each.id) for each in picked(loaded(decks), topic, tag, kind, level, card)}
    is_all = not (topic or tag or kind or level or card)
    with opened(create=False) as log:
        suspended = sorted(log.standing(()).suspended)
        keys = [key for key in suspended if key[:2] in chosen or (key[0] == BUILT_IN and is_all)]
        log.unsuspend(keys, now())
    lines = [f"Brought back {' '.join(filter(None, key[1:]))}." for key in keys]
    print(printable("\n".join(lines) or "None of those cards is suspended."))


def history(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to this file, not to standard output.")
    ] = None,
) -> None:
    """Export the log of every answer as CSV."""
    from flashquiz import files
    from flashquiz.study.history.log import opened
    from flashquiz.study.history.spreadsheet import is_ours, write_csv

    if out and out.suffix.lower() != ".csv":  # so that a slip cannot replace a deck, or the history itself
        raise InputError("the file's name must end in .csv.", out)
    with opened(create=False) as log:
        if out:
            with files.replacing(out, is_ours) as draft, draft.path.open("w", encoding="utf-8", newline="") as file:
                write_csv(log, file)
            tell(f"Wrote {out}.")
        else:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            write_csv(log, sys.stdout)


def _seed(seed: int | None) -> int:
    from flashquiz.problems.rng import fresh_seed

    return fresh_seed() if seed is None else seed


def _practice_command(decks: list[Path] | None) -> str:
    import shlex

    return shlex.join(("flashquiz", "practice", *(deck.as_posix() for deck in decks or ())))
