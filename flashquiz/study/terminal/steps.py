"""Asking every checkpoint of a problem in turn, with an error carried forward."""

from flashquiz.errors import InputError
from flashquiz.question.answers import Answer, Number
from flashquiz.question.blocks import Strong
from flashquiz.question.judging import judge
from flashquiz.question.marking import Marking, mark
from flashquiz.render.terminal import GREEN, RED, YELLOW
from flashquiz.study.schedule.memory import AGAIN
from flashquiz.study.terminal.commands import Interruption
from flashquiz.study.terminal.dialogue import Dialogue, GaveUp, ask_again
from flashquiz.study.terminal.keyboard import is_live
from flashquiz.study.terminal.keys import ENTER
from flashquiz.study.terminal.voice import say, show


class StepByStep(Dialogue):
    """A miss is saved at its first wrong step, before that is said. The later steps are still asked."""

    is_saved = False
    hinted: Answer | None = None

    def run(self) -> None:
        if not self.question.working:
            return super().run()
        typed: dict[str, str] = {}
        for checkpoint in self.question.checkpoints:
            try:
                marking = self._step(checkpoint, typed)
            except GaveUp:
                self._save_miss(None)
                return self._explain(None)
            if marking.first_wrong is not None:
                self._save_miss(marking)
            elif checkpoint is self.question.checkpoints[-1]:
                return self._right(checkpoint)
            _comment(checkpoint, typed[checkpoint.label], marking)
        first = marking.first_wrong or "the answer"
        score = (Strong(f"{marking.earned} of {marking.out_of} marks."), f" The first wrong step was {first}.")
        say(score)
        return self._pause_or_explain() if is_live() and not self.sitting.only else self._explain(None)

    def _pause_or_explain(self) -> None:
        """Each step has been corrected already, so the solution is only offered, and the marks stay in view."""
        while True:
            try:
                key = self._press("Enter goes on, s shows the solution > ", [ENTER, "s"], "Press Enter or s.")
                return self._explain(None) if key else None
            except Interruption as command:
                self._unless_saved(command)

    def _step(self, checkpoint: Answer, typed: dict[str, str]) -> Marking:
        """Adds the reply to `typed`, and marks all that is there."""
        take = self._field(checkpoint)
        while True:
            try:
                text = self._take(take, checkpoint)
                reply = checkpoint.read(text)
                marking = mark(self.question, typed | {checkpoint.label: text})
                if marking.outcomes[checkpoint.label] == "wrong" and checkpoint in self.question.answers:
                    verdict = judge(self.question, self.question.answers.index(checkpoint), reply)
                    if verdict.outcome == "unclear":
                        raise InputError(verdict.hint)
            except InputError as error:
                ask_again(error.message.removeprefix(f"{checkpoint.label}: "))
            except Interruption as command:
                self._unless_saved(command)
            else:
                typed[checkpoint.label] = text
                self.replies.append(checkpoint.as_logged(text))
                return marking

    def _unless_saved(self, command: Interruption) -> None:
        if not self.is_saved or command.name not in ("skip", "suspend"):  # they would hit the next card, unseen
            raise command
        say(f"This answer is saved already, and :{command.name} acts on the card being asked.", YELLOW)

    def _save_miss(self, marking: Marking | None) -> None:
        if not self.is_saved:
            self._save(AGAIN, marking.mistake if marking else None)
            self.is_saved = True

    def _hint(self, answer: Answer | None) -> None:
        if not answer or not answer.hint:
            super()._hint(answer)
        elif answer is self.hinted:
            say("No more hints for this step. :answer shows the solution.", YELLOW)
        else:
            self.hinted = answer
            self._hints[self.turn] += 1
            say(answer.hint, mark=" ")


def _comment(checkpoint: Answer, text: str, marking: Marking) -> None:
    match marking.outcomes[checkpoint.label]:
        case "right":
            say(checkpoint.in_full() if isinstance(checkpoint, Number) else "Right.", GREEN, mark="✓")
        case "followed":
            say("That follows from your earlier value, so it earns its mark.", GREEN, mark="✓")
        case _:
            line, more = checkpoint.correction(checkpoint.read(text))
            say(line, RED, mark="✗")
            if marking.mistake and marking.first_wrong == checkpoint.label:
                say(("Likely cause: ", Strong(marking.mistake.say)), mark=" ")
            show(more, indent=2)
    print()
