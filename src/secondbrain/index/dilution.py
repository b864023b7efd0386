"""A ceiling on a row's BM25 score that can be read from its id, many times as quickly as FTS5 works out the score.

For a term that stands `count` times in a row of `length` terms, where rows have `usual` terms, FTS5 gives

    rarity * (K1 + 1) / (1 + K1 * B / usual * (length + usual * (1 - B) / B) / count)

The last fraction, for a fixed `usual`, is the term's dilution. An id has no room for each term's, so terms are dealt
into a few groups, and it holds the least of each group.
"""

import math
import zlib
from collections import Counter, defaultdict

K1, B = 1.2, 0.75  # fixed in FTS5
GROUPS, GROUP_BITS = 4, 5
BITS = GROUPS * GROUP_BITS
MOST = (1 << GROUP_BITS) - 1
_IN_EACH_GROUP = sum(1 << shift for shift in range(0, BITS, GROUP_BITS))
_PADDING = 8  # stands for `usual * (1 - B) / B`, which changes as the vault grows
_ROUNDING = 1 + 1e-9  # so that a ceiling is never a hair under the score that it equals


def dilutions(terms: list[str]) -> int:
    """The lowest bits of a row's id."""
    padded = len(terms) + _PADDING
    bits = min(padded, MOST) * _IN_EACH_GROUP
    if len(set(terms)) < len(terms):
        for term, count in Counter(terms).items():
            if count > 1 and (excess := (bits >> (shift := _shift(term)) & MOST) - padded // count) > 0:
                bits -= excess << shift
    return bits


def ceiling(counts: dict[str, int], rows: int, terms: int) -> str:
    """SQL for the most that a row can score. `counts` says how many of all `rows` hold each term of the query."""
    usual = terms / rows
    step = K1 * B / usual * min(1, (1 + usual * (1 - B) / B) / (1 + _PADDING))
    rarities: dict[int, float] = defaultdict(float)
    for term, count in counts.items():
        rarities[_shift(term)] += max(math.log((rows - count + 0.5) / (count + 0.5)), 1e-6)
    return " + ".join(
        f"{rarity * (K1 + 1) / step * _ROUNDING} / ({1 / step} + (rowid >> {shift} & {MOST}))"
        for shift, rarity in rarities.items()
    )


def _shift(term: str) -> int:
    return zlib.crc32(term.encode()) % GROUPS * GROUP_BITS
