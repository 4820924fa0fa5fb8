"""The headings above a card, which become its tags."""

from flashquiz.importers.notes.lines import Line


class Topics:
    def __init__(self, lines: list[Line]) -> None:
        headings = [(*heading, line.number) for line in lines if (heading := line.heading)]
        tops = [heading for heading in headings if heading[0] == 1]
        # A lone top heading names the deck: as a tag it would be on every card.
        titled = len(tops) == 1 and tops[0] == headings[0] and "?" not in tops[0][1]
        self.title, self.title_line = tops[0][1:] if titled else ("", 0)
        self.open: dict[int, str] = {}

    def enter(self, level: int, name: str, line: int) -> None:
        self.leave(level)
        self.open[level] = "" if line == self.title_line else name

    def leave(self, level: int) -> None:
        self.open = {above: name for above, name in self.open.items() if above < level}

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(filter(None, self.open.values()))
