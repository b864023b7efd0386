"""What the mirror needs of a task service."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal, Protocol

# A task's values by name. Both sides have `title`, `when` (an ISO day, or day and minute), `priority`
# and `closed`. The vault alone sets `repeat`, `labels` and `project`, and counts finished `rounds`.
Values = dict[str, Any]
Action = Literal["add", "update", "move", "close", "reopen", "delete"]
IMPORTED = "sb-in-"


@dataclass(frozen=True)
class RemoteTask:
    id: str
    block: str  # of the vault's task that it was made from, or else one that starts with `IMPORTED`
    values: Values
    repeat: str | None = None  # in the service's own words
    labels: tuple[str, ...] = ()
    project: str | None = None  # an id
    parent: str | None = None
    annotated: bool = False  # the user has given it what we never do, such as a comment
    closed_on: date | None = None
    schedule: dict[str, str] = field(default_factory=dict)  # what the service needs back to keep the repeat as it is


@dataclass
class Command:
    block: str
    action: Action
    values: Values  # what it sets
    title: str
    target: RemoteTask | None = None  # for `add`, the parent
    uuid: str = ""
    repeat: str | None = None  # the vault's rule, also when that has not changed


@dataclass(frozen=True)
class Result:
    created: str | None = None  # the id of an added task, if the service gave it
    error: str | None = None
    final: bool = True  # whether the same command would fail again


class Remote(Protocol):
    """Each method raises `BrainError` when the service cannot be used."""

    name: str

    def account(self) -> str:
        """Anything that differs between two accounts."""

    def project_id(self, name: str | None) -> str | None:
        """Where a task of this project goes."""

    def is_shared(self, project: str | None) -> bool:
        """Whether other people write in the project with this id."""

    def open_tasks(self) -> list[RemoteTask]: ...

    def closed_tasks(self, since: datetime | None) -> list[RemoteTask]: ...

    def get(self, task_id: str) -> RemoteTask | None:
        """None when it has been deleted. It is asked before a deletion, so `annotated` must miss nothing."""

    def send(self, commands: list[Command]) -> dict[str, Result]:
        """By uuid. A command sent twice with the same uuid takes effect once."""
