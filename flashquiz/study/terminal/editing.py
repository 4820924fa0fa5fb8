"""Opening a card in the student's editor, and going on with what they saved."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from flashquiz.deck.cards import Card
from flashquiz.deck.folders import is_bundled
from flashquiz.errors import InputError
from flashquiz.render.terminal import DIM
from flashquiz.study.schedule.memory import Key
from flashquiz.study.schedule.plan import units_of
from flashquiz.study.sitting import Sitting
from flashquiz.study.terminal.keyboard import is_live
from flashquiz.study.terminal.voice import say

Reload: TypeAlias = Callable[[], list[Card]]

# Any other editor might take "+12" for the name of a file.
OPEN_AT_A_LINE = {"vi", "vim", "nvim", "gvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "hx", "gedit"}


def edit(sitting: Sitting, key: Key, reload: Reload) -> None:
    card = sitting.units[key]
    file = Path(card.deck.file).absolute()
    if not card.deck.file or is_bundled(file):
        raise InputError("This card is part of flashquiz, and an upgrade would undo your edit.")
    if not is_live():
        raise InputError("An editor needs a terminal.")
    say(f"Editing {card.deck.file}, line {card.line}.", DIM)
    _run_editor(file, card.line)
    try:
        sitting.revise(units_of(reload()))
    except InputError as error:
        raise InputError(
            f"{error}\nThe quiz goes on with the cards as they were. :edit opens the file again."
        ) from None


def _run_editor(file: Path, line: int) -> None:
    on_windows = sys.platform == "win32"
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    editor = editor or ("notepad" if on_windows else "vi")
    try:
        command = [word.strip('"') for word in shlex.split(editor, posix=not on_windows)]
        place = [f"+{line}"] if Path(command[0]).stem in OPEN_AT_A_LINE else []
        subprocess.run([*command, *place, file], check=False)
    except (OSError, ValueError):
        raise InputError(f'Cannot start "{editor}". Name your editor in the variable EDITOR.') from None
