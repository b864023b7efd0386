"""When a task is due and how it repeats, from the words that it was said in."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from secondbrain.language.due import find_due_given
from secondbrain.language.due_pieces import DAY_SLOTS, Slots, languages_of
from secondbrain.language.due_whole import MOST_WORDS, language_choices, read_whole, whole_slots
from secondbrain.language.moves import read_shift
from secondbrain.language.repeats import Repeat, find_repeat
from secondbrain.language.wordings import plain, wordings
from secondbrain.tasks.recurrence import first_day


@dataclass(frozen=True)
class Timing:
    rest: str  # the text without the words that gave the rest
    due: date | None = None
    time: str | None = None
    repeat: str | None = None  # in the words of the Obsidian Tasks plugin


def read_timing(text: str, at: datetime, date_order: str) -> Timing:
    """`at` is when `text` was said. A task that repeats is due on its first occurrence.

    A time in a named zone is brought to the zone of `at`, which is the system's if it has none.
    """
    said = plain(text)
    repeat = next(filter(None, (find_repeat(said, code) for code in languages_of(said))), None)
    if repeat is None:
        found = find_due_given({}, text, at, date_order)
        return Timing(found.rest, found.day, _spelt(found.time)) if found else Timing(text)
    text = _without(repeat, text)
    found = find_due_given(_known(repeat), text, at, date_order)
    if found is None or (found.crosses_midnight and _has_fixed_days(repeat)):
        return Timing(text, _first_day(repeat, at.date()), None, repeat.rule)
    return Timing(found.rest, _first_day(repeat, found.day), _spelt(found.time), repeat.rule)


def read_marked(words: str, at: datetime, date_order: str, current: date | None = None) -> Timing | None:
    """For words that are known to say when. None unless all of them are understood.

    A length, a time alone and a repetition count from `current`, the day that the task has now.
    """
    words = " ".join(words.split()).strip(" ,")
    said = plain(words)
    if len(said.split()) > MOST_WORDS:
        return None
    choices = list(language_choices(said))
    for languages in choices:
        repeat = find_repeat(said, languages[0], True)
        if repeat and (timing := _repeating(repeat, _without(repeat, words), at, date_order, current)):
            return timing
        shift = read_shift(said.rstrip("."), languages)
        if shift and (shift.is_counted or not shift.is_bare):
            if day := shift.applied(at.date(), current):
                return Timing("", day)
            if current:  # "an hour later" counts from a time that we are not told
                return None
        # The likely languages come first, and most words are read before another's patterns are compiled.
        if languages == choices[0] and not repeat and (moment := read_whole(words, at, date_order)):
            return Timing("", moment.day if moment.names_a_day else current or moment.day, _spelt(moment.time))
    return None


def _repeating(repeat: Repeat, rest: str, at: datetime, date_order: str, current: date | None) -> Timing | None:
    """`rest` may give a time and a first day. An end, as in "every day until Friday", is more than a rule can hold."""
    slots, start = whole_slots(rest), max(current or at.date(), at.date())
    if slots is None:
        return None
    if not slots.keys() - {"part"}:
        return Timing("", _first_day(repeat, start), None, repeat.rule)
    if slots.keys() & DAY_SLOTS:
        own = wordings("repeats", languages_of(plain(rest)))
        is_a_stretch = slots.keys() & {"period", "length", "month"} and "day" not in slots
        if own.search("ends", plain(rest)) or (is_a_stretch and not own.search("starts", plain(rest))):
            return None
    moment = read_whole(rest, at, date_order, _known(repeat))
    if moment is None or (moment.crosses_midnight and _has_fixed_days(repeat)):
        return None
    day = moment.day if moment.names_a_day else max(moment.day, start)
    return Timing("", _first_day(repeat, day), _spelt(moment.time), repeat.rule)


def _without(repeat: Repeat, text: str) -> str:
    return " ".join((text[: repeat.start] + text[repeat.end :]).split())


def _known(repeat: Repeat) -> Slots:
    return {"part": repeat.part} if repeat.part else {}


def _has_fixed_days(repeat: Repeat) -> bool:
    return len(repeat.weekdays) < 7


def _first_day(repeat: Repeat, start: date) -> date | None:
    if not repeat.weekdays:
        return first_day(repeat.rule, start)
    days = (start + timedelta(days=ahead) for ahead in range(7))
    return next(day for day in days if day.weekday() in repeat.weekdays)


def _spelt(clock: time | None) -> str | None:
    return f"{clock:%H:%M}" if clock else None
