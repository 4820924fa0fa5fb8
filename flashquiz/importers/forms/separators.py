"""`term :: definition`, and a question and its answer with a `?` between them on a line of its own."""

import re
from itertools import count, groupby, pairwise

from flashquiz.deck import cloze
from flashquiz.importers.notes.lines import Line, joined
from flashquiz.importers.notes.topics import Topics
from flashquiz.importers.record import NotesFile, Reading, Record
from flashquiz.question import spans

_CLEAR = re.compile(r"(?<=[\s?]):{2,3}(?![:=])|(?<=[^:]):{2,3}(?=\s|$)")
_ANY = re.compile(r"(?<=[^:]):{2,3}(?![:=])")
_BULLET = re.compile(r"\s*(?:(?:[-*+•]|\d{1,4}[.)])\s+)?")
_HIGHLIGHT = re.compile(r"==[^\s=](?:[^=]*[^\s=])?==")
_DECK_TAG = re.compile(r"\s*(?:#[\w/-]+ +)*#flashcards?(?:/(\S+))?(?: +#[\w/-]+)*")


def read(source: NotesFile) -> Reading:
    names = f'"{source.separator}"' if source.separator else '"::" and "?"'
    reading = Reading(f"{names} separators", source.markup)
    if not (source.separator or re.search(r"::|^[ \t]*\?|#flashcard", source.text, re.MULTILINE)):
        return reading
    topics, separator = Topics(source.lines), _separator(source)
    reading.title, is_obsidian = topics.title, "#flashcard" in source.text
    for paragraph in _paragraphs(source.lines):
        mark = next((at for at, line in enumerate(paragraph) if _is_mark(line)), None)
        for at, line in enumerate(paragraph):
            before_mark = mark is not None and at >= mark - 1
            if not before_mark and (note := _pair(_with_gaps(line) if is_obsidian else line, separator, topics.tags)):
                reading.notes.append(note)
            elif not before_mark and _is_topic(line, topics):
                continue
            elif mark is None:
                reading.pass_over([line])
            else:
                reading.notes += _marked(paragraph[at:], topics.tags)
                break
    return reading


def _separator(source: NotesFile) -> re.Pattern[str]:
    """With no space by it, "::" may be part of a name. It separates only in notes that are written so."""
    if source.separator:
        return re.compile(re.escape(source.separator))
    masks = [line.mask for line in source.lines if line.mask and line.mask[0] != "#" and "{{" not in line.mask]
    clear = sum(bool(_CLEAR.search(mask.replace("?::", "x::"))) for mask in masks)
    tight = sum(bool(_ANY.search(mask)) for mask in masks) - clear
    if source.declared or "#flashcard" in source.text:
        return _ANY if tight >= clear or "#flashcard" in source.text else _CLEAR
    asking_headings = re.search(r"^#+ [^?\n]*+\?", source.text, re.MULTILINE)
    return _ANY if tight > clear and 2 * (tight + clear) > len(masks) and not asking_headings else _CLEAR


def _is_topic(line: Line, topics: Topics) -> bool:
    if heading := line.heading:
        topics.enter(*heading, line.number)
    elif (tag := _DECK_TAG.fullmatch(line.mask)) and tag[1]:
        topics.enter(0, tag[1], line.number)  # above every heading
    return bool(heading or tag)


def _with_gaps(line: Line) -> Line:
    """In Obsidian a ==highlight== is a gap."""
    if "==" not in line.mask or "::" in line.mask:
        return line
    numbers = count(1)
    text = spans.replaced_outside(line.text, _HIGHLIGHT, lambda it: cloze.marked(next(numbers), it[2:-2]))
    return Line(line.number, text, spans.masked(text))


def _is_mark(line: Line) -> bool:
    return line.mask.strip() in ("?", "??")


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines. A blank line next to a "?" ends nothing, unless the next run has its own."""
    paragraphs: list[list[Line]] = []
    for filled, group in groupby(lines, key=lambda line: bool(line.mask) and not line.is_rule):
        run = list(group)
        if not filled:
            continue
        answers = paragraphs and _is_mark(paragraphs[-1][-1]) and not any(map(_is_mark, run))
        if paragraphs and (_is_mark(run[0]) or (answers and not run[0].heading and "::" not in run[0].mask)):
            paragraphs[-1] += run
        elif paragraphs and _goes_on(paragraphs[-1], run):
            paragraphs[-1] += [run[0].before(0), *run]
        else:
            paragraphs.append(run)
    return paragraphs


def _goes_on(before: list[Line], run: list[Line]) -> bool:
    """A side that stops at a comma or a colon goes on past a blank line, as it must before a table."""
    is_one_card = any(map(_is_mark, before)) != any(map(_is_mark, run))
    is_text = not (run[0].heading or before[-1].heading or "::" in run[0].mask or "::" in before[-1].mask)
    return is_one_card and is_text and before[-1].mask.endswith((",", ":"))


def _marked(paragraph: list[Line], tags: tuple[str, ...]) -> list[Record]:
    """Where cards follow each other with no blank line, each later question is one line."""
    marks = [at for at, line in enumerate(paragraph) if _is_mark(line)]
    starts = [0, *(max(mark - 1, earlier + 1) for earlier, mark in pairwise(marks)), len(paragraph)]
    return [
        Record(
            paragraph[start].number,
            joined(paragraph[start:mark]).lstrip("# " if paragraph[start].level else ""),
            joined(paragraph[mark + 1 : end]),
            tags=tags,
            reverse="??" in paragraph[mark].mask,
        )
        for mark, (start, end) in zip(marks, pairwise(starts), strict=True)
    ]


def _pair(line: Line, separator: re.Pattern[str], tags: tuple[str, ...]) -> Record | None:
    bullet = _BULLET.match(line.mask)
    assert bullet  # every part of the pattern is optional
    line = line.after(bullet.end())
    if cloze.MARKER.search(line.mask):
        return Record(line.number, line.text, tags=tags)
    clearest = _CLEAR.search(line.mask) if separator is _ANY else None
    if not (found := clearest or separator.search(line.mask)):
        return None
    term, definition = line.before(found.start()).text, line.after(found.end()).text
    return Record(line.number, term, definition, tags=tags, reverse=found[0] == ":::")
