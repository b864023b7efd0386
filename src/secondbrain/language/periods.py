"""A stretch of the past named in words: "last week", "in March", "since Monday"."""

import math
import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from secondbrain.errors import UsageError
from secondbrain.language import calendar_words as words
from secondbrain.language import lexicon
from secondbrain.language.calendar_words import YEAR
from secondbrain.language.wordings import Wordings, likely_languages, plain, wordings

Days = tuple[date, date]

_SPACE = "(?: |(?<='))"
_THE = "(?:{the}" + _SPACE + ")?"
_NUMBER = r"(?:\d{1,4}|{calendar:number})"
_LAST_AFTER = "(?P<last_after> {last_follows})?"
_DAY = r"(?P<day>{calendar:ordinal}|\d\d?)"
_MONTH = "(?P<month>{calendar:month})"
_UNIT = "(?P<unit>{calendar:unit})"
_YEAR = "(?:,? ?(?:{of} )?(?P<year>" + YEAR + ")(?: {after_year})?)?"


class Period(NamedTuple):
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

    def nearness(self, written: date) -> float:
        """1 for a note of these days. People write soon after a day, so later days fade slowly."""
        if self.any_year:
            day = min(written.day, 28) if written.month == 2 else written.day
            written = written.replace(year=self.first.year, day=day)
        early, late = (self.first - written).days, (written - self.last).days
        return math.exp(-early / 3) if early > 0 else math.exp(-late / 10) if late > 0 else 1.0


def find_period(text: str, today: date) -> Period | None:
    said = plain(text)
    tokens = "".join(letter if letter.isalnum() else " " for letter in said).split()
    languages = likely_languages("periods", said, lambda own, hint: _holds_any(tokens, own, hint))
    if not languages and not any(map(str.isdecimal, said)):
        return None
    languages = languages or (lexicon.USUAL,)
    found = _mentions(said, today, languages)
    if not found:
        return None
    around = _around(languages)
    period = found[0]
    lead = around.compiled(r"(?:\b({preposition}|{weak_preposition})" + f"{_SPACE}{_THE})?$").search(
        said[: period.start]
    )
    assert lead is not None
    if len(found) > 1 and around.compiled(" ?(?:{to}|[-–]) ?" + _THE).fullmatch(said[period.end : found[1].start]):
        second = found[1]
        if period.any_year:  # "between May and July 2023"
            period = _mentions(said, second.last, languages)[0]
        return Period(min(period.first, second.first), max(period.last, second.last), lead.start(), second.end)
    period = period._replace(start=lead.start())
    bound = around.key_of("bound", lead[1] or "")
    if bound == "since":
        return period._replace(last=max(today, period.last), any_year=False)
    if bound == "after":
        return period._replace(first=period.last + timedelta(days=1), last=date.max, any_year=False)
    if bound in ("before", "until"):
        last = period.last if bound == "until" else period.first - timedelta(days=1)
        return period._replace(first=date.min, last=last, any_year=False)
    return period


def read_period(text: str, today: date) -> Period:
    """A day or stretch typed on its own, as for `--since`."""
    for wording in (f"in {text.strip()}", f"last {text.strip()}"):  # the second reads "3 days"
        period = find_period(wording, today)
        if period and period.start == 0 and period.end == len(wording):
            return period
    raise UsageError(f"Cannot read {text!r} as a date. Try `yesterday`, `last week`, `March` or {today}.")


def _holds_any(tokens: list[str], own: Wordings, name: str) -> bool:
    """A hint that ends in a star is the start of a word. No pattern is compiled, since every search comes here."""
    hints = set(" ".join(own.values(name, own.languages[0])).split())
    starts = tuple(hint[:-1] for hint in hints if hint.endswith("*"))
    return any(token in hints or token.startswith(starts) for token in tokens)


def _around(languages: tuple[str, ...]) -> Wordings:
    """The usual language's prepositions are put before the dates of any other."""
    return wordings("periods", tuple(dict.fromkeys((lexicon.USUAL, *languages))))


def _mentions(said: str, today: date, languages: tuple[str, ...]) -> list[Period]:
    found = []
    for own in (wordings("periods", (code,)) for code in languages):
        for needs, pattern, read in _READERS:
            if not own.compiled(needs).search(said):
                continue
            for match in own.compiled(rf"(?<![\w.-])(?:{pattern})(?![\w]|[.-]\d)").finditer(said):
                try:
                    days = read(match, today, own)
                except (ValueError, OverflowError, StopIteration):
                    continue
                parts = match.groupdict()
                found.append(Period(*days, *match.span(), any_year="year" in parts and not parts["year"]))
    kept: list[Period] = []
    for period in sorted(found, key=lambda period: (period.start, -period.end)):
        if not kept or period.start >= kept[-1].end:
            kept.append(period)
    return kept


def _calendar(match: re.Match[str], today: date, own: Wordings) -> Days:
    parts = match.groupdict()
    month = words.month_number(parts["month"], own.of("calendar"))
    day = words.number_value(parts["day"], own.of("calendar")) if parts.get("day") else None
    if not (day or parts["year"] or _is_last(match)):
        _require_preposition(match, own)
    past = (month, day or 1) <= (today.month, today.day) and not (_is_last(match) and month == today.month)
    first = date(int(parts["year"] or today.year - (not past)), month, day or 1)
    return (first, first) if day else words.bounds(first, "months")


def _is_last(match: re.Match[str]) -> bool:
    parts = match.groupdict()
    return bool(parts.get("last") or parts.get("last_after"))


def _year(match: re.Match[str], today: date, own: Wordings) -> Days:
    _require_preposition(match, own)
    return words.bounds(date(int(match["number"]), 1, 1), "years")


def _require_preposition(match: re.Match[str], own: Wordings) -> None:
    """Alone, "May", "march" and "2000" are usually something else."""
    if not _around(own.languages).compiled(r"\b{preposition}(?:[ -]|(?<='))$").search(match.string[: match.start()]):
        raise ValueError(match[0])


def _season(match: re.Match[str], today: date, own: Wordings) -> Days:
    if not (match["year"] or match["this"] or _is_last(match) or own.fullmatch("lone_season", match[0])):
        _require_preposition(match, own)
    month = int(own.key_of("season", match["season"]) or "")
    first = date(int(match["year"] or today.year - (month > today.month)), month, 1)
    if _is_last(match) and words.shift(first, 3, "months") > today:
        first = words.shift(first, -1, "years")
    return first, words.shift(first, 3, "months") - timedelta(days=1)


def _named_day(match: re.Match[str], today: date, own: Wordings) -> Days:
    day = today - timedelta(days=int(own.key_of("days_ago", match[0]) or ""))
    return day, day


def _whole_unit(match: re.Match[str], today: date, own: Wordings) -> Days:
    unit = words.unit_name(match["unit"], own.of("calendar"))
    if unit not in ("weeks", "months", "years"):
        raise ValueError(unit)
    return words.bounds(words.shift(today, -_is_last(match), unit), unit)


def _recent(match: re.Match[str], today: date, own: Wordings) -> Days:
    calendar = own.of("calendar")
    count, unit = words.number_value(match["count"] or "1", calendar), words.unit_name(match["unit"], calendar)
    if unit in ("minutes", "hours"):
        count, unit = -(-count // (24 if unit == "hours" else 1440)), "days"
    return words.shift(today, -count, unit), today


def _ago(match: re.Match[str], today: date, own: Wordings) -> Days:
    day, unit = _recent(match, today, own)[0], words.unit_name(match["unit"], own.of("calendar"))
    return words.bounds(day, unit) if unit in ("weeks", "months", "years") else (day, day)


def _weekday(match: re.Match[str], today: date, own: Wordings) -> Days:
    if not _is_last(match):
        _require_preposition(match, own)
    back = (today.weekday() - words.weekday_number(match["weekday"], own.of("calendar"))) % 7
    day = today - timedelta(days=back or 7 * _is_last(match))
    return day, day


def _weekend(match: re.Match[str], today: date, own: Wordings) -> Days:
    sunday = today - timedelta(days=today.weekday() + 1)
    return sunday - timedelta(days=1), sunday


_COUNT = "(?:(?P<count>" + _NUMBER + ") )?"
_Reader = Callable[[re.Match[str], date, Wordings], Days]
# Each shape comes after a short pattern that must be in the text, so that most are never compiled.
_READERS: tuple[tuple[str, str, _Reader], ...] = (
    (YEAR, rf"(?P<year>{YEAR})[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?", _calendar),
    (YEAR, rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>{YEAR})", _calendar),
    ("{calendar:month}", _DAY + r"\.?(?: {of})? ?" + _MONTH + _YEAR, _calendar),
    ("{calendar:month}", "(?P<last>{last} )?" + rf"{_MONTH}{_LAST_AFTER}(?: {_DAY}\b)?{_YEAR}", _calendar),
    (YEAR, "(?P<number>" + YEAR + ")(?: {after_lone_year})?", _year),
    (
        "{season}",
        "(?:(?P<last>{last} )|(?P<this>{this} ))?" + _THE + "(?P<season>{season})" + _LAST_AFTER + _YEAR,
        _season,
    ),
    ("", "{days_ago}", _named_day),
    ("{last}|{this}", "(?:(?P<last>{last})|{this}) " + _UNIT + r"(?! {after_other_unit}\b)", _whole_unit),
    ("{last_follows}", "{the}" + _SPACE + _UNIT + "(?P<last> {last_follows})", _whole_unit),
    ("{past}", "{past} " + _COUNT + _UNIT + r"(?! {after_other_unit}\b)", _recent),
    ("{past_follows}", "(?P<count>" + _NUMBER + ") {past_follows} " + _UNIT, _recent),
    ("{ago}", _COUNT + _UNIT + " {ago}", _ago),
    ("{ago_before}", "{ago_before} " + _COUNT + _UNIT, _ago),
    (
        "{calendar:weekday}",
        "(?P<last>{last} )?(?P<weekday>{calendar:weekday})" + _LAST_AFTER + r"(?! {after_other_weekday}\b)",
        _weekday,
    ),
    ("{weekend}", r"(?:{last} {weekend}|{weekend} {last_follows})(?! {after_other_weekend}\b)", _weekend),
)
