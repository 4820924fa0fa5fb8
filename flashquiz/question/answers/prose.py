"""An answer that is revealed, for the student to judge."""

from dataclasses import dataclass
from typing import ClassVar

from flashquiz.question.answers.base import Answer
from flashquiz.question.blocks import Blocks, plain


@dataclass(frozen=True)
class Prose(Answer):
    value: Blocks

    is_typed: ClassVar[bool] = False

    def in_brief(self) -> str:
        return plain(self.value)

    def shown(self) -> Blocks:
        return self.value

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "value": self.in_brief()}
