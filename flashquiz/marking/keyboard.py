"""Marking one script, as its replies are typed."""

import sys
from collections.abc import Sequence

from flashquiz.errors import InputError
from flashquiz.export.paper.roster import Student
from flashquiz.export.paper.sets import Paperwork, columns_of
from flashquiz.marking.feedback import explained, score
from flashquiz.marking.scripts import Result, Script, marked
from flashquiz.messages import counted, printable
from flashquiz.question.answers import Answer
from flashquiz.question.blocks import Strong, para, titled
from flashquiz.question.model import Question
from flashquiz.question.rounding import exact
from flashquiz.render.terminal import DIM, YELLOW, print_blocks


def version_for(paperwork: Paperwork, version: int | None, student: str | None) -> int:
    if student is not None:
        listed = {number: it for number, it in paperwork.students.items() if it}
        found = [
            number for number, it in listed.items() if Student(student, student).key in (it.key, it.name.casefold())
        ]
        found = found or [number for number, it in listed.items() if student.casefold() in it.name.casefold()]
        if len(found) != 1:
            raise InputError(f'"{student}" fits {counted(len(found), "student")} of this set.', paperwork.path)
        return found[0]
    if version is None and len(paperwork.students) == 1:
        return next(iter(paperwork.students))
    if version is None or version not in paperwork.students:
        by_name = ", or --student" if any(paperwork.students.values()) else ""
        advice = f"Give --version, from 1 to {max(paperwork.students, default=1)}{by_name}."
        raise InputError(f"which paper is it? {advice}", paperwork.path)
    return version


def mark_one(paperwork: Paperwork, version: int) -> Script:
    student = paperwork.students[version] or Student("")
    questions = list(paperwork.questions(version))
    print_blocks((para(Strong(" · ".join(filter(None, (paperwork.title, f"Version {version}", str(student)))))),))
    print_blocks((para('Type each answer as it was written, or nothing for a blank. "2 marks" gives marks yourself.'),))
    results = []
    for number, (question, marks) in enumerate(zip(questions, paperwork.marks, strict=True), 1):
        print()
        print_blocks((para(Strong(f"Question {number}"), f" [{counted(marks, 'mark')}]"),))
        results.append(result := _settled(number, question, marks))
        said = explained(result) if result.marking else ()
        print_blocks(titled(f"{score(result)}.", said), indent=2)
    script = Script(student, version, 0, results)
    print()
    print_blocks((para(Strong(f"Total: {exact(script.total or 0)} of {sum(paperwork.marks)}")),))
    return script


def _settled(number: int, question: Question, marks: int) -> Result:
    if not question.answers[-1].is_typed:
        print_blocks(titled("A full answer:", question.answers[-1].shown()), indent=2)
    result = _asked(number, question, marks, question.answers, {})
    is_unexplained = result.marking and result.marking.first_wrong is not None and not result.marking.mistake
    if not (is_unexplained and question.has_steps):
        return result
    print_blocks((para("That is not right. Type any steps that were written, for their marks."),), indent=2)
    columns = columns_of(number, question)
    steps = [each for each in question.checkpoints if each not in question.answers]
    return _asked(number, question, marks, steps, {columns[label]: text for label, text in result.typed.items()})


def _asked(number: int, question: Question, marks: int, wanted: Sequence[Answer], cells: dict[str, str]) -> Result:
    """Each is asked again until it can be read."""
    columns = columns_of(number, question)
    for checkpoint in wanted:
        column = columns[checkpoint.label]
        if checkpoint.how_to_type:
            print_blocks((para(checkpoint.how_to_type),), style=DIM, indent=2)
        prompt = f"{column} {checkpoint.label}".strip() if checkpoint.is_typed else f"Marks, from 0 to {marks}"
        while (result := marked(number, question, marks, cells | {column: (text := _typed(prompt, checkpoint))})).doubt:
            advice = ' Type it again, or give marks, as in "1 mark".' if checkpoint.is_typed else ""
            print_blocks((para(result.doubt[0].upper() + result.doubt[1:] + advice),), style=YELLOW, indent=2)
        cells[column] = text
        if not result.marking:
            break
    return result


def _typed(prompt: str, checkpoint: Answer) -> str:
    lines = [_line(f"  {printable(prompt)} > ")]
    while lines[-1].strip() and "mark" not in lines[0] and checkpoint.is_unfinished("\n".join(lines)):
        lines.append(_line("  ... > "))
    return "\n".join(lines)


def _line(prompt: str) -> str:
    try:
        line = input(prompt)
    except EOFError:
        raise InputError("the input ended before the last question, so there is no total.") from None
    if not sys.stdin.isatty():
        print(printable(line))
    return line
