"""Marking what one student wrote. Whatever cannot be read is left for the teacher, and never scored 0."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.export.paper.roster import Student
from flashquiz.export.paper.sets import columns_of
from flashquiz.messages import brief
from flashquiz.question.answers import Answer, Choice, Items, Number, Word
from flashquiz.question.blocks import plain
from flashquiz.question.credit import earned_of, mark_script, shares
from flashquiz.question.judging import judge
from flashquiz.question.marking import Marking
from flashquiz.question.model import Question
from flashquiz.question.rounding import exact

_MARK = r"(?P<whole>\d{1,4}(?:[.,]\d{1,4})?)? ?(?P<half>½)?"
_BY_HAND = re.compile(rf"{_MARK}(?: *(?:/|of|out of) *(?P<most>\d+))?(?: *marks?)?", re.IGNORECASE)
_DECIDED = re.compile(rf"{_MARK} *marks?", re.IGNORECASE)
_ASIDE = re.compile(r"\?+|illegible|unreadable|unclear|see (?:back|over|script)\w*", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?([/.-])\d\d?\1(?:19|20)\d\d|\d\d?[-. ]+[A-Z][a-z]{2}|[A-Z][a-z]{2}[- ]\d\d")


class Result(NamedTuple):
    """One question of one script. It has either marks `earned` or a `doubt`."""

    number: int
    question: Question
    marks: int
    typed: Mapping[str, str]  # by checkpoint
    earned: Fraction | None
    marking: Marking | None = None  # unless a person gave the marks
    doubt: str = ""


class Script(NamedTuple):
    student: Student
    version: int
    line: int
    results: list[Result]

    @property
    def total(self) -> Fraction | None:
        earned = [result.earned for result in self.results if result.earned is not None]
        return sum(earned, Fraction(0)) if len(earned) == len(self.results) else None


def marked(number: int, question: Question, marks: int, cells: Mapping[str, str]) -> Result:
    """`cells` holds the replies by their columns."""
    columns = columns_of(number, question)
    typed = {label: text for label, column in columns.items() if (text := cells.get(column, "").strip())}
    for answer in question.answers:
        if isinstance(answer, Choice) and answer.label in typed:
            typed[answer.label] = _as_letter(answer, typed[answer.label])
    unmarked = Result(number, question, marks, typed, None)
    try:
        if not question.answers[-1].is_typed:
            return unmarked._replace(earned=_given_marks(typed.get("", ""), marks))
        part = {it.label: question.part_of(it) for it in question.checkpoints}
        worth = shares(question, marks)
        decided = {
            part[label]: _given_marks(text, sum((worth[it] for it in part if part[it] == part[label]), Fraction(0)))
            for label, text in typed.items()
            if _DECIDED.fullmatch(text)
        }
        if len(decided) == len(question.answers):
            return unmarked._replace(earned=sum(decided.values(), Fraction(0)))
        left = {label: text for label, text in typed.items() if part[label] not in decided}
        for column in cells.keys() - columns.values():
            if cells[column] and re.match(rf"Q{number}(?!\d)", column):
                raise InputError(f"this version has no {column}.")
        for checkpoint in question.checkpoints:
            if checkpoint.label in left:
                _require_clear(question, checkpoint, typed[checkpoint.label], columns[checkpoint.label])
        marking = mark_script(question, left)
    except InputError as error:
        return unmarked._replace(doubt=error.message)
    marking = replace(marking, credited=tuple(label for label in marking.credited if part[label] not in decided))
    return unmarked._replace(earned=earned_of(question, marks, marking) + sum(decided.values()), marking=marking)


def _as_letter(choice: Choice, text: str) -> str:
    """A student may copy out an option. A sheet has letters and no numbers, so "2" is first of all an option's text."""
    with suppress(InputError):
        choice.read(text)
        if not re.search(r"\d", text):
            return text
    options = {key: plain(option) for key, option in zip(choice.keys, choice.options, strict=True)}
    found = [key for key, option in options.items() if option == text]
    found = found or [key for key, option in options.items() if _words(option) == _words(text)]
    return found[0] if len(found) == 1 else text


def _words(text: str) -> list[str]:
    return text.casefold().replace("−", "-").removesuffix(".").split()


def _given_marks(text: str, most: int | Fraction) -> Fraction:
    found = _BY_HAND.fullmatch(text)
    if found and (found["whole"] or found["half"]) and found["most"] in (None, str(most)):
        value = Fraction((found["whole"] or "0").replace(",", ".")) + Fraction(bool(found["half"]), 2)
        if value <= most:
            return value
    raise InputError(f"it needs a mark from 0 to {exact(most)}" + (f', and has "{text[:40]}".' if text else "."))


def _is_doubtful(answer: Answer, reply: Any) -> bool:
    """It may be right, but misspelt, cut short, or set out in a way that was misread."""
    is_cut_short = isinstance(answer, Word) and reply.isalpha() and answer.value.casefold().startswith(reply.casefold())
    is_misread = isinstance(answer, Items) and len(answer.wrong_parts(reply)) >= answer.terms
    return bool(
        answer.is_arguable(reply) or answer.objection(reply) or answer.typo(reply) or is_cut_short or is_misread
    )


def _require_clear(question: Question, checkpoint: Answer, text: str, column: str) -> None:
    try:
        if len(text) > limits.REPLY_CHARACTERS:
            raise InputError("It is too long.")
        if _DATE.fullmatch(text) and isinstance(checkpoint, Number | Word) and not _DATE.match(str(checkpoint.value)):
            raise InputError("A spreadsheet may have made this date from a fraction. Type an apostrophe before it.")
        if _ASIDE.fullmatch(text) and text != checkpoint.value:
            raise InputError("That seems to be a note of yours.")
        reply = checkpoint.read(text)
        if checkpoint not in question.answers or checkpoint.accepts(reply):
            return
        if _is_doubtful(checkpoint, reply) and not judge(question, question.answers.index(checkpoint), reply).mistake:
            raise InputError(checkpoint.objection(reply) or f'It may mean "{checkpoint.in_brief()[:60]}".')
    except InputError as error:
        advice = f"Their options were {_listed(checkpoint)}." if isinstance(checkpoint, Choice) else ""
        raise InputError(f'{column} has "{" ".join(text.split())[:60]}". {error.message} {advice}'.rstrip()) from None


def _listed(choice: Choice) -> str:
    return ", ".join(f'{key}) "{brief(plain(it), 30)}"' for key, it in zip(choice.keys, choice.options, strict=True))
