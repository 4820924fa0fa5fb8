"""Logseq: a block that has `#card` is a question, and the blocks below it are its answer."""

import re
from dataclasses import dataclass, field
from itertools import count
from textwrap import indent

from flashquiz import limits
from flashquiz.deck import cloze
from flashquiz.importers.notes.lines import Line, joined
from flashquiz.importers.record import NotesFile, Reading, Record

MARKS = re.compile(
    r"^[ \t]*- (?:.* )?(?:#card\b(?!-)|#?\[\[card\]\])|^[ \t]+(?:#card$|card-repeats::)", re.MULTILINE | re.IGNORECASE
)

_CARD = re.compile(r"(?<! ) *+(?:#?\[\[card\]\]|#card\b(?!-))", re.IGNORECASE)
_PROPERTY = re.compile(r"\s*(?:- )?(?:([\w.-]+)::(?: (.*)|$)|:LOGBOOK:|CLOCK:|:END:)")
_TAG = re.compile(r"(?<!\S)#(?:\[\[([^\[\]]+)\]\]|([^\W\d][\w/-]*))$")
_GAP = re.compile(r"\{\{cloze ((?:(?!\{\{cloze |\}\}(?!\})).)+)\}\}")
_IMAGE_SIZE = re.compile(r"(?<=\))\{:[^{}]*\}")


@dataclass
class _Block:
    margin: int
    lines: list[Line]
    name: str = ""
    children: "list[_Block]" = field(default_factory=list)

    @property
    def is_card(self) -> bool:
        return any(_CARD.search(line.text if "$$" in line.text else line.mask) for line in self.lines)

    @property
    def text(self) -> str:
        first, *rest = self.lines
        text = "\n".join((first.text, joined(rest)))
        return re.sub(r"\A#+ +", "", _IMAGE_SIZE.sub("", _CARD.sub("", text))).strip()


def read(source: NotesFile) -> Reading:
    reading = Reading("Logseq's cards", "markdown")
    _gather(_outline(source.lines), (), reading, is_answer=False)
    return reading


def _gather(block: _Block, topics: tuple[str, ...], reading: Reading, *, is_answer: bool) -> None:
    if block.is_card:
        reading.notes.append(_note(block, topics))
    elif block.children and len(block.text) <= 60 and not is_answer and any(map(_has_card, block.children)):
        topics = (*topics, block.text)
    elif not is_answer:
        reading.pass_over(block.lines)
    for child in block.children:
        _gather(child, topics, reading, is_answer=is_answer or block.is_card)


def _has_card(block: _Block) -> bool:
    return block.is_card or any(map(_has_card, block.children))


def _note(block: _Block, topics: tuple[str, ...]) -> Record:
    question, numbers = block.text, count(1)
    while tag := _TAG.search(question, max(0, len(question) - 200)):
        question, topics = question[: tag.start()].rstrip(), (*topics, tag[1] or tag[2])
    question = _GAP.sub(lambda gap: cloze.marked(next(numbers), gap[1].strip()), question)
    children = block.children
    answer = "\n".join((children[0].text, _listed(children[0].children))) if len(children) == 1 else _listed(children)
    return Record(block.lines[0].number, question, _GAP.sub(r"\1", answer), tags=topics, name=block.name)


def _listed(blocks: list[_Block]) -> str:
    items = ("\n".join((block.text, _listed(block.children))).strip() for block in blocks)
    return "\n".join(f"- {indent(item, '  ').lstrip()}" for item in items if item)


def _outline(lines: list[Line]) -> _Block:
    """Blocks nest by their margins alone, which is not Markdown's rule."""
    stack = [_Block(-1, [Line(0, "", "")])]
    for line in lines:
        bare = line.mask.lstrip()
        if bare == "-" or bare.startswith("- ") or (line.level and line.text[0] == "#"):
            margin = len(line.mask[: -len(bare)].expandtabs(4))
            while stack[-1].margin >= margin or len(stack) > limits.MARKDOWN_DEPTH:
                stack.pop()
            start = line if bare[0] == "#" else line.after(len(line.mask) - len(bare) + 1)
            stack[-1].children.append(_Block(margin, [start.before(0) if _PROPERTY.match(line.mask) else start]))
            stack.append(stack[-1].children[-1])
        elif not (found := _PROPERTY.match(line.mask)):
            stack[-1].lines.append(line)
        elif found[1] == "id":
            stack[-1].name = found[2] or ""
    return stack[0]
