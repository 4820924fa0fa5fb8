"""What to drill when the schedule is not in charge."""

from collections.abc import Sequence
from itertools import chain, cycle, islice

from flashquiz.deck.ask import ask
from flashquiz.deck.cards import Card, Deck, Problem
from flashquiz.deck.select import GROUPS
from flashquiz.errors import InputError
from flashquiz.problems import code as codes
from flashquiz.problems import engine, registry
from flashquiz.problems.kind import Pinned
from flashquiz.problems.rng import Rng
from flashquiz.question.model import Question
from flashquiz.study.schedule.levels import Levels
from flashquiz.study.schedule.memory import AGAIN, Day, Key, recall
from flashquiz.study.schedule.plan import Units, siblings_apart
from flashquiz.study.schedule.standing import Standing

BUILT_IN = ""  # the namespace of problems that are in no deck
UNSEEN = 0.7  # ranks a card never met after those missed, and before those known
LEVELS = (1, 2, 3)


def weakest_first(
    units: Units, standing: Standing, practised: dict[Key, tuple[Day, int]], today: Day, seed: int, limit: int
) -> list[Key]:
    """Up to `limit` turns. Problems come round again to fill them, as their numbers change."""
    random = Rng(seed, "practice").random

    def strength(key: Key) -> tuple[float, int, float]:
        memory = standing.memories.get(key)
        # A week ahead, since any card just answered is at 100% today.
        chance = recall(memory, today + 7) if memory else UNSEEN
        day, grade = practised.get(key, (0, 0))
        if grade and not (memory and memory.last > day):
            chance = 0 if grade == AGAIN else chance + 1 / (1 + max(0, today - day))
        return chance, units[key].level or 0, random()

    keys = sorted((key for key in units if key not in standing.suspended), key=strength)
    keys = list(Levels(units, standing).within_reach(keys, set()))
    problems = [key for key in keys if units[key].generated]
    return list(islice(chain(siblings_apart(keys[:limit]), cycle(problems)), limit))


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
