"""The short code that finds a generated problem again.

It is one number in base 31: the pinned conventions, the kind, the level, the seed and a digest of the
givens. The digest refuses a code that now leads to other givens. The last character is a weighted sum, which
catches every wrong character and every swap of two.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from flashquiz.errors import InputError
from flashquiz.problems.kind import Kind, Pinned
from flashquiz.problems.options import Option

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L to misread
SEEDS = 8_000_000
KINDS = 997
RECIPE = 0  # in place of a kind's number
# The kinds' numbers in 1.0.0, whose seeds drew other problems. A digest alone would let one in 30,000 through.
RETIRED = {55, 123, 229, 314, 380, 421, 449, 494, 569, 599, 638, 709, 742, 745, 965}
DIGESTS = 29_791
_BASE = len(ALPHABET)
_SHORTEST = 11


def encode(kind: Kind[Any], level: int, seed: int, pinned: Pinned, given: Mapping[str, object]) -> str:
    number = 0
    for field, values in reversed(_packed(kind.options)) if pinned else ():
        number = number * len(values) + (values.index(pinned[field]) if pinned.get(field) in values[1:] else 0)
    return _written(((number * KINDS + kind.number) * 3 + level - 1) * SEEDS + seed, given)


def of_recipe(card_id: str, seed: int, given: Mapping[str, object]) -> str:
    """In place of conventions it has a hash of the card's id, to find it by among the user's decks."""
    return _written((zlib.crc32(card_id.encode()) % KINDS * KINDS + RECIPE) * 3 * SEEDS + seed, given)


def _written(number: int, given: Mapping[str, object]) -> str:
    number = number * DIGESTS + zlib.crc32(ascii(given).encode()) % DIGESTS
    digits: list[int] = []
    while number or len(digits) < _SHORTEST:
        number, digit = divmod(number, _BASE)
        digits.append(digit)
    return tidy("".join(ALPHABET[digit] for digit in (*digits, _check(digits))))


def decode(typed: str, kinds: Mapping[int, Kind[Any]]) -> tuple[Kind[Any], int, int, Pinned]:
    """The kind, the level, the seed and the pinned conventions."""
    packed, kind, level, seed = _read(typed)
    if kind in RETIRED:
        raise InputError(
            f'the code "{typed}" is from release 1.0.0, and this release draws other problems. '
            'Use the sheet\'s key, or give its numbers to "flashquiz solve".'
        )
    if kind not in kinds:
        raise _mistyped(typed)
    return kinds[kind], level + 1, seed, _conventions(kinds[kind].options, packed)


def recipe_seed(typed: str, card_id: str) -> int | None:
    """The seed, if the code may be this recipe's."""
    tag, kind, _, seed = _read(typed)
    return seed if kind == RECIPE and tag == zlib.crc32(card_id.encode()) % KINDS else None


def is_of_a_recipe(typed: str) -> bool:
    return _read(typed)[1] == RECIPE


def _read(typed: str) -> tuple[int, int, int, int]:
    digits = [ALPHABET.find(character) for character in tidy(typed).replace("-", "")]
    if not (_SHORTEST < len(digits) < _BASE and min(digits) >= 0 and digits.pop() == _check(digits)):
        raise _mistyped(typed)
    number, seed = divmod(sum(digit * _BASE**place for place, digit in enumerate(digits)) // DIGESTS, SEEDS)
    number, level = divmod(number, 3)
    return number // KINDS, number % KINDS, level, seed


def _mistyped(typed: str) -> InputError:
    return InputError(f'the code "{typed}" is mistyped. Codes look like 7K3M-9QXA-4TZP, with no 0, O, 1, I or L.')


def _conventions(options: Mapping[str, Option], number: int) -> dict[str, object]:
    pinned = {}
    for field, values in _packed(options):
        number, at = divmod(number, len(values))
        if at:
            pinned[field] = values[at]
    return pinned


def settings(kind: Kind[Any], givens: object) -> list[object]:
    """The givens that are conventions, and not data."""
    return [getattr(givens, field) for field, _ in _packed(kind.options)]


def tidy(typed: str) -> str:
    return "-".join(re.findall(".{1,4}", re.sub(r"[\s\-–]", "", typed.upper())))


def _packed(options: Mapping[str, Option]) -> list[tuple[str, Sequence[object]]]:
    """The fields whose pins fit in a code, each with its values. The first value means not pinned."""
    return [
        (option.field, (None, *(option.choices or ((False, True) if option.type is bool else range(5)))))
        for option in options.values()
        if option.choices or (option.type in (int, Fraction, bool) and not (option.repeats or option.needs))
    ]


def _check(digits: Sequence[int]) -> int:
    return sum(weight * digit for weight, digit in enumerate(digits, 1)) % _BASE
