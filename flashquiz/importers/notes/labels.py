"""Telling a label from a sentence that merely starts with "Question" or "A"."""

import re
from typing import NamedTuple

from flashquiz.importers.notes.lines import Line

_LABEL = re.compile(
    r"""\s*+ (?:\#{1,6}[ ]++ | [-*>•][ ]++)? (?P<early>\*\*|__)? (?:\d{1,4}[.)][ ]*+)? (?P<open>\*\*|__|\*)?
        (?P<word> question | ques | front | q | cloze | c
                | (?:correct[ ])?answer | ans | back | solution | a )
        (?: [\s.]{0,2} \#? (?P<number> \d{1,6}+ (?:\.\d{1,3})?+ ) (?=[\s:：.)*_]|$) )?
        (?P<close>\*\*|__|\*)? (?P<mark> \s*+[:：](?!:) | [.)](?=[\s*_]|$) | [ ]++[-–—](?=\s) )?
        (?(mark)|(?=\s|$))""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile(r"^(?:Q|#)?\d{1,4}[.)]\s+")
_KINDS = dict.fromkeys(("question", "ques", "front", "q"), "question") | {"c": "cloze", "cloze": "cloze"}


class Label(NamedTuple):
    kind: str  # question, answer or cloze
    number: str
    rest: Line  # what follows it
    word: str = ""
    sure: bool = True  # or it is a label only where one is needed
    article: bool = False  # a bare "A", which may be the answer's first word


def find_labels(lines: list[Line]) -> dict[int, Label]:
    """The labels, by the index of their line."""
    found = [(at, label) for at, line in enumerate(lines) if (label := label_of(line))]
    found = [(at, label) for at, label in found if not _is_lettered_item(lines, at, label)]
    next_sure, kind = [], ""
    for _, label in reversed(found):
        next_sure.append(kind)
        kind = label.kind if label.sure else kind
    labels: dict[int, Label] = {}
    asking: Label | None = None
    for (at, label), following in zip(found, reversed(next_sure), strict=True):
        if label.sure or _is_needed(label, asking, following):
            in_sentence = label.article and not label.rest.text[:1].isupper()
            labels[at] = label._replace(rest=lines[at].after(0)) if in_sentence else label
            asking = label if label.kind == "question" else None
    return labels


def label_of(line: Line) -> Label | None:
    if not (match := _LABEL.match(line.mask)):
        return None
    word, mark = match["word"].lower(), (match["mark"] or "").strip()
    rest, closed = line.after(match.end()), bool(match["close"])
    if not closed and (bold := match["open"] or match["early"]):
        if closed := rest.mask.startswith(bold):
            rest = rest.after(len(bold))
        elif (end := rest.mask.find(bold)) >= 0:  # the bold goes on past the label
            text, mask = (each[:end] + each[end + len(bold) :] for each in (rest.text, rest.mask))
            rest = Line(line.number, text, mask)
    kind, colon = _KINDS.get(word, "answer"), mark in (":", "：")
    if word in ("front", "back", "cloze", "c") and not colon:
        return None
    if kind == "cloze" and (match["number"] or rest.text.startswith(("\\", "/"))):
        return None
    if word in ("a", "solution"):
        sure = colon and word == "a"
    else:
        sure = bool(mark or closed or not rest.text or (match["number"] and not rest.text[0].islower()))
        sure = sure and (word != "q" or bool(mark or match["number"]))
    article = word == "a" and not (mark or closed or match["number"])
    return Label(kind, match["number"] or "", rest, word, sure, article)


def without_label(text: str, kind: str) -> str:
    """Without a "Question 3:" or an "Answer:" at its start, nor a question's number."""
    first, newline, rest = text.partition("\n")
    label = label_of(Line(0, first, first))
    if label and label.sure and label.kind == kind and (label.rest.text or rest.strip()):
        return (label.rest.text + newline + rest).strip()
    return _NUMBER.sub("", text) if kind == "question" else text


def _is_needed(label: Label, asking: Label | None, following: str) -> bool:
    if label.kind == "answer":
        if asking is None or following == "answer":
            return False
        return not label.article or (asking.word == "q" and bool(asking.rest.text))
    text = label.rest.text
    awaits_text = asking is not None and not asking.rest.text
    return (following == "answer" and not awaits_text) or (text[:1].isupper() and text.endswith("?"))


def _is_lettered_item(lines: list[Line], at: int, label: Label) -> bool:
    """Whether "A." or "C:" belongs to a list, as shown by the B next to it."""
    if label.word not in ("a", "c") or label.number:
        return False
    near = lines[at + 1 : at + 3] if label.word == "a" else lines[max(0, at - 2) : at][::-1]
    neighbour = next((line.mask for line in near if line.mask), "")
    return bool(re.match(r"\s*(?:[-*] )?\**[Bb]\**[.):]", neighbour))
