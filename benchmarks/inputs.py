"""Seeded decks, notes and corpora of any size."""

import csv
import json
import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from textwrap import indent

SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "sa", "vel", "or", "ni", "dé", "pra", "shu", "en", "ti", "gor", "ax"]
KINDS = ["tfidf", "bayes", "cosine", "cooccurrence", "ngram", "chain-rule", "zipf", "ppmi"]
PROBLEMS_ONE_IN = 200


class Writer:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def words(self, low: int, high: int) -> str:
        count = self.rng.randint(low, high)
        return " ".join("".join(self.rng.choices(SYLLABLES, k=self.rng.randint(1, 3))) for _ in range(count))

    def formula(self) -> str:
        a, b = self.rng.randint(1, 99), self.rng.randint(1, 99)
        return self.rng.choice(
            [rf"\frac{{x_{{{a}}}}}{{{b} + y}}", rf"\sum_{{i=1}}^{{{a}}} p_i \log {b}", f"a^{{{a}}} < {b}"]
        )

    def question(self, number: int) -> str:
        middle = self.rng.choice(
            [f"**{self.words(1, 2)}**", f"${self.formula()}$", f"`f_{number}(x)`", self.words(1, 2)]
        )
        return f"What {self.words(2, 6)} {middle} {self.words(1, 4)} {number}?"

    def answer(self) -> str:
        more = [
            "",
            "\n\n" + "\n".join(f"- {self.words(2, 5)}" for _ in range(self.rng.randint(2, 4))),
            f" Here ${self.formula()}$ holds.",
            f"\n\n$$\n{self.formula()}\n$$",
            f"\n\n```\nprint({self.words(1, 1)!r})\n```",
            f"\n\n| a | b |\n|---|---|\n| {self.words(1, 1)} | {self.words(1, 2)} |",
        ]
        return (
            f"It is {self.words(3, 9)} *{self.words(1, 2)}* {self.words(1, 6)}."
            + self.rng.choices(more, [6, 4, 5, 2, 2, 1])[0]
        )


def markdown_cards(count: int, seed: int) -> Iterator[tuple[str, str]]:
    writer = Writer(seed)
    return ((writer.question(number), writer.answer()) for number in range(count))


def _block(key: str, text: str) -> str:
    return f"    {key}: |\n{indent(text, ' ' * 6)}\n"


def write_deck(path: Path, count: int, seed: int, *, varied: bool, ids: bool = True) -> Path:
    """Markdown cards with maths. A varied deck has clozes, choices, typed cards and problems too."""
    writer = Writer(seed + 1)
    with path.open("w", encoding="utf-8") as file:
        file.write(f"title: Bench\n{'namespace: bench' * ids}\ncards:\n")
        for number, (question, answer) in enumerate(markdown_cards(count, seed)):
            body = _block("question", question) + _block("answer", answer)
            if varied and number % PROBLEMS_ONE_IN == PROBLEMS_ONE_IN - 1:
                body = f"    problem: {writer.rng.choice(KINDS)}\n    level: {writer.rng.randint(1, 3)}\n"
            elif varied and number % 10 in (3, 7):
                body = _block(
                    "cloze", f"{question} {{{{c1::{writer.words(1, 3)}}}}} or {{{{c2::${writer.formula()}$}}}}"
                )
            elif varied and number % 10 == 5:
                choices = [f"{writer.words(1, 3)} {at}" for at in range(4)]
                body = _block("question", question) + f"    choices: [{', '.join(choices)}]\n    answer: {choices[0]}\n"
            elif varied and number % 10 == 8:
                body = _block("question", question) + f"    answer: {writer.words(1, 2)}\n    typed: true\n"
            body += "    tags: [few]\n" * (number % 100 == 0)
            file.write(f"  - id: c{number}\n{body}" if ids else f"  - {body.lstrip()}")
    return path


def write_notes(path: Path, count: int, seed: int) -> Path:
    """The cards of the unvaried deck under headings, as `import` reads them."""
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.write("# Bench\n\n")
        file.writelines(f"## {question}\n\n{answer}\n\n" for question, answer in markdown_cards(count, seed))
    return path


def write_corpus(path: Path, words: int, seed: int) -> Path:
    writer = Writer(seed)
    path.write_text("".join(f"Ka {writer.words(19, 19)}.\n" for _ in range(words // 20)), encoding="utf-8")
    return path


def write_rows(path: Path, count: int, seed: int) -> Path:
    writer = Writer(seed)
    path.write_text(
        "".join(f"{writer.words(2, 6)} {n}?,{writer.words(3, 9)}\n" for n in range(count)), encoding="utf-8"
    )
    return path


def write_paper(path: Path, students: int) -> tuple[Path, Path]:
    """Four concepts and six calculations, and a class list."""
    levels = {"tfidf": 2, "cooccurrence": 2, "ngram": 2, "bayes": 2, "cosine": 1, "ppmi": 1}
    problems = "".join(f"  - {{problem: {kind}, level: {level}}}\n" for kind, level in levels.items())
    path.write_text(f"title: Midterm\npaper: {{minutes: 45}}\ncards:\n  - {{pick: 4, kind: choice}}\n{problems}")
    path.with_suffix(".csv").write_text("name,id\n" + "".join(f"Student {n},{n}\n" for n in range(1, students + 1)))
    return path, path.with_suffix(".csv")


def write_replies(path: Path, set_file: Path, seed: int) -> Path:
    """A third of the calculations have a digit wrong."""
    rng, rows = random.Random(seed), []
    header = Path(str(set_file).replace("-key.json", "-replies.csv")).read_text("utf-8-sig").splitlines()[0].split(",")
    for version in json.loads(set_file.read_text())["versions"]:
        answers = [answer for question in version["questions"] for answer in question["answers"]]
        replies = [answer.replace("1", "2", 1) if rng.random() < 1 / 3 else answer for answer in answers]
        rows.append([version["name"], version["version"], *replies])
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "version", *(name for name in header if name[0] == "Q")], *rows])
    return path


def large_givens(kind: str, seed: int) -> dict[str, object]:
    writer = Writer(seed)
    rng = writer.rng

    def chances(count: int) -> list[float]:
        cuts = [0, *sorted(rng.sample(range(1, 1000), count - 1)), 1000]
        return [(high - low) / 1000 for low, high in pairwise(cuts)]

    if kind == "edit-distance":
        return {name: "".join(rng.choices("acgt", k=800)) for name in ("source", "target")}
    if kind == "cky":
        bodies = {
            "S": ["NP VP"],
            "VP": ["V NP", "VP PP"],
            "NP": ["NP PP", "cats", "fish", "nets"],
            "PP": ["P NP"],
            "V": ["eat"],
            "P": ["with", "near"],
        }
        rules = [
            f"{head} -> {it} {p}"
            for head, each in bodies.items()
            for it, p in zip(each, chances(len(each)), strict=True)
        ]
        places = (f"{rng.choice(bodies['P'])} {rng.choice(bodies['NP'][1:])}" for _ in range(20))
        return {"rule": rules, "sentence": " ".join(("cats eat fish", *places))}
    states, sentence = [f"T{n}" for n in range(45)], " ".join(f"w{rng.randrange(60)}" for _ in range(100))
    tables = {
        name: [chances(width) for _ in states]
        for name, width in (("transitions", 45), ("emissions", len(set(sentence.split()))))
    }
    return {"states": states, "start": chances(45), **tables, "sentence": sentence}
