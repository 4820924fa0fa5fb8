"""Characters that stand for something else while a text passes through a parser or a renderer.

Unicode sets U+FDD0 to U+FDEF aside for this, and decks and notes that hold one are refused or cleaned.
"""

RESERVED = "\ufdd0-\ufdef"  # as a range in a pattern

# A card's Markdown
BLANK = "\ufdd0"  # the gap of a cloze, as it is asked
LIFTED = "\ufdd1"  # maths, code or an image, whose number follows
# The start of a gap has its number. The semicolons let emphasis start or end there.
GAP_START, GAP_HINT, GAP_END = "\ufde0{};", ";\ufde1", ";\ufde2"

FIGURE = "\ufdd9"  # a recipe's plot or table, whose number follows

# Notes that are being imported
BACKTICK, TILDE = "\ufdd2", "\ufdd3"
HELD = "\ufdd4"  # a stretch that is kept as it is
STAR, OURS, INDENT, PIPE = "\ufdd5", "\ufdd6", "\ufdd7", "\ufdd8"

# The terminal
CURSOR = "\ufde3"

_FIRST_NUMBER = 0xF0000  # of a plane for private use


def numbered(number: int) -> str:
    return chr(_FIRST_NUMBER + number)


def number_of(character: str) -> int:
    return ord(character) - _FIRST_NUMBER
