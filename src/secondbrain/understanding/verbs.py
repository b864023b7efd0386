"""Enough about verbs to tell "Call the bank" from "Call went well". Text is in lower case."""

import re

from secondbrain.language.irregular import BASE_FORMS
from secondbrain.language.lexicon import Lexicon, known, lowered
from secondbrain.understanding import things

_WORDS = Lexicon("verbs")


def is_action(said: str) -> bool:
    """Whether `said` opens with a verb of doing, where the words before it have shown that a verb comes."""
    first, second, third, *_ = [*_words(said), "", "", ""]
    is_listed = _is_listed(first) or first in _WORDS.words("also_nouns") or bool(_WORDS.match("phrasal", said))
    has_particle = second in _WORDS.words("particles") and first not in _WORDS.words("by_the_way")  # "pin down a date"
    has_object = second in _WORDS.words("definite") or (has_particle and third in _WORDS.words("determiners"))
    is_verb = is_listed or (has_object and _may_be_verb(first)) or is_infinitive(first)
    return is_verb and not _WORDS.match("idioms", said)


def is_order(said: str, dated: bool = False) -> bool:
    """Whether `said` is a bare "Buy milk" or "Купить молоко". A date to come settles a doubtful verb."""
    first, *rest = _words(said) or [""]
    if not rest or not said.startswith(first + " "):
        return False
    if shows_in_its_form(first):
        said = without_softener(said) if things.is_known(said) else said  # "воду заказать бы"
        main = _WORDS.compiled(r",|\s{after_the_order}\s").split(said)[0]
        is_once = dated or first in _WORDS.words("imperatives") or _WORDS.match("perfective", first)
        return bool(is_once) and not _WORDS.search("predicate", main)
    if not is_action(said) or (
        first in _WORDS.words("same_in_the_past") and not dated and rest[0] not in _WORDS.words("shows_the_present")
    ):
        return False
    if _WORDS.match("as_a_noun", said) and not dated:
        return False
    if first in _WORDS.words("also_nouns") and not _opens_an_object(rest[0]) and not _WORDS.match("phrasal", said):
        has_object = things.is_known(" ".join(rest[:3])) and not is_gerund(rest[0])
        if not has_object or (not dated and (things.is_known(first) or len(rest) > 4)):
            return False
    if _WORDS.fullmatch("has_it_done", said):
        return True
    if first in _WORDS.words("telling"):  # what is told is a clause of its own
        return True
    main = _WORDS.compiled(r"[,;(]|\s{subordinate}\b").split(said)[0]
    return not has_finite_verb(main.removeprefix(first)) and not _WORDS.search("past_time", said)


def is_surely_order(text: str, dated: bool, is_about_a_thing: bool = False) -> bool:
    """For the middle of a sentence, where more than a verb's form must speak for an order. `text` keeps its case."""
    said, named = lowered(text), has_a_named_object(text)
    first, _, rest = said.partition(" ")
    is_job = (
        is_errand(said)
        or (dated and is_infinitive(first))
        or ((dated or is_about_a_thing) and not is_infinitive(first) and is_action(said))
    )
    if not is_job or not (rest or dated or is_about_a_thing or is_infinitive(first)):
        return False
    wholes = [said] if rest else _before(first, "any_object")
    return (named or not rest or shows_a_verb(said)) and any(is_order(whole, dated) for whole in wholes)


def shows_a_verb(said: str) -> bool:
    """Whether the first word is surely no noun: "book it" and "ring mum", but not "book club"."""
    first, second, *_ = [*_words(said), "", ""]
    if shows_in_its_form(first):
        return is_errand(first)
    if not (_is_listed(first) or first in _WORDS.words("also_nouns")):
        return bool(_WORDS.match("phrasal", said))
    is_given = second.isdigit() or things.is_person(second) or things.names(second, things.GOODS, things.PAPERS)
    has_object = _opens_an_object(second) or (first in _WORDS.words("errands") and is_given)
    is_bare = first in _WORDS.words("bare_before_a_time") and second in _WORDS.words("times")
    return (
        has_object
        or is_bare
        or first in _WORDS.words("never_nouns")
        or (first in _WORDS.words("fetching") and things.is_known(second))
    )


def ends_open(said: str) -> bool:
    """Whether a verb after `said` may be the next in a row, as after "went out to eat" or "успел поесть"."""
    return any(map(is_infinitive, _words(said))) or bool(_WORDS.search("open_end", said))


def may_be_noun(before: str, said: str) -> bool:
    """Of "after the call Sam left" and "after the call ring Sam", only the second has an order."""
    words = _words(before)
    return _is_among(words[-1], "determiners", "before_no_order") or has_finite_verb(said) or tells_of_the_past(before)


def is_errand(said: str) -> bool:
    first = said.partition(" ")[0]
    return _is_among(first, "errands", "imperatives") or (
        is_infinitive(first) and bool(_WORDS.match("perfective", first))
    )


def is_bare_errand(said: str) -> bool:
    return _is_among(said, "never_nouns", "imperatives", "whole_errands")


def base_form(word: str) -> str:
    """Of a verb of doing such as "sent", "booked" or "filing". Nothing for any other word."""
    rules = (rule for code in known() for rule in _WORDS.values("base_forms", code))
    forms = [BASE_FORMS.get(word), *(found.expand(base) for form, base in rules if (found := re.fullmatch(form, word)))]
    return next((form for form in forms if _is_listed(form or "") or form in _WORDS.words("also_nouns")), "") or ""


def is_common_verb(word: str) -> bool:
    return word in _WORDS.words("actions") or word in _WORDS.words("present") or is_infinitive(word)


def is_infinitive(word: str) -> bool:
    return bool(_WORDS.fullmatch("infinitive", word)) and not _WORDS.fullmatch("not_infinitives", word)


def shows_in_its_form(word: str) -> bool:
    """Whether it is an order or an infinitive wherever it stands, as "купи" is and "book" is not."""
    return word in _WORDS.words("imperatives") or is_infinitive(word)


def is_gerund(word: str) -> bool:
    return bool(_WORDS.search("gerund", word))


def takes_an_object(word: str) -> bool:
    """Whether it is a verb of doing before "it"."""
    return any(map(is_action, _before(word, "any_object")))


def may_be_action(word: str) -> bool:
    """Whether it is a verb of doing before "the", which lets in unlisted ones."""
    return any(map(is_action, _before(word, "any_article")))


def has_a_named_object(text: str) -> bool:
    """As "ring Sam". `text` keeps its case."""
    return text.partition(" ")[2][:1].isupper()


def without_softener(text: str) -> str:
    return _WORDS.removed("softener", text)


def has_finite_verb(said: str) -> bool:
    words = _words(said)
    return any(
        (word in _WORDS.words("present") or _is_past(word) or _WORDS.fullmatch("contracted", word))
        and not _is_among(before, "determiners", "before_no_finite")  # "the signed contract"
        for before, word in zip(["", *words], words, strict=False)
    )


def tells_of_the_past(said: str) -> bool:
    has_one = any(_is_past(word) or word in _WORDS.words("may_be_past") for word in _words(said))
    return has_one or bool(_WORDS.search("past_form", said)) or bool(_WORDS.search("past_form", said))


def _is_listed(word: str) -> bool:
    """Or made from a listed verb, as "repaint" is."""
    root = _WORDS.compiled("{prefix}").sub("", word)
    is_made = root != word and _is_among(root, "actions", "also_nouns") and word not in _WORDS.words("no_verbs")
    return word in _WORDS.words("actions") or is_made


def _is_past(word: str) -> bool:
    return word in _WORDS.words("past") or bool(_WORDS.fullmatch("regular_past", word))


def _may_be_verb(word: str) -> bool:
    """Of a word that no list has, before what looks like its object: "Descale the kettle"."""
    return bool(_WORDS.fullmatch("plain_form", word)) and not (_is_among(word, "no_verbs", "present") or _is_past(word))


def _opens_an_object(word: str) -> bool:
    return _is_among(word, "determiners", "object_openers")


def _is_among(word: str, *lists: str) -> bool:
    return any(word in _WORDS.words(name) for name in lists)


def _before(word: str, followers: str) -> list[str]:
    return [f"{word} {each}" for each in _WORDS.words(followers)]


def _words(said: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", said)
