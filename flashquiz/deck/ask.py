"""Asking a card gives a question."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from flashquiz.deck import images, markdown
from flashquiz.deck.cards import REVERSE, Card, Cloze, MultipleChoice, Problem, Recipe, Source, Written
from flashquiz.errors import InputError
from flashquiz.problems.rng import Rng
from flashquiz.question.answers import Choice, Prose, Word
from flashquiz.question.blocks import Blocks, para, plain
from flashquiz.question.model import Question

PATIENCE = 60  # repeats in a row before a card is taken to have no more problems


def ask(card: Card, side: str = "", seed: int = 0) -> Question:
    """One side of a card. The seed settles a problem's numbers and the order of choices."""
    try:
        return _ask(card, side or card.sides[0], seed)
    except InputError as error:
        raise error.at(card.deck.file, error.line or card.line) from None


def variants(card: Card, *key: int | str) -> Iterator[Question]:
    """Different problems from a generated card, until it seems to have no more."""
    rng, repeats = Rng(*key, card.id), 0
    seen: set[Blocks] = set()
    while repeats < PATIENCE + 4 * len(seen):
        question = ask(card, seed=rng.between(0, 2**48))
        repeats = repeats + 1 if question.prompt in seen else 0
        if not repeats:
            seen.add(question.prompt)
            yield question


def blocks_of(card: Card, text: str) -> Blocks:
    """Some Markdown of this card's, parsed."""
    try:
        return markdown.parse(text, partial(images.find, card)) if text else ()
    except InputError as error:
        raise error.at(card.deck.file, card.line) from None


def _ask(card: Card, side: str, seed: int) -> Question:
    parse = partial(blocks_of, card)
    note = parse(card.note)
    match card.content:
        case Written(question, answer) if side == REVERSE:
            return Question(parse(answer), (Prose("", parse(question)),), note=note)
        case Written(question, answer, None):
            return Question(parse(question), (Prose("", parse(answer)),), note=note)
        case Written(question, answer, accept):
            shown = parse(answer)
            return Question(parse(question), (Word("", plain(shown), (answer, *(accept or ())), shown),), note=note)
        case Cloze(text):
            from flashquiz.deck import cloze

            number = int(side[1:])
            hidden = Prose("", parse("; ".join(cloze.hidden(text, number))))
            return Question(parse(cloze.front(text, number)), (hidden,), note=note)
        case MultipleChoice(question, choices, right):
            order = Rng(seed, card.id).shuffled(range(len(choices)))
            choice = Choice("", frozenset(map(order.index, right)), tuple(parse(choices[at]) for at in order))
            several = (para("Choose all that apply."),) if len(right) > 1 else ()
            return Question((*parse(question), *several), (choice,), note=note)
        case Problem(kind, level, pinned):
            from flashquiz.problems import engine  # loads numpy, which written cards do without

            return replace(engine.draw(engine.kind(kind), level, seed, pinned), note=note)
        case Recipe() as recipe:
            from flashquiz.deck.recipe import cook

            return cook(recipe, Rng(seed, card.id), parse, Source(card.note, card.line))
