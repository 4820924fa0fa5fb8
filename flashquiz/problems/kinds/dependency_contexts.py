"""List a word's contexts in a dependency parse, beside those in a window."""

from dataclasses import dataclass
from functools import partial

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens
from flashquiz.problems import inputs, phrases
from flashquiz.problems.corpus import cast
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.themes import ADVERBS
from flashquiz.problems.topics.arcs import Arc, position_of, read_arcs
from flashquiz.problems.topics.contexts import Window
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.blocks import Table, para
from flashquiz.question.model import Question


@dataclass(frozen=True)
class Givens:
    sentence: str = given("", "The sentence.", needs="arc")
    arc: tuple[str, ...] = given((), 'An arc: "head relation dependent". the#2 is the second "the".', needs="sentence")
    target: str = given("", "The word whose contexts are wanted.", needs="sentence")
    window: int = inputs.window_field()
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require(self.sentence and self.arc and self.target, "give a `sentence`, each `arc` and a `target`.")
        inputs.require_window(self.window)


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 2 adds an adverb and a place to the sentence, and level 3 a relative clause."""
    if "sentence" in pinned:
        return {"target": rng.choice(inputs.documents([pinned["sentence"]], inputs.pinned_tokens(pinned))[0])}
    actors = cast(rng, verbs=2)
    (inner_verb, inner_noun), (verb, noun) = actors.phrases
    agent = next(agent for agent in actors.agents if agent != inner_noun)
    words, heads = [actors.adjective, agent], [agent, verb]
    arcs = [f"{agent} amod {actors.adjective}", f"{verb} nsubj {agent}", f"{verb} obj {noun}"]
    if level == 3:
        words += ["that", inner_verb, inner_noun]
        arcs += [f"{agent} relcl {inner_verb}", f"{inner_verb} nsubj that", f"{inner_verb} obj {inner_noun}"]
        heads.append(inner_verb)
    if level == 1:
        words += [verb, noun]
    else:
        adverb, (preposition, place) = rng.choice(ADVERBS), rng.choice(actors.theme.places).split()
        words += [adverb, verb, noun, preposition, place]
        arcs += [f"{verb} advmod {adverb}", f"{verb} obl {place}", f"{place} case {preposition}"]
        heads.append(place)
    drawn = {"sentence": " ".join(words), "arc": tuple(rng.shuffled(arcs)), "target": rng.choice(heads)}
    return drawn | {"window": 1 if level == 1 else rng.between(level - 1, 2)}


def is_instructive(givens: Givens, question: Question) -> bool:
    return len(question.mistakes) > 1


def solve(givens: Givens) -> Question:
    (words,) = inputs.documents([givens.sentence], givens.tokens)
    inputs.require(len(words) <= limits.SENTENCE_TOKENS, f"the sentence is over {limits.SENTENCE_TOKENS} tokens long.")
    arcs, at = read_arcs(givens.arc, words, givens.tokens), position_of(givens.target, words, givens.tokens)

    def name(place: int) -> str:
        word = words[place]
        return f"{word}#{words[: place + 1].count(word)}" if words.count(word) > 1 else word

    is_joined = any(at in (arc.head, arc.dependent) for arc in arcs)
    inputs.require(is_joined, f'no arc touches "{name(at)}", so it has no dependency contexts.')
    rows = tuple((name(arc.head), arc.relation, name(arc.dependent)) for arc in arcs)
    return Solved(partial(calculate, words, arcs, at, Window(givens.window))).question(
        prompt=(
            para("This sentence has the dependency arcs below."),
            phrases.corpus([words]),
            Table(("Head", "Relation", "Dependent"), rows),
            para(
                f'List the words within {counted(givens.window, "token")} of "{name(at)}" on either side. '
                "Then list its dependency contexts: word/relation for each of its dependents, "
                "and word/relation-1 for its head."
            ),
        ),
        approach=phrases.approach(
            f"A sentence with {counted(len(arcs), 'arc')}.",
            f'The contexts of "{name(at)}", by position and by grammar.',
            "",
            "A window takes whatever stands near. Dependency contexts take the words that one arc joins to the "
            "target, however far away, and name the relation.",
        ),
    )


def calculate(words: list[str], arcs: list[Arc], at: int, window: Window, work: Working) -> None:
    _, left, right, *_ = work.unless(window, window.slips).places([words])[at]
    near = work.words(
        "Window", [*left, *right], "Count tokens outwards from the word, whatever the arcs say.", asked=True
    )
    work.step(
        "Read the window", lambda: f"Left: {', '.join(left) or 'nothing'}. Right: {', '.join(right) or 'nothing'}."
    )

    def below(*heads: int) -> list[str]:
        return [f"{words[arc.dependent]}/{arc.relation}" for arc in arcs if arc.head in heads and arc.dependent != at]

    def above(*dependents: int) -> list[str]:
        return [f"{words[arc.head]}/{arc.relation}" for arc in arcs if arc.dependent in dependents]

    down, up = below(at), above(at)
    children = [arc.dependent for arc in arcs if arc.head == at]
    heads = [arc.head for arc in arcs if arc.dependent == at]
    if down:
        hint = "Find the arcs that have it as head, and write each as word/relation."
        down = work.words("Dependents", down, hint, {INDIRECT: lambda: below(at, *children)})
    work.step("Find its dependents", lambda: f"Arcs with it as head give {phrases.listed(down) or 'nothing'}.")
    inverse = _marked(up)
    if up:
        hint = "Find the arc that has it as dependent, and write it as word/relation-1."
        inverse = work.words("Head", inverse, hint, {INVERSE_UNMARKED: up, MARKS_SWAPPED: up})
    work.step("Find its head", lambda: f"Arcs with it as dependent give {phrases.listed(inverse) or 'nothing'}.")

    contexts = down + inverse
    hint = "Take every arc that touches it, in either direction."
    work.words("Dependency contexts", contexts, hint, asked=True, slips={
        HEAD_LEFT_OUT: down,
        DEPENDENTS_LEFT_OUT: inverse,
        MARKS_SWAPPED: _marked(down) + inverse,
        ALL_MARKED: _marked(down) + inverse if up else contexts,
        SIBLINGS: lambda: contexts + below(*heads),
        HEAD_OF_HEAD: lambda: contexts + _marked(above(*heads)),
        WINDOW_ONLY: lambda: [context for context in contexts if context.rpartition("/")[0] in near],
        NO_RELATIONS: lambda: [context.rpartition("/")[0] for context in contexts],
        RELATION_FIRST: lambda: ["/".join(context.split("/")[::-1]) for context in contexts],
    })  # fmt: skip


def _marked(contexts: list[str]) -> list[str]:
    return [f"{context}-1" for context in contexts]


HEAD_LEFT_OUT = common_slip("head-left-out", "You left out its head. That is a context too, marked with -1.")
INVERSE_UNMARKED = common_slip("inverse-unmarked", "You did not mark the arc from its head with -1.")
MARKS_SWAPPED = common_slip("marks-swapped", "You put -1 on the dependents. It marks the head.")
DEPENDENTS_LEFT_OUT = slip("dependents-left-out", "You gave only its head. Its dependents are contexts too.")
ALL_MARKED = slip("all-marked", "You put -1 on every context. It marks only the head.")
INDIRECT = slip("indirect", "You followed arcs further down. Only direct arcs count.")
HEAD_OF_HEAD = slip("indirect", "You followed arcs further up. Only direct arcs count.")
SIBLINGS = slip("siblings", "You took its head's other dependents. Only arcs that touch the word count.")
WINDOW_ONLY = slip("window-only", "You kept only the arcs inside the window. An arc counts however far it reaches.")
NO_RELATIONS = slip("no-relations", "You left out the relations. Write each context as word/relation.")
RELATION_FIRST = slip("relation-first", "You put the relation first. Write each context as word/relation.")

EXAMPLE = (
    '--sentence "young dogs chase cats" --arc "dogs amod young" --arc "chase nsubj dogs" '
    '--arc "chase obj cats" --target dogs'
)
KIND = Kind(449, EXAMPLE, Givens, sample, solve, is_instructive)
