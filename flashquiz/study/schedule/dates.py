"""Reading the date of an exam."""

import re
from contextlib import suppress
from datetime import date, datetime

from flashquiz.errors import InputError

_FORMS = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_LEAP_CYCLE = 9  # years, in which any day comes round


def read_date(typed: str, today: date) -> date:
    """With no year it is the next such day. 05/06 is refused, because countries read it in two ways."""
    text = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[,.]", " ", typed.lower()).split())
    text = re.sub(r"\bsept\b", "sep", text)
    if found := _parsed(text):
        return found
    for year in range(today.year, today.year + _LEAP_CYCLE):
        if (found := _parsed(f"{text} {year}")) and found >= today:
            return found
    raise InputError(f'"{typed}" is not a date. Write it like 25 Jan or 2027-05-14, or none to clear it.')


def _parsed(text: str) -> date | None:
    for form in _FORMS:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    return None
