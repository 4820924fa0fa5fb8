"""What every type of answer can do. A checkpoint is an answer too, to a question on the way."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, Self

from flashquiz.errors import InputError
from flashquiz.question.blocks import Blocks, Paragraph, Strong, Text, para
from flashquiz.question.rounding import Real, instruction


@dataclass(frozen=True)
class Answer:
    """A reply is what `read` makes of typed text. Only the answer that read it knows its form."""

    label: str
    value: Any
    _: KW_ONLY
    hint: str = ""  # points the way, without doing the step
    marks: int = 1

    is_typed: ClassVar[bool] = True
    is_telling: ClassVar[bool] = True  # whether a wrong value is unlikely to match a slip's by chance

    # Reading

    def read(self, text: str) -> Any:
        """Unreadable text raises `InputError`: it is not a wrong answer."""
        if not text.strip():
            raise InputError("Type an answer.")
        return self._parse(text)

    def _parse(self, text: str) -> Any:
        raise InputError("this card is self-graded.")

    @property
    def how_to_type(self) -> str:
        return ""

    @property
    def instruction(self) -> str:
        """How exactly to write it, for a reply that has too few digits."""
        return instruction(None)

    def is_unfinished(self, text: str) -> bool:
        """Whether more lines of this reply are to come."""
        return False

    def as_logged(self, text: str) -> str:
        return text.strip()

    # Judging

    def accepts(self, reply: Any) -> bool:
        return bool(self.value == reply)

    def is_close(self, reply: Any) -> bool:
        """Near enough to recognise a slip by, though not to be right."""
        return self.accepts(reply)

    def is_in_range(self, reply: Any) -> bool:
        """On paper, nothing is wrong that is nearer the truth than a reply that is right."""
        return self.accepts(reply)

    def is_rounded_further(self, reply: Any, figures: int = 1) -> bool:
        """Whether this is the value with too few digits, though it has at least so many significant figures."""
        return False

    def is_nearly(self, reply: Any) -> bool:
        """Whether it is too near the value to be a guess or a wrong method, though it may not be right."""
        return False

    def objection(self, reply: Any) -> str:
        """Why a reply that is not right should be asked for again, or ""."""
        return ""

    def is_arguable(self, reply: Any) -> bool:
        """Whether only the student can say if this is right."""
        return False

    def typo(self, reply: Any) -> tuple[str, str] | None:
        """The word typed and the word meant, if the reply is right but for the spelling of one word."""
        return None

    def wrong_parts(self, reply: Any) -> list[str]:
        """The names of the cells or items that are wrong, where the answer has several."""
        return []

    # Working

    def with_value(self, value: Any) -> Self:
        """The answer as someone would give it whose working led to this value."""
        return replace(self, value=value)

    def is_missed_by(self, value: Any) -> bool:
        """Whether working that leads to this value is marked wrong at once, however its result is written."""
        if value == self.value or value == ():
            return False
        written = self.with_value(value).written()
        return not (self.accepts(value) or self.accepts(written) or self.is_rounded_further(written))

    def written(self) -> Hashable:
        """The value as it is written down, which is also a reply. Two that look the same are equal."""
        value: Hashable = self.value
        return value

    def carried(self, reply: Any) -> Any:
        """The reply as a value that later steps can use, or None if they cannot."""
        return reply

    def numbers(self) -> Sequence[Real]:
        return ()

    @property
    def terms(self) -> int:
        """How much there is to find: its numbers that are not 0, or else its items."""
        if numbers := self.numbers():
            return sum(map(bool, numbers))
        return len(self.value) if isinstance(self.value, tuple) else 1

    def kept(self, keep: Callable[[Real], Real]) -> Any:
        """The value with each of its numbers passed through `keep`."""
        return self.value

    def altered(self) -> Any:
        """Some other value, to see which later steps depend on this one."""
        return self.kept(lambda number: 2 * number + 1) if self.numbers() else self.value[:-1]

    def with_tolerance(self, rough: Sequence[Any]) -> Self:
        """Given the values to which sensibly rounded steps lead."""
        return self

    # Showing

    def in_brief(self) -> str:
        """On one line, in a form that `read` takes."""
        return str(self.value)

    def shown(self) -> Blocks:
        """In full, with its label."""
        return (para(f"{self.label}: " if self.label else "", Strong(self.in_brief())),)

    def at_a_glance(self, right: Self) -> Iterator[str]:
        """Ways to recognise this wrong answer quickly, the best first. None if nobody would believe it."""
        yield self.in_brief()

    def correction(self, reply: Any) -> tuple[Text, Blocks]:
        """A line on what is wrong with a reply, and anything more that there is to show."""
        match self.shown():
            case (Paragraph(text),):
                return ("The answer is ", text), ()
            case blocks:
                return "The answer is:", blocks

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "value": self.value}
