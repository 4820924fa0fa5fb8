"""Every command picks cards in the same way."""

import json
from datetime import date

import pytest

from flashquiz.errors import InputError
from flashquiz.study.schedule.dates import read_date

DECK = """
    title: Maths::Chance
    cards:
      - {id: die, q: How many faces has a die?, a: Six, note: A cube.}
      - {id: coin, q: Which is fair?, choices: [A Penny, A trick], a: A Penny}
      - {id: urn, problem: chain-rule}
      - {id: twice, question: Twice <<n>>?, variables: {n: 1..9}, answer: 2 * n}
"""


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("--kind problem", "urn twice"),
        ("--kind concept", "die coin"),
        ("--kind concept --kind recipe --card twice --card urn", "twice"),
        ("nlp --topic chance", "die coin urn twice"),
        ("--search CUBE", "die"),
        ("--search trick", "coin"),
    ],
)
def test_options(run, write, options, ids):
    listed = json.loads(run("list", write(DECK), *options.split(), "--json").stdout)
    assert [card["id"] for card in listed] == ids.split()


@pytest.mark.parametrize("command", ["quiz", "practice", "stats", "unsuspend", "list", "anki", "worksheet", "cutouts"])
def test_every_command_takes_them(run, write, command):
    run(command, write(DECK), "--topic", "chance", "--kind", "concept", "--card", "die")
    assert 'Did you mean "die"' in run(command, "deck.yaml", "--card", "dice", status=1).stderr


def test_a_folder_called_nlp_comes_before_the_course(run, write):
    assert "191 cards" in run("check", "nlp").stdout
    write(DECK, "nlp/deck.yaml")
    assert "4 cards" in run("check", "nlp").stdout


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("25 Jan", date(2027, 1, 25)),
        ("January 3rd", date(2028, 1, 3)),
        ("4 jan", date(2027, 1, 4)),
        ("29 Feb", date(2028, 2, 29)),
        ("2nd of Sept. 2030", date(2030, 9, 2)),
        ("2027-05-14", date(2027, 5, 14)),
    ],
)
def test_dates(typed, meant):
    assert read_date(typed, date(2027, 1, 4)) == meant


@pytest.mark.parametrize("typed", ["05/06", "05-06", "31 Apr", "Jan", "soon"])
def test_what_is_not_surely_a_date_is_refused(typed):
    with pytest.raises(InputError, match="not a date"):
        read_date(typed, date(2027, 1, 4))
