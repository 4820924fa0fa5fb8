"""What the notes said when they last went into a deck. With it, `--into` tells their changes from the deck's."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flashquiz import files
from flashquiz.deck.cards import Deck
from flashquiz.errors import InputError
from flashquiz.importers.deck.writer import Values

VERSION = 1


class Base(NamedTuple):
    source: str  # the name of its file of notes
    name: str  # in the program that it came from
    values: Values


def save(deck: Deck, bases: dict[str, Base]) -> None:
    """Without it nothing is lost: a later import only has more conflicts."""
    record = {"version": VERSION, "deck": os.path.realpath(deck.file), "cards": bases}
    with suppress(InputError):
        files.write_atomically(_path(deck), json.dumps(record).encode(), lambda _: True)


def load(deck: Deck) -> dict[str, Base]:
    """By id. A deck that was moved takes over the record of the file that has gone."""
    own = _path(deck)
    for path in [own] if own.exists() else sorted(own.parent.glob("*.json"), key=os.path.getmtime, reverse=True):
        with suppress(OSError, ValueError, TypeError, KeyError):
            record = json.loads(path.read_bytes())
            if record["version"] > VERSION:
                raise InputError("a newer flashquiz last imported into this deck. Upgrade flashquiz.", deck.file)
            if path == own or not Path(record["deck"]).exists():
                return {name: Base(*base) for name, base in record["cards"].items()}
    return {}


def _path(deck: Deck) -> Path:
    course, place = (
        hashlib.sha256(os.fsencode(name)).hexdigest()[:16] for name in (deck.namespace, os.path.realpath(deck.file))
    )
    return files.home() / "imported" / course / f"{place}.json"
