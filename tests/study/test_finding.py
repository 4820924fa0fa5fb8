"""A wrong answer with no known slip leads into the steps, on a pseudo-terminal."""

import json

from tests.study.decks import MATRIX

# By hand: the dot product is 22, the lengths are 3 and 10, and the cosine is 22/30.
COSINE = "- {problem: cosine, given: {vector: ['2,1,2', '8,6,0']}}"
# 2 rows and 3 columns, of whose cells half are 0.
ONE_HOT = "- {problem: one-hot, level: 1, given: {text: [cats chase cats]}}"


def standing(log):
    undone = {row["undoes"] for row in log()}
    return [row for row in log() if row["grade"] and row["id"] not in undone]


def outcomes(row):
    return [step["outcome"] for step in json.loads(row["checkpoints"])]


def test_a_mended_slip_of_arithmetic_counts_as_hard_and_shows_in_stats(terminal, write, log, piped):
    deck = write(COSINE)
    quiz = terminal("quiz", deck).type("0.767\r").see("Let's find the step").see("Dot product")
    assert [row["grade"] for row in log()] == ["1"] and "22" not in quiz.text
    quiz.type("23\r").see("It went wrong at Dot product").type(":hint\r").see("Multiply the numbers")
    quiz.type("22\r").see("Now finish").type("0.7\r").see("needs more digits").type("0.733\r")
    quiz.see("counts as Hard").see("Enter goes on").type("\r").ends()
    assert "0 of 1 right first time, and 1 right with help." in quiz.text
    (row,) = standing(log)
    assert (row["grade"], row["reply"], outcomes(row)) == ("2", "0.767", ["wrong", "blank", "blank", "followed"])
    assert "You lose most marks at Dot product, step 1 of cosine: 1 mark lately." in piped("stats", deck)


def test_an_error_in_the_last_step_that_is_not_mended_stays_a_miss(terminal, write, log):
    quiz = terminal("quiz", write(COSINE)).type("0.767\r").see("Dot product")
    quiz.type("22\r").see("|u|").type("3\r").see("|v|").type("10\r")
    quiz.see("It went wrong at Cosine").type("0.768\r").see("The answer is 0.733").see("Enter goes on")
    quiz.type("\r").see("again").type("\x03").ends()
    (row,) = standing(log)
    assert (row["grade"], outcomes(row)) == ("1", ["right", "right", "right", "wrong"])


def test_a_misconception_found_on_the_way_is_named_and_stays_a_miss(terminal, write, log):
    quiz = terminal("quiz", write(COSINE)).type("0.767\r").see("Dot product").type("22\r").see("✓").type("9\r")
    quiz.see("Likely cause").see("root").type("3\r").see("Now finish").type("0.733\r").see("Enter goes on")
    quiz.type("\x03").ends()
    (row,) = standing(log)
    assert row["grade"] == "1" and row["slip"]


def test_leaving_midway_keeps_the_miss_and_the_steps_typed(terminal, write, log):
    terminal("quiz", write(COSINE)).type("0.767\r").see("Dot product").type("22\r").see("✓").type("\x03").ends()
    (row,) = standing(log)
    assert (row["grade"], outcomes(row)) == ("1", ["right", "blank", "blank", "wrong"])


def test_the_search_can_be_declined(terminal, write, log):
    quiz = terminal("quiz", write(COSINE)).type("0.767\r").see("Dot product").type(":answer\r").see("Step 1.")
    quiz.see("Enter goes on").type("\x03").ends()
    assert [row["grade"] for row in log()] == ["1"]


def test_a_wrong_cell_is_mended_alone(terminal, write, log):
    quiz = terminal("quiz", write(MATRIX)).type("0 1 0; 1 0 7; 0 1 0\r").see("the cell below").see("(chase, cats)")
    quiz.type("1\r").see("counts as Hard").type("\r").ends()
    assert [row["grade"] for row in standing(log)] == ["2"]


def test_later_parts_are_asked_and_credited_if_they_follow(terminal, write, log):
    quiz = terminal("quiz", write(ONE_HOT)).see("Rows").type("3\r").see("Likely cause").see("Columns").type("3\r")
    quiz.see("Share of zeros").type("2/3\r").see("That follows").see("Matrix").type("\x03").ends()
    assert [row["grade"] for row in standing(log)] == ["1"]


def test_piped_input_keeps_a_line_for_each_answer(piped, write, log):
    piped("quiz", write(COSINE), lines=["0.767", "0.733"])
    assert [row["grade"] for row in log()] == ["1", "3"]
