"""Whom or what a pronoun in a title means, where the words before it leave no choice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding import things, verbs

_WORDS = Lexicon("pronouns")
_TASKS = Lexicon("tasks")


class _Named(NamedTuple):
    text: str
    noun: str
    is_new: bool  # "a cake"
    is_aside: bool  # "for the fair"


def standing_alone(title: str, before: list[str]) -> str:
    """From "Send him it" comes "Send Tobias the case studies". Empty if a pronoun has several meanings, or none."""
    whole = title
    for pronoun, meanings in (("person_pronoun", _people(before)), ("thing_pronoun", _things(before[-1:]))):
        if found := _TASKS.compiled(rf"\b{{{pronoun}}}(?![\w'])").search(lowered(whole)):
            if len(meanings) != 1:
                return ""
            whole = whole[: found.start()] + meanings[0] + whole[found.end() :]
    return whole if whole != title else ""


def has_pronoun(title: str) -> bool:
    return bool(_TASKS.compiled(r"\b(?:{person_pronoun}|{thing_pronoun})\b").search(lowered(title)))


def _people(before: list[str]) -> list[str]:
    names = []
    for text in before:
        for name in _WORDS.compiled(r"(?:(\w+) )??\b({name})(?: {name})*(?= (\w+)|({possessive})|)").finditer(text):
            word = name[2].lower()
            is_word = (
                words.is_stop_word(word)
                or _WORDS.compiled("{calendar:weekday}|{calendar:month}").fullmatch(word)
                or things.is_known(word)
            )
            # Any word may open a sentence with a capital, but only a name goes on as its subject.
            is_subject = name[4] or (verbs.has_finite_verb(name[3] or "") and not verbs.tells_of_the_past(word))
            is_place = (name[1] or "").lower() in _TASKS.words("before_a_place")
            if not (is_word or is_place) and (name.start(2) or is_subject):
                names.append(name[2])
    return list(dict.fromkeys(names)) or _distinct(
        each for each in _named(before) if things.is_person(each.noun) and not each.is_new
    )


def _things(before: list[str]) -> list[str]:
    """In "the boiler leaks in the kitchen" it is the boiler, but "it's been a while" names nothing."""
    named = [each for each in _named(before) if not things.is_person(each.noun)]
    named = [each for each in named if not _WORDS.compiled(r"{calendar:unit}|\d.*").fullmatch(each.noun)]
    central = [each for each in named if not each.is_aside]
    return [] if any(each.is_new for each in central) else _distinct(central)


def _distinct(named: Iterable[_Named]) -> list[str]:
    return list(dict.fromkeys(each.text for each in named))


def _named(before: list[str]) -> Iterator[_Named]:
    """Such as "the parking fine", up to its verb."""
    for text in before:
        for pattern in _TASKS.patterns("thing_named"):
            for match in pattern.finditer(lowered(text)):
                article, *rest = text[slice(*match.span())].split()
                verbs_at = (at for at, word in enumerate(rest) if at and _is_verb(word.lower()))
                named = _WORDS.compiled("{possessive}$").sub(
                    "", " ".join([article.lower(), *rest[: next(verbs_at, None)]])
                )
                lead = "".join(lowered(text[: match.start()]).split()[-1:])
                is_aside = lead in _TASKS.words("prepositions") - _TASKS.words("about")
                yield _Named(named, named.split()[-1], bool(match.groupdict().get("new")), is_aside)


def _is_verb(word: str) -> bool:
    return (
        verbs.has_finite_verb(word)
        or words.is_stop_word(word)
        or bool(_WORDS.compiled("{calendar:weekday}").fullmatch(word))
    )
