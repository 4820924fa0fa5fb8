"""A command replaces only what it wrote, and leaves nothing behind."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from flashquiz import files

FIXTURES = Path(__file__).parent.parent / "fixtures"
DECK = "- {q: Capital of Peru?, a: Lima}\n"
COMMANDS = {"out.csv": ("history",), "out.pdf": ("cutouts", "deck.yaml"), "out.apkg": ("anki", "deck.yaml")}
EARLIER = {
    "out.csv": FIXTURES / "release-1" / "history.csv",
    "out.pdf": FIXTURES / "release-1" / "cutouts.pdf",
    "out.apkg": FIXTURES / "v1" / "anki" / "deck.apkg",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_out_replaces_an_empty_file_and_its_own_from_any_release(run, write, name):
    write(DECK)
    out = write(b"", name)
    run(*COMMANDS[name], "--out", out)
    assert out.stat().st_size
    run(*COMMANDS[name], "--out", out)
    shutil.copyfile(EARLIER[name], out)
    run(*COMMANDS[name], "--out", out)
    assert out.read_bytes() != EARLIER[name].read_bytes()
    out.chmod(0o444)
    assert "read-only" in run(*COMMANDS[name], "--out", out, status=1).stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_out_spares_the_users_file_and_a_link_to_it(run, write, tmp_path, name):
    write(DECK)
    out = write(b"id,event\nmy work\n", name)
    assert "not as this command left it" in run(*COMMANDS[name], "--out", out, status=1).stderr
    out.rename(tmp_path / "work")
    out.symlink_to("work")
    run(*COMMANDS[name], "--out", out, status=1)
    assert out.read_bytes() == b"id,event\nmy work\n"


def test_files_of_the_right_type_are_spared_too(run, write, tmp_path):
    import genanki
    import typst

    write(DECK)
    (tmp_path / "out.pdf").write_bytes(typst.compile(b"= My thesis"))
    genanki.Package(genanki.Deck(5, "Mine")).write_to_file(tmp_path / "out.apkg")
    run("worksheet", "deck.yaml", "--format", "pdf")
    for command, out in (("cutouts", "out.pdf"), ("anki", "out.apkg"), ("cutouts", next(tmp_path.glob("build/*")))):
        before = (tmp_path / out).read_bytes()
        run(command, "deck.yaml", "--out", out, status=1)
        assert (tmp_path / out).read_bytes() == before


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_class_set_that_is_killed_leaves_nothing_beyond_the_next_run(run, tmp_path, how):
    out, temporary = tmp_path / "out", tmp_path / "tmp"
    temporary.mkdir()
    command = [sys.executable, "-m", "flashquiz", "worksheet", "--versions", "200", "--format", "pdf", "--out", out]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(temporary)}, stderr=subprocess.PIPE) as process:
        while not list(out.glob("**/*key.pdf")):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(how)
        assert b"Traceback" not in process.stderr.read()
    assert how == signal.SIGKILL or not out.exists()
    run("worksheet", "--out", out)
    assert sorted(path.suffix for path in out.iterdir()) == [".json", ".md", ".md"]
    assert not list(temporary.iterdir())


def test_a_set_that_had_begun_to_appear_is_finished(tmp_path):
    script = """
import os, pathlib, sys
from flashquiz import files
move = pathlib.Path.replace
pathlib.Path.replace = lambda path, target: (move(path, target), os._exit(9))
with files.batch(pathlib.Path(sys.argv[1])) as batch:
    for name in "abc":
        batch.copy(pathlib.Path(name), b"text")
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    files.write_atomically(tmp_path / "d", b"text", lambda _: False)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == dict.fromkeys("abcd", b"text")


def test_a_run_that_is_still_going_is_left_alone(tmp_path):
    with files.batch(tmp_path) as batch:
        batch.copy(Path("slow"), b"text")
        files.write_atomically(tmp_path / "quick", b"text", lambda _: False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quick", "slow"]


def test_a_failed_import_leaves_no_images(run, write, tmp_path):
    write(b"\x89PNG", "notes/leaf.png")
    notes = write("Q: What is this? ![](leaf.png)\nA: A leaf\n", "notes/a.md")
    run("import", notes, write(b"PK\x03\x04 cut short", "notes/b.apkg"), "--out", "out/deck.yaml", status=1)
    assert not (tmp_path / "out").exists()


def test_no_advice_is_to_delete_the_users_work(run, write):
    write(DECK)
    assert "flashquiz check" in run("import", "deck.yaml", status=1).stderr
    write("Q: a\nA: b\n", "deck.md")
    assert "delete" not in run("import", "deck.md", status=1).stderr.lower()
