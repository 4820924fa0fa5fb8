"""A card's questions as Anki notes."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from flashquiz import stand_ins
from flashquiz.anki.guids import guid, ordinal
from flashquiz.deck import cache
from flashquiz.deck.ask import ask, variants
from flashquiz.deck.cards import REVERSE, Card
from flashquiz.export.anki.note_types import CARD, CLOZE, CardFields, ClozeFields, NoteType
from flashquiz.export.anki.stamps import Stamp, checksums, what_it_says
from flashquiz.export.cards import Media
from flashquiz.export.checking.rules import rules_of
from flashquiz.export.checking.sections import explanation
from flashquiz.question import solution
from flashquiz.question.answers import Choice, Gap, Word
from flashquiz.question.blocks import Bullets
from flashquiz.question.model import Question
from flashquiz.render.direction import direction, has_right_to_left
from flashquiz.render.html import Host, escaped, html


class Note(NamedTuple):
    stamp: Stamp
    type: NoteType
    fields: Sequence[str]
    ordinals: tuple[int, ...]  # the templates or gaps that have a card
    title: str
    is_drawn: bool = False
    media: tuple[tuple[Path, str], ...] = ()

    @property
    def guid(self) -> str:
        return self.stamp.guid

    @property
    def tags(self) -> Sequence[str]:
        return self.stamp.tags

    @property
    def digest(self) -> bytes:
        return digest_of(self.fields, self.tags)


def digest_of(fields: Sequence[str], tags: Sequence[str]) -> bytes:
    """Of what an import would replace."""
    return hashlib.sha256("\x1f".join((f" {' '.join(tags)} ", *fields)).encode()).digest()[:16]


def notes_of(card: Card, *, pool: int, static: bool, seed: int) -> list[Note]:
    """The card's note, with a `pool` of variants if it is a problem, or with `static` a note for each of those."""
    media = Media()
    if not card.varies:
        return [_note(card, _written(card, Host(media.name, plays_sounds=True)), media)]
    is_apart = static and card.generated
    key = repr((card.content, card.note, pool, is_apart, seed))
    may_have_media = any(mark in key for mark in ("![", "](", "[sound:"))  # which can change while the card does not
    if not (drawn := cache.recall(guid(card), key)):
        drawn = _drawn(card, Host(media.name), pool, is_apart, seed)
        if not may_have_media:
            cache.keep(guid(card), key, drawn)
    return [_note(card, CardFields(*fields), media, at if is_apart else 0) for at, fields in enumerate(drawn, 1)]


def _drawn(card: Card, host: Host, pool: int, is_apart: bool, seed: int) -> list[CardFields]:
    questions = list(islice(variants(card, seed, card.deck.namespace), pool))
    solved = [_solved(question, host) for question in questions]
    return solved if is_apart else [_pooled(solved)._replace(key=guid(card), spare_1=escaped(rules_of(questions)))]


def _written(card: Card, host: Host) -> CardFields | ClozeFields:
    question = ask(card)  # never with the pool's seed: a new pool must leave these notes as they are
    (answer,) = question.answers
    note = html(question.note, host)
    if isinstance(answer, Gap):
        return ClozeFields(_with_gaps(html(answer.whole, host)), note)
    prompt = html(question.prompt, host)
    if isinstance(answer, Choice):
        key = guid(card) if answer.may_shuffle else ""  # without one, the choices stay in order
        return _with_choices(CardFields(prompt, "", note, key=key), answer, host)
    fields = CardFields(prompt, html(answer.shown(), host), note, reverse="yes" if REVERSE in card.sides else "")
    if isinstance(answer, Word):
        answer = replace(answer, accept=answer.accept[1:])  # the first is the answer's own source
        others, rules = _each("li", map(escaped, answer.accept)), escaped(rules_of([Question((), (answer,))]))
        return fields._replace(typed=escaped(answer.value), accepted=others and f"<ul>{others}</ul>", spare_1=rules)
    return fields


def _note(card: Card, fields: CardFields | ClozeFields, media: Media, variant: int = 0) -> Note:
    drills = (f"problem::{card.kind or 'recipe'}", f"level::{card.level}") if card.generated else ()
    says, tags = what_it_says(card, media.names.values()), tuple(sorted(card.tags + drills))
    stamp = Stamp(guid(card, variant), card.deck.namespace, card.id, says, checksums(fields[:-1]), tags)
    note_type, ordinals = CLOZE if isinstance(fields, ClozeFields) else CARD, tuple(map(ordinal, card.sides))
    return Note(
        stamp,
        note_type,
        (*fields[:-1], str(stamp)),
        ordinals,
        card.deck.title,
        card.generated,
        tuple(media.names.items()),
    )


def _with_gaps(rendered: str) -> str:
    """With Anki's cloze markers in place of their stand-ins, and nothing else that it would take for one."""
    start, hint, end = stand_ins.GAP_START, stand_ins.GAP_HINT, stand_ins.GAP_END
    # Only maths still has bare braces, and there a space changes nothing. Twice, for runs of three or more.
    rendered = rendered.replace("}}", "} }").replace("}}", "} }")
    rendered = rendered.replace("}" + end, "} " + end).replace(":" + hint, ": " + hint)
    return re.sub(start.format(r"(\d+)"), r"{{c\1::", rendered).replace(hint, "::").replace(end, "}}")


def _with_choices(fields: CardFields, choice: Choice, host: Host) -> CardFields:
    options = [html(option, host) for option in choice.options]
    right = [options[at] for at in sorted(choice.value)]
    way = ' dir="rtl"' if has_right_to_left("".join(options)) and direction((Bullets(choice.options),)) == "rtl" else ""
    items = (
        f'<li class="right">{text}</li>' if at in choice.value else f"<li>{text}</li>"
        for at, text in enumerate(options)
    )
    answer = right[0] if len(right) == 1 else f"<ul>{_each('li', right)}</ul>"
    return fields._replace(answer=answer, choices=f"<ol{way}>{''.join(items)}</ol>")


def _solved(question: Question, host: Host) -> CardFields:
    answer = html(solution.answer_blocks(question), host)
    return CardFields(html(question.wording, host), answer, explanation(question, host))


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
