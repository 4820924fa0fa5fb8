"""Feeds random expressions to every reader of them. For a long run: python tests/recipes/fuzz.py SECONDS"""

import random
import sys
import time
from collections import Counter
from contextlib import suppress

from flashquiz.deck.ask import ask
from flashquiz.deck.cards import Card, Deck
from flashquiz.errors import InputError
from flashquiz.problems.recipes import distributions, matrices, summaries
from flashquiz.problems.recipes.recipe import Choices, Part, Precision, Recipe, Snippet
from flashquiz.problems.recipes.slots import FIGURES
from flashquiz.question import expression as calculator
from flashquiz.question.answers import Number, Symbolic
from flashquiz.question.answers.number import Notation
from flashquiz.question.solution import full_solution
from flashquiz.render import terminal
from flashquiz.render.html import Host, html
from flashquiz.render.markdown import to_markdown

FUNCTIONS = [
    *calculator.FUNCTIONS, *summaries.OF_ONE_LIST, *summaries.OF_TWO_LISTS, *matrices.OF_A_MATRIX,
    *distributions.DISTRIBUTIONS, *FIGURES, "len", "sort", "quantile", "solve", "seq",
]  # fmt: skip
ATOMS = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "1e-300",
    "1e300",
    "10^99",
    "999",
    "1/3",
    "pi",
    "n",
    "n",
    "x",
    "xs",
    "xs",
    "ys",
    "A",
    "A",
    "row",
    "row.a",
    "row.b",
    "word",
    "'a'",
    "true",
    "[]",
    "1j",
    "None",
]
OPERATORS = ["+", "-", "*", "/", "^", "@", "//", "%", "<", "==", " and ", " or ", " ", " if n else "]
JUNK = ["(", ")", "[", "]", ",", ".", ":", "=", "'", "\\", "$", "²", "√", "|", "{", "..", " of ", "lambda", "\n", "*"]
VARIABLES = {"n": "0..4", "xs": "4 of -2..9", "ys": "4 of normal(5, 2)", "A": "2x2 of -2..2"}


def expression(rng, depth=3):
    def some(most):
        return ", ".join(expression(rng, depth - 1) for _ in range(rng.randint(1, most)))

    match rng.randrange(10) if depth else 0:
        case 0 | 1:
            return rng.choice(ATOMS)
        case 2 | 3:
            return f"({expression(rng, depth - 1)}{rng.choice(OPERATORS)}{expression(rng, depth - 1)})"
        case 4 | 5 | 6:
            keyword = rng.choice(
                ["", "", "", "", ", x=word", ", width=n", ", line=xs", ", names=xs", ", rows=xs", ", **row"]
            )
            return f"{rng.choice(FUNCTIONS)}({some(rng.choice((1, 1, 2, 3)))}{keyword})"
        case 7:
            return f"[{some(3)}]" if rng.random() < 0.6 else f"{expression(rng, depth - 1)}[{some(2)}]"
        case 8:
            return expression(rng, 1)
    text = expression(rng, depth - 1)
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(JUNK) + text[at + rng.randint(0, 1) :]


def cards(text):
    """The text in each place of a recipe."""
    source, one, variables = Snippet(text, 1), Snippet("1", 1), {name: Snippet(it, 1) for name, it in VARIABLES.items()}
    variables |= {"row": ({"a": "1", "b": "two"},), "word": ("cat",)}
    plain = Recipe(one, variables, {}, (), (Part(one),), (), 1)
    slots = (f"<<{text}>>", f"$<<+{text}>>$", f"<<{text}:3sf>>", f"<<{text}:.1f>>", f"<<tidy: {text}>>")
    parts = (
        Part(source),
        Part(source, unit="m", precision=Precision(None, 2, "1%")),
        Part(source, symbols=("x",)),
        Part(one, mistakes=((source, one),), choices=Choices(2)),
        Part(one, statements=((one, source),)),
    )
    drawn = (text, f"2 different of {text}", f"{text} of 1..3", f"{text}..{text}", f"normal({text}, {text})")
    recipes = [
        *(plain._replace(question=Snippet(slot, 1)) for slot in slots),
        *(plain._replace(parts=(part,)) for part in parts),
        *(plain._replace(variables=variables | {"new": Snippet(each, 1)}) for each in drawn),
        plain._replace(let={"step": source}, parts=(Part(Snippet("step * 2", 1)),), steps=(Snippet("<<step>>", 1),)),
    ]
    return [Card(Deck("", "", "", ""), "id", 1, (), ("",), recipe, "") for recipe in recipes]


def survives(text):
    outcome = "refused"
    for card in cards(text):
        with suppress(InputError):
            question = ask(card)
            blocks = (*question.wording, *full_solution(question))
            html(blocks, Host(str)), to_markdown(blocks), terminal.render(blocks, terminal.Screen(80))
            for answer in question.answers:
                assert answer.accepts(answer.read(answer.in_brief())), answer
            outcome = "answered"
    for answer in (Symbolic("", "x^2", ("x",)), Number("", 2.5, notation=Notation(unit="m", tolerance=1))):
        with suppress(InputError):
            answer.accepts(answer.read(text))
    return outcome


if __name__ == "__main__":
    seed, tally, slowest = random.randrange(10**6), Counter(), (0, "")
    rng, end = random.Random(seed), time.monotonic() + int(sys.argv[1])
    while (start := time.monotonic()) < end:
        text = expression(rng, rng.randint(1, 4))
        try:
            tally[survives(text)] += 1
        except Exception as error:
            tally["failed"] += 1
            print(f"{text!r}: {error!r}"[:300], flush=True)
        slowest = max(slowest, (time.monotonic() - start, text))
    print(f"seed {seed}: {dict(tally)}. The slowest took {slowest[0]:.1f} s: {slowest[1]}")
