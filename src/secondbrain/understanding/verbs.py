"""Enough about verbs to tell "Call the bank" from "Call went well". Text is in lower case."""

import re

from secondbrain.language.lexicon import Lexicon
from secondbrain.language.recognition import possible_in
from secondbrain.language.words import is_stop_word

_WORDS = Lexicon("verbs")


def is_action(said: str) -> bool:
    """Whether `said` opens with a verb of doing, where it is known that a verb may come. "The" lets in any."""
    first, second, *_ = [*_words(said), "", ""]
    is_verb = _is_listed(first) or (second in _WORDS.words("definite") and may_be_action(first))
    return is_verb and not _WORDS.match("idioms", said)


def is_order(said: str, dated: bool = False) -> bool:
    """Whether `said` is a bare "Buy milk" or "Купить молоко". A date to come settles a doubtful verb."""
    first, *rest = _words(said) or [""]
    if not (rest and said.startswith(first + " ") and _is_listed(first)) or _WORDS.match("idioms", said):
        return False
    main = _WORDS.compiled(r"[,;(]|\s{subordinate}\b").split(said)[0]
    if _shows_in_its_form(first):
        return (dated or is_errand(first)) and not _WORDS.search("predicate", main)
    if (_WORDS.match("no_order", said) and not dated) or _WORDS.search("past_time", said):
        return False
    has_own_clause = first in _WORDS.words("telling") or bool(_WORDS.fullmatch("has_it_done", said))
    return has_own_clause or not has_finite_verb(main.removeprefix(first))


def may_hold_an_order(text: str) -> bool:
    """Not in a language whose verbs we lack, where "pour", "change" and "Plan" are other words."""
    return any(_WORDS.values("subordinate", language) for language in possible_in(text))


def shows_a_verb(said: str) -> bool:
    """Whether the first word is surely no noun: "book it" and "buy milk", but not "book club"."""
    first, second, *_ = [*_words(said), "", ""]
    has_object = _is_among(second, "determiners", "object_openers")
    return _shows_in_its_form(first) or first in _WORDS.words("never_nouns") or (has_object and is_action(said))


def is_errand(said: str) -> bool:
    first = said.partition(" ")[0]
    return _is_among(first, "errands", "imperatives") or (
        is_infinitive(first) and bool(_WORDS.match("perfective", first))
    )


def is_common_verb(word: str) -> bool:
    return _is_among(word, "actions", "present") or is_infinitive(word)


def is_infinitive(word: str) -> bool:
    return bool(_WORDS.fullmatch("infinitive", word)) and not _WORDS.fullmatch("not_infinitives", word)


def may_be_action(word: str) -> bool:
    """Whether it is a verb of doing, or has the form of one."""
    is_other = is_stop_word(word) or _is_among(word, "no_actions", "present") or _is_past(word)
    return _is_listed(word) or (bool(_WORDS.fullmatch("plain_form", word)) and not is_other)


def has_finite_verb(said: str) -> bool:
    words = _words(said)
    return any(
        (word in _WORDS.words("present") or _is_past(word) or _WORDS.fullmatch("contracted", word))
        and not _is_among(before, "determiners", "before_no_finite")  # "the signed contract"
        for before, word in zip(["", *words], words, strict=False)
    )


def tells_of_the_past(said: str) -> bool:
    has_one = any(_is_past(word) or word in _WORDS.words("may_be_past") for word in _words(said))
    return has_one or bool(_WORDS.search("past_form", said))


def _is_listed(word: str) -> bool:
    return word in _WORDS.words("actions") or _shows_in_its_form(word)


def _shows_in_its_form(word: str) -> bool:
    """Whether it is an order or an infinitive wherever it stands, as "купи" is and "book" is not."""
    return word in _WORDS.words("imperatives") or is_infinitive(word)


def _is_past(word: str) -> bool:
    return word in _WORDS.words("past") or bool(_WORDS.fullmatch("regular_past", word))


def _is_among(word: str, *lists: str) -> bool:
    return any(word in _WORDS.words(name) for name in lists)


def _words(said: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", said)
