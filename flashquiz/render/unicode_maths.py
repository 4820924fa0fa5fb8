"""TeX as one line of Unicode, with the brackets that a line needs and a stacked formula does not."""

import re
import unicodedata
from functools import lru_cache

from flashquiz.render import tex_commands as known
from flashquiz.render.characters import ACCENTS, SUBSCRIPTS, SUPERSCRIPTS
from flashquiz.render.tex import Command, Environment, Node, Scripts, TexError, Words, parse

# Terminal fonts draw these better than the symbols that paper uses.
_SYMBOLS = known.SYMBOLS | {"cdot": "·", "cdots": "…", "top": "T", "intercal": "T", "implies": "⇒", "iff": "⇔"}
_SPACES = (",", ":", ";", " ", "quad", "qquad")
_STYLES = r"math(rm|bf|it|tt|sf|cal|frak|bin|rel)|boldsymbol|text(bf|it|sf|tt)?|\w+style|middle|[bB]igg?"
_FENCES = dict.fromkeys(("pmatrix", "bmatrix", "matrix", "array"), "[]") | {"vmatrix": "||", "cases": "{}"}
_RELATIONS = frozenset("=≈≠≡≤≥<>≪≫∝∼∈∉⊂⊆→←↦⇒⇔")
_SPACED = _RELATIONS | frozenset("×·÷∩∪∧∨∣")
_SIGNS = frozenset("+−±")
_LOOSER = _RELATIONS | _SIGNS | {"", "×", "·", ",", ";", "\n"}  # a bare a/b can stand beside these


class _Quotient(str):
    """An atom that needs brackets beside another factor."""


class _Operator(str):
    """An atom such as log or a sum, which must not run into what it applies to."""


@lru_cache(maxsize=4096)
def to_unicode(tex: str) -> str:
    """The formula, or its source if any of it cannot go on one line: a guess could change its meaning."""
    try:
        return _line(parse(tex)).replace("∣", "|")
    except TexError:
        return tex


def _line(node: Node) -> str:
    return _joined(_atoms(node))


def _atoms(node: Node) -> list[str]:
    """The pieces that are spaced and bracketed as wholes."""
    match node:
        case str():
            return [{"-": "−"}.get(node, node)]
        case Words(text):
            return [text] if text else []
        case Scripts(base, primes, below, above):
            *before, last = _atoms(base) or [""]
            for mark, script in (("^", "′" * primes or None), ("_", below), ("^", above)):
                last = last if script is None else _scripted(last, mark, _atoms(script))
            return [*before, last]
        case Command(name, arguments):
            return _command(name, arguments)
        case Environment(name, rows):
            cells = [[_line(cell).strip(",") for cell in row] for row in rows]
            if name in _FENCES:
                return ["; ".join(map(", ".join, cells)).join(_FENCES[name])]
            if name not in ("aligned", "gathered"):
                raise TexError(name)
            return ["\n".join(" ".join(row).strip() for row in cells)]
    atoms: list[str] = []
    for atom in (atom for child in node for atom in _atoms(child)):
        if atoms and re.fullmatch(r"[\d.]+", atoms[-1]) and type(atom) is str and atom[:1] in "0123456789.":
            atoms[-1] += atom  # the digits of one number
        else:
            atoms.append(atom)
    return atoms


def _command(name: str, arguments: tuple[Node, ...]) -> list[str]:
    parts = list(map(_atoms, arguments))
    inside = _joined(parts[-1]) if parts else ""
    accent = name.removeprefix("wide").replace("overline", "bar")
    if name in _SYMBOLS:
        return [_Operator(_SYMBOLS[name]) if _SYMBOLS[name] in "∑∏∫" else _SYMBOLS[name]]
    if name in known.OPERATORS or name in ("operatorname", "operatorname*", "mathop"):
        return [_Operator("".join(parts[0]).replace("−", "-") if parts else name)]
    if name in (*_SPACES, "!"):
        return [] if name == "!" else [" "]
    if name == "left":
        return [atom for at, part in enumerate(parts) for atom in part if at == 1 or atom != "."]
    if name in ("frac", "dfrac", "tfrac"):
        return [_Quotient("/".join(map(_factor, parts)))]
    if name in ("binom", "dbinom"):
        return [f"C({_joined(parts[0])}, {inside})"]
    if name == "sqrt" and parts[0]:
        return [_Quotient(f"{_factor(parts[1])}^(1/{_factor(parts[0])})")]
    if name == "sqrt":
        return [_Operator("√" + (inside if re.fullmatch(r"[\d.]+|[a-zA-Z]", inside) else f"({inside})"))]
    if name == "boxed":
        return [f"[{inside}]"]
    if accent in ACCENTS:
        return [inside + ACCENTS[accent] if len(inside) == 1 else f"{accent}({inside})"]
    if name == "mathbb":
        return [inside.translate(str.maketrans("CNQRZ", "ℂℕℚℝℤ"))]
    if name == "not" and len(negated := unicodedata.normalize("NFC", inside + "\u0338")) == 1:
        return [negated]
    if re.fullmatch(_STYLES, name):
        return [inside] if "".join(parts[0]).isalpha() else parts[0]
    raise TexError(name)


def _scripted(base: str, mark: str, script: list[str]) -> str:
    text = _joined(script)
    tight, small = text.replace(" ", ""), SUPERSCRIPTS if mark == "^" else SUBSCRIPTS
    if isinstance(base, _Quotient) or base.startswith("√"):
        base = f"({base})"
    if not tight.strip("′*∗"):
        text = base + tight
    elif all(character in small for character in tight):
        text = base + "".join(map(small.__getitem__, tight))
    else:
        text = base + mark + (text if len(text) == 1 else f"({re.sub(' ([+−=]) ', lambda sign: sign[1], text)})")
    return _Operator(text) if isinstance(base, _Operator) else text


def _factor(atoms: list[str]) -> str:
    """The atoms as one side of a division."""
    text, solid = _joined(atoms), [atom for atom in atoms if atom != " "]
    if len(solid) == 1 and not isinstance(solid[0], _Quotient) and " " not in re.sub(r"\(.*\)", "", text):
        return text
    # P(B) is one thing, but n(n − 1) is a product.
    called = solid[1:2] == ["("] and (len(solid[0]) > 1 or not {"+", "−"} & set(solid)) and text[0].isalpha()
    return text if _is_enclosed(solid[1:] if called else solid) else f"({text})"


def _is_enclosed(atoms: list[str]) -> bool:
    if len(atoms) > 2 and atoms[0] == atoms[-1] and atoms[0] in ("|", "‖"):
        return atoms.count(atoms[0]) == 2
    depth = 0
    for at, atom in enumerate(atoms, 1):
        depth += 1 if atom == "(" else -1 if atom.startswith(")") else 0
        if depth == 0:
            return at == len(atoms) > 1
    return False


def _joined(atoms: list[str]) -> str:
    solid = ["", *(atom for atom in atoms if atom != " "), ""]
    pieces, at = [], 0
    for atom in atoms:
        if atom != " ":
            at += 1
            atom = _beside(atom, solid[at - 1], solid[at + 1])
        pieces.append(atom)
    return re.sub(r"(?<=[(\[\n]) | (?=[)\],\n])", "", re.sub(" +", " ", "".join(pieces))).strip()


def _beside(atom: str, before: str, after: str) -> str:
    """The atom, with the brackets or spaces that its neighbours call for."""
    if isinstance(atom, _Quotient):
        bare = (before in _LOOSER or before in "([") and (after in _LOOSER or after[0] in ")].")
        return atom if bare else f"({atom})"
    if atom in _SPACED or (atom in _SIGNS and not (before in _LOOSER | _SPACED or before in "([{/")):
        return f" {atom} "
    if atom in (",", ";"):
        return atom if before.isdigit() and re.fullmatch(r"\d{3}", after) else f"{atom} "  # but not in 1,000
    runs_on = (after[:1].isalnum() and not isinstance(after, _Quotient)) or isinstance(after, _Operator)
    if isinstance(atom, _Operator):
        return (" " if before[-1:].isalnum() else "") + atom + (" " if runs_on else "")
    return f"{atom} " if runs_on and atom[-2:-1] in ("^", "_") else atom
