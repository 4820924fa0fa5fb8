"""The script and the quiz, given the same typed text."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
import yaml

from flashquiz import api
from flashquiz.deck.ask import variants
from flashquiz.errors import InputError
from flashquiz.export.checking import script
from flashquiz.export.checking.rules import rules_of
from flashquiz.question.answers import Choice, Grid, Items, Number, Ordered, Symbolic, letter, shape
from flashquiz.question.diagnosis import lineups

CASES = yaml.safe_load(Path(__file__).with_name("replies.yaml").read_text(encoding="utf-8"))
EXAMPLES = Path(__file__).parents[3] / "examples"
JUDGE = """([json, replies]) => {
    const rules = JSON.parse(json), answers = rules.questions[0].parts.filter(part => !part.step);
    return replies.map(([part, typed]) => judge(answers[part], rules.shared, typed));
}"""


@pytest.fixture(scope="module")
def in_script(chrome):
    page = chrome.new_page()
    page.add_script_tag(content=script.source(*script.JUDGING))

    def in_script(question, replies):
        verdicts = page.evaluate(JUDGE, [rules_of([question]), replies])
        return [(verdict["outcome"], verdict.get("slip") or None) for verdict in verdicts]

    return in_script


def in_quiz(question, part, typed):
    answer = question.answers[part]
    if isinstance(answer, Choice):
        typed = " ".join(map(letter, typed)) or "none"
    elif isinstance(answer, Grid):
        cells, width = [cell or "0" for cell in typed], len(answer.columns)
        typed = "; ".join(" ".join(cells[at : at + width]) for at in range(0, len(cells), width))
    try:
        verdict = api.grade(question, typed, part)
    except InputError:
        return "unreadable", None
    return verdict.outcome, verdict.mistake and verdict.mistake.slip


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["right"][0]))
def test_the_file_of_replies(case, in_script, write):
    if "card" in case:
        question = api.ask(*api.load(write(json.dumps([case["card"]], ensure_ascii=False))))
    else:
        question = api.solve(**case["solve"])
    part = len(question.answers) - 1
    for outcome in ("right", "wrong", "near", "unclear", "unreadable"):
        for typed in case.get(outcome, ()):
            (found,) = in_script(question, [(part, typed)])
            assert (found[0], found) == (outcome, in_quiz(question, part, typed)), typed


def typed_number(rng, number, care):
    """Mostly as it was asked for, and otherwise in another form or a little out."""
    value, places = Fraction(number.value), max(0, number.digits)
    if rng.random() < care:
        return str(number).replace("−", "-")
    near = value + Fraction(rng.randint(-25, 25), 10) / 10**places * rng.choice((0, 1))
    return rng.choice(
        [
            f"{float(near):.{places}f}",
            f"{float(near):.{places + rng.randint(1, 3)}f}",
            f"{float(near):.{rng.randint(0, places)}f}",
            f"{float(near):.{rng.randint(0, 3)}e}",
            f"{float(near * 100):.{max(0, places - 2)}f}%",
            f"{float(near * 4):.{places + 1}f}/4",
            str(near.limit_denominator(rng.choice((1, 50, 10**6)))),
        ]
    )


def typed_reply(rng, answer):
    match answer:
        case Number():
            return typed_number(rng, answer, 0.2)
        case Grid():
            care = rng.choice((1, 1 - 1 / len(answer.numbers()), 0.3))
            return [typed_number(rng, answer.number(value), care) for value in answer.numbers()]
        case Choice():
            return sorted(rng.choice((answer.value, {rng.randrange(len(answer.options))})))
        case Items() | Ordered():
            items = rng.sample(answer.value, len(answer.value)) if rng.random() < 0.4 else list(answer.value)
            text = answer.with_value(tuple(items[: rng.choice((None, None, -1))] or items)).in_brief()
            return rng.choice((text, text.upper(), text.replace(", ", "\n").replace("→", "->"), text[:-2] or text))
        case Symbolic():
            return rng.choice((answer.value, answer.value.replace("*", " "), f"{answer.value} + 0.001", "x^2 +"))
    text = answer.in_brief()
    return rng.choice((text, text.upper(), f"{text}s", f"the {text}.", text[1:] or text))


def test_ten_thousand_replies_get_the_same_verdict_and_slip(in_script):
    rng, outcomes, slips, differences = random.Random(7), Counter(), set(), []
    cards = [card for deck in ("nlp", "nlp-more", EXAMPLES) for card in api.load(deck) if card.generated]
    for question in (question for card in cards for question in islice(variants(card, 5), 2)):
        replies = []
        for _ in range(40):
            part = rng.randrange(len(question.answers))
            right = question.answers[part]
            wrong = [each.wrong for lineup in lineups(question, right, question.slips) for each, _ in lineup]
            if isinstance(right, Grid):
                wrong = [each for each in wrong if shape(each.value) == shape(right.value)]
            replies.append((part, typed_reply(rng, rng.choice(wrong) if wrong and rng.random() < 0.7 else right)))
        for (part, typed), found in zip(replies, in_script(question, replies), strict=True):
            outcomes[found[0]] += 1
            slips.add(found[1])
            if found != (expected := in_quiz(question, part, typed)):
                differences.append((question.code, str(question.answers[part].value), typed, found, expected))
    assert differences == []
    assert outcomes.total() >= 10_000
    assert min(outcomes[name] for name in ("right", "wrong", "unclear")) > 100
    assert len(slips) > 200
