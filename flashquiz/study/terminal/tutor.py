"""Running a sitting: showing each question with the help that it needs, and carrying out commands.

The next question is drawn while the student reads this one.
"""

from collections import Counter
from contextlib import suppress

from flashquiz.errors import InputError
from flashquiz.question.blocks import para
from flashquiz.render.terminal import DIM, GREEN, YELLOW
from flashquiz.study.queue import Turn
from flashquiz.study.sitting import Sitting
from flashquiz.study.terminal import keyboard
from flashquiz.study.terminal.commands import Interruption
from flashquiz.study.terminal.dialogue import Dialogue
from flashquiz.study.terminal.editing import Reload, edit
from flashquiz.study.terminal.example import work_through
from flashquiz.study.terminal.finding import FindTheStep
from flashquiz.study.terminal.news import sum_up, tell_news
from flashquiz.study.terminal.stage import Stage
from flashquiz.study.terminal.steps import Guided, StepByStep
from flashquiz.study.terminal.view import VIEW
from flashquiz.study.terminal.voice import as_asked, say, show, topic

STAGES = {"again": "again", "proof": "on your own", "easier": "the level below"}


def conduct(sitting: Sitting, reload: Reload) -> None:
    """Ask until the cards, the time, the input or the student's patience run out."""
    say("At any prompt: :hint :answer :right :undo :skip :suspend :edit :flag :quit", DIM)
    try:
        with suppress(EOFError, KeyboardInterrupt), keyboard.held():
            _Tutor(sitting, reload).run()
    finally:
        VIEW.close()
    sum_up(sitting)


class _Tutor:
    def __init__(self, sitting: Sitting, reload: Reload) -> None:
        self.sitting, self.reload, self.stage = sitting, reload, Stage()
        self.hints: Counter[Turn] = Counter()  # they still count when a question is shown again
        self.places: dict[int, int] = {}  # by a turn's number, in the order first asked
        self.examples: dict[Turn, bool] = {}  # whether it was read to the end

    def run(self) -> None:
        while not self.sitting.is_out_of_time and (turn := self.sitting.current()):
            try:
                self._take(turn)
            except Interruption as command:
                if command.name == "quit":
                    return
                self._obey(turn, command.name)
        self.stage.clear()

    def _take(self, turn: Turn) -> None:
        sitting = self.sitting
        try:
            question = sitting.question(turn)
            example = sitting.example(turn) if not self._has_had_example(turn) else None
        except InputError as error:
            show((para(f"Skipped a card that cannot be asked. {error}"),), YELLOW)
            sitting.skip()
            return
        if example:
            self.stage.ask(
                self._heading(turn, "worked example" if sitting.help(turn) == "example" else "a new variant"), example
            )
            usable = {"undo": sitting.done, "right": sitting.can_overrule, "flag": False}
            self.examples[turn] = work_through(example, self.stage.keys, {it for it in usable if not usable[it]})
        # With no other problem to show first, there may be no other to prove oneself on, so help waits for a miss.
        wants_help = self.examples.get(turn, sitting.has_met(turn))
        is_guided = question.has_steps and wants_help and sitting.help(turn) != "none"
        dialogue: type[Dialogue] = FindTheStep if keyboard.is_live() else Dialogue
        if sitting.manner.steps or is_guided:
            dialogue = StepByStep if sitting.manner.steps else Guided
        self.stage.ask(self._heading(turn, "step by step" if is_guided else ""), question)
        keys, was_passed = self.stage.keys, self._is_passed(turn)
        self._prepare()
        dialogue(sitting, turn, keys, self.hints).run()
        tell_news(sitting, was_passed)

    def _has_had_example(self, turn: Turn) -> bool:
        """One is enough for a sitting. Whoever skips one, and is right, is spared those of the skill's variants."""
        skills, is_sure = self.sitting.levels.skills, self.sitting.help(turn) == "none"
        return turn in self.examples or any(
            other.key == turn.key if read else is_sure and skills.get(other.key) == skills.get(turn.key)
            for other, read in self.examples.items()
        )

    def _is_passed(self, turn: Turn) -> bool:
        skill = self.sitting.levels.skills.get(turn.key)
        return skill is not None and self.sitting.levels.is_passed(skill)

    def _heading(self, turn: Turn, stage: str) -> str:
        sitting, card = self.sitting, self.sitting.units[turn.key]
        place = self.places.setdefault(turn.number, len(self.places) + 1)
        total = len(self.places) + sitting.queue.unasked - (0 if turn.tries else 1)
        seen = turn.key in sitting.standing.memories
        stage = (
            stage or STAGES.get(turn.reason) or ("practice" if sitting.manner.practice else "review" if seen else "new")
        )
        level = f" · {card.kind} level {card.level}" if card.kind and sitting.manner.teaches else ""
        return f"{place}/{total} · {topic(card.deck.title)}{level} · {stage}"

    def _prepare(self) -> None:
        if turn := self.sitting.queue.second():
            with suppress(InputError):  # it is reported when its turn comes
                as_asked(self.sitting.question(turn))

    def _obey(self, turn: Turn, command: str) -> None:
        sitting = self.sitting
        match command:
            case "skip":
                sitting.skip()
                say("Skipped.", DIM)
            case "suspend":
                sitting.suspend()
                say('Suspended. :undo or "flashquiz unsuspend" brings it back.', DIM)
            case "edit":
                VIEW.close()
                try:
                    edit(sitting, turn.key, self.reload)
                except InputError as error:
                    say(str(error), YELLOW)
            case "undo":
                last = sitting.done[-1]
                if last.attempt and not last.attempt.reply and sitting.units[last.turn.key].generated:
                    self.hints[last.turn] += 1  # they gave up, and have seen the solution
                sitting.undo()
                say("Undone.", DIM)
            case "right":
                sitting.overrule()
                say("Your last answer now counts as right.", GREEN, mark="✓")
