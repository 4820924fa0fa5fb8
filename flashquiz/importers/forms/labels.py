"""`Question:` and `Answer:`, however they were typed, and `C:` clozes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

from flashquiz.deck import cloze
from flashquiz.importers.notes.labels import Label, find_labels
from flashquiz.importers.notes.lines import Line, joined
from flashquiz.importers.notes.topics import Topics
from flashquiz.importers.record import NotesFile, Reading, Record, Remark
from flashquiz.question import spans

RUN_ON = 10  # lines: a last answer so much longer than the rest may have taken in other notes

_GAP = re.compile(r"(?<![!\[\]\w])\[(?!\s*\])[^\[\]]+\](?![(\]])")
_INLINE_ANSWER = re.compile(r"\s\**(?:A|(?i:ans|answer)):\**\s")
_CHOICE = re.compile(r"\s*(?:[-*] )?\(?[A-Za-z][.):]\s")
_NUMBER = re.compile(r"\s*(?:#+ +)?(?:\d{1,4}[.)]\s+)?")


@dataclass
class _Draft:
    line: int
    label: Label
    tags: tuple[str, ...]
    question: list[Line]
    answer: list[Line] = field(default_factory=list)  # never empty once its label is met


def read(source: NotesFile) -> Reading:
    reading = Reading("question and answer labels", source.markup)
    if labels := find_labels(source.lines):
        reader = _Reader(source.lines, labels, reading)
        drafts = reader.read()
        reading.notes = [_note(draft) for draft in drafts]
        reading.title = reader.topics.title
        _warn_of_run_on(reading)
        reading.remarks += (remark for draft in drafts for remark in _swallowed(draft))
    return reading


class _Reader:
    def __init__(self, lines: list[Line], labels: dict[int, Label], reading: Reading) -> None:
        self.lines, self.labels, self.reading = lines, labels, reading
        self.topics = Topics(lines)
        self.drafts: list[_Draft] = []
        self.waiting: dict[str, _Draft] = {}  # by number, for answers that are listed at the end
        self.loose: list[Line] = []
        self.text = self.loose  # where the next line of text goes

    def read(self) -> list[_Draft]:
        for at, line in enumerate(self.lines):
            if label := self.labels.get(at):
                (self.answer if label.kind == "answer" else self.question)(line, label)
            elif (heading := line.heading) and self.is_topic(at, heading[0]):
                self.topics.enter(*heading, line.number)
                self.text = self.loose
            elif self.ends_card(at):
                self.text = self.loose
            else:
                self.text.append(line)
        self.reading.pass_over(self.loose)
        return self.drafts

    def asking(self) -> bool:
        return bool(self.drafts) and self.text is self.drafts[-1].question

    def ends_card(self, at: int) -> bool:
        """A blank line ends a cloze, and a rule that stands clear ends an answer."""
        if self.asking():
            return self.drafts[-1].label.kind == "cloze" and not self.lines[at].mask
        return self.lines[at].is_rule and not self.lines[at - 1].mask

    def label_after(self, at: int) -> Label | None:
        """The label that comes next, if no text comes before it."""
        for ahead in range(at + 1, min(at + 12, len(self.lines))):
            line = self.lines[ahead]
            if ahead in self.labels or not (line.is_spacing or line.heading):
                return self.labels.get(ahead)
        return None

    def is_topic(self, at: int, level: int) -> bool:
        """Whether a heading stands between cards, rather than inside one."""
        if label := self.label_after(at):
            return label.kind != "answer" or bool(label.number)
        if self.text is self.loose:
            return True
        asks = self.lines[at].mask.endswith("?") and not self.asking()
        return not self.lines[at - 1].mask and (asks or level <= max(self.topics.open, default=0))

    def question(self, line: Line, label: Label) -> None:
        self.drafts.append(_Draft(line.number, label, self.topics.tags, [label.rest]))
        self.waiting[label.number] = self.drafts[-1]
        self.text = self.drafts[-1].question

    def answer(self, line: Line, label: Label) -> None:
        draft = self.waiting.get(label.number) if label.number else None
        if draft is None or draft.answer:
            if not self.asking() or self.drafts[-1].label.kind == "cloze":
                self.unlabelled_question(line)
            draft = self.drafts[-1]
        if label.article:
            self.reading.remarks.append(Remark(line.number, 'taken as the answer, though it has no "A:".'))
        draft.answer.append(label.rest)
        self.text = draft.answer

    def unlabelled_question(self, answer: Line) -> None:
        """An answer that no question waits for takes the line above it, if that looks like one."""
        at = len(self.text) - 1
        while at >= 0 and (self.text[at].is_spacing or _CHOICE.match(self.text[at].mask)):
            at -= 1
        question = [answer.before(0)]
        if at >= (self.text is not self.loose):  # the first line of a card is never another's question
            line = self.text[at]
            lead = _NUMBER.match(line.mask)
            assert lead  # every part of the pattern is optional
            if lead[0].strip() or line.mask.rstrip("*").endswith("?") or line.mask[:2] == "**" == line.mask[-2:]:
                question = [line.after(lead.end()), *self.text[at + 1 :]]
                del self.text[at:]
        label = Label("question", "", question[0])
        self.drafts.append(_Draft(question[0].number, label, self.topics.tags, question))


def _note(draft: _Draft) -> Record:
    question, answer, working = draft.question, draft.answer, []
    if draft.label.kind == "cloze":
        return Record(draft.line, _with_gaps(_text(question)), tags=draft.tags, cloze=True)
    if not answer and (inline := _INLINE_ANSWER.search(question[0].mask)):
        answer = [question[0].after(inline.end()), *question[1:]]
        question = [question[0].before(inline.start())]
    # Headed working between a question and its answer would give the answer away on the front.
    headed = next((at for at, line in enumerate(question) if line.heading and not question[at - 1].mask), 0)
    if headed and joined(question[:headed]):
        question, working = question[:headed], question[headed:]
    return Record(draft.line, _text(question), _text(answer), joined(working), draft.tags)


def _text(lines: list[Line]) -> str:
    """What follows a label. Lines that hang under its first word lose that margin."""
    if len(lines) < 2 or not lines[0].text or re.search(r":$|^(?:[-*+•]|\d+[.)]) |^```", lines[0].text):
        return joined(lines)
    return (lines[0].text + ("\n" if lines[1].mask else "\n\n") + joined(lines[1:])).rstrip()


def _with_gaps(text: str) -> str:
    """Each word in [brackets] as a gap of its own."""
    if cloze.MARKER.search(text):
        return text
    numbers = count(1)
    return spans.replaced_outside(text, _GAP, lambda gap: cloze.marked(next(numbers), _hidden(gap[1:-1])))


def _hidden(text: str) -> str:
    """Here "::" starts no hint. What has one is a name in some code."""
    return f"`{text}`" if "::" in spans.masked(text) and "`" not in text else text


def _swallowed(draft: _Draft) -> Iterator[Remark]:
    """Each paragraph of an answer that looks like a card in another form."""
    for above, line in pairwise(draft.answer):
        if (
            not above.mask
            and above is not draft.answer[0]
            and (line.mask.rstrip("*").endswith("?") or " :: " in line.mask)
        ):
            yield Remark(line.number, 'kept in the answer above. If it is a card, give it "Q:" and "A:".')


def _warn_of_run_on(reading: Reading) -> None:
    *others, last = [note.answer.replace("\n\n", "\n").count("\n") + 1 for note in reading.notes] or [0]
    if others and last > max(others) + RUN_ON:
        message = f"the last answer runs on for {last} lines. If other notes follow it, put --- before them."
        reading.remarks.append(Remark(reading.notes[-1].line, message))
