"""YAML as a tree of nodes that keep their place in the source. Every scalar stays a string."""

from typing import Any

import yaml

from flashquiz import limits
from flashquiz.errors import InputError

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # not every build of PyYAML has the C parser


class YamlNode:
    """A scalar. `style` is its quote or block mark, "" if it has none, or "&" for an anchor, alias or tag."""

    __slots__ = ("end", "line", "start", "style", "value")

    def __init__(self, event: Any, value: Any, style: str, first_line: int) -> None:
        self.value = value
        self.style = style
        mark = event.start_mark
        self.line: int = mark.line + first_line
        self.start: int = mark.index
        self.end: int = event.end_mark.index


class Sequence(YamlNode):
    """`value` is a list of nodes, and `style` is "flow" where it is written in brackets."""

    __slots__ = ()


class Mapping(YamlNode):
    """`value` is a list of keys and values in turn, so that a repeated key is not lost."""

    __slots__ = ()

    def pairs(self) -> list[tuple[YamlNode, YamlNode]]:
        return list(zip(self.value[::2], self.value[1::2], strict=True))


def top_of(source: str) -> YamlNode:
    """The one document of a deck that has been read without a fault."""
    return next(node for node in compose(source) if node.value)


def compose(source: str, first_line: int = 1) -> list[YamlNode]:
    """The documents in the source. Aliases are never expanded. Bad syntax raises `yaml.YAMLError`."""
    documents: list[YamlNode] = []
    children, open_nodes = documents, []
    for count, event in enumerate(iter(_Loader(source).get_event, None)):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            style = "&" if event.anchor or event.tag else event.style or ""
            children.append(YamlNode(event, event.value, style, first_line))
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            style = "&" if event.anchor or event.tag else "flow" if event.flow_style else ""
            node = (Mapping if kind is yaml.MappingStartEvent else Sequence)(event, [], style, first_line)
            children.append(node)
            open_nodes.append(node)
            children = node.value
            if len(open_nodes) > limits.YAML_DEPTH:
                raise InputError(f"this is nested more than {limits.YAML_DEPTH} deep.", line=node.line)
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            node = open_nodes.pop()
            node.end = event.end_mark.index if node.style == "flow" or not children else children[-1].end
            children = open_nodes[-1].value if open_nodes else documents
        elif kind is yaml.AliasEvent:
            children.append(YamlNode(event, "", "&", first_line))
        if count > limits.YAML_NODES:
            raise InputError(f"the file holds more than {limits.YAML_NODES:,} values. Split it.")
    return documents
