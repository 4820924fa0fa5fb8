"""From files of notes to a deck that passes `check`, with an account of everything that was left out."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from flashquiz import files, limits
from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
from flashquiz.importers import sources
from flashquiz.importers.deck import imported
from flashquiz.importers.deck.editing import DeckText
from flashquiz.importers.deck.gathering import Gathering
from flashquiz.importers.deck.new import write_deck
from flashquiz.importers.deck.update import Side, Update
from flashquiz.importers.detect import checked_options
from flashquiz.importers.record import too_many_cards
from flashquiz.importers.report import FileReport, Report
from flashquiz.importers.text.mend import clean
from flashquiz.messages import Progress, quietly


def import_notes(
    paths: Sequence[Path],
    out: Path | None = None,
    *,
    into: Path | None = None,
    prefer: Side | None = None,
    form: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    anyway: bool = False,
    progress: Progress = quietly,
) -> Report:
    """Write the cards in these files as one new deck, by default named after the first file, or `into` a deck."""
    options = sources.Options(checked_options(form, separator), separator, encoding, header)
    if not paths:
        raise InputError("name a file of notes to import.")
    if (into and out) or (prefer and not into):
        raise InputError("--out makes a new deck. --into updates one, and --prefer goes with that.")
    deck = into or out or Path(f"{files.safe_name(paths[0].stem)}.yaml")
    with ExitStack() as keeping:
        reports, refusals = _read(paths, options, keeping)
        if reports and not into and os.path.lexists(deck) and not (deck.is_file() and deck.stat().st_size == 0):
            advice = "Bring it up to date with --into, or name a new file with --out."
            raise InputError(f"this exists already, and has been left as it is. {advice}", deck)
        text = DeckText(into) if into else None
        bases = imported.load(text.deck) if text else {}
        is_tagged = len(paths) > 1 or len({base.source for base in bases.values()}) > 1
        gathering, taken = Gathering(deck, progress), []
        for report in reports:
            tag = report.reading.sheet or ((report.reading.title or report.path.stem) if is_tagged else "")
            doubt = gathering.add(report, tag=tag, anyway=anyway)
            if doubt or not (report.cards or report.has_repeats):
                refusals.append(report.refusal(doubt))
            else:
                taken.append(report)
        if not taken:
            raise InputError("\n".join((*refusals, "Nothing was written.")))
        cards: Sequence[Card | None]
        if text:
            (update := Update(text, bases, prefer)).apply(gathering)
            cards, summary, notices = update.cards, update.summary, update.notices
        else:
            (cards, summary), notices = write_deck(gathering, _title(paths, taken, deck)), []
    pairs = zip(cards, (each.note for each in gathering.found.values()), strict=True)
    studied = [(card, note) for card, note in pairs if card and (note.reviews or note.suspended)]
    return Report(deck, taken, refusals, summary, notices, studied)


def _read(paths: Sequence[Path], options: sources.Options, keeping: ExitStack) -> tuple[list[FileReport], list[str]]:
    reports, refusals = [], []
    for path in paths:
        try:
            reports += [FileReport(path, reading) for reading in sources.read(path, options, keeping)]
        except sources.NoCards as error:
            refusals.append(str(error))
    if sum(len(report.reading.notes) for report in reports) > limits.CARDS:
        raise InputError(too_many_cards(), paths[-1])
    return reports, refusals


def _title(paths: Sequence[Path], taken: Sequence[FileReport], deck: Path) -> str:
    own = taken[0].reading.title if len(taken) == 1 else ""
    return " ".join(clean(((own or paths[0].stem) if len(paths) == 1 else deck.stem)[:200]).split()) or "Notes"
