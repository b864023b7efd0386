"""What talking adds to a thought: fillers, hesitations and second thoughts."""

import re
from collections.abc import Iterator

from secondbrain.language.lexicon import lowered

FILLERS = (
    r"(?:(?:ok(?:ay)?|(?:if|when) i (?:get|have) (?:a (?:sec|second|minute|moment|chance)|time)"
    r"|будет (?:время|минутка)|alright|all right|right|so|also|and|but|oh|well|yeah|yes|plus|btw|by the way|please|then"
    r"|anyway|basically|actually|honestly|now|first(?: thing|ly)?|second(?:ly)?|third|finally|lastly|hey|ah|ugh|damn"
    r"|oi|yo|(?:i )?just remembered|shoot(?= i\b)|omg|argh|crap|shit|yikes|oops|yep|hm|lol"
    r"|at some point(?= this| next| to)|just(?= (?:book|call|do|pay|send|ring) )"
    r"|go(?= (?:get|buy|grab|fetch|pick|collect|pay)\b)|i guess|i think|quick (?:one|note|thing)|one more thing"
    r"|the thing is|before i forget|пока (?:не забыла?|помню)|так|а|и|но|еще|кстати|ну|вот|тут|также|пожалуйста"
    r"|короче|в общем|значит|слушай|блин|ладно|да|потом|затем|теперь|черт|ой|ах да|ага|окей|ок|сначала|заодно"
    r"|во-первых|во-вторых|в-третьих|главное)\b[, ]+)*+"
)
_HESITATION = re.compile(
    r",? ?\b(?:u+[mh]+|erm*|hm+|э+м*|м{2,}|как бы)\b(?![-'])[,.…]*|, (?:like|you know|ну|типа|короче|это самое),",
    re.IGNORECASE,
)
_STUTTER = re.compile(
    r"\b(i|to|the|an?|my|and|need to|have to|gotta|я|мне|надо|нужно|в|на)(?:,? \1\b(?![-']))+", re.IGNORECASE
)
_SECOND_THOUGHT = (
    r"(?:(?:oh|actually|а|ой|хотя),? )?(?:(?:no|нет),? (?:wait|sorry|actually|стоп|подожди)|wait,? no|wait(?=,)"
    r"|oh wait|no(?=,)|actually no|sorry(?=,)|i meant?(?! it)|or rather"
    r"|make that(?! an? (?:task|to-?do|note|reminder))|make it(?= (?:\d|\w+day"
    r"|tomorrow|next))|(?:scratch|strike|cancel"
    r"|forget) (?:that|it)"
    r"|never ?mind|нет(?=,)|ой(?=,)|вернее|точнее|то есть|отмена|отбой|забудь|лучше(?= (?:в|во|на|к|до|завтра)\b))\b"
)
_CORRECTION = re.compile(
    rf"(?:^|[,;…—–]\s*|[.!]\s+|\s(?=no wait|actually no|scratch that))(?:{_SECOND_THOUGHT}[,.!]?\s*)++"
)
_TAKES_BACK = re.compile(
    r"\b(?:never ?mind|(?:scratch|strike|cancel|forget) (?:that|it)|no need|already|don't|not needed"
    r"|отмена|отбой|забудь|не надо|не нужно|не буду|уже)\b"
)


def without_hesitations(text: str) -> str:
    return _STUTTER.sub(r"\1", " ".join(_HESITATION.sub(" ", text).split()).lstrip(", "))


def without_fillers(text: str) -> str:
    match = re.match(FILLERS, lowered(text) + " ")
    return text[match.end() :] if match else text


def opens_with_correction(sentence: str) -> bool:
    return bool(_CORRECTION.match(lowered(without_hesitations(sentence))))


def corrections(text: str) -> Iterator[tuple[str, bool]]:
    """The first attempt, then each correction of it, with whether that takes the thought back."""
    said = lowered(text)
    marks = list(_CORRECTION.finditer(said))
    ends = [*(mark.start() for mark in marks), len(text)]
    yield text[: ends[0]], False
    for mark, end in zip(marks, ends[1:], strict=True):
        yield text[mark.end() : end].strip(" .!"), bool(_TAKES_BACK.search(said, mark.start(), end))


def mend(first: str, correction: str) -> str:
    """From "Write to Mike" and "to Mark" comes "Write to Mark"."""
    if denied := re.fullmatch(r"(?i)(?:not|не) (.+?),? (?:but |а )?(\S+)", correction):
        return first.replace(denied[1], denied[2])
    old, new = first.split(), correction.split()
    same = [index for index, word in enumerate(old) if word.lower() == new[0].lower()]
    return " ".join([*old[: same[-1] if same else max(1, len(old) - len(new))], *new])
