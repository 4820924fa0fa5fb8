"""Writing the files of a class that has been marked."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flashquiz import files
from flashquiz.cores import on_all_cores
from flashquiz.export.paper import pdf
from flashquiz.export.paper.images import Images, without_images
from flashquiz.export.paper.printing import Printer, distinct_slugs
from flashquiz.export.paper.sets import ENDING, Paperwork
from flashquiz.marking.feedback import feedback_for
from flashquiz.marking.replies import Class
from flashquiz.marking.report import gradebook, record_of, report_of
from flashquiz.messages import Progress


class Results(NamedTuple):
    marks: Path
    report: Path
    feedback: Path  # the folder
    to_print: Path | None


def write_results(paperwork: Paperwork, marked: Class, out: Path, progress: Progress) -> Results:
    stem, record = paperwork.path.name.removesuffix(ENDING).removesuffix(".json"), record_of(paperwork, marked)
    names = distinct_slugs([f"{it.student.number} {it.student.name}" for it in marked.scripts])
    with files.batch(out) as batch:
        batch.file(f"{stem}-marks.csv", _is_untouched).write_bytes(gradebook(record))
        batch.file(f"{stem}-marks.json", lambda path: bool(_gradebook_of(path))).write_text(
            json.dumps(record, indent=1)
        )
        printer = Printer(batch, paperwork.format if pdf.available() else "md", paperwork.paper, Images())
        printed = on_all_cores(
            lambda script: printer.printed(without_images(feedback_for(paperwork, script))),
            marked.scripts,
            is_long=len(names) > 10,
        )
        pages = list(progress(printed, len(names), "Printing"))
        for name, page in zip(names, pages, strict=True):
            printer.write(f"{stem}-feedback/{name}", page)
        to_print = printer.write(f"{stem}-feedback-to-print", *pages) if pages else None
        report = printer.write(f"{stem}-report", printer.printed(report_of(paperwork, marked)))
    return Results(out / f"{stem}-marks.csv", report, out / f"{stem}-feedback", to_print)


def _is_untouched(marks: Path) -> bool:
    """A teacher may have changed a mark there."""
    return marks.read_bytes() == _gradebook_of(marks.with_suffix(".json"))


def _gradebook_of(record: Path) -> bytes | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return gradebook(json.loads(record.read_bytes()))
    return None
