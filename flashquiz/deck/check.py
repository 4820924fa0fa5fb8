"""Every fault that a deck can have, including those that show only when a card is asked."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from flashquiz.cores import on_all_cores
from flashquiz.deck.ask import ask, parsed
from flashquiz.deck.cards import Card, Problem
from flashquiz.deck.folders import deck_files
from flashquiz.deck.load import survey
from flashquiz.deck.paper import is_paper, read_paper
from flashquiz.deck.places import line_of
from flashquiz.errors import Faults, InputError
from flashquiz.problems.recipes.draws import draw
from flashquiz.problems.recipes.recipe import Recipe
from flashquiz.problems.recipes.review import cautions
from flashquiz.problems.rng import Rng
from flashquiz.question.blocks import Formula, Math, leaves
from flashquiz.question.model import Question
from flashquiz.question.solution import full_solution
from flashquiz.render.tex import tex_fault

RECIPE_DRAWS = 300
FEWEST_RECIPE_DRAWS = 10
ALL_RECIPE_DRAWS = 30_000  # shared out in a deck with very many recipes
REVIEW_DRAWS = TYPESET_DRAWS = 60
DRAWN_CHARACTERS, DRAWN_WORK = 1_000_000, 300_000


def check_decks(paths: Sequence[Path]) -> tuple[list[Card], list[InputError]]:
    cards, faults = survey(paths)
    if not faults:
        cards += _on_papers(paths, faults)
    recipes = sum(isinstance(card.content, Recipe) for card in cards)
    draws = _share(recipes)
    found = on_all_cores(lambda card: card_faults(card, draws), cards, is_long=recipes > 1 or len(cards) > 3_000)
    return cards, faults + [fault for each in found for fault in each]


def cautions_in(cards: Sequence[Card]) -> list[InputError]:
    """What is poor about sound recipes."""
    recipes = [(card, card.content) for card in cards if isinstance(card.content, Recipe)]

    def review(card: Card, recipe: Recipe) -> list[InputError]:
        found = cautions(recipe, partial(parsed, card), _draws(card, min(REVIEW_DRAWS, _share(len(recipes)))))
        return [InputError(caution.message, card.deck.file, caution.line) for caution in found]

    return [caution for each in on_all_cores(lambda pair: review(*pair), recipes, is_long=True) for caution in each]


def _share(recipes: int) -> int:
    return max(FEWEST_RECIPE_DRAWS, min(RECIPE_DRAWS, ALL_RECIPE_DRAWS // (recipes or 1)))


def _draws(card: Card, most: int) -> int:
    """Fewer for a long recipe, or a laborious one."""
    if not isinstance(card.content, Recipe):
        return 1
    try:
        work = draw(card.content, Rng(0)).work
    except InputError as error:
        raise error.at(card.deck.file, error.line or card.line) from None
    by_length = max(FEWEST_RECIPE_DRAWS, DRAWN_CHARACTERS // len(str(card.content)))
    return min(most, by_length, max(2, DRAWN_WORK // (work or 1)))


def _on_papers(paths: Sequence[Path], faults: list[InputError]) -> list[Card]:
    """The cards that papers take from other decks."""
    borrowed = []
    for path in (path for group, _ in deck_files(paths, faults) for path in group if is_paper(path)):
        try:
            borrowed += [entry.card for entry in read_paper(path, 0).entries if entry.card.deck.file != str(path)]
        except InputError as error:
            faults += error.faults if isinstance(error, Faults) else [error]
    return borrowed


def card_faults(card: Card, draws: int = RECIPE_DRAWS) -> list[InputError]:
    text = f"{card.content}{card.note}"
    may_have_maths = card.generated or "$" in text or "\\" in text
    try:
        asked = _questions(card, draws)
        formulas = dict.fromkeys(tex for question in asked if may_have_maths for tex in _formulas(question))
    except InputError as fault:
        return [fault]
    broken = {reason: tex for tex in reversed(formulas) if (reason := tex_fault(tex))}
    return [
        InputError(
            f"the formula ${tex[:80]}$ will not typeset: {reason.rstrip('.')}.",
            card.deck.file,
            line_of(card, tex),
        )
        for reason, tex in broken.items()
    ]


def _questions(card: Card, draws: int) -> Iterator[Question]:
    if isinstance(card.content, Problem) and not card.note:  # loading has drawn it, if it pins anything
        return
    for side in card.sides:
        for seed in range(_draws(card, draws)):
            question = ask(card, side, seed)
            if seed < TYPESET_DRAWS:
                yield question


def _formulas(question: Question) -> Iterator[str]:
    for blocks in (question.wording, full_solution(question)):
        yield from (leaf.tex for leaf in leaves(blocks) if isinstance(leaf, Math | Formula))
