"""Draws differ in their working, and not only in their words. They are also short, natural and hard to fluke."""

import re
from collections import Counter
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

import pytest

from flashquiz.deck.load import load
from flashquiz.problems import engine, registry
from flashquiz.problems.corpus import cast
from flashquiz.problems.rng import Rng
from flashquiz.problems.themes import THEMES
from flashquiz.question.answers import Grid, Items, Number
from flashquiz.render import terminal

DRAWS = 200
FEW_SHAPES = ("one-hot", "training-pairs", "dependency-contexts")  # a short sentence has only so many
every_kind = pytest.mark.parametrize("name", registry.names())
every_level = pytest.mark.parametrize("level", [1, 2, 3])


@cache
def drawn(name, level, **pinned):
    return list(islice(engine.generate(registry.kind(name), level, 7, pinned), DRAWS))


def working(question):
    """The values of the checkpoints, with each word replaced by the order in which it first appears."""
    seen = {}

    def relabelled(value):
        if isinstance(value, str):
            return re.sub(r"[^\W\d]+", lambda word: f"<{seen.setdefault(word[0], len(seen))}>", value)
        return tuple(map(relabelled, value))

    def value_of(checkpoint):
        match checkpoint:
            case Number() | Grid():
                return checkpoint.written()
            case Items():  # whose order means nothing
                return tuple(sorted(relabelled(checkpoint.value)))
            case _:
                return relabelled(checkpoint.value)

    return tuple(map(value_of, question.checkpoints))


def assert_varied(name, level, **pinned):
    wanted = 20 if name in FEW_SHAPES else 30 if level == 1 else 100
    assert len(set(map(working, drawn(name, level, **pinned)))) >= wanted, (name, level, pinned)


def test_the_same_sum_in_other_words_is_one_working():
    def of(text):
        return working(engine.solve(registry.kind("training-pairs"), {"text": (text,)}))

    assert of("dogs chase cats") == of("chefs bake bread") != of("dogs chase dogs")


@every_kind
@every_level
def test_draws_differ_in_their_working(name, level):
    assert_varied(name, level)


@every_kind
def test_so_do_the_draws_of_each_card_that_pins_a_convention(name):
    for kind, level, pinned, _ in (card.content for card in load([Path("nlp"), Path("nlp-more")]) if card.kind):
        if kind == name and pinned:
            assert_varied(name, level, **pinned)


@every_kind
@every_level
def test_a_prompt_fits_in_14_lines(name, level):
    for question in drawn(name, level):
        text = terminal.render(question.prompt, terminal.Screen(80))
        assert len(text.splitlines()) <= 14, text


def values(question, label):
    return next(each for each in question.checkpoints if each.label == label).numbers()


@pytest.mark.parametrize("level", [1, 2])
def test_about_one_pmi_in_eight_is_negative(level):
    clipped = [question for question in drawn("ppmi", level) if question.answers[-1].value == 0]
    assert 1 / 16 <= len(clipped) / DRAWS <= 1 / 5
    assert all(0 < values(question, "Ratio")[0] < 1 for question in clipped)


@every_level
@pytest.mark.parametrize("pinned", [{}, {"tf": "log", "idf": "log10"}, {"tf": "length", "idf": "ln"}], ids=str)
def test_about_one_problem_in_eight_has_an_idf_of_0(level, pinned):
    assert 1 / 16 <= sum(0 in values(question, "idf") for question in drawn("tfidf", level, **pinned)) / DRAWS <= 1 / 5


WRONG_METHODS = {
    "analogy": "backwards all-added third-subtracted step-only dot-only euclidean",
    "bayes": "reversed not-divided equal-priors order-swapped likelihoods-summed",
    "chain-rule": "added other-urn urn-by-size",
    "conditional": "reversed not-divided condition-ignored condition-alone whole-event complement",
    "cooccurrence": "presence first-occurrence-only window-long window-short",
    "cosine": "dot-only no-roots lengths-added distance presence whole-sentence",
    "dependency-contexts": "window-only no-relations",
    "forward-pass": "sigmoid weights-as-embeddings embeddings-as-weights inputs-reversed first-input-only",
    "one-hot": "tokens-by-tokens types-by-types first-only rows-compared",
    "term-document": "presence",
    "training-pairs": "window-long window-short",
    "zipf": "taken-as-rank-1 inverted one-word-only means-multiplied halving ranks-subtracted",
}


@pytest.mark.parametrize("name", WRONG_METHODS)
@every_level
def test_no_wrong_method_scores(name, level):
    for question in drawn(name, level):
        possible = {slip.name for slip in question.slips} & set(WRONG_METHODS[name].split())
        assert possible and [slip for slip in possible if not question.exposes(slip)] == [], question.given


@every_level
def test_neither_tf_nor_idf_alone_scores(level):
    for question in drawn("tfidf", level):
        assert question.exposes("tf-only") and (question.exposes("idf-only") or question.answers[-1].value == 0)


def test_no_one_word_of_zipfs_table_has_the_mean_k():
    for question in drawn("zipf", 3):
        ranks, frequencies = question.given["rank"], question.given["frequency"]
        products = [rank * frequency for rank, frequency in zip(ranks, frequencies, strict=True)]
        assert sum(products) / len(products) not in products
        assert ranks == sorted(ranks) and all(more > fewer for more, fewer in pairwise(frequencies))


@every_level
def test_the_sensible_word_completes_an_analogy_from_any_row(level):
    known = {("man", "king"): "queen", ("france", "italy"): "rome", ("dog", "cat"): "kitten"}
    questions = [each for each in drawn("analogy", level) if (each.given["a"], each.given["c"]) in known]
    assert questions and all(each.answers[-1].value == known[each.given["a"], each.given["c"]] for each in questions)
    rows = Counter(each.given["words"].split().index(each.answers[-1].value) for each in drawn("analogy", level))
    assert len(rows) == level + 1 and max(rows.values()) < 1.5 * DRAWS / len(rows)


@every_level
def test_a_word_is_likeliest_where_it_belongs(level):
    homes, checked = {'"team"': "sport", '"free"': "spam", '"shall"': "law"}, 0
    for given in (question.given for question in drawn("bayes", level)):
        if given["evidence"] in homes:
            likelihoods = dict(zip(given["hypotheses"].split(), map(float, given["likelihoods"].split()), strict=True))
            assert max(likelihoods, key=likelihoods.get) == homes[given["evidence"]]
            checked += 1
    assert checked


def test_hidden_units_differ():
    for question in drawn("forward-pass", 3):
        first, second = values(question, "Hx")
        assert 0 != abs(first) != abs(second) != 0


@pytest.mark.parametrize("name", ["term-document", "cooccurrence"])
def test_an_exam_matrix_is_not_mostly_zeros(name):
    for question in drawn(name, 3):
        cells = question.answers[-1].numbers()
        assert 2 * cells.count(0) <= len(cells) and max(cells) > 1


def assert_natural(sentence):
    words = sentence.split()
    assert words.count("and") <= 1, sentence
    for theme in THEMES:
        verbs = {*theme.mutual, *dict(theme.actions)}
        predicates = [
            pair for pair in pairwise(words) if pair[0] in verbs and pair[1] not in ("the", *theme.adjectives)
        ]
        assert len(set(predicates)) == len(predicates), sentence
        agent, verb = "|".join(theme.agents), "|".join(verbs)
        assert not re.search(rf"\b({agent}) (that )?({verb}) (\w+ and (\w+ )?|the )?\1\b", sentence), sentence


@pytest.mark.parametrize("name", ["one-hot", "training-pairs", "term-document", "tfidf", "cooccurrence", "cosine"])
@every_level
def test_drawn_sentences_read_naturally(name, level):
    for question in drawn(name, level):
        for sentence in question.given.get("text", ()):
            assert_natural(sentence)


@pytest.mark.parametrize("clauses", [1, 2, 3, 4])
def test_so_do_those_of_any_cast(clauses):
    rng = Rng(clauses)
    for _ in range(300):
        actors = cast(rng, agents=rng.between(2, 4), verbs=rng.between(1, 3), objects=rng.between(1, 2))
        assert_natural(actors.sentence(rng, clauses))


@pytest.mark.parametrize("level", [1, 2])
def test_about_one_unsmoothed_problem_in_eight_has_an_unseen_n_gram(level):
    assert 0.06 <= sum(question.answers[-1].value == 0 for question in drawn("ngram", level, add_k=0)) / DRAWS <= 0.2
