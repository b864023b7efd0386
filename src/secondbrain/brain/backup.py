from secondbrain.backup import setup
from secondbrain.backup.setup import BackupStatus
from secondbrain.brain.area import Area
from secondbrain.filing import sync
from secondbrain.filing.sync import SyncReport


class Backup(Area):
    def status(self) -> BackupStatus:
        return setup.status(self._workspace)

    def turn_on(self, remote: str | None = None) -> BackupStatus:
        return setup.turn_on(self._workspace, remote)

    def turn_off(self) -> BackupStatus:
        return setup.turn_off(self._workspace)

    def run(self) -> BackupStatus:
        return setup.run(self._workspace)

    def claim(self) -> BackupStatus:
        """Make this the machine that files."""
        return setup.claim(self._workspace)

    def sync(self) -> SyncReport:
        """Back up, sync the task list, and deliver every message that waits."""
        return sync.everything(self._workspace)
