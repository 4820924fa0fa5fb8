"""Work that is shared among cores gives what one core gives. Each run is a process, since pytest has threads."""

import os
import subprocess
import sys

import pytest

CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
pytestmark = pytest.mark.skipif(len(CORES) < 2, reason="needs Linux and two cores")


def python(*arguments, cores=CORES):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, text=True, preexec_fn=lambda: os.sched_setaffinity(0, cores))


def test_other_processes_do_a_long_job_and_it_keeps_its_order():
    script = """
import os
from flashquiz.cores import on_all_cores
done = list(on_all_cores(lambda n: (n * n, os.getpid()), range(500), is_long=True))
print([square for square, _ in done] == [n * n for n in range(500)], os.getpid() in dict(done).values())
"""
    assert python("-c", script) == "True False\n"
    assert python("-c", script, cores=CORES[:1]) == "True True\n"


def test_the_same_problems_are_generated():
    command = ("-m", "flashquiz", "generate", "tfidf", "--count", 60, "--json", "--seed", 3)
    shared = python(*command)
    assert shared.count("\n") == 60 and shared == python(*command, cores=CORES[:1])


def test_the_same_cards_are_read(tmp_path):
    deck = tmp_path / "long.yaml"
    deck.write_text("".join(f"- question: Is {n} {'very ' * 20}large?\n  answer: Yes\n" for n in range(5_000)))
    command = ("-m", "flashquiz", "list", deck, "--json")
    shared = python(*command)
    assert shared.count("large?") == 5_000 and shared == python(*command, cores=CORES[:1])


@pytest.mark.parametrize("is_named", [False, True])
def test_the_same_sheets_are_printed(tmp_path, is_named):
    (roster := tmp_path / "class.csv").write_text("name\nAnn\nBo\nCy\nDee\nEd\n")
    who = ("--roster", roster) if is_named else ("--versions", 5)
    command = ("-m", "flashquiz", "worksheet", *who, "--seed", 3, "--out")
    python(*command, tmp_path / "shared")
    python(*command, tmp_path / "alone", cores=CORES[:1])
    shared, alone = (
        {file.name: file.read_bytes() for file in (tmp_path / out).glob("*.md")} for out in ("shared", "alone")
    )
    assert len(shared) >= 10 and shared == alone


def test_a_job_that_is_given_up_stops_its_workers_between_items(tmp_path):
    """One that was killed while it sent a result would hang the first process."""
    script = """
import pathlib, sys, time
from flashquiz.cores import on_all_cores
def work(n):
    pathlib.Path(sys.argv[1], f"began-{n}").touch()
    time.sleep(0.2 if n else 0.1)
    pathlib.Path(sys.argv[1], f"ended-{n}").touch()
    return 1 / n
try:
    list(on_all_cores(work, range(60), is_long=True))
except ZeroDivisionError:
    print("raised")
"""
    assert python("-c", script, tmp_path) == "raised\n"
    assert len(list(tmp_path.glob("began-*"))) == len(list(tmp_path.glob("ended-*"))) < 30
