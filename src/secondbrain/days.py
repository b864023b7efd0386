"""A day that ends after midnight."""

from datetime import date, datetime, timedelta
from typing import Any


class LateNight(datetime):
    """A true moment after midnight, which its speaker counts to the day before. Only `date()` differs: it is that day.

    So whatever counts days from an entry's moment counts from the speaker's, and clocks and comparisons stay true.
    """

    def date(self) -> date:
        return super().date() - timedelta(days=1)

    def __add__(self, other: timedelta) -> Any:
        """Whole days on, it is as late. Some hours on, the night may be over, so that is an ordinary moment."""
        moment = by_calendar(self) + other
        return late_night(moment) if moment.time() == self.time() else moment

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, timedelta) else by_calendar(self) - other


def late_night(moment: datetime) -> LateNight:
    return LateNight.combine(moment, moment.timetz())


def by_calendar(moment: datetime) -> datetime:
    """The same moment, whose day changes at midnight."""
    return datetime.combine(moment, moment.timetz())
