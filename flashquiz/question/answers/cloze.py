"""What is hidden in the gaps of a cloze that have one number."""

from dataclasses import dataclass

from flashquiz.question.answers.prose import Prose
from flashquiz.question.blocks import Blocks


@dataclass(frozen=True)
class Gap(Prose):
    """`whole` is the text with nothing hidden, and with the stand-ins for every gap's start, hint and end."""

    whole: Blocks
