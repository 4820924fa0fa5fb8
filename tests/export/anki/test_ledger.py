import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from flashquiz.errors import InputError
from flashquiz.export.anki import ledger
from flashquiz.export.anki.note_types import CARD
from flashquiz.export.anki.notes import Note
from flashquiz.export.anki.stamps import Stamp

DECK = "- {id: a, q: Question, a: Answer}"


def note(text):
    return Note(Stamp("guid", "course", "a", text, (), ()), CARD, [text], (0,), "Deck")


def time_of(text, now):
    with ledger.dating(now) as dates:
        return dates.date(note(text))


def test_a_time_advances_with_every_change_and_only_then():
    exports = [("a", 100), ("a", 200), ("b", 300), ("c", 300), ("b", 300), ("b", 400), ("d", 50), ("e", 500)]
    assert [time_of(*export) for export in exports] == [100, 100, 300, 301, 302, 302, 303, 500]


def test_without_its_ledger_a_note_counts_as_changed():
    time_of("a", 100)
    ledger.path().unlink()
    assert time_of("a", 200) == 200


def test_exports_at_once_never_share_a_time():
    with ThreadPoolExecutor(8) as pool:
        times = pool.map(time_of, map(str, range(24)), [100] * 24)
    assert sorted(times) == list(range(100, 124))


def test_a_failed_export_is_not_recorded():
    with pytest.raises(OSError, match="full"), ledger.dating(100) as dates:
        dates.date(note("a"))
        raise OSError("the disk is full")
    assert time_of("a", 200) == 200


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def folder(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (newer, "Upgrade"),
        (lambda path: path.write_text("not a database" * 100), "Restore it, or move it away"),
        (folder, "FLASHQUIZ_HOME"),
    ],
)
def test_a_ledger_that_cannot_be_used_leaves_the_last_package_whole(export, spoil, advice):
    package = export(DECK)
    before = package.read_bytes()
    spoil(ledger.path())
    with pytest.raises(InputError, match=advice):
        export(package.with_name("deck.yaml"))
    assert package.read_bytes() == before
    assert sorted(file.name for file in package.parent.iterdir()) == ["deck.yaml", "out.apkg"]
