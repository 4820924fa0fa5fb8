import json
import random
import re
import runpy
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import fsrs
import pytest

from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.study.schedule.exam import Exam
from flashquiz.study.schedule.forecast import play
from flashquiz.study.schedule.memory import AGAIN, GOOD, Memory, days_above, recall, reviewed, study_day
from flashquiz.study.schedule.plan import in_order, plan_day, units_of
from flashquiz.study.schedule.standing import Standing

DAY = date(2027, 3, 1).toordinal()
RIGHT = ["", "3"]


def asked(output):
    return [int(number) for number in re.findall(r"^Q(\d+)\?$", output, re.MULTILINE)]


def test_memory_agrees_with_ankis_backend(tmp_path):
    from anki.collection import Collection

    collection = Collection(str(tmp_path / "collection.anki2"))
    collection.set_config("fsrs", True)
    config = collection.decks.get_config(1)
    config["fsrsParams6"] = list(fsrs.Scheduler().parameters)
    collection.decks.update_config(config)
    tomorrow = datetime.fromtimestamp(collection.sched.day_cutoff).astimezone()  # 04:00
    rng = random.Random(1)
    for number in range(100):
        note = collection.new_note(collection.models.by_name("Basic"))
        note["Front"] = str(number)
        collection.add_note(note, 1)
        card = note.cards()[0]
        moment, memory = tomorrow - timedelta(days=900), None
        for step in range(rng.randint(1, 10)):
            moment += timedelta(days=rng.choice((0, 0, 1, 2, 5, 20, 60)), seconds=rng.randint(60, 70_000))
            grade = rng.choice((1, 2, 3, 3, 3, 4))
            memory = reviewed(memory, grade, study_day(moment))
            row = (int(moment.timestamp()) * 1000 + number, card.id, grade, min(step, 1))
            collection.db.execute("INSERT INTO revlog VALUES (?, ?, 0, ?, 1, 1, 2500, 1000, ?)", *row)
        theirs = collection.compute_memory_state(card.id)
        assert memory[:2] == pytest.approx((theirs.stability, theirs.difficulty), rel=2e-3, abs=2e-3)
    collection.close()


@pytest.mark.parametrize(("stability", "days"), [(0.3, 1), (2.3, 2), (50, 400)])
def test_the_forgetting_curve_is_the_librarys(stability, days):
    start = datetime(2027, 3, 1, tzinfo=UTC)
    card = fsrs.Card(1, stability=stability, last_review=start)
    chance = fsrs.Scheduler().get_card_retrievability(card, start + timedelta(days))
    assert recall(Memory(stability, 5, DAY, DAY, DAY, 1, 0), DAY + days) == pytest.approx(chance)
    assert days_above(chance, stability) == pytest.approx(days)


def test_right_answers_give_the_published_intervals():
    memory, day, intervals = None, DAY, []
    for _ in range(5):
        memory = reviewed(memory, GOOD, day)
        intervals.append(memory.due - day)
        day = memory.due
    assert intervals == [2, 11, 46, 163, 497]


def test_an_answer_from_before_the_last_counts_as_the_same_day():
    memory = reviewed(None, AGAIN, DAY)
    assert reviewed(memory, GOOD, DAY - 400) == reviewed(memory, GOOD, DAY)


def test_the_daily_limit_holds_across_sittings_and_can_be_changed(piped, cards):
    deck = cards(50)
    assert asked(piped("quiz", deck, "--limit", 15, lines=RIGHT * 50)) == list(range(1, 16))
    assert asked(piped("quiz", deck, lines=RIGHT * 50)) == list(range(16, 21))
    assert asked(piped("quiz", deck, "--new", 22, lines=RIGHT * 50)) == [21, 22]
    later = asked(piped("quiz", deck, "--new", 1, lines=RIGHT * 50, at="2027-03-03T10:00+01:00"))
    assert sorted(later[:-1]) == list(range(1, 23)) and later[-1] == 23


def test_topics_take_turns_in_course_order_even_across_sittings(piped, cards, tmp_path):
    for n in (1, 2, 3):
        cards(2, f"{n}.yaml", f"Topic {n}", first=10 * n)
    assert asked(piped("quiz", tmp_path, "--limit", 2, lines=RIGHT * 9)) == [10, 20]
    assert asked(piped("quiz", tmp_path, lines=RIGHT * 9)) == [30, 11, 21, 31]


def test_siblings_are_met_on_different_days_and_reviewed_apart(write):
    units = units_of(load([write("".join(f"- {{q: Q{n}, a: A{n}, reverse: true}}\n" for n in range(6)))]))
    standing = Standing({}, set(), {}, {})
    days = [{side for _, _, side in plan.new} for plan in play(units, standing, (DAY, DAY + 1))]
    assert days == [{""}, {"reverse"}]
    order = in_order(plan_day(units, standing, DAY + 9), units, standing, seed=1)
    assert len({key[1] for key in order[:6]}) == 6 and len(order) == 12


def test_a_sitting_puts_another_card_between_siblings(piped, write):
    deck = write("- {q: 'Q1?', a: 'Q2?', reverse: true}\n- {q: 'Q3?', a: 'Q4?', reverse: true}")
    for seed in range(6):
        order = asked(piped("practice", deck, "--seed", seed, lines=["", "3"] * 4))
        assert len(order) == 4 and all((a - 1) // 2 != (b - 1) // 2 for a, b in pairwise(order))


def test_an_exam_brings_every_card_in_good_time_and_then_lets_go(cards):
    units = units_of(load([cards(700)]))
    standing = Standing({}, set(), {"facts": Exam(DAY + 21, DAY)}, {})
    plans = list(play(units, standing, range(DAY, DAY + 21)))
    assert [len(plan.new) for plan in plans] == [50] * 14 + [0] * 7
    assert min(recall(memory, DAY + 21) for memory in standing.memories.values()) > 0.96
    for day in (DAY + 21, DAY + 60):
        assert plan_day(units, standing, day) == plan_day(units, standing._replace(exams={}), day)


def test_a_second_sitting_before_an_exam_brings_nothing_more(cards):
    units = units_of(load([cards(200)]))
    standing = Standing({}, set(), {"facts": Exam(DAY + 21, DAY)}, {})
    days = [day for day in range(DAY, DAY + 21) for _ in range(2)]
    assert not any(plan.due or plan.new for plan in list(play(units, standing, days))[1::2])


def test_the_exam_plan_halves_forgetting_in_the_simulation():
    simulate = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "exam_simulation.py")["simulate"]
    units = units_of(load([]))
    plain, planned = (simulate(units, 21, planned, students=3) for planned in (False, True))
    assert planned.forgotten <= plain.forgotten / 2
    assert planned.load[-1] < 1.25 * sum(planned.load) / 21


def test_setting_showing_and_clearing_an_exam(piped, cards):
    deck = cards(3)
    piped("quiz", deck, lines=["", "4"] * 3)
    assert "on Fri 2027-03-05, in 4 days" in piped("exam", "2027-03-05", deck)
    assert "The exam is on Fri 2027-03-05" in piped("stats", deck)
    eve = "2027-03-04T19:00+01:00"
    assert json.loads(piped("stats", deck, "--json", at=eve))["due"] == 3
    assert json.loads(piped("stats", "--json"))["exam"] is None  # another course
    piped("exam", "none", deck)
    assert asked(piped("quiz", deck, at=eve)) == []


@pytest.mark.parametrize("when", ["14/05/2027", "2027-02-30", "20270514", "2027-02-28"])
def test_a_bad_exam_date_is_refused(piped, when):
    with pytest.raises(InputError, match=when):
        piped("exam", when)


def test_starting_a_quiz_does_not_load_the_problem_engine():
    program = "import sys, flashquiz.study.modes; assert 'flashquiz.problems.engine' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
