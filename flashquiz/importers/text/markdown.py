"""Markdown from other programs, for a deck, in which HTML is text and a newline is a line break."""

import html
import re
from itertools import groupby

from flashquiz.importers.text.bullets import GLYPHS, ITEM, nested
from flashquiz.question.spans import masked, replaced_outside

WRAPPED = range(60, 101)  # the length of a line that an editor, not the author, ended

_ELEMENT = re.compile(
    r"""<(a|b|strong|i|em|u|sub|sup|code|kbd|mark|span|font|p|div|center|pre|table|ul|ol|ruby|blockquote|h[1-6])(?:\s[^<>=]*+=[^<>]*+)?>
        (?:(?!</?\1\b).)*+ </\1> | <img\s[^<>]*?src=[^<>]*+>""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_BREAK = re.compile(r"(?<![ ])<br ?/?>\n?|<br ?/?>(?:\n|$|(?=\w))", re.IGNORECASE)
_FOLD = re.compile(
    r"</?details>(?=\s*(?:<|$))|<summary>\W*+(?:<b>)?(?:show )?(?:answer|solution)\W*(?:b>)?</summary>",
    re.IGNORECASE | re.MULTILINE,
)
_WIKI_LINK = re.compile(r"(?<![!\w\]])\[\[(?=[^\[\]]*[^\W\d]{2})[^\[\]\n]++\]\]")
_ENTITY = re.compile(r"&#?\w{1,32};")
_BLANK_LINES = re.compile(r"\n{3,}")
_ADDRESS = re.compile(r"<(https?://[^\s<>()]+)>")
# A page that is copied from a browser gets each formula of a sentence as a block.
_COPIED_FORMULA = re.compile(r"(?<!\n)(\n\n++)\$\$\n([^\n$]+)\n\$\$\n\n(?= [^\s•*-]|[.,;:](?: |\n|$))")
_STRUCTURE = re.compile(r"\s|[-*+>|#•]|\d+[.)] |```|~~~|\$\$|\\\[|!\[|\w+:")


def from_markdown(text: str) -> str:
    if "<" in text:
        text = replaced_outside(text, _FOLD, lambda _: "")
        text = replaced_outside(text, _ELEMENT, _element)
        in_table = re.search(r"^\|", text, re.MULTILINE)
        text = replaced_outside(text, _BREAK, lambda found: " " if in_table and found[-1] == ">" else "\n")
        text = replaced_outside(text, _ADDRESS, lambda found: f"[{found[1:-1]}]({found[1:-1]})")
    if "[[" in text:
        text = replaced_outside(text, _WIKI_LINK, lambda found: found[2:-2].rpartition("|")[2])
    text = replaced_outside(text, _ENTITY, html.unescape) if "&" in text else text
    if "\n" not in text:
        return text
    text = _COPIED_FORMULA.sub(_into_sentence, text)
    if re.search(f"^[ \t]*[{GLYPHS}]", masked(text), re.MULTILINE) and "```" not in text:
        lines = text.split("\n")
        text = "\n".join(map("".join, nested(lines, [ITEM.match(line) for line in lines])))
    return _unwrapped(replaced_outside(text, _BLANK_LINES, lambda _: "\n\n"))


def _into_sentence(formula: re.Match[str]) -> str:
    """One blank line before it broke a sentence. More were there already."""
    return ("\n\n" if len(formula[1]) > 2 else " ") + rf"\({formula[2]}\)"


def _element(found: str) -> str:
    from flashquiz.importers.text.html import element_to_markdown  # slow to load, and seldom needed

    text = element_to_markdown(found)
    return f"\n\n{text}\n\n" if "\n" in text else text


def _unwrapped(text: str) -> str:
    """Sentences that were wrapped to fit an editor, each made whole again."""
    lines = text.split("\n")
    fenced = any(mark in text for mark in ("```", "~~~", "$$", "\\["))
    masks = masked(text).split("\n")
    result: list[str] = []
    for _, group in groupby(zip(lines, masks, strict=True), key=lambda pair: bool(pair[0])):
        paragraph = list(group)
        is_prose, wrapped = paragraph[-1][0].endswith((".", "?", ".)", '."')), False
        for line, mask in paragraph:
            if wrapped and not _STRUCTURE.match(line):
                result[-1] += " " + line
            else:
                result.append(line)
            in_block = (fenced and not mask.strip("x")) or line.startswith(("|", "#", "    "))
            wrapped = is_prose and len(line) in WRAPPED and line[-1] not in ".:?!\\" and not in_block
    return "\n".join(result)
