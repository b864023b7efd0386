import datetime
import hashlib
from dataclasses import dataclass, field
from typing import TypedDict

ID_LENGTH = 6
EVENT = "event"  # the label of an appointment


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    status: str  # open, done or cancelled
    due: datetime.date | None
    time: str | None  # HH:MM
    priority: int  # 1 is the highest, 4 the usual
    repeat: str | None
    path: str
    line: int
    labels: tuple[str, ...] = ()
    project: str | None = None
    parent: str | None = None  # the id of the task that this is a subtask of
    block: str | None = field(default=None, metadata={"json": False})  # its block id, if we made the task
    column: str | None = None  # on a Kanban board
    alarm: datetime.datetime | None = field(default=None, metadata={"json": False})  # the Reminder plugin's

    @property
    def is_event(self) -> bool:
        """An appointment takes place, done or not, so it is never overdue."""
        return EVENT in self.labels and self.due is not None

    def is_round_of(self, other: "Task") -> bool:
        """Whether both are one repeating task. A line without our id has its last tags in its title."""
        first, second = ([word for word in each.title.split() if word[0] != "#"] for each in (self, other))
        return first == second and (self.labels, self.project) == (other.labels, other.project)

    def has_passed(self, today: datetime.date) -> bool:
        return self.is_event and (self.due or today) < today


@dataclass(frozen=True)
class NewTask:
    id: str  # a block id, from `entries.make_id`
    title: str
    due: datetime.date | None = None
    time: str | None = None
    priority: int = 4
    source: str = ""  # a wiki-link to where it came from
    repeat: str | None = None  # a rule of the Obsidian Tasks plugin, such as `every week on Monday`
    labels: tuple[str, ...] = ()  # such as `client:acme`
    project: str | None = None
    parent: str | None = None  # a task's id, or the id of a `NewTask` added earlier
    path: str = ""  # the note to add it to, in place of the usual one


class Edit(TypedDict, total=False):
    """What to change in a task. None takes a value away."""

    title: str
    due: datetime.date | None
    time: str | None
    priority: int
    repeat: str | None


def task_id(key: str, occurrence: int = 1) -> str:
    """The short id that users see. For a task that we made, `key` is its block id."""
    return hashlib.sha256(f"{key}\0{occurrence}".encode()).hexdigest()[:ID_LENGTH]
