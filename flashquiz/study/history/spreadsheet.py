"""The log as CSV."""

import csv
import re
from pathlib import Path
from typing import TextIO

from flashquiz.messages import printable
from flashquiz.study.history.log import History

_HEADER = b"id,event,time,day,namespace,card,side,grade,seconds,hints,reply,slip,advice,kind,level,code,given,undoes"
_FORMULA = re.compile(r"(?!-[\d.]+\Z)(\s*[=+\-@]|[\t\r])")


def write_csv(history: History, file: TextIO) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_safe, row) for row in history.log())


def is_ours(path: Path) -> bool:
    """Whether it is a log as any release wrote it. A spreadsheet that saves it changes its line ends or columns."""
    data = path.read_bytes()
    header = data.partition(b"\n")[0]
    return (
        header in (_HEADER, _HEADER + b",checkpoints", _HEADER + b",checkpoints,guided,predicted") and b"\r" not in data
    )


def _safe(cell: object) -> object:
    """Text that a spreadsheet will not run as a formula, nor a terminal as an escape code."""
    if not isinstance(cell, str):
        return cell
    return f"'{printable(cell)}" if _FORMULA.match(cell) else printable(cell)
