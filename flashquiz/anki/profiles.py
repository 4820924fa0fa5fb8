"""Finding the collection that holds a user's cards."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path

from flashquiz import limits
from flashquiz.anki.copies import copy_of
from flashquiz.anki.guids import CARD_TYPE, CLOZE_TYPE, guid
from flashquiz.deck.cards import Card
from flashquiz.errors import InputError

NAME = "collection.anki2"
_FLATPAK = "~/.var/app/net.ankiweb.Anki/data/Anki2"


def find_collection(named: Path | None, cards: Sequence[Card]) -> Path | None:
    """`named` is a collection, a profile's folder or Anki's. Of several profiles, the one with these cards counts."""
    found = [path.resolve() for place in ([named] if named else _usual_places()) for path in _collections(place)]
    if named and not found:
        raise InputError(f"there is no Anki collection here. Name a profile's folder, or its {NAME}.", named)
    if len(found) > 1:
        ours = cards_by_guid(cards)
        found = [path for path in found if not ours.keys().isdisjoint(_guids_in(path))]
    if len(found) > 1:
        ways = "".join(f"\n  --collection {shlex.quote(str(path.parent))}" for path in found)
        raise InputError(f"{len(found)} of Anki's profiles have these cards. Say which is yours:{ways}")
    return found[0] if found else None


def cards_by_guid(cards: Sequence[Card]) -> dict[str, Card]:
    """With every note that `--static` could have made."""
    return {
        guid(card, variant): card for card in cards for variant in range(limits.VARIANTS + 1 if card.generated else 1)
    }


def _usual_places() -> list[Path]:
    if base := os.environ.get("ANKI_BASE"):
        return [Path(base).expanduser()]
    return [user_data_path("Anki2", appauthor=False, roaming=True), Path(_FLATPAK).expanduser()]


def _collections(place: Path) -> list[Path]:
    return list(filter(os.path.isfile, (place, place / NAME))) or sorted(place.glob(f"*/{NAME}"))


def _guids_in(collection: Path) -> list[str]:
    with copy_of(collection) as database:
        rows = database.execute("SELECT guid FROM notes WHERE mid IN (?, ?)", (CARD_TYPE, CLOZE_TYPE))
        return [name for (name,) in rows]
