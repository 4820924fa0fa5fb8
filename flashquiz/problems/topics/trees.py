"""The best trees of a filled chart, and drawings of them and of it."""

from collections.abc import Iterator
from typing import NamedTuple

from flashquiz.nlp.chart import Chart, Span
from flashquiz.nlp.grammar import Symbol
from flashquiz.problems.phrases import brief
from flashquiz.question.blocks import Block, Listing, Strong, Table, Text


class Node(NamedTuple):
    name: str
    span: Span
    children: tuple["Node", ...] = ()  # none, for a word

    def bracketed(self) -> str:
        return f"({self.name} {' '.join(child.bracketed() for child in self.children)})" if self.children else self.name

    def walk(self) -> Iterator["Node"]:
        if self.children:
            yield self
        for child in self.children:
            yield from child.walk()


def best_trees(chart: Chart, symbol: Symbol, span: Span, above: tuple[str, ...] = ()) -> Iterator[Node]:
    """`above` names the unary chain that led here, which a circle of certain rules would repeat for ever."""
    if symbol.is_word:
        yield Node(symbol.name, span)
    elif symbol.name not in above:
        for rule, parts in chart.best_ways(symbol.name, span):
            chain = (*above, symbol.name) if len(parts) == 1 else ()
            pairs = tuple(zip(rule.body, parts, strict=True))
            yield from (Node(symbol.name, span, children) for children in _children(chart, pairs, chain))


def _children(
    chart: Chart, pairs: tuple[tuple[Symbol, Span], ...], chain: tuple[str, ...]
) -> Iterator[tuple[Node, ...]]:
    if not pairs:
        yield ()
        return
    for first in best_trees(chart, *pairs[0], chain):
        yield from ((first, *rest) for rest in _children(chart, pairs[1:], chain))


def drawn_tree(tree: Node) -> Block:
    """Downwards, so that it fits a phone however long the sentence is."""

    def lines(node: Node) -> list[str]:
        if len(node.children) == 1:
            first, *rest = lines(node.children[0])
            return [f"{node.name} - {first}", *(" " * (len(node.name) + 3) + line for line in rest)]
        found = [node.name]
        for at, child in enumerate(node.children, 1):
            first, *rest = lines(child)
            found += [f"+- {first}", *(("|  " if at < len(node.children) else "   ") + line for line in rest)]
        return found

    return Listing("\n".join(lines(tree)))


def drawn_chart(chart: Chart, tree: Node | None) -> Block:
    """A row for each first word, and a column for each last."""
    used = {(node.name, node.span) for node in tree.walk()} if tree else set()

    def cell(span: Span) -> Text:
        entries: list[Text] = []
        for name, score in chart.scores(span).items() if span[0] < span[1] else ():
            entries += "\n", Strong(f"[{name}]") if (name, span) in used else name, f" {brief(score)}"
        return tuple(entries[1:])

    count = len(chart.words)
    rows = tuple((str(start), *(cell((start, end)) for end in range(1, count + 1))) for start in range(count))
    return Table(("", *(f"{word} {end}" for end, word in enumerate(chart.words, 1))), rows, labelled=True)
