"""A built-in prompt is plain text, which suits a terminal. In print its maths is maths, and its data is set off."""

import re

from flashquiz.deck.cards import Card
from flashquiz.export.paper.tables import narrowed
from flashquiz.question.blocks import Block, Blocks, Math, Paragraph, Quote, Text

_DATA_LINE = re.compile(r"[\w-]{1,20}(?:: | → | = )")
_MATHS = re.compile(
    r"""(?<![\w"])(
        [PSC]\([^()\n]{1,60}\)                          # P(cat | the)
        | (?:tf|idf|h)\ =\ [^\n,"]+?(?=\ and\ |[.,](?:\s|$))  # a convention
        | [A-Za-z]\ =\ −?\d+(?:[./]\d+)?(?![\w\[])      # V = 8
        | √\w\b
        | log[₀-₉]+
    )""",
    re.VERBOSE,
)
_PIECE = re.compile(r"(?P<base>[₀-₉]+)|√(?P<root>\w)|(?P<words>[\w<\"](?:[A-Za-z<>\"'/ -]*[A-Za-z>\"])?)|.")
_SAFE = re.compile(r"[A-Za-z0-9₀-₉ <>\"'/()|,.+=√−×-]+")
_SIGNS = {"|": r"\mid ", "−": "-", "×": r"\times "}
_FUNCTIONS = ("log", "ln", "tanh", "max")


def for_print(card: Card, prompt: Blocks) -> Blocks:
    return narrowed(tuple(map(_block, prompt)) if card.kind else prompt)


def _block(block: Block) -> Block:
    if not (isinstance(block, Paragraph) and isinstance(text := block.text, str)):
        return block
    lines = text.split("\n")
    if re.fullmatch(r'"[^"]*"', text) or (lines[1:] and all(map(_DATA_LINE.match, lines))):
        return Quote((block,))
    pieces: list[Text] = [
        Math(_PIECE.sub(_tex, piece)) if at % 2 and _SAFE.fullmatch(piece) else piece
        for at, piece in enumerate(_MATHS.split(text))
    ]
    return Paragraph(tuple(filter(None, pieces))) if pieces[1:] else block


def _tex(piece: re.Match[str]) -> str:
    if base := piece["base"]:
        return f"_{{{''.join(str(ord(digit) - ord('₀')) for digit in base)}}}"
    if root := piece["root"]:
        return rf"\sqrt{{{root}}}"
    if (words := piece["words"]) is None:
        return _SIGNS.get(piece[0], piece[0])
    if words in _FUNCTIONS:
        return rf"\{words} "
    if words in ("Hx", "N/df"):
        return words.replace("df", r"\text{df}")
    quoted = re.sub('"(.*?)"', r"“\1”", words)
    return words if len(words) == 1 else rf"\text{{{quoted}}}"
