"""Todoist as the task list: the vault's own list, mirrored."""

from contextlib import closing

from secondbrain.backup.filer import filed_elsewhere
from secondbrain.config import core
from secondbrain.errors import BrainError
from secondbrain.runs.locks import turn
from secondbrain.runs.outside import Synced
from secondbrain.tasks.lists import TaskList
from secondbrain.tasks.markdown_list import MarkdownTasks
from secondbrain.workspace import Workspace

WAIT_SECONDS = 60


def open_list(workspace: Workspace) -> TaskList:
    return TodoistTasks(workspace)


class TodoistTasks(MarkdownTasks):
    def sync(self) -> Synced:
        from secondbrain.tasks.mirror.sync import Sync
        from secondbrain.tasks.todoist.api import Todoist

        workspace, synced = self._workspace, Synced("Todoist")
        is_new = workspace.is_default and not workspace.root.is_dir()
        # Two machines would each bring in the same changes. The other's tasks get there through the backup.
        if workspace.settings[core.READ_ONLY] or is_new or filed_elsewhere(workspace.root):
            return synced
        try:
            with turn(workspace.state, "todoist", WAIT_SECONDS) as ours, closing(Todoist(workspace)) as remote:
                if not ours:
                    raise BrainError("Another brain process is still syncing with Todoist.")
                Sync(workspace, self, remote, synced).run()
        except BrainError as error:
            synced.problem = f"{error} Your tasks are safe in the vault, and the next sync catches up."
        return synced
