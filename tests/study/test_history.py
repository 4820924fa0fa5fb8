"""Nothing is lost."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from flashquiz.errors import InputError
from flashquiz.study.history import log as history
from flashquiz.study.history.log import Attempt

GOOD = ["", "3"]
FIXTURE = Path(__file__).parent.parent / "fixtures" / "v1" / "study"


def answer(quiz, number):
    """Answer a card, and wait for the next one, which acknowledges it."""
    return quiz.see(f"Q{number}?").type("\r").see("Easy").type("3").see(f"Q{number + 1}?")


def cards_logged(log):
    return [row["card"] for row in log()]


def test_a_quiz_is_resumed_on_a_later_day_with_the_right_cards_due(terminal, cards):
    quiz = terminal("quiz", cards(3))
    for number, grade in enumerate("243", 1):  # due in 1, 8 and 2 days
        quiz.see(f"Q{number}?").type("\r").see("Easy").type(grade)
    quiz.ends()
    night = terminal("quiz", "deck.yaml", at="2027-03-02T03:59+01:00").ends()
    assert "Nothing is due today. Next: 1 card tomorrow." in night and "flashquiz practice deck.yaml" in night
    later = terminal("quiz", "deck.yaml", at="2027-03-03T09:00+01:00").see("1/2 · Facts · review")
    later.see("Q1?").type("\r").see("Easy").type("3").see("Q3?").type("\r").see("Easy").type("3")
    assert "Q2?" not in later.ends()


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_stopping_loses_nothing(terminal, cards, log, key):
    assert "1 answer saved" in answer(terminal("quiz", cards(3)), 1).type(key).ends()
    assert cards_logged(log) == ["k1"]


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_stopping_before_the_prompt_is_ready(terminal, cards, key):
    quiz = terminal("quiz", cards(1)).see("Q1?")
    quiz.child.send(key)
    assert "No answers were given" in quiz.ends()


def test_a_kill_loses_nothing(terminal, cards, log):
    quiz = answer(answer(terminal("quiz", cards(4)), 1), 2)
    quiz.child.kill(signal.SIGKILL)
    quiz.child.wait()
    assert cards_logged(log) == ["k1", "k2"]
    terminal("quiz", "deck.yaml").see("1/2").see("Q3?")


def test_a_verdict_is_shown_only_once_it_is_saved(terminal, write, log):
    quiz = terminal("quiz", write("- {id: k, q: Capital of Peru, a: Lima, typed: true}")).type("Quito\r").see("✗")
    quiz.child.kill(signal.SIGKILL)
    quiz.child.wait()
    assert cards_logged(log) == ["k"]


def test_a_full_disk_is_reported_and_loses_nothing(terminal, cards, log):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit the files of a running process")
    quiz = answer(terminal("quiz", cards(3)), 1)
    resource.prlimit(quiz.child.pid, resource.RLIMIT_FSIZE, (5000, 5000))  # writes fail part of the way
    shown = quiz.type("\r").see("Easy").type("3").ends(status=1).replace("\n", "")
    assert "not saved" in shown.replace("notsaved", "not saved") and "Q3?" not in shown
    assert cards_logged(log) == ["k1"]
    answer(terminal("quiz", "deck.yaml"), 2)


def test_a_clock_set_back_loses_nothing(terminal, cards, log, piped):
    answer(terminal("quiz", cards(3)), 1).type("\r").see("Easy").type("1").see("Q3?").type("\x03").ends()
    past = terminal("quiz", "deck.yaml", at="2020-01-01T12:00+01:00").see("Check the clock")
    past.see("Q3?").type("\r").see("Easy").type("3").ends()
    assert cards_logged(log) == ["k1", "k2", "k3"]
    assert piped("undo") == "Took back Good for k3.\n"  # the latest, though its time is the earliest
    assert json.loads(piped("stats", "deck.yaml", "--json"))["reviews"] == 2


def test_two_quizzes_at_once_lose_nothing_and_do_not_repeat_each_other(terminal, cards, log):
    deck = cards(4)
    one, other = terminal("quiz", deck), terminal("quiz", deck)
    other.see("Q1?")
    answer(answer(one, 1), 2)
    other.type("\r").see("Easy").type("3").see("Q3?")
    assert "Q2?" not in other.text
    assert cards_logged(log) == ["k1", "k2", "k1"]


def test_quizzes_that_race_from_an_empty_folder_save_every_answer(cards, log):
    decks = [cards(100, f"{n}.yaml", first=100 * n) for n in range(3)]
    quizzes = [
        subprocess.Popen(
            [sys.executable, "-m", "flashquiz", "quiz", deck, "--new", "300"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        )
        for deck in decks
    ]
    for quiz in quizzes:
        quiz.stdin.write(b"\n3\n" * 100)
        quiz.stdin.close()
    assert [quiz.wait() for quiz in quizzes] == [0, 0, 0]
    assert sorted(cards_logged(log)) == sorted(f"k{n}" for n in range(300))


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE theirs (x)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "a newer flashquiz"),
        (foreign, "not a flashquiz history"),
        (lambda path: path.write_text("my notes " * 200), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_bytes((data := path.read_bytes())[:4096] + b"\xff" * 4096 + data[8192:]), "damaged"),
    ],
    ids=["newer", "foreign", "not a database", "cut short", "a bad page"],
)
def test_a_history_that_cannot_be_used_is_left_untouched(piped, cards, home, spoil, message):
    piped("quiz", cards(2), lines=GOOD)
    spoil(path := home / "history.sqlite")
    before = path.read_bytes()
    for command in (["quiz"], ["practice"], ["stats"], ["exam", "none"]):
        with pytest.raises(InputError, match=message):
            piped(*command, "deck.yaml", lines=GOOD)
    assert path.read_bytes() == before


def test_a_data_folder_that_cannot_be_made(run, write):
    blocked = write("", "file") / "home"
    assert "FLASHQUIZ_HOME" in run("quiz", env={"FLASHQUIZ_HOME": str(blocked)}, status=1).stderr


def test_looking_writes_nothing(piped, cards, home):
    piped("stats", cards(1))
    piped("history")
    assert not list(home.iterdir())


def test_the_log_refuses_changes(piped, cards, home):
    piped("quiz", cards(1), lines=GOOD)
    with closing(sqlite3.connect(home / "history.sqlite")) as database:
        for statement in ("DELETE FROM log", "UPDATE log SET grade = 4"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                database.execute(statement)


def test_history_outlives_a_card_and_returns_with_it(piped, cards):
    piped("quiz", cards(2), lines=GOOD * 2)
    piped("quiz", cards(1))
    assert json.loads(piped("stats", cards(1), "--json"))["reviews"] == 1
    assert json.loads(piped("stats", cards(2), "--json"))["new"] == 0


def test_history_follows_a_card_that_had_no_id_through_a_rewording(piped, write):
    deck = write("- q: Wat is idf?\n  a: Rarity\n")
    piped("quiz", deck, lines=GOOD)
    moved = write(deck.read_text().replace("Wat is", "What is"), "moved.yaml")
    assert json.loads(piped("stats", moved, "--json"))["reviews"] == 1


def test_exported_cells_cannot_run_as_formulas(piped, log, tmp_path):
    with history.opened() as opened:
        for reply in ("=1+1", "@SUM(A1)", " +x", "-1+2", "-0.5", 'a,"b"\nθ'):
            opened.record(("n", "k", ""), Attempt(3, reply=reply), datetime.now().astimezone())
    assert [row["reply"] for row in log()] == ["'=1+1", "'@SUM(A1)", "' +x", "'-1+2", "-0.5", 'a,"b"\nθ']
    piped("history", "--out", "log.csv")
    assert (tmp_path / "log.csv").read_text(encoding="utf-8") == piped("history")


def test_an_export_replaces_the_last_one(piped, cards, tmp_path):
    piped("history", "--out", "log.csv")
    piped("quiz", cards(1), lines=GOOD)
    piped("history", "--out", "log.csv")
    assert (tmp_path / "log.csv").read_text(encoding="utf-8") == piped("history")


def test_a_version_1_history_still_opens(piped, home, tmp_path, log):
    """It holds 2027-03-01: Good for capital, a slip then a right answer for die, gaps c1 suspended."""
    shutil.copy(FIXTURE / "history.sqlite", home)
    deck = shutil.copy(FIXTURE / "deck.yaml", tmp_path)
    stats = json.loads(piped("stats", deck, "--json", at="2027-03-03T10:00+01:00"))
    assert [stats[name] for name in ("cards", "new", "due", "reviews", "suspended")] == [4, 1, 2, 3, 1]
    assert (stats["exam"], stats["slips"][0]["say"]) == ("2027-05-14", "A chance is at most 1.")
    events = len(log())
    piped("quiz", deck, "--kind", "typed", lines=["Lima"], at="2027-03-03T10:00+01:00")
    assert len(log()) == events + 1
    assert {row["checkpoints"] for row in log()} == {""}  # the column that version 2 adds
