"""A long deck is read in pieces, and must come out as PyYAML reads it whole."""

import pytest
import yaml

from flashquiz.deck.load import load
from flashquiz.deck.parse import parse_deck
from flashquiz.deck.yaml import pieces

COUNT = 2_000
WRAPPED = "a line that is long enough to have been wrapped by an editor, and so"


def cards(indent="  ", count=COUNT):
    entry = "- question: What is number {0} in a list that goes on for quite some time?\n  answer: |\n    - {0}\n"
    lines = "".join(entry.format(number) for number in range(count)).splitlines(keepends=True)
    return "".join(indent + line for line in lines)


SOURCES = {
    "header": "title: Long\ntags: [a]\ncards:  # all of them\n\n" + cards(),
    "bare list": "# A comment\n---\n" + cards(""),
    "no indentation": "title: Long\ncards:\n" + cards(""),
    "CRLF": ("title: Long\ncards:\n" + cards()).replace("\n", "\r\n"),
    "a line separator": cards("").replace("    - 7\n", "    - 7\n# One\u2028# Two\n"),
    "keys at the end": "cards:\n" + cards() + "title: Long\ntags:\n  - a\n",
    "cards in a text": "- question: Which key?\n  answer: |\n    cards:\n    - none\n" + cards(""),
    "dashes in quotes": "cards:\n"
    + "".join(f'- answer: "{WRAPPED}\n- {n}"\n  question: Number {n}?\n' for n in range(COUNT)),
}


@pytest.mark.parametrize("name", SOURCES)
def test_every_card_is_read_once_with_its_line_and_the_decks_keys(name):
    source = SOURCES[name]
    top, node = yaml.safe_load(source), yaml.compose(source)
    if isinstance(top, list):
        top = {"cards": top}
    else:
        (node,) = (value for key, value in node.value if key.value == "cards")
    read, faults = parse_deck(source, "long.yaml", ".")
    assert not faults
    assert [(card.question, card.answer) for card in read] == [
        (card["question"], card["answer"].strip()) for card in top["cards"]
    ]
    assert [card.line for card in read] == [entry.start_mark.line + 1 for entry in node.value]
    assert {(card.deck.title, card.tags) for card in read} == {(top.get("title", "long"), tuple(top.get("tags", ())))}


@pytest.mark.parametrize("name", SOURCES)
def test_each_card_is_given_its_id(name, tmp_path):
    path = tmp_path / "long.yaml"
    path.write_bytes(SOURCES[name].encode())
    before = yaml.safe_load(path.read_text())
    loaded = load([path], write_ids=print)
    after = yaml.safe_load(path.read_text())
    assert [card.pop("id") for card in after["cards"]] == [card.id for card in loaded]
    assert after["cards"] == (before if isinstance(before, list) else before["cards"])
    assert after["namespace"] == loaded[0].deck.namespace


def test_usual_decks_are_cut():
    for name in ("header", "bare list", "no indentation", "CRLF"):
        assert len(pieces.by_pieces(SOURCES[name], lambda piece: piece)) > 2


@pytest.mark.parametrize(
    ("last", "message"),
    [("  - question: No answer?\n", "is missing"), ("---\n  - {q: a, a: b}\n", "one deck"), ("  - q: a: b\n", '": "')],
)
def test_a_fault_far_down_has_its_line(last, message):
    source = SOURCES["header"]
    _, (fault,) = parse_deck(source + last, "long.yaml", ".")
    assert message in fault.message
    assert fault.line == source.count("\n") + last.count("\n")
