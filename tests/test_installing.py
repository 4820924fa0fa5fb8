"""Installed outside the checkout, flashquiz brings its course and its templates with it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def call(*arguments, **options):
    result = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_build_works_in_an_empty_folder(tmp_path, program, route):
    source, site, empty = tmp_path / "source", tmp_path / "site", tmp_path / "empty"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "build", "docs"))
    pip = (sys.executable, "-m", "pip")
    if route == "wheel":
        call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = (program("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
        for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            call(*git, *step)
        package = f"git+{source.as_uri()}"
    call(*pip, "install", "--no-deps", "--no-build-isolation", "--target", site, package)

    empty.mkdir()
    installed = {"cwd": empty, "env": {**os.environ, "PYTHONPATH": str(site)}}
    assert str(site / "flashquiz" / "content") in call(site / "bin" / "flashquiz", "list", **installed)
    assert "viterbi" in call(site / "bin" / "flashquiz", "list", "nlp-more", **installed)
    call(site / "bin" / "flashquiz", "build", **installed)
    assert sorted(path.suffix for path in (empty / "build").iterdir()) == [
        ".apkg",
        ".html",
        ".json",
        ".md",
        ".md",
        ".pdf",
        ".pdf",
    ]
