"""An event, and the ones that were spoken: tasks with the label `event`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from secondbrain.tasks.recurrence import next_day
from secondbrain.tasks.task import EVENT, Task

USUAL_LENGTH = timedelta(hours=1)
MOST_ROUNDS = 20_000  # of a repeat: each day for over fifty years


@dataclass(frozen=True)
class Event:
    """Times are on the user's clock. An all-day event has bare days, and `end` is its last."""

    title: str
    start: datetime | date = field(metadata={"timespec": "minutes"})
    end: datetime | date = field(metadata={"timespec": "minutes"})
    place: str = ""
    busy: bool = True  # a birthday or a holiday leaves one free
    uid: str = field(default="", metadata={"json": False})
    task: Task | None = field(default=None, metadata={"json": False})  # its line in the vault, if it was spoken

    @property
    def time(self) -> str | None:
        """HH:MM, as a task has it. None if it lasts all day."""
        return f"{self.start:%H:%M}" if isinstance(self.start, datetime) else None

    @property
    def begins(self) -> datetime:
        return self.start if isinstance(self.start, datetime) else midnight(self.start)

    @property
    def ends(self) -> datetime:
        return self.end if isinstance(self.end, datetime) else midnight(self.end, 1)

    def overlaps(self, since: datetime, until: datetime) -> bool:
        return self.begins < until and (self.ends > since or self.begins >= since)  # some have no length

    def falls_on(self, first: date, last: date) -> bool:
        return self.overlaps(midnight(first), midnight(last, 1))


def midnight(day: date, days_later: int = 0) -> datetime:
    return datetime.combine(day, time()) + timedelta(days=days_later)


def moment(task: Task, day: date) -> datetime | date:
    """The bare day if the task has no time, or one such as 25:70."""
    with suppress(ValueError):
        return datetime.combine(day, time.fromisoformat(task.time or ""))
    return day


def uid_of(task: Task, day: date) -> str:
    """It outlasts a move. Each round of a repeating event has its own."""
    return f"{task.id}{f'-{day:%Y%m%d}' if task.repeat and task.is_event else ''}@secondbrain"


def spoken_events(tasks: list[Task], first: date, last: date) -> Iterator[Event]:
    for task in tasks:
        if not task.is_event or task.status == "cancelled":
            continue
        title = re.sub(rf"(?:^| )#{EVENT}(?!\S)", "", task.title).strip()  # a tag typed by hand is part of the title
        for day in _rounds(task, last):
            start = moment(task, day)
            end = start + USUAL_LENGTH if isinstance(start, datetime) else start
            event = Event(title, start, end, uid=uid_of(task, day), task=task)
            if event.falls_on(first, last):
                yield event


def _rounds(task: Task, last: date) -> Iterator[date]:
    """A round that is done does not repeat: the next has a line of its own."""
    day = task.due
    for _ in range(MOST_ROUNDS):
        if day is None or day > last:
            return
        yield day
        day = next_day(task.repeat, day) if task.repeat and task.status == "open" else None
