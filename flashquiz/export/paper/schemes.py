"""The mark scheme of a version: all that a person needs to mark it, on one page."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from flashquiz.errors import InputError
from flashquiz.export.paper.contents import Run, Version
from flashquiz.export.paper.document import Document, Section
from flashquiz.export.paper.sets import columns_of
from flashquiz.export.paper.versions import Item
from flashquiz.messages import counted
from flashquiz.question.answers import Answer, Array, Grid, Number, Word, as_cells
from flashquiz.question.blocks import Block, Blocks, Bullets, Emphasis, Paragraph, Strong, para, titled
from flashquiz.question.credit import earned_of, mark_script, shares
from flashquiz.question.diagnosis import first_wrong_answer, likeliest_first
from flashquiz.question.model import Question, Slip
from flashquiz.question.rounding import decimal, exact

WRONG_ANSWERS = 2
FRACTION = 5  # characters; a longer one is no help to a marker
RANGES = 9  # cells; more would not fit

_LEGEND = (
    "Marks are in brackets. A step that follows from an earlier error earns its marks, "
    "and a right answer earns its steps. The total for a wrong answer supposes no other error."
)


def scheme_of(run: Run, version: Version) -> Document:
    sections = tuple(
        Section(f"Question {number}", tuple(_rows(number, item)), item.card, counted(item.marks, "mark"))
        for number, item in enumerate(version.sheet, 1)
    )
    return Document(
        run.title,
        f"Mark scheme, version {version.number}" if run.is_for_a_class else "Mark scheme",
        run.key_stamp(version.number),
        sections,
        student=str(version.student or ""),
        rubric=(f"{_LEGEND} There are {sum(item.marks for item in version.sheet)} in all.",),
        is_dense=True,
    )


def _rows(number: int, item: Item) -> Iterator[Block]:
    question = item.question
    columns, worth = columns_of(number, question), shares(question, item.marks)
    for checkpoint in question.checkpoints:
        shown = _with_range(checkpoint) if checkpoint in question.answers else _readable(checkpoint).shown()
        lead = f"{columns[checkpoint.label]} [{exact(worth[checkpoint.label])}]"
        yield from titled(lead, shown) if question.checkpoints[1:] else shown
    found: dict[str, Blocks] = {}
    for slip in likeliest_first(question):
        if len(found) < WRONG_ANSWERS and (row := _wrong_answer(question, item.marks, slip, columns)):
            found.setdefault(*row)
    if found:
        yield Bullets(tuple(found.values()))


def _readable(step: Answer) -> Answer:
    """A recipe's list or matrix has no room for a decimal beside a fraction such as 3264/151."""
    if isinstance(step, Array) and any(isinstance(it, Fraction) and len(exact(it)) > FRACTION for it in step.numbers()):
        return step.with_value(as_cells(map(float, row) for row in step.value))
    return step


def _with_range(answer: Answer) -> Blocks:
    shown = answer.shown()
    if isinstance(answer, Number) and isinstance(shown[0], Paragraph) and (accepted := _accepted(answer)):
        return (para(shown[0].text, f" (accept {accepted})"),)
    if isinstance(answer, Word) and (others := [it for it in answer.accept if it != answer.value]):
        return (*shown, para(f"Accept also: {'; '.join(others)}"))
    if isinstance(answer, Grid) and answer.terms <= RANGES:
        cells = answer.all_cells()
        if ranges := [f"{cell.label}: {accepted}" for cell in cells if (accepted := _accepted(cell))]:
            return (*shown, para(f"Accept {'; '.join(ranges)}."))
    return shown


def _accepted(number: Number) -> str:
    return " to ".join(decimal(end, number.digits + 1) for end in number.accepted_range() or ())


def _wrong_answer(question: Question, marks: int, slip: Slip, columns: dict[str, str]) -> tuple[str, Blocks] | None:
    """It is marked just as a script would be, so that the page and the command agree."""
    if not (found := first_wrong_answer(question, slip)):
        return None
    (right, wrong), values = found, question.slips[slip]
    typed = {it.label: it.with_value(values[it.label]).in_brief() for it in question.answers if it.label in values}
    for result in wrong.at_a_glance(right):
        with suppress(InputError):
            earned = exact(earned_of(question, marks, mark_script(question, typed)))
            where = f" for {columns[right.label]}" if question.answers[1:] else ""
            return result + where, (para(Strong(result), f"{where} earns {earned} of {marks}. ", Emphasis(slip.say)),)
    return None
