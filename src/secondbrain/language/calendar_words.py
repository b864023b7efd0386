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
YEAR = r"(?:19|20)\d\d"


def __getattr__(name: str) -> str:
    """The patterns are spelt out when they are asked for: a search that names no date must not read the files."""
    if name not in _PATTERNS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _WORDS.fill(_PATTERNS[name])


def month_number(word: str) -> int:
    return int(_key("month", word))


def weekday_number(word: str) -> int:
    """Monday is 0."""
    return _WORDS.keys("weekday").index(_key("weekday", word))


def unit_name(word: str) -> str:
    return _key("unit", word)


@lru_cache(maxsize=1024)
def number_value(words: str) -> int:
    """The value of a match of NUMBER, ORDINAL or DAY."""
    if digits := re.match(r"\d+", words):
        return int(digits[0])
    if whole := _WORDS.key_of("cardinal", words) or _WORDS.key_of("tens", words) or _WORDS.key_of("nth", words):
        return int(whole)
    parts = re.split("[ -]", words)
    if len(parts) == 1:
        raise ValueError(f"{words!r} is no number")
    return sum(map(number_value, parts))


@lru_cache(maxsize=1024)
def _key(table: str, word: str) -> str:
    if (key := _WORDS.key_of(table, word)) is None:
        raise ValueError(f"{word!r} is no {table}")
    return key


def shift(day: date, count: int, unit: str) -> date:
    """`day` moved by whole days, weeks, fortnights, months or years."""
    if unit in ("months", "years"):
        from dateutil.relativedelta import relativedelta

        return day + relativedelta(months=count * (12 if unit == "years" else 1))
    return day + timedelta(days=count * {"days": 1, "weeks": 7, "fortnights": 14}[unit])


def bounds(day: date, unit: str) -> tuple[date, date]:
    """The first and last day of the week, month or year that holds `day`. Weeks start on Monday."""
    starts = {"weeks": day - timedelta(days=day.weekday()), "months": day.replace(day=1), "years": date(day.year, 1, 1)}
    return starts[unit], shift(starts[unit], 1, unit) - timedelta(days=1)
