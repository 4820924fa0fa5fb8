"""Asking the checkpoints of a problem, with an error carried forward."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flashquiz.errors import InputError
from flashquiz.problems.working import working_for
from flashquiz.question.answers import Answer, Number
from flashquiz.question.blocks import Strong, titled
from flashquiz.question.judging import judge
from flashquiz.question.marking import Marking, mark
from flashquiz.question.model import Mistake
from flashquiz.render.terminal import DIM, GREEN, RED, YELLOW
from flashquiz.study.history.attempts import Attempt
from flashquiz.study.schedule.memory import AGAIN
from flashquiz.study.terminal.commands import Interruption
from flashquiz.study.terminal.dialogue import Dialogue, GaveUp, say_cause
from flashquiz.study.terminal.fields import ask_again, field
from flashquiz.study.terminal.keyboard import is_live
from flashquiz.study.terminal.keys import ENTER
from flashquiz.study.terminal.voice import blank, say, show


class Stepwise(Dialogue):
    """A miss is saved before it is announced. What the student does after that amends it."""

    is_saved = False
    grade = AGAIN
    mistake: Mistake | None = None
    marking: Marking | None = None  # of all that is typed, once a step has been
    hinted: Answer | None = None

    def _step(self, checkpoint: Answer) -> Marking:
        """At a terminal, Enter alone leaves a step blank."""
        take = self._field(checkpoint)
        while True:
            text = self._text(take, checkpoint)
            if is_live() and not text.strip() and checkpoint not in self.question.answers:
                return mark(self.question, self.typed)
            try:
                reply = checkpoint.read(text)
                marking = mark(self.question, self.typed | {checkpoint.label: text})
                if marking.outcomes[checkpoint.label] == "wrong" and checkpoint in self.question.answers:
                    verdict = judge(self.question, self.question.answers.index(checkpoint), reply)
                    if verdict.outcome == "unclear":
                        raise InputError(verdict.hint)
            except InputError as error:
                ask_again(error.message.removeprefix(f"{checkpoint.label}: "))
            else:
                self.typed[checkpoint.label], self.marking = text, marking
                if checkpoint in self.question.answers:
                    self.replies.append(checkpoint.as_logged(text))
                return marking

    def _text(self, take: Callable[[], str], answer: Answer) -> str:
        while True:
            try:
                return self._take(take, answer)
            except Interruption as command:
                self._unless_saved(command)

    def _comment(self, checkpoint: Answer, marking: Marking) -> None:
        match marking.outcomes[checkpoint.label]:
            case "right":
                say(f"{checkpoint.in_full() if isinstance(checkpoint, Number) else 'Right.'}\n", GREEN, mark="✓")
            case "followed":
                say("That follows from your earlier value, so it earns its mark.\n", GREEN, mark="✓")
            case "wrong":
                cause = marking.mistake if marking.first_wrong == checkpoint.label else None
                self._correct_step(checkpoint, checkpoint.read(self.typed[checkpoint.label]), cause)

    def _correct_step(self, checkpoint: Answer, reply: Any, mistake: Mistake | None) -> None:
        correct(checkpoint, reply, mistake)
        if working := working_for(checkpoint.label, self.question.steps):
            show(working, indent=2, spaced=False)
            blank()

    def _offer_solution(self) -> None:
        """Each step has been corrected already, so the solution is only offered, and the verdict stays in view."""
        if self.sitting.only or not is_live():
            self._explain()
            return
        show(self.question.note, DIM, indent=2, spaced=False)
        while True:
            try:
                key = self._press("Enter goes on, s shows the solution > ", [ENTER, "s"], "Press Enter or s.")
                break
            except Interruption as command:
                self._unless_saved(command)
        if key != ENTER:
            self._explain()

    def _unless_saved(self, command: Interruption) -> None:
        if not (self.is_saved and command.needs_open_card):
            raise command
        say(f"This answer is saved already, and :{command.name} acts on the card being asked.", YELLOW)

    def _save_miss(self, mistake: Mistake | None) -> None:
        if not self.is_saved:
            self._save(AGAIN, mistake)
            self.is_saved, self.mistake = True, mistake

    @contextmanager
    def _recorded(self) -> Iterator[None]:
        """However the student leaves, the saved miss gains the working that came after it."""
        try:
            yield
        finally:
            if self.is_saved:
                self.sitting.amend(self._attempt(self.grade, self.mistake))

    def _attempt(self, grade: int, mistake: Mistake | None) -> Attempt:
        attempt = super()._attempt(grade, mistake)
        return attempt.with_working(self.question, self.marking.outcomes, self.typed) if self.marking else attempt

    @property
    def _is_at_a_step(self) -> bool:
        return True

    def _hint(self, answer: Answer | None) -> None:
        if not (answer and answer.hint and self._is_at_a_step):
            super()._hint(answer)
        elif answer is self.hinted:
            say("No more hints for this step. :answer shows the solution.", YELLOW)
        else:
            self.hinted = answer
            self._hints[self.turn] += 1
            say(answer.hint, mark=" ")


class StepByStep(Stepwise):
    """Asks every checkpoint in turn, even after a wrong one."""

    def run(self) -> None:
        if not self.question.working:
            return super().run()
        try:
            with self._recorded():
                for checkpoint in self.question.checkpoints:
                    marking = self._step(checkpoint)
                    if marking.first_wrong is not None:
                        self._save_miss(marking.mistake)
                    elif checkpoint is self.question.checkpoints[-1]:
                        return self._right(checkpoint)
                    self._comment(checkpoint, marking)
        except GaveUp:
            self._save_miss(None)
            return self._give_up()
        first = marking.first_wrong or "the answer"
        say((Strong(f"{marking.earned} of {marking.out_of} marks."), f" The first wrong step was {first}."), mark="✗")
        return self._offer_solution()

    def _attempt(self, grade: int, mistake: Mistake | None) -> Attempt:
        return super()._attempt(grade, mistake)._replace(guided=self.question.has_steps or None)


class Guided(StepByStep):
    """For a skill that is new or going badly: each step comes with its hint."""

    is_lesson = True

    def _field(self, answer: Answer) -> Callable[[], str]:
        self.hinted = answer
        return field(self.keyboard, answer, answer.hint)

    def _comment(self, checkpoint: Answer, marking: Marking) -> None:
        """A beginner who leaves a step out is stuck, and one who carried an error has not yet seen the answer."""
        super()._comment(checkpoint, marking)
        outcome = marking.outcomes[checkpoint.label]
        if outcome == "blank":
            show(working_for(checkpoint.label, self.question.steps) or checkpoint.shown(), indent=2)
            blank()
        elif outcome == "followed" and checkpoint in self.question.answers:
            show(titled("With no error:", checkpoint.shown()), indent=2)
            blank()


def correct(checkpoint: Answer, reply: Any, mistake: Mistake | None) -> None:
    line, more = checkpoint.correction(reply)
    say(line, RED, mark="✗")
    say_cause(mistake)
    show(more, indent=2)
    blank()
