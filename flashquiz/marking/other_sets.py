"""Replies that were written for another set, as after a correction. They count only for the same papers."""

import re
from collections.abc import Sequence
from pathlib import Path

from flashquiz.errors import InputError
from flashquiz.export.paper.sets import ENDING, Paperwork, if_a_set
from flashquiz.question.model import Question


def set_behind(replies: Path, paperwork: Paperwork) -> Paperwork | None:
    """The set that the file's name gives, if that is another one."""
    named = re.match(r"(.*-([0-9a-f]{8}))-replies", replies.name)
    if not named or named[2] == paperwork.check:
        return None
    name = named[1] + ENDING
    if other := if_a_set(replies.with_name(name)) or if_a_set(paperwork.path.with_name(name)):
        return other
    raise InputError(
        f"these replies are for the set {named[2]}, and {paperwork.check} may have other numbers. "
        f"Put {name} beside them, so that the two can be compared.",
        replies,
    )


def require_same_paper(sat: Paperwork, version: int, questions: Sequence[Question]) -> None:
    """The answers and the wording may differ, but not the numbers or the options."""
    before = list(sat.questions(version)) if version in sat.students else []
    is_same = [
        (old.given, old.options) == (new.given, new.options) for old, new in zip(before, questions, strict=False)
    ]
    if len(before) != len(questions) or not all(is_same):
        which = f"question {is_same.index(False) + 1} of version" if False in is_same else "version"
        raise InputError(
            f"the replies are to this set, where {which} {version} is not as in the one that you named. "
            "Nothing was marked.",
            sat.path,
        )
