"""Mock exams, piped and on a pseudo-terminal."""

import json
import re
import time
from collections import Counter

import pytest

from flashquiz.deck.ask import ask
from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.marking.scripts import marked
from flashquiz.study.mock.choose import choose
from flashquiz.study.schedule.plan import units_of

# By hand: the dot product is 22, the lengths are 3 and 10, and the cosine is 22/30.
PAPER = """
title: Midterm
paper: {minutes: 10, instructions: No notes., from: [bank.yaml]}
cards:
  - section: Concepts
  - use: capital
    marks: 2
  - {id: essay, q: 'Why compare angles?', a: Length is frequency., marks: 5, lines: 8}
  - section: Calculations
  - {id: sum, problem: cosine, given: {vector: ['2,1,2', '8,6,0']}, marks: 8}
"""
BANK = "title: Bank\nnamespace: bank\ncards: [{id: capital, q: 'Capital of Peru?', a: Lima, typed: true, tags: geo}]"


@pytest.fixture
def paper(write):
    write(BANK, "bank.yaml")
    return write(PAPER, "midterm.yaml")


def test_a_paper_is_sat_in_order_with_no_feedback_and_marked_with_the_error_carried(piped, paper, log):
    lines = ["", "size is not meaning", ":work", "23", "3", "10", "0.767", "1", "Lima", "y", "4"]
    sitting, marks = piped("mock", paper, lines=lines).split("Mark your answer")
    assert (
        "Midterm: 3 questions, 15 marks, 10 minutes.\nNo notes." in sitting and "Question 1 is unanswered." in sitting
    )
    assert not re.search("[✓✗]|Length is|0.733", sitting)
    assert "You scored 12 of 15" in marks and re.search(r"Q1 2/2 +Q2 4/5 +Q3 6/8", marks)
    assert "You gave for Dot product: 23" in marks and "Step 1." in marks and "--kind cosine" in marks
    assert [(row["event"], row["grade"]) for row in log()] == [("mock", "3"), ("mock", "2"), ("mock", "1")]


def test_its_results_count_in_readiness_and_leave_the_schedule_alone(piped, paper):
    piped("mock", paper, lines=["Lima", "", "0.733", "y"])
    bank, own = (json.loads(piped("stats", deck, "--json")) for deck in ("bank.yaml", paper))
    assert (bank["expected"]["marks"], bank["new"], bank["reviews"]) == (1, 1, 0)
    assert (own["expected"]["concepts"], own["expected"]["calculations"]) == (0, 1)


def test_a_killed_mock_resumes_with_its_replies(terminal, paper, log):
    first = terminal("mock", paper).see("Peru").type("Lima\r").see("Question 2").type("")
    first.child.kill(9)
    assert log() == []
    second = terminal("mock", paper).see("1 of 3 answered").see("Question 2").type(":back\r").see("You gave: Lima")
    second.type("\r").see("Question 2").type(":finish\r").see("Questions 2, 3 are unanswered").type("y\r").see(
        "2 of 15"
    )
    second.see("lost marks").type("q").ends()
    assert [row["card"] for row in log()] == ["capital", "essay"]  # the third was never reached
    terminal("mock", paper).see("Midterm: 3 questions")


def test_a_question_with_a_blank_part_is_listed_as_unanswered(piped, write):
    deck = write("- {problem: one-hot, level: 1, given: {text: [cats chase cats]}}")
    assert "Question 1 is unanswered." in piped("mock", deck, lines=["2", ":finish"])


def test_a_question_edited_meanwhile_is_left_out(piped, paper, write):
    piped("mock", paper, lines=["Lima"])
    write(BANK.replace("Peru", "Chile"), "bank.yaml")
    assert "Left out 1 question" in piped("mock", paper)
    assert "Capital of Chile" in piped("mock", paper, "--restart")


def test_a_reply_after_the_time_is_not_counted(piped, paper, monkeypatch):
    class Typist:
        lines = iter(["Lima\n", "late\n"])

        def readline(self):
            line = next(self.lines)
            clock[0] += 400
            return line

        def isatty(self):
            return False

    clock = [0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr("io.StringIO", lambda text: Typist())
    output = piped("mock", paper)
    assert "4 min left" in output and "Time is up" in output and "You scored 2 of 15" in output


def test_the_bell_interrupts_a_prompt(terminal, paper, piped, home):
    import sqlite3

    piped("mock", paper, lines=["Lima"])
    with sqlite3.connect(home / "history.sqlite") as database:
        database.execute("UPDATE mocks SET script = json_set(script, '$.seconds', 599)")
    database.close()
    terminal("mock", paper).see("Question 2").see("Time is up").see("You scored 2 of 15")


@pytest.mark.parametrize("minutes", [5, 20, 45, 120])
def test_a_mock_fits_its_time_and_spreads_over_the_course(minutes):
    units = units_of(load([]))
    for seed in range(20):
        cards = [units[key] for key in choose(units, minutes, seed)]
        usual = sum({None: 0.5, 1: 1.5, 2: 3, 3: 5}[card.level] for card in cards)
        assert 0.65 * minutes <= usual <= 0.8 * minutes and len({card.id for card in cards}) == len(cards)
        if minutes == 45:
            kinds = Counter(card.kind for card in cards if card.kind)
            assert len({card.deck.title for card in cards}) >= 8 and len(kinds) >= 5 and max(kinds.values()) <= 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("use: capital", "use: capitol", r'midterm.yaml:\d+: no card has the id "capitol". Did you mean'),
        ("use: capital", "pick: 2", "a choice of only 1 card"),
        ("bank.yaml", "../bank.yaml", "outside the paper's folder"),
        ("bank.yaml", "gone.yaml", 'no deck "gone.yaml"'),
        ("lines: 8", "space: lots", "space: 8 cm"),
        ("marks: 2", "marks: two", "whole number"),
    ],
)
@pytest.mark.parametrize("command", ["mock", "check"])
def test_a_fault_in_a_paper_is_named(piped, paper, write, command, old, new, message):
    with pytest.raises(InputError, match=message):
        piped(command, write(PAPER.replace(old, new), "midterm.yaml"))


def test_a_paper_may_only_borrow(piped, write):
    paper = write("paper: {minutes: 5}\ncards: [{use: why-log-tf}, {pick: 2, tags: [word2vec]}]")
    assert "3 questions" in piped("mock", paper) and "no faults" in piped("check", paper)
    with pytest.raises(InputError, match="no cards of its own"):
        piped("quiz", paper)


@pytest.mark.parametrize(("reply", "earned"), [("0.733", 8), ("0.73", 7), ("0.024", 4), ("22", 2), ("0.5", 0)])
def test_a_reply_earns_what_it_would_on_paper(piped, paper, reply, earned):
    question = ask(load([paper])[-1])
    assert marked(3, question, 8, {"Q3": reply}).earned == earned
    output = piped("mock", paper, lines=["", "", reply, "y"])
    assert f"Q3 {earned}/8" in output
    assert earned == 8 or f"You gave for {question.answers[-1].label}: {reply}" in output


@pytest.mark.parametrize("card", ["a: '12', typed: true", "a: '12'", "a: a dozen eggs, typed: true"])
def test_not_knowing_is_a_blank_and_not_for_the_student_to_mark(piped, write, card):
    output = piped("mock", write(f"- {{q: 'How many?', {card}}}"), lines=["idk", "y"])
    assert "Were you right" not in output and "You scored 0 of 1" in output and "Answer." in output


def test_not_knowing_may_be_the_answer(piped, write):
    deck = write("- {q: No sé, a: I don't know, typed: true}")
    assert "You scored 1 of 1" in piped("mock", deck, lines=["I don't know", "y"])
