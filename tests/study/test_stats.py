import json
import re
import shlex

import pytest

CHANCE = """
title: Dice
namespace: dice
cards:
  - id: die
    question: A die has <<n>> sides. What is the chance of a 1?
    variables: {n: 6..6}
    answer: 1 / n
    mistakes: [{answer: n, say: A chance is at most 1.}]
  - {id: other, q: Other, a: card}
"""


def test_the_figures_of_a_short_history(piped, cards, tmp_path):
    cards(3, "a.yaml", "Course::Cats")
    cards(1, "b.yaml", "Course::Dogs", first=4)
    piped("quiz", "a.yaml", lines=["", "4", "", "3"])
    stats = json.loads(piped("stats", tmp_path, "--json", at="2027-03-03T10:00+01:00"))
    assert [stats[name] for name in ("cards", "new", "due", "reviews")] == [4, 2, 1, 2]
    cats, dogs = stats["topics"]
    assert [cats[name] for name in ("title", "known", "learning", "new")] == ["Course::Cats", 1, 1, 1]
    # By the forgetting curve, two days on: 0.968 at a stability of 8.30, and 0.909 at 2.31.
    assert (cats["recall"], dogs["recall"]) == (pytest.approx((0.968 + 0.909) / 3, abs=1e-3), 0)
    assert stats["studied"] == {"2027-03-01": 2}
    assert stats["load"][0] == {"day": "2027-03-03", "due": 1, "new": 2}


def test_the_page_fits_and_marks_the_day_studied(piped):
    piped("exam", "2027-03-10")
    piped("quiz", "--kind", "basic", lines=["", "3"] * 5)
    page = piped("stats", at="2027-03-02T10:00+01:00")
    assert re.search(r"Topic +Known +Learning +New +Today +Exam\n", page)
    assert re.search(r"Mon [░ ]+▒\n +Tue [░ ]+\n", page) and re.search(r"Wed 10 Mar.*exam", page)
    assert max(len(line) for line in page.splitlines() if line.startswith("  ")) <= 80


def test_the_command_beside_a_slip_drills_it(piped, write):
    piped("quiz", write(CHANCE, "my deck.yaml").name, "--limit", 1, lines=["6", "6", "1/6"])
    count, command = re.search(r"(\d) times: A chance is at most 1.\n +(.*)", piped("stats", "my deck.yaml")).groups()
    drilled = piped(*shlex.split(command)[1:], lines=["1/6"] * 10)
    assert count == "2" and "10 of 10 right" in drilled


def test_a_card_just_missed_is_not_counted_as_recalled(piped, cards):
    deck = cards(2, "a.yaml", "Cats")
    piped("quiz", deck, lines=["", "3", "", "1"])
    assert json.loads(piped("stats", deck, "--json"))["recall"] == 0.5


@pytest.mark.parametrize(
    ("lines", "share"),
    [(["5", "5", "5"], 0), ([":hint", "1/6"], 0), (["5", "1/6"], 1 / 2), (["1/6"], 1)],
    ids=["never solved", "with a hint", "at the second try", "at once"],
)
def test_a_calculation_counts_as_far_as_it_was_solved_unaided(piped, write, lines, share):
    deck = write(CHANCE.split("  - {id: other")[0] + '    steps: ["One side of <<n>>."]\n')
    piped("exam", "2027-03-02", deck)
    piped("quiz", deck, lines=lines)
    stats = json.loads(piped("stats", deck, "--json"))
    assert (stats["reviews"] > 0, stats["recall"]) == (True, share)
    assert 0.7 * share <= stats["exam_recall"] <= share  # a day's forgetting


def test_old_misses_are_outweighed_by_practice(piped, write):
    deck = write(CHANCE.split("  - {id: other")[0])
    piped("quiz", deck, lines=["5", "5", "1/6"])
    piped("practice", deck, lines=["1/6"] * 4)
    assert json.loads(piped("stats", deck, "--json"))["recall"] == 1
