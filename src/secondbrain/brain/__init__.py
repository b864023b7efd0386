"""The facade that every front end shares: a class for each area, which delegates and holds no logic."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from secondbrain.brain.area import Late
from secondbrain.config import Settings
from secondbrain.workspace import Notify, Progress, Workspace

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.brain.answers
    import secondbrain.brain.captures
    import secondbrain.brain.days
    import secondbrain.brain.links
    import secondbrain.brain.memory
    import secondbrain.brain.notes
    import secondbrain.brain.reading
    import secondbrain.brain.tasks
    import secondbrain.brain.upkeep  # noqa: F401  (reached through `core`)
    from secondbrain.gate import Gate
else:
    core = Late("secondbrain")


class Brain:
    def __init__(
        self,
        settings: Settings,
        notify: Notify = lambda _: None,
        progress: Progress = lambda *_: None,
        clock: Callable[[], datetime] | None = None,
        for_agent: bool = False,
    ) -> None:
        """`for_agent` keeps private folders out of searches, answers, notes read and tasks."""
        self.settings = settings
        workspace = Workspace(settings, notify, progress, clock)
        self.workspace = workspace.outward if for_agent else workspace

    def now(self) -> datetime:
        return self.workspace.now()

    def today(self) -> date:
        return self.workspace.today()

    def day_of(self, moment: datetime) -> date:
        return self.workspace.spoken(moment).date()

    @property
    def gate(self) -> Gate:
        """For whatever a front end sends beyond this machine."""
        return self.workspace.gate

    @cached_property
    def inbox(self) -> core.brain.captures.Inbox:
        return core.brain.captures.Inbox(self.workspace)

    @cached_property
    def links(self) -> core.brain.links.Links:
        return core.brain.links.Links(self.workspace)

    @cached_property
    def notes(self) -> core.brain.notes.Notes:
        return core.brain.notes.Notes(self.workspace)

    @cached_property
    def reading(self) -> core.brain.reading.Reading:
        return core.brain.reading.Reading(self.workspace)

    @cached_property
    def filing(self) -> core.brain.captures.Filing:
        return core.brain.captures.Filing(self.workspace)

    @cached_property
    def tasks(self) -> core.brain.tasks.Tasks:
        return core.brain.tasks.Tasks(self.workspace)

    @cached_property
    def agenda(self) -> core.brain.days.Agenda:
        return core.brain.days.Agenda(self.workspace)

    @cached_property
    def answers(self) -> core.brain.answers.Answers:
        return core.brain.answers.Answers(self.workspace)

    @cached_property
    def history(self) -> core.brain.captures.History:
        return core.brain.captures.History(self.workspace)

    @cached_property
    def conversation(self) -> core.brain.captures.Conversation:
        return core.brain.captures.Conversation(self.workspace)

    @cached_property
    def checking(self) -> core.brain.answers.Checking:
        return core.brain.answers.Checking(self.workspace)

    @cached_property
    def reports(self) -> core.brain.days.Reports:
        return core.brain.days.Reports(self.workspace)

    @cached_property
    def schedule(self) -> core.brain.upkeep.Schedule:
        return core.brain.upkeep.Schedule(self.workspace)

    @cached_property
    def backup(self) -> core.brain.upkeep.Backup:
        return core.brain.upkeep.Backup(self.workspace)

    @cached_property
    def memory(self) -> core.brain.memory.Memory:
        return core.brain.memory.Memory(self.workspace)

    @cached_property
    def doctor(self) -> core.brain.upkeep.Doctor:
        return core.brain.upkeep.Doctor(self.workspace)

    @cached_property
    def dream(self) -> core.brain.memory.Dream:
        return core.brain.memory.Dream(self.workspace)

    @cached_property
    def garden(self) -> core.brain.notes.Garden:
        return core.brain.notes.Garden(self.workspace)

    @cached_property
    def sources(self) -> core.brain.answers.Sources:
        return core.brain.answers.Sources(self.workspace)

    @cached_property
    def connections(self) -> core.brain.answers.Connections:
        return core.brain.answers.Connections(self.workspace)
