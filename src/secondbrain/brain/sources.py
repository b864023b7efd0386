from collections.abc import Sequence

from secondbrain.answers import source_list
from secondbrain.brain.area import Area
from secondbrain.reports import saved, saved_files


class Sources(Area):
    def installed(self) -> list[source_list.Listed]:
        return source_list.listed(self._workspace)

    def reports(self) -> list[saved.Listed]:
        return saved.listed(self._workspace)

    def save_report(
        self,
        name: str,
        prompt: str,
        when: str,
        to: Sequence[str] = (),
        sources: Sequence[str] = (),
        entities: str = "",
        trusted: bool = False,
    ) -> saved.Listed:
        """`sources`, `entities` and `trusted` are as for `Answers.ask`."""
        report = saved_files.SavedReport(prompt, when, [*to], [*sources], entities, trusted)
        return saved.add(self._workspace, name, report)

    def run_report(self, name: str, dry_run: bool = False) -> saved.Issued:
        return saved.run(self._workspace, name, dry_run)

    def remove_report(self, name: str) -> None:
        saved_files.remove(self._workspace.settings, name)
