import csv
import io
import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from flashquiz.deck import markdown
from flashquiz.deck.load import load
from flashquiz.importers.run import import_notes
from flashquiz.question import spans
from flashquiz.question.blocks import Bullets, Code, Math, Paragraph, leaves, plain


def blocks(text):
    return markdown.parse(text, Path)


def answer_of(imported, text, name="notes.txt"):
    return imported(f"Q: q\nA: {text}\n", name).cards[0].answer


@pytest.mark.parametrize(
    "text",
    [
        "tf*idf and n*m",
        "f(*args) and g(x)*",
        "__init__ and _x_",
        r"\\server\*.txt, \{a\}, \$5",
        "It costs $5 and $10",
        "Pad with <s> &amp; [CLS]",
        "a\n# b\n> c\n===",
        "years\n1984. Orwell\n1932. Huxley",
        "for and against\n+ quick\n- costly",
        "~~~ wavy",
        "a|\n- |",
    ],
)
def test_plain_text_shows_as_typed(imported, text):
    assert blocks(answer_of(imported, text)) == (Paragraph(text),)


@pytest.mark.parametrize("text", ["tf*idf and n*m", "a * b * c", "log_10(N / df_t)", r"C:\new", "5 > 3 #1", "a*"])
def test_nothing_is_escaped_without_need(imported, text):
    assert answer_of(imported, text) == text


@pytest.mark.parametrize("name", ["notes.txt", "notes.md"])
def test_other_delimiters_become_maths(imported, name):
    answer = answer_of(imported, r"\(x_1\), \\(x_2\\) and [$]x_3[/$], \\(\\alpha\\), `[$]y[/$]`", name)
    pieces = [leaf for leaf in leaves(blocks(answer)) if not isinstance(leaf, str)]
    assert pieces == [Math("x_1"), Math("x_2"), Math("x_3"), Math(r"\alpha"), Code("[$]y[/$]")]


@pytest.mark.parametrize("name", ["notes.txt", "notes.md"])
@pytest.mark.parametrize("margin", ["  ", "    ", "\t"])
def test_indented_bullets_are_a_nested_list(imported, margin, name):
    answer = answer_of(imported, f"Two:\n\n{margin}• Parts\n\n{margin * 2}• first part", name)
    inner = Bullets(((Paragraph("first part"),),))
    assert blocks(answer) == (Paragraph("Two:"), Bullets(((Paragraph("Parts"), inner),)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*so* **very**", "*so* **very**"),
        ("<b>a</b>, x<sup>2</sup> &lt; <s> `<b>c</b>`", "**a**, x² < <s> `<b>c</b>`"),
        ("one<br>two, but <br> is a tag", "one\ntwo, but <br> is a tag"),
        ("<details><summary>Answer</summary>\n\nYes\n\n</details>", "Yes"),
        ('<img src="https://latex.codecogs.com/svg.image?a%2Bb">', r"\(a+b\)"),
        ("The word\n\n$$\nw\n$$\n\n is rare.", r"The word \(w\) is rare."),
        ("word " * 14 + "\nends here.\nNext.", "word " * 14 + "ends here.\nNext."),
        ("short\nlines.", "short\nlines."),
    ],
)
def test_markdown_from_other_programs(imported, text, expected):
    assert answer_of(imported, text, "notes.md") == expected


def test_a_trailing_space_still_gives_a_block(imported):
    result = imported("Q: Slope symbol?\nA: Greek letter \n$\\beta$ (bêta)\n")
    assert "answer: |\n      Greek letter\n      $\\beta$ (bêta)\n" in result.deck.read_text(encoding="utf-8")
    assert result.cards[0].answer == "Greek letter\n$\\beta$ (bêta)"


def test_control_characters_are_left_out_and_reported(imported):
    result = imported("Q: a\x1b\ufdd0b\nA: one\x0btwo\u2028three\n")
    assert result.pairs == [("ab", "one\ntwo\nthree")]
    assert "control character" in result.report.remarks[0].message


PIECES = [
    *"*_`\\$#>-+=~|:[](){}<&!\"',;.?1 \t\n",
    "**",
    "```",
    "\n\n",
    "\n    ",
    "a",
    "no",
    "é",
    "1. ",
    "&lt;",
]
CHARACTERS = st.characters(exclude_categories=("Cc", "Cs", "Cn", "Zl", "Zp"), exclude_characters="\ufeff")
TEXTS = st.lists(st.sampled_from(PIECES) | CHARACTERS, min_size=1, max_size=20).map("".join).filter(str.strip)


def through_a_spreadsheet(text):
    table = io.StringIO()
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows([("question", "answer"), (text, text)])
    with tempfile.TemporaryDirectory() as folder:
        notes, deck = Path(folder, "notes.csv"), Path(folder, "deck.yaml")
        notes.write_bytes(table.getvalue().encode())
        import_notes([notes], deck)
        (card,) = load([deck])
        # PyYAML's own loader must agree with ours on what was written.
        assert yaml.safe_load(deck.read_bytes())["cards"][0]["answer"].strip() == card.answer == card.question
    return card.answer


@settings(max_examples=500)
@given(TEXTS)
def test_any_text_survives_import_writing_and_loading(text):
    """Every character shows, in order. Maths, code, images and lists are formatting, and are tested above."""
    assume(all(span.lastgroup == "fence" and "\n" not in text for span in spans.spans(text)) and "![" not in text)
    shown = blocks(through_a_spreadsheet(text))
    assume(not any(isinstance(block, Bullets) for block in shown) or not any(map(is_item, text.split("\n"))))
    assert all(isinstance(block, Paragraph) for block in shown)
    lines = [line.split() for block in shown for line in plain(block).split("\n")]
    assert [line for line in lines if line] == [line.split() for line in text.split("\n") if line.strip()]


def is_item(line):
    mark, *words = line.split() or [""]
    return bool(words) and (mark in ("-", "*", "•") or (mark[:-1].isdigit() and mark[-1] in ".)"))


@given(st.lists(st.text("ab :#'\"[]{}&!%@|>,?é", min_size=1).map(lambda line: f"x{line}".strip()), min_size=1))
def test_text_that_only_yaml_would_misread_loads_exactly_as_typed(lines):
    text = "\n".join(lines)
    assume("![" not in text)
    assert through_a_spreadsheet(text) == text
