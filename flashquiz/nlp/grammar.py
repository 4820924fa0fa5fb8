"""Probabilistic context-free grammars, read as exams print them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from flashquiz.errors import InputError
from flashquiz.question.numerals import read_number

_ARROW = re.compile(r"\s*(?:-+>|=>|→|::=)\s*|\s+>\s+")
_CHANCE = re.compile(r"(?:\s+|(?=[\[(]))[\[(]?\s*((?:\d+\.?\d*|\.\d+)(?:[eE]-?\d+|/\d+)?)\s*[\])]?\s*$")
_SYMBOL = re.compile(r"""'([^']+)'(?!\S)|"([^"]+)"(?!\S)|(\S+)""")


class Symbol(NamedTuple):
    name: str
    is_word: bool = False


class Rule(NamedTuple):
    head: str
    body: tuple[Symbol, ...]
    chance: Fraction

    @property
    def is_lexical(self) -> bool:
        return all(symbol.is_word for symbol in self.body)


def read_rules(lines: Iterable[str]) -> list[Rule]:
    """Such as "VP -> V NP 0.6 | V [0.4]". A word is quoted, or heads no rule. A rule with no number has 1."""
    parts = [_split(line) for text in lines for line in re.split(r"\n|;\s", text) if line.strip()]
    heads = {head for head, _ in parts}
    rules: dict[tuple[str, tuple[Symbol, ...]], Rule] = {}
    for head, bodies in parts:
        for text in bodies.split("|"):
            number = _CHANCE.search(text.strip())
            chance = Fraction(read_number(number[1])) if number else Fraction(1)
            found = _SYMBOL.findall(text.strip()[: number.start()] if number else text)
            body = tuple(Symbol(a or b or bare, bare not in heads) for a, b, bare in found)
            if not body or {symbol.name for symbol in body} & {"ε", "ϵ"}:
                raise InputError(f'a rule for "{head}" has nothing on its right, which CKY cannot use.')
            if chance > 1:
                raise InputError(f'the rule "{head} -> {text.strip()}" has a probability above 1.')
            if rules.setdefault((head, body), Rule(head, body, chance)).chance != chance:
                raise InputError(f'the rule "{head} -> {text.strip()}" is given twice, with different numbers.')
    return list(rules.values())


def _split(line: str) -> tuple[str, str]:
    head, *body = _ARROW.split(line.strip(), maxsplit=1)
    if not body or len(head.split()) != 1:
        raise InputError(f'"{line[:60]}" is not a rule. Write it like "S -> NP VP 0.9".')
    return head, body[0]
