"""Maths between delimiters that a deck does not know."""

import re

from flashquiz.question import spans

_OTHER = re.compile(
    rf"""(?=[\\`$\[]|^) (?:
        \[\$\] (?P<anki> (?:(?!\[/?\$\]).)*+ ) \[/\$\]
      | \[\$\$\] (?P<anki_display> (?:(?!\[/?\$\$\]).)*+ ) \[/\$\$\]
      | \[latex\] (?P<latex> (?:(?!\[/?latex\]).)*+ ) \[/latex\]
      | \\\\\( (?P<doubled> (?:(?!\\\\[()]).)++ ) \\\\\)
      | \\\\\[ (?P<doubled_display> (?:(?!\\\\[\[\]]).)++ ) \\\\\]
      | {spans.SPAN_PATTERN} )""",
    spans.FLAGS,
)


def with_known_delimiters(text: str) -> str:
    return _OTHER.sub(_rewritten, text) if "[/" in text or "\\\\" in text else text


def _rewritten(match: re.Match[str]) -> str:
    group = match.lastgroup or ""
    if not group.startswith(("anki", "latex", "doubled")):
        return match[0]
    tex = match[group].strip()
    if group.startswith("doubled") and "\\" not in tex.replace("\\\\", ""):
        tex = tex.replace("\\\\", "\\")  # its commands were doubled too
    if not tex or (group == "latex" and re.search(r"\$|\\[(\[]", tex)):  # prose with maths in it
        return tex
    tex += " " if tex.endswith("\\") else ""
    return rf"\({tex}\)" if group in ("anki", "doubled") else rf"\[{tex}\]"
