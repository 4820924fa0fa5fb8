"""The time from a key that answers a card to the next question, with 100,000 cards and a million reviews.

The quiz runs on a pseudo-terminal. Each answer is given a moment after its prompt appears.

    python benchmarks/next_question.py [--cards 100000] [--answers 300]
"""

import argparse
import os
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import inputs
import pexpect

from flashquiz.deck.load import load
from flashquiz.study.history import log as history
from flashquiz.study.schedule.plan import units_of

REVIEWS_A_CARD = 10
READING = 0.05  # seconds
KEYS = {"4 Easy": "3", "Enter goes on": "\r", "s skips ahead": ":skip\r"}  # for each thing that the quiz may ask
PROMPT = "\x1b[?2004h"  # the terminal is asked to mark pastes whenever keys are wanted


def write_history(deck: Path, home: Path) -> int:
    """A log of earlier reviews, with about one card in twenty due. Returns its length."""
    keys, rng, today = list(units_of(load([deck]))), random.Random(1), date.today().toordinal()
    with history.opened():
        pass
    with closing(sqlite3.connect(home / "history.sqlite")) as database, database:
        database.executemany(
            f"INSERT INTO memories VALUES (?, ?, ?, ?, 5, {today - 300}, {today - 30}, ?, {REVIEWS_A_CARD}, 0)",
            ((*key, rng.uniform(5, 200), today + rng.randint(-5, 100)) for key in keys),
        )
        days = [date.fromordinal(today - 30 * ago).isoformat() for ago in range(REVIEWS_A_CARD, 0, -1)]
        database.executemany(
            "INSERT INTO log (event, time, day, namespace, card, side, grade) VALUES ('review', ?, ?, ?, ?, ?, 3)",
            ((f"{day}T12:00:00+00:00", day, *key) for day in days for key in keys),
        )
    return len(keys) * REVIEWS_A_CARD


def delays(deck: Path, answers: int) -> list[float]:
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
    command = ["-m", "flashquiz", "quiz", str(deck), "--seed", "1"]
    quiz = pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8", timeout=300)
    quiz.delaybeforesend = quiz.delayafterread = None

    def press(keys: str) -> float:
        time.sleep(READING)
        quiz.send(keys)
        return time.perf_counter()

    found: list[float] = []
    quiz.expect_exact(PROMPT)
    while len(found) < answers:
        press(":answer\r")  # reveals a self-graded card, and gives up on any other
        if (reached := quiz.expect_exact([*KEYS, " · Bench · "])) < len(KEYS):
            start = press(list(KEYS.values())[reached])
            quiz.expect(r" · Bench · [^\n]*\n\s*\S[^\n]*\n")
            found += [time.perf_counter() - start] * (reached == 0)
        quiz.expect_exact(PROMPT)
    quiz.close(force=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--cards", type=int, default=100_000)
    parser.add_argument("--answers", type=int, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FLASHQUIZ_HOME"] = os.environ["XDG_CACHE_HOME"] = folder
        deck = inputs.write_deck(Path(folder, "deck.yaml"), options.cards, 1, varied=True)
        reviews = write_history(deck, Path(folder))
        found = sorted(1000 * delay for delay in delays(deck, options.answers))
    print(f"Next question, with {options.cards:,} cards and {reviews:,} reviews, over {len(found)} answers:")
    late = sum(delay > 30 for delay in found)
    print(f"  median {statistics.median(found):.1f} ms, slowest {found[-1]:.1f} ms, {late} over 30 ms")


if __name__ == "__main__":
    main()
