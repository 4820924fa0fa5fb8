import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashquiz.question.blocks import (
    Blank,
    Bullets,
    Code,
    Emphasis,
    Formula,
    Image,
    Link,
    Listing,
    Math,
    Paragraph,
    Quote,
    Strong,
    Table,
    para,
)
from flashquiz.render.html import Host, html

LIVE_IN_ANKI = re.compile(r"\{\{|\}\}|::|\[sound:|\[anki:|\[/?\$|\[/?latex|\[\[type:|\\[(\[]", re.IGNORECASE)
PIECES = ["<s>", "</b>", "&amp;", "{", "}", ":", "[", "]", "\\", "(", "$", '"', "'", " ", "c1", "é", "LaTeX]"]
awkward = st.lists(st.sampled_from([*PIECES, "sound:", "type:", "anki:tts"]), max_size=12).map("".join)


def rendered(*blocks):
    return html(blocks, Host(lambda path: f"stored-{path.name}"))


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(source)
        self.close()

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ((), ""),
        ((para("one\ntwo"),), "one<br>two"),
        ((para("a"), para("b")), "<p>a</p><p>b</p>"),
        ((para(Strong(("a", Emphasis("b"))), Code("c")),), "<b>a<i>b</i></b><code>c</code>"),
        ((para(Math("a<b"), " and ", Math("c>d")),), r"\(a&lt;b\) and \(c&gt;d\)"),
        ((Formula(r"a & b \\[2pt] \frac{1}{\sqrt{2}}"),), r"<p>\[a &amp; b \\[2pt] \frac{1}{\sqrt{2}}\]</p>"),
        ((para("x[i] costs $5: a\\b"),), "x[i] costs $5: a\\b"),
        ((para(Image(Path("a/b.png"), "a plot")),), '<img src="stored-b.png" alt="a plot">'),
        ((para(Link("here", "https://a.org/?b&c")),), '<a href="https://a.org/?b&amp;c">here</a>'),
        ((para(Blank()),), '<span class="cloze">[...]</span>'),
        ((Listing("if a < b:\n\n\tpass"),), "<pre><code>if a &lt; b:\n\n\tpass</code></pre>"),
        ((Quote((para("q"),)),), "<blockquote>q</blockquote>"),
        ((Bullets(((para("a"),), (para("b"),))),), "<ul><li>a</li><li>b</li></ul>"),
        ((Bullets(((para("a"),),), start=0),), '<ol start="0"><li>a</li></ol>'),
        ((Table(("", ""), (("a", "<s>"),)),), "<table><tr><td>a</td><td>&lt;s&gt;</td></tr></table>"),
        (
            (Table(("", "x"), (("y", "1"),), labelled=True),),
            '<table class="labelled"><thead><tr><th></th><th>x</th></tr></thead><tr><th>y</th><td>1</td></tr></table>',
        ),
    ],
)
def test_each_block(blocks, expected):
    assert rendered(*blocks) == expected


@given(awkward)
def test_text_stays_text_wherever_it_is(text):
    for block in (Paragraph(text), para(Code(text)), Listing(text), Table(("",), ((text,),))):
        source = rendered(block)
        page = Page(source)
        assert page.text == text
        assert {tag for tag, _ in page.tags} <= {"span", "code", "pre", "table", "tr", "td"}
        assert not LIVE_IN_ANKI.search(source)


@given(awkward)
def test_attributes_hold_any_text(text):
    source = rendered(para(Image(Path("a.png"), text), Link("b", f"https://a.org/{text}")))
    assert Page(source).tags == [
        ("img", {"src": "stored-a.png", "alt": text}),
        ("a", {"href": f"https://a.org/{text}"}),
    ]
    assert not LIVE_IN_ANKI.search(source)


@given(awkward)
def test_maths_reaches_mathjax_as_written(tex):
    source = rendered(para(Math(tex)))
    assert (Page(source).text, Page(source).tags) == (rf"\({tex}\)", [])
    assert not re.search(r"::|\[sound:|\[\$|\[\[type:", source)


@pytest.mark.parametrize("pieces", [("[", "sound:x]"), ("{", "{Front}", "}"), ("\\", "(x")])
def test_neighbouring_pieces_do_not_join_into_markup(pieces):
    assert not LIVE_IN_ANKI.search(rendered(para(*pieces)))


def test_ankis_field_separator_never_gets_through():
    source = rendered(para("a\x1f", Math("b\x1f"), Image(Path("c.png"), "\x1f")), Listing("\0\x1f"))
    assert source.count("\ufffd") == 5
    assert source.isprintable()
