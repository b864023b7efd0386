"""A move by a length of time: "by two days", "eine Woche später"."""

from datetime import date
from typing import NamedTuple

from secondbrain.language import calendar_words as words
from secondbrain.language.due_shapes import NUMBER, SPACE
from secondbrain.language.wordings import wordings

_SHIFT = (
    "(?:(?P<by>{by})" + SPACE + ")?(?:(?P<count>" + NUMBER + ") )?(?:{more} )?(?P<unit>{calendar:unit})"
    "(?: (?P<way>{later}|{earlier}|{more}))?"
)


class Shift(NamedTuple):
    length: int  # below zero for earlier
    unit: str
    is_bare: bool  # "a week", with no word that makes it a move
    is_counted: bool

    def applied(self, today: date, current: date | None) -> date | None:
        """A task that is overdue is put off from today."""
        start = current or today
        try:
            return words.shift(start if self.length < 0 else max(start, today), self.length, self.unit)
        except (KeyError, ValueError, OverflowError):  # hours, or beyond the calendar
            return None


def read_shift(said: str, languages: tuple[str, ...]) -> Shift | None:
    """Of a plain text that says nothing else."""
    for language in languages:
        own = wordings("moves", (language,))
        if own.compiled(r"{calendar:unit}\b").search(said) and (match := own.compiled(_SHIFT).fullmatch(said)):
            calendar = own.of("calendar")
            count = words.number_value(match["count"] or "1", calendar) * (-1 if own.search("earlier", said) else 1)
            is_bare = not (match["by"] or match["way"])
            return Shift(count, words.unit_name(match["unit"], calendar), is_bare, bool(match["count"]))
    return None
