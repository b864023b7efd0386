"""The day and the week: the agenda, people, reports and goals."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.agenda.briefs
    import secondbrain.agenda.days
    import secondbrain.agenda.dealings
    import secondbrain.agenda.feed
    import secondbrain.agenda.overview
    import secondbrain.agenda.requests
    import secondbrain.agenda.spans
    import secondbrain.agenda.wording
    import secondbrain.filing.pipeline
    import secondbrain.filing.rows
    import secondbrain.language.messages
    import secondbrain.language.periods
    import secondbrain.reports.board
    import secondbrain.reports.daily
    import secondbrain.reports.digest
    import secondbrain.reports.goals
    import secondbrain.reports.items
    import secondbrain.reports.outlook
    import secondbrain.reports.page
    import secondbrain.reports.weekly
    import secondbrain.tasks.actions  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Agenda(Area):
    """`when` is plain words, such as `next week`. Without any, it is today."""

    def days(self, when: str = "") -> core.agenda.days.Agenda:
        first, last = core.agenda.spans.days_asked(self._workspace, when, self._workspace.now(), self._say(when))
        return core.agenda.days.agenda(self._workspace, first, last)

    def text(self, agenda: core.agenda.days.Agenda, when: str = "") -> str:
        return core.agenda.wording.agenda_text(agenda, self._say(when), None)

    def brief(self, language: str = "") -> core.agenda.overview.Overview:
        with self._workspace.index.steady():
            return core.agenda.briefs.Briefs(self._workspace, language or self._say("").language).morning()

    def profiles(self, language: str, path: str = "") -> list[core.agenda.dealings.Profile]:
        """Of every card, or of the one at `path`."""
        return core.agenda.dealings.Dealings(self._workspace, language).profiles(path)

    def stages(self, language: str) -> list[tuple[str, list[core.agenda.dealings.Profile]]]:
        return core.agenda.dealings.Dealings(self._workspace, language).stages()

    def board(self, words: str = "") -> core.reports.board.Board:
        return core.reports.board.Board(self._workspace, words)

    def add_task(self, words: str, day: date | None, project: str) -> tuple[int | None, core.reports.board.Row]:
        return core.filing.rows.add_task(self._workspace, words, day, project)

    def add_item(self, words: str, list_name: str) -> int | None:
        """With no name, it is something awaited. Gives the run, as the next two do."""
        return core.filing.rows.add_item(self._workspace, words, list_name)

    def set_status(self, key: str, stamp: str, status: str) -> int | None:
        """`key` and `stamp` are those of a row of the board."""
        return core.filing.rows.set_status(self._workspace, key, stamp, status)

    def change_row(
        self,
        key: str,
        stamp: str,
        title: str | None,
        day: str | None,
        time: str | None,
        priority: int | None,
        repeat: str | None,
    ) -> int | None:
        """The values are as for `Tasks.change`."""
        edit = core.tasks.actions.read_edit(self._workspace, title, day, time, priority, repeat)
        return core.filing.rows.change(self._workspace, key, stamp, edit)

    def recap(self, when: str = "") -> core.agenda.overview.Overview:
        period = core.language.periods.read_period(when or "today", today := self._workspace.today())
        days = period.first, min(period.last, max(today, period.first))
        with self._workspace.index.steady():
            return core.agenda.briefs.Briefs(self._workspace, self._say(when).language).review(days)

    def people(self, name: str = "") -> core.agenda.overview.Overview:
        """Everyone with a card, or where things stand with one."""
        return (
            core.agenda.requests.found(self._dealings.about(name), "card", name) if name else self._dealings.everyone()
        )

    def merge(self, other: str, kept: str) -> core.reports.items.Report:
        """`other` need not have a card: it then becomes another name of `kept`."""
        return core.filing.pipeline.carry_out(self._workspace, "same_person", kept, other)

    def deals(self) -> core.agenda.overview.Overview:
        return self._dealings.deals()

    def waiting(self) -> core.agenda.overview.Overview:
        return self._dealings.everything_owed()

    def lists(self, name: str = "") -> core.agenda.overview.Overview:
        return core.agenda.requests.found(self._dealings.listed(name or None), "list", name)

    @property
    def _dealings(self) -> core.agenda.dealings.Dealings:
        return core.agenda.dealings.Dealings(self._workspace, self._say("").language)

    def exported(self) -> str:
        return core.agenda.feed.exported(self._workspace)

    def address(self) -> str:
        return core.agenda.feed.address(self._workspace.settings)

    def revoke(self) -> None:
        core.agenda.feed.revoke(self._workspace.settings)

    def opens(self, name: str) -> bool:
        return core.agenda.feed.opens(self._workspace.settings, name)

    def _say(self, when: str) -> core.language.messages.Messages:
        return core.language.messages.Messages("agenda", core.reports.outlook.language(self._workspace, when))


class Reports(Area):
    def last(self) -> core.reports.items.Report | None:
        return core.reports.outlook.last_report(self._workspace)

    def week(self, when: str | None = None, dry_run: bool = False) -> core.reports.digest.Digest:
        day = core.language.periods.read_period(when, self._workspace.today()).first if when else None
        return core.reports.weekly.week(self._workspace, day, dry_run)

    def goals(self) -> list[core.reports.goals.GoalStanding]:
        return core.reports.weekly.goals(self._workspace)

    def goals_folder(self) -> str:
        return self._workspace.layout.path("goals")

    def document(
        self, report: core.reports.items.Report | core.reports.digest.Digest, commands: bool = False
    ) -> core.reports.page.Page:
        """Call `text`, `markdown` or `html` on it. `commands` adds how to correct the report from a terminal."""
        return (
            core.reports.digest.document(report)
            if isinstance(report, core.reports.digest.Digest)
            else core.reports.daily.document(report, commands)
        )
