"""Answers in `<details>` folds. The summary is the question, unless it only says "Show answer"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flashquiz.importers.notes.labels import label_of, without_label
from flashquiz.importers.notes.lines import Line, joined
from flashquiz.importers.notes.topics import Topics
from flashquiz.importers.record import NotesFile, Reading, Record, paragraphs

DEEPEST = 8

_TAG = re.compile(r"<(/?(?:details|summary))\b[^<>]*+>", re.IGNORECASE)
_WRAPPER = re.compile(r"\s*(?:</?(?:p|div|b|br|hr|center)\b[^<>]*>\s*)+|\W*\[[^\[\]]*\]\(#[^()]*\)\W*", re.IGNORECASE)
_ONLY_A_BUTTON = re.compile(
    r"(?:(?:show|see|view|reveal|check|click|tap|here|to|for|the|expand|toggle|me|correct|model|sample|and|an?"
    r"|answers?|solutions?|explanation|hint|spoiler|details|more|réponse|antwort|lösung|respuesta|resposta|risposta"
    r"|ответ|答案|解答|정답|\d++) ?)*",
    re.IGNORECASE,
)
_SUM = re.compile(r"[\W\d]*\d ?[-+−×*/÷^] ?\d[\W\d]*")  # which is no button's number


class _Fold(NamedTuple):
    number: int
    summary: list[Line]
    body: "list[Line | _Fold]"

    @property
    def words(self) -> str:
        """Of its summary, with no tags."""
        return " ".join(re.findall(r"[^\W_]+", re.sub(r"<[^<>]*>|:\w+:", " ", joined(self.summary)))).casefold()

    @property
    def asks(self) -> bool:
        summary = _bare(joined(self.summary))
        return "?" in summary or bool(_SUM.fullmatch(summary[:100]))


def read(source: NotesFile) -> Reading:
    reading = Reading("folds", "markdown")
    if "<summary" not in source.text.lower():
        return reading
    parts, topics = _nested(source.lines), Topics(source.lines)
    counts = Counter(fold.words for fold in _folds(parts) if not fold.asks)
    buttons = {words for words, count in counts.items() if count > 2 or _ONLY_A_BUTTON.fullmatch(words)}
    reading.title = topics.title
    reader = _Reader(reading, topics, buttons)
    reader.read(parts)
    reading.pass_over(_flattened(reader.hints))
    questions = Counter(note.question for note in reading.notes)
    for at, note in enumerate(reading.notes):
        if questions[note.question] > 2 and note.tags:  # so its heading says what it is about
            reading.notes[at] = note._replace(question=paragraphs(note.tags[-1], note.question), tags=note.tags[:-1])
    return reading


class _Reader:
    def __init__(self, reading: Reading, topics: Topics, buttons: set[str]) -> None:
        self.reading, self.topics, self.buttons = reading, topics, buttons
        self.hints: list[_Fold] = []  # since the last card

    def read(self, parts: list[Line | _Fold], depth: int = 0) -> None:
        above: list[Line] = []
        for part in parts:
            if isinstance(part, Line):
                above.append(part._replace(text="", mask="") if _WRAPPER.fullmatch(part.mask) else part)
            elif self.is_hint(part):
                if joined(above) or not self.reading.notes:
                    self.hints.append(part)
                else:
                    self.add_to_last(_text(part.body))
            elif part.words in self.buttons:
                self.answer(self.question_in(above), part)
                above = []
            else:
                self.pass_over(above)
                self.titled(part, depth)
                above = []
        self.pass_over(above)

    def is_hint(self, fold: _Fold) -> bool:
        words = fold.words.split()
        is_button = fold.words in self.buttons or words == ["hint"]
        return is_button and "hint" in words and not any(word.startswith(("answer", "solution")) for word in words)

    def add_to_last(self, text: str) -> None:
        """A further fold for the same question."""
        notes = self.reading.notes
        notes[-1] = notes[-1]._replace(extra=paragraphs(notes[-1].extra, text))

    def hints_after(self, line: int) -> str:
        """Any earlier ones were for a question that had no answer."""
        hints, self.hints = self.hints, []
        self.reading.pass_over(_flattened(hint for hint in hints if hint.number < line))
        return paragraphs(*(_text(hint.body) for hint in hints if hint.number >= line))

    def titled(self, fold: _Fold, depth: int) -> None:
        """It is a topic if it holds cards, and a question whose own text it holds if a button follows."""
        inner, summary = [part for part in fold.body if isinstance(part, _Fold)], _bare(joined(fold.summary))
        if len(inner) == 1 and inner[0].words in self.buttons:
            self.read([Line(fold.number, summary, summary), Line(0, "", ""), *fold.body], depth + 1)
        elif inner and "?" not in summary:
            self.topics.enter(7 + depth, fold.words, fold.number)
            self.read(fold.body, depth + 1)
            self.topics.leave(7 + depth)
        else:
            question, answer = without_label(summary, "question"), without_label(_text(fold.body), "answer")
            self.reading.notes.append(Record(fold.number, question, answer, tags=self.topics.tags))

    def answer(self, question: list[Line], fold: _Fold) -> None:
        notes, answer = self.reading.notes, without_label(_text(fold.body), "answer")
        if not question and notes:
            self.add_to_last(answer)
            return
        first = question[0] if question else Line(fold.number, "", "")
        head = _bare(first.heading[1] if first.heading else first.text)
        text = without_label(joined([Line(0, head, head), *question[1:]]), "question")
        notes.append(Record(first.number, text, answer, self.hints_after(first.number), self.topics.tags))

    def question_in(self, above: list[Line]) -> list[Line]:
        """It starts at the last line that opens a question, or else after the last heading or rule."""
        start = 0
        for at, line in enumerate(above):
            if _opens_question(line) or (line.heading and not joined(above[at + 1 : at + 50])):
                start = at if line.heading or not (above[start].heading and _opens_question(above[start])) else start
            elif (line.heading or line.is_rule) and joined(above[at + 1 : at + 50]):
                start = at + 1
        self.pass_over(above[:start])
        return above[next((at for at in range(start, len(above)) if not above[at].is_spacing), len(above)) :]

    def pass_over(self, lines: list[Line]) -> None:
        for line in lines:
            if line.heading and not _opens_question(line):
                self.topics.enter(*line.heading, line.number)
            else:
                self.reading.pass_over([line])


def _opens_question(line: Line) -> bool:
    label = label_of(line)
    if label and label.sure and label.kind == "question":
        return True
    return bool(
        line.heading and ("?" in line.mask or "？" in line.mask or (line.level > 2 and line.heading[1][:1].isdigit()))
    )


def _bare(text: str) -> str:
    """Without bold or a heading's tags round all of it."""
    wrapped = re.fullmatch(r"\s*(?:<(b|strong|h\d)>(.*)</\1>|\*\*([^*]*)\*\*)\s*", text, re.DOTALL)
    return _bare(wrapped[2] or wrapped[3] or "") if wrapped and f"<{wrapped[1]}>" not in (wrapped[2] or "") else text


def _text(parts: list[Line | _Fold]) -> str:
    return joined([line for line in _flattened(parts) if not _WRAPPER.fullmatch(line.mask)])


def _flattened(parts: Iterable[Line | _Fold]) -> Iterator[Line]:
    for part in parts:
        yield from [part] if isinstance(part, Line) else _flattened([*part.summary, *part.body])


def _folds(parts: list[Line | _Fold]) -> Iterator[_Fold]:
    for fold in (part for part in parts if isinstance(part, _Fold)):
        yield from (fold, *_folds(fold.body))


def _nested(lines: list[Line]) -> list[Line | _Fold]:
    stack, in_summary = [_Fold(0, [], [])], False
    for line in lines:
        position = 0
        for tag in (*_TAG.finditer(line.mask), None):
            piece = line.before(tag.start()) if tag else line
            piece = piece.after(position) if position else piece
            if piece.mask.strip(" -*") or not (tag or position):
                (stack[-1].summary if in_summary else stack[-1].body).append(piece)
            if tag:
                name, position = tag[1].lower(), tag.end()
                in_summary = name == "summary" and len(stack) > 1
                if name == "details":
                    del stack[DEEPEST:]
                    stack[-1].body.append(fold := _Fold(line.number, [], []))
                    stack.append(fold)
                elif name == "/details":
                    del stack[max(1, len(stack) - 1) :]
    return stack[0].body
