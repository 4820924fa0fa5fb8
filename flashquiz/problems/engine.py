"""Solving a kind on given data, drawing a new problem from it, and finding a drawn one again."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flashquiz.errors import InputError
from flashquiz.problems import code, phrases, registry
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.rng import Rng
from flashquiz.question.diagnosis import has_tie
from flashquiz.question.model import Question

TRIES = 200
MOST_TIED = 16  # draws; small numbers cannot always keep every slip apart


def solve(kind: Kind[Any], values: Pinned) -> Question:
    """The solved problem for these values of the kind's fields."""
    return _solved(kind, kind.givens(**values))


def solve_own(kind: Kind[Any], values: Pinned) -> Question:
    """As `solve`, for a user's values. One that would be passed over is refused, since they meant it to count."""
    question = solve(kind, values)
    chosen = {it.field: it for it in kind.options.values() if values.get(it.field, it.default) != it.default}
    for option in chosen.values():
        if option.goes_with and chosen.keys().isdisjoint(option.goes_with):
            others = " or ".join(f"`{field.replace('_', '-')}`" for field in option.goes_with)
            raise InputError(f"`{option.name}` has no effect without {others}.")
    return question


def _solved(kind: Kind[Any], givens: object) -> Question:
    values = ((option, getattr(givens, option.field)) for option in kind.options.values())
    given = {
        option.name: option.to_json(value)
        for option, value in values
        if value not in (None, (), "") and value is not False
    }
    return replace(kind.solve(givens), given=given)


def draw(kind: Kind[Any], level: int, seed: int, pinned: Pinned | None = None) -> Question:
    """A new problem. The same arguments give the same one everywhere."""
    pinned, seed = pinned or {}, seed % code.SEEDS
    _require_needs(kind, pinned)
    question = _best_draw(kind, level, seed, pinned)
    return replace(question, code=code.encode(kind, level, seed, pinned, question.given))


def first_try(kind: Kind[Any], level: int, seed: int, pinned: Pinned) -> Question:
    """What `draw` starts from, and most often keeps. Its slips, which take most of the time, are not yet run."""
    return kind.solve(_sampled(kind, Rng(kind.name, level, seed % code.SEEDS), level, pinned))


def _sampled(kind: Kind[Any], rng: Rng, level: int, pinned: Pinned) -> object:
    return kind.givens(**{**kind.sample(rng, level, pinned), **pinned})


def _best_draw(kind: Kind[Any], level: int, seed: int, pinned: Pinned) -> Question:
    """The first that is instructive, and in which no other slip gives a common slip's answer."""
    tied: list[Question] = []
    question, failure, settings = None, None, None
    rng = Rng(kind.name, level, seed)
    for _ in range(TRIES):
        try:
            givens = _sampled(kind, rng, level, pinned)
            if tied and code.settings(kind, givens) != settings:
                continue  # or a convention that ties more often would be asked less often
            question = _solved(kind, givens)
        except InputError as error:
            failure = error
            continue
        if pinned and phrases.is_abridged(question.prompt):
            raise InputError("these givens are too long to show in a question. Pin less text, or a smaller table.")
        if kind.is_instructive(givens, question):
            if not has_tie(question):
                return question
            tied.append(question)
            settings = code.settings(kind, givens)
            if len(tied) == MOST_TIED:
                break
    if question is None:
        raise InputError(f"no {kind.name} problem fits these givens: {failure}")
    # Pinned givens may leave only trivial problems. They are still sound, so the last one drawn is kept.
    return tied[0] if tied else question


def conventions(kind: Kind[Any], question: Question) -> dict[str, object]:
    """The choices that settle what skill a problem asks for, such as its model, ready to be pinned."""
    choices = (option for option in kind.options.values() if option.choices and option.name != "tokens")
    return {option.field: question.given[option.name] for option in choices}


def _require_needs(kind: Kind[Any], pinned: Pinned) -> None:
    for option in kind.options.values():
        if option.field in pinned and option.needs and pinned.keys().isdisjoint(option.needs):
            needed = " or ".join(option.needs).replace("_", "-")
            raise InputError(f"{option.name} can be pinned only together with {needed}.")


def generate(kind: Kind[Any], level: int, seed: int, pinned: Pinned | None = None) -> Iterator[Question]:
    """An endless run of problems."""
    return (draw(kind, level, each, pinned) for each in seeds(kind, level, seed))


def seeds(kind: Kind[Any], level: int, seed: int) -> Iterator[int]:
    """Those of `generate`."""
    rng = Rng(seed, kind.name, level)
    while True:
        yield rng.between(0, code.SEEDS - 1)


def from_code(typed: str, pins: Mapping[str, list[Pinned]]) -> tuple[Kind[Any], int, Question]:
    """The kind, level and problem that a code was printed for.

    A code has no room for pinned text, so `pins` offers, by kind, what the user's decks pin.
    """
    kind, level, seed, conventions = code.decode(typed, registry.by_number())
    offered, wanted = (conventions, *pins.get(kind.name, ())), code.tidy(typed)
    for pinned in offered:
        with suppress(InputError):
            if (question := draw(kind, level, seed, pinned)).code == wanted:
                return kind, level, question
    raise InputError(
        f'the code "{typed}" opens no problem. Check it against the sheet. If it is right, name the deck '
        "that the sheet came from, and use the flashquiz release that is printed on it."
    )
