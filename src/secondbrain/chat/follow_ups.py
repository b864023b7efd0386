"""A follow-up, such as "and the week before?", as a question that stands alone."""

import re
from datetime import date, timedelta

from secondbrain.language import calendar_words, words
from secondbrain.language.lexicon import Lexicon, letters, lowered
from secondbrain.language.periods import Period, find_period

_WORDS = Lexicon("chat")
_LEAD = _WORDS.compiled("{follow_up.lead} ")
_STEP = _WORDS.compiled(
    "(?:{follow_up.before_unit} )?(?P<unit>{calendar:unit}) (?:{follow_up.earlier}|(?P<later>{follow_up.later}))"
    "|(?P<before>{follow_up.before_that})"
)
_ABOUT = _WORDS.compiled(r"\b{follow_up.about} (?=\S)")
_ASKS = _WORDS.compiled(r"\b{follow_up.asks}\b")
_PRONOUN = _WORDS.compiled(r"\b{follow_up.pronoun}\b")


def in_full(said: str, previous: str, today: date, is_follow_up: bool) -> str:
    """`is_follow_up` tells that it began with "and", "what about" or their like."""
    if not previous:
        return said
    lead = _LEAD.match(lowered(said))
    fragment = said[lead.end() if lead else 0 :].rstrip("?! .")
    stem, before = _without_period(previous.rstrip("?! ."), today)
    rest, period = _without_period(fragment, today)
    if step := _STEP.fullmatch(lowered(fragment)):
        return f"{stem} {_stepped(step, before, today)}?"
    if period and not words.content_stems(rest) and not _ASKS.search(lowered(rest)):
        return f"{stem} {fragment}?"
    if not _ASKS.search(lowered(fragment)):
        if not (is_follow_up or lead):
            return said
        kept = previous[before.start : before.end] if before and not period else ""
        return " ".join(filter(None, (_with_topic(stem, fragment), kept))) + "?"
    is_thin = len(words.content_stems(rest)) <= (3 if is_follow_up or _PRONOUN.search(lowered(rest)) else 0)
    return f"{fragment} ({topic(previous, today)})?" if is_thin and not _names(rest) and not period else said


def topic(question: str, today: date) -> str:
    stem, _ = _without_period(question.rstrip("?! ."), today)
    if about := _ABOUT.search(lowered(stem)):
        return stem[about.end() :]
    said = (stem[start:end] for start, end in words.spans(stem))
    return " ".join(word for word in said if words.content_stems(word))


def _with_topic(stem: str, fragment: str) -> str:
    if about := _ABOUT.search(lowered(stem)):
        again = _ABOUT.match(lowered(fragment))
        return stem[: about.start() if again else about.end()] + fragment
    if (names := _names(stem)) and fragment[:1].isupper():
        return stem.replace(names[0], fragment.removesuffix("'s"), 1)
    return fragment


def _names(text: str) -> list[str]:
    name = rf"[{letters().upper()}][^\W\d_]+"
    return re.findall(f"(?<= ){name}(?: {name})*", text)


def _without_period(text: str, today: date) -> tuple[str, Period | None]:
    period = find_period(text, today)
    return " ".join((text[: period.start] + text[period.end :] if period else text).split()), period


def _stepped(step: re.Match[str], period: Period | None, today: date) -> str:
    first = today if period is None or period.first == date.min else period.first
    unit = calendar_words.unit_name(step["unit"] or "day")
    if step["before"] or unit in ("minutes", "hours", "fortnights"):
        return f"until {first - timedelta(days=1)}"
    day = calendar_words.shift(first, 1 if step["later"] else -1, unit)
    return f"on {day}" if unit == "days" else "between {} and {}".format(*calendar_words.bounds(day, unit))
