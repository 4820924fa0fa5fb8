"""Asking for a part of a long list, since typing all of it teaches nothing more."""

from dataclasses import dataclass, replace
from itertools import combinations

from flashquiz.question.answers import Examples, Items
from flashquiz.question.model import Question

LONGEST = 6  # items
CANDIDATES = 8  # words, of which two are chosen


@dataclass(frozen=True)
class SomeItems(Items):
    """Those items of `whole` that are about the `chosen` words. The whole list is right too."""

    whole: Examples = ()
    chosen: tuple[str, ...] = ()

    def _parse(self, text: str) -> Examples:
        reply = super()._parse(text)
        return self.value if Items(self.label, self.whole, self.form).accepts(reply) else reply

    @property
    def how_to_type(self) -> str:
        words = " or ".join(f'"{word}"' for word in self.chosen)
        return f"Give only those that {'start' if self.form == 'pairs' else 'end'} with {words}.\n{super().how_to_type}"

    def with_value(self, value: Examples) -> "SomeItems":
        return replace(self, value=tuple(item for item in value if _subject(self, item) in self.chosen))


def shortened(question: Question) -> Question:
    """The part is the one in which most slips still show."""
    whole = question.answers[-1]
    if not isinstance(whole, Items) or whole.form == "words" or len(whole.value) <= LONGEST:
        return question
    subjects = list(dict.fromkeys(_subject(whole, item) for item in whole.value))[:CANDIDATES]
    if len(subjects) < 3:
        return question
    every = SomeItems(whole.label, whole.value, whole.form, whole.value, hint=whole.hint, marks=whole.marks)
    parts = [replace(every, chosen=chosen).with_value(whole.value) for chosen in combinations(subjects, 2)]
    slipped = [values[whole.label] for values in question.slips.values() if whole.label in values]
    part = max(parts, key=lambda it: (len(it.value) <= LONGEST, sum(map(it.is_missed_by, slipped)), -len(it.value)))
    working = tuple(part if each is whole else each for each in question.working)
    return replace(question, answers=(*question.answers[:-1], part), working=working)


def _subject(items: Items, item: tuple[str, ...]) -> str:
    return item[0] if items.form == "pairs" else item[-1]
