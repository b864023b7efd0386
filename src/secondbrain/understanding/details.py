"""The day, repetition and priority that an order gives a task."""

import re
from dataclasses import replace
from datetime import date, datetime, time
from typing import NamedTuple

from secondbrain.language.due_pieces import DAY_SLOTS, languages_of
from secondbrain.language.due_whole import whole_slots
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.moves import Shift, read_shift
from secondbrain.language.wordings import Wordings, plain, wordings
from secondbrain.understanding.dates import Timing, read_timing

_WORDS = Lexicon("orders")
_PLACE_IN_A_LIST = (
    r"{article}{calendar:ordinal}\b(?! (?:{of_a_month}|(?:{calendar:month}|{calendar:weekday} {due:of_month})\b))"
)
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
    said = (text, *(f"{noun} {text}" for noun in _WORDS.words("priority.name")))
    return next((priority for rest, priority in map(take_priority, said) if priority and not rest), None)


def read_when(when: str, now: datetime, date_order: str, current: date | None = None) -> Timing | None:
    """For words that may say nothing but when. A length, a time alone and a repetition count from `current`."""
    said = plain(when).strip(" ,.")
    if shift := _shift(said):
        day = shift.applied(now.date(), current)
        return Timing("", day) if day else None
    own = _moves(said)
    if own.match("old_and_new", said):
        return None
    glue = max((found.end() for pattern in own.patterns("glue") if (found := pattern.match(said))), default=0)
    typed = when.lstrip(" ,.").rstrip(" ,")
    for wording in (f"on {typed[glue:]}", typed):
        timing = read_timing(wording, now, date_order)
        if timing.due and timing.rest.strip(". ,") in ("", "on"):
            if timing.repeat and current and current > now.date():
                timing = read_timing(wording, datetime.combine(current, time.min, now.tzinfo), date_order)
            return replace(timing, rest="", due=current if current and is_time_alone(wording, timing) else timing.due)
    return None


def is_time_alone(said: str, timing: Timing) -> bool:
    """Whether the words that gave `timing` name no day."""
    slots = whole_slots(said) if timing.time and not timing.repeat else None
    return slots is not None and not slots.keys() & DAY_SLOTS


def is_date(text: str) -> bool:
    """Whether `text` is a date and nothing more. One that could be two days, such as 03/04, is."""
    said = plain(text)
    if _moves(said).compiled(_PLACE_IN_A_LIST).match(said):
        return False
    return read_when(text, _ANY_DAY, "dmy") is not None


def _moves(said: str) -> Wordings:
    return wordings("moves", languages_of(said))


def _shift(said: str) -> Shift | None:
    return read_shift(said, languages_of(said))


def _take_date(text: str) -> tuple[str, str]:
    for word in list(re.finditer(r"\S+", text))[-_LONGEST_DATE:]:
        tail = text[word.start() :]
        # A bare length is a date only as the whole: "rent a car for a week" has none.
        length = _shift(plain(tail))
        if not (length and length.is_bare) and is_date(tail):
            return text[: word.start()].rstrip(" ,;—-"), tail
    return text, ""
