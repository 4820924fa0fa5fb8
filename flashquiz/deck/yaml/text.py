"""The text that an author typed for a node, or an error where YAML would have changed it in silence."""

import re
from itertools import pairwise
from textwrap import dedent

from flashquiz import limits
from flashquiz.deck.yaml.mend import as_block, line_at
from flashquiz.deck.yaml.tree import Mapping, Sequence, YamlNode
from flashquiz.errors import InputError
from flashquiz.question import spans
from flashquiz.stand_ins import RESERVED

WRAPPED_LINE = 55  # a shorter line was ended on purpose

_COMMENT = re.compile(r"[ \t]*#[^\r\n]*")
_REAL_COMMENT = re.compile(r"(?:\t|[ \t]{2,})#+(?:$|\s(?!of\b))")
_DANGLING = re.compile(r"\b(?:the|of|an|by|is|with|and)$")
_ESCAPE = re.compile(r"\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|[a-zA-Z]+|.)")
_COMMANDS = re.compile(r"\\(?:n(?:u|e|eq|eg|ot|otin|abla|ewline)|t(?:o|op|au|an|anh|imes|heta|ilde|frac|ext[a-z]*))")
_STRUCTURE = re.compile(r"[-*+•] |\d+[.)] |\||```|\$\$")
_UNPRINTABLE = re.compile(f"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff{RESERVED}]")


def text_of(node: YamlNode, source: str) -> str:
    text = _as_typed(node, source).strip()
    if len(text) > limits.FIELD_CHARACTERS:
        raise InputError(f"this text is over {limits.FIELD_CHARACTERS:,} characters long.", line=node.line)
    if not text.isprintable():
        if odd := _UNPRINTABLE.search(text):
            raise _fault(node, source, f"the text holds the control character U+{ord(odd[0]):04X}.")
        text = "\n".join(map(str.rstrip, text.split("\n")))
    return text


def texts_of(node: YamlNode, source: str) -> list[str]:
    """The items of a list. A lone value is a list of one."""
    return [text_of(item, source) for item in items_of(node, source)]


def items_of(node: YamlNode, source: str) -> list[YamlNode]:
    refuse_anchor(node, source)
    if not isinstance(node, Sequence):
        return [node] if text_of(node, source) else []
    if node.style == "flow":
        _refuse_split_items(node, source)
    return list(node.value)


def refuse_anchor(node: YamlNode, source: str) -> None:
    if node.style == "&":
        mark = source[node.start]
        name = {"&": "an anchor", "*": "an alias"}.get(mark, "a tag")
        raise _fault(node, source, f"YAML reads a leading {mark} as {name}, which a deck cannot have.")


def _fault(node: YamlNode, source: str, message: str) -> InputError:
    return InputError(message + as_block(line_at(source, node.start)), line=node.line)


def _as_typed(node: YamlNode, source: str) -> str:
    if node.style == "|":
        return str(node.value)
    refuse_anchor(node, source)
    typed = source[node.start : node.end]
    if node.style in ("", "flow") and (comment := _COMMENT.match(source, node.end)):
        _refuse_cut(node, source, typed, comment[0])
    if isinstance(node, Mapping) and node.style != "flow":
        raise _fault(node, source, 'YAML reads ": " in this text as the start of another key.')
    if isinstance(node, Sequence) and node.style != "flow":  # a Markdown list
        return "\n".join(f"- {text_of(item, source)}".replace("\n", "\n  ") for item in node.value)
    if node.style == "flow":  # [CLS] or {0, 1}
        return "\n".join(filter(None, map(str.strip, typed.split("\n"))))
    if node.style == '"' and "\\" in typed:
        _refuse_commands(node, source, typed)
    if node.style == "'" and "''" in typed and any("''" in span[0] for span in _maths(typed)):
        raise _fault(node, source, "in single quotes, YAML turns the '' in this formula into '.")
    if "\n" in typed and _has_line_breaks(node, source):
        if node.style in ('"', "'"):
            raise _fault(node, source, "YAML joins the lines of quoted text into one.")
        lines = typed.splitlines()
        return dedent("\n".join(lines[1:])) if node.style else "\n".join(map(str.strip, lines))
    return str(node.value)


def _maths(text: str) -> list[re.Match[str]]:
    return list(filter(spans.is_maths, spans.spans(text)))


def _refuse_cut(node: YamlNode, source: str, typed: str, comment: str) -> None:
    """A comment stands two spaces clear of its text. Anything else may be the text's own #."""
    if not typed or not _REAL_COMMENT.match(comment) or _DANGLING.search(typed[-6:]):
        kept = f'ends at "{typed[-30:]}"' if typed else "is empty"
        message = f'the text {kept}, because YAML reads " #" as the start of a comment.'
        mend = as_block(line_at(source, node.end))
        advice = "\n  If it is a comment, put two spaces before the # and one after." if typed else ""
        raise InputError(message + mend + advice, line=node.line + typed.count("\n"))


def _refuse_commands(node: YamlNode, source: str, typed: str) -> None:
    """In double quotes, \\frac is a form feed and "rac". Only \\n and \\t are ever meant as controls."""
    maths = _maths(typed)
    for escape in _ESCAPE.finditer(typed):
        word, at = escape[0], escape.start()
        if word[1] in "nt":
            in_maths = any(span.start() + 2 < at < span.end() or at == span.start() + 1 for span in maths)
            in_path = re.search(r"\b[C-E]:$", typed[max(0, at - 3) : at])
            harmful = len(word) > 2 and bool(in_maths or in_path or _COMMANDS.fullmatch(word))
        else:
            harmful = word[1] in "0abefrvLNP_"
        if harmful:
            raise _fault(node, source, f"in double quotes, YAML reads {word} as a control character.")


def _has_line_breaks(node: YamlNode, source: str) -> bool:
    """Whether the lines that YAML would join were ended on purpose, rather than wrapped."""
    lines = source[source.rfind("\n", 0, node.start) + 1 : node.end].splitlines()[node.style == ">" :]
    return any(
        len(line) < WRAPPED_LINE or (node.style in ("", ">") and _STRUCTURE.match(following.strip()))
        for line, following in pairwise(lines)
        if line.strip() and following.strip(" \t'\"") and not line.endswith("\\")
    )


def _refuse_split_items(node: YamlNode, source: str) -> None:
    """In brackets every comma ends an item, even the one in $f(x, y)$ or 1,000."""
    typed = source[node.start : node.end]
    if len(node.value) < 2 or not re.search(r"[$(`]|\d,\d{3}", typed[: limits.FIELD_CHARACTERS]):
        return
    code_or_maths = spans.masked(typed)
    for item, following in pairwise(node.value):
        if item.style or following.style:
            continue
        text, comma = source[item.start : item.end], typed.find(",", item.end - node.start)
        thousands = re.match(r"\d,\d{3}(?!\d)", typed[comma - 1 : comma + 5])
        if thousands or code_or_maths[comma] != "," or text.count("(") > text.count(")"):
            raise InputError(
                f'the comma after "{text}" ends an item of this list.\n'
                '  Put each item on a line of its own that starts with "- ", or in single quotes.'
                "\n  If it is meant to, put a space after it.",
                line=item.line,
            )
