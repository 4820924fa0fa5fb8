"""Finding the words in a window, and the slips that every kind with a window shares."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from flashquiz.messages import counted
from flashquiz.nlp.tokens import Sentences
from flashquiz.nlp.windows import Context, neighbours
from flashquiz.problems import phrases
from flashquiz.problems.working import MOST_CHECKPOINTS, Working, common_slip, slip
from flashquiz.question.model import Slip
from flashquiz.question.rounding import Real


class Place(NamedTuple):
    """One token, with what its window holds on each side."""

    word: str
    left: Sequence[str]
    right: Sequence[str]
    sentence: int
    position: int


@dataclass(frozen=True)
class Window:
    """Its last four fields are ways to misread one."""

    width: int
    context: Context = "symmetric"
    crosses_sentences: bool = False
    holds_itself: bool = False
    edges_only: bool = False
    first_only: bool = False

    def __str__(self) -> str:
        if self.context == "sentence":
            return "Context: every other token of the same sentence."
        side = {
            "symmetric": "on each side",
            "left": "to the left only",
            "right": "to the right only",
            "split": "on each side, with left (L) and right (R) counted apart",
        }[self.context]
        return f"Window: {counted(self.width, 'token')} {side}, within a sentence."

    def places(self, sentences: Sentences, words: Sequence[str] = ()) -> list[Place]:
        """Every token of these words, or of all."""
        found: list[Place] = []
        for number, line in enumerate([list(chain(*sentences))] if self.crosses_sentences else sentences):
            for at, word in enumerate(line):
                if (word in words or not words) and not (self.first_only and any(word == it.word for it in found)):
                    found.append(Place(word, *self._sides(line, at), number, at))
        return found

    def _sides(self, line: Sequence[str], at: int) -> tuple[Sequence[str], Sequence[str]]:
        left, right = neighbours(line, at, len(line) if self.context == "sentence" else self.width)
        if self.edges_only:
            left, right = left[: len(left) // self.width], right[self.width - 1 :]
        left, right = () if self.context == "right" else left, () if self.context == "left" else right
        return (left, (line[at], *right)) if self.holds_itself else (left, right)

    @cached_property
    def slips(self) -> dict[Slip, "Window"]:
        slips = {}
        if self.context in ("left", "right"):
            other: Context = "right" if self.context == "left" else "left"
            say = f"This window looks {self.context} only."
            slips[common_slip("both-sides", f"You counted both sides. {say}")] = replace(self, context="symmetric")
            slips[common_slip("transposed", f"You looked {other}. {say}")] = replace(self, context=other)
        elif self.context != "split":
            width = phrases.PAGE if self.context == "sentence" else self.width
            slips[RIGHT_ONLY], slips[LEFT_ONLY] = Window(width, "right"), Window(width, "left")
        if self.context == "sentence":
            slips[NEIGHBOURS_ONLY] = Window(1)
        else:
            reach = f"It reaches {counted(self.width, 'token')}."
            if self.width > 1:
                slips[common_slip("window-short", f"Your window was too short. {reach}")] = replace(
                    self, width=self.width - 1
                )
                slips[EDGES_ONLY] = replace(self, edges_only=True)
            slips[slip("window-long", f"Your window was too long. {reach}")] = replace(self, width=self.width + 1)
            slips[slip("whole-sentence", f"You took the whole sentence. {reach}")] = replace(self, width=phrases.PAGE)
        slips[CROSSED_SENTENCES] = replace(self, crosses_sentences=True)
        if self.context != "split":
            slips[SELF_COUNTED] = replace(self, holds_itself=True)
        return slips


class Counting:
    """The co-occurrences of some targets with some columns. For `split`, columns are named L:word and R:word."""

    def __init__(self, sentences: Sentences, window: Window, targets: list[str], words: list[str]) -> None:
        self.sentences, self.window, self.targets, self.words = sentences, window, targets, words
        self.columns = [f"{side}:{word}" for side in "LR" for word in words] if window.context == "split" else words
        self.is_by_hand = sum(map(len, sentences)) <= phrases.PAGE

    def counts(self, work: Working, *, shows_rows: bool = True) -> Sequence[Sequence[Real]]:
        """A row for each target. Each one's contexts are a checkpoint on the way, where there are few."""
        if not self.is_by_hand:
            work.step(
                "Visit every occurrence", lambda: "For each target, add 1 to the column of each word in its window."
            )
            return self._of_a_large_corpus
        window = work.unless(self.window, self.window.slips)
        window = work.chosen(window, {FIRST_ONLY: lambda: replace(window, first_only=True)})
        places = window.places(self.sentences, self.targets)
        rows = [
            self._row(work, target, [it for it in places if it.word == target], shows_rows) for target in self.targets
        ]
        if len(self.targets) > phrases.LINES:
            work.step("The rest", lambda: f"The other {len(self.targets) - phrases.LINES:,} rows go the same way.")
        return rows

    def _row(self, work: Working, target: str, places: list[Place], shows_row: bool) -> list[int]:
        found = [(place.sentence, word) for place in places for word in self._context(place)]
        seen = [word for _, word in found]
        seen = work.chosen(seen, {
            ONCE_A_SENTENCE: lambda: [word for _, word in dict.fromkeys(found)],
            OWN_WORD_SKIPPED: lambda: [word for word in seen if word != target],
        })  # fmt: skip
        if target in self._listed:
            sides = " Write them as L:word and R:word." if self.window.context == "split" else ""
            hint = f'Go to each "{target}" in turn, and list the words in its window, repeats too.{sides}'
            seen = work.words(f'Contexts of "{target}"', seen, hint)
        tally = Counter(seen)
        row = [tally[column] for column in self.columns]

        def worked() -> str:
            visits = f"It occurs {phrases.times(len(places))}.\n{phrases.lines(places, self._line)}"
            return f"{visits}\nRow: {phrases.vector(row)}" if shows_row else visits

        if target in self.targets[: phrases.LINES]:
            work.step(f'Contexts of "{target}"', worked)
        return row

    @cached_property
    def _listed(self) -> set[str]:
        places = self.window.places(self.sentences, self.targets[:MOST_CHECKPOINTS])
        return {place.word for place in places if place.left or place.right}

    def _context(self, place: Place) -> list[str]:
        if self.window.context == "split":
            return [*(f"L:{word}" for word in place.left), *(f"R:{word}" for word in place.right)]
        return [*place.left, *place.right]

    def _line(self, place: Place) -> str:
        token = place.position + 1
        where = f"s{place.sentence + 1}, token {token}" if len(self.sentences) > 1 else f"Token {token}"
        return f"{where}: {phrases.joined(self._context(place), most=phrases.LINES) or 'nothing'}"

    @cached_property
    def _of_a_large_corpus(self) -> list[list[int]]:
        """Listing every window would take minutes where these take a second."""
        from flashquiz.nlp.counting import Windows

        width = max(map(len, self.sentences)) if self.window.context == "sentence" else self.window.width
        rows: list[list[int]] = (
            Windows(self.sentences, width).matrix(self.targets, self.words, self.window.context).tolist()
        )
        return rows


RIGHT_ONLY = common_slip("right-only", "You counted only to the right. This context looks left as well.")
LEFT_ONLY = slip("left-only", "You counted only to the left. This context looks right as well.")
NEIGHBOURS_ONLY = common_slip("neighbours-only", "You counted neighbours only. Here the whole sentence is context.")
EDGES_ONLY = slip("farthest-only", "You took only the farthest word on each side. The nearer ones count too.")
CROSSED_SENTENCES = slip("crossed-sentences", "You counted across sentences. A window stops where its own ends.")
SELF_COUNTED = slip("self-counted", "You counted the target in its own window. Skip its position.")
FIRST_ONLY = slip("first-occurrence-only", "You stopped at the target's first occurrence. Visit every one.")
ONCE_A_SENTENCE = slip("once-a-sentence", "You counted a pair once for each sentence. Count every time they meet.")
OWN_WORD_SKIPPED = slip("own-word-skipped", "You skipped other tokens of the target's word. Only its position is out.")
