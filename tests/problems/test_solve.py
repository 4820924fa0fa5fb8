"""Solving on a user's own data: the course's worked examples, slips, scripts, sizes and refusals."""

import json
import math
import random
import shlex
from fractions import Fraction

import pytest

from flashquiz import api
from flashquiz.errors import InputError
from flashquiz.problems import registry

URNS = ["black=1 white=2", "black=1 white=3"]
PETS = ["cats chase mice and cats chase birds", "dogs chase cats", "birds eat seeds", "mice eat cheese"]


def final(kind, **givens):
    return api.solve(kind, **givens).answers[-1]


def slips(kind, **givens):
    return {mistake.slip: mistake.value for mistake in api.solve(kind, **givens).mistakes}


def test_the_five_worked_examples_of_the_course():
    assert final("cooccurrence", text="cats eat fish").value == ((0, 1, 0), (1, 0, 1), (0, 1, 0))
    chosen = {"target": ["cats", "dogs"], "column": ["eat", "fish"], "context": "sentence"}
    assert final("cooccurrence", text=["cats eat fish", "dogs eat fish"], **chosen).value == ((1, 1), (1, 1))
    assert final("cooccurrence", text="a b a", context="right").value == ((0, 1), (1, 0))
    assert final("one-hot", text="the bat ate the food dog").value == (
        (1, 0, 0, 1, 0, 0), (0, 1, 0, 0, 0, 0), (0, 0, 1, 0, 0, 0), (0, 0, 0, 0, 1, 0), (0, 0, 0, 0, 0, 1),
    )  # fmt: skip
    assert final("chain-rule", urn=URNS, pick=2, draw="black").value == Fraction(1, 8)


@pytest.mark.parametrize("gram", ["cat sat", "sat | cat", "sat|cat", "P(sat | cat)", "p( sat ∣ cat )"])
@pytest.mark.parametrize("tokens", ["words", "spaces"])
def test_a_gram_with_a_bar_is_read_as_it_is_written(gram, tokens):
    answer = final("ngram", text=["the cat sat", "the cat ran", "a cat ran"], gram=gram, tokens=tokens)
    assert (answer.label, answer.value) == ("P(sat | cat)", Fraction(1, 3))


def test_a_longer_history_follows_the_bar_in_reading_order():
    assert final("ngram", text=["the cat sat", "the cat ran", "a cat ran"], gram="sat | the, cat", n=3).value == 0.5


@pytest.mark.parametrize("tokens", ["words", "spaces"])
def test_typed_markers_part_sentences(run, write, tokens):
    # P(I | <s>) P(am | I) P(Sam | am) P(</s> | Sam) = 1/2 × 1 × 1/2 × 1/2
    path = write("<s> I am Sam </s> <s> Sam I am </s>\n", "markers.txt")
    result = run("solve", "ngram", "--file", path, "--sentence", "I am Sam", "--tokens", tokens, "--json")
    assert json.loads(result.stdout)["answers"][-1]["exact"] == "1/8"


@pytest.mark.parametrize("short", ["Mr.", "Dr.", "U.S.", "e.g.", "J.", "Ph.D."])
def test_an_abbreviation_is_one_token_and_ends_no_sentence(short):
    text = f"{short} Smith likes tea"
    assert final("ngram", text=text, gram=f"{short} Smith").value == 1
    assert final("cooccurrence", text=text, target=short, column="Smith").value == ((1,),)
    assert len(final("one-hot", text=text).value) == 4
    assert final("tfidf", text=[text, "tea"], term=short, document=1, tf="length", idf="log2").value == 0.25


@pytest.mark.parametrize("text", ["We left the U.S. It rained.", "So am I. It rained.", "A B C. It rained."])
def test_a_sentence_can_still_end_in_a_letter(text):
    assert final("ngram", text=text, gram="<s> it").value == 0.5


def test_a_word_that_the_text_lacks():
    text = ["read a book", "read a blog"]
    assert final("ngram", text=text, gram="a map", add_k=1, vocabulary_size=5).value == Fraction(1, 7)
    assert final("ngram", text=text, gram="a map").value == 0
    assert final("ngram", text=text, sentence="read a map today").value == 0


def test_scaling_a_huge_collection_is_refused():
    text = [" ".join(f"w{word}" for word in range(1000))] * 201
    with pytest.raises(InputError, match="201,000 weights, and the limit is 200,000"):
        api.solve("tfidf", text=text, term="w1", norm="l2")


def test_two_different_vectors_cannot_share_a_word():
    with pytest.raises(InputError, match="give each its own"):
        api.solve("cosine", vector=["1 0", "3 4"], word=["bank", "bank"])
    assert final("cosine", vector=["3 4", "3 4"], word=["bank", "bank"]).value == 1


def test_a_solution_runs_from_given_to_answer():
    text = api.markdown(api.solve("tfidf", text=PETS, term="cats", document=1))
    marks = [
        "Given.",
        "To find.",
        "Formula and why it applies.",
        "= 0.4771",
        "= 0.3010",
        "0.4771 × 0.3010 = 0.1436",
        "0.144",
    ]
    assert sorted(marks, key=text.index) == marks


def causes(kind, replies, **givens):
    """Checks that each reply, worked by hand, is put down to its slip."""
    question = api.solve(kind, **givens)
    for slip, reply in replies.items():
        mistake = api.grade(question, str(reply)).mistake
        assert mistake and slip in (mistake.slip, *mistake.others), (slip, mistake)


def test_slips_have_the_values_that_they_lead_to_by_hand():
    causes(
        "chain-rule", {"conditional-for-joint": "1/4", "pooled": "2/7", "added": "3/4"}, urn=URNS, pick=2, draw="black"
    )
    halves = {"replacement": "9/25", "total-not-reduced": "6/25", "count-not-reduced": "9/20"}
    causes("chain-rule", halves, urn="red=3 blue=2", draw=["red", "red"])
    weights = {
        "occurrences-as-df": 0.4771 * 0.1249, "corpus-count-as-tf": 0.6021 * 0.3010, "log-base": 0.4771 * 0.6931,
        "log-base-both": 1.0986 * 0.6931, "plus-one-dropped": 0.3010 * 0.3010, "idf-inverted": -0.1436,
        "one-outside-log": 1.3010 * 0.3010, "idf-no-log": 0.4771 * 2, "raw-tf": 2 * 0.3010,
    }  # fmt: skip
    causes("tfidf", weights, text=PETS, term="cats", document=1)
    causes("tfidf", {"count-over-df": 0.301}, text=PETS, term="cats", document=1, tf="length")
    rows = {
        "right-only": "1 0 0", "left-only": "2 0 1", "presence": "1 0 1", "crossed-sentences": "3 0 2",
        "self-counted": "3 3 1", "doubled": "6 0 2",
    }  # fmt: skip
    causes("cooccurrence", rows, text=["a b a b", "c b"], target="b")
    cosines = {"dot-only": 11, "one-norm": 11 / 5, "no-roots": 11 / 225, "distance": 4 / 15, "lengths-added": 11 / 8}
    causes("cosine", cosines, vector=["3 4 0", "1 2 2"])
    causes("zipf", {"taken-as-rank-1": 120, "inverted": 1500, "halving": 75}, rank=2, frequency=600, at_rank=5)
    posteriors = {"reversed": "0.5 0.25", "not-divided": "0.1 0.2", "equal-priors": "2/3 1/3"}
    causes("bayes", posteriors, priors="0.2 0.8", likelihoods="0.5 0.25")
    chances = {"v-left-out": "5/8", "v-for-kv": "5/14", "word-count": "5/7", "token-total": "1/3", "add-one": "3/7"}
    causes("ngram", chances | {"not-smoothed": "1/2"}, text=["a b", "a a b", "a"], gram="a b", add_k=0.5)
    smoothed = {"old-marginals": 1, "total-left-out": math.log2(5 / 49)}
    causes("ppmi", smoothed, counts="4 1; 1 4", target=1, column=1, add_k=1)


def test_data_as_students_type_it():
    assert final("chain-rule", urn="red=3 blue=2", draw="red, red").value == Fraction(3, 10)
    assert final("conditional", outcomes="-3..-1 1..3", event="{1, 2, 3}").value == Fraction(1, 2)
    assert final("term-document", text=PETS, term="dogs", document="D2").value == 1
    assert final("zipf", rank=2, frequency="69,971").value == 139942


def test_slips_keep_the_conventions_that_they_do_not_change():
    smooth = slips("tfidf", text=["a a b", "b c", "c"], idf="smooth", term="a", document=1)
    assert smooth["log-base-both"] == pytest.approx(math.log(3) * (math.log(2) + 1))
    assert slips("one-hot", text="a b a", compare=["a", "b"])["rows-compared"] == pytest.approx(math.sqrt(3))


def test_a_slip_that_gives_the_right_answer_is_dropped():
    assert "transposed" not in slips("cooccurrence", text="a b a", context="right")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("बिल्ली मछली खाती है। कुत्ता", ("बिल्ली", "मछली", "खाती", "है", "कुत्ता")),
        ("Cafe\u0301 CAFÉ, naïve!", ("café", "naïve")),
        ("Isn’t it 3.14? It isn't well-known.", ("isn't", "it", "3.14", "well-known")),
        ("Ο ΔΡΌΜΟΣ, ο δρόμος", ("ο", "δρόμος")),
    ],
)
def test_words_in_any_script(text, words):
    assert final("cooccurrence", text=text).rows == words


def test_sentence_ends_stop_a_window_unless_tokens_are_split_at_spaces():
    assert final("cooccurrence", text="a b. C a", target="B").value == ((1, 0, 0),)
    assert final("cooccurrence", text="a b. C a", target="b.", tokens="spaces").value == ((1, 0, 1),)


def test_padding_that_was_typed_in_is_not_added_twice():
    typed = final("ngram", text=["<s> a b </s>", "<s> b </s>"], sentence="<s> a b </s>")
    assert typed.value == Fraction(1, 2)


def test_an_unseen_bigram_gives_0_and_says_why():
    question = api.solve("ngram", text="a b", sentence="b a")
    assert question.answers[-1].value == 0
    assert "never occurs" in api.markdown(question)


def test_tiny_probabilities_keep_their_digits(run):
    words = " ".join(f"w{n}" for n in range(99))
    question = api.solve("ngram", text=words, sentence=" ".join(["w1"] * 6), n=1)
    assert question.answers[-1].in_full().endswith("1.00e-14")
    assert api.grade(question, "0").outcome == "wrong"
    output = run("solve", "ngram", "--text", words, "--sentence", "w1 " * 199, "--n", 1, "--json").stdout
    assert json.loads(output)["answers"][-1]["value"] == "1.00e-400"
    assert str(final("tfidf", counts="1", df=1, n=10, length=300_000, tf="length")) == "0.0000033"


def test_a_large_file_has_short_steps_and_an_exact_answer(write, run):
    rng = random.Random(1)
    lines = [[f"w{int(rng.paretovariate(0.3)) % 9000}" for _ in range(20)] for _ in range(5000)]
    file = write("\n".join(map(" ".join, lines)), "corpus.txt")
    solved = json.loads(
        run("solve", "cooccurrence", "--file", file, "--target", "w1", "--context", "right", "--json").stdout
    )
    (row,) = solved["answers"][-1]["value"]
    assert sum(row) == sum(line[:-1].count("w1") for line in lines)
    assert len(solved["prompt"] + "".join(solved["steps"])) < 5000
    assert "--target" in run("solve", "cooccurrence", "--file", file, status=1).stderr


@pytest.mark.parametrize(
    ("kind", "givens", "cause"),
    [
        ("cooccurrence", {"text": "cats eat", "target": "cat"}, 'not in the text. Did you mean "cats"'),
        ("cooccurrence", {"text": "..."}, "no words"),
        ("cooccurrence", {"text": "a b", "window": 0}, "at least 1"),
        ("cooccurrence", {"text": "a b", "context": "rigth"}, 'Did you mean "right"'),
        ("cooccurrence", {"text": "a b", "windw": 2}, 'Did you mean "window"'),
        ("cosine", {"vector": ["0 0", "1 2"]}, "zero vector"),
        ("cosine", {"vector": ["1 0 1", "1 2"]}, "differ in length"),
        ("ppmi", {"counts": "1 2; 3"}, "ragged"),
        ("ppmi", {"counts": "1 -2; 3 1"}, "none below 0"),
        ("bayes", {"priors": "0.5 0.6", "likelihoods": "1 1"}, "sum to 1.1"),
        ("bayes", {"priors": "0.5 0.5", "likelihoods": "0 0"}, "impossible"),
        ("chain-rule", {"urn": "red=1 blue=2", "draw": ["red", "red"]}, "too few red"),
        ("chain-rule", {"urn": URNS, "pick": 3, "draw": "black"}, "no urn 3"),
        ("ngram", {"text": "a b c", "gram": "b a c", "n": 3}, 'history "b a" never occurs'),
        ("conditional", {"counts": "1 0; 2 0", "event": "r1", "condition": "c2"}, "probability 0"),
        ("conditional", {"outcomes": "1-6", "event": "2"}, '"1..6"'),
        ("tfidf", {"text": "a b", "document": 2}, "no document 2"),
        ("tfidf", {"counts": "3", "df": 12, "n": 10}, "df = 12"),
        ("tfidf", {"counts": "3", "df": 2, "n": 10, "tf": "length"}, "needs `length`"),
        ("tfidf", {"counts": "3; 1", "df": "2 4", "n": 10, "tf": "length"}, "needs `length`"),
        ("dependency-contexts", {"sentence": "the cat the dog", "arc": "cat det the", "target": "cat"}, "the#1"),
        ("forward-pass", {"embeddings": "1 0; 0 1", "weights": "1; 1", "input": "w1", "target": "w2"}, "`weights`"),
        ("forward-pass", {"embeddings": "900; 1", "weights": "1; -1", "input": "w1", "target": "w2"}, "vanishes"),
        ("analogy", {"words": "a b c d", "vectors": "1 0; 1 1; 2 0; 0 0"}, "d is a zero vector"),
        ("zipf", {"rank": 0, "frequency": 5}, "start at 1"),
        ("tf-idff", {}, 'Did you mean "tfidf"'),
    ],
)
def test_bad_givens_name_their_cause(kind, givens, cause):
    with pytest.raises(InputError) as caught:
        api.solve(kind, **givens)
    assert cause in str(caught.value)


@pytest.mark.parametrize("name", registry.names())
def test_the_example_in_help_runs(run, name):
    example = run("solve", name, "--help").stdout.strip().splitlines()[-1]
    assert "Answer." in run(*shlex.split(example)[1:]).stdout


ODD = [
    "",
    "0",
    "-1",
    "1",
    "2",
    "7",
    "1/3",
    "1e-9",
    "1e14",
    "x",
    "a",
    "a b",
    "0 0; 0 0",
    "1 2; 3 4",
    "1 2 3",
    "<s>",
    "?",
    "9..1",
]


@pytest.mark.parametrize("name", registry.names())
def test_odd_givens_are_solved_or_refused(name):
    rng, options, solved = random.Random(name), registry.kind(name).options, 0
    for level in (1, 2, 3):
        for question in api.generate(name, 60, level=level, seed=4):
            givens = dict(question.given)
            for option in rng.sample(list(options.values()), rng.randint(1, 2)):
                givens[option.name] = rng.choice(option.choices or ODD)
            try:
                solved += "Answer." in api.markdown(api.solve(name, **givens))
            except InputError as error:
                assert str(error).endswith((".", "?"))
    assert solved


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--start 1 --transitions 1 --emissions 1 --stop", "--stop is for --tagged text"),
        ("--tagged dog/N --states V", "--states and --left-in describe tables"),
        ("--tagged dog/N --left-in columns", "--states and --left-in describe tables"),
    ],
)
def test_hmm_refuses_an_option_that_it_would_ignore(run, arguments, message):
    assert message in run("solve", "hmm", "--sentence", "dog", *arguments.split(), status=1).stderr


def test_smoothing_says_what_its_symbols_are(run):
    said = " ".join(run("generate", "ngram", "--given", "add-k=1", "--seed", 1).stdout.split())
    assert "k is what smoothing adds" in said and "V is the number of words" in said


@pytest.mark.parametrize(
    ("kind", "givens", "message"),
    [
        ("cosine", {"vector": ["1 2", "3 4"], "window": 2}, "`window` has no effect without `text`"),
        ("ppmi", {"counts": "2 1; 1 6", "window": 2}, "`window` has no effect without `text`"),
        (
            "evaluation",
            {"confusion": "3 5; 4 20", "f1_of_means": True},
            "`f1_of_means` has no effect without `average`",
        ),
        ("evaluation", {"relevant": "1 0 1", "average": "macro"}, "`average` has no effect without `confusion`"),
        (
            "ngram",
            {"text": PETS, "gram": "cats chase", "total": 50},
            "`total` has no effect without `count` or `counts`",
        ),
    ],
)
def test_an_option_that_would_be_passed_over_is_refused(kind, givens, message):
    with pytest.raises(InputError, match=message):
        api.solve(kind, **givens)


def test_a_sentence_too_long_for_a_chart_still_has_its_slips():
    """Nine words, with 0.5 for each word and for each of the eight rules above them."""
    givens = {"rule": ["S -> A S 0.5 | A B 0.5", "A -> a 0.5", "B -> b 0.5"], "sentence": "a a a a a a a a b"}
    assert final("cky", **givens).value == Fraction(1, 2**17)
    assert slips("cky", **givens)["words-left-out"] == Fraction(1, 2**8)
