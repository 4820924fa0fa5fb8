"""Answer boxes on the backend's cards, in Anki's own reviewer script."""

import re
from itertools import islice
from pathlib import Path

import pytest

from flashquiz.anki.guids import guid
from flashquiz.deck.ask import variants
from flashquiz.deck.load import load
from tests.export.answering import CUT_OFF, press, verdicts, work_through

V1 = Path(__file__).parents[2] / "fixtures" / "v1" / "anki"
TFIDF = """
    - problem: tfidf
      given:
        text: [cats chase cats, dogs chase mice, birds sing, cats nap]
        term: cats
        document: 1
        tf: log
        idf: log10
"""
MATRIX = (
    "- {problem: cooccurrence, given: {text: [cats eat fish], window: 1, context: symmetric, target: [cats, "
    "eat, fish]}}"
)


@pytest.fixture
def shown(anki, export, reviewer):
    def shown(deck, **options):
        anki.take(export(deck))
        (card,), screen = anki.cards(), reviewer(**options)
        screen.front(card)
        return card, screen

    return shown


def answer_each(cards, anki, screen):
    slips = 0
    for card in (card for card in cards if card.generated):
        (in_anki,) = anki.col.get_note(anki.col.db.scalar("SELECT id FROM notes WHERE guid = ?", guid(card))).cards()
        screen.front(in_anki)
        variant = int(screen.page.get_attribute(".flashquiz", "data-variant"))
        question = next(islice(variants(card, 0, card.deck.namespace), variant, None))
        slips += work_through(screen.page, question)
        screen.back(in_anki)
        screen.page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        screen.page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done), 30))")
        assert set(verdicts(screen.page)) == {"✓ Right."}
        assert screen.page.evaluate(CUT_OFF) == [], question.code
    return slips


def test_every_problem_of_the_course_is_answered_on_a_phone(course, reviewer):
    screen = reviewer(width=360, script="Date.now = () => Date.UTC(2030, 0, 1, 12)")
    assert answer_each(course.cards, course.anki, screen) >= 0.9 * sum(card.generated for card in course.cards)


def test_every_example_is_answered_on_a_phone(anki, export, reviewer):
    examples = Path(__file__).parents[3] / "examples"
    anki.take(export(examples, variants=2))
    assert answer_each(load([examples]), anki, reviewer(width=360)) > 10


def test_the_wrong_step_is_found_from_the_keyboard(shown):
    """By hand: tf = log(3) = 0.477, idf = log(4/2) = 0.301, and their product is 0.144."""
    _, screen = shown(TFIDF)
    page, keys = screen.page, screen.page.keyboard
    page.evaluate(
        "window.heard = []; for (const it of ['keydown', 'keyup']) document.addEventListener(it, "
        "e => heard.push(e.key))"
    )
    page.get_by_label("Weight").first.focus()
    page.locator("input[aria-label=Weight]").fill("0.096")
    keys.press("Enter")
    assert verdicts(page)[-1] == "✗ Not right."
    press(page, "Find the step")
    page.locator("input[aria-label=tf]").focus()
    keys.type("0.48\n0.201\n")
    assert [text.split("\n")[0] for text in verdicts(page)[-3:]] == [
        "✓ Right.",
        "✗ Not right.",
        "✗ Not right, but it may only follow from the error above.",
    ]
    press(page, "Show this step")
    assert "It is 0.301" in verdicts(page)[-2]
    assert page.evaluate("heard") == []


def test_a_step_that_does_not_rest_on_an_error_is_judged_by_itself(shown):
    """The count is 2 and tf is 0.477. The idf needs neither, and ln(4/2) is 0.693."""
    page = shown(TFIDF)[1].page
    press(page, "Step by step")
    for label, text in (("count", "5"), ("tf", "0.778"), ("idf", "0.693")):
        page.locator(f"input[aria-label={label}]").fill(text)
    press(page, "Check")
    _, tf, idf = filter(None, verdicts(page))
    assert "may only follow" in tf
    assert "follow" not in idf and "You took ln for idf" in idf


def test_hints_come_one_at_a_time_and_the_front_hides_the_answer(shown):
    _, screen = shown(TFIDF)
    assert "0.144" not in screen.text()
    screen.page.locator("input[aria-label=Weight]").press("?")
    assert screen.text(".hints").startswith("Formula and why it applies.")
    assert screen.page.locator(".hints mjx-container").first.bounding_box()["height"] > 10
    assert "0.477" not in screen.text()


@pytest.mark.parametrize("reload", [False, True])
def test_the_back_judges_what_was_typed_and_opens_the_solution_after_a_miss(shown, reload):
    card, screen = shown(TFIDF, reload=reload)
    screen.back(card)
    assert (screen.count(".boxes"), screen.count("details"), screen.count("details[open]")) == (0, 2, 0)
    screen.front(card)
    screen.page.locator("input[aria-label=Weight]").fill("0.331")  # 0.477 ln(2)
    screen.back(card)
    assert "You took ln for idf" in verdicts(screen.page)[-1]
    assert "0.3010" in screen.text("details[open]")


def test_wrong_cells_are_marked_and_empty_counts_are_0(shown):
    _, screen = shown(MATRIX)
    for cell, count in {"cats, eat": "1", "eat, cats": "1", "eat, fish": "2", "fish, eat": "1"}.items():
        screen.page.get_by_label(cell).fill(count)
    press(screen.page, "Check")
    assert "8 of 9 cells are right" in verdicts(screen.page)[-1]
    assert screen.page.get_attribute("[aria-invalid=true]", "aria-label") == "eat, fish"


def test_with_no_script_the_card_is_a_question_and_an_answer(shown):
    card, screen = shown(TFIDF)
    front, back = (
        re.sub("<script>.*?</script>", "", side, flags=re.DOTALL) for side in (card.question(), card.answer())
    )
    screen.show(front)
    assert screen.text() == screen.text(".question")
    screen.show(back, back=True)
    assert "Step 1." in screen.text() and "0.144" in screen.text(".answer")


def test_advice_stays_text(shown):
    say = r"<img src=x onerror=alert(1)> </template> {{Question}} [sound:x.mp3] [[type:Answer]] \\(x\\)"
    card, screen = shown(
        f"- {{q: Find <<n>>, variables: {{n: [4]}}, answer: n, mistakes: [{{answer: n + 1, say: '{say}'}}]}}"
    )
    screen.page.locator(".boxes input").fill("5")
    press(screen.page, "Check")
    assert verdicts(screen.page)[0].endswith(say.replace("\\\\", "\\"))
    assert not screen.count(".flashquiz img") and not card.question_av_tags()


def test_notes_from_release_1_work_in_the_new_templates(anki, export, reviewer):
    anki.take(V1 / "deck.apkg")
    anki.take(export("- {q: Another deck, a: brings the templates}"))
    anki.col.models._clear_cache()
    (recipe,), (typed,), screen = anki.cards("times"), anki.cards("word2vec"), reviewer()
    assert "answerBoxes" in typed.answer() and not recipe.note()["Spare 1"]
    screen.front(recipe)
    a, b = map(int, re.findall(r"\d+", screen.text()))
    screen.back(recipe)
    assert screen.text(".answer") == str(a * b)
    screen.back(typed, "sg")
    assert screen.text(".typing") == "✓ Right: sg"


def test_a_typed_card_follows_an_edit_made_in_anki(anki, shown):
    card, screen = shown("- {q: Half, a: '0.5', typed: true}")
    note = card.note()
    note["Typed"] = "0.25"
    anki.col.update_note(note)
    for typed, is_right in (("¼", True), ("0.5", False)):
        screen.back(anki.cards()[0], typed)
        assert ("Right" in screen.text()) == is_right
