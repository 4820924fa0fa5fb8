"""A note as it was read, made fit for a deck. Whatever is changed on the way is said."""

import re
from collections.abc import Callable

from flashquiz import limits
from flashquiz.deck import cloze
from flashquiz.deck.macros import Macros, macros_in, written_out
from flashquiz.deck.media import SOUNDS
from flashquiz.errors import InputError
from flashquiz.importers.record import Markup, Record, paragraphs
from flashquiz.importers.text.choices import with_choices
from flashquiz.importers.text.markdown import from_markdown
from flashquiz.importers.text.maths import with_known_delimiters
from flashquiz.importers.text.media import Media
from flashquiz.importers.text.plain import literal
from flashquiz.question import spans
from flashquiz.render.tex import tex_fault
from flashquiz.stand_ins import RESERVED

Say = Callable[[str], None]

_LINE_END = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile(f"[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff{RESERVED}\ufeff\ufffe\uffff]")
_PLACEHOLDER = re.compile(r"[\W_]*+(?:(?i:(?:your )?answer (?:goes )?here)|TO ?DO|TBD)[\W_]*+")
_MENDABLE = re.compile(
    rf"(?=[\\`$!\[]|^) (?: {spans.SPAN_PATTERN} | {spans.IMAGE_PATTERN} | {spans.SOUND_PATTERN} )", spans.FLAGS
)


def mended(note: Record, markup: Markup, media: Media, say: Say) -> Record:
    """Raises `InputError` for a note that cannot be a card."""

    def field(text: str) -> str:
        if not text:
            return text
        text = clean(_as_markdown(clean(text), markup))
        return _repaired(text, media, macros, say) if re.search(r"[$\\\[]", text) else text

    texts = note.texts
    if max(map(len, texts)) > limits.FIELD_CHARACTERS:
        raise InputError(f"it is over {limits.FIELD_CHARACTERS:,} characters long.")
    note = note if note.fault else with_choices(note)
    if note.fault:
        raise InputError(note.fault)
    macros = macros_in(map(with_known_delimiters, texts))
    if _CONTROL.search(_LINE_END.sub("", "".join(texts))):
        say("left out a control character.")
    note = note._replace(
        question=field(note.question),
        answer=field(note.answer),
        extra=field(note.extra),
        choices=tuple(map(field, note.choices)),
        accept=tuple(map(field, note.accept)),
        tags=tuple(dict.fromkeys(filter(None, map(as_tag, note.tags)))),
    )
    if not note.question:
        raise InputError("it has no question.")
    if note.cloze or (_has_gap(note.question) and not note.choices):
        extra = paragraphs(note.answer, note.extra)
        return note._replace(answer="", extra=extra, cloze=True, reverse=False, typed=False, accept=())
    if not note.choices and (not note.answer or _PLACEHOLDER.fullmatch(note.answer)):
        raise InputError("it has no answer.")
    return note


def clean(text: str) -> str:
    """Without what YAML cannot hold in a block: control characters, and spaces that end a line."""
    if not text.isprintable():
        lines = _CONTROL.sub("", _LINE_END.sub("\n", text)).split("\n")
        text = "\n".join(map(str.rstrip, lines))
    return text.strip()


def as_tag(name: str) -> str:
    words = re.findall(r"[^\s,'\"*`$\\\[\]{}()?!&<>|;/]+", clean(name[:200]).lower().replace(": ", " "))
    tag = "-".join(word for word in words if any(map(str.isalnum, word)))
    return tag.strip("#:.")


def _as_markdown(text: str, markup: Markup) -> str:
    if markup == "html":
        from flashquiz.importers.text.html import to_markdown  # slow to load

        return to_markdown(text)
    return (literal if markup == "plain" else from_markdown)(with_known_delimiters(text))


def _has_gap(text: str) -> bool:
    """A gap that is the whole of some code is only being quoted."""
    return bool(cloze.MARKER.search(re.sub(r"`\{\{[^`]*+(?<=\}\})`", "", text)))


def _repaired(text: str, media: Media, macros: Macros, say: Say) -> str:
    """Maths that will not typeset, and files that are missing, become code: seen, and easy to put right."""

    def repair(match: re.Match[str]) -> str:
        group = match.lastgroup or ""
        if (
            group in spans.MATHS
            and not cloze.MARKER.search(match[0])
            and (fault := tex_fault(written_out(match[group], macros)))
        ):
            say(f"kept a formula as code, because it will not typeset: {fault}.")
            return _as_code(match)
        if group not in ("embedded", "target", "sound", "clip"):
            return match[0]
        if re.match(spans.WEB, written := match["sound"] or match["clip"] or spans.image_target(match)):
            return match[0]
        is_sound = group == "sound" or written.lower().endswith(SOUNDS)
        if target := media.target(written):
            label = match["alt"] or match["label"] or ""
            return f"![{label}]({target})" if not is_sound else f"[{label}]({target})" if label else f"[sound:{target}]"
        what = f'{"sound" if is_sound else "image"} "{written[:80]}"'
        if match[0] == text:
            raise InputError(f"its {what} was not found beside the notes.")
        say(f"kept the {what} as code, because it was not found beside the notes.")
        return _as_code(match)

    return _MENDABLE.sub(repair, text)


def _as_code(match: re.Match[str]) -> str:
    source = " ".join(match[0].split())
    ticks = "`" * (max(map(len, re.findall("`+", source)), default=0) + 1)
    start, end = match.span()
    before, after = match.string[start - 1 : start], match.string[end : end + 1]
    lead, trail = " " if before in ("`", "$", ")", "]") else "", " " if after == "`" else ""
    return f"{lead}{ticks}{source}{ticks}{trail}"
