"""What each of Anki's templates asks. Note types are told by this, since their names are translated and edited."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

_FIELD = re.compile(r"\{\{([^{}]*)\}\}")
_UNSEEN = re.compile(
    r"<(script|style|template|svg|button)\b.*?</\1>|<!--.*?-->|<div\b[^<>]*\shidden\b[^<>]*>[^<>]*</div>",
    re.DOTALL | re.IGNORECASE,
)
_DIVIDER = re.compile(r"<hr\b[^<>]*\bid=['\"]?answer\b[^<>]*>", re.IGNORECASE)
_FURIGANA = re.compile(r" ?([^ >\[\]]+)\[(?!sound:)([^\[\]]+)\]")
_READINGS = {"furigana": r"<ruby>\1<rt>\2</rt></ruby>", "kanji": r"\1", "kana": r"\2"}


class Template(NamedTuple):
    front: tuple[str, ...]  # text and the insides of {{...}}, in turn
    back: tuple[str, ...]  # without what the front shows
    typed: str  # the field whose text is to be typed


@cache
def template(front: str, back: str) -> Template:
    front, back = (_UNSEEN.sub("", side).strip() for side in (front, back))
    asked = {name.strip() for name in _FIELD.findall(front)}
    typed = next((name.rpartition(":")[2] for name in asked if name.startswith("type:")), "")
    shown = {name for name in asked if name[:1] not in "#^/"} | {"FrontSide", typed}
    above, *below = _DIVIDER.split(back, maxsplit=1)
    if (
        below
        and set(map(str.strip, _FIELD.findall(above))) <= shown | asked
        and above.count("{{#") + above.count("{{^") == above.count("{{/")
    ):
        back = below[0]
    back = _FIELD.sub(lambda field: "" if field[1].strip() in shown else field[0], back.removeprefix(front))
    return Template(tuple(_FIELD.split(front)), tuple(_FIELD.split(back.strip())), typed)


def filled(side: tuple[str, ...], fields: Mapping[str, str]) -> str:
    pieces, hidden = [side[0]], list[bool]()  # whether each open section is
    for tag, text in zip(side[1::2], side[2::2], strict=True):
        name = tag.strip()
        if name[:1] in ("#", "^"):
            hidden.append(bool(fields.get(name[1:].strip(), "").strip()) == (name[0] == "^"))
        elif name[:1] == "/":
            del hidden[-1:]
        elif not any(hidden):
            pieces.append(_shown(name, fields))
        if not any(hidden):
            pieces.append(text)
    return "".join(pieces).strip()


def _shown(tag: str, fields: Mapping[str, str]) -> str:
    *filters, name = tag.split(":")
    text = fields.get(name.strip(), "")
    for each in filters:
        if each in ("type", "cloze-only") or each.startswith("tts"):
            return ""
        if each in _READINGS:
            text = _FURIGANA.sub(_READINGS[each], text)
    return text
