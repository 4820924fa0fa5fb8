"""Asking the chosen cards once for each version."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from flashquiz.deck.ask import ask, like, variants
from flashquiz.deck.cards import Card, Problem
from flashquiz.export.paper.choose import Slot
from flashquiz.export.paper.images import Images
from flashquiz.messages import counted
from flashquiz.problems.recipes.recipe import Recipe
from flashquiz.problems.recipes.scheme import is_open_ended
from flashquiz.problems.rng import Rng
from flashquiz.question.answers import Prose
from flashquiz.question.blocks import Blocks, plain
from flashquiz.question.model import Question

SHORT_ANSWER = 40  # characters; a longer one is an explanation


@dataclass(frozen=True)
class Item:
    """One question of one version."""

    card: Card
    question: Question

    @property
    def marks(self) -> int:
        """The same in every version: it depends on the card, never on the numbers drawn."""
        if isinstance(self.card.content, Recipe) and not is_open_ended(self.card.content):
            return sum(part.marks or 1 for part in self.card.content.parts)
        if self.card.level:
            return 2 * self.card.level
        answer = self.question.answers[-1]
        is_long = isinstance(answer, Prose) and len(plain(answer.value)) > SHORT_ANSWER
        return 2 if is_long and self.card.type != "cloze" else 1


Sheet = tuple[Item, ...]


def _alike(card: Card, seed: int) -> Iterator[Question]:
    """The card's problems. Where a kind would draw its model or convention, all keep to the first one's."""
    if isinstance(card.content, Problem):
        first = next(variants(card, seed))
        yield first
        card = like(card, first)
    yield from variants(card, seed)


class _Supply:
    """The problems of one card: new ones while it has any, then the same again in turn."""

    def __init__(self, card: Card, seed: int, seen: set[Blocks]) -> None:
        self.new = _alike(card, seed)
        self.seen = seen  # shared, because two cards may draw the same problem
        self.drawn: list[Question] = []
        self.repeats = 0

    def fresh(self) -> Question | None:
        question = next((question for question in self.new if question.wording not in self.seen), None)
        if question:
            self.seen.add(question.wording)
            self.drawn.append(question)
        return question

    def another(self) -> Question:
        if question := self.fresh():
            return question
        self.repeats += 1
        return self.drawn[(self.repeats - 1) % len(self.drawn)]


def draw_versions(
    slots: list[Slot], versions: int, seed: int, images: Images, tell: Callable[[str], None]
) -> list[Sheet]:
    """The sheets. A slot is left out if its problem could only repeat one on the same sheet."""
    seen: set[Blocks] = set()
    cards = {id(slot.card): slot.card for slot in slots if slot.card.generated}
    supplies = {key: _Supply(card, seed, seen) for key, card in cards.items()}

    def asked(slot: Slot, version: int) -> Question | None:
        if supply := supplies.get(id(slot.card)):
            return supply.another() if version else supply.fresh()
        return ask(slot.card, slot.side, Rng(seed, version).between(0, 2**48))

    def sheet(slots: list[Slot], version: int) -> list[tuple[Slot, Question]]:
        return [(slot, question) for slot in slots if (question := asked(slot, version))]

    first = sheet(slots, 0)
    kept = [slot for slot, _ in first]
    sheets = [first, *(sheet(kept, version) for version in range(1, versions))]
    for key, supply in supplies.items():
        if supply.repeats:
            card, count = cards[key], len(supply.drawn)
            tell(
                f"{card.deck.file}:{card.line}: this card gave only {counted(count, 'different problem')}, "
                "so some versions share one."
            )
    return [
        tuple(Item(slot.card, images.gathered(slot.card, question)) for slot, question in pairs) for pairs in sheets
    ]
