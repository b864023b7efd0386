"""The next day of a task that repeats by one of the Obsidian Tasks plugin's rules."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Final

from secondbrain.language import calendar_words as words

_UNIT = re.compile(r"every (?:(?P<count>\d{1,3}|other|one|two|three) )?(?P<unit>day|week|month|year)s?(?P<on> .+)?")
_NAMED = re.compile(r"every(?: (?P<count>\d{1,3}|other))?(?P<on> [a-z].+)")
_COUNTS = {"one": 1, "other": 2, "two": 2, "three": 3}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = "january february march april may june july august september october november december".split()
_NTH = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}


@dataclass
class Days:
    """What a rule names after its unit."""

    months: list[int] = field(default_factory=list)
    weekdays: list[tuple[int, int | None]] = field(default_factory=list)  # Monday is 0, and -1 the last one
    days: list[int] = field(default_factory=list)  # of the month


def next_day(rule: str, after: date) -> date | None:
    """None for a rule that we do not know, or that never comes round."""
    rule = " ".join(rule.lower().split()).removesuffix(" when done")
    match = _UNIT.fullmatch(rule) or _NAMED.fullmatch(rule)
    if not match:
        return None
    count = _COUNTS.get(match["count"]) or int(match["count"] or 1) or 1
    unit = match.groupdict().get("unit")
    if unit and not match["on"]:
        # A month from the 31st is a short month's end, which `rrule` would skip.
        return words.shift(after, count, unit + "s")
    if unit == "day" or not (named := days_named(match["on"])):
        return None
    from dateutil import rrule

    is_monthly = named.days or any(nth for _, nth in named.weekdays)
    unit = unit or ("year" if named.months else "month" if is_monthly else "week")
    frequency: Final = rrule.WEEKLY if unit == "week" else rrule.MONTHLY if unit == "month" else rrule.YEARLY
    start = datetime.combine(after, time())
    # `rrule` would take only the days that are in both lists. "The 1st and the last Friday" means each.
    either: list[tuple[rrule.weekday | None, int | None]] = [(None, day) for day in named.days]
    either += [(rrule.weekday(day, nth), None) for day, nth in named.weekdays]
    days = rrule.rruleset()
    for weekdays, month_days in either or [(None, None)]:
        days.rrule(
            rrule.rrule(
                frequency,
                start,
                count,
                rrule.MO,
                bymonth=named.months or None,
                byweekday=weekdays,
                bymonthday=month_days,
            )
        )
    found = days.after(start)
    return found.date() if found else None


def first_day(rule: str, start: date) -> date | None:
    """The first day from `start` on that the rule can fall on."""
    if re.fullmatch(r"every (\S+ )?(day|week|month|year)s?( when done)?", rule.lower()):
        return start
    return next_day(re.sub(r"(?i)^every (\d+|other) ", "every ", rule), start - timedelta(days=1))


def days_named(text: str) -> Days | None:
    """None unless every word is understood: `for 3 times` must not be taken for a repeat without end."""
    named, place = Days(), rf"(?:(?P<nth>\d\d?(?:st|nd|rd|th|\.)?|{'|'.join(_NTH)})\b ?)?(?P<last>last\b ?)?"
    for part in filter(None, map(str.strip, re.split(r",|\b(?:and|or|on|in|the|of)\b", text))):
        month, _, rest = part.partition(" ")
        if (number := _among(month, _MONTHS, 3)) is not None:
            named.months.append(number + 1)
            part = rest
        if not (match := re.fullmatch(rf"{place}(?P<name>[a-z]*)", part)):
            return None
        nth = _NTH.get(match["nth"]) or int(re.sub(r"\D", "", match["nth"] or "") or 0)
        nth, name = -(nth or 1) if match["last"] else nth, match["name"].removesuffix("s")
        if (weekday := _among(name, _WEEKDAYS, 2)) is not None and abs(nth) <= 5:
            named.weekdays.append((weekday, nth or None))
        elif name == "weekday" and not nth:
            named.weekdays += [(day, None) for day in range(5)]
        elif name in ("", "day") and 0 < abs(nth) <= 31:
            named.days.append(nth)
        elif part:
            return None
    return None if named == Days() else named


def _among(word: str, names: list[str], shortest: int) -> int | None:
    return next((number for number, name in enumerate(names) if len(word) >= shortest and name.startswith(word)), None)
