"""What an n-gram model is estimated from: a text, or counts or probabilities as an exam prints them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

from flashquiz.errors import InputError
from flashquiz.nlp import ngrams
from flashquiz.nlp.ngrams import END, START, Gram
from flashquiz.nlp.tokens import Tokens, fold, tokenise
from flashquiz.problems import inputs, phrases
from flashquiz.problems.options import Exact, Matrix, Vector, read_exact
from flashquiz.question.blocks import Block, para


def name_of(gram: Gram) -> str:
    return f"P({gram[-1]} | {' '.join(gram[:-1])})" if len(gram) > 1 else f"P({gram[0]})"


def count_name(gram: Gram) -> str:
    return f"C({' '.join(gram)})" if gram else "all tokens"


def read_gram(typed: str, mode: Tokens) -> Gram:
    """The tokens in reading order, whether typed as "the cat sat" or as "P(sat | the cat)"."""
    inner = re.sub(r"^[PpCc]\s*\((.*)\)$", r"\1", typed.strip())
    word, _, history = (tokenise(part, mode) for part in inner.replace("∣", "|").partition("|"))
    inputs.require(len(word) < 2 or not history, 'put one word before the |, as in "sat | the cat".')
    return (*history, *word) if word and history else tuple(tokenise(inner, mode))


def unpadded(text: Sequence[str], mode: Tokens) -> list[list[str]]:
    """The sentences without any marks that were typed in, since the model adds its own."""
    bare = ([word for word in line if word not in (START, END)] for line in inputs.sentences(text, mode))
    return [line for line in bare if line]


class Corpus:
    def __init__(self, text: Sequence[str], mode: Tokens, *, has_end: bool) -> None:
        self.sentences = unpadded(text, mode)
        self.tokens = sum(map(len, self.sentences))
        self.words = Counter(chain(*self.sentences, [END] * len(self.sentences) if has_end else ()))
        self.shown: Block = phrases.corpus(self.sentences)
        self._counts = cache(lambda n: ngrams.GramCounts(self.sentences, n))

    def count(self, gram: Gram) -> Exact:
        return self._counts(len(gram)).grams[gram]

    def count_history(self, history: Gram) -> Exact:
        """Every time that it occurs, even at the end of a sentence."""
        return self._counts(len(history) + 1).histories[history] if history else self.words.total()


class Listed:
    """Counts or probabilities, by gram. The empty gram has the number of all tokens."""

    def __init__(self, numbers: Mapping[Gram, Exact], shown: Block, *, are_chances: bool) -> None:
        self.numbers, self.shown, self.are_chances = numbers, shown, are_chances
        self.words = Counter(word for gram in numbers for word in gram if word != START)
        self.has_start = any(START in gram for gram in numbers)
        if are_chances:
            inputs.require_probabilities(numbers.values(), "probabilities")
            return
        inputs.require_counts(numbers.values(), "counts")
        for gram, count in numbers.items():
            if gram and count > numbers.get(gram[:-1], count):
                raise InputError(f"{count_name(gram)} is more than {count_name(gram[:-1])}, which holds it.")

    def count(self, gram: Gram) -> Exact:
        if gram not in self.numbers:
            name = name_of(gram) if self.are_chances else count_name(gram)
            raise InputError(f"{name} is needed, and is not given. If it is 0, say so.")
        return self.numbers[gram]

    def count_history(self, history: Gram) -> Exact:
        if history not in self.numbers:
            advice = f'`count` "{" ".join(history)}=N"' if history else "the `total`"
            raise InputError(f"{count_name(history)} is needed, and is not given. Give {advice}.")
        return self.numbers[history]


def from_list(entries: Sequence[str], mode: Tokens, total: int | None, *, are_chances: bool) -> Listed:
    """Such as "want to=608", or "to | want = 0.66"."""
    numbers: dict[Gram, Exact] = {} if total is None else {(): total}
    for entry in entries:
        name, equals, number = entry.rpartition("=")
        inputs.require(
            equals and read_gram(name, mode), f'"{entry[:40]}" needs words and a number, as in "want to=608".'
        )
        gram, value = read_gram(name, mode), read_exact(number)
        inputs.require(numbers.setdefault(gram, value) == value, f'"{name.strip()}" is given twice.')
    name_it = name_of if are_chances else count_name
    shown = phrases.joined(list(numbers), show=lambda gram: f"{name_it(gram)} = {phrases.number(numbers[gram])}")
    return Listed(numbers, para(shown), are_chances=are_chances)


def from_table(
    cells: Matrix, words: str, histories: str, unigrams: Vector, mode: Tokens, total: int | None, *, are_chances: bool
) -> Listed:
    """Of bigrams, with a row for each history. One row with no history is of unigrams."""
    columns = inputs.names(fold(words, mode), len(cells[0]), "columns", "w")
    is_unigrams = len(cells) == 1 and not histories
    rows = [""] if is_unigrams else inputs.names(fold(histories or words, mode), len(cells), "rows", "w")
    before: list[Gram] = [()] if is_unigrams else [(row,) for row in rows]
    numbers = {
        (*head, word): cell
        for head, row in zip(before, cells, strict=True)
        for word, cell in zip(columns, row, strict=True)
    }
    if are_chances:
        return Listed(numbers, phrases.table(rows, columns, cells), are_chances=True)
    inputs.require(len(unigrams) in (0, len(rows)), f"`unigrams` needs {len(rows)} numbers, one for each row.")
    totals = unigrams or [sum(row) for row in cells]
    numbers |= dict(zip(before, totals, strict=True)) | ({} if total is None else {(): total})
    body = [(numbers[head], *row) for head, row in zip(before, cells, strict=True)]
    return Listed(numbers, phrases.table(rows, ["(in all)", *columns], body), are_chances=False)
