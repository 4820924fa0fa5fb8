"""An author's Markdown as blocks.

Markdown parsers damage maths and swallow anything like HTML. So code, maths and images are lifted out
first, and characters that must stay text are swapped for noncharacters, which no deck may contain.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import pyromark

from flashquiz import limits
from flashquiz.deck.macros import DEFINER, NO_MACROS, Macros, written_out
from flashquiz.deck.media import SOUNDS
from flashquiz.errors import InputError
from flashquiz.question import spans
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
    para,
)
from flashquiz.stand_ins import BLANK, LIFTED, number_of, numbered

_STAND_IN = re.compile(f"({BLANK}|{LIFTED}.)")

_PLAIN = re.compile(r"[^\W\d_][^\\`*_\[\n]*+(?<!\s)")  # one line with no Markdown left in it
_LIFTED = re.compile(
    rf"""(?=[\\`$<&*!\[\]]|^[-+\d \t>~])
    (?: {spans.SPAN_PATTERN} | {spans.IMAGE_PATTERN} | {spans.LINK_PATTERN} | {spans.SOUND_PATTERN}
      | (?P<literal> [<&] | \](?=[(:])
                   | (?<=[^\W_]) \* (?=[^\W_]|\() | (?<=[)]) \* (?=[(\w]) | (?<=[\w)]) \*\* (?=\d) )
    )""",
    spans.FLAGS,
)
_MAY_LIFT = re.compile(r"[\\`$<&\]~*](?:(?<!\*)|(?<=[\w)]\*)\*?[\w(])")  # far quicker than _LIFTED to say no
# Markdown's emphasis cannot start or end between a letter and a punctuation mark, and these scripts put no space there.
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TIGHT_BOLD = re.compile(
    rf"(?<=[{_CJK}]\*\*)(?=[^\w\s*])|(?<=[^\w\s*\\])(?=\*\*[{_CJK}])|(?<=[。：，！？」』）》])(?=\*\*\w)"
)
_DOTS = "•◦▪●"
_BULLET = re.compile(rf"^([ \t]*)[{_DOTS}][ \t]+", re.MULTILINE)
_BLOCK_MARK = re.compile(r"^(\d*)([-+*#>.)_])(?=\s|$|(?<=>)|(?<=#)#{1,5}(?:\s|$)|[-*_\s]+$)")
_TABLE_RULE = re.compile(r"(?=.*\|)[ \t>|:]*+-[- \t|:]*+")
_OPTIONS = pyromark.Options.ENABLE_TABLES
_WRAPPERS: dict[str, Callable[[Text], Text]] = {"Strong": Strong, "Emphasis": Emphasis}


def parse(text: str, find_file: Callable[[str], Path], macros: Macros = NO_MACROS) -> Blocks:
    return _Parser(find_file, macros).parse(text)


class _Parser:
    def __init__(self, find_file: Callable[[str], Path], macros: Macros) -> None:
        self.find_file, self.macros = find_file, macros
        self.lifted: list[tuple[Text | Formula, str]] = []  # each with its source
        self.events: Iterator[Any] = iter(())
        self.has_formula = False

    def parse(self, text: str) -> Blocks:
        has_lines = "\n" in text
        if _MAY_LIFT.search(text):
            text = _LIFTED.sub(self.lift, text)
        if "**" in text and not text.isascii():
            text = _TIGHT_BOLD.sub(lambda _: self.stand_in("", ""), text)
        if _PLAIN.fullmatch(text):
            pieces: list[Text | Formula] = []
            self.put_back(text, pieces)
            return self.paragraphs(pieces)
        if has_lines:
            text = _BULLET.sub(r"\1- ", text) if any(map(text.__contains__, _DOTS)) else text
            _refuse_long_rows(text)
        elif not text[:1].isalpha():  # a lone "> 0" or "1984." is an answer, not a quotation or a list
            text = _BLOCK_MARK.sub(r"\1\\\2", text)
        self.events = iter(pyromark.events(text, options=_OPTIONS))
        return _without_blank_start(self.blocks(0)) if self.macros else self.blocks(0)

    def lift(self, match: re.Match[str]) -> str:
        group, source = match.lastgroup or "", match[0]
        piece: Text | Formula
        if group == "escaped" and source != r"\]":
            return source
        if group == "fence" and "\n" not in match.string:  # it has no line on which to hold code
            return self.stand_in(source.replace(BLANK, "____"), source)
        if group in ("fence", "link"):  # Markdown may not agree that it is one, and then these are live
            return re.sub(r"[<&]|\](?=:)|(?<!^)\](?=\()", lambda mark: self.stand_in(mark[0], mark[0]), source)
        if group in spans.MATHS:
            apart = group in ("display", "bracketed") and _alone_on_its_lines(match)
            self.has_formula |= apart
            tex = self.formula(match[group], match)
            piece = (Formula if apart else Math)(tex) if tex or not DEFINER.search(source) else ""
        elif group == "code":
            code = match[group].replace("\n", " ").replace(BLANK, "____")
            piece = Code(code[1:-1] if code[0] == code[-1] == " " and code.strip() else code)
        elif group in ("embedded", "target"):
            piece = self.image(
                spans.image_target(match).replace(BLANK, "____"), (match["alt"] or "").replace(BLANK, "____")
            )
        elif group in ("sound", "clip"):
            piece = self.sound(match[group], match["label"] or "") or source.replace(BLANK, "____")
        else:
            piece = source.removeprefix("\\")
        return self.stand_in(piece, source)

    def formula(self, tex: str, match: re.Match[str]) -> str:
        if "\n" in tex and _lead(match).lstrip().startswith(">"):  # each line of a quotation starts with one
            tex = re.sub(r"\n[ \t]*>[ \t>]*", "\n", tex)
        if self.macros or ("\\" in tex and DEFINER.search(tex)):
            tex = written_out(tex, self.macros)
        return tex.strip().replace(BLANK, r"\boxed{\,?\,}")

    def sound(self, target: str, label: str) -> Sound | None:
        """With no such file it is only text, as in a card about Anki."""
        with suppress(InputError):
            if target.lower().endswith(SOUNDS):
                return Sound(self.find_file(target), label.replace(BLANK, "____"))
        return None

    def stand_in(self, piece: Text | Formula, source: str) -> str:
        self.lifted.append((piece, source.replace(BLANK, "____")))
        return LIFTED + numbered(len(self.lifted) - 1)

    def original(self, stand_in: str) -> tuple[Text | Formula, str]:
        return (Blank(), "____") if stand_in == BLANK else self.lifted[number_of(stand_in[1])]

    def source(self, code: str) -> str:
        return _STAND_IN.sub(lambda stand_in: self.original(stand_in[0])[1], code)

    def image(self, target: str, alt: str) -> Image | Sound | Link:
        if re.match(spans.WEB, target):  # cards work with no network, so it is only a link
            return Link(alt or target, target)
        return (Sound if target.lower().endswith(SOUNDS) else Image)(self.find_file(target), alt)

    def blocks(self, depth: int) -> Blocks:
        """The blocks up to the end of the enclosing one."""
        blocks: list[Block] = []
        while True:
            pieces, tag = self.inline(depth)  # a tight list item holds its text with no paragraph round it
            if pieces:
                blocks += self.paragraphs(pieces)
            if tag is None:
                return tuple(blocks)
            blocks += self.block(tag, depth + 1)

    def paragraphs(self, pieces: list[Any]) -> Blocks:
        return _paragraphs(pieces) if self.has_formula or not pieces else (para(*pieces),)

    def block(self, tag: Any, depth: int) -> Blocks:
        if tag == "Paragraph":
            return self.paragraphs(self.inline(depth)[0])
        if tag == "Rule":
            return (Paragraph("* * *"),)
        if "List" in tag:
            return (Bullets(tuple(self.blocks(depth) for _ in self.children()), tag["List"]),)
        if "Table" in tag:
            header, *rows = (tuple(self.text(depth) for _ in self.children()) for _ in self.children())
            if any(len(row) != len(header) for row in rows):  # the parser gives up filling in empty cells
                raise InputError("this table is too large. Split it.")
            return (Table(header, tuple(rows)),)
        if "CodeBlock" in tag:
            source = "".join(event["Text"] for event in self.children())
            return (Listing(self.source(source).rstrip("\n")),)
        if "Heading" in tag:
            return (Paragraph(Strong(self.text(depth))),)
        return (Quote(self.blocks(depth)),)

    def children(self) -> Iterator[Any]:
        """The events that open each child of the enclosing element."""
        for event in self.events:
            if "End" in event:
                return
            yield event

    def text(self, depth: int) -> Text:
        pieces: list[Any] = self.inline(depth)[0]
        if self.has_formula:
            pieces = [Math(piece.tex) if isinstance(piece, Formula) else piece for piece in pieces]
        return pieces[0] if len(pieces) == 1 else tuple(pieces)

    def inline(self, depth: int) -> tuple[list[Text | Formula], Any]:
        """The text up to the end of the enclosing element, or up to a block, whose tag is returned too."""
        if depth > limits.MARKDOWN_DEPTH:
            raise InputError(f"the text is nested more than {limits.MARKDOWN_DEPTH} deep.")
        pieces: list[Text | Formula] = []
        for event in self.events:
            if isinstance(event, str):
                if event == "Rule":
                    return pieces, event
                _append(pieces, "\n")
            elif "Text" in event:
                if LIFTED in (text := event["Text"]) or BLANK in text:
                    self.put_back(text, pieces)
                else:
                    _append(pieces, text)
            elif "End" in event:
                break
            elif "Code" in event:
                pieces.append(Code(self.source(event["Code"])))
            elif isinstance(tag := event["Start"], str) and tag in _WRAPPERS:
                pieces.append(_WRAPPERS[tag](self.text(depth + 1)))
            elif link := isinstance(tag, dict) and (tag.get("Link") or tag.get("Image")):
                pieces.append(Link(self.text(depth + 1), self.source(link["dest_url"])))
            else:
                return pieces, tag
        return pieces, None

    def put_back(self, text: str, pieces: list[Text | Formula]) -> None:
        for at, part in enumerate(_STAND_IN.split(text)):
            _append(pieces, self.original(part)[0] if at % 2 else part)


def _without_blank_start(blocks: Blocks) -> Blocks:
    """A line that only defined macros leaves nothing."""
    match blocks:
        case (Paragraph(str(first) | (str(first), *_) as text), *rest):
            pieces = (first.lstrip(), *(text[1:] if isinstance(text, tuple) else ()))
            return (para(*pieces), *rest) if any(pieces) else tuple(rest)
    return blocks


def _append(pieces: list[Text | Formula], piece: Text | Formula) -> None:
    """Add a piece, joining runs of plain text so that a renderer sees each run whole."""
    if not isinstance(piece, str):
        pieces.append(piece)
    elif pieces and isinstance(pieces[-1], str):
        pieces[-1] += piece
    elif piece:
        pieces.append(piece)


def _paragraphs(pieces: list[Text | Formula]) -> Blocks:
    """A paragraph, broken wherever a formula has a line to itself."""
    blocks: list[Block] = []
    run: list[Text] = []
    for at, piece in enumerate(pieces):
        if isinstance(piece, Formula):
            blocks += (para(*run), piece) if run else (piece,)
            run = []
            continue
        if isinstance(piece, str):
            piece = piece.lstrip("\n") if blocks and not run else piece
            piece = piece.rstrip("\n") if at + 1 < len(pieces) and isinstance(pieces[at + 1], Formula) else piece
        if piece != "":
            run.append(piece)
    return (*blocks, para(*run)) if run else tuple(blocks)


def _lead(match: re.Match[str]) -> str:
    """What comes before it on its line."""
    return match.string[max(0, match.start() - 80) : match.start()].rpartition("\n")[2]


def _alone_on_its_lines(match: re.Match[str]) -> bool:
    after = match.string[match.end() : match.end() + 80].partition("\n")[0]
    return not _lead(match).strip(" \t>") and not after.strip()


def _refuse_long_rows(text: str) -> None:
    """Markdown drops, in silence, the cells of a row that is longer than its header."""

    def width(row: str) -> int:
        return len(re.split(r"(?<!\\)\|", row.lstrip(" \t>").removeprefix("|").rstrip(" \t|")))

    columns = 0  # of the table that this line is in
    for above, line in pairwise(text.split("\n")) if "|" in text else ():
        if not line.strip(" \t"):
            columns = 0
        elif 0 < columns < width(line):
            raise InputError(r"a table row has more cells than its header. Write a | inside a cell as \|.")
        elif _TABLE_RULE.fullmatch(line) and (not columns or width(above) == width(line)):
            columns = width(line)
