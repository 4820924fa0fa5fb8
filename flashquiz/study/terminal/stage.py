"""Going from one question to the next, without scrolling away what has not been read."""

from functools import cached_property

from flashquiz.question.answers import Grid
from flashquiz.question.model import Question
from flashquiz.study.terminal import keyboard
from flashquiz.study.terminal.grid import Entry
from flashquiz.study.terminal.keys import ENTER
from flashquiz.study.terminal.view import VIEW
from flashquiz.study.terminal.voice import as_asked, present

HEADING_ROWS, FIELD_ROWS, SUMMARY_ROWS = 4, 3, 6


class Stage:
    @cached_property
    def keys(self) -> keyboard.Keyboard:
        """Loaded while the first question is being read."""
        return keyboard.connect()

    def ask(self, heading: str, question: Question) -> None:
        asked, first = as_asked(question), question.answers[0]
        field = Entry(first).rows_needed + 1 if isinstance(first, Grid) else FIELD_ROWS
        if VIEW.would_hide(HEADING_ROWS + asked.count("\n") + 1 + field):
            self.wait()
        present(heading, asked, stays=keyboard.is_live())

    def clear(self) -> None:
        """Before a summary."""
        if VIEW.would_hide(SUMMARY_ROWS, question_too=True):
            self.wait()
        VIEW.close()

    def wait(self) -> None:
        if self.keys.pause("Enter goes on > ", [ENTER]).strip() in (":q", ":quit"):
            raise EOFError
