"""Clauses that say what has not been done yet, and so is still to do."""

import re
from collections.abc import Callable
from dataclasses import replace

from secondbrain.language.lexicon import lowered
from secondbrain.understanding import speech, things, verbs
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.todos import russian
from secondbrain.understanding.todos.cues import NO_OBJECT

_DEED = re.compile(
    r"(?:(?:i|we) )?(?:still (?:haven't|have not|didn't)|not(?=.* yet$)|haven't(?: even)?"
    r"|never(?= (?:booked|paid|sent|ordered|returned|called) (?:the|that|my))) (?P<past>.+?)(?: yet)?"
    r"|(?:i )?(?:totally |completely )?forgot to (?P<forgot>(?!.*\b(?:today|this morning|last night)\b).+)"
    r"|(?:it'?s )?(?:about|high) time (?:i|we) (?P<late>.+)"
    r"|(?:i )?(?:keep|been|have been) putting off (?P<put_off>\w+ing .+)"
    r"|(?:i've |i have )?been meaning to (?P<meant>.+)"
)
_PUT_OFF = re.compile(r"(?:i )?(?:can't (?:keep )?(?:put|putting|ignore|ignoring)|keep (?:putting|forgetting)) .+")
_ENJOYED = frozenset("find finish meet read start try visit watch".split())  # not doing these is no debt
_HABIT = re.compile(
    r"\b(?:(?:in|for) (?:\w+ )?(?:ages|years|months|weeks|while)|since|ever|much|all \w+|a (?:penny|thing|cent)"
    r"|attention)\b"
)
_STATE = re.compile(
    r"(?P<subject>(?:\S+ ){1,5}?)"
    r"(?:still (?:not|isn't|aren't) (?P<still>\w+)(?: yet)?|(?:not|isn't|aren't) (?P<yet>\w+(?= yet)|sent|paid"
    r"|booked)(?: yet)?)"
)
_RUSSIAN_DEED = re.compile(
    r"(?P<object>(?:\w+ ){0,3}?)(?:я )?(?:так и|(?:все )?еще|до сих пор) (?P<between>(?:\w+ ){0,2})не"
    r" (?!(?:по|при|до)(?:ш|лучи|еха))(?P<stem>\w+?)л(?:а|ся|ась|(?<=платил)и)?\b(?P<rest>[\w ]*)"
)
_RUSSIAN_STATE = re.compile(
    r"(?:\w+ ){1,5}не (?:оплачен|заплачен|отправлен|подписан|сдан|куплен|заказан|продлен)[аоы]?"
)
_RUSSIAN_FORGOT = re.compile(r"(?:я )?(?:(?:совсем|опять|чуть не) )?(?:забыла?|все забываю) (?P<deed>.+)")
_STILL_NEEDED = re.compile(r"\b(?:надо|нужно)(?: бы)?(?: \w+)?$")


def left_undone(clause: str, sentence: str, timing: Callable[[str], Timing]) -> Timing | None:
    """From "still haven't sent the form" comes "send the form". `sentence` is in lower case."""
    bare = speech.without_fillers(clause)
    said = lowered(bare)
    if _is_undone_in_russian(lowered(clause), sentence):
        return replace(timing(sentence), rest=clause if said.startswith(("не ", "еще ")) else bare)
    if forgot := _RUSSIAN_FORGOT.fullmatch(said):
        is_open = (sentence.endswith(said) or _STILL_NEEDED.search(sentence)) and "чуть не" not in said
        return timing(bare[forgot.start("deed") :]) if is_open and russian.is_job(forgot["deed"]) else None
    if (
        _is_unfinished(said)
        or (_PUT_OFF.fullmatch(said) and things.is_known(said))
        or re.fullmatch(r"(?:i )?(?:still )?haven't got(?:ten)? a?round to (?!read|watch).+ .+", said)
    ):
        return timing(bare)
    deed = _DEED.fullmatch(said)
    if not deed or _HABIT.search(said) or (deed["forgot"] and not sentence.endswith(said)):
        return None
    verb, _, rest = bare[slice(*deed.span(deed.lastgroup or 0))].partition(" ")
    action = verbs.base_form(verb.lower())
    title = f"{action} {rest}"
    is_about_a_thing = things.names(rest, things.PAPERS, things.GOODS, things.EVENTS) or rest.startswith("back to ")
    is_chore = re.match("(?:the|my|our) ", rest) and action not in _ENJOYED and things.may_be_bought(rest)
    is_meant = deed["late"] or deed["meant"] or (is_chore and re.search(r"\b(?:still|yet|forgot)\b", said))
    is_job = verbs.is_errand(action) or (is_meant and action) or (action not in ("", "read") and is_about_a_thing)
    is_gift = re.match(r"\w+ an? (?:card|present|gift)", rest)
    is_awaited = action == "get" and not (rest.startswith("back to ") or deed["forgot"] or is_gift)
    return Timing(title) if is_job and rest and not (is_awaited or NO_OBJECT.fullmatch(lowered(title))) else None


def _is_unfinished(said: str) -> bool:
    """As "hotel still not booked". What is "still not fixed" waits on someone else."""
    state = _STATE.fullmatch(said)
    if not state:
        return bool(_RUSSIAN_STATE.fullmatch(said)) and things.is_known(said)
    verb = verbs.base_form(re.sub("^in$", "sent", state["still"] or state["yet"]))
    is_written = things.names(state["subject"], things.PAPERS) and verb in ("start", "do", "finish", "write")
    return is_written or (verbs.is_errand(verb) and verb not in ("fix", "repair", "reply", "confirm"))


def _is_undone_in_russian(said: str, sentence: str) -> bool:
    """As "акты так и не подписал". What stands before the verb must be its object, and not its doer."""
    deed = _RUSSIAN_DEED.fullmatch(said)
    if not deed or not (russian.is_job(deed["stem"] + "ть") or deed["stem"] in ("плати", "звони")):
        return False
    before = speech.without_fillers(deed["object"])
    if re.fullmatch(r"\w+[еу] ", before):
        return True
    is_mine = (
        not before or before.startswith(("я ", "за ")) or (things.is_known(before) and not things.is_person(before))
    )
    return is_mine and bool(_STILL_NEEDED.search(sentence) or things.is_known(said) or "плати" in said)
