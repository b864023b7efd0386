from collections.abc import Sequence

from secondbrain.answers import source_list
from secondbrain.brain.area import Area
from secondbrain.workflows.saved_reports import reporting, store


class Sources(Area):
    def installed(self) -> list[source_list.Listed]:
        return source_list.listed(self._workspace)

    def reports(self) -> list[reporting.Listed]:
        return reporting.listed(self._workspace)

    def save_report(
        self,
        name: str,
        prompt: str,
        when: str,
        to: Sequence[str] = (),
        sources: Sequence[str] = (),
        entities: str = "",
        trusted: bool = False,
    ) -> reporting.Listed:
        """`sources`, `entities` and `trusted` are as for `Answers.ask`."""
        report = store.SavedReport(prompt, when, [*to], [*sources], entities, trusted)
        return reporting.add(self._workspace, name, report)

    def run_report(self, name: str, dry_run: bool = False) -> reporting.Issued:
        return reporting.run(self._workspace, name, dry_run)

    def remove_report(self, name: str) -> None:
        store.remove(self._workspace.settings, name)
