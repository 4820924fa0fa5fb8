"""Where the log has led."""

from typing import NamedTuple

from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.memory import Key, Memory


class Standing(NamedTuple):
    memories: dict[Key, Memory]
    suspended: set[Key]
    exams: dict[str, Exam]  # by namespace
