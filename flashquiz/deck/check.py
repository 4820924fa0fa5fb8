"""Every fault that a deck can have, including those that show only when a card is asked."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from flashquiz.deck.ask import ask
from flashquiz.deck.cards import Card, Problem
from flashquiz.deck.folders import deck_files
from flashquiz.deck.load import survey
from flashquiz.deck.paper import is_paper, read_paper
from flashquiz.deck.places import line_of
from flashquiz.errors import Faults, InputError
from flashquiz.problems.recipes.recipe import Recipe
from flashquiz.question.answers import Choice
from flashquiz.question.blocks import Formula, Math, leaves
from flashquiz.question.model import Question
from flashquiz.question.solution import full_solution
from flashquiz.render.tex import tex_fault

RECIPE_DRAWS = 300
FEWEST_RECIPE_DRAWS = 10
ALL_RECIPE_DRAWS = 30_000  # shared out in a deck with very many recipes
DRAWN_CHARACTERS = 1_000_000  # a very long recipe gets fewer draws


def check_decks(paths: Sequence[Path]) -> tuple[list[Card], list[InputError]]:
    cards, faults = survey(paths)
    if not faults:
        cards += _on_papers(paths, faults)
    recipes = sum(isinstance(card.content, Recipe) for card in cards)
    draws = max(FEWEST_RECIPE_DRAWS, min(RECIPE_DRAWS, ALL_RECIPE_DRAWS // (recipes or 1)))
    return cards, faults + [fault for card in cards for fault in card_faults(card, draws)]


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
    try:
        formulas = dict.fromkeys(tex for question in _questions(card, draws) for tex in _formulas(question))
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
    draws = min(draws, max(FEWEST_RECIPE_DRAWS, DRAWN_CHARACTERS // len(str(card.content))))
    for side in card.sides:
        for seed in range(draws if isinstance(card.content, Recipe) else 1):
            yield ask(card, side, seed)


def _formulas(question: Question) -> Iterator[str]:
    options = [option for answer in question.answers if isinstance(answer, Choice) for option in answer.options]
    for blocks in (question.prompt, full_solution(question), *options):
        yield from (leaf.tex for leaf in leaves(blocks) if isinstance(leaf, Math | Formula))
