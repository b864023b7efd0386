"""The pieces of a date in a text (a weekday, a time, "in two weeks"), each with what it means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypedDict, cast

from secondbrain.language import calendar_words as words
from secondbrain.language import due_shapes as shapes
from secondbrain.language import lexicon
from secondbrain.language.wordings import Wordings, likely_languages, wordings


class Slots(TypedDict, total=False):
    """Where a value is a string, it is a key of the table of that name in `due.toml`."""

    year: int
    month: int
    day: int
    last_day: int  # of a range
    first: int  # the figures of 03/04, in an order that is yet to be told
    second: int
    day_first: bool
    may_be_hour: bool  # as the day of "Saturday 10" may
    weekday: int
    weekend: bool
    named: int  # days from today
    holiday: str
    period: str  # a unit
    which: str
    edge: str
    nth: int  # -1 is the last
    counted: str  # the unit that `nth` counts
    length: tuple[tuple[int, str], ...]
    relation: str  # of a length to a day
    beside: str  # the relation of a weekday to a day: "the Friday before Christmas"
    bound: str  # the relation that leads a day: "after Friday"
    hour: int  # 24 is midnight
    minute: int
    offset: int  # the minutes of "ten to" or "y media"
    last_hour: int  # of a range
    half: str  # these three are keys of `time_of_day`
    last_half: str
    part: str
    around_the_clock: bool  # as 7h or 7 Uhr is
    padded: bool  # as 07:00 is
    zone: str
    bare: bool
    weak: bool
    lone: bool


DAY_SLOTS = frozenset({"day", "month", "first", "weekday", "named", "holiday", "period", "weekend", "length"})
_FLAGS = ("weekend", "bare", "weak", "lone")
_OFFSETS = {"past": 1, "short": -1}


@dataclass(frozen=True)
class Piece:
    start: int
    end: int
    slots: Slots

    @property
    def names_a_day(self) -> bool:
        return bool(self.slots.keys() & DAY_SLOTS)


@lru_cache(maxsize=256)
def languages_of(said: str) -> tuple[str, ...]:
    """Those in which a plain text could hold a date or a repeat."""
    return likely_languages("due", said, lambda own, hint: own.search(hint, said)) or (lexicon.USUAL,)


def pieces_in(said: str, language: str, is_marked: bool = False) -> Iterator[Piece]:
    """All that could be read in a plain text, though they overlap."""
    own = wordings("due", (language,), is_marked)
    shared = (*shapes.DAYS, *shapes.TIMES, *(shapes.MARKED if is_marked else ()))
    templates = [shape for gate, shape in shared if own.compiled(gate).search(said)]
    special = [shape for gate, shape in own.values("pieces", language) if own.compiled(gate).search(said)]
    for template in (*templates, *special):
        pattern, position = own.compiled(rf"(?<![\w#@])(?<!\d[:.,/])(?:{template})(?![\w@])"), 0
        while match := pattern.search(said, position):
            position = match.start() + 1
            try:
                yield Piece(*match.span(), _slots(match, own))
            except ValueError:
                continue


def joined(slots: Slots, more: Slots, relation: str = "") -> Slots | None:
    """Two pieces as one date, or None if they say the same thing twice. `relation` is what stands between them."""
    if (slots.keys() & more.keys()) - {"part"}:
        return None
    both = more | slots
    if relation and more.keys() & DAY_SLOTS:
        if slots.keys() & DAY_SLOTS in ({"weekday"}, {"weekend"}):
            both["beside"] = relation
        elif slots.keys() & DAY_SLOTS:
            return None
        else:
            both["bound"] = relation
    return both


def time_of_day(said: str, own: Wordings) -> str:
    return next((key for key in own.keys("time_of_day") if own.search(f"time_of_day.{key}", said)), "")


def _slots(match: re.Match[str], own: Wordings) -> Slots:
    said = {name.rstrip("0123456789"): text for name, text in match.groupdict().items() if text is not None}
    calendar = own.of("calendar")
    slots: dict[str, Any] = {name: True for name in _FLAGS if name in said}
    for name, text in said.items():
        if name in ("day", "last_day", "first", "second", "minute"):
            slots[name] = words.number_value(text, calendar)
        elif name in ("holiday", "which", "edge", "relation"):
            slots[name] = own.key_of(name, text)
        elif name in ("half", "last_half", "part"):
            slots[name] = time_of_day(text, own)
        elif name in ("period", "counted"):
            slots[name] = words.unit_name(text, calendar)
        elif name in ("hour", "last_hour"):
            slots[name] = _hour(text, own)
        elif name in _OFFSETS:
            slots["offset"] = slots.get("offset", 0) + _OFFSETS[name] * words.number_value(text, calendar)
        elif name in ("fraction", "fraction_after"):
            slots["offset"] = slots.get("offset", 0) + int(own.key_of(name, text) or "")
    return _with_days(cast(Slots, slots), said, own) | _clock_marks(said, own)


def _with_days(slots: Slots, said: dict[str, str], own: Wordings) -> Slots:
    calendar = own.of("calendar")
    if not 0 < slots.get("day", 1) <= 31 or slots.get("hour", 0) > 24 or slots.get("last_hour", 0) > 24:
        raise ValueError("no day or hour")
    if slots.get("counted", "days") not in ("days", "workdays", "weeks"):
        raise ValueError("no part of a month")
    if "year" in said:
        slots["year"] = int(said["year"].rjust(3, "0").rjust(4, "2"))
    if "month" in said:
        slots["month"] = words.month_number(said["month"], calendar)
    if "weekday" in said:
        slots["weekday"] = words.weekday_number(said["weekday"], calendar)
        if slots.get("day", 31) <= 12:
            slots["may_be_hour"] = True
    if "nth" in said:
        slots["nth"] = -1 if own.fullmatch("last", said["nth"]) else words.number_value(said["nth"], calendar)
    if "length" in said:
        slots["length"] = _lengths(said["length"], own)
    if "named" in said:
        slots["named"] = int(own.key_of("named", said["named"]) or "")
        if part := time_of_day(said["named"], own) if own.search("named_with_part", said["named"]) else "":
            slots["part"] = part
    if "first" in said:
        slots["day_first"] = said["separator"] == "." or not own.values("month_first", own.languages[0])
    return slots


def _clock_marks(said: dict[str, str], own: Wordings) -> Slots:
    marks: Slots = {}
    if own.fullmatch("noon", said.get("hour", "")):
        marks["half"] = "afternoon"
    if re.match(r"0\d", said.get("hour", "")):
        marks["padded"] = True
    is_24_hour = said.get("minute", "").isdecimal() and any(own.values("figures_around_the_clock", own.languages[0]))
    if is_24_hour or own.fullmatch("around_the_clock", said.get("hours", "").strip()):
        marks["around_the_clock"] = True
    is_plainly_a_time = said.keys() & {"half", "last_half"} or own.search("plainly_a_time", said.get("hours", ""))
    if "last_hour" in said and not (is_plainly_a_time or "minute" in said):
        marks["weak"] = True  # "from 2 to 3" may be of anything
    if "half" not in said and own.fullmatch("one_oclock", said.get("hour", "")) and said.keys() <= {"hour", "bare"}:
        marks["weak"] = True  # it is also "per hour"
    return marks


def _hour(said: str, own: Wordings) -> int:
    names = {"noon": 12, "midnight": 24, "one_oclock": 1}
    named = next((hour for name, hour in names.items() if not said.isdecimal() and own.fullmatch(name, said)), None)
    return named or words.number_value(said, own.of("calendar"))


def _lengths(said: str, own: Wordings) -> tuple[tuple[int, str], ...]:
    if span := own.key_of("span", said):
        count, unit = span.split("-")
        return ((int(count), unit),)
    calendar = own.of("calendar")
    parts = own.compiled(rf"\b(?:({shapes.NUMBER}) ?)?({{calendar:unit}})(?!\w)").findall(said)
    return tuple((words.number_value(count or "1", calendar), words.unit_name(unit, calendar)) for count, unit in parts)
