"""Full disks, odd files and other systems get a message or the result, and never a traceback."""

import cProfile
import os
import pstats
import resource
import sqlite3
import subprocess
import sys

import pytest

from flashquiz import api
from flashquiz.deck.check import check_decks
from flashquiz.study.history import database

DECK = "- {q: Capital of Peru?, a: Lima}\n"


def call(*arguments, **options):
    result = subprocess.run([sys.executable, *arguments], stderr=subprocess.PIPE, encoding="utf-8", **options)
    assert "Traceback" not in result.stderr and "Exception ignored" not in result.stderr, result.stderr
    return result


@pytest.mark.parametrize("command", ["list", "history", "--help", "--version", "generate zipf --count 99", "stats"])
def test_output_to_a_full_device(command):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = call("-m", "flashquiz", *command.split(), stdout=full)
    assert result.returncode == 1 and "No space left" in result.stderr


@pytest.mark.parametrize("command", ["worksheet --format pdf", "cutouts", "anki"])
@pytest.mark.parametrize("limit", [1_000, 20_000])
def test_a_limit_on_file_size(tmp_path, command, limit):
    def restrict():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    result = call("-B", "-m", "flashquiz", *command.split(), cwd=tmp_path, preexec_fn=restrict)
    assert result.returncode == 1 and "cannot" in result.stderr
    assert not list(tmp_path.iterdir())


def test_ctrl_c_at_start_up():
    script = """
import signal, sys
sys.addaudithook(lambda event, names: event == "import" and names[0] == "typer" and signal.raise_signal(signal.SIGINT))
from flashquiz.__main__ import main
main()
"""
    assert call("-c", script).returncode == 130


@pytest.mark.parametrize("command", ["check", "anki", "worksheet"])
def test_decks_that_trip_a_parser(run, write, command):
    rows = ["|a" * 600 + "|", "|-" * 600 + "|", *["|a"] * 450]
    table = write("- a: b\n  q: |\n" + "".join(f"    {row}\n" for row in rows))
    assert ": this table is too large" in run(command, table, status=1).stderr
    surrogate = write('- q: a <<"\\ud800">> <<n>>\n  variables: {n: 1..5}\n  answer: n\n', "other.yaml")
    assert "not arithmetic" in run(command, surrogate, status=1).stderr


@pytest.mark.parametrize(
    "command", ["check", "list", "list --json", "quiz", "stats", "anki", "worksheet", "worksheet --format pdf", "build"]
)
def test_a_file_name_that_is_not_utf_8(run, write, command):
    run(*command.split(), write(DECK, os.fsdecode(b"caf\xe9.yaml")).name)


def test_notes_whose_name_is_not_utf_8(run, write):
    run("import", write("Q: a\nA: b\n", os.fsdecode(b"caf\xe9.md")).name)
    run("check", os.fsdecode(b"caf\xe9.yaml"))


def test_a_file_name_cannot_send_escape_codes(run, write):
    result = run("exam", "2099-05-14", write(DECK, "a\x1b[31m.yaml"))
    assert "The exam in a" in result.stdout and "\x1b" not in result.stdout + result.stderr


def test_piped_replies_are_utf_8_whatever_the_code_page(run, write):
    path = write("- {q: Coffee?, a: café ☕, typed: true}\n")
    run("quiz", path, input="café ☕\n", env={"PYTHONIOENCODING": "cp1252"})
    assert ",3," in run("history").stdout.split("\n")[1]


def test_windows_does_not_expand_arguments(tmp_path):
    script = """
import os, sys, types
from flashquiz.cli import app
for module in list(sys.modules.values()):
    if module.__name__.startswith("typer") and getattr(module, "os", None) is os:
        module.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
app.main()
"""
    (tmp_path / "stray").touch()
    arguments = ("solve", "term-document", "--text", "*", "--text", "$HOME", "--tokens", "spaces", "--json")
    result = call("-c", script, *arguments, cwd=tmp_path, stdout=subprocess.PIPE)
    assert '"text": ["*", "$HOME"]' in result.stdout


def test_no_file_is_named_after_a_windows_device(run, write, tmp_path):
    run("anki", write("title: Aux\ncards:\n" + DECK))
    assert [path.name for path in (tmp_path / "build").iterdir()] == ["aux-deck.apkg"]


def test_the_history_syncs_its_folder_too():
    with database.connected(create=True) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA, in SQLite's manual


def test_a_newer_or_damaged_list_of_decks_is_left_as_it_is(run, write, home):
    path = write(DECK)
    run("exam", "none", path)
    with sqlite3.connect(home / "decks.sqlite") as connection:
        connection.execute("PRAGMA user_version = 2")
    assert "newer flashquiz" in run("quiz", path, status=1).stderr
    (home / "decks.sqlite").write_bytes(b"rubbish" * 99)
    assert "damaged" in run("quiz", path, status=1).stderr
    assert (home / "decks.sqlite").read_bytes() == b"rubbish" * 99


def test_check_follows_links_and_reports_what_it_cannot_read(write, tmp_path, monkeypatch):
    write(DECK, "course/a.yaml")
    write("- q: no answer\n", "elsewhere/b.yaml")
    write(DECK, "course/locked/c.yaml")
    (tmp_path / "course" / "linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "course" / "circle").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "course" / "pipe.yaml")
    real = os.scandir

    def scandir(path):  # permissions do not stop root
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    cards, faults = check_decks([tmp_path / "course"])
    assert len(cards) == 1
    assert sorted(os.path.relpath(fault.file, tmp_path / "course") for fault in faults) == [
        "linked/b.yaml", "locked", "pipe.yaml",
    ]  # fmt: skip


def test_long_recipes_take_work_in_proportion(write):
    def calls(size):
        lets = "".join(f"    v{at + 1}: v{at} + 1\n" for at in range(size))
        path = write(f"- q: |\n    {'$<<v0>>$ ' * size}\n  variables: {{v0: 1..9}}\n  let:\n{lets}  answer: v{size}\n")
        (card,) = api.load(path)
        profile = cProfile.Profile()
        profile.runcall(api.ask, card)
        return pstats.Stats(profile).total_calls

    assert calls(800) < 8 * calls(200)  # quadratic work would be 16 times
