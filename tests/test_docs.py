"""The manual's commands run, its decks load, and its generated pages are current."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from flashquiz import limits
from flashquiz.deck.check import check_decks

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:`(?P<name>[\w.-]+)`:\n+)?^```(?P<language>\w+)\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return list(BLOCK.finditer(page.read_text("utf-8")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_work_and_links_lead_somewhere(page, run, write, tmp_path):
    for name, language, body in (block.groups() for block in blocks(page)):
        if name:
            write(body.encode(), name)
        if language == "yaml":
            assert check_decks([write(body.encode(), name or "example/deck.yaml")])[1] == []
        elif language == "python" and not name:
            subprocess.run([sys.executable, "-c", body], cwd=tmp_path, check=True, capture_output=True)
        elif language == "console":
            for command in re.findall(r"^\$ flashquiz (.*)", body, re.MULTILINE):
                run(*shlex.split(command, comments=True))
    prose = re.sub(r"`.*?`", "", BLOCK.sub("", page.read_text("utf-8")))
    for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', prose):
        assert (page.parent / target).exists()


def test_generated_pages_are_current():
    for path, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "run: python docs/generate.py"


def test_every_option_is_explained():
    reference = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert "--variants N" in reference
    assert not re.findall(r"^  --[\w-]+(?: [A-Z]+)? *(?:\[default.*\])?\n(?! {8})", reference, re.MULTILINE)


def test_every_limit_is_stated():
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            assert (f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}") in page


def test_the_example_kind_is_all_that_it_takes(run, tmp_path):
    (block,) = (block for block in blocks(ROOT / "docs" / "architecture.md") if block["name"])
    shutil.copytree(ROOT / "flashquiz", tmp_path / "flashquiz")  # `python -m` looks here first
    (tmp_path / "flashquiz" / "problems" / "kinds" / block["name"]).write_text(block["body"], "utf-8")
    assert "4/5" in run("solve", "type-token-ratio", "--text", "the cat saw the dog").stdout
    (tmp_path / "deck.yaml").write_text("- problem: type-token-ratio\n")
    run("build", "deck.yaml")
    assert "type-token ratio" in next((tmp_path / "build").glob("*key.md")).read_text("utf-8")
