import base64

import pytest

from flashquiz.errors import InputError

GIFT = r"""// a comment
$CATEGORY: $course$/top/Unit 1

::One:: Which word is a determiner? {
    ~run # No.
    =the # It comes before a noun.
    ~a=b
}

A bigram has two tokens. {T}

How many tokens has "to be or not to be"? {#6}

Pi, to two places? {#3.14:0.005}

A {=lemma =headword} is listed in a dictionary.

Which are vowels? {~%50%a ~%50%e ~%-100%k}

Match them. {=cat -> Katze =dog -> Hund = -> Maus}

[html]Is <b>\{1\}</b> a set\: yes? {TRUE####Braces make one.}

Discuss Zipf. {}

Read the next part with care.
"""


def test_gift(imported):
    result = imported(GIFT, "quiz.txt")
    assert result.pairs == [
        ("Which word is a determiner?", "the"),
        ("A bigram has two tokens.", "True"),
        ('How many tokens has "to be or not to be"?', "6"),
        ("Pi, to two places?", "3.14 ± 0.005"),
        ("A _____ is listed in a dictionary.", "lemma"),
        ("Which are vowels?", ["a", "e"]),
        ("Match them.\n\ncat", "Katze"),
        ("Match them.\n\ndog", "Hund"),
        ("Is **{1}** a set: yes?", "True"),
    ]
    choice, _, number, rough, short, *_, last = result.cards
    assert (choice.content.choices, choice.note, choice.tags) == (
        ("run", "the", "a=b"),
        "It comes before a noun.",
        ("unit-1",),
    )
    assert (number.type, rough.type, short.content.accept, last.note) == (
        "typed",
        "basic",
        ("headword",),
        "Braces make one.",
    )
    assert [remark.message.split("type ")[1].split()[0] for remark in result.report.skipped] == ["essay", "description"]


def question(sort, text, rest=""):
    return f'<question type="{sort}"><questiontext format="html"><text><![CDATA[{text}]]></text>{rest}</question>\n'


def answers(*pairs):
    return "</questiontext>" + "".join(
        f'<answer fraction="{share}"><text>{text}</text></answer>' for share, text in pairs
    )


def picture(data):
    return f'<file name="a.png" encoding="base64">{base64.b64encode(data).decode()}</file>'


XML = "".join(
    (
        '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n',
        '<question type="category"><category><text>$course$/top/Unit 2</text></category></question>\n',
        question(
            "multichoice",
            '<p>Which? <img src="@@PLUGINFILE@@/a.png"></p>',
            picture(b"1") + answers((0, "a"), (100, "b")),
        ),
        question(
            "truefalse", 'It? <img src="@@PLUGINFILE@@/a.png">', picture(b"2") + answers((0, "true"), (100, "false"))
        ),
        question("shortanswer", "The start?", answers((100, "&lt;b&gt;"), (100, "BOS"), (50, "start"))),
        question("numerical", "Two and two?", answers((100, "4"))),
        question("cloze", "A {1:SA:=type~%50%word#Close} has {1:NM:=2:0} or {1:MC:no~=more}.", answers()),
        question(
            "gapselect",
            "Cats [[2]] fish.",
            answers() + "<selectoption><text>fly</text></selectoption><selectoption><text>eat</text></selectoption>",
        ),
        question(
            "matching",
            "Match.",
            answers() + "<subquestion><text>cat</text><answer><text>Katze</text></answer></subquestion>",
        ),
        question("calculated", "What is {a} + {b}?", answers((100, "{a}+{b}"))),
        "</quiz>\n",
    )
)


def test_xml(imported, tmp_path):
    result = imported(XML, "quiz.xml")
    assert [answer for _, answer in result.pairs] == ["b", "False", "<b>", "4", None, None, "Katze"]
    assert [card.question for card in result.cards[4:6]] == [
        "A {{c1::type}} has {{c2::2}} or {{c3::more}}.",
        "Cats {{c1::eat}} fish.",
    ]
    assert (result.cards[2].content.accept, result.tags[0]) == (("BOS",), ("unit-2",))
    assert sorted(path.read_bytes() for path in tmp_path.rglob("*.png")) == [b"1", b"2"]
    assert result.skipped == [11] and "calculated" in result.report.skipped[0].message


def test_broken_xml_names_its_line(imported):
    with pytest.raises(InputError, match=r"quiz\.xml:4: this XML is broken"):
        imported(XML.replace("</answer>", "</reply>", 1), "quiz.xml")


def test_two_dots_are_a_range_only_between_numbers(imported):
    command, size = imported("Go up a folder. {=cd ..}\n\nA digit? {#0..9}\n", "q.gift").cards
    assert (command.answer, command.type, size.answer, size.type) == ("cd ..", "typed", "0 to 9", "basic")


def test_an_entity_in_an_embedded_answer_starts_no_feedback(imported):
    text = "<![CDATA[Je bois de {1:SHORTANSWER:=l&#039;eau#Oui}.]]>"
    xml = f'<quiz><question type="cloze"><questiontext><text>{text}</text></questiontext></question></quiz>'
    assert imported(xml, "q.xml").cards[0].question == "Je bois de {{c1::l'eau}}."
