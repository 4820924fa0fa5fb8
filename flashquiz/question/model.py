"""A question: what asking any card gives, and all that Anki, paper and the terminal know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from flashquiz.question.answers import Answer, Choice, lettered
from flashquiz.question.blocks import Block, Blocks, Strong, para
from flashquiz.question.lazy import cached
from flashquiz.question.rounding import EARLY_ROUNDINGS, Rounding

Values: TypeAlias = Mapping[str, Any]  # of checkpoints, by label

# Runs a question's calculation again, with these values carried on in place of its own and each step so rounded.
# Returns what it finds at each checkpoint that it reaches.
Rework: TypeAlias = Callable[[Values, Rounding | None], Values]


@dataclass(frozen=True)
class Step:
    """One stage of a solution. The title has no number and no full stop."""

    title: str
    body: Blocks


class Slip(NamedTuple):
    """A wrong method, and a sentence or two on how to mend it. The `common` ones are printed with the solution."""

    name: str
    say: str
    common: bool = False


@dataclass(frozen=True)
class Mistake:
    """A wrong value and its likely cause. Where `others` lead to it too, `say` gives the likeliest two."""

    slip: str
    value: Any
    say: str
    part: int = -1  # which of the question's answers it replaces, or leads to
    label: str = ""  # of the checkpoint that has this value
    others: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """`answers` are asked in order and the last is the final one. `approach` comes before the steps."""

    prompt: Blocks
    answers: tuple[Answer, ...]
    approach: tuple[Step, ...] = ()
    steps: Sequence[Step] = ()
    mistakes: Sequence[Mistake] = ()  # in its answers, the likeliest first
    note: Blocks = ()
    given: Mapping[str, object] = field(default_factory=dict)  # what was drawn, fit for JSON
    code: str = ""  # finds a built-in problem again
    working: tuple[Answer, ...] = ()  # its checkpoints, if it has any but its answers
    slips: Mapping[Slip, Values] = field(default_factory=dict, compare=False, repr=False)  # where each one leads
    rework: Rework = field(default=lambda carried, rounding: {}, compare=False, repr=False)
    # Where a slip leads, with these values carried on.
    retrace: Callable[[Slip, Values], Values] = field(default=lambda slip, carried: {}, compare=False, repr=False)

    @property
    def checkpoints(self) -> tuple[Answer, ...]:
        """All that a student would write down, in order, with the answers among them."""
        return self.working or self.answers

    @cached
    def rounded_early(self) -> list[Values]:
        """Where it leads to round too far, at every step or at one."""
        runs: list[Values] = []
        tried = {(each.label, each.value) for each in self.checkpoints}
        for rounding in EARLY_ROUNDINGS:
            runs.append(self.rework({}, rounding))
            for each in self.checkpoints[:-1]:
                if (each.label, value := each.kept(rounding)) not in tried:
                    tried.add((each.label, value))
                    runs.append(self.rework({each.label: value}, None))
        return runs

    @property
    def options(self) -> Blocks:
        """Those of every choice, with their letters."""
        blocks: list[Block] = []
        for answer in self.answers:
            if isinstance(answer, Choice):
                if blocks or answer is not self.answers[-1]:  # otherwise they follow their question
                    blocks.append(para(Strong(f"For {answer.label}:")))
                blocks += [block for at, option in enumerate(answer.options) for block in lettered(at, option)]
        return tuple(blocks)

    @property
    def wording(self) -> Blocks:
        """All that the student reads, and so what tells one draw from another."""
        return self.prompt + self.options

    @property
    def has_steps(self) -> bool:
        """Whether any checkpoint is not an answer."""
        return len(self.checkpoints) > len(self.answers)

    def part_of(self, checkpoint: Answer) -> int:
        """The answer that a checkpoint is, or leads to. The last is -1."""
        if len(self.answers) == 1:
            return -1
        labels = [each.label for each in self.checkpoints]
        later = labels[labels.index(checkpoint.label) :]
        return next((part for part, answer in enumerate(self.answers[:-1]) if answer.label in later), -1)

    def slipped(self, mistake: Mistake) -> Answer:
        """The answer as someone who made this mistake would give it."""
        return self.answers[mistake.part].with_value(mistake.value)

    def exposes(self, *slips: str) -> bool:
        """Whether each of these slips leads to a wrong answer."""
        return all(any(self._goes_wrong(slip) for slip in self.slips if slip.name == name) for name in slips)

    def _goes_wrong(self, slip: Slip) -> bool:
        values = self.slips[slip]
        return any(answer.is_missed_by(values.get(answer.label, answer.value)) for answer in self.answers)
