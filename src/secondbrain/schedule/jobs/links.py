"""Fetch the links that wait, and try again those that failed."""

from secondbrain.config.media import FETCH_LINKS
from secondbrain.schedule.jobs import Job
from secondbrain.workspace import Workspace


def jobs(workspace: Workspace) -> list[Job]:
    if not workspace.settings[FETCH_LINKS]:
        return []
    # Only the machine that took a capture knows of its links.
    return [Job("links", "every 5 minutes", lambda _: _fetch(workspace), order=90, everywhere=True)]


def _fetch(workspace: Workspace) -> str:
    from secondbrain.inbox import pages

    return " ".join(link.notice for link in pages.fetch(workspace))
