"""Lists of options, as multiple choice."""

import re
from string import ascii_lowercase

from flashquiz.importers.record import Record, paragraphs
from flashquiz.question import spans

_BOX = re.compile(r"\s*(?:[-*+]|\d+[.)]) +\[([ xX])\] +(?=\S)")
_LETTERED = re.compile(r"\s*(?:[-*] )?\(?([A-Za-z])[.):] +(?=\S)")
_ABOUT_OTHERS = re.compile(r"(?i:\b(?:above|options?)\b)|\b[A-E] (?:and|or|&) [A-E]\b")


def with_choices(note: Record) -> Record:
    if note.choices:
        return note if note.right else _keyed(note, note.choices)
    if "[" in note.answer and (boxed := _boxed(note, note.answer, note.question, "")):
        return boxed
    if "\n" not in note.question or note.cloze:
        return note
    return _boxed(note, note.question, "", note.answer) or _lettered(note)


def _boxed(note: Record, text: str, before: str, after: str) -> Record | None:
    """`- [x]` marks a right choice. Text above the list is part of the question, and text below is a note."""
    lines = text.split("\n")
    boxes = {at: box for at, mask in enumerate(spans.masked(text).split("\n")) if (box := _BOX.match(mask))}
    if len(boxes) < 2:
        return None
    starts = list(boxes)
    end = next((at for at in range(starts[-1] + 1, len(lines)) if not lines[at].startswith(" ")), len(lines))
    choices = tuple(
        "\n".join([lines[start][boxes[start].end() :], *map(str.strip, lines[start + 1 : stop])]).strip()
        for start, stop in zip(starts, [*starts[1:], end], strict=True)
    )
    right = tuple(at for at, box in enumerate(boxes.values()) if box[1] != " ")
    note = note._replace(
        question=paragraphs(before, "\n".join(lines[: starts[0]])),
        answer="",
        extra=paragraphs("\n".join(lines[end:]), after if right else "", note.extra),
        choices=choices,
        right=right,
    )
    if right:
        return note
    return _keyed(note._replace(answer=after), choices) if after else note._replace(fault="no choice has an [x].")


def _lettered(note: Record) -> Record:
    """A question that ends in a), b), c), with one of them as its answer."""
    lines = note.question.split("\n")
    start = next((at for at, line in enumerate(lines) if at and _LETTERED.match(line)), len(lines))
    items = [_LETTERED.match(line) for line in lines[start:] if line]
    letters = "".join(item[1].lower() if item else "?" for item in items)
    if len(letters) < 2 or not ascii_lowercase.startswith(letters):
        return note
    choices = tuple(item.string[item.end() :] for item in items if item)
    keyed = _keyed(note._replace(question="\n".join(lines[:start]).strip()), choices)
    # Choices are shuffled when asked, so "all of the above" must stay in a list that is not.
    return note if keyed.fault or any(map(_ABOUT_OTHERS.search, choices)) else keyed


def _keyed(note: Record, choices: tuple[str, ...]) -> Record:
    """The note with its answer found among the choices, by its text or by its letter."""
    key, _, rest = (note.answer, "", "") if note.answer in choices else note.answer.partition("\n")
    names = [choice.casefold() for choice in choices]
    letters = dict(zip(ascii_lowercase, choices, strict=False))
    key = key.casefold()
    item = _LETTERED.match(key)
    if key in names:
        right = [note.answer if note.answer in choices else choices[names.index(key)]]
    elif item and letters.get(item[1], "").casefold() == key[item.end() :]:
        right = [letters[item[1]]]
    else:
        right = [letters.get(letter, "") for letter in re.split(r"[,;&]? and |[,;& ]+", key.strip("*(). "))]
    if not all(right):
        return note._replace(fault=note.fault or "its answer is not among its choices.")
    kept = tuple(dict.fromkeys(filter(None, choices)))
    places = tuple(sorted({kept.index(choice) for choice in right}))
    return note._replace(answer="", choices=kept, right=places, extra=paragraphs(rest, note.extra))
