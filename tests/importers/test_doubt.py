"""A wrong guess writes nothing, and says what the file looks like."""

import pytest

from flashquiz.errors import InputError
from flashquiz.importers import doubt
from flashquiz.importers.forms import logseq

PROSE = "The lecture went on to discuss many other matters at some length, and nobody asked a thing.\n"
WRONG = {
    "in no card.*prose": PROSE * 6 + "\nstem :: a root\nlemma :: a base form\nA :: b\nC :: d\nE :: f\nG :: h\nI :: j\n",
    "swallow": "## Words?\n" + "".join(f"Word number {n}, which is long?\nIts meaning.\n~~\n" for n in range(20)),
    "whole sections": "".join(f"## Lecture {n}\n{PROSE * 9}\n" for n in range(4)),
    "Org.*pandoc --from org": "".join(f"Q: Word {n}\n:PROPERTIES:\n:ID: {n}\n:END:\nA: b\n" for n in range(3)),
    "LaTeX": "".join(f"Q: \\textbf{{Word {n}}}\nA: \\begin{{itemize}} \\item b \\end{{itemize}}\n" for n in range(3)),
    "JSON": '[\n{"front": "a", "back": "b"},\n{"front": "c", "back": "d"},\n{"front": "e", "back": "f"}\n]\n',
    "one cell": "#separator:tab\n" + "".join(f"word {n}\tits sense, which is this\n{PROSE[:30]}\n" for n in range(9)),
    'would ask "Who is it': "".join(f"## Who is it?\nNumber {n}\n" for n in range(5)),
}


@pytest.mark.parametrize("said", WRONG)
def test_it_is_refused_with_a_reason(imported, tmp_path, said):
    with pytest.raises(InputError, match=f"(?s){said}"):
        imported(WRONG[said])
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_the_user_has_the_last_word(imported):
    assert len(imported(WRONG["whole sections"], anyway=True).cards) == 4


def test_markup_in_code_or_in_one_card_of_many_is_no_wrong_guess(imported):
    result = imported("Q: End?\nA: `</div>`\nQ: Key?\nA: {{Front}}\nQ: a?\nA: b\nQ: c?\nA: d\n")
    assert [remark.line for remark in result.report.remarks] == [3]


def test_the_report_shows_the_ends_and_quotes_what_is_left(run, write):
    write("Revise these.\n\nQ: One?\nA: 1\nQ: Two?\nA: 2\nQ: Three?\nA: 3\n\n---\nAsk Sam about\nthe rest.\n", "n.txt")
    result = run("import", "n.txt")
    assert result.stdout.splitlines()[1:3] == ["  first: One?  →  1", "  last:  Three?  →  3"]
    assert result.stderr.splitlines() == [
        'n.txt:1: in no card: "Revise these."',
        'n.txt:11: in no card, to line 12: "Ask Sam about the rest."',
    ]


@pytest.mark.parametrize("mark", [":END:", "  collapsed::", '  "a",', "  - Q #card", "  card-repeats::"])
def test_no_mark_is_sought_across_empty_lines(mark):
    """A pattern that did so would go over a long run of them from each one, and take minutes."""
    patterns = (*(markup.marks for markup in doubt.MARKUPS), logseq.MARKS)
    found = [match[0] for pattern in patterns for match in pattern.finditer(f"\n\n\n{mark}")]
    assert found and not any("\n" in text for text in found)
