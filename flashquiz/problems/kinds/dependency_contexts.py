"""List a word's contexts in a dependency parse, beside those in a window."""

from dataclasses import dataclass
from functools import partial
from itertools import chain

from flashquiz import limits
from flashquiz.messages import counted
from flashquiz.nlp.tokens import Tokens
from flashquiz.problems import inputs, phrases, shapes
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.arcs import Arc, position_of, read_arcs
from flashquiz.problems.topics.contexts import Window
from flashquiz.problems.working import Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question

_ARCS_ON_A_LINE = 3


@dataclass(frozen=True)
class Givens:
    sentence: str = given("", "The sentence.", needs="arc")
    arc: tuple[str, ...] = given((), 'An arc: "head relation dependent". the#2 is the second "the".', needs="sentence")
    target: str = given("", "The word whose contexts are wanted.", needs="sentence")
    window: int = inputs.window_field("sentence")
    tokens: Tokens = inputs.tokens_field()

    def __post_init__(self) -> None:
        inputs.require(self.sentence and self.arc and self.target, "give a `sentence`, each `arc` and a `target`.")
        inputs.require_window(self.window)


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Level 2 has more modifiers than level 1, and level 3 has a relative clause too."""
    if "sentence" in pinned:
        return {"target": rng.choice(inputs.documents([pinned["sentence"]], inputs.pinned_tokens(pinned))[0])}
    parse, window = _parse(rng, level), rng.between(1, 2 if level == 1 else 3)
    order = [slot for slot, _, _ in parse]
    arcs = [(head, relation, slot) for slot, relation, head in parse if head]
    # Only an arc that leaves the window tells the two sorts of context apart.
    far = [(head, slot) for head, _, slot in arcs if abs(order.index(head) - order.index(slot)) > window]
    heads = {head for head, _, _ in arcs}
    targets = [slot for slot in order if slot in chain(*far) and (level == 1 or slot in heads)]
    inputs.require(targets, "every arc is inside the window.")
    sentence, target, *typed = shapes.filled(
        shapes.slots(rng), (" ".join(order), rng.choice(targets), *map(" ".join, arcs))
    )
    return {"sentence": sentence, "arc": tuple(typed), "target": target, "window": window}


def _parse(rng: Rng, level: int) -> list[tuple[str, str, str]]:
    """The slots of a shape in order, each with its relation and its head, as Universal Dependencies has them."""
    verb, noun = rng.choice((("V", "O"), ("M", "B")))
    extras = ["article", "adjective", "auxiliary", "adverb", rng.choice(("place first", "place last"))]
    extras.append("second object" if noun == "O" else "object's adjective")
    if level < 3:
        extras.append("second subject")
    chosen = {"subject", "verb", "object", *rng.sample(extras, rng.between(*((2, 3), (3, 4), (2, 3))[level - 1]))}
    described = "B" if noun == "B" and "place last" not in chosen else "A"
    if level == 3:
        chosen.add(f"clause on {described}")
    place = [("P", "case", "L"), ("L", "obl", verb)]
    clause = [("that", "nsubj", "W"), ("W", "relcl", described), ("R", "obj", "W")]
    parts = {
        "place first": place,
        "article": [("the", "det", "A")],
        "adjective": [("J", "amod", "A")],
        "subject": [("A", "nsubj", verb)],
        "second subject": [("and", "cc", "C"), ("C", "conj", "A")],
        "clause on A": clause,
        "auxiliary": [("will", "aux", verb)],
        "adverb": [("D", "advmod", verb)],
        "verb": [(verb, "root", "")],
        "object's adjective": [("K", "amod", noun)],
        "object": [(noun, "obj", verb)],
        "clause on B": clause,
        "second object": [("or", "cc", "Q"), ("Q", "conj", noun)],
        "place last": place,
    }
    return [token for name, tokens in parts.items() if name in chosen for token in tokens]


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
    written = [f"{arc.relation}({name(arc.head)}, {name(arc.dependent)})" for arc in arcs]
    lines = ("; ".join(written[start : start + _ARCS_ON_A_LINE]) for start in range(0, len(arcs), _ARCS_ON_A_LINE))
    return Solved(partial(calculate, words, arcs, at, Window(givens.window))).question(
        prompt=(
            para("This sentence has the arcs below, each written relation(head, dependent)."),
            phrases.corpus([words]),
            para("\n".join(lines)),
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
        inverse = work.words("Head", inverse, hint, {INVERSE_UNMARKED: up, MARKS_SWAPPED: up if down else inverse})
    work.step("Find its head", lambda: f"Arcs with it as dependent give {phrases.listed(inverse) or 'nothing'}.")

    contexts = down + inverse
    inside = [context for context in contexts if context.rpartition("/")[0] in near]
    # Where the window leaves out only the head, that is the plainer thing to say.
    contexts = work.unless(contexts, {WINDOW_ONLY: inside} if inside and (inside != down or not up) else {})
    hint = "Take every arc that touches it, in either direction."
    work.words("Dependency contexts", contexts, hint, asked=True, slips={
        HEAD_LEFT_OUT: down,
        DEPENDENTS_LEFT_OUT: inverse,
        MARKS_SWAPPED: _marked(down) + inverse,
        ALL_MARKED: _marked(down) + inverse if up else contexts,
        SIBLINGS: lambda: contexts + below(*heads),
        HEAD_OF_HEAD: lambda: contexts + _marked(above(*heads)),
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
KIND = Kind(11, EXAMPLE, Givens, sample, solve, is_instructive)
