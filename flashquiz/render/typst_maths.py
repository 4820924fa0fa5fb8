"""A formula as Typst maths, written from its tree, with every character of the author's escaped."""

import re
from functools import lru_cache

from flashquiz.render import tex
from flashquiz.render.tex import Command, Environment, Group, Node, Scripts, Words
from flashquiz.render.tex_commands import LIMITS, OPERATORS, SYMBOLS, TYPST

_TYPED = {"-": "−", "*": "∗", "·": "⋅", "'": "′"}
_SIDES = {"lvert": "opening", "lVert": "opening", "rvert": "closing", "rVert": "closing"}
_BRACKETS = {"pmatrix": '"("', "bmatrix": '"["', "Bmatrix": '"{"', "vmatrix": '"|"', "Vmatrix": '"‖"'}
_ALIGNMENTS = {"l": "left", "r": "right"}
_LINED = ("aligned", "gathered")
_NOTHING = '""'


def literal(text: str) -> str:
    """A Typst string. Nothing inside one is markup."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\t", "    ")
    return '"' + re.sub(r"[\0-\t\v-\x1f\x7f-\x9f]", " ", escaped) + '"'


@lru_cache(maxsize=4096)
def to_typst_maths(formula: str) -> str:
    """What goes between the dollars. Raises TexError."""
    match nodes := tex.parse(formula):
        case (Environment() as whole,) if whole.name in _LINED:
            return r" \ ".join(_lines(whole))
        case _:
            return _run(nodes)


def _run(nodes: Group) -> str:
    """Typst prints a space that it finds beside text, so an empty comment parts two names."""
    written: list[str] = []
    for piece in map(_typst, nodes):
        last = written[-1][-1] if written else ""
        apart = last.isalnum() and piece[0].isalnum() and not (last + piece[0]).isdecimal()
        written.append(f"/**/{piece}" if apart else piece)
    return "".join(written) or _NOTHING


def _character(character: str) -> str:
    character = _TYPED.get(character, character)
    if character.isascii() and character.isalnum():
        return character
    return f"\\u{{{ord(character):x}}}" if character.isprintable() else _NOTHING


def _symbol(character: str, side: str = "normal") -> str:
    """A bar is an ordinary symbol in TeX, where Typst would space it as a fence."""
    written = _character(character)
    return f'class("{side}", {written})' if character in "|‖" else written


def _delimiter(node: Node) -> str:
    character = SYMBOLS[node.name] if isinstance(node, Command) else str(node)
    return _NOTHING if character == "." else _character(character)


def _typst(node: Node) -> str:
    match node:
        case str():
            return _symbol(node)
        case (str(mark),) if not mark.isalnum():  # braces take the space from round a sign, as in 1{,}000
            return f'class("normal", {_character(mark)})'
        case tuple():
            return _run(node)
        case Words(text):
            return literal(text)
        case Scripts(base, primes, below, above):
            marks = (("b", below), ("t", above))
            scripts = "".join(f", {place}: {_typst(script)}" for place, script in marks if script is not None)
            primed = f", tr: primes(#{primes})" if primes else ""
            return f"attach({_typst(base)}{primed}{scripts})"
        case Environment():
            return _environment(node)
        case Command("left", (opener, inside, closer)):
            return f"lr({_delimiter(opener)} {_typst(inside)} {_delimiter(closer)})"
        case Command("not", (str(sign),)) if sign == "=":
            return _character("≠")
        case Command("sqrt", ((), inside)):
            return f"sqrt({_typst(inside)})"
        case Command("middle" | "big" | "Big" | "bigg" | "Bigg" as name, (bracket,)):
            return TYPST[name].format(_delimiter(bracket))
        case Command(name, arguments) if name in TYPST:
            return TYPST[name].format(*map(_typst, arguments))
        case Command(name) if name in OPERATORS:
            return f'op("{name}", limits: #{str(name in LIMITS).lower()})'
        case _:
            return _symbol(SYMBOLS[node.name], _SIDES.get(node.name, "normal"))


def _lines(node: Environment, between: str = " & ") -> list[str]:
    return [between.join(map(_run, row)) for row in node.rows]


def _environment(node: Environment) -> str:
    if node.name in ("cases", "rcases"):
        lines = ", ".join(_lines(node, " & quad "))
        return f"cases(reverse: #{str(node.name == 'rcases').lower()}, {lines})"
    if node.name == "substack":
        return "script(" + r" \ ".join(_lines(node, " ")) + ")"
    if node.name in _LINED:  # a matrix keeps its lines apart from the maths round it
        return f"mat(delim: #none, row-gap: #0.5em, {'; '.join(_lines(node))})"
    bars = re.split("[lcr]", node.columns)[: max(map(len, node.rows))]  # those before each column
    rules = "".join(f"{at}," for at, before in enumerate(bars) if at and before)
    options = [
        f"delim: #{_BRACKETS.get(node.name, 'none')}",
        f"align: #{_ALIGNMENTS.get(''.join(set(node.columns) - {'|'}), 'center')}",
        f"augment: #(vline: ({rules}))" if rules else "augment: #none",
    ]
    return f"mat({', '.join(options)}, column-gap: #0.8em, {'; '.join(_lines(node, ', '))})"
