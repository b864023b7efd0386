"""When two spellings are one name: in another case, cut short, or misheard."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, data, known, lowered, spelt_in

_WORDS = Lexicon("cards")
NEAR_MISS = 82  # of 100: about one wrong letter in six
SHORTEST_MISHEARD = 5  # letters; Tim is not Tom
_SOUNDS = (("ph", "f"), ("c(?![eihy])k?|q", "k"), ("y", "i"), ("(?<=[^cs])h", ""), (r"(.)\1", r"\1"))

Name = tuple[str, ...]


@lru_cache(maxsize=20_000)
def key(word: str) -> str:
    """The same for each case of a word that is declined."""
    return _WORDS.compiled("{case_ending}").sub("", words.fold(word))


@lru_cache(maxsize=20_000)
def keys(name: str) -> Name:
    """Of its telling words: "Dr" and "Ltd" are none."""
    said = words.split(words.fold(re.sub(r"['’]s\b", "", name)))
    return tuple(key(word) for word in [word for word in said if word not in _WORDS.words("no_part")] or said)


def is_part(short: Name, full: Name) -> bool:
    """Its first words, or its last."""
    return bool(short) and short in (full[: len(short)], full[-len(short) :])


def is_alike(one: Name, other: Name) -> bool:
    return is_part(one, other) or is_part(other, one)


@lru_cache(maxsize=20_000)
def sound(word: str) -> str:
    """The same for Marta and Martha, or Halden and Holden. The last letter counts, since Mario is not Maria."""
    is_long = len(word) >= SHORTEST_MISHEARD
    for spelt, said in _SOUNDS if is_long else _SOUNDS[:2]:
        word = re.sub(spelt, said, word)
    return re.sub("(?<=.)[aeiouаеио](?=.{3})", "a", word) if len(word) > SHORTEST_MISHEARD else word


def resembles(said: str, word: str) -> bool:
    """It may be a slip, or a pet name, and it may be someone else."""
    from rapidfuzz.fuzz import ratio

    is_short_for = len(said) > 2 and len(word) > len(said) + 1 and word.startswith(said.rstrip("y"))
    return is_short_for or (len(said) >= SHORTEST_MISHEARD and ratio(said, word) >= NEAR_MISS)


def as_written(said: str, is_declined: bool = False) -> str:
    """As a card would be headed. A name that was only heard in another case gets the likeliest ending."""
    name = re.sub(r"['’]s?$", "", " ".join(said.split()).strip(' .,"«»“”„'))
    name = name.title() if name.islower() else name
    endings = [pair for code in known() for pair in data(code, "cards").get("dictionary_form", ())] * is_declined

    def restored(word: str) -> str:
        found = ((re.search(f"{ending}$", lowered(word)), base) for ending, base in endings)
        return next((word[: match.start()] + base for match, base in found if match), word)

    return " ".join(map(restored, name.split()))


def without_possessive(said: str, is_declined: bool) -> str:
    """ "Heikes Nummer" is Heike's. Only its place tells that from a name such as Andreas."""
    return _WORDS.compiled("{possessive}$").sub("", said) if is_declined else said


def declined(word: str) -> list[str]:
    """The forms that a folded word may have."""
    language = spelt_in(word)
    endings = data(language, "cards").get("endings", "").split() if language else []
    return [key(word) + ending for ending in (*endings, *_WORDS.words("possessive"))]


def fullest(spellings: Iterable[tuple[str, bool]]) -> str:
    """Of the ways in which one name was said, each with whether it was declined."""
    counts = Counter((as_written(said, is_declined), is_declined) for said, is_declined in spellings)

    def rank(each: tuple[str, bool]) -> tuple[int, ...]:
        name, is_declined = each  # in "Halden workshop" the last word is no part of it
        return not is_declined, name.split()[-1][0].isupper(), len(keys(name)), counts[each], len(name)

    return max(counts, key=rank)[0]
