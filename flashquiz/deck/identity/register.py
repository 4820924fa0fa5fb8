"""The decks that this data folder has met: where each lay, and a fingerprint of each of its cards."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from flashquiz import files
from flashquiz.deck.cache import DeckFile, read_deck
from flashquiz.deck.cards import Deck, default_title
from flashquiz.deck.folders import is_bundled
from flashquiz.deck.identity.fingerprints import Fingerprint, fingerprint
from flashquiz.errors import InputError
from flashquiz.files.transactions import transaction

VERSION = 1
BUNDLED = "bundled:"  # starts the place of a file of the bundled course, wherever that is installed
PATIENCE = 30  # seconds to wait for another run

_SCHEMA = (
    """CREATE TABLE decks (
        place BLOB NOT NULL,  -- the file's real path
        namespace TEXT NOT NULL,
        digest TEXT NOT NULL,  -- of its bytes
        title TEXT NOT NULL,  -- empty if it states none
        authored INTEGER NOT NULL,  -- whether it came with its namespace
        cards TEXT NOT NULL,  -- JSON: [id, question, answer, checksum] for each card, in order
        former TEXT NOT NULL,  -- the same, for cards as they once were
        UNIQUE (place, namespace)
    )""",
    """CREATE TABLE exports (
        namespace TEXT NOT NULL,
        card TEXT NOT NULL,
        place BLOB NOT NULL,  -- the file from which it last went to Anki
        PRIMARY KEY (namespace, card)
    ) WITHOUT ROWID""",
)


@dataclass
class Known:
    """A deck file as it was last seen."""

    place: str
    namespace: str
    digest: str
    title: str
    authored: bool
    cards: list[Fingerprint]
    former: list[Fingerprint] = field(default_factory=list)

    @property
    def name(self) -> str:
        return "the bundled course" if self.place.startswith(BUNDLED) else self.place

    @cached_property
    def ids(self) -> set[str]:
        return {card.id for card in self.cards}

    @cached_property
    def still_held(self) -> set[str]:
        """The ids of its cards that the file has today: none if it is gone, or is another deck now."""
        if self.place.startswith(BUNDLED):
            return self.ids
        path = Path(self.place)
        try:
            cards = read_deck(path, path.parent, "read")[0].cards if os.path.isfile(path) else []  # noqa: PTH113
        except InputError:
            return self.ids
        if not cards or cards[0].deck.namespace not in ("", self.namespace):
            return set()
        written = {card.id for card in cards}
        unnamed = {fingerprint(card).question for card in cards if not card.id}
        return {card.id for card in self.cards if card.id in written or card.question in unnamed}


def known_as(file: DeckFile) -> Known:
    deck = file.deck
    cards = list(map(fingerprint, file.cards))
    return Known(place_of(deck), deck.namespace, file.digest, stated_title(deck), bool(deck.namespace), cards)


def place_of(deck: Deck) -> str:
    real = Path(os.path.realpath(deck.file))
    return BUNDLED + real.name if is_bundled(real) else str(real)


def stated_title(deck: Deck) -> str:
    return "" if deck.title == default_title(deck.file) else deck.title


class Register:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def namespace_at(self, place: str, digest: str) -> str | None:
        """The namespace of the file, if it is just as it was last seen."""
        query = "SELECT namespace, digest FROM decks WHERE place = ? ORDER BY rowid DESC"
        latest = self.database.execute(query, (os.fsencode(place),)).fetchone()
        return latest[0] if latest and latest[1] == digest else None

    def decks(self, namespace: str | None = None) -> list[Known]:
        """Those of one namespace or of all, the latest seen first."""
        query = "SELECT * FROM decks WHERE namespace = coalesce(?, namespace) ORDER BY rowid DESC"
        return [
            Known(os.fsdecode(place), name, digest, title, bool(authored), _read(cards), _read(former))
            for place, name, digest, title, authored, cards, former in self.database.execute(query, (namespace,))
        ]

    def save(self, decks: Sequence[Known], forget: Sequence[Known]) -> None:
        with transaction(self.database):
            for deck in forget:
                key = os.fsencode(deck.place), deck.namespace
                self.database.execute("DELETE FROM decks WHERE place = ? AND namespace = ?", key)
            for deck in decks:
                row = os.fsencode(deck.place), deck.namespace, deck.digest, deck.title, deck.authored
                cards = json.dumps(deck.cards), json.dumps(deck.former)
                self.database.execute("REPLACE INTO decks VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, *cards))

    def exported_from(self, namespace: str) -> dict[str, str]:
        """By id, the place from which each card last went to Anki."""
        rows = self.database.execute("SELECT card, place FROM exports WHERE namespace = ?", (namespace,))
        return {card: os.fsdecode(place) for card, place in rows}

    def note_exports(self, namespace: str, places: dict[str, str]) -> None:
        rows = ((namespace, card, os.fsencode(place)) for card, place in sorted(places.items()))
        with transaction(self.database):
            self.database.executemany("REPLACE INTO exports VALUES (?, ?, ?)", rows)


@contextmanager
def opened(*, create: bool) -> Iterator[Register]:
    """Where there is none and none can be made, an empty one in memory stands in."""
    path = files.home() / "decks.sqlite"
    try:
        with closing(_connect(path, create)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError("a newer flashquiz wrote this list of decks. Upgrade flashquiz to use it.", path)
            if version == 0:
                _set_up(database)
            yield Register(database)
    except sqlite3.OperationalError as error:
        message = f"cannot use the list of known decks: {error}. Check that it can be written, and the disk has room."
        raise InputError(message, path) from error
    except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
        message = "the list of known decks is damaged. Restore it, or move it away: decks that have ids lose nothing."
        raise InputError(message, path) from error


def _connect(path: Path, create: bool) -> sqlite3.Connection:
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        is_usable = path.is_file() or (create and os.access(path.parent, os.W_OK))
    except OSError:  # the history or the ledger says what is wrong with the folder
        is_usable = False
    return sqlite3.connect(path if is_usable else ":memory:", timeout=PATIENCE, isolation_level=None)


def _set_up(database: sqlite3.Connection) -> None:
    with transaction(database):
        if database.execute("PRAGMA user_version").fetchone() == (0,):  # another run may have been first
            for statement in _SCHEMA:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {VERSION}")


def _read(text: str) -> list[Fingerprint]:
    return [Fingerprint(*card) for card in json.loads(text)]
