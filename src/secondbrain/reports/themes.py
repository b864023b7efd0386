"""What a stretch of entries kept coming back to."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon
from secondbrain.understanding import titles, verbs

_WORDS = Lexicon("themes")
MOST_THEMES = 6


@dataclass(frozen=True)
class Theme:
    word: str
    entries: int


@cache
def _telling() -> frozenset[str]:
    return frozenset(stem for word in _WORDS.words("telling") for stem in words.content_stems(word))


def _without_addresses(text: str) -> str:
    return " ".join(word for word in titles.plain(text).split() if "://" not in word and "@" not in word[1:])


def themes(texts: list[str]) -> list[Theme]:
    """Words that two entries or more share. Of words that always come together, the first stands for all."""
    places: dict[str, set[int]] = {}
    spellings: dict[str, Counter[str]] = {}
    for index, text in enumerate(map(_without_addresses, texts)):
        for word in (text[start:end] for start, end in words.spans(text)):
            folded = words.fold(word)
            is_verb = verbs.is_common_verb(folded) or verbs.tells_of_the_past(folded)
            for stem in words.content_stems(word) if len(word) > 2 and word.isalpha() and not is_verb else ():
                places.setdefault(stem, set()).add(index)
                spellings.setdefault(stem, Counter())[word] += 1
    found: dict[frozenset[int], Theme] = {}
    for stem, entries in places.items():
        if len(entries) > 1 and stem not in _telling():
            found.setdefault(frozenset(entries), Theme(spellings[stem].most_common(1)[0][0], len(entries)))
    return sorted(found.values(), key=lambda theme: -theme.entries)[:MOST_THEMES]
