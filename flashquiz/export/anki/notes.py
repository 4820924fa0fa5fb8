"""A card's questions as Anki notes."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from flashquiz import stand_ins
from flashquiz.deck.ask import ask, variants
from flashquiz.deck.cards import REVERSE, Card
from flashquiz.export.anki.note_types import CARD, CLOZE, CardFields, ClozeFields, NoteType
from flashquiz.question import solution
from flashquiz.question.answers import Choice, Gap, Word
from flashquiz.question.model import Question
from flashquiz.render.html import ImageName, escaped, html


class Note(NamedTuple):
    guid: str
    type: NoteType
    fields: Sequence[str]
    tags: Sequence[str]
    ordinals: tuple[int, ...]  # the templates or gaps that have a card
    title: str

    @property
    def digest(self) -> bytes:
        """Of what an import would replace: the tags and the fields."""
        return hashlib.sha256("\x1f".join((f" {' '.join(self.tags)} ", *self.fields)).encode()).digest()[:16]


def notes_of(card: Card, image_name: ImageName, *, pool: int, static: bool, seed: int) -> list[Note]:
    """The card's note, with a `pool` of variants if it is a problem, or with `static` a note for each of those."""
    if card.varies:
        solved = [_solved(question, image_name) for question in islice(variants(card, seed, card.deck.namespace), pool)]
        if static and card.generated:
            return [_note(card, CARD, fields, variant=number) for number, fields in enumerate(solved, 1)]
        return [_note(card, CARD, _pooled(solved)._replace(key=_guid(card, CARD)))]

    question = ask(card)  # never with the pool's seed: a new pool must leave these notes as they are
    (answer,) = question.answers
    explanation = html(question.note, image_name)
    if isinstance(answer, Gap):
        gaps = tuple(int(side[1:]) - 1 for side in card.sides)
        return [_note(card, CLOZE, ClozeFields(_with_gaps(html(answer.whole, image_name)), explanation), gaps)]
    fields = CardFields(html(question.prompt, image_name), "", explanation)
    if isinstance(answer, Choice):
        key = _guid(card, CARD) if answer.may_shuffle else ""  # without one, the card runs no script
        return [_note(card, CARD, _with_choices(fields, answer, image_name)._replace(key=key))]
    fields = fields._replace(answer=html(answer.shown(), image_name), reverse="yes" if REVERSE in card.sides else "")
    if isinstance(answer, Word):
        others = _each("li", map(escaped, answer.accept[1:]))  # the first is the answer's own source
        fields = fields._replace(typed=escaped(answer.value), accepted=others and f"<ul>{others}</ul>")
    return [_note(card, CARD, fields, (0, 1) if fields.reverse else (0,))]


def _note(
    card: Card, note_type: NoteType, fields: Sequence[str], ordinals: tuple[int, ...] = (0,), variant: int = 0
) -> Note:
    drills = (f"problem::{card.kind or 'recipe'}", f"level::{card.level}") if card.generated else ()
    return Note(
        _guid(card, note_type, variant), note_type, fields, sorted(card.tags + drills), ordinals, card.deck.title
    )


def _guid(card: Card, note_type: NoteType, variant: int = 0) -> str:
    """What Anki knows a note by. It refuses a known guid with a new type, so the type is part of it."""
    name = f"{card.deck.namespace}\0{card.id}\0{note_type.id}\0{variant}"
    return hashlib.sha256(name.encode()).hexdigest()[:20]


def _with_gaps(rendered: str) -> str:
    """With Anki's cloze markers in place of their stand-ins, and nothing else that it would take for one."""
    start, hint, end = stand_ins.GAP_START, stand_ins.GAP_HINT, stand_ins.GAP_END
    # Only maths still has bare braces, and there a space changes nothing. Twice, for runs of three or more.
    rendered = rendered.replace("}}", "} }").replace("}}", "} }")
    rendered = rendered.replace("}" + end, "} " + end).replace(":" + hint, ": " + hint)
    return re.sub(start.format(r"(\d+)"), r"{{c\1::", rendered).replace(hint, "::").replace(end, "}}")


def _with_choices(fields: CardFields, choice: Choice, image_name: ImageName) -> CardFields:
    options = [html(option, image_name) for option in choice.options]
    right = [options[at] for at in sorted(choice.value)]
    items = (
        f'<li class="right">{text}</li>' if at in choice.value else f"<li>{text}</li>"
        for at, text in enumerate(options)
    )
    answer = right[0] if len(right) == 1 else f"<ul>{_each('li', right)}</ul>"
    return fields._replace(answer=answer, choices=f"<ol>{''.join(items)}</ol>")


def _solved(question: Question, image_name: ImageName) -> CardFields:
    explanation = _each("section", (html(step, image_name) for step in solution.worked_steps(question)))
    if mistakes := solution.mistake_blocks(question):
        explanation += f'<section class="mistakes">{html(mistakes, image_name)}</section>'
    if question.note:
        explanation += f"<section>{html(question.note, image_name)}</section>"
    answer = html(solution.answer_blocks(question), image_name)
    return CardFields(html(question.wording, image_name), answer, explanation)


def _pooled(pool: list[CardFields]) -> CardFields:
    """The first variant as an ordinary card, and the others in templates, which nothing shows or typesets."""
    first, *others = pool
    solutions = (
        f'<div class="answer">{other.answer}</div><div class="explanation">{other.explanation}</div>'
        for other in others
    )
    return first._replace(
        variant_questions=_each("template", (other.question for other in others)),
        variant_solutions=_each("template", solutions),
    )


def _each(tag: str, contents: Iterable[str]) -> str:
    return "".join([f"<{tag}>{content}</{tag}>" for content in contents])
