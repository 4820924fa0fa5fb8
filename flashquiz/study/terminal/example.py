"""A worked example, a step at a time."""

from functools import partial

from flashquiz.question.blocks import titled
from flashquiz.question.model import Question
from flashquiz.question.solution import answer_blocks, method
from flashquiz.render.terminal import DIM, YELLOW
from flashquiz.study.terminal import commands
from flashquiz.study.terminal.commands import Interruption
from flashquiz.study.terminal.keyboard import Keyboard
from flashquiz.study.terminal.keys import ENTER
from flashquiz.study.terminal.voice import blank, say, show

SKIP = "s"


def work_through(example: Question, keyboard: Keyboard, refused: set[str]) -> bool:
    """Whether the student read it to the end. One who knows the method skips it."""
    goes_on = partial(_goes_on, keyboard, refused)
    steps = method(example)
    if not example.approach and not goes_on("Enter shows the first step"):
        return False
    for step in steps:
        say_more = "Enter shows the answer" if step is steps[-1] else "Enter shows the next step"
        show(step, indent=2, spaced=step is not steps[0])
        if not goes_on(say_more):
            return False
    show(titled("Answer.", answer_blocks(example)), indent=2)
    show(example.note, DIM, indent=2)
    blank()
    return goes_on("Enter gives you one to try")


def _goes_on(keyboard: Keyboard, refused: set[str], offer: str) -> bool:
    while True:
        key = keyboard.pause(f"{offer}. {SKIP} skips ahead, if you know this > ", [ENTER, SKIP])
        if key in (ENTER, SKIP):
            return key == ENTER
        match commands.named(key):
            case "answer" | "hint":
                return True
            case name if name in refused:
                say(f"There is nothing here for :{name} to act on.", YELLOW)
            case str(name):
                raise Interruption(name)
