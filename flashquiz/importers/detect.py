"""Finding the form of a text."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from flashquiz import limits
from flashquiz.errors import InputError, suggestion
from flashquiz.importers.forms import (
    anki_text,
    delimited,
    folds,
    gift,
    headings,
    labels,
    logseq,
    mochi,
    moodle_xml,
    separators,
)
from flashquiz.importers.notes.lines import declared_title
from flashquiz.importers.record import NotesFile, Reading, too_many_cards
from flashquiz.importers.tables.columns import TITLE_ROWS
from flashquiz.importers.tables.rows import named
from flashquiz.question import spans

LONGEST_LINE = 100 * limits.FIELD_CHARACTERS  # Anki can hold a whole picture in a field

FORMS: dict[str, Callable[[NotesFile], Reading]] = {
    "labels": labels.read,
    "separators": separators.read,
    "headings": headings.read,
    "folds": folds.read,
    "mochi": mochi.read,
    "logseq": logseq.read,
    "csv": delimited.read,
    "anki": anki_text.read,
    "gift": gift.read,
    "moodle": moodle_xml.read,
}
_OTHER_NAMES = {"details": "folds", "xml": "moodle", "tsv": "csv", "quizlet": "csv"}
_WITH_SEPARATORS = ("separators", "csv", "anki")
_BY_SUFFIX = {".csv": "csv", ".tsv": "csv", ".gift": "gift"}
_BY_MARKS = {"moodle": moodle_xml.MARKS, "mochi": mochi.MARKS, "logseq": logseq.MARKS, "gift": gift.MARKS}

_MARKDOWN = re.compile(
    r"(?<![\w*)])\*\*[^\W_][^*\n]*+(?<! )\*\*(?![\w(])|^#{2,6} \w|^```|^\|? ?:?-{3,}+:? ?\||\]\(http|!\[",
    re.MULTILINE,
)
# Counting the first of these that a file uses refuses far too many cards, without reading them all.
_CARD_MARKS = (
    r"\n(?:Q|Question)\b",
    r"\n(?:#+ |\*\*)[^\n?]*+\?",
    r"\n## ",
    r"\n\?\n",
    "::.*",
    r'\n[^\n\t,;"]++[\t,;]\w[^\n"]*+(?=\n)',
)
_ASKING_HEAD = re.compile(r"^(?:#+ |\*\*)[^?\n]*+\?", re.MULTILINE)


def read_notes(
    text: str, suffix: str = "", form: str | None = None, separator: str | None = None, has_header: bool | None = None
) -> Reading:
    """The notes in a text, read in the form that is named or else in the one that fits best."""
    _refuse_too_much(text)
    text = _without_traces_of_pasting(text)
    is_markdown = suffix in (".md", ".markdown") or _MARKDOWN.search(text)
    source = NotesFile(
        text, "markdown" if is_markdown else "plain", separator and named(separator), has_header=has_header
    )
    if form := form or _evident_form(source, suffix):
        reading = FORMS[form](replace(source, declared=True))
    else:
        reading = _best(source)
    reading.source = text
    reading.title = declared_title(text) or reading.title or _first_line_as_title(text, reading)
    return reading


def checked_options(form: str | None, separator: str | None) -> str | None:
    """The form's own name, once the options are known to make sense."""
    name = form and _OTHER_NAMES.get(form.lower(), form.lower())
    if name is not None and name not in FORMS:
        raise InputError(f'there is no form "{form}". {suggestion(name, FORMS)}')
    if separator is not None and (not separator or "\n" in separator or '"' in separator):
        raise InputError('a separator is "tab", or one or more characters other than a quote.')
    if separator and name and name not in _WITH_SEPARATORS:
        raise InputError(f"the form {name} has no separator. Leave one of the two options out.")
    return name


def _refuse_too_much(text: str) -> None:
    if text.count("\n") > limits.NOTE_LINES:
        raise InputError(f"the file has more than {limits.NOTE_LINES:,} lines. Split it.")
    if len(text) > LONGEST_LINE and (line := re.search(f"^.{{{LONGEST_LINE + 1}}}", text, re.MULTILINE)):
        number = text.count("\n", 0, line.start()) + 1
        raise InputError(f"this line is over {LONGEST_LINE:,} characters long. Shorten it.", line=number)
    mark = next((mark for mark in _CARD_MARKS if re.search(mark, text[:10_000])), None)
    if mark and next(islice(re.finditer(mark, text), limits.CARDS + TITLE_ROWS, None), None):
        raise InputError(too_many_cards())


def _without_traces_of_pasting(text: str) -> str:
    """No-break spaces between words, a terminal's colours, and a fence round it all. Lines stay in place."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", re.sub(r"\xa0(?<=\S\xa0)", " ", text))
    fenced = re.fullmatch(r"(\s*+)```\w*+(\n.*\n)```\s*+", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced and text.count("```") == 2 else text


def _evident_form(source: NotesFile, suffix: str) -> str | None:
    if anki_text.HEADER.match(source.text) and not re.match(r"\s*# ", source.text):
        return "anki"
    if source.separator:
        return "separators" if source.separator == "::" else "csv"
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    start = source.text[:100_000]
    outside_code = spans.masked(start) if "```" in start else start
    return next((form for form, marks in _BY_MARKS.items() if marks.search(outside_code)), None)


def _best(source: NotesFile) -> Reading:
    """Labels and separators are put there on purpose. Headings, commas and dashes occur in any text."""
    marked, folded = max(labels.read(source), separators.read(source), key=_cards), folds.read(source)
    in_folds = sum(len(note.answer) for note in folded.notes)
    marked_cards, asking_heads = _cards(marked), len(_ASKING_HEAD.findall(source.text))
    if 2 * _cards(folded) > max(marked_cards, asking_heads) or 3 * in_folds > len(source.text):
        return folded
    if marked_cards > max(len(marked.unread), asking_heads):
        return marked
    headed, table = headings.read(source), delimited.read(source)
    if marked_cards >= max(_questions(headed), _cards(table) / 2, _cards(headed) / 10, 1):
        return marked
    # Above many "term - definition" lines each, headings are only topics.
    if _cards(table) > 3 * _cards(headed) and not _questions(headed):
        return table
    if not (_cards(headed) or marked.notes) and sum(line.is_rule for line in source.lines) == 1:
        return mochi.read(source)  # a file for each card
    # With no cards at all, the reading with most questions best explains why.
    return headed if _cards(headed) or _questions(headed) > len(marked.notes) else marked


def _cards(reading: Reading) -> int:
    return sum(
        bool(note.question and (note.answer or re.search(r"\{\{|\[[xX]\]", note.question))) for note in reading.notes
    )


def _questions(reading: Reading) -> int:
    return sum("?" in note.question for note in reading.notes)


def _first_line_as_title(text: str, reading: Reading) -> str:
    """A short line that opens the file and belongs to no card."""
    rest = text.lstrip()
    number, first = text.count("\n", 0, len(text) - len(rest)) + 1, rest.partition("\n")[0].strip(' \t,;"#*')
    if reading.unread[:1] == [number] and len(first) <= 80 and re.fullmatch(r"\w[^\t]*[\w)]", first):
        del reading.unread[0]
        return first
    return ""
