"""Cards for problems that are in no deck. They need the engine, which a quiz of written cards must not wait for."""

from collections.abc import Sequence

from flashquiz.deck.ask import ask
from flashquiz.deck.cards import Card, Deck, Problem
from flashquiz.deck.select import GROUPS
from flashquiz.errors import InputError
from flashquiz.problems import code as codes
from flashquiz.problems import engine, registry
from flashquiz.problems.kind import Pinned
from flashquiz.question.model import Question
from flashquiz.study.schedule.practice import BUILT_IN

LEVELS = (1, 2, 3)


def built_in_card(kind: str, level: int) -> Card:
    return Card(Deck(kind, BUILT_IN, "", ""), f"{kind}-{level}", 0, (), ("",), Problem(kind, level, {}), "")


def with_built_in(cards: list[Card], kinds: Sequence[str], levels: Sequence[int]) -> tuple[list[Card], list[str]]:
    """The cards, with stand-ins for the kinds and levels that they lack, and the kinds' proper names."""
    present = {(card.kind or card.type, card.level) for card in cards}
    names, extra = [], []
    for name in (name.lower() for name in kinds):
        if name not in {kind for kind, _ in present if (kind, None) in present or kind == "recipe"} | set(GROUPS):
            name = registry.kind(name).name
            wanted = levels or (() if any(kind == name for kind, _ in present) else LEVELS)
            extra += [built_in_card(name, level) for level in wanted if (name, level) not in present]
        names.append(name)
    return cards + extra, names


def from_code(code: str, cards: Sequence[Card]) -> tuple[Card, Question]:
    """The problem that a sheet's code stands for, on a card to log it under."""
    if codes.is_of_a_recipe(code):
        for card in (card for card in cards if card.type == "recipe"):
            seed = codes.recipe_seed(code, card.id)
            if seed is not None and (question := ask(card, seed=seed)).code == codes.tidy(code):
                return card, question
        raise InputError(f'the code "{code}" is a recipe\'s. Name its deck, as it was when the sheet was printed.')
    pins: dict[str, list[Pinned]] = {}
    for card in cards:
        if isinstance(card.content, Problem) and card.content.pinned:
            pins.setdefault(card.content.kind, []).append(card.content.pinned)
    kind, level, question = engine.from_code(code, pins)
    return built_in_card(kind.name, level), question
