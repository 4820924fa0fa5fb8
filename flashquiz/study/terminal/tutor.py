"""Running a sitting: showing each question, carrying out commands, and summing up.

The next question is drawn while the student reads this one.
"""

import sys
from collections import Counter
from contextlib import suppress

from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.question.answers import Choice, lettered
from flashquiz.question.blocks import Strong, para
from flashquiz.question.model import Question
from flashquiz.render.terminal import BOLD, DIM, GREEN, YELLOW, print_blocks, render, screen
from flashquiz.study.schedule.memory import AGAIN
from flashquiz.study.sitting import Sitting, Turn
from flashquiz.study.terminal import keyboard
from flashquiz.study.terminal.commands import Interruption
from flashquiz.study.terminal.dialogue import Dialogue
from flashquiz.study.terminal.editing import Reload, edit
from flashquiz.study.terminal.finding import FindTheStep
from flashquiz.study.terminal.steps import StepByStep
from flashquiz.study.terminal.voice import say, show, topic


def conduct(sitting: Sitting, reload: Reload, *, steps: bool) -> None:
    """Ask until the cards, the input or the student's patience run out. With `steps`, ask every checkpoint."""
    say("Instead of an answer: :hint :answer :right :undo :skip :suspend :edit :quit", DIM)
    dialogue = StepByStep if steps else FindTheStep if keyboard.is_live() else Dialogue
    with suppress(EOFError, KeyboardInterrupt), keyboard.held():
        keys = None
        hints: Counter[Turn] = Counter()  # they still count when a question is shown again
        while turn := sitting.current():
            try:
                _present(sitting, turn, sitting.question(turn))
            except InputError as error:
                show((para(f"Skipped a card that cannot be asked. {error}"),), YELLOW)
                sitting.skip()
                continue
            keys = keys or keyboard.connect()
            _prepare(sitting)
            try:
                dialogue(sitting, turn, keys, hints).run()
            except Interruption as command:
                if command.name == "quit":
                    break
                _obey(sitting, turn, command.name, reload)
    _sum_up(sitting)


def _present(sitting: Sitting, turn: Turn, question: Question) -> None:
    done = len(sitting.answers)
    seen = turn.key in sitting.standing.memories
    stage = "again" if turn.tries else "practice" if sitting.practice else "review" if seen else "new"
    title = topic(sitting.units[turn.key].deck.title)
    show((para(f"{done + 1}/{done + sitting.left} · {title} · {stage}"),), BOLD)
    show(question.prompt)
    print()
    for answer in question.answers:
        if isinstance(answer, Choice):
            for at, option in enumerate(answer.options):
                print_blocks(lettered(at, option), indent=2)
            print()
    sys.stdout.flush()


def _prepare(sitting: Sitting) -> None:
    for turn in sitting.upcoming():
        with suppress(InputError):  # it is reported when its turn comes
            render(sitting.question(turn).prompt, screen())


def _obey(sitting: Sitting, turn: Turn, command: str, reload: Reload) -> None:
    match command:
        case "skip":
            sitting.skip()
            say("Skipped.", DIM)
        case "suspend":
            sitting.suspend()
            say('Suspended. :undo or "flashquiz unsuspend" brings it back.', DIM)
        case "edit":
            try:
                edit(sitting, turn.key, reload)
            except InputError as error:
                say(str(error), YELLOW)
        case "undo":
            sitting.undo()
            say("Undone.", DIM)
        case "right":
            sitting.overrule()
            say("Your last answer now counts as right.", GREEN, mark="✓")


def _sum_up(sitting: Sitting) -> None:
    answers = sitting.answers
    if not answers:
        show((para("No answers were given."),))
        return
    firsts = [attempt for turn, attempt in answers if not turn.tries]
    right = sum(attempt.grade != AGAIN for attempt in firsts)
    minutes = round(sum(attempt.seconds or 0 for _, attempt in answers) / 60)
    spent = counted(minutes, "minute") if minutes else "under a minute"
    score = Strong(f"{right} of {len(firsts)} right first time.")
    show((para(score, f" {counted(len(answers), 'answer')} saved, in {spent}."),))
    for advice, count in Counter(attempt.advice for _, attempt in answers if attempt.advice).most_common(3):
        say(f"Likely slip ({count} times): {advice}" if count > 1 else f"Likely slip: {advice}", mark="•")
