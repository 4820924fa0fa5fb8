"""What a student can say instead of an answer. The colon keeps commands apart from real answers."""

from collections.abc import Mapping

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
    "flag": 'Mark this card for "flashquiz flagged". Words after it say why.',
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


def named(text: str, known: Mapping[str, str] = COMMANDS) -> str | None:
    """The command that this text means. Anything else gets the list."""
    typed = text.strip().removeprefix(":").strip().partition(" ")[0].lower()
    if name := next((name for name in known if typed and name.startswith(typed)), None):
        return name
    show((Table(("Command", "What it does"), tuple((Code(f":{name}"), job) for name, job in known.items())),))
    say(f"  The first letter is enough{', and :su suspends' if 'suspend' in known else ''}.\n")
    return None


def words_after(text: str) -> str:
    return text.strip().removeprefix(":").strip().partition(" ")[2].strip()
