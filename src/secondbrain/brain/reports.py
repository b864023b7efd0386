from secondbrain.brain.area import Area
from secondbrain.language.periods import read_period
from secondbrain.reports import daily, digest, outlook, weekly
from secondbrain.reports.digest import Digest
from secondbrain.reports.goals import GoalStanding
from secondbrain.reports.items import Report
from secondbrain.reports.page import Page


class Reports(Area):
    def last(self) -> Report | None:
        return outlook.last_report(self._workspace)

    def week(self, when: str | None = None, dry_run: bool = False) -> Digest:
        day = read_period(when, self._workspace.now().date()).first if when else None
        return weekly.week(self._workspace, day, dry_run)

    def goals(self) -> list[GoalStanding]:
        return weekly.goals(self._workspace)

    def goals_folder(self) -> str:
        return self._workspace.layout.path("goals")

    def document(self, report: Report | Digest, commands: bool = False) -> Page:
        """Call `text`, `markdown` or `html` on it. `commands` adds how to correct the report from a terminal."""
        return digest.document(report) if isinstance(report, Digest) else daily.document(report, commands)
