"""Words that point at something said before: "it", "the second idea", "the last task"."""

import re
from functools import cache
from typing import NamedTuple

from secondbrain.language.lexicon import Lexicon, lowered

_WORDS = Lexicon("pointers")


class Pointer(NamedTuple):
    """With no places, no words and not `every`, it is "it"."""

    places: tuple[int, ...] = ()  # from 1; -1 is the last
    noun: str = ""  # idea, task, subtask, note, reply or overdue
    every: bool = False
    words: str = ""  # of something that is named, not pointed at


def read_pointer(target: str) -> Pointer:
    said = lowered(target).strip()
    if _WORDS.fullmatch("overdue", said):
        return Pointer(every=True, noun="overdue")
    if match := _WORDS.fullmatch("every", said):
        return Pointer(every=True, noun=_noun(match["noun"]))
    if match := _pattern(r"{first_few} (?P<count>\d|{count})(?: (?P<noun>{noun}))?").fullmatch(said):
        return Pointer(tuple(range(1, _place(match["count"]) + 1)), _noun(match["noun"]))
    if match := _pattern(
        r"(?:{determiner} )?(?:(?P<before>{noun}) )?(?:{number} )?"
        r"(?P<places>{place}(?:(?:,? {and} |, ?)(?:{determiner} )?{place})*|(?<=\w ){count})"
        r"(?: (?P<after>{noun}))?(?: {in_the_list})?"
    ).fullmatch(said):
        places = _pattern(r"(?<!\w)(?:{place}|{count})(?!\w)").findall(match["places"])
        if not _pattern("{determiner} {count}").fullmatch(said):  # "that one"
            return Pointer(tuple(dict.fromkeys(map(_place, places))), _noun(match["before"] or match["after"]))
    if (match := _WORDS.fullmatch("it", said)) or not said:
        return Pointer(noun=_noun(match and match.groupdict().get("noun")))
    said = _pattern(r"^(?:{determiner} )?{whose} (?=(?:{determiner} )?{noun.task} {about} )").sub("", said)
    noun = _pattern(r"^(?:{determiner} )?({noun})\b|\b({noun}$|{noun.task}(?= {about} ))").search(said)
    # "The notes" may be what a task is about, but "the task" only says that one is meant.
    kind = _noun(noun and (noun[1] or noun[2]))
    names = r"(?:{noun.task}|{noun.subtask}|{noun.idea}|{noun.thing})" if kind != "note" else "{noun.note}"
    around = _pattern(rf"^(?:{{determiner}} )?(?:{names}\b:? (?:{{about}} )?(?:{{determiner}} )?)?| {names}$")
    return Pointer(noun=kind, words=around.sub("", said).strip("\"'“”«» ") or said)


def points_back(target: str) -> bool:
    return not read_pointer(target).words


def may_point(target: str) -> bool:
    """Also by its subject: "the referral idea", "the one about podcasts"."""
    is_described = _pattern(r"{determiner} (?:{noun.thing} {about} .+|.*\b{noun.idea}\b.*)").fullmatch(lowered(target))
    return bool(is_described) or points_back(target)


def pointer_within(text: str) -> tuple[int, int] | None:
    """Where "reread the first one" points at something."""
    match = _WORDS.search("within", lowered(text))
    return match.span() if match and points_back(match[0]) else None


def singled_out(words: str) -> str:
    """From "I like the second idea", what the next "it" means."""
    match = _WORDS.fullmatch("singling_out", lowered(words))
    target = words[slice(*match.span("target"))] if match else ""
    return target if read_pointer(target).places else ""


@cache
def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{([a-z_.]+)\}", lambda name: _WORDS.any(name[1]), template))


def _noun(word: str | None) -> str:
    return (_WORDS.key_of("noun", word or "") or "").removeprefix("thing")


def _place(word: str) -> int:
    if digits := re.search(r"\d+", word):
        return int(digits[0])
    key = _WORDS.key_of("count", word) or _WORDS.key_of("place", word) or "last"
    return -1 if key == "last" else int(key)
