"""The unit that a reply may repeat. Nothing is converted: another unit is asked again."""

import re
import unicodedata

from flashquiz.errors import InputError

_CURRENCIES = "$£€"
_TRAILING = re.compile(r"(?:[^\W\d]|[%°])[^()]*$")  # letters that open no function's brackets
_NOT_A_UNIT = re.compile(r"(?i)(?<=[\d.])e(?=[-+−]?\d)|\b(?:pi|e)\b|(?<=[\d ])x(?= *\d)|[⁰¹²³⁴-⁹]|^.*[=≈]")


def without_unit(text: str, unit: str) -> str:
    if not unit:
        return text
    text = re.sub(r"(?i)per ?cent$", "%", text.strip()) if unit == "%" else text.strip()
    for at in range(max(0, len(text) - 4 * len(unit) - 2), len(text)):
        if _folded(text[at:]) == _folded(unit):
            text = text[:at]
            break
    has_other_currency = any(sign in text and sign != unit for sign in _CURRENCIES)
    if has_other_currency or _TRAILING.search(_NOT_A_UNIT.sub("", text)):
        raise InputError(f"Give it in {unit}, as a number with that unit or with none.")
    return text


def _folded(unit: str) -> str:
    """m/s², m/s^2 and m / s2 are alike. Case is kept, since mW is not MW."""
    unit = unicodedata.normalize("NFKC", unit).replace("−", "-").replace("ohms", "Ω").replace("ohm", "Ω")
    return re.sub(r"[\s^*·⋅]", "", unit).replace("μ", "u")
