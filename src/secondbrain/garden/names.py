"""When two spellings are one name, and when one is a slip of the finger for the other."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance.OSA import distance

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon

MIN_NEAR_LENGTH = 4
TELLING_VOCABULARY = 5000
_FEW_NAMES = 8  # quicker to compare one by one than to group
_SEPARATORS = " \t\xa0_-–—.,:;/\\'’‘\"“”«»?!¿¡()*"
_WITHOUT_SEPARATORS = str.maketrans("", "", _SEPARATORS)
_ASCII_SEPARATORS = bytes(ord(char) for char in _SEPARATORS if char.isascii())
_WORD = re.compile(f"[^{re.escape(_SEPARATORS)}]+")
_DIGITS = re.compile(r"\d+")
_DECIMAL = re.compile(r"\d+(?:[.,:]\d+)*|(?<!\S)-(?=\d)")
_FULL_DATE = re.compile(r"(?<!\d)(\d{4})[-_./ ]?(\d\d)[-_./ ]?(\d\d)(?!\d)")
_ROMAN = re.compile(r"(?=.)m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})")
_WORDS = Lexicon("notes")


def loose(name: str) -> str:
    """A name without case, accents or separators. Signs that tell names apart, as in `C++`, stay."""
    if name.isascii():
        return name.encode().lower().translate(None, _ASCII_SEPARATORS).decode()
    return words.fold(name).translate(_WITHOUT_SEPARATORS)


def words_of(name: str) -> list[str]:
    return _WORD.findall(words.fold(name))


def numbers(name: str) -> list[str]:
    """The numbers of a name as they are meant: `1.2` is neither `12` nor `1-2`, but a date is the same in any dress."""
    return _DECIMAL.findall(_FULL_DATE.sub(r"\1 \2 \3", name))


def bends_number(old: str, new: str) -> bool:
    """Whether a number of `old` gives way to another. To add a number, or to drop one, bends none."""
    before, after = _DIGITS.findall(old), _DIGITS.findall(new)
    shorter, longer = sorted((before, after), key=len)
    remaining = iter(longer)
    return not all(number in remaining for number in shorter)


class Slip(NamedTuple):
    typed: str  # the one word that differs
    meant: str
    # By its shape alone; whether `typed` is a word in its own right is for the caller to find out.
    clear: bool
    plausible: bool


def slip(typed_name: str, meant_name: str) -> Slip | None:
    """How one letter added, dropped, changed or swapped makes the one name of the other, if it does."""
    ours, theirs = words_of(typed_name), words_of(meant_name)
    differing = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    if len(ours) != len(theirs) or len(differing) != 1 or numbers(typed_name) != numbers(meant_name):
        return None
    typed, meant = differing[0]
    if not (typed.isalpha() and meant.isalpha()) or len(meant) < 3 or words.is_unspaced(meant):
        return None
    if all(_ROMAN.fullmatch(word) or _WORDS.fullmatch("counting", word) for word in (typed, meant)):
        return None
    at = next((n for n, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    shorter, longer = sorted((typed, meant), key=len)
    # Beginnings and endings carry meaning (atypical, models, Maria), and a short word is a letter from many others.
    inside = 0 < at < len(longer) - 1
    has_context = len("".join(ours)) - len(typed) >= 4  # the other words agree, which is evidence too
    if len(typed) != len(meant):
        if longer[:at] + longer[at + 1 :] != shorter:
            return None
        doubled = at > 0 and longer[at] == longer[at - 1]
        least = 5 if doubled and (inside or has_context) else 8 if inside else None
    elif typed[at + 1 :] == meant[at + 1 :]:
        rows = _WORDS.words("key_rows")
        neighbours = any(typed[at] + meant[at] in row or meant[at] + typed[at] in row for row in rows)
        least = None if not inside else 7 if neighbours else 9 if has_context else None
    elif typed[at : at + 2] == meant[at : at + 2][::-1] and typed[at + 2 :] == meant[at + 2 :]:
        least = 5
    else:
        return None
    clear = least is not None and len(meant) >= max(4, least - 3 * has_context)
    return Slip(typed, meant, clear, clear or has_context or (at > 0 and len(meant) >= 6))


class Vocabulary:
    """The words that a vault's notes use outside links."""

    def __init__(self, texts: Iterable[str]) -> None:
        written: set[str] = set()
        for text in texts:
            written.update(re.sub(r"\[\[.*?\]\]|\]\([^()\n]*\)", " ", text).split())
        self._words = set(re.findall(r"[^\W\d_]+", words.fold(" ".join(written))))
        self.is_telling = len(self._words) >= TELLING_VOCABULARY  # so many that a word's absence means something
        self._joined = f" {' '.join(self._words)} "

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def is_garbled(self, typed: str, meant: str) -> bool:
        """Whether the slip made three letters in a row that none of thousands of words has."""
        typed, meant = f" {typed} ", f" {meant} "
        new = (triple for n in range(len(typed) - 2) if (triple := typed[n : n + 3]) not in meant)
        return self.is_telling and any(triple not in self._joined for triple in new)


class NearNames:
    """Finds the names that are one letter away, in a time that does not grow with their number."""

    def __init__(self, keys: Iterable[str]) -> None:
        by_length = defaultdict(list)
        for key in keys:
            if len(key) >= MIN_NEAR_LENGTH and not key.isdigit():
                by_length[len(key)].append(key)
        self._by_length = {length: _EquallyLong(group) for length, group in by_length.items()}

    def around(self, key: str) -> set[str]:
        groups = filter(None, map(self._by_length.get, range(len(key) - 1, len(key) + 2)))
        return {other for group in groups for other in group.around(key)}


class _EquallyLong:
    """One slip leaves either the start of a name or its end as it was, so names are grouped by both.

    Thousands may share a start, such as "meeting". What is left of those is grouped again, when first asked for.
    """

    def __init__(self, keys: list[str]) -> None:
        self._keys = keys
        self._kept = (len(keys[0]) - 1) // 2

    def around(self, key: str) -> list[str]:
        kept = self._kept
        if not kept or len(self._keys) <= _FEW_NAMES:
            return [other for other in self._keys if distance(key, other, score_cutoff=1) == 1]
        (by_start, by_end), start, end = self._groups, key[:kept], key[-kept:]
        found = [start + rest for rest in by_start[start].around(key[kept:])] if start in by_start else []
        return found + ([rest + end for rest in by_end[end].around(key[:-kept])] if end in by_end else [])

    @cached_property
    def _groups(self) -> list[dict[str, "_EquallyLong"]]:
        by_start, by_end, kept = defaultdict(list), defaultdict(list), self._kept
        for key in self._keys:
            by_start[key[:kept]].append(key[kept:])
            by_end[key[-kept:]].append(key[:-kept])
        return [{part: _EquallyLong(rests) for part, rests in side.items()} for side in (by_start, by_end)]
