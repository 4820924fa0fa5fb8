"""After a wrong answer: finding the step that went wrong, and letting the student mend it."""

from typing import Any

from flashquiz.errors import InputError
from flashquiz.question.answers import Answer, Grid, Number
from flashquiz.question.marking import fits, mark
from flashquiz.question.model import Mistake
from flashquiz.render.terminal import DIM, GREEN, RED, YELLOW
from flashquiz.study.schedule.memory import HARD
from flashquiz.study.terminal.dialogue import GaveUp, say_cause
from flashquiz.study.terminal.fields import ask_again
from flashquiz.study.terminal.steps import Stepwise, correct
from flashquiz.study.terminal.voice import blank, say

MENDABLE_CELLS = 3  # more than this is no slip of the pen


class FindTheStep(Stepwise):
    """Asks for the answer alone, and for the working only if no known slip explains a miss."""

    def _wrong(self, answer: Answer, reply: Any, mistake: Mistake | None) -> None:
        answers, checkpoints = self.question.answers, self.question.checkpoints
        steps = [step for step in checkpoints[: checkpoints.index(answer)] if step not in answers]
        later = answers[answers.index(answer) + 1 :]
        searches = not mistake and bool(steps or _few_wrong_cells(answer, reply))
        if not (searches or later):
            return super()._wrong(answer, reply, mistake)
        self._save_miss(mistake)
        try:
            with self._recorded():
                if not searches:
                    correct(answer, reply, mistake)
                is_slip = searches and self._search(answer, reply, steps)
                follow = [self._follows(part) for part in later]
                if is_slip and all(follow):
                    self.grade = HARD
        except GaveUp:
            if searches:
                correct(answer, reply, None)
            return self._explain()
        if self.grade == HARD:
            say(f"You mended it yourself{'' if self.sitting.manner.practice else ', so it counts as Hard'}.", GREEN)
        return self._offer_solution()

    def _search(self, answer: Answer, reply: Any, steps: list[Answer]) -> bool:
        """Whether it was a slip of arithmetic, which the student then mended."""
        if _few_wrong_cells(answer, reply):
            self.marking = mark(self.question, self.typed)
            return self._mend(answer, reply)
        say("Not right. Let's find the step: type what you had for each.", RED, mark="✗")
        say("Enter alone shows the solution instead.\n", DIM, mark=" ")
        for step in steps:
            marking = self._step(step)
            if marking.outcomes[step.label] == "blank":
                raise GaveUp
            if marking.outcomes[step.label] != "wrong":
                say("Right.\n", GREEN, mark="✓")
                continue
            self.mistake = marking.mistake
            is_mended = self._mend(step, step.read(self.typed[step.label]), marking.mistake)
            say("Now finish from there.")
            return self._retry(answer) and is_mended and not marking.mistake
        say("Your working is right so far.")
        return self._mend(answer, reply)

    def _mend(self, checkpoint: Answer, reply: Any, mistake: Mistake | None = None) -> bool:
        if not isinstance(checkpoint, Number | Grid):  # a second guess at a word would prove nothing
            self._correct_step(checkpoint, reply, mistake)
            return False
        is_step = checkpoint not in self.question.answers
        cells = _few_wrong_cells(checkpoint, reply, is_step=is_step)
        place = "the cell below" if len(cells) == 1 else f"{len(cells)} cells" if cells else checkpoint.label
        say(f"It went wrong at {place}. Try again.", RED, mark="✗")
        say_cause(mistake)
        blank()
        mended = [self._retry(part, is_step=is_step) for part in cells or [checkpoint]]
        return all(mended)

    def _retry(self, wanted: Answer, *, is_step: bool = False) -> bool:
        """One more try, after which the right value is given."""
        take = self._field(wanted)
        while True:
            if not (text := self._text(take, wanted)).strip():
                raise GaveUp
            try:
                reply = wanted.read(text)
            except InputError as error:
                ask_again(error.message)
                continue
            if fits(wanted, reply, is_step=is_step):
                say("Right.\n", GREEN, mark="✓")
                return True
            if not wanted.is_rounded_further(reply):
                self._correct_step(wanted, reply, None)
                return False
            say("That needs more digits. Not counted: try again.", YELLOW)

    def _follows(self, part: Answer) -> bool:
        marking = self._step(part)
        self._comment(part, marking)
        return marking.outcomes[part.label] != "wrong"

    @property
    def _is_at_a_step(self) -> bool:
        return self.is_saved


def _few_wrong_cells(answer: Answer, reply: Any, *, is_step: bool = False) -> list[Answer]:
    """The wrong cells of a vector or matrix that is mostly right."""
    if not isinstance(answer, Grid) or answer.objection(reply):
        return []
    suspects = ((answer.cell(i, j), reply[i][j]) for i, j in answer.wrong_cells(reply))
    cells: list[Answer] = [cell for cell, typed in suspects if not fits(cell, typed, is_step=is_step)]
    return cells if len(cells) <= MENDABLE_CELLS and 2 * len(cells) < len(answer.numbers()) else []
