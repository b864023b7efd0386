"""Bare names with a day, as people write them in a diary: "dentist thursday", "library books back by Saturday"."""

import re

from secondbrain.language.lexicon import Lexicon
from secondbrain.understanding import things, verbs
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.todos import cues
from secondbrain.understanding.todos.cues import CUES, slots

_WORDS = Lexicon("diary_lines")
MAX_WORDS = 7
MAX_UNLISTED_WORDS = 2


def is_one(name: str, said: str, when: Timing, is_whole: bool) -> bool:
    """`name` is the clause `said` without its date. Unless it `is_whole` sentence, it needs a deadline."""
    name, said = _WORDS.compiled("{be_there}").sub("", name), _WORDS.compiled("{be_there}").sub("", said)
    has_deadline = bool(CUES.search("deadline_word", said))
    is_ahead = when.due and (has_deadline or when.time or not _WORDS.search("today", said))
    if not is_ahead or any(CUES.search(doubt, said) for doubt in ("denied", "anothers", "anothers_event")):
        return False
    if under_way := _WORDS.fullmatch("under_way", name):
        return not verbs.has_finite_verb(under_way["rest"]) and (not slots(under_way)["vague"] or things.is_known(name))
    if _WORDS.fullmatch("deadline", name):
        return not verbs.tells_of_the_past(name)
    if having := CUES.compiled("(?i){having}").match(name):
        name = name[having.end() :]
    head = _WORDS.compiled("{after_the_head}").split(name)[0]
    if not _is_a_name(name, head):
        return False
    is_unlisted = things.may_be_bought(head) and not when.time and (" " in name or things.is_plural(name))
    if has_deadline and (things.is_known(name) or is_unlisted):
        return not _WORDS.search("no_deadline", said)
    opening = " ".join(head.split()[:3])
    return is_whole and bool(
        things.names(head, things.EVENTS, things.PLACES)
        or _WORDS.match("with_someone", said)
        or things.names(opening, things.PAPERS)
        or (when.time and (things.names(name, things.MEDICINES) or _is_booked(name, said)))
        or (_WORDS.search("on_its_way", name) and things.is_known(opening))
        or (is_unlisted and things.is_person(_after("for_whom", name)))
    )


def _is_a_name(name: str, head: str) -> bool:
    """Not so "parcel arriving", "Tom to send the deck" or "big meeting"."""
    unknown = " ".join(word for word in name.split() if not things.is_known(word))
    tells = verbs.has_finite_verb(name) or verbs.tells_of_the_past(unknown) or _WORDS.search("no_event", unknown)
    is_happening = _WORDS.search("happening", head) and not things.is_known(head.split()[-1])
    is_assigned = verbs.shows_a_verb(_after("assigned", name)) or _WORDS.search("for_another", name)
    return 0 < len(name.split()) <= MAX_WORDS and not (tells or is_happening or is_assigned)


def _is_booked(name: str, said: str) -> bool:
    """A day and an hour make an appointment even of an unlisted "choir", but not of what happens without us."""
    is_ours = re.fullmatch(r"[\w' -]+", name) and things.may_be_bought(name) and not _WORDS.search("public", said)
    return bool(is_ours) and len(name.split()) <= MAX_UNLISTED_WORDS and bool(CUES.compiled(cues.DAY).search(said))


def _after(joint: str, name: str) -> str:
    found = _WORDS.search(joint, name)
    return name[found.end() :] if found else ""
