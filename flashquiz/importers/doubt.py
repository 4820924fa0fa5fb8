"""Whether the guess at a file's form was wrong. It looks only at the result, so it holds for every form.

A guess is wrong if most of the file is in no card, if one card swallows it, or if markup is left in the cards.
"""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from flashquiz.importers.record import Reading, Record
from flashquiz.question import spans

FEWEST_LETTERS = 150  # to judge by; less can be seen whole in the report
LONGEST_CARD = 20  # lines, for one that is over half of its file
LONGEST_TERM = 400  # letters, for the average card of a glossary
MARKED_SHARE = 1 / 3  # of the cards


class Markup(NamedTuple):
    name: str
    marks: re.Pattern[str]
    advice: str  # {} is the file


def _markup(name: str, marks: str, advice: str) -> Markup:
    return Markup(name, re.compile(marks, re.MULTILINE), advice)


_CONVERT = "Turn it into Markdown, and import that:  pandoc --from %s --to gfm --wrap none {} --output notes.md"
_AS_COLUMNS = "Save it as CSV, with the question and the answer in two columns."
MARKUPS = (
    _markup("Org", r"^[ \t]*(?::PROPERTIES:|:END:|#\+[A-Za-z_]+[: ]|SCHEDULED: <)|^\*+ .* :[\w:]+:$", _CONVERT % "org"),
    _markup("LaTeX", r"\\(?:begin|end|section|usepackage|textbf|emph|card)[{\[]|\\item\b", _CONVERT % "latex"),
    _markup("folds", r"</?(?:details|summary)\b", "Try --form folds."),
    _markup("HTML", r"</(?:html|head|body|div|span|p|h\d|t[dr]|li|ul|script)>|<!DOCTYPE", _CONVERT % "html"),
    _markup("XML", r"<\?xml|<!\[CDATA\[|</(?!details|summary)[a-z][\w:-]+>", _AS_COLUMNS),
    _markup("JSON", r'"\w+" *: *["\[{\d]|^[ \t]*"[^"\n]*",$', _AS_COLUMNS),
    _markup("Logseq", r"#card\b|^[ \t]*(?:card-[\w-]+|collapsed)::|\{\{cloze ", "Try --form logseq."),
    _markup("Moodle's GIFT", r"\{\s*[=~]\S|^\$CATEGORY|\{(?:T|F|TRUE|FALSE)\}|^::.*::", "Try --form gift."),
    _markup("Mochi", r"^>>>$|^card_id:", "Try --form mochi."),
    _markup(
        "notes for another flashcard program",
        r"^(?:START|END|TARGET DECK|<!--ID:.*)$|\{\{\w[\w ]*\}\}|^:::+ ?\w*$",
        'Mark the cards with "Q:" and "A:".',
    ),
)
_MAY_BE_MARKED = re.compile(r'[<{\\#>"$]|::|^[ \t]*:|:$|^[A-Z]{3}|card_id', re.MULTILINE)
_ANOTHER_CARD = re.compile(r"\?\W{0,3}$|^[-*_=%]{3,}$| ::+ |^\W{0,4}Q(?:uestion)? ?\d*[:.]")


def doubt_about(reading: Reading, cards: Sequence[Record], left_out: Sequence[str], marked: Sequence[str]) -> str:
    """Why these cards cannot be trusted, or "". `left_out` has the texts in no card, and `marked` any markup."""
    sizes = [_letters("".join(card.texts)) for card in cards]
    kept, lost = sum(sizes), _letters("".join(left_out))
    if lost > max(kept, FEWEST_LETTERS):
        return f"{lost / (kept + lost):.0%} of its text would be in no card"
    lone_cells = sum(not note.answer and "{{" not in note.question for note in reading.notes) if reading.is_table else 0
    if lost > FEWEST_LETTERS and lone_cells > MARKED_SHARE * (lone_cells + len(cards)):
        return f"{lone_cells:,} rows would have one cell, as they do when a cell has lines and no quotes"
    if sizes and 2 * max(sizes) > max(kept + lost, 2 * FEWEST_LETTERS):
        largest = cards[sizes.index(max(sizes))]
        lines = [line for line in spans.masked("\n".join(largest.texts)).split("\n") if line.strip("x")]
        others = sum(bool(_ANOTHER_CARD.search(line)) for line in lines[1:])
        if others > 1 or (len(lines) > LONGEST_CARD and len(cards) < 3):
            return f"the card at line {largest.line} would swallow {max(sizes) / (kept + lost):.0%} of its text"
    asking = sum("?" in card.question for card in cards)
    if reading.form == "headings" and mean(sizes) > LONGEST_TERM and asking < MARKED_SHARE * len(cards):
        return "its cards would be whole sections, and few would ask anything"
    question, times = Counter("" if card.choices else card.question for card in cards).most_common(1)[0]
    if question and times > max(3, len(cards) / 2):
        return f'{times:,} of {len(cards):,} cards would ask "{question[:40]}"'
    if len(marked) > MARKED_SHARE * len(cards):
        return f'markup such as "{marked[0]}" would be left in {len(marked):,} of {len(cards):,} cards'
    return ""


def markup_in(card: Record) -> str:
    """The first piece of another program's markup, outside code and maths."""
    text = "\n".join(card.texts)
    if not _MAY_BE_MARKED.search(text):
        return ""
    masked = spans.masked(text)
    return next((found[0].strip() for markup in MARKUPS if (found := markup.marks.search(masked))), "")


def looks_like(text: str, tried: str) -> Markup | None:
    sample = spans.masked(text[:100_000])
    counts = {markup: len(markup.marks.findall(sample)) for markup in MARKUPS if markup.name != tried}
    return next((markup for markup, count in counts.items() if count and 3 * count >= max(counts.values())), None)


def _letters(text: str) -> int:
    return len(text) - text.count(" ") - text.count("\n")
