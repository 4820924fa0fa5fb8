"""Each type of answer, on a pseudo-terminal."""

import json
import re

import pytest

from tests.study.decks import MATRIX

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

URN = """
- problem: chain-rule
  given: {urn: [black=1 white=2, black=1 white=3], pick: 2, draw: [black]}
"""
PAIRS = """
- problem: training-pairs
  level: 2
  given: {text: [dogs chase cats], window: 1, model: skip-gram}
"""
WORD = "- {q: 'Which model predicts the context?', a: skip-gram, typed: true}"
CHOICE = "- {q: 'Which is a colour?', choices: [red, loud, warm], a: red}"


def letter_of(text, option):
    return re.findall(rf"(\w)\) {option}", text)[-1]


def test_a_self_graded_card_takes_one_key_and_shows_the_intervals(terminal, cards, log):
    quiz = terminal("quiz", cards(1)).see("Q1?").see("Enter shows")
    assert "A1" not in quiz.text
    quiz.type(" ").see("A1").see("1 Again (today)   2 Hard (1 day)   3 Good (2 days)   4 Easy (8 days)")
    assert "Next: 1 card on Tue 2027-03-09, in 8 days." in quiz.type("x4").ends()
    assert [row["grade"] for row in log()] == ["4"]


def test_a_cloze_hides_its_gap(terminal, write):
    quiz = terminal("quiz", write("- cloze: 'Frequency falls with {{c1::rank}}.'"))
    quiz.see("Frequency falls with [...].").type("\r").see("  rank").see("Easy").type("3").ends()


def test_a_number_is_asked_again_if_unreadable_and_its_slip_is_named(terminal, write, log):
    quiz = terminal("quiz", write(URN)).type("a quarter\r").see("Not counted")
    quiz.type("25%\r").see("✗ The answer is 1/8 = 0.125.").see("the choice of urn is missing").see("Step 1.")
    quiz.see("Enter goes on").type("\r").see("again").type("1/2*1/4\r").see("✓ Right").ends()
    wrong, right = log()
    assert (wrong["grade"], wrong["reply"], right["grade"]) == ("1", "25%", "3")
    assert wrong["slip"] and json.loads(wrong["given"])["urn"] == ["black=1 white=2", "black=1 white=3"]


def test_a_near_miss_is_for_the_student_to_judge(terminal, write, log):
    quiz = terminal("quiz", write(WORD)).type("skipgrem\r").see("You typed:  skipgrem").see("The answer: skip-gram")
    assert log() == []
    quiz.see("(y/n)").type("n").see("✗").see("again").type("Skip Gram\r").see("✓").ends()
    assert [row["grade"] for row in log()] == ["1", "3"]


def test_a_choice_takes_a_key(terminal, write, log):
    quiz = terminal("quiz", write(CHOICE)).see("c) ")
    quiz.type(letter_of(quiz.text, "loud")).see("✗ The answer is").see("again").see("c) ")
    quiz.type(letter_of(quiz.text, "red")).see("✓").ends()
    assert [row["reply"] for row in log()] == ["loud", "red"]


def test_several_choices_take_a_line(terminal, write):
    quiz = terminal("quiz", write("- {q: 'Colours?', choices: [red, loud, blue], a: [red, blue]}")).see("then Enter")
    quiz.type(f"{letter_of(quiz.text, 'blue')} {letter_of(quiz.text, 'red')}\r").see("✓").ends()


def test_pairs_go_in_any_order_and_the_missing_are_listed(terminal, write):
    quiz = terminal("quiz", write(PAIRS)).see("like this: (red, car)")
    quiz.type("(dogs, chase), (chase, dogs), (chase, cats), (dogs, cats)\r")
    quiz.see("find the step").type("\r").see("You have 3 of 4.").see("Missing: (cats, chase)").see(
        "Extra: (dogs, cats)"
    ).see("Enter goes on")
    quiz.type("\r").see("again").type("cats chase, chase cats, chase dogs, dogs chase\r").see("✓").ends()


@pytest.mark.parametrize(
    "keys",
    [
        "0 1 0; 1 0 1; 0 1 0\r",
        "[[0,1,0],[1,0,1],[0,1,0]]\r",
        "dogs: chase; chase: dogs 1, cats 1; cats: chase\r",
        "0 1 0\r1 0 1\r0 1 0\r",
        "0\t1\t0\t1\t0\t1\t0\t1\t0\r",
        f"\t{RIGHT}7{DOWN}{LEFT}1{UP}{RIGHT}1{DOWN}{DOWN}1{UP}{RIGHT}1" + "\r" * 6,
        "\t\x1b[200~[[0 1 0]\r [1 0 1]\r [0 1 0]]\x1b[201~\r",
    ],
    ids=["typed", "nested", "by name", "row per line", "Tab", "arrows", "numpy pasted"],
)
def test_ways_to_enter_a_matrix(terminal, write, keys):
    terminal("quiz", write(MATRIX)).type(keys).see("✓ Right").ends()


@pytest.mark.parametrize(("key", "grade"), [("y", "3"), ("n", "1")])
def test_a_typo_in_a_list_is_for_the_student_to_judge(terminal, write, log, key, grade):
    quiz = terminal("quiz", write(PAIRS)).type("cats chase, chase cats, chsae dogs, dogs chase\r")
    quiz.see('Was "chsae" a typo?').type(key).see("✓" if key == "y" else "✗")
    assert log()[0]["grade"] == grade


def test_a_long_list_is_asked_by_a_part(terminal, write, log):
    deck = write(PAIRS.replace("dogs chase cats", "a b c d e f"))
    quiz = terminal("quiz", deck).see("Give only those that start with")
    chosen = re.search(r'start with "(\w)" or "(\w)"', quiz.text).groups()
    pairs = [(word, other) for word in chosen for other in "abcdef" if abs(ord(word) - ord(other)) == 1]
    quiz.type(", ".join(map(" ".join, pairs)) + "\r").see("✓ Right").ends()
    assert len(pairs) <= 4 and log()[0]["grade"] == "3"


def test_wrong_cells_are_marked_and_named(terminal, write):
    quiz = terminal("quiz", write(MATRIX)).type("0 1 0; 0 0 1; 0 0 0\r")
    quiz.see("✗ 7 of 9 cells are right.").see("(chase, dogs) is 1, not 0.").see("(cats, chase) is 1, not 0.")
    quiz.see("right").see("Enter goes on")
    assert re.search(r"chase +\[0\] +0 +1\n", quiz.text)


def test_an_unreadable_matrix_can_be_mended_in_the_grid_or_typed_afresh(terminal, write, log):
    quiz = terminal("quiz", write(MATRIX)).type("0 1; 1 0 1\r").see("ragged")
    quiz.type("0 1 0; 1 0 1; 0 1 x\r").see('"x"').type(f"{LEFT}{RIGHT}0\r").see("✓").ends()
    assert [row["grade"] for row in log()] == ["3"]


def test_a_hint_keeps_the_grid_and_counts_as_hard(terminal, write, log):
    quiz = terminal("quiz", write(MATRIX)).type("0\t1\t0\t:h\r").see("Formula")
    assert "Step 1" not in quiz.text
    quiz.type(":hint\r").see("Step 1").type("1 0 1 0 1 0\r").see("counts as Hard").ends()
    assert [(row["grade"], row["hints"]) for row in log()] == [("2", "2")]


def test_i_was_right_at_the_pause(terminal, write, log):
    terminal("quiz", write(URN)).type("0.5\r").see("was right").type("r").see("now counts as right").ends()
    assert [(row["event"], row["grade"]) for row in log()] == [("review", "1"), ("undo", ""), ("review", "3")]


def test_commands_work_where_one_key_is_wanted(terminal, write):
    quiz = terminal("quiz", write(CHOICE)).type("?").see(":suspend  Stop").type(":skip\r").see("Skipped")
    assert "1 card still to do today" in quiz.ends()


def test_a_narrow_window_without_colour(terminal, write):
    quiz = terminal("quiz", write(MATRIX), columns=24, NO_COLOR="1").type("\t1\t1\t").see("<")
    quiz.type("1" + "\r" * 7).see("✗").type(":answer\r").see("Answer.").see("Enter goes on").type("\x03").ends()
    assert set(re.findall(rb"\x1b\[([\d;]*)m", quiz.sent)) <= {b"0"}


def test_a_deck_cannot_send_escape_codes(terminal, write, home):
    deck = write(r"- {q: 'x[i] [/INST] &#27;[31m', a: b}", "a\x1b[31m.yaml")
    quiz = terminal("quiz", deck, NO_COLOR="1").see("x[i] [/INST]").type("\r").see("Easy").type("3")
    quiz.ends()
    assert b"\x1b[31m" not in quiz.sent
