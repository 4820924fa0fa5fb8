"""The `mark` command."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from flashquiz.cli.options import Json
from flashquiz.cli.output import progress, tell
from flashquiz.errors import InputError
from flashquiz.messages import counted, printable


def register(app: typer.Typer) -> None:
    app.command()(mark)


def mark(
    set_file: Annotated[Path, typer.Argument(metavar="SET", help="The file ending in -key.json that worksheet wrote.")],
    replies: Annotated[
        Path | None, typer.Argument(metavar="REPLIES", help="A class's replies. Default: type one script.")
    ] = None,
    version: Annotated[int | None, typer.Option(metavar="N", help="The version of the script to type.")] = None,
    student: Annotated[str | None, typer.Option(metavar="NAME", help="Or whose it is, by name or number.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For a class's files. Default: beside the set.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Mark a printed paper, or a whole class, with errors carried forward."""
    from flashquiz.export.paper.sets import read_set
    from flashquiz.marking import keyboard, report
    from flashquiz.marking.replies import Class, mark_class
    from flashquiz.marking.results import write_results

    paperwork = read_set(set_file)
    if replies and (version is not None or student):
        raise InputError("each row of the replies has its own version. Leave out --version and --student.")
    if out and not replies:
        raise InputError("one script writes no files. Name the replies, or leave out --out.")
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        if replies:
            marked = mark_class(paperwork, replies, progress)
            written = write_results(paperwork, marked, out or set_file.parent, progress)
            lines = [report.summary(paperwork, marked), f"Marks:    {written.marks}", f"Report:   {written.report}"]
            lines += [f"Feedback: {written.feedback}", f"To print: {written.to_print}"] if written.to_print else []
            lines += [f"No script was marked for {counted(len(marked.absent), 'student')}."] if marked.absent else []
            print(printable("\n".join(lines)), flush=True)
        else:
            marked = Class([keyboard.mark_one(paperwork, keyboard.version_for(paperwork, version, student))], [], [])
    if marked.doubts:
        tell('These have no mark yet. Mend each cell, or type its marks there, as in "2 marks", and run this again.')
        tell("\n".join(map(str, marked.doubts)))
    if as_json:
        print(json.dumps(report.record_of(paperwork, marked)))
