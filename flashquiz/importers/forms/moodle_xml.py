"""Moodle's XML."""

import base64
import html
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from xml.etree.ElementTree import Element, ParseError, fromstring

from flashquiz.deck import cloze
from flashquiz.errors import InputError
from flashquiz.importers.forms import moodle
from flashquiz.importers.forms.moodle import Option
from flashquiz.importers.record import NotesFile, Reading, Record

MARKS = re.compile(r"\A(?:\s|<\?[^<>]*>|<!--[^<>]*>)*+<quiz\b")


def read(source: NotesFile) -> Reading:
    reading, tags = Reading("Moodle's XML", "html", is_guess=False), tuple[str, ...]()
    lines = (number for number, line in enumerate(source.text.split("\n"), 1) for _ in range(line.count("<question ")))
    for number, question in enumerate(_parsed(source.text).iter("question")):
        line = next(lines, 1)
        if question.get("type") == "category":
            tags = moodle.category(question.findtext("category/text", "").strip())
            continue
        for file in question.iter("file"):  # two questions may each have an image.png
            reading.media[f"{number}/{file.get('name')}"] = partial(_decoded, file.text or "")
        for text in question.iter("text"):
            text.text = (text.text or "").replace("@@PLUGINFILE@@", str(number))
        own = tuple(tag.text or "" for tag in question.findall("tags/tag/text"))
        note = Record(line, _text(question, "questiontext"), extra=_text(question, "generalfeedback"), tags=tags + own)
        is_markdown = question.find("questiontext[@format='markdown']") is not None
        reading.notes += _notes(note._replace(markup="markdown" if is_markdown else "html"), question)
    return reading


def _parsed(text: str) -> Element:
    if "<!ENTITY" in text:
        raise InputError("this file defines entities, which Moodle never does.")
    blank = text.count("\n", 0, len(text) - len(text.lstrip()))
    try:
        return fromstring(text.lstrip())
    except ParseError as error:
        reason = str(error).partition(":")[0]
        raise InputError(f"this XML is broken: {reason}. Export it again.", line=error.position[0] + blank) from None


def _notes(note: Record, question: Element) -> Iterator[Record]:
    options = list(map(_option, question.findall("answer")))
    match sort := question.get("type", ""):
        case "multichoice" | "multichoiceset" | "oumultiresponse":
            takes_one = sort == "multichoice" and question.findtext("single", "").strip() not in ("false", "0")
            shuffle = question.findtext("shuffleanswers", "").strip() not in ("false", "0")
            yield moodle.choice(note._replace(shuffle=shuffle), options, takes_one=takes_one)
        case "truefalse" if right := [each for each in options if each.credit > 0]:
            words = right[0].text.lower()
            is_true = words == "true" or (words != "false" and right[0] == options[0])  # it may be translated
            yield moodle.true_or_false(note, is_true, right[0].feedback if len(right[0].feedback.split()) > 3 else "")
        case "shortanswer" | "numerical":
            as_text = html.escape if note.markup == "html" else str
            yield moodle.typed(note, [each._replace(text=as_text(each.text)) for each in options])
        case "matching" | "match" | "ddmatch":
            pairs = [(_text(each, "."), _text(each, "answer")) for each in question.findall("subquestion")]
            yield from moodle.matching(note, pairs)
        case "cloze" | "multianswer":
            yield moodle.embedded(note)
        case "gapselect" | "ddwtos":
            words_by_mark = {
                f"[[{n}]]": _text(each, ".")
                for n, each in enumerate((*question.findall("selectoption"), *question.findall("dragbox")), 1)
            }
            numbers = count(1)
            text = re.sub(
                r"\[\[\d+\]\]", lambda mark: cloze.marked(next(numbers), words_by_mark.get(mark[0], "")), note.question
            )
            yield note._replace(question=text, cloze=True)
        case _:
            yield moodle.unsupported(note._replace(question=_text(question, "name") or note.question), sort[:40])


def _option(answer: Element) -> Option:
    share = answer.get("fraction", "0").strip().replace(",", ".")
    credit = float(share) if re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", share) else 0
    return Option(_text(answer, "."), credit, _text(answer, "feedback"), answer.findtext("tolerance", "").strip())


def _text(element: Element, path: str) -> str:
    found = element.find(f"{path}/text")
    return "" if found is None else "".join(found.itertext()).strip()


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise InputError("one of its files is damaged.") from None
