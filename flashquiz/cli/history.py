"""Commands for the study history: `pull`, `undo`, `unsuspend`, `flagged` and `history`."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from flashquiz.cli import study
from flashquiz.cli.options import Collection, Decks, Ids, Kinds, Levels, Tags, TopicWords, loaded, picked
from flashquiz.cli.output import tell
from flashquiz.errors import InputError
from flashquiz.messages import counted, printable


def register(app: typer.Typer) -> None:
    for command in (pull, undo, unsuspend, flagged, history):
        app.command()(command)


def pull(
    decks: Decks = None,
    collection: Collection = None,
    stop: Annotated[bool, typer.Option("--stop", help="Stop counting them. Those already counted stay.")] = False,
) -> None:
    """Count the reviews that you did in Anki, now and from now on."""
    from flashquiz.anki.profiles import find_collection
    from flashquiz.study import pulling
    from flashquiz.study.history.database import connected
    from flashquiz.study.history.elsewhere import Elsewhere

    if stop:
        with connected(create=False) as database:
            Elsewhere(database).stop_pulling()
        print("Reviews in Anki are no longer counted.")
        return
    cards = loaded(decks, write_ids=True)
    if not (found := find_collection(collection, cards)):
        raise InputError(
            "no Anki collection with these cards is where Anki keeps them. Sync Anki on this machine, "
            "or name its profile's folder with --collection."
        )
    total, new = pulling.pull(cards, found)
    earlier = f" Your history already had {total - new:,}." if total > new else ""
    print(printable(f"Counted {counted(new, 'new review')} from {found}.{earlier}"))
    print("Later ones are counted by themselves. Sync Anki here to bring in those from your phone.")


def undo() -> None:
    """Take back your latest answer, even from an earlier sitting."""
    from flashquiz.study.history.log import opened
    from flashquiz.study.schedule.memory import GRADES

    with opened(create=False) as log:
        if not (last := log.last_answer()):
            raise InputError("there is no answer to take back.")
        event, key, grade = last
        log.undo(event, study.now())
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
        log.unsuspend(keys, study.now())
    lines = [f"Brought back {' '.join(filter(None, key[1:]))}." for key in keys]
    print(printable("\n".join(lines) or "None of those cards is suspended."))


def flagged(
    decks: Decks = None,
    card: Ids = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take the flags off them.")] = False,
) -> None:
    """List the cards that you marked with :flag."""
    from flashquiz.study.history.log import opened
    from flashquiz.study.schedule.plan import units_of
    from flashquiz.study.schedule.practice import BUILT_IN

    units = units_of(picked(loaded(decks), None, None, None, None, card))
    with opened(create=False) as log:
        flags = {key: why for key, why in log.flagged().items() if key in units or (key[0] == BUILT_IN and not card)}
        log.unflag(flags if clear else (), study.now())
    for key, reason in flags.items():
        found = units.get(key)
        place = f"{found.deck.file}:{found.line}: {key[1]}: {' '.join(found.question.split())}" if found else key[1]
        print(printable(f"{place}\n  {reason}" if reason else place))
    if clear or not flags:
        print(f"Took off {counted(len(flags), 'flag')}." if flags else "None of those cards is flagged.")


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
