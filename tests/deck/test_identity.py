"""Ids are written once, change nothing else, and outlast edits."""

import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flashquiz.deck.identity import stamp
from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.files import in_place

DECK = """\
# My notes
title: Café
cards:
  - question: Wat is IDF?   # a typo
    answer: |
      rarity

  # the second card
  - id: mine
    q: Kept?
    a: yes
  - cloze: A {{c1::gap}}"""


def stamped(*paths):
    said = []
    return load(paths, write_ids=said.append), said


def keys(cards):
    return [(card.deck.namespace, card.id) for card in cards]


def without_additions(text):
    return re.sub(r"(?m)^namespace: .*\n|\r?\n +id: [-\w]+-[0-9a-f]{6}(?:-\d+)?(?=\r?$)", "", text)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_lines_are_added_in_the_files_own_encoding(write, mark, encoding, newline):
    original = mark + DECK.replace("\n", newline)
    path = write(original.encode(encoding))
    derived = keys(load([path]))
    assert path.read_bytes() == original.encode(encoding)
    cards, said = stamped(path)
    text = path.read_bytes().decode(encoding)
    assert (keys(cards), len(said)) == (derived, 1)
    assert all(name in text for key in derived for name in key)
    assert without_additions(text) == original
    assert text.count("\n") == text.count(newline)
    assert stamped(path) == (cards, [])


@pytest.mark.parametrize(
    "source",
    [
        "- q: a\n  a: b\n",
        "---\n  - q: a\n    a: [b]  # c\n",
        "- {q: a, a: b}\n",
        '[{"q": "a", "a": "b"},\n {"q": "a", "a": "b"}]',
        '{"cards": [{"q": "a", "a": "b"}]}',
        "cards:\n-\n  q: a\n  a: |+\n    b\n\n\ntitle: last\n",
        "- q: a\n  a: b\n  note:\n- problem: zipf\n- problem: zipf\n",
    ],
)
def test_every_layout_takes_ids(write, source):
    path = write(source)
    cards, _ = stamped(path)
    assert all(name in path.read_text() for key in keys(cards) for name in key)
    assert keys(load([path])) == keys(cards)


TEXT = st.text("ab #:-|'\"é\n", max_size=20).map(lambda text: "x" + text.replace("\n", "\n      "))
GAP = st.sampled_from(["", "\n", "  # note\n", "# note\n\n"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.lists(st.tuples(TEXT, TEXT, GAP), min_size=1, max_size=4))
def test_writing_ids_changes_nothing_else(write, home, cards):
    (home / "decks.sqlite").unlink(missing_ok=True)  # each example is a deck that has never been met
    source = "cards:\n" + "".join(f"  - q: |\n      {q}\n    a: |\n      {a}\n{gap}" for q, a, gap in cards)
    path = write(source.encode())
    before = load([path])
    after, _ = stamped(path)
    assert [(card.id, card.content) for card in after] == [(card.id, card.content) for card in before]
    assert path.read_text(encoding="utf-8").count("    id: ") == len(cards)
    assert without_additions(path.read_text(encoding="utf-8")) == source


def test_identity_survives_rewording_retitling_and_moving(write):
    path = write(DECK)
    cards, _ = stamped(path)
    moved = write(path.read_text(encoding="utf-8").replace("Wat", "What").replace("Café", "IR"), "elsewhere/new.yml")
    assert keys(load([moved])) == keys(cards)


def test_the_files_of_a_folder_share_a_namespace_so_that_cards_can_move(write, tmp_path):
    write("- q: a\n  a: b\n", "course/week10.yaml")
    write("- q: c\n  a: d\n", "course/week2.yaml")
    stamped(tmp_path / "course")
    write("- q: e\n  a: f\n", "course/week11.yaml")
    cards, _ = stamped(tmp_path / "course")
    assert [card.question for card in cards] == ["c", "a", "e"]
    assert len({card.deck.namespace for card in cards}) == 1


def test_unrelated_decks_with_one_id_never_collide(write, tmp_path):
    paths = [write(f"- {{id: intro, q: {topic}, a: b}}\n", f"{topic}.yaml") for topic in ("nlp", "stats")]
    assert len(set(keys(load(paths)))) == len(set(keys(load([tmp_path])))) == 2


def test_a_duplicate_id_names_both_places(write, tmp_path):
    for name in "ab":
        write("namespace: n\ncards:\n- {id: x, q: a, a: b}\n", f"{name}.yaml")
    with pytest.raises(InputError, match=r"b\.yaml:3: .*a\.yaml:3"):
        load([tmp_path])


def test_a_read_only_file_keeps_its_derived_ids_when_it_grows(write):
    path = write(DECK)
    path.chmod(0o444)
    cards, (said,) = stamped(path)
    assert path.read_text(encoding="utf-8") == DECK
    assert "could not be written" in said
    path.chmod(0o644)
    path.write_text(DECK + "\n  - q: new\n    a: card\n", encoding="utf-8")
    assert keys(load([path]))[:3] == keys(cards)


def test_another_deck_at_the_same_path_does_not_inherit_a_namespace(write):
    path = write("- {id: intro, q: Cells, a: Small}\n")
    path.chmod(0o444)
    first, _ = stamped(path)
    path.unlink()
    assert keys(stamped(write("- {id: intro, q: Stars, a: Large}\n"))[0]) != keys(first)


def test_twins_keep_their_derived_ids_when_lines_move(write):
    twins = "- problem: zipf\n" * 3
    before = [card.id for card in load([write(twins)])]
    assert [card.id for card in load([write("# note\n- {q: a, a: b}\n" + twins)])][1:] == before
    assert len(set(before)) == 3


def test_a_new_twin_never_takes_an_id_that_is_written_already(write):
    path = write("- problem: zipf\n" * 3)
    stamped(path)
    assert len({card.id for card in load([write(path.read_text() + "- problem: zipf\n")])}) == 4


def test_a_symlinked_deck_stays_a_symlink(write, tmp_path):
    real, link = write(DECK), tmp_path / "link.yaml"
    link.symlink_to(real)
    stamped(link)
    assert link.is_symlink()
    assert "namespace:" in real.read_text(encoding="utf-8")


def test_hard_links_and_the_owner_are_kept(write, tmp_path):
    path, link = write(DECK), tmp_path / "link.yaml"
    link.hardlink_to(path)
    path.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    before = path.stat()
    stamped(path)
    after = path.stat()
    assert (after.st_uid, after.st_gid, after.st_mode) == (before.st_uid, before.st_gid, before.st_mode)
    assert "namespace:" in link.read_text(encoding="utf-8")


@pytest.mark.parametrize("by_renaming", [False, True])
@pytest.mark.parametrize("moment", ["_stamped", "rewrite", "_write"])
def test_a_save_from_an_editor_is_never_lost(write, monkeypatch, moment, by_renaming):
    path, saved = write(DECK), (DECK + "\n  - {q: new, a: card}\n").encode()
    module = in_place if moment == "_write" else stamp
    real, editors = getattr(module, moment), []
    target = path.with_name("swap") if by_renaming else path
    script = f"import pathlib; p = pathlib.Path({str(target)!r}); p.write_bytes({saved!r}); p.replace({str(path)!r})"

    def after_a_save(*arguments):
        if not editors:
            editors.append(subprocess.Popen([sys.executable, "-c", script]))
            with suppress(subprocess.TimeoutExpired):  # it is made to wait while the file is written
                editors[0].wait(timeout=1)
        return real(*arguments)

    monkeypatch.setattr(module, moment, after_a_save)
    cards, _ = stamped(path)
    assert editors[0].wait() == 0
    assert path.read_bytes() == saved
    assert keys(load([path]))[:3] == keys(cards)


def test_a_write_that_was_torn_is_mended(write, monkeypatch):
    path = write("".join(f"- q: question {at}\n  a: answer {at}\n" for at in range(200)))
    expected, real = keys(load([path])), in_place._write

    def cut(file, data):
        if file.tell() == 0:
            real(file, data[:2048])
            raise SystemExit
        real(file, data)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(in_place, "_write", cut)
        stamped(path)
    assert keys(stamped(path)[0]) == expected
