"""Writing worksheets, their keys, and the files of a class set."""

import hashlib
import json
import warnings
from collections.abc import Callable, Sequence
from itertools import count as counting
from itertools import takewhile
from os import PathLike
from pathlib import Path

from flashquiz import __version__, files, limits
from flashquiz.cores import on_all_cores
from flashquiz.deck.cards import Card
from flashquiz.deck.paper import Entry, is_paper, read_paper
from flashquiz.errors import InputError
from flashquiz.export.paper import pdf, sets
from flashquiz.export.paper.choose import as_named, choose
from flashquiz.export.paper.contents import Run, Version
from flashquiz.export.paper.document import Paper
from flashquiz.export.paper.images import Images, may_have_images
from flashquiz.export.paper.printing import Format, Printer, slug
from flashquiz.export.paper.printouts import (
    Written,
    keeps_the_problems,
    printout,
    tell_cautions,
    tell_unfair,
    write_printouts,
)
from flashquiz.export.paper.roster import Student, read_roster, tidy
from flashquiz.export.paper.versions import Dealer, Sheet
from flashquiz.messages import Progress, counted, quietly
from flashquiz.problems.rng import fresh_seed

QUESTIONS = 10


def write_worksheets(
    source: Sequence[Card] | Path,
    out: Path,
    *,
    count: int | None = None,
    versions: int = 1,
    roster: str | PathLike[str] | None = None,
    order: Sequence[str] = (),
    format: Format = "md",
    seed: int | None = None,
    title: str | None = None,
    paper: Paper = "a4",
    codes: bool = False,
    progress: Progress = quietly,
    tell: Callable[[str], None] = warnings.warn,
) -> Written:
    """From cards to choose among, or to take in the `order` of these ids, or from the file of a paper.

    No file appears unless all of them can be made. `tell` hears of what falls short, such as too few cards.
    """
    _validate(source, count, versions, bool(roster), format, paper)
    students = read_roster(Path(roster), tell) if roster else []
    given_title = tidy(title or "")
    origin = source.name if isinstance(source, Path) else given_title or _shared_title(source)
    latest = sets.earlier_set(out, origin, students) if students else None
    if seed is None:
        seed = latest.seed if latest else fresh_seed()
    latest = latest if latest and latest.seed == seed else None  # whose problems and versions these should keep
    if isinstance(source, Path):
        own = read_paper(source, seed)
        heading, entries, rubric = given_title or own.title, own.entries, _rubric(own.minutes, own.instructions)
    else:
        heading, entries, rubric = origin, _chosen(source, count, order, seed, tell), ()
    _require_few_enough(len(entries), len(students) or versions)

    images = Images()
    dealer = Dealer(entries, seed, images, is_fair=bool(students) or versions > 1)
    sheets = dealer.numbered(versions, tell, progress)
    wanted = count or (len(entries) if order or isinstance(source, Path) else QUESTIONS)
    _tell_shortfall(dealer.first, wanted, len(students) or versions, tell)
    check = _check(sheets, seed, heading, paper, codes, rubric, *(["named"] if students else []))
    run = Run(tidy(heading), seed, check, bool(students) or versions > 1, codes, rubric)
    stem = f"{slug(heading if isinstance(source, Path) else title or '') or 'worksheet'}-{check}"
    earlier = sets.if_a_set(out / f"{stem}{sets.ENDING}")
    places = _numbered(students, earlier or latest) if students else _unnamed(versions)
    if students:  # each is drawn as it is printed, unless the printer must first be given its images
        has_images = any(may_have_images(entry.card) for entry in entries)
        sheets = [dealer.named(student.key) for student in students] if has_images else []

    def version(at: int) -> Version:
        return Version(*places[at], sheets[at] if sheets else dealer.named(students[at].key))

    with files.batch(out) as batch:
        printer, with_schemes = Printer(batch, format, paper, images), run.is_for_a_class or isinstance(source, Path)
        made = on_all_cores(
            lambda at: printout(printer, run, version(at), dealer, with_scheme=with_schemes),
            range(len(places)),
            is_long=len(places) > 3,
        )
        printouts = list(progress(made, len(places), "Printing"))
        written = write_printouts(printer, stem, run, printouts)
        tell_unfair(printouts, tell)
        if latest and keeps_the_problems(latest, printouts, tell):
            replies = latest.path.with_name(latest.path.name.removesuffix(sets.ENDING) + "-replies.csv")
            written.filled_in = replies if replies.is_file() and not sets.are_blank(replies) else None
        if format == "md":
            tell_cautions(run, version(0), students, tell)
        written.set = out / f"{stem}{sets.ENDING}"
        record = sets.with_earlier(
            sets.as_set(run, dealer.first, [it.kept for it in printouts], origin, format, paper), earlier
        )
        batch.file(written.set.name, sets.is_ours).write_text(json.dumps(record, indent=1))
        if run.is_for_a_class:
            written.replies = out / f"{stem}-replies.csv"
            if not written.replies.exists() or (students and sets.are_blank(written.replies)):
                batch.file(written.replies.name, lambda _: True).write_bytes(sets.blank_replies(record))
            elif students:
                tell(f"{written.replies} holds replies, and was left as it is. Add a row for any new student.")
    return written


def _rubric(minutes: int | None, instructions: str) -> tuple[str, ...]:
    """What to read before starting."""
    time = f"Time allowed: {counted(minutes, 'minute')}." if minutes else ""
    return tuple(filter(None, (time, instructions)))


def _chosen(
    cards: Sequence[Card], count: int | None, order: Sequence[str], seed: int, tell: Callable[[str], None]
) -> list[Entry]:
    if not order:
        return choose(cards, count or QUESTIONS, seed)
    entries = as_named(cards, order, count)
    asked = {entry.card.id for entry in entries}
    if missing := [name for name in dict.fromkeys(order) if name not in asked]:
        tell(f"The sheet leaves out {', '.join(missing)}, because of --count or the other options.")
    return entries


def _numbered(students: list[Student], earlier: sets.Paperwork | None) -> list[tuple[int, Student | None]]:
    """A late student takes the next version, wherever they stand in the list."""
    known = {it.key: number for number, it in earlier.students.items() if it} if earlier else {}
    free = counting(max(known.values(), default=0) + 1)
    return [(known.get(student.key) or next(free), student) for student in students]


def _unnamed(versions: int) -> list[tuple[int, Student | None]]:
    return [(number, None) for number in range(1, versions + 1)]


def _validate(
    source: Sequence[Card] | Path, count: int | None, versions: int, has_roster: bool, format: str, paper: str
) -> None:
    if not source:
        raise InputError("there are no cards to make a worksheet from.")
    if isinstance(source, Path) and not is_paper(source):
        raise InputError('this is not a paper, which is a deck with a "paper" key.', source)
    if isinstance(source, Path) and count is not None:
        raise InputError("a paper is printed whole. Leave out --count.", source)
    if has_roster and versions != 1:
        raise InputError("a class list makes a version for each student. Leave out --versions.")
    for name, value, most in (("count", count, limits.SHEET_QUESTIONS), ("versions", versions, limits.VERSIONS)):
        if value is not None and not 1 <= value <= most:
            raise InputError(f"{name} must be from 1 to {most}, not {value}.")
    _require_few_enough(count or 1, versions)
    for name, chosen, known in (("format", format, ("md", "pdf")), ("paper", paper, tuple(pdf.PAPERS))):
        if chosen not in known:
            raise InputError(f'{name} must be {" or ".join(known)}, not "{chosen}".')
    if format == "pdf":
        pdf.require()


def _require_few_enough(count: int, versions: int) -> None:
    if count * versions > limits.PAPER_QUESTIONS:
        raise InputError(
            f"{versions} versions of {count} questions are over the limit of {limits.PAPER_QUESTIONS:,} "
            "questions in one run. Ask for fewer."
        )


def _check(sheets: list[Sheet], *settings: object) -> str:
    """A digest of the run, for its file names. With the seed in it, no guess at an answer can be tried on it."""
    digest = hashlib.sha256(ascii((__version__, len(sheets), settings)).encode())
    for item in (item for sheet in sheets for item in sheet):
        digest.update(ascii((item.question.code or item.question.prompt, item.question.answers)).encode())
        digest.update(ascii((item.entry[2:], getattr(item.card.content, "written", ""))).encode())
    return digest.hexdigest()[:8]


def _shared_title(cards: Sequence[Card]) -> str:
    """What the decks' titles have in common."""
    titles = [title.split("::") for title in {card.deck.title for card in cards}]
    shared = ": ".join(
        parts[0].strip() for parts in takewhile(lambda it: len(set(it)) == 1, zip(*titles, strict=False))
    )
    return f"{shared} worksheet" if shared else "Worksheet"


def _tell_shortfall(sheet: Sheet, count: int, versions: int, tell: Callable[[str], None]) -> None:
    if (found := len(sheet)) < count:
        tell(f"These cards give only {counted(found, 'different question')}, not {count}.")
    if versions > 1 and not any(item.card.generated for item in sheet):
        tell("These cards have no numbers to change, so the versions differ only in the order of any choices.")
