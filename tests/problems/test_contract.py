"""What every kind promises, at every level, over many seeds."""

import json
import math
import random
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

import pytest

from flashquiz import api
from flashquiz.deck.load import load
from flashquiz.export.as_json import problem_json
from flashquiz.problems import engine, registry
from flashquiz.question.answers import Grid, Items, Number, Ordered
from flashquiz.question.blocks import plain
from flashquiz.question.solution import full_solution, mistake_blocks
from flashquiz.render import terminal
from flashquiz.render.html import Host, html
from flashquiz.render.markdown import to_markdown
from flashquiz.render.typst import to_typst

SEEDS = 100
every_kind = pytest.mark.parametrize("name", registry.names())
every_level = pytest.mark.parametrize("level", [1, 2, 3])


@cache
def drawn(name, level):
    return list(islice(engine.generate(registry.kind(name), level, 1), SEEDS))


def givens_of(name, question):
    kind = registry.kind(name)
    typed = {
        key: list(map(str, value if isinstance(value, list) else [value])) for key, value in question.given.items()
    }
    return kind.givens(**kind.read(typed))


@every_kind
@every_level
def test_contract(name, level):
    for question in drawn(name, level):
        for part, answer in enumerate(question.answers):
            assert api.grade(question, answer.in_brief(), part).outcome == "right"
            if isinstance(answer, Number):
                assert api.grade(question, answer.in_full().split()[-1], part).outcome == "right"
        assert question.mistakes
        for mistake in question.mistakes:
            verdict = api.grade(question, question.slipped(mistake).in_brief(), mistake.part)
            assert (verdict.outcome, verdict.mistake) == ("wrong", mistake)
        record = json.loads(json.dumps(problem_json(name, question), allow_nan=False))
        assert api.solve(name, **record["given"]).answers == question.answers
        assert registry.kind(name).is_instructive(givens_of(name, question), question)

        blocks = (*question.prompt, *full_solution(question))
        for text in (
            html(blocks, Host(str)),
            to_markdown(blocks),
            to_typst(blocks),
            terminal.render(blocks, terminal.Screen(80)),
        ):
            assert "Common wrong answers" in text
        assert not re.search(r"\d\.\d{13}|\bNone\b|Fraction|np\.", plain(blocks))


@every_kind
@every_level
def test_checkpoints_are_what_a_student_would_write(name, level):
    for question in drawn(name, level)[:30]:
        labels = [each.label for each in question.checkpoints]
        assert 2 <= len(set(labels)) == len(labels) <= 8
        assert len(labels) > len(question.answers) and labels[-1] == question.answers[-1].label
        assert all(answer in question.checkpoints for answer in question.answers)
        for each in question.checkpoints:
            assert each.hint and each.marks >= 1
            assert not re.search(rf"(?<![\w-]){re.escape(each.in_brief())}(?!\w)", each.hint)
        for written in (question.answers, question.checkpoints):
            marked = api.mark(question, {each.label: each.in_brief() for each in written})
            assert (marked.earned, marked.first_wrong) == (sum(each.marks for each in question.checkpoints), None)
        assert engine.from_code(question.code, {})[2] == question


def spoilt(checkpoint, rng):
    """A value with one cell or item wrong, and the name that a marker would give to that place."""
    value = checkpoint.value
    match checkpoint:
        case Number():
            return value + 1 + value // 4 if isinstance(value, int) else value * 3 / 4 + Fraction(1, 8) * (-1) ** (
                value > 0.3
            ), None
        case Grid():
            i, j = rng.randrange(len(value)), rng.randrange(len(value[0]))
            rows = [list(row) for row in value]
            rows[i][j] += 1
            return tuple(map(tuple, rows)), checkpoint.cell(i, j).label
        case Items():
            return (*value, value[0]), checkpoint.with_value(value[:1]).in_brief()
        case Ordered():
            return ("other", *value[1:]), "place 1"
        case _:
            return "other", None


@every_kind
@every_level
def test_a_wrong_value_in_any_checkpoint_is_found_and_the_rest_is_credited(name, level):
    rng, followed = random.Random(1), 0
    for question in drawn(name, level)[:12]:
        for wrong in question.checkpoints:
            value, place = spoilt(wrong, rng)
            written = wrong.with_value(value).in_brief()
            reached = question.rework({wrong.label: wrong.carried(wrong.read(written))}, None)
            script = {
                each.label: each.with_value(reached[each.label]).in_brief()
                for each in question.checkpoints
                if each.label in reached
            }
            marked = api.mark(question, script | {wrong.label: written})
            assert marked.first_wrong == wrong.label
            assert [label for label, outcome in marked.outcomes.items() if outcome == "wrong"] == [wrong.label]
            assert len(script) < len(question.checkpoints) or marked.earned == marked.out_of - wrong.marks
            assert not place or marked.wrong_parts[wrong.label] == [place]
            followed += "followed" in marked.outcomes.values()
    assert followed >= 6 or name == "edit-distance"  # where only the last of many cells leads anywhere


@every_kind
@every_level
def test_the_common_wrong_answers_are_few_and_can_be_told_apart(name, level):
    tied = 0
    for question in drawn(name, level):
        results = [plain(item[0].text[0]) for item in mistake_blocks(question)[-1].items]
        assert 2 <= len(set(results)) == len(results) <= 4
        for result in results:
            assert len(result) <= 60 and not re.search(r"\d items|\d{5}/|/\d{6}", result)
            if name in ("chain-rule", "conditional", "ngram"):
                assert Fraction(result.rpartition("= ")[2].rstrip(":")) <= 1
        common = {slip.name for slip in question.slips if slip.common}
        tied += any(mistake.others for mistake in question.mistakes if mistake.slip in common)
    assert tied <= SEEDS / 5


FUNCTIONS = {"log10": math.log10, "log2": math.log2, "ln": math.log, "exp": math.exp, "sqrt": math.sqrt}


def calculator(text):
    """What a reader's calculator makes of a printed piece of arithmetic, or None if it is not one."""
    text = (
        text.replace("log₁₀", "log10").replace("log₂", "log2").replace("²", "**2").replace("×", "*").replace("−", "-")
    )
    text = re.sub(r"√(\d+)", r"√(\1)", text).replace("√", "sqrt")
    if re.fullmatch(r"(log10|log2|ln|exp|sqrt|[-+*/(). \d])+", text) and re.search(r"\d", text):
        return eval(text, dict(FUNCTIONS))
    return None


@every_kind
@every_level
def test_printed_steps_agree_to_the_digit(name, level):
    checked = 0
    for question in drawn(name, level):
        lines = "\n".join(plain(step.body[0]) for step in question.steps).split("\n")
        for clause in (
            clause for line in lines for clause in re.split(r": |, so of |, so | cells, | are |\. |\.$| ≈ .*", line)
        ):
            for left, right in pairwise(piece.strip() for piece in clause.split(" = ")):
                worked, printed = calculator(left), calculator(right)
                if worked is None or printed is None:
                    continue
                checked += 1
                if re.fullmatch(r"−?\d+\.\d+", right):
                    digits = Decimal(right.replace("−", "-"))
                    assert Decimal(f"{worked:.12f}").quantize(digits, ROUND_HALF_UP) == digits, clause
                elif "." not in right:
                    assert worked == pytest.approx(printed, abs=1e-4), clause
        final = question.answers[-1]
        if isinstance(final, Number) and final.places:
            last = Decimal(lines[-1].rpartition(" = ")[2].replace("−", "-"))
            assert last.quantize(Decimal(10) ** -final.places, ROUND_HALF_UP) == Decimal(str(final).replace("−", "-"))
    assert checked or name in ("cooccurrence", "dependency-contexts", "term-document", "training-pairs")


@pytest.mark.parametrize(
    ("name", "level", "option"), [("tfidf", 3, "norm"), ("ngram", 3, "n"), ("training-pairs", 2, "model")]
)
def test_avoiding_ties_drives_out_no_convention(name, level, option):
    counts = Counter(question.given[option] for question in drawn(name, level))
    assert len(counts) == (3 if option == "model" else 2) and min(counts.values()) >= SEEDS / 5


@every_kind
def test_a_thousand_draws_hold_950_different_problems(name):
    assert len({question.prompt for question in api.generate(name, 1000, level=2, seed=5)}) >= 950


@every_kind
@every_level
def test_no_number_is_right_more_than_a_quarter_of_the_time(name, level):
    finals = [question.answers[-1] for question in drawn(name, level)]
    assert len({answer.value for answer in finals}) > 4
    numbers = Counter(str(answer) for answer in finals if isinstance(answer, Number))
    assert max(numbers.values(), default=0) <= SEEDS / 4


def test_the_courses_drill_every_kind_at_every_level_with_instructive_draws():
    problems = [card.content for card in load([Path("nlp"), Path("nlp-more")]) if card.kind]
    assert {(kind, level) for kind, level, *_ in problems} == {(k, n) for k in registry.names() for n in (1, 2, 3)}
    for name, level, pinned, _ in problems:
        kind = registry.kind(name)
        for question in islice(engine.generate(kind, level, 2, pinned), 10):
            givens = givens_of(name, question)
            assert kind.is_instructive(givens, question), (name, pinned)
            assert all(getattr(givens, field) == value for field, value in pinned.items())
            pins = {name: [pinned]} if pinned.keys() & {"interpolate", "backoff"} else {}  # too long for a code
            assert engine.from_code(question.code, pins)[2] == question


@every_kind
@every_level
def test_any_convention_can_be_pinned(name, level):
    for option in registry.kind(name).options.values():
        for choice in option.choices:
            for question in api.generate(name, 3, level=level, seed=3, **{option.field: choice}):
                assert question.given[option.name] == choice
