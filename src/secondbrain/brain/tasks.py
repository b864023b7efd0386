from collections.abc import Sequence

from secondbrain.brain.area import Area
from secondbrain.tasks import actions
from secondbrain.tasks.actions import TaskChanged
from secondbrain.tasks.task import Task


class Tasks(Area):
    """A `reference` or `parent` is a task's id, its `path:line`, or words from its title.

    Days and times may be plain words.
    """

    def list(self, due_by: str | None = None, closed_too: bool = False) -> list[Task]:
        return actions.listed(self._workspace, due_by, closed_too)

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
    ) -> TaskChanged:
        return actions.add(self._workspace, title, day, time, priority, repeat, labels, project, parent)

    def change(
        self,
        reference: str,
        title: str | None = None,
        day: str | None = None,
        time: str | None = None,
        priority: int | None = None,
        repeat: str | None = None,
    ) -> TaskChanged:
        """What is left out stays. The word `none` takes a day, time or repeat away."""
        edit = actions.read_edit(self._workspace, title, day, time, priority, repeat)
        return actions.change(self._workspace, reference, edit)

    def complete(self, reference: str) -> TaskChanged:
        return actions.complete(self._workspace, reference)

    def reschedule(self, reference: str, day: str | None) -> TaskChanged:
        return actions.reschedule(self._workspace, reference, day)
