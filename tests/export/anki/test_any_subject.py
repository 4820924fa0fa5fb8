"""Cards in any subject and script, in each output."""

import json
import subprocess

import pytest

from flashquiz import api
from flashquiz.deck.check import check_decks
from flashquiz.question.blocks import plain
from flashquiz.render.unicode_maths import to_unicode

MATHS = [
    r"$\newcommand{\norm}[1]{\lVert#1\rVert} \def\R{\mathbb R} \DeclareMathOperator{\tr}{tr}$ Take $\norm{x} \in \R$.",
    r"$\ce{2H2 + O2 ->[\Delta] 2H2O(g)}$ and $\ce{SO4^2-}$ at $\pu{1.2e3 kJ mol-1}$",
    "> $$\n> y^{3}\n> $$",
]


def deck_of(*cards):
    return json.dumps(cards, ensure_ascii=False)


def test_macros_chemistry_and_diagrams_pass_check_and_are_set_in_anki(anki, export, reviewer, tmp_path):
    texts = [*MATHS, r"$\begin{CD} A @>f>> B \end{CD}$"]
    anki.take(export(deck_of(*({"q": text, "a": r"$\tr\norm A$" if "def" in text else "a"} for text in texts))))
    assert check_decks([tmp_path / "deck.yaml"])[1] == []
    screen, seen = reviewer(), []
    for card in anki.cards():
        screen.back(card)
        assert screen.faults() == []
        seen.append("".join(screen.page.text_content(".flashquiz").split()))
    assert (seen[0], seen[2], screen.count("mjx-mtable")) == ("Take‖x‖∈R.tr‖A‖", "y3a", 1)
    screen.show(r"\(\norm x\)")
    assert screen.tex_faults()  # no other card gets the macro


def test_they_are_set_on_paper_and_on_the_page_too(write, tmp_path, program):
    cards = api.load(write(deck_of(*({"q": text, "a": "a"} for text in MATHS))))
    sheet, _ = api.export_worksheets(cards, tmp_path, count=3, format="pdf")
    text = subprocess.run([program("pdftotext"), sheet, "-"], capture_output=True, check=True).stdout.decode()
    assert "ℝ" in text and "2H2O(g)" in "".join(text.split()) and ">" not in text
    api.export_web(cards, tmp_path / "page.html")


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("H2O", "H₂O"),
        ("SO4^2-", "SO₄²⁻"),
        ("NH4+(aq)", "NH₄⁺(aq)"),
        ("Ca(OH)2", "Ca(OH)₂"),
        ("CuSO4*5H2O", "CuSO₄·5H₂O"),
    ],
)
def test_chemistry_in_the_terminal(source, shown):
    assert to_unicode(rf"\ce{{{source}}}").replace(" ", "") == shown


def test_only_an_output_that_cannot_set_a_formula_objects(write, tmp_path):
    cards = api.load(write(deck_of({"q": r"$\begin{CD} A @>f>> B \end{CD}$", "a": "a"})))
    with pytest.raises(api.InputError, match="works in Anki but not on paper"):
        api.export_worksheets(cards, tmp_path, format="pdf")


def test_a_macro_that_never_ends_is_a_fault(write):
    (fault,) = check_decks([write(deck_of({"q": r"$\def\a{\a\a}\a$", "a": "a"}))])[1]
    assert "never ends" in fault.message


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("`{{c1::std::move}}(x)`", "std::move"),
        ("```rust\nlet s = {{c1::String::new()}};\n```", "String::new()"),
        ("`{{c1::f :: Int}}`", "f :: Int"),
        ("`f({{c1::x::its argument}})`", "x"),
    ],
)
def test_colons_in_code_are_code(write, text, hidden):
    assert plain(api.ask(*api.load(write(deck_of({"cloze": text})))).answers[0].value) == hidden


def test_bold_needs_no_spaces_in_chinese_and_korean(anki, export):
    anki.take(export(deck_of({"q": "**定义：**细胞叫**「细胞」**或者**「单元」**。", "a": "**광합성(光合成)**은"})))
    assert anki.notes()[0].fields[:2] == [
        "<b>定义：</b>细胞叫<b>「细胞」</b>或者<b>「单元」</b>。",
        "<b>광합성(光合成)</b>은",
    ]


def test_each_paragraph_runs_its_own_way(anki, export, reviewer, write, tmp_path, program):
    question = "מהי שפת Python?\n\nWhat is this in Hebrew?\n\nCPU یعنی چه و در کجا قرار دارد؟"
    anki.take(export(deck_of({"q": question, "a": "שפת תכנות!"})))
    screen = reviewer()
    screen.back(anki.cards()[0])
    ways = screen.page.eval_on_selector_all(
        ".question p, .answer div", "all => all.map(it => getComputedStyle(it).direction)"
    )
    assert ways == ["rtl", "ltr", "rtl", "rtl"]
    sheet, _ = api.export_worksheets(api.load(tmp_path / "deck.yaml"), tmp_path, count=1, format="pdf")
    boxes = subprocess.run([program("pdftotext"), "-bbox", sheet, "-"], capture_output=True, check=True).stdout.decode()
    left = {
        word: float(line.split('"')[1])
        for line in boxes.splitlines()
        for word in ("What", "CPU")
        if f">{word}<" in line
    }
    assert left["What"] < 100 and left["CPU"] > 450


def test_sounds_play_in_anki_and_are_named_on_paper(anki, export, write, tmp_path):
    write(b"RIFF", "hola.wav")
    anki.take(export(deck_of({"q": "Say [sound:hola.wav]", "a": "[a clip](hola.wav) ![[hola.wav]]"})))
    (card,) = anki.cards()
    assert (len(card.question_av_tags()), len(card.answer_av_tags())) == (1, 3)
    anki.assert_clean()
    assert "sound: a clip, hola.wav" in api.markdown(api.ask(*api.load(tmp_path / "deck.yaml")))
