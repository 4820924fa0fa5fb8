"""Where the log has led."""

from typing import NamedTuple

from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.memory import Key, Memory
from flashquiz.study.schedule.skills import Record, Skill


class Standing(NamedTuple):
    memories: dict[Key, Memory]
    suspended: set[Key]
    exams: dict[str, Exam]  # by namespace
    records: dict[Skill, Record]
    all_open: bool = False  # the student has named the levels that they want
