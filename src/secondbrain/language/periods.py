"""A stretch of the past named in words: "last week", "in March", "since Monday"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from secondbrain.errors import UsageError
from secondbrain.language import calendar_words as words
from secondbrain.language import lexicon
from secondbrain.language.calendar_words import YEAR

Days = tuple[date, date]

_WORDS = lexicon.Lexicon("periods")
_DAY = r"(?P<day>{calendar:ordinal}|\d\d?)"
_MONTH = "(?P<month>{calendar:month})"
_UNIT = "(?P<unit>{calendar:unit})"
_YEAR = "(?:,? ?(?:{of} )?(?P<year>" + YEAR + ")(?: {after_year})?)?"


@dataclass(frozen=True)
class Period:
    """Both days are included. `date.min` and `date.max` stand for an open end."""

    first: date
    last: date
    start: int = 0  # where the words stand in the text
    end: int = 0
    any_year: bool = False  # no year was said, so the latest was taken

    def __str__(self) -> str:
        if self.first == date.min:
            return f"until {self.last}"
        if self.last == date.max:
            return f"since {self.first}"
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


def find_period(text: str, today: date) -> Period | None:
    lowered = lexicon.lowered(text)
    found = _mentions(lowered, today) if _WORDS.compiled(r"\d|{hint}").search(lowered) else []
    if not found:
        return None
    period = found[0]
    lead = _WORDS.compiled(r"(?:\b({preposition}|{weak_preposition})(?: {the})? )?$").search(lowered[: period.start])
    assert lead is not None
    if len(found) > 1 and _WORDS.compiled(" ?(?:{to}|[-–]) ?").fullmatch(lowered[period.end : found[1].start]):
        second = found[1]
        if period.any_year:  # "between May and July 2023"
            period = _mentions(lowered, second.last)[0]
        return Period(min(period.first, second.first), max(period.last, second.last), lead.start(), second.end)
    period = replace(period, start=lead.start())
    bound = _WORDS.key_of("bound", lead[1] or "")
    if bound == "since":
        return replace(period, last=max(today, period.last), any_year=False)
    if bound == "after":
        return replace(period, first=period.last + timedelta(days=1), last=date.max, any_year=False)
    if bound in ("before", "until"):
        last = period.last if bound == "until" else period.first - timedelta(days=1)
        return replace(period, first=date.min, last=last, any_year=False)
    return period


def read_period(text: str, today: date) -> Period:
    """A day or stretch typed on its own, as for `--since`."""
    for wording in (f"in {text.strip()}", f"last {text.strip()}"):  # the second reads "3 days"
        period = find_period(wording, today)
        if period and period.start == 0 and period.end == len(wording):
            return period
    raise UsageError(f"Cannot read {text!r} as a date. Try `yesterday`, `last week`, `March` or {today}.")


def _mentions(lowered: str, today: date) -> list[Period]:
    found = []
    for pattern, read in _READERS:
        for match in _WORDS.compiled(rf"(?<![\w.-])(?:{pattern})(?![\w]|[.-]\d)").finditer(lowered):
            try:
                days = read(match, today)
            except (ValueError, OverflowError, StopIteration):
                continue
            parts = match.groupdict()
            found.append(Period(*days, *match.span(), any_year="year" in parts and not parts["year"]))
    kept: list[Period] = []
    for period in sorted(found, key=lambda period: (period.start, -period.end)):
        if not kept or period.start >= kept[-1].end:
            kept.append(period)
    return kept


def _calendar(match: re.Match[str], today: date) -> Days:
    parts = match.groupdict()
    month = int(parts["month"]) if parts["month"].isdigit() else words.month_number(parts["month"])
    day = words.number_value(parts["day"]) if parts.get("day") else None
    if not (day or parts["year"] or parts.get("last")):
        _require_preposition(match)
    past = (month, day or 1) <= (today.month, today.day) and not (parts.get("last") and month == today.month)
    first = date(int(parts["year"] or today.year - (not past)), month, day or 1)
    return (first, first) if day else words.bounds(first, "months")


def _year(match: re.Match[str], today: date) -> Days:
    _require_preposition(match)
    return words.bounds(date(int(match["number"]), 1, 1), "years")


def _require_preposition(match: re.Match[str]) -> None:
    """Alone, "May", "march" and "2000" are usually something else."""
    if not _WORDS.compiled(r"\b{preposition}[ -]$").search(match.string[: match.start()]):
        raise ValueError(match[0])


def _season(match: re.Match[str], today: date) -> Days:
    if not (match["year"] or match["which"] or _WORDS.fullmatch("lone_season", match[0])):
        _require_preposition(match)
    month = int(_WORDS.key_of("season", match["season"]) or "")
    first = date(int(match["year"] or today.year - (month > today.month)), month, 1)
    if _WORDS.fullmatch("last", match["which"] or "") and words.shift(first, 3, "months") > today:
        first = words.shift(first, -1, "years")
    return first, words.shift(first, 3, "months") - timedelta(days=1)


def _named_day(match: re.Match[str], today: date) -> Days:
    day = today - timedelta(days=int(_WORDS.key_of("days_ago", match[0]) or ""))
    return day, day


def _whole_unit(match: re.Match[str], today: date) -> Days:
    unit = words.unit_name(match["unit"])
    if unit not in ("weeks", "months", "years"):
        raise ValueError(unit)
    return words.bounds(words.shift(today, -bool(match["last"]), unit), unit)


def _recent(match: re.Match[str], today: date) -> Days:
    count, unit = words.number_value(match["count"] or "1"), words.unit_name(match["unit"])
    if unit in ("minutes", "hours"):
        count, unit = -(-count // (24 if unit == "hours" else 1440)), "days"
    return words.shift(today, -count, unit), today


def _ago(match: re.Match[str], today: date) -> Days:
    day, unit = _recent(match, today)[0], words.unit_name(match["unit"])
    return words.bounds(day, unit) if unit in ("weeks", "months", "years") else (day, day)


def _weekday(match: re.Match[str], today: date) -> Days:
    if not match["last"]:
        _require_preposition(match)
    back = (today.weekday() - words.weekday_number(match["weekday"])) % 7
    day = today - timedelta(days=back or 7 * bool(match["last"]))
    return day, day


def _weekend(match: re.Match[str], today: date) -> Days:
    sunday = today - timedelta(days=today.weekday() + 1)
    return sunday - timedelta(days=1), sunday


_READERS: tuple[tuple[str, Callable[[re.Match[str], date], Days]], ...] = (
    (rf"(?P<year>{YEAR})[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?", _calendar),
    (rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>{YEAR})", _calendar),
    (_DAY + "(?: {of})? ?" + _MONTH + _YEAR, _calendar),
    ("(?P<last>{last} )?" + rf"{_MONTH}(?: {_DAY}\b)?{_YEAR}", _calendar),
    ("(?P<number>" + YEAR + ")(?: {after_lone_year})?", _year),
    ("(?:(?P<which>{last}|{this}) )?(?:{the} )?(?P<season>{season})" + _YEAR, _season),
    ("{days_ago}", _named_day),
    ("(?:(?P<last>{last})|{this}) " + _UNIT + r"(?! {of}\b)", _whole_unit),
    ("{past} (?:(?P<count>{calendar:number}) )?" + _UNIT + r"(?! {of}\b)", _recent),
    ("(?:(?P<count>{calendar:number}) )?" + _UNIT + " {ago}", _ago),
    (r"(?P<last>{last} )?(?P<weekday>{calendar:weekday})(?! {after_other_weekday}\b)", _weekday),
    (r"{last} {weekend}(?! {after_other_weekend}\b)", _weekend),
)
