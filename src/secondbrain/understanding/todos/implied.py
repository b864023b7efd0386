"""Tasks that nobody announces: a thing that is needed, owed, left undone or booked. When in doubt it is none.

With no verb of doing to go by, each kind is held to a short clause of its own shape, about one of the known `things`.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from secondbrain.language.lexicon import lowered
from secondbrain.understanding import speech, things, verbs
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.todos import cues, diary_lines, needs, shorthand, undone

MAX_WORDS = 12
MAX_CLAUSES = 3

_CLAUSE_END = re.compile(
    r"(?i)[,;] | [-—–] | (?:but|so|lol|ugh|argh|(?:at the )?latest|а то|а|но|or(?= i\b| else| they| we)|and(?= i\b))\b"
)
_SETTLED = re.compile(
    r"[?\"“«]|\b(?:used to|no longer|any ?more|after all|yesterday|last (?:week|month|year)|cancell?ed|can wait|already"
    r"|sorted$|bought|got (?:it|them|some|one)$|got them|so (?:i |we )?(?:had|(?!need)\w+ed)"
    r"|вчера|уже|отменил\w*|купила?|подождет)\b"
)
_MONEY = r"(?:[$€£]?\d+|\b(?:tenner|fiver|quid|bucks|pounds|dollars|euros?|money|тысяч\w*|рубл\w+|косар\w+|денег))"
_OWED = re.compile(
    rf"(?:(?:i|we) )?(?:still )?owe (?:(?:\w+ ){{1,4}}{_MONEY}.*|\w+ for .+"
    r"|\w+ an? (?:reply|answer|call|email|text|visit|letter|apology)\b.*|(?P<goods>.+))"
    rf"|(?:я )?(?:(?:еще|остал\w+) )?(?:\w+[еу] )?долж(?:ен|на) (?!бы|мне|нам)(?:\w+ ){{0,3}}{_MONEY}.*"
)
_PROMISED = re.compile(r"(?:(?:i|я) )?(?:promised|(?:по)?обещала?) (?P<goods>.+)")
_WAITS_ON_ME = re.compile(
    r"(?:.* )?(?:waiting (?:on|for|to hear(?: back)? from)|chasing|asking for) (?:my|me)\b.*"
    r"|.* (?:ask(?:ing|ed)|chas(?:ing|ed)|nagging) me (?:\w+ ){0,2}(?:for|about) .+"
    r"|.*\b(?:needs?|wants?|expects?|expecting) .+ from (?:me|us)|.*\b(?:жд[еу]т|нуж\w+) от меня .+|от меня жд[еу]т .+"
    r"|с меня .+|.+ с меня|(?:i'm )?on the hook for .+"
)
_UNDERTAKEN = re.compile(
    r"(?:i )?told \w+ (?:s?he|they)'?d (?:have|get) .+|(?:i'm )?in charge of .+|\w+[еу] (?:по)?обещала? .+"
)
_A_WORD = re.compile(r"\b(?:call|text|e-?mail|decision|to hear|to get back|звонк\w|решени\w)\b")
_FOREMOST = re.compile(r"(?:my |the )?(?:top|main|first|number one) (?:priority|job|task)(?: is|:) .+")
_AWAITED = re.compile(
    rf"(?!(?:i|we) ){needs.SUBJECT}"
    r" (?:wants?|needs?|expects?|(?:is |are )?(?:expecting|after|chasing|asking for|waiting (?:for|on))"
    r"|asked for) (?P<goods>.+)"
    r"|(?:(?!я |мы )(?:\w+ ){1,2}(?:жд[еу]т|требу[ею]т|прос[ия]т|(?:по)?просил[аи]?|хо(?:чет|тят)|нуж(?:ен|на|ны))"
    r"|с меня|(?:я )?(?:по)?обещала?) (?P<russian>.+)"
)
_MUST_GO = re.compile(r"(?:мне )?(?:(?:надо|нужно)(?: бы)? (?:в|на|ко?) \w+|(?:в|на|ко?) \w+ (?:надо|нужно)(?: бы)?)")
_TO_BE_SEEN_TO = re.compile(
    r"(?:\w+ ){1,2}(?:в|на|из) (?:химчистк|ремонт|сервис|стирк|мойк|шиномонтаж|ателье)[уи]?(?: надо| нужно)?"
)


def implied_task(sentence: str, timing: Callable[[str], Timing]) -> Timing | None:
    """For a sentence in which no task is announced. The title keeps the speaker's own words."""
    whole = shorthand.spelt_out(speech.without_hesitations(sentence)).rstrip(" .!…")
    said = lowered(whole)
    doubts = (_SETTLED, cues.UNMEANT, cues.SOMEDAY, cues.DONE, cues.TO_A_LISTENER, cues.ENDS_AS_A_QUOTE)
    if any(doubt.search(said) for doubt in doubts) or len(list(speech.corrections(whole))) > 1:
        return None
    if needs.is_shopping_list(said):
        return Timing(whole.removesuffix(" please"))
    clauses = [clause.strip() for clause in _CLAUSE_END.split(whole) if speech.without_fillers(clause.strip())]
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
            return replace(
                when, rest=re.sub(r"(?i)^(?:(?:gotta|must|need to|have to) )?remember | (?:is|are)$", "", when.rest)
            )
        if cues.ANOTHERS.search(name) or cues.ANOTHER_SPOKE.search(name):
            break
    return None


def is_awaited(said: str, by_a_deadline: bool = False) -> bool:
    """As in "Sam wants the slides", and not in "Sam wants a dog" or "Sam wants the slides from Jo"."""
    match = _AWAITED.fullmatch(said)
    goods = re.sub(" ?(?:from me|от меня)", "", match["goods"] or match["russian"]) if match else ""
    is_wanted = things.names(goods, things.PAPERS) or (
        re.match("the |those ", goods) and things.names(goods, things.GOODS)
    )
    is_definite = by_a_deadline and re.fullmatch(r"(?:the|that|those|my|our)(?: \w+){1,2}|[а-я]{4,}", goods)
    is_wanted = is_wanted or (
        is_definite and things.may_be_bought(goods.split()[-1]) and not said.startswith("обещали")
    )
    return bool(is_wanted) and not re.search(r"\b(?:to|from|off|от|\w+(?:ть|ться|ти))\b", goods)


def _is_task(name: str, said: str, when: Timing) -> bool:
    """`name` is `said` without its date."""
    if cues.DENIED.search(said):
        return needs.is_used_up(name)
    is_back = name.endswith(" back") and things.names(name, things.BELONGINGS, things.GOODS)
    if _is_expected_of_me(name, said, bool(when.due)) or (is_back and re.search(r" (?:wants|needs) (?!me|to)", name)):
        return True
    if cues.ANOTHERS.search(said):
        return False
    if re.match(r"(?:(?:gotta|must|need to|have to) )?remember (?!when|how|that|\w+ing\b)", name):
        return things.names(
            name.split(" for ")[0].split()[-1], things.PAPERS, things.GOODS
        ) and not verbs.has_finite_verb(name)
    if owed := _OWED.fullmatch(name):
        return not owed["goods"] or things.names(owed["goods"], things.PAPERS)
    if promised := _PROMISED.fullmatch(name):
        is_to_me = re.search(r"\b(?:me|us|myself|мне|нам|себе)\b", name)
        return bool(when.due) and not (is_to_me or verbs.has_finite_verb(promised["goods"]))
    if _MUST_GO.fullmatch(name):
        return things.names(name, things.PLACES, things.EVENTS)
    is_named = _FOREMOST.fullmatch(name) or (_TO_BE_SEEN_TO.fullmatch(name) and not verbs.tells_of_the_past(name))
    return bool(is_named and things.is_known(name)) or needs.is_needed(name) or needs.needs_doing(name, bool(when.due))


def _is_expected_of_me(name: str, said: str, dated: bool) -> bool:
    is_paper = things.names(name, things.PAPERS)
    if _WAITS_ON_ME.fullmatch(name) and (is_paper or _A_WORD.search(name)):
        return True
    if dated and _UNDERTAKEN.fullmatch(name):
        return True
    is_fronted = is_paper and re.fullmatch(r"(?!я )(?:\w+ ){2,5}(?:хочет|жд[еу]т|просил[аи]?)", name)
    return (
        dated
        and not re.search(r"\b(?:his|her|their)\b", name)
        and bool(is_fronted or is_awaited(name, bool(cues.DEADLINE_WORD.search(said))))
    )
