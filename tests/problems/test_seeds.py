"""The same seed gives the same problem everywhere, and a code finds it again."""

import json
from itertools import combinations
from pathlib import Path

import pytest

from flashquiz import api
from flashquiz.errors import InputError
from flashquiz.problems import code, engine, registry

RELEASE_1 = json.loads((Path(__file__).parents[1] / "fixtures/release-1/codes.json").read_text(encoding="utf-8"))
# Changing one of these changes every sheet and Anki pool that a seed gives.
GOLDEN = json.loads(Path(__file__).with_name("golden_givens.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: f"{golden['kind']}-{golden['level']}")
def test_golden_givens(golden):
    (question,) = api.generate(golden["kind"], level=golden["level"], seed=2027)
    assert (question.given, question.code) == (golden["given"], golden["code"])


def test_draws_do_not_depend_on_hash_order(run):
    outputs = {
        run("generate", "cooccurrence", "--seed", 1, "--count", 20, "--json", env={"PYTHONHASHSEED": seed}).stdout
        for seed in "12"
    }
    assert len(outputs) == 1


def test_neighbouring_seeds_share_no_problem():
    first, second = ({q.prompt for q in api.generate("tfidf", 50, level=2, seed=seed)} for seed in (1, 2))
    assert not first & second


def test_kinds_have_different_numbers_in_codes():
    for name in registry.names():
        assert registry.by_number()[registry.kind(name).number].name == name, "these two kinds have the same number"
    assert all(0 <= number < code.KINDS and number not in code.RETIRED for number in registry.by_number())


@pytest.mark.parametrize("printed", RELEASE_1, ids=lambda printed: printed["code"])
def test_a_code_from_release_1_is_refused_and_never_opens_other_numbers(printed):
    with pytest.raises(InputError, match=r"is from release 1\.0\.0"):
        engine.from_code(printed["code"], {})


def test_a_code_is_read_in_any_case_and_spacing():
    (question,) = api.generate("tfidf", level=2, seed=1, tf="sublinear", norm="l2")
    assert engine.from_code(question.code.lower().replace("-", " "), {})[2] == question


def test_every_single_slip_of_the_pen_is_refused():
    typed = api.generate("bayes", seed=1)[0].code.replace("-", "")
    slips = {typed[:at] + other + typed[at + 1 :] for at in range(len(typed)) for other in [*code.ALPHABET, *"0O1", ""]}
    slips |= {typed[:at] + other + typed[at:] for at in range(len(typed) + 1) for other in code.ALPHABET}
    for i, j in combinations(range(len(typed)), 2):
        slips.add(typed[:i] + typed[j] + typed[i + 1 : j] + typed[i] + typed[j + 1 :])
    for slip in slips - {typed}:
        with pytest.raises(InputError):
            engine.from_code(slip, {})


def test_a_code_for_pinned_text_needs_its_deck():
    pinned = {"text": ("a b a c", "b c a a")}
    question = engine.draw(registry.kind("cooccurrence"), 1, 7, pinned)
    assert engine.from_code(question.code, {"cooccurrence": [pinned]})[2] == question
    with pytest.raises(InputError, match="name the deck"):
        engine.from_code(question.code, {})
