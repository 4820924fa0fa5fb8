"""Reading a formula into a tree that holds only known commands.

Paper is set from the tree, never from the source, so nothing that an author types reaches LaTeX or Typst.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from flashquiz.render import chemistry
from flashquiz.render import tex_commands as known

DEPTH = 60
_TOKEN = re.compile(r"\s*+(\\operatorname\*|\\[a-zA-Z]+|\\.?|.|)", re.DOTALL)
_IN_TEXT = re.compile(r"\\[ ,;:{}$%&#_\\]|\\\(|\s+|.", re.DOTALL)
_LENGTH = re.compile(r"\s*(\{[^{}]*\}|[-+]?[\d.]+\s*[a-z]{2})")
_OPTION = re.compile(r"\s*\[[^\[\]]*\]")
_STAR = re.compile(r"\*")
_ROW_GAP = re.compile(r"\*?(\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?")
_BREAKS = (r"\\", r"\cr", r"\newline")
_ENDS = frozenset(("", "}", "&", r"\right", r"\end", *_BREAKS))
_STRAY = {
    "}": "a } has no { before it",
    r"\right": r"\right has no \left before it",
    r"\end": r"\end has no \begin before it",
    "\\": "it ends in a backslash",
} | {character: f"a {character} must be written \\{character}" for character in "#$%&"}


class TexError(ValueError):
    """Why a formula cannot be set."""


class _OnlyForAnki(TexError):
    """We read no further, and leave the formula to MathJax."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} works in Anki but not on paper")


@dataclass(frozen=True)
class Command:
    """A symbol has no arguments. `left` has its two delimiters and what lies between them."""

    name: str
    arguments: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Words:
    text: str


@dataclass(frozen=True)
class Scripts:
    base: Node
    primes: int
    below: Node | None
    above: Node | None


@dataclass(frozen=True)
class Environment:
    name: str
    rows: tuple[tuple[Group, ...], ...]
    columns: str = ""  # of an array: l, c, r and |


Group: TypeAlias = tuple["Node", ...]
Node: TypeAlias = str | Command | Words | Scripts | Environment | Group  # a str is one character


@lru_cache(maxsize=1024)  # an import tries each formula, and then checks its card
def tex_fault(tex: str) -> str | None:
    """Why the formula will not typeset in Anki, or None if it will."""
    try:
        _Reader(tex).formula()
    except TexError as error:
        return None if isinstance(error, _OnlyForAnki) else str(error)
    return None


def parse(tex: str) -> Group:
    """The formula as paper can set it."""
    reader = _Reader(tex)
    formula = reader.formula()
    if reader.unprintable:
        raise TexError(f"\\{reader.unprintable} works in Anki but not on paper")
    return formula


class _Reader:
    def __init__(self, tex: str, filled: tuple[Node, ...] = ()) -> None:
        self.tex, self.at, self.depth = tex, 0, 0
        self.filled = filled  # what #1, #2 and #3 stand for in a rewrite
        self.unprintable = ""

    def peek(self) -> str:
        return _TOKEN.match(self.tex, self.at)[1]  # type: ignore[index]  # it matches anywhere

    def take(self) -> str:
        return self.skip(_TOKEN).lstrip()

    def skip(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.tex, self.at)
        self.at = match.end() if match else self.at
        return match[0] if match else ""

    def close(self, closer: str, missing: str) -> None:
        if (token := self.take()) != closer:
            raise TexError(_STRAY[token] if token == "&" or not missing else missing)

    def formula(self) -> Group:
        lines = [self.row()]
        while self.peek() in _BREAKS:
            self.take()
            self.skip(_ROW_GAP)
            lines.append(self.row())
        self.close("", "")
        lines = [line for line in lines if line] or [()]
        return lines[0] if len(lines) == 1 else (Environment("gathered", tuple((line,) for line in lines)),)

    def row(self, end: str = "") -> Group:
        nodes: list[Node] = []
        infix, before = "", tuple[Node, ...]()
        while (token := self.peek()) not in _ENDS and token != end:
            if token[0] == "\\" and token[1:] in known.INFIXES:
                if infix:
                    raise TexError(f"{token} is ambiguous here: add braces")
                infix, before, nodes = self.take(), tuple(nodes), []
            elif token in "^_'":
                bare = nodes and not isinstance(nodes[-1], Scripts)
                nodes.append(self.scripts(nodes.pop() if bare else ()))
            elif (node := self.atom()) != () or token == "{":
                nodes.append(node)
        return _Reader(known.INFIXES[infix[1:]], (before, tuple(nodes))).row() if infix else tuple(nodes)

    def enclosed(self, closer: str, missing: str) -> Group:
        nodes = self.row(closer)
        while self.peek() in _BREAKS:  # only a whole formula or an environment has lines
            self.take()
            nodes += (Command(" "), *self.row(closer))
        self.close(closer, missing)
        return nodes

    def scripts(self, base: Node) -> Scripts:
        primes, found = 0, dict[str, Node]()
        while (token := self.peek()) in ("^", "_", "'"):
            self.take()
            if token.replace("'", "^") in found:
                raise TexError(f"a double {'subscript' if token == '_' else 'superscript'} needs braces")
            if token == "'":
                primes += 1
            else:
                found[token] = self.argument(token)
        return Scripts(base, primes, found.get("_"), found.get("^"))

    def argument(self, owner: str) -> Node:
        if self.peek() in _ENDS or self.peek() in "^_":
            raise TexError(f"{owner} lacks an argument")
        return self.atom()

    def atom(self) -> Node:
        token = self.take()
        if token == "#" and self.filled:
            return self.filled[int(self.take()) - 1]
        if token in _STRAY:
            raise TexError(_STRAY[token])
        if token != "{" and token[0] != "\\":
            return Command(" ") if token == "~" else token
        self.depth += 1
        if self.depth > DEPTH:
            raise TexError(f"it is nested more than {DEPTH} deep")
        node = self.enclosed("}", "a { is never closed") if token == "{" else self.command(token[1:])
        self.depth -= 1
        return node

    def command(self, name: str) -> Node:
        name = name.strip() or " "
        if name in ("ce", "pu"):
            return self.chemistry(name)
        if name in known.SIGNATURES:
            read = [self.parameter(letter, f"\\{name}") for letter in known.SIGNATURES[name]]
            arguments = tuple(argument for argument in read if argument is not None)
            self.unprintable = name if name in known.UNPRINTABLE else self.unprintable
            if name not in known.REWRITES:
                return Command(name, arguments)
            nodes = _Reader(known.REWRITES[name], arguments).row()
            return nodes[0] if len(nodes) == 1 else nodes
        if name == "left":
            opener, inside = self.delimiter(r"\left"), self.enclosed(r"\right", r"\left has no \right")
            return Command(name, (opener, inside, self.delimiter(r"\right")))
        if name == "begin":
            return self.environment(self.word(r"\begin"))
        if name in known.STACKS:
            self.close("{", f"\\{name} lacks an argument")
            return Environment(known.STACKS[name], self.rows("}", "a { is never closed"))
        if name in known.CHARACTERS:
            return known.CHARACTERS[name]
        if name in known.UNREAD:
            raise _OnlyForAnki(f"\\{name}")
        raise TexError(f"\\{name} is not a known command")

    def chemistry(self, name: str) -> Node:
        source = self.word(f"\\{name}")
        if (tex := chemistry.equation(source) if name == "ce" else chemistry.quantity(source)) is None:
            raise _OnlyForAnki(f"this \\{name}")
        inner = _Reader(tex)
        inner.depth = self.depth
        nodes = inner.formula()
        self.unprintable = self.unprintable or inner.unprintable
        return nodes

    def parameter(self, letter: str, owner: str) -> Node | None:
        match letter:
            case "m":
                return self.argument(owner)
            case "o":
                return self.enclosed("]", "a [ is never closed") if self.peek() == "[" and self.take() else ()
            case "t":
                return self.text(owner)
            case "d":
                return self.delimiter(owner)
            case "g":
                return self.row()
            case "w":
                self.word(owner)
            case "l" if not self.skip(_LENGTH):
                raise TexError(f"{owner} lacks a length")
            case "r" | "*":
                self.skip(_OPTION if letter == "r" else _STAR)
        return None

    def delimiter(self, owner: str) -> Node:
        node = self.atom() if self.peek() not in (*_ENDS, "{") else ""
        node = {"<": Command("langle"), ">": Command("rangle")}.get(node, node) if isinstance(node, str) else node
        if (known.SYMBOLS.get(node.name) if isinstance(node, Command) else node) not in known.DELIMITERS:
            raise TexError(f"{owner} needs a bracket after it, such as ( or \\{{, or a full stop for none")
        return node

    def word(self, owner: str) -> str:
        """An argument as it was typed."""
        if (token := self.take()) != "{":
            if token in _ENDS:
                raise TexError(f"{owner} lacks an argument")
            return token
        start, depth = self.at, 1
        while depth:
            if not (token := self.take()):
                raise TexError("a { is never closed")
            depth += {"{": 1, "}": -1}.get(token, 0)
        return self.tex[start : self.at - 1]

    def text(self, owner: str) -> Node:
        """Words and the maths among them. As in Anki, a command here is only its characters."""
        if self.filled and self.tex.startswith("{#1}", self.at):  # the text of a rewrite is read already
            self.at += len("{#1}")
            return self.filled[0]
        inner, nodes, words = _Reader(self.word(owner)), list[Node](), ""
        inner.depth = self.depth
        while token := inner.skip(_IN_TEXT):
            if token in ("$", r"\("):
                closer = "$" if token == "$" else r"\)"
                nodes += (Words(words), inner.enclosed(closer, f"a {token} inside {owner} is never closed"))
                words = ""
            else:
                words += " " if token.isspace() or token in ("~", r"\,", r"\;", r"\:") else token[-1]
        self.unprintable = self.unprintable or inner.unprintable
        return (*nodes, Words(words))

    def environment(self, name: str) -> Environment:
        if name in known.UNREAD_ENVIRONMENTS:
            raise _OnlyForAnki(f"{{{name}}}")
        if name not in known.ENVIRONMENTS:
            raise TexError(f"{{{name}}} is not a known environment")
        if name.endswith(("matrix*", "array", "aligned", "gathered")):
            self.skip(re.compile(r"\[[tbclr]\]"))
        counted = name in ("array", "subarray") or name.startswith(("alignat", "alignedat"))
        columns = re.sub(r"\{[^{}]*\}|[^lcr|]", "", self.word(f"\\begin{{{name}}}")) if counted else ""
        missing = f"\\begin{{{name}}} has no \\end{{{name}}}"
        rows = self.rows(r"\end", missing)
        if self.word(r"\end") != name:
            raise TexError(missing)
        return Environment(known.ENVIRONMENTS[name], rows, columns)

    def rows(self, closer: str, missing: str) -> tuple[tuple[Group, ...], ...]:
        rows = [[self.row()]]
        while (token := self.peek()) == "&" or token in _BREAKS:
            self.take()
            if token != "&":
                self.skip(_ROW_GAP)
                rows.append([])
            rows[-1].append(self.row())
        self.close(closer, missing)
        return tuple(map(tuple, rows[:-1] if rows[1:] and rows[-1] == [()] else rows))
