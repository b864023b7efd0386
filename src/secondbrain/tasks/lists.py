"""Choose the user's task list."""

from datetime import date
from typing import Protocol, Unpack

from secondbrain import plugins
from secondbrain.config import tasks as config
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.outside import Synced
from secondbrain.tasks.task import Edit, NewTask, Task
from secondbrain.workspace import Workspace


class TaskList(Protocol):
    def all(self) -> list[Task]:
        """The soonest first, then by priority. Of equals, those that we made come before the vault's own checkboxes."""

    def find(self, reference: str, closed: bool = False) -> Task:
        """The task with this id or `path:line`, or the one task that has these words: an open one, unless `closed`."""

    def in_note(self, changes: ChangeSet, path: str) -> list[Task]:
        """A note's tasks, as `changes` will leave them."""

    def add(self, changes: ChangeSet, task: NewTask) -> str:
        """Returns the path of the note that it went to. A subtask goes under its parent."""

    def change(self, changes: ChangeSet, task: Task, **edit: Unpack[Edit]) -> Task: ...

    def complete(self, changes: ChangeSet, task: Task, today: date) -> Task: ...

    def cancel(self, changes: ChangeSet, task: Task, today: date) -> Task:
        """With the open subtasks that we gave it. One that repeats does not come round again."""

    def reopen(self, changes: ChangeSet, task: Task) -> Task:
        """With the subtasks that were closed on the same day."""

    def to_column(self, changes: ChangeSet, task: Task, name: str, today: date) -> Task:
        """Move a card on its Kanban board. A column of finished cards completes it, and any other opens it."""

    def adopt(self, changes: ChangeSet, task: Task) -> Task:
        """Give a checkbox that the user typed our block id, by which a service keeps in step with it."""

    def remove(self, changes: ChangeSet, task: Task) -> None:
        """Take out a task that should never have been one, with the subtasks that we gave it."""

    def sync(self) -> Synced:
        """Never call this under the write lock. Trouble with the service is reported, not raised."""


def task_list(workspace: Workspace) -> TaskList:
    opened: TaskList = plugins.load("task_lists", config.list_name(workspace.settings)).open_list(workspace)
    return opened
