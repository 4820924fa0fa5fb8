"""A class sits a paper. Its answers and marks are worked out here, from the printed sheets alone."""

import csv
import json
import math
import random
import re
import shutil
import subprocess
from collections import Counter
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from flashquiz import api
from flashquiz.errors import InputError
from flashquiz.export.paper.sets import read_set
from flashquiz.marking.feedback import explained
from flashquiz.marking.replies import mark_class
from flashquiz.marking.results import write_results
from flashquiz.messages import quietly
from flashquiz.question.blocks import plain

PAPER = """
title: Midterm
paper: {minutes: 45}
cards:
  - {q: Capital of Peru?, choices: [Lima, Quito, Cusco], a: Lima}
  - {q: 'Name the "bag" model.', a: bag of words, accept: [BoW], marks: 2}
  - {q: Compare counts and embeddings., a: Sparse or dense., marks: 10}
  - {problem: cosine, level: 1, marks: 4}
  - question: A tagger finds <<tp>> names, misses <<fn>>, and wrongly marks <<fp>> other words.
    variables: {tp: 20..60, fp: 2..9, fn: 12..20}
    parts:
      - name: P
        ask: Precision?
        answer: tp / (tp + fp)
        mistakes: [{answer: tp / (tp + fn), say: That is the recall.}]
      - {name: R, ask: Recall?, answer: tp / (tp + fn)}
      - {name: F1, ask: F1?, answer: 2 * P * R / (P + R), marks: 2}
"""
FIXTURE = Path(__file__).parents[1] / "fixtures" / "v2" / "set"


def vectors_in(sheet):
    return ([int(it) for it in re.findall(r"\d+", row)] for row in re.findall(r"^\| *\w+ *\|[ \d|]+$", sheet, re.M))


def sit(sheet, rng):
    """A student's replies, the marks that a marker would give each question, and the slips made."""
    lima = re.search(r"\*\*(\w)\)\*\* Lima", sheet)[1]
    choice = rng.choice([(lima.upper(), 1), ("b" if lima == "a" else "a", 0), ("", 0)])
    word = rng.choice([("Bag of Words", 2), ("BoW", 2), ("skipgram", 0)])
    essay = rng.choice([("7", 7), ("6,5", 6.5), ("9 of 10", 9), ("0", 0)])

    u, v = vectors_in(sheet)
    dot, a, b = sum(x * y for x, y in zip(u, v, strict=True)), math.hypot(*u), math.hypot(*v)
    # One mark each for the dot product, the two lengths and the division.
    cosine = rng.choice(
        [
            (f"{dot / a / b:.3f}", 4, None),
            (f"{dot / (a + b):.3f}", 3, "added the lengths"),
            (str(dot), 1, "That is the dot product"),
            ("-7.77", 0, None),
        ]
    )

    tp, fn, fp = map(int, re.search(r"finds (\d+) names, misses (\d+), and wrongly marks (\d+)", sheet).groups())
    p, r, wrong = Fraction(tp, tp + fp), Fraction(tp, tp + fn), Fraction(1, 7)
    tagger = rng.choice(
        [
            ((p, r, f"{float(2 * p * r / (p + r)):.3f}"), 4, None),
            ((r, r, r), 3, "That is the recall"),  # F1 follows from it
            ((p, wrong, 2 * p * wrong / (p + wrong)), 3, None),
            ((p, r, wrong), 2, None),
            ((p, "", ""), 1, None),
        ]
    )
    replies = [choice[0], word[0], essay[0], cosine[0], *map(str, tagger[0])]
    return replies, [it[1] for it in (choice, word, essay, cosine, tagger)], [it[2] for it in (cosine, tagger) if it[2]]


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def save(path, rows, separator=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)


@pytest.fixture
def exam(write, tmp_path):
    """Sets the paper for so many students, and has them sit it."""

    def exam(size, **options):
        roster = write("Number,Name\n" + "".join(f"0{700 + at},Zoë Pupil{at:02}\n" for at in range(size)), "class.csv")
        paths = api.export_worksheets(write(PAPER, "midterm.yaml"), tmp_path / "out", roster=roster, seed=5, **options)
        header, *rows = rows_of(paths.replies)
        rng = random.Random(1)
        sat = [sit(sheet.read_text("utf-8"), rng) for sheet in paths[:-2:2]]
        return paths, [header, *(row[:3] + it[0] for row, it in zip(rows, sat, strict=True))], sat

    return exam


def marked(paths, rows):
    save(paths.replies, rows)
    return mark_class(read_set(paths.set), paths.replies, quietly)


def test_sixty_scripts_get_the_marks_that_a_marker_gives(exam, run, tmp_path, home):
    paths, rows, sat = exam(60)
    assert rows[0] == ["name", "number", "version", "Q1", "Q2", "Q3", "Q4", "Q5a", "Q5b", "Q5c"]
    save(paths.replies, rows)
    (tmp_path / "midterm.yaml").unlink()
    record = json.loads(run("mark", paths.set, paths.replies, "--json").stdout)

    assert record["to_check"] == record["absent"] == []
    _, *book = rows_of(next(tmp_path.glob("out/*-marks.csv")))
    assert [list(map(float, row[3:9])) for row in book] == [[*marks, sum(marks)] for _, marks, _ in sat]
    assert [row[:2] for row in book] == [row[:2] for row in rows[1:]]
    for page, row, (_, marks, slips) in zip(sorted(tmp_path.glob("out/*-feedback/*")), book, sat, strict=True):
        text = page.read_text("utf-8")
        assert set(re.findall(r"Zoë Pupil\d+", text)) == {row[0]}
        assert f"You scored {sum(marks):g} of 21" in text and all(slip in text for slip in slips)
    report = next(tmp_path.glob("out/*-report.md")).read_text("utf-8")
    for slip, count in Counter(slip for _, _, slips in sat for slip in slips).items():
        assert re.search(rf", {count} students\.\*\* [^\n]*{slip}", report)
    assert f"mean is {round(sum(sum(marks) for _, marks, _ in sat) / 60, 1):g}," in report
    assert not list(home.rglob("*.sqlite*")) + list(home.rglob("*.db"))


@pytest.mark.parametrize(
    ("column", "cell", "doubt"),
    [
        ("Q1", "z", "Choose from a to c"),
        ("Q2", "bag of wrods", "It may mean"),
        ("Q2", "illegible", "a note"),
        ("Q2", "bag", "It may mean"),
        ("Q3", "", "needs a mark from 0 to 10"),
        ("Q3", "11", "needs a mark from 0 to 10"),
        ("Q3", "4/5", "needs a mark from 0 to 10"),
        ("Q4", "about a half", "Q4 has"),
        ("Q5a", "3/4/2027", "date"),
        ("Q5b", "04-Mar", "date"),
    ],
)
def test_what_cannot_be_read_is_listed_and_not_scored(exam, tmp_path, column, cell, doubt):
    paths, rows, sat = exam(2)
    rows[2][rows[0].index(column)] = cell
    found = marked(paths, rows)
    assert [script.total for script in found.scripts] == [sum(sat[0][1]), None]
    (listed,) = found.doubts
    assert listed.line == 3 and "Pupil01" in listed.message and doubt in listed.message
    written = write_results(read_set(paths.set), found, tmp_path, quietly)
    assert rows_of(written.marks)[2][-3:] == ["", "21", f"check {column[:2]}"]

    rows[2][rows[0].index(column)] = "1 mark"
    if column[1] == "5":
        rows[2][7:] = "1 mark", "0 marks", "0 marks"
    others = sum(marks for at, marks in enumerate(sat[1][1], 1) if at != int(column[1]))
    assert marked(paths, rows).scripts[1].total == others + 1


def test_steps_may_have_columns_and_the_wrong_one_is_named(exam, tmp_path):
    paths, rows, _ = exam(1)
    u, v = vectors_in(paths[0].read_text("utf-8"))
    a, b = math.hypot(*u), math.hypot(*v)
    rows[0].append("q4.1")
    rows[1].append("1")
    rows[1][6] = f"{1 / a / b:.5f}"
    found = marked(paths, rows)
    assert found.scripts[0].results[3].earned == 3
    written = write_results(read_set(paths.set), found, tmp_path, quietly)
    assert "first wrong step was this one.** It should be:\n\nDot product" in written.to_print.read_text("utf-8")


def test_a_page_of_feedback_never_has_another_students_on_its_back(exam, tmp_path, program):
    paths, rows, _ = exam(3)
    written = write_results(read_set(paths.set)._replace(format="pdf"), marked(paths, rows), tmp_path, quietly)
    text = subprocess.check_output([program("pdftotext"), written.to_print, "-"], encoding="utf-8")
    assert [re.findall(r"Pupil(\d+)", page) for page in text.split("\f")[:-1]] == [["00"], [], ["01"], [], ["02"]]


@pytest.mark.parametrize("form", ["semicolons", "tabs", "workbook", "names alone"])
def test_replies_as_people_save_them(exam, tmp_path, form):
    paths, rows, sat = exam(4)
    rows = [["Midterm replies"], [], [it.upper() for it in rows[0]], *reversed(rows[1:]), [""] * 10]
    path = tmp_path / ("replies.xlsx" if form == "workbook" else "replies.csv")
    if form == "workbook":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([float(it) if re.fullmatch(r"-?[\d.]+", it) else it for it in row])
        book.save(path)
    elif form == "names alone":
        save(path, [row[:1] + row[3:] for row in rows])
    else:
        save(path, rows, *((";", "utf-8-sig") if form == "semicolons" else ("\t", "utf-16")))
    found = mark_class(read_set(paths.set), path, quietly)
    assert [(it.student.number, it.total) for it in found.scripts[::-1]] == [
        (f"0{700 + at}", sum(marks)) for at, (_, marks, _) in enumerate(sat)
    ]


def test_rows_that_are_empty_repeated_or_of_no_version(exam):
    paths, rows, _ = exam(3)
    found = marked(paths, [rows[0], rows[1], rows[2][:3], rows[1], [*rows[3][:2], "9", *rows[3][3:]]])
    assert [student.number for student in found.absent] == ["0701", "0702"]
    assert [doubt.line for doubt in found.doubts] == [4, 5]
    with pytest.raises(InputError, match="no column for Q5c"):
        marked(paths, [row[:-1] for row in rows])


def test_marking_again_replaces_its_own_files_and_not_an_edited_gradebook(exam, tmp_path):
    paths, rows, _ = exam(1)
    for essay in "12":
        rows[1][5] = essay
        written = write_results(read_set(paths.set), marked(paths, rows), tmp_path, quietly)
        assert rows_of(written.marks)[1][5] == essay
    written.marks.write_bytes(edited := written.marks.read_bytes().replace(b",2,", b",3,"))
    with pytest.raises(InputError, match="not as this command left it"):
        write_results(read_set(paths.set), marked(paths, rows), tmp_path, quietly)
    assert written.marks.read_bytes() == edited


def test_one_script_at_the_keyboard(exam, run):
    paths, _, sat = exam(3)
    replies, marks, _ = sat[1]
    steps = ["", "", ""] if replies[3] == "-7.77" else []
    typed = ["z", *replies[:4], *steps, *replies[4:]]
    for who in (("--version", 2), ("--student", "pupil01"), ("--student", 701)):
        shown = run("mark", paths.set, *who, input="\n".join(typed) + "\n").stdout
        assert "Choose from a to c" in shown and f"Total: {sum(marks):g} of 21" in shown
    assert "which paper" in run("mark", paths.set, status=1).stderr
    assert "no total" in run("mark", paths.set, "--version", 1, input="a\n", status=1).stderr


@pytest.mark.parametrize(
    "name", ["nlp", "nlp-more", Path(__file__).parents[2] / "examples"], ids=lambda it: Path(it).name
)
def test_every_card_can_be_marked_from_its_set(name, tmp_path):
    cards = api.load(name)
    paths = api.export_worksheets(cards, tmp_path, count=len(cards), seed=2, tell=lambda _: None)
    for question in read_set(paths.set).questions(1):
        if question.answers[-1].is_typed:
            marking = api.mark(question, {answer.label: answer.in_brief() for answer in question.answers})
            assert marking.earned == marking.out_of


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1,\n "release"', '"version": 2,\n "release"', "Upgrade"),
        ("2 * P * R", "3 * P * R", "printed"),
        ("{", "[", "not a set"),
    ],
)
def test_a_set_that_cannot_be_trusted_is_refused(exam, old, new, message):
    paths, rows, _ = exam(1)
    paths.set.write_text(paths.set.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        marked(paths, rows)


def test_a_set_in_the_first_format_is_still_marked(run, tmp_path):
    shutil.copytree(FIXTURE, tmp_path / "set")
    record = json.loads(run("mark", "set/midterm-key.json", "set/replies.csv", "--json").stdout)
    assert [it["total"] for it in record["scripts"]] == json.loads((FIXTURE / "totals.json").read_text())


LINE = """
title: Lines
paper: {minutes: 5}
cards:
  - {q: Which?, choices: [Do not reject, "2", a, "−1"], a: Do not reject, shuffle: false}
  - question: A line passes through (0, <<c>>) and (1, <<d>>).
    variables: {c: 2..40, d: 50..90}
    parts:
      - {name: b, ask: Find the slope., answer: d - c, marks: 2}
      - {name: a, ask: Find the intercept., answer: c, unit: g}
      - {name: both, ask: Add them., answer: a + b}
"""


@pytest.mark.parametrize(
    ("cell", "letter"), [("do not  Reject.", "a"), ("2", "b"), ("a", "a"), ("-1", "d"), ("3", "c"), ("Do not", None)]
)
def test_a_choice_may_be_given_by_its_words(write, tmp_path, cell, letter):
    paths = api.export_worksheets(write(LINE, "lines.yaml"), tmp_path / "out", versions=2, seed=1)
    found = marked(paths, [["version", "Q1", "Q2a", "Q2b", "Q2c"], ["1", cell]])
    result = found.scripts[0].results[0]
    if letter:
        assert result.question.answers[0].read(result.typed[""]) == {"abcd".index(letter)}
        assert result.earned == (letter == "a")
    else:
        assert "Choose from a to d" in result.doubt


def test_a_sheet_calls_each_part_by_one_letter_and_gives_its_marks(write, tmp_path):
    sheet = api.export_worksheets(write(LINE, "lines.yaml"), tmp_path / "out", seed=1)[0].read_text("utf-8")
    sheet = re.sub(r"[*\\]", "", sheet)
    assert "(a) [2 marks] Find the slope." in sheet and "(b) [1 mark] Find the intercept." in sheet
    assert "(c) [1 mark] Add them." in sheet
    assert re.findall(r"^(\(\w\) .*): _", sheet, re.M) == ["(a) Answer", "(b) Answer (g)", "(c) Answer"]


@pytest.mark.parametrize("replies", [[], ["1", "", "7"]])
def test_feedback_calls_parts_as_the_sheet_does(write, tmp_path, replies):
    paths = api.export_worksheets(write(LINE, "lines.yaml"), tmp_path / "out", versions=2, seed=1)
    found = marked(paths, [["version", "Q1", "Q2a", "Q2b", "Q2c"], ["1", "a", *replies]])
    said = plain(explained(found.scripts[0].results[1]))
    assert re.findall(r"\(\w\)", said) == ["(a)", "(b)", "(c)"] and "both" not in said


def test_old_replies_are_marked_by_a_corrected_recipe(write, tmp_path):
    roster = write("Name\nAna\n", "class.csv")
    faulty = write(LINE.replace("d - c", "d + c"), "lines.yaml")
    old = api.export_worksheets(faulty, tmp_path / "out", roster=roster)
    c, d = map(int, re.search(r"\(0, (\d+)\) and \(1, (\d+)\)", old[0].read_text("utf-8")).groups())
    rows = [["name", "Q1", "Q2a", "Q2b", "Q2c"], ["Ana", "a", d - c, c, d]]
    assert marked(old, rows).scripts[0].total == 3
    with pytest.warns(UserWarning, match="keep the problems"):
        new = api.export_worksheets(write(LINE, "lines.yaml"), tmp_path / "out", roster=roster)
    assert new.set != old.set
    assert mark_class(read_set(new.set), old.replies, quietly).scripts[0].total == 5


@pytest.mark.parametrize(
    ("change", "seed", "place"),
    [
        (("", ""), 2, "question 2 of version 1"),
        (("2..40", "1..45"), 1, "question 2"),
        (('"2", a', 'a, "2"'), 1, "question 1"),
    ],
)
def test_replies_are_not_marked_by_another_paper(write, tmp_path, change, seed, place):
    old = api.export_worksheets(write(LINE, "lines.yaml"), tmp_path / "out", versions=2, seed=1)
    new = api.export_worksheets(write(LINE.replace(*change), "lines.yaml"), tmp_path / "new", versions=2, seed=seed)
    save(old.replies, [["version", "Q1", "Q2a", "Q2b", "Q2c"], ["1", "a"], ["2", "a"]])
    with pytest.raises(InputError, match=place):
        mark_class(read_set(new.set), old.replies, quietly)
    old.set.unlink()
    with pytest.raises(InputError, match=f"Put {old.set.name} beside"):
        mark_class(read_set(new.set), old.replies, quietly)


def test_a_correction_keeps_a_late_students_version(write, tmp_path):
    def versions(paper, names):
        roster = write("\n".join(("Name", *names)), "class.csv")
        paths = api.export_worksheets(write(paper, "lines.yaml"), tmp_path / "out", roster=roster, tell=print)
        return {row[0]: row[1] for row in rows_of(paths.replies)[1:]}

    versions(LINE.replace("d - c", "d + c"), ["Bo", "Cy"])
    versions(LINE.replace("d - c", "d + c"), ["Ana", "Bo", "Cy"])
    assert versions(LINE, ["Ana", "Bo", "Cy"]) == {"Bo": "1", "Cy": "2", "Ana": "3"}


def test_feedback_has_the_working_of_the_wrong_step_alone(write, tmp_path):
    steps = "    steps: ['The rise is <<d>> less <<c>>, or <<b>>.', 'With <<b>> the sum is <<both>>.']\n"
    paths = api.export_worksheets(write(LINE + steps, "lines.yaml"), tmp_path / "out", versions=2, seed=1)
    c, d = map(int, re.search(r"\(0, (\d+)\) and \(1, (\d+)\)", paths[0].read_text("utf-8")).groups())
    found = marked(paths, [["version", "Q1", "Q2a", "Q2b", "Q2c"], ["1", "a", 1, c, c + 1]])
    said = plain(explained(found.scripts[0].results[1]))
    assert f"The rise is {d} less {c}, or {d - c}." in said and "the sum is" not in said


def test_written_questions_may_be_corrected_but_not_swapped(write, tmp_path):
    def printed(*cards):
        text = "paper: {minutes: 5}\ncards:\n" + "".join(f"  - {{q: {q}, a: {a}, typed: true}}\n" for q, a in cards)
        return api.export_worksheets(write(text, "caps.yaml"), tmp_path / "out", versions=2, seed=1, tell=print)

    old = printed(("Capitol of Peru", "Lima"), ("Capital of Chad", "Moundou"))
    save(old.replies, [["version", "Q1", "Q2"], ["1", "Lima", "N'Djamena"]])
    peru, chad = ("Capital of Peru", "Lima"), ("Capital of Chad", "N'Djamena")
    assert mark_class(read_set(printed(peru, chad).set), old.replies, quietly).scripts[0].total == 2
    with pytest.raises(InputError, match="question 1 of version 1"):
        mark_class(read_set(printed(chad, peru).set), old.replies, quietly)
    dated = old.replies.rename(tmp_path / "caps-20270105-replies.csv")
    assert mark_class(read_set(old.set), dated, quietly).scripts[0].total == 1


def test_a_correction_that_draws_other_problems_says_so(write, tmp_path):
    roster = write("Name\nAna\nBo\n", "class.csv")
    api.export_worksheets(write(LINE, "lines.yaml"), tmp_path, roster=roster)
    with pytest.warns(UserWarning, match="differ .* for 2 students"):
        api.export_worksheets(write(LINE.replace("50..90", "91..99"), "lines.yaml"), tmp_path, roster=roster)


@pytest.mark.parametrize(
    ("reply", "earned"), [("27.8", 3), ("27.7", 2), ("28", 2), ("28 percent", 2), ("27.5", 0), ("30", 0)]
)
def test_a_near_miss_loses_one_mark(write, tmp_path, reply, earned):
    """5 of 18 is 27.78%."""
    card = "{q: What share is <<x>> of 18?, variables: {x: [5]}, a: 100 * x / 18, unit: '%', round: 1, marks: 3}"
    paper = write(f"paper: {{minutes: 5}}\ncards:\n  - {card}\n", "share.yaml")
    paths = api.export_worksheets(paper, tmp_path / "out", versions=2, seed=1, tell=print)
    assert marked(paths, [["version", "Q1"], ["1", reply]]).scripts[0].total == earned


def test_a_cause_stands_under_its_own_part(write, tmp_path):
    paper = LINE.replace("marks: 2}", "marks: 2, mistakes: [{answer: c - d, say: Take the rise.}]}")
    paths = api.export_worksheets(write(paper, "lines.yaml"), tmp_path / "out", versions=2, seed=1)
    c, d = map(int, re.search(r"\(0, (\d+)\) and \(1, (\d+)\)", paths[0].read_text("utf-8")).groups())
    found = marked(paths, [["version", "Q1", "Q2a", "Q2b", "Q2c"], ["1", "a", c - d, c, 2 * c - d]])
    said = plain(explained(found.scripts[0].results[1]))
    assert re.search(r"\(a\).*Take the rise.*\(b\).*\(c\).*follows from your earlier error", said)
    assert "(a) b: Find the slope" in re.sub(r"[*\\]", "", paths[1].read_text("utf-8"))


def test_a_correction_suggests_the_replies_that_are_filled_in(write, tmp_path, run):
    roster = write("Name\nAna\n", "class.csv")
    old = api.export_worksheets(write(LINE.replace("d - c", "d + c"), "lines.yaml"), tmp_path / "out", roster=roster)
    save(old.replies, [["name", "version", "Q1", "Q2a", "Q2b", "Q2c"], ["Ana", "1", "a"]])
    said = run("worksheet", write(LINE, "lines.yaml"), "--roster", roster, "--out", "out").stdout
    command = said.partition("To mark, run: flashquiz ")[2].split()
    assert "Marked 1 script of a paper worth 5 marks." in run(*command).stdout
