"""The options of a recipe's part: written ones, ones made from its mistakes, and true or false statements."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from flashquiz.errors import InputError
from flashquiz.problems import shuffling
from flashquiz.problems.recipes.language import placed, truth, value_of
from flashquiz.problems.recipes.parts import as_value
from flashquiz.problems.recipes.recipe import Part, Snippet
from flashquiz.problems.recipes.slots import Filler
from flashquiz.problems.rng import Rng
from flashquiz.question.answers import Answer, Array, Choice, Number, Statements, Word
from flashquiz.question.blocks import Blocks, Paragraph, Strong, Text, para, plain
from flashquiz.question.model import Slip


class Collision(InputError):
    """Two options are the same on this draw."""


class Offer(NamedTuple):
    choice: Choice
    slips: dict[Slip, frozenset[int]]  # the option that each leads to
    values: dict[frozenset[int], Any]  # what later parts take from an option, where it has a value
    conditions: tuple[Snippet, ...] = ()  # of statements, in the order shown


def statements(part: Part, label: str, filler: Filler, rng: Rng) -> Offer:
    pairs = list(part.statements)
    if part.choices:
        pairs = rng.sample(pairs, part.choices.shown) if part.choices.shuffle else pairs[: part.choices.shown]
    conditions = tuple(condition for _, condition in pairs)
    true = true_ones(conditions, filler)
    options = tuple(filler.blocks(say) for say, _ in pairs)
    _require_different(options, part, filler)
    return Offer(Statements(label, true, options), {}, {}, conditions)


def true_ones(conditions: tuple[Snippet, ...], filler: Filler) -> frozenset[int]:
    true = set()
    for at, condition in enumerate(conditions):
        try:
            if truth(value_of(condition, filler.values, filler.meter)):
                true.add(at)
        except InputError as error:
            raise placed(error, condition, filler.values) from None
    return frozenset(true)


def saying(choice: Choice, answer: Answer) -> frozenset[int]:
    """The options that say what this answer does."""
    return frozenset(at for at, it in enumerate(choice.options) if it == _option(answer) or _says(plain(it), answer))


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
    choice = Choice(right.label, frozenset({options.index(_option(right))}), tuple(options))
    answers = {choice.value: right} | {chosen: wrongs[slip] for slip, chosen in slips.items()}
    return Offer(choice, slips, {chosen: _passed_on(it, it.value) for chosen, it in answers.items()})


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
    values = {frozenset({at}): _value_in(texts[it], right) for at, it in enumerate(order) if right}
    return Offer(Choice(label, value, tuple(options[it] for it in order), may_shuffle, len(found) > 1), slips, values)


def _value_in(text: str, right: Answer) -> Any:
    """None for an option that is not the same sort of thing as the answer."""
    if isinstance(right, Word):
        return text
    with suppress(InputError):
        if (value := right.carried(right.read(text))) is not None:
            return _passed_on(right, value)
    return None


def _passed_on(answer: Answer, value: Any) -> Any:
    return as_value(answer, value) if isinstance(answer, Number | Array) else value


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
