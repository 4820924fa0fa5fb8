"""A teacher's own paper, for a named class."""

import csv
import json
import re
from fractions import Fraction

import openpyxl
import pytest

from flashquiz import api
from flashquiz.deck.paper import Entry
from flashquiz.errors import InputError
from flashquiz.export.paper.images import Images
from flashquiz.export.paper.roster import read_roster
from flashquiz.export.paper.versions import Dealer
from flashquiz.question.answers import Number
from flashquiz.question.credit import earned_of, mark_script, shares

PAPER = """
title: Midterm
paper: {minutes: 45, instructions: 'Don''t "guess".'}
cards:
  - section: Words
  - {q: Discuss counts., a: Sparse., marks: 10}
  - use: why-log-tf
    lines: 3
  - {pick: 1, kind: choice}
  - section: Sums
  - {problem: chain-rule, level: 2, marks: 5}
  - {problem: tfidf, level: 2, marks: 6}
  - {problem: cooccurrence, level: 2}
"""
TWO = [("Zoë Müller", "007"), ("Ann O'Neil", "12")]


@pytest.fixture
def paper(write, tmp_path):
    def paper(names, out="out", **options):
        roster = tmp_path / "class.csv"
        with roster.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["Name"], *([name] for name in names)])
        options = {"roster": roster, "tell": lambda _: None, **options}
        return api.export_worksheets(write(PAPER, "midterm.yaml"), tmp_path / out, **options)

    return paper


def test_a_paper_is_printed_as_it_is_written(run, write, tmp_path):
    result = run("worksheet", write(PAPER, "midterm.yaml"))
    (sheet,) = (path.read_text("utf-8") for path in tmp_path.glob("build/*.md") if "key" not in path.name)
    headings = re.findall(r"^## (.*) \((\d+) mark", sheet, re.MULTILINE)
    assert [marks for _, marks in headings] == ["10", "2", "1", "5", "6", "4"]
    assert [headings[at][0] for at in (0, 3)] == ["Words · Question 1", "Sums · Question 4"]
    assert [part.count(r"\_" * 63) for part in sheet.split("\n## ")[1:3]] == [20, 3]
    assert "45 minutes" in sheet and "guess" in sheet and sheet.endswith("*End of paper*\n")
    assert "Mark scheme:" in result.stdout
    assert "whole" in run("worksheet", "midterm.yaml", "--count", 3, status=1).stderr


def test_named_cards_keep_their_order_and_any_left_out_are_said(run, write, tmp_path):
    deck = write("".join(f"- {{id: c{at}, q: Ask{at}?, a: {'long ' * (at % 3) * 9}x}}\n" for at in range(12)))
    order = [7, 2, 11, 0, 5, 1, 3, 4, 6, 8, 10, 9]
    named = [word for at in order for word in ("--card", f"c{at}")]
    assert not run("worksheet", deck, *named).stderr
    sheet = min(tmp_path.glob("build/*.md"), key=lambda path: len(path.name)).read_text("utf-8")
    assert list(map(int, re.findall(r"Ask(\d+)", sheet))) == order
    assert "leaves out c10, c9" in run("worksheet", deck, *named, "--count", 10).stderr


@pytest.mark.parametrize("kind", ["term-document", "cooccurrence", "tfidf", "ngram", "training-pairs", "hmm"])
def test_versions_need_the_same_work(deck, kind):
    (card,) = deck(f"- {{problem: {kind}, level: 2}}")
    sheets = Dealer([Entry(card, "")], 3, Images(), is_fair=True).numbered(20, pytest.fail)
    questions = [item.question for (item,) in sheets]
    assert len({question.prompt for question in questions}) == 20
    sizes = {repr([re.sub(r"[^\[\],]", "", json.dumps(it.to_json()["value"])) for it in q.answers]) for q in questions}
    terms = [sum(bool(number) for it in question.checkpoints for number in it.numbers()) for question in questions]
    assert len(sizes) == 1 and max(terms) - min(terms) <= max(2, max(terms) / 3)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name,Student Number\nZoë Müller,007\nAnn O'Neil,12\n", "utf-8"),
        ("Students\n;;\nID;SURNAME;First name;Email\r\n007;Müller;Zoë;z@x\r\n;;;\r\n12;O'Neil;Ann;\r\n", "utf-8-sig"),
        ("Given name\tFamily name\tStudent no.\nZoe\u0308\tMüller\t007\n Ann \tO'Neil\t12\n", "utf-16"),
        ("sep=|\nMatrikelnummer|Name|Vorname\n007|Müller|Zoë\n12|O'Neil|Ann\n", "utf-8"),
        ("Student,ID,SIS User ID\n Points Possible,,\nZoë Müller,1,007\nAnn O'Neil,2,12\n", "utf-8"),
        ("姓名,学号\nZoë Müller,007\nAnn O'Neil,12\n", "utf-8"),
        ("Full name,First name,Last name,ID number\nZoë Müller,Zoë,Müller,007\nAnn O'Neil,Ann,O'Neil,12\n", "utf-8"),
    ],
)
def test_class_lists_as_they_are_exported(write, text, encoding):
    assert (
        read_roster(write(text.encode(encoding), "class.xls" if "\t" in text else "class.csv"), lambda _: None) == TWO
    )


def test_a_class_list_in_a_workbook_or_with_commas_in_its_names(write, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the list"])
    sheet = book.create_sheet()
    for row in (["Class list"], [], [None, "Student ID", "Name"], [None, "007", TWO[0][0]], [None, 12, TWO[1][0]]):
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read_roster(tmp_path / "class.xlsx", pytest.fail) == TWO
    assert read_roster(write("Name\nTan, Bo\nIvo\n", "class.csv"), pytest.fail) == [("Tan, Bo", ""), ("Ivo", "")]


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("Ann\nBo\n", "class.csv", 'Put "Name" above'),
        ("Name\nAnn\nann\n", "class.csv", "class.csv:3: .* also on line 2"),
        ("Name,ID\nTan, Bo,7\n", "class.csv", "class.csv:2: this row does not fit"),
        ('Name,ID\n"Ann,1\nBo,2\n', "class.csv", "quote"),
        ("Name\n", "class.csv", "from 1 to 500"),
        ("PK\3\4", "class.xlsx", "workbook"),
    ],
)
def test_a_class_list_in_doubt_is_refused(write, text, name, message):
    with pytest.raises(InputError, match=message):
        read_roster(write(text, name), pytest.fail)


@pytest.mark.parametrize("options", [{}, {"seed": 4}], ids=["the same folder", "the same seed"])
def test_a_late_student_changes_nobody_elses_paper(paper, options):
    before = {path.name: path.read_bytes() for path in paper(["Ann", "Cy", "Di"], **options)[:-2:2]}
    paths = paper(["Ann", "Bo", "Cy", "Di"], "other" if options else "out", **options)
    after = {path.name: path.read_bytes() for path in paths[:-2:2]}
    assert before.items() < after.items() and len({text.partition(b"Sums")[2] for text in after.values()}) == 4
    assert options or "Bo,4," in paths.replies.read_text("utf-8")


def test_a_student_who_leaves_the_list_can_still_be_marked(paper):
    paper(["Ann", "Bo"])
    versions = json.loads(paper(["Cy", "Bo"]).set.read_text())["versions"]
    assert [(it["version"], it["name"]) for it in versions] == [(1, "Ann"), (2, "Bo"), (3, "Cy")]


def test_replies_that_were_filled_in_outlast_a_late_student(paper):
    replies, told = paper(["Ann"]).replies, []
    replies.write_bytes(filled := replies.read_bytes().replace(b"Ann,1,", b"Ann,1,7"))
    paper(["Ann", "Bo"], tell=told.append)
    assert replies.read_bytes() == filled and "Add a row" in told[-1]


@pytest.mark.parametrize("format", ["pdf", "md"])
def test_names_are_text_on_every_page_and_on_nobody_elses(paper, pages, pandoc, format):
    names = ["=1+1 #read(x) $5", r"\input{x} 50% a_b & <i>", "../../Keyes", "../Keyes", "All"]
    paths = paper(names, format=format)
    assert {path.parent for path in paths} == {paths.set.parent} and len(set(paths)) == 12
    assert "'=1+1" in paths.replies.read_text("utf-8")
    for name, sheet in zip(names, paths[:-2:2], strict=True):
        assert "key" not in sheet.name
        for page in pages(sheet if format == "pdf" else pandoc(sheet)):
            words = ("#read(x) $5", r"\input{x} 50%", "../Keyes", "All")
            assert {word for word in words if word in page} == {word for word in words if word in name}


def test_each_version_has_a_mark_scheme_of_one_page(paper, pages):
    paths = paper(["Ann", "Иван", "Cy"], format="pdf", seed=1)
    versions = json.loads(paths.set.read_text())["versions"]
    for page, version in zip(pages(paths.schemes, "-raw"), versions, strict=True):
        page, exact = " ".join(page.split()), version["questions"][3]["answers"][-1]
        low, high = re.search(rf"{exact}(?: [≈=] \S+)? \(accept (\S+) to ([\d.]+)", page).groups()
        assert Fraction(low) < Fraction(exact) < Fraction(high) < Fraction(exact) * 1.03
        assert version["name"] in page and re.search(r"earns [\d.]+ of 6", page)
        assert sum(map(float, re.findall(r"Q5\S* \[([\d.]+)\]", page))) == 6
    first = pages(paths[0])
    assert "Don’t “guess”." in first[0] and "End of paper" in first[-1]


@pytest.mark.parametrize(
    ("marks", "expected"),
    [(4, [1, 1, 1, 1]), (5, [1, 1, 1, 2]), (6, [1.5] * 4), (3, [0.5, 0.5, 0.5, 1.5]), (1, [0.25] * 4)],
)
def test_like_steps_get_like_marks(marks, expected):
    assert list(shares(api.generate("cosine", seed=1)[0], marks).values()) == expected


@pytest.mark.parametrize(("reply", "earned"), [("2 1 1 1 0", 8), ("7 1 1 1 0", 3), ("2 1 3 1 1", 2), ("0 0 0 0 0", 0)])
def test_a_vector_that_is_partly_right_earns_part_of_its_marks(reply, earned):
    question = api.solve("term-document", text=["a a b c d", "e"], document=1)  # a tally, and then 4 marks
    assert earned_of(question, 8, mark_script(question, {question.answers[-1].label: reply})) == earned


def test_the_range_that_is_printed_is_the_range_that_is_accepted():
    answer = Number("", Fraction(2, 3), 2)
    assert answer.accepted_range() == (Fraction("0.662"), Fraction("0.671"))
    assert [answer.accepts(answer.read(it)) for it in ("0.661", "0.662", "0.671", "0.672")] == [
        False,
        True,
        True,
        False,
    ]
