import json
import re
import runpy
import shlex
from datetime import datetime
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import pytest

from flashquiz.deck.load import load
from flashquiz.study.history.database import connected
from flashquiz.study.history.elsewhere import Elsewhere, Pulled
from flashquiz.study.schedule.plan import units_of
from tests.study.decks import MATRIX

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
    page = piped("stats", "--full", at="2027-03-02T10:00+01:00")
    assert re.search(r"Topic +Known +Learning +New +Today +Exam\n", page)
    assert re.search(r"Mon [░ ]+▒\n +Tue [░ ]+\n", page) and re.search(r"Wed 10 Mar.*exam", page)
    assert max(len(line) for line in page.splitlines() if line.startswith("  ")) <= 80


def test_the_command_beside_a_slip_drills_it(piped, write):
    piped("quiz", write(CHANCE, "my deck.yaml").name, "--card", "die", lines=["6", "6", "1/6"])
    count, command = re.search(
        r"(\d) times: A chance is at most 1.\n +(.*)",
        piped("stats", "my deck.yaml", "--full").partition("commonest slips,")[2],
    ).groups()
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


def test_knowing_every_concept_and_no_calculation_is_not_ready(piped, write):
    deck = write("title: T\nnamespace: t\ncards: [{id: a, q: Q, a: A}, {id: b, problem: zipf}]")
    piped("quiz", deck, lines=["", "4", "0.123", "0.123", "0.123"])
    stats = json.loads(piped("stats", deck, "--json"))
    assert stats["expected"] == {"marks": 0.2, "concepts": 1, "calculations": 0, "at_exam": None}
    assert stats["skills"] == [{"kind": "zipf", "level": 1, "attempts": 3, "accuracy": 0, "state": "learning"}]


def test_the_overview_fits_one_screen_and_names_one_command(run, write):
    recipes = "".join(f"- {{q: 'Double <<n>>.', variables: {{n: 1..9}}, a: {n} * n}}\n" for n in range(60))
    run("exam", "2099-01-01")
    for decks in ((), ("nlp", write(recipes))):
        lines = run("stats", *decks, env={"COLUMNS": "80", "LINES": "24"}).stdout.splitlines()
        assert len(lines) < 24 and max(map(len, lines)) <= 80
        assert sum("flashquiz " in line for line in lines) == 1 and "Next: flashquiz quiz" in "".join(lines)


def test_too_few_days_are_announced_at_once_and_slow_progress_within_days(piped):
    assert "may be too few" in piped("exam", "2027-03-04")
    assert "too few" not in piped("exam", "2027-03-22")
    piped("quiz", "--kind", "basic", lines=["", "3"] * 8)
    assert "recent pace" not in piped("stats", at="2027-03-02T10:00+01:00")
    shortfall = json.loads(piped("stats", "--json", at="2027-03-05T10:00+01:00"))["shortfall"]
    cards = len(units_of(load([])))
    assert shortfall["covered"] == pytest.approx((8 + 17 * 8 / 4) / cards)  # two a day, for 17 more days


@pytest.mark.parametrize(("talent", "students"), [("weak", 12), ("middling", 3), ("strong", 2)])
def test_expected_marks_are_near_a_mocks_in_the_simulation(talent, students):
    simulation = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "readiness_simulation.py")
    units = units_of(load([]))
    runs = [simulation["simulate"](units, simulation["TALENTS"][talent], (21,), 4, seed)[0] for seed in range(students)]
    assert abs(fmean(expected - fmean(mocks) for expected, mocks in runs)) <= 0.1


def test_good_in_anki_schedules_a_problem_and_proves_no_skill(piped, write, terminal):
    deck = write("namespace: t\ncards: [{id: a, problem: cosine}]")
    ((key, card),) = units_of(load([deck])).items()
    days = (datetime.fromisoformat(f"2027-02-{day}T10:00+01:00") for day in (20, 24, 28))
    reviews = [SimpleNamespace(id=int(day.timestamp()) * 1000, grade=3, seconds=5, is_practice=False) for day in days]
    with connected(create=True) as database:
        Elsewhere(database).add(Pulled(key, card, review) for review in reviews)
    stats = json.loads(piped("stats", deck, "--json"))
    assert (stats["reviews"], stats["new"], stats["expected"]["marks"]) == (3, 0, 0)
    assert [(skill["state"], skill["accuracy"]) for skill in stats["skills"]] == [("new", 0)]
    terminal("practice", deck).see("worked example")


def test_a_warning_says_how_many_cards_it_is_about(piped):
    piped("exam", "2027-03-22")
    at = "2027-03-05T10:00+01:00"
    assert f"of these {len(units_of(load([])))} cards" in piped("stats", at=at)
    page = piped("stats", "--card", "idf-ln", at=at)
    assert "of this card" in page and "course" not in page


def test_the_page_explains_itself(piped):
    piped("practice", "--kind", "cosine", "--level", 2, "--limit", 1, lines=["77"])
    page = piped("stats")
    assert "·0%" not in page and "40%" not in page and "--full shows more" in page
    assert "--full" not in piped("stats", "--full")


def test_marks_lost_in_mocks_outweigh_lessons_and_are_forgotten_once_mended(piped, write):
    deck = write(f"{MATRIX}- {{problem: cosine, given: {{vector: ['2,1,2', '8,6,0']}}}}")
    piped("practice", deck, "--kind", "cosine", "--steps", "--limit", 3, lines=["23", "3", "10", "0.767"] * 3)
    assert "You lose most" not in piped("stats", deck)
    piped("mock", deck, "--kind", "cosine", "--minutes", 1, lines=[":work", "23", "3", "10", "0.767", "y"])
    assert "You lose most marks at Dot product" in piped("stats", deck)
    piped("mock", deck, "--kind", "cooccurrence", "--minutes", 1, lines=["9 9 9; 9 9 9; 9 9 9", "y"])
    assert "You lose most marks at cooccurrence level 3: about 4 marks lately." in piped("stats", deck)
    piped("practice", deck, "--kind", "cooccurrence", "--limit", 5, lines=["0 1 0; 1 0 1; 0 1 0"] * 5)
    assert "You lose most marks at Dot product" in piped("stats", deck)
