"""The facade that every front end shares: a class for each area, which delegates and holds no logic."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, datetime
from typing import TYPE_CHECKING

from secondbrain.brain.answers import Answers, Checking, Connections, Sources
from secondbrain.brain.captures import Conversation, Filing, History, Inbox
from secondbrain.brain.days import Agenda, Reports
from secondbrain.brain.links import Links
from secondbrain.brain.memory import Dream, Memory
from secondbrain.brain.notes import Garden, Notes
from secondbrain.brain.reading import Reading
from secondbrain.brain.tasks import Tasks
from secondbrain.brain.upkeep import Backup, Doctor, Schedule
from secondbrain.config import Settings
from secondbrain.workspace import Notify, Progress, Workspace

if TYPE_CHECKING:
    from secondbrain.gate import Gate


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
        self.workspace = workspace = workspace.outward if for_agent else workspace
        self.inbox = Inbox(workspace)
        self.links = Links(workspace)
        self.notes = Notes(workspace)
        self.reading = Reading(workspace)
        self.filing = Filing(workspace)
        self.tasks = Tasks(workspace)
        self.agenda = Agenda(workspace)
        self.answers = Answers(workspace)
        self.history = History(workspace)
        self.conversation = Conversation(workspace)
        self.checking = Checking(workspace)
        self.reports = Reports(workspace)
        self.schedule = Schedule(workspace)
        self.backup = Backup(workspace)
        self.memory = Memory(workspace)
        self.doctor = Doctor(workspace)
        self.dream = Dream(workspace)
        self.garden = Garden(workspace)
        self.sources = Sources(workspace)
        self.connections = Connections(workspace)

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
