"""Nouns that make a task of a clause with no verb of doing.

"Need new tyres" and "need new friends" have one shape, and moods are too many to list. So the things are listed,
and only words such as "spare" or "a new" let in one that is not.
"""

from functools import cache

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("things")
# The lists in each language's `things.toml`.
GOODS, PAPERS, EVENTS, BELONGINGS = "goods", "papers", "events", "belongings"
MEDICINES, PLACES, PEOPLE = "medicines", "places", "people"


def names(text: str, *kinds: str) -> bool:
    """Whether a word of `text` is a thing of one of these kinds."""
    stems = {words.stem(word) for word in words.split(words.fold(_WORDS.compiled("{possessive}").sub("", text)))}
    return any(stems & _stems(kind) for kind in kinds)


@cache
def _stems(kind: str) -> frozenset[str]:
    return frozenset(words.stem(words.fold(word)) for word in _WORDS.words(kind))


def is_known(text: str) -> bool:
    return names(text, GOODS, PAPERS, EVENTS, BELONGINGS, PLACES)


def is_person(word: str) -> bool:
    return names(word, PEOPLE)


def is_plural(word: str) -> bool:
    return bool(_WORDS.search("plural", word))


def may_be_bought(text: str) -> bool:
    """For words that are in no list of goods: whether nothing shows them to be a mood or a person."""
    return not (names(text, "moods", PEOPLE) or _WORDS.search("abstract", text))
