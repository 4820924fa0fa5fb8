"""Which choices to show, and in what order."""

import re
from collections.abc import Collection, Sequence

from flashquiz.problems.rng import Rng

# "All of the above", "None of these", "Neither"
_SUMS_UP = re.compile(
    r"""\W* (?: \w+ (?:[ ]\w+)? [ ]of[ ] (?:the[ ](?:\w+[ ])?)? (?:above|below|these|them|preceding|others) \b .*
              | (?:all|none|both|neither) (?: [ ](?:the[ ])?above | [ ](?:are|is)[ ]\w+ )? \W* )""",
    re.IGNORECASE | re.VERBOSE,
)
# "Both A and B", "(a) and (c) only"
_NAMES_OTHERS = re.compile(
    r"""(?:(?:both|either|neither|only|options?|choices?|answers?)[ ])*
        \(?[a-h1-8]\)? (?: (?:, | ,?[ ](?:and|n?or|&)) [ ] \(?[a-h1-8]\)? )+ (?:[ ]only | [ ]are[ ]\w+)? \.?""",
    re.IGNORECASE | re.VERBOSE,
)


def arranged(
    choices: Sequence[str], right: Collection[int], count: int, rng: Rng, *, shuffle: bool
) -> tuple[list[int], bool]:
    """The places of `count` of them, with a right one and a wrong one, and whether any order would do."""
    shown = list(range(len(choices)))
    if count < len(choices):
        wrong = [at for at in shown if at not in right]
        sure = [rng.choice(sorted(right)), *rng.sample(wrong, 1)]
        shown = sorted([*sure, *rng.sample([at for at in shown if at not in sure], count - len(sure))])
    if not shuffle or any(_NAMES_OTHERS.fullmatch(choices[at]) for at in shown):
        return shown, False
    fixed = [place for place, at in enumerate(shown) if _SUMS_UP.fullmatch(choices[at])]
    order: list[int] = []
    for place in (*fixed, len(shown)):  # each choice stays on its own side of them
        order += [*rng.shuffled(range(len(order), place)), place]
    return [shown[place] for place in order[:-1]], not fixed
