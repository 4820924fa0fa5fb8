"""A mock's questions and all that has been typed. It is saved at each change, so a killed mock loses no reply."""

import hashlib
import json
from dataclasses import asdict, dataclass, field

from flashquiz.deck.ask import ask
from flashquiz.deck.cards import Card
from flashquiz.question.blocks import plain
from flashquiz.question.model import Question
from flashquiz.study.history.log import History
from flashquiz.study.schedule.memory import Key
from flashquiz.study.schedule.plan import Units
from flashquiz.study.terminal.shorter import shortened


@dataclass
class Item:
    """One question. Its fields are stored as JSON, so their names never change."""

    key: Key
    seed: int
    digest: str  # of the question, to notice an edit
    marks: int
    section: str = ""
    typed: dict[str, str] = field(default_factory=dict)  # by label
    seconds: float = 0
    is_seen: bool = False
    own_marks: int | None = None  # given by the student, where only they can judge


@dataclass
class Script:
    minutes: int
    items: list[Item]
    at: int = 0
    seconds: float = 0  # used so far
    is_handed_in: bool = False


def new_item(card: Card, side: str, seed: int, marks: int | None = None, section: str = "") -> Item:
    question = ask(card, side, seed)
    marks = marks or sum(each.marks for each in question.checkpoints)
    return Item((card.deck.namespace, card.id, side), seed, _digest(question), marks, section)


def _digest(question: Question) -> str:
    options = [plain(option) for answer in question.answers for option in getattr(answer, "options", ())]
    labels = [each.label for each in question.checkpoints]
    return hashlib.sha256(json.dumps([plain(question.prompt), options, labels]).encode()).hexdigest()[:16]


class Mock:
    """A script, its questions, and its place in the history."""

    def __init__(self, history: History, subject: str, units: Units, script: Script, stored: str | None) -> None:
        self.history, self.subject, self.units, self.script, self.stored = history, subject, units, script, stored
        asked = [(item, ask(units[item.key], item.key[2], item.seed)) for item in script.items if item.key in units]
        kept = [(item, question) for item, question in asked if _digest(question) == item.digest]
        self.changed = len(script.items) - len(kept)  # since it was begun, and so left out
        script.items = [item for item, _ in kept]
        self.questions = [shortened(question) for _, question in kept]

    def save(self) -> None:
        text = json.dumps(asdict(self.script))
        self.history.save_mock(self.subject, text, self.stored)
        self.stored = text


def restored(text: str) -> Script:
    fields = json.loads(text)
    return Script(**fields | {"items": [Item(**item | {"key": tuple(item["key"])}) for item in fields["items"]]})
