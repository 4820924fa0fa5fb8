"""A heading or a bold line, then its answer. The headings above it become its tags."""

import re
from collections import Counter
from typing import NamedTuple

from flashquiz.importers.notes.labels import label_of, without_label
from flashquiz.importers.notes.lines import Line, joined
from flashquiz.importers.notes.topics import Topics
from flashquiz.importers.record import NotesFile, Reading, Record

BOLD = 7  # the level of a bold line: below every heading

_BOLD = re.compile(r"(?:\d{1,4}[.)] +)?(\*\*|__)((?:(?!\1).)++)\1(\??)[^\w:]*")
_RUN_IN = re.compile(r"(?:Q(?:uestion)? ?)?\d{1,4}[.):] ++([^*].*\?)$|(?:[-*] |\d{1,4}\. )?\*\*([^*]++)(?<=\?)\*\*")
_PART_OF_ANSWER = re.compile(
    r"(?:answer|solution|explanation|example|note|hint|proof|pros|cons|step|source|reference)s?[ \d.:]*",
    re.IGNORECASE,
)
_ONLY_LINKS = re.compile(
    r"(?:[-*+\s]|\d+\. |\[\[[^\W\d][^\[\]]*+\]\]|\[\[\d++-[^\[\]]*+\]\]|\[[^\[\]]*+\]\(#[^()]*+\))++"
)


class _Section(NamedTuple):
    level: int
    name: str
    head: Line
    body: list[Line]

    @property
    def asks(self) -> bool:
        return "?" in self.name or "？" in self.name


def read(source: NotesFile) -> Reading:
    is_markdown = re.search(r"^(?:#+ |__)", source.text, re.MULTILINE)
    reading = Reading("headings", "markdown" if is_markdown else source.markup)
    topics = Topics(source.lines)
    sections = _sections(source.lines)
    if not any(section.asks for section in sections):
        sections = [part for section in sections for part in _run_in(section)]
    preamble, *sections = _folded(sections, topics.title_line)
    reading.title = topics.title
    reading.pass_over(preamble.body)
    levels = [section.level for section in sections]
    leaves = [level >= following for level, following in zip(levels, [*levels[1:], 0], strict=False)]
    commonest = Counter(level for level, leaf in zip(levels, leaves, strict=True) if leaf).most_common(1)
    card_levels = {section.level for section in sections if section.asks}
    card_levels = card_levels | {level for level, _ in commonest} if card_levels else set(levels)
    for section, leaf in zip(sections, leaves, strict=True):
        answer, line = _answer(section.body), section.head.number
        is_term = section.level in card_levels and line != topics.title_line
        if (section.asks and (leaf or answer)) or (leaf and is_term and not _ONLY_LINKS.fullmatch(answer)):
            topics.leave(section.level)
            reading.notes.append(Record(line, _question(section), answer, tags=topics.tags))
        else:
            topics.enter(section.level, section.name, line)
            reading.pass_over(section.body)
    return reading


def _sections(lines: list[Line]) -> list[_Section]:
    sections = [_Section(0, "", Line(0, "", ""), [])]
    for line in lines:
        body = sections[-1].body
        if heading := line.heading:
            sections.append(_Section(*heading, line, []))
        elif (bold := _BOLD.fullmatch(line.mask)) and not bold[2].endswith(":"):
            sections.append(_Section(BOLD, line.text[bold.start(2) : bold.end(2)].strip() + bold[3], line, []))
        elif line.is_rule and line.mask[0] in "=-" and _ends_in_lone_line(body):
            head = body.pop()
            sections.append(_Section(1 if line.mask[0] == "=" else 2, head.text.strip(), head, []))
        else:
            body.append(line)
    return sections


def _run_in(section: _Section) -> list[_Section]:
    """A section cut at each question that is only numbered, or whose answer starts on the same line."""
    parts = [section._replace(body=[])]
    for line in section.body:
        if found := _RUN_IN.match(line.mask):
            name = line.text[slice(*found.span(found.lastindex or 0))]
            parts.append(_Section(BOLD, name, line, [line.after(found.end())]))
        else:
            parts[-1].body.append(line)
    # With no answers, they are only a list of questions in some text.
    answered = sum(bool(joined(part.body)) for part in parts[1:])
    return parts if answered > 1 and 2 * answered > len(parts) - 1 else [section]


def _ends_in_lone_line(body: list[Line]) -> bool:
    """Whether a rule here would underline a heading, rather than end an answer."""
    if not body or body[-1].is_spacing or (len(body) > 1 and body[-2].mask):
        return False
    return body[-1].mask.endswith("?") or (body[-1].number == 1 and len(body) == 1)


def _folded(sections: list[_Section], title_line: int) -> list[_Section]:
    """The sections, with those that are only part of an answer put back into it."""
    bold_asks = any(section.level == BOLD and section.asks for section in sections)
    kept = sections[:1]
    has_text = False
    for section in sections[1:]:
        above = kept[-1]
        deeper = section.level > above.level
        both_bold = section.level == above.level == BOLD
        inside = (
            (deeper and above.asks)
            or ((deeper or both_bold) and _PART_OF_ANSWER.fullmatch(section.name))
            or (deeper and section.level == BOLD and has_text and not bold_asks)
            or (both_bold and above.asks and not has_text and not joined(section.body))
        )
        if inside and not section.asks and above.head.number not in (0, title_line):
            above.body.extend((section.head, *section.body))
            has_text = True
        else:
            kept.append(section)
            has_text = not all(line.is_spacing for line in section.body)
    return kept


def _question(section: _Section) -> str:
    name = section.name
    name = bold[2] + bold[3] if (bold := _BOLD.fullmatch(name)) else name
    return without_label(name, "question")


def _answer(body: list[Line]) -> str:
    first = next((at for at, line in enumerate(body) if line.mask), 0)
    label = label_of(body[first]) if body else None
    if label and label.sure and label.kind == "answer":
        return joined([label.rest, *body[first + 1 :]])
    return joined(body)
