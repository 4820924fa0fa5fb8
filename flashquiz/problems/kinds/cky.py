"""Parse a sentence with a probabilistic grammar, by CKY."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Literal

from flashquiz import limits
from flashquiz.errors import InputError, suggestion
from flashquiz.messages import counted
from flashquiz.nlp.chart import Chart, Pool, Span
from flashquiz.nlp.grammar import Rule, Symbol, read_rules
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.phrases import brief
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics import trees
from flashquiz.problems.working import DECIMAL_PROBABILITY, Working, common_slip, slip
from flashquiz.question.answers import Tree
from flashquiz.question.blocks import para
from flashquiz.question.model import Question

DRAWN = 8  # the most words whose chart is printed and asked for
TIES, WAYS = 20, 4  # trees that are accepted, and ways to a cell that are printed
_POOLS: dict[bool, Pool] = {True: max, False: sum}  # by whether the best tree is wanted


@dataclass(frozen=True)
class Givens:
    rule: tuple[str, ...] = given(
        (), 'A rule, such as "S -> NP VP 0.9" or "N -> dogs 0.2 | cats 0.1".', needs="sentence"
    )
    sentence: str = given("", "The words to parse.", needs="rule")
    find: Literal["best", "total"] = given("best", "The best tree's probability, or the sum over all trees.")
    start: str = given("", "The start symbol. Default: S, or else the first rule's.", needs="rule")

    def __post_init__(self) -> None:
        inputs.require(self.rule and self.sentence.strip(), "give each `rule`, and the `sentence`.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 1 has one tree. Level 2 has two, and level 3 has unary and three-part rules too."""
    if "rule" in pinned:
        return {}
    actors = cast(rng, mutual=0)
    agent, (verb, noun) = actors.agents[0], actors.phrases[0]
    preposition, place = rng.choice([it.split() for it in actors.theme.places if len(it.split()) == 2])

    def rules(head: str, *bodies: str, most: int = 10) -> str:
        """Their tenths sum to `most`, and the rest belong to rules that this sentence cannot use."""
        shares = (Fraction(tenths, 10) for tenths in rng.shares(most, len(bodies)))
        return f"{head} -> " + " | ".join(f"{it} {phrases.number(p)}" for it, p in zip(bodies, shares, strict=True))

    def some(head: str, *bodies: str) -> str:
        return rules(head, *bodies, most=rng.between(len(bodies) + 1, 9))

    if level == 1:
        grammar = [rules("S", "NP VP", "V NP"), rules("VP", "V NP", verb), some("NP", agent, noun), some("V", verb)]
        return {"rule": tuple(grammar), "sentence": f"{agent} {verb} {noun}"}
    if level == 2:
        grammar = [rules("VP", "V NP", "VP PP"), rules("NP", "NP PP", agent, noun, place)]
    else:
        grammar = [rules("VP", "V NP", "V NP PP", "VP PP"), rules("NP", "N", "NP PP"), some("N", agent, noun, place)]
    grammar = ["S -> NP VP 1", *grammar, "PP -> P NP 1", some("V", verb), some("P", preposition)]
    sentence = f"{agent} {verb} {noun} {preposition} {place}"
    return {"rule": tuple(grammar), "sentence": sentence, "find": rng.choice(("best", "best", "total"))}


def is_instructive(givens: Givens, question: Question) -> bool:
    """A place or a time says where or when something is done, so the best tree must not tie it to the noun."""
    best = next((each for each in question.checkpoints if isinstance(each, Tree)), None)
    is_sensible = not best or not (best.also or "(NP (NP" in best.value)
    return is_sensible and question.exposes("words-left-out", "rules-left-out")


def solve(givens: Givens) -> Question:
    inputs.require_short(" ".join(givens.rule))
    rules = read_rules(givens.rule)
    inputs.require(rules, "give each `rule`.")
    words, heads = _words(givens.sentence, rules), list(dict.fromkeys(rule.head for rule in rules))
    start = "S" if "S" in heads else heads[0]
    if givens.start:
        start = heads[inputs.position(givens.start, heads, "the head of a rule")]
    usable = [rule for rule in rules if all(symbol.name in words for symbol in rule.body if symbol.is_word)]
    steps = len(words) ** 3 // 6 * sum(len(rule.body) - 1 for rule in usable)
    inputs.require(steps <= limits.PARSE_STEPS, f"this needs {steps:,} steps, and the limit is {limits.PARSE_STEPS:,}.")
    is_best = givens.find == "best"
    # A long sentence has no checkpoints in its chart, so only a slip can change that.
    filled = None if len(words) <= DRAWN else _filled(Chart(usable, words, _POOLS[is_best]), is_best, Working())
    solved = Solved(partial(calculate, usable, words, start, is_best, filled))

    def written(head: str) -> str:
        own = [rule for rule in rules if rule.head == head]
        bodies = phrases.joined(own, " | ", phrases.LINES, lambda it: f"{_body(it)} ({phrases.number(it.chance)})")
        return f"{head} → {bodies}"

    goal = "the probability of the best tree for" if is_best else "the total probability, over all its trees, of"
    pool = r"\max" if is_best else r"\sum"
    is_binary = all(len(rule.body) == 2 or rule.is_lexical for rule in rules)
    root = "" if start == "S" else f" The start symbol is {start}."
    if any(sum(rule.chance for rule in rules if rule.head == head) < 1 for head in heads):
        root += " Some rules are not shown."
    keep = "Keep only the best score of each symbol." if is_best else "Add up the scores of each symbol."
    if not is_binary:
        keep += " A rule with one or three symbols works in the same way, with no conversion."
    return solved.question(
        prompt=(
            para(f'Use CKY to find {goal} "{phrases.joined(words, " ")}".{root} {solved.instruction}'),
            para(phrases.joined(heads, "\n", phrases.WORDS, written)),
        ),
        approach=phrases.approach(
            f"{counted(len(rules), 'rule')}, and {counted(len(words), 'word')}.",
            f"The score of {start} over the whole sentence.",
            rf"s(A, i, j) = {pool} P(A \to B\ C)\,s(B, i, k)\,s(C, k, j)",
            "Spans run between the gaps around the words, from 0. Work from short spans to long, over every rule and "
            f"split k. {keep}",
        ),
    )


def _words(sentence: str, rules: Sequence[Rule]) -> list[str]:
    """As the grammar spells them. Punctuation that it lacks is dropped."""
    known = {symbol.name: symbol.name for rule in rules for symbol in rule.body if symbol.is_word}
    known = {name.casefold(): name for name in known} | known
    typed, words = sentence.split(), []
    inputs.require(len(typed) <= limits.PARSED_TOKENS, f"the `sentence` is over {limits.PARSED_TOKENS} words long.")
    for token in typed:
        bare = token if token in known or token.casefold() in known else token.rstrip(".,;:!?")
        if bare and not (bare in known or bare.casefold() in known):
            raise InputError(f'no rule gives the word "{bare}". {suggestion(bare, known)}')
        if bare:
            words.append(known.get(bare) or known[bare.casefold()])
        words += [mark for mark in token[len(bare) :] if mark in known]
    inputs.require(words, "the `sentence` has no words.")
    return words


def _body(rule: Rule) -> str:
    return " ".join(symbol.name for symbol in rule.body)


def calculate(
    rules: list[Rule], words: list[str], start: str, is_best: bool, filled: Chart | None, work: Working
) -> None:
    pool = _POOLS[work.unless(is_best, {SUM_FOR_MAX if is_best else MAX_FOR_SUM: not is_best})]
    rules = work.chosen(rules, {
        WORDS_LEFT_OUT: lambda: [it._replace(chance=Fraction(1)) if it.is_lexical else it for it in rules],
        RULES_LEFT_OUT: lambda: [it if it.is_lexical else it._replace(chance=Fraction(1)) for it in rules],
        START_LEFT_OUT: lambda: [it._replace(chance=Fraction(1)) if it.head == start else it for it in rules],
    })  # fmt: skip
    chart = Chart(rules, words, pool, first_split_only=work.unless(False, {SPLIT_MISSED: True}))
    chart = filled if filled and not work.slip else _filled(chart, is_best, work)
    whole = (0, len(words))
    score = chart.score(start, whole)
    best = list(islice(trees.best_trees(chart, Symbol(start), whole), TIES)) if is_best and score else []
    if len(words) <= DRAWN:
        legend = "A cell covers the words from its row's number to its column's." + (
            " Brackets mark the best tree." if best else ""
        )
        work.step("The chart", lambda: legend, lambda: trees.drawn_chart(chart, best[0] if best else None))
    if best:
        tree, *tied = (each.bracketed() for each in best)
        work.checkpoint(Tree("Tree", tree, tuple(tied), hint="From the top, follow the rule that won in each cell."))
        tie = " Another is as likely." if tied else ""
        work.step("The best tree", lambda: f"Follow the winning rules down.{tie}", lambda: trees.drawn_tree(best[0]))
    work.number("Probability", score, "Which cell covers the whole sentence?", asked=True, notation=DECIMAL_PROBABILITY)
    work.step(
        "Read it off",
        lambda: f"{_entry(start, whole)} = {brief(score)}" if score else f"No {start} covers the sentence.",
    )


def _filled(chart: Chart, is_best: bool, work: Working) -> Chart:
    for length in range(1, len(chart.words) + 1):
        for span in chart.spans(length):
            chart.fill(span)
        if len(chart.words) <= DRAWN:
            _pass_on(chart, length, is_best, work)
    return chart


def _pass_on(chart: Chart, length: int, is_best: bool, work: Working) -> None:
    """The cells of one length are a checkpoint, but for the last, which holds the answer."""
    entries = [(name, span) for span in chart.spans(length) for name in chart.scores(span)]
    if not entries:
        return
    names = [_entry(*entry) for entry in entries]
    if length < len(chart.words):
        hint = "Try every rule at every split." if length > 1 else "Look up each word, and apply any unary rules."
        found = [chart.score(*entry) for entry in entries]
        passed = work.vector(f"Length {length}", names, found, hint, notation=DECIMAL_PROBABILITY)
        for entry, score in zip(entries, passed, strict=False):
            chart.put(*entry, score)

    def line(at: int) -> str:
        ways = list(islice(chart.ways(*entries[at]), WAYS + 1))
        terms = [" × ".join(map(brief, chart.factors(way))) for way in ways]
        worked = f"max({', '.join(terms)})" if is_best and len(terms) != 1 else " + ".join(terms)
        rules, score = " or ".join(_body(way.rule) for way in ways), brief(chart.score(*entries[at]))
        if len(ways) > WAYS:
            return f"{names[at]}, in many ways: {score}"
        return f"{names[at]} from {rules}: {' = '.join(dict.fromkeys((worked, score)))}"

    work.step(f"Spans of {counted(length, 'word')}", lambda: phrases.joined(range(len(names)), "\n", show=line))


def _entry(name: str, span: Span) -> str:
    return f"{name}({span[0]}-{span[1]})"


SUM_FOR_MAX = common_slip("sum-for-max", "You added the trees. The best tree takes the larger score in each cell.")
MAX_FOR_SUM = common_slip("max-for-sum", "That is the best tree alone. Add up every way to each cell.")
WORDS_LEFT_OUT = common_slip("words-left-out", "You left out the rules for the words. They have probabilities too.")
RULES_LEFT_OUT = common_slip("rules-left-out", "You multiplied only the words' probabilities. Every rule has its own.")
START_LEFT_OUT = slip("start-left-out", "You left out the probability of the rule at the top.")
SPLIT_MISSED = slip("split-missed", "You stopped at the first split that worked. Try every one.")

EXAMPLE = (
    '--rule "S -> NP VP 1" --rule "VP -> V NP 0.7 | fish 0.3" --rule "NP -> we 0.6 | fish 0.4" --rule "V -> '
    'fish 1" --sentence "we fish fish"'
)
KIND = Kind(7, EXAMPLE, Givens, sample, solve, is_instructive)
