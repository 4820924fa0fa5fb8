"""Changing parts of a YAML text, with every other character left as it is."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flashquiz.deck.yaml.tree import YamlNode

_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
_COMMENT = re.compile(r"#[^\r\n]*")


class Edit(NamedTuple):
    start: int
    end: int
    text: str  # to put between them


def edited(source: str, edits: Iterable[Edit]) -> str:
    """New lines end as the first line does. Edits at one place keep their order."""
    newline, pieces, position = _next_line_end(source, 0)[0] or "\n", list[str](), 0
    for start, end, text in sorted(edits, key=lambda edit: edit.start):
        pieces += source[position:start], text.replace("\n", newline)
        position = end
    return "".join(pieces) + source[position:]


def text_end(source: str, node: YamlNode) -> int:
    """Before any blank lines that a block ends in."""
    return node.start + len(source[node.start : node.end].rstrip())


def line_end(source: str, node: YamlNode) -> int:
    """Of the node's last line."""
    return _next_line_end(source, text_end(source, node)).start()


def entry_end(source: str, node: YamlNode, margin: int) -> int:
    """After any comments below it that lie beyond the margin, which a | block written there would take for its text."""
    below = re.compile(rf"(?:[ \r\n]*[\r\n] {{{margin + 1},}}#[^\r\n]*)*").match(source, line_end(source, node))
    assert below  # the pattern matches anywhere
    return below.end()


def comments(source: str, start: int, end: int, node: YamlNode) -> list[str]:
    """Those in a stretch that holds this node. Outside a scalar, every # starts one."""
    found = []
    for scalar in _scalars(node):
        text_start = _next_line_end(source, scalar.start).start() if scalar.style in ("|", ">") else scalar.start
        found += _COMMENT.findall(source, start, text_start)
        start = max(text_start, text_end(source, scalar))
    return found + _COMMENT.findall(source, start, end)


def _scalars(node: YamlNode) -> Iterator[YamlNode]:
    if isinstance(node.value, str):
        yield node
    else:
        for child in node.value:
            yield from _scalars(child)


def _next_line_end(source: str, index: int) -> re.Match[str]:
    found = _LINE_END.search(source, index)
    assert found  # the end of the text matches
    return found
