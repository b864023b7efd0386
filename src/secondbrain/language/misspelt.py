"""Names of days and months as they are misheard or mistyped: "by Thursey", "tommorrow"."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from secondbrain.language import lexicon

_WORDS = lexicon.Lexicon("misspelt")
_NO_SLIP = "{calendar:weekday}{plural}?|{calendar:month}|{no_slip}"
_DAY = r"(?:{calendar:ordinal}|\d\d?)"
_LEADS = r"\b{before_name} $"
_ENDS = r"\s*(?:[,.;!]|$)| (?:\d|{after_name})"
_DAY_BEFORE = r"\b(?:{before_day} (?:{due:the} )?" + _DAY + "|{lone_day})(?: {due:of})? $"
_DAY_AFTER = " (?:{due:the} )?" + _DAY + r"\b"
_REACH = 30  # characters before a word that can show a date position


def misspelt_names(lowered: str) -> Iterator[tuple[int, int, str]]:
    """Start, end and right spelling of each word that stands where a date would and is near exactly one name."""
    for word in re.finditer(rf"(?<![\w#@/.-])[{lexicon.letters()}]{{4,13}}(?![\w@'/-])", lowered):
        name, slips = _nearest(word[0])
        if name and _stands_as_a_date(word, name, slips):
            yield word.start(), word.end(), name


def mended_names(lowered: str) -> str:
    """For words that are known to be a date, so that each stands where one would."""
    return re.sub(r"\w{4,13}", lambda word: _nearest(word[0])[0] or word[0], lowered)


def _stands_as_a_date(word: re.Match[str], name: str, slips: int) -> bool:
    """The more letters are wrong, the more the words around must show."""
    before = word.string[max(0, word.start() - _REACH) : word.start()]
    after = word.string[word.end() :]
    is_led, is_last = bool(_WORDS.compiled(_LEADS).search(before)), bool(_WORDS.compiled(_ENDS).match(after))
    if name in _WORDS.words("names.month"):
        return bool(
            _WORDS.compiled(_DAY_BEFORE).search(before) or (is_led and _WORDS.compiled(_DAY_AFTER).match(after))
        )
    if name in _WORDS.words("names.day"):
        return True
    needs_no_lead = any(_WORDS.values("lone_weekday", _names()[name]))
    return is_led and is_last if slips > 1 else is_led or (is_last and needs_no_lead)


@cache
def _names() -> dict[str, str]:
    """Each with its language."""
    return {name: code for code in lexicon.known() for name in " ".join(_WORDS.values("names", code)).split()}


@lru_cache(maxsize=4096)
def _nearest(word: str) -> tuple[str, int]:
    """The name, if there is one, and how many letters are wrong."""
    if not any(
        word[0] == name[0] and len(set(word) ^ set(name)) <= 3 and abs(len(word) - len(name)) <= 2 for name in _names()
    ):
        return "", 0  # most words end here, and spare the import
    from rapidfuzz.distance import OSA

    (slips, name), *others = sorted((OSA.distance(word, name), name) for name in _names())
    # The cases of a name are one name.
    is_tied = any(distance == slips and other[:5] != name[:5] for distance, other in others)
    allowed = 2 if any(re.fullmatch(long, name) for long in _WORDS.values("two_slips", _names()[name])) else 1
    is_a_word = word in _WORDS.words("names.day") or _WORDS.compiled(_NO_SLIP).fullmatch(word)
    is_slip = slips <= allowed and word[0] == name[0] and not is_tied and not is_a_word
    return (name, slips) if is_slip else ("", 0)
