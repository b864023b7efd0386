from secondbrain.brain.area import Area
from secondbrain.schedule import runner, timer
from secondbrain.schedule.runner import Plan, Tick
from secondbrain.schedule.timer import Timer


class Schedule(Area):
    """A `system` is systemd, launchd, cron or windows. None is this machine's usual one."""

    def plan(self) -> Plan:
        return runner.plan(self._workspace)

    def run(self, job: str | None = None) -> Tick:
        """Do what is due and send what waits. Call it as often as once a minute, from any number of processes."""
        return runner.run(self._workspace, job)

    def timer(self, system: str | None = None) -> Timer:
        """What `install` would set up."""
        return timer.describe(self._workspace, system)

    def install(self, system: str | None = None) -> Timer:
        return timer.install(self._workspace, system)

    def uninstall(self, system: str | None = None) -> Timer:
        return timer.uninstall(self._workspace, system)
