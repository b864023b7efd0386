"""Words that point at something said before: "it", "the second idea", "последнюю задачу"."""

import re
from typing import NamedTuple

from secondbrain.language.lexicon import lowered

_NOUNS = {
    "idea": r"ideas?|suggestions?|иде[яюией]|предложени\w+",
    "task": r"tasks?|to-?dos?|reminders?|задач\w*|задани\w+|напоминани\w+|дел[оа]",
    "note": r"notes?|sources?|results?|заметк\w+|источник\w*|результат\w*",
    "reply": r"answer|reply|list|ответ|список",
    "": r"ones?|items?|points?|things?|options?|thoughts?|bullets?|lines?|entry|пункт\w*|вариант\w*|мысл[ьи]|запис[ьи]",
}
_NOUN = "|".join(_NOUNS.values())
_ORDINALS = list(
    zip(
        "first second third fourth fifth sixth seventh eighth ninth tenth".split(),
        "перв втор трет четверт пят шест седьм восьм девят десят".split(),
        strict=True,
    )
)
_CARDINALS = list(
    zip(
        "one two three four five six seven eight nine ten".split(),
        "один два три четыре пять шесть семь восемь девять десять".split(),
        strict=True,
    )
)
_ENDING = r"(?:[ыоиь]й|ая|ую|[оы]е|ь[яюе]|(?:о|ье)(?:го|му|м)|ьей)"
_PLACES = {
    **{n: rf"{en}|{ru}{_ENDING}" for n, (en, ru) in enumerate(_ORDINALS, 1)},
    -1: r"last|final|latest|последн\w+",
}
_DIGITS = r"(?:#|№ ?|no\. ?|\[)?\d\d?(?:st|nd|rd|th|-?[а-я]{1,2}|\])?"
_PLACE = rf"(?:{'|'.join(_PLACES.values())}|{_DIGITS})"
_NAMED_PLACE = "|".join(name for names in _CARDINALS for name in names)
_COUNTED = re.compile(
    rf"(?:(?:the|my|your|that) )?(?:(?P<before>{_NOUN}) )?(?:(?:number|номер) )?"
    rf"(?P<places>{_PLACE}(?:(?:,? (?:and|и) |, ?)(?:the )?{_PLACE})*|(?<=\w )(?<!the )(?<!that )(?:{_NAMED_PLACE}))"
    rf"(?: (?P<after>{_NOUN}))?(?: (?:of (?:them|those|these)|[oi]n (?:the|that) list|из (?:них|списка)|в списке))?"
)
_FIRST_FEW = re.compile(rf"(?:the )?(?:first|top|первые) (?P<count>\d|две|{_NAMED_PLACE})(?: (?P<after>{_NOUN}))?")
_ALL = re.compile(
    r"(?:(?:all|both|each)(?: of)? )?(?:them(?: all| both)?|these|those|их(?: все)?|эти|все эти|ним|них)"
    rf"(?: (?:{_NOUN}))?|(?:all|both|все|об[ае])(?: (?:of )?(?:the )?(?:ideas|three|four|five|идеи|три))?"
    r"|the ideas|идеи"
)
_IT = re.compile(
    r"it|(?:all (?:of )?)?(?:that|this)|(?:все )?это|е[ей]|его|ему|не[ей]|не(?:го|му)|она?|оно|туда|этого|этому"
    rf"|(?:(?:that|this|the|the same|the new|your|эт\w+|ту) )?(?P<after>{_NOUN})"
)
_ABOUT = re.compile(
    rf"^(?:(?:the|my|that|a|мою|эту|ту) )?(?:(?:{_NOUN})\b:? )?(?:(?:about|called|named|to|for|on|про|об?|насчет) )?"
    rf"(?:the )?|(?: (?:{_NOUN}))$"
)

# Inside a sentence, where "the first plumber" and "first thing" point at nothing.
_WITHIN = re.compile(
    rf"\b(?:the {_PLACE}|that|this) (?:one|idea|note|result|suggestion)(?=$|[,.]| (?:again|and|to|with|for|by)\b)"
    rf"|(?<= )(?:(?:{'|'.join(_PLACES.values())}|эт[уо]й?) (?:иде|заметк)[уюеи]\b"
    rf"|(?=[а-я])(?:{'|'.join(_PLACES.values())})$)"
)


class Pointer(NamedTuple):
    """With no places, no words and not `every`, it is "it"."""

    places: tuple[int, ...] = ()  # from 1; -1 is the last
    noun: str = ""  # idea, task, note or reply
    every: bool = False
    words: str = ""  # of something that is named, not pointed at


def read_pointer(target: str) -> Pointer:
    said = lowered(target).strip()
    if _ALL.fullmatch(said):
        return Pointer(every=True, noun="idea" if re.search(_NOUNS["idea"], said) else "")
    if match := _FIRST_FEW.fullmatch(said):
        count = _place(match["count"].replace("две", "два"))
        return Pointer(tuple(range(1, count + 1)), _noun(match["after"]))
    if match := _COUNTED.fullmatch(said):
        places = re.findall(rf"(?<!\w)(?:{_PLACE}|{_NAMED_PLACE})(?!\w)", match["places"])
        return Pointer(tuple(dict.fromkeys(map(_place, places))), _noun(match["before"] or match["after"]))
    if (match := _IT.fullmatch(said)) or not said:
        return Pointer(noun=_noun(match and match["after"]))
    noun = re.search(rf"^(?:\w+ )?({_NOUN})\b|\b({_NOUN})$", said)
    return Pointer(noun=_noun(noun and (noun[1] or noun[2])), words=_ABOUT.sub("", said).strip("\"'“”«» ") or said)


def pointer_within(text: str) -> tuple[int, int] | None:
    """Where "reread the first one" points at something."""
    match = _WITHIN.search(lowered(text))
    return match.span() if match and points_back(match[0]) else None


def points_back(target: str) -> bool:
    return not read_pointer(target).words


def _noun(word: str | None) -> str:
    return next((noun for noun, forms in _NOUNS.items() if re.fullmatch(forms, word or "")), "")


def _place(word: str) -> int:
    if digits := re.search(r"\d+", word):
        return int(digits[0])
    named = (n for n, names in enumerate(_CARDINALS, 1) if word in names)
    return next(named, None) or next(n for n, forms in _PLACES.items() if re.fullmatch(forms, word))
