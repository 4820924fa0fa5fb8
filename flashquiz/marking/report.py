"""What the teacher is told: marks for a gradebook, and how the class did."""

import statistics
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from flashquiz.export.paper.document import Document, Section
from flashquiz.export.paper.sets import Paperwork
from flashquiz.files.spreadsheets import as_csv
from flashquiz.marking.replies import Class
from flashquiz.marking.scripts import Result, Script
from flashquiz.messages import counted
from flashquiz.question.blocks import Bullets, Strong, Table, para
from flashquiz.question.plot import Axis, Plot, bands, bar
from flashquiz.question.rounding import exact

SLIPS = 8
BARS = 20  # to a chart


def record_of(paperwork: Paperwork, marked: Class) -> dict[str, Any]:
    return {
        "set": paperwork.check,
        "title": paperwork.title,
        "marks": paperwork.marks,
        "scripts": list(map(_script, marked.scripts)),
        "absent": [student._asdict() for student in marked.absent],
        "to_check": [{"line": doubt.line, "message": doubt.message} for doubt in marked.doubts],
    }


def _script(script: Script) -> dict[str, object]:
    questions = [
        {
            "earned": _number(result.earned),
            "first_wrong": result.marking and result.marking.first_wrong,
            "slip": result.marking and result.marking.mistake and result.marking.mistake.slip,
        }
        for result in script.results
    ]
    return script.student._asdict() | {
        "version": script.version,
        "total": _number(script.total),
        "questions": questions,
    }


def _number(marks: Fraction | None) -> float | None:
    if marks is None:
        return None
    return int(marks) if marks.denominator == 1 else float(marks)


def gradebook(record: dict[str, Any]) -> bytes:
    """A total is left empty, and not understated, while any of its questions has no mark."""
    questions, out_of = [f"Q{number}" for number in range(1, len(record["marks"]) + 1)], sum(record["marks"])
    rows: list[list[object]] = [["name", "number", "version", *questions, "total", "out of", "note"]]
    for it in record["scripts"]:
        earned = [question["earned"] for question in it["questions"]]
        unsettled = " ".join(name for name, marks in zip(questions, earned, strict=True) if marks is None)
        rows.append(
            [it["name"], it["number"], it["version"], *earned, it["total"], out_of, unsettled and f"check {unsettled}"]
        )
    rows += [
        [it["name"], it["number"], *[""] * (len(questions) + 2), out_of, "no script marked"] for it in record["absent"]
    ]
    return as_csv(rows)


def summary(paperwork: Paperwork, marked: Class) -> str:
    text = f"Marked {counted(len(marked.scripts), 'script')} of a paper worth {counted(sum(paperwork.marks), 'mark')}."
    if totals := [script.total for script in marked.scripts if script.total is not None]:
        mean, median = round(statistics.mean(totals), 1), statistics.median(totals)
        which = f"Of the {len(totals)} that are complete, the" if len(totals) < len(marked.scripts) else "The"
        text += f" {which} mean is {exact(mean)}, the median {exact(median)},"
        text += f" and the range {exact(min(totals))} to {exact(max(totals))}."
    return text


def report_of(paperwork: Paperwork, marked: Class) -> Document:
    sections = tuple(_sections(marked))
    return Document(
        paperwork.title,
        "Class report",
        f"Set {paperwork.check}",
        sections,
        rubric=(summary(paperwork, marked),),
        is_dense=True,
    )


def _sections(marked: Class) -> Iterator[Section]:
    by_question = zip(*(script.results for script in marked.scripts), strict=True)
    settled = [found for results in by_question if (found := [it for it in results if it.earned is not None])]
    if settled:
        charts = (_chart(settled[first : first + BARS]) for first in range(0, len(settled), BARS))
        header = ("", "out of", "mean", "full marks", "none", "blank")
        yield Section("How each question went", (*charts, Table(header, tuple(map(_row, settled)), labelled=True)))
    made = [(it.number, it.marking.mistake) for each in settled for it in each if it.marking and it.marking.mistake]
    advice = {(number, mistake.slip): mistake.say.partition(" Or else: ")[0] for number, mistake in made}
    if slips := Counter((number, mistake.slip) for number, mistake in made).most_common(SLIPS):
        items = ((para(Strong(f"Q{key[0]}, {counted(count, 'student')}. "), advice[key]),) for key, count in slips)
        yield Section("The commonest slips", (Bullets(tuple(items)),))
    if marked.doubts:
        items = ((para(f"Line {doubt.line}: {doubt.message}"),) for doubt in marked.doubts)
        yield Section("For you to settle", (Bullets(tuple(items)),))
    if marked.absent:
        yield Section("No script marked", (para("; ".join(map(str, marked.absent))),))


def _mean(results: list[Result]) -> float:
    return statistics.fmean(result.earned or 0 for result in results)


def _row(results: list[Result]) -> tuple[str, ...]:
    full, none = (sum(it.earned == marks for it in results) for marks in (results[0].marks, 0))
    cells = (results[0].marks, f"{_mean(results):.1f}", full, none, sum(not it.typed for it in results))
    return f"Q{results[0].number}", *map(str, cells)


def _chart(questions: list[list[Result]]) -> Plot:
    shares = [100 * _mean(results) / results[0].marks for results in questions]
    return Plot(
        Axis("mean share of the marks, in %", 0, 100, tuple((float(it), str(it)) for it in range(0, 101, 20))),
        bands("", [f"Q{results[0].number}" for results in questions]),
        tuple(bar(at, 0, share) for at, share in enumerate(shares)),
    )
