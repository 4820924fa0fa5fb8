"""Folds, Mochi, Logseq and Obsidian."""

import io
import json
from zipfile import ZipFile

import pytest

from flashquiz.deck.ask import ask
from flashquiz.question.blocks import plain

PAIRS = [("What is a lemma?", "A base form."), ("Define a hapax.", "A word seen once.")]
BUTTON = "<details><summary>Show answer</summary>\n\n{a}\n\n</details>\n\n"


@pytest.mark.parametrize(
    "shape",
    [
        "<details><summary>{q}</summary>\n\n{a}\n</details>\n\n",
        "<details>\n<summary><b>{n}. {q}</b></summary><br>\n{a}\n</details>\n",
        "- <details><summary>{q}</summary>{a}</details>\n",
        "**Question {n}:** {q}\n\n" + BUTTON + "[(back to top)](#revision)\n\n",
        "### {n}. {q}\n\n" + BUTTON + "---\n\n",
        "{q}\n<details>\n<summary>Click here</summary>\n<p>\n\n**Answer:** {a}\n\n</p>\n</details>\n\n",
    ],
)
def test_folds(imported, shape):
    result = imported(
        "# Revision\n\n## Words\n\n" + "".join(shape.format(n=n, q=q, a=a) for n, (q, a) in enumerate(PAIRS, 1)), "n.md"
    )
    assert (result.pairs, result.tags, result.report.unread) == (PAIRS, [("words",)] * 2, [])


def test_headings_in_a_fold_stay_in_its_answer(imported):
    answer = "#### In short\nA tag.\n\n#### How is it trained?\nOn a corpus.\n\n```html\n<details>\n```"
    assert imported("**Question 1:** What?\n\n" + BUTTON.format(a=answer), "n.md").pairs == [("What?", answer)]


def test_a_question_that_repeats_takes_its_heading(imported):
    text = "".join(f"### {name}\nWho is this?\n\n" + BUTTON.format(a=name[::-1]) for name in ("Ann", "Bob", "Cy"))
    assert imported(text, "n.md").pairs[2] == ("Cy\n\nWho is this?", "yC")


@pytest.mark.parametrize(
    "shape", ["---\ncard_id: x{n}\n---\n{q}\n---\n{a}\n", "{q}\n--- \n{a}\n>>> \n", "# {q}\n\n---\n\n{a}\n\n@@@\n"]
)
def test_mochi(imported, shape):
    assert imported("".join(shape.format(n=n, q=q, a=a) for n, (q, a) in enumerate(PAIRS)), "n.md").pairs == PAIRS


def test_mochis_export_and_gaps(imported):
    cards = [
        {"~:content": "A {{lemma}} and a {{2::stem}}", "~:id": "a"},
        {"~:content": "![](@media/a.png)\n---\nA leaf"},
    ]
    with ZipFile(data := io.BytesIO(), "w") as export:
        export.writestr("data.json", json.dumps({"~:decks": [{"~:name": "Words", "~:cards": {"~#list": cards}}]}))
        export.writestr("attachments/a.png", b"leaf")
    result = imported(data.getvalue(), "export.mochi")
    assert result.pairs == [("A {{c1::lemma}} and a {{c2::stem}}", None), ("![](deck0-images/a.png)", "A leaf")]


def test_logseq(imported):
    result = imported(
        "title:: Words\n\n- Basics\n\t- What is a [[corpus]]? #card #nlp\n\t  card-repeats:: 1\n\t  id:: "
        "65a\n\t\t- A body of text.\n"
        "\t- Name two. [[card]]\n\t\t- stems\n\t\t  collapsed:: true\n\t\t\t- cut short\n\t\t- lemmas\n"
        "- A {{cloze hapax}} is seen {{cloze once}}. #card\n",
        "n.md",
    )
    assert result.pairs == [
        ("What is a corpus?", "A body of text."),
        ("Name two.", "- stems\n  - cut short\n- lemmas"),
        ("A {{c1::hapax}} is seen {{c2::once}}.", None),
    ]
    assert result.tags == [("basics", "nlp"), ("basics",), ()]


def test_obsidian(imported, write):
    write(b"leaf", "leaf.png")
    write(b"hola", "hola.wav")
    table = "| a | b |\n| --- | --- |\n| 1 | 2 |"
    result = imported(
        "#flashcards\n\nPort 22?::SSH\n\nPort 80 service::HTTP\n\nShape? ![[leaf.png#dark]] :: "
        "![](leaf.png?raw=true)\n\n"
        "![[hola.wav]] :: See [[Cells|the page]]\n\nIt is the ==nucleus==.\n\nGiven "
        f"this,\n\n{table}\nwhich?\n?\nSo:\n\n{table}\n\n"
        "### A term\n?\nIts sense\n",
        "n.md",
    )
    assert result.pairs == [
        ("Port 22?", "SSH"),
        ("Port 80 service", "HTTP"),
        ("Shape? ![](leaf.png)", "![](leaf.png)"),
        ("[sound:hola.wav]", "See the page"),
        ("It is the {{c1::nucleus}}.", None),
        (f"Given this,\n\n{table}\nwhich?", f"So:\n\n{table}"),
        ("A term", "Its sense"),
    ]


def test_colons_in_a_bracketed_gap_are_text(imported):
    (card,) = imported("C: In C++ a list is [std::list].\n").cards
    assert plain(ask(card).answers[0].value) == "std::list"


def test_furigana_can_be_read(imported):
    assert imported("#html:true\n<ruby>川<rp>(</rp><rt>かわ</rt><rp>)</rp></ruby>\triver\n").pairs == [
        ("川（かわ）", "river")
    ]


@pytest.mark.parametrize(
    ("first", "options", "count"),
    [
        ("Mot;Traduction", {}, 2),
        ("Deutsch;Grundform", {}, 2),
        ("Tier;Name", {}, 3),
        ("Tier;Name", {"header": True}, 2),
        ("Mot;Traduction", {"header": False}, 3),
    ],
)
def test_the_report_says_how_the_first_row_was_taken(imported, first, options, count):
    result = imported(f"{first}\nchien;dog\nchat;cat\n", "n.csv", **options)
    assert (len(result.cards), "no header" in result.report.summary) == (count, count == 3)


def fold(summary, text):
    return f"<details><summary>{summary}</summary>{text}</details>\n\n"


@pytest.mark.parametrize(
    ("card", "note"),
    [
        ("Why?\n\n" + fold("Show hint", "Think.") + fold("Answer", "Because"), "Think."),
        (
            "Why?\n\n" + fold("Hint 1", "Think.") + fold("Hint 2", "More.") + fold("Answer", "Because"),
            "Think.\n\nMore.",
        ),
        ("Why?\n\n" + fold("Answer", "Because") + fold("Hint", "Think."), "Think."),
        (fold("Why?", "Because") + fold("Hint", "Think."), "Think."),
    ],
)
def test_a_hint_is_the_note_of_its_own_card(imported, card, note):
    cards = imported(card + "How?\n\n" + fold("Answer", "So"), "n.md").cards
    assert [(each.question, each.answer, each.note) for each in cards] == [
        ("Why?", "Because", note),
        ("How?", "So", ""),
    ]


@pytest.mark.parametrize("question", ["7 × 8", "12 - 5", "1101" * 16 + " in hex"])
def test_a_summary_of_numbers_is_a_question(imported, question):
    assert imported(fold("Why?", "Because") + fold(question, "56"), "n.md").pairs[1] == (question, "56")
