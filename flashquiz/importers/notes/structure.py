"""Where a text's headings, rules, code and comments are, as the Markdown parser finds them."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

import pyromark

MOST_UNCLOSED = 20  # fences, each of which takes another parse

# Notes are looser than Markdown: a fence may follow a label, and a tag or a margin hides no heading.
_LED_FENCE = re.compile(r"^[^`\n]*+(?=```+[^`\n]*$)|^[ \t]++(?=~~~)", re.MULTILINE)
_MAY_BE_STRUCTURE = re.compile(r" {0,3}#{1,6}[ \t]|\s*(?:```|~~~|<!--|[-*_][-*_ ]{2,}$)|.*-->")


@dataclass
class Structure:
    """Lines count from 0."""

    headings: dict[int, int] = field(default_factory=dict)  # the level of each
    rules: set[int] = field(default_factory=set)
    code: list[range] = field(default_factory=list)  # each with its fences
    comments: list[range] = field(default_factory=list)


def structure_of(text: str) -> Structure:
    """A fence or a comment that is never closed hides nothing."""
    lines = _LED_FENCE.sub("", text).split("\n")
    lines = [line.lstrip() if _MAY_BE_STRUCTURE.match(line) else "" for line in lines]
    for _ in range(MOST_UNCLOSED):
        found, unclosed = _parsed(lines)
        if unclosed is None:
            break
        lines[unclosed] = ""
    return found


def _parsed(lines: list[str]) -> tuple[Structure, int | None]:
    """Each line is set apart, so that none continues another."""
    starts = list(accumulate((len(line.encode(errors="replace")) + 2 for line in lines), initial=0))
    source, found = "\n\n".join(lines).encode(errors="replace").decode(), Structure()
    for event, place in pyromark.events_with_range(source):
        opened = event.get("Start") if isinstance(event, dict) else event
        first, last = (bisect_right(starts, offset) - 1 for offset in (place["start"], place["end"] - 1))
        match opened:
            case {"Heading": {"level": str(level)}}:
                found.headings[first] = int(level[1])
            case "Rule":
                found.rules.add(first)
            case {"CodeBlock": {"Fenced": _}}:
                fence = lines[first][: len(lines[first]) - len(lines[first].lstrip("`~"))]
                fences = [line for line in lines[first + 1 : last + 1] if line.startswith(fence)]
                if len(fences) != 1 or fences[0].strip("`~"):  # the end of the text closed it, or another's end did
                    return found, first
                found.code.append(range(first, last + 1))
            case "HtmlBlock" if lines[first].startswith("<!--"):
                if "-->" not in lines[last]:
                    return found, first
                if lines[last].rstrip().endswith("-->"):
                    found.comments.append(range(first, last + 1))
    return found, None
