"""Whom or what a pronoun in a title means, where the words before it leave no choice."""

import re

from secondbrain.language import words
from secondbrain.language.calendar_words import MONTH, UNIT, WEEKDAY
from secondbrain.language.lexicon import lowered
from secondbrain.tasks.matcher import WORDS
from secondbrain.understanding import things, verbs


def standing_alone(title: str, before: list[str]) -> str:
    """From "Send him it" comes "Send Tobias the case studies". Empty if a pronoun has several meanings, or none."""
    whole = title
    for pronoun, meanings in (("person_pronoun", _people(before)), ("thing_pronoun", _things(before[-1:]))):
        if found := re.search(rf"\b{WORDS.any(pronoun)}(?![\w'])", lowered(whole)):
            if len(meanings) != 1:
                return ""
            whole = whole[: found.start()] + meanings[0] + whole[found.end() :]
    return whole if whole != title else ""


def has_pronoun(title: str) -> bool:
    return bool(re.search(rf"\b(?:{WORDS.any('person_pronoun')}|{WORDS.any('thing_pronoun')})\b", lowered(title)))


def _people(before: list[str]) -> list[str]:
    names = []
    for text in before:
        for name in re.finditer(r"(?:(\w+) )??\b([A-Z][a-z]+)(?: [A-Z][a-z]+)*(?= (\w+)|('s)|)", text):
            word = name[2].lower()
            is_word = words.is_stop_word(word) or re.fullmatch(f"{WEEKDAY}|{MONTH}", word) or things.is_known(word)
            # Any word may open a sentence with a capital, but only a name goes on as its subject.
            is_subject = name[4] or (verbs.has_finite_verb(name[3] or "") and not verbs.tells_of_the_past(word))
            is_place = (name[1] or "").lower() in WORDS.words("before_a_place")
            if not (is_word or is_place) and (name.start(2) or is_subject):
                names.append(name[2])
    return list(dict.fromkeys(names)) or [named for named in _named(before) if things.is_person(named.split()[-1])]


def _things(before: list[str]) -> list[str]:
    named = (each for each in _named(before) if not things.is_person(each.split()[-1]))
    return [each for each in named if not re.fullmatch(rf"{UNIT}|\d.*", each.split()[-1])]


def _named(before: list[str]) -> list[str]:
    """Such as "the parking fine", up to its verb."""
    found = []
    for text in before:
        for match in re.finditer(WORDS.any("thing_named"), lowered(text)):
            article, *rest = text[slice(*match.span())].split()
            verbs_at = (at for at, word in enumerate(rest) if at and _is_verb(word.lower()))
            found.append(" ".join([article.lower(), *rest[: next(verbs_at, None)]]).removesuffix("'s"))
    return list(dict.fromkeys(found))


def _is_verb(word: str) -> bool:
    return verbs.has_finite_verb(word) or words.is_stop_word(word) or bool(re.fullmatch(WEEKDAY, word))
