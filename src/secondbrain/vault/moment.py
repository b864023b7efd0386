"""Moment.js date formats, in which Obsidian and its plugins name notes and write dates.

The names of days and months are Moment's own, in `locales/moment.json`.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from secondbrain.vault.links import name_key

WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


@dataclass(frozen=True)
class Locale:
    code: str = "en"
    week_start: int | None = None  # 0 is Sunday. None leaves it to the language

    @property
    def data(self) -> dict[str, Any]:
        return _locales()[self.code]

    @property
    def first_weekday(self) -> int:
        return int(self.data["week"][0]) if self.week_start is None else self.week_start

    def weekday(self, day: date) -> int:
        """Counted from the start of the week."""
        return (day.isoweekday() - self.first_weekday) % 7

    def week(self, day: date) -> tuple[int, int]:
        """The year and the number. A week belongs to the year that one certain day of it is in."""
        first_january_day = 7 + self.first_weekday - self.data["week"][1]  # which week 1 always holds
        deciding = day + timedelta(days=7 - first_january_day - self.weekday(day))
        return deciding.year, (deciding.timetuple().tm_yday - 1) // 7 + 1

    def name(self, token: str, index: int, pattern: str) -> str:
        plain, *declined = self.data["names"][token]
        return str((declined[0] if declined and re.search(declined[1], pattern) else plain).split("|")[index])

    def ordinal(self, token: str, number: int) -> str:
        usual, others = self.data["ordinals"][token]
        return str(next((form for form in others if number in others[form]), usual).replace("%", str(number)))

    def meridiem(self, token: str, hour: int) -> str:
        return str([word for start, word in self.data["meridiem"][token].items() if int(start) <= hour][-1])


ENGLISH = Locale()


@cache
def _locales() -> dict[str, dict[str, Any]]:
    return dict(json.loads((Path(__file__).parent / "locales/moment.json").read_bytes()))


def locale_codes() -> list[str]:
    """The likeliest first."""
    return list(_locales())


def locale_code(language: str) -> str | None:
    """Moment's name for a language such as `de`, `pt_BR` or Obsidian's `zh`."""
    code = language.strip().lower().replace("_", "-")
    spellings = (code, base := code.partition("-")[0], {"zh": "zh-cn", "cz": "cs", "no": "nb", "kh": "km"}.get(base))
    return next((spelling for spelling in spellings if spelling in _locales()), None)


# Tokens that are a number: how to get it, and the digits of each length of the token.
_NUMBERS: dict[str, tuple[Callable[[datetime, Locale], int], dict[str, int]]] = {
    "Y": (lambda m, _: m.year, {"YYYY": 4, "YY": -2, "Y": 1}),
    "G": (lambda m, _: m.isocalendar().year, {"GGGG": 4, "GG": -2}),
    "g": (lambda m, locale: locale.week(m)[0], {"gggg": 4, "gg": -2}),
    "Q": (lambda m, _: (m.month + 2) // 3, {"Q": 1}),
    "M": (lambda m, _: m.month, {"MM": 2, "M": 1}),
    "W": (lambda m, _: m.isocalendar().week, {"WW": 2, "W": 1}),
    "w": (lambda m, locale: locale.week(m)[1], {"ww": 2, "w": 1}),
    "DDD": (lambda m, _: m.timetuple().tm_yday, {"DDDD": 3, "DDD": 1}),
    "D": (lambda m, _: m.day, {"DD": 2, "D": 1}),
    "d": (lambda m, _: m.isoweekday() % 7, {"d": 1}),
    "E": (lambda m, _: m.isoweekday(), {"E": 1}),
    "e": (lambda m, locale: locale.weekday(m), {"e": 1}),
    "H": (lambda m, _: m.hour, {"HH": 2, "H": 1}),
    "h": (lambda m, _: m.hour % 12 or 12, {"hh": 2, "h": 1}),
    "k": (lambda m, _: m.hour or 24, {"kk": 2, "k": 1}),
    "m": (lambda m, _: m.minute, {"mm": 2, "m": 1}),
    "s": (lambda m, _: m.second, {"ss": 2, "s": 1}),
    "S": (lambda m, _: m.microsecond // 1000, {"SSS": 3}),
    "X": (lambda m, _: int(m.timestamp()), {"X": 1}),
    "x": (lambda m, _: int(m.timestamp() * 1000), {"x": 1}),
}
_DIGITS = {token: (unit, width) for unit, (_, widths) in _NUMBERS.items() for token, width in widths.items()}
_ORDINALS = ("DDDo", "Do", "Mo", "Qo", "Wo", "wo", "do")
_NAMES = ("MMMM", "MMM", "dddd", "ddd", "dd")
_TOKENS = sorted([*_DIGITS, *_ORDINALS, *_NAMES, "A", "a", "ZZ", "Z"], key=len, reverse=True)
_PART = re.compile(r"\[([^\[]*)\]|\\(.)|" + "|".join(_TOKENS) + "|.", re.DOTALL)
_SHORTHAND = re.compile(r"\[[^\[]*\]|\\.|(LTS|LT|L{1,4}|l{1,4})")


def format_moment(pattern: str, moment: datetime, locale: Locale = ENGLISH) -> str:
    moment = datetime.combine(moment.date(), moment.timetz())  # late at night, the day is still the one before
    pattern = _spelt_out(pattern, locale)

    def write(part: re.Match[str]) -> str:
        token = part[0]
        if token in _DIGITS:
            unit, width = _DIGITS[token]
            number = _NUMBERS[unit][0](moment, locale)
            return f"{number % 100:02}" if width < 0 else f"{number:0{width}}"
        if token in _ORDINALS:
            return locale.ordinal(token[:-1], _NUMBERS[token[:-1]][0](moment, locale))
        if token in _NAMES:
            return locale.name(token, moment.month - 1 if token[0] == "M" else moment.weekday(), pattern)
        if token in ("A", "a"):
            return locale.meridiem(token, moment.hour)
        if token in ("Z", "ZZ"):
            offset = f"{moment if moment.tzinfo else moment.astimezone():%z}"
            return offset if token == "ZZ" else f"{offset[:3]}:{offset[3:]}"
        return _literal(part)

    written = _PART.sub(write, pattern)
    return written if locale == ENGLISH else written.translate(str.maketrans("0123456789,", locale.data["signs"]))


def depends_on_locale(pattern: str) -> bool:
    """Apart from the digits, which a few languages write in their own way."""
    tokens = (part[0] for part in _PART.finditer(pattern))
    return any(token in (*_NAMES, *_ORDINALS) or token[0] in "gweLl" for token in tokens)


@lru_cache(maxsize=8192)
def parse_moment(pattern: str, path: str) -> date | None:
    """The day that `pattern` would have named `path` by, in any language and whichever folder it was moved to."""
    patterns = dict.fromkeys((pattern, pattern.rpartition("/")[2]))
    ends = ["/".join(path.split("/")[-depth:]) for depth in range(path.count("/") + 1, 0, -1)]
    found = (read_moment(each, end) for each in patterns for end in ends if _may_fit(each, end))
    return next((moment.date() for moment in found if moment), None)


def read_moment(pattern: str, text: str) -> datetime | None:
    """`text` has to be all of one day, with or without a time."""
    text = name_key(text).replace("،", ",")
    if not re.search(r"\d", text):
        return None
    for wide, spelt in product((False, True), _spellings(pattern)):
        if match := _reader(spelt, wide).fullmatch(text):
            parts = {name.partition("_")[0]: value for name, value in match.groupdict().items()}
            try:
                return datetime.combine(_day(parts), _time(parts))
            except (KeyError, ValueError, OverflowError):
                continue
    return None


def read_clock(pattern: str, text: str) -> time | None:
    found = read_moment(f"YYYY-MM-DD {pattern}", f"2000-01-01 {text}")
    return found.time() if found else None


def _literal(part: re.Match[str]) -> str:
    return part[2] or (part[0] if part[1] is None else part[1])


def _may_fit(pattern: str, path: str) -> bool:
    return pattern.count("/") == path.count("/") or _has_shorthand(pattern)


@lru_cache(maxsize=64)
def _has_shorthand(pattern: str) -> bool:
    return any(part[1] for part in _SHORTHAND.finditer(pattern))


def _spelt_out(pattern: str, locale: Locale) -> str:
    for _ in range(2):  # a language's `LLL` may be written with its `LT`
        pattern = _SHORTHAND.sub(lambda part: locale.data["formats"][part[1]] if part[1] else part[0], pattern)
    return pattern


@lru_cache(maxsize=64)
def _spellings(pattern: str) -> list[str]:
    codes = locale_codes() if _has_shorthand(pattern) else ["en"]
    return list(dict.fromkeys(_spelt_out(pattern, Locale(code)) for code in codes))


@lru_cache(maxsize=256)
def _reader(pattern: str, wide: bool) -> re.Pattern[str]:
    pieces = []
    for number, part in enumerate(_PART.finditer(pattern)):
        token = part[0]
        if token in _DIGITS:
            unit, width = _DIGITS[token]
            most = {"Y": 4, "DDD": 3, "X": 10, "x": 13}.get(unit, 2)
            pieces.append(rf"(?P<{unit}_{number}>\d{{{abs(width)},{most if width == 1 else abs(width)}}})")
        elif token in _ORDINALS:
            pieces.append(rf"(?:[^\d\s/]{{1,5}} ?)??(?P<{token[:-1]}_{number}>\d{{1,3}})[^\d\s/]{{0,6}}?")
        elif token in _NAMES:
            pieces.append(f"(?P<{'month' if token[0] == 'M' else 'weekday'}_{number}>{_any_name(token[0], wide)})")
        elif token in ("A", "a"):
            pieces.append(f"(?P<half_{number}>[ap]m)")
        else:
            pieces.append(re.escape(name_key(_literal(part))))
    return re.compile("".join(pieces))


@cache
def _names(letter: str) -> dict[str, dict[str, int]]:
    """Each name of a month (`M`) or a weekday (`d`): the locales that have it, and its index in each."""
    found: dict[str, dict[str, int]] = {}
    for code, data in _locales().items():
        for names in (names for token in _NAMES if token[0] == letter for names in data["names"][token][:2]):
            for index, name in enumerate(name_key(names).split("|")):
                found.setdefault(name, {}).setdefault(code, index)
    return found


@cache
def _any_name(letter: str, wide: bool) -> str:
    """English alone unless `wide`, since thousands of names take a while to compile."""
    names = (name for name, locales in _names(letter).items() if wide or "en" in locales)
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _day(parts: dict[str, str]) -> date:
    weekdays = _names("d")[parts["weekday"]] if "weekday" in parts else None
    if "Y" not in parts and "G" in parts and "W" in parts and ("E" in parts or weekdays):
        weekday = int(parts["E"]) if "E" in parts else next(iter((weekdays or {}).values())) + 1
        return date.fromisocalendar(_year(parts["G"]), int(parts["W"]), weekday)
    year = _year(parts["Y"])
    if "D" not in parts:
        return date(year, 1, 1) + timedelta(days=int(parts["DDD"]) - 1)
    months = _names("M")[parts["month"]] if "month" in parts else {}
    if "M" in parts:
        return date(year, int(parts["M"]), int(parts["D"]))
    # `listopad` is October in Croatian and November in Polish. A weekday tells them apart.
    codes = [code for code in months if code in (weekdays or months)] or [*months, "en"]
    return date(year, months[codes[0]] + 1, int(parts["D"]))


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)


def _time(parts: dict[str, str]) -> time:
    hour = int(parts.get("H") or parts.get("h") or parts.get("k") or 0)
    if "half" in parts:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    return time(hour % 24 if "k" in parts else hour, int(parts.get("m", 0)))
