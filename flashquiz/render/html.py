"""Blocks as HTML. Text stays text for the browser, for Anki and for MathJax."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flashquiz.question.blocks import (
    Blank,
    Block,
    Blocks,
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
    Sound,
    Strong,
    Table,
    Text,
)
from flashquiz.question.plot import Plot
from flashquiz.render.direction import direction, has_right_to_left
from flashquiz.render.plots.svg import to_svg

# Some characters are markup only in company. They are found first and their company checked after, which is
# several times quicker than a pattern of alternatives.
_IS_LIVE = r"""(?: (?<![:\[\\])
  | (?<=::)                                   # the hint of a cloze
  | (?<=\[) (?= [$/] | \w+: | (?i:latex) | \Z )  # [$], [sound:x], [[type:x]] and [latex]
  | (?<=\\) (?= [()\[\]] | \Z ) )             # MathJax's delimiters
"""
_IN_MATHS = re.compile(rf"[&<>:\[\0-\x08\x0b-\x1f] {_IS_LIVE}", re.VERBOSE)
_IN_TEXT = re.compile(rf"[&<>:\[\0-\x08\x0b-\x1f{{}}\\] {_IS_LIVE}", re.VERBOSE)
_IN_ATTRIBUTE = re.compile(rf'[&<>:\[\0-\x1f{{}}\\"] {_IS_LIVE}', re.VERBOSE)
_LINKING_MACRO = re.compile(r"\\(href|mmlToken)(?![a-zA-Z])")  # either can make a javascript: link

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": " ", "\t": " "}
_ENTITIES |= {character: f"&#{ord(character)};" for character in ":[{}\\"}
# MathJax reads the page after entities are decoded, so only an element can break up a literal "\(".
_TEXT_ENTITIES = _ENTITIES | {"\\": "<span>\\</span>"}


def for_mathjax(tex: str, is_display: bool) -> str:
    source = _IN_MATHS.sub(_entity, _LINKING_MACRO.sub(lambda macro: rf"\backslash\mathrm{{{macro[1]}}}", tex))
    return rf"\[{source}\]" if is_display else rf"\({source}\)"


class Host(NamedTuple):
    """What differs between Anki and a page: the name under which a file is stored, and how maths is written."""

    file_name: Callable[[Path], str]
    maths: Callable[[str, bool], str] = for_mathjax
    plays_sounds: bool = False  # by itself, from [sound:name]. Otherwise each gets a player.


def html(blocks: Blocks, host: Host) -> str:
    """A lone paragraph needs no tag."""
    if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
        text = _inline(blocks[0].text, host)
        return f'<div dir="{direction(blocks)}">{text}</div>' if has_right_to_left(text) else text
    return "".join([_block(block, host) for block in blocks]) if blocks else ""


def escaped(text: str) -> str:
    """Text that shows exactly as it is."""
    return _IN_TEXT.sub(_text_entity, text)


def _text_entity(match: re.Match[str]) -> str:
    return _TEXT_ENTITIES.get(match[0], "\ufffd")


def _entity(match: re.Match[str]) -> str:
    return _ENTITIES.get(match[0], "\ufffd")


def _attribute(text: str) -> str:
    return _IN_ATTRIBUTE.sub(_entity, text)


def _inline(text: Text, host: Host) -> str:
    if isinstance(text, str):
        return _IN_TEXT.sub(_text_entity, text).replace("\n", "<br>")
    if isinstance(text, tuple):
        return "".join([_inline(piece, host) for piece in text])
    match text:
        case Math():
            return host.maths(text.tex, False)
        case Strong():
            return f"<b>{_inline(text.text, host)}</b>"
        case Emphasis():
            return f"<i>{_inline(text.text, host)}</i>"
        case Code():
            return f"<code>{escaped(text.source)}</code>"
        case Link():
            return f'<a href="{_attribute(text.url)}">{_inline(text.text, host)}</a>'
        case Image():
            return f'<img src="{_attribute(host.file_name(text.path))}" alt="{_attribute(text.alt)}">'
        case Sound():
            name, label = _attribute(host.file_name(text.path)), escaped(text.label) + (" " if text.label else "")
            return label + (f"[sound:{name}]" if host.plays_sounds else f'<audio controls src="{name}"></audio>')
        case Blank():
            return '<span class="cloze">[...]</span>'


def _block(block: Block, host: Host) -> str:
    element = _element(block, host)
    if isinstance(block, Listing | Plot | Formula) or not has_right_to_left(element):
        return element
    return element.replace(">", f' dir="{direction(block)}">', 1)


def _element(block: Block, host: Host) -> str:
    match block:
        case Paragraph():
            return f"<p>{_inline(block.text, host)}</p>"
        case Formula():
            return f"<p>{host.maths(block.tex, True)}</p>"
        case Table():
            return _table(block, host)
        case Bullets():
            items = "".join([f"<li>{html(item, host)}</li>" for item in block.items])
            return f"<ul>{items}</ul>" if block.start is None else f'<ol start="{block.start}">{items}</ol>'
        case Plot():
            return to_svg(block, escaped)
        case Listing():
            return f"<pre><code>{escaped(block.source)}</code></pre>"
        case Quote():
            return f"<blockquote>{html(block.blocks, host)}</blockquote>"


def _table(table: Table, host: Host) -> str:
    def row(cells: tuple[Text, ...], headings: int) -> str:
        # Most cells of a matrix are counts, which need no escaping.
        shown = [cell if isinstance(cell, str) and cell.isalnum() else _inline(cell, host) for cell in cells]
        return "<tr>{}{}</tr>".format(
            "".join([f"<th>{cell}</th>" for cell in shown[:headings]]),
            "".join([f"<td>{cell}</td>" for cell in shown[headings:]]),
        )

    head = f"<thead>{row(table.header, len(table.header))}</thead>" if any(table.header) else ""
    body = "".join([row(cells, int(table.labelled)) for cells in table.rows])
    return ('<table class="labelled">' if table.labelled else "<table>") + f"{head}{body}</table>"
