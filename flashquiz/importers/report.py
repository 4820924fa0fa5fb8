"""What an import found, what it changed and what it left out."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from flashquiz.anki.reviews import Review
from flashquiz.deck.cards import Card
from flashquiz.importers.doubt import looks_like
from flashquiz.importers.record import Reading, Record, Remark
from flashquiz.messages import brief, counted

PLACES_SHOWN = 30


@dataclass
class FileReport:
    """Of a file, or of one sheet."""

    path: Path
    reading: Reading
    cards: list[Record] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    skipped_text: list[str] = field(default_factory=list)  # of those that lack a side
    remarks: list[Remark] = field(default_factory=list)
    has_repeats: bool = False  # sound cards that were skipped only because the deck has them

    def __post_init__(self) -> None:
        self.remarks += self.reading.remarks

    @property
    def name(self) -> str:
        return f"{self.path} [{self.reading.sheet}]" if self.reading.sheet else str(self.path)

    @property
    def unread(self) -> list[int]:
        return self.reading.unread

    def skip(self, note: Record, reason: str) -> None:
        words = brief(note.question or note.answer)
        self.skipped.append(Remark(note.line, f'skipped "{words}": {reason}' if words else f"skipped: {reason}"))

    def left_out(self) -> list[tuple[int, int, str]]:
        """The first line, the last and the text of each stretch. Lines that only a blank line parts are one."""
        lines = self.reading.source.split("\n") if self.unread else []
        ranges: list[list[int]] = []
        for number in sorted(set(self.unread)):
            if ranges and not "".join(lines[ranges[-1][1] : number - 1][:5]).strip():
                ranges[-1][1] = number
            else:
                ranges.append([number, number])
        return [(first, last, "\n".join(lines[first - 1 : last])) for first, last in ranges]

    @property
    def summary(self) -> str:
        skipped = f", and {len(self.skipped):,} skipped" if self.skipped else ""
        ends = zip(("first", "last"), self.cards[:1] + self.cards[1:][-1:], strict=False)
        shown = "".join(f"\n  {which + ':':6} {_on_one_line(card)}" for which, card in ends)
        return f"{self.name}: {counted(len(self.cards), 'card')} from {self.reading.form}{skipped}.{shown}"

    @property
    def details(self) -> list[str]:
        places = self.left_out()
        quoted = [
            Remark(first, f'in no card{f", to line {last}" if last > first else ""}: "{brief(text)}"')
            for first, last, text in places[:PLACES_SHOWN]
        ]
        remarks = sorted(self.skipped + self.remarks + quoted)
        more = [f"{self.name}: text in {len(places) - PLACES_SHOWN:,} more places is in no card."]
        return [f"{self.name}:{line}: {message}" for line, message in remarks] + (more if places[PLACES_SHOWN:] else [])

    def refusal(self, doubt: str) -> str:
        """Why none of its cards is taken, what it looks like, and what to try."""
        markup = looks_like(self.reading.source, self.reading.form)
        lead = f"read as {self.reading.form}, {doubt}, so none is taken." if doubt else "there are no cards here."
        lines = [*self.details[: 5 if doubt else PLACES_SHOWN if self.skipped else 0], f"{self.name}: {lead}"]
        if markup:
            lines.append(f"  It looks like {markup.name}. {markup.advice.format(shlex.quote(str(self.path)))}")
        elif self.reading.is_table:
            lines.append(
                "  It looks like a table. Give each card a row, with quotes round a cell that has lines, "
                "or name the --separator."
            )
        elif self.reading.is_guess:
            lines.append(
                '  It looks like prose, or notes in a form that we do not know. Mark the cards with "Q:" and "A:",'
            )
            lines.append('  headings, "term :: definition" or two columns, or name the --form or the --separator.')
        if doubt:
            lines.append(f"  To take the {counted(len(self.cards), 'card')} that it found, add --anyway.")
        return "\n".join(lines)


@dataclass
class Report:
    deck: Path
    files: Sequence[FileReport]
    refusals: Sequence[str]
    summary: str
    notices: Sequence[str] = ()
    studied: Sequence[tuple[Card, Record]] = ()  # cards that bring reviews from Anki, or are suspended there

    @property
    def cards(self) -> int:
        return sum(len(file.cards) for file in self.files)

    def reviews(self) -> Iterator[Review]:
        """Each under the id of its card."""
        return (review._replace(guid=card.id) for card, record in self.studied for review in record.reviews)


def _on_one_line(card: Record) -> str:
    answer = card.answer or "; ".join(card.choices[at] for at in card.right)
    return f"{brief(card.question, 50)}  →  {brief(answer, 40)}" if answer else brief(card.question, 90)
