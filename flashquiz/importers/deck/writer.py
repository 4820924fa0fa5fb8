"""Notes as the text of a deck. PyYAML's dumper would fall back on quotes and escapes that nobody can edit."""

import re
from collections.abc import Sequence

from flashquiz.importers.record import Record

_SAFE = re.compile(r"[^\W\d_](?:[\w ().,/+-]|::(?=\w))*(?<! )")
_NOT_TEXT = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")  # to other readers of YAML


def header(title: str, namespace: str, tags: Sequence[str]) -> str:
    listed = f"tags: {_tags(tags)}\n" if tags else ""
    named = f"namespace: {_name(namespace, 2)}\n" if namespace else ""
    return f"title: {_short(title, 2)}\n{named}{listed}cards:\n"


def entry(name: str, note: Record, deck_tags: Sequence[str] = ()) -> str:
    lines = [f"id: {_name(name, 6)}"] if name else []
    lines.append(f"{'cloze' if note.cloze else 'question'}: {_block(note.question, 6)}")
    if note.choices:
        right = [note.choices[at] for at in note.right]
        lines.append("choices:" + _items(note.choices))
        lines.append("answer:" + (_items(right) if len(right) > 1 else " " + _short(right[0], 6)))
    elif not note.cloze:
        lines.append(f"answer: {_block(note.answer, 6)}")
        lines += [f"{key}: true" for key, is_set in (("reverse", note.reverse), ("typed", note.typed)) if is_set]
    if note.extra:
        lines.append(f"note: {_block(note.extra, 6)}")
    if tags := [tag for tag in note.tags if tag not in deck_tags]:
        lines.append(f"tags: {_tags(tags)}")
    return "  - " + "\n    ".join(lines) + "\n"


def _name(name: str, indent: int) -> str:
    return name if re.fullmatch(r"[a-z0-9][a-z0-9-]*", name) else _short(name, indent)


def _block(text: str, indent: int) -> str:
    return "|\n" + "\n".join(line and " " * indent + line for line in text.split("\n"))


def _is_safe(text: str) -> bool:
    return bool(_SAFE.fullmatch(text)) and text.lower() not in _NOT_TEXT


def _short(text: str, indent: int) -> str:
    if _is_safe(text):
        return text
    return _block(text, indent) if re.search(r"['\n\\]", text) else f"'{text}'"


def _items(texts: Sequence[str]) -> str:
    return "".join(f"\n      - {_short(text, 8)}" for text in texts)


def _tags(tags: Sequence[str]) -> str:
    return "[" + ", ".join(tag if _is_safe(tag) else f"'{tag}'" for tag in tags) + "]"
