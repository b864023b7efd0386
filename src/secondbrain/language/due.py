"""When something is to be done, from English or Russian words.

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
from secondbrain.language.calendar_words import DAY, MONTH, NUMBER, ORDINAL, UNIT, WEEKDAY, YEAR
from secondbrain.language.misspelt import misspelt_names

Slots = dict[str, str]

_NAMED_DAYS = {
    r"(?:the )?day after (?:tomorrow|tmrw?)|послезавтра": 2,
    r"tomorrow|tmrw?|tmoro|2moro|завтра": 1,
    r"today|toni(?:ght|te)|(?:right )?now|this (?:morning|afternoon|evening)|(?:the )?end of (?:the )?day|eod"
    r"|сегодня|(?:прямо )?сейчас|конц[ау] дня": 0,
}
_HOLIDAYS = {
    r"christmas eve": (12, 24),
    r"christmas(?: day)?|xmas": (12, 25),
    r"new year'?s eve|нов(?:ого|ому|ый) год[ау]?": (12, 31),
    r"new year(?:'?s(?: day)?)?": (1, 1),
    r"halloween": (10, 31),
    r"valentine'?s(?: day)?": (2, 14),
}
_WHICH = r"(?P<which>this coming|this|coming|upcoming|next|following|эт[оуи]\w*|следующ\w+|будущ\w+|ближайш\w+)"
_YEAR = rf"(?:(?:,? |,? of |[-/,])(?P<year>{YEAR})(?: года| г\b\.?)?)?"
_LENGTH = rf"(?:{NUMBER} {UNIT}(?:,? (?:and |и )?{NUMBER} {UNIT}){{0,3}})"
_HALF = r"(?P<half>[ap]\.m\.|[ap]m|in the (?:morning|afternoon|evening)|at night|утра|дня|вечера|ночи)"
_PIECES = (
    rf"(?P<year>{YEAR})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t(?P<hour>\d\d):(?P<minute>\d\d))?",
    rf"(?<![\d./])(?P<first>\d\d?)(?P<separator>[./-])(?P<second>\d\d?)(?P=separator)(?P<year>{YEAR}|\d\d)(?![./]\d)",
    r"(?:on|by|until|due|before|до|к|на) (?P<first>\d\d?)(?P<separator>/|\.(?=\d\d))(?P<second>\d\d?)"
    r"(?![./]\d| ?[ap%])",
    rf"(?:the )?(?P<day>{DAY})(?: day)?(?: of |[ ./-]?)(?P<month>{MONTH}){_YEAR}",
    rf"(?P<month>{MONTH})\.?[ /-]?(?:the )?(?P<day>{DAY})(?![:.]\d|\s?[ap]m){_YEAR}",
    rf"(?:the )?(?P<day>{ORDINAL}|\d\d?(?= числ))(?: day| числ[аоу])?",
    rf"(?:{_WHICH} )?(?P<weekday>{WEEKDAY})(?: (?P<day>\d\d?)(?=[.,!]?$|[,.]? (?:at|around)\b))?",
    rf"(?P<named>{'|'.join(_NAMED_DAYS)})",
    rf"(?P<holiday>{'|'.join(_HOLIDAYS)}|easter|thanksgiving){_YEAR}",
    rf"(?:the )?(?P<edge>end of|start of|beginning of|конц[аеу]|начал[аеу]) (?:the )?(?:{_WHICH} )?"
    rf"(?:(?P<period>{UNIT})|(?P<month>{MONTH}))",
    rf"(?:the )?{_WHICH} (?P<period>{UNIT})",
    rf"(?:{_WHICH} |(?:over|on|at) the )?(?P<weekend>weekend|выходны[хем])",
    rf"(?:in|within|after|через|в течение) (?P<length>{_LENGTH}|{UNIT}(?<![a-z])|half an hour|полчаса)(?:'? time)?",
    rf"(?P<length>{_LENGTH}) (?:later|from now|(?P<relation>from|after|before|после|до))",
    rf"(?:(?:at|в|к) )?(?P<hour>\d\d?)(?::|\.(?=\d\d ?[ap]))(?P<minute>\d\d)(?: ?{_HALF})?",
    r"(?:at|в) (?P<hour>[01]?\d|2[0-3])[ .](?P<minute>[0-5][05])(?=$|[,!]|\.(?!\d))",  # as dictation writes it
    rf"(?:(?:at|в|к) )?(?P<hour>{NUMBER})(?: o'?clock| час(?:а|ов|ам)?)? ?{_HALF}",
    rf"(?:(?:at|around|в|к) )?(?P<hour>{NUMBER}) (?:o'?clock|часам)",
    rf"(?:at |(?<=day )|(?<=tomorrow )|(?=half past))(?P<thirty>half) (?:past )?(?!an?\b)(?P<hour>{NUMBER})"
    rf"(?: ?{_HALF})?(?=$|[,.!]| on | to)",
    rf"(?:at|around|в) (?!an?\b)(?P<hour>{NUMBER})(?P<bare> час(?:а|ов)|)",
    r"(?:(?<=day )|(?<=tomorrow ))(?P<half>[ap]m)(?=$|[,.!])",
    r"(?P<noon>noon|midday|полдень|полудн[яю])",
    r"(?:in the |с (?=утра))?(?P<half>morning|afternoon|evening|night|утром|днем|вечером|вечера|вечеру|утра|утру)",
)
_GLUE = re.compile(r"(?:[\s,()-]|\b(?:on|at|of|by|around|about|before|until|в|во|на|к|до)\b)*")
_LEAD_IN = re.compile(
    r"(?:\b(?:no later than|due(?: on| by)?|on|at|by|for|before|until|till|around|the|end of"
    r"|не позже|не позднее|в|во|на|к|ко|до) )*$"
)
_TAKES_NO_PREPOSITION = re.compile(r"to(?:day|night|morrow)|this|next|in ")
# "the notes from Monday" and "Friday's meeting" name a thing, not a deadline.
_NAMES_A_THING = re.compile(
    r"\b(?:from|since|about|last|past|every|each|of|за|про|с|со|от|прошл\w+|кажд\w+) (?:the )?$"
)
# Ordinary words too, so they count only beside another piece or after a preposition.
_NEEDS_SUPPORT = re.compile(rf"(?:sat|sun|wed|mon|ср|вс|сред[аыеу]|weekend|now|сейчас|the \w+|{ORDINAL})")
_WAKING = re.compile(r"\b(?:(?:get|be|wake) up|wake \w+ up|alarm for|встать|проснуться|разбудить \w+)(?: \w+)? $")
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
    if date_order == "unknown" and re.search("[а-я]", lowered):
        date_order = "dmy"
    phrases = [phrase for phrase in _phrases(lowered) if _sets_a_date(lowered, phrase)]
    days = [phrase for phrase in phrases if phrase.slots.keys() & _DAY_SLOTS]
    times = [phrase for phrase in phrases if phrase not in days]
    # Of "book the Friday flight by Tuesday", the deadline is the one that is introduced as one.
    days.sort(key=lambda phrase: not re.search(r"\b(?:by|before|until|due|до|к|ко) $", lowered[: phrase.start]))
    for phrase in days or times:
        used = [phrase, *times[:1]] if days and "hour" not in phrase.slots else [phrase]
        slots = {key: value for part in reversed(used) for key, value in part.slots.items()}
        if "hour" in slots and _WAKING.search(lowered, 0, used[-1].start):
            slots.setdefault("half", "morning")
        try:
            day, clock = _resolve(slots, now, date_order)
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
    return [re.compile(rf"(?<![\w#@])(?:{piece})(?![\w@])") for piece in _PIECES]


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
        if phrase and _GLUE.fullmatch(lowered, phrase.end, match.start()) and not slots.keys() & phrase.slots.keys():
            phrase = _Phrase(phrase.start, match.end(), phrase.slots | slots, phrase.pieces + 1)
        else:
            if phrase:
                yield phrase
            phrase = _Phrase(match.start(), match.end(), slots)
    if phrase:
        yield phrase


def _lead_in(lowered: str, phrase: _Phrase) -> int:
    match = _LEAD_IN.search(lowered, max(0, phrase.start - 40), phrase.start)
    if match and match.start() and match[0] in ("on ", "at ") and _TAKES_NO_PREPOSITION.match(lowered, phrase.start):
        return phrase.start  # "turn the heating on tomorrow"
    return match.start() if match else phrase.start


def _sets_a_date(lowered: str, phrase: _Phrase) -> bool:
    slots, start, after = phrase.slots, _lead_in(lowered, phrase), lowered[phrase.end :]
    if _NAMES_A_THING.search(lowered, max(0, start - 20), start) or after.startswith("'s"):
        return False
    if "relation" in slots and not slots.keys() & _DAY_SLOTS - {"length"}:
        return False  # "two days before the launch"
    if phrase.pieces > 1:
        return bool(slots.keys() & _DAY_SLOTS or "hour" in slots)
    ends_clause = bool(re.match(r"\s*(?:[,.;!]|$)", after))
    said = lowered[phrase.start : phrase.end]
    if slots.keys() == {"day"}:  # "on the 5th", but not "on the 5th floor"
        return "числ" in said or (
            ends_clause and (start < phrase.start or bool(re.fullmatch(r"\d\d?-?го|\w*дцатого", said)))
        )
    if slots.keys() == {"half"}:
        return said.startswith("in the") or said.endswith("м")
    if slots.get("bare") == "":
        return ends_clause
    if "holiday" in slots:  # not "Christmas presents"
        return ends_clause or bool(re.search(r"\b(?:by|before|until|до|к) $", lowered[: phrase.start]))
    if slots.get("named") in ("now", "сейчас"):
        return ends_clause
    return start < phrase.start or not _NEEDS_SUPPORT.fullmatch(said)


def _resolve(slots: Slots, now: datetime, date_order: str) -> tuple[date, time | None]:
    clock = _clock(slots)
    day = _anchor(slots, now.date(), date_order)
    if "length" in slots:
        sign = -1 if slots.get("relation") in ("before", "до") else 1
        for count, unit in _lengths(slots["length"]):
            if unit in ("minutes", "hours"):
                moment = datetime.combine(day, clock or now.time()) + sign * timedelta(**{unit: count})
                day, clock = moment.date(), moment.time().replace(second=0, microsecond=0)
            else:
                day = words.shift(day, sign * count, unit)
    if "weekday" in slots and slots.keys() & {"length", "period"} and not _counts_from_weekday(slots):
        day += timedelta(days=words.weekday_number(slots["weekday"]) - day.weekday())
    if not slots.keys() & _DAY_SLOTS:
        passed = clock < now.time() if clock else now.hour >= 12 and slots["half"] in ("morning", "утром")
        day += timedelta(days=passed)
    return day, clock


def _counts_from_weekday(slots: Slots) -> bool:
    """Whether it is "a week from Friday", and not "Friday in two weeks"."""
    return "relation" in slots and not slots.keys() & {"named", "holiday", "day"}


def _anchor(slots: Slots, today: date, date_order: str) -> date:
    is_next = bool(re.match("next|following|следующ|будущ", slots.get("which", "")))
    if "named" in slots:
        return today + timedelta(next(n for names, n in _NAMED_DAYS.items() if re.fullmatch(names, slots["named"])))
    if slots.keys() & {"month", "first", "holiday"}:
        year = int(slots["year"].rjust(3, "0").rjust(4, "2")) if "year" in slots else None
        if year is None and words.unit_name(slots.get("period", "day")) == "years":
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
        return today + timedelta(days=ahead % 7 or (0 if slots.get("which", "").startswith(("this", "эт")) else 7))
    return today


def _each_year(slots: Slots, first: int, date_order: str) -> Iterator[date]:
    for year in range(first, first + 9):  # far enough to reach a 29 February
        try:
            yield _in_year(slots, year, date_order)
        except ValueError:
            continue


def _in_year(slots: Slots, year: int, date_order: str) -> date:
    if holiday := slots.get("holiday"):
        if holiday == "easter":
            from dateutil.easter import easter

            return easter(year)
        if holiday == "thanksgiving":
            return date(year, 11, 22 + (3 - date(year, 11, 22).weekday()) % 7)
        return date(year, *next(day for names, day in _HOLIDAYS.items() if re.fullmatch(names, holiday)))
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
    return slots["edge"].startswith(("end", "конц"))


def _lengths(said: str) -> list[tuple[int, str]]:
    if said in ("half an hour", "полчаса"):
        return [(30, "minutes")]
    parts = re.findall(rf"\b(?:({NUMBER}) )?({UNIT})\b", said)
    return [(words.number_value(count or "1"), words.unit_name(unit)) for count, unit in parts]


def _clock(slots: Slots) -> time | None:
    if "noon" in slots:
        return time(12)
    if "hour" not in slots:
        return None
    hour, half = words.number_value(slots["hour"]), slots.get("half") or slots.get("named", "")
    if re.search(r"^a\.?m|morning|утр|ночи", half):
        hour = 0 if hour == 12 else hour
    elif re.search(r"^p\.?m|noon|evening|night|дн|вечер", half) or ("minute" not in slots and hour < 8):
        hour += 12 if hour < 12 else 0  # nobody means four in the morning by "at four"
    return time(hour, int(slots.get("minute", 30 if "thirty" in slots else 0)))
