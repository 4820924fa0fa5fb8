"""A paper: a deck that is asked whole and in order, with cards of its own and cards from other decks."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from flashquiz import files, limits
from flashquiz.deck.cards import Card, default_title
from flashquiz.deck.entries import KEYS, ON_PAPER, read_tags
from flashquiz.deck.folders import COURSES, DEFAULT_COURSE
from flashquiz.deck.load import Announce, load
from flashquiz.deck.parse import DECK_KEYS, REFERENCES, parse_deck, reference_in
from flashquiz.deck.select import select
from flashquiz.deck.yaml.fields import Fields
from flashquiz.deck.yaml.tree import Mapping, top_of
from flashquiz.errors import Faults, InputError
from flashquiz.messages import counted
from flashquiz.problems.rng import Rng

LINES_PER = {"cm": 1.25, "mm": 0.125, "in": 3.175}
_PICK = {"pick", "tags", "topic", "kind", "level"}


class Entry(NamedTuple):
    """One question. Marks and lines are None where the paper leaves them to us."""

    card: Card
    side: str
    marks: int | None = None
    lines: int | None = None
    section: str = ""  # the heading above it, if it is the first of a section


class Paper(NamedTuple):
    title: str
    minutes: int | None
    instructions: str
    entries: list[Entry]
    sources: list[Path]
    cards: list[Card]  # all that it could have asked


def is_paper(path: Path) -> bool:
    source = _source(path) if os.path.isfile(path) else ""  # noqa: PTH113 (never raises)
    if not re.search(r"""(?i)\bpaper["']? *:""", source):  # a large deck is not read twice
        return False
    if faults := parse_deck(source, str(path), str(path.parent))[1]:
        raise Faults(faults)
    top = top_of(source)
    return isinstance(top, Mapping) and "paper" in Fields(top, source, DECK_KEYS)


def read_paper(path: Path, seed: int, *, write_ids: Announce | None = None) -> Paper:
    """The seed settles its picks."""
    source = _source(path)
    has_own = not all(map(reference_in, Fields(top_of(source), source, DECK_KEYS).items("cards")))
    own = load([path], write_ids=write_ids) if has_own else []
    source = _source(path)  # with any ids that were just added
    top = Fields(top_of(source), source, DECK_KEYS)
    try:
        settings = top.nodes["paper"]
        is_bare = not settings.value or (isinstance(settings.value, str) and top.flag("paper"))
        paper = None if is_bare else Fields(settings, source, ("minutes", "instructions", "from"))
        sources = list(_sources(paper, path)) if paper and "from" in paper else [Path(DEFAULT_COURSE)]
        minutes = paper.whole("minutes", 1, limits.MINUTES) if paper else None
    except InputError as error:
        raise error.at(path, error.line or top.line) from None
    is_needed = any(reference_in(node) in ("use", "pick") for node in top.items("cards"))
    pool = load(sources, write_ids=write_ids) if is_needed else []
    entries = _entries(top, own, pool, path, Rng("paper", seed))
    title = top.text("title") or default_title(str(path))
    sources = [*(sources if is_needed else ()), *([path] if own else ())]
    return Paper(title, minutes, paper.text("instructions") if paper else "", entries, sources, pool + own)


def _source(path: Path) -> str:
    return files.decode(files.read_bytes(path), path).text


def _sources(paper: Fields, path: Path) -> Iterator[Path]:
    folder = Path(os.path.realpath(path.parent))
    for name in paper.texts("from"):
        source = path.parent / name.replace("\0", "")
        if name in COURSES and not os.path.lexists(source):
            yield Path(name)
        elif not Path(os.path.realpath(source)).is_relative_to(folder):
            raise paper.fault("from", f'"{name}" lies outside the paper\'s folder. Move the paper up, or copy it in.')
        elif not os.path.lexists(source):
            raise paper.fault("from", f'there is no deck "{name}". Paths start from the paper.')
        else:
            yield source


def _entries(top: Fields, own: list[Card], pool: list[Card], path: Path, rng: Rng) -> list[Entry]:
    nodes = [
        (reference_in(node), Fields(node, top.source, {*KEYS, *REFERENCES, *_PICK})) for node in top.items("cards")
    ]
    taken = {fields.word("use") for role, fields in nodes if role == "use"}
    entries: list[Entry] = []
    inline, section, faults = iter(own), "", []
    for role, fields in nodes:
        try:
            if role == "section":
                _refuse_strays(fields, {"section"})
                section = fields.required("section")
                continue
            cards = (
                _used(fields, pool) if role == "use" else _picked(fields, pool, taken, rng) if role else [next(inline)]
            )
            for card in cards:
                side = rng.choice(card.sides) if role == "pick" else card.sides[0]
                entries.append(Entry(card, side, fields.whole("marks", 1, limits.MARKS), _lines(fields), section))
                section = ""
        except InputError as error:
            faults.append(error.at(path, error.line or fields.line))
    if not faults and not 0 < len(entries) <= limits.SHEET_QUESTIONS:
        faults.append(InputError(f"a paper needs from 1 to {limits.SHEET_QUESTIONS} questions.", path, top.line))
    if faults:
        raise Faults(faults)
    return entries


def _refuse_strays(fields: Fields, keys: set[str]) -> None:
    for stray in sorted(fields.nodes.keys() - keys):
        raise fields.fault(stray, f'"{stray}" does not belong here. If a new entry starts here, put "- " before it.')


def _used(fields: Fields, pool: list[Card]) -> list[Card]:
    _refuse_strays(fields, {"use", *ON_PAPER})
    found = select(pool, ids=[fields.word("use")])
    if len(found) > 1:
        raise InputError(f'both {found[0].deck.file} and {found[1].deck.file} have the id "{found[0].id}".')
    return found


def _picked(fields: Fields, pool: list[Card], taken: set[str], rng: Rng) -> list[Card]:
    _refuse_strays(fields, {*_PICK, *ON_PAPER})
    count, level = fields.whole("pick", 1, limits.SHEET_QUESTIONS) or 1, fields.whole("level", 1, 3)
    fitting = select(pool, read_tags(fields), fields.texts("kind"), [level] if level else [], fields.texts("topic"))
    free = [card for card in fitting if card.id not in taken]
    if len(free) < count:
        raise InputError(f"this picks {count}, and there is a choice of only {counted(len(free), 'card')}.")
    cards = rng.sample(free, count)
    taken.update(card.id for card in cards)
    return cards


def _lines(fields: Fields) -> int | None:
    if "space" not in fields:
        return fields.whole("lines", 0, limits.LINES)
    size = re.fullmatch(r"(\d{1,4}(?:[.,]\d+)?) *(cm|mm|in)", fields.word("space").lower())
    if not size or "lines" in fields:
        raise fields.fault("space", 'give either "lines: 20" or a length, as in "space: 8 cm".')
    return min(limits.LINES, round(float(size[1].replace(",", ".")) * LINES_PER[size[2]]))
