"""Formulas and characters in the LaTeX that pdflatex, xelatex and GitHub all set."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from flashquiz.render import tex
from flashquiz.render.tex import Command, Environment, Node, Scripts, Words
from flashquiz.render.tex_commands import NAMES, SIGNATURES

# GitHub reads a backslash before punctuation as Markdown's own, and a bar ends a table's cell.
_SPELLED = {"{": r"\lbrace", "}": r"\rbrace", "|": r"\Vert", ",": "~", ":": "~", ";": "~", " ": "~", "!": ""}
_TYPED = {"−": "-", "*": r"\ast", "·": r"\cdot", "′": "{}'", "'": r"\prime", "Σ": r"\Sigma", "µ": r"\mu"}
_LOOKALIKES = {"☐": "□", "•": "∙", "⊥": "⟂", "∖": "\\", "✔": "✓", "✗": "×", "∆": "Δ", "\u2126": "Ω"}
_SPECIAL = {"^": r"\hat{~}", "`": r"\grave{~}", "~": r"\sim", "<": "{<}", ">": "{>}", "*": r"{\ast}"}
_IN_WORDS = re.compile(r"([\\{}$%&#_^~`|<>*])")
_IN_TEX_FONTS = re.compile("[\0-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”„…†‡•‰€™]")
_SCRIPTS = {"<sub>": "textsubscript", "<super>": "textsuperscript"}


@lru_cache(maxsize=4096)
def to_latex(formula: str, *, in_table: bool = False) -> str:
    """The formula, rewritten from its tree on one line. Raises TexError."""
    written = _bare(tex.parse(formula))
    if in_table:
        written = re.sub(r"(?<=\\begin\{array\})\{[lcr|]+\}", lambda it: it[0].replace("|", ""), written)
        written = written.replace("|", r"\vert ")
    # No space may touch the closing dollar, and GitHub strikes out what lies between tildes.
    return written.strip(" ~").replace("~", "\\ ") or "{}"


def stand_in(character: str) -> str | None:
    """LaTeX that prints a character of running text: itself if the default fonts have it, or None."""
    if _IN_TEX_FONTS.match(character):
        return character
    if character == "′":  # as maths, it sends xelatex round in a circle
        return r"\textquotesingle{}"
    if unicodedata.category(character) == "Zs":
        return "~"
    form, *codes = unicodedata.decomposition(character).split() or [""]
    if form in _SCRIPTS:
        inner = [stand_in(chr(int(code, 16))) for code in codes]
        return f"\\{_SCRIPTS[form]}{{{''.join(filter(None, inner))}}}" if all(inner) else None
    return f"\\ensuremath{{{symbol}}}" if (symbol := _symbol(character)) else None


def _symbol(character: str) -> str | None:
    if character == "√":  # xelatex hangs \surd below the line
        return r"\sqrt{\vphantom{2}}"
    name = NAMES.get(_LOOKALIKES.get(character, character))
    return _TYPED.get(character) or (f"\\{name}" if name else None)


def _joined(pieces: Iterable[str]) -> str:
    written: list[str] = []
    for piece in filter(None, pieces):
        after_name = written and re.search(r"\\[a-zA-Z]+$", written[-1][-30:])
        written.append(f" {piece}" if after_name and piece[0].isalnum() else piece)
    return re.sub(" +", " ", "".join(written))


def _bare(node: Node) -> str:
    while isinstance(node, tuple) and len(node) == 1 and isinstance(node[0], tuple):
        node = node[0]
    return _joined(map(_latex, node)).strip() if isinstance(node, tuple) else _latex(node).strip()


def _latex(node: Node) -> str:
    match node:
        case str() if node in "=<>+":
            return f" {node} "
        case str() if node.isascii() and node.isprintable() and node not in "*'`\"":
            return node
        case str():
            return _symbol(node) or _words("text", node)
        case tuple():
            return f"{{{_bare(node)}}}"
        case Words():
            return _words("text", node.text)
        case Scripts(base, primes, below, above):
            scripts = [(mark, _bare(it)) for mark, it in (("_", below), ("^", above)) if it is not None]
            written = "".join(mark + (it if len(it) == 1 and it.isalnum() else f"{{{it}}}") for mark, it in scripts)
            primed = f"{{{_bare(base)}{chr(39) * primes}}}" if primes and below and above else ""
            start = _latex(base).strip() or "{}"
            return (primed or start + "'" * primes) + written
        case Environment():
            return _environment(node)
        case Command():
            return _command(node.name, node.arguments)


def _command(name: str, arguments: tuple[Node, ...]) -> str:
    signature = SIGNATURES.get(name)
    if name == "left" and isinstance(arguments[1], tuple):
        opener, inside, closer = arguments[0], arguments[1], arguments[2]
        return _joined([r"\left", _latex(opener), *map(_between, inside), r"\right", _latex(closer)])
    if name == "middle":  # LaTeX allows it only directly between \left and \right
        return _bare(arguments)
    if name.startswith("operatorname"):  # which GitHub refuses
        return rf"\mathop{{\mathrm{{{_bare(arguments[0])}}}}}" + ("" if name.endswith("*") else r"\nolimits")
    if signature == "t" and isinstance(arguments[0], tuple):
        written = [_words(name, it.text) if isinstance(it, Words) else _latex(it) for it in arguments[0]]
        return _joined(written) or "{}"
    if signature == "g":
        return f"{{\\{name} {_bare(arguments[0])}}}"
    if signature == "d" or (name == "not" and not isinstance(arguments[0], tuple)):
        return _joined([f"\\{name}", _bare(arguments[0])])
    written = [f"{{{_bare(argument)}}}" for argument in arguments]
    if signature == "om":
        written[0] = "" if not arguments[0] else f"[{written[0] if ']' in written[0] else written[0][1:-1]}]"
    return _SPELLED.get(name, f"\\{name}") + "".join(written)


def _between(node: Node) -> str:
    is_middle = isinstance(node, Command) and node.name == "middle"
    return (r"\middle" if is_middle else "") + _latex(node)


def _words(font: str, text: str) -> str:
    """Text in a formula. TeX's special characters are set as symbols, which need no text-mode commands."""
    parts = _IN_WORDS.split("".join(filter(str.isprintable, text)))
    pieces = [
        _SPECIAL.get(part) or _command(NAMES[part], ()) if at % 2 else f"\\{font}{{{part}}}"
        for at, part in enumerate(parts)
        if part
    ]
    return f"{{{_joined(pieces)}}}" if len(pieces) > 1 else "".join(pieces)


def _environment(node: Environment) -> str:
    name, width = node.name, max(map(len, node.rows))
    between = "~" if name in ("gathered", "substack") else " & "
    rows = (between.join(map(_bare, row)) for row in node.rows)
    body = r" \\ ".join("{}" + row if row.startswith("[") else row for row in rows)
    if name == "substack":
        return rf"\substack{{{body}}}"
    if name == "rcases" or (name == "cases" and width > 2):
        array = rf"\begin{{array}}{{{'l' * width}}} {body} \end{{array}}"
        return rf"\left.{array}\right\rbrace" if name == "rcases" else rf"\left\lbrace{array}\right."
    columns = node.columns + "c" * (width - len(node.columns.replace("|", "")))
    return rf"\begin{{{name}}}{f'{{{columns}}}' if name == 'array' else ''} {body} \end{{{name}}}"


def literal(text: str) -> str:
    """Text that LaTeX prints as it is."""
    names = {"\\": "backslash", "^": "asciicircum", "~": "asciitilde", "`": "asciigrave"}
    return re.sub(r"[\\^~`{}$%&#_]", lambda it: rf"\text{names[it[0]]}{{}}" if it[0] in names else rf"\{it[0]}", text)
