"""The list of commands in `--help`, grouped by who needs them."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "For students": {
        "quiz": "Review what is due, and learn what is new.",
        "practice": "Drill a topic or a skill.",
        "mock": "Sit a timed exam.",
        "exam": "Set the date of your exam.",
        "stats": "See the marks to expect, and what to do next.",
        "solve": "Solve a problem of your own, step by step.",
        "anki": "Write a package for Anki.",
        "pull": "Count the reviews that you did in Anki.",
    },
    "For teachers": {
        "worksheet": "Print sheets or a paper, with keys.",
        "mark": "Mark one script or a whole class.",
        "web": "Write a practice page for any browser.",
        "cutouts": "Print cards to cut out.",
        "generate": "Print random problems with their solutions.",
        "build": "Write a package, a page and a sheet at once.",
    },
    "For writing decks": {
        "new": "Start a deck.",
        "import": "Make a deck of notes, Anki cards or a Moodle quiz.",
        "check": "Report every fault in a deck.",
        "list": "Show or search the cards.",
        "fork": "Make a copy of a deck a course of its own.",
        "adopt": "Make this the version of a deck that counts.",
    },
    "For your history": {
        "undo": "Take back your latest answer.",
        "unsuspend": "Bring back suspended cards.",
        "flagged": "List the cards that you flagged.",
        "history": "Export every answer as CSV.",
    },
}


class GroupedCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        order = [name for section in SECTIONS.values() for name in section]
        return sorted(self.commands, key=order.index)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in section.items()])
