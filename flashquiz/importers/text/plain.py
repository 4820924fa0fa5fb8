"""Plain text as Markdown that shows what was typed. Maths, code, links, images and lists keep working."""

import re
from pathlib import Path

from flashquiz.deck import markdown
from flashquiz.errors import InputError
from flashquiz.importers.text.bullets import ITEM, nested
from flashquiz.question import spans
from flashquiz.question.blocks import plain
from flashquiz.stand_ins import BACKTICK, HELD, INDENT, OURS, PIPE, STAR, TILDE

_DISARM, _REARM = str.maketrans("`~", BACKTICK + TILDE), str.maketrans(BACKTICK + TILDE, "`~")
_HARMLESS = re.compile(r"[^\\`~*_\n]*")
_KEPT = re.compile(
    rf"""(?=[\\`$!\[\]]|^)
    (?: {spans.SPAN_PATTERN} | {spans.IMAGE_PATTERN} | {spans.LINK_PATTERN} | {spans.SOUND_PATTERN} )""",
    spans.FLAGS,
)
_BACKSLASH = re.compile(rf"\\[\\$`]|\\(?=[!-/:-@\[-`{{-~\n{HELD}{STAR}{OURS}{INDENT}{PIPE}])")
_LINE_START = re.compile(
    r"\d{1,9}(?=[.)](?:[ \t]|$))"
    r"|(?=(?:#{1,6}|[-+*])(?:[ \t]|$)|>|=+$|[_*][_* \t]{2,}$|[|: \t]*+-[-|: \t]*$)"
)
_EMPHASIS = re.compile(r"\\[\\*_]|(?<=[^\W_])(?:\*|_+)(?=[^\W_])|(?<= )[*_]+(?= )|(?P<mark>[*_])")


def literal(text: str, *, among_emphasis: bool = False) -> str:
    if _HARMLESS.fullmatch(text):
        return text
    held: list[str] = []
    rest = _held_out(text.replace(HELD, ""), held)
    rest = _BACKSLASH.sub(lambda match: "".join("\\" + character for character in match[0]), rest)
    if "`" in rest and text.count("`") > 1:  # and with them out of the way, dollars could pair
        rest = re.sub(r"\\[\\`$]|([`$])", lambda match: "\\" + match[0] if match[1] else match[0], rest)
    rest = re.sub(r"~~~+", lambda run: r"\~" * len(run[0]), rest)
    lines = _lines(rest) if "\n" in text else [("", rest)]

    def written(escape: bool) -> str:
        pieces = iter(held)
        whole = "\n".join(lead + (_without_emphasis(line) if escape else line) for lead, line in lines)
        return re.sub(HELD, lambda _: next(pieces), whole)

    light = written(escape=False)
    if rest.count("*") + rest.count("_") < (1 if among_emphasis else 2) or light == (heavy := written(escape=True)):
        return light
    return light if not among_emphasis and shown(light) == shown(heavy) else heavy


def shown(text: str) -> str | None:
    """The characters that this Markdown would show, if it can be read."""
    try:
        return plain(markdown.parse(text, Path))
    except InputError:
        return None


def _held_out(text: str, held: list[str]) -> str:
    def hold(match: re.Match[str]) -> str:
        if match["escaped"]:
            return match[0]
        if match["fence"] and not re.search(rf"\n[ \t>]*+{match['ticks']}[`~]*+[ \t]*$", match[0]):
            # Never closed, so it is no fence, and neither is any after it.
            unfenced = re.sub("```+|~~~+", lambda run: run[0].translate(_DISARM), match[0])
            return _KEPT.sub(hold, unfenced).translate(_REARM)
        held.append(match[0].translate(_REARM))
        return HELD

    return _KEPT.sub(hold, text)


def _lines(text: str) -> list[tuple[str, str]]:
    lines = text.split("\n")
    items = [ITEM.match(line) for line in lines]
    if not _count_up(items):  # Markdown would renumber them
        items = [item if item and item["bullet"] else None for item in items]
    if re.search(r"^[ \t]*\+ ", text, re.MULTILINE):  # the dashes are minus signs
        items = [None if item and item["bullet"] == "-" else item for item in items]
    return [(lead, _as_text(line)) for lead, line in nested(lines, items)]


def _count_up(items: list[re.Match[str] | None]) -> bool:
    last: dict[int, int] = {}  # by margin
    for item in items:
        if item:
            margin = len(item[0]) - len(item[0].lstrip())
            last = {outer: number for outer, number in last.items() if outer <= margin + 1}
            if item["number"]:
                number = int(item["number"])
                if last.get(margin, number - 1) != number - 1 or any(abs(at - margin) == 1 for at in last):
                    return False
                last[margin] = number
    return True


def _as_text(line: str) -> str:
    text = line.lstrip(" \t")
    if margin := line[: len(line) - len(text)].expandtabs(4)[1:]:  # Markdown drops any other kind of space
        return "\xa0" * (len(margin) + 1) + text
    start = _LINE_START.match(text)
    return f"{start[0]}\\{text[start.end() :]}" if start else text


def _without_emphasis(line: str) -> str:
    return _EMPHASIS.sub(lambda match: "\\" + match[0] if match["mark"] else match[0], line)
