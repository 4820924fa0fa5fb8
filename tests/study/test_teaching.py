"""Students who learn a calculation over several days, on a pseudo-terminal of 80 by 24."""

import json
import re

import pytest

from flashquiz.problems import registry
from tests.study.decks import COURSE, cosine_steps


def on(day):
    return f"2027-03-{day:02}T10:00+01:00"


def study(terminal, *arguments, day, knows, skips=False):
    """Sit a whole quiz, right at the levels that the student `knows`. Returns each question's level and stage."""
    quiz = terminal(*arguments, at=on(day), rows=24)
    screen, asked, level = quiz.see("1/").type("").text, [], 0
    while " saved, in " not in screen:
        last = screen.rstrip().rpartition("\n")[2]
        headings = re.findall(r"(?m)^\d+/\d+ · Vectors(?: · cosine level (\d))? · (.*)$", screen)
        is_fresh = headings and not re.search(r"[✓✗]|Step 1|^> \S", screen.rpartition(headings[-1][1])[2], re.M)
        if is_fresh:
            level = int(headings[-1][0] or 0)
            asked.append((level, headings[-1][1]))
        if "skips ahead" in last:
            keys = "s" if skips else "\r"
        elif last.strip() != ">":
            keys = "\r"
        elif not level:
            keys = "angle\r"
        elif "find the step" in screen.rpartition("Cosine\n")[2]:
            keys = "\r"
        else:
            assert "Find the cosine" in screen
            labels = re.findall(r"(?m)^(Dot product|\|\w+\||Cosine)(?: · |$)", screen)
            step = {"Dot product": 0, "Cosine": 3}.get(labels[-1], 1 if labels[-2:-1] == ["Dot product"] else 2)
            keys = f"{cosine_steps(screen)[step] if level in knows else 77.77}\r"
        screen = quiz.reply(keys)
    quiz.ends()
    return asked


def states(piped, deck, day):
    skills = json.loads(piped("stats", deck, "--json", at=on(day)))["skills"]
    return {skill["level"]: skill["state"] for skill in skills}


def test_a_strong_student_passes_both_levels_in_one_sitting(terminal, write, log, piped):
    deck = write(COURSE)
    assert states(piped, deck, 1) == {1: "new", 2: "locked"}
    asked = study(terminal, "quiz", deck, day=1, knows=(1, 2), skips=True)
    lesson = ("worked example", "new", "on your own")
    assert asked == [(0, "new"), *((level, stage) for level in (1, 2) for stage in lesson)]
    assert states(piped, deck, 1) == {1: "passed", 2: "passed"}
    assert len({row["given"] for row in log() if row["given"]}) == 4
    later = study(terminal, "quiz", deck, day=4, knows=(1, 2))
    assert sorted(later) == [(0, "review"), (1, "review"), (2, "review")]
    assert json.loads(piped("stats", deck, "--json", at=on(4)))["expected"]["marks"] == 1


def test_a_struggling_student_is_helped_rested_and_never_rushed(terminal, write, log, piped):
    deck = write(COURSE)
    first = study(terminal, "quiz", deck, day=1, knows=())
    assert first == [(0, "new"), (1, "worked example"), *[(1, "step by step")] * 3]
    assert "Nothing is due today" in piped("quiz", deck, at=on(1))
    stats = json.loads(piped("stats", deck, "--json", at=on(1)))
    assert (stats["expected"]["calculations"], stats["expected"]["concepts"]) == (0, 1)

    second = study(terminal, "quiz", deck, day=2, knows=(1,))
    fading = ["worked example", "step by step", "on your own", "on your own"]
    assert second[:4] == [(1, stage) for stage in fading]
    assert second[4:] == [(2, "worked example"), *[(2, "step by step")] * 3, (1, "the level below")]
    assert states(piped, deck, 2) == {1: "passed", 2: "learning"}

    third = study(terminal, "quiz", deck, "--card", "harder", day=3, knows=(1, 2))
    assert third == [(2, stage) for stage in fading]
    assert states(piped, deck, 3) == {1: "passed", 2: "passed"}

    lapse = study(terminal, "quiz", deck, "--level", 2, day=9, knows=())
    assert lapse == [(2, "review"), (2, "again"), (2, "step by step")]


def test_a_level_that_is_named_is_open(piped, write):
    deck = write(COURSE)
    assert "1/1 " in piped("quiz", deck, "--level", 2)
    assert "No answers" in piped("quiz", deck, "--kind", "cosine", lines=[":skip", ":skip"])
    assert piped("quiz", deck, "--kind", "cosine", lines=[":skip", ":skip"]).count("Find the cosine") == 1


def test_misses_at_a_high_level_in_an_old_history_lock_it_again(piped, write, log):
    deck = write(COURSE)
    piped("quiz", deck, "--level", 2, lines=["77"] * 3)
    piped("quiz", deck, "--kind", "cosine", lines=["77"] * 9, at=on(2))
    assert [row["level"] for row in log()] == list("222111")


def test_the_same_numbers_twice_do_not_pass_a_level(piped, write):
    deck = write(COURSE)
    arguments = ("practice", deck, "--level", 1, "--limit", 1, "--seed", 5)
    answer = cosine_steps(piped(*arguments))[-1]
    assert all("✓" in piped(*arguments, lines=[answer]) for _ in range(2))
    assert states(piped, deck, 1) == {1: "learning", 2: "locked"}


def test_a_level_with_only_one_problem_does_not_lock_the_next_for_ever(piped, write):
    deck = write(COURSE.replace("level: 1}", "level: 1, given: {vector: ['2,1,2', '8,6,0']}}"))
    for day in (1, 2):
        piped("quiz", deck, "--kind", "cosine", lines=["0.733"], at=on(day))
    assert states(piped, deck, 2) == {1: "passed", 2: "new"}


def test_failing_everything_at_most_doubles_a_sitting(piped, cards, log):
    piped("quiz", cards(20), lines=["", "1"] * 100)
    assert len(log()) == 40


def test_practice_gives_up_on_a_skill_after_three_misses(piped, log):
    assert "That is enough of zipf level 1" in piped("practice", "--kind", "zipf", lines=["0.123"] * 30)
    assert len(log()) == 3


def test_a_sitting_is_fitted_to_the_students_own_pace(piped, cards):
    deck = cards(20)
    assert "1/4 " in piped("quiz", deck, "--minutes", 2)  # half a minute each, until more is known
    piped("quiz", deck, lines=["", "3"] * 3)
    assert "1/17 " in piped("quiz", deck, "--minutes", 2)


def test_a_flag_is_listed_until_it_is_cleared(piped, cards):
    deck = cards(2)
    piped("quiz", deck, lines=[":flag check the notes", "", "3"])
    assert piped("flagged", deck) == f"{deck}:4: k1: Q1?\n  check the notes\n"
    assert "Took off 1 flag" in piped("flagged", deck, "--clear")
    assert "None of those" in piped("flagged", deck)


@pytest.mark.parametrize("kind", registry.names())
def test_the_question_and_the_verdict_stay_in_view_through_a_long_solution(terminal, kind):
    quiz = terminal("practice", "--kind", kind, "--level", 3, "--limit", 1, "--seed", 1, rows=24)
    screen = quiz.see("skips ahead").reply("s")
    if screen.endswith("Enter goes on >"):
        screen = quiz.reply("\r")
    opening = re.search(r"(?m)^(?:1/1 .* practice\n)(.*)", screen) or re.match(r"(.*)", screen)
    pages = [quiz.reply(":answer\r")]
    while "Page " in pages[-1].rpartition("\n")[2]:
        pages.append(quiz.reply("\r"))
    assert all(opening[1] in page and "✗" in page for page in pages)
    assert "Step 1." in "".join(pages) and "Answer." in "".join(pages)


def test_copying_a_solution_after_undo_proves_nothing(piped, write, log):
    deck = write("- {problem: cosine, given: {vector: ['2,1,2', '8,6,0']}}")
    piped("quiz", deck, lines=[":answer", ":undo", "0.733"])
    assert (log()[-1]["grade"], log()[-1]["hints"]) == ("2", "1")


def test_the_summary_counts_a_missed_lesson_and_a_hint(terminal, write, piped):
    deck = write(COURSE)
    quiz = terminal("quiz", deck, "--card", "easier")
    screen = quiz.see("skips ahead").text
    while "step by step" not in screen:
        screen = quiz.reply("\r")
    quiz.reply("7777\r")
    assert "0 of 1 right first time. " in quiz.type(":quit\r").ends()
    deck = write("- {problem: cosine, given: {vector: ['2,1,2', '8,6,0']}}", "other.yaml")
    assert "0 of 1 right first time, and 1 right with help." in piped("quiz", deck, lines=[":hint", "0.733"])


@pytest.mark.parametrize("rows", [20, 24, 28])
def test_an_earlier_verdict_leaves_the_screen_when_the_heading_does(terminal, write, piped, rows):
    deck = write("- {q: 'Capital of Peru?', a: Lima, typed: true}\n- {problem: bayes, level: 2}")
    piped("practice", deck, "--kind", "bayes", "--limit", 1, lines=[":answer"])
    quiz = terminal("quiz", deck, "--seed", 1, rows=rows)
    screen = quiz.see("Peru").reply("Lima\r")
    if screen.endswith("Enter goes on >"):
        quiz.reply("\r")
    screen = quiz.reply(":answer\r")
    assert "✗" in screen and ("✓ Right" not in screen or "2/2 · " in screen)


def test_no_skill_is_passed_by_typing_0(piped):
    """About one of these problems in eight has an idf of 0."""
    for seed in range(25):
        assert "✓" not in piped(
            "practice", "--kind", "tfidf", "--level", 1, "--limit", 2, "--seed", seed, lines=["0"] * 4
        )


def test_a_lesson_shows_a_step_that_is_left_out(terminal, write, piped):
    """The dot product is 2 × 8 + 1 × 6 = 22, and the cosine 22 / 30."""
    deck = write("- {problem: cosine, given: {vector: ['2,1,2', '8,6,0']}}")
    piped("practice", deck, "--limit", 1, "--steps", lines=["1"] * 4)
    quiz = terminal("quiz", deck)
    quiz.see("Dot product")
    assert "= 22" not in quiz.text and "= 22" in quiz.reply("\r")
    for reply in ("3", "11"):
        quiz.reply(f"{reply}\r")
    assert "0.733" in quiz.reply("0.667\r")
