import subprocess

import pytest

from flashquiz.deck.load import load
from flashquiz.export.paper.worksheets import write_worksheets


@pytest.fixture
def course():
    return load([])


@pytest.fixture
def deck(write):
    return lambda text: load([write(text)])


@pytest.fixture
def pages(program):
    """The text of each page of a PDF."""

    def pages(path, *options):
        command = [program("pdftotext"), *(options or ["-layout"]), path, "-"]
        text = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        return text.removesuffix("\f").split("\f")

    return pages


@pytest.fixture
def pandoc(program):
    """Prints a Markdown file as a user would. Any warning, such as a missing character, fails."""

    def pandoc(path, engine="pdflatex"):
        program(engine)
        out = path.with_suffix(f".{engine}.pdf")
        command = [program("pandoc"), path.name, "-o", out.name, f"--pdf-engine={engine}"]
        result = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8", errors="replace")
        assert (result.returncode, result.stderr) == (0, "")
        return out

    return pandoc


@pytest.fixture(params=["typst", "pdflatex"])
def printed(request, tmp_path, pandoc):
    """The last two files as PDFs, by each route: a sheet and its key, or a class set and its mark schemes."""

    def printed(cards, **options):
        format = "pdf" if request.param == "typst" else "md"
        options = {"count": len(cards), "seed": 1, "tell": pytest.fail, **options}
        paths = write_worksheets(cards, tmp_path / "out", format=format, **options)[-2:]
        return paths if format == "pdf" else [pandoc(path, request.param) for path in paths]

    return printed
