"""Sitting a mock. Nothing here says whether a reply is right."""

import math
import time
from contextlib import suppress

from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.question.answers import Answer
from flashquiz.question.credit import mark_script
from flashquiz.question.model import Question
from flashquiz.render.terminal import DIM, YELLOW
from flashquiz.study.mock.script import Item, Mock
from flashquiz.study.terminal import commands
from flashquiz.study.terminal.fields import admits_not_knowing, ask_again, field, is_command
from flashquiz.study.terminal.keyboard import TimeUp
from flashquiz.study.terminal.keys import ENTER
from flashquiz.study.terminal.stage import Stage
from flashquiz.study.terminal.view import VIEW
from flashquiz.study.terminal.voice import blank, say

COMMANDS = {
    "skip": "Go on to the next question. So does Enter alone.",
    "back": "Go to the question before.",
    "go": "Go to a question by its number, as in :go 7.",
    "work": "Type your working too, for partial marks.",
    "finish": "See what is unanswered, and hand in.",
    "quit": "Stop the clock. The same command carries on.",
}


class Move(Exception):
    def __init__(self, to: int, *, works: bool = False) -> None:
        self.to, self.works = to, works


class Room:
    def __init__(self, mock: Mock, stage: Stage) -> None:
        self.mock, self.script, self.stage = mock, mock.script, stage
        self._since = time.monotonic()

    def run(self) -> None:
        """Until it is handed in. `EOFError` means that the student has left."""
        script, works = self.script, False
        self.stage.keys.deadline = self._since + 60 * script.minutes - script.seconds
        try:
            while not script.is_handed_in:
                try:
                    if script.at < len(script.items):
                        self._ask(works)
                    else:
                        self._offer_to_finish()
                except Move as move:
                    self._save()
                    script.at, works = move.to, move.works
        except TimeUp:
            VIEW.close()
            say("\nTime is up. What you had not yet sent does not count.", YELLOW)
            script.is_handed_in = True
        finally:
            self.stage.keys.deadline = None
            self._save()

    def _ask(self, works: bool) -> None:
        at = self.script.at
        item, question = self.script.items[at], self.mock.questions[at]
        section = next((each.section for each in reversed(self.script.items[: at + 1]) if each.section), "")
        heading = (f"Question {at + 1} of {len(self.script.items)}", section, counted(item.marks, "mark"), self._left())
        self.stage.ask(" · ".join(filter(None, heading)), question)
        item.is_seen = True
        self._save()
        works |= any(each.label in item.typed for each in question.checkpoints if each not in question.answers)
        if question.has_steps and not works:
            say(":work lets you type your working, for partial marks.", DIM)
        for answer in question.checkpoints if works else question.answers:
            self._take(item, question, answer)
        raise Move(self._next(at))

    def _next(self, at: int) -> int:
        """After coming back to a question, on to the next that is unanswered."""
        items = self.script.items
        return next((later for later in range(at + 1, len(items)) if self._is_open(later)), len(items))

    def _is_open(self, at: int) -> bool:
        return any(answer.label not in self.script.items[at].typed for answer in self.mock.questions[at].answers)

    def _take(self, item: Item, question: Question, answer: Answer) -> None:
        if answer.label in item.typed:
            say(f"You gave: {answer.as_logged(item.typed[answer.label])}. Enter keeps it.", DIM)
        elif not answer.is_typed:
            say("Answer on one line, or type x if it is on paper. You mark it at the end.", DIM)
        take = field(self.stage.keys, answer, also=(ENTER,))
        while (text := self._in_time(take())).strip():
            if is_command(text, answer):
                self._obey(text)
            elif admits_not_knowing(text, answer):
                item.typed.pop(answer.label, None)
                self._save()
                say("Left blank.", DIM)
                return
            elif advice := _unreadable(question, item, answer, text):
                ask_again(advice)
            else:
                item.typed[answer.label] = text
                self._save()
                return

    def _offer_to_finish(self) -> None:
        VIEW.close()
        blank()
        empty = [str(at + 1) for at in range(len(self.script.items)) if self._is_open(at)]
        say(f"{_unanswered(empty)} {self._left().capitalize()}.")
        text = self._in_time(self.stage.keys.line("A number goes back to that question, and y hands in > ")).strip()
        if text.lower() in ("y", "yes") or (text.startswith(":") and len(text) > 1 and ":finish".startswith(text)):
            self.script.is_handed_in = True
        elif text:
            self._obey(f":go {text}" if text.isdecimal() else text if commands.looks_like_one(text) else "?")

    def _obey(self, text: str) -> None:
        at, count = self.script.at, len(self.script.items)
        match commands.named(text, COMMANDS):
            case "skip":
                raise Move(min(at + 1, count))
            case "back":
                raise Move(max(0, min(at, count) - 1))
            case "go":
                number = commands.words_after(text)[:9]
                if number.isdecimal() and 1 <= int(number) <= count:
                    raise Move(int(number) - 1)
                say(f"Give a number from 1 to {count}.", YELLOW)
            case "work":
                raise Move(at, works=True)
            case "finish":
                raise Move(count)
            case "quit":
                raise EOFError

    def _in_time(self, text: str) -> str:
        if self.script.seconds + time.monotonic() - self._since > 60 * self.script.minutes:
            raise TimeUp
        return text.encode(errors="replace").decode()

    def _left(self) -> str:
        return f"{math.ceil(self.script.minutes - self.script.seconds / 60)} min left"

    def _save(self) -> None:
        spent, self._since = time.monotonic() - self._since, time.monotonic()
        self.script.seconds += spent
        with suppress(IndexError):
            self.script.items[self.script.at].seconds += spent
        self.mock.save()


def _unanswered(numbers: list[str]) -> str:
    if len(numbers) > 1:
        return f"Questions {', '.join(numbers)} are unanswered."
    return f"Question {numbers[0]} is unanswered." if numbers else "Every question is answered."


def _unreadable(question: Question, item: Item, answer: Answer, text: str) -> str:
    """Why the reply could not be marked, or ""."""
    if not answer.is_typed:
        return ""
    try:
        if answer in question.answers and (objection := answer.objection(answer.read(text))):
            return objection
        mark_script(question, item.typed | {answer.label: text})
    except InputError as error:
        return error.message.removeprefix(f"{answer.label}: ")
    return ""
