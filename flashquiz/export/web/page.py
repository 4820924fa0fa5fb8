"""Writing the page: its questions are packed into it, beside the script that asks them."""

import base64
import gzip
import hashlib
import io
import json
import mimetypes
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from flashquiz import files
from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
from flashquiz.export.cards import Media, course_title, from_each, require_exportable
from flashquiz.export.checking import script
from flashquiz.export.web.items import items_of
from flashquiz.messages import Progress, printable, quietly

VARIANTS = 15
MARK = '<!doctype html>\n<html lang="en" data-made-by="flashquiz">'


def write_page(
    cards: Sequence[Card], out: Path, *, variants: int = VARIANTS, seed: int = 0, progress: Progress = quietly
) -> int:
    """Returns how many questions it has, with each problem counted once."""
    require_exportable(cards, variants)
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError("a browser opens a page only if its name ends in .html.", out)
    with files.replacing(out, _is_ours) as draft:
        count, packed = _packed(from_each(cards, lambda card: items_of(card, variants, seed), variants, progress))
        draft.path.write_bytes(_page(course_title(cards) or "Practice", packed).encode())
    return count


def _packed(items: Iterable[tuple[object, Media]]) -> tuple[int, bytes]:
    """Their number, and their JSON. Each is compressed as it comes, since a large course's would fill the memory."""
    count, packed, paths = 0, io.BytesIO(), dict[str, Path]()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(b'{"items":[')
        for item, media in items:
            file.write(b"," + _json(item) if count else _json(item))
            paths.update((name, path) for path, name in media.names.items())
            count += 1
        file.write(b'],"files":%b}' % _json({name: _as_address(path) for name, path in paths.items()}))
    return count, packed.getvalue()


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _page(title: str, packed: bytes) -> str:
    source = f"\n{script.source(*script.ALL)}\n{_read('page.js')}"
    return MARK + Template(_read("page.html")).substitute(
        title=escape(printable(title)),
        style=script.style() + _read("page.css"),
        data=base64.b64encode(packed).decode(),
        script=source,
        script_digest=base64.b64encode(hashlib.sha256(source.encode()).digest()).decode(),
    )


def _as_address(path: Path) -> str:
    kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(files.read_bytes(path)).decode()}"


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MARK)) == MARK.encode()


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
