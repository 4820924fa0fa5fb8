"""Which way a paragraph runs. Its first letter is a poor guide, since Persian may start with "CPU"."""

import re

from flashquiz.question.blocks import Block, Blocks, Text, leaves

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]")
_WORD = re.compile(r"(?![a-z]\))[^\W\d_]\S*")  # not the letter of a choice


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def direction(node: Text | Block | Blocks) -> str:
    """That of most of its words, as rtl or ltr. Code and maths have no say."""
    words = [word for leaf in leaves(node) if isinstance(leaf, str) for word in _WORD.findall(leaf)]
    backwards = [bool(_RIGHT_TO_LEFT.match(word)) for word in words]
    # A sentence that starts from the right only quotes other scripts, however long their terms are.
    is_backwards = any(backwards) and sum(backwards) >= len(words) * (0.25 if backwards[0] else 0.5)
    return "rtl" if is_backwards else "ltr"
