"""An update loses nothing and always arrives, with the user's collection at hand and without it."""

import re
import shutil
import sqlite3
from pathlib import Path
from zipfile import ZipFile

import pytest

from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.export.anki import ledger, notes, package
from tests.export.anki.conftest import Anki

V1 = Path(__file__).parents[2] / "fixtures" / "v1" / "anki"
DECK = """
    title: Course
    namespace: course
    cards:
      - {id: idf, question: What is IDF, answer: rarity, tags: [old]}
      - {id: zipf, cloze: "Frequency falls with {{c1::rank}}."}
      - {id: sum, question: "What is <<a>> plus <<b>>?", variables: {a: 1..50, b: 1..50}, answer: a + b}
"""
CORRECTED = DECK.replace("rarity", "scarcity")


@pytest.fixture
def update(anki, write, tmp_path, clock):
    """Exports two hours later, beside the open collection. Returns what was advised, once it is imported."""

    def update(deck, *, take=True, **options):
        clock.now += 7200
        cards = load([write(deck) if isinstance(deck, str) else deck], write_ids=lambda _: None)
        report = package.write_package(cards, tmp_path / "out.apkg", **{"collection": Path(anki.col.path)} | options)
        update.log = take and anki.take(tmp_path / ("out-mine.apkg" if report.has_mine else "out.apkg"))
        return "\n".join(report.advice())

    return update


@pytest.fixture
def imported(anki, export):
    anki.take(export(DECK))
    return anki.review_all()


def touch(anki, search, *tags, **fields):
    (note,) = anki.notes(search)
    for name, text in fields.items():
        note[name] = text
    note.tags += tags
    anki.col.update_note(note)


def seen(anki, search="IDF"):
    (note,) = anki.notes(search)
    return note["Answer"], note["Explanation"], sorted(note.tags)


@pytest.mark.parametrize("has_ledger", [True, False])
def test_unchanged_notes_are_left_alone(anki, imported, update, tmp_path, has_ledger):
    touch(anki, "IDF", "marked", Answer="my words")
    if not has_ledger:
        ledger.path().unlink()
    assert update(DECK) == ""
    assert (len(update.log.updated), seen(anki)) == (0, ("my words", "", ["marked", "old"]))
    assert not (tmp_path / "out-mine.apkg").exists()


@pytest.mark.parametrize("has_ledger", [True, False])
def test_corrections_land_on_a_touched_note_and_keep_its_tags_and_other_fields(anki, imported, update, has_ledger):
    touch(anki, "IDF", "marked", Explanation="my mnemonic")
    for answer in ("scarcity", "sparseness", "rarity"):
        if not has_ledger:
            ledger.path().unlink()
        advice = update(DECK.replace("rarity", answer).replace("[old]", "[new]"))
        assert "out-mine.apkg" in advice and "replace" not in advice
        assert seen(anki) == (answer, "my mnemonic", ["marked", "new"])
    assert anki.history() == imported
    anki.assert_clean()


def test_a_correction_lands_though_the_note_was_touched_after_it_was_first_exported(anki, imported, export, update):
    export(CORRECTED)
    touch(anki, "IDF", "marked")
    update(CORRECTED)
    assert seen(anki) == ("scarcity", "", ["marked", "old"])


def test_a_tag_that_they_took_off_stays_off(anki, imported, update):
    anki.col.tags.remove("old")
    update(CORRECTED)
    assert seen(anki) == ("scarcity", "", [])


def test_an_edit_that_a_correction_replaces_is_shown_and_kept(anki, imported, update, tmp_path):
    touch(anki, "IDF", Answer="my <b>own</b> words")
    update(CORRECTED, take=False)
    assert 'idf, Answer: "my own words" becomes "scarcity"' in update(CORRECTED)
    assert seen(anki)[0] == "scarcity"
    touch(anki, "IDF", Answer="second thoughts")
    update(DECK)
    kept = (tmp_path / "out-my-edits.txt").read_text()
    assert (kept.count("my <b>own</b> words"), kept.count("second thoughts")) == (1, 1)


def test_the_usual_package_holds_nothing_personal_and_spares_their_work(
    anki, imported, update, tmp_path_factory, tmp_path
):
    classmate = Anki(tmp_path_factory.mktemp("classmate"))
    classmate.take(tmp_path / "out.apkg")
    touch(anki, "IDF", "secret-tag", Explanation="secret words")
    for answer in ("scarcity", "sparseness"):
        update(DECK.replace("rarity", answer), take=False)
        assert b"secret" not in ZipFile(tmp_path / "out.apkg").read("collection.anki2")
        for user in (anki, classmate):
            user.take(tmp_path / "out.apkg")
        assert (seen(anki), seen(classmate)[0]) == (("rarity", "secret words", ["old", "secret-tag"]), answer)
    classmate.col.close()


def test_their_own_package_goes_once_it_is_not_needed(anki, imported, update, tmp_path):
    touch(anki, "IDF", "marked")
    update(CORRECTED)
    assert "has been removed" in update(CORRECTED)
    assert not (tmp_path / "out-mine.apkg").exists()


def test_merged_work_survives_a_later_package_made_with_no_collection(anki, imported, update):
    touch(anki, "IDF", "mine", Explanation="my mnemonic")
    update(CORRECTED)
    for deck in (CORRECTED, CORRECTED.replace("[old]", "[new]")):
        update(deck, collection=False)
        assert seen(anki) == ("scarcity", "my mnemonic", ["mine", "old"])


def test_static_notes_that_a_correction_misses_are_listed(anki, update):
    update(DECK, static=True, variants=3)
    assert update(DECK, static=True, variants=1) == ""
    advice = update(DECK.replace("a + b}", "a + b + 1}"), static=True, variants=1)
    assert len(anki.notes(advice.splitlines()[-1])) == 2


def test_other_variants_never_mix_with_an_edited_solution(anki, imported, update):
    touch(anki, "plus", Explanation="add them")
    before = anki.notes("plus")[0].fields
    update(DECK, seed=5)
    assert anki.notes("plus")[0].fields == before


def test_the_collection_is_never_written_to_open_or_closed(anki, imported, update):
    folder = Path(anki.col.path).parent

    def state():
        return {path.name: (path.stat().st_size, path.stat().st_mtime_ns) for path in folder.glob("collection.*")}

    touch(anki, "IDF", "marked")
    assert "collection.anki2-wal" in state()
    for close in (lambda: None, anki.col.close):
        close()
        before = state()
        assert "out-mine.apkg" in update(CORRECTED, take=False)
        assert state() == before


@pytest.mark.parametrize("change", ["tags", "variants", "markup", "lines"])
def test_with_no_collection_a_lesser_change_reaches_only_untouched_notes(anki, imported, update, monkeypatch, change):
    touch(anki, "plus", "marked")
    touch(anki, "rank", "marked")
    touched, html = [note.items() for note in anki.notes("tag:marked")], notes.html
    if change == "markup":
        monkeypatch.setattr(notes, "html", lambda *given: f"<div>{html(*given)}</div>")
    deck = DECK.replace("    cards:", {"tags": "    tags: [exam]\n", "lines": "\n\n"}.get(change, "") + "    cards:")
    update(deck, collection=False, seed=3 if change in ("variants", "lines") else 0)
    assert [note.items() for note in anki.notes("tag:marked")] == touched != []
    assert len(update.log.updated) == (change in ("tags", "markup"))


@pytest.mark.parametrize(("old", "new"), [("a + b", "a + b + 1"), ("rank}}", "place}}")])
def test_with_no_collection_a_correction_replaces_a_touched_note(anki, imported, update, old, new):
    anki.col.tags.bulk_add(anki.col.find_notes(""), "marked")
    update(DECK.replace(old, new), collection=False)
    assert (len(update.log.updated), len(anki.notes("tag:marked"))) == (1, 2)


@pytest.mark.parametrize("options", [{}, {"collection": False}])
def test_notes_that_left_are_listed_with_a_search(anki, imported, update, options):
    shorter = re.sub(r".*id: zipf.*\n", "", DECK).replace(
        "question: What is IDF, answer: rarity", 'cloze: "{{c1::IDF}}"'
    )
    advice = update(shorter, **options).splitlines()
    assert advice[1:3] == ["  idf", "  zipf"]
    assert [note.fields[0][:9] for note in anki.notes(advice[-1])] == ["What is I", "Frequency"]
    anki.col.remove_notes(anki.col.find_notes(advice[-1]))
    assert update(shorter, **options) == ""


def test_cards_of_a_file_that_was_not_named_have_not_left(anki, update, write):
    first = write("namespace: n\ncards: [{id: a, q: One, a: Uno}]", "course/1.yaml")
    write("namespace: n\ncards: [{id: b, q: Two, a: Dos}]", "course/2.yaml")
    update(first.parent)
    assert update(first) == ""


@pytest.mark.parametrize("has_ledger", [True, False])
def test_work_on_notes_from_release_1_survives_the_upgrade(anki, update, clock, has_ledger):
    anki.take(V1 / "deck.apkg")
    touch(anki, "idf measure", "marked", Explanation="my mnemonic")
    touch(anki, "times", "leech")
    touch(anki, "word2vec", Question="My wording of word2vec")
    if has_ledger:
        shutil.copy(V1 / "anki-ledger.sqlite", ledger.path())
    clock.now = max(note.mod for note in anki.notes())
    deck = (V1 / "deck.yaml").read_text(encoding="utf-8").replace("How rare a term", "How scarce a term")
    update(deck, take=False)
    advice = update(deck)
    assert seen(anki, "scarce")[1:] == ("my mnemonic", ["marked", "old"])
    assert anki.notes("tag:leech")[0]["Spare 1"]
    # With no ledger, nothing can tell their wording from a mistake that has since been corrected.
    assert (bool(anki.notes('"My wording"')), "My wording" in advice) == (has_ledger, not has_ledger)
    assert not has_ledger or "replace" not in advice
    anki.assert_clean()


def test_an_edited_problem_from_release_1_takes_a_correction_made_with_the_upgrade(anki, update, clock, tmp_path):
    anki.take(V1 / "deck.apkg")
    touch(anki, "times", Answer="thirty")
    shutil.copy(V1 / "anki-ledger.sqlite", ledger.path())
    clock.now, deck = max(note.mod for note in anki.notes()), (V1 / "deck.yaml").read_text(encoding="utf-8")
    assert "on 1 note that you edited" in update(deck.replace("answer: a * b", "answer: a * b + 1"))
    (note,) = anki.notes("times")
    a, b = map(int, re.findall(r"\d+", note["Question"]))
    assert re.findall(r"\d+", note["Answer"]) == [str(a * b + 1)] and note["Spare 1"]
    assert "thirty" in (tmp_path / "out-my-edits.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("search", ["times", "word2vec"])
def test_text_in_the_spare_fields_of_release_1_is_kept(anki, update, clock, tmp_path, search):
    anki.take(V1 / "deck.apkg")
    touch(anki, search, **{"Spare 1": "my first", "Spare 2": "my second"})
    shutil.copy(V1 / "anki-ledger.sqlite", ledger.path())
    clock.now = max(note.mod for note in anki.notes())
    update((V1 / "deck.yaml").read_text(encoding="utf-8"))
    kept = (tmp_path / "out-my-edits.txt").read_text(encoding="utf-8") + anki.notes(search)[0]["Spare 1"]
    assert "my first" in kept and "my second" in kept


def test_a_sender_is_told_what_a_correction_replaces(imported, update):
    assert update(DECK.replace("[old]", "[new]"), collection=False) == ""
    said = update(CORRECTED, collection=False)
    assert "replaces any tags and edits" in said and "Corrected:\n  " in said


def test_with_no_collection_the_upgrade_spares_every_touched_note(anki, update, clock):
    anki.take(V1 / "deck.apkg")
    anki.col.tags.bulk_add(anki.col.find_notes(""), "marked")
    shutil.copy(V1 / "anki-ledger.sqlite", ledger.path())
    clock.now = max(note.mod for note in anki.notes())
    update((V1 / "deck.yaml").read_text(encoding="utf-8").replace("[old]", "[old, new]"), collection=False)
    assert not anki.notes("-tag:marked")


def test_a_changed_note_type_is_reported(anki, imported, update):
    models = anki.col.models
    note_type = models.by_name("flashquiz")
    note_type["tmpls"][0] |= {"qfmt": "{{Question}}", "afmt": "{{Answer}}"}
    models.add_field(note_type, models.new_field("Mine"))
    models.update_dict(note_type)
    advice = update(CORRECTED, take=False)
    assert "other fields or card types" in advice and "no answer boxes" in advice


def test_the_profile_with_these_cards_is_found_where_anki_keeps_it(export, run, tmp_path, write):
    base, users = tmp_path / "Anki2", []
    for name in ("Sibling", "Me"):
        (base / name).mkdir(parents=True)
        users.append(Anki(base / name))
    users[1].take(export(DECK))
    touch(users[1], "IDF", "marked")
    said = run("anki", write(CORRECTED), env={"ANKI_BASE": str(base)}).stdout
    assert "course-mine.apkg has the same cards, with your edits and tags on 1 note" in said
    users[0].take(tmp_path / "out.apkg")
    assert "--collection" in run("anki", "deck.yaml", env={"ANKI_BASE": str(base)}, status=1).stderr
    assert "mine" in run("anki", "deck.yaml", "--collection", base / "Me").stdout
    assert "mine" not in run("anki", "deck.yaml", "--no-collection", env={"ANKI_BASE": str(base)}).stdout
    for user in users:
        user.col.close()


def test_what_is_no_collection_is_refused(update, write, tmp_path):
    sqlite3.connect(tmp_path / "other.db").execute("CREATE TABLE other (a)").connection.close()
    for path in (write("words" * 100, "notes.txt"), tmp_path / "other.db", tmp_path / "nowhere"):
        with pytest.raises(InputError, match="no Anki collection"):
            update(DECK, collection=path)
