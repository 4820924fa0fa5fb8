"""A mock from start to finish."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flashquiz.deck.cards import Card
from flashquiz.deck.paper import Paper
from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.problems.rng import Rng
from flashquiz.question.blocks import Strong, para
from flashquiz.render.terminal import DIM, YELLOW
from flashquiz.study.history import log as history
from flashquiz.study.mock import feedback
from flashquiz.study.mock.choose import choose
from flashquiz.study.mock.marks import marked, record
from flashquiz.study.mock.room import COMMANDS, Room
from flashquiz.study.mock.script import Mock, Script, new_item, restored
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.schedule.plan import namespaces_of, units_of
from flashquiz.study.sitting import Clock
from flashquiz.study.terminal import keyboard
from flashquiz.study.terminal.stage import Stage
from flashquiz.study.terminal.view import VIEW
from flashquiz.study.terminal.voice import say, show

MINUTES = 45


class Setting(NamedTuple):
    """Where the questions come from: the paper, if there is one, and otherwise the chosen cards."""

    cards: Sequence[Card]
    chosen: Sequence[Card]
    seed: int
    minutes: int | None
    paper: tuple[Path, Paper] | None = None


def sit(setting: Setting, clock: Clock, practice: str, *, restart: bool) -> None:
    """`practice` is the command that drills these decks."""
    with history.opened() as log, keyboard.held():
        mock, stage = _begin(log, setting, restart), Stage()
        try:
            Room(mock, stage).run()
            feedback.mark_own(mock, stage)
        except (EOFError, KeyboardInterrupt):
            VIEW.close()
            show((para("Your replies are saved, and the clock has stopped. The same command carries on."),))
            return
        finally:
            VIEW.close()
        results = list(map(marked, mock.script.items, mock.questions))
        record(mock, results, clock())
        show(feedback.marks_page(mock, results))
        try:
            with suppress(EOFError, KeyboardInterrupt):
                feedback.go_through(results, stage)
                stage.clear()
        finally:
            VIEW.close()
        levels = Levels(mock.units, log.standing(()))
        if drills := feedback.drills(levels, results, practice):
            show((para(Strong("{} ({}).".format(*feedback.score(results))), " It now counts in your stats."), *drills))


def _begin(log: history.History, setting: Setting, restart: bool) -> Mock:
    units = units_of(setting.cards)
    subject = os.path.realpath(setting.paper[0]) if setting.paper else " ".join(sorted(namespaces_of(units)))
    subject = subject.encode(errors="backslashreplace").decode()
    if (stored := log.open_mock(subject)) and not restart:
        mock = Mock(log, subject, units, restored(stored), stored)
        if mock.changed:
            say(f"Left out {counted(mock.changed, 'question')} whose card has changed since you began.", YELLOW)
        if mock.questions:
            answered = sum(bool(item.typed) for item in mock.script.items)
            say(f"Carrying on with your mock, as it was set: {answered} of {len(mock.questions)} answered.")
            say("For a new one, or other options, add --restart.", DIM)
            return mock
    mock = Mock(log, subject, units, _set(log, setting), stored)
    script, paper = mock.script, setting.paper[1] if setting.paper else None
    size = f"{counted(len(script.items), 'question')}, {counted(sum(item.marks for item in script.items), 'mark')}"
    say((Strong(f"{paper.title if paper else 'Mock exam'}:"), f" {size}, {counted(script.minutes, 'minute')}."))
    if paper and paper.instructions:
        say(paper.instructions)
    say(f"Marks come at the end. At any prompt: {' '.join(f':{name}' for name in COMMANDS)}", DIM)
    return mock


def _set(log: history.History, setting: Setting) -> Script:
    rng = Rng("questions", setting.seed)
    if setting.paper:
        paper = setting.paper[1]
        items = [new_item(it.card, it.side, rng.between(0, 2**48), it.marks, it.section) for it in paper.entries]
        return Script(setting.minutes or paper.minutes or MINUTES, items)
    suspended, minutes = log.standing(()).suspended, setting.minutes or MINUTES
    if not (units := {key: card for key, card in units_of(setting.chosen).items() if key not in suspended}):
        raise InputError('all of those cards are suspended. "flashquiz unsuspend" brings them back.')
    keys = choose(units, minutes, setting.seed)
    return Script(minutes, [new_item(units[key], key[2], rng.between(0, 2**48)) for key in keys])
