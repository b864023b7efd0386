"""Keep the maps of content up to date, and note the day's score."""

from secondbrain.config import garden as config
from secondbrain.errors import VaultError
from secondbrain.schedule.jobs import Job
from secondbrain.workspace import Workspace


def jobs(workspace: Workspace) -> list[Job]:
    return [
        Job("maps", workspace.settings[config.MAPS_SCHEDULE], lambda _: _refresh(workspace), order=40),
        Job("health", workspace.settings[config.HEALTH_SCHEDULE], lambda _: _score(workspace), order=45),
    ]


def _refresh(workspace: Workspace) -> str:
    from secondbrain.garden.maps import refresh_maps

    mapped = refresh_maps(workspace)
    if mapped.skipped:
        raise VaultError("; ".join(f"Left {one.path} as it is: {one.reason}" for one in mapped.skipped))
    return f"Refreshed the maps of content as run {mapped.run}" if mapped.run else ""


def _score(workspace: Workspace) -> str:
    from secondbrain.garden.health import health

    score = health(workspace).score
    return "" if score is None else f"The vault's health is {score}"
