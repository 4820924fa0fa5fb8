"""Asking a card gives a question."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from flashquiz.deck import cloze, images, markdown
from flashquiz.deck.cards import REVERSE, Card, Cloze, MultipleChoice, Problem, Written
from flashquiz.errors import InputError
from flashquiz.problems import engine, registry
from flashquiz.problems.recipes import solving as recipes
from flashquiz.problems.recipes.recipe import Recipe, Snippet
from flashquiz.problems.rng import Rng
from flashquiz.question.answers import Choice, Gap, Prose, Word
from flashquiz.question.blocks import Blocks, para, plain
from flashquiz.question.model import Question

PATIENCE = 60  # repeats in a row before a card is taken to have no more problems

# "All of the above", "None of these", "Neither"
_SUMS_UP = re.compile(
    r"""\W* (?: \w+ (?:[ ]\w+)? [ ]of[ ] (?:the[ ](?:\w+[ ])?)? (?:above|below|these|them|preceding|others) \b .*
              | (?:all|none|both|neither) (?: [ ](?:the[ ])?above | [ ](?:are|is)[ ]\w+ )? \W* )""",
    re.IGNORECASE | re.VERBOSE,
)
# "Both A and B", "(a) and (c) only"
_NAMES_OTHERS = re.compile(
    r"""(?:(?:both|either|neither|only|options?|choices?|answers?)[ ])*
        \(?[a-h1-8]\)? (?: (?:, | ,?[ ](?:and|n?or|&)) [ ] \(?[a-h1-8]\)? )+ (?:[ ]only | [ ]are[ ]\w+)? \.?""",
    re.IGNORECASE | re.VERBOSE,
)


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


def like(card: Card, question: Question) -> Card:
    """The card with the conventions of this question of it pinned, so that every draw takes the same method."""
    if not isinstance(problem := card.content, Problem):
        return card
    conventions = engine.conventions(registry.kind(problem.kind), question)
    return card._replace(content=problem._replace(pinned=conventions | problem.pinned))


def _parsed(card: Card, text: str) -> Blocks:
    """Some Markdown of this card's, parsed."""
    try:
        return markdown.parse(text, partial(images.find, card)) if text else ()
    except InputError as error:
        raise error.at(card.deck.file, card.line) from None


def _ask(card: Card, side: str, seed: int) -> Question:
    parse = partial(_parsed, card)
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
            number = int(side[1:])
            gap = Gap("", parse("; ".join(cloze.hidden(text, number))), parse(cloze.with_stand_ins(text)))
            return Question(parse(cloze.front(text, number)), (gap,), note=note)
        case MultipleChoice(question, choices, right):
            order, may_shuffle = _order(choices, Rng(seed, card.id))
            options = tuple(parse(choices[at]) for at in order)
            choice = Choice("", frozenset(map(order.index, right)), options, may_shuffle)
            several = (para("Choose all that apply."),) if len(right) > 1 else ()
            return Question((*parse(question), *several), (choice,), note=note)
        case Problem(kind, level, pinned):
            return replace(engine.draw(registry.kind(kind), level, seed, pinned), note=note)
        case Recipe() as recipe:
            return recipes.solve(recipe, Rng(seed, card.id), parse, Snippet(card.note, card.line))


def _order(choices: tuple[str, ...], rng: Rng) -> tuple[list[int], bool]:
    """The order in which to show them, and whether any other would do as well."""
    if any(_NAMES_OTHERS.fullmatch(choice) for choice in choices):
        return list(range(len(choices))), False
    fixed = [at for at, choice in enumerate(choices) if _SUMS_UP.fullmatch(choice)]
    order: list[int] = []
    for at in (*fixed, len(choices)):  # each choice stays on its own side of them
        order += [*rng.shuffled(range(len(order), at)), at]
    return order[:-1], not fixed
