"""The commands of `tex.toml`, as look-up tables."""

import tomllib
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("tex.toml").read_text(encoding="utf-8"))


def _pairs(text: str) -> dict[str, str]:
    return {pair[:-2]: pair[-1] for pair in text.split()}


SYMBOLS = _pairs(_DATA["symbols"]) | {"|": "‖"} | {character: character for character in "{}#$%&_"}
NAMES = {character: name for name, character in reversed(SYMBOLS.items())}
CHARACTERS = _pairs(_DATA["characters"])
DELIMITERS = frozenset(_DATA["delimiters"].split())
UNREAD = frozenset(_DATA["unread"].split())
UNREAD_ENVIRONMENTS = frozenset(_DATA["unread-environments"].split())
LIMITS = frozenset(_DATA["limits"].split())
OPERATORS = frozenset(_DATA["operators"].split()) | LIMITS
INFIXES: dict[str, str] = _DATA["infixes"]
STACKS: dict[str, str] = _DATA["stacks"]
TYPST: dict[str, str] = {name: typst for name, (_, typst) in _DATA["commands"].items()}
REWRITES: dict[str, str] = {name: tex for names, (_, tex) in _DATA["rewrites"].items() for name in names.split()}
ENVIRONMENTS: dict[str, str] = {
    name: printed for printed, others in _DATA["environments"].items() for name in (printed, *others.split())
}
UNPRINTABLE: dict[str, str] = {
    name: signature for signature, names in _DATA["unprintable"].items() for name in names.split()
}
SIGNATURES: dict[str, str] = (
    dict.fromkeys([*SYMBOLS, *OPERATORS], "")
    | {name: signature for name, (signature, _) in _DATA["commands"].items()}
    | {name: signature for names, (signature, _) in _DATA["rewrites"].items() for name in names.split()}
    | UNPRINTABLE
)
