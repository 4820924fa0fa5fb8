"""The two note types.

Anki stops updating notes for ever once their type's id, fields or list of templates has changed, so none of
those may. What is inside a template may: raise `REVISED` with it.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import genanki

from flashquiz.anki.guids import CARD_TYPE, CLOZE_TYPE
from flashquiz.export.checking import script

# Anki takes templates and styling only if they are newer than its own, which spares a user's changes.
REVISED = 1_767_225_605

_TEMPLATES = Path(__file__).parent / "templates"
_FOR_SCRIPTS = {"Variant questions", "Variant solutions", "Key", "Spare 1", "Spare 2"}
_SHARED_SCRIPTS = {"card": script.ALL, "narrow": ("fit",), "turns": ()}


class CardFields(NamedTuple):
    """Every card but a cloze has these, so that it keeps its history when it becomes typed or a choice."""

    question: str
    answer: str
    explanation: str = ""
    choices: str = ""
    typed: str = ""  # the answer as plain text; it makes Anki show a box
    accepted: str = ""
    reverse: str = ""  # any text makes the answer-to-question card
    variant_questions: str = ""
    variant_solutions: str = ""
    key: str = ""  # under which the script remembers whose turn it is
    spare_1: str = ""  # the rules by which replies are judged
    spare_2: str = ""  # the stamp


class ClozeFields(NamedTuple):
    text: str
    explanation: str = ""
    spare_1: str = ""
    spare_2: str = ""  # the stamp


@dataclass(frozen=True)
class NoteType:
    id: int
    name: str
    fields: tuple[str, ...]
    templates: tuple[str, ...]
    kind: int

    @cached_property
    def field_names(self) -> list[str]:
        return [field.replace("_", " ").capitalize() for field in self.fields]

    def __reduce__(self) -> str:
        """Between cores it goes by its name here."""
        return "CLOZE" if self.kind else "CARD"

    @cached_property
    def model(self) -> genanki.Model:
        # Anki matches fields and templates by id when it merges note types, even ones that a user renamed.
        fields = [
            {"name": name, "id": self.id + at, "font": "Arial"}
            | dict.fromkeys(("collapsed", "plainText", "excludeFromSearch"), name in _FOR_SCRIPTS)
            for at, name in enumerate(self.field_names)
        ]
        templates = [
            {"name": name, "id": self.id + at, "qfmt": _side(name, "front"), "afmt": _side(name, "back")}
            for at, name in enumerate(self.templates)
        ]
        return genanki.Model(self.id, self.name, fields, templates, script.style(), self.kind)

    def to_json(self) -> Any:
        """The note type as a collection stores it."""
        return self.model.to_json(REVISED, deck_id=1)


CARD = NoteType(CARD_TYPE, "flashquiz", CardFields._fields, ("Card", "Reverse"), kind=0)
CLOZE = NoteType(CLOZE_TYPE, "flashquiz cloze", ClozeFields._fields, ("Cloze",), kind=1)


def _side(template: str, side: str) -> str:
    """One side of a template. Its scripts go inline, because they must run before Anki typesets the card."""
    source = _read(f"{template.lower()}-{side}.html")
    return re.sub(r'<script src="(.+?)">', lambda tag: f"<script>\n{_script(tag[1])}", source)


def _script(name: str) -> str:
    """In a function, since one page shows many cards. Anki would take \\( and \\[ for maths, and load MathJax."""
    source = f"(function () {{\n{script.source(*_SHARED_SCRIPTS[name])}\n{_read(f'{name}.js')}}})();\n"
    return source.replace(r"\(", r"\x28").replace(r"\[", r"\x5b")


def _read(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")
