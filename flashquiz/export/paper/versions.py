"""Asking the chosen cards once for each version."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from flashquiz.deck.ask import ask, like, variants
from flashquiz.deck.cards import Card
from flashquiz.deck.paper import Entry
from flashquiz.export.paper.fairness import Work, typical, work_of
from flashquiz.export.paper.images import Images
from flashquiz.messages import Progress, counted, quietly
from flashquiz.problems.recipes.recipe import Recipe
from flashquiz.problems.recipes.scheme import is_open_ended
from flashquiz.problems.rng import Rng
from flashquiz.question.answers import Prose
from flashquiz.question.blocks import Blocks, plain
from flashquiz.question.model import Question

SHORT_ANSWER = 40  # characters; a longer one is an explanation
SAMPLE = 9  # draws, to find a typical one
TRIES = 150  # draws, to find a fair one


@dataclass(frozen=True)
class Item:
    """One question of one version."""

    entry: Entry
    question: Question

    @property
    def card(self) -> Card:
        return self.entry.card

    @property
    def marks(self) -> int:
        """The same in every version: it depends on the card, never on the numbers drawn."""
        if self.entry.marks:
            return self.entry.marks
        if isinstance(self.card.content, Recipe) and not is_open_ended(self.card.content):
            return sum(part.marks or 1 for part in self.card.content.parts)
        if self.card.level:
            return 2 * self.card.level
        answer = self.question.answers[-1]
        is_long = isinstance(answer, Prose) and len(plain(answer.value)) > SHORT_ANSWER
        return 2 if is_long and self.card.type != "cloze" else 1


Sheet = tuple[Item, ...]


class _Supply:
    """The problems of one card: new ones while it has any, then the same again in turn."""

    def __init__(self, new: Iterator[Question], standard: Work | None, seen: set[Blocks]) -> None:
        self.new, self.standard = new, standard
        self.seen = seen  # shared, because two cards may draw the same problem
        self.passed_over: list[Question] = []
        self.drawn: list[Question] = []
        self.repeats = 0

    def fresh(self) -> Question | None:
        if question := self._fairest(it for it in self.new if it.wording not in self.seen):
            self.seen.add(question.wording)
            self.drawn.append(question)
        return question

    def _fairest(self, unseen: Iterator[Question]) -> Question | None:
        if (standard := self.standard) is None:
            return next(unseen, None)
        for question in islice(unseen, TRIES):
            if standard.is_matched_by(question):
                return question
            self.passed_over.append(question)
        spare = (question for question in self.passed_over if question.wording not in self.seen)
        return min(spare, key=lambda question: standard.distance(work_of(question)), default=None)

    def another(self) -> Question | None:
        if (question := self.fresh()) or not self.drawn:
            return question
        self.repeats += 1
        return self.drawn[(self.repeats - 1) % len(self.drawn)]


class _Source:
    """Where a kind would draw its model or convention, all of its problems keep to the first one's."""

    def __init__(self, card: Card, seed: int, *, is_fair: bool) -> None:
        self.seed, self.first = seed, next(variants(card, seed))
        self.card, self.standard = like(card, self.first), None
        if is_fair:
            self.first = typical(list(islice(variants(self.card, seed), SAMPLE)))
            self.standard = work_of(self.first)

    def supply(self, seen: set[Blocks], student: str) -> _Supply:
        prefer = self.standard.is_matched_by if self.standard else None
        if student:
            return _Supply(variants(self.card, self.seed, student, prefer=prefer), self.standard, seen)
        return _Supply(chain([self.first], variants(self.card, self.seed, prefer=prefer)), self.standard, seen)


class Dealer:
    """Draws the sheets of one run. An entry is left out if its problem could only repeat one on the same sheet."""

    def __init__(self, entries: list[Entry], seed: int, images: Images, *, is_fair: bool) -> None:
        self.seed, self.images = seed, images
        cards = {id(entry.card): entry.card for entry in entries if entry.card.generated}
        self._sources = {key: _Source(card, seed, is_fair=is_fair) for key, card in cards.items()}
        self._shared = self._supplies("")
        self.first = self._sheet(entries, self._shared, 0, may_repeat=False)
        self._entries = [item.entry for item in self.first]

    def named(self, student: str) -> Sheet:
        """It depends on no other student, so any core may draw it."""
        return self._sheet(self._entries, self._supplies(student), student)

    def numbered(self, count: int, tell: Callable[[str], None], progress: Progress = quietly) -> list[Sheet]:
        """They share no problem, while there are enough."""
        versions = progress(range(1, count), count - 1, "Drawing") if count > 1 else ()
        sheets = [self.first, *(self._sheet(self._entries, self._shared, version) for version in versions)]
        for key, supply in self._shared.items():
            if supply.repeats:
                card, drawn = self._sources[key].card, counted(len(supply.drawn), "different problem")
                tell(f"{card.deck.file}:{card.line}: this card gave only {drawn}, so some versions share one.")
        return sheets

    def unfair(self, sheet: Sheet) -> list[str]:
        """The place of each card whose problem on this sheet needs more or less work than it should."""
        standards = ((item, source.standard) for item in sheet if (source := self._sources.get(id(item.card))))
        cards = (item.card for item, work in standards if work and not work.is_matched_by(item.question))
        return list(dict.fromkeys(f"{card.deck.file}:{card.line}" for card in cards))

    def _supplies(self, student: str) -> dict[int, _Supply]:
        seen: set[Blocks] = set()
        return {key: source.supply(seen, student) for key, source in self._sources.items()}

    def _sheet(
        self, entries: list[Entry], supplies: dict[int, _Supply], version: int | str, *, may_repeat: bool = True
    ) -> Sheet:
        def asked(entry: Entry) -> Question | None:
            if supply := supplies.get(id(entry.card)):
                return (supply.another() or self._sources[id(entry.card)].first) if may_repeat else supply.fresh()
            return ask(entry.card, entry.side, Rng(self.seed, version).between(0, 2**48))

        pairs = ((entry, asked(entry)) for entry in entries)
        return tuple(Item(entry, self.images.gathered(entry.card, question)) for entry, question in pairs if question)
