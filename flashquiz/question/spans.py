"""Finding the code and maths in an author's text. Nothing else may be read inside them."""

import re
from collections.abc import Callable, Iterator

# A formula between single dollars follows pandoc's rule, so that "$5 and $10" is none: no space inside
# either dollar, and no digit after the closing one. No branch can scan past the next start of its own kind.
SPAN_PATTERN = r"""
    (?P<fence> ^[ \t>]*+ (?: [-*+][ ] | \d{1,3}[.][ ] )? (?P<ticks> `{3,}+(?=[^`\n]*$) | ~{3,}+ )
               .*? (?: \n[ \t>]*+ (?P=ticks) [`~]*+ [ \t\r]*+$ | \Z ) )
  | (?<!`) (?P<run>`++) (?P<code> (?: [^`\n]++ | \n(?!\n) | (?!(?P=run)(?!`))`++ )++ ) (?P=run)
  | \$\$ (?P<display> (?: \\. | [^$\\] | \$(?!\$) )++ ) \$\$
  | \\\[ (?P<bracketed> (?: \\[^\[\]] | [^\\] )++ ) \\\]
  | \\\( (?P<parenthesised> (?: \\[^()] | [^\\] )++ ) \\\)
  | \$ (?!\s) (?P<inline> (?: \\. | [^$\\`\n] | \n(?!\n) )++ ) (?<!\s) \$ (?!\d)
  | (?P<escaped> \\[\\$`<&*!\]] )
"""
IMAGE_PATTERN = r"""
    !\[\[ (?P<embedded> [^\[\]|\n]++ ) (?:\|[^\[\]\n]*+)? \]\]
  | !\[ (?P<alt> [^\[\]\n]*+ ) \]\( (?P<target> (?: [^()\n] | \([^()\n]*+\) )++ ) \)
"""
SOUND_PATTERN = r"""
    \[sound: (?P<sound> [^\[\]\n]++ ) \]
  | \[ (?P<label> [^\[\]\n]*+ ) \]\( (?!(?i:https?)://)
    (?P<clip> [^()\n]{1,300}? [.] (?i:mp3|wav|og[ga]|opus|m4a|aac|flac) ) \)
"""
WEB = r"(?i:https?://|mailto:)"
LINK_PATTERN = rf"""(?P<link> \]\( {WEB} (?: [^\s()] | \([^\s()]*+\) )*+ (?:[ ]"[^"\n]*+")? \) )"""
FLAGS = re.VERBOSE | re.MULTILINE | re.DOTALL
_MAY_START = re.compile(r"[`~$\\]")
MATHS = ("display", "bracketed", "parenthesised", "inline")


def spans(text: str) -> Iterator[re.Match[str]]:
    """Each stretch of code or maths, with its delimiters."""
    return (match for match in re.finditer(SPAN_PATTERN, text, FLAGS) if match.lastgroup != "escaped")


def is_maths(span: re.Match[str]) -> bool:
    return span.lastgroup in MATHS


def replaced(text: str, replace: Callable[[re.Match[str]], str]) -> str:
    """The text with something else for each stretch of code or maths, and for each escaped character."""
    return re.sub(SPAN_PATTERN, replace, text, flags=FLAGS) if _MAY_START.search(text) else text


def masked(text: str) -> str:
    """The text with code and maths overwritten by letters, so that positions stay as they were."""
    return replaced(text, lambda span: "\n".join("x" * len(line) for line in span[0].split("\n")))


def replaced_outside(text: str, pattern: re.Pattern[str], replace: Callable[[str], str]) -> str:
    """The text with something else for each match that neither starts nor ends in code or maths."""
    pieces: list[str] = []
    position = 0
    for match in pattern.finditer(replaced(text, lambda span: "x" * len(span[0]))):
        pieces += text[position : match.start()], replace(text[match.start() : match.end()])
        position = match.end()
    return "".join(pieces) + text[position:]


def image_target(image: re.Match[str]) -> str:
    """Where an image is, without its title or the brackets round a name with spaces."""
    return re.sub(r' "[^"]*"$', "", (image["embedded"] or image["target"]).strip()).strip("<> ")
