import re
import subprocess
import sys

import pytest

from flashquiz import __version__
from flashquiz.errors import InputError
from flashquiz.export.paper import pdf
from flashquiz.export.paper.worksheets import write_worksheets


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def texts(cards, folder, **options):
    paths = write_worksheets(cards, folder, **{"count": len(cards), "seed": 1, **options})
    return [path.read_text(encoding="utf-8") for path in paths]


def test_the_command_writes_a_new_sheet_and_key_each_time(run, tmp_path):
    results = [run("worksheet") for _ in range(2)]
    names = sorted(path.name for path in tmp_path.glob("build/*.md"))
    assert len(names) == 4
    for name in names:
        text = (tmp_path / "build" / name).read_text(encoding="utf-8")
        assert f"Set {name.removesuffix('.md').split('-')[1]} " in text
        assert f"Version 1 · flashquiz {__version__}" in text
        assert ("**Answer.**" in text) == ("key" in name)
        assert re.findall(r"^## Question (\d+)", text, re.MULTILINE) == [str(it) for it in range(1, 11)]
        assert any(name in result.stdout for result in results)


def test_the_marks_add_up_to_the_total(course, tmp_path):
    sheet, _ = texts(course, tmp_path, count=12)
    total = sum(map(int, re.findall(r"\((\d+) marks?\)", sheet)))
    assert re.search(rf"^Name: .* Date: .* / {total}$", sheet, re.MULTILINE)


@pytest.mark.parametrize("format", ["md", "pdf"])
def test_a_seed_gives_the_same_files_in_another_process(run, tmp_path, format):
    for out in "12":
        run("worksheet", "--seed", 5, "--versions", 2, "--format", format, "--out", out, env={"PYTHONHASHSEED": out})
    assert len(contents(tmp_path / "1")) == 8
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_the_same_seed_with_other_options_replaces_nothing(course, tmp_path):
    for cards, options in ((course, {}), (course, {"count": 9}), (course[:40], {}), (course, {"paper": "letter"})):
        write_worksheets(cards, tmp_path, seed=1, **options)
    assert len(contents(tmp_path)) == 12


def test_only_answers_have_key_in_their_name(course, tmp_path):
    paths = write_worksheets(course, tmp_path, versions=2, seed=3, title="Key ideas: ../Turkey quiz")
    names = [re.sub("-[0-9a-f]{8}", "", path.stem) for path in paths]
    assert names == [f"ideas-quiz-{end}" for end in ("v1", "v1-key", "v2", "v2-key", "all", "marking-key")]


def test_a_failed_run_leaves_earlier_files_whole(course, tmp_path):
    paths = write_worksheets(course, tmp_path, versions=2, seed=1)
    paths[0].write_text("")
    paths[-1].unlink()
    paths[-1].mkdir()
    with pytest.raises(InputError, match="cannot write here"):
        write_worksheets(course, tmp_path, versions=2, seed=1)
    assert paths[0].read_text() == ""
    assert sorted(tmp_path.iterdir()) == sorted([*paths, paths.set, paths.replies])


def test_the_deck_is_not_written_to_and_a_short_sheet_is_said(run, write):
    path = write("- {q: Capital of Peru?, a: Lima, note: On the coast.}")
    before = path.read_bytes()
    result = run("worksheet", path, "--versions", 2)
    assert "only 1 different question, not 10" in result.stderr
    assert "no numbers to change" in result.stderr
    assert path.read_bytes() == before


def test_a_matrix_gets_an_empty_labelled_grid(deck, tmp_path):
    cards = deck("- {problem: term-document, level: 3, given: {text: [dogs chase cats, cats sleep]}}")
    sheet, _ = texts(cards, tmp_path)
    rows = [[cell.strip(" \\_") for cell in line.split("|")[1:-1]] for line in sheet.split("\n") if line[:1] == "|"]
    assert rows[0] == ["", "d1", "d2"]
    assert rows[2:] == [[word, "", ""] for word in ("dogs", "chase", "cats", "sleep")]


def test_a_grid_does_not_give_away_a_shape_that_is_asked_for(deck, tmp_path):
    grids = set()
    for text in ("dogs chase dogs", "the cats eat the fish and sleep"):
        sheet, _ = texts(deck(f"- {{problem: one-hot, level: 2, given: {{text: [{text}]}}}}"), tmp_path)
        grids.add(tuple(line for line in sheet.split("\n") if line[:1] == "|"))
    (grid,) = grids
    assert grid
    assert not re.search("[a-z0-9]", "".join(grid))


def test_a_printed_code_opens_the_same_problem(run, tmp_path):
    run("worksheet", "--kind", "chain-rule", "--count", 1, "--out", "out")
    key = next(tmp_path.glob("out/*key.md")).read_text(encoding="utf-8")
    code, answer = re.search("Code: `(.*)`", key)[1], re.search(r"\*\*Answer.\*\*.* = \*\*(\S+)", key)[1]
    assert "✓" in run("practice", "--code", code, input=answer.rstrip("*") + "\n").stdout


@pytest.mark.parametrize("format", ["md", "pdf"])
def test_nothing_on_a_sheet_or_in_its_name_leads_to_its_answers(run, tmp_path, program, format):
    def text(path):
        command = [program("pdftotext"), path, "-"]
        return path.read_text("utf-8") if format == "md" else subprocess.check_output(command, encoding="utf-8")

    options = ("--kind", "cosine", "--count", 2, "--versions", 2, "--format", format)
    run("worksheet", *options)
    keys = sorted(tmp_path.glob(f"build/*key.{format}"))
    (seed,) = {re.search(r"Seed (\d+)", text(key))[1] for key in keys}
    codes = [code for key in keys for code in re.findall(r"(?:[2-9A-Z]{4}-){2}[2-9A-Z]{4}", text(key))]
    sheets = set(tmp_path.glob(f"build/*.{format}")) - set(keys)
    assert (len(sheets), len(codes)) == (3, 4) and int(seed) > 2**63
    for sheet in sheets:
        assert not any(secret in sheet.name + text(sheet) for secret in (seed, *codes, "Seed", "Code"))
    run("worksheet", *options, "--seed", seed, "--out", "again")
    assert contents(tmp_path / "again") == contents(tmp_path / "build")


@pytest.mark.parametrize("command", [("worksheet", "--codes"), ("build",)])
def test_practice_sheets_have_codes(run, write, tmp_path, command):
    run(*command, write("- problem: cosine"))
    assert all("Code: " in path.read_text("utf-8") for path in tmp_path.glob("build/*.md"))
    assert len(list(tmp_path.glob("build/*.md"))) == 2


def test_one_changed_word_changes_only_its_question(deck, tmp_path):
    source = "- {q: Capital of Peru?, a: Lima}\n- problem: cosine\n- problem: zipf\n"
    source += "- {q: 'Twice <<n>>?', variables: {n: 1..9999}, answer: 2 * n}\n"
    before, after = (texts(deck(text), tmp_path)[0] for text in (source, source.replace("Capital", "Heart")))
    assert after[after.index("## Question 1") :] == before[before.index("## Question 1") :].replace("Capital", "Heart")


def test_a_sheet_that_was_edited_is_not_replaced(course, tmp_path):
    sheet, key = write_worksheets(course, tmp_path, seed=1)
    assert write_worksheets(course, tmp_path, seed=1) == [sheet, key]
    edited = sheet.read_bytes().replace(b"Question 1", b"Warm-up")
    sheet.write_bytes(edited)
    with pytest.raises(InputError, match="not as this command left it"):
        write_worksheets(course, tmp_path, seed=1)
    assert sheet.read_bytes() == edited


def test_markdown_says_what_pandoc_will_not_print(deck, tmp_path):
    told = []
    sheet, _ = texts(deck("- q: 猫 $\\input{x}$\n  a: cat"), tmp_path, tell=told.append)
    assert r"猫 `\input{x}`" in sheet
    assert [message.partition("deck.yaml:1: ")[2][:26] for message in told] == [
        "pandoc's default fonts lac",
        "a formula is printed as it",
    ]


def test_without_the_extra_the_message_gives_the_install_line(course, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert not pdf.available()
    with pytest.raises(InputError, match="pip install 'typst>=") as caught:
        write_worksheets(course, tmp_path, format="pdf")
    assert "flashquiz[" not in str(caught.value)  # on the package index, that is a stranger's program
    assert len(write_worksheets(course, tmp_path)) == 2


@pytest.mark.parametrize(
    "options", [{"count": 0}, {"versions": 501}, {"count": 500, "versions": 500}, {"format": "docx"}]
)
def test_bad_options_are_refused(course, tmp_path, options):
    with pytest.raises(InputError):
        write_worksheets(course, tmp_path, **options)
