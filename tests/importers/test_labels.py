import pytest

TWO = [("What is a stem?", "The root."), ("Why?", "Because.")]


@pytest.mark.parametrize(
    "shape",
    [
        "Question: {q}\nAnswer: {a}\n",
        "Q: {q}\nA: {a}\n\n",
        "q:{q}\na:{a}\n",
        "  QUESTION :  {q}  \n  ANSWER :  {a}  \n",
        "Question\xa0{n}:\xa0{q}\nAnswer\xa0{n}:\xa0{a}\n",
        "Question {n}\n\n{q}\n\nAnswer {n}\n\n{a}\n\n",
        "Question\n{q}\nAnswer\n{a}\n",
        "Question #{n} - {q}\nAnswer - {a}\n",
        "Q{n}. {q}\nA{n}. {a}\n",
        "Q.{n} {q}\nAns. {a}\n",
        "Q{n}) {q}\nA) {a}\n",
        "Q. {q}\nA. {a}\n",
        "{n}. Q: {q}\n   A: {a}\n",
        "- Q: {q}\n  - A: {a}\n",
        "**Question:** {q}\n**Answer:** {a}\n",
        "**Question {n}**: {q}\n\n**Answer**: {a}\n\n---\n\n",
        "**Q{n}. {q}**\n\n**Answer.** {a}\n\n",
        "### Question {n}\n{q}\n### Answer\n{a}\n",
        "## Q: {q}\n\nA: {a}\n\n",
        "Question {q}\nAnswer: {a}\n",
        "Question: {q}\nAnswer {a}\n",
        "Question {q}\nAnswer {a}\n",
        "Q {q}\nA: {a}\n",
        "Q: {q}\nA {a}\n",
        "Q: {q} A: {a}\n",
        "Q: {q}\tA: {a}\n",
        "Front: {q}\nBack: {a}\n",
        "{n}. {q}\nAnswer: {a}\n\n",
        "### {q}\n\n**Answer:** {a}\n\n",
        "{q}\nA: {a}\n",
    ],
)
def test_every_way_of_labelling_gives_the_same_cards(imported, shape):
    text = "".join(shape.format(n=n, q=q, a=a) for n, (q, a) in enumerate(TWO, 1))
    assert imported(text).pairs == TWO


@pytest.mark.parametrize(
    "answer",
    [
        "Two tasks.\nQuestion answering is one.\nA parser is another.",
        "See below.\n\nQuestion 3 shows it.\nAnswer extraction too.",
        "Here:\nC:\\Users\\me",
        "Three:\nA: one\nB: two\nC: three",
        "Code:\n```\nQ: not a card\n\nA: nor this\n```",
        "```python\nQ: int = 1\n\n# a comment\n```",
        "So\n$$\nQ: x\n$$",
        "def f():\n\xa0\xa0\xa0\xa0return 1",
        "Text.\n\n#### Example\n\nMore.",
    ],
)
def test_what_only_looks_like_a_label_stays_in_the_answer(imported, answer):
    result = imported(f"Q: First?\nA: {answer}\n\nQ: Second?\nA: Yes\n")
    assert result.pairs == [("First?", answer), ("Second?", "Yes")]


def test_a_question_may_start_with_a_or_answer(imported):
    result = imported("Question 1\nA stem?\nAnswer 1\nA root\nQuestion 2\nAnswer this.\nAnswer 2\nNo\n")
    assert result.pairs == [("A stem?", "A root"), ("Answer this.", "No")]


def test_a_bare_a_before_a_small_letter_is_kept_and_reported(imported):
    result = imported("Q: What is it?\nA pair of words\n")
    assert result.pairs == [("What is it?", "A pair of words")]
    assert [remark.line for remark in result.report.remarks] == [2]


def test_answers_listed_at_the_end_are_matched_by_number(imported):
    result = imported("Q1: One?\nQ2: Two?\nQ3: Three?\n\n## Answers\n\nA2: 2\nA1: 1\n")
    assert result.pairs == [("One?", "1"), ("Two?", "2")]
    assert result.skipped == [3]


def test_halves_of_cards_are_skipped_with_their_lines(imported):
    result = imported("Q: Alone?\n\nQ: Whole?\nA: Yes\n\nAnswer: orphan\n\nQ:\nA: unasked\nQ: Later?\nA: TBD\n")
    assert result.pairs == [("Whole?", "Yes")]
    assert sorted(result.skipped) == [1, 6, 8, 10]


def test_stray_dollars_and_fences_hide_no_labels(imported):
    result = imported("Q: Cost in $?\nA: 5$\nQ: Fence?\nA: a\n```\nQ: Next?\nA: b\n```python\nx\n```\n", "n.md")
    assert [question for question, _ in result.pairs] == ["Cost in $?", "Fence?", "Next?"]


def test_clozes_in_brackets(imported):
    result = imported("C: [Zipf] gives $f[r]$ as [$k/r$], see [this](https://a.org).\n\nC: No gap.\n")
    assert result.cards[0].question == "{{c1::Zipf}} gives $f[r]$ as {{c2::$k/r$}}, see [this](https://a.org)."
    assert result.skipped == [3]


def test_a_gap_in_a_question_makes_a_cloze(imported):
    (card,) = imported("Q: A {{c1::bigram}} has two words\nA: See chapter 3\n").cards
    assert (card.type, card.note) == ("cloze", "See chapter 3")


def test_headed_working_goes_on_the_back(imported):
    (card,) = imported("**Question. Add 2 and 2.**\n\n#### Step 1\n\nIt is 4.\n\n**Answer.** 4\n").cards
    assert (card.question, card.answer, card.note) == ("Add 2 and 2.", "4", "#### Step 1\n\nIt is 4.")


def test_headings_front_matter_and_comments_stay_out_of_cards(imported):
    result = imported(
        '---\nname = "Words"\n---\n## Week 1\nQ: a?\nA: b\n\n<!-- later\nQ: hidden? -->\n\n'
        "## Week 2\n\nAn aside.\n\nQ: c?\nA: d\n"
    )
    assert result.pairs == [("a?", "b"), ("c?", "d")]
    assert (result.tags, result.cards[0].deck.title) == ([("week-1",), ("week-2",)], "Words")
    assert result.report.unread == [13]


def test_a_last_answer_that_runs_on_is_pointed_out(imported):
    notes = "Q: a?\nA: b\nQ: c?\nA: d\n\n{}" + "Other notes.\n" * 20
    assert [remark.line for remark in imported(notes.format(""), anyway=True).report.remarks] == [3]
    assert imported(notes.format("---\n"), anyway=True).pairs == [("a?", "b"), ("c?", "d")]


@pytest.mark.parametrize("key", ["B", "b)", "B) Rome", "rome", "**B**"])
def test_lettered_options_become_multiple_choice(imported, key):
    (card,) = imported(f"1. Capital of Italy?\nA) Paris\nB) Rome\nC) Oslo\nAnswer: {key}\n").cards
    assert (card.question, card.answer) == ("Capital of Italy?", "Rome")
    assert card.content.choices == ("Paris", "Rome", "Oslo")


def test_options_that_depend_on_their_order_are_not_shuffled(imported):
    (card,) = imported("Q: Which?\na) One\nb) Two\nc) All of the above\nAnswer: c\n").cards
    assert card.type == "basic"


def test_an_unanswered_question_does_not_swallow_one_with_no_colon(imported):
    result = imported("Q: one?\n\nQuestion define two\nAnswer: 2\n")
    assert (result.pairs, result.skipped) == ([("define two", "2")], [1])


def test_a_card_in_another_form_is_not_swallowed_in_silence(imported):
    result = imported("Q: Kw?\nA: 1e-14\n\nWhat is power?\nIV\n\nion :: charged atom\n\nQ: pH?\nA: 7\n\nQ: Ka?\nA: x\n")
    assert [remark.line for remark in result.report.remarks] == [4, 7]
