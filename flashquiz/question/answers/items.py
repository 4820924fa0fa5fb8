"""Items in any order, repeats included: words, pairs, or training examples."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, pairwise
from typing import Literal, Self, TypeAlias

from flashquiz import stand_ins
from flashquiz.errors import InputError
from flashquiz.question.answers.base import Answer
from flashquiz.question.blocks import Blocks, Text

Examples: TypeAlias = tuple[tuple[str, ...], ...]
Form: TypeAlias = Literal["words", "pairs", "bags", "sequences"]

GLANCE = 36  # characters; a longer wrong answer is known by what it adds or lacks

_ARROW = re.compile("->|→|=>")
_WORD = re.compile(r"[^\s,;()\[\]{}\"“”]+")
_TALLIED = re.compile(
    r"(?<![^\s,;{\[(])([^\s,;{\[(]+?)(?: *[:=×*] *| +x? *| *\()(\d{1,2})\)?(?![^\s,;}\])])"
)  # cats: 2
_HOW_TO_TYPE = {
    "words": "Type them in any order, like this: one, another",
    "pairs": "Type the pairs in any order, like this: (red, car), (car, stops)",
    "bags": "Type the examples in any order, like this: red stops -> car; car here -> stops",
    "sequences": "Type the examples in any order, like this: red car -> stops; car stops -> here",
}


@dataclass(frozen=True)
class Items(Answer):
    """Each item is one word, a pair, or input words followed by one output word.

    The inputs of a bag may come in any order, and those of a sequence may not.
    """

    value: Examples
    form: Form

    def _parse(self, text: str) -> Examples:
        own = [word for item in self.value for word in item]
        if self.form == "words" and not any(map(str.isdigit, own)):
            text = _TALLIED.sub(lambda tally: f"{tally[1]} " * int(tally[2]), text)
        text, hidden = set_aside(text, own)
        return tuple(tuple(hidden.get(word, word) for word in item) for item in self._items(text))

    def _items(self, text: str) -> Examples:
        words = words_in(_ARROW.sub(" ", text))
        if not words:
            raise InputError("There are no words here.")
        if self.form == "words":
            return tuple((word,) for word in words)
        if self.form == "pairs":
            if len(words) % 2:
                raise InputError("Give whole pairs, such as (cats, eat), (eat, fish).")
            return tuple(zip(words[::2], words[1::2], strict=True))
        if _ARROW.search(text):
            examples = [words_in(part) for part in _ARROW.split(text)]
            for example, following in pairwise(examples):
                example += following[:1]
                del following[:1]
        elif re.search(r"[\[(]", text):
            examples = [words_in(part) for part in re.findall(r"[\[(][^\[\]()]*[\])][^\[\]();\n]*", text)]
        else:
            examples = [words_in(part) for part in re.split(r"[;\n]", text)]
        if not any(examples) or any(len(example) == 1 for example in examples):
            raise InputError("Give each example as its input words, an arrow and its output: cats fish -> eat.")
        return tuple(tuple(example) for example in examples if example)

    @property
    def how_to_type(self) -> str:
        return _HOW_TO_TYPE[self.form]

    def is_unfinished(self, text: str) -> bool:
        """An item on each line goes on until it is right, or a line is empty."""
        with suppress(InputError):
            reply = self.read(text)
            is_one_a_line = len(reply) == len(text.strip().split("\n")) and len(self.value) > 1
            return (is_one_a_line or text.rstrip().endswith((",", ";"))) and not self.accepts(reply)
        return False

    def accepts(self, reply: Examples) -> bool:
        return len(reply) == len(self.value) and self._sorted(reply) == self._sorted(self.value)

    def _folded(self, item: tuple[str, ...]) -> tuple[str, ...]:
        return _folded(item, self.form)

    def _sorted(self, examples: Examples) -> Examples:
        return tuple(sorted(map(self._folded, examples)))

    def _beyond(self, these: Examples, those: Examples) -> Examples:
        """Those of `these` that `those` lack, as they were written."""
        pool, left = Counter(map(self._folded, those)), []
        for item in these:
            pool[self._folded(item)] -= 1
            if pool[self._folded(item)] < 0:
                left.append(item)
        return tuple(left)

    def typo(self, reply: Examples) -> tuple[str, str] | None:
        typed, right = (list(chain(*examples)) for examples in (reply, self.value))
        for word, meant in misspellings(typed, right):
            if self.accepts(tuple(tuple(meant if each == word else each for each in item) for item in reply)):
                return word, meant
        return None

    def wrong_parts(self, reply: Examples) -> list[str]:
        return [self._listed((item,)) for item in self._beyond(self.value, reply) + self._beyond(reply, self.value)]

    def with_value(self, value: Examples) -> Self:
        return type(self)(self.label, value, self.form)

    def written(self) -> Examples:
        return self._sorted(self.value)

    def carried(self, reply: Examples) -> Examples:
        spelling = {word.casefold(): word for item in self.value for word in item}
        return tuple(tuple(spelling.get(word.casefold(), word) for word in item) for item in reply)

    def _listed(self, examples: Examples) -> str:
        match self.form:
            case "words":
                return ", ".join(word for (word,) in examples)
            case "pairs":
                return ", ".join(f"({', '.join(pair)})" for pair in examples)
            case _:
                return "; ".join(f"{' '.join(inputs)} → {output}" for *inputs, output in examples)

    def in_brief(self) -> str:
        return self._listed(self.value)

    def at_a_glance(self, right: Self) -> Iterator[str]:
        if len(self.in_brief()) <= GLANCE:
            yield self.in_brief()
        yield from (f"with {self._listed((item,))}" for item in self._beyond(self.value, right.value))
        yield from (f"without {self._listed((item,))}" for item in self._beyond(right.value, self.value))

    def correction(self, reply: Examples) -> tuple[Text, Blocks]:
        missing, extra = self._beyond(self.value, reply), self._beyond(reply, self.value)
        count = len(self.value)
        lines = [f"You have {count - len(missing)} of {count}." if missing else "You have too many."]
        lines += [
            f"{title}: {self._listed(items)}" for title, items in (("Missing", missing), ("Extra", extra)) if items
        ]
        return "\n".join(lines), ()

    def to_json(self) -> dict[str, object]:
        value: list[object]
        match self.form:
            case "words":
                value = [word for (word,) in self.value]
            case "pairs":
                value = [list(pair) for pair in self.value]
            case _:
                value = [[inputs, output] for *inputs, output in self.value]
        return {"label": self.label, "value": value}


@lru_cache(maxsize=4096)
def _folded(item: tuple[str, ...], form: Form) -> tuple[str, ...]:
    """In a form in which equal ones compare equal. Most of a slip's items are also the answer's."""
    *inputs, last = (unicodedata.normalize("NFKC", word).casefold() for word in item)
    if form == "words":  # an inverse arc is typed as nsubj-1, nsubj^-1 or nsubj⁻¹
        return (re.sub("[\\^−-]", "", last),)
    return (*(sorted(inputs) if form == "bags" else inputs), last)


def words_in(text: str) -> list[str]:
    joined = "/".join(part.strip(" ") for part in text.split("/"))
    return [word for token in _WORD.findall(joined) if (word := token.strip("'‘’."))]


def misspellings(typed: Sequence[str], right: Sequence[str]) -> list[tuple[str, str]]:
    """If just one typed word is not among the right ones, each that it is like."""
    known = {word.casefold() for word in right}
    strange = {word for word in typed if word.casefold() not in known}
    if len(strange) != 1:
        return []
    (word,) = strange
    return [(word, meant) for meant in get_close_matches(word.casefold(), sorted(known), cutoff=0.65)]


def set_aside(text: str, own: Iterable[str]) -> tuple[str, dict[str, str]]:
    """An answer's own words may hold what otherwise parts words, as 1,000 does. Returns them by their stand-ins."""
    odd = {word for word in own if words_in(word) != [word] and re.search(r"\w", word)}
    hidden = {stand_ins.numbered(at): word for at, word in enumerate(sorted(odd, key=len, reverse=True))}
    for stand_in, word in hidden.items():
        text = re.sub(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", stand_in, text)
    return text, hidden
