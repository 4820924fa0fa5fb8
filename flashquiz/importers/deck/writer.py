"""Cards as the text of a deck. PyYAML's dumper would fall back on quotes and escapes that nobody can edit."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from flashquiz.importers.record import Record

Value: TypeAlias = str | bool | list[str]
Values: TypeAlias = dict[str, Value]  # the keys of one entry

_SAFE = re.compile(r"[^\W\d_](?:[\w ().,/+-]|::(?=\w))*(?<! )")
_NOT_TEXT = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")  # to other readers of YAML


def values_of(note: Record) -> Values:
    """Only those that are set."""
    right = [note.choices[at] for at in note.right]
    values: Values = {
        "cloze" if note.cloze else "question": note.question,
        "choices": list(note.choices),
        "answer": right if len(right) > 1 else "".join(right) or note.answer,
        "accept": list(note.accept),
        "reverse": note.reverse and not note.choices,
        "typed": note.typed and not note.choices,
        "note": note.extra,
        "tags": list(note.tags),
    }
    unshuffled: Values = {"shuffle": False} if note.choices and not note.shuffle else {}
    return {key: value for key, value in values.items() if value} | unshuffled


def header(title: str, namespace: str, tags: Sequence[str]) -> str:
    listed = f"tags: {_tags(tags)}\n" if tags else ""
    named = f"namespace: {_name(namespace, 2)}\n" if namespace else ""
    return f"title: {_short(title, 2)}\n{named}{listed}cards:\n"


def entry(name: str, values: Values, margin: int = 4) -> str:
    """`margin` is that of its keys."""
    lines = [f"id: {_name(name, margin + 2)}"] if name else []
    lines += [pair(key, values, margin) for key in values]
    return " " * (margin - 2) + "- " + f"\n{' ' * margin}".join(lines) + "\n"


def pair(key: str, values: Values, margin: int) -> str:
    match value := values[key]:
        case bool():
            return f"{key}: {str(value).lower()}"
        case list() if key == "tags":
            return f"tags: {_tags(value)}"
        case list():
            return f"{key}:" + "".join(f"\n{' ' * margin}  - {_short(text, margin + 4)}" for text in value)
        case _:
            return f"{key}: {(_short if key == 'answer' and 'choices' in values else _block)(value, margin + 2)}"


def without_tags(values: Values, tags: Sequence[str]) -> Values:
    """Those that the whole deck has."""
    if not tags:
        return values
    own = [tag for tag in tags_in(values) if tag not in tags]
    return {key: own if key == "tags" else value for key, value in values.items() if key != "tags" or own}


def tags_in(values: Values) -> list[str]:
    tags = values.get("tags")
    return tags if isinstance(tags, list) else []


def _name(name: str, indent: int) -> str:
    return name if re.fullmatch(r"[a-z0-9][a-z0-9-]*", name) else _short(name, indent)


def _block(text: str, indent: int) -> str:
    return "|\n" + "\n".join(line and " " * indent + line for line in text.split("\n"))


def _is_safe(text: str) -> bool:
    return bool(_SAFE.fullmatch(text)) and text.lower() not in _NOT_TEXT


def _short(text: str, indent: int) -> str:
    if _is_safe(text):
        return text
    return _block(text, indent) if re.search(r"['\n\\]", text) else _quoted(text)


def _tags(tags: Sequence[str]) -> str:
    return "[" + ", ".join(tag if _is_safe(tag) else _quoted(tag) for tag in tags) + "]"


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
