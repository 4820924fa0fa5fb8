"""What mhchem's \\ce and \\pu mean, as ordinary TeX. Anki sets them itself, and the other outputs need this."""

import re

_ARROWS = {
    "->": "xrightarrow", "<-": "xleftarrow", "<->": "xleftrightarrow", "<=>": "xrightleftharpoons",
    "→": "xrightarrow", "⇌": "xrightleftharpoons",
}  # fmt: skip
_SIGNS = {"+": "+", "=": "=", "^": r"\uparrow", "v": r"\downarrow", "*": r"\cdot", "-": "-"}
_BONDS = {"-": "{-}", "=": "{=}", "#": r"{\equiv}", "*": r"{\cdot}", ".": r"{\cdot}", "·": r"{\cdot}"}

_PART = re.compile(
    r"(?P<arrow><=>|<->|->|<-|→|⇌)(?:\[(?P<above>[^\]]*)\](?:\[(?P<below>[^\]]*)\])?)?|\$[^$]*\$|(?:(?!->)\S)+"
)
_AMOUNT = re.compile(r"\d+/\d+|\d+(?:\.\d+)?|[nx](?=[A-Z(])")
_PIECE = re.compile(
    r"""(?P<name>[A-Za-z]+) | (?P<count>\d+) | \^(?P<above>\{[^{}]*\}|\d*[+-]|\d+) | _(?P<below>\{[^{}]*\}|\d+|[a-z])
      | (?P<charge>[+-])(?=$|[)\]]|\([a-z]+\)) | (?P<bond>[-=\#*.·]) | (?P<kept>\\[a-zA-Z]+|[()\[\],'/])""",
    re.VERBOSE,
)
# A bare number is a power only straight after a unit.
_QUANTITY = re.compile(r"\s*(-?[\d.]++)?(?:[eE](-?\d++))?\s*((?:[A-Za-z/ .*]|(?:\^|(?<=[A-Za-z]))-?\d++|\^\{-?\d+\})*)")


def equation(source: str) -> str | None:
    """None if it has anything that we would have to guess at."""
    parts = []
    for part in _PART.finditer(source):
        if part["arrow"]:
            above, below = (equation(part[side] or "") for side in ("above", "below"))
            tex = None if above is None or below is None else rf"\{_ARROWS[part['arrow']]}[{below}]{{{above}}}"
        else:
            tex = part[0][1:-1] if part[0][0] == "$" == part[0][-1] else _SIGNS.get(part[0]) or _formula(part[0])
        if tex is None:
            return None
        parts.append(tex)
    return " ".join(parts).replace("} \\mathrm", "}\\,\\mathrm")


def quantity(source: str) -> str | None:
    """Such as 1.2e3 kJ mol-1."""
    found = _QUANTITY.fullmatch(source)
    if not found:
        return None
    units = re.sub(r"\^?\{?(-?\d+)\}?", r"^{\1}", found[3].strip())
    units = re.sub("[.*]", r"\\cdot ", units.replace(" ", r"\,"))
    power = rf"\times10^{{{found[2]}}}" if found[2] else ""
    return rf"{found[1] or ''}{power}\,\mathrm{{{units}}}"


def _formula(text: str) -> str | None:
    tex, at, may_count = "", 0, True
    while at < len(text):
        if may_count and (amount := _AMOUNT.match(text, at)):
            above, _, below = amount[0].partition("/")
            tex += rf"\tfrac{{{above}}}{{{below}}}\," if below else rf"{above}\,"
            at, may_count = amount.end(), False
            continue
        if not (piece := _PIECE.match(text, at)):
            return None
        kind, value = piece.lastgroup or "", piece[piece.lastgroup or 0].strip("{}")
        is_isotope = kind == "below" and re.fullmatch(r"(.*\\,)?\{\}\^\{\\mathrm\{\d+\}\}", tex)
        tex += {
            "name": rf"\mathrm{{{value}}}",
            "count": f"{{}}_{{{value}}}",
            "below": f"{'' if is_isotope else '{}'}_{{{value}}}",
            "above": rf"{{}}^{{\mathrm{{{value}}}}}",
            "charge": f"{{}}^{{{value}}}",
            "bond": _BONDS.get(value, ""),
            "kept": f"{value} ",
        }[kind]
        at, may_count = piece.end(), value in ("*", ".", "·")
    return tex
