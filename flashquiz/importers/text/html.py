"""HTML as Markdown, with its maths kept."""

import re
import warnings
from collections.abc import Callable
from html import unescape
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.importers.text import plain
from flashquiz.importers.text.maths import with_known_delimiters
from flashquiz.question import spans
from flashquiz.stand_ins import INDENT, OURS, PIPE, STAR

# Any other word in angle brackets is text, as <UNK> is. So is <s>: cards cannot strike words out.
_NAMES = (
    "a|b|big|blockquote|br|caption|center|cite|code|dd|del|details|div|dl|dt|em|figcaption|figure|font|h[1-6]"
    "|hr|i|img|ins|kbd|li|mark|ol|p|pre|samp|script|small|span|strong|style|sub|summary|sup|table|tbody|td"
    r"|tfoot|th|thead|tr|tt|u|ul|var|o:p|ruby|r[bpt]|audio|source|section|article|header|footer|label|col|colgroup|wbr"
)
_TAG = re.compile(rf"</?(?:{_NAMES})\s*+/?>|<(?:{_NAMES})\s[^<>=]*+=[^<>]*+>|<!--[^<>]*-->", re.IGNORECASE)
_MATHJAX = re.compile(r"<anki-mathjax([^<>]*+)>((?:(?!</?anki-mathjax).)*+)</anki-mathjax>", re.DOTALL)
_FORMULA_PICTURE = re.compile(r"https?://(?:render\.githubusercontent\.com/.*?math=|latex\.codecogs\.com/.*?\?)(.+)")
_SPACES = r"(?:&nbsp;|&#160;|[\xa0 ])"
_SCRIPTS = {
    "^": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "_": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}


def to_markdown(html: str) -> str:
    """A field that is HTML throughout, in which * and # are only characters."""
    html = _MATHJAX.sub(lambda m: rf"\[{m[2]}\]" if "block" in m[1] else rf"\({m[2]}\)", html)
    text = _converted(_with_bare_maths(with_known_delimiters(html)))
    text = plain.literal(text, among_emphasis=STAR in text)
    bare = _restored(text.replace(STAR, ""))
    if STAR not in text:
        return bare
    # Markdown cannot start or end emphasis everywhere, and stray stars would change the meaning.
    marked = _restored(text)
    return marked if plain.shown(marked) == plain.shown(bare) else bare


def element_to_markdown(html: str) -> str:
    """An element that stands in Markdown, so that the text in it is Markdown already."""
    return _restored(_converted(html))


def _restored(text: str) -> str:
    return text.replace(STAR * 4, "").replace(STAR, "*").replace(OURS, "").replace(PIPE, r"\|")


def _with_bare_maths(html: str) -> str:
    """Anki's editor leaves tags inside formulas, and shows \\[..\\] on a line of its own."""

    def bare(span: re.Match[str]) -> str:
        if span.lastgroup not in ("bracketed", "parenthesised"):
            return span[0]
        tex = _TAG.sub(lambda tag: " " if re.match("</?(br|div)", tag[0]) else "", span[0])
        tex = re.sub(f"{_SPACES}+", " ", tex)
        return f"<div>{tex}</div>" if span.lastgroup == "bracketed" and not is_cloze else tex

    is_cloze = "{{c" in html
    return spans.replaced(html, bare)


def _converted(html: str) -> str:
    if "<" not in html and "&" not in html:
        return html
    if html.count("<") > limits.HTML_TAGS:
        raise InputError(f"it has more than {limits.HTML_TAGS:,} HTML tags.")
    html = re.sub(f"(?P<tag>{_TAG.pattern})|<", lambda match: match["tag"] or "&lt;", html, flags=re.IGNORECASE)
    html = re.sub(r"&(?!#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{1,32};)", "&amp;", html)
    html = re.sub(r"&#\w+;", lambda entity: entity[0] if unescape(entity[0]) else "", html)  # no stand-ins
    html = re.sub(
        rf"(<br ?/?>|<div>)((?: ?(?:&nbsp;|\xa0)){_SPACES}++)",
        lambda match: match[1] + INDENT * len(match[2].replace("&nbsp;", " ")),
        html,
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # that a field looks like a file name or an address
            soup = BeautifulSoup(re.sub("&nbsp;|&#160;|\xa0", " ", html), "html.parser")
        for inner in soup.find_all(("ul", "ol")) if "l>" in html else ():
            item = inner.find_previous_sibling()
            if item and item.name == "li":  # editors put a sub-list beside its item, not in it
                item.append(inner)
        text = _CONVERTER.convert_soup(soup).replace(INDENT, " ")
    except RecursionError:
        raise InputError("its HTML is nested too deeply.") from None
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n")))).strip()


def _script(sign: str) -> Callable[..., str]:
    def convert(self: object, element: Tag, text: str, parent_tags: set[str]) -> str:
        text = text.replace(STAR, "").strip()
        if re.fullmatch("[-−+0-9]*", text):
            return text.translate(_SCRIPTS[sign])
        if "_noformat" in parent_tags or not re.fullmatch(r"[\w+=,.()/ -]+", text) or "_" in text:
            return f"{sign}({text})"
        return (
            rf"\({sign}{{\text{{{text}}}}}\)"
            if re.search("[a-z]{3}|^(st|nd|rd|th)$", text)
            else rf"\({sign}{{{text}}}\)"
        )

    return convert


class _Converter(MarkdownConverter):
    """Where a deck's Markdown, or what Anki means by a tag, is not the usual."""

    convert_sup, convert_sub = _script("^"), _script("_")

    def convert_div(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        if "_inline" in parent_tags:
            return f" {text.strip()} "
        if not text.strip():
            return "\n\n" if text else "\n"
        before, after = ("\n\n" if edge == "\n\n" else "\n" for edge in (text[:2], text[-2:]))
        return before + text.strip() + after

    def convert_b(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        mark = STAR * (1 if element.name in ("i", "em") else 2)
        if "_noformat" in parent_tags or element.name in parent_tags:
            return text
        line = rf"^([ {INDENT}]*+(?:- |\d+\. )?+)(\S(?:.*\S)?)"  # emphasis cannot span paragraphs or items
        return re.sub(line, rf"\1{mark}\2{mark}", text, flags=re.MULTILINE)

    convert_strong = convert_i = convert_em = convert_b

    def convert_hN(self, level: int, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{self.convert_b(element, text.replace(STAR, '').strip(), parent_tags)}\n\n"

    def convert_rt(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        """Furigana follow their word, in the brackets that Japanese print uses."""
        return f"（{text}）" if text.strip() else ""

    def convert_rp(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return ""

    def convert_audio(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        source = element.get("src") or ((inner := element.find("source")) and inner.get("src"))
        return f"[sound:{source}]" if source else text

    def convert_hr(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n\n"

    def convert_blockquote(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n\n" + "\n".join(f"{OURS}> {line}" for line in text.strip().split("\n")) + "\n\n"

    def convert_a(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(element.get("href", ""))
        if not (text.strip() and re.match("https?://|mailto:", address)) or "_noformat" in parent_tags:
            return text
        return f"[{text}]({quote(address, safe=':/?#@!&+,;=%~')})"

    def convert_img(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        source, alt = str(element.get("src", "")), re.sub(r"[\[\]\s]+", " ", str(element.get("alt", "")))
        if formula := _FORMULA_PICTURE.match(source):
            return rf"\({unquote(formula[1]).replace('&space;', ' ').strip()}\)"
        return f"![{alt.strip()}]({quote(source, safe=':/?#@&+,;=%~')})" if source else alt

    def convert_td(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        text = "".join(PIPE if hidden == "|" else shown for shown, hidden in zip(text, spans.masked(text), strict=True))
        return str(_PARENT.convert_td(self, element, text, parent_tags))

    convert_th = convert_td

    def convert_table(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n\n" + text.strip().replace("\n| ---", f"\n{OURS}| ---") + "\n\n"


_PARENT: Any = MarkdownConverter  # its type stubs leave out the methods for tags
_CONVERTER = _Converter(bullets="-", escape_asterisks=False, escape_underscores=False, table_infer_header=True)
