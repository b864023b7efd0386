"""The task list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.tasks.actions
    import secondbrain.tasks.task  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Tasks(Area):
    """A `reference` or `parent` is a task's id, its `path:line`, or words from its title.

    Days and times may be plain words.
    """

    def list(self, due_by: str | None = None, closed_too: bool = False) -> list[core.tasks.task.Task]:
        return core.tasks.actions.listed(self._workspace, due_by, closed_too)

    def add(
        self,
        title: str,
        day: str | None = None,
        time: str | None = None,
        priority: int = 4,
        repeat: str | None = None,
        labels: Sequence[str] = (),
        project: str | None = None,
        parent: str | None = None,
    ) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.add(self._workspace, title, day, time, priority, repeat, labels, project, parent)

    def change(
        self,
        reference: str,
        title: str | None = None,
        day: str | None = None,
        time: str | None = None,
        priority: int | None = None,
        repeat: str | None = None,
    ) -> core.tasks.actions.TaskChanged:
        """What is left out stays. The word `none` takes a day, time or repeat away."""
        edit = core.tasks.actions.read_edit(self._workspace, title, day, time, priority, repeat)
        return core.tasks.actions.change(self._workspace, reference, edit)

    def complete(self, reference: str) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.complete(self._workspace, reference)

    def cancel(self, reference: str) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.cancel(self._workspace, reference)

    def reopen(self, reference: str) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.reopen(self._workspace, reference)

    def reschedule(self, reference: str, day: str | None) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.reschedule(self._workspace, reference, day)

    def move(self, reference: str, column: str) -> core.tasks.actions.TaskChanged:
        """A card, to another column of its Kanban board."""
        return core.tasks.actions.to_column(self._workspace, reference, column)

    def send(self, reference: str) -> core.tasks.actions.TaskChanged:
        """Keep a checkbox that was typed by hand in step with Todoist, from now on."""
        return core.tasks.actions.send(self._workspace, reference)
