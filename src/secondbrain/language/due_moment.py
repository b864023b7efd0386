"""The day and time that the pieces of a date come to, counted from the moment of speaking."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from secondbrain.days import by_calendar
from secondbrain.language import calendar_words as words
from secondbrain.language.due_pieces import DAY_SLOTS, Slots
from secondbrain.language.time_zones import localised

_AHEAD = {"next": 1, "ahead": 1, "after_next": 2}
_SATURDAY = 5
_MOST_DAYS_TO_A_MATCH = 800  # of a weekday and a day of the month


class Moment(NamedTuple):
    day: date
    time: time | None
    names_a_day: bool
    crosses_midnight: bool = False  # on its way from another time zone


def resolve(slots: Slots, now: datetime, date_order: str) -> Moment | None:
    """None for a day that does not exist, and for pieces that leave open which is meant."""
    try:
        return _moment(slots, now, date_order)
    except (ValueError, OverflowError, StopIteration):
        return None


def is_one_day(slots: Slots) -> bool:
    """Whether the pieces go together. Those of "a Friday in March" or "tomorrow next week" do not."""
    days = slots.keys() & DAY_SLOTS
    if "beside" in slots:
        days -= {"weekday", "weekend"}
    if "relation" in slots and days == {"length"}:
        return False  # "two days before the launch"
    if "first" in days or {"month", "day"} <= days:
        return True  # a whole date, of which the other pieces only tell more
    if "month" in days and "nth" not in slots:
        return not slots.keys() & {"weekday", "weekend", "hour"} or bool(slots.keys() & {"beside", "edge"})
    if "period" in days and "nth" not in slots:
        partners = {"weeks": {"weekday", "weekend", "day"}, "months": {"day", "weekday"} if "day" in days else set()}
        return days - {"period", "length"} <= partners.get(slots["period"], {"month", "holiday"})
    return not ("weekend" in days and days & {"named", "holiday"})


def _moment(slots: Slots, now: datetime, date_order: str) -> Moment:
    clock, names_a_day = _clock(slots), bool(slots.keys() & DAY_SLOTS)
    if _goes_by_the_clock(slots):
        now = by_calendar(now)
    day = _day(slots, now.date(), date_order)
    sign = -1 if slots.get("relation") == "before" else 1
    for count, unit in slots.get("length", ()):
        if unit in ("minutes", "hours"):
            moment = datetime.combine(day, clock or now.time()) + sign * timedelta(**{unit: count})
            day, clock = moment.date(), moment.time().replace(second=0, microsecond=0)
        else:
            day = words.shift(day, sign * count, unit)
    if "weekday" in slots and "length" in slots and not _counts_from_weekday(slots):
        day += timedelta(days=slots["weekday"] - day.weekday())
    if clock and slots.get("named") == 0 and "night" in (slots.get("half"), slots.get("part")) and clock < time(6):
        day += timedelta(days=clock < now.time())  # "tonight at one"
    said_day = day
    if clock and "zone" in slots:
        there = localised(day, clock, slots["zone"], now)
        day, clock = there.date(), there.time()
    crosses_midnight = day != said_day
    if not names_a_day:
        has_passed = clock < now.time() if clock else now.hour >= 12 and slots.get("part") == "morning"
        day = now.date() + timedelta(days=has_passed)
    return Moment(day, clock, names_a_day, crosses_midnight)


def _goes_by_the_clock(slots: Slots) -> bool:
    """Past midnight, "at nine", "this morning" and "in an hour" lie ahead, though the speaker's day has not ended."""
    if slots.get("named") or slots.keys() & DAY_SLOTS - {"named", "length"}:
        return False
    if "length" in slots:
        return all(unit in ("minutes", "hours") for _, unit in slots["length"])
    return "hour" in slots or slots.get("part") == "morning" or ("part" in slots and "named" not in slots)


def _counts_from_weekday(slots: Slots) -> bool:
    """Whether it is "a week from Friday", and not "Friday in two weeks"."""
    return "relation" in slots and not slots.keys() & {"named", "holiday", "day"}


def _day(slots: Slots, today: date, date_order: str) -> date:
    if "beside" in slots:
        other = slots.copy()
        other.pop("weekend", None)
        weekday, step = other.pop("weekday", _SATURDAY), -1 if slots["beside"] == "before" else 1
        day = _anchor(other, today, date_order) if step < 0 else _last_day(other, today, date_order)
        return day + timedelta(days=step * ((step * (weekday - day.weekday())) % 7 or 7))
    if slots.get("bound") == "after" and not slots.keys() & {"hour", "part", "length"}:
        return _last_day(slots, today, date_order) + timedelta(days=1)
    day = _anchor(slots, today, date_order)
    if slots.get("bound") == "before" and "weekend" in slots:
        return max(today, day - timedelta(days=1))
    return day


def _last_day(slots: Slots, today: date, date_order: str) -> date:
    """Of a weekend, a week or a month. Of one day, that day."""
    day, days = _anchor(slots, today, date_order), slots.keys() & (DAY_SLOTS | {"edge", "nth"})
    if days == {"weekend"}:
        return words.bounds(day, "weeks")[1]
    return words.bounds(day, slots.get("period", "months"))[1] if days in ({"period"}, {"month"}) else day


def _anchor(slots: Slots, today: date, date_order: str) -> date:
    ahead = _AHEAD.get(slots.get("which", ""), 0)
    if "named" in slots:
        return today + timedelta(slots["named"])
    if slots.keys() & {"month", "first", "holiday"}:
        year = slots.get("year", today.year + ahead if slots.get("period") == "years" else None)
        if year is not None:
            return _in_year(slots, year, date_order)
        if slots.keys() & (DAY_SLOTS | {"nth", "edge"}) == {"month"} and slots["month"] == today.month and not ahead:
            return words.bounds(today, "months")[1]  # as "this month" is
        return next(day for day in _each_year(slots, today.year, date_order) if day >= today + timedelta(bool(ahead)))
    if "period" in slots and not ("day" in slots and slots["period"] == "weeks"):
        return _in_period(slots, today, ahead)
    if "day" in slots:
        weekdays = [slots["weekday"]] if "weekday" in slots else range(7)
        days = (today + timedelta(days=count) for count in range(_MOST_DAYS_TO_A_MATCH))
        return next(day for day in days if day.day == slots["day"] and day.weekday() in weekdays)
    if "weekend" in slots:
        weeks = today.weekday() >= _SATURDAY if slots.get("which") == "ahead" else ahead
        return max(today, today + timedelta(days=_SATURDAY - today.weekday() + 7 * weeks))
    if "weekday" in slots and ("length" not in slots or _counts_from_weekday(slots)):
        which, gap = slots.get("which"), slots["weekday"] - today.weekday()
        if which in ("next", "after_next"):
            return today + timedelta(days=gap + 7 * ahead)
        # Said on a Friday, "on Friday" is a week away: for that same day people say "today" or "this Friday".
        return today + timedelta(days=(gap % 7 or (0 if which == "this" else 7)) + 7 * (which == "week_on"))
    return today


def _in_period(slots: Slots, today: date, ahead: int) -> date:
    unit = slots["period"]
    first, last = words.bounds(words.shift(today, ahead, unit), unit)
    if "nth" in slots:
        day = _nth(slots, first, last)
        return day if day >= today or "which" in slots else _in_period(slots | {"which": "next"}, today, 1)
    if "day" in slots:
        return first.replace(day=slots["day"])
    if slots.keys() & {"weekday", "weekend"}:
        return first + timedelta(days=slots.get("weekday", _SATURDAY))
    # A working week ends on Friday.
    day = _edge(
        slots.get("edge", "start" if ahead else "end"), first, first + timedelta(4) if unit == "weeks" else last
    )
    if day < today and slots.get("edge", "end") != "end" and "which" not in slots and (today - day).days > 2:
        return _in_period(slots | {"which": "next"}, today, 1)  # "at the start of the month", said in its middle
    return max(today, day)


def _edge(edge: str, first: date, last: date) -> date:
    if edge == "middle":
        return first.replace(day=15) if 27 <= (last - first).days <= 30 else first + (last - first) // 2
    return last if edge == "end" else first


def _nth(slots: Slots, first: date, last: date) -> date:
    days = [first + timedelta(days=count) for count in range((last - first).days + 1)]
    if slots.get("counted") == "weeks":
        days = [day for day in days if day.weekday() == 0]
    elif "counted" in slots:
        days = [day for day in days if slots["counted"] == "days" or day.weekday() < _SATURDAY]
    else:
        days = [day for day in days if day.weekday() == slots.get("weekday", _SATURDAY)]
    if not -1 <= slots["nth"] <= len(days) or not slots["nth"]:
        raise ValueError("the month has fewer")
    return days[slots["nth"] - (slots["nth"] > 0)]


def _each_year(slots: Slots, first: int, date_order: str) -> Iterator[date]:
    for year in range(first, first + (2 if "nth" in slots else 9)):  # far enough to reach a 29 February
        try:
            yield _in_year(slots, year, date_order)
        except ValueError:
            continue


def _in_year(slots: Slots, year: int, date_order: str) -> date:
    if "holiday" in slots:
        return _holiday(slots["holiday"], year)
    if "first" in slots:
        first, second = slots["first"], slots["second"]
        if second > 12 or (first <= 12 and date_order == "mdy"):
            return date(year, first, second)
        if first > 12 or first == second or date_order == "dmy" or slots["day_first"]:
            return date(year, second, first)
        raise ValueError("either number could be the month")
    start, end = words.bounds(date(year, slots["month"], 1), "months")
    if "nth" in slots:
        return _nth(slots, start, end)
    if "day" in slots:  # "from the 28th to 3 May" starts in April
        return words.shift(start, -(slots["day"] > slots.get("last_day", 31)), "months").replace(day=slots["day"])
    return _edge(slots.get("edge", "start"), start, end)


def _holiday(name: str, year: int) -> date:
    if name.startswith("easter"):
        from dateutil.easter import easter

        return easter(year) + timedelta(days=int(name.removeprefix("easter") or 0))
    if name == "thanksgiving":
        return date(year, 11, 22 + (3 - date(year, 11, 22).weekday()) % 7)
    return date(year, *map(int, name.split("-")))


def _clock(slots: Slots) -> time | None:
    if "hour" not in slots:
        return None
    if slots.get("minute", 0) > 59:
        raise ValueError("no minute")
    minutes = slots["hour"] * 60 + slots.get("minute", 0) + slots.get("offset", 0)
    if slots["hour"] != 24:
        minutes = _likely_hour(minutes // 60, slots) * 60 + minutes % 60
    # Midnight ends the day that it is said of.
    return time(23, 59) if minutes == 24 * 60 else time(minutes // 60 % 24, minutes % 60)


def _likely_hour(hour: int, slots: Slots) -> int:
    half = slots.get("half") or slots.get("part")
    if slots["hour"] > 12 or slots["hour"] == 0:
        return hour
    if "half" not in slots and "last_half" in slots:  # "11 to 1pm" starts before it ends
        end = _likely_hour(slots["last_hour"], {"hour": slots["last_hour"], "half": slots["last_half"]})
        return hour % 12 + 12 if hour % 12 + 12 <= end else hour
    if half == "am":
        return hour % 12
    if half == "morning":
        return hour
    if half == "pm":
        return hour % 12 + 12
    if half == "afternoon":
        return hour + 12 if hour < 10 else hour
    if half in ("evening", "night"):
        # "Five at night" is before dawn, but "tonight at five" is not.
        return hour if half == "night" and hour < (6 if "half" in slots else 4) else hour + 12
    if "padded" in slots or slots.get("last_hour", 0) > 12:
        return hour
    # Nobody means four in the morning by "at four", but "7:30" and "6h" are as they stand.
    first_of_morning = 6 if "around_the_clock" in slots else 7 if "minute" in slots else 8
    return hour + 12 if slots["hour"] < first_of_morning else hour
