"""A question taken apart: what it is about, and which days it names."""

import re
from dataclasses import dataclass, replace
from datetime import date

from secondbrain.answers.answer import Range
from secondbrain.index.query import Query
from secondbrain.language import words
from secondbrain.language.calendar_words import bounds
from secondbrain.language.lexicon import Lexicon, data
from secondbrain.language.messages import Messages
from secondbrain.language.periods import Period, find_period
from secondbrain.language.recognition import language_of

_WORDS = Lexicon("questions")


@dataclass(frozen=True)
class Question:
    anywhere: Query  # with its date, which then only lifts the notes of those days
    topic: str  # without it
    period: Period | None
    undated: str  # the whole question, without its date
    is_review: bool  # as "what did I write about X?", which asks for everything

    @classmethod
    def read(cls, text: str, today: date, as_of: date | None, project: str = "") -> "Question":
        Query(text)  # refuses an overlong one before any work
        period = find_period(text, as_of or today)
        about_notes = _WORDS.compiled(r"\b{about_notes}\b", re.IGNORECASE)
        undated = text[: period.start] + text[period.end :] if period else text
        topic, reviews = about_notes.subn("", undated)
        if not period and (own := _own_period(topic, as_of or today)):
            period, topic = own, ""
        topic = topic if words.content_stems(topic) and not (period and _names_no_topic(topic, text)) else ""
        query = Query(about_notes.sub("", text), as_of=as_of, by_meaning=True, is_question=True, project=project)
        return cls(query, topic, period, undated, bool(reviews))

    def within(self, period: Period) -> Query:
        return replace(self.anywhere, text=self.topic, since=period.first, until=period.last)


def _names_no_topic(rest: str, question: str) -> bool:
    """As in "what does the note from … say?"."""
    said = set(words.split(words.fold(rest))) - _WORDS.words("no_topic")
    return not said or said <= set(data(language_of(question), "words")["common"].split())


def _own_period(text: str, today: date) -> Period | None:
    """ "My day" is today only where nothing else is asked: "how do I plan my day?" is about no date."""
    for unit in _WORDS.keys("own"):
        found = _WORDS.compiled(rf"(?i)\b{{own.{unit}}}\b").search(text)
        if found and _names_no_topic(text.replace(found[0], ""), text):
            return Period(today, today) if unit == "days" else Period(*bounds(today, unit))
    return None


def used_range(period: Period, widened: bool) -> Range:
    since, until = (None if day in (date.min, date.max) else day for day in (period.first, period.last))
    return Range(since, until, widened)


def range_notice(period: Period, widened: bool, say: Messages) -> str:
    bound = "until" if period.first == date.min else "since" if period.last == date.max else "days"
    days = say("one day" if period.first == period.last else bound, first=period.first, last=period.last)
    return say("widened" if widened else "period", days)
