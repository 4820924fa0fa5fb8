"""Sheets go through Typst, pdflatex and xelatex, and their text is read back."""

import re
import subprocess
import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.export.paper.choose import choose
from flashquiz.export.paper.images import Images
from flashquiz.export.paper.versions import Dealer
from flashquiz.export.paper.worksheets import write_worksheets
from flashquiz.question.blocks import leaves
from flashquiz.question.solution import full_solution

ALL_ROUTES = pytest.mark.parametrize("printed", ["typst", "pdflatex", "xelatex"], indirect=True)
SAME = str.maketrans("“”‘’−⋅∣", "\"\"''-·|")
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c63f8cfc0000003010100c9fe92ef0000000049454e44ae426082"
)


def characters(text):
    """What must survive printing. Hyphens come and go at line ends, and LaTeX draws an underscore."""
    return Counter(re.sub(r"[\s\-_\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).translate(SAME)))


def words_of(blocks):
    return " ".join(leaf for leaf in leaves(blocks) if isinstance(leaf, str))


def questions_in(text):
    return re.split(r"Question \d+\b", text)[1:]


@ALL_ROUTES
@pytest.mark.parametrize("name", ["nlp", "nlp-more"])
def test_the_whole_course_prints_with_no_character_lost(name, printed, pages):
    course = load([Path(name)])
    sheet, key = (pages(path) for path in printed(course))
    items = Dealer(choose(course, len(course), 1), 1, Images(), is_fair=False).first
    assert len(items) == len(course)
    for item, asked, solved in zip(items, questions_in("".join(sheet)), questions_in("".join(key)), strict=True):
        prompt = words_of(item.question.prompt)
        assert not characters(prompt) - characters(asked), item.card.id
        solution = words_of(full_solution(replace(item.question, approach=item.question.approach[2:])))
        assert not characters(prompt + solution) - characters(solved), item.card.id
        assert item.question.code in solved
        assert "Step 1" not in asked
    assert all(page.lstrip().startswith("Question") for page in sheet[1:])


@ALL_ROUTES
def test_the_examples_print_with_their_plots_and_images(printed, pages, program):
    cards = load([Path(__file__).parents[3] / "examples"])
    sheet, key = printed(cards)
    asked, solved = ("".join(pages(path)) for path in (sheet, key))
    assert len(questions_in(asked)) == len(questions_in(solved)) == len(cards)
    for label in ("speed in m/s", "rainfall in mm", "hours of practice", "marbles"):  # found only on axes
        assert label in asked
    assert "<<" not in asked + solved
    listed = subprocess.run([program("pdfimages"), "-list", sheet], capture_output=True, text=True).stdout
    assert [row.split()[2] for row in listed.splitlines()[2:]].count("image") == 1


@ALL_ROUTES
def test_a_bar_is_printed_as_long_as_its_count(deck, printed, program):
    cards = deck("""
        - question: <<bars(["$5 &#1", "\\\\input{x}"], [n, 2 * n], x="50% of_it")>>
          variables: {n: [4]}
          answer: n
    """)
    sheet, _ = printed(cards)
    picture = subprocess.run([program("pdftoppm"), "-gray", "-r", "144", sheet], capture_output=True).stdout
    _, size, _, pixels = picture.split(b"\n", 3)
    width = int(size.split()[0])
    shaded = Counter(sum(100 < it < 200 for it in pixels[at : at + width]) // 10 for at in range(0, len(pixels), width))
    short, *_, long = sorted(length for length, rows in shaded.items() if length > 15 and rows > 8)
    assert long / short == pytest.approx(2, rel=0.1)


def test_an_image_in_a_step_is_chosen_by_a_variable_and_is_only_in_the_key(deck, write, printed, program):
    write(PNG, "dot-2.png")
    sheet, key = printed(deck("- {q: Twice <<n>>?, variables: {n: [2]}, answer: 2 * n, steps: ['![](dot-<<n>>.png)']}"))
    listed = [subprocess.run([program("pdfimages"), "-list", it], capture_output=True).stdout for it in (sheet, key)]
    assert [len(each.splitlines()[2:]) for each in listed] == [0, 1]


@ALL_ROUTES
def test_text_stays_text(deck, write, printed, pages):
    secret = write("SECRET", "secret.tex")
    lines = [
        "#set page(width: 1cm) @user costs $5 and $10, 2*3*4, a|b, <s> </s>",
        rf"\input{{{secret.name}}} ^^5c #read(1) 50% & more",
    ]
    cards = deck(rf"""
        - q: |
            {lines[0]}
            {lines[1]}
            $\text{{\input{{{secret}}} ") #panic() //}}$ `\input{{x}}`{{=latex}}

            ```{{=latex}}
            \end{{verbatim}}\input{{{secret}}}
            ```
          a: done
    """)
    sheet, _ = printed(cards, title=r"A #1 $5 *test* \input{x}")
    (text,) = pages(sheet)
    squeezed = "".join(text.split())
    assert "SECRET" not in text
    for line in (*lines, r"A #1 $5 *test* \input{x}", "#panic()", r"\end{verbatim}"):
        assert "".join(line.split()) in squeezed.replace("ˆ", "^")


def test_images_go_with_the_sheet_under_names_that_tell_nothing(deck, write, printed, program, tmp_path):
    write(PNG, "the answer.png")
    sheet, _ = printed(deck("- q: What is this? ![](the%20answer.png)\n  a: a dot"))
    listed = subprocess.run([program("pdfimages"), "-list", sheet], capture_output=True, text=True).stdout
    assert len(listed.splitlines()[2:]) == 1
    assert not list((tmp_path / "out").rglob("*answer*"))


def test_each_version_starts_a_sheet_of_paper_and_its_scheme_has_its_answers(deck, printed, pages):
    cards = deck("""
        - {q: Capital of Peru?, a: Lima}
        - {question: "What is twice <<n>>?", variables: {n: 100..400}, answer: 2 * n}
    """)
    everything, schemes = printed(cards, versions=2, paper="letter")
    first, blank, second = pages(everything)
    assert "Question" not in blank
    assert "Lima" not in first + second
    for version, (page, scheme) in enumerate(zip((first, second), pages(schemes), strict=True), 1):
        assert "Lima" in scheme and f"version {version}" in scheme
        assert f"Version {version}" in page
        doubled = 2 * int(re.search(r"twice (\d+)", page)[1])
        assert re.search(rf"^\s*{doubled}\s*$", scheme, re.MULTILINE)
    assert '<page width="612.0' in "".join(pages(everything, "-bbox"))


def test_what_is_longer_or_wider_than_a_page_is_all_printed(deck, printed, pages):
    words = " ".join(f"w{number}x" for number in range(30))
    lines = "".join(f"\n            line{number}x" for number in range(120))
    cards = deck(f"""
        - problem: cooccurrence
          level: 3
          given: {{text: [{words}], window: 1, context: symmetric}}
        - a: none
          q: |{lines}
    """)
    for path in printed(cards):
        found = "".join(pages(path, "-bbox"))
        assert all(f">line{number}x<" in found for number in range(120))
        assert found.count(">w29x<") >= 3
        assert max(map(float, re.findall(r'xMax="([\d.]+)"', found))) < 560
        assert max(map(float, re.findall(r'yMax="([\d.]+)"', found))) < 825


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"$\frac{a}$", r"\frac lacks an argument"),
        (r"$\input{x}$", r"\input is not a known command"),
        ("a \U0001e5d0 sign", "no font on this computer has"),
        ("![](broken.png)", "printing failed"),
    ],
)
def test_what_cannot_be_set_names_its_card_and_leaves_no_file(deck, write, tmp_path, text, reason):
    write(b"not a picture", "broken.png")
    cards = deck(f"- {{q: Fine?, a: yes}}\n- id: bad\n  q: Sound?\n  a: |\n    {text}")
    with pytest.raises(InputError) as caught:
        write_worksheets(cards, tmp_path / "out", count=2, format="pdf")
    assert 'deck.yaml:2: in the card "bad"' in str(caught.value)
    assert reason in str(caught.value)
    assert not list(tmp_path.glob("out/*"))


@ALL_ROUTES
def test_a_prime_prints_in_running_text_and_in_maths(deck, printed, pages):
    sheet, _ = printed(deck("""- {q: "Is h′, or x₁², near ≈ $f'(x)$ and $g′$?", a: ends}"""))
    assert re.search("Is h['′’], or x", "".join(pages(sheet)))
