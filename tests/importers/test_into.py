"""`--into` brings a deck up to date with its notes."""

import shutil

import pytest

from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.importers.run import import_notes

NOTES = (
    "Q: What is a token?\nA: An occurrence\n\nQ: What is a type?\nA: A distinct word\n\nQ: What is a lemma?\nA: "
    "A base form\n"
)


@pytest.fixture
def deck(write, tmp_path):
    import_notes([write(NOTES, "notes.txt")], tmp_path / "deck.yaml")
    return tmp_path / "deck.yaml"


@pytest.fixture
def into(write, deck):
    return lambda notes, **options: import_notes([write(notes, "notes.txt")], into=deck, **options)


def edit(deck, *changes):
    text = deck.read_bytes().decode()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    deck.write_bytes(text.encode())


def cards(deck):
    return {card.id: (card.question, card.answer) for card in load([deck])}


def test_the_same_notes_change_nothing(deck, into):
    before = deck.read_bytes()
    assert into(NOTES).summary.endswith("no card changed.")
    assert deck.read_bytes() == before


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_changes_on_both_sides_are_kept_with_their_ids(deck, into, ending):
    token, kind, lemma = cards(deck)
    edit(
        deck,
        ("What is a token?", "Define a token."),
        ("      A base form\n", "      A headword\n    tags: [hard]  # mine\n"),
        ("\n", ending),
    )
    changed = NOTES.replace("An occurrence", "One occurrence").replace("What is a type?", "And a word type?")
    report = into(f"Q: What is a stem?\nA: A root\n\n{changed}")
    *kept, (_, added) = cards(deck).items()
    assert dict(kept) == {
        token: ("Define a token.", "One occurrence"),
        kind: ("And a word type?", "A distinct word"),
        lemma: ("What is a lemma?", "A headword"),
    }
    assert (added, report.notices) == (("What is a stem?", "A root"), [])
    assert report.summary.endswith("1 added, 2 updated.") and b"tags: [hard]  # mine" in deck.read_bytes()
    assert deck.read_bytes().count(ending.encode()) == deck.read_bytes().count(b"\n")


@pytest.mark.parametrize(("prefer", "answer"), [("deck", "A headword"), ("notes", "A citation form")])
def test_a_conflict_is_reported_until_it_is_settled(deck, into, prefer, answer):
    edit(deck, ("A base form", "A headword"))
    notes = NOTES.replace("A base form", "A citation form")
    for _ in range(2):
        (notice,) = into(notes).notices
        assert "deck.yaml:16: conflict" in notice and "A citation form" in notice and "A headword" in deck.read_text()
    assert ('was "A headword"' in "".join(into(notes, prefer=prefer).notices)) == (prefer == "notes")
    assert (into(notes).notices, list(cards(deck).values())[2][1]) == ([], answer)


def test_nothing_is_deleted_and_nothing_deleted_comes_back(deck, into):
    text = deck.read_text()
    deck.write_text(text[: text.rindex("  - id:")] + "  - {id: own, q: Mine, a: yes}\n")
    (notice,) = into(NOTES.replace("Q: What is a token?\nA: An occurrence\n\n", "")).notices
    assert 'gone: "What is a token?"' in notice
    assert [question for question, _ in cards(deck).values()] == ["What is a token?", "What is a type?", "Mine"]


def test_another_file_of_notes_adds_cards_and_changes_none(deck, write):
    before = cards(deck)
    report = import_notes(
        [write("Q: What is a type?\nA: A set of values\nQ: Stem?\nA: A base form\n", "more.txt")], into=deck
    )
    assert (report.notices, len(cards(deck))) == ([], 5) and before.items() <= cards(deck).items()


def test_a_deck_that_was_moved_is_still_known(deck, write, tmp_path):
    moved = deck.rename(tmp_path / "moved.yaml")
    import_notes([write(NOTES.replace("An occurrence", "One use"), "notes.txt")], into=moved)
    assert "One use" in moved.read_text()


def test_with_no_record_of_the_last_import_a_difference_is_a_conflict(deck, into, home):
    shutil.rmtree(home / "imported")
    notes = NOTES.replace("An occurrence", "One use") + "\nQ: New?\nA: Yes\n"
    for _ in range(2):
        assert len(into(notes).notices) == 1
    assert "An occurrence" in deck.read_text() and len(cards(deck)) == 4


def test_a_deck_written_by_hand_takes_new_keys_and_other_types(write):
    deck = write("- {q: Even, a: two}\n- front: Odd  # short\n  back: one\n")
    import_notes([write("Q: Even\nA: two\nQ: Odd\nA: one\n", "n.txt")], into=deck)
    import_notes([write("Question,Answer,Wrong 1,Note\nEven,two,three,\nOdd,one,,Or three\n", "n.csv")], into=deck)
    even, odd = load([deck])
    assert (even.content.choices, odd.note) == (("two", "three"), "Or three")
    assert "# short" in deck.read_text()


def test_a_read_only_deck_is_left(deck, into):
    deck.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        into(NOTES + "\nQ: New?\nA: Yes\n")
    assert len(cards(deck)) == 3


def test_a_key_that_the_last_card_gains_does_not_go_to_a_new_card(write, tmp_path):
    deck = tmp_path / "deck.yaml"
    import_notes([write("Question,Answer,Note\nEven,two,\n", "n.csv")], deck)
    import_notes([write("Question,Answer,Note\nOdd,one,\nEven,two,Or four\n", "n.csv")], into=deck)
    assert [(card.question, card.note) for card in load([deck])] == [("Even", "Or four"), ("Odd", "")]


@pytest.mark.parametrize(
    "entry",
    [
        "- {q: Even, choices: [two, one, five],  # first\n   a: two, show: 2}  # second\n",
        "- q: Even\n  a: two\n  show: 2\n  choices:  # first\n    - two\n    # second\n    - one\n    - 'five # no'\n",
        "- q: Even\n  a: two\n  show: 2\n  choices:\n    - two  # first\n    - one\n    - |  # second\n      # no\n",
    ],
)
def test_a_changed_card_keeps_its_comments_and_other_keys(write, entry):
    deck = write(entry)
    import_notes([write("Question,Answer,Wrong 1,Wrong 2\nEven,two,one,three\n", "n.csv")], into=deck, prefer="notes")
    (card,) = load([deck])
    assert (card.content.choices, card.content.show) == (("two", "one", "three"), 2)
    assert [line.strip(" -") for line in deck.read_text().split("\n") if "#" in line] == ["# first", "# second"]


def test_a_tag_with_an_apostrophe_is_kept_beside_a_new_one(write):
    deck = write("- q: Even\n  a: two\n  tags: [zipf's]\n")
    import_notes([write("Question,Answer,Tags\nEven,two,parity\n", "n.csv")], into=deck)
    assert load([deck])[0].tags == ("zipf's", "parity")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Even,four,", [("four", "")]),
        ("Even,two,Or six", [("two", "Or six")]),
        ("Even,two,\nOdd,one,", [("two", ""), ("one", "")]),
    ],
)
def test_an_indented_comment_does_not_become_text(write, rows, expected):
    deck = write("- id: even\n  q: Even\n  a: two  # ask Ann\n          # or Bob\n")
    import_notes([write(f"Question,Answer,Note\n{rows}\n", "n.csv")], into=deck, prefer="notes")
    assert [(card.answer, card.note) for card in load([deck])] == expected
    assert "# or Bob" in deck.read_text()


def test_a_long_deck_is_changed_only_where_its_notes_were(run, tmp_path):
    notes, deck = tmp_path / "long.md", tmp_path / "long.yaml"
    text = "".join(f"## Is {n} {'very ' * 20}large?\n\nNot {n}.\n\n" for n in range(1_500))
    notes.write_text(text)
    run("import", notes, "--out", deck)
    before = deck.read_text()
    notes.write_text(text.replace("Not 7.", "Seven.").replace("Not 1400.", "Fairly.") + "## Last?\n\nYes.\n")
    assert "1 added, 2 updated" in run("import", notes, "--into", deck).stdout
    kept, _, added = deck.read_text().rpartition("\n  - id:")
    assert kept == before.replace("Not 7.", "Seven.").replace("Not 1400.", "Fairly.")
    assert "Last?" in added
