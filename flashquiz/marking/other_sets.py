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
    if re.fullmatch(r"20\d{6}|\d{4}20\d\d", named[2]):  # a date, in a name of the teacher's own
        return None
    raise InputError(
        f"these replies are for the set {named[2]}, and {paperwork.check} may have other numbers. "
        f"Put {name} beside them, so that the two can be compared.",
        replies,
    )


def require_same_paper(sat: Paperwork, paperwork: Paperwork, version: int, questions: Sequence[Question]) -> None:
    """A question's wording or its answer may differ, but not both, nor its numbers or its options."""
    before = list(sat.questions(version)) if version in sat.students else []
    rows = zip(before, questions, sat.record["questions"], paperwork.record["questions"], strict=False)
    is_same = [
        (old.given, old.options) == (new.given, new.options) and (was["id"] == now["id"] or old.answers == new.answers)
        for old, new, was, now in rows
    ]
    if len(before) != len(questions) or not all(is_same):
        which = f"question {is_same.index(False) + 1} of version" if False in is_same else "version"
        raise InputError(
            f"the replies are to this set, where {which} {version} is not as in the one that you named. "
            "Nothing was marked.",
            sat.path,
        )
