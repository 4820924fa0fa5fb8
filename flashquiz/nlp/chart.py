"""A CKY chart, for rules of any length. Spans run between fenceposts, from 0."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from flashquiz.errors import InputError
from flashquiz.nlp.grammar import Rule, Symbol
from flashquiz.question.rounding import Real

Span: TypeAlias = tuple[int, int]
Body: TypeAlias = tuple[Symbol, ...]
Pool: TypeAlias = Callable[[Iterable[Real]], Real]  # max for the best tree, and sum for all of them


class Way(NamedTuple):
    """A rule over a span, with the span of each of its symbols."""

    rule: Rule
    parts: tuple[Span, ...]


class Chart:
    """A cell holds a score for each symbol, and for each start of a longer rule, which keeps the work cubic."""

    def __init__(self, rules: Sequence[Rule], words: Sequence[str], pool: Pool, *, first_split_only: bool = False):
        self.words, self.pool, self.first_split_only = words, pool, first_split_only
        self.rules = [rule for rule in rules if rule.chance]
        self.cells: dict[Span, dict[Body, Real]] = defaultdict(dict)
        self._by_body: dict[Body, list[Rule]] = defaultdict(list)
        self._next: dict[Body, dict[Body, Body]] = defaultdict(dict)  # from a start, by one more symbol
        for rule in self.rules:
            self._by_body[rule.body].append(rule)
            for at in range(1, len(rule.body)):
                self._next[rule.body[:at]][rule.body[at : at + 1]] = rule.body[: at + 1]

    def spans(self, length: int) -> list[Span]:
        return [(start, start + length) for start in range(len(self.words) - length + 1)]

    def scores(self, span: Span) -> dict[str, Real]:
        return {body[0].name: p for body, p in self.cells[span].items() if len(body) == 1 and not body[0].is_word}

    def score(self, name: str, span: Span) -> Real:
        return self.cells[span].get((Symbol(name),), Fraction(0))

    def put(self, name: str, span: Span, score: Real) -> None:
        self.cells[span][Symbol(name),] = score

    def fill(self, span: Span) -> None:
        """Every shorter span must be filled already."""
        start, end = span
        ways: dict[Body, list[Real]] = defaultdict(list)
        if end - start == 1:
            ways[Symbol(self.words[start], is_word=True),].append(Fraction(1))
        for split in range(start + 1, end):
            right = self.cells[split, end]
            for body, score in self.cells[start, split].items():
                for symbol, longer in self._next.get(body, {}).items():
                    if symbol in right and not (self.first_split_only and ways):
                        ways[longer].append(score * right[symbol])
        self.cells[span] = self._closed({body: self.pool(scores) for body, scores in ways.items()})

    def _closed(self, found: dict[Body, Real]) -> dict[Body, Real]:
        """With the heads of all rules that are complete, through any chain of unary ones."""
        cell = found
        for _ in range(len(self._by_body) + 2):
            heads: dict[Body, list[Real]] = defaultdict(list)
            for body, score in cell.items():
                for rule in self._by_body.get(body, ()):
                    heads[Symbol(rule.head),].append(rule.chance * score)
            before, cell = cell, found | {head: self.pool(scores) for head, scores in heads.items()}
            if cell == before or not any(head in self._by_body for head in heads):
                return cell
        raise InputError("some unary rules form a circle, which gives endless trees. Only the best can be found.")

    def ways(self, name: str, span: Span) -> Iterator[Way]:
        """There can be very many, so take only those that are wanted."""
        for rule in self.rules:
            if rule.head == name and rule.body in self.cells[span]:
                yield from (Way(rule, parts) for parts in self._cuts(rule.body, span, best_only=False))

    def best_ways(self, name: str, span: Span) -> Iterator[Way]:
        for rule in self.rules:
            if rule.head == name and rule.chance * self.cells[span].get(rule.body, 0) == self.score(name, span):
                yield from (Way(rule, parts) for parts in self._cuts(rule.body, span, best_only=True))

    def factors(self, way: Way) -> list[Real]:
        parts = zip(way.rule.body, way.parts, strict=True)
        return [way.rule.chance, *(self.score(symbol.name, span) for symbol, span in parts if not symbol.is_word)]

    def _cuts(self, body: Body, span: Span, *, best_only: bool) -> Iterator[tuple[Span, ...]]:
        start, end = span
        if len(body) == 1:
            yield (span,)
            return
        for split in range(start + 1, end):
            score = self.cells[start, split].get(body[:-1], 0) * self.cells[split, end].get(body[-1:], 0)
            if score and (not best_only or score == self.cells[span][body]):
                yield from (
                    (*parts, (split, end)) for parts in self._cuts(body[:-1], (start, split), best_only=best_only)
                )
