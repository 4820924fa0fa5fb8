from collections import Counter

import pytest

from flashquiz.export.paper.choose import choose
from flashquiz.export.paper.images import Images
from flashquiz.export.paper.versions import Dealer

THREE_PROBLEMS = """
    - question: What is twice <<n>>?
      variables: {n: 11..13}
      answer: 2 * n
"""


def sheets_of(cards, count, versions, tell=pytest.fail):
    return Dealer(choose(cards, count, 1), 1, Images(), is_fair=versions > 1).numbered(versions, tell)


@pytest.mark.parametrize("seed", range(8))
def test_a_sheet_mixes_concepts_and_problems_over_the_topics_from_easy_to_hard(course, seed):
    cards = [slot.card for slot in choose(course, 10, seed)]
    levels = [card.level or 0 for card in cards]
    assert levels == sorted(levels)
    assert levels.count(0) == 5
    assert len(set(levels)) >= 3
    assert len({card.id for card in cards}) == 10
    assert len({card.deck.title for card in cards}) >= 8


def test_versions_ask_the_same_cards_and_share_no_problem(course):
    sheets = sheets_of(course, 20, 30)
    assert len({tuple((item.card.id, item.marks) for item in sheet) for sheet in sheets}) == 1
    prompts = [item.question.prompt for sheet in sheets for item in sheet if item.card.generated]
    assert len(set(prompts)) == len(prompts) == 300


def test_choices_are_shuffled_and_the_right_one_follows(deck):
    sheets = sheets_of(deck("- {q: Pick, choices: [right, x, y, z], a: right}"), 1, 30)
    choices = [sheet[0].question.answers[0] for sheet in sheets]
    assert {choice.options[min(choice.value)][0].text for choice in choices} == {"right"}
    assert {min(choice.value) for choice in choices} == {0, 1, 2, 3}


def test_too_few_problems_are_shared_evenly_and_that_is_said(deck):
    told = []
    sheets = sheets_of(deck(THREE_PROBLEMS), 1, 6, told.append)
    assert Counter(sheet[0].question.answers[0].value for sheet in sheets) == {22: 2, 24: 2, 26: 2}
    assert len(told) == 1
    assert "deck.yaml:1: this card gave only 3 different problems" in told[0]


def test_no_sheet_holds_a_problem_twice(deck):
    cards = deck(THREE_PROBLEMS + THREE_PROBLEMS.replace("- q", "- id: again\n      q"))
    for sheet in sheets_of(cards, 5, 4, lambda message: None):
        assert sorted(item.question.answers[0].value for item in sheet) == [22, 24, 26]


def test_problems_repeat_to_fill_a_sheet_and_written_cards_give_one_side_each(deck):
    cards = deck("""
        - {q: chien, a: dog, reverse: true}
        - cloze: "{{c1::One}} and {{c2::two}}"
        - problem: cosine
    """)
    assert Counter(slot.card.type for slot in choose(cards, 8, 1)) == {"basic": 1, "cloze": 1, "problem": 6}


def test_a_question_that_gives_away_another_is_avoided(deck):
    cards = deck("""
        - {id: name, q: Which model predicts the context?, a: the skip-gram}
        - {id: use, q: What does Skip-gram take as input?, a: one word}
        - {id: other, q: What is a type?, a: a distinct word}
    """)
    chosen = {frozenset(slot.card.id for slot in choose(cards, 2, seed)) for seed in range(20)}
    assert chosen == {frozenset({"name", "other"}), frozenset({"use", "other"})}
    assert len(choose(cards, 3, 1)) == 3


def test_two_questions_on_one_fact_are_avoided(deck):
    cards = deck("""
        - {q: "With equal windows on both sides, is the matrix its own transpose?", a: "yes"}
        - {q: "Why does a window equal on both sides give a symmetric matrix?", a: Nearness is mutual.}
        - {id: other, q: What is a type?, a: a distinct word}
    """)
    assert all("other" in {slot.card.id for slot in choose(cards, 2, seed)} for seed in range(20))


def test_every_version_asks_for_the_same_model(deck):
    sheets = sheets_of(deck("- {problem: training-pairs, level: 3}"), 1, 30)
    assert len({sheet[0].question.given["model"] for sheet in sheets}) == 1
    assert len({sheet[0].question.prompt for sheet in sheets}) == 30
