"""Two files with one namespace and the same ids: two versions of a deck, or a copy that is now another course."""

from collections.abc import Sequence
from itertools import islice

from flashquiz.deck.identity.fingerprints import ALIKE, Fingerprint, is_alike, likeness
from flashquiz.deck.identity.recognise import has_same_name
from flashquiz.deck.identity.register import BUNDLED, Known
from flashquiz.messages import counted

SAMPLE = 200  # changed cards that are compared letter by letter


def doubt_about(new: Known, course: Sequence[Known]) -> str:
    """Why this file may not be the deck whose ids it has, or "" if it surely is."""
    if new.place.startswith(BUNDLED):
        return ""
    for old in course:
        if old.place == new.place or not (shared := new.ids & old.ids):
            continue
        changed = _changed(new, old)
        replaced, is_renamed = _replaced(changed), not has_same_name(new, old)
        is_mostly_other = 2 * replaced > len(shared)
        if new.title and old.title and is_renamed:  # libro and livro are a typo apart too
            replaced = max(replaced, sum(card.answer != was.answer or not new.authored for card, was in changed))
        # With no title and no namespace, only the folder tells es/words.yaml from pt/words.yaml.
        is_nameless = not (new.title or old.title or new.authored) and any(map(_has_other_answer, changed))
        if not (is_mostly_other or (replaced and is_renamed) or is_nameless):
            continue
        # A file that has gone may only have been moved, so it still counts against a plain rewrite.
        if (is_renamed and is_mostly_other and replaced > 1) or shared & old.still_held:
            title = "another title and " if is_renamed else ""
            return f"it has {counted(len(shared), 'card')} of {old.name}, but {title}other text on {replaced:,}"
    return ""


def _has_other_answer(pair: tuple[Fingerprint, Fingerprint]) -> bool:
    return likeness(pair[0].answer, pair[1].answer) < ALIKE


def _changed(new: Known, old: Known) -> list[tuple[Fingerprint, Fingerprint]]:
    before = {card.id: card for card in old.cards}
    return [(card, before[card.id]) for card in new.cards if before.get(card.id, card).text != card.text]


def _replaced(changed: list[tuple[Fingerprint, Fingerprint]]) -> int:
    """How many of them differ by more than a typo."""
    sample = [not is_alike(*pair) for pair in islice(changed, SAMPLE)]
    return len(changed) * sum(sample) // len(sample) if sample else 0
