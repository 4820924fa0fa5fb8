import csv
import io
import os
import sys
import time

import pytest

# The real command, with its clock stopped at the time that the test gives.
LAUNCHER = """
import datetime, sys
from flashquiz.cli import app, study
moment = datetime.datetime.fromisoformat(sys.argv.pop(1))
study.now = lambda: moment
app.main()
"""
PATIENCE = int(os.environ.get("PATIENCE", 30))  # seconds
MONDAY = "2027-03-01T10:00+01:00"


def command(arguments, at):
    return [sys.executable, "-c", LAUNCHER, at, *map(str, arguments)]


class Terminal:
    """The command on a pseudo-terminal, seen through an emulator as a student sees it."""

    def __init__(self, arguments, at, folder, columns, rows, env):
        pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
        self.pexpect = pexpect
        program, *rest = command(arguments, at)
        outer = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        env = {**outer, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", **env}
        self.child = pexpect.spawn(program, rest, cwd=folder, env=env, dimensions=(rows, columns))
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.sent = b""
        self.seen = 0

    @property
    def text(self):
        """The lines that are not blank."""
        rows = [row for _, row in sorted(self.screen.buffer.items())]
        lines = ("".join(row[at].data for at in range(max(row, default=-1) + 1)).rstrip() for row in rows)
        return "\n".join(line for line in lines if line)

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=0.1)
        except self.pexpect.TIMEOUT:
            return True
        except self.pexpect.EOF:
            return False
        self.sent += data
        self.stream.feed(data)
        return True

    def see(self, wanted):
        """Wait for this text, on or after the line of the text last waited for."""
        deadline = time.monotonic() + PATIENCE
        while (found := (text := self.text).find(wanted, self.seen)) < 0:
            assert self._read() and time.monotonic() < deadline, f"no {wanted!r} in:\n{self.text}"
        self.seen = text.rfind("\n", 0, found) + 1
        return self

    def type(self, keys):
        """Type once a prompt is waiting, which it shows by asking for pastes to be marked."""
        deadline = time.monotonic() + PATIENCE
        while self.sent.rfind(b"\x1b[?2004h") <= self.sent.rfind(b"\x1b[?2004l"):
            assert self._read() and time.monotonic() < deadline, f"no prompt in:\n{self.text}"
        self.child.send(keys.encode())
        return self

    def reply(self, keys):
        """Type, and wait for the next prompt or the end. Returns the screen."""
        self.type("")
        prompts, deadline = self.sent.count(b"\x1b[?2004h"), time.monotonic() + PATIENCE
        self.child.send(keys.encode())
        while self.sent.count(b"\x1b[?2004h") == prompts or not self.sent.endswith(b"\x1b[?25h"):
            if not self._read():
                break
            assert time.monotonic() < deadline, self.text
        return self.text

    def paste(self, text):
        return self.type(f"\x1b[200~{text}\x1b[201~")

    def ends(self, status=0):
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, self.text
        self.child.close()
        assert "Traceback" not in self.text and self.child.exitstatus == status, self.text
        return self.text


@pytest.fixture
def terminal(tmp_path):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    started = []

    def start(*arguments, at=MONDAY, columns=80, rows=150, **env):
        started.append(Terminal(arguments, at, tmp_path, columns, rows, env))
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)


@pytest.fixture
def piped(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, with lines for its input, and returns what it printed."""
    from datetime import datetime

    from flashquiz.cli import app, study

    def piped(*arguments, lines=(), at=MONDAY):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("COLUMNS", "100")
        monkeypatch.setattr(study, "now", lambda: datetime.fromisoformat(at))
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        capsys.readouterr()
        app.app(list(map(str, arguments)), standalone_mode=False)
        return capsys.readouterr().out

    return piped


@pytest.fixture
def log(piped):
    """The exported log, as a list of rows."""
    return lambda: list(csv.DictReader(io.StringIO(piped("history"))))


@pytest.fixture
def cards(write):
    """Writes a deck of so many self-graded cards, whose questions are Q1? and so on."""

    def cards(count, name="deck.yaml", title="Facts", first=1):
        numbers = range(first, first + count)
        entries = "".join(f"  - {{id: k{n}, q: 'Q{n}?', a: A{n}}}\n" for n in numbers)
        return write(f"title: {title}\nnamespace: facts\ncards:\n{entries}", name)

    return cards
