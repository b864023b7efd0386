"""What keeps the rest running: the schedule, backups and the doctor."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late
from secondbrain.errors import BrainError

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.backup.setup
    import secondbrain.doctor
    import secondbrain.filing.sync
    import secondbrain.schedule.runner
    import secondbrain.schedule.timer  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Schedule(Area):
    """A `system` is systemd, launchd, cron or windows. None is this machine's usual one."""

    def plan(self) -> core.schedule.runner.Plan:
        return core.schedule.runner.plan(self._workspace)

    def run(self, job: str | None = None) -> core.schedule.runner.Tick:
        """Do what is due and send what waits. Call it as often as once a minute, from any number of processes."""
        return core.schedule.runner.run(self._workspace, job)

    def stand_by(self, stop: threading.Event) -> None:
        """Until `stop` is set, keep the schedule whenever no bot or timer does."""
        core.schedule.runner.keep_time(self._workspace, stop, standby=True)

    def timer(self, system: str | None = None) -> core.schedule.timer.Timer:
        """What `install` would set up."""
        return core.schedule.timer.describe(self._workspace, system)

    def install(self, system: str | None = None) -> core.schedule.timer.Timer:
        return core.schedule.timer.install(self._workspace, system)

    def uninstall(self, system: str | None = None) -> core.schedule.timer.Timer:
        return core.schedule.timer.uninstall(self._workspace, system)


class Backup(Area):
    def status(self) -> core.backup.setup.BackupStatus:
        return core.backup.setup.status(self._workspace)

    def turn_on(self, remote: str | None = None) -> core.backup.setup.BackupStatus:
        return core.backup.setup.turn_on(self._workspace, remote)

    def turn_off(self) -> core.backup.setup.BackupStatus:
        return core.backup.setup.turn_off(self._workspace)

    def run(self) -> core.backup.setup.BackupStatus:
        return core.backup.setup.run(self._workspace)

    def claim(self) -> core.backup.setup.BackupStatus:
        """Make this the machine that files."""
        return core.backup.setup.claim(self._workspace)

    def sync(self) -> core.filing.sync.SyncReport:
        """Back up, sync the task list, and deliver every message that waits."""
        return core.filing.sync.everything(self._workspace)


class Doctor(Area):
    @staticmethod
    def unreadable_settings(error: BrainError) -> core.doctor.Check:
        return core.doctor.unreadable_settings(error)

    def examine(self) -> Iterator[core.doctor.Check]:
        """Changes nothing, and asks only the services that are set up."""
        return core.doctor.examine(self._workspace)
