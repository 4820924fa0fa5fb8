"""The log as CSV."""

import csv
from pathlib import Path
from typing import TextIO

from flashquiz.files.spreadsheets import safe_cell
from flashquiz.study.history.log import History

_HEADER = b"id,event,time,day,namespace,card,side,grade,seconds,hints,reply,slip,advice,kind,level,code,given,undoes"
# The columns that follow those, in each version of the history.
_ADDED = (b"", b",checkpoints", b",checkpoints,guided,predicted", b",checkpoints,guided,predicted,anki")


def write_csv(history: History, file: TextIO) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(safe_cell, row) for row in history.log())


def is_ours(path: Path) -> bool:
    """Whether it is a log as any release wrote it. A spreadsheet that saves it changes its line ends or columns."""
    data = path.read_bytes()
    header = data.partition(b"\n")[0]
    return header in (_HEADER + added for added in _ADDED) and b"\r" not in data
