"""Keeping the question and the verdict on the screen, while all else moves beneath them.

Text waits here until the next prompt, when it is known how much room there is.
"""

import re
import shutil
import sys
from collections.abc import Callable

from flashquiz.render.terminal import DIM, painted, screen

FEWEST_LINES = 4  # in a page; a question that leaves fewer is cut short
LONGEST_VERDICT = 6
BACK, SKIP = "b", "q"

_STYLE = re.compile(r"\x1b\[[\d;]*m")


class View:
    def __init__(self) -> None:
        self._start([], [])

    def _start(self, heading: list[str], question: list[str]) -> None:
        self._top, self._question = heading + question, question
        self._lines: list[str] = []
        self._read = 0  # how many of those have been on the screen
        self._verdict: list[str] = []
        self._reply: list[str] = []  # that the verdict is on
        self._drawn = len(self._top)  # the rows from the first that we may redraw down to the cursor
        self._is_redrawn = False

    def open(self, heading: str, question: str) -> None:
        self.close()
        self._start(["", heading, ""], [*question.split("\n"), ""])
        print(*self._top, sep="\n", flush=True)

    def close(self) -> None:
        """Leave all that was said in the terminal's scrollback."""
        if self._is_redrawn:
            self._redraw(self._top + self._lines)
        else:
            self._print(self._lines[self._read :])
        self._start([], [])

    def write(self, text: str, mark: str = "") -> None:
        """A tick or a cross starts a verdict, and what hangs below it is part of it."""
        if not self._top:
            print(text)
            return
        lines = text.split("\n")
        if mark in ("✓", "✗"):
            is_on_last_line = self._read == len(self._lines) and self._lines and self._lines[-1].strip("> ")
            self._verdict, self._reply = lines, self._lines[-1:] if is_on_last_line else []
        elif mark == " " and self._verdict and self._lines[-len(self._verdict) :] == self._verdict:
            self._verdict = self._verdict + lines
        self._lines += lines

    def echoed(self, lines: list[str]) -> None:
        """A prompt has left these on the screen."""
        width = max(1, screen().width)
        rows = [line[at : at + width] for line in lines for at in range(0, len(line) + 1, width)]
        self._lines += rows
        self._read, self._drawn = len(self._lines), self._drawn + len(rows)

    def would_hide(self, rows: int, *, question_too: bool = False) -> bool:
        """Whether so many more rows would push off the screen something that has not been read."""
        unread = len(self._lines) - self._read
        return unread > 0 and unread + rows + (len(self._question) if question_too else 0) > _height()

    def settle(self, rows: int, press: Callable[[str], str]) -> str:
        """Show what is waiting, with so many rows left for a prompt. Returns the key that cut it short, if any."""
        if not self._top:
            return ""
        unread, self._read = self._lines[self._read :], len(self._lines)
        if not self._is_redrawn and len(self._question) + len(self._lines) + rows <= _height():
            self._print(unread)
            return ""
        if len(self._pinned()) + len(_trimmed(unread)) + rows > _height() and len(unread) > FEWEST_LINES:
            return self._page(unread, rows, press)
        room = max(len(_trimmed(unread)), _height() - rows - len(self._pinned()))
        self._redraw(self._pinned() + self._lines[len(self._lines) - min(room, len(self._lines)) :])
        return ""

    def _page(self, unread: list[str], rows: int, press: Callable[[str], str]) -> str:
        verdict = _trimmed(self._verdict)[:LONGEST_VERDICT]
        body = _trimmed(unread[len(verdict) :] if unread[: len(verdict)] == verdict else unread)
        pinned = self._pinned(_height() - rows - len(self._reply + verdict) - FEWEST_LINES)
        pinned[-1:] = [*self._reply, *verdict, pinned[-1]]
        pages, at = _pages(body, max(FEWEST_LINES, _height() - rows - len(pinned))), 0
        while True:
            self._redraw(pinned + pages[at])
            if at + 1 == len(pages):
                return ""
            key = press(f"Page {at + 1} of {len(pages)}. Enter shows more, {BACK} goes back, {SKIP} skips > ")
            if key not in ("", BACK, SKIP):
                return key
            at = len(pages) - 1 if key == SKIP else max(0, at - 1) if key == BACK else at + 1

    def _pinned(self, most: int | None = None) -> list[str]:
        """The question with no blank lines or rules, and a rule below it."""
        on = screen()
        lines = [line for line in self._question if _STYLE.sub("", line).strip(" ─")]
        if most is not None and len(lines) >= most:
            lines = [*lines[: max(1, most - 2)], "..."]
        return [*lines, painted([on.span("─" * (on.width - 1))], on, DIM)]

    def _print(self, lines: list[str]) -> None:
        sys.stdout.write("".join(f"{line}\n" for line in lines))
        self._drawn += len(lines)

    def _redraw(self, lines: list[str]) -> None:
        sys.stdout.write(f"\r\x1b[{min(self._drawn, _height())}A\x1b[J")
        if not self._is_redrawn:
            # The heading has gone, so the last question's verdict would read as this one's. Scroll it away.
            sys.stdout.write("\n" * (_height() - 1) + f"\x1b[{_height() - 1}A")
        self._drawn, self._is_redrawn = 0, True
        self._print(lines)


def _height() -> int:
    return shutil.get_terminal_size().lines


def _trimmed(lines: list[str]) -> list[str]:
    return "\n".join(lines).strip("\n").split("\n") if any(lines) else []


def _pages(lines: list[str], room: int) -> list[list[str]]:
    """A page ends at a blank line, if there is one in its second half."""
    pages = []
    while len(lines) > room:
        end = next((at for at in range(room, room // 2, -1) if not lines[at]), room)
        pages.append(lines[:end])
        lines = _trimmed(lines[end:])
    return [*pages, lines]


VIEW = View()  # there is one, as there is one standard output
