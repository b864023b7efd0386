"""Numbers in figures and in words, each brought to one spelling."""

import re
from decimal import Decimal

from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("numbers")


def _values(table: str) -> dict[str, int]:
    return {word: int(value) for value in _WORDS.keys(table) for word in sorted(_WORDS.words(f"{table}.{value}"))}


WORDS = _values("word")
SCALES = _values("scale")
_HAN_DIGITS = _values("digit")
_HAN_SCALES = _values("place")
HAN = f"[{''.join([*_HAN_DIGITS, *_HAN_SCALES])}]"
HAN_SCALE = f"[{''.join(_HAN_SCALES)}]"
FIGURES = r"\d{1,3}(?:(?:,\d{3})+(?!\d)(?:\.\d+)?|(?:[ \u202f]\d{3})+(?!\d)(?:[.,]\d+)?)|\d{1,40}(?:[.,]\d{1,20})?"


def spelled(value: Decimal | int) -> str:
    text = f"{Decimal(value):f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def of_figures(figures: str) -> Decimal:
    """The value of a match of FIGURES. A comma before three digits groups thousands; another is a decimal point."""
    return Decimal(re.sub(r"(?<!^0),(?=\d{3}(?!\d))|[ \u202f]", "", figures).replace(",", "."))


def of_han(characters: str, leading: Decimal | None = None) -> Decimal:
    """The value of Chinese numerals, which may follow figures, as in 3万."""
    total, group, digits = Decimal(0), Decimal(0), leading or Decimal(0)
    for character in characters:
        scale = _HAN_SCALES.get(character)
        if scale is None:
            digits = digits * 10 + _HAN_DIGITS[character]
        elif scale < 10**4:
            group, digits = group + (digits or 1) * scale, Decimal(0)
        else:
            total, group, digits = total + (group + digits or 1) * scale, Decimal(0), Decimal(0)
    return total + group + digits


def continued(value: Decimal, word: str) -> Decimal | None:
    """`value` with the next word of the same number, as in "twenty five" or "2 million"; None if it is no part."""
    if scale := SCALES.get(word):
        last = value % (1000 if scale == 100 else scale)
        return value - last + last * scale if last else None
    more = WORDS.get(word)
    if more and value >= 20 and value % 10 ** len(str(more)) == 0:
        return value + more
    return None
