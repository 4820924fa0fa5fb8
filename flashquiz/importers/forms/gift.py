"""Moodle's GIFT: questions parted by blank lines, with their answers in braces."""

import re
from collections.abc import Iterator
from itertools import groupby

from flashquiz.importers.forms import moodle
from flashquiz.importers.forms.moodle import Option
from flashquiz.importers.record import Markup, NotesFile, Reading, Record
from flashquiz.importers.tables.rows import is_html

MARKS = re.compile(
    r"^\$CATEGORY:|^::[^\n]*?::[^{}]{0,2000}\{\s*[=~#TF}]|[\s?:.]\{\s*(?:[=~][^{}]{1,2000}?|T|F|TRUE|FALSE)\s*\}\s*$(?=\n\n|\Z)",
    re.MULTILINE,
)

# An escaped character is moved to a private plane, where no pattern finds it, until the text is whole again.
_SPECIAL = "~=#{}:\\n"
_HIDDEN = {f"\\{character}": chr(0x10FF00 + ord(character)) for character in _SPECIAL}
_SHOWN = {0x10FF00 + ord(character): "\n" if character == "n" else character for character in _SPECIAL}
_QUESTION = re.compile(
    r"\s*(?:::(?P<title>.*?)::)?\s*(?:\[(?P<format>html|markdown|plain|moodle)\])?(?P<before>[^{]*)\{(?P<answers>[^}]*)\}(?P<after>.*)",
    re.DOTALL,
)
_OPTION = re.compile(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~#]*)(?:#([^=~]*))?")
_OWN_LINE = re.compile(r"^[=~]", re.MULTILINE)
_ONLY_TEXT = str.maketrans({"=": _HIDDEN["\\="]})
_FORMAT = re.compile(r"^\s*\[(?:html|markdown|plain|moodle)\]")


def read(source: NotesFile) -> Reading:
    reading, tags = Reading("Moodle's GIFT", "plain"), tuple[str, ...]()
    lines = [(number, line.strip()) for number, line in enumerate(source.text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if not line.startswith("//")]
    for is_filled, group in groupby(lines, lambda line: bool(line[1])):
        block = list(group) if is_filled else []
        while block and block[0][1].startswith("$CATEGORY:"):
            tags = moodle.category(block.pop(0)[1].removeprefix("$CATEGORY:").strip())
        text = re.sub(r"\\[~=#{}:\\n]", lambda escape: _HIDDEN[escape[0]], "\n".join(line for _, line in block))
        if text:
            reading.notes += _notes(Record(block[0][0], _shown(text.rpartition("::")[2]), tags=tags), text)
    return reading


def _notes(note: Record, text: str) -> Iterator[Record]:
    if not (found := _QUESTION.match(text)):
        yield (
            moodle.unsupported(note, "description") if "{" not in text else note._replace(fault="a { is never closed.")
        )
        return
    if "{" in found["after"]:
        yield note._replace(
            fault="it has several answers in braces. Put a blank line between questions, and \\ before any other {."
        )
        return
    answers, _, general = found["answers"].strip().partition("####")
    question = f"{found['before']} _____ {found['after']}" if found["after"].strip() else found["before"]
    question = re.sub(r" +(?=_____)|(?<=_____) +", " ", question.strip() or found["title"] or "")
    markup = _markup(found["format"], text)
    note = note._replace(question=_shown(question), extra=_shown(general), markup=markup)
    if len(_OWN_LINE.findall(answers)) > 1:  # people forget to escape an = in a line that has one option
        answers = "\n".join(line[:1] + line[1:].translate(_ONLY_TEXT) for line in answers.split("\n"))
    verdict, *feedback = answers.split("#")
    options = _options(answers)
    if verdict.strip().upper() in ("T", "TRUE", "F", "FALSE"):
        yield moodle.true_or_false(note, verdict.strip().upper()[0] == "T", _shown("".join(feedback[1:2])))
    elif answers.startswith("#"):
        numbers = _options(answers[1:] if "=" in answers else f"={answers[1:]}")
        parted = ((each, *each.text.partition(":")[::2]) for each in numbers)
        yield moodle.typed(note, [each._replace(text=value, tolerance=reach) for each, value, reach in parted])
    elif not answers.strip():
        yield moodle.unsupported(note, "essay")
    elif "~" in answers:
        yield moodle.choice(note, options, takes_one="=" in answers and any(each.credit == 100 for each in options))
    elif options and all("->" in each.text for each in options):
        pairs = (each.text.partition("->") for each in options)
        yield from moodle.matching(note, [(left.strip(), right.strip()) for left, _, right in pairs])
    else:
        yield moodle.typed(note, options or _options(f"={answers}"))


def _options(answers: str) -> list[Option]:
    return [
        Option(_shown(text), float(share) if share else 100 if sign == "=" else 0, _shown(feedback))
        for sign, share, text, feedback in _OPTION.findall(answers)
    ]


def _markup(named: str | None, text: str) -> Markup:
    if named == "markdown":
        return "markdown"
    return "html" if named == "html" or (named != "plain" and (is_html(text) or "</" in text)) else "plain"


def _shown(text: str) -> str:
    return _FORMAT.sub("", text).translate(_SHOWN).strip()
