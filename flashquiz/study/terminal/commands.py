"""What a student can say instead of an answer. The colon keeps commands apart from real answers."""

from flashquiz.question.blocks import Code, Table
from flashquiz.study.terminal.voice import say, show

# Where two begin alike, the first letters mean the earlier one.
COMMANDS = {
    "hint": "Show the next step. A right answer then counts as Hard.",
    "answer": "Give up, and see the solution.",
    "right": "I was right: count my last answer as right.",
    "undo": "Take back my last answer.",
    "skip": "Leave this card for the next sitting.",
    "suspend": 'Stop asking this card, until "flashquiz unsuspend".',
    "edit": "Open this card in your editor.",
    "quit": "Stop here. Every answer is already saved.",
}


class Interruption(Exception):
    """Interrupts a question."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def needs_open_card(self) -> bool:
        """Once an answer is saved, these would hit the next card, unseen."""
        return self.name in ("skip", "suspend")


def looks_like_one(text: str) -> bool:
    return text.strip().startswith(":") or text.strip() == "?"


def named(text: str) -> str | None:
    """The command that this text means. Anything else gets the list."""
    typed = text.strip().removeprefix(":").strip().lower()
    if name := next((name for name in COMMANDS if typed and name.startswith(typed)), None):
        return name
    show((Table(("Command", "What it does"), tuple((Code(f":{name}"), job) for name, job in COMMANDS.items())),))
    say("  The first letter is enough, and :su suspends.\n")
    return None
