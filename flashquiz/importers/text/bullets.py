"""Lists as people indent them. To Markdown, four spaces before a bullet can mean code."""

import re
from typing import NamedTuple

GLYPHS = "•◦▪●○■‣"
ITEM = re.compile(rf"[ \t]*+(?:(?P<bullet>[-*{GLYPHS}])|(?P<number>[1-9][0-9]{{0,8}}|0)[.)])[ \t]++(?![-*|: \t]*$)")


class Nested(NamedTuple):
    lead: str  # the margin and the mark of an item, or the margin of an item's later line
    text: str  # outside a list it keeps its own margin


def nested(lines: list[str], items: list[re.Match[str] | None]) -> list[Nested]:
    """The lines, each indented just as far as Markdown needs to put it in the item above it."""
    result = []
    open_items: list[tuple[int, int]] = []  # the margin as typed, and where its text now starts
    for line, item in zip(lines, items, strict=True):
        text = line.lstrip(" \t")
        margin = len(line[: len(line) - len(text)].expandtabs(4))
        while text and open_items and open_items[-1][0] >= (margin - 1 if item else margin):  # one space is a slip
            open_items.pop()
        lead = " " * open_items[-1][1] if open_items and text else ""
        if item:
            lead += "- " if item["bullet"] else item[0].strip() + " "
            open_items.append((margin, len(lead)))
        result.append(Nested(lead, line[item.end() :] if item else text if lead else line))
    return result
