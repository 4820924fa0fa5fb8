"""Where replies come from: a line per prompt from a pipe, or keys from a terminal. Both end in EOFError."""

import io
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from flashquiz.render.characters import legible
from flashquiz.study.terminal.grid import Entry
from flashquiz.study.terminal.keys import COMMAND_KEYS


class EndOfInput(EOFError):
    """A pipe has run dry, which is not the student asking to stop."""


class TimeUp(Exception):
    pass


class Keyboard(Protocol):
    deadline: float | None  # by `time.monotonic`; a prompt at a terminal then ends in `TimeUp`

    def line(self, prompt: str, *, space_enters: bool = False) -> str: ...

    def key(self, prompt: str, keys: Collection[str]) -> str:
        """One of the keys, or a whole line."""

    def pause(self, prompt: str, keys: Collection[str]) -> str:
        """As `key`, but it leaves no trace."""

    def grid(self, entry: Entry) -> str: ...


def is_live() -> bool:
    """Whether someone is at a terminal that can take single keys."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def held() -> Iterator[None]:
    """Keep keys that are pressed before a prompt is ready, and do not echo them into the question."""
    if sys.platform == "win32" or not is_live():  # a Windows console does so already
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        with suppress(termios.error):  # the window may have been closed
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def connect() -> Keyboard:
    if not is_live():
        return Pipe()
    from flashquiz.study.terminal.prompts import Terminal  # slow to load

    return Terminal()


class Pipe:
    deadline: float | None = None

    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            # Windows would read a pipe in its own code page.
            sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8", errors="replace")

    def line(self, prompt: str, *, space_enters: bool = False) -> str:
        print(prompt, end="", flush=True)
        if not (line := sys.stdin.readline() if sys.stdin else ""):
            print()
            raise EndOfInput
        line = line.rstrip("\r\n").removeprefix("\ufeff")
        if not sys.stdin.isatty():  # so that the output reads as a dialogue
            print(legible(line, sys.stdout.encoding or "utf-8"))
        return line

    def key(self, prompt: str, keys: Collection[str]) -> str:
        return self.line(prompt)

    pause = key

    def grid(self, entry: Entry) -> str:
        print(*entry.blank(), sep="\n")
        text = self.line("> ")
        while entry.is_unfinished(text):
            if (more := self.line("  ")).startswith(COMMAND_KEYS):
                return more
            text += "\n" + more
        return text
