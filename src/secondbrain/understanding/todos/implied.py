"""Tasks that nobody announces: a thing that is needed, owed, left undone or booked. When in doubt it is none.

With no verb of doing to go by, each kind is held to a short clause of its own shape, about one of the known `things`.
"""

from collections.abc import Callable
from dataclasses import replace

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding import speech, things, verbs
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.todos import cues, diary_lines, needs, shorthand, undone
from secondbrain.understanding.todos.cues import CUES, slots

_WORDS = Lexicon("implied")
MAX_WORDS = 12
MAX_CLAUSES = 3


def implied_task(sentence: str, timing: Callable[[str], Timing]) -> Timing | None:
    """For a sentence in which no task is announced. The title keeps the speaker's own words."""
    whole = shorthand.spelt_out(speech.without_hesitations(sentence)).rstrip(" .!…")
    said = lowered(whole)
    doubts = ("unmeant", "someday", "to_a_listener", "ends_as_a_quote")
    if _WORDS.compiled('[?"“«]|{settled}').search(said) or CUES.compiled(cues.DONE).search(said):
        return None
    if any(CUES.search(doubt, said) for doubt in doubts) or len(list(speech.corrections(whole))) > 1:
        return None
    if needs.is_shopping_list(said):
        return Timing(needs.without_please(whole))
    clauses = [
        clause.strip()
        for clause in _WORDS.compiled(r"(?i)[,;] | [-—–] | {clause_joint}\b").split(whole)
        if speech.without_fillers(clause.strip())
    ]
    for place, clause in enumerate(clauses[:MAX_CLAUSES]):
        if len(clause.split()) > MAX_WORDS:
            break
        if task := undone.left_undone(clause, said, timing):
            return task
        if place and needs.needs_a_new_one(lowered(clause)) and things.is_known(clauses[0]):
            return Timing(f"{clause} ({clauses[0]})")
        bare = speech.without_fillers(clause)
        when = timing(bare)
        name = lowered(when.rest)
        is_whole = len(clauses) == 1 or bool(when.time)
        if _is_task(name, lowered(bare), when) or (
            not place and diary_lines.is_one(name, lowered(bare), when, is_whole)
        ):
            return replace(when, rest=_WORDS.compiled("(?i){no_part_of_a_title}").sub("", when.rest))
        if CUES.search("anothers", name) or CUES.search("another_spoke", name):
            break
    return None


def is_awaited(said: str, by_a_deadline: bool = False) -> bool:
    """As in "Sam wants the slides", and not in "Sam wants a dog" or "Sam wants the slides from Jo"."""
    match = _WORDS.fullmatch("awaited", said)
    goods = _WORDS.compiled("{from_me}").sub("", match["goods"]) if match else ""
    is_wanted = things.names(goods, things.PAPERS) or (
        _WORDS.match("those_goods", goods) and things.names(goods, things.GOODS)
    )
    is_definite = by_a_deadline and _WORDS.fullmatch("definite", goods)
    is_wanted = is_wanted or (
        is_definite and things.may_be_bought(goods.split()[-1]) and not _WORDS.match("others_promised", said)
    )
    return bool(is_wanted) and not _WORDS.search("not_from_me", goods)


def _is_task(name: str, said: str, when: Timing) -> bool:
    """`name` is `said` without its date."""
    if CUES.search("denied", said):
        return needs.is_used_up(name)
    is_back = _WORDS.search("back", name) and things.names(name, things.BELONGINGS, things.GOODS)
    if _is_expected_of_me(name, said, bool(when.due)) or (is_back and _WORDS.search("wants_it", name)):
        return True
    if CUES.search("anothers", said):
        return False
    if _WORDS.match("remember_a_thing", name):
        return things.names(
            _WORDS.removed("purpose", name).split()[-1], things.PAPERS, things.GOODS
        ) and not verbs.has_finite_verb(name)
    if owed := _WORDS.fullmatch("owed", name):
        return not slots(owed)["goods"] or things.names(owed["goods"], things.PAPERS)
    if promised := _WORDS.fullmatch("promised", name):
        is_to_me = _WORDS.search("to_me", name)
        return bool(when.due) and not (is_to_me or verbs.has_finite_verb(promised["goods"]))
    if _WORDS.fullmatch("must_go", name):
        return things.names(name, things.PLACES, things.EVENTS)
    is_named = _WORDS.fullmatch("foremost", name) or (
        _WORDS.fullmatch("to_be_seen_to", name) and not verbs.tells_of_the_past(name)
    )
    return bool(is_named and things.is_known(name)) or needs.is_needed(name) or needs.needs_doing(name, bool(when.due))


def _is_expected_of_me(name: str, said: str, dated: bool) -> bool:
    is_paper = things.names(name, things.PAPERS)
    if _WORDS.fullmatch("waits_on_me", name) and (is_paper or _WORDS.search("a_word", name)):
        return True
    if dated and _WORDS.fullmatch("undertaken", name):
        return True
    is_fronted = is_paper and _WORDS.fullmatch("awaited_first", name)
    return (
        dated
        and not _WORDS.search("anothers", name)
        and bool(is_fronted or is_awaited(name, bool(CUES.search("deadline_word", said))))
    )
