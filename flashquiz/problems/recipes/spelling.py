"""How a recipe's values are written."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from flashquiz.question.rounding import LARGEST_DECIMAL, PLACES, Rounded, as_step, exact

LONGEST = 60  # characters of one value, in a message


def is_tidy(value: object) -> bool:
    """Whether it is best written exactly: as a short decimal, or as a fraction that a person would use."""
    if not isinstance(value, Fraction) or abs(value) >= LARGEST_DECIMAL:
        return False
    return 10**6 % value.denominator == 0 or (value.denominator < 10**5 and abs(value.numerator) < 10**5)


def spelt(value: Any) -> str:
    """In ASCII, as an expression would have it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(spelt, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{name}: {spelt(each)}' for name, each in value.items())}}}"
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Fraction) and (is_tidy(value) or not 1e-300 < abs(value) < 1e300):
        return exact(value).replace("−", "-")
    return str(value if isinstance(value, Rounded) else as_step(float(value), PLACES + 1)).replace("−", "-")


def listed_values(values: Mapping[str, Any]) -> str:
    texts = {name: spelt(value) for name, value in values.items()}
    return ", ".join(f"{name} = {text[:LONGEST]}{'...' if text[LONGEST:] else ''}" for name, text in texts.items())
