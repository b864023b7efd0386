"""Bare names with a day, as people write them in a diary: "dentist thursday", "library books back by Saturday"."""

import re

from secondbrain.understanding import things, verbs
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.todos import cues

MAX_WORDS = 7
MAX_UNLISTED_WORDS = 2

_DEADLINE = re.compile(
    r"(?:the )?(?:deadline|last day) (?:for|to|on) .+|(?:дедлайн|крайний срок|последний день) .+"
    r"|.*\b(?:applications?|entries|registration|submissions?) closes?"
)
_TODAY = re.compile(r"\b(?:today|this (?:morning|afternoon)|сегодня|утром|днем)\b")
_UNDER_WAY = re.compile(
    r"(?:i'm |i am |we're )?(?:(?:supposed|meant) to be )?"
    r"(?:(?:pick|dropp|meet|collect|call|ring|send|pay|return|hand|submitt)ing"
    r"|(?P<vague>finishing|doing|booking|buying|ordering|taking|seeing|getting))"
    r" (?P<rest>.+)"
)
_NO_EVENT = re.compile(
    r"\b(?:great|good|nice|lovely|awful|bad|big|fun|long|boring|another|off|ugh|yay|nervous|excited|dreading|apparently"
    r"|me|all day|delivery|holiday|closed|shut|strike|sale|i|we|some|expects?|again|finally|hopefully|vs?"
    r"|(?:dinner|tea|lunch)$"
    r"|я|мы|долж\w+|\w+[аеиуя]ть|ура|опять|снова|наконец|у (?!меня|нас)\w+[иыа]|\w+(?:[ую]т|ет|ит|тся))\b"
)
# A thing with somewhere to go: "flowers for mum", "куртку в химчистку".
_ON_ITS_WAY = re.compile(r" (?:for|to|from|out|back|в|на|из|для)\b")
_FOR_ANOTHER = re.compile(r"^(?!мне)\w+[еую] ко? |\w за \w+(?:[ео]й|[ео]м)$")  # "Игорю к врачу", "отчёт за Петей"
_PUBLIC = re.compile(
    r"\b(?:sun(?:rise|set)|eclipse|tide|match|game|kick-?off|final|football|race|episode|fireworks|tv|telly|bus|train"
    r"|flight|home|awake|up|back|матч|футбол|хоккей|финал|рассвет|закат|затмение|салют|автобус|поезд|дома)\b"
)
_BE_THERE = re.compile(r" не (?:проспать|опоздать|пропустить)$| don't miss it$")
_WITH_SOMEONE = re.compile(r"parents?'?s? even|(?:lunch|call|coffee) w(?:ith)? ")


def is_one(name: str, said: str, when: Timing, is_whole: bool) -> bool:
    """`name` is the clause `said` without its date. Unless it `is_whole` sentence, it needs a deadline."""
    name, said = _BE_THERE.sub("", name), _BE_THERE.sub("", said)
    has_deadline = bool(cues.DEADLINE_WORD.search(said))
    is_ahead = when.due and (has_deadline or when.time or not _TODAY.search(said))
    if not is_ahead or any(doubt.search(said) for doubt in (cues.DENIED, cues.ANOTHERS, cues.ANOTHERS_EVENT)):
        return False
    if under_way := _UNDER_WAY.fullmatch(name):
        return not verbs.has_finite_verb(under_way["rest"]) and (not under_way["vague"] or things.is_known(name))
    if _DEADLINE.fullmatch(name):
        return not verbs.tells_of_the_past(name)
    if having := cues.HAVING.match(name):
        name = name[having.end() :]
    head = re.split(r" (?:with|w|for|about|re|at|с|по) ", name)[0]
    if not _is_a_name(name, head):
        return False
    is_unlisted = things.may_be_bought(head) and not when.time and (" " in name or name.endswith("s"))
    if has_deadline and (things.is_known(name) or is_unlisted):
        return not re.search(r"\b(?:from|от|until)\b", said)
    opening = " ".join(head.split()[:3])
    return is_whole and bool(
        things.names(head, things.EVENTS, things.PLACES)
        or _WITH_SOMEONE.match(said)
        or things.names(opening, things.PAPERS)
        or (when.time and (things.names(name, things.MEDICINES) or _is_booked(name, said)))
        or (_ON_ITS_WAY.search(name) and things.is_known(opening))
        or (is_unlisted and things.is_person(name.partition(" for ")[2]))
    )


def _is_a_name(name: str, head: str) -> bool:
    """Not so "parcel arriving", "Tom to send the deck" or "big meeting"."""
    unknown = " ".join(word for word in name.split() if not things.is_known(word))
    tells = verbs.has_finite_verb(name) or verbs.tells_of_the_past(unknown) or _NO_EVENT.search(unknown)
    is_happening = re.search(r"\w \w+ing\b", head) and not things.is_known(head.split()[-1])
    is_assigned = verbs.shows_a_verb(name.partition(" to ")[2]) or _FOR_ANOTHER.search(name)
    return 0 < len(name.split()) <= MAX_WORDS and not (tells or is_happening or is_assigned)


def _is_booked(name: str, said: str) -> bool:
    """A day and an hour make an appointment even of an unlisted "choir", but not of what happens without us."""
    is_ours = re.fullmatch(r"[\w' -]+", name) and things.may_be_bought(name) and not _PUBLIC.search(said)
    return bool(is_ours) and len(name.split()) <= MAX_UNLISTED_WORDS and bool(cues.NAMES_A_DAY.search(said))
