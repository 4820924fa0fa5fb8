"""Taking the reply to one question. An answer is saved before anything is said about it."""

import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from flashquiz.errors import InputError
from flashquiz.question.answers import Answer, Grid, Items, Number, Word
from flashquiz.question.blocks import Blocks, Strong, titled
from flashquiz.question.diagnosis import diagnose
from flashquiz.question.judging import Verdict, judge
from flashquiz.question.model import Mistake
from flashquiz.question.solution import answer_blocks, method
from flashquiz.render.terminal import DIM, GREEN, RED, YELLOW, screen
from flashquiz.study.history.attempts import Attempt, attempt_at
from flashquiz.study.queue import Turn
from flashquiz.study.schedule.memory import AGAIN, GOOD, GRADES, HARD, Day, reviewed, study_day
from flashquiz.study.sitting import Sitting
from flashquiz.study.terminal import commands
from flashquiz.study.terminal.commands import Interruption
from flashquiz.study.terminal.fields import admits_not_knowing, ask_again, field, is_command
from flashquiz.study.terminal.keyboard import Keyboard, is_live
from flashquiz.study.terminal.keys import ENTER
from flashquiz.study.terminal.shorter import shortened
from flashquiz.study.terminal.voice import blank, say, show


class GaveUp(Exception):
    pass


class Dialogue:
    is_lesson = False  # the tutor chose to help

    def __init__(self, sitting: Sitting, turn: Turn, keyboard: Keyboard, hints: Counter[Turn]) -> None:
        self.sitting, self.turn, self.keyboard = sitting, turn, keyboard
        self.question = shortened(sitting.question(turn)) if is_live() else sitting.question(turn)
        self._hints = hints
        self.replies: list[str] = []
        self.typed: dict[str, str] = {}  # the first reply that counted, by label
        self.started = time.monotonic()

    @property
    def hints(self) -> int:
        return self._hints[self.turn]

    def run(self) -> None:
        """Returns once the answer is saved, unless a command interrupts."""
        answers = self.question.answers
        if not answers[-1].is_typed:
            return self._self_grade()
        for part, answer in enumerate(answers):
            try:
                reply, verdict = self._reply(part)
            except GaveUp:
                self._save(AGAIN)
                return self._give_up()
            if verdict.outcome == "wrong" or (verdict.outcome == "near" and not self._is_meant(answer)):
                return self._wrong(answer, reply, verdict.mistake)
            if part + 1 < len(answers):
                say("Right so far.\n", GREEN, mark="✓")
        return self._right(answers[-1])

    def _reply(self, part: int) -> tuple[Any, Verdict]:
        answer = self.question.answers[part]
        take = self._field(answer)
        while True:
            text = self._take(take, answer)
            try:
                reply = answer.read(text)
                if (verdict := judge(self.question, part, reply)).outcome != "unclear":
                    self.replies.append(answer.as_logged(text))
                    self.typed[answer.label] = text
                    return reply, verdict
                advice = verdict.hint
            except InputError as error:
                advice = error.message
            ask_again(advice)

    def _field(self, answer: Answer) -> Callable[[], str]:
        return field(self.keyboard, answer)

    def _respelt(self, answer: Answer, text: str) -> str:
        """A slip of the finger in one word of a list is for the student to judge."""
        with suppress(InputError):
            reply = answer.read(text)
            if is_live() and (typo := answer.typo(reply)) and not diagnose(self.question, answer, reply, {}):
                typed, meant = typo
                if self._press(f'Was "{typed}" a typo? (y/n) ', ["y", "n"], "Press y or n.") == "y":
                    return re.sub(rf"(?<!\w){re.escape(typed)}(?!\w)", lambda _: meant, text)
        return text

    def _take(self, take: Callable[[], str], answer: Answer | None = None) -> str:
        """The next text that is not a command. With no `answer`, the question is past hints."""
        while True:
            text = take().encode(errors="replace").decode()
            if not is_command(text, answer):
                return self._respelt(answer, text) if answer and answer.is_typed else text
            match commands.named(text):
                case "hint":
                    self._hint(answer)
                case "answer" if answer and not answer.is_typed:
                    return ENTER
                case "answer" if answer:
                    raise GaveUp
                case "answer":
                    say("The answer is above.", YELLOW)
                case "flag":
                    self.sitting.history.flag(self.turn.key, commands.words_after(text), self.sitting.clock())
                    say('Flagged. "flashquiz flagged" lists it.', DIM)
                case "undo" if not self.sitting.done:
                    say('Nothing to undo in this sitting. "flashquiz undo" reaches further back.', YELLOW)
                case "right" if not self.sitting.can_overrule:
                    say("Your last answer was not marked wrong.", YELLOW)
                case str(name):
                    raise Interruption(name)

    def _hint(self, answer: Answer | None) -> None:
        steps = method(self.question) if answer else []
        if self.hints >= len(steps):
            say("No more hints. :answer shows the answer." if self.hints else "No hint here.", YELLOW)
            return
        show(steps[self.hints], indent=2)
        blank()
        self._hints[self.turn] += 1

    def _press(self, prompt: str, keys: list[str], advice: str) -> str:
        take = self.keyboard.pause if ENTER in keys else self.keyboard.key
        while (key := self._take(partial(take, prompt, keys)).strip().lower()) not in keys:
            say(advice, YELLOW)
        return key

    def _is_meant(self, answer: Answer) -> bool:
        if admits_not_knowing(self.replies[-1], answer):
            return False
        say("That is not how the card puts it, so you decide.", YELLOW)
        say((f"  You typed:  {self.replies[-1]}\n  The answer: ", Strong(answer.in_brief())))
        return self._press("Count it as right? (y/n) ", ["y", "n"], "Press y or n.") == "y"

    def _self_grade(self) -> None:
        answer = self.question.answers[-1]
        jot = self._take(partial(self.keyboard.line, "Enter shows the answer > ", space_enters=True), answer)
        self.replies = [jot.strip()]
        show(answer_blocks(self.question), indent=2)
        show(self.question.note, DIM, indent=2)
        blank()
        self._offer_grades()
        self._save(int(self._press("> ", list(map(str, GRADES)), "Press 1, 2, 3 or 4.")))

    def _offer_grades(self) -> None:
        today, key = study_day(self.sitting.clock()), self.turn.key
        memory, exam = self.sitting.standing.memories.get(key), self.sitting.standing.exams.get(key[0])
        offers = []
        for grade, name in GRADES.items():
            after = reviewed(memory, grade, today)
            early = exam and today + 1 < exam.day <= after.due and exam.finds_weak(after)
            interval = f" ({_interval(after.due - today)}{'*' if early else ''})"
            offers.append(f"{grade} {name}{'' if self.sitting.manner.practice else interval}")
        line = "   ".join(offers)
        say(line if len(line) <= screen().width else "\n".join(offers))
        if "*" in line:
            say("* or sooner, for the exam", DIM)

    def _save(self, grade: int, mistake: Mistake | None = None) -> None:
        self.sitting.answer(self._attempt(grade, mistake))

    def _attempt(self, grade: int, mistake: Mistake | None) -> Attempt:
        card, seconds = self.sitting.units[self.turn.key], time.monotonic() - self.started
        return attempt_at(card, self.question, grade, seconds, self.replies, mistake)._replace(hints=self.hints)

    def _right(self, answer: Answer) -> None:
        self._save(HARD if self.hints or self.is_lesson else GOOD)
        value = f": {answer.in_full()}" if isinstance(answer, Number) else ""
        helped = " With a hint, it counts as Hard." if self.hints and not self.sitting.manner.practice else ""
        say(f"Right{value}.{helped}", GREEN, mark="✓")
        if self.sitting.only:
            show(self._solution(), indent=2)
        show(self.question.note, DIM, indent=2)

    def _wrong(self, answer: Answer, reply: Any, mistake: Mistake | None) -> None:
        self._save(AGAIN, mistake)
        line, more = answer.correction(reply)
        say(line, RED, mark="✗")
        say_cause(mistake)
        if not mistake and isinstance(answer, Word) and not self.question.steps:
            say("If yours means the same, :right counts it.", DIM, mark=" ")
        show(more, indent=2)
        self._explain(answered=not isinstance(answer, Grid | Items))

    def _solution(self) -> Blocks:
        steps = (block for step in method(self.question) for block in step)
        return (*steps, *titled("Answer.", answer_blocks(self.question)))

    def _give_up(self) -> None:
        if is_live() and self.question.steps:
            say("Counted as a miss. Here is the method.", RED, mark="✗")
        self._explain()

    def _explain(self, answered: bool = False) -> None:
        worked = bool(self.question.steps)
        solution = self._solution() if worked or not answered else ()
        show(solution, indent=2)
        show(self.question.note, DIM, indent=2)
        if is_live() and not self.sitting.only and (worked or not self.sitting.queue):
            self._pause()

    def _pause(self) -> None:
        """Keep the solution in view until it has been read."""
        blank()
        while True:
            try:
                if self._press("Enter goes on, r means I was right > ", [ENTER, "r"], "Press Enter.") == "r":
                    raise Interruption("right")
                return
            except Interruption as command:
                if not command.needs_open_card:
                    raise
                say(f"Press Enter first: :{command.name} acts on the card being asked.", YELLOW)


def say_cause(mistake: Mistake | None) -> None:
    if mistake:
        say(("Likely cause: ", Strong(mistake.say)), mark=" ")


def _interval(days: Day) -> str:
    if days >= 365:
        return f"{days / 365:.1f} years"
    return "today" if days <= 0 else "1 day" if days == 1 else f"{days} days"
