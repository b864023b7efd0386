from secondbrain.brain.area import Area
from secondbrain.filing.backlog import Status, status
from secondbrain.filing.pipeline import file_if_due_today, process
from secondbrain.language.periods import read_period
from secondbrain.reports import outlook
from secondbrain.reports.items import Report
from secondbrain.reports.outlook import Corrected


class Filing(Area):
    def process(
        self, since: str | None = None, note: str | None = None, dry_run: bool = False, again: bool = False
    ) -> Report:
        first = read_period(since, self._workspace.now().date()).first if since else None
        return process(self._workspace, first, note, dry_run, again)

    def file_if_due_today(self, entry: str) -> Report | None:
        """`entry` is a capture's id. None when it is left for the evening."""
        return file_if_due_today(self._workspace, entry)

    def correct(self, item: int | str, words: str) -> Corrected:
        """`item` is a number in the last report, or an item's id. `words` are such as `not a task` or `friday`."""
        return outlook.correct(self._workspace, str(item), words)

    def status(self) -> Status:
        return status(self._workspace)
