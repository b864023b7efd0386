"""The days, and the hours in them, that words such as "next week" or "tomorrow afternoon" ask about."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from secondbrain.agenda.events import USUAL_LENGTH, midnight
from secondbrain.config import core
from secondbrain.errors import UsageError
from secondbrain.language import calendar_words
from secondbrain.language.due_pieces import DAY_SLOTS, Slots
from secondbrain.language.due_whole import read_whole, whole_slots
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.messages import Messages
from secondbrain.language.periods import Days, read_period
from secondbrain.understanding.details import read_when
from secondbrain.workspace import Workspace

MOST_CHARACTERS = 200
_WORDS, _DUE = Lexicon("agenda"), Lexicon("due")
_COMING = (
    r"(?:\w+ ){0,2}(?:{coming} (?P<count>\d{1,4}|{few}|{calendar:number})"
    r"|(?P<count_first>\d{1,4}|{calendar:number}) {coming}|{coming}(?= {days}$)) (?P<unit>{calendar:unit})"
)
_FEW = 3
_PARTS = {"am": (0, 12), "morning": (6, 12), "pm": (12, 24), "afternoon": (12, 18), "evening": (18, 24)}


def days_asked(workspace: Workspace, when: str, at: datetime, say: Messages) -> Days:
    """The first and the last. No words mean today, and a week or a month that has begun is what is left of it."""
    said, at = " ".join(lowered(when).split()).strip(" ¿?.!,"), workspace.spoken(at)
    if not said:
        return at.date(), at.date()
    order = workspace.settings[core.DATE_ORDER]
    with suppress(ValueError, OverflowError):  # such as a week in the year 9999
        if len(said) <= MOST_CHARACTERS and (days := _range(said, at, order) or _span(said, at, order)):
            is_deadline = _WORDS.compiled(r"{by}\b").match(said)  # "until Friday" starts today
            return min(at.date(), days[0]) if is_deadline else days[0], days[1]
    raise UsageError(Messages("chat", say.language)("bad date", when[:MOST_CHARACTERS]))


def hours_asked(when: str, day: date, at: datetime) -> tuple[datetime, datetime] | None:
    """On that day. None if the words name no time of it."""
    said = lowered(when).strip(" ¿?.!,")
    slots, start = whole_slots(said) or {}, midnight(day)
    if _DUE.fullmatch("now", said):
        return at, at + USUAL_LENGTH
    moment = read_whole(said, at, "dmy")  # the order of a date's figures does not bear on its time
    if moment and moment.time:
        asked = datetime.combine(day, moment.time)
        if "last_hour" in slots:
            hours = (slots["last_hour"] - asked.hour) % (12 if slots["last_hour"] <= 12 else 24)
            minutes = re.search(r"\d[:h]([0-5]\d)\D*$", said)  # a deadline has no use for them, so no slot has them
            end = asked.replace(minute=int(minutes[1]) if minutes else 0) + timedelta(hours=hours)
            return asked, end if end > asked else asked + USUAL_LENGTH
        if "offset" not in slots and _leads_the_hour("once_past", said):
            return asked, midnight(day, 1)
        if "offset" not in slots and _leads_the_hour("relation.before", said):
            return start, asked
        return asked, asked + USUAL_LENGTH
    if "part" not in slots:
        return None
    since, until = _PARTS.get(slots["part"], _PARTS["evening"])
    return start + timedelta(hours=since), start + timedelta(hours=until)


def _leads_the_hour(name: str, said: str) -> bool:
    """As in "after 3", and not in "the day after tomorrow at 3"."""
    for word in re.finditer(rf"\b{_DUE.any(name)}\b", said):
        if not (whole_slots(said[word.end() :]) or {}).keys() & DAY_SLOTS:
            return True
    return False


def _range(said: str, at: datetime, order: str) -> Days | None:
    """Of "Monday to Friday". The end is counted from the start."""
    for word in _DUE.compiled(r" (?:{range_through}|{and}|[-–]) ").finditer(said):
        halves = said[: word.start()], said[word.end() :]
        slots = [whole_slots(half) or {} for half in halves]
        if all(each.keys() & DAY_SLOTS for each in slots) and (start := _span(halves[0], at, order)):
            eve = at if slots[1].keys() & {"named", "period", "which"} else midnight(start[0])
            if (end := _span(halves[1], eve, order)) and start[0] <= end[1]:
                return start[0], end[1]
    return None


def _span(said: str, at: datetime, order: str) -> Days | None:
    today = at.date()
    if coming := _WORDS.compiled(_COMING).fullmatch(said):
        number = coming["count"] or coming["count_first"]
        count = calendar_words.number_value(number) if number and not _WORDS.fullmatch("few", number) else _FEW
        unit = calendar_words.unit_name(coming["unit"])
        if unit in ("minutes", "hours"):
            return today, (at + timedelta(**{unit: count})).date()
        return today, calendar_words.shift(today, *((3 * count, "months") if unit == "quarters" else (count, unit)))
    slots = whole_slots(said) or {}
    moment, timing = read_whole(said, at, order), read_when(said, at, order)
    day = (timing and timing.due) or (moment and moment.day)
    if not day:
        with suppress(UsageError):
            past = read_period(said, today)
            return past.first, past.last
        return None
    if Lexicon("periods").search("weekend", said) and "weekday" not in slots:
        last = calendar_words.bounds(day, "weeks")[1]
        first = last - timedelta(days=1)
    else:
        first, last = _whole(day, slots)
    return first if "year" in slots or last < today else max(first, today), last


def _whole(day: date, slots: Slots) -> Days:
    """As a deadline "next week" is its Monday; as a span it lasts until Sunday."""
    if "last_day" in slots:  # "from the 28th to 3 May"
        return day, calendar_words.shift(day, slots["last_day"] < day.day, "months").replace(day=slots["last_day"])
    named = slots.keys() & (DAY_SLOTS | {"nth"})
    if named == {"period"} and slots["period"] in ("weeks", "months", "years"):
        return calendar_words.bounds(day, slots["period"])
    return calendar_words.bounds(day, "months") if named - {"period"} == {"month"} else (day, day)
