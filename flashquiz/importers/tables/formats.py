"""A number or a date as Excel's format shows it: 0.25 as 25%, and 7 as 007."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from flashquiz.question.rounding import in_units

_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')
_PIECE = re.compile(
    r"""(?xi) "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^\]-]*)[^\]]*\] | \[(?P<elapsed>h+|m+|s+)\]
    | \[[^\]]*\] | [_*]. | (?P<clock>AM/PM|y+|m+|d+|h+|s+)(?<!general)
    | (?P<fraction>(?:[#0]+(?:\\?\ |"\ "))?[?#0]+/(?:[?#0]+|[1-9]\d*))
    | (?P<digits>general|@|[#0?.][#0?.,]*(?:E[+-]0+)?) | (?P<other>.)"""
)
_OF_THE_READER = ("mm-dd-yy", "m/d/yy", "m/d/yy h:mm")  # shown in the order of whoever opens the file


def as_shown(value: object, form: Callable[[], str | None]) -> str:
    """`form` gives the cell's format, which most cells have no need of."""
    match value:
        case None | str():
            return value or ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, form() or "General")
        case datetime():
            return _moment(value, form() or "")
        case time():
            return _moment(datetime.combine(date(1899, 12, 31), value), form() or "")
        case timedelta():
            return _moment(datetime(1899, 12, 31) + value, form() or "")
    return str(value)


def _number(value: float, form: str) -> str:
    sections = _SECTION.findall(form)[::2] or [form]
    chosen = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    pieces = list(_PIECE.finditer(sections[chosen]))
    size = abs(value) * 100 ** sum(piece["other"] == "%" for piece in pieces)
    numeric = [piece for piece in pieces if piece["digits"] or piece["fraction"]]
    if len(numeric) > 1 or "[<" in form or "[>" in form or "[=" in form:  # such as a telephone number's
        return _digits(value, "general") if len(numeric) != 2 or chosen != 2 else "0"
    shown = "".join(_piece_of(size, piece) for piece in pieces).strip()
    return f"-{shown}" if value < 0 and not chosen else shown


def _piece_of(size: float, piece: re.Match[str]) -> str:
    if piece["digits"]:
        return _digits(size, piece["digits"])
    return _fraction(size, piece[0]) if piece["fraction"] else _literal(piece)


def _digits(size: float, form: str) -> str:
    if form.lower() in ("general", "@"):
        return f"{size:.15g}".upper()
    form, _, exponent = form.upper().partition("E")
    whole, _, decimals = form.rstrip(",").partition(".")
    if exponent:
        return f"{size:.{len(decimals)}E}"
    units = in_units(size / 1000 ** (len(form) - len(form.rstrip(","))), len(decimals))
    before, after = divmod(units, 10 ** len(decimals))
    start = f"{before:,}" if "," in whole else str(before or "").rjust(whole.count("0"), "0")
    end = f"{after:0{len(decimals)}}".rstrip("0").ljust(decimals.count("0"), "0")
    return f"{start}.{end}" if end else start


def _fraction(size: float, form: str) -> str:
    above, _, below = form.partition("/")
    is_mixed = " " in above
    whole, rest = divmod(size, 1) if is_mixed else (0, size)
    if below.isdigit() and int(below):
        top, bottom = round(rest * int(below)), int(below)
    else:
        top, bottom = Fraction(rest).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    if is_mixed and top in (0, bottom):
        return str(int(whole) + bool(top))
    return f"{int(whole) or ''} {top}/{bottom}"


def _moment(when: datetime, form: str) -> str:
    when = (when + timedelta(milliseconds=500)).replace(microsecond=0)
    if form.lower() in _OF_THE_READER or not form:
        return when.isoformat(" ", "minutes").removesuffix(" 00:00")
    pieces = list(_PIECE.finditer(_SECTION.findall(form)[0]))
    codes = [
        "",
        *((piece["clock"] or piece["elapsed"]).lower() for piece in pieces if piece["clock"] or piece["elapsed"]),
        "",
    ]
    shown, at = [], 0
    for piece in pieces:
        if not (piece["clock"] or piece["elapsed"]):
            shown.append(_literal(piece))
            continue
        at += 1
        code = codes[at]
        is_minutes = code[0] == "m" and len(code) < 3 and (codes[at - 1][:1] == "h" or codes[at + 1][:1] == "s")
        if piece["elapsed"]:
            seconds = (when - datetime(1899, 12, 31)).total_seconds()
            shown.append(f"{int(seconds // {'h': 3600, 'm': 60, 's': 1}[code[0]]):0{len(code)}}")
        else:
            shown.append(_part_of(when, code, is_minutes=is_minutes, has_noon="am/pm" in codes))
    return "".join(shown).strip()


def _part_of(when: datetime, code: str, *, is_minutes: bool, has_noon: bool) -> str:
    named = {"am/pm": "%p", "y": "%y", "yy": "%y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    if code[:4] in named or code in named:
        return when.strftime(named.get(code) or named[code[:4]])
    hour = (when.hour - 1) % 12 + 1 if has_noon else when.hour
    number = {
        "y": when.year,
        "m": when.minute if is_minutes else when.month,
        "d": when.day,
        "h": hour,
        "s": when.second,
    }
    return f"{number[code[0]]:0{len(code)}}"


def _literal(piece: re.Match[str]) -> str:
    return piece["quoted"] or piece["escaped"] or piece["currency"] or piece["other"] or piece["digits"] or ""
