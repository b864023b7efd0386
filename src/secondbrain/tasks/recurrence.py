"""The next day of a task that repeats by one of the Obsidian Tasks plugin's rules."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Final

from secondbrain.language import calendar_words as words

_RULE = re.compile(r"every (?:(?P<count>\d{1,3}|other) )?(?P<unit>day|week|month|year)s?(?: on (?P<on>.+))?")


def next_day(rule: str, after: date) -> date | None:
    """None for a rule that we do not know."""
    rule = " ".join(rule.lower().split()).removesuffix(" when done")
    rule = rule.replace("every weekday", "every monday, tuesday, wednesday, thursday, friday")
    match = _RULE.fullmatch(rule) or _RULE.fullmatch(rule.replace("every ", "every week on "))
    if not match:
        return None
    count, unit, on = int((match["count"] or "1").replace("other", "2")) or 1, match["unit"] + "s", match["on"]
    if on is None:
        return words.shift(after, count, unit)  # a month from the 31st is a short month's end, which `rrule` would skip
    if unit == "days":
        return None
    from dateutil import rrule

    frequency: Final = rrule.WEEKLY if unit == "weeks" else rrule.MONTHLY if unit == "months" else rrule.YEARLY
    start, days = datetime.combine(after, time()), rrule.rruleset()
    for weekday, month_days in _days_named(on):
        days.rrule(rrule.rrule(frequency, start, count, wkst=rrule.MO, byweekday=weekday, bymonthday=month_days))
    found = days.after(start)
    return found.date() if found else None


def first_day(rule: str, start: date) -> date | None:
    """The first day from `start` on that the rule can fall on."""
    if re.fullmatch(r"every (\S+ )?(day|week|month|year)s?( when done)?", rule.lower()):
        return start
    return next_day(re.sub(r"(?i)^every (\d+|other) ", "every ", rule), start - timedelta(days=1))


def _days_named(on: str) -> Iterator[tuple[int | None, list[int]]]:
    """A weekday, and days of the month: "the second Monday" is a Monday from the 8th to the 14th."""
    for part in re.split(r", and |, | and ", on.removeprefix("the ")):
        match = re.fullmatch(rf"(?P<nth>last|{words.ORDINAL})? ?(?P<weekday>{words.WEEKDAY})?(?: ?day)?", part)
        if not match or not (match["nth"] or match["weekday"]):
            continue
        weekday, width = (words.weekday_number(match["weekday"]), 7) if match["weekday"] else (None, 1)
        if not match["nth"]:
            yield weekday, []
        elif match["nth"] == "last":
            yield weekday, list(range(-width, 0))
        elif 1 <= (first := (words.number_value(match["nth"]) - 1) * width + 1) <= 31:
            yield weekday, list(range(first, first + width))
