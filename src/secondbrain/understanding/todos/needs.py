"""Clauses about a thing that is to be bought, or to have something done to it. Text is in lower case, without dates."""

import re

from secondbrain.understanding import things, verbs
from secondbrain.understanding.todos.cues import SURELY

MAX_NAME_WORDS = 4
SUBJECT = r"(?P<subject>(?:[\w'-]+ ){0,3}?[\w'-]+?)"

_WE = r"(?:(?:we|i)(?:'re|'m|'ve|'ll| are| am| have| will)? |gonna )?"
_NEEDED = re.compile(
    rf"{_WE}{SURELY}need (?P<goods>.+)"
    r"|(?:(?:мне|нам|еще|срочно|домой|(?:в|на|для) \w+) )*(?:нуж(?:ен|на|ны|но)|надо) (?P<russian>.+)"
    r"|(?P<fronted>(?!(?!кошке|собаке)\w+е )(?:\w+ ){1,3})(?:нуж(?:ен|на|ны|но)|надо)(?: бы)?"
)
# These show that what is needed comes from a shop, though no list has it.
_FROM_A_SHOP = re.compile(r"(?:an? |some )?(?:new|spare|replacement|another|more|\d+\w*|нов\w{2}|запасн\w+) \w")
_HAS_A_USE = re.compile(r" for (?:the|my|our) | для (?!души|себя|жизни)")
_A_NEW_ONE = re.compile(r"(?:an? )?(?:new|another) ones?|нов(?:ый|ая|ую|ое|ые)")
_RUNNING_OUT = re.compile(
    rf"{_WE}(?:(?:nearly|almost|all|totally|completely|running|ran|run|just) )*"
    r"(?:out of|low on|short of|down to the last) (?P<goods>.+)"
    r"|(?:(?:дома|у \w+) )?(?P<russian>(?:\w+ ){0,2}(?:конча|заканчива)[ею]тся(?: (?!\w+[рднг]о$)\w+){0,3}"
    r"|(?:\w+ ){0,3}(?:за)?кончил(?:ся|[аои]сь)(?: \w+){0,3}|(?:\w+ ){1,2}на исходе)"
    r"|(?P<nearly>(?:\w+ ){1,3})(?:running (?:low|out)|(?:nearly|almost) (?:out|gone|empty|finished))"
)
_HAS_RUN_OUT = re.compile(rf"{SUBJECT}(?: is|'s)? (?:out of|low on) (?P<goods>.+)")
_NONE_LEFT = re.compile(
    r"(?:there's |we have |we've got )?no (?:more )?(?P<goods>.+) (?:left|in the house)"
    r"|we(?: have|'ve got) no (?P<none>.+)|дома нет (?P<russian>.+)"
)
_NEEDS_A_PART = re.compile(
    rf"(?:{SUBJECT}(?: (?:still )?needs?|(?:'?s| is| are)? (?:over)?due(?: for)?)|(?:i'm )?(?:over)?due(?: for)?)"
    r" (?P<goods>.+)"
)
_NEEDS_DOING = re.compile(
    rf"{SUBJECT} (?:(?:for|from|in|on|to) (?:\w+ ){{1,2}})?{SURELY}"
    r"(?:(?:needs?|(?<!dog )(?<!cat )wants?|could do with) (?:an? (?:good )?)?(?P<doing>[a-z]+)"
    r"(?: (?:up|out|off|at|again|soon|(?:and|before|for|to) .+))?"
    r"|(?:needs? to|ha(?:s|ve)(?: got)? to|got to|must|gotta)"
    r" (?:(?:be|get) (?:ready|in|back|(?P<done>[a-z]+))|(?P<go>go) (?:back|out|in|off|to))(?: .+)?"
    r"|go(?:es)? back|(?:is |are )?up for renewal|expires?|runs? out|истека[ею]т"
    r"|deadline(?: is)?|(?:is |are )?due(?: back| in)?"
    r"|(?:is |are )?(?:still )?(?P<late>overdue|unpaid|unsigned|outstanding)"
    r"|(?:still )?to (?P<todo>[a-z]+)(?: (?:in|up|out|off))?)"
    r"|(?:the )?(?P<waste>bins?|trash|rubbish|recycling|garbage)(?: go(?:es)?)?(?: out)?"
)
_TO_BE_DONE = re.compile(
    rf"{_WE}{SURELY}(?:need (?:the|that|those|these|my|our) (?:\w+ ){{1,3}}?(?P<done>\w+(?:ed|ing)|done|sent|paid|cut)"
    r"|(?:got|have|have got|there's) (?!no|to )(?P<thing>(?:\w+ ){1,4})to (?P<todo>\w+))(?: .+)?"
)
_NO_GOODS = re.compile(r"\b(?:bed|woods|to|on|in|like|this|that|clean|fresh|blank|\w+(?:ть|ться|ти))\b")


def is_used_up(said: str) -> bool:
    match = _NONE_LEFT.fullmatch(said)
    return bool(match) and _are_goods(_caught(match))


def is_needed(said: str) -> bool:
    if match := _NEEDED.fullmatch(said):
        goods = _caught(match)
        if re.match(r"an? (?:quick )?(?:word|chat|call|meeting) with .+ about ", goods):
            return True
        return _are_goods(goods, bool(_FROM_A_SHOP.match(goods)) or bool(_HAS_A_USE.search(goods)))
    if match := _RUNNING_OUT.fullmatch(said):
        is_ours = re.match(r"(?:we|nearly|almost|running low)\b(?! ran)", said) and " the " not in said
        return _are_goods(_caught(match), bool(is_ours))
    if match := _HAS_RUN_OUT.fullmatch(said):
        return things.names(match["subject"], things.BELONGINGS) and _are_goods(match["goods"])
    if match := _NEEDS_A_PART.fullmatch(said):
        subject = match["subject"] or "kids"
        is_mine = subject.removeprefix("the ") in ("kids", "baby") or things.names(subject, things.BELONGINGS)
        goods = match["goods"]
        return is_mine and (_are_goods(goods, bool(_FROM_A_SHOP.match(goods))) or things.names(goods, things.EVENTS))
    return False


def is_shopping_list(said: str) -> bool:
    """As "eggs milk bread". Two things may be what someone ate, unless they are asked for."""
    words = [word for word in re.findall(r"\w+", said) if word not in ("and", "и", "please")]
    goods = sum(things.names(word, things.GOODS) for word in words)
    return (goods == len(words) > 2) or (said.endswith(" please") and goods > 1 and len(words) <= 2 * goods)


def needs_a_new_one(said: str) -> bool:
    match = _NEEDED.fullmatch(said)
    return bool(match and _A_NEW_ONE.fullmatch(_caught(match)))


def needs_doing(said: str, dated: bool) -> bool:
    """As "the hedge needs trimming", "need that tyre fixed" or "got a form to fill in"."""
    if match := _TO_BE_DONE.fullmatch(said):
        verb = verbs.base_form(match["done"] or match["todo"])
        is_job = dated or verbs.is_errand(verb) or things.is_known(match["thing"] or said)
        return bool(verb) and is_job and not re.search(r"\b(?:thank|time|chance|lots?|much|nothing|enough|way)\b", said)
    match = _NEEDS_DOING.fullmatch(said)
    if not match or re.search(r"neighbou?r|\b(?:council|government)\b(?! tax)", said):
        return False
    verb = match["doing"] or match["done"] or match["todo"]
    is_thing = match["waste"] or things.is_known(match["subject"])
    if verb:
        is_chore = verbs.base_form(verb) not in ("", "fix", "change", "repair", "replace", "water", "feed")
        is_meant = verb.endswith("ing") if match["doing"] else match["done"] and dated
        is_unlisted = is_chore and is_meant and things.may_be_bought(match["subject"])
        is_doing = (
            verbs.base_form(verb)
            or verb in ("work", "attention")
            or (verb.endswith("ing") and not verb.endswith("thing"))
        )
        return bool(is_doing and (is_thing or is_unlisted))
    return bool(is_thing and (dated or match["late"] or match["go"]))


def _caught(match: re.Match[str] | None) -> str:
    return match[match.lastgroup or 0].strip() if match else ""


def _are_goods(said: str, from_a_shop: bool = False) -> bool:
    head = re.split(r" (?:for|before|and|from|для|на|в|и) ", said)[0]
    if len(head.split()) > MAX_NAME_WORDS or verbs.has_finite_verb(said) or _NO_GOODS.search(head):
        return False
    if things.names(head, things.GOODS) or (" для " in said and things.names(head, things.PAPERS)):
        return not re.search(r"в \w+ жизнь", said)
    return from_a_shop and things.may_be_bought(head) and not _A_NEW_ONE.fullmatch(head)
