"""How a task repeats, from words such as "every Monday" or "le 5 de chaque mois"."""

import re
from dataclasses import dataclass

from secondbrain.language import calendar_words as words
from secondbrain.language.due_pieces import time_of_day
from secondbrain.language.due_shapes import NUMBER, SPACE
from secondbrain.language.wordings import Wordings, wordings

_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEK = tuple(range(7))
_DAY_NAME = "(?:{days}|{calendar:weekday}{plural}?)"
_AND = "(?:,? {due:and} |, |/| ?& ?)(?:{again} )?"
_REPEAT = (
    r"\b(?:(?P<workdays>{workdays})"
    r"|(?:(?:{every}|{on_days}) |(?={lone_days}))(?P<other>{other} )?"
    f"(?P<days>{_DAY_NAME}(?:{_AND}{_DAY_NAME})*)"
    "{due:joined_part_of_day}?(?P<other_after> {other_follows})?"
    "|(?:{every}|{once}) (?:(?P<count>{other}|" + NUMBER + ") )?(?P<unit>{calendar:unit})"
    "(?P<every_second> {other_follows})?"
    # "Send the weekly report" is done once.
    r"|(?=(?P<adjective>{may_be_adjective})?)(?P<adverb>{adverb})(?(adjective)(?=\s*(?:$|[,.!]|{after_adverb}\b))))\b"
)
_MONTHLY = (
    r"\b(?:(?P<each>{every}) |{before_nth} )?(?:{due:the}" + SPACE + ")?(?:{due:before_day} )?"
    r"(?P<nth>{due:last}|{end}|{calendar:ordinal}|{calendar:nth}|\d\d?|{due:day_in_words})"
    "(?: {calendar:unit.days}| {due:day_of_month}| (?P<weekday>{calendar:weekday}))? "
    r"(?:{of_every_month}|(?(each){of_the_month}|(?!)))\b"
    r"|\b{before_day} (?P<day>\d\d?){after_day}"
)


@dataclass(frozen=True)
class Repeat:
    start: int
    end: int
    rule: str  # in the words of the Obsidian Tasks plugin
    weekdays: tuple[int, ...]  # that it can fall on; none for a day of the month
    part: str  # of the day, as in "every evening"


def find_repeat(said: str, language: str, is_marked: bool = False) -> Repeat | None:
    """`said` is a plain text."""
    own = wordings("repeats", (language,), is_marked)
    if not own.compiled("{every}|{once}|{on_days}|{lone_days}|{workdays}|{adverb}|{of_every_month}").search(said):
        return None
    monthly = own.compiled(_MONTHLY).search(said)
    match = monthly or own.compiled(_REPEAT).search(said)
    rule = match and (_monthly_rule(match, own) if monthly else _rule(match, own))
    return Repeat(*match.span(), *rule, time_of_day(match[0], own.of("due"))) if match and rule else None


def _rule(match: re.Match[str], own: Wordings) -> tuple[str, tuple[int, ...]] | None:
    if match["workdays"]:
        return "every weekday", _WEEK[:5]
    if match["days"]:
        numbers = tuple(sorted({_weekday(name, own) for name in own.compiled(_AND).split(match["days"])}))
        weeks = "2 weeks" if match["other"] or match["other_after"] else "week"
        return f"every {weeks} on {', '.join(_NAMES[number] for number in numbers)}", numbers
    calendar = own.of("calendar")
    if match["adverb"]:
        count, unit = 1, own.key_of("adverb", match["adverb"]) or "days"
    elif match["every_second"] or own.fullmatch("other", match["count"] or ""):
        count, unit = 2, words.unit_name(match["unit"], calendar)
    else:
        count, unit = words.number_value(match["count"] or "1", calendar), words.unit_name(match["unit"], calendar)
    if unit in ("fortnights", "quarters"):
        count, unit = (count * 2, "weeks") if unit == "fortnights" else (count * 3, "months")
    if unit in ("minutes", "hours", "workdays") or not count:
        return None
    return f"every {unit[:-1] if count == 1 else f'{count} {unit}'}", _WEEK


def _monthly_rule(match: re.Match[str], own: Wordings) -> tuple[str, tuple[int, ...]] | None:
    nth, calendar = "last", own.of("calendar")
    if not own.compiled("{due:last}|{end}").fullmatch(match["nth"] or ""):
        number = words.number_value(match["nth"] or match["day"], calendar)
        if not 0 < number <= (5 if match["weekday"] else 31):
            return None
        nth = f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    weekday = f" {_NAMES[words.weekday_number(match['weekday'], calendar)]}" if match["weekday"] else ""
    return f"every month on the {nth}{weekday}", ()


def _weekday(name: str, own: Wordings) -> int:
    if number := own.key_of("days", name):
        return int(number)
    singular = own.compiled("({calendar:weekday}){plural}?").fullmatch(name)
    return words.weekday_number(singular[1] if singular else name, own.of("calendar"))
