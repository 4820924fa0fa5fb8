"""The kinds that exams add, on seeded random input, beside NLTK, scikit-learn, numpy or brute force."""

import math
import random
import warnings
from fractions import Fraction
from itertools import pairwise, product

import nltk
import numpy as np
import pytest
from nltk.lm import StupidBackoff
from nltk.translate.bleu_score import sentence_bleu
from scipy.spatial import distance
from scipy.special import log_expit, softmax
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

from flashquiz import api
from flashquiz.errors import InputError

WORDS = ["aa", "bb", "cc", "dd", "ee"]


@pytest.fixture(params=range(25))
def rng(request):
    return random.Random(request.param)


def values(kind, **givens):
    """Every checkpoint, once the whole solution has been printed and its own answers have earned every mark."""
    question = api.solve(kind, **givens)
    assert "Answer" in api.markdown(question)
    marked = api.mark(question, {each.label: each.in_brief() for each in question.answers})
    assert marked.earned == marked.out_of
    return {each.label: each.value for each in question.checkpoints}


def close(ours, theirs):
    np.testing.assert_allclose(
        np.array(ours, float).ravel(), np.ravel(theirs), rtol=1e-7, atol=1e-10 * np.max(np.abs(theirs))
    )


def text(rng, low=2, high=7):
    return " ".join(rng.choices(WORDS, k=rng.randint(low, high)))


def numbers(rng, *shape):
    return np.array([rng.choice((-20, -15, -7, -1, 3, 5, 10, 12)) / 10 for _ in range(math.prod(shape))]).reshape(shape)


def test_edit_distance(rng):
    source, target = ("".join(rng.choices("abcd", k=rng.randint(low, 9))) for low in (0, 1))
    for cost in (1, 2, 3):
        found = values("edit-distance", source=source, target=target, substitution=cost)
        prefixes = product(range(len(source) + 1), range(len(target) + 1))
        close(found["Table"], [nltk.edit_distance(source[:i], target[:j], cost) for i, j in prefixes])
        assert found["Distance"] == nltk.edit_distance(source, target, cost)


def test_edit_distance_with_swaps():
    for source, target, edits in [("acress", "caress", 1), ("abcd", "badc", 2), ("ca", "abc", 3)]:
        assert values("edit-distance", source=source, target=target, transposition=True)["Distance"] == edits


def test_vectors(rng):
    rows = numbers(rng, 3, rng.randint(2, 5))
    for find, measure in [
        ("euclidean", distance.euclidean),
        ("manhattan", distance.cityblock),
        ("cosine-distance", distance.cosine),
    ]:
        assert values("vectors", vector=rows[:2], find=find)["Distance"] == pytest.approx(measure(*rows[:2]))
    close(values("vectors", vector=rows, find="mean")["Mean"], rows.mean(0))
    close(values("vectors", vector=rows, find="sum")["Sum"], rows.sum(0))


def test_bleu(rng):
    candidate, references, n = text(rng, 3, 12), [text(rng, 3, 12) for _ in range(rng.randint(1, 3))], rng.randint(1, 3)
    with warnings.catch_warnings(action="ignore"):
        theirs = sentence_bleu([each.split() for each in references], candidate.split(), [1 / n] * n)
    assert values("bleu", candidate=candidate, reference=references, n=n)["BLEU"] == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize("causal", [False, True])
def test_attention(rng, causal):
    count, size, scaled = rng.randint(2, 4), rng.randint(1, 4), rng.random() < 0.5
    q, k, v = numbers(rng, count, size) * rng.choice((1, 20)), numbers(rng, count, size), numbers(rng, count, 2)
    scores = q @ k.T / (math.sqrt(size) if scaled else 1)
    weights = softmax(np.where(np.tri(count) if causal else True, scores, -np.inf), axis=1)
    found = values("attention", queries=q.round(6), keys=k, values=v, unscaled=not scaled, causal=causal)
    close(found["Weights"], weights)
    close(found["Outputs"], weights @ v)


def test_negative_sampling_by_numerical_gradients(rng):
    rows = numbers(rng, rng.randint(3, 5), 3)

    def loss(rows):
        return -log_expit(rows[1] @ rows[0]) - log_expit(-rows[2:] @ rows[0]).sum()

    nudges = np.eye(rows.size).reshape(-1, *rows.shape) * 1e-6
    gradient = np.array([loss(rows + nudge) - loss(rows - nudge) for nudge in nudges]).reshape(rows.shape) / 2e-6
    found = values("negative-sampling", centre=rows[0], positive=rows[1], negative=rows[2:], rate=0.3)
    close(found["Loss"], loss(rows))
    np.testing.assert_allclose(
        [*found["New centre"], *found["New context and noise"]], rows - 0.3 * gradient, atol=1e-7
    )


@pytest.mark.parametrize("average", ["none", "macro", "micro"])
def test_precision_recall_and_f1(rng, average):
    classes = range(rng.randint(2, 4))
    gold, said = (rng.choices(classes, k=12) for _ in range(2))
    table = metrics.confusion_matrix(gold, said, labels=classes)
    labels, how = ([0], "macro") if average == "none" else (classes, average)
    theirs = metrics.precision_recall_fscore_support(gold, said, labels=labels, average=how, zero_division=0)[:3]
    for givens in ({"confusion": table}, {"confusion": table.T, "gold": "columns"}):
        found = values("evaluation", average=average, **givens)
        close([found[label] for label in ("Precision", "Recall", "F1")], theirs)


def test_average_precision(rng):
    relevant = [*rng.choices((0, 1), k=rng.randint(1, 12)), 1]
    theirs = metrics.average_precision_score(relevant, range(len(relevant), 0, -1))
    close(values("evaluation", relevant=relevant)["Average precision"], theirs)


@pytest.mark.parametrize("binary", [False, True])
def test_naive_bayes(rng, binary):
    classes, test, k = ["x", "y", "z", *rng.choices("xyz", k=3)], f"{text(rng)} unknown", rng.choice((1, 0.5))
    documents, counter = [text(rng) for _ in classes], CountVectorizer(binary=binary)
    model = MultinomialNB(alpha=k).fit(counter.fit_transform(documents), classes)
    examples = [f"{name}: {document}" for name, document in zip(classes, documents, strict=True)]
    found = values("naive-bayes", example=examples, test=test, add_k=k, binary=binary)
    close(found["Scores"], np.exp(model.predict_joint_log_proba(counter.transform([test]))))
    assert found["Class"] == model.predict(counter.transform([test]))[0]


def test_retrieval(rng):
    documents, weigher = [text(rng) for _ in range(rng.randint(2, 6))], TfidfVectorizer()
    query = f"{documents[0][:2]} {text(rng, 0, 3)} unknown"
    theirs = metrics.pairwise.cosine_similarity(weigher.fit_transform(documents), weigher.transform([query])).ravel()
    found = values("retrieval", text=documents, query=query, tf="raw", idf="smooth")
    close(found["Cosines"], theirs)
    assert all(theirs[int(a[1:]) - 1] >= theirs[int(b[1:]) - 1] - 1e-12 for a, b in pairwise(found["Ranking"]))


def test_hmm_by_trying_every_path(rng):
    states, words = range(rng.randint(1, 3)), text(rng, 1, 5).split()
    distinct, has_end = list(dict.fromkeys(words)), rng.random() < 0.5

    def row(size):
        return [Fraction(rng.randint(1, 9), 20) for _ in range(size)]

    start, end, moves = row(len(states)), row(len(states)), [row(len(states)) for _ in states]
    said = [row(len(distinct)) for _ in states]
    chances = {
        tuple(f"s{state + 1}" for state in path): start[path[0]]
        * math.prod(moves[a][b] for a, b in pairwise(path))
        * math.prod(said[state][distinct.index(word)] for state, word in zip(path, words, strict=True))
        * (end[path[-1]] if has_end else 1)
        for path in product(states, repeat=len(words))
    }
    model = {"start": start, "transitions": moves, "emissions": said, "sentence": " ".join(words)}
    model |= {"end": end} if has_end else {}
    best, path = values("hmm", **model), rng.choice(list(chances))
    assert best["Probability"] == chances[best["Path"]] == max(chances.values())
    assert values("hmm", find="forward", **model)["Probability"] == sum(chances.values())
    assert values("hmm", find="path", path=" ".join(path), **model)["Probability"] == chances[path]


@pytest.mark.filterwarnings("ignore:overflow")  # NLTK's, at a probability of 0
def test_hmm_from_tagged_text(rng):
    corpus = [[(word, rng.choice("NV")) for word in text(rng, 4).split()] for _ in range(6)]
    theirs = nltk.tag.hmm.HiddenMarkovModelTrainer().train_supervised(corpus)
    words = [word for word, _ in corpus[0]]
    givens = {"tagged": [" ".join(map("/".join, line)) for line in corpus], "sentence": " ".join(words)}
    total, best = values("hmm", find="forward", **givens)["Probability"], values("hmm", **givens)["Probability"]
    assert float(total) == pytest.approx(theirs.probability([(word, None) for word in words]), rel=1e-6)
    assert float(best) == pytest.approx(theirs.probability(theirs.tag(words)), rel=1e-6)


def test_cky(rng):
    bodies = {
        "S": ["A B", "S S", "A S B", "B", "'aa' S"],
        "A": ["'aa'", "'bb'", "A A", "B 'aa'"],
        "B": ["'bb'", "A", "A B A"],
    }
    rules = []
    for head, own in bodies.items():
        cuts = [0, *sorted(rng.sample(range(1, 20), len(own) - 1)), 20]
        rules += [f"{head} -> {body} [{(b - a) / 20}]" for body, (a, b) in zip(own, pairwise(cuts), strict=True)]
    words, grammar = rng.choices(WORDS[:2], k=rng.randint(1, 4)), nltk.PCFG.fromstring(rules)
    chance = {(each.lhs(), each.rhs()): each.prob() for each in grammar.productions()}
    trees = {
        tree.pformat(margin=999): math.prod(chance[each.lhs(), each.rhs()] for each in tree.productions())
        for tree in nltk.ChartParser(grammar).parse(words)
    }
    best = values("cky", rule=rules, sentence=" ".join(words))
    close([best["Probability"], trees[best["Tree"]]], [max(trees.values())] * 2)
    close(values("cky", rule=rules, sentence=" ".join(words), find="total")["Probability"], sum(trees.values()))


def test_unary_rules_in_a_circle_have_a_best_tree_and_no_total():
    givens = {"rule": ["S -> A 0.5 | b 0.5", "A -> S 0.5 | a 0.5"], "sentence": "a"}
    assert values("cky", **givens)["Probability"] == 0.25
    with pytest.raises(InputError, match="circle"):
        api.solve("cky", find="total", **givens)


def test_perplexity(rng):
    corpus, test = [text(rng) for _ in range(5)] + [" ".join(WORDS)], text(rng)
    model = nltk.lm.Laplace(2)
    model.fit(*nltk.lm.preprocessing.padded_everygram_pipeline(2, [line.split() for line in corpus]))
    grams = list(pairwise(["<s>", *test.split(), "</s>"]))
    found = values("perplexity", text=corpus, sentence=test, add_k=1, vocabulary_size=len(model.vocab))
    close([found["Cross-entropy"], found["Perplexity"]], [model.entropy(grams), model.perplexity(grams)])


def test_interpolation_backoff_and_markers(rng):
    corpus, words = [text(rng) for _ in range(6)] + [" ".join(WORDS)], text(rng, 3, 5).split()
    lines = [["<s>", "<s>", *line.split(), "</s>"] for line in corpus]
    # Only the n-grams that end in a predicted token are counted.
    grams = [[tuple(line[at - n : at + 1]) for at in range(2, len(line)) for n in range(3)] for line in lines]
    plain, stupid = nltk.lm.MLE(3), StupidBackoff(alpha=0.4, order=3)
    for model in (plain, stupid):
        model.fit(grams, [word for line in lines for word in line])
    wanted = list(nltk.trigrams(["<s>", "<s>", *words, "</s>"]))
    mixed = [0.5 * plain.score(c, [a, b]) + 0.3 * plain.score(c, [b]) + 0.2 * plain.score(c) for a, b, c in wanted]
    givens = {"text": corpus, "sentence": " ".join(words)}
    close(values("ngram", interpolate="0.5 0.3 0.2", **givens)["P(sentence)"], math.prod(mixed))
    close(
        values("ngram", backoff=0.4, n=3, **givens)["S(sentence)"],
        math.prod(stupid.score(c, [a, b]) for a, b, c in wanted),
    )
    inner = math.prod(plain.score(b, [a]) for a, b in pairwise(words))
    close(values("ngram", markers="none", **givens)["P(sentence)"], inner)
    close(values("ngram", markers="start", **givens)["P(sentence)"], inner * plain.score(words[0], ["<s>"]))


def test_a_wrong_cell_carried_through_an_edit_table_costs_one_mark():
    question = api.solve("edit-distance", source="ab", target="b")  # by hand: 0 1; 1 1; 2 1
    marked = api.mark(question, {"Table": "0 1; 1 1; 2 2", "Distance": "2"})
    assert (marked.earned, marked.outcomes["Distance"]) == (1, "followed")


@pytest.mark.parametrize(
    ("kind", "givens", "message"),
    [
        ("edit-distance", {"source": "a" * 1001, "target": "b"}, "at most 1,000"),
        ("cky", {"rule": "S -> S S 0.5 | a 0.5", "sentence": "a " * 101}, "over 100 words"),
        ("cky", {"rule": ["S -> a" + " S" * 20, "S -> a"], "sentence": "a " * 100}, "limit is 2,000,000"),
        ("cky", {"rule": "S NP VP", "sentence": "a"}, "not a rule"),
        ("cky", {"rule": "S -> cats 1", "sentence": "cast"}, 'Did you mean "cats"'),
        ("hmm", {"tagged": "a/D", "sentence": "a " * 201}, "1 to 200 words"),
        ("hmm", {"tagged": "a/D b", "sentence": "a"}, "needs a word and its tag"),
        ("hmm", {"start": "1", "transitions": "1", "emissions": "1", "sentence": "a b"}, '2 columns, for "a" and "b"'),
        ("perplexity", {"text": "a b", "sentence": "b a"}, "infinite"),
        ("perplexity", {"probabilities": "0.5 2"}, "between 0 and 1"),
        ("ngram", {"count": "a b=3", "gram": "a b"}, r"C\(a\) is needed"),
        ("ngram", {"text": "a b", "gram": "a b", "interpolate": "0.5 0.4"}, "sum to 0.9"),
        ("naive-bayes", {"example": ["great fun", "neg: dull"], "test": "fun"}, "class first"),
        ("retrieval", {"text": ["a b", "a c"], "query": "a"}, "idf of 0"),
        ("attention", {"queries": "1 0", "keys": "1 0; 0 1", "values": "1; 2", "causal": True}, "a query for each key"),
        ("evaluation", {"confusion": "1 2 3; 4 5 6"}, "square"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(kind, givens, message):
    with pytest.raises(InputError, match=message):
        api.solve(kind, **givens)


def test_a_long_sentence_does_not_underflow():
    question = api.solve("hmm", start="1", transitions="0.01", emissions="0.01", sentence="a " * 200)
    assert str(question.answers[-1]) == "1.0e-798"


@pytest.mark.parametrize("level", [2, 3])
def test_the_best_state_at_each_word_in_turn_is_never_the_drawn_path(level):
    for question in api.generate("hmm", 30, level=level, seed=1, find="viterbi"):
        start, moves, said = (
            np.array([row.split() for row in question.given[name].split(";")], float)
            for name in ("start", "transitions", "emissions")
        )
        path = [np.argmax(start[0] * said[:, 0])]
        for column in said.T[1:]:
            path.append(np.argmax(moves[path[-1]] * column))
        assert api.grade(question, "".join("NVA"[state] for state in path), 0).outcome == "wrong"
        assert api.grade(question, "".join(question.answers[0].value).lower(), 0).outcome == "right"
