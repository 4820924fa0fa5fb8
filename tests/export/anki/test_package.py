"""What arrives in Anki's real backend."""

import re
from pathlib import Path

import pytest

from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.export.anki.package import write_package
from flashquiz.export.anki.subdecks import deck_names
from flashquiz.export.cards import default_name

SUM = "- {id: sum, question: <<a>> plus 1, variables: {a: 1..%d}, answer: a + 1}"


def pool(note):
    return [note["Question"], *re.findall("<template>(.*?)</template>", note["Variant questions"], re.DOTALL)]


def study_order(anki, deck):
    """The new cards as Anki's scheduler deals them, with default options but for the daily limit."""
    options = anki.col.decks.get_config(1)
    options["new"]["perDay"] = options["rev"]["perDay"] = 9999
    anki.col.decks.update_config(options)
    anki.col.decks.select(anki.col.decks.id_for_name(deck))
    queued = anki.col.sched.get_queued_cards(fetch_limit=9999).cards
    return [anki.col.get_card(entry.card.id) for entry in queued]


def test_the_course_is_small_whole_and_clean(course):
    assert course.package.stat().st_size < 2_000_000
    assert len(course.anki.cards()) == sum(len(card.sides) for card in course.cards)
    for card, note in zip(course.cards, course.anki.notes(), strict=True):
        assert set(card.tags) <= set(note.tags)
        assert note.cards()[0].question() != note.cards()[0].answer()
        if card.generated:
            assert len(set(pool(note))) == 30 == note["Variant solutions"].count("<template>") + 1, card.id
    course.anki.assert_clean()


def test_the_course_is_dealt_in_its_order(course, anki):
    anki.take(course.package)
    dealt = [card.nid for card in study_order(anki, course.cards[0].deck.title.split("::")[0]) if card.ord == 0]
    assert dealt == [note.id for note in anki.notes()]
    assert len({card.did for card in anki.cards()}) == len({card.deck.title for card in course.cards})


def test_topics_are_dealt_in_file_order_whatever_their_titles(anki, export, write, tmp_path):
    topics = ["Zipf", "Part 2::Bayes", "Part 2::Axioms", "Part 10", "attention"]
    for week, topic in enumerate(topics, 8):
        write(f"title: C::{topic}\ncards: [{{q: {week}, a: x}}, {{q: {week}b, a: x}}]", f"c/week{week}.yaml")
    anki.take(export(tmp_path / "c"))
    dealt = [card.note()["Question"] for card in study_order(anki, "C")]
    assert dealt == ["8", "8b", "9", "9b", "10", "10b", "11", "11b", "12", "12b"]


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        (["C::Atoms", "C::cells", "C::DNA"], ["C::Atoms", "C::cells", "C::DNA"]),
        (["C", "C::Cells", "c::Atoms"], ["C", "C::01 Cells", "C::02 Atoms"]),
        (["Zoology", "Art"], ["Zoology", "Art"]),
    ],
)
def test_subdecks_are_numbered_only_where_needed(titles, names):
    assert deck_names(titles) == dict(zip(titles, names, strict=True))


@pytest.mark.parametrize("title", ["Default", "default::x", 'a "b" <i> *', "日本語::語彙"])
def test_any_title_names_the_deck(anki, export, write, title):
    decks = [write(f"title: '{title}'\ncards: [{{q: {name}, a: b}}]", f"{name}/deck.yaml") for name in "xy"]
    anki.take(export(*decks))
    assert [anki.col.decks.name(card.did).lower() for card in anki.cards()] == [title.lower()] * 2
    anki.assert_clean()


@pytest.mark.parametrize(("values", "variants", "expected"), [(99, 30, 30), (99, 1, 1), (4, 30, 4)])
def test_a_pool_holds_distinct_problems(anki, export, values, variants, expected):
    anki.take(export(SUM % values, variants=variants))
    (note,) = anki.notes("tag:problem::recipe")
    assert len(pool(note)) == len(set(pool(note))) == expected


def test_static_notes_need_no_script(anki, export):
    anki.take(export(SUM % 99, variants=7, static=True))
    assert len({note["Question"] for note in anki.notes()}) == len(anki.cards()) == 7
    for card in anki.cards():
        assert "<template>" not in card.question() + card.answer()
        assert "answerBoxes" not in card.question()
        assert f"<b>{int(card.note()['Question'].split()[0]) + 1}</b>" in card.note()["Answer"]
    assert not anki.take(export(SUM % 99, variants=7, static=True)).new


def test_every_gap_gets_its_card(anki, export):
    anki.take(export("- cloze: a {{c1::byte {{c2::pair}} encoding}} {{c7::b}} {{c1::c}}"))
    assert [card.ord for card in anki.cards()] == [0, 1, 6]
    anki.assert_clean()


def test_images_are_named_by_content(anki, export, write):
    for name, content in {"a/plot.png": b"A", "b/plot.png": b"B", "same as a.PNG": b"A"}.items():
        write(content, name)
    anki.take(export("- q: see ![](a/plot.png) ![](b/plot.png)\n  a: and ![](same%20as%20a.PNG)"))
    media = Path(anki.col.media.dir())
    shown = re.findall('<img src="(.+?)"', anki.cards()[0].answer())
    assert [(media / name).read_bytes() for name in shown] == [b"A", b"B", b"A"]
    assert len(list(media.iterdir())) == 2
    anki.assert_clean()


def test_every_bad_image_is_reported_with_its_line(export, write, tmp_path):
    secret = write(b"secret", "outside.png")
    cards = (f"- id: {name[0]}\n  q: a\n  a: see ![]({name})\n" for name in ("gone.png", "../outside.png", "link.png"))
    deck = write("namespace: n\ncards:\n" + "".join(cards).replace("id: .", "id: up"), "course/deck.yaml")
    (deck.parent / "link.png").symlink_to(secret)
    with pytest.raises(InputError) as raised:
        export(deck)
    found = re.findall(r"deck\.yaml:(\d+): .* (missing|outside) ?\W", str(raised.value))
    assert found == [("5", "missing"), ("8", "outside"), ("11", "outside")]
    assert not (tmp_path / "out.apkg").exists()


def test_the_same_input_gives_the_same_bytes(export, clock, write):
    deck = write(SUM % 99 + "\n- {q: a, choices: [b, c, d], a: b}")
    first = export(deck).read_bytes()
    clock.now += 1000
    assert export(deck).read_bytes() == first


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        (["NLP::A", "NLP::B"], "nlp.apkg"),
        (["../Bio: l'été?"], "bio-l-été.apkg"),
        (["A", "B"], "my-term.apkg"),
        (["???"], "flashquiz.apkg"),
    ],
)
def test_default_name(write, titles, name):
    decks = [write(f'title: "{t}"\ncards: [{{q: {at}, a: b}}]', f"My term/{at}.yaml") for at, t in enumerate(titles)]
    assert default_name(load(decks), ".apkg") == name


def test_progress_is_told_of_every_card(write, tmp_path):
    seen = []

    def progress(items, length, label):
        for done, item in enumerate(items, 1):
            seen.append((done, length))
            yield item

    write_package(load([write("[{id: a, q: a, a: b}, {id: b, q: b, a: c}]")]), tmp_path / "a.apkg", progress=progress)
    assert seen == [(1, 2), (2, 2)]


def test_the_command_writes_ids_and_says_what_it_did(run, write, tmp_path, anki):
    deck = write("- q: Capital of Peru?\n  a: Lima\n  reverse: true\n", "Capitals.yaml")
    first = run("anki", deck.name)
    assert f"{Path('build', 'capitals.apkg')}: 2 cards in 1 deck." in first.stdout
    assert "added 1 id" in first.stderr
    deck.write_text(deck.read_text().replace("Capital of Peru?", "Peru's capital?"))
    assert "1 note changed" in run("anki", deck.name).stdout
    anki.take(tmp_path / "build" / "capitals.apkg")
    assert len(anki.cards("deck:Capitals")) == 2


def test_part_of_a_course_goes_to_the_same_subdeck_as_the_whole(run, write, tmp_path, anki):
    write("title: C::Zipf\ncards: [{q: a, a: b}]", "c/1.yaml")
    write("title: C::Bayes\ntags: [exam]\ncards: [{q: c, a: d}]", "c/2.yaml")
    run("anki", "c", "--tag", "exam", "--out", "part.apkg")
    anki.take(tmp_path / "part.apkg")
    assert [anki.col.decks.name(card.did) for card in anki.cards()] == ["C::02 Bayes"]


@pytest.mark.parametrize(("out", "message"), [("deck.yaml", ".apkg"), ("deck.yaml/a.apkg", "cannot write")])
def test_a_bad_place_to_write_loses_nothing(run, write, out, message):
    deck = write("namespace: n\ncards: [{id: a, q: a, a: b}]")
    before = deck.read_bytes()
    assert message in run("anki", deck, "--out", out, status=1).stderr
    assert deck.read_bytes() == before
