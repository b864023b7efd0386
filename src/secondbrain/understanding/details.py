"""The day, repetition and priority that an order gives a task."""

import re
from dataclasses import replace
from datetime import date, datetime, time
from typing import NamedTuple

from secondbrain.language import calendar_words
from secondbrain.language.calendar_words import MONTH, NUMBER, ORDINAL, UNIT
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding.dates import Timing, read_timing

_WORDS = Lexicon("orders")
_MOVES = Lexicon("moves")
_LEVELS = (4, 1, 2, 3)  # the lowest first, for "not urgent"
_ANY_DAY = datetime(2001, 1, 1)
_LONGEST_DATE = 8  # words


class Details(NamedTuple):
    rest: str
    when: str = ""
    priority: int | None = None


def take_details(text: str) -> Details:
    """Take a date and a priority, in either order, off the end of `text`."""
    text, priority = take_priority(text)
    text, when = _take_date(text)
    if when and priority is None:
        text, priority = take_priority(text)
    return Details(text, when, priority)


def take_priority(text: str) -> tuple[str, int | None]:
    glue, not_after = _WORDS.any("priority.glue"), _WORDS.any("priority.not_after")
    for level in _LEVELS:
        match = re.search(rf"(?:^|[ ,(]+)(?:{glue} )?{_WORDS.any(f'priority.{level}')}\)?$", lowered(text))
        if match and not re.search(f"{not_after}$", lowered(text[: match.start()])):
            return text[: match.start()].rstrip(" ,;—-"), level
    return text, None


def named_priority(text: str) -> int | None:
    """Of words that say nothing else: "urgent", "high priority" or just "high"."""
    wordings = (text, *(f"{noun} {text}" for noun in _WORDS.words("priority.name")))
    return next((priority for rest, priority in map(take_priority, wordings) if priority and not rest), None)


def read_when(when: str, now: datetime, date_order: str, current: date | None = None) -> Timing | None:
    """For words that say nothing but when. A length, a time alone and a repetition count from `current`."""
    said = lowered(when).strip(" ,.")
    if shift := _shift(said):
        count, unit = calendar_words.number_value(shift["count"] or "1"), calendar_words.unit_name(shift["unit"])
        is_earlier = _MOVES.search("earlier", said)
        start = (current or now.date()) if is_earlier else max(current or now.date(), now.date())
        try:
            return Timing("", calendar_words.shift(start, -count if is_earlier else count, unit))
        except (KeyError, ValueError, OverflowError):  # hours, or beyond the calendar
            return None
    bare = said[max(glue.end() for pattern in _MOVES.patterns("glue") if (glue := pattern.match(said))) :]
    for wording in (f"on {bare}", said):
        timing = read_timing(wording, now, date_order)
        if timing.due and timing.rest.strip(". ,") in ("", "on"):
            if timing.repeat and current and current > now.date():
                timing = read_timing(wording, datetime.combine(current, time.min), date_order)
            return replace(timing, rest="", due=current if current and is_time_alone(bare, timing) else timing.due)
    return None


def is_time_alone(said: str, timing: Timing) -> bool:
    """Whether the words that gave `timing` name no day."""
    clock = rf"\b(?:{NUMBER}|{_MOVES.any('time')})\b"
    return bool(timing.time) and not re.search(r"[^\W\d]{3}", re.sub(clock, "", said))


def is_date(text: str) -> bool:
    """Whether `text` is a date and nothing more. One that could be two days, such as 03/04, is."""
    of_a_month = f"{_MOVES.any('of_a_month')}|{MONTH}\\b"
    if re.match(rf"{_MOVES.any('article')}{ORDINAL}\b(?! (?:{of_a_month}))", lowered(text)):
        return False
    return read_when(text, _ANY_DAY, "dmy") is not None


def _shift(said: str) -> re.Match[str] | None:
    by, later, earlier = (_MOVES.any(name) for name in ("by", "later", "earlier"))
    length = rf"(?:(?P<count>{NUMBER}) )?(?P<unit>{UNIT})"
    return re.fullmatch(rf"(?:(?P<by>{by}) )?{length}(?: (?P<way>{later}|{earlier}))?", said)


def _take_date(text: str) -> tuple[str, str]:
    for word in list(re.finditer(r"\S+", text))[-_LONGEST_DATE:]:
        tail = text[word.start() :]
        # A bare length is a date only as the whole: "rent a car for a week" has none.
        length = _shift(lowered(tail))
        if (not length or length["by"] or length["way"]) and is_date(tail):
            return text[: word.start()].rstrip(" ,;—-"), tail
    return text, ""
