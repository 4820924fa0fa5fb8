import os
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has a data folder and an Anki folder of its own, never the user's."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FLASHQUIZ_HOME", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("ANKI_BASE", str(tmp_path_factory.mktemp("anki-base")))
    return folder


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder, and returns its path."""

    def write(text, name="deck.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def run(tmp_path):
    """Runs the real command in the test's folder. No run may end in a traceback."""

    def run(*arguments, input="", env=None, status=0):
        result = subprocess.run(
            [sys.executable, "-m", "flashquiz", *map(str, arguments)],
            cwd=tmp_path,
            input=input,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            timeout=300,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def program():
    """Finds a program that a test needs. Without it the test skips, except in CI, where it fails."""

    def program(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return program
