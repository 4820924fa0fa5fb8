"""The options of a recipe's part: written ones, ones made from its mistakes, and true or false statements."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from flashquiz.errors import InputError
from flashquiz.problems import shuffling
from flashquiz.problems.recipes.language import placed, truth, value_of
from flashquiz.problems.recipes.recipe import Part
from flashquiz.problems.recipes.slots import Filler
from flashquiz.problems.rng import Rng
from flashquiz.question.answers import Answer, Choice, Number, Statements
from flashquiz.question.blocks import Blocks, Paragraph, Strong, Text, para, plain
from flashquiz.question.model import Slip


class Collision(InputError):
    """Two options are the same on this draw."""


class Offer(NamedTuple):
    choice: Choice
    slips: dict[Slip, frozenset[int]]  # the option that each leads to


def statements(part: Part, label: str, filler: Filler, rng: Rng) -> Offer:
    pairs = list(part.statements)
    if part.choices:
        pairs = rng.sample(pairs, part.choices.shown) if part.choices.shuffle else pairs[: part.choices.shown]
    true = set()
    for at, (_, condition) in enumerate(pairs):
        try:
            if truth(value_of(condition, filler.values, filler.meter)):
                true.add(at)
        except InputError as error:
            raise placed(error, condition, filler.values) from None
    options = tuple(filler.blocks(say) for say, _ in pairs)
    _require_different(options, part, filler)
    return Offer(Statements(label, frozenset(true), options), {})


def computed(part: Part, right: Answer, wrongs: Mapping[Slip, Answer], filler: Filler, rng: Rng) -> Offer:
    """The answer among its mistakes."""
    assert part.choices
    distinct: dict[Blocks, Slip] = {}
    for slip in rng.shuffled(list(wrongs)):
        if right.is_missed_by(wrongs[slip].value) and _option(wrongs[slip]) != _option(right):
            distinct.setdefault(_option(wrongs[slip]), slip)
    if len(distinct) < part.choices.shown - 1:
        raise _collision(_option(right), part, filler)
    options = rng.shuffled([_option(right), *list(distinct)[: part.choices.shown - 1]])
    slips = {distinct[option]: frozenset({at}) for at, option in enumerate(options) if option in distinct}
    return Offer(Choice(right.label, frozenset({options.index(_option(right))}), tuple(options)), slips)


def written(
    part: Part, label: str, right: Answer | None, wrongs: Mapping[Slip, Answer], filler: Filler, rng: Rng
) -> Offer:
    """Unless the author has named the right ones, it is the one that says what the answer works out to."""
    choices = part.choices
    assert choices
    options = [filler.blocks(option) for option in choices.options]
    _require_different(tuple(options), part, filler)
    texts = list(map(plain, options))
    found = list(choices.right) or [at for at, text in enumerate(texts) if right and _says(text, right)]
    if not found:
        raise placed(
            InputError(f"the answer, {right.in_brief() if right else ''}, is not among the choices."),
            part.answer,
            filler.values,
        )
    if len(found) > 1 and not choices.right:
        raise _collision(options[0], part, filler)
    order, may_shuffle = shuffling.arranged(texts, found, choices.shown, rng, shuffle=choices.shuffle)
    slips = {
        slip: frozenset({at})
        for slip, wrong in wrongs.items()
        for at, it in enumerate(order)
        if _says(texts[it], wrong)
    }
    value = frozenset(at for at, it in enumerate(order) if it in found)
    return Offer(Choice(label, value, tuple(options[it] for it in order), may_shuffle, len(found) > 1), slips)


def _says(text: str, answer: Answer) -> bool:
    with suppress(InputError):
        return text == answer.in_brief() or answer.accepts(answer.read(text))
    return False


def _option(answer: Answer) -> Blocks:
    """All are written alike, so that the form of none gives it away."""
    if isinstance(answer, Number) and answer.places is None and "/" in str(answer):
        return (para(str(answer)),)

    def unmarked(text: Text) -> Text:
        if isinstance(text, Strong):
            return text.text
        return tuple(map(unmarked, text)) if isinstance(text, tuple) else text

    return tuple(
        para(unmarked(it.text)) if isinstance(it, Paragraph) else it for it in replace(answer, label="").shown()
    )


def _require_different(options: tuple[Blocks, ...], part: Part, filler: Filler) -> None:
    for at, option in enumerate(options):
        if option in options[:at]:
            raise _collision(option, part, filler)


def _collision(option: Blocks, part: Part, filler: Filler) -> InputError:
    error = Collision(f'two of the choices collide: both are "{plain(option)[:40]}".')
    return placed(error, part.answer, filler.values)
