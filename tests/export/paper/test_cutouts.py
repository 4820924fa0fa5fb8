import re

import pytest

from flashquiz.errors import InputError
from flashquiz.export.paper.cutouts import write_cutouts


def centres(page):
    words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax=".*?">(\w+)<', page)
    return {word: ((float(left) + float(right)) / 2, float(top)) for left, top, right, word in words}


@pytest.mark.parametrize(("paper", "width"), [("a4", 595.3), ("letter", 612)])
def test_each_back_lies_behind_its_front(run, write, tmp_path, pages, paper, width):
    deck = write("".join(f"- {{q: front{it}, a: back{it}}}\n" for it in range(11)) + "- problem: cosine")
    assert "11 cards" in run("cutouts", deck, "--paper", paper).stdout
    path = tmp_path / "build/cutouts.pdf"
    assert len(pages(path)) == 4
    sides = [centres(page) for page in "".join(pages(path, "-bbox")).split("<page")[1:]]
    for number in range(11):
        front, back = sides[number // 8 * 2][f"front{number}"], sides[number // 8 * 2 + 1][f"back{number}"]
        assert back == pytest.approx((width - front[0], front[1]), abs=1)


def test_every_concept_of_the_course_fits_on_a_card(course, tmp_path, pages):
    count = write_cutouts(course, tmp_path / "cards.pdf")
    assert count >= sum(not card.generated for card in course)
    assert len(pages(tmp_path / "cards.pdf")) == 2 * -(-count // 8)


def test_a_pool_of_choices_is_cut_down_to_those_shown(deck, tmp_path, pages):
    write_cutouts(deck("- {q: A metal?, choices: [iron, wood, glass, wool], a: iron, show: 2}"), tmp_path / "cards.pdf")
    front, back = (re.findall("iron|wood|glass|wool", page) for page in pages(tmp_path / "cards.pdf"))
    assert len(front) == 2 and "iron" in front and back == ["iron"]


def test_a_card_that_cannot_fit_is_named(deck, tmp_path):
    cards = deck(f"- {{q: Short?, a: yes}}\n- {{id: essay, q: Long?, a: {'word ' * 2000}}}")
    with pytest.raises(InputError, match=r'deck.yaml:2: in the card "essay".*too long'):
        write_cutouts(cards, tmp_path / "cards.pdf")


def test_problems_alone_are_refused(deck, tmp_path):
    with pytest.raises(InputError, match="all problems"):
        write_cutouts(deck("- problem: cosine"), tmp_path / "cards.pdf")


def test_a_deck_is_never_written_over(run, write):
    deck = write("- {q: Short?, a: yes}")
    assert "ends in .pdf" in run("cutouts", deck, "--out", deck, status=1).stderr
    assert deck.read_text() == "- {q: Short?, a: yes}"
