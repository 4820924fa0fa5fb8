"""A YAML mapping read as named fields."""

import re
from collections.abc import Collection

from flashquiz.deck.yaml.text import items_of, refuse_anchor, text_of, texts_of
from flashquiz.deck.yaml.tree import Mapping, YamlNode
from flashquiz.errors import InputError, suggestion

SYNONYMS = {"q": "question", "front": "question", "a": "answer", "back": "answer"}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Fields:
    """With `known` keys, case is ignored and any other key is an error. Without, keys are the author's."""

    def __init__(self, node: YamlNode, source: str, known: Collection[str] | None = None) -> None:
        self.source, self.node = source, node
        self.line = node.line
        self.nodes: dict[str, YamlNode] = {}
        self.lines: dict[str, int] = {}
        refuse_anchor(node, source)
        if not isinstance(node, Mapping):
            raise InputError(_not_a_mapping(node), line=node.line)
        for at, (key, value) in enumerate(node.pairs()):
            name = key.value if isinstance(key.value, str) else source[key.start : key.end]
            if at and node.style == "flow" and (known is None or name not in known or name in self.nodes):
                _refuse_cut_value(node.value[2 * at - 1], key, source)
            if known is not None and name not in known:
                name = _known_name(name, known, key.line)
            if name in self.nodes:
                advice = 'If a new card starts here, put "- " before it.' if known else "Keep one."
                message = f'"{name}" is given on line {self.lines[name]} and again on line {key.line}. {advice}'
                raise InputError(message, line=key.line)
            self.nodes[name], self.lines[name] = value, key.line

    def __contains__(self, name: str) -> bool:
        return name in self.nodes

    def as_written(self) -> str:
        """The mapping alone, at its own depth, so that it is read in the same way again."""
        start = self.node.start
        return " " * (start - self.source.rfind("\n", 0, start) - 1) + self.source[start : self.node.end].rstrip(" ")

    def fault(self, name: str, message: str) -> InputError:
        return InputError(message, line=self.lines.get(name, self.line))

    def text(self, name: str) -> str:
        return text_of(self.nodes[name], self.source) if name in self.nodes else ""

    def required(self, name: str) -> str:
        if text := self.text(name):
            return text
        raise self.fault(name, f"the {name} is empty." if name in self else f'"{name}:" is missing here.')

    def items(self, name: str) -> list[YamlNode]:
        return items_of(self.nodes[name], self.source) if name in self.nodes else []

    def texts(self, name: str) -> list[str]:
        return texts_of(self.nodes[name], self.source) if name in self.nodes else []

    def word(self, name: str) -> str:
        """A setting rather than prose, so that a comment after it is only a comment."""
        node = self.nodes.get(name)
        return node.value.strip() if node and type(node) is YamlNode and not node.style else self.text(name)

    def flag(self, name: str) -> bool:
        word = self.word(name).lower() or "false"
        if word not in _TRUTHS:
            raise self.fault(name, f'{name} must be true or false, not "{word}".')
        return _TRUTHS[word]

    def whole(self, name: str, low: int, high: int) -> int | None:
        word = self.word(name)
        if word and not (re.fullmatch("[0-9]{1,9}", word) and low <= int(word) <= high):
            raise self.fault(name, f'{name} must be a whole number from {low} to {high}, not "{word}".')
        return int(word) if word else None


def _refuse_cut_value(before: YamlNode, key: YamlNode, source: str) -> None:
    """In braces every comma ends a value, and what follows it becomes a key with no colon."""
    if before.value and not before.style and source[key.end :].lstrip().startswith((",", "}")):
        raise InputError(
            f'the comma after "{source[before.start : before.end][-60:]}" ends this value, because it is in braces.\n'
            "  Put a value that has commas in quotes, as in {answer: 'max(a, b)'}.",
            line=key.line,
        )


def _known_name(typed: str, known: Collection[str], line: int) -> str:
    name = typed.strip().lower().replace("_", "-")
    name = name if name in known else SYNONYMS.get(name, name)
    if name not in known:
        raise InputError(f'"{typed[:60]}" is not a key that belongs here. {suggestion(name[:60], known)}', line=line)
    return name


def _not_a_mapping(node: YamlNode) -> str:
    if isinstance(node.value, str) and (key := re.match(r"\w+:(?=\S)", node.value)):
        return f'"{key[0]}" needs a space after its colon.'
    return 'keys with values belong here, as in "question: ..." or "n: 1..9".'
