"""An author's own TeX macros. They hold for one card, and are written out, so every output can set them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from flashquiz import limits
from flashquiz.errors import InputError
from flashquiz.question import spans

MOST_USES = 1_000  # in one formula, so that a macro that uses itself ends

DEFINER = re.compile(r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def|let)(?![a-zA-Z])")
_HEAD = re.compile(
    rf"""(?P<how>{DEFINER.pattern}\*?) \s* (?P<brace>\{{)? \s* (?P<name>\\[a-zA-Z]+) \s* (?(brace)\}})
        (?: \s*\[(?P<count>\d)\] (?:\[(?P<default>[^\[\]]*)\])? | (?P<numbered>(?:\#\d)*) ) \s*=?\s*""",
    re.VERBOSE,
)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^\[\]]*)\]")


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  # for the first, which is then optional


Macros: TypeAlias = Mapping[str, Macro]
NO_MACROS: Macros = {}


def macros_in(texts: Iterable[str]) -> Macros:
    found: dict[str, Macro] = {}
    for text in filter(DEFINER.search, texts):
        for span in filter(spans.is_maths, spans.spans(text)):
            _take_definitions(span[0], found)
    return found


def written_out(tex: str, macros: Macros) -> str:
    """The formula with no definitions in it, and no uses of them."""
    known = dict(macros)
    tex, at, uses = _take_definitions(tex, known), 0, 0
    while token := _TOKEN.search(tex, at):
        at = token.end()
        if macro := known.get(token[0]):
            body, end = _used(macro, tex, at)
            tex, at, uses = f"{tex[: token.start()]} {body} {tex[end:]}", token.start(), uses + 1
            if uses > MOST_USES or len(tex) > limits.FIELD_CHARACTERS:
                raise InputError(f"the macro {token[0]} never ends. Does it use itself?")
    return tex.strip()


def _take_definitions(tex: str, found: dict[str, Macro]) -> str:
    """Returns the rest. A definition in a form that we cannot write out stays, for Anki."""
    at = 0
    while head := _HEAD.search(tex, at):
        body, end = _argument(tex, head.end())
        if tex[head.end() : head.end() + 1] != "{" and head["how"] == r"\def":
            at = head.end()
            continue
        if "Operator" in head["how"]:
            body = rf"\operatorname{'*' if head['how'].endswith('*') else ''}{{{body}}}"
        found[head["name"]] = Macro(body, int(head["count"] or head["numbered"].count("#")), head["default"])
        tex, at = tex[: head.start()] + tex[end:], head.start()
    return tex


def _used(macro: Macro, tex: str, at: int) -> tuple[str, int]:
    """Its body with the arguments that start here, and where they end."""
    arguments = []
    if macro.default is not None:
        option = _OPTION.match(tex, at)
        arguments, at = ([option[1]], option.end()) if option else ([macro.default], at)
    while len(arguments) < macro.arguments:
        argument, at = _argument(tex, at)
        arguments.append(argument)
    body = re.sub(r"(\\[a-zA-Z]+)(?=#)", r"\1 ", macro.body)  # so that no name runs into an argument
    for number, argument in enumerate(arguments, 1):
        body = body.replace(f"#{number}", re.sub(r"(\\[a-zA-Z]+)$", r"\1 ", argument))
    return body, at


def _argument(tex: str, at: int) -> tuple[str, int]:
    """One token, or what braces enclose."""
    start, depth = at, 0
    for token in _TOKEN.finditer(tex, at):
        start = start if depth else token.end()
        depth += (token[0] == "{") - (token[0] == "}")
        if depth <= 0:
            return (tex[start : token.start()] if token[0] == "}" else token[0]), token.end()
    raise InputError("a macro lacks an argument, or a { is never closed.")
