"""`:edit` opens the card, and the sitting goes on with what was saved."""

import pytest


@pytest.fixture
def editor(tmp_path):
    """The environment of an editor called nano, which notes its arguments and runs this sed script on the file."""

    def editor(script):
        program = tmp_path / "my tools" / "nano"
        program.parent.mkdir(exist_ok=True)
        program.write_text(f'#!/bin/sh\necho "$@" >> arguments\nsed -i.bak \'{script}\' "$2"\n')
        program.chmod(0o755)
        return {"VISUAL": "", "EDITOR": f"'{program}'"}

    return editor


def test_the_mended_card_is_asked_and_recorded_under_its_id(terminal, cards, editor, log, tmp_path):
    deck = cards(2)
    quiz = terminal("quiz", deck, **editor("s/Q1?/Mended?/; s/A2/Better/")).see("Q1?").type(":edit\r")
    quiz.see("Mended?").type("\r").see("A1").type("3").see("Q2?").type("\r").see("Better").type("3").ends()
    assert (tmp_path / "arguments").read_text() == f"+4 {deck}\n"
    assert [row["card"] for row in log()] == ["k1", "k2"]


def test_a_deleted_card_is_not_asked(terminal, cards, editor, log):
    quiz = terminal("quiz", cards(3), **editor("/k[13]/d")).see("Q1?").type(":edit\r")
    assert "still to do" not in quiz.see("Q2?").type("\r").see("A2").type("3").ends()
    assert [row["card"] for row in log()] == ["k2"]


def test_a_broken_deck_is_reported_and_the_quiz_goes_on(terminal, cards, editor, log):
    quiz = terminal("quiz", cards(1), columns=200, **editor("s/a: A1/anser: A1/")).see("Q1?").type(":edit\r")
    quiz.see("deck.yaml:4").see("as they were").see("Q1?").type("\r").see("A1").type("3").ends()
    assert len(log()) == 1


def test_a_missing_editor_is_named(terminal, cards):
    quiz = terminal("quiz", cards(1), VISUAL="no-such-editor").see("Q1?").type(":edit\r")
    quiz.see('Cannot start "no-such-editor"').see("Q1?").type("\x03").ends()


def test_neither_the_bundled_course_nor_a_pipe_opens_an_editor(piped, cards):
    assert "part of flashquiz" in piped("quiz", lines=[":edit"])
    assert "part of flashquiz" in piped("practice", cards(1), "--kind", "bayes", lines=[":edit"])
    assert "needs a terminal" in piped("quiz", cards(1), lines=[":edit"])
