"""Blocks as Typst code, for the functions of `blocks.typ` to lay out. Text is only ever a string literal."""

import re
from collections.abc import Iterable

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
    plain,
)
from flashquiz.question.plot import Plot
from flashquiz.render.direction import direction, has_right_to_left
from flashquiz.render.plots.svg import svg_file
from flashquiz.render.tex import TexError
from flashquiz.render.typst_maths import literal, to_typst_maths

_UNBREAKABLE = re.compile(r"[-−]?[0-9][0-9./]*|[A-Za-z][A-Za-z0-9]*")


def to_typst(blocks: Blocks) -> str:
    """An expression whose value is the content. Raises TexError."""
    return joined(map(_block, blocks))


def joined(expressions: Iterable[str]) -> str:
    listed = list(expressions)
    return listed[0] if len(listed) == 1 else "{" + ";".join([*listed, "[]"]) + "}"


def array(expressions: Iterable[str]) -> str:
    return "(" + "".join(f"{expression}," for expression in expressions) + ")"


def _block(block: Block) -> str:
    laid_out = _laid_out(block)
    if isinstance(block, Listing) or not has_right_to_left(laid_out):
        return laid_out
    return f"directed({direction(block)},{laid_out})"


def _laid_out(block: Block) -> str:
    match block:
        case Paragraph(text):
            return f"par({inline(text)})"
        case Formula(tex):
            return f"fitted($ {_maths(tex)} $)"
        case Table():
            return _table(block)
        case Bullets(items, start):
            opening = "list(" if start is None else f"enum(start:{start},"
            return f"{opening}..{array(map(to_typst, items))})"
        case Plot():
            return f"plotted({literal(svg_file(block))})"
        case Listing(source):
            return f"raw(block:true,{literal(source)})"
        case Quote(blocks):
            return f"quotation({to_typst(blocks)})"


def _table(table: Table) -> str:
    labelled, body = str(table.labelled).lower(), [cell for row in table.rows for cell in row]
    if body and all(isinstance(cell, str) and _UNBREAKABLE.fullmatch(cell) for cell in body):
        columns = (literal("\n".join(map(plain, column))) for column in zip(*table.rows, strict=True))
        return f"figures({array(map(inline, table.header))},{array(columns)},{labelled})"
    centred = str(table.labelled or all(len(plain(cell)) < 8 for cell in body)).lower()
    return f"data({len(table.header)},{array(map(inline, (*table.header, *body)))},{labelled},{centred})"


def inline(text: Text) -> str:
    match text:
        case str():
            return literal(text)
        case tuple():
            return joined(map(inline, text))
        case Math(tex):
            return f"${_maths(tex)}$"
        case Code(source):
            return f"raw({literal(source)})"
        case Strong():
            return f"strong({inline(text.text)})"
        case Emphasis():
            return f"emph({inline(text.text)})"
        case Link():
            return inline(text.written_out)
        case Image(path):
            return f"picture({literal(path.as_posix())})"
        case Sound():
            return literal(text.named)
        case Blank():
            return "gap"


def _maths(tex: str) -> str:
    try:
        return to_typst_maths(tex)
    except TexError as error:
        source = re.sub(r"\s+", " ", tex)
        raise TexError(
            f"the formula ${source[:60]}{'...' if len(source) > 60 else ''}$ cannot be set: {error}"
        ) from None
