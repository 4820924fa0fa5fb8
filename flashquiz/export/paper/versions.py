"""Asking the chosen cards once for each version."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
        self.repeats = self.unfair = 0

    def fresh(self) -> Question | None:
        if question := self._fairest(it for it in self.new if it.wording not in self.seen):
            self.seen.add(question.wording)
            self.drawn.append(question)
        return question

    def _fairest(self, unseen: Iterator[Question]) -> Question | None:
        if (standard := self.standard) is None:
            return next(unseen, None)
        for question in islice(unseen, TRIES):
            if not any(standard.distance(work_of(question))):
                return question
            self.passed_over.append(question)
        spare = (question for question in self.passed_over if question.wording not in self.seen)
        nearest = min(spare, key=lambda question: standard.distance(work_of(question)), default=None)
        self.unfair += nearest is not None
        return nearest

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

    def supply(self, seen: set[Blocks], student: str = "") -> _Supply:
        new = (
            variants(self.card, self.seed, student) if student else chain([self.first], variants(self.card, self.seed))
        )
        return _Supply(new, self.standard, seen)


def draw_versions(
    entries: list[Entry],
    versions: int | Sequence[str],
    seed: int,
    images: Images,
    tell: Callable[[str], None],
    progress: Progress = quietly,
) -> list[Sheet]:
    """So many sheets, or one for each student's key, which then depends on no other student.

    An entry is left out if its problem could only repeat one on the same sheet.
    """
    students = [""] * versions if isinstance(versions, int) else versions
    cards = {id(entry.card): entry.card for entry in entries if entry.card.generated}
    sources = {key: _Source(card, seed, is_fair=versions != 1) for key, card in cards.items()}
    used: list[dict[int, _Supply]] = []

    def restock(student: str) -> None:
        seen: set[Blocks] = set()
        used.append({key: source.supply(seen, student) for key, source in sources.items()})

    def asked(entry: Entry, version: int | str, *, may_repeat: bool) -> Question | None:
        if supply := used[-1].get(id(entry.card)):
            return (supply.another() or sources[id(entry.card)].first) if may_repeat else supply.fresh()
        return ask(entry.card, entry.side, Rng(seed, version).between(0, 2**48))

    def sheet(entries: Iterable[Entry], version: int | str, *, may_repeat: bool = True) -> Sheet:
        pairs = ((entry, asked(entry, version, may_repeat=may_repeat)) for entry in entries)
        return tuple(Item(entry, images.gathered(entry.card, question)) for entry, question in pairs if question)

    restock("")
    first, sheets = sheet(entries, 0, may_repeat=False), []
    for version, student in progress(enumerate(students), len(students), "Drawing"):
        if student:
            restock(student)
        sheets.append(sheet((item.entry for item in first), student or version) if student or version else first)
    for key, card in cards.items():
        _tell_shortage(card, [supplies[key] for supplies in used], tell)
    return sheets


def _tell_shortage(card: Card, supplies: list[_Supply], tell: Callable[[str], None]) -> None:
    place = f"{card.deck.file}:{card.line}"
    if supplies[0].repeats:
        count = counted(len(supplies[0].drawn), "different problem")
        tell(f"{place}: this card gave only {count}, so some versions share one.")
    if unfair := sum(supply.unfair for supply in supplies):
        tell(
            f"{place}: this card has too few problems of one size, so the work differs in {counted(unfair, 'version')}."
        )
