"""Packages that Anki's own backend wrote."""

import json
import sqlite3
from zipfile import ZIP_DEFLATED, ZipFile

import anki.lang
import pytest
from anki.collection import Collection, ExportAnkiPackageOptions
from anki.scheduler.v3 import CardAnswer

from flashquiz import limits
from flashquiz.deck.ask import ask
from flashquiz.errors import InputError
from flashquiz.question.blocks import Image, Sound, leaves
from flashquiz.study.history.log import opened

STOCK = {  # by the place of the type among Anki's own
    0: ['<b>dog</b> <img src="a b.png">', "Hund[sound:hund.mp3]"],
    1: ["cat", "Katze"],
    2: ["cow", "Kuh", "y"],
    3: ["hen", "Huhn"],
    4: ["A {{c1::bigram::hint}} has {{c3::two}}", "extra"],
}
PAIRS = [
    ("**dog** ![](deck0-images/a%20b.png)", "Hund[sound:deck0-sounds/hund.mp3]"),
    ("cat", "Katze"),
    ("cow", "Kuh"),
    ("hen", "Huhn"),
    ("A {{c1::bigram::hint}} has {{c3::two}}", None),
    ("Capital of Peru?", "Lima"),
    ("Which country has Lima?", "Peru\nIn 南米（なんべい）"),
]


def made(folder, language):
    anki.lang.set_lang(language)
    col = Collection(str(folder / "collection.anki2"))
    anki.lang.set_lang("en")
    col.media.write_data("a b.png", b"picture")
    col.media.write_data("hund.mp3", b"sound")
    stock, models = sorted(col.models.all(), key=lambda each: each["id"]), col.models
    custom = models.new("Länder")
    for name in ("Country", "Capital", "Region", "Flag"):
        models.add_field(custom, models.new_field(name))
    for front, back in (
        ("Capital of {{Country}}?<script>go()</script>", "{{FrontSide}}<hr id=answer>{{Capital}}"),
        (
            "Which country has {{Capital}}?",
            "Which country has {{Capital}}?{{Country}}{{#Region}}<br>In {{furigana:Region}}{{/Region}}",
        ),
        ("{{#Flag}}{{Flag}}{{/Flag}}", "{{Country}}"),
    ):
        models.add_template(custom, models.new_template(front[:9]) | {"qfmt": front, "afmt": back})
    models.add_dict(custom)
    notes = [(stock[at], fields, "Tiere::Haus") for at, fields in STOCK.items()]
    for note_type, fields, deck in (
        *notes,
        (models.by_name("Länder"), ["Peru", "Lima", "南米[なんべい]", ""], "Tiere"),
    ):
        note = col.new_note(note_type)
        note.fields, note.tags = fields, ["a::b"]
        col.add_note(note, col.decks.id(deck))
    for search in ("cat card:2", "bigram card:3", "Peru card:2"):
        card = col.get_card(col.find_cards(search)[0])
        card.start_timer()
        states = col._backend.get_scheduling_states(card.id)
        col.sched.answer_card(col.sched.build_answer(card=card, states=states, rating=CardAnswer.EASY))
    col.sched.suspend_cards(col.find_cards("hen"))
    return col


def exported(col, path, legacy):
    if path.suffix == ".colpkg":
        col.export_collection_package(str(path), include_media=True, legacy=legacy)
    else:
        options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=legacy)
        col.export_anki_package(out_path=str(path), options=options, limit=None)
    col.close()
    return path


@pytest.mark.parametrize(
    ("name", "legacy", "language"),
    [("a.apkg", False, "de"), ("a.apkg", True, "ja"), ("a.colpkg", False, "fr"), ("a.colpkg", True, "en")],
)
def test_every_card_comes_in_any_language_and_layout(imported, tmp_path_factory, name, legacy, language):
    folder = tmp_path_factory.mktemp("anki")
    result = imported(exported(made(folder, language), folder / name, legacy).read_bytes(), name)
    assert result.pairs == PAIRS
    assert [len(card.sides) for card in result.cards] == [1, 2, 2, 1, 2, 1, 1]
    assert (result.cards[3].type, result.cards[4].note, result.cards[0].deck.title) == ("typed", "extra", "Tiere")
    assert (result.tags[0], result.tags[-1]) == (("a::b", "haus"), ("a::b",))
    question = ask(result.cards[0])
    shown = [leaf for leaf in leaves((*question.prompt, *question.answers[0].value)) if isinstance(leaf, Image | Sound)]
    assert [leaf.path.read_bytes() for leaf in shown] == [b"picture", b"sound"]


def test_reviews_and_suspensions_come_too_and_count_once(run, tmp_path, tmp_path_factory):
    exported(made(tmp_path_factory.mktemp("anki"), "en"), tmp_path / "a.apkg", legacy=False)
    said = run("import", "a.apkg").stdout
    assert "Counted 3 reviews" in said and "separate notes" in said
    assert "Counted 0 reviews" in run("import", "a.apkg", "--into", "a.yaml").stdout
    namespace = (tmp_path / "a.yaml").read_text("utf-8").split("namespace: ")[1].split()[0]
    with opened() as log:
        standing = log.standing([namespace])
    assert sorted((key[1][:5], key[2]) for key in standing.memories) == [
        ("a-big", "c3"),
        ("cat-7", "reverse"),
        ("which", ""),
    ]
    assert [key[1][:3] for key in standing.suspended] == ["hen"]


@pytest.mark.parametrize("language", ["de", "fr", "es", "it", "pt-BR", "nl", "pl", "ru", "ja", "zh-CN", "ko", "fi"])
def test_a_text_export_keeps_or_reports_each_type(imported, tmp_path_factory, language):
    folder = tmp_path_factory.mktemp("anki")
    col = made(folder, language)
    included = dict.fromkeys(("with_html", "with_tags", "with_deck", "with_notetype", "with_guid"), True)
    col.export_note_csv(out_path=str(folder / "notes.txt"), limit=None, **included)
    col.close()
    result = imported((folder / "notes.txt").read_bytes())
    reported = {remark.line for remark in result.report.remarks if "export an .apkg" in remark.message}
    kept = {8: len(result.cards[1].sides) == 2, 9: len(result.cards[2].sides) == 2, 10: result.cards[3].type == "typed"}
    assert all(is_kept or line in reported for line, is_kept in kept.items()) and 12 in reported
    assert all(kept.values()) or language not in ("de", "fr")


def repacked(tmp_path_factory, change):
    """An old-style package, after `change` has had its entries and its database."""
    folder = tmp_path_factory.mktemp("anki")
    with ZipFile(exported(made(folder, "en"), folder / "a.apkg", legacy=True)) as package:
        entries = {name: package.read(name) for name in package.namelist()}
    (folder / "copy").write_bytes(entries["collection.anki21"])
    with (database := sqlite3.connect(folder / "copy")):
        change(entries, database)
    database.close()
    with ZipFile(folder / "b.apkg", "w", ZIP_DEFLATED) as package:
        for name, data in (entries | {"collection.anki21": (folder / "copy").read_bytes()}).items():
            package.writestr(name, data)
    return (folder / "b.apkg").read_bytes()


@pytest.mark.parametrize("name", ["../../out.png", "/tmp/out.png", "..\\..\\out.png", "C:out.png", "aux.png"])
def test_a_packages_paths_lead_nowhere(imported, tmp_path, tmp_path_factory, name):
    def change(entries, database):
        entries["media"] = entries["media"].replace(b'"a b.png"', json.dumps(name).encode())
        database.execute("UPDATE notes SET flds = replace(flds, 'a b.png', ?)", (name,))

    imported(repacked(tmp_path_factory, change), "b.apkg", "deep/down/deck.yaml")
    (written,) = tmp_path.rglob("*.png")
    assert written.parent == tmp_path / "deep" / "down" / "deck-images"


@pytest.mark.parametrize("limit", ["PACKAGE_BYTES", "COLLECTION_BYTES", "FILE_BYTES"])
def test_one_that_is_too_large_unpacked_leaves_nothing(imported, tmp_path, tmp_path_factory, monkeypatch, limit):
    folder = tmp_path_factory.mktemp("anki")
    col = made(folder, "en")
    col.media.trash_files(["hund.mp3"])
    col.media.write_data("hund.mp3", bytes(3_000_000))
    data = exported(col, folder / "a.apkg", legacy=False).read_bytes()
    monkeypatch.setattr(limits, limit, 50_000 if limit == "COLLECTION_BYTES" else 2_000_000)
    with pytest.raises(InputError, match="unpacked"):
        imported(data, "a.apkg")
    assert [path.name for path in tmp_path.iterdir()] == ["a.apkg"]
