"""When a task is due and how it repeats, from the words that it was said in."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from secondbrain.language import calendar_words as words
from secondbrain.language import lexicon
from secondbrain.language.due import find_due
from secondbrain.tasks.recurrence import first_day
from secondbrain.vault.moment import WEEKDAYS

_WORDS = lexicon.Lexicon("repeats")
_DAY_NAME = "(?:{calendar:weekday}{plural}?|{days})"
_AND = "(?:, | {due:and} )"
_REPEAT = (
    r"\b(?:(?P<workdays>{workdays})"
    "|(?:{every}|{on_days}) (?P<other>{other} )?"
    f"(?P<days>{_DAY_NAME}(?:{_AND}{_DAY_NAME})*)"
    "|(?:{every}|{once}) (?:(?P<count>{other}|{calendar:number}) )?(?P<unit>{calendar:unit})"
    # "Send the weekly report" is done once.
    r"|(?=(?P<adjective>{may_be_adjective})?)(?P<adverb>{adverb})(?(adjective)(?=\s*(?:$|[,.!]|{after_adverb}\b))))\b"
)
_MONTHLY = (
    r"\b(?:{before_nth} )?(?:{due:the} )?(?P<nth>{last}|{calendar:ordinal})"
    r"(?: {due:day}| (?P<weekday>{calendar:weekday}))? {of_every_month}\b"
    r"|\b{before_day} (?P<day>\d\d?){after_day}"
)
# Of words that give a time, those that name no day.
TIME_ALONE = _WORDS.compiled(r"(?:{due:at_or_by} )?[\w:.]+ ?{after_hour}?")


@dataclass(frozen=True)
class Timing:
    rest: str  # the text without the words that gave the rest
    due: date | None = None
    time: str | None = None
    repeat: str | None = None  # in the words of the Obsidian Tasks plugin


def read_timing(text: str, at: datetime, date_order: str) -> Timing:
    """`at` is when `text` was said. A task that repeats is due on its first occurrence."""
    repeat, weekdays = None, list(range(7))
    said = lexicon.lowered(text)
    monthly = _WORDS.compiled(_MONTHLY).search(said)
    if (match := monthly or _WORDS.compiled(_REPEAT).search(said)) and (
        rule := _monthly_rule(match) if monthly else _rule(match)
    ):
        repeat, weekdays = rule
        text = " ".join((text[: match.start()] + text[match.end() :]).split())
    found = find_due(text, at, date_order)
    day = found.day if found else None
    if repeat and monthly:
        day = first_day(repeat, day or at.date())
    elif repeat:
        days = ((day or at.date()) + timedelta(days=ahead) for ahead in range(7))
        day = next(day for day in days if day.weekday() in weekdays)
    time = f"{found.time:%H:%M}" if found and found.time else None
    return Timing(found.rest if found else text, day, time, repeat)


def read_marked(words: str, at: datetime, date_order: str, current: date | None = None) -> Timing | None:
    """For words that are known to say when. None unless all of them are understood."""
    from secondbrain.understanding.details import read_when

    return read_when(words, at, date_order, current)


def _rule(match: re.Match[str]) -> tuple[str, list[int]] | None:
    """The rule, and the weekdays that it can fall on."""
    if match["workdays"]:
        return "every weekday", list(range(5))
    if match["days"]:
        numbers = sorted({_weekday(name) for name in _WORDS.compiled(_AND).split(match["days"])})
        return f"every {'2 weeks' if match['other'] else 'week'} on {', '.join(WEEKDAYS[n] for n in numbers)}", numbers
    if match["adverb"]:
        count, unit = 1, _WORDS.key_of("adverb", match["adverb"]) or "days"
    else:
        count = 2 if _WORDS.fullmatch("other", match["count"] or "") else words.number_value(match["count"] or "1")
        unit = words.unit_name(match["unit"])
    if unit == "fortnights":
        count, unit = count * 2, "weeks"
    if unit in ("minutes", "hours") or not count:
        return None
    return f"every {unit[:-1] if count == 1 else f'{count} {unit}'}", list(range(7))


def _monthly_rule(match: re.Match[str]) -> tuple[str, list[int]] | None:
    nth = "last"
    if not _WORDS.fullmatch("last", match["nth"] or ""):
        number = words.number_value(match["nth"] or match["day"])
        if not 0 < number <= (5 if match["weekday"] else 31):
            return None
        nth = f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    weekday = f" {WEEKDAYS[words.weekday_number(match['weekday'])]}" if match["weekday"] else ""
    return f"every month on the {nth}{weekday}", []


def _weekday(name: str) -> int:
    if number := _WORDS.key_of("days", name):
        return int(number)
    singular = _WORDS.compiled("({calendar:weekday}){plural}?").fullmatch(name)
    return words.weekday_number(singular[1] if singular else name)
