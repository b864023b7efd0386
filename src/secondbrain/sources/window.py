"""The stretch of time that a request reads."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from secondbrain.config import core
from secondbrain.errors import UsageError
from secondbrain.language.periods import read_period
from secondbrain.workspace import Workspace

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Window:
    """From `since` up to, but without, `until`. Both have a zone; None is an open end."""

    since: datetime | None = None
    until: datetime | None = None

    def __contains__(self, moment: datetime) -> bool:
        return (self.since is None or self.since <= moment) and (self.until is None or moment < self.until)


def read_window(workspace: Workspace, since: str, until: str, length: timedelta) -> Window:
    """`since` and `until` are as a user types them. Without `since`, the window is `length` long, or endless."""
    end = _edge(workspace, until, is_end=True) if until else None
    start = _edge(workspace, since, is_end=False) if since else None
    if start is None and length:
        start = max((end or zoned(workspace, workspace.now())) - length, EPOCH)
    if start and end and end <= start:
        raise UsageError(f"The period ends ({until}) before it starts ({since}).")
    return Window(start, end)


def zoned(workspace: Workspace, moment: datetime) -> datetime:
    """In UTC. One without a zone is read off the user's clock."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=workspace.zone)).astimezone(UTC)


def stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _edge(workspace: Workspace, text: str, is_end: bool) -> datetime:
    try:
        if ":" in text:
            return zoned(workspace, datetime.fromisoformat(text))
        period = read_period(text, workspace.today())
        day = period.last + timedelta(days=1) if is_end else period.first
        return zoned(workspace, datetime.combine(day, time.fromisoformat(workspace.settings[core.DAY_ENDS])))
    except (ValueError, OverflowError):
        raise UsageError(f"Cannot read {text!r} as a date or a time. Try 2026-03-11 or 2026-03-11T09:30.") from None
