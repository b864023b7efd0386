"""Numbers in words, as each language builds them: "twenty five", "quatre-vingt-dix", "fünfundzwanzig"."""

import re
from decimal import Decimal
from functools import cache

from secondbrain.grounding import lexicon
from secondbrain.language import numbers
from secondbrain.language.lexicon import Lexicon


def value(word: str, language: str) -> int | None:
    if word in lexicon.foreign(language):
        return None
    return numbers.SCALES.get(word) or numbers.WORDS.get(word, _of_compound(word, language))


def continued(start: Decimal, word: str, language: str) -> Decimal | None:
    """`start` with the next word of the same number; None if the word is no part of it."""
    more, last = value(word, language), start % 100
    if more is None:
        return None
    if lexicon.holds("counts_in_twenties", language):
        if last == 4 and more == 20:
            return start + 76
        if (last in (60, 80) and 10 <= more < 20) or (last == 10 and 7 <= more <= 9):
            return start + more
    return numbers.continued(start, word)


def _of_compound(word: str, language: str) -> int | None:
    parts = _parts(language).findall(word)
    if len(parts) < 2 or "".join(parts) != word:
        return None
    joiners, ones = lexicon.listed("number_joiners", language), lexicon.listed("one", language)
    if not joiners.isdisjoint((parts[0], parts[-1])) or ones.issuperset(parts):
        return None
    total = 0
    for part in parts:
        if scale := numbers.SCALES.get(part):
            total += (total % scale or 1) * scale - total % scale
        else:
            total += numbers.WORDS.get(part, part in ones)
    return total


@cache
def _parts(language: str) -> re.Pattern[str]:
    own = " ".join(Lexicon("numbers").values("word", language) + Lexicon("numbers").values("scale", language)).split()
    own += lexicon.listed("number_joiners", language) | lexicon.listed("one", language)
    is_compounding = lexicon.holds("compound_numbers", language)
    return re.compile("|".join(sorted(own, key=len, reverse=True)) if is_compounding else "(?!)")
