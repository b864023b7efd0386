"""Names of months, weekdays, numbers and spans of time: patterns, and their values."""

import re
from datetime import date, timedelta
from functools import lru_cache

from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("calendar")
_PATTERNS = {
    "MONTH": "{month}",
    "WEEKDAY": "{weekday}",
    "UNIT": "{unit}",
    "NUMBER": "{number}",
    "ORDINAL": "{ordinal}",
    "DAY": r"(?:{ordinal}|\d\d?)",
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
YEAR = r"(?:19|20)\d\d"


def __getattr__(name: str) -> str:
    """The patterns are spelt out when they are asked for: a search that names no date must not read the files."""
    if name not in _PATTERNS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _WORDS.fill(_PATTERNS[name])


def month_number(word: str, among: Lexicon = _WORDS) -> int:
    return int(word if word.isdecimal() else _key("month", word, among))


def weekday_number(word: str, among: Lexicon = _WORDS) -> int:
    """Monday is 0."""
    return _WEEKDAYS.index(_key("weekday", word, among))


def unit_name(word: str, among: Lexicon = _WORDS) -> str:
    return _key("unit", word, among)


@lru_cache(maxsize=1024)
def number_value(words: str, among: Lexicon = _WORDS) -> int:
    """The value of a match of NUMBER, ORDINAL or DAY."""
    if digits := re.match(r"\d+", words):
        return int(digits[0])
    if whole := _simple_number(words, among):
        return whole
    for cut in range(len(words) - 1, 1, -1):  # "twenty five", "veinticinco", "fünfundzwanzig"
        rest = among.compiled("^[ -]?(?:{joiner}[ -]?)?").sub("", words[cut:])
        if (first := _simple_number(words[:cut], among)) and (second := _simple_number(rest, among)):
            return first + second
    raise ValueError(f"{words!r} is no number")


def _simple_number(word: str, among: Lexicon) -> int:
    return int(among.key_of("cardinal", word) or among.key_of("tens", word) or among.key_of("nth", word) or 0)


@lru_cache(maxsize=1024)
def _key(table: str, word: str, among: Lexicon) -> str:
    if (key := among.key_of(table, word)) is None:
        raise ValueError(f"{word!r} is no {table}")
    return key


def shift(day: date, count: int, unit: str) -> date:
    """`day` moved by whole days, workdays, weeks, fortnights, months or years."""
    if unit in ("months", "years"):
        from dateutil.relativedelta import relativedelta

        return day + relativedelta(months=count * (12 if unit == "years" else 1))
    if unit == "workdays":
        step = timedelta(days=1 if count > 0 else -1)
        for _ in range(abs(count)):
            day += step
            while day.weekday() > 4:
                day += step
        return day
    return day + timedelta(days=count * {"days": 1, "weeks": 7, "fortnights": 14}[unit])


def bounds(day: date, unit: str) -> tuple[date, date]:
    """The first and last day of the week, month or year that holds `day`. Weeks start on Monday."""
    starts = {"weeks": day - timedelta(days=day.weekday()), "months": day.replace(day=1), "years": date(day.year, 1, 1)}
    return starts[unit], shift(starts[unit], 1, unit) - timedelta(days=1)
