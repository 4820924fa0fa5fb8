"""One entry of a deck's list of cards, read into a `Card`."""

from collections.abc import Callable

from flashquiz.deck import cloze
from flashquiz.deck.cards import (
    REVERSE,
    Card,
    Cloze,
    Content,
    Deck,
    MultipleChoice,
    Problem,
    Written,
)
from flashquiz.deck.recipes import RECIPE_KEYS, read_recipe, shown_count
from flashquiz.deck.yaml.fields import Fields
from flashquiz.deck.yaml.tree import YamlNode
from flashquiz.errors import InputError, suggestion
from flashquiz.problems import engine, registry
from flashquiz.question import spans

ON_PAPER = {"marks", "lines", "space"}
_COMMON = {"id", "tags", "note"}


def read_card(node: YamlNode, source: str, deck: Deck, deck_tags: tuple[str, ...], *, on_paper: bool = False) -> Card:
    fields = Fields(node, source, KEYS)
    name, read, keys = next(shape for mark, shape in _SHAPES.items() if mark in fields.nodes or not mark)
    if strays := fields.nodes.keys() - keys - _COMMON - (ON_PAPER if on_paper else set()):
        stray = min(strays, key=fields.lines.__getitem__)
        needs = ' A recipe needs "variables:".' if stray in RECIPE_KEYS and read is _written else ""
        needs = ' It is for a deck that has "paper:".' if stray in ON_PAPER else needs
        raise fields.fault(stray, f'"{stray}" does not belong on a {name} card.{needs}')
    content = read(fields)
    tags = tuple(dict.fromkeys((*deck_tags, *read_tags(fields)))) if "tags" in fields else deck_tags
    return Card(deck, read_name(fields, "id"), node.line, tags, _sides(fields, content), content, fields.text("note"))


def read_tags(fields: Fields) -> tuple[str, ...]:
    """Tags in lower case, with hyphens for spaces, which Anki cannot have in a tag."""
    tags = (tag for text in fields.texts("tags") for tag in text.lower().split(","))
    return tuple(dict.fromkeys(name for tag in tags if (name := "-".join(tag.split()))))


def read_name(fields: Fields, key: str) -> str:
    """An id or a namespace, or "" where there is none."""
    name = fields.word(key)
    if key in fields and not (0 < len(name) <= 200 and name.isprintable()):
        raise fields.fault(key, f"the {key} must be one short line. Delete the key to have one made.")
    return name


def _sides(fields: Fields, content: Content) -> tuple[str, ...]:
    if not isinstance(content, Cloze):
        return ("", REVERSE) if "reverse" in fields and fields.flag("reverse") else ("",)
    try:
        return tuple(f"c{number}" for number in cloze.numbers(content.text))
    except InputError as error:
        raise fields.fault("cloze", error.message) from None


def _prose(fields: Fields, key: str) -> str:
    text = fields.required(key)
    if "{{" in text and cloze.MARKER.search(spans.masked(text)):
        message = f'this {key} has a {{{{c1::gap}}}}. Put such text under "cloze:", and extra words under "note:".'
        raise fields.fault(key, message)
    return text


def _written(fields: Fields) -> Written:
    typed = fields.flag("typed") if "typed" in fields else "accept" in fields
    accept = tuple(fields.texts("accept")) if typed else None
    return Written(_prose(fields, "question"), _prose(fields, "answer"), accept)


def _multiple_choice(fields: Fields) -> MultipleChoice:
    choices = fields.texts("choices")
    count = shown_count(fields, len(choices), 2)
    if not all(choices):
        raise fields.fault("choices", "one of the choices is empty.")
    if len(set(choices)) < len(choices):
        raise fields.fault("choices", "two of the choices are the same.")
    whole = fields.required("answer")  # [CLS] may be one choice rather than a list
    answers = [whole] if whole in choices else fields.texts("answer")
    right = sorted({_position(fields, answer, choices) for answer in answers})
    if not right:
        raise fields.fault("answer", "the answer is empty.")
    shuffle = "shuffle" not in fields or fields.flag("shuffle")
    return MultipleChoice(
        _prose(fields, "question"), tuple(choices), tuple(right), count if count < len(choices) else None, shuffle
    )


def _position(fields: Fields, answer: str, choices: list[str]) -> int:
    if answer in choices:
        return choices.index(answer)
    alike = [at for at, choice in enumerate(choices) if choice.lower().split() == answer.lower().split()]
    if len(alike) != 1:
        raise fields.fault("answer", f'the answer "{answer}" is not among the choices. {suggestion(answer, choices)}')
    return alike[0]


def _problem(fields: Fields) -> Problem:
    key, typed = "problem", {}
    try:
        kind = registry.kind(fields.word("problem"))
        key = "given"
        if "given" in fields:
            given = Fields(fields.nodes["given"], fields.source, kind.options)
            typed = {
                name: given.texts(name) if kind.options[name].repeats else [given.text(name)] for name in given.nodes
            }
        pinned, level = kind.read(typed), fields.whole("level", 1, 3) or 1
        if pinned:
            engine.draw(kind, level, 0, pinned)
    except InputError as error:
        raise (error if error.line else fields.fault(key, error.message)) from None
    # Ids from every release must agree, and the first kept a vector or matrix as its text.
    tables = {option.field: typed[name] for name, option in kind.options.items() if option.is_table and typed.get(name)}
    texts = {
        field: tuple(text) if kind.options[field.replace("_", "-")].repeats else text[0]
        for field, text in tables.items()
    }
    return Problem(kind.name, level, pinned, str(sorted((pinned | texts).items())) if pinned else "")


# The key that marks each shape of card, with its name, its reader and its keys. The last has no mark.
_SHAPES: dict[str, tuple[str, Callable[[Fields], Content], set[str]]] = {
    "problem": ("problem", _problem, {"problem", "level", "given"}),
    "cloze": ("cloze", lambda fields: Cloze(fields.required("cloze")), {"cloze"}),
    **dict.fromkeys(("variables", "parts", "formula", "statements"), ("recipe", read_recipe, RECIPE_KEYS)),
    "choices": ("multiple-choice", _multiple_choice, {"question", "answer", "choices", "show", "shuffle"}),
    "": ("question-and-answer", _written, {"question", "answer", "accept", "typed", "reverse"}),
}
KEYS = dict.fromkeys(sorted(_COMMON.union(ON_PAPER, *(keys for _, _, keys in _SHAPES.values()))))
