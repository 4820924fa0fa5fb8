"""The backend's cards, shown by Anki's own reviewer script in Chromium."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

SUM = """
    - question: What is $<<a>> + <<b>>$, or <<a>> plus <<b>>?
      variables: {a: 1..500, b: 1..500}
      answer: a + b
      steps: ["Start from <<a>>."]
      mistakes: [{answer: a - b, say: That is the difference.}]
      require: [a > b]
      note: It ends with <<b>>.
"""
PLAIN_SUM = SUM.replace("$<<a>> + <<b>>$, or ", "")  # reloading MathJax for every side is slow
BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("denied", "SecurityError") }});"""
FORGETFUL = "sessionStorage.clear();"
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") };'


@pytest.fixture
def cards(anki, export):
    def cards(deck, **options):
        anki.take(export(deck, **options))
        return anki.cards()

    return cards


def review(screen, card):
    """The sum on the front, once the back has been checked against it."""
    screen.front(card)
    asked = screen.text(".question")
    a, b = map(int, re.search(r"(\d+) plus (\d+)", asked).groups())
    assert screen.text().split() == [*asked.split(), "Your", "answer", "Check", "Hint"]
    screen.back(card)
    assert screen.text(".question") == asked
    mistake = f"Common wrong answers. {a - b}: That is the difference."
    solution = f"{a + b} Step 1. Start from {a}. {mistake} It ends with {b}."
    assert screen.text(".solution").split() == solution.split()
    return a, b


@pytest.mark.parametrize("script", ["", BLOCKED], ids=["storage", "blocked"])
def test_in_one_page_the_whole_pool_comes_before_any_repeat(cards, reviewer, script):
    (card,) = cards(SUM)
    screen = reviewer(script=script)
    seen = [review(screen, card) for _ in range(31)]
    assert len(set(seen[:30])) == 30
    assert seen[30] != seen[29]
    assert screen.count("mjx-container") == 1  # the variant was in place before Anki typeset the card


@pytest.mark.parametrize("script", ["", FORGETFUL], ids=["storage", "local storage alone"])
def test_with_a_page_per_side_the_whole_pool_comes_before_any_repeat(cards, reviewer, script):
    (card,) = cards(PLAIN_SUM, variants=5)
    screen = reviewer(reload=True, script=script)
    seen = [review(screen, card) for _ in range(6)]
    assert len(set(seen[:5])) == 5
    assert seen[5] != seen[4]


def test_with_no_memory_at_all_the_sides_agree_and_the_day_picks(cards, reviewer):
    (card,) = cards(PLAIN_SUM, variants=5)
    screen = reviewer(reload=True, script=BLOCKED)
    seen = []
    for day in (1, 1, 2, 3, 4, 5):
        screen.page.clock.set_fixed_time(f"2030-01-0{day}T12:00:00")
        seen.append(review(screen, card))
    assert seen[0] == seen[1]
    assert all(one != other for one, other in pairwise(seen[1:]))


SHOWINGS = """([front, back, days]) => days.map(([day, times]) => {
    Date.now = () => Date.UTC(2030, 0, 1 + day, 12);
    Object.keys(window).filter(key => key.startsWith("flashquiz:")).forEach(key => delete window[key]);
    const show = html => qa.replaceChildren(document.createRange().createContextualFragment(html));
    return Array.from({length: times}, () => (show(front), show(back), qa.querySelector(".question").textContent));
})"""


def test_in_a_client_that_forgets_no_pattern_brings_a_variant_back_early(cards, reviewer):
    (card,) = cards(PLAIN_SUM)
    screen = reviewer(script=BLOCKED)
    days = screen.page.evaluate(SHOWINGS, [card.question(), card.answer(), [[day, 2] for day in range(200)]])
    for day, (first, second) in enumerate(days[:-15]):
        assert first != second
        assert first not in [later[0] for later in days[day + 1 : day + 16]]
        assert second not in [later[0] for later in days[day + 1 : day + 9]]
    for gap in (7, 15, 27, 30, 60):
        assert sum(one[0] == other[0] for one, other in zip(days, days[gap:], strict=False)) < 0.6 * len(days)
    assert len({first for first, _ in days[::30]}) > 3


def test_the_sides_agree_when_storage_fills_up(cards, reviewer):
    (card,) = cards(PLAIN_SUM)
    screen = reviewer(reload=True)
    before = review(screen, card)
    screen.page.add_init_script(FULL)
    assert review(screen, card) == before  # the day's variant


def test_redrawing_and_other_cards_do_not_use_up_a_turn(cards, reviewer):
    card, other = cards(PLAIN_SUM + PLAIN_SUM.replace("What is", "Find"), variants=2)
    screen = reviewer()
    screen.front(card)
    asked = screen.text()
    review(screen, other)
    first = review(screen, card)
    assert "{} plus {}".format(*first) in asked
    screen.back(card)
    assert review(screen, card) != first


def test_without_scripts_the_first_variant_shows(cards, reviewer):
    (card,) = cards(PLAIN_SUM)
    screen = reviewer()
    screen.show(re.sub("<script>.*?</script>", "", card.answer(), flags=re.DOTALL), back=True)
    a, b = map(int, re.findall(r"\d+", card.note()["Question"]))
    assert screen.text().startswith(f"What is {a} plus {b}?")
    assert (screen.text(".answer"), screen.text().count("plus")) == (str(a + b), 1)


def test_choices_move_about_and_only_the_back_marks_them(cards, reviewer):
    (card,) = cards("- {question: Which are even?, choices: [1, 2, 3, 4], answer: [2, 4]}")
    screen, places = reviewer(), set()
    looks = """choices => choices.map(choice => [choice.innerText,
        getComputedStyle(choice, '::before').content + getComputedStyle(choice).backgroundColor])"""
    screen.page.clock.set_fixed_time("2030-01-01T12:00:00")
    for _ in range(16):
        screen.front(card)
        front = dict(screen.page.eval_on_selector_all(".choices li", looks))
        screen.back(card)
        back = dict(screen.page.eval_on_selector_all(".choices li", looks))
        assert list(front) == list(back)
        assert len(set(front.values())) == 1
        assert sorted(text for text, look in back.items() if "✓" in look) == ["2", "4"]
        places.add(list(front).index("2"))
    assert places == {0, 1, 2, 3}
    assert "Choose all that apply" in screen.text()


TYPED = {
    ("skip-gram", "SG", "<s> & co"): {
        True: ["skip-gram", "Skip Gram.", "skipgram", "sg", "<S> &co"],
        False: ["skip", "skip-grams", "cbow", "s"],
    },
    ("0.5",): {True: ["0.50", ".5", "1/2", "50%", "0,5", "5e-1"], False: ["0.51", "5", "-0.5", "05", "5e1"]},
    ("-12", "minus 1 2"): {True: ["−12", "-12.0", "-24/2"], False: ["12", "-1 2", "minus 12"]},
    ("Co",): {True: ["Co", "Co."], False: ["CO", "co"]},
    ("mW", "ls -l"): {True: ["mW", "ls  -l"], False: ["MW", "ls l", "ls -L"]},
    ("1000",): {True: ["1e3", "1,000", "10^3"], False: ["1"]},
    ("Straße", "é"): {True: ["STRASSE", "É"], False: ["e"]},
}


def test_a_typed_answer_is_judged_as_in_the_quiz(cards, reviewer):
    deck = [{"question": "Type it", "answer": answer, "accept": others} for answer, *others in TYPED]
    screen = reviewer()
    for card, ((answer, *others), replies) in zip(
        cards(json.dumps(deck, ensure_ascii=False)), TYPED.items(), strict=True
    ):
        screen.front(card)
        assert (screen.text(), screen.count("input#typeans")) == ("Type it", 1)
        for reply in replies[True] + replies[False]:
            right = reply in replies[True]
            screen.back(card, reply)
            assert (screen.text(".typing") == f"✓ Right: {reply}") == right, reply
            assert right or all(other in screen.text(".accepted") for other in others)
        screen.back(card)
        assert "Right" not in screen.text()
        assert screen.text(".answer") == answer


def test_a_reverse_card_swaps_the_sides(cards, reviewer):
    _, card = cards("- {question: el gato, answer: the cat, note: masculine, typed: true, reverse: true}")
    screen = reviewer()
    screen.front(card)
    assert (screen.text(), screen.count("input")) == ("the cat", 0)
    screen.back(card)
    assert screen.text().split() == ["the", "cat", "el", "gato", "masculine"]


LITERAL = [
    "Pad with <s> and </s>; rare words become <UNK>.",
    "<script>document.body.remove()</script> <img src=x onerror=alert(1)> &amp;",
    "{{Front}} {{#Key}} {{FrontSide}} [[type:Answer]]",
    "[sound:x.mp3] [anki:tts lang=en_US]x[/anki:tts] [latex]x[/latex]",
    "It costs $5 and $10",
    "[click](javascript:alert(1))",
]
ESCAPED = {
    r"[\$]x[/\$]": "[$]x[/$]",
    r"\\(x\\) \\[y\\]": r"\(x\) \[y\]",
    r"`\(x\) a::b }}`": r"\(x\) a::b }}",
}


def test_text_stays_text(cards, reviewer, anki):
    shown = {text: text for text in LITERAL} | ESCAPED
    deck = "".join(
        f"- question: |\n    {text}\n  answer: |\n    {text}\n  note: $x$\n"
        f"- cloze: |\n    {text} {{{{c1::gap}}}}\n  note: $x$\n"
        for text in shown
    )
    screen, found = reviewer(), iter(cards(deck))
    for expected, basic, cloze in zip(shown.values(), found, found, strict=True):
        screen.back(basic)
        assert screen.text(".question") == screen.text(".answer") == expected
        assert (screen.count(".flashquiz :is(a, s, img, script)"), screen.count("mjx-container")) == (0, 1)
        screen.back(cloze)
        assert screen.text(".question") == f"{expected} gap"
        assert not basic.answer_av_tags() + cloze.answer_av_tags()
    anki.assert_clean()


def test_maths_cannot_make_a_link(cards, reviewer):
    (card,) = cards(r"- {q: '$\href{javascript:alert(1)}{x} \mmlToken{mi}[href=javascript]{y}$', a: $a<b$}")
    screen = reviewer()
    screen.back(card)
    assert (screen.count("mjx-container"), screen.count(".flashquiz [href]")) == (2, 0)
    assert screen.page.text_content(".answer math") == "a<b"


# The characters of each card's front, then of the back, with maths as MathJax read it.
CLOZES = {
    r"Use {{c1::`dplyr::filter`}}.": ["Use[...].", "Usedplyr::filter."],
    r"{{c1::a set {a}}} {{c2::b::a hint}}": ["[...]b", "aset{a}[ahint]", "aset{a}b"],
    r"{{c1::byte {{c2::**pair**}} code}}": ["[...]", "byte[...]code", "bytepaircode"],
    r"By {{c1::$\frac{q}{\sqrt{d^{2}}}$}}.": ["By[...].", "Byqd2."],
    r"$a<{{c1::\frac{b}{c}}} + {{c2::d::the rest}}$": ["a<[...]+d", "a<bc+[therest]", "a<bc+d"],
    r"$\sqrt{{c1::x}} y^{{c2::10}}$": ["[...]y10", "xy[...]", "xy10"],
    r"$\begin{matrix}a\\{{c1::\pi}}r\end{matrix}$": ["a[...]r", "aπr"],
    r"`f({{c1::x[0]}})`": ["f([...])", "f(x[0])"],
}


def test_clozes_hide_their_gap_and_show_the_others(cards, reviewer):
    screen, found = reviewer(), iter(cards("".join(f"- cloze: |\n    {text}\n" for text in CLOZES)))

    def characters():
        assert not screen.tex_faults()
        return "".join(screen.page.text_content(".question").split())

    for *fronts, back in CLOZES.values():
        for front, card in zip(fronts, found, strict=False):
            screen.front(card)
            assert characters() == front
            screen.back(card)
            assert characters() == back


def test_bad_maths_would_be_noticed(reviewer):
    screen = reviewer()
    screen.show(r"\(x\) \(x^2^3\) \(\nosuch\) \(\frac{a\)")
    assert len(screen.faults()) == 3


def test_on_a_phone_wide_maths_wraps_and_a_wide_table_goes_on_below(cards, reviewer):
    terms = [f"w_{number}" for number in range(30)]
    lines = [f"so ${'+'.join(terms)}$", f"$${'+'.join(terms)}$$", "x" * 200, "```", " ".join(terms), "```"]
    lines += ["|word" * 20 + "|", "|-" * 20 + "|", "|1" * 20 + "|"]
    (card,) = cards("- answer: $P(w|c)$\n  question: |\n" + "".join(f"    {line}\n" for line in lines))
    screen = reviewer(width=360)
    screen.back(card)
    assert not screen.overflows()
    assert screen.scrolling() == ["PRE"]
    assert (screen.count("th"), screen.count("td")) == (20, 20)


def test_every_card_of_the_course_is_typeset_and_fits_a_phone(course, reviewer):
    screen = reviewer(width=360)
    for card in course.anki.cards():
        for show in (screen.front, screen.back) if "Text" in card.note() else (screen.back,):
            show(card)
            assert screen.faults() == [], card.note().fields[0]


def test_every_formula_of_every_variant_is_typeset(course, reviewer):
    fields = "".join(field for note in course.anki.notes("tag:problem::*") for field in note.fields)
    formulas = set(re.findall(r"\\\(.*?\\\)|\\\[.*?\\\]", fields, re.DOTALL))
    screen = reviewer()
    screen.show(" ".join(formulas))
    assert screen.count("mjx-container") == len(formulas) > 0
    assert screen.tex_faults() == []


def test_every_example_is_typeset_and_fits_a_phone(anki, cards, reviewer):
    screen, plots = reviewer(width=360), 0
    for card in cards(Path(__file__).parents[3] / "examples", variants=3):
        screen.back(card)
        assert screen.faults() == [], card.note().fields[0]
        plots += screen.count("svg.plot")
    assert plots >= 10
    anki.assert_clean()


@pytest.mark.parametrize(("night", "is_light"), [(False, False), (True, True)])
def test_a_plot_is_drawn_to_scale_by_day_and_night(cards, reviewer, night, is_light):
    (card,) = cards("""- {q: '<<bars(["<b>", "two"], [n, 3 * n], x="{{cats}}")>>', variables: {n: [2]}, answer: n}""")
    screen = reviewer(width=360, night=night)
    screen.front(card)
    labels = screen.page.locator("svg.plot text")
    across = {it.text_content(): (box := it.bounding_box())["x"] + box["width"] / 2 for it in labels.all()}
    bars = screen.page.locator("svg.plot .data path").first
    assert {"<b>", "two", "{{cats}}"} <= across.keys()
    assert bars.bounding_box()["x"] + bars.bounding_box()["width"] == pytest.approx(across["6"], abs=3)
    red = int(re.search(r"\d+", bars.evaluate("it => getComputedStyle(it).stroke"))[0])
    assert (red > 128) == is_light


def test_a_card_with_a_pool_of_choices_shows_other_ones_next_time(cards, reviewer):
    (card,) = cards("- {q: A metal?, choices: [iron, wood, glass, wool, clay, silk, wax], a: iron, show: 3}")
    screen, seen = reviewer(), set()
    for _ in range(8):
        screen.front(card)
        shown = re.findall("iron|wood|glass|wool|clay|silk|wax", screen.text())
        assert len(shown) == 3 and "iron" in shown
        seen.update(shown)
        screen.back(card)
    assert len(seen) > 4


def test_all_of_the_above_stays_last(cards, reviewer):
    (card,) = cards("- {q: Metals?, choices: [Iron, Copper, Zinc, All of the above], a: All of the above}")
    screen = reviewer()
    for _ in range(8):
        screen.front(card)
        assert screen.text().endswith("All of the above")
        screen.back(card)
