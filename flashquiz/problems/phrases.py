"""Wording that the kinds share. Long input is abridged here, and never in an answer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from flashquiz.nlp.tokens import Sentences
from flashquiz.question.blocks import Blocks, Formula, Paragraph, Table, Text, leaves
from flashquiz.question.model import Step
from flashquiz.question.rounding import briefly, exact

T = TypeVar("T")

LINES = 12
WORDS = 30
PAGE = 400  # tokens: a corpus up to this size is shown whole

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def approach(given: Text, to_find: Text, formula: str, why: Text) -> tuple[Step, ...]:
    reason = (Formula(formula), Paragraph(why)) if formula else (Paragraph(why),)
    return (_step("Given", given), _step("To find", to_find), Step("Formula and why it applies", reason))


def _step(title: str, text: Text) -> Step:
    return Step(title, (Paragraph(text),))


def number(value: int | Fraction | float) -> str:
    """An exact value, or one that a step has kept."""
    return str(value) if isinstance(value, float) else exact(value)


def factor(value: int | Fraction | float) -> str:
    text = number(value)
    return f"({text})" if value < 0 or "/" in text else text


def brief(value: int | Fraction | float) -> str:
    """As `number`, for a product that may have many digits."""
    return str(value) if isinstance(value, float) else briefly(value)


def distinct(names: Sequence[str]) -> list[str]:
    """A name that comes again is numbered, as in t, o, t₂."""
    seen: Counter[str] = Counter()
    marked = []
    for name in names:
        seen[name] += 1
        marked.append(name + str(seen[name]).translate(_SUBSCRIPTS) if seen[name] > 1 else name)
    return marked


def numbered(prefix: str, count: int) -> list[str]:
    """Such as d1, d2, d3."""
    return [f"{prefix}{at}" for at in range(1, count + 1)]


def sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}."


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def joined(items: Sequence[T], between: str = ", ", most: int = WORDS, show: Callable[[T], str] = str) -> str:
    text = between.join(map(show, items[:most]))
    return text if len(items) <= most else f"{text}{between}... ({len(items) - most:,} more)"


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    if not 1 < len(items) <= LINES:
        return joined(items, most=LINES)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def quoted(words: Iterable[str], last: str = "and") -> str:
    return listed([f'"{word}"' for word in words], last)


def vector(values: Sequence[int | Fraction | float]) -> str:
    return f"[{joined(values, show=number)}]"


def products(left: Sequence[int | Fraction | float], right: Sequence[int | Fraction | float]) -> str:
    """The terms of a dot product. A long one leaves out those that are 0."""
    pairs = [pair for pair in zip(left, right, strict=True) if all(pair) or len(left) <= 6]
    return joined(pairs, " + ", LINES, lambda pair: "×".join(map(factor, pair))) or "0"


def lines(items: Sequence[T], show: Callable[[T], str] = str) -> str:
    return joined(items, "\n", LINES, show)


def named_lines(names: Sequence[str], line: Callable[[int], str]) -> str:
    """The line for each place among the names, which starts with its name unless it is the only one."""
    return line(0) if len(names) == 1 else lines(range(len(names)), lambda at: f"{names[at]}: {line(at)}")


def corpus(text: Sentences, prefix: str = "s") -> Paragraph:
    """The tokens that were used, a sentence or document to a line."""
    words, most = (PAGE, PAGE) if sum(map(len, text)) <= PAGE else (WORDS, LINES)
    if len(text) == 1 and prefix == "s":
        return Paragraph(f'"{joined(text[0], " ", words)}"')
    shown = joined(range(len(text)), "\n", most, lambda at: f"{prefix}{at + 1}: {joined(text[at], ' ', words)}")
    return Paragraph(shown)


def is_abridged(blocks: Blocks) -> bool:
    return any(isinstance(leaf, str) and re.search(r"^\.\.\.$|\.\.\. \([\d,]+ more\)", leaf) for leaf in leaves(blocks))


def table(rows: Sequence[str], columns: Sequence[str], cells: Sequence[Sequence[object]]) -> Table:
    """A labelled table, of which only the top left is shown if it is large."""

    def cut(items: Sequence[object]) -> list[str]:
        shown = [number(item) if isinstance(item, int | Fraction) else str(item) for item in items[:LINES]]
        return [*shown, "..."] if len(items) > LINES else shown

    body = [(name, *cut(row)) for name, row in zip(rows[:LINES], cells, strict=False)]
    if len(rows) > LINES:
        body.append(("...",) * len(body[0]))
    return Table(("", *cut(columns)), tuple(body), labelled=True)
