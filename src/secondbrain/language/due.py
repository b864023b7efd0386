"""When something is to be done, from the words that say so.

The text is scanned for pieces (a weekday, a date, a time, "in two weeks"). Pieces that stand together
fill one set of slots, and the slots are then resolved against the moment of speaking.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import islice

from secondbrain.errors import UsageError
from secondbrain.language import calendar_words as words
from secondbrain.language import lexicon
from secondbrain.language.calendar_words import YEAR
from secondbrain.language.misspelt import misspelt_names

Slots = dict[str, str]

_WORDS = lexicon.Lexicon("due")
# The shapes are shared, since one phrase may mix languages. A `{name}` stands for its wordings in all of them.
_THE = "(?:{the} )?"
_WHICH = "(?P<which>{which})"
_DAY = r"(?P<day>{calendar:ordinal}|\d\d?)"
_MONTH = "(?P<month>{calendar:month})"
_PERIOD = "(?P<period>{calendar:unit})"
_YEAR = "(?:(?:,? |,? {of} |[-/,])(?P<year>" + YEAR + ")(?: {after_year})?)?"
_LENGTH = "{calendar:number} {calendar:unit}(?:,? (?:{and} )?{calendar:number} {calendar:unit}){0,3}"
_HOUR = "(?P<hour>{calendar:number})"
_HALF = "(?P<half>{half})"
_PIECES = (
    rf"(?P<year>{YEAR})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t(?P<hour>\d\d):(?P<minute>\d\d))?",
    rf"(?<![\d./])(?P<first>\d\d?)(?P<separator>[./-])(?P<second>\d\d?)(?P=separator)(?P<year>{YEAR}|\d\d)(?![./]\d)",
    r"{before_figures} (?P<first>\d\d?)(?P<separator>/|\.(?=\d\d))(?P<second>\d\d?)(?![./]\d| ?[ap%])",
    _THE + _DAY + "(?: {day})?(?: {of} |[ ./-]?)" + _MONTH + _YEAR,
    _MONTH + r"\.?[ /-]?" + _THE + _DAY + r"(?![:.]\d|\s?[ap]m)" + _YEAR,
    _THE + r"(?P<day>{calendar:ordinal}|\d\d?(?= {day_of_month_begins}))(?: {day}| {day_of_month})?",
    f"(?:{_WHICH} )?"
    r"(?P<weekday>{calendar:weekday})(?: (?P<day>\d\d?)(?=[.,!]?$|[,.]? {after_weekday_number}\b))?",
    "(?P<named>{named})",
    "(?P<holiday>{holiday})" + _YEAR,
    _THE + "(?P<edge>{edge}) " + f"{_THE}(?:{_WHICH} )?(?:{_PERIOD}|{_MONTH})",
    f"{_THE}{_WHICH} {_PERIOD}",
    "(?:" + _WHICH + " |{over_the} )?(?P<weekend>{weekend})",
    "{within} (?P<length>" + _LENGTH + "|{lone_unit}|{half_an_hour}){after_length}?",
    "(?P<length>" + _LENGTH + ") (?:{later}|(?P<relation>{relation}))",
    r"(?:{at_or_by} )?(?P<hour>\d\d?)(?::|\.(?=\d\d ?[ap]))(?P<minute>\d\d)" + f"(?: ?{_HALF})?",
    r"{at} (?P<hour>[01]?\d|2[0-3])[ .](?P<minute>[0-5][05])(?=$|[,!]|\.(?!\d))",  # as dictation writes it
    "(?:{at_or_by} )?" + _HOUR + "(?: {hours})? ?" + _HALF,
    "(?:(?:{at_or_by}|{around}) )?" + _HOUR + " {oclock}",
    r"(?:{at}|{around}) (?!{article}\b)" + _HOUR + "(?P<bare> {hours_after_at}|)",
    "(?P<noon>{noon})",
    "{before_part_of_day}?(?P<half>{part_of_day})",
)
_GLUE = r"(?:[\s,()-]|\b{glue}\b)*"
_LEAD_IN = r"(?:\b(?:{lead_in}|{once_past}) )*$"
_NAMES_A_THING = r"\b{names_a_thing} (?:{the} )?$"
_NEEDS_SUPPORT = "{needs_support}|{calendar:ordinal}"
_WAKING = r"\b{waking}(?: \w+)? $"
_MOST_SLIPS = 2  # each costs another reading of the text
_DAY_SLOTS = {"day", "month", "first", "weekday", "named", "holiday", "period", "weekend", "length"}


@dataclass(frozen=True)
class Due:
    day: date
    time: time | None
    rest: str  # the text without the words that gave the date


@dataclass
class _Phrase:
    start: int
    end: int
    slots: Slots
    pieces: int = 1


def find_due(text: str, now: datetime, date_order: str = "unknown") -> Due | None:
    """The date that `text` sets, counted from `now`. `date_order` is `dmy`, `mdy` or `unknown`."""
    for start, end, name in islice(misspelt_names(lexicon.lowered(text)), _MOST_SLIPS):
        mended = text[:start] + name + text[end:]
        due = _find_due(mended, now, date_order)
        if due and lexicon.lowered(due.rest).count(name) < lexicon.lowered(mended).count(name):
            return due
    return _find_due(text, now, date_order)


def _find_due(text: str, now: datetime, date_order: str) -> Due | None:
    lowered = lexicon.lowered(text)
    if date_order == "unknown" and _WORDS.search("day_first", lowered):
        date_order = "dmy"
    phrases = [phrase for phrase in _phrases(lowered) if _sets_a_date(lowered, phrase)]
    days = [phrase for phrase in phrases if phrase.slots.keys() & _DAY_SLOTS]
    times = [phrase for phrase in phrases if phrase not in days]
    # Of "book the Friday flight by Tuesday", the deadline is the one that is introduced as one.
    days.sort(key=lambda phrase: not _WORDS.compiled(r"\b{deadline} $").search(lowered[: phrase.start]))
    for phrase in days or times:
        used = [phrase, *times[:1]] if days and "hour" not in phrase.slots else [phrase]
        slots = {key: value for part in reversed(used) for key, value in part.slots.items()}
        if "hour" in slots and _WORDS.compiled(_WAKING).search(lowered, 0, used[-1].start):
            slots["waking"] = ""
        try:
            day, clock = _resolve(slots, now, date_order)
            is_past = _WORDS.search("once_past", lowered[_lead_in(lowered, phrase) : phrase.start])
            day += timedelta(days=bool(is_past and days and not phrase.slots.keys() & {"hour", "noon", "half"}))
        except (ValueError, OverflowError, StopIteration):
            continue
        for part in sorted(used, key=lambda part: -part.start):
            text = text[: _lead_in(lowered, part)] + text[part.end :]
        return Due(day, clock, re.sub(r"\s+([,.!?;])", r"\1", " ".join(text.split())).strip(" ,;:-—"))
    return None


def read_day(text: str, now: datetime, date_order: str = "unknown") -> date:
    """A day typed on its own, such as `friday` or `2026-03-04`."""
    due = find_due(f"on {text.strip()}", now, date_order)
    if due is None or due.rest.strip(". "):
        raise UsageError(f"Cannot read {text!r} as a day. Try `friday`, `in 3 days` or {now:%Y-%m-%d}.")
    return due.day


@cache
def _patterns() -> list[re.Pattern[str]]:
    pieces = [*map(_WORDS.fill, _PIECES), *_WORDS.spelt("pieces")]
    return [re.compile(rf"(?<![\w#@])(?:{piece})(?![\w@])") for piece in pieces]


def _phrases(lowered: str) -> Iterator[_Phrase]:
    # Dates inside links and addresses are parts of names.
    lowered = re.sub(r"\[\[[^\[\]]*\]\]|\w{2,9}://\S+|`[^`]*`", lambda match: "_" * len(match[0]), lowered)
    matches = [match for pattern in _patterns() for match in pattern.finditer(lowered)]
    phrase = None
    for match in sorted(matches, key=lambda match: (match.start(), -match.end())):
        if phrase and match.start() < phrase.end:
            if match.start() > phrase.start and match.end() > phrase.end and phrase.slots.keys() == {"hour", "bare"}:
                phrase = None  # in "at 5 May" the number is no hour
            else:
                continue
        slots = {key: value for key, value in match.groupdict().items() if value is not None}
        if (
            phrase
            and _WORDS.compiled(_GLUE).fullmatch(lowered, phrase.end, match.start())
            and not slots.keys() & phrase.slots.keys()
        ):
            phrase = _Phrase(phrase.start, match.end(), phrase.slots | slots, phrase.pieces + 1)
        else:
            if phrase:
                yield phrase
            phrase = _Phrase(match.start(), match.end(), slots)
    if phrase:
        yield phrase


def _lead_in(lowered: str, phrase: _Phrase) -> int:
    match = _WORDS.compiled(_LEAD_IN).search(lowered, max(0, phrase.start - 40), phrase.start)
    is_particle = match and match.start() and _WORDS.fullmatch("particle", match[0][:-1])
    if is_particle and _WORDS.match("takes_no_preposition", lowered[phrase.start :]):
        return phrase.start  # "turn the heating on tomorrow"
    return match.start() if match else phrase.start


def _sets_a_date(lowered: str, phrase: _Phrase) -> bool:
    slots, start, after = phrase.slots, _lead_in(lowered, phrase), lowered[phrase.end :]
    if _WORDS.compiled(_NAMES_A_THING).search(lowered, max(0, start - 20), start) or _WORDS.match("possessive", after):
        return False
    if "relation" in slots and not slots.keys() & _DAY_SLOTS - {"length"}:
        return False  # "two days before the launch"
    if phrase.pieces > 1:
        return bool(slots.keys() & _DAY_SLOTS or "hour" in slots)
    ends_clause = bool(re.match(r"\s*(?:[,.;!]|$)", after))
    said = lowered[phrase.start : phrase.end]
    if slots.keys() == {"day"}:  # "on the 5th", but not "on the 5th floor"
        is_marked = start < phrase.start or bool(_WORDS.fullmatch("lone_day", said))
        return bool(_WORDS.search("day_of_month_begins", said)) or (ends_clause and is_marked)
    if slots.keys() == {"half"}:
        return bool(_WORDS.search("lone_part_of_day", said))
    if slots.get("bare") == "":
        return ends_clause
    if "holiday" in slots:  # not "Christmas presents"
        return ends_clause or bool(_WORDS.compiled(r"\b{before_holiday} $").search(lowered[: phrase.start]))
    if _WORDS.fullmatch("now", slots.get("named", "")):
        return ends_clause
    return start < phrase.start or not _WORDS.compiled(_NEEDS_SUPPORT).fullmatch(said)


def _resolve(slots: Slots, now: datetime, date_order: str) -> tuple[date, time | None]:
    clock = _clock(slots)
    day = _anchor(slots, now.date(), date_order)
    if "length" in slots:
        sign = -1 if _meaning(slots, "relation") == "before" else 1
        for count, unit in _lengths(slots["length"]):
            if unit in ("minutes", "hours"):
                moment = datetime.combine(day, clock or now.time()) + sign * timedelta(**{unit: count})
                day, clock = moment.date(), moment.time().replace(second=0, microsecond=0)
            else:
                day = words.shift(day, sign * count, unit)
    if "weekday" in slots and slots.keys() & {"length", "period"} and not _counts_from_weekday(slots):
        day += timedelta(days=words.weekday_number(slots["weekday"]) - day.weekday())
    if not slots.keys() & _DAY_SLOTS:
        passed = clock < now.time() if clock else now.hour >= 12 and bool(_WORDS.fullmatch("morning", slots["half"]))
        day += timedelta(days=passed)
    return day, clock


def _counts_from_weekday(slots: Slots) -> bool:
    """Whether it is "a week from Friday", and not "Friday in two weeks"."""
    return "relation" in slots and not slots.keys() & {"named", "holiday", "day"}


def _anchor(slots: Slots, today: date, date_order: str) -> date:
    is_next = _meaning(slots, "which") == "next"
    if "named" in slots:
        return today + timedelta(int(_meaning(slots, "named")))
    if slots.keys() & {"month", "first", "holiday"}:
        year = int(slots["year"].rjust(3, "0").rjust(4, "2")) if "year" in slots else None
        if year is None and "period" in slots and words.unit_name(slots["period"]) == "years":
            year = today.year + is_next
        if year is not None:
            return _in_year(slots, year, date_order)
        return next(day for day in _each_year(slots, today.year, date_order) if day >= today)
    if "period" in slots:
        unit = words.unit_name(slots["period"])
        if unit not in ("weeks", "months", "years"):
            raise ValueError(unit)
        first, last = words.bounds(words.shift(today, is_next, unit), unit)
        if "day" in slots:
            return first.replace(day=words.number_value(slots["day"]))
        at_end = _is_end(slots) if "edge" in slots else not is_next
        # A working week ends on Friday.
        return max(today, (first + timedelta(days=4) if unit == "weeks" else last) if at_end else first)
    if "day" in slots:
        number = words.number_value(slots["day"])
        weekdays = [words.weekday_number(slots["weekday"])] if "weekday" in slots else range(7)
        days = (today + timedelta(days=ahead) for ahead in range(800))
        return next(day for day in days if day.day == number and day.weekday() in weekdays)
    if "weekend" in slots:
        return max(today, today + timedelta(days=5 - today.weekday() + 7 * is_next))
    if "weekday" in slots and ("length" not in slots or _counts_from_weekday(slots)):
        ahead = words.weekday_number(slots["weekday"]) - today.weekday()
        if is_next:
            return today + timedelta(days=ahead + 7)
        # Said on a Friday, "on Friday" is a week away: for that same day people say "today" or "this Friday".
        return today + timedelta(days=ahead % 7 or (0 if _meaning(slots, "which") == "this" else 7))
    return today


def _each_year(slots: Slots, first: int, date_order: str) -> Iterator[date]:
    for year in range(first, first + 9):  # far enough to reach a 29 February
        try:
            yield _in_year(slots, year, date_order)
        except ValueError:
            continue


def _in_year(slots: Slots, year: int, date_order: str) -> date:
    if holiday := _meaning(slots, "holiday"):
        if holiday == "easter":
            from dateutil.easter import easter

            return easter(year)
        if holiday == "thanksgiving":
            return date(year, 11, 22 + (3 - date(year, 11, 22).weekday()) % 7)
        return date(year, *map(int, holiday.split("-")))
    if "first" in slots:
        first, second = int(slots["first"]), int(slots["second"])
        if second > 12 or (first <= 12 and date_order == "mdy"):
            return date(year, first, second)
        if first > 12 or first == second or date_order == "dmy" or slots["separator"] == ".":
            return date(year, second, first)
        raise ValueError("either number could be the month")
    month = int(slots["month"]) if slots["month"].isdigit() else words.month_number(slots["month"])
    if "day" in slots:
        return date(year, month, words.number_value(slots["day"]))
    return words.bounds(date(year, month, 1), "months")[_is_end(slots)]


def _is_end(slots: Slots) -> bool:
    return _meaning(slots, "edge") == "end"


def _meaning(slots: Slots, slot: str) -> str:
    """The key of a slot's words in the table of the same name. Empty where the slot is."""
    return (slot in slots and _WORDS.key_of(slot, slots[slot])) or ""


def _lengths(said: str) -> list[tuple[int, str]]:
    if _WORDS.fullmatch("half_an_hour", said):
        return [(30, "minutes")]
    parts = _WORDS.compiled(r"\b(?:({calendar:number}) )?({calendar:unit})\b").findall(said)
    return [(words.number_value(count or "1"), words.unit_name(unit)) for count, unit in parts]


def _clock(slots: Slots) -> time | None:
    if "noon" in slots:
        return time(12)
    if "hour" not in slots:
        return None
    hour, half = words.number_value(slots["hour"]), slots.get("half") or slots.get("named", "")
    if ("waking" in slots and "half" not in slots) or _WORDS.search("am", half):
        hour = 0 if hour == 12 else hour
    elif _WORDS.search("pm", half) or ("minute" not in slots and hour < 8):
        hour += 12 if hour < 12 else 0  # nobody means four in the morning by "at four"
    return time(hour, int(slots.get("minute", 30 if "thirty" in slots else 0)))
