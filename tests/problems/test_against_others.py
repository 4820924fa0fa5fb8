"""Answers against scikit-learn, NLTK, and counting done the slow and obvious way."""

import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from nltk.lm import MLE, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams
from scipy.special import softmax
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from flashquiz import api

pytestmark = pytest.mark.parametrize("seed", range(25))


def corpus(seed):
    rng = random.Random(seed)
    lines = [rng.choices(["aa", "bb", "cc", "dd", "ee", "ff"], k=rng.randint(2, 9)) for _ in range(rng.randint(2, 5))]
    return rng, lines, [" ".join(line) for line in lines], list(dict.fromkeys(itertools.chain(*lines)))


def final(kind, **givens):
    return api.solve(kind, **givens).answers[-1].value


def meetings(lines, target, column, offsets):
    return sum(
        line[i] == target and line[j] == column and j - i in offsets
        for line in lines
        for i, j in itertools.permutations(range(len(line)), 2)
    )


def test_tfidf_and_counts_agree_with_scikit_learn(seed):
    _, _, text, words = corpus(seed)
    for norm in ("l2", "none"):
        theirs = TfidfVectorizer(vocabulary=words, norm="l2" if norm == "l2" else None).fit_transform(text).toarray()
        np.testing.assert_allclose(final("tfidf", text=text, tf="raw", idf="smooth", norm=norm), theirs.T, atol=1e-12)
        one = final("tfidf", text=text, tf="raw", idf="smooth", norm=norm, term=words[0], document=1)
        assert one == pytest.approx(theirs[0, 0])
    counts = CountVectorizer(vocabulary=words).fit_transform(text).toarray()
    np.testing.assert_array_equal(final("term-document", text=text), counts.T)


def test_every_tfidf_convention(seed):
    _, lines, text, words = corpus(seed)
    counts = CountVectorizer(vocabulary=words).fit_transform(text).toarray().T
    ratio = len(lines) / (counts > 0).sum(axis=1, keepdims=True)
    tfs = {
        "log": np.log10(1 + counts),
        "length": counts / counts.sum(axis=0),
        "raw": counts,
        "sublinear": (counts > 0) * (1 + np.log10(np.maximum(counts, 1))),
    }
    for (tf, tf_values), idf in itertools.product(tfs.items(), ("log10", "ln", "log2")):
        expected = tf_values * {"log10": np.log10, "ln": np.log, "log2": np.log2}[idf](ratio)
        np.testing.assert_allclose(final("tfidf", text=text, tf=tf, idf=idf), expected, atol=1e-12)
        np.testing.assert_allclose(final("tfidf", counts=counts, tf=tf, idf=idf), expected, atol=1e-12)


@pytest.mark.parametrize(("n", "k"), [(2, 0), (2, 1), (2, 0.5), (3, 0), (3, 1)])
def test_ngrams_agree_with_nltk(seed, n, k):
    rng, lines, text, words = corpus(seed)
    model = Lidstone(k, n) if k else MLE(n)
    model.fit(*padded_everygram_pipeline(n, lines))
    sentence = rng.choices(words, k=4) if k else rng.choice(lines)
    grams = list(ngrams(pad_both_ends(sentence, n), n))[: len(sentence) + 1]  # NLTK pads the end n - 1 times
    expected = math.prod(model.score(gram[-1], gram[:-1]) for gram in grams)
    ours = final("ngram", text=text, sentence=sentence, n=n, add_k=k, vocabulary_size=len(model.vocab))
    assert float(ours) == pytest.approx(expected, rel=1e-9)


def test_smoothed_probabilities_sum_to_one(seed):
    _, _, text, words = corpus(seed)
    assert sum(final("ngram", text=text, gram=[words[0], word], add_k=1) for word in [*words, "</s>"]) == 1


def test_cooccurrence(seed):
    rng, lines, text, words = corpus(seed)
    window = rng.randint(1, 4)
    left, right = range(-window, 0), range(1, window + 1)
    sides = {
        "symmetric": [[*left, *right]], "left": [left], "right": [right], "split": [left, right],
        "sentence": [range(-99, 99)],
    }  # fmt: skip
    targets, columns = (rng.sample(words, rng.randint(1, len(words))) for _ in range(2))
    for context, groups in sides.items():
        expected = tuple(tuple(meetings(lines, t, c, side) for side in groups for c in columns) for t in targets)
        assert (
            final("cooccurrence", text=text, window=window, context=context, target=targets, column=columns) == expected
        )


def test_one_hot(seed):
    _, lines, text, words = corpus(seed)
    tokens = list(itertools.chain(*lines))
    matrix = tuple(tuple(int(token == word) for token in tokens) for word in words)
    zeros = Fraction(sum(row.count(0) for row in matrix), len(words) * len(tokens))
    assert [answer.value for answer in api.solve("one-hot", text=text).answers] == [
        len(words),
        len(tokens),
        zeros,
        matrix,
    ]


def test_cosine_and_ppmi_from_text(seed):
    rng, lines, text, words = corpus(seed)
    counts = np.array([[meetings(lines, t, c, (-2, -1, 1, 2)) for c in words] for t in words])
    assert final("cosine", text=text, word=words[:2], window=2) == pytest.approx(cosine_similarity(counts)[0, 1])
    k = rng.choice([0, 1, 0.5])
    p = (counts + k) / (counts + k).sum()
    expected = np.log2(np.maximum(p / np.outer(p.sum(axis=1), p.sum(axis=0)), 1))
    np.testing.assert_allclose(final("ppmi", text=text, window=2, add_k=k), expected, atol=1e-12)
    np.testing.assert_allclose(final("ppmi", counts=counts, add_k=k), expected, atol=1e-12)
    cell = final("ppmi", text=text, window=2, add_k=k, target=words[0], column=words[1])
    assert cell == pytest.approx(expected[0, 1], abs=1e-12)


def test_training_pairs(seed):
    rng, lines, text, _ = corpus(seed)
    m = rng.randint(1, 3)
    places = [
        (line, i, [line[j] for j in range(len(line)) if 0 < abs(i - j) <= m])
        for line in lines
        for i in range(len(line))
    ]
    pairs = [(line[i], word) for line, i, near in places for word in near]
    assert list(final("training-pairs", text=text, window=m)) == pairs
    assert list(final("training-pairs", text=text, window=m, model="cbow")) == [
        (*near, line[i]) for line, i, near in places
    ]
    grams = [gram for line in lines for gram in ngrams(line, 2)]
    assert list(final("training-pairs", text=text, window=1, model="bengio")) == grams


@pytest.mark.parametrize("level", [1, 2, 3])
class TestGenerated:
    def drawn(self, kind, seed, level):
        (question,) = api.generate(kind, level=level, seed=seed)
        return question.given, [answer.value for answer in question.answers]

    def rows(self, typed):
        return np.array([row.split() for row in typed.split(";")], float)

    def test_chain_rule_by_listing_every_draw(self, seed, level):
        given, answers = self.drawn("chain-rule", seed, level)
        urn = given["urn"][given.get("pick", 1) - 1]
        balls = [colour for colour, count in (item.split("=") for item in urn.split()) for _ in range(int(count))]
        size = len(given["draw"])
        runs = list(
            itertools.product(balls, repeat=size) if "replacement" in given else itertools.permutations(balls, size)
        )
        assert answers == [Fraction(runs.count(tuple(given["draw"])), len(runs) * len(given["urn"]))]

    def test_conditional_by_listing_every_item(self, seed, level):
        given, answers = self.drawn("conditional", seed, level)
        if level == 1:
            a, b = (
                set(
                    range(int(text.split("..")[0]), int(text.split("..")[1]) + 1)
                    if ".." in text
                    else map(int, text.split())
                )
                for text in (given["event"], given["condition"])
            )
            assert answers == [Fraction(len(a & b), len(b))]
            return
        names = itertools.product(given["row-names"].split(), given["column-names"].split())
        items = [
            pair for pair, count in zip(names, self.rows(given["counts"]).flat, strict=True) for _ in range(int(count))
        ]
        a, b = ({at for at, item in enumerate(items) if given[key] in item} for key in ("event", "condition"))
        expected = [Fraction(len(a & b), size) for size in (len(b), len(a), len(items))]
        assert answers == expected[: len(answers)]

    def test_bayes_by_counting_a_population(self, seed, level):
        given, answers = self.drawn("bayes", seed, level)
        seen = np.rint(400 * self.rows(given["priors"])[0] * self.rows(given["likelihoods"])[0]).astype(int).tolist()
        assert answers == [(tuple(Fraction(count, sum(seen)) for count in seen),)]

    def test_zipf(self, seed, level):
        given, answers = self.drawn("zipf", seed, level)
        k = np.mean(np.multiply(given["rank"], given["frequency"]))
        assert answers[0] * given.get("at-rank", given.get("at-frequency", 1)) == k

    def test_forward_pass(self, seed, level):
        given, answers = self.drawn("forward-pass", seed, level)
        words = given["words"].split()
        embedded = np.eye(len(words))[[words.index(word) for word in given["input"]]] @ self.rows(given["embeddings"])
        h = (
            np.tanh(self.rows(given["hidden"]) @ np.concatenate(embedded))
            if level == 3
            else sum(embedded) / len(embedded)
        )
        p = softmax(self.rows(given["weights"]) @ h)[words.index(given["target"][0])]
        assert answers == pytest.approx([p, -math.log(p)])

    def test_analogy(self, seed, level):
        given, answers = self.drawn("analogy", seed, level)
        a, b, c, *others = self.rows(given["vectors"])
        nearest = cosine_similarity([b - a + c], others).argmax()
        assert answers == [(tuple(b - a + c),), given["words"].split()[3 + nearest]]

    def test_dependency_contexts(self, seed, level):
        given, answers = self.drawn("dependency-contexts", seed, level)
        contexts = set()
        for head, relation, dependent in map(str.split, given["arc"]):
            contexts |= {(head, f"{dependent}/{relation}"), (dependent, f"{head}/{relation}-1")}
        assert sorted(answers[1]) == sorted((context,) for word, context in contexts if word == given["target"])
        words = given["sentence"].split()
        at = words.index(given["target"])
        assert list(answers[0]) == [(word,) for i, word in enumerate(words) if 0 < abs(i - at) <= given["window"]]
