"""Knowing a deck that states no namespace, by its cards."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from flashquiz.deck.identity.derived import looks_derived
from flashquiz.deck.identity.fingerprints import Fingerprint, is_alike
from flashquiz.deck.identity.register import Known

FEWEST_GROWN = 4  # cards; a larger deck may hold fewer than this of another's by chance
FEW = 20  # cards; in so small a deck, mended typos can be most of it


class Recognition(NamedTuple):
    """`doubt` says why it may be another course after all."""

    namespace: str
    name: str
    doubt: str = ""


def recognise(new: Known, known: Sequence[Known]) -> Recognition | None:
    """The known deck that this is a version of, if any."""
    courses: dict[str, list[Known]] = {}
    for deck in known:
        courses.setdefault(deck.namespace, []).append(deck)
    fits = []
    for decks in courses.values():
        if not _left_on_purpose(new, decks) and (fit := _fit(new, decks)):
            fits.append(fit)
    if not fits:
        return _rewritten_in_place(new, known) or _merged(new, known)
    (points, best), *others = sorted(fits, key=lambda fit: fit[0], reverse=True)
    for _, other in others:
        if 2 * (_count_in(new, [best, other]) - _count_in(new, [best])) > len(other.cards) and best.place != new.place:
            return _joining(best)
    for tied in (deck for other, deck in others if other == points and best.place != new.place):
        doubt = f'it is as like {best.name} as {tied.name}. To go on from the second, add "namespace: {tied.namespace}"'
        return Recognition(best.namespace, best.name, doubt)
    return Recognition(best.namespace, best.name)


def is_mostly(new: Known, old: Known) -> bool:
    """Whether most of one is in the other. Half will do where the place or the name is the same."""
    same = _count_in(new, [old])
    if new.place == old.place or has_same_name(new, old):
        return same > 0 and 2 * same >= min(len(new.cards), len(old.cards))
    has_grown = same >= max(FEWEST_GROWN, 0.8 * len(old.cards))
    return has_grown or 2 * same > sum(bool(card.answer) for card in new.cards)


def has_same_name(new: Known, old: Known) -> bool:
    """By the titles, or else by the files' names: "geo (1)" and "geo-v2" are as good as "geo"."""
    if new.title and old.title:
        return new.title.casefold() == old.title.casefold()
    first, second = ((deck.title or Path(deck.place).stem).casefold() for deck in (new, old))
    shorter, longer = sorted((first, second), key=len)
    return bool(re.fullmatch(re.escape(shorter) + r"([\W_\d]|v\d|copy|new|old|final|fixed|updated?)*", longer))


def _fit(new: Known, decks: list[Known]) -> tuple[tuple[object, ...], Known] | None:
    """How well the files of one namespace fit, and the one that fits best."""

    def points(deck: Known) -> tuple[object, ...]:
        same_file = os.path.basename(deck.place) == os.path.basename(new.place)  # noqa: PTH119 (it may be no path)
        same = _count_in(new, [deck])
        return bool(same) and deck.place == new.place, same, has_same_name(new, deck), same_file

    written = sum(bool(card.answer) for card in new.cards)
    if 2 * _count_in(new, decks) > (written or len(new.cards)) or any(is_mostly(new, deck) for deck in decks):
        best = max(decks, key=points)
        return points(best), best
    return None


def _count_in(new: Known, decks: Sequence[Known]) -> int:
    """Cards that are word for word the same. Unrelated decks ask the same built-in problems, so those seldom count."""
    is_near = any(deck.place == new.place or (deck.title and deck.title == new.title) for deck in decks)
    texts = {card.text for deck in decks for card in (*deck.cards, *deck.former)}
    return sum(card.text in texts for card in new.cards if card.answer or is_near)


def _left_on_purpose(new: Known, decks: list[Known]) -> bool:
    """A copy that keeps its ids and drops its namespace asks to be another course."""
    written = {card.id for card in new.cards}
    holders = [deck for deck in decks if deck.place != new.place and not written.isdisjoint(deck.ids)]
    if any(deck.place == new.place for deck in decks):
        holders = [deck for deck in holders if not written.isdisjoint(deck.still_held)]
    return any(deck.authored or any(map(looks_derived, written & deck.ids)) for deck in holders)


def _rewritten_in_place(new: Known, known: Sequence[Known]) -> Recognition | None:
    """The same place and title, with mostly other cards."""
    old = next((deck for deck in known if deck.place == new.place), None)
    if not old or old.title != new.title or _left_on_purpose(new, [d for d in known if d.namespace == old.namespace]):
        return None
    enough = min(len(new.cards), len(old.cards)) / 2
    if len(new.cards) <= FEW and len(old.cards) <= FEW and _count_alike(new.cards, old.cards) >= enough:
        return Recognition(old.namespace, old.name)
    questions = len({card.question for card in new.cards} & {card.question for card in old.cards})
    answers = len({card.answer for card in new.cards if card.answer} & {card.answer for card in old.cards})
    if questions == len(new.cards) == len(old.cards) == 1:
        return Recognition(old.namespace, old.name)
    if questions >= enough or answers >= max(2, enough):
        other = "answers" if questions >= enough else "questions"
        return Recognition(old.namespace, old.name, f"it has other {other} than {old.name} had when last used")
    return None


def _merged(new: Known, known: Sequence[Known]) -> Recognition | None:
    """Most of its cards are known, but from decks with several namespaces, and a file can have only one."""
    sources = [deck for deck in known if not _left_on_purpose(new, [deck])]
    if 2 * _count_in(new, sources) <= len(new.cards):
        return None
    return _joining(max(sources, key=lambda deck: _count_in(new, [deck])))


def _joining(best: Known) -> Recognition:
    doubt = f"it joins {best.name} with other decks. In one file, only that deck's cards can keep their history"
    return Recognition(best.namespace, best.name, doubt)


def _count_alike(cards: Sequence[Fingerprint], others: Sequence[Fingerprint]) -> int:
    return sum(any(is_alike(card, other) for other in others) for card in cards)
