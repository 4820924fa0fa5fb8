"""Questions from real exams and courses, with their published answers. Words are relabelled where that is needed.

Each test names its source. "Stanford" is Jurafsky and Manning's 2012 NLP course, and "BITS" the course AIMLCZG530 of
BITS Pilani, both as collected in the GitHub repository castasint/semester-2-study-materials.
"""

import math
from fractions import Fraction

import pytest

from flashquiz import api
from tests.problems.test_published import BERP, assert_printed, final

LEXICON = "N > a .5; N > b .2; N > c .2; N > e .1; V > a .1; V > b .6; V > c .3; P > d 1"


def values(kind, **givens):
    return {each.label: each.value for each in api.solve(kind, **givens).checkpoints}


def test_stanford_probabilistic_parsing_slides_7_and_11():
    rules = ["S > NP VP 1", "VP > V NP .6", "VP > V NP PP .4", "NP > NP NP .1", "NP > NP PP .2", "NP > N .7"]
    givens = {"rule": [*rules, "PP > P NP 1", LEXICON], "sentence": "a b c d e"}
    best, total = values("cky", **givens), final("cky", find="total", **givens)
    assert_printed([best["Probability"], total - best["Probability"], total], "0.0008232 0.00024696 0.00107016")
    assert best["Tree"] == "(S (NP (N a)) (VP (V b) (NP (N c)) (PP (P d) (NP (N e)))))"


def test_stanford_probabilistic_parsing_slide_53():
    rules = ["S > NP VP .9 | VP .1", "VP > V NP .5 | V .1 | V X .3 | V PP .1", "X > NP PP 1", "PP > P NP 1", LEXICON]
    assert_printed(final("cky", rule=[*rules, "NP > NP NP .1 | NP PP .2 | N .7"], sentence="b a b c"), "0.00018522")


def test_bits_language_modelling_slide_53():
    assert_printed(final("perplexity", probabilities="0.1 0.2 0.25 0.5"), "4.47")


def test_stanford_language_modelling_slide_34():
    assert_printed(final("perplexity", probabilities="1/4 1/4 1/4 1/120000"), "53.")


def test_bits_sample_paper_question_7():
    found = values(
        "hmm",
        states="VB MD PRP",
        start="0.1 0.2 0.7",
        transitions="0.1 0.2 0.05; 0.5 0.3 0.01; 0.4 0.4 0.9",
        sentence="we run",
        emissions="0 0.3; 0 0; 1 0",
    )
    assert (found["Path"], found["Probability"]) == (("PRP", "VB"), Fraction("0.084"))


def test_priyamtejaswin_c00lhax_hmm_notebook():
    model = {"states": "H C", "start": "0.6 0.4", "transitions": "0.7 0.3; 0.4 0.6", "sentence": "s m s l"}
    model["emissions"] = "0.1 0.4 0.5; 0.7 0.2 0.1"
    assert_printed([final("hmm", find="forward", **model), final("hmm", **model)], "0.0096296 0.002822")
    assert values("hmm", **model)["Path"] == tuple("CCCH")


def test_stanford_minimum_edit_distance_slide_5():
    assert [final("edit-distance", source="intention", target="execution", substitution=n) for n in (1, 2)] == [5, 8]


def test_bits_sample_paper_question_4():
    pair, three = ["2 4 6", "6 6 6"], ["4 6 8", "6 5 2", "3 5 7"]
    assert_printed([final("vectors", vector=pair, find=it) for it in ("euclidean", "cosine-distance")], "4.472 0.074")
    assert_printed([final("vectors", vector=three, find=it) for it in ("sum", "mean")], "13 16 17; 4.333 5.333 5.667")


def test_bits_students_practice_set_2_4():
    named = ["c | a b = 0.2", "c | b = 0.05", "c = 0.01"]
    assert final("ngram", probabilities="0.2 0.05 0.01", interpolate="0.5 0.3 0.2") == Fraction("0.117")
    assert final("ngram", probability=named, gram="a b c", interpolate="0.5 0.3 0.2") == Fraction("0.117")


def test_bits_students_additional_questions_2_5():
    assert final("ngram", count=["a b c=0", "a b=9", "b c=5", "b=100"], gram="a b c", backoff=0.4) == Fraction("0.02")
    assert final("ngram", count=["a b c=0", "b c=5", "b=100"], gram="a b c", backoff=0.4) == Fraction("0.02")


def test_bits_sample_paper_question_2():
    table = ["weather|the=0.2", "is|weather=0.5", "are|weather=0.1", "cold|is=0.3", "cold|are=0.3"]
    found = [final("ngram", probability=table, sentence=f"the weather {verb} cold") for verb in ("is", "are")]
    assert_printed([*found, final("ngram", probabilities="0.2 0.5 0.3")], "0.03 0.006 0.03")


def test_slp3_section_3_1_2_and_exercise_3_2_as_the_utkarshjain_solved_it():
    factors = ("0.25 0.33 0.0011 0.5 0.68", "0.25 0.33 0.0065 0.52 0.68")
    assert_printed([final("ngram", probabilities=each) for each in factors], "0.000031 0.0001896")


def test_bits_regular_exam_question_2():
    assert final("ngram", text=["a b c", "a b d"], gram="b e", add_k=1, markers="none") == Fraction(1, 7)


@pytest.mark.parametrize(("k", "column"), [(0, 2), (1, 3)])
def test_slp3_figures_3_2_and_3_7_as_whole_tables(k, column):
    table = final(
        "ngram",
        counts="; ".join(row[1] for row in BERP),
        words="i want to eat chinese food lunch spend",
        unigrams=[row[0] for row in BERP],
        vocabulary_size=1446,
        add_k=k,
        table=True,
    )
    assert_printed(table, " ".join(row[column] for row in BERP))


def test_eisenstein_table_5_1_from_its_counts():
    table = final("ngram", counts="8 5 4 2 1 0 0", words="a b c d e f g", add_k=0.1, table=True)
    assert_printed(table, "0.391 0.246 0.198 0.101 0.053 0.005 0.005")


def test_iir_examples_12_1_and_12_2():
    first, second = "0.01 0.03 0.04 0.01 0.02 0.04 0.005", "0.0002 0.03 0.04 0.0001 0.04 0.04 0.01"
    stopping = "0.01 0.03 0.04 0.01 0.02 0.01" + " 0.8" * 5 + " 0.2"
    found = [float(final("ngram", probabilities=each)) for each in (first, second, stopping)]
    assert found == pytest.approx([4.8e-13, 3.84e-16, 1.573e-12], rel=2e-4, abs=0)


def test_stanford_probabilistic_parsing_slide_57():
    found = values("evaluation", confusion="3 5; 4 0")
    assert_printed([found[label] for label in ("Precision", "Recall", "F1")], "3/7 3/8 0.4")


def test_stanford_text_classification_slide_62():
    found = [values("evaluation", confusion="10 10; 10 90", average=it)["Precision"] for it in ("macro", "micro")]
    assert_printed(found, "0.7 0.83")


def test_a_students_answer_to_cs224n_assignment_4():
    found = values("bleu", candidate="w10 w1 w2 w3 w11", reference=["w1 w2 w3 w4 w5 w6", "w1 w7 w8 w9"])
    assert_printed([*found["Precisions"][0], found["BLEU"]], "0.6 0.5 0.5477")


def test_bits_regular_exam_question_3():
    vectors = {"centre": "1 2 -1", "positive": "2 -1 1", "negative": ["-1 1 0.5", "0.5 -0.5 -1"]}
    assert_printed(final("negative-sampling", **vectors), "3.261")


def test_bits_sample_paper_question_5_2():
    found = values("negative-sampling", centre="0.1 0 0.1", positive="0.1 0 0.1", negative="0 0.1 0", rate=0.01)
    assert_printed([*found["Errors"][0], *found["New centre"][0]], "-0.495 0.5 0.100 -0.0005 0.100")


def test_iir_example_13_1_and_stanford_text_classification_slide_45():
    examples = [
        "c: Chinese Beijing Chinese",
        "c: Chinese Chinese Shanghai",
        "c: Chinese Macao",
        "j: Tokyo Japan Chinese",
    ]
    found = values("naive-bayes", example=examples, test="Chinese Chinese Chinese Tokyo Japan")
    assert_printed([*found["Likelihoods"][0][:2], found["Likelihoods"][1][0]], "3/7 1/14 2/9")
    assert_printed(found["Scores"], "0.0003 0.0001")
    assert found["Class"] == "c"


def test_ssfgreen_anlp_exam_revision_worked_example_8():
    rows = "1 0; 0 1; 1 1"
    (output,) = final("attention", queries="1 0", keys=rows, values=rows, unscaled=True)
    assert output == pytest.approx((2 * math.e / (2 * math.e + 1), (math.e + 1) / (2 * math.e + 1)))


CARS = {"counts": "1; 0; 1; 2", "row_names": "auto best car insurance", "df": "5000 50000 10000 1000", "n": 10**6}


def test_iir_lecture_5_lnc_ltc():
    assert_printed(
        values("retrieval", query="best car insurance", tf="sublinear", idf_on="query", **CARS)["Cosines"], "0.8"
    )


def test_iir_example_6_4_whose_query_is_not_scaled():
    found = values("retrieval", query="best car insurance", tf="raw", idf_on="query", **CARS)
    assert_printed(found["Cosines"][0][0] * found["Lengths"][0][0], "3.3")


def test_iir_section_6_3_2():
    novels = {"counts": "115 58 20; 10 7 11; 2 0 6", "row_names": "affection jealous gossip"}
    found = values("retrieval", query="jealous gossip", tf="raw", idf_on="neither", **novels)
    assert_printed(found["Cosines"], "? 0.085 0.509")
    assert found["Ranking"] == ("d3", "d2", "d1")
