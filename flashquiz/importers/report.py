"""What an import found, what it changed and what it left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from flashquiz.errors import InputError
from flashquiz.importers.record import Record, Remark
from flashquiz.messages import counted

RANGES_SHOWN = 30


@dataclass
class FileReport:
    path: Path
    form: str
    cards: int = 0
    repeats: int = 0
    skipped: list[Remark] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    unread: list[int] = field(default_factory=list)

    def skip(self, note: Record, reason: str) -> None:
        words = " ".join((note.question or note.answer)[:200].split())
        words = words if len(words) <= 60 else words[:57] + "..."
        self.skipped.append(Remark(note.line, f'skipped "{words}": {reason}' if words else f"skipped: {reason}"))

    @property
    def summary(self) -> str:
        skipped = f", and {len(self.skipped):,} skipped" if self.skipped else ""
        return f"{self.path}: {counted(self.cards, 'card')} from {self.form}{skipped}."

    @property
    def details(self) -> list[str]:
        lines = [f"{self.path}:{line}: {message}" for line, message in sorted(self.skipped + self.remarks)]
        if self.unread:
            lines.append(f"{self.path}: text that is in no card: {_ranges(self.unread)}.")
        return lines


@dataclass(frozen=True)
class Report:
    deck: Path
    files: tuple[FileReport, ...]
    news: str = ""  # of the deck that it is a version of

    @property
    def cards(self) -> int:
        return sum(file.cards for file in self.files)

    @property
    def summary(self) -> str:
        return f"Wrote {counted(self.cards, 'card')} to {self.deck}. {self.news}".rstrip()


def no_cards(reports: Sequence[FileReport]) -> InputError:
    lines = []
    for report in reports:
        lines += [f"{report.path}:{line}: {message}" for line, message in sorted(report.skipped)]
        lines.append(f"{report.path}: there are no cards here, so no deck was written.")
    advice = (
        '  Mark them with "Q:" and "A:", headings, "term :: definition" or two columns.\n'
        "  If they are marked already, name the --form or the --separator."
    )
    return InputError("\n".join((*lines, advice)))


def _ranges(numbers: list[int]) -> str:
    """Lines that only a blank line parts are one range."""
    ranges: list[list[int]] = []
    for number in sorted(numbers):
        if ranges and number - ranges[-1][1] <= 2:
            ranges[-1][1] = number
        else:
            ranges.append([number, number])
    shown = [str(first) if first == last else f"{first}-{last}" for first, last in ranges[:RANGES_SHOWN]]
    more = f" and {len(ranges) - RANGES_SHOWN:,} more places" if len(ranges) > RANGES_SHOWN else ""
    return f"{'lines' if len(numbers) > 1 else 'line'} {', '.join(shown)}{more}"
