"""`--steps` asks every checkpoint, and carries an error forward."""

TFIDF = """
- problem: tfidf
  level: 2
  given:
    text: [cats chase mice and cats chase birds, dogs chase cats, birds eat seeds, mice eat cheese]
    term: cats
    document: 1
    tf: log
    idf: log10
"""


def test_a_wrong_step_is_found_and_the_rest_is_credited(terminal, write, log):
    quiz = terminal("quiz", write(TFIDF), "--steps").see("count").type("2\r").see("✓").see("df").type("3\r")
    quiz.see("✗ The answer is 2.").see("Likely cause: You counted occurrences")
    assert [(row["grade"], row["slip"]) for row in log()] == [("1", "occurrences-as-df")]
    quiz.type(":skip\r").see("saved already").type("0.477\r").see("idf").type("0.125\r").see("That follows")
    quiz.see("Weight").type("0.060\r").see("4 of 5 marks. The first wrong step was df.").see("s shows the solution")
    quiz.type("s").see("Step 1.").see("Enter goes on").type("\x03").ends()
    assert [row["event"] for row in log()] == ["review", "undo", "review"]  # amended with the later steps


def test_right_steps_count_as_good_and_with_a_hint_as_hard(piped, write, log):
    steps = ["2", "two", "2", "log(3)", "0.30", "0.14", "0.144"]
    output = piped("practice", write(TFIDF), "--steps", "--limit", 2, lines=[*steps, "2", ":hint", *steps[2:]])
    assert output.count("In how many of the documents") == 1 and output.count("needs more digits") == 2
    assert [row["grade"] for row in log()] == ["3", "2"]


def test_giving_up_is_one_miss(piped, write, log):
    assert "Answer." in piped("quiz", write(TFIDF), "--steps", lines=["1", ":answer"])
    assert [row["grade"] for row in log()] == ["1"]


def test_written_cards_are_asked_as_ever(piped, cards, log):
    piped("quiz", cards(1), "--steps", lines=["", "4"])
    assert [row["grade"] for row in log()] == ["4"]


def test_a_wrong_step_shows_its_working_and_not_the_next_steps(piped, write):
    deck = write("- {problem: cosine, given: {vector: ['1,2,2', '8,6,0']}}")
    after = piped("practice", deck, "--steps", lines=["20", "9"]).partition("✗")[2]
    assert "1² + 2² + 2²" in after and "8²" not in after


def test_working_is_found_whether_it_is_printed_before_or_after_its_value(piped, write):
    output = piped("practice", write(TFIDF), "--steps", lines=["2", "3", "0.477", "0.125", "77"])
    _, df, weight = output.split("✗ The answer")
    assert "df = 2" in df and "Multiply." in weight
