"""Multiply conditional probabilities along a run of draws from an urn."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from flashquiz.errors import InputError
from flashquiz.nlp.vectors import ratio
from flashquiz.problems import inputs, phrases
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import given
from flashquiz.problems.rng import Rng
from flashquiz.problems.solving import Solved
from flashquiz.problems.topics.urns import Draws, balls_in, shares_of
from flashquiz.problems.working import MOST_CHECKPOINTS, PROBABILITY, Working, common_slip, slip
from flashquiz.question.blocks import para
from flashquiz.question.model import Question, Slip
from flashquiz.question.rounding import Real

_COLOURS = ("black", "white", "red", "blue", "green", "yellow")
_MOST = 20


@dataclass(frozen=True)
class Givens:
    urn: tuple[str, ...] = given((), 'The balls of one urn, such as "black=1 white=2".')
    pick: int | None = given(None, "The urn that is picked, counted from 1. Default: any.", needs="urn")
    draw: tuple[str, ...] = given((), "The colour of the next ball.", needs="urn")
    replacement: bool = given(False, "Put each ball back before the next draw.")

    def __post_init__(self) -> None:
        inputs.require(1 <= len(self.urn) <= _MOST, f"give `urn` from 1 to {_MOST} times.")
        known = self.pick is None or 1 <= self.pick <= len(self.urn)
        inputs.require(known, f"there is no urn {self.pick}: they run from 1 to {len(self.urn)}.")


def sample(rng: Rng, level: int, pinned: Pinned) -> Pinned:
    """Two events at level 1, three at level 2 and four at level 3. Picking an urn is one of them."""
    colours = rng.sample(_COLOURS, 3 if level == 3 else 2)
    count = rng.between(*((2, 3), (1, 3), (1, 2))[level - 1])
    urns = pinned.get("urn") or tuple(
        " ".join(f"{colour}={rng.between(1, 8 if level < 3 else 6)}" for colour in colours) for _ in range(count)
    )
    pick = rng.between(1, len(urns)) if len(urns) > 1 else None
    present = list(balls_in(urns[(pick or 1) - 1]))
    draws = tuple(rng.choice(present) for _ in range(level if pick else level + 1))
    return {"urn": urns, "pick": pick, "draw": draws, "replacement": level > 1 and rng.chance(0.25)}


def is_instructive(givens: Givens, question: Question) -> bool:
    has_urns = len(givens.urn) == 1 or question.exposes("conditional-for-joint", "pooled", "other-urn", "urn-by-size")
    return has_urns and question.exposes("added") and (len(givens.draw) == 1 or question.exposes("replacement"))


def solve(givens: Givens) -> Question:
    urns, typed = list(map(balls_in, givens.urn)), " ".join(givens.draw).replace(",", " ").split()
    inputs.require(1 <= len(typed) <= _MOST, f"give from 1 to {_MOST} colours with `draw`.")
    colours = [inputs.word(colour, sum(urns, Counter[str]()), within="among the colours") for colour in typed]
    pick = 1 if len(urns) == 1 else givens.pick
    draws = Draws(urns, pick - 1 if pick else None, colours, givens.replacement)
    solved = Solved(partial(calculate, draws))
    if not solved.answers[-1].value:
        urn = urns[draws.pick or 0]
        short = next(colour for colour in colours if urn[colour] < (1 if givens.replacement else colours.count(colour)))
        raise InputError(f"these draws are impossible: urn {givens.pick or 1} has too few {short} balls.")

    held = [phrases.listed([f"{count} {colour}" for colour, count in urn.items()]) for urn in urns]
    names = [f"Urn {at}" for at in range(1, len(urns) + 1)] if len(urns) > 1 else ["An urn"]
    contents = "\n".join(f"{name} holds these balls: {balls}." for name, balls in zip(names, held, strict=True))
    drawing, outcome, source = "One ball is drawn", f"the ball is {colours[0]}", " from that urn"
    if len(colours) > 1:
        drawing = f"{len(colours)} balls are drawn in turn, {'with' if givens.replacement else 'without'} replacement"
        outcome, source = f"the balls are {', then '.join(colours)}", ", all from that urn"
    drawing = f"An urn is picked at random. {drawing}{source}." if len(urns) > 1 else f"{drawing}."
    outcome = f"urn {givens.pick} is picked and {outcome}" if len(draws.events) > len(colours) else outcome
    return solved.question(
        prompt=(para(contents), para(f"{drawing} What is the probability that {outcome}? {solved.instruction}")),
        approach=phrases.approach(
            drawing,
            f"The joint probability {draws.label}.",
            r"P(A, B) = P(A) \times P(B \mid A)",
            "All the events must happen. By the chain rule, multiply by the chance of each, given all before it.",
        ),
    )


def calculate(draws: Draws, work: Working) -> None:
    count = len(draws.urns)
    slips: dict[Slip, Real | Callable[[], Real]]
    if draws.pick is None:
        paths = [shares_of(draws, at, work) for at in range(count)]
        names = phrases.numbered("urn ", count)
        hint = "For each urn, find the chance of it and then the draws."
        terms = work.vector("Each urn", names, [math.prod(Fraction(*it) for it in path) for path in paths], hint)
        work.step(
            "Multiply for each urn", lambda: phrases.named_lines(names, lambda at: f"{_times(paths[at])} = {terms[at]}")
        )
        title, worked, value = "Add the urns", " + ".join(map(str, terms)), sum(terms)
        slips = {ADDED: sum(Fraction(*share) for path in paths for share in path)}
    else:
        shares = shares_of(draws, draws.pick, work)
        factors = _factors(draws, shares, work)
        title, worked, value = "Multiply", _times(shares), math.prod(factors)
        slips = {ADDED: sum(factors)}
        if len(draws.colours) > 1:
            slips |= {LAST_FACTOR_ONLY: factors[-1], LAST_LEFT_OUT: math.prod(factors[:-1])}
    if count > 1:
        slips[CONDITIONAL] = value * count
        slips[POOLED] = lambda: draws.within(sum(draws.urns, Counter[str]()))
        slips[POOLED_AFTER_PICK] = lambda: draws.within(sum(draws.urns, Counter[str]())) / count
        slips[URN_EACH_TIME] = lambda: ratio(value, count ** (len(draws.colours) - 1))
    if count > 1 and draws.pick is not None:
        slips[ANY_URN] = draws.from_any_urn
        slips[POSTERIOR] = lambda: value / draws.from_any_urn()
        slips[ANY_URN_AFTER_PICK] = lambda: draws.from_any_urn() / count
    slips[ANY_ORDER] = lambda: value * draws.orders()
    hint = "All of the events must happen, one after another."
    value = work.number(draws.label, value, hint, slips, asked=True, notation=PROBABILITY)
    work.step(title, lambda: f"{worked} = {value}")


def _factors(draws: Draws, shares: list[tuple[int, int]], work: Working) -> list[Real]:
    known: dict[str, Real] = {}  # with replacement, a colour's chance is worked out once

    def factor(at: int) -> Real:
        event, (top, size) = draws.events[at], shares[at]
        label = f"P({event} | {', '.join(draws.events[:at])})" if at else f"P({event})"
        if at < len(draws.events) - len(draws.colours):
            work.step(
                "Pick the urn", lambda: f"The {size} urns are equally likely: {label} = {top}/{size}.", of=[label]
            )
            hint = "Each urn is as likely as any other."
        else:
            work.step(
                f"Draw {event}",
                lambda: f"The urn holds {top} {event} out of {size}: {label} = {top}/{size}.",
                of=[label],
            )
            hint = "What does the urn hold at this moment?"
        chance = known.get(event, Fraction(top, size))
        if len(shares) > 1 and at < MOST_CHECKPOINTS - 1:
            chance = work.number(label, chance, hint, notation=PROBABILITY)
        if draws.replacement and work.slip is None:
            known[event] = chance
        return chance

    return list(map(factor, range(len(shares))))


def _times(shares: list[tuple[int, int]]) -> str:
    return " × ".join(f"{top}/{size}" for top, size in shares)


CONDITIONAL = common_slip("conditional-for-joint", "That is the chance given the urn: the choice of urn is missing.")
POOLED = common_slip("pooled", "You pooled the balls of all the urns. The urn is picked first.")
POOLED_AFTER_PICK = slip("pooled", "You drew from the balls of all the urns. Use those of the urn that was picked.")
ADDED = slip("added", "You added the factors. Events that must all happen multiply.")
LAST_FACTOR_ONLY = slip("last-factor-only", "That is the last draw's chance alone. Multiply by those before it.")
LAST_LEFT_OUT = slip("last-left-out", "You stopped a draw early. Every event has a factor.")
URN_EACH_TIME = slip("urn-each-time", "You picked the urn again for each draw. It is picked once.")
ANY_URN = slip("any-urn", "That is the chance of these balls from any urn. Only one urn counts here.")
ANY_URN_AFTER_PICK = slip("assumed-independent", "You used the balls' chance over all urns. Use it given this urn.")
POSTERIOR = slip("posterior", "That is the urn's chance given the balls. The question asks for both together.")
ANY_ORDER = slip("any-order", "You counted every order of these colours. Only the one order is wanted.")

EXAMPLE = '--urn "black=1 white=2" --urn "black=1 white=3" --pick 2 --draw black'
KIND = Kind(6, EXAMPLE, Givens, sample, solve, is_instructive)
