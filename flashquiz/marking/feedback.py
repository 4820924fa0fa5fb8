"""What a student is told of their script. It holds nothing of anyone else's."""

from collections.abc import Iterator
from dataclasses import replace

from flashquiz.export.paper.document import Document, Section
from flashquiz.export.paper.sets import Paperwork
from flashquiz.export.paper.tables import narrowed
from flashquiz.marking.scripts import Result, Script
from flashquiz.problems.working import working_for
from flashquiz.question.answers import Answer
from flashquiz.question.answers.choice import letter
from flashquiz.question.blocks import Block, Blocks, Emphasis, Quote, Strong, para, titled
from flashquiz.question.model import Mistake, Question
from flashquiz.question.rounding import exact
from flashquiz.question.solution import answer_blocks


def score(result: Result) -> str:
    return "not yet marked" if result.earned is None else f"{exact(result.earned)} of {result.marks}"


def feedback_for(paperwork: Paperwork, script: Script) -> Document:
    sections = tuple(Section(f"Question {it.number}", explained(it), marks=score(it)) for it in script.results)
    total = "Some of it is still to be marked."
    if script.total is not None:
        total = f"You scored {exact(script.total)} of {sum(paperwork.marks)}."
    stamp, student = f"Set {paperwork.check}", str(script.student)
    return Document(paperwork.title, "Feedback", stamp, sections, student=student, rubric=(total,), is_dense=True)


def explained(result: Result) -> Blocks:
    if result.earned is None:
        return ()
    if result.earned == result.marks:
        return (para("Right."),)
    if not (result.marking and result.typed):
        return titled("Not answered. The answer:" if result.marking else "A full answer:", _answers(result.question))
    return tuple(_losses(result))


def _answers(question: Question) -> Blocks:
    """Parts go by the letters that they have on the sheet."""
    if not question.answers[1:]:
        return answer_blocks(question)
    shown = (replace(answer, label="").shown() for answer in question.answers)
    return tuple(block for at, blocks in enumerate(shown) for block in titled(f"({letter(at)})", blocks))


def _losses(result: Result) -> Iterator[Block]:
    question, marking = result.question, result.marking
    assert marking
    step = next((it for it in question.checkpoints if it.label == marking.first_wrong), None)
    for at, answer in enumerate(question.answers):
        name, outcome = (f"({letter(at)}) " if question.answers[1:] else ""), marking.outcomes[answer.label]
        if outcome == "right":
            yield para(Strong(name), "Right.") if name else para("Your final answer is right.")
        elif outcome == "blank":
            said = "Marked by hand." if answer.label in result.typed else "Not answered."
            yield from titled(f"{name}{said}", replace(answer, label="").shown())
        else:
            yield from _corrected(name, answer, result.typed[answer.label])
        if outcome == "followed":
            yield para("It follows from your earlier error, so it earned its marks.")
        if step and question.answers[question.part_of(step)] is answer:
            yield from _first_error(result, step, marking.mistake)
    if any(marking.outcomes[it.label] == "followed" for it in question.checkpoints if it not in question.answers):
        yield para("The steps that followed from that error earned their marks.")


def _first_error(result: Result, step: Answer, mistake: Mistake | None) -> Iterator[Block]:
    if step not in result.question.answers:
        verb = "was" if step.label in result.typed else "seems to be"
        yield para(Strong(f"The first wrong step {verb} this one."), " It should be:")
        yield from step.shown()
    if working := working_for(step.label, result.question.steps):
        yield Quote(narrowed(working))
    if mistake:
        yield para(Emphasis(f"Likely cause. {mistake.say}"))


def _corrected(name: str, answer: Answer, text: str) -> Blocks:
    line, more = replace(answer, label="").correction(answer.read(text))
    lead = [Strong(name)] if name else []
    said = para(*lead, f"You gave {' '.join(text.split())[:200]}. ", line)
    return (said, *replace(answer, label="").shown()) if more else (said,)
