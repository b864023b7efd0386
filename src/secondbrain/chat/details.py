"""The date and priority that an instruction gives a task."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

from secondbrain.language import calendar_words
from secondbrain.language.calendar_words import MONTH, NUMBER, ORDINAL, UNIT
from secondbrain.language.due import Due, find_due
from secondbrain.language.lexicon import lowered
from secondbrain.understanding.dates import read_timing

_PRIORITY = r"(?:priority|prio|importance|приоритет\w*|важност\w+)"
# The levels carry the names that Obsidian Tasks gives them. The lowest is listed first, for "not urgent".
_LEVELS = {
    4: (
        r"low(?:est|er)?|normal|usual|regular|no|низк\w+|обычн\w+|нормальн\w+|без",
        r"(?:not|no longer|less|non)[ -](?:that |so )?(?:urgent|important)|unimportant|не ?(?:срочн|важн)\w+",
    ),
    1: (
        r"highest|top|max(?:imum)?|very high|urgent|наивысш\w+|высш\w+|максимальн\w+|сам\w+ высок\w+",
        r"(?:(?:very|really|super) )?urgent(?:ly)?|asap|critical|(?:очень )?срочн\w+",
    ),
    2: (
        r"high(?:er)?|высок\w+|повышенн\w+",
        r"(?:(?:very|really|more) )?important|(?:очень )?важн(?!ост)\w+|(?:высоко)?приоритетн\w+",
    ),
    3: (r"medium|mid|средн\w+", r"(?!)"),
}
_GLUE = r"(?:(?:with|as|to|at|is|an?|and|it's|it is|as an?|with an?|to an?|с|со|как|на|и) )?"
_SHIFT = re.compile(
    rf"(?:(?:back |forward )?by |на )?(?:({NUMBER}) )?({UNIT})(?: (later|earlier|позже|раньше|вперед))?"
)
_DATE_GLUE = re.compile(
    r"(?:(?:and |и |with an? )?(?:it's |its )?"
    r"(?:due(?: date)?|deadline|со? сроком|срок(?:ом)?|дедлайн)(?: is| of)?:? )?"
    r"(?:(?:back |out |over |forward )?(?:to|until|till|for|on|by|на|до|ко?|во?) )?"
)
_TIME_WORDS = rf"\b(?:{NUMBER}|noon|o'?clock|in the \w+|час\w*|утра|дня|вечера|полдень)\b"
_ANY_DAY = datetime(2001, 1, 1)
_LONGEST_DATE = 8  # words


class Details(NamedTuple):
    rest: str
    when: str = ""
    priority: int | None = None


def take_details(text: str) -> Details:
    """Take a date and a priority, in either order, off the end of `text`."""
    when, priority = "", None
    for _ in range(2):
        if priority is None:
            text, priority = _take_priority(text)
        if not when:
            text, when = _take_date(text)
    return Details(text, when, priority)


def take_repeat(text: str) -> tuple[str, str]:
    """The rest of `text`, and the words at its start or end that say how it repeats: "every Monday at 9"."""
    said = text.split()
    for count in range(min(len(said), _LONGEST_DATE), 0, -1):
        for repeat, rest in ((said[-count:], said[:-count]), (said[:count], said[count:])):
            timing = read_timing(" ".join(repeat), _ANY_DAY, "dmy")
            if timing.repeat and not timing.rest.strip(" ,"):
                return " ".join(rest).strip(" ,"), " ".join(repeat).strip(" ,")
    return text, ""


def named_priority(text: str) -> int | None:
    """A priority named anywhere in `text`."""
    said = lowered(text)
    return next((level for level in _LEVELS if re.search(rf"(?<!\w)(?:{_wording(level)})(?!\w)", said)), None)


def read_when(when: str, now: datetime, date_order: str, current: date | None = None) -> Due | None:
    """ "By two days" and a time alone count from `current`, the day that the task has now."""
    said = lowered(when).strip()
    if shift := _SHIFT.fullmatch(said):
        count, unit = calendar_words.number_value(shift[1] or "1"), calendar_words.unit_name(shift[2])
        if unit in ("minutes", "hours"):
            return None
        try:
            if shift[3] in ("earlier", "раньше") or said.startswith("forward"):
                return Due(calendar_words.shift(current or now.date(), -count, unit), None, "")
            return Due(calendar_words.shift(max(current or now.date(), now.date()), count, unit), None, "")
        except (ValueError, OverflowError):  # beyond the calendar
            return None
    glue = _DATE_GLUE.match(said)
    bare = said[glue.end() if glue else 0 :]
    for wording in (f"on {bare}", said):
        due = find_due(wording, now, date_order)
        if due and not due.rest.strip(". "):
            is_time_alone = due.time and not re.search(r"[^\W\d]{3}", re.sub(_TIME_WORDS, "", bare))
            return Due(current, due.time, "") if current and is_time_alone else due
    return None


def is_date(text: str) -> bool:
    """Whether `text` is a date and nothing more. One that could be two days, such as 03/04, is."""
    # "The second" is a place in a list, unless "on" or a month makes it a day.
    if re.match(rf"(?:for )?(?:the )?{ORDINAL}\b(?! (?:of |числ|{MONTH}\b))", lowered(text)):
        return False
    return read_when(text, _ANY_DAY, "dmy", _ANY_DAY.date() + timedelta(days=1)) is not None


def _wording(level: int) -> str:
    adjective, alone = _LEVELS[level]
    return (
        rf"(?:{adjective})[ -]{_PRIORITY}|{_PRIORITY}(?: to| of|:| на| до)? (?:{adjective}|{level})|p{level}|{alone}"
        + (rf"|an? {_PRIORITY}" if level == 2 else "")
    )


def _take_priority(text: str) -> tuple[str, int | None]:
    for level in _LEVELS:
        # "Buy something important" keeps its last word.
        if match := re.search(rf"(?:^|(?<!thing)[ ,(]+){_GLUE}(?:{_wording(level)})\)?$", lowered(text)):
            return text[: match.start()].rstrip(" ,;—-"), level
    return text, None


def _take_date(text: str) -> tuple[str, str]:
    for word in list(re.finditer(r"\S+", text))[-_LONGEST_DATE:]:
        tail = text[word.start() :]
        # A bare length is a date only as the whole: "rent a car for a week" has none.
        is_length = _SHIFT.fullmatch(lowered(tail))
        if (not is_length or is_length[3] or re.match(r"(?:back|forward|by|на) ", lowered(tail))) and is_date(tail):
            return text[: word.start()].rstrip(" ,;—-"), tail
    return text, ""
