"""When a task is due and how it repeats, from the words that it was said in."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from secondbrain.language import calendar_words as words
from secondbrain.language import lexicon
from secondbrain.language.calendar_words import NUMBER, ORDINAL, UNIT, WEEKDAY
from secondbrain.language.due import find_due
from secondbrain.tasks.recurrence import first_day
from secondbrain.vault.moment import WEEKDAYS

_PLURAL_DAYS = "понедельникам вторникам средам четвергам пятницам субботам воскресеньям".split()
_DAY_NAME = rf"(?:{WEEKDAY}s?|{'|'.join(_PLURAL_DAYS)})"
_ADVERBS = {
    "days": r"daily|ежедневно|(?:every|each|кажд\w+) (?:morning|evening|night|утро|вечер)",
    "weeks": r"weekly|еженедельно",
    "months": r"monthly|ежемесячно",
    "years": r"yearly|annually|ежегодно",
}
_REPEAT = re.compile(
    rf"\b(?:(?P<workdays>every (?:week|work) ?day|on weekdays|по будням|каждый (?:будний|рабочий) день)"
    rf"|(?:every|each|кажд\w+|on(?= \w+days\b)|по(?= \w+[ая]м\b)) (?P<other>other )?"
    rf"(?P<days>{_DAY_NAME}(?:(?:, | and | и ){_DAY_NAME})*)"
    rf"|(?:every|each|кажд\w+|once|раз в) (?:(?P<count>other|{NUMBER}) )?(?P<unit>{UNIT})"
    # "Send the weekly report" is done once.
    rf"|(?P<adverb>{'|'.join(_ADVERBS.values())})(?:(?<!ly)|(?=\s*(?:$|[,.!]|(?:at|on)\b))))\b"
)
_MONTHLY = re.compile(
    rf"\b(?:(?:on|at|by) )?(?:the )?(?P<nth>last|end|{ORDINAL})(?: day| (?P<weekday>{WEEKDAY}))?"
    r" of (?:every|each) month\b"
    r"|\b(?:every|кажд\w+) (?P<day>\d\d?)"
    r"(?:(?:st|nd|rd|th)(?: of the month\b|(?=$|[,.!]| at ))|(?:-?г?[ое])? числ[оа]\b)"
)
# Of words that give a time, those that name no day.
TIME_ALONE = re.compile(r"(?:at |в |к )?[\w:.]+ ?(?:[ap]\.?m|o'clock|in the \w+|(?:час\w* ?)?(?:утра|дня|вечера)?)")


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
    monthly = _MONTHLY.search(said)
    if (match := monthly or _REPEAT.search(said)) and (rule := _monthly_rule(match) if monthly else _rule(match)):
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


def _rule(match: re.Match[str]) -> tuple[str, list[int]] | None:
    """The rule, and the weekdays that it can fall on."""
    if match["workdays"]:
        return "every weekday", list(range(5))
    if match["days"]:
        numbers = sorted({_weekday(name) for name in re.split(", | and | и ", match["days"])})
        return f"every {'2 weeks' if match['other'] else 'week'} on {', '.join(WEEKDAYS[n] for n in numbers)}", numbers
    if match["adverb"]:
        count, unit = 1, next(unit for unit, said in _ADVERBS.items() if re.fullmatch(said, match["adverb"]))
    else:
        count = 2 if match["count"] == "other" else words.number_value(match["count"] or "1")
        unit = words.unit_name(match["unit"])
    if unit == "fortnights":
        count, unit = count * 2, "weeks"
    if unit in ("minutes", "hours") or not count:
        return None
    return f"every {unit[:-1] if count == 1 else f'{count} {unit}'}", list(range(7))


def _monthly_rule(match: re.Match[str]) -> tuple[str, list[int]] | None:
    nth = "last"
    if match["nth"] not in ("last", "end"):
        number = words.number_value(match["nth"] or match["day"])
        if not 0 < number <= (5 if match["weekday"] else 31):
            return None
        nth = f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    weekday = f" {WEEKDAYS[words.weekday_number(match['weekday'])]}" if match["weekday"] else ""
    return f"every month on the {nth}{weekday}", []


def _weekday(name: str) -> int:
    return _PLURAL_DAYS.index(name) if name in _PLURAL_DAYS else words.weekday_number(name.removesuffix("s"))
