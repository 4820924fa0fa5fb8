"""A card as Anki notes."""

import hashlib
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from flashquiz.deck import ask, cloze
from flashquiz.deck.cards import REVERSE, Card, Cloze, MultipleChoice, Written
from flashquiz.export.anki.note_types import CARD, CLOZE, CardFields, ClozeFields, NoteType
from flashquiz.question import solution
from flashquiz.question.answers import Choice
from flashquiz.question.blocks import plain, titled
from flashquiz.question.model import Question
from flashquiz.render.html import ImageName, escaped, html


class Note(NamedTuple):
    """All of a note but its fields, which may be long."""

    guid: str
    type: NoteType
    tags: str
    digest: bytes  # of what an import would replace: the fields and the tags
    ordinals: tuple[int, ...]  # the templates or gaps that have a card
    title: str


def notes_of(card: Card, image_name: ImageName, *, variants: int, static: bool, seed: int) -> list[tuple[Note, str]]:
    """The card's note and its fields, or with `static` a note for each variant of a problem."""
    content = card.content
    if isinstance(content, Written):
        return [_note(card, CARD, _written(card, content, image_name), (0, 1) if REVERSE in card.sides else (0,))]
    if isinstance(content, Cloze):
        gaps = tuple(int(side[1:]) - 1 for side in card.sides)
        return [_note(card, CLOZE, _cloze(card, content.text, image_name), gaps)]
    if isinstance(content, MultipleChoice):
        return [_note(card, CARD, _multiple_choice(card, image_name))]
    questions = islice(ask.variants(card, seed, card.deck.namespace), variants)
    pool = [_solved(question, image_name) for question in questions]
    if static:
        return [_note(card, CARD, fields, variant=number) for number, fields in enumerate(pool, 1)]
    return [_note(card, CARD, _pooled(pool)._replace(key=_guid(card, CARD)))]


def _note(
    card: Card,
    note_type: NoteType,
    fields: CardFields | ClozeFields,
    ordinals: tuple[int, ...] = (0,),
    variant: int = 0,
) -> tuple[Note, str]:
    drills = (f"problem::{card.kind or 'recipe'}", f"level::{card.level}") if card.generated else ()
    tags, joined = f" {' '.join(sorted(card.tags + drills))} ", "\x1f".join(fields)
    digest = hashlib.sha256(f"{tags}\x1f{joined}".encode()).digest()[:16]
    return Note(_guid(card, note_type, variant), note_type, tags, digest, ordinals, card.deck.title), joined


def _guid(card: Card, note_type: NoteType, variant: int = 0) -> str:
    """What Anki knows a note by. It refuses a known guid with a new type, so the type is part of it."""
    name = f"{card.deck.namespace}\0{card.id}\0{note_type.id}\0{variant}"
    return hashlib.sha256(name.encode()).hexdigest()[:20]


def _shown(card: Card, markdown: str, image_name: ImageName) -> str:
    return html(ask.blocks_of(card, markdown), image_name) if markdown else ""


def _written(card: Card, content: Written, image_name: ImageName) -> CardFields:
    question, note = _shown(card, content.question, image_name), _shown(card, card.note, image_name)
    answer = ask.blocks_of(card, content.answer)
    typed = accepted = ""
    if content.accept is not None:
        typed = escaped(plain(answer))
        accepted = f"<ul>{_each('li', map(escaped, content.accept))}</ul>" if content.accept else ""
    return CardFields(question, html(answer, image_name), note, "", typed, accepted, "yes" * (REVERSE in card.sides))


def _cloze(card: Card, text: str, image_name: ImageName) -> ClozeFields:
    rendered = _shown(card, cloze.with_stand_ins(text), image_name)
    # Only maths still has bare braces, and there a space changes nothing. Twice, for runs of three or more.
    rendered = rendered.replace("}}", "} }").replace("}}", "} }")
    return ClozeFields(cloze.with_markers(rendered), _shown(card, card.note, image_name))


def _multiple_choice(card: Card, image_name: ImageName) -> CardFields:
    question = ask.ask(card)  # never with the pool's seed: a new pool must leave these notes as they are
    (choice,) = question.answers
    assert isinstance(choice, Choice)
    options = [html(option, image_name) for option in choice.options]
    right = [options[at] for at in sorted(choice.value)]
    items = (
        f'<li class="right">{text}</li>' if at in choice.value else f"<li>{text}</li>"
        for at, text in enumerate(options)
    )
    return CardFields(
        question=html(question.prompt, image_name),
        answer=right[0] if len(right) == 1 else f"<ul>{_each('li', right)}</ul>",
        explanation=html(question.note, image_name),
        choices=f"<ol>{''.join(items)}</ol>",
        key=_guid(card, CARD),
    )


def _solved(question: Question, image_name: ImageName) -> CardFields:
    explanation = _each("section", (html(step, image_name) for step in solution.worked_steps(question)))
    if question.mistakes:
        mistakes = titled("Common wrong answers.", solution.mistake_blocks(question))
        explanation += f'<section class="mistakes">{html(mistakes, image_name)}</section>'
    if question.note:
        explanation += f"<section>{html(question.note, image_name)}</section>"
    answer = html(solution.answer_blocks(question), image_name)
    return CardFields(html(question.prompt, image_name), answer, explanation)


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
