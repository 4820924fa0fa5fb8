import json

import pytest

from flashquiz import limits
from flashquiz.deck.ask import ask
from flashquiz.errors import InputError
from flashquiz.importers.run import import_notes
from flashquiz.question.blocks import Image, leaves

NOTES = "Question 1\n\nnaïve Bayes?\n\nAnswer 1\n\n“independence”\n"


def identity(result):
    return [(card.deck.namespace, card.id, card.question, card.answer) for card in result.cards]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \r\n"])
def test_encoding_line_ends_and_file_name_change_nothing(imported, encoding, ending):
    result = imported(NOTES.replace("\n", ending).encode(encoding), "other.md")
    assert result.pairs == [("naïve Bayes?", "“independence”")]
    assert identity(result) == identity(imported(NOTES))


def test_unrelated_notes_get_different_namespaces(imported):
    assert identity(imported("Q: a\nA: b\n"))[0][0] != identity(imported("Q: a\nA: c\n"))[0][0]


def test_one_question_may_have_two_answers_but_a_repeat_is_skipped(imported):
    result = imported("bank :: of a river\nbank :: for money\nBank :: to tilt\nbank :: for money\n")
    assert (len({card.id for card in result.cards}), result.skipped) == (3, [4])


def test_maths_that_will_not_typeset_is_kept_as_code(imported):
    result = imported("Q: a\nA: b\nQ: c\nA: $\\frac{1$ and $x$\n")
    assert result.cards[1].answer == "`$\\frac{1$` and $x$"
    assert [remark.line for remark in result.report.remarks] == [3]


def test_cards_that_would_fail_check_are_skipped_however_many(imported):
    text = "".join(f"Q: {n} {{{{c1::open\nA: b\n" for n in range(450)) + "Q: long\nA: " + "x" * 50_001
    result = imported(text + "\nQ: sound\nA: yes\n")
    assert (result.pairs, sorted(result.skipped)) == ([("sound", "yes")], list(range(1, 903, 2)))


def images(card):
    return [leaf.path.read_bytes() for leaf in leaves(ask(card).prompt) if isinstance(leaf, Image)]


@pytest.mark.parametrize("out", ["deck.yaml", "notes/deck.yaml", "elsewhere/new/deck.yaml"])
def test_images_resolve_from_the_deck(imported, write, out):
    write(b"1", "notes/loss curve.png")
    write(b"2", "notes/a/plot.png")
    write(b"3", "notes/b/plot.png")
    write(b"4", "notes/attachments/100% (new).png")
    text = (
        "Q: ![](loss%20curve.png) ![[loss curve.png|300]] ![](<loss curve.png>) ![x](a/plot.png) "
        '<img src="b/plot.png"> ![[100% (new).png]]\nA: b\n'
    )
    assert images(imported(text, "notes/notes.md", out).cards[0]) == [b"1", b"1", b"1", b"2", b"3", b"4"]


def test_missing_and_far_away_images_are_reported(imported, write, tmp_path, monkeypatch):
    write(b"private", "private.png")
    text = "Q: See ![](../private.png)\nA: b\nQ: c\nA: ![](gone.png)\n"
    write(b"", "work/.keep")
    monkeypatch.chdir(tmp_path / "work")
    result = imported(text, "work/notes.md", "work/deck.yaml")
    assert result.pairs == [("See `![](../private.png)`", "b")]
    assert ([remark.line for remark in result.report.remarks], result.skipped) == ([1], [3])


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [("CARDS", 2, "at most 2 cards"), ("NOTE_LINES", 2, "2 lines"), ("FILE_BYTES", 99, "would be over")],
)
def test_limits(imported, monkeypatch, tmp_path, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        imported("a :: 1\nb :: 2\nc :: 3\n")
    assert not list(tmp_path.glob("*.yaml"))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.txt", {"form": "lables"}, 'Did you mean "labels"'),
        ("a.txt", {"separator": ""}, "a separator is"),
        ("a.txt", {"form": "labels", "separator": ";"}, "has no separator"),
        ("a.txt", {"form": "headings"}, "no cards"),
        ("a.apkg", {}, "damaged"),
        ("a.xlsx", {}, "damaged"),
        ("my notes.docx", {}, "pandoc '.*my notes.docx' --to gfm"),
        ("a.pdf", {}, "pdftotext .*a.pdf"),
    ],
)
def test_what_cannot_be_done_says_why(imported, name, options, message):
    with pytest.raises(InputError, match=message):
        imported(NOTES, name, **options)


def test_a_file_without_cards_is_named_and_the_rest_are_imported(write, tmp_path):
    paths = [write(NOTES, "a.txt"), write("Prose.", "b.txt"), write("%PDF-1.4", "c.pdf")]
    report = import_notes(paths, tmp_path / "out.yaml")
    assert report.cards == 1
    assert "c.pdf: a PDF" in report.refusals[0] and "b.txt: there are no cards" in report.refusals[1]


def test_the_command(run, write, tmp_path):
    write("Q: θ?\nA: 0\n\nQ: Unanswered?\n", "in/week 1.txt")
    write("a,b\nc,d\n", "in/terms.csv")
    result = run("import", "in/week 1.txt", "in/terms.csv")
    assert result.stdout.splitlines() == [
        "in/week 1.txt: 1 card from question and answer labels, and 1 skipped.",
        "  first: θ?  →  0",
        "in/terms.csv: 2 cards from columns separated by commas, with no header.",
        "  first: a  →  b",
        "  last:  c  →  d",
        "Wrote 3 cards to week 1.yaml.",
    ]
    assert result.stderr == 'in/week 1.txt:4: skipped "Unanswered?": it has no answer.\n'
    listed = json.loads(run("list", "week 1.yaml", "--json").stdout)
    assert [card["tags"] for card in listed] == [["week-1"], ["terms"], ["terms"]]

    written = (tmp_path / "week 1.yaml").read_bytes()
    assert "exists already" in run("import", "in/terms.csv", "--out", "week 1.yaml", status=1).stderr
    assert (tmp_path / "week 1.yaml").read_bytes() == written
    assert "cannot read" in run("import", "absent.txt", status=1).stderr


@pytest.mark.parametrize(
    "text",
    [
        NOTES.replace("ï", "i\u0308"),
        NOTES.replace(" ", "\xa0"),
        NOTES.upper(),
        f"```text\n{NOTES}```\n",
        NOTES.replace("Bayes", "\x1b[1mBayes\x1b[0m"),
    ],
)
def test_how_notes_were_pasted_changes_no_id(imported, text):
    assert identity(imported(text))[0][:2] == identity(imported(NOTES))[0][:2]


@pytest.mark.parametrize(
    ("text", "message"),
    [("Q: a\nA: b\n" * 250_000, "at most 200,000"), ("Q: a\nA: " + "b" * 5_000_000, r"txt:2: this line is over")],
    ids=["cards", "line"],
)
def test_far_too_much_is_refused(imported, text, message):
    with pytest.raises(InputError, match=message):
        imported(text)


def test_a_skipped_question_about_repeats_is_no_repeat(imported):
    with pytest.raises(InputError, match="there are no cards here"):
        imported("Q: Which word repeats?\n")


def test_an_encoding_that_rests_on_a_few_words_is_named(run, tmp_path):
    notes = tmp_path / "words.csv"
    notes.write_bytes("coffee,café\nsize,Größe\n".encode("cp1252"))
    assert 'words.csv:1: read as Western text (cp1252), with "café, Größe"' in run("import", notes).stderr
    assert "read as" not in run("import", notes, "--encoding", "cp1252", "--out", "told.yaml").stderr
