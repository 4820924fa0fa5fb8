"""Moodle's types of question as cards, whichever of its two formats they came in."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from flashquiz.deck import cloze
from flashquiz.importers.record import Record, paragraphs

_EMBEDDED = re.compile(r"\{\d*:[A-Z_]+:((?:\\.|[^\\{}])*+)\}")
_OPTION = re.compile(r"\s*(?:(=)|%(-?[\d.]+)%)?((?:\\.|&#|[^\\#])*)", re.DOTALL)  # feedback follows a #
_RANGE = re.compile(r"([-+]?\.?\d[-+\d.,eE]{0,40}?) *\.\. *([-+]?\.?\d[-+\d.,eE]*)")


class Option(NamedTuple):
    text: str
    credit: float  # from -100 to 100
    feedback: str = ""
    tolerance: str = ""


def unsupported(note: Record, sort: str) -> Record:
    return note._replace(fault=f"Moodle's type {sort} has no counterpart here.")


def choice(note: Record, options: Sequence[Option], *, takes_one: bool) -> Record:
    right = _best(options) if takes_one else [each for each in options if each.credit > 0]
    if not right:
        return note._replace(fault="none of its choices is right.")
    if takes_one and len(right) > 1:  # any one will do, which our choices cannot say
        line_break = "<br>" if note.markup == "html" else "\n"
        question = note.question + "".join(f"{line_break}- {each.text}" for each in options)
        return _explained(note._replace(question=question, answer=" or ".join(each.text for each in right)), right)
    texts = tuple(dict.fromkeys(each.text for each in options if each.text))
    places = tuple(at for at, text in enumerate(texts) if any(each.text == text for each in right))
    return _explained(note._replace(choices=texts, right=places), right)


def true_or_false(note: Record, is_true: bool, feedback: str) -> Record:
    extra = paragraphs(feedback, note.extra)
    return note._replace(choices=("True", "False"), right=(0 if is_true else 1,), shuffle=False, extra=extra)


def typed(note: Record, options: Sequence[Option]) -> Record:
    """One with a tolerance or a wildcard is left to the student to judge, since typing it would mark some wrong."""
    if not (right := _best(options)):
        return note
    shown = [_with_latitude(each) for each in right]
    if any(text != each.text or "*" in text for text, each in zip(shown, right, strict=True)):
        return _explained(note._replace(answer=" or ".join(shown)), right[:1])
    others = tuple(each.text for each in right[1:])
    return _explained(note._replace(answer=right[0].text, accept=others, typed=True), right[:1])


def matching(note: Record, pairs: Sequence[tuple[str, str]]) -> Iterator[Record]:
    """A card for each pair. One with nothing on its left is only a decoy."""
    gap = "<br><br>" if note.markup == "html" else "\n\n"
    for left, right in pairs:
        if left.strip():
            yield note._replace(question=f"{note.question}{gap}{left}".strip(), answer=right, name="")


def embedded(note: Record) -> Record:
    """Each {1:SHORTANSWER:=like this} is a gap."""
    numbers = count(1)

    def as_gap(found: re.Match[str]) -> str:
        options = [_OPTION.match(each) for each in re.split(r"(?<!\\)~", found[1])]
        right = [each[3].strip() for each in options if each and (each[1] or (each[2] or "").startswith("100"))]
        text = re.sub(r"\\(.)", r"\1", " / ".join(right))
        if ":N" in found[0][: found.start(1) - found.start()]:  # a number, and its tolerance
            text = re.sub(r":0*\.?0*(?= |$)", "", text).replace(":", " ± ")
        return cloze.marked(next(numbers), text)

    return note._replace(question=_EMBEDDED.sub(as_gap, note.question), cloze=True)


def category(path: str) -> tuple[str, ...]:
    """The last part, as a tag. The first are Moodle's own."""
    parts = [part for part in path.split("/") if part.strip() and part != "top" and not part.startswith("$")]
    return tuple(part for part in parts[-1:] if not part.startswith("Default for"))


def _with_latitude(option: Option) -> str:
    if option.tolerance.strip("0.,"):
        return f"{option.text} ± {option.tolerance}"
    return f"{ends[1]} to {ends[2]}" if (ends := _RANGE.fullmatch(option.text)) else option.text


def _best(options: Sequence[Option]) -> list[Option]:
    most = max((each.credit for each in options), default=0)
    return [each for each in options if each.credit == most > 0]


def _explained(note: Record, right: Sequence[Option]) -> Record:
    """Feedback of a word or two is only praise."""
    said = [each.feedback for each in right if len(each.feedback.split()) > 3]
    return note._replace(extra=paragraphs(*dict.fromkeys(said), note.extra))
