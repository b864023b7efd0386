"""Clauses about a thing that is to be bought, or to have something done to it. Text is in lower case, without dates."""

import re

from secondbrain.language.lexicon import Lexicon
from secondbrain.understanding import things, verbs
from secondbrain.understanding.todos.cues import slots

_WORDS = Lexicon("needs")
MAX_NAME_WORDS = 4


def is_used_up(said: str) -> bool:
    match = _WORDS.fullmatch("none_left", said)
    return bool(match) and _are_goods(_caught(match))


def is_needed(said: str) -> bool:
    if match := _WORDS.fullmatch("needed", said):
        goods = _caught(match)
        if _WORDS.match("a_talk", goods):
            return True
        return _are_goods(goods, bool(_WORDS.match("from_a_shop", goods)) or bool(_WORDS.search("has_a_use", goods)))
    if match := _WORDS.fullmatch("running_out", said):
        is_ours = _WORDS.match("we_are_out", said) and not _WORDS.search("definite", said)
        return _are_goods(_caught(match), bool(is_ours))
    if match := _WORDS.fullmatch("has_run_out", said):
        return things.names(match["subject"], things.BELONGINGS) and _are_goods(match["goods"])
    if match := _WORDS.fullmatch("needs_a_part", said):
        subject = slots(match)["subject"]
        is_mine = not subject or _WORDS.fullmatch("dependants", subject) or things.names(subject, things.BELONGINGS)
        goods = match["goods"]
        return bool(is_mine) and (
            _are_goods(goods, bool(_WORDS.match("from_a_shop", goods))) or things.names(goods, things.EVENTS)
        )
    return False


def is_shopping_list(said: str) -> bool:
    """As "eggs milk bread". Two things may be what someone ate, unless they are asked for."""
    words = [word for word in re.findall(r"\w+", said) if word not in _WORDS.words("list_glue")]
    goods = sum(things.names(word, things.GOODS) for word in words)
    return (goods == len(words) > 2) or (without_please(said) != said and goods > 1 and len(words) <= 2 * goods)


def without_please(text: str) -> str:
    return _WORDS.removed("please", text)


def needs_a_new_one(said: str) -> bool:
    match = _WORDS.fullmatch("needed", said)
    return bool(match and _WORDS.fullmatch("a_new_one", _caught(match)))


def needs_doing(said: str, dated: bool) -> bool:
    """As "the hedge needs trimming", "need that tyre fixed" or "got a form to fill in"."""
    if match := _WORDS.fullmatch("to_be_done", said):
        part = slots(match)
        verb = verbs.base_form(part["done"] or part["todo"])
        is_job = dated or verbs.is_errand(verb) or things.is_known(part["thing"] or said)
        return bool(verb) and is_job and not _WORDS.search("no_job", said)
    match = _WORDS.fullmatch("needs_doing", said)
    if not match or _WORDS.search("not_ours", said):
        return False
    part = slots(match)
    verb = part["doing"] or part["done"] or part["todo"]
    is_thing = part["waste"] or things.is_known(part["subject"])
    if verb:
        base = verbs.base_form(verb)
        is_chore = base and base not in _WORDS.words("figurative")
        is_meant = verbs.is_gerund(verb) if part["doing"] else part["done"] and dated
        is_unlisted = is_chore and is_meant and things.may_be_bought(part["subject"])
        is_doing = base or _WORDS.fullmatch("a_doing", verb)
        return bool(is_doing and (is_thing or is_unlisted))
    return bool(is_thing and (dated or part["late"] or part["go"]))


def _caught(match: re.Match[str] | None) -> str:
    return match[match.lastgroup or 0].strip() if match else ""


def _are_goods(said: str, from_a_shop: bool = False) -> bool:
    head = _WORDS.compiled("{after_the_head}").split(said)[0]
    if len(head.split()) > MAX_NAME_WORDS or verbs.has_finite_verb(said) or _WORDS.search("no_goods", head):
        return False
    if things.names(head, things.GOODS) or (_WORDS.search("paper_for", said) and things.names(head, things.PAPERS)):
        return not _WORDS.search("figure_of_speech", said)
    return from_a_shop and things.may_be_bought(head) and not _WORDS.fullmatch("a_new_one", head)
