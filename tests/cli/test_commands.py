"""The commands as a user runs them."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
import typer

from flashquiz import __version__
from flashquiz.cli.app import app

BAD = """
- q: Define term frequency
  a: the # of times a word occurs
"""


def test_version_and_usage(run):
    assert run("--version").stdout == f"flashquiz {__version__}\n"
    assert "Did you mean 'quiz'" in run("quizz", status=2).stderr


def test_help_loads_nothing_heavy():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "flashquiz", "--help"], capture_output=True, text=True
    )
    assert "typer" in imports.stderr
    assert not [name for name in ("numpy", "yaml", "genanki", "fsrs", "prompt_toolkit") if name in imports.stderr]


def test_shell_completion_offers_commands_and_kinds(run):
    def completions(words):
        env = {"_FLASHQUIZ_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        return run(env=env).stdout.split()

    assert completions("flashquiz wo") == ["worksheet"]
    assert completions("flashquiz solve tf") == ["tfidf"]


def test_list_shows_cards_as_written(run, write):
    write("title: T\ntags: [t]\ncards:\n  - {id: x, q: '*a* $b$', a: θ → 0}\n")
    assert json.loads(run("list", "deck.yaml", "--json").stdout) == [
        {"id": "x", "type": "basic", "deck": "T", "tags": ["t"], "question": "*a* $b$", "answer": "θ → 0",
         "file": "deck.yaml", "line": 4},
    ]  # fmt: skip
    assert "*a* $b$" in run("list", "deck.yaml", env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_cards_are_picked_by_tag_kind_and_level(run):
    def ids(*options):
        return [card["id"] for card in json.loads(run("list", "--json", *options).stdout)]

    assert ids("--tag", "Zipf", "--level", 2, "--level", 3) == ["zipf-predict", "zipf-estimate"]
    assert ids("--kind", "bayes", "--level", 1) == ["bayes-tenths"]
    assert 'Did you mean "zipf"' in run("list", "--tag", "zip", status=1).stderr


def test_the_course_has_no_faults_and_check_writes_nothing(run, write, home):
    assert "no faults" in run("check").stdout
    deck = write("- {q: a, a: b}\n")
    run("check", deck)
    assert (deck.read_text(), list(home.iterdir())) == ("- {q: a, a: b}\n", [])


def test_check_reports_every_fault_in_one_run(run, write):
    write(BAD + "- {id: x, q: '$\\frac{a$', a: b}\n- {id: x, q: '![](gone.png)', a: b}\n")
    places = [line.split()[0] for line in run("check", "deck.yaml", "none.yaml", status=1).stderr.splitlines()]
    assert [place for place in places if ".yaml:" in place] == [
        "deck.yaml:2:", "deck.yaml:3:", "deck.yaml:4:", "deck.yaml:4:", "none.yaml:",
    ]  # fmt: skip


@pytest.mark.parametrize("command", ["build", "anki", "worksheet", "cutouts", "quiz", "practice", "stats", "list"])
def test_every_command_stops_at_a_fault_and_writes_nothing(run, write, tmp_path, command):
    deck = write(BAD)
    assert run(command, "deck.yaml", status=1).stderr.startswith("deck.yaml:2: ")
    assert list(tmp_path.iterdir()) == [deck]


def test_new_writes_each_type_once_and_never_overwrites(run):
    run("new", "my: deck.yaml")
    assert "no faults" in run("check", "my: deck.yaml").stdout
    types = [card["type"] for card in json.loads(run("list", "my: deck.yaml", "--json").stdout)]
    assert types == ["basic", "typed", "cloze", "choice", "problem", "recipe"]
    assert "exists" in run("new", "my: deck.yaml", status=1).stderr


def test_solve_prints_the_documented_json(run):
    urns = ["--urn", "black=1 white=2", "--urn", "black=1 white=3"]
    solved = json.loads(run("solve", "chain-rule", *urns, "--pick", 2, "--draw", "black", "--json").stdout)
    assert solved["given"] == {"urn": ["black=1 white=2", "black=1 white=3"], "pick": 2, "draw": ["black"]}
    assert solved["answers"] == [{"label": "P(urn 2 and black)", "value": 0.125, "exact": "1/8"}]
    assert solved["mistakes"][0]["value"] == 0.25
    matrix = json.loads(run("solve", "cooccurrence", "--text", "a b", "--context", "split", "--json").stdout)[
        "answers"
    ][0]
    assert (matrix["rows"], matrix["columns"]) == (["a", "b"], ["L:a", "L:b", "R:a", "R:b"])
    assert matrix["value"] == [[0, 0, 0, 1], [1, 0, 0, 0]]


def test_generate_prints_an_object_a_line_and_takes_pins(run):
    lines = run("generate", "tfidf", "--count", 3, "--given", "tf=raw", "--json").stdout.splitlines()
    assert [json.loads(line)["given"]["tf"] for line in lines] == ["raw"] * 3
    assert 'Did you mean "tfidf"' in run("generate", "tfdif", status=1).stderr


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_build_writes_the_same_files_each_time(run, tmp_path):
    run("build")
    first = contents(tmp_path / "build")
    assert sorted(("key" in name, name.rpartition(".")[2]) for name in first if "json" not in name) == [
        (False, "apkg"),
        (False, "html"), (False, "md"), (False, "pdf"), (True, "md"), (True, "pdf"),
    ]  # fmt: skip
    assert zipfile.ZipFile(tmp_path / "build" / "nlp.apkg").testzip() is None
    run("build")
    assert contents(tmp_path / "build") == first


def test_a_failed_build_leaves_earlier_outputs_whole(run, write, tmp_path):
    write("- {q: a, a: b}\n")
    run("build", "deck.yaml")
    before = contents(tmp_path / "build")
    write("- {q: '![](gone.png)', a: b}\n")
    run("build", "deck.yaml", status=1)
    assert contents(tmp_path / "build") == before
    assert "cannot write" in run("build", "--out", "deck.yaml/inside", status=1).stderr


def test_help_lists_every_command_once_under_who_needs_it(run):
    shown = run("--help").stdout.partition("For students:")[2]
    assert sorted(re.findall(r"^  (\w+)", shown, re.MULTILINE)) == sorted(typer.main.get_command(app).commands)
    assert "  mark " in shown.partition("For teachers:")[2].partition("\n\n")[0]
