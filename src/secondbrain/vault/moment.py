"""Moment.js date formats, in which Obsidian names daily notes and fills templates."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cache

MONTHS = "January February March April May June July August September October November December".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _sunday_week(moment: datetime) -> tuple[int, int]:
    """Moment's English weeks start on Sunday, and week 1 holds the first of January."""
    saturday = moment + timedelta(days=6 - moment.isoweekday() % 7)
    return saturday.year, (saturday.timetuple().tm_yday - 1) // 7 + 1


# token: how to write it, and a pattern that reads it
_TOKENS: dict[str, tuple[Callable[[datetime], object], str]] = {
    "YYYY": (lambda m: f"{m.year:04}", r"\d{4}"),
    "YY": (lambda m: f"{m:%y}", r"\d\d"),
    "MMMM": (lambda m: MONTHS[m.month - 1], r"[^\W\d]+"),
    "MMM": (lambda m: MONTHS[m.month - 1][:3], r"[^\W\d]+"),
    "MM": (lambda m: f"{m:%m}", r"\d\d"),
    "M": (lambda m: m.month, r"\d\d?"),
    "DDDD": (lambda m: f"{m:%j}", r"\d{3}"),
    "DD": (lambda m: f"{m:%d}", r"\d\d"),
    "Do": (lambda m: _ordinal(m.day), r"\d\d?[a-z]{2}"),
    "D": (lambda m: m.day, r"\d\d?"),
    "dddd": (lambda m: WEEKDAYS[m.weekday()], r"[^\W\d]+"),
    "ddd": (lambda m: WEEKDAYS[m.weekday()][:3], r"[^\W\d]+"),
    "dd": (lambda m: WEEKDAYS[m.weekday()][:2], r"[^\W\d]+"),
    "d": (lambda m: m.isoweekday() % 7, r"\d"),
    "E": (lambda m: m.isoweekday(), r"\d"),
    "Q": (lambda m: (m.month + 2) // 3, r"\d"),
    "GGGG": (lambda m: m.isocalendar().year, r"\d{4}"),
    "gggg": (lambda m: _sunday_week(m)[0], r"\d{4}"),
    "WW": (lambda m: f"{m.isocalendar().week:02}", r"\d\d"),
    "W": (lambda m: m.isocalendar().week, r"\d\d?"),
    "ww": (lambda m: f"{_sunday_week(m)[1]:02}", r"\d\d"),
    "w": (lambda m: _sunday_week(m)[1], r"\d\d?"),
    "HH": (lambda m: f"{m:%H}", r"\d\d"),
    "H": (lambda m: m.hour, r"\d\d?"),
    "hh": (lambda m: f"{m:%I}", r"\d\d"),
    "h": (lambda m: m.hour % 12 or 12, r"\d\d?"),
    "mm": (lambda m: f"{m:%M}", r"\d\d"),
    "ss": (lambda m: f"{m:%S}", r"\d\d"),
    "A": (lambda m: "AM" if m.hour < 12 else "PM", "[AP]M"),
    "a": (lambda m: "am" if m.hour < 12 else "pm", "[ap]m"),
}
_SHORTHANDS = {"LL": "MMMM D, YYYY", "LT": "h:mm A", "L": "MM/DD/YYYY"}
_PART = re.compile(r"\[([^\[\]]*)\]|" + "|".join([*_TOKENS, *_SHORTHANDS]) + "|.", re.DOTALL)


def format_moment(pattern: str, moment: datetime) -> str:
    moment = datetime.combine(moment.date(), moment.timetz())  # late at night, the day is still the one before

    def write(part: re.Match[str]) -> str:
        if part[0] in _SHORTHANDS:
            return format_moment(_SHORTHANDS[part[0]], moment)
        return str(_TOKENS[part[0]][0](moment)) if part[0] in _TOKENS else part[0] if part[1] is None else part[1]

    return _PART.sub(write, pattern)


def parse_moment(pattern: str, path: str) -> date | None:
    """The day that `pattern` would have named `path` by, whichever folder it was moved to."""
    for candidate in dict.fromkeys((pattern, pattern.rpartition("/")[2])):
        if not (match := _reader(candidate).search(path)):
            continue
        parts = {name[0]: value for name, value in match.groupdict().items()}
        try:
            month = parts["M"]
            number = int(month) if month.isdigit() else [name[:3] for name in MONTHS].index(month[:3].title()) + 1
            return date(int(parts["Y"].rjust(3, "0").rjust(4, "2")), number, int(parts["D"].rstrip("stndrh")))
        except (KeyError, ValueError):
            continue
    return None


@cache
def _reader(pattern: str) -> re.Pattern[str]:
    pieces = []
    for number, part in enumerate(_PART.finditer(pattern)):
        if part[0] in _TOKENS:
            name = "other" if part[0] == "DDDD" else part[0]
            pieces.append(f"(?P<{name}{number}>{_TOKENS[part[0]][1]})")
        else:
            pieces.append(re.escape(part[0] if part[1] is None else part[1]))
    return re.compile("(?:^|/)" + "".join(pieces) + "$")


def fill_template(template: str, title: str, moment: datetime) -> str:
    """Fill the variables of Obsidian's own templates. Any others, such as Templater's, are left for their plugin."""

    def fill(match: re.Match[str]) -> str:
        name = match[1].lower()
        if name == "title":
            return title
        days = {"yesterday": -1, "tomorrow": 1}.get(name, 0)
        pattern = (match[2] or "").strip() or ("HH:mm" if name == "time" else "YYYY-MM-DD")
        return format_moment(pattern, moment + timedelta(days=days))

    return re.sub(r"(?i)\{\{\s*(title|date|time|yesterday|tomorrow)\s*+(?::([^{}]*+))?\}\}", fill, template)
