"""An entry that is a recipe, read into a `Recipe`."""

import keyword
import re
from collections.abc import Iterable

from flashquiz import limits
from flashquiz.deck.yaml.fields import Fields
from flashquiz.deck.yaml.text import text_of
from flashquiz.deck.yaml.tree import Mapping, Sequence, YamlNode
from flashquiz.problems.recipes.recipe import Choices, Part, Precision, Recipe, Row, Snippet, Variable

_ANSWERS = ("answer", "formula", "statements")
PART_KEYS = {
    *_ANSWERS,
    "in",
    "unit",
    "round",
    "tolerance",
    "marks",
    "mistakes",
    "accept",
    "choices",
    "show",
    "shuffle",
    "hint",
    "rows",
    "columns",
}
RECIPE_KEYS = {"question", "variables", "let", "require", "steps", "level", "parts", *PART_KEYS}


def read_recipe(fields: Fields) -> Recipe:
    variables, let = (_named(fields, key) for key in ("variables", "let"))
    names = {*(variables.nodes if variables else ()), *(let.nodes if let else ())}
    return Recipe(
        question=_snippet(fields, "question"),
        variables={name: _variable(variables, name) for name in variables.nodes} if variables else {},
        let={name: _snippet(let, name) for name in let.nodes} if let else {},
        require=_snippets(fields, fields.items("require")),
        parts=_parts(fields, names) if "parts" in fields else (_part(fields),),
        steps=_snippets(fields, fields.items("steps")),
        level=fields.whole("level", 1, 3) or 1,
        written=fields.as_written(),
    )


def _snippet(fields: Fields, key: str) -> Snippet:
    return Snippet(fields.required(key), fields.lines[key])


def _snippets(fields: Fields, nodes: Iterable[YamlNode]) -> tuple[Snippet, ...]:
    return tuple(Snippet(text_of(node, fields.source), node.line) for node in nodes)


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def _named(fields: Fields, key: str) -> Fields | None:
    if key not in fields:
        return None
    named = Fields(fields.nodes[key], fields.source)
    for name, node in named.nodes.items():
        if not _is_name(name):
            raise named.fault(name, f'"{name}" cannot be a name here. Use letters, digits and _, as in {key[0]}1.')
        if node.value == []:
            raise named.fault(name, f'"{name}" has no values.')
    return named


def _variable(variables: Fields, name: str) -> Variable:
    if not isinstance(variables.nodes[name], Sequence):
        return _snippet(variables, name)
    items = variables.items(name)
    # {0, 1} is a word, which YAML takes for keys with no values.
    if not any(isinstance(item, Mapping) and any(value.value for _, value in item.pairs()) for item in items):
        return tuple(variables.texts(name))
    rows: list[Row] = []
    for row in (Fields(item, variables.source) for item in items):
        if rows and row.nodes.keys() != rows[0].keys():
            raise row.fault("", f'every row of "{name}" needs the same keys: {", ".join(rows[0])}.')
        for key in (key for key in row.nodes if not _is_name(key)):
            raise row.fault(key, f'"{key}" cannot be a name here. If it is the rest of a text, put that in quotes.')
        rows.append({key: row.required(key) for key in row.nodes})
    return tuple(rows)


def _parts(fields: Fields, names: set[str]) -> tuple[Part, ...]:
    for key in sorted(fields.nodes.keys() & PART_KEYS - {"marks"}):
        raise fields.fault(key, f'with "parts:", "{key}" belongs inside one of them.')
    nodes, parts = fields.items("parts"), list[Part]()
    if not 0 < len(nodes) <= limits.PARTS:
        raise fields.fault("parts", f"list from 1 to {limits.PARTS} parts.")
    for own in (Fields(node, fields.source, sorted({"name", "ask", "steps", *PART_KEYS})) for node in nodes):
        name, part = own.word("name"), _part(own)
        is_taken = name in names and name != part.answer.text
        if name and (not _is_name(name) or is_taken or any(name == other.name for other in parts)):
            raise own.fault("name", f'"{name}" cannot name this part. Use a new name, of letters, digits and _.')
        parts.append(part._replace(name=name, ask=_snippet(own, "ask"), steps=_snippets(own, own.items("steps"))))
    if len(set(parts)) < len(parts):
        raise fields.fault("parts", "two of the parts are the same.")
    return tuple(parts)


def _part(fields: Fields) -> Part:
    given = [key for key in _ANSWERS if key in fields]
    if len(given) > 1:
        raise fields.fault(given[1], f'give either "{given[0]}" or "{given[1]}".')
    key = given[0] if given else "answer"
    symbols = tuple(name.strip() for text in fields.texts("in") for name in text.split(","))
    if key == "formula" and not all(map(_is_name, symbols := symbols or ("x",))):
        raise fields.fault("in", 'list the symbols of the formula, as in "in: [x, y]".')
    if symbols and key != "formula":
        raise fields.fault("in", '"in" goes with "formula".')
    statements = tuple(_pair(fields, node, "say", "true") for node in fields.items("statements"))
    if key == "statements" and not 0 < len(statements) <= limits.CHOICE_POOL:
        raise fields.fault(key, f"list from 1 to {limits.CHOICE_POOL} statements.")
    mistakes = tuple(_pair(fields, node, "answer formula", "say") for node in fields.items("mistakes"))
    if statements and (mistakes or "choices" in fields):
        raise fields.fault(key, 'statements have no "mistakes" or "choices".')
    return Part(
        answer=Snippet("; ".join(it.text for _, it in statements), fields.lines[key])
        if statements
        else _snippet(fields, key),
        marks=fields.whole("marks", 1, limits.MARKS),
        unit=" ".join(fields.word("unit").split())[:40],
        precision=_precision(fields),
        mistakes=mistakes,
        accept=_snippets(fields, fields.items("accept")),
        symbols=symbols,
        choices=_choices(fields, len(statements), len(mistakes)),
        statements=statements,
        hint=_snippet(fields, "hint") if "hint" in fields else None,
        rows=_names(fields, "rows"),
        columns=_names(fields, "columns"),
    )


def _names(fields: Fields, key: str) -> tuple[str, ...]:
    names = tuple(" ".join(text.split()) for text in fields.texts(key))
    if not all(names) or len(set(names)) < len(names):
        raise fields.fault(key, f"each of the {key} needs a name of its own.")
    return names


def _pair(fields: Fields, node: YamlNode, first: str, second: str) -> tuple[Snippet, Snippet]:
    """`first` may have several spellings."""
    pair = Fields(node, fields.source, (*first.split(), second))
    return _snippet(pair, next((key for key in first.split() if key in pair), first.split()[0])), _snippet(pair, second)


def _precision(fields: Fields) -> Precision:
    tolerance = fields.word("tolerance").replace(" ", "")
    if tolerance and not re.fullmatch(r"(?=.*[1-9])(\d{1,9}\.?\d{0,20}|\.\d{1,20})(%|[eE]-?\d{1,2})?", tolerance):
        raise fields.fault(
            "tolerance", f'a tolerance is a number such as 0.05, or a share such as 2%, and not "{tolerance}".'
        )
    if figures := re.fullmatch(r"([1-9]|10) *(sf|s\.f\.|sig.*)", fields.word("round").lower()):
        return Precision(None, int(figures[1]), tolerance)
    return Precision(fields.whole("round", 0, 10), None, tolerance)


def _choices(fields: Fields, statements: int, mistakes: int) -> Choices | None:
    shuffle = "shuffle" not in fields or fields.flag("shuffle")
    if statements:
        return Choices(shown_count(fields, statements, 1), shuffle="show" in fields and shuffle)
    if "choices" not in fields:
        for key in sorted(fields.nodes.keys() & {"show", "shuffle"}):
            raise fields.fault(key, f'"{key}" goes with "choices" or "statements".')
        return None
    if not isinstance(fields.nodes["choices"], Sequence):
        count = fields.whole("choices", 2, limits.CHOICES) or 0
        if not 0 < count <= mistakes + 1:
            raise fields.fault("choices", f'{count} choices need {count - 1} "mistakes" to be made from, or more.')
        return Choices(count)
    options = _snippets(fields, fields.items("choices"))
    texts, named = [option.text for option in options], fields.texts("answer")
    right = tuple(at for at, text in enumerate(texts) if text in named) if set(named) <= set(texts) else ()
    if right and mistakes:
        raise fields.fault("mistakes", "mistakes need an answer that is worked out, and not one that repeats a choice.")
    return Choices(shown_count(fields, len(options), 2), options, right, shuffle)


def shown_count(fields: Fields, listed: int, fewest: int) -> int:
    count = fields.whole("show", fewest, max(fewest, min(listed, limits.CHOICES))) or listed
    if not fewest <= count <= limits.CHOICES or not count <= listed <= limits.CHOICE_POOL:
        key = "choices" if "choices" in fields else "statements"
        raise fields.fault(
            key, f'list from {fewest} to {limits.CHOICES} {key}, or up to {limits.CHOICE_POOL} with "show:".'
        )
    return count
