"""Put back the comma that dictation leaves out before a task: "tap is leaking gotta call Sam".

A comma goes where a task begins and the word before it can be neither its subject nor something that it leans on.
"""

import re

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding import things, verbs
from secondbrain.understanding.todos import cues, free_order
from secondbrain.understanding.todos.cues import CUES, slots

_WORDS = Lexicon("run_ons")
LEAD_WORDS = 12  # that bear on a comma, so that a long text takes no longer for each word
OPENING = 60  # characters, enough to tell whether a task begins


def with_commas(text: str) -> str:
    said = lowered(text)
    pieces, lead, last = [], list[str](), 0
    for word in re.finditer(r"\S+", said):
        opening = said[word.start() : word.start() + OPENING]
        if lead and _begins(word[0], lead[-LEAD_WORDS:], opening):
            pieces.append(text[last : word.start()].rstrip())
            lead, last = [], word.start()
        lead.append(word[0])
        if not re.fullmatch(r"[\w'£$€%/:.-]*\w", word[0]):
            lead = []
    return ", ".join([*pieces, text[last:]])


def _begins(word: str, lead: list[str], opening: str) -> bool:
    if free_order.holds_for(word):
        return _begins_by_form(lead, opening)
    # A dash, a curly quote or an emoji is a break already.
    return bool(re.fullmatch(r"[\w!-~]+", word)) and _begins_by_place(lead, opening)


def _begins_by_place(lead: list[str], opening: str) -> bool:
    opening = _WORDS.compiled("{before_the_verb}").sub("", opening)
    cue, previous = _WORDS.match("cue", opening), lead[-1]
    if (_WORDS.fullmatch("leans", previous) and not things.is_known(previous)) or not (
        cue or verbs.shows_a_verb(opening)
    ):
        return False
    before, second_last = " ".join(lead), "".join(lead[-2:-1])
    if _WORDS.search("embeds", before) or (
        not cue and second_last in _WORDS.words("before_an_adjective") and not things.is_known(previous)
    ):
        return False
    has_ended = bool(
        CUES.compiled(cues.DAY).fullmatch(previous)
        or _WORDS.fullmatch("ends_a_clause", previous)
        or _WORDS.search("ends_in_a_time", before)
    )
    if _WORDS.match("no_order", opening):  # "bins go out"
        return False
    if len(lead) == 1 and (has_ended or verbs.takes_an_object(previous)):
        return False
    if previous in _WORDS.words("me"):  # "they never paid me gonna chase them"
        return bool(cue) and not _WORDS.search("goes_on_after_me", before)
    is_thing = things.is_known(previous) and not things.is_person(previous)
    follows_a_clause = (
        verbs.has_finite_verb(before) or verbs.is_order(before) or bool(_WORDS.search("verbless_clause", before))
    )
    if not cue:
        is_object = verbs.is_order(before) and verbs.is_errand(opening)
        is_singular = not things.is_plural(previous) and not things.is_person(previous)
        refers_back = CUES.match("verb_and_it", opening) and not things.is_person(previous) and len(lead) > 1
        return bool(has_ended or is_thing or is_object or refers_back or (follows_a_clause and is_singular))
    kind = slots(cue)
    if kind["order"] or has_ended:
        return True
    if kind["plural"] or kind["goods"]:  # "the form need to" has no subject, as its verb would be "needs"
        is_singular = (
            not things.is_plural(previous) and _WORDS.words("and").isdisjoint(lead) and not things.is_person(previous)
        )
        is_noun = not follows_a_clause and len(lead) > 1 and second_last in _WORDS.words("articles")  # "a real need to"
        return (is_thing and (is_singular or follows_a_clause or not kind["goods"])) or (
            is_singular and len(lead) > 1 and not is_noun
        )
    is_about_it = _WORDS.match("about_it", opening[cue.end() :]) and not _WORDS.search("anyones_cue", cue[0])
    if (
        is_about_it
        and len(lead) > 2
        and not things.is_person(previous)
        and (_WORDS.words("me") & set(lead) or things.is_known(before))
    ):
        return True
    return follows_a_clause and is_thing


def _begins_by_form(lead: list[str], opening: str) -> bool:
    is_cue, previous = _WORDS.match("impersonal_cue", opening), lead[-1]
    is_day = _WORDS.match("day_and_task", opening)
    is_promise = CUES.match("promise", opening)
    is_fronted = _WORDS.fullmatch("finite", previous) and free_order.opens_with_fronted_order(opening)
    if not (is_cue or is_day or is_promise or is_fronted or free_order.is_job(opening)) or _WORDS.search(
        "embeds", " ".join(lead)
    ):
        return False
    none = _WORDS.words("there_is_none")
    if none & set(lead[-2:]) and lead[0] not in none and things.is_known(" ".join(lead)):  # "молока нет купи"
        return True
    finite = [word for word in lead if _WORDS.fullmatch("finite", word) and not things.is_known(word)]
    if not finite or previous in _WORDS.words("leans_by_form"):
        return False
    if is_promise:
        return True
    if is_cue or is_day:  # not in "лифт сломался соседям надо ходить"
        return (
            previous in finite
            or things.is_known(previous)
            or "".join(lead[-2:-1]) in _WORDS.words("prepositions")
            or not _WORDS.search("doer_ending", previous)
        )
    has_come = things.is_known(" ".join(lead[:2])) and _WORDS.match("has_come", finite[-1])
    is_governed = any(_WORDS.match("governs", word) for word in finite) and not has_come
    is_plain = previous in finite or not _WORDS.search("governing_word", " ".join(lead))
    return not is_governed and is_plain and not any(map(verbs.is_infinitive, lead))
