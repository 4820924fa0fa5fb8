"""Reviews done in Anki count in the terminal, and the terminal's go to Anki once."""

import json
from datetime import datetime, timedelta

import fsrs
import pytest
from anki.collection import ImportAnkiPackageOptions, ImportAnkiPackageRequest

from flashquiz.study.history.attempts import Attempt
from flashquiz.study.history.log import opened

DECK = """
    namespace: course
    cards:
      - {id: cat, question: el gato, answer: the cat, reverse: true}
      - {id: zipf, cloze: "{{c1::Frequency}} falls with {{c3::rank}}."}
      - {id: sum, question: "What is <<a>> plus <<b>>?", variables: {a: 1..50, b: 1..50}, answer: a + b}
"""
CAT = ("course", "cat", "")
NOW = datetime.now().astimezone().replace(microsecond=0)


def answer_here(key, grade, days_ago):
    with opened() as log:
        log.record(key, Attempt(grade, 5), NOW - timedelta(days=days_ago))


def answer_in_anki(anki, card, grade, days_ago, kind=1, factor=2500):
    moment = int((NOW - timedelta(days=days_ago)).timestamp() * 1000) + card.ord
    anki.col.db.execute(
        "INSERT INTO revlog VALUES (?, ?, -1, ?, 1, 1, ?, 9000, ?)", moment, card.id, grade, factor, kind
    )


def memories():
    with opened() as log:
        return log.standing(["course"]).memories


def test_each_review_counts_once_and_later_ones_by_themselves(anki, export, run):
    anki.take(export(DECK))
    cards = anki.cards()
    for card in cards[1:]:
        anki.review(card)
    assert "Counted 4 new reviews" in run("pull", "deck.yaml", "--collection", anki.col.path).stdout
    assert {key[1:] for key in memories()} == {("cat", "reverse"), ("zipf", "c1"), ("zipf", "c3"), ("sum", "")}
    assert "Counted 0 new reviews" in run("pull", "deck.yaml", "--collection", anki.col.path).stdout

    anki.review(cards[0])
    quiz = run("quiz", "deck.yaml")
    assert "Counted 1 new review from Anki" in quiz.stderr and "gato" not in quiz.stdout
    stats = run("stats", "deck.yaml", "--json")
    assert (json.loads(stats.stdout)["reviews"], stats.stderr) == (5, "")
    assert "no answer to take back" in run("undo", status=1).stderr

    run("pull", "--stop")
    anki.review(anki.cards()[0])
    assert json.loads(run("stats", "deck.yaml", "--json").stdout)["reviews"] == 5


def test_they_count_in_order_of_time_and_only_answers_do(anki, export, run):
    anki.take(export(DECK))
    card = anki.cards()[0]
    answer_here(CAT, 3, 20)
    answer_here(CAT, 4, 2)
    answer_in_anki(anki, card, 1, 10)
    answer_in_anki(anki, card, 0, 8, kind=4)  # Set Due Date
    answer_in_anki(anki, card, 1, 6, kind=3, factor=0)  # a filtered deck that leaves the schedule alone
    run("pull", "deck.yaml", "--collection", anki.col.path)

    expected, scheduler = fsrs.Card(1), fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    for grade, days_ago in ((3, 20), (1, 10), (4, 2)):
        when = datetime.fromisoformat("2030-01-30T12:00Z") - timedelta(days=days_ago)
        expected, _ = scheduler.review_card(expected, fsrs.Rating(grade), when)
    assert (memories()[CAT].reviews, memories()[CAT].stability) == (3, pytest.approx(expected.stability))


def test_a_collection_that_has_gone_does_not_stop_the_quiz(anki, export, run, tmp_path):
    anki.take(export(DECK))
    anki.col.close()
    run("pull", "deck.yaml", "--collection", anki.col.path)
    (tmp_path / "moved").write_text("")
    (tmp_path / "moved").replace(anki.col.path)
    quiz = run("quiz", "deck.yaml")
    assert "pull --stop" in quiz.stderr and "gato" in quiz.stdout


def test_progress_goes_into_a_first_import_and_does_not_come_back_twice(anki, write, run, tmp_path):
    write(DECK)
    for grade, days_ago in ((2, 9), (3, 6), (3, 1)):
        answer_here(CAT, grade, days_ago)
    answer_here(("course", "zipf", "c3"), 3, 9)
    said = run("anki", "deck.yaml", "--with-history", "--out", "out.apkg", "--collection", anki.col.path).stdout
    assert "out-mine.apkg" in said and 'tick "Import any learning progress"' in said

    def take(name):
        options = ImportAnkiPackageOptions(with_scheduling=True)
        anki.col.import_anki_package(ImportAnkiPackageRequest(package_path=str(tmp_path / name), options=options))

    take("out-mine.apkg")
    before, today = memories(), (NOW - timedelta(hours=4)).toordinal()
    assert [card.reps for card in anki.cards()] == [3, 0, 0, 1, 0]
    for card, key in ((anki.cards()[0], CAT), (anki.cards()[3], ("course", "zipf", "c3"))):
        assert card.due - anki.col.sched.today == before[key].due - today
        assert card.memory_state.stability == pytest.approx(before[key].stability, abs=0.001)
    assert anki.col.db.list("SELECT ease FROM revlog WHERE cid = ? ORDER BY id", anki.cards()[0].id) == [2, 3, 3]
    anki.assert_clean()

    assert "Counted 0 new reviews" in run("pull", "deck.yaml", "--collection", anki.col.path).stdout
    assert memories() == before
    again = run("anki", "deck.yaml", "--with-history", "--out", "out.apkg", "--collection", anki.col.path).stdout
    assert "Anki already has 2 cards" in again and not (tmp_path / "out-mine.apkg").exists()
    anki.col.remove_notes(anki.col.find_notes(""))
    take("out.apkg")
    assert not any(card.reps for card in anki.cards())
