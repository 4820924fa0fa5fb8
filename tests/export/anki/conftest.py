"""Anki's real backend, and its real reviewer script and MathJax in Chromium."""

import importlib.util
import os
import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from anki.scheduler.v3 import CardAnswer

from flashquiz.deck.load import load
from flashquiz.export.anki import package


class Anki:
    """A user's collection."""

    def __init__(self, folder):
        self.col = Collection(str(folder / "collection.anki2"))

    def take(self, path):
        """Import a package with the options that the import screen starts with."""
        options = self.col._backend.get_import_anki_package_presets()
        request = ImportAnkiPackageRequest(package_path=str(path), options=options)
        log = self.col.import_anki_package(request).log
        assert not log.conflicting
        return log

    def cards(self, search=""):
        return [self.col.get_card(id) for id in self.col.find_cards(search, order="c.nid, c.ord")]

    def notes(self, search=""):
        return [self.col.get_note(id) for id in sorted(self.col.find_notes(search))]

    def review(self, card):
        card.start_timer()
        states = self.col._backend.get_scheduling_states(card.id)
        self.col.sched.answer_card(self.col.sched.build_answer(card=card, states=states, rating=CardAnswer.EASY))

    def review_all(self):
        for card in self.cards():
            self.review(card)
        return self.history()

    def history(self):
        """The schedule and reviews of every card that has been studied."""
        query = "SELECT c.id, c.due, c.ivl, c.reps, r.id FROM cards c JOIN revlog r ON r.cid = c.id ORDER BY r.id"
        rows = self.col.db.all(query)
        assert rows
        return rows

    def assert_clean(self):
        """Check Database, Check Media and Empty Cards find nothing."""
        assert not self.col._backend.check_database()
        media = self.col.media.check()
        assert (list(media.missing), list(media.unused)) == ([], [])
        assert not self.col.get_empty_cards().notes


@pytest.fixture
def anki(tmp_path_factory):
    user = Anki(tmp_path_factory.mktemp("anki"))
    yield user
    user.col.close()


@pytest.fixture
def clock(monkeypatch):
    """The time that exports see. It stands still, an hour before whatever the test then does in Anki."""
    clock = SimpleNamespace(now=int(time.time()) - 3600)
    monkeypatch.setattr(package, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def export(write, tmp_path, clock):
    """Exports a deck's text, or else the paths given, and returns the package."""

    def export(*decks, **options):
        paths = [write(deck) if isinstance(deck, str) else deck for deck in decks]
        package.write_package(load(paths, write_ids=lambda _: None), tmp_path / "out.apkg", **options)
        return tmp_path / "out.apkg"

    return export


@pytest.fixture(scope="session", params=["nlp", "nlp-more"])
def course(request, tmp_path_factory):
    """A bundled course, exported with the defaults and imported. Tests must not change it."""
    folder = tmp_path_factory.mktemp("course")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FLASHQUIZ_HOME", str(folder))
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        patch.setenv("ANKI_BASE", str(folder / "none"))
        cards = load([Path(request.param)])
        package.write_package(cards, folder / "course.apkg")
    user = Anki(folder)
    user.take(folder / "course.apkg")
    yield SimpleNamespace(cards=cards, package=folder / "course.apkg", anki=user)
    user.col.close()


PAGE = b"""<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="/_anki/css/webview.css"><link rel="stylesheet" href="/_anki/css/reviewer.css">
<body><script>window.bridgeCommand = window.pycmd = () => {}</script>
<script src="/_anki/js/reviewer.js"></script>
<div id="_mark" hidden></div><div id="_flag" hidden></div><div id="qa" dir="auto"></div>"""

SHOW = """([html, back, classes]) => new Promise(done => {
    back ? _showAnswer(html, classes) : _showQuestion(html, "", classes);
    _queueAction(() => requestAnimationFrame(() => requestAnimationFrame(done)));
})"""

# MathJax shows bad TeX as an error, and an unknown command in red.
TEX_FAULTS = """() => [...document.querySelectorAll('mjx-merror, mtext[mathcolor="red"]')]
    .map(fault => fault.getAttribute("data-mjx-error") || fault.textContent)"""
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
SCROLLING = """() => [...document.querySelectorAll(".flashquiz *")]
    .filter(part => getComputedStyle(part).overflowX == "auto" && part.scrollWidth > part.clientWidth + 1)
    .map(part => part.tagName)"""


class Files(SimpleHTTPRequestHandler):
    """Serves the reviewer's page, Anki's web files and a collection's media, as Anki does."""

    def do_GET(self):
        if self.path != "/":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return self.wfile.write(PAGE)

    def translate_path(self, path):
        self.directory = self.server.web if path.startswith("/_anki/") else self.server.media
        return super().translate_path(path.removeprefix("/_anki"))

    def log_message(self, *arguments):
        pass


class Reviewer:
    """Anki's study screen. With `reload`, each side gets a new page, as in older AnkiDroid."""

    def __init__(self, browser, server, *, width=800, night=False, reload=False, script="", scale=1):
        self.server, self.reload, self.errors = server, reload, []
        self.classes = "card nightMode night_mode" if night else "card"
        self.page = browser.new_page(viewport={"width": width, "height": 640}, device_scale_factor=scale)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.add_init_script(script)
        self.page.goto(f"http://127.0.0.1:{server.server_port}/")

    def front(self, card):
        box = '<center><input type=text id=typeans style="font-family: Arial; font-size: 20px"></center>'
        self._show(card, re.sub(r"\[\[type:.+?\]\]", box, card.question()), back=False)

    def back(self, card, typed=""):
        def compared(field):
            output = card.col.compare_answer(card.note()[field[1]], typed)
            return f'<div style="font-family: Arial; font-size: 20px">{output}</div>'

        self._show(card, re.sub(r"\[\[type:(.+?)\]\]", compared, card.answer()), back=True)

    def _show(self, card, html, back):
        self.server.media = card.col.media.dir()
        if self.reload:
            self.page.reload()
        self.show(html, back)

    def show(self, html, back=False):
        """Any HTML, with its scripts run and its maths typeset."""
        self.page.evaluate(SHOW, [html, back, self.classes])
        assert not self.errors

    def text(self, selector=".flashquiz"):
        return self.page.inner_text(selector).strip()

    def count(self, selector):
        return self.page.locator(selector).count()

    def tex_faults(self):
        return self.page.evaluate(TEX_FAULTS)

    def overflows(self):
        """Whether the page as a whole scrolls sideways."""
        return self.page.evaluate(OVERFLOWS)

    def scrolling(self):
        """The tags of the elements that scroll sideways."""
        return self.page.evaluate(SCROLLING)

    def faults(self):
        """Bad maths, maths left as source, and anything that is cut off."""
        left = re.findall(r"\\[(\[].{0,40}", self.page.evaluate("qa.innerText"))
        return self.tex_faults() + left + ["too wide"] * self.overflows() + self.scrolling()


def web_files():
    if spec := importlib.util.find_spec("_aqt"):
        return str(Path(spec.submodule_search_locations[0], "data", "web"))
    return (pytest.fail if os.environ.get("CI") else pytest.skip)("run: pip install --no-deps aqt")


@pytest.fixture(scope="module")
def browser(chrome):
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.web = server.media = web_files()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(chrome=chrome, reviewer=partial(Reviewer, chrome, server))
        server.shutdown()


@pytest.fixture
def reviewer(browser):
    """Opens a study screen, with the options of `Reviewer`."""
    yield browser.reviewer
    for context in browser.chrome.contexts:
        context.close()
