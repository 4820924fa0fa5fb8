"""Picking cards by topic, tag, kind, level, id and text."""

from collections.abc import Sequence

from flashquiz.deck.cards import Card, MultipleChoice
from flashquiz.errors import InputError, suggestion

GROUPS = ("problem", "concept")  # every calculation, and every other card


def select(
    cards: list[Card],
    tags: Sequence[str] = (),
    kinds: Sequence[str] = (),
    levels: Sequence[int] = (),
    topics: Sequence[str] = (),
    ids: Sequence[str] = (),
    search: str = "",
) -> list[Card]:
    """The cards that fit every option that is given, by having any of its values. None is an error."""
    chosen = cards
    if tags:
        names = _known("the tag", tags, {tag for card in cards for tag in card.tags})
        chosen = [card for card in chosen if not names.isdisjoint(card.tags)]
    if kinds:
        names = _known("the kind", kinds, {kind for card in cards for kind in _kinds_of(card)})
        chosen = [card for card in chosen if not names.isdisjoint(_kinds_of(card))]
    if levels:
        chosen = [card for card in chosen if card.level in levels]
    if topics:
        titles = _titles(topics, list(dict.fromkeys(card.deck.title for card in cards)))
        chosen = [card for card in chosen if card.deck.title in titles]
    if ids:
        for name in sorted(set(ids) - {card.id for card in cards}):
            raise InputError(f'no card has the id "{name}". {suggestion(name, (card.id for card in cards))}')
        chosen = [card for card in chosen if card.id in ids]
    if words := search.casefold().split():
        chosen = [card for card in chosen if all(word in _text_of(card) for word in words)]
    if not chosen:
        raise InputError('no card fits all of those options. "flashquiz list" shows the cards.')
    return chosen


def _kinds_of(card: Card) -> tuple[str, str]:
    return card.kind or card.type, "problem" if card.generated else "concept"


def _known(what: str, typed: Sequence[str], known: set[str]) -> set[str]:
    names = {"-".join(name.lower().split()) for name in typed}
    for name in sorted(names - known):
        raise InputError(f'no card has {what} "{name}". {suggestion(name, sorted(known))}'.rstrip())
    return names


def _titles(topics: Sequence[str], titles: list[str]) -> set[str]:
    wanted = set()
    for words in topics:
        if not (found := [title for title in titles if words.casefold() in title.casefold()]):
            names = [title.rpartition("::")[2].lower() for title in titles]
            raise InputError(f'no topic is called "{words}". {suggestion(words, names)}')
        wanted.update(found)
    return wanted


def _text_of(card: Card) -> str:
    answers = card.content.choices if isinstance(card.content, MultipleChoice) else (str(card.answer or ""),)
    return " ".join((card.id, card.question, *answers, card.note, *card.tags)).casefold()
