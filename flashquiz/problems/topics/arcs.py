"""Reading the arcs of a dependency parse."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from flashquiz.errors import InputError
from flashquiz.nlp.tokens import Tokens
from flashquiz.problems import inputs, phrases


@dataclass(frozen=True)
class Arc:
    head: int
    relation: str
    dependent: int


def position_of(typed: str, words: list[str], mode: Tokens) -> int:
    name, _, nth = typed.rpartition("#") if re.search(r".#[0-9]{1,4}$", typed) else (typed, "", "")
    name = inputs.word(name, words, mode, "in the sentence")
    places = [at for at, word in enumerate(words) if word == name]
    if not (1 <= int(nth) <= len(places) if nth else len(places) == 1):
        raise InputError(f'"{name}" occurs {phrases.times(len(places))}. Say which you mean, as in {name}#1.')
    return places[int(nth or 1) - 1]


def read_arcs(typed_arcs: Sequence[str], words: list[str], mode: Tokens) -> list[Arc]:
    arcs = []
    for typed in typed_arcs:
        called = re.fullmatch(r"\s*([^\s(]+)\(\s*([^\s,]+)\s*,\s*([^\s)]+)\s*\)\s*", typed)  # nsubj(chase, dogs)
        parts = called.group(2, 1, 3) if called else typed.split()
        inputs.require(len(parts) == 3, f'write an arc as "head relation dependent", not "{typed}".')
        head, dependent = (position_of(part, words, mode) for part in parts[::2])
        inputs.require(head != dependent, f'the arc "{typed}" joins a word to itself.')
        arcs.append(Arc(head, parts[1], dependent))
    return list(dict.fromkeys(arcs))
