"""Sittings with piped input."""

import json
import re
import subprocess
import sys

import pytest

from flashquiz.errors import InputError
from flashquiz.problems import engine, registry

GOOD, AGAIN = ["", "3"], ["", "1"]
DIE = """
- id: die
  question: A die has <<n>> sides. What is the chance of a 1?
  variables: {n: 4..20}
  answer: 1 / n
  steps: ["One face of <<n>>."]
  mistakes: [{answer: n, say: A chance is at most 1.}]
"""


def asked(output):
    return re.findall(r"^Q(\d+)\?$", output, re.MULTILINE)


def test_a_miss_returns_after_a_few_cards_and_the_sitting_still_ends(piped, cards):
    output = piped("quiz", cards(5), lines=AGAIN + GOOD * 3 + AGAIN + GOOD + AGAIN + GOOD)
    assert asked(output) == list("1234151")
    assert "4 of 5 right first time. 7 answers saved" in output and "Nothing more is due today" in output


def test_a_miss_is_still_due_if_the_sitting_was_cut_short(piped, cards):
    piped("quiz", cards(1), lines=AGAIN)
    assert asked(piped("quiz", cards(1))) == ["1"]


def test_a_missed_problem_returns_with_new_numbers(piped, write):
    output = piped("quiz", write(DIE), lines=["0.99"] * 3)
    assert len(set(re.findall(r"A die has (\d+) sides", output))) == 3


def test_a_seed_repeats_a_sitting(piped, write):
    first, second = (piped("practice", write(DIE), "--seed", 7, lines=[":skip"] * 5) for _ in range(2))
    assert first == second != piped("practice", "deck.yaml", "--seed", 8, lines=[":skip"] * 5)


def test_undo_restores_the_schedule_and_cuts_nothing_from_the_log(piped, cards, log):
    output = piped("quiz", cards(2), lines=[":undo", *AGAIN, ":u", "", "4"])
    assert asked(output) == list("1212") and "Nothing to undo" in output
    assert [row["event"] for row in log()] == ["review", "undo", "review"]
    assert asked(piped("quiz", cards(1), at="2027-03-08T10:00+01:00")) == []  # Easy on a new card: 8 days
    assert piped("undo") == "Took back Easy for k1.\n"
    assert json.loads(piped("stats", cards(2), "--json"))["new"] == 2
    with pytest.raises(InputError, match="no answer to take back"):
        piped("undo")


def test_i_was_right_replaces_the_miss_and_its_return(piped, write):
    deck = write("- {q: 'Q1?', a: one, typed: true}\n- {q: 'Q2?', a: two, typed: true}")
    output = piped("quiz", deck, lines=[":right", "unity", ":right", "two"])
    assert asked(output) == list("122") and "2 of 2 right first time" in output


def test_a_suspended_card_stays_away_until_brought_back(piped, cards):
    deck = cards(2)
    assert asked(piped("quiz", deck, lines=[":suspend", ":undo", ":su", ":s"])) == list("1212")
    assert asked(piped("quiz", deck, lines=[":s"] * 2)) == asked(piped("practice", deck, lines=[":s"])) == ["2"]
    assert piped("unsuspend", deck) == "Brought back k1.\n"
    assert asked(piped("quiz", deck)) == ["1"]


@pytest.mark.parametrize("answer", ["q", "quit", "skip", ":q", "?"])
def test_no_command_takes_the_place_of_an_answer(piped, write, answer):
    assert "✓" in piped("quiz", write(f"- {{q: Which key, a: '{answer}', typed: true}}"), lines=[answer])


def test_a_card_that_cannot_be_asked_is_passed_over(piped, write):
    deck = write("- {q: '![](gone.png)', a: x}\n- {q: 'Q2?', a: y}")
    output = piped("quiz", deck, lines=GOOD)
    assert "deck.yaml:" in output and "gone.png" in output and "1 of 1 right" in output


@pytest.mark.parametrize("kind", registry.names())
def test_a_sheets_code_opens_its_problem_grades_it_and_shows_the_steps(piped, log, kind):
    question = engine.draw(registry.kind(kind), 3, seed=11)
    output = piped(
        "practice", "--code", question.code.lower(), lines=[answer.in_brief() for answer in question.answers]
    )
    assert "1 of 1 right" in output and "Step 1." in output
    assert json.loads(log()[0]["given"]) == question.given


def test_a_mistyped_code_is_refused(piped):
    with pytest.raises(InputError, match="mistyped"):
        piped("practice", "--code", "2222-2222-2223")


def test_the_one_hot_grid_waits_until_its_shape_has_been_asked(piped):
    output = piped("practice", "--kind", "one-hot", "--level", 1, "--seed", 1)
    assert "Rows" in output and "───" not in output


def test_practice_takes_the_weakest_first_and_leaves_the_schedule_alone(piped, cards):
    deck = cards(4)
    piped("quiz", deck, lines=["", "4", *GOOD, *AGAIN])
    before = json.loads(piped("stats", deck, "--json"))
    assert asked(piped("practice", deck, lines=GOOD * 4)) == list("3421")
    after = json.loads(piped("stats", deck, "--json"))
    assert {**after, "studied": None} == {**before, "studied": None}


def test_practice_has_every_kind_and_level_whatever_the_deck_holds(piped, cards):
    assert "Zipf" in piped("practice", cards(1), "--kind", "zipf", "--level", 3)
    with pytest.raises(InputError, match='Did you mean "zipf"'):
        piped("practice", "--kind", "zipff")


def test_practice_by_topic(piped, cards, tmp_path):
    cards(1, "a.yaml", "Course::Cats")
    cards(1, "b.yaml", "Course::Dogs", first=2)
    assert asked(piped("practice", tmp_path, "--topic", "dogs", lines=GOOD * 2)) == ["2"]


def test_a_matrix_may_take_a_line_for_each_row(piped):
    question = engine.draw(registry.kind("cooccurrence"), 3, seed=11)
    rows = question.answers[0].in_brief().split("; ")
    assert len(rows) > 1 and "✓" in piped("practice", "--code", question.code, lines=rows)


def test_the_whole_course_can_be_studied_in_cp1252(run):
    result = run("quiz", "--new", 999, input=":answer\n3\n:skip\n" * 400, env={"PYTHONIOENCODING": "cp1252"})
    assert "Step 1." in result.stdout and "\\u" not in result.stdout


def test_the_first_card_does_not_wait_for_slow_libraries(run, cards):
    deck = cards(1)
    run("quiz", deck)  # fills the cache
    command = [sys.executable, "-X", "importtime", "-m", "flashquiz", "quiz", deck]
    output = subprocess.run(command, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout.decode()
    before, found, _ = output.partition("Q1?")
    assert found and "sqlite3" in before
    assert not re.findall(r"\| +(numpy|prompt_toolkit|yaml)\b", before)
