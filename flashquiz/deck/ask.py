"""Asking a card gives a question."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from flashquiz.deck import cloze, markdown, media
from flashquiz.deck.cards import REVERSE, Card, Cloze, MultipleChoice, Problem, Written
from flashquiz.deck.macros import NO_MACROS, Macros, macros_in
from flashquiz.errors import InputError
from flashquiz.problems.recipes.recipe import Recipe, Snippet
from flashquiz.problems.rng import Rng
from flashquiz.problems.shuffling import arranged
from flashquiz.question.answers import Choice, Gap, Prose, Word
from flashquiz.question.blocks import Blocks, Formula, Math, leaves, para, plain
from flashquiz.question.model import Question

PATIENCE = 60  # repeats in a row before a card is taken to have no more problems
GLANCES = 12  # at seeds, before one is drawn in full


def ask(card: Card, side: str = "", seed: int = 0) -> Question:
    """One side of a card. The seed settles a problem's numbers and the order of choices."""
    try:
        return _ask(card, side or card.sides[0], seed)
    except InputError as error:
        raise error.at(card.deck.file, error.line or card.line) from None


def variants(card: Card, *key: int | str, prefer: Callable[[Question], bool] | None = None) -> Iterator[Question]:
    """Different problems from a generated card, until it seems to have no more. More will be those you `prefer`."""
    rng, repeats = Rng(*key, card.id), 0
    seen: set[Blocks] = set()
    while repeats < PATIENCE + 4 * len(seen):
        seed = _promising_seed(card, rng, prefer) if prefer else rng.between(0, 2**48)
        question = ask(card, seed=seed)
        repeats = repeats + 1 if question.wording in seen else 0
        if not repeats:
            seen.add(question.wording)
            yield question


def _promising_seed(card: Card, rng: Rng, prefer: Callable[[Question], bool]) -> int:
    from flashquiz.problems import engine, registry

    problem = card.content
    for _ in range(GLANCES):
        seed = rng.between(0, 2**48)
        with suppress(InputError):
            if not isinstance(problem, Problem) or prefer(
                engine.first_try(registry.kind(problem.kind), problem.level, seed, problem.pinned)
            ):
                break
    return seed


def like(card: Card, question: Question) -> Card:
    """The card with the conventions of this question of it pinned, so that every draw takes the same method."""
    from flashquiz.problems import engine, registry

    if not isinstance(problem := card.content, Problem):
        return card
    conventions = engine.conventions(registry.kind(problem.kind), question)
    return card._replace(content=problem._replace(pinned=conventions | problem.pinned))


def parsed(card: Card, text: str, macros: Macros = NO_MACROS) -> Blocks:
    """Some Markdown of this card's, parsed."""
    try:
        return markdown.parse(text, partial(media.find, card), macros) if text else ()
    except InputError as error:
        raise error.at(card.deck.file, card.line) from None


def _ask(card: Card, side: str, seed: int) -> Question:
    parse = partial(parsed, card, macros=macros_in(_texts(card)))
    note = () if isinstance(card.content, Recipe) else parse(card.note)  # a recipe's may have slots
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
        case MultipleChoice(question, choices, right, show, shuffle):
            order, may_shuffle = arranged(choices, right, show or len(choices), Rng(seed, card.id), shuffle=shuffle)
            options = tuple(parse(choices[at]) for at in order)
            value = frozenset(place for place, at in enumerate(order) if at in right)
            several = (para("Choose all that apply."),) if len(right) > 1 else ()
            return Question(
                (*parse(question), *several), (Choice("", value, options, may_shuffle, bool(several)),), note=note
            )
        case _:
            return _problem(card, seed, parse, note)


def _problem(card: Card, seed: int, parse: Callable[[str], Blocks], note: Blocks) -> Question:
    """Written cards do not wait for the engine to load."""
    from flashquiz.problems import code, engine, registry

    if isinstance(problem := card.content, Problem):
        return replace(engine.draw(registry.kind(problem.kind), problem.level, seed, problem.pinned), note=note)
    from flashquiz.problems.recipes.solving import solve

    assert isinstance(card.content, Recipe)
    seed %= code.SEEDS
    asked = solve(card.content, Rng(seed, card.id), parse, Snippet(card.note, card.line), on_one_line)
    return replace(asked, code=code.of_recipe(card.id, seed, asked.given))


def _texts(card: Card) -> list[str]:
    """Where it may define macros."""
    answer = card.content.answer if isinstance(card.content, Written) else ""
    return [card.question, answer, card.note]


def recipe_again(recipe: Recipe, card_id: str, seed: int) -> Question:
    """As it was asked with this seed, but with no deck, and so no image to show."""
    from flashquiz.problems.recipes.solving import solve

    parse = partial(markdown.parse, find_file=Path, macros=macros_in([recipe.question.text]))
    return solve(recipe, Rng(seed, card_id), parse, Snippet("", 0), on_one_line)


def on_one_line(blocks: Blocks) -> str:
    """With its maths in Unicode, for text that is stored, such as a slip's advice."""
    from flashquiz.render.unicode_maths import to_unicode

    pieces = (to_unicode(it.tex) if isinstance(it, Math | Formula) else plain(it) for it in leaves(blocks))
    return "".join(pieces)
