"""Each saved report is a job."""

from functools import partial

from secondbrain.errors import ConfigError
from secondbrain.reports import saved_files
from secondbrain.schedule.jobs import Job, Occasion
from secondbrain.workspace import Workspace


def jobs(workspace: Workspace) -> list[Job]:
    # Everywhere, because a report is in one machine's settings.
    return [
        Job(f"report:{name}", _when(workspace, name), partial(_issue, workspace, name), order=70, everywhere=True)
        for name in saved_files.names(workspace.settings)
    ]


def _when(workspace: Workspace, name: str) -> str:
    try:
        return saved_files.load(workspace.settings, name).when
    except ConfigError:  # it then fails like any job, and the user is told why
        return "hourly"


def _issue(workspace: Workspace, name: str, occasion: Occasion) -> str:
    from secondbrain.reports.saved import issue

    issued = issue(workspace, name, occasion.key)
    if not issued.markdown:
        return ""
    return f"Wrote {'a partial' if issued.partial else 'the'} report. Documents read: {issued.read:,}."
