"""The practice page, opened from a file in Chromium."""

import base64
import json
import re
import wave
from itertools import islice
from pathlib import Path

import pytest

from flashquiz import api
from flashquiz.deck.ask import variants
from flashquiz.errors import InputError
from flashquiz.render import tex_commands
from flashquiz.render.mathml import to_mathml
from tests.export.answering import CUT_OFF, press, verdicts, work_through

EXAMPLES = Path(__file__).parents[3] / "examples"
SUM = '- {q: "What is <<a>> plus <<b>>?", variables: {a: 1..90, b: 1..90}, answer: a + b, steps: [Count on.]}\n'
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


@pytest.fixture
def opened(chrome, write, tmp_path):
    """Exports a deck and opens its page, which may ask for nothing and raise nothing."""
    faults = []

    def opened(deck, *, width=360, scheme="light", **options):
        api.export_web(api.load(write(deck) if isinstance(deck, str) else deck), tmp_path / "page.html", **options)
        page = chrome.new_page(viewport={"width": width, "height": 640}, color_scheme=scheme, offline=True)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        page.wait_for_selector(".question")
        return page

    yield opened
    for context in chrome.contexts:
        context.close()
    assert faults == []


@pytest.mark.parametrize("deck", [Path("nlp"), Path("nlp-more"), EXAMPLES], ids=lambda path: path.name)
def test_every_card_fits_a_phone_and_every_problem_is_answered(opened, deck):
    page, plots = opened(deck, variants=1), 0
    for at, card in enumerate(each for each in api.load(deck) for _ in each.sides):
        page.evaluate("at => ask(course.items[at])", at)
        if card.generated:
            work_through(page, next(islice(variants(card, 0, card.deck.namespace), 1)))
        page.evaluate("document.querySelector('#actions button').click()")
        assert page.evaluate(CUT_OFF) == [], card.id
        assert not re.search(r"\\[a-z(\[]", page.inner_text("main")), card.id
        plots += page.locator("svg.plot:visible").count()
    assert plots >= 10 or deck != EXAMPLES


def test_the_course_is_under_a_megabyte_and_build_writes_it(run, tmp_path):
    assert "nlp.html" in run("build").stdout
    assert 100_000 < (tmp_path / "build" / "nlp.html").stat().st_size < 1_000_000


def test_it_is_worked_from_the_keyboard_with_new_numbers_and_a_tally(opened):
    page, seen = opened(SUM), set()
    for is_right in (True, False, True):
        a, b = map(int, re.findall(r"\d+", page.inner_text(".question")))
        seen.add((a, b))
        page.keyboard.press("Tab")
        if not is_right:
            page.keyboard.type("999\n")
            assert verdicts(page) == ["✗ Not right."]
            page.keyboard.press("Control+a")
        page.keyboard.type(f"{a + b}\n")
        assert verdicts(page) == ["✓ Right."]
        page.keyboard.press("Enter")
    assert (len(seen), page.inner_text("#score")) == (3, "2 of 3 right first time")
    for _ in range(12):
        seen.add(tuple(map(int, re.findall(r"\d+", page.inner_text(".question")))))
        press(page, "New numbers")
    assert len(seen) == 15


def test_concepts_are_revealed_chosen_or_typed(opened):
    page = opened("- cloze: A {{c1::bigram}} has two.")
    assert "bigram" not in page.inner_text("main")
    press(page, "Show answer")
    assert page.inner_text(".answer") == "bigram"
    press(page, "Not yet")
    assert page.inner_text("#score") == "0 of 1 right first time"

    page = opened("- {q: Even, choices: [1, 2, 3, 4], answer: [2, 4]}")
    for option, verdict in (("2", "✗ Not right."), ("4", "✓ Right.")):
        page.get_by_role("checkbox", name=option).check()
        press(page, "Check")
        assert verdicts(page) == [verdict]

    page = opened("- {q: Model, a: skip-gram, typed: true}")
    page.get_by_role("textbox").fill("the skipgram model")
    press(page, "Check")
    press(page, "I had it")
    assert page.inner_text("#score") == "1 of 1 right first time"


def test_topics_and_levels_narrow_what_is_asked(opened, write, tmp_path):
    write("title: C::Sums\ncards:\n" + SUM + "- {q: Sum word, a: total}", "course/1.yaml")
    write("title: C::Words\ncards:\n- {q: Other word, a: else}", "course/2.yaml")
    page = opened(tmp_path / "course", width=1000)

    def asked():
        return {(press(page, "Next"), page.inner_text(".question")[:5])[1] for _ in range(6)}

    assert asked() == {"What ", "Sum w", "Other"}
    page.get_by_label("Sums").check()
    assert asked() == {"What ", "Sum w"}
    page.get_by_label("Concepts").check()
    assert asked() == {"Sum w"}


def test_everything_has_a_name_for_a_screen_reader(opened):
    page = opened(
        "- {problem: cooccurrence, given: {text: [cats eat fish], window: 1, target: [cats, eat, fish]}, note: $x^2$}"
    )
    tree = page.locator("main").aria_snapshot()
    assert 'textbox "cats, eat"' in tree and 'columnheader "fish"' in tree and "heading" in tree
    assert not re.search(r"- (textbox|button|group)(:|$)", tree, re.MULTILINE)
    press(page, "Solution")
    assert page.locator("math msup").count() == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_by_day_and_night(opened, scheme):
    def luminance(colour):
        shares = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [share / 12.92 if share < 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    page = opened(SUM, scheme=scheme)
    names = ["paper", "desk", "panel", "ink", "faint", "accent", "right", "wrong"]
    colours = page.evaluate(
        "names => names.map(it => getComputedStyle(document.body).getPropertyValue('--' + it))", names
    )
    grounds, inks = [list(map(luminance, part)) for part in (colours[:3], colours[3:])]
    assert (grounds[0] > 0.5) == (scheme == "light")
    assert min(max(ink / ground, ground / ink) for ink in inks for ground in grounds) >= 4.5


def test_text_stays_text_and_pictures_come_along(opened, write):
    text = "</script><img src=x onerror=alert(1)> &amp; ${title} </title>"
    write(base64.b64decode(PIXEL), "dot.png")
    card = {"q": text + r" $\text{<img src=x>}$ ![a dot](dot.png)", "choices": [text, "b"], "a": "b"}
    page = opened(json.dumps({"title": text, "cards": [card]}))
    assert page.title() == page.inner_text("h1") == page.inner_text("h2") == text
    assert page.inner_text(".question").startswith(text) and text in page.inner_text(".options")
    assert page.eval_on_selector_all("img", "all => all.map(it => [it.alt, it.naturalWidth])") == [["a dot", 1]]


def test_every_symbol_that_prints_can_be_set():
    for name in (*tex_commands.SYMBOLS, *tex_commands.OPERATORS):
        assert "<math" in to_mathml(f"a \\{name} b", False)


def test_only_its_own_page_is_replaced(write, tmp_path):
    cards, mine = api.load(write(SUM)), write("<p>Mine</p>", "index.html")
    for _ in range(2):
        api.export_web(cards, tmp_path / "page.html")
    with pytest.raises(InputError, match="exists"):
        api.export_web(cards, mine)
    assert mine.read_text() == "<p>Mine</p>"


def test_a_sound_plays(opened, tmp_path):
    with wave.open(str(tmp_path / "hola.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(4000))
    page = opened("- {q: 'Say [sound:hola.wav]', a: hola}")
    page.wait_for_selector("audio[controls]")
    length = "it => it.readyState ? it.duration : new Promise(done => it.onloadedmetadata = () => done(it.duration))"
    assert page.eval_on_selector("audio", length) == 0.5
