"""The cache is plain data, and never changes a result."""

import json
import os
import shutil
from pathlib import Path

import flashquiz
from flashquiz.deck.load import load, survey

DECK = "namespace: n\ncards:\n- {id: x, q: a, a: b}\n"


def entries():
    return [path for path in Path(os.environ["XDG_CACHE_HOME"]).rglob("*") if path.is_file()]


def test_every_type_of_card_comes_back_the_same(run, write, tmp_path, home):
    run("new", "new.yaml")
    pinned = write("- {problem: ngram, given: {text: [a b, b a], add-k: 1/3}}\n")
    for paths in ([], [tmp_path / "new.yaml", pinned]):
        for _ in range(2):
            load(paths, write_ids=print)
        assert repr(load(paths)) == repr(survey(paths)[0])
    assert len(entries()) == 11
    assert all(json.loads(entry.read_bytes().partition(b"\n")[2]) for entry in entries())
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["decks.sqlite"]


def test_it_follows_content_and_may_be_damaged(write):
    load([write(DECK)], write_ids=print)
    path = write(DECK.replace("a: b", "a: c"))
    assert load([path], write_ids=print)[0].answer == "c"
    (entry,) = entries()
    whole = entry.read_bytes()
    for damaged in (whole[:-9], whole.replace(b'"c"', b'"d"'), b""):
        entry.write_bytes(damaged)
        assert load([path])[0].answer == "c"


def test_a_kind_that_was_removed_is_missed(run, write, tmp_path):
    shutil.copytree(Path(flashquiz.__file__).parent, tmp_path / "flashquiz")  # `python -m` looks here first
    write("namespace: n\ncards:\n- {id: x, problem: zipf}\n")
    run("exam", "none", "deck.yaml")
    assert entries()
    (tmp_path / "flashquiz" / "problems" / "kinds" / "zipf.py").unlink()
    for command in ("check", "list"):
        assert 'no kind of problem called "zipf"' in run(command, "deck.yaml", status=1).stderr
