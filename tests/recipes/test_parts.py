"""Parts, data, the types of answer and their precision."""

import json
import re
from fractions import Fraction

import pytest

from flashquiz import api
from flashquiz.deck.ask import ask
from flashquiz.deck.check import cautions_in, check_decks
from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.question.blocks import plain

# By hand: the area is 12, the volume 60, and the mass 120.
BOX = """
- id: box
  question: A box is <<a>> by <<b>> by <<c>>.
  variables: {a: 3, b: 4, c: 5}
  let: {area: a * b, double: 2 * volume}
  parts:
    - {name: volume, ask: Find its volume., answer: area * c, marks: 3}
    - {ask: Find its mass., answer: double, mistakes: [{answer: volume / 2, say: 'Multiply by $\\rho^2$.'}]}
"""


def outcomes(question, *replies, part=-1):
    def outcome(reply):
        try:
            return api.grade(question, reply, part).outcome
        except InputError:
            return "again"

    return [outcome(reply) for reply in replies]


def test_a_parts_marks_are_shared_with_its_steps_and_an_error_is_carried(asked):
    question = asked(BOX)
    assert [(each.label, each.value, each.marks) for each in question.checkpoints] == [
        ("area", 12, 1),
        ("volume", 60, 2),
        ("Part 2", 120, 1),
    ]
    marked = api.mark(question, {"area": "7", "volume": "35", "Part 2": "70"})
    assert (marked.earned, marked.out_of, marked.first_wrong) == (3, 4, "area")
    assert api.grade(question, "30").mistake.say == "Multiply by ρ²."


def test_linked_values_stay_together_and_keep_their_spelling(asked):
    text = (
        "- q: <<m.name>> <<m.density>>\n  a: 2 * m.density\n  variables: {m: [{name: tin, density: 7.30}, "
        "{name: cork, density: 0.24}]}"
    )
    found = {(plain(it.prompt[0]), it.answers[0].value) for it in (asked(text, seed) for seed in range(20))}
    assert found == {("tin 7.30", Fraction("14.6")), ("cork 0.24", Fraction("0.48"))}
    with pytest.raises(InputError, match=r"whole row.*m\.name"):
        asked(text.replace("<<m.name>>", "<<m>>"))


@pytest.mark.parametrize(
    ("variable", "pattern"),
    [
        ("3 of 1..9", r"\d, \d, \d"),
        ("n different of 1..3", r"(\d), (?!\1)(\d), (?!\1|\2)\d"),
        ("2 of 1.0..2.0 step 0.5", r"\d\.[05], \d\.[05]"),
        ("'2 of normal(50, 1) step 0.1'", r"[45]\d\.\d, [45]\d\.\d"),
        ("'2 different of [red, blue]'", "red, blue|blue, red"),
        ("1x2 of -3..-1", r"\\begin\{bmatrix\} -\d & -\d \\end\{bmatrix\}"),
        ("[{0, 1}]", r"\{0, 1\}"),
    ],
)
def test_samples(asked, variable, pattern):
    for seed in range(10):
        assert re.fullmatch(
            pattern, plain(asked(f"- {{q: <<xs>>, a: 1, variables: {{n: 3, xs: {variable}}}}}", seed).prompt)
        )


@pytest.mark.parametrize(
    ("keys", "shown", "right", "wrong", "again"),
    [
        ("a: 12345 * x, round: 3 sf", "12300", ["12300", "1.23e4", "12345"], ["12400"], []),
        ("a: 9.996 * x, round: 2 sf", "10", ["10", "9.996"], ["9.2", "11"], []),
        ("a: 0.012345 * x, round: 4 sf", "0.01235", ["0.01235"], ["0.01236"], []),
        ("a: 50 * x, tolerance: 2%", "50.0", ["49", "51"], ["48.9", "51.1"], []),
        ("a: 0 * x, tolerance: 0.05", "0", ["0.05", "-0.05"], ["0.06"], []),
        (
            "a: 2.5 * x, unit: m/s², round: 1",
            "2.5 m/s²",
            ["2.5", "2.5 m/s^2", "2.5m/s²", "a = 5/2 m / s2"],
            ["3.5 m/s²"],
            ["2.5 m/s", "2.5 cm/s²", "250%"],
        ),
        ("a: 5 * x, unit: m", "5 m", ["5m", "0.5e1 m", "sqrt(25) m"], ["500"], ["5 mm", "500 cm", "5 M", "$5"]),
        ("a: 75 * x, unit: '%'", "75%", ["75%", "75"], ["0.75"], []),
        (
            "a: 1.6e-19 * x, unit: C",
            "1.60 × 10⁻¹⁹ C",
            ["1.60 × 10⁻¹⁹ C", "1.6e-19C", "1.6 x 10^-19"],
            ["1.6e-18"],
            ["1.6e-19 J"],
        ),
    ],
)
def test_precision_and_units(asked, keys, shown, right, wrong, again):
    question = asked(f"- {{q: Find it., variables: {{x: 1}}, {keys}}}")
    assert plain(question.answers[0].shown()) == shown
    assert outcomes(question, *right, *wrong, *again) == ["right"] * len(right) + ["wrong"] * len(wrong) + [
        "again"
    ] * len(again)


@pytest.mark.parametrize(
    ("question", "variables", "answer", "advice"),
    [
        ("What is the force?", "m: 1.1..9.9, a: 2..9", "m * a", "Round to 3 significant figures."),
        ("What is the speed?", "d: 10..99, t: 3..9", "d / t", "Round to 3 significant figures."),
        ("What is the chance?", "n: 3..9", "1 / n", "Give a fraction, or a decimal to 3 significant figures."),
    ],
)
def test_only_a_share_is_asked_for_as_a_fraction(asked, question, variables, answer, advice):
    for seed in range(8):
        assert plain(asked(f"- {{q: '{question}', variables: {{{variables}}}, a: {answer}}}", seed).prompt[1]) == advice


def test_a_formula_is_judged_by_its_values(asked):
    question = asked("- {q: Expand., variables: {a: 2}, formula: (x + a y)^2 / 3, in: [x, y]}")
    right = ["(x^2 + 4xy + 4y^2)/3", "f = (2y + x)²/3", "1/3 (x+2y)(x+2y)", "x**2/3 + 4*y*(x + y)/3"]
    others = ["(x + y)^2/3", "0.333(x + 2y)^2", "(x + 2z)^2/3", "(x + a y)^2/3", "(x +"]
    assert outcomes(question, *right, *others) == ["right"] * 4 + ["wrong", "unclear", "again", "again", "again"]


@pytest.mark.parametrize(
    ("formula", "right", "wrong"),
    [
        ("abs(x)", "|x|", "x"),
        ("ln(x^2)", "2 ln(|x|)", "2 ln x"),
        ("sin(2 x)", "2 sin x cos x", "2 sin x"),
        ("sqrt(x - 9)", "(x-9)^0.5", "sqrt(x)"),
        ("x e^x", "xe^x", "e^x"),
    ],
)
def test_formulas_that_agree_only_in_places(asked, formula, right, wrong):
    assert outcomes(asked(f"- {{q: Which., formula: {formula}}}"), right, wrong) == ["right", "wrong"]


@pytest.mark.parametrize(
    ("slot", "shown"),
    [
        ("tidy: one x^2 + zero x + minus", "x^{2} - 1"),
        ("tidy: minus x - minus y + half z", r"-x + y + \frac{z}{2}"),
        ("tidy: zero x = two (x + minus)^one", "0 = 2 (x - 1)"),
        ("tidy: y <= two 3^x - (x + two)", r"y \le 2 \cdot 3^{x} - (x + 2)"),
        ("tidy: (minus x)^two / (two theta)", r"\frac{(-x)^{2}}{2 \theta}"),
        ("minus / 3:.2f", "−0.33"),
        ("[1234.5, 0.000000123456]:3sf", "1230, 1.23 × 10⁻⁷"),
    ],
)
def test_slots_are_typeset(asked, slot, shown):
    text = f"- q: |\n    <<{slot}>>\n  a: 1\n  variables: {{one: 1, zero: 0, minus: -1, two: 2, half: 1/2}}"
    assert plain(asked(text).prompt) == shown


def test_computed_choices_differ_and_each_wrong_one_names_its_slip(asked):
    text = """
    - q: Multiply <<a>> by <<b>>.
      variables: {a: 1..3, b: 1..3}
      a: a * b
      choices: 3
      mistakes: [{a: a + b, say: Added.}, {a: a - b, say: Subtracted.}]
    """
    places = set()
    for question in (asked(text, seed) for seed in range(30)):
        (choice,), a, b = question.answers, *map(int, question.given.values())
        letters = {int(plain(option).replace("−", "-")): key for key, option in zip("abc", choice.options, strict=True)}
        assert len(letters) == 3 and api.grade(question, letters[a * b]).outcome == "right"
        assert api.grade(question, letters[a + b]).mistake.say == "Added."
        places |= choice.value
    assert places == {0, 1, 2}


@pytest.mark.parametrize(("x", "right"), [(1, ["none", "F F"]), (5, ["a", "true, false"]), (9, ["ab", "b, a", "TT"])])
def test_statements_never_tell_how_many_are_true(asked, x, right):
    question = asked(
        f"- {{q: Take <<x>>., variables: {{x: {x}}}, "
        "statements: [{say: Big., true: x > 3}, {say: Huge., true: x > 7}]}"
    )
    assert outcomes(question, *right, "b", "T F" if x != 5 else "ab") == ["right"] * len(right) + ["wrong"] * 2
    assert not question.answers[0].takes_one


def test_a_written_card_draws_from_a_pool_and_may_keep_its_order(asked):
    text = "- {q: Prime?, choices: [1, 4, 6, 7, 8, 9], a: 7, show: 3, shuffle: false}"
    shown = {tuple(map(plain, asked(text, seed).answers[0].options)) for seed in range(60)}
    assert len(shown) == 10 and all("7" in each and list(each) == sorted(each) for each in shown)


@pytest.mark.parametrize(
    ("keys", "caution"),
    [
        (
            "variables: {x: 1..50}\n  mistakes: [{a: x + x, say: No.}]",
            r"deck.yaml:4: .*\"x \+ x\" gives the right answer.*\n.*x = \d",
        ),
        ("variables: {x: 1..3}", "deck.yaml:1: this recipe has only 3 variants"),
        (
            "variables: {x: 1..4, y: 1..9}\n  choices: 2\n  mistakes: [{a: x^2, say: No.}]",
            'collide: both are "4".\n.*x = 2',
        ),
    ],
)
def test_check_cautions_against_a_poor_recipe(write, keys, caution):
    cards, faults = check_decks([write(f"- q: Double <<x>>.\n  a: 2 * x\n  {keys}\n")])
    assert faults == [] and re.search(caution, "\n".join(map(str, cautions_in(cards))))


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("a: x, choices: ['<<x>>', '<<x + 0>>']", "collide"),
        ("a: x, choices: ['<<x + 1>>', '<<x + 2>>']", "not among the choices"),
        ("a: x, choices: 3", '3 choices need 2 "mistakes"'),
        ("a: x, tolerance: lots", "a tolerance is"),
        ("formula: a t", '"a" has no value'),
        ("parts: [{name: x, ask: Why., a: 1}]", "cannot name this part"),
        ("parts: [{ask: Why., a: 1}], unit: m", "belongs inside"),
        ("a: x, steps: ['<<bars(x, x)>>']", r"bars\(names, counts\)"),
        ("a: x, steps: ['![](../<<x>>.png)']", "outside the folder"),
        ("a: x, let: {big: 'seq(1, 1000)'}, require: ['sum(big) < 0']", "no draw in"),
    ],
)
def test_check_finds_a_fault(write, keys, fault):
    _, (found,) = check_decks([write(f"- {{q: Take <<x>>., variables: {{x: 1..50}}, {keys}}}")])
    assert re.search(fault, found.message) and found.line == 1


def test_a_recipes_code_opens_it_with_its_deck_and_generate_previews_it(run, write):
    deck = write(BOX.replace("a: 3,", "a: 3..90,"))
    record = json.loads(run("generate", deck, "--card", "box", "--json").stdout)
    replies = "".join(f"{answer['value']}\n" for answer in record["answers"])
    assert "1 of 1 right" in run("practice", deck, "--code", record["code"], input=replies).stdout
    assert "Name its deck" in run("practice", "--code", record["code"], status=1).stderr
    assert ask(load([deck])[0], seed=1).code != ask(load([deck])[0], seed=2).code


DECISION = """
- q: The mean is 3 above the claim, with a standard error of <<s>>.
  variables: {s: 2}
  let: {gap: 1 + s}
  parts:
    - {name: t, ask: Find t., answer: gap / s, marks: 2}
    - name: decision
      ask: Decide.
      choices: [Reject, Keep]
      shuffle: false
      answer: '"Reject" if t > 2 else "Keep"'
    - {name: true_ones, ask: Which hold?, statements: [{say: Over 1, true: t > 1}, {say: Over 2, true: t > 2}]}
    - {name: cost, ask: Find the cost., answer: '70 if decision == "Reject" else 90'}
"""


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (("1.5", "b", "a", "90"), "right right right right"),
        (("2.9", "a", "a b", "70"), "wrong followed followed followed"),
        (("1.9", "a", "a b", "90"), "wrong wrong wrong right"),
        (("1.5", "a", "a", "70"), "right wrong right followed"),
    ],
)
def test_an_error_is_carried_into_a_choice_and_out_of_one(asked, replies, expected):
    question = asked(DECISION)
    labels = [answer.label for answer in question.answers]
    marked = api.mark(question, dict(zip(labels, replies, strict=True)))
    assert [marked.outcomes[label] for label in labels] == expected.split()


def test_a_choice_may_be_a_guess_and_so_earns_no_step(asked):
    assert api.mark(asked(DECISION), {"decision": "b"}).credited == ("decision",)


def test_an_error_is_carried_through_options_that_are_made_from_mistakes(asked):
    question = asked(
        "- q: Take <<n>>.\n  variables: {n: 5}\n  parts:\n    - {name: m, ask: m?, answer: n + 1}\n"
        "    - {name: k, ask: k?, answer: 2 * m, choices: 2, mistakes: [{answer: 3 * m, say: Double it.}]}\n"
        "    - {name: z, ask: z?, answer: k + 100}"
    )
    other = "b" if question.answers[1].in_brief() == "a" else "a"
    assert list(api.mark(question, {"m": "9", "k": other, "z": "118"}).outcomes.values())[1:] == ["followed"] * 2
    assert api.mark(question, {"m": "8", "k": other}).outcomes["k"] == "wrong"


@pytest.mark.parametrize(
    "line",
    [
        "mistakes: [{answer: dbinom(1, n, 0.5), say: No.}]",
        "mistakes: [{answer: 'n + 1', say: No, halve it.}]",
        "mistakes: [{answer: max(n, a, 2), say: No.}]",
        "let: {m: max(n, 2)}",
    ],
)
def test_a_comma_that_cuts_a_value_in_braces_is_named(asked, line):
    with pytest.raises(InputError, match=r"(?s)the comma after.*quotes"):
        asked(f"- q: Take <<n>>.\n  variables: {{n: 5}}\n  a: n\n  {line}")


def test_no_point_of_a_scatter_plot_is_on_its_frame(asked):
    (plot,) = asked("- q: <<scatter([0, 4, n], [40, 55, 80])>>\n  variables: {n: 12}\n  a: n").prompt[:1]
    assert all(0 < plot.x.share(x) < 1 and 0 < plot.y.share(y) < 1 for x, y in plot.dots)


@pytest.mark.parametrize(("answer", "proportion", "other"), [("0.8", "0.008", "0.08"), ("45.3", "0.453", "0.5")])
def test_a_proportion_for_a_percentage_is_named(asked, answer, proportion, other):
    question = asked(f"- {{q: How much of <<x>>?, variables: {{x: [1]}}, a: {answer} * x, unit: '%', round: 1}}")
    assert api.grade(question, proportion).mistake.slip == "as-a-proportion"
    assert api.grade(question, other).mistake is None


def test_large_steps_may_be_rounded_to_two_places(asked):
    """With expected counts of 29.63, 24.54, 20.83, 34.37, 28.46 and 24.17, χ² comes to 31.96. Exactly, it is 31.97."""
    question = asked("""
    - q: Find χ² for <<O>>.
      variables: {O: ['[[23, 41, 11], [41, 12, 34]]']}
      let: {E: 'outer(rowsums(O), colsums(O)) / sum(O)'}
      a: sum((O - E)^2 / E)
      round: 2
    """)
    assert [api.grade(question, reply).outcome for reply in ("31.97", "31.96", "31.9")] == ["right", "right", "wrong"]


def test_a_share_of_a_count_is_drawn_whole(asked):
    card = "- {q: <<k>> of <<n>>, variables: {n: 100..400 step 100, k: n*0.42..0.58*n}, a: k / n}"
    drawn = [asked(card, seed).given for seed in range(20)]
    assert all(42 * int(it["n"]) <= 100 * int(it["k"]) <= 58 * int(it["n"]) for it in drawn)


def test_the_boxes_of_a_list_take_their_names(asked):
    card = "- {q: Around <<x>>?, variables: {x: [5]}, a: '[x - 1, x + 1]', columns: [lower, upper]}"
    question = asked(card)
    assert api.grade(question, "upper 6, lower 4").outcome == "right"
    assert api.grade(question, "4").hint == "That is 1 number. Give 2 numbers, for lower, upper."
    with pytest.raises(InputError, match="must name each"):
        asked(card.replace("lower, ", ""))
