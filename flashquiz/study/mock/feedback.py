"""After a mock: the student marks their prose, and then sees the marks, each solution and what to drill."""

import shlex
from collections import Counter
from collections.abc import Sequence

from flashquiz.messages import counted
from flashquiz.question.blocks import Blocks, Code, Strong, Table, Text, para, titled
from flashquiz.question.rounding import exact
from flashquiz.question.solution import answer_blocks, method
from flashquiz.render.terminal import DIM, RED, YELLOW, screen
from flashquiz.study.mock.marks import Result, needs_own_marking
from flashquiz.study.mock.script import Mock
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.terminal.dialogue import say_cause
from flashquiz.study.terminal.keyboard import is_live
from flashquiz.study.terminal.keys import ENTER
from flashquiz.study.terminal.stage import Stage
from flashquiz.study.terminal.voice import blank, say, show, topic

DRILLS = 3


def mark_own(mock: Mock, stage: Stage) -> None:
    for number, (item, question) in enumerate(zip(mock.script.items, mock.questions, strict=True), 1):
        if item.own_marks is not None or not needs_own_marking(item, question):
            continue
        answer = question.answers[-1]
        if item.typed[answer.label].casefold().split() == answer.in_brief().casefold().split():
            item.own_marks = item.marks
            mock.save()
            continue
        stage.ask(f"Mark your answer to question {number}", question)
        say((Strong("You wrote: "), item.typed[question.answers[-1].label]))
        show(titled("Answer.", answer_blocks(question)))
        blank()
        while item.own_marks is None:
            if item.marks == 1 or question.answers[-1].is_typed:
                reply = stage.keys.key("Were you right? (y/n) ", ["y", "n"]).strip().lower()
                item.own_marks = {"y": item.marks, "n": 0}.get(reply)
            else:
                reply = stage.keys.line(f"Your marks, from 0 to {item.marks} > ").strip()
                item.own_marks = {str(marks): marks for marks in range(item.marks + 1)}.get(reply)
            if reply in (":q", ":quit"):
                raise EOFError
            if item.own_marks is None:
                say("That is not one of the choices.", YELLOW)
        mock.save()


def score(results: Sequence[Result]) -> tuple[str, str]:
    """Such as "7 of 10" and "70%"."""
    earned, out_of = sum(result.earned for result in results), sum(result.item.marks for result in results)
    return f"{exact(earned)} of {out_of}", f"{float(earned / out_of):.0%}"


def marks_page(mock: Mock, results: list[Result]) -> Blocks:
    has_sections, section = any(result.item.section for result in results), "Other"
    topics: dict[str, list[Result]] = {topic(card.deck.title): [] for card in mock.units.values() if not has_sections}
    for result in results:
        section = result.item.section or section
        topics.setdefault(section if has_sections else topic(mock.units[result.item.key].deck.title), []).append(result)
    cells = [f"Q{number} {exact(result.earned)}/{result.item.marks}" for number, result in enumerate(results, 1)]
    size = max(map(len, cells)) + 2
    across = max(1, (screen().width - 1) // size)
    rows = [cells[first : first + across] for first in range(0, len(cells), across)]
    return (
        para(Strong("You scored {}, which is {}.".format(*score(results)))),
        para("\n".join("".join(cell.ljust(size) for cell in row).rstrip() for row in rows)),
        Table(("Topic", "Marks", ""), tuple((name, *score(own)) for name, own in topics.items() if own), labelled=True),
    )


def go_through(results: list[Result], stage: Stage) -> None:
    """Each question that lost marks, but for prose that the student has just marked."""
    lost = [
        (number, it) for number, it in enumerate(results, 1) if it.earned < it.item.marks and it.item.own_marks is None
    ]
    for at, (number, result) in enumerate(lost):
        offer = f"Enter shows {counted(len(lost), 'solution')} where you lost marks" if not at else "Enter goes on"
        if is_live() and stage.keys.pause(f"{offer}, q skips to the end > ", [ENTER, "q"]) != ENTER:
            return
        stage.ask(
            f"Question {number} · {exact(result.earned)} of {counted(result.item.marks, 'mark')}", result.question
        )
        _explain(result)


def _explain(result: Result) -> None:
    item, question, _, marking = result
    # The first wrong step may be one that a slip stands for, and that was never typed.
    missed = [label for label in item.typed if marking and marking.outcomes[label] in ("wrong", "followed")]
    wrong = next((each for each in question.checkpoints if each.label in missed), None)
    if not (marking and wrong):
        say("Not finished." if item.typed else "Not answered." if item.is_seen else "Not reached.", YELLOW, mark="✗")
    else:
        text = item.typed[wrong.label]
        line, more = wrong.correction(wrong.read(text))
        where = f" for {wrong.label}" if len(question.checkpoints) > 1 else ""
        say((f"You gave{where}: {' '.join(wrong.as_logged(text).split())}\n", line), RED, mark="✗")
        say_cause(marking.mistake)
        if wrong.label != marking.first_wrong:
            say("The steps that this slip leaves right earn their marks.", mark=" ")
        elif "followed" in marking.outcomes.values():
            say("What followed from it earned its marks.", mark=" ")
        show(more, indent=2)
    steps = [block for step in method(question) for block in step]
    if steps or not item.typed:
        show((*steps, *titled("Answer.", answer_blocks(question))), indent=2)
    show(question.note, DIM, indent=2)
    blank()


def drills(levels: Levels, results: list[Result], practice: str) -> Blocks:
    lost: Counter[str] = Counter()
    for result in results:
        card = levels.units[result.item.key]
        if card.kind:
            option = f"--kind {card.kind}" + ("" if levels.is_locked(result.item.key) else f" --level {card.level}")
        elif card.generated:
            option = f"--card {shlex.quote(card.id)}"
        else:
            option = f"--kind concept --topic {shlex.quote(topic(card.deck.title))}"
        lost[option] += round(10 * (result.item.marks - result.earned))
    lines: list[Text] = [("\n  ", Code(f"{practice} {option}")) for option, _ in (+lost).most_common(DRILLS)]
    return (para(Strong("What to drill,"), " by the marks that it cost you:", *lines),) if lines else ()
