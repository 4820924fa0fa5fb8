"""Training documents, sorted by their classes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from flashquiz.nlp.tokens import Sentences, Tokens
from flashquiz.problems import inputs


def labelled(examples: Sequence[str], mode: Tokens) -> dict[str, list[list[str]]]:
    """From lines such as "pos: great fun". The case of a class's name does not matter."""
    parts = [example.partition(":") for example in examples]
    for name, colon, _ in parts:
        inputs.require(colon and name.strip(), f'"{name[:40]}" needs its class first, as in "pos: great fun".')
    names: dict[str, str] = {}
    classes: dict[str, list[list[str]]] = {}
    for (name, _, _), words in zip(parts, inputs.documents([text for _, _, text in parts], mode), strict=True):
        classes.setdefault(names.setdefault(name.strip().casefold(), name.strip()), []).append(words)
    inputs.require(len(classes) > 1, "the examples must come from two classes or more.")
    return classes


class Training:
    def __init__(self, classes: Mapping[str, Sentences], binary: bool) -> None:
        self.classes = classes
        self.counts = [
            Counter(chain.from_iterable(map(dict.fromkeys, documents) if binary else documents))
            for documents in classes.values()
        ]
        self.words = set(chain.from_iterable(self.counts))
