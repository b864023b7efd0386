"""Clauses that say what has not been done yet, and so is still to do."""

from collections.abc import Callable
from dataclasses import replace

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding import speech, things, verbs
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.todos import free_order
from secondbrain.understanding.todos.cues import CUES, rewritten, slots

_WORDS = Lexicon("undone")


def left_undone(clause: str, sentence: str, timing: Callable[[str], Timing]) -> Timing | None:
    """From "still haven't sent the form" comes "send the form". `sentence` is in lower case."""
    bare = speech.without_fillers(clause)
    said = lowered(bare)
    if _is_undone_after_object(lowered(clause), sentence):
        return replace(timing(sentence), rest=clause if _WORDS.match("needs_its_filler", said) else bare)
    if forgot := _WORDS.fullmatch("forgot", said):
        is_open = (sentence.endswith(said) or _WORDS.search("still_needed", sentence)) and not _WORDS.search(
            "nearly", said
        )
        return timing(bare[forgot.start("deed") :]) if is_open and free_order.is_job(forgot["deed"]) else None
    if (
        _is_unfinished(said)
        or (_WORDS.fullmatch("put_off", said) and things.is_known(said))
        or _WORDS.fullmatch("not_got_round", said)
    ):
        return timing(bare)
    deed = _WORDS.fullmatch("deed", said)
    if not deed or _WORDS.search("habit", said):
        return None
    part = slots(deed)
    if part["forgot"] and not sentence.endswith(said):
        return None
    verb, _, rest = bare[slice(*deed.span(deed.lastgroup or 0))].partition(" ")
    action = verbs.base_form(verb.lower())
    title = f"{action} {rest}"
    is_about_a_thing = things.names(rest, things.PAPERS, things.GOODS, things.EVENTS) or _WORDS.match("a_reply", rest)
    is_chore = _WORDS.match("definite", rest) and action not in _WORDS.words("enjoyed") and things.may_be_bought(rest)
    is_meant = part["late"] or part["meant"] or (is_chore and _WORDS.search("still_meant", said))
    is_job = (
        verbs.is_errand(action)
        or (is_meant and action)
        or (action and action not in _WORDS.words("no_debt") and is_about_a_thing)
    )
    is_gift = _WORDS.match("a_gift", rest)
    is_awaited = action in _WORDS.words("receiving") and not (
        _WORDS.match("a_reply", rest) or part["forgot"] or is_gift
    )
    return (
        Timing(title) if is_job and rest and not (is_awaited or CUES.fullmatch("no_object", lowered(title))) else None
    )


def _is_unfinished(said: str) -> bool:
    """As "hotel still not booked". What is "still not fixed" waits on someone else."""
    state = _WORDS.fullmatch("state", said)
    if not state:
        return bool(_WORDS.fullmatch("state_of_a_thing", said)) and things.is_known(said)
    verb = verbs.base_form(rewritten(_WORDS, "state_verbs", state[state.lastgroup or 0]))
    is_written = things.names(state["subject"], things.PAPERS) and verb in _WORDS.words("writing")
    return is_written or (verbs.is_errand(verb) and verb not in _WORDS.words("others_do"))


def _is_undone_after_object(said: str, sentence: str) -> bool:
    """As "акты так и не подписал". What stands before the verb must be its object, and not its doer."""
    deed = _WORDS.fullmatch("deed_after_object", said)
    if not deed:
        return False
    is_job = any(free_order.is_job(deed["stem"] + ending) for ending in _WORDS.words("infinitive_ending"))
    if not (is_job or deed["stem"] in _WORDS.words("job_stems")):
        return False
    before = speech.without_fillers(deed["object"])
    if _WORDS.fullmatch("object_case", before):
        return True
    is_mine = (
        not before
        or _WORDS.match("no_other_doer", before)
        or (things.is_known(before) and not things.is_person(before))
    )
    return bool(is_mine) and bool(
        _WORDS.search("still_needed", sentence) or things.is_known(said) or _WORDS.search("paying", said)
    )
