"""Between filings, back up what was captured and keep the task list in step."""

from secondbrain.config import backup, tasks
from secondbrain.config import schedule as config
from secondbrain.errors import ServiceError
from secondbrain.filing import sync
from secondbrain.filing.sync import SyncReport
from secondbrain.schedule.jobs import Job
from secondbrain.workspace import Workspace


def jobs(workspace: Workspace) -> list[Job]:
    """Two jobs, so that one's failures do not slow the other."""
    when, name = workspace.settings[config.SYNC_EVERY], tasks.list_name(workspace.settings)
    found = []
    if workspace.settings[backup.BACKUP]:
        found.append(
            Job("backup", when, lambda _: _said(sync.with_remote(workspace, SyncReport())), 10, everywhere=True)
        )
    if name != "markdown":
        found.append(Job(name, when, lambda _: _said(sync.with_tasks(workspace, SyncReport())), 11))
    return found


def _said(done: SyncReport) -> str:
    if done.failures:
        raise ServiceError(" ".join(done.problems))
    return " ".join(done.lines + done.problems)
