from itertools import product

import pytest
from anki.collection import Collection

NOTES = [
    ("Basic", "NLP::Week 1", ['#1 "q"', r"a&lt;b, <b>x</b><br>\(a*b\)[sound:x.mp3]"], ["a::b", "C"]),
    ("Basic (and reversed card)", "NLP::Week 1", ["dog", "Hund"], []),
    ("Basic (optional reversed card)", "NLP", ["cat", "Katze", "y"], []),
    ("Basic (type in the answer)", "NLP", ["cow", "Kuh"], []),
    ("Cloze", "NLP::Week 2", [r"A {{c1::bigram::hint}} has \(n={{c2::2}}\)", "extra"], []),
]


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """Plain text as Anki itself writes it."""
    folder = tmp_path_factory.mktemp("anki")
    collection = Collection(str(folder / "collection.anki2"))
    for notetype, deck, fields, tags in NOTES:
        note = collection.new_note(collection.models.by_name(notetype))
        note.fields, note.tags = fields, tags
        collection.add_note(note, collection.decks.id(deck))

    def export(*included):
        names = ("with_html", "with_tags", "with_deck", "with_notetype", "with_guid")
        collection.export_note_csv(out_path=str(folder / "x"), limit=None, **dict(zip(names, included, strict=True)))
        return (folder / "x").read_bytes()

    yield export
    collection.close()


@pytest.mark.parametrize(("html", "tags", "deck", "notetype", "guid"), list(product([True, False], repeat=5)))
def test_every_export_that_anki_offers(imported, export, write, html, tags, deck, notetype, guid):
    write(b"sound", "x.mp3")
    result = imported(export(html, tags, deck, notetype, guid))
    assert result.pairs == [
        ('#1 "q"', "a<b, **x**\n\\(a*b\\)[sound:x.mp3]" if html else r"a<b, x \(a*b\)"),
        ("dog", "Hund"),
        ("cat", "Katze"),
        ("cow", "Kuh"),
        (r"A {{c1::bigram::hint}} has \(n={{c2::2}}\)", None),
    ]
    first, both, optional, typed, cloze = result.cards
    assert first.tags == ("a::b", "c") * tags + ("week-1",) * deck
    assert first.deck.title == ("NLP" if deck else "notes")
    assert (len(both.sides), len(optional.sides), typed.type) == ((2, 2, "typed") if notetype else (1, 1, "basic"))
    assert (cloze.sides, cloze.note) == (("c1", "c2"), "extra")


def test_header_lines_written_by_hand(imported):
    result = imported("#Separator:Semicolon\n#tags:one two\n#deck:A::B\n#columns:Back;Front\n# remark\n<s>;a, b\n")
    assert (result.pairs, result.tags) == ([("a, b", "<s>")], [("one", "two")])
    assert result.cards[0].deck.title == "A::B"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("a<div>b</div><div><br></div><div>c&nbsp;d</div>", "a\nb\n\nc d"),
        ("<b>bold&nbsp;</b>and <i>so</i>", "**bold** and *so*"),
        ("<b>one<br><br>two</b>", "**one**\n\n**two**"),
        ("<b>a</b><b>b</b>", "**ab**"),
        ("x<i>2</i>y and <b>so:</b>on", "x2y and so:on"),
        ("*args, <b>kw</b>*", r"\*args, **kw**\*"),
        ("a<br># b<br>&gt; c", "a\n\\# b\n\\> c"),
        ("if a:<br>&nbsp; &nbsp; b", "if a:\n\xa0\xa0\xa0\xa0b"),
        ("<ul><li>a</li><ul><li>b</li></ul></ul>after", "- a\n  - b\n\nafter"),
        ("<ol><li>a</li><li>b</li></ol>", "1. a\n2. b"),
        ("<pre>a *b*\n\n  &lt;c&gt;</pre>", "```\na *b*\n\n  <c>\n```"),
        ("<table><tr><td>a|b</td><td>\\(c|d\\)</td></tr></table>", "| a\\|b | \\(c|d\\) |\n| --- | --- |"),
        ("**&#xfdd1;a", "**a"),
        ("<blockquote>a</blockquote>", "> a"),
        ("10<sup>-3</sup> H<sub>2</sub>O x<sub>i</sub>", r"10⁻³ H₂O x\(_{i}\)"),
        ("<s> and <UNK>, a<b and c>d, R&D", "<s> and <UNK>, a<b and c>d, R&D"),
        ("<a href='https://a.org/x (1)'>it</a>", "[it](https://a.org/x%20%281%29)"),
        (r"\(a_1&nbsp;&lt;<b> b_2</b>*c*\)", r"\(a_1 < b_2*c*\)"),
        (r"so\[a +<br>b\]it", "so\n\\[a + b\\]\nit"),
        ("[$]a_1[/$] [$$]b[/$$]", "\\(a_1\\)\n\\[b\\]"),
        ("[latex]if $a$[/latex] <anki-mathjax>b</anki-mathjax>", r"if $a$ \(b\)"),
    ],
)
def test_html_becomes_markdown(imported, html, markdown):
    assert imported(f'#separator:tab\n#html:true\nq\t"{html}"\n').pairs == [("q", markdown)]


@pytest.mark.parametrize("html", ["<div>" * 1500 + "x", "<br>x" * 3000, "[sound:only.mp3]"])
def test_a_field_that_cannot_be_turned_is_skipped(imported, html):
    assert imported(f"#html:true\na\tb\nq\t{html}\n").skipped == [3]


def test_an_export_that_a_spreadsheet_saved_again(imported):
    result = imported("#separator:tab;;\n#html:true;;\n#tags column:3;;\na;b;t\n")
    assert (result.pairs, result.tags) == ([("a", "b")], [("t",)])
