"""All that release 2.0.0 stores still opens whole. Its set of papers is marked in tests/marking."""

import json
import shutil
from pathlib import Path

import pytest

from tests.export.answering import press, verdicts

V2 = Path(__file__).parents[2] / "fixtures" / "v2"


@pytest.fixture(autouse=True)
def stored(home, tmp_path):
    shutil.copytree(V2 / "home", home, dirs_exist_ok=True)
    for name in ("deck.yaml", "notes.txt"):
        shutil.copy(V2 / name, tmp_path)


def test_its_history_and_its_unfinished_mock(run):
    stats = json.loads(run("stats", "deck.yaml", "--json").stdout)
    assert (stats["cards"], stats["reviews"], stats["new"], stats["exam"]) == (3, 3, 0, "2099-05-14")
    assert "Carrying on" in run("mock", "deck.yaml", input=":quit\n").stdout


def test_its_notes_are_answered_and_merged(anki, run, reviewer, tmp_path):
    anki.take(V2 / "deck.apkg")
    (note,) = anki.notes("token")
    note["Explanation"] = "mine"
    anki.col.update_note(note)
    screen = reviewer()
    screen.front(anki.cards("lengths")[0])
    lengths = screen.text(".question").split(" - ")[1].split(".")[0].split(", ")
    screen.page.locator(".boxes input").last.fill(f"{sum(map(int, lengths)) / 3:.2f}")
    press(screen.page, "Check")
    assert "There are four of them" in verdicts(screen.page)[1]

    (deck := tmp_path / "deck.yaml").write_text(deck.read_text().replace("An occurrence", "One use"))
    run("anki", "deck.yaml", "--collection", anki.col.path)
    assert not anki.take(tmp_path / "build" / "notes-mine.apkg").new
    assert anki.notes("token")[0].fields[1:3] == ["One use", "mine"]


def test_its_ledger_spares_touched_notes(anki, run, tmp_path):
    anki.take(V2 / "deck.apkg")
    anki.col.tags.bulk_add(anki.col.find_notes(""), "mine")
    anki.col.db.execute("UPDATE notes SET mod = mod + 60")
    run("anki", "deck.yaml", "--no-collection")
    assert not anki.take(tmp_path / "build" / "notes.apkg").updated


def test_its_record_of_an_import(run, tmp_path):
    (notes := tmp_path / "notes.txt").write_text(notes.read_text().replace("An occurrence", "One use"))
    assert "1 updated." in run("import", "notes.txt", "--into", "deck.yaml").stdout
