"""Characters on a terminal: how wide they are, and what to show where one cannot be sent."""

import re
import unicodedata

from wcwidth import wcswidth

SUPERSCRIPTS = dict(zip("0123456789+−=()inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵀ", strict=True))
SUBSCRIPTS = dict(zip("0123456789+−=()ijkmnt", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₜ", strict=True))
ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307", "vec": "\u20d7"}

_PAIRS = """− - ‐ - – - — -- × * · * ⋅ * ∗ * ÷ / ⁄ / ≈ ~ ∼ ~ ≠ != ≤ <= ≥ >= ± +/- → -> ← <- ↔ <-> ⇒ => ⇔ <=>
    … ... ⋯ ... ‘ ' ’ ' “ " ” " ′ ' ∣ | ‖ || ⟨ < ⟩ > √ sqrt ∑ sum ∏ product ∫ integral ∞ infinity ∩ and ∪ or
    ∈ in ∝ proportional-to ✓ OK ✗ X • - ─ - │ | └ + ┤ + ┬ + █ # ▓ * ▒ + ░ . \ufffd \\ufffd"""
_ASCII = dict(zip(_PAIRS.split()[::2], _PAIRS.split()[1::2], strict=True))
_CONTROL = "[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
_RAISED, _LOWERED = "".join(SUPERSCRIPTS.values()), "".join(SUBSCRIPTS.values())
_FOREIGN = rf"(?s)[{_RAISED}]+|[{_LOWERED}]+|√(?:\d+(?:\.\d+)?|[a-zA-Z]+)|.[\u0300-\u036f\u20d7]|[^\0-~]"


def width(text: str) -> int:
    """The columns that the text takes up."""
    return wcswidth(re.sub("[\0-\x1f\x7f-\x9f]", " ", text))


def legible(text: str, encoding: str) -> str:
    """The text with no control characters, and with the same meaning in characters that the encoding has."""
    if not text.isprintable():
        text = re.sub(_CONTROL, "\ufffd", text.replace("\t", "    "))
    if _fits(text, encoding):
        return text
    return re.sub(_FOREIGN, lambda match: _replaced(match, encoding), unicodedata.normalize("NFC", text))


def _fits(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


def _replaced(match: re.Match[str], encoding: str) -> str:
    text = match[0]
    if _fits(text, encoding):
        return text
    start, end = match.span()
    before, after = match.string[max(0, start - 3) : start], match.string[end : end + 1]
    if text[0] in _RAISED + _LOWERED:
        script = unicodedata.normalize("NFKC", text).replace("−", "-")
        mark = "^" if text[0] in _RAISED else "" if before == "log" and script.isdigit() else "_"
        text = mark + (script if re.fullmatch(r"-?\d+|\w", script) else f"({script})")
        return f"{text} " if _runs_on(after) else text
    if text[0] == "√" and text[1:]:
        spelt = f"sqrt({text[1:]})"
    elif text[1:]:
        accent = next((name for name, mark in ACCENTS.items() if mark == text[1]), None)
        base = legible(text[0], encoding)
        spelt = f"{accent}({base})" if accent else base + _spelt(text[1])
    else:
        spelt = _spelt(text)
    # A name must not run into its neighbours: 2πr is "2 pi r".
    lead = spelt[0].isalnum() and before[-1:].isalnum() and _fits(before[-1], encoding)
    trails = spelt[-1].isalnum() and spelt[0] != "\\" and _runs_on(after)
    return f"{' ' if lead else ''}{spelt}{' ' if trails else ''}"


def _runs_on(following: str) -> bool:
    return (following.isalnum() or following in ("√", "∑", "∩", "∪")) and following not in _RAISED + _LOWERED


def _spelt(character: str) -> str:
    if character in _ASCII:
        return _ASCII[character]
    name = unicodedata.name(character, "")
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name.replace("LAMDA", "LAMBDA")):
        return greek[2].lower() if greek[1] == "SMALL" else greek[2].title()
    if character.isspace():
        return " "
    if name and not character.isalpha():
        return f"[{name.lower()}]"
    return character.encode("ascii", "backslashreplace").decode()
