"""Which known card each card without an id is."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence

from flashquiz.deck.identity.fingerprints import ALIKE, GAP, Fingerprint, is_alike, likeness

MOST_PAIRS = 2_500  # compared letter by letter; more than that is no edit of a few cards
_COMMON_ANSWER = re.compile(r"\W*(yes|no|true|false|none|all|both|neither|[\d\W]{0,3}|\w)\W*", re.IGNORECASE)


class Matching:
    """`ids` has an id for each card, or "" while it has none. Each method pairs more of them, surest first."""

    def __init__(self, cards: Sequence[Fingerprint], taken: Iterable[str]) -> None:
        self.cards = cards
        self.ids = [card.id for card in cards]
        self.taken = {*taken, *self.ids}

    def unchanged(self, known: Iterable[Fingerprint]) -> None:
        for places, olds in self._groups(known, lambda card: card.text):
            for at in places:
                # Twins that differ only in their note or choices are told apart by the checksum.
                while olds and not self.ids[at]:
                    same = (n for n, old in enumerate(olds[:50]) if old.checksum == self.cards[at].checksum)
                    self._pair(at, olds.pop(next(same, 0)))

    def corrected(self, known: Iterable[Fingerprint]) -> None:
        """The same question, with another answer."""
        for places, olds in self._groups(known, lambda card: card.question):
            self._pair_best(places, olds, lambda new, old: 1 + likeness(new.answer, old.answer))

    def reworded(self, known: Iterable[Fingerprint]) -> None:
        """The same answer, where that says enough, or a cloze with other gaps."""
        known = list(known)
        for places, olds in self._groups(known, _cloze_words):
            self._pair_best(places, olds, lambda new, old: GAP in new.question)
        for places, olds in self._groups(known, lambda card: card.answer):
            answer = olds[0].answer
            is_telling = len(places) == len({old.id for old in olds}) == 1 and not _COMMON_ANSWER.fullmatch(answer)
            if is_telling:
                self._pair_best(places, olds, lambda new, old: bool(new.answer))
            elif answer:
                self._pair_best(places, olds, _question_likeness)
        for places, olds in self._groups(known, lambda card: tuple(re.findall(r"\d+", " ".join(card.text)))):
            self._pair_best(places, olds, lambda new, old: is_alike(new, old) and _question_likeness(new, old) > 0.9)

    def _groups(
        self, known: Iterable[Fingerprint], key: Callable[[Fingerprint], Hashable]
    ) -> list[tuple[list[int], list[Fingerprint]]]:
        """The places of the cards with no id yet, beside the free known cards that have the same key."""
        groups: dict[Hashable, tuple[list[int], list[Fingerprint]]] = {}
        for at, card in enumerate(self.cards):
            if not self.ids[at]:
                groups.setdefault(key(card), ([], []))[0].append(at)
        for old in known if groups else ():
            if old.id not in self.taken and (group := groups.get(key(old))):
                group[1].append(old)
        return [group for group in groups.values() if group[1]]

    def _pair_best(
        self, places: list[int], olds: list[Fingerprint], score: Callable[[Fingerprint, Fingerprint], float]
    ) -> None:
        if len(places) * len(olds) <= MOST_PAIRS:
            scored = [(score(self.cards[at], old), at, old) for at in places for old in olds]
            for points, at, old in sorted(scored, key=lambda entry: -entry[0]):
                if points and not self.ids[at]:
                    self._pair(at, old)

    def _pair(self, at: int, old: Fingerprint) -> None:
        if old.id not in self.taken:
            self.ids[at] = old.id
            self.taken.add(old.id)


def _cloze_words(card: Fingerprint) -> Hashable:
    return tuple(sorted(re.findall(r"\w+", " ".join(card.text)))) if GAP in card.question else card.text


def _question_likeness(new: Fingerprint, old: Fingerprint) -> float:
    """0 unless they are alike, and have the same numbers: "2 + 2" is not "3 + 1" reworded."""
    if re.findall(r"\d+", new.question) != re.findall(r"\d+", old.question):
        return 0
    return points if (points := likeness(new.question, old.question)) >= ALIKE else 0
